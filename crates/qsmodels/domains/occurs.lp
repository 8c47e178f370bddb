% occurs(A,T) for the core. It takes an atom for each move at each step, so it is added only to
% a domain that mentions it.

occurs(A,T) :- _does(A,T).
occurs(A,T) :- _shifts(G,T), _shift(A,G,F,F2), holds(F,T), holds(F2,T+1).
occurs(A,0) :- _ends(A), not _busy(0).
occurs(A,T+1) :- _ends(A), _busy(T), not _busy(T+1).
