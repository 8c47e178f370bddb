// Beliefs gain and lose annotations, and queries backtrack over them.
!main.
+!main <-
    for (.range(I, 0, 49)) { +seen(I)[source(scout), trust(I mod 5), tag(a), tag(b)] };
    !round(15000, 0, R); .print("result ", R); .stopMAS.
+!round(0, S, S).
+!round(N, S, R) <-
    Key = N mod 50;
    ++seen(Key)[source(tower), tag(N)];
    .count(seen(Key)[tag(_)], Tags);
    ?seen(Key)[trust(Trust)|Others];
    .count(seen(_)[trust(Trust), source(scout)], Peers);
    --seen(Key)[source(tower), tag(N)];
    !round(N - 1, (S * 3 + Tags + Trust + Peers + .length(Others)) mod 1000003, R).
