% The core: it turns a description of fluents, actions and goals into a planner.
% It knows nothing of the game, and writing a domain needs nothing below this table.
%
%   Fluents   fluent(F)           F is true or false.
%             one_of(Group,F)     Exactly one fluent of the group is true.
%             gauge(L,Max)        L is a level from 0 to Max.
%             initially(C)        C, a fluent or at_least(L,N), holds at the start.
%   Actions   action(A)
%             needs(A,C)          C is F, neg(F), at_least(L,N) or below(L,N).
%             impossible(A)       A cannot be done in this situation.
%             once(A)             A plan has A at most once.
%             causes(A,E)         E is F or neg(F). A fluent of a group replaces the others.
%             raises(A,L,N)       L goes up by N, at most to its top.
%             lowers(A,L,N)       L goes down by N, at most to 0. With both, the difference counts.
%             takes(A,Time)       Without it, A takes no time.
%             not_before(A,Time)  A waits until so much time has passed since the start.
%   Goals     wants(G,C)          C holds at the end of a plan for G.
%             ends_with(G,A)      A is the last action of a plan for G, and is used nowhere else.
%             urgency(G,N)        Unless a goal is given, the most urgent one that has a plan wins.
%   Hints     direct(Group)       Changing the group twice in a row is never better than once.
%
% Any of these may depend on the situation, and on pursuing(G), the goal of the plan. Other rules
% can also read the plan itself: holds(C,T) before step T, and occurs(A,T) at it, from T = 0.

% The most actions in a plan.
#const horizon = 5.
% A best plan has the fewest steps, and then takes the least time. With 1 it is the reverse.
#const hurry = 0.

#defined fluent/1. #defined one_of/2. #defined gauge/2. #defined initially/1.
#defined needs/2. #defined impossible/1. #defined once/1. #defined causes/2.
#defined raises/3. #defined lowers/3. #defined takes/2. #defined not_before/2.
#defined wants/2. #defined ends_with/2. #defined urgency/2. #defined direct/1.
#defined _given/1.

% Names that start with _ are the core's own. Most rules are constraints on free choices,
% because those add no variables to the solver.

step(0..horizon-1).

% ---- The goal ----

_goal(G) :- wants(G,_).
_goal(G) :- ends_with(G,_).
#external goal(G) : _goal(G).
pursuing(G) :- goal(G).
1 { pursuing(G) : urgency(G,_), _goal(G) } 1 :- not goal(_).
_urge(N) :- pursuing(G), urgency(G,U), urgency(_,N), N <= U.

% ---- Conditions: _if(X,F) and _unless(X,F), for an action or a goal X ----

_grouped(F) :- one_of(_,F).
_fluent(F) :- fluent(F).
_fluent(F) :- _grouped(F).
_rung(L,1..Max) :- gauge(L,Max).

_condition(A,C) :- needs(A,C).
_condition(_goal(G),C) :- wants(G,C).
% A fluent that nothing declares is never true.
_if(X,F) :- _condition(X,F); #false : F = neg(C); #false : F = at_least(L,N); #false : F = below(L,N).
_if(X,at_least(L,N)) :- _condition(X,at_least(L,N)), N > 0.
_unless(X,F) :- _condition(X,neg(F)).
_unless(X,at_least(L,N)) :- _condition(X,below(L,N)).

% ---- Three sorts of action ----

% A shift only swaps one fluent of a group for another, as a move does. The states before and
% after it tell which it was, so the many shifts of a group share one atom at each step.
_swaps(A,G,F,F2) :- causes(A,F2), one_of(G,F2), needs(A,F), one_of(G,F), F != F2.
_does_more(A) :- _swaps(A,_,_,F), causes(A,E), E != F.
_does_more(A) :- _swaps(A,G,F,F2), _swaps(B,G,F,F2), A != B.
_does_more(A) :- _swaps(A,_,_,_), raises(A,_,_).
_does_more(A) :- _swaps(A,_,_,_), lowers(A,_,_).
_does_more(A) :- _swaps(A,_,_,_), not_before(A,_).
_does_more(A) :- _swaps(A,_,_,_), once(A).
_shift(A,G,F,F2) :- _swaps(A,G,F,F2), action(A), not _does_more(A), not ends_with(_,A).

% An ending is tested against the last state, and so needs no atom at each step.
_ends(A) :- pursuing(G), ends_with(G,A).

_plain(A) :- action(A), not _shift(A,_,_,_), not ends_with(_,A).

% ---- One action at each step, and idle steps last ----

{ _acts(T); _shifts(G,T) : _shift(_,G,_,_) } 1 :- step(T).
{ _does(A,T) : _plain(A) } 1 :- step(T).
:- _does(A,T), not _acts(T).
:- _acts(T), not _does(A,T) : _plain(A).

_busy(T) :- _acts(T).
_busy(T) :- _shifts(_,T).
:- _busy(T+1), step(T), not _busy(T).
:- _ends(_), _busy(horizon-1).
:- _ends(_), horizon < 1.
:- direct(G), _shifts(G,T), _shifts(G,T+1), not _given(T).

% ---- Preconditions ----

:- _does(A,_), impossible(A).
:- _does(A,T), _if(A,F), not holds(F,T).
:- _does(A,T), _unless(A,F), holds(F,T).
:- once(A), 2 { _does(A,T) }.

:- _shifts(G,T), one_of(G,F), one_of(G,F2), not _shift(_,G,F,F2), holds(F,T), holds(F2,T+1).
:- _shifts(G,T), _shift(A,G,F,F2), holds(F,T), holds(F2,T+1), impossible(A).
:- _shifts(G,T), _shift(A,G,F,F2), holds(F,T), holds(F2,T+1), _if(A,C), C != F, not holds(C,T).
:- _shifts(G,T), _shift(A,G,F,F2), holds(F,T), holds(F2,T+1), _unless(A,C), holds(C,T).

:- _ends(A), impossible(A).
:- _ends(A), _if(A,F), not holds(F,horizon).
:- _ends(A), _unless(A,F), holds(F,horizon).

:- pursuing(G), _if(_goal(G),F), not holds(F,horizon).
:- pursuing(G), _unless(_goal(G),F), holds(F,horizon).

% ---- Effects, and inertia ----

holds(F,0) :- initially(F), _fluent(F).
holds(at_least(L,N),0) :- initially(at_least(L,Start)), _rung(L,N), N <= Start.

_effect(E,T) :- _does(A,T), causes(A,E).
holds(F,T+1) :- _effect(F,T), fluent(F), not _grouped(F).
holds(F,T+1) :- holds(F,T), step(T), fluent(F), not _grouped(F), not _effect(neg(F),T).

1 { holds(F,T+1) : one_of(G,F) } 1 :- one_of(G,_), step(T).
_changes(G,T) :- _shifts(G,T).
_changes(G,T) :- _effect(F,T), one_of(G,F).
:- _effect(F,T), _grouped(F), not holds(F,T+1).
:- _effect(neg(F),T), _grouped(F), holds(F,T+1).
:- step(T), one_of(G,F), holds(F,T), not holds(F,T+1), not _changes(G,T).
:- step(T), one_of(G,F), not holds(F,T), holds(F,T+1), not _changes(G,T).

% _gains(L,N,T): step T raises L by at least N.
_offers(A,L,N) :- raises(A,L,Amount), _rung(L,N), N <= Amount.
{ _gains(L,N,T) } :- _rung(L,N), step(T).
:- _gains(L,N,T), N > 1, not _gains(L,N-1,T).
:- _gains(L,1,T), not _acts(T).
:- _does(A,T), _offers(A,L,N), not _gains(L,N,T).
:- _does(A,T), not _offers(A,L,1), _gains(L,1,T).
:- _does(A,T), _offers(A,L,N), not _offers(A,L,N+1), _gains(L,N+1,T).
% _loses(L,N,T): step T lowers L by exactly N.
_loses(L,N,T) :- _does(A,T), lowers(A,L,N), N > 0, #false : lowers(A,L,More), More > N.

_amount(L,N) :- raises(_,L,N).
holds(at_least(L,N),T+1) :- _gains(L,N,T), not _loses(L,_,T).
holds(at_least(L,N),T+1) :- holds(at_least(L,N),T), step(T), not _loses(L,_,T).
holds(at_least(L,N+G),T+1) :- holds(at_least(L,N),T), _gains(L,G,T), _amount(L,G), _rung(L,N+G),
                              not _loses(L,_,T).
holds(at_least(L,N-M),T+1) :- _loses(L,M,T), holds(at_least(L,N),T), N > M.
holds(at_least(L,G-M),T+1) :- _loses(L,M,T), _gains(L,G,T), G > M.
holds(at_least(L,N+G-M),T+1) :- _loses(L,M,T), holds(at_least(L,N),T), _gains(L,G,T), _amount(L,G),
                                _rung(L,N+G-M).

% ---- Time ----

% _lasts(D,T): step T takes at least D. It is longer than its action when it has to wait.
_wait(1..Time) :- not_before(_,Time).
_duration(D) :- takes(_,D), D > 0.
_duration(D) :- _wait(D).
_shorter(E,D) :- _duration(D), E = #max { 0; X : _duration(X), X < D }.
{ _lasts(D,T) } :- _duration(D), step(T).
:- _lasts(D,T), _shorter(E,D), E > 0, not _lasts(E,T).
:- _lasts(D,T), _shorter(0,D), not _busy(T).
:- _does(A,T), takes(A,D), D > 0, not _lasts(D,T).
:- _shifts(G,T), _shift(A,G,F,F2), holds(F,T), holds(F2,T+1), takes(A,D), D > 0, not _lasts(D,T).

% _clock(N,T): at least N has passed before step T.
{ _clock(N,T+1) } :- _wait(N), step(T).
:- _clock(N,T), N > 1, not _clock(N-1,T).
:- _clock(N,T+1), M = 1..N, not _clock(M,T), not _lasts(N+1-M,T).
:- _does(A,T), not_before(A,N), N > 0, not _clock(N,T+1).
:- _ends(A), not_before(A,N), N > 0, not _clock(N,horizon).

% ---- The best plan ----

#maximize { 1@30,_urge,N : _urge(N) }.
#minimize { 1@20-20*hurry,_steps,T : _busy(T) }.
#minimize { D-E@10,_time,D,T : _lasts(D,T), _shorter(E,D) }.

% Urgent goals, and short and quick plans, are tried first.
#heuristic pursuing(G) : urgency(G,N). [100+N,true]
#heuristic _busy(T) : step(T). [T+1,false]
#heuristic _lasts(D,T) : _duration(D), step(T). [-1,sign]

#show pursuing/1.
#show _does/2.
#show _shifts/2.
#show _ends/1.
#show holds(F,T) : holds(F,T), _grouped(F).
