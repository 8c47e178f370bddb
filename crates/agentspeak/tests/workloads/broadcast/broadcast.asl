// 1,000 rounds of a call to 100 listeners, each of which answers.
tally(0, 0).
!main.
+!main : .all_names(Names) & .length(Names, 101) <- .broadcast(achieve, call(1)).
+!main <- .wait(5); !main.
@count[atomic]
+!answer(Round, V) : tally(Count, Sum) <-
    -+tally(Count + 1, (Sum + V) mod 1000003);
    if ((Count + 1) mod 100 == 0) { !!next(Round) }.
+!next(1000) : tally(_, Sum) <- .print("result ", Sum); .stopMAS.
+!next(Round) <- .broadcast(achieve, call(Round + 1)).
