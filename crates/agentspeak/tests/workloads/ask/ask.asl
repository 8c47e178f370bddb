// 20,000 questions, each waited for; half are answered from beliefs and half by a plan.
!main.
+!main : .all_names(Names) & .length(Names, 2) <- !round(10000, 0, R); .print("result ", R); .stopMAS.
+!main <- .wait(5); !main.
+!round(0, S, S).
+!round(N, S, R) <-
    .send(oracle, askOne, weight(N mod 3, _), weight(_, W));
    .send(oracle, askOne, square(N, _), square(_, Q));
    !round(N - 1, (S * 3 + W + Q) mod 1000003, R).
