% Slips in a description that the core would pass over in silence, for `fraglog check`.

_known(F; neg(F)) :- _fluent(F).
_known(at_least(L,N); below(L,N); neg(at_least(L,N))) :- gauge(L,Max), N = 0..Max.

_unknown(condition,C) :- _condition(_,C), not _known(C).
_unknown(condition,C) :- initially(C), not _known(C).
_unknown(effect,E) :- causes(_,E), not _known(E).
_unknown(gauge,L) :- raises(_,L,_), not gauge(L,_).
_unknown(gauge,L) :- lowers(_,L,_), not gauge(L,_).
_unknown(action,A) :- needs(A,_), not action(A).
_unknown(action,A) :- causes(A,_), not action(A).
_unknown(action,A) :- raises(A,_,_), not action(A).
_unknown(action,A) :- ends_with(_,A), not action(A).
#defined reaction/4.
_emergency(under_attack; face_to_face; seeing_unseen).
_unknown(emergency,E) :- reaction(E,_,_,_), not _emergency(E).
_unknown(reaction,R) :- reaction(_,R,_,_), R != attack, R != elude.
_unknown(goal,G) :- urgency(G,_), not _goal(G).
