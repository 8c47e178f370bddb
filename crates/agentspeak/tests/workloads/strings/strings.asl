// Strings are joined, searched, cut, and read back as terms.
!main.
+!main <- !round(15000, 0, R); .print("result ", R); .stopMAS.
+!round(0, S, S).
+!round(N, S, R) <-
    .concat("item_", N, "_of_", N mod 97, Name); .upper_case(Name, Loud);
    .substring("_OF_", Loud, At); .substring(Name, Stem, 0, At);
    .replace(Stem, "_", "-", Dashed); .reverse(Dashed, Back);
    .term2string(spot(N, Back), Text);
    .concat("at(", N, ")", Source); .term2string(Term, Source); Term = at(K);
    !round(N - 1, (S * 3 + At + .length(Text) + K) mod 1000003, R).
