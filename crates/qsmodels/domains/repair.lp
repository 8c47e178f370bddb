% Repair of plans. happened(A,T) fixes step T, so a plan that was partly executed is continued.
% A bot whose domain includes this file answers a broken plan by asking, from the state in which
% that plan began, for the best one that has the same goal and starts with the steps it has done.

#include <core>.

#external happened(A,T) : action(A), step(T).

_given(T) :- happened(_,T).
:- happened(A,T), not occurs(A,T).
