// Rules build, append, reverse and sum lists of 120 numbers.
upto(0, []).
upto(N, [N|T]) :- N > 0 & upto(N - 1, T).
append([], L, L).
append([H|T], L, [H|R]) :- append(T, L, R).
backwards([], Done, Done).
backwards([H|T], Done, R) :- backwards(T, [H|Done], R).
sum([], 0).
sum([H|T], S) :- sum(T, Rest) & S = Rest + H.
!main.
+!main <- !round(100, 0, R); .print("result ", R); .stopMAS.
+!round(0, S, S).
+!round(N, S, R) <-
    ?(upto(60, Half) & append(Half, [N|Half], Whole) & backwards(Whole, [], Back) & sum(Back, Sum));
    !round(N - 1, (S * 3 + Sum) mod 1000003, R).
