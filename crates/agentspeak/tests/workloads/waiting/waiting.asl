// Forty intentions pass a baton by waiting on events, while another waits on a formula.
!main.
+!main <-
    for (.range(I, 0, 39)) { !!runner(I) };
    .wait(.count(ready(_), 40));
    .signal({+baton(0, 0, 0)});
    .wait(finished(S));
    .print("result ", S); .stopMAS.
+!runner(I) <- !!announce(I); !run(I).
+!announce(I) : .suspended(run(I), _) <- +ready(I).
+!announce(I) <- !announce(I).
+!run(I) <-
    .wait({+baton(I, N, S)});
    if (N < 30000) { .signal({+baton((I + 1) mod 40, N + 1, (S * 3 + I) mod 1000003)}) } else { +finished(S) };
    !run(I).
