// Most goals fail, some plans deep, and handlers look at why.
!main.
+!main <- !round(40000, 0, R); .print("result ", R); .stopMAS.
+!round(0, S, S).
+!round(N, S, R) <- !try(N mod 4, V); !round(N - 1, (S * 3 + V) mod 1000003, R).
+!try(K, V) <- !deeper(K); V = 1.
+!deeper(0).
+!deeper(1) <- ?missing(1).
+!deeper(2) <- 1 > 2.
-!try(K, V)[error(test_goal_failed)] <- V = K + 10.
-!try(K, V)[error(constraint_failed)] <- V = K + 20.
-!try(K, V) <- V = K + 30.
