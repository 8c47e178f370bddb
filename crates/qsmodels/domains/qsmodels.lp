% QSMODELS: a bot that keeps itself stocked, takes the prizes before the enemy can, and attacks
% when it is strong. Copy this file and change it, or include it and add to it.

#include <rules>.

% The map is split into so many areas.
#const areas = 14.
#const horizon = 4.
% Time matters more than the number of steps.
#const hurry = 1.
% While it travels, the bot looks for a better plan after so many seconds.
#const rethink = 2.
% Seconds of travel between the enemy and a safe place.
#const safe_distance = 4.

% ---- The enemy ----

% Once out of sight, it goes where it mostly went from there, or else where it ever reappeared.
habitual(A) :- route_habit(A,Thirds), Thirds >= 2.
predicted(A) :- habitual(A), not enemy_seen(now).
predicted(A) :- enemy_heads_to(A), not habitual(_), enemy_seen(long_ago).

too_near(Time) :- travel(_,_,Time), Time < safe_distance.

% ---- More bonuses ----

picks(pick_armour(A), armour, A) :- spot(armour,A).
picks(pick_weapon(A), weapon, A) :- spot(weapon,A).
picks(pick_power(A), power, A) :- spot(power,A).

there(K,A) :- worth(K,A,_).

% Only a round of collecting counts on bonuses that are still to come back.
impossible(P) :- picks(P,K,A), respawns_in(K,A,_), not pursuing(collect).

% ---- Collecting: a round of one or two stops ----

gauge(stops, 2).
raises(P, stops, 1) :- picks(P,_,_).
wants(collect, at_least(stops,1)).
needs(P, below(stops,2)) :- picks(P,_,_).

next_stop(1,T) :- pursuing(collect), step(T), not holds(at_least(stops,1),T).
next_stop(2,T) :- pursuing(collect), step(T), holds(at_least(stops,1),T).
stop(N,K,A) :- picking(K,A,T), next_stop(N,T).

% The bot heads straight for the first stop. The second is near it, and no trifle.
:- next_stop(1,2).
leg(1) :- stop(1,_,A), stop(2,_,A).
leg(Time) :- stop(1,_,A), stop(2,_,B), travel(A,B,Time), Time <= 3.
:- stop(2,_,_), not leg(_).
:- stop(2,K,A), worth(K,A,Points), Points < 25.
:- stop(1,weapon,_), stop(2,weapon,_).

% The seconds until each stop. To wait at an empty spot is to be a target.
time(1,Time) :- stop(1,K,A), reached_in(K,A,Time).
time(2,Time+Leg) :- time(1,Time), leg(Leg).
:- stop(1,K,A), respawns_in(K,A,Due), Due > 2, reached_in(K,A,Due..Due+1).
:- stop(2,K,A), respawns_in(K,A,Due), time(2,Time), Due > Time+1.

% A stop brings what the bot needs, and takes from the enemy what it would like.
brings(N, need, Points) :- stop(N,K,A), worth(K,A,Points).
brings(N, denial, Points) :- stop(N,K,A), prize(K,A,Points).
brings(N, habit, 15) :- stop(N,K,A), item_habit(K,A,2), K != ammo.

% The best round brings most points a second. The second stop is less sure, and counts half.
#maximize { 20*Points/(Time+1)/N @ 25, N,Why : brings(N,Why,Points), time(N,Time) }.

% A hint that only saves time: choose the first stop before the way there.
#heuristic stop(1,K,A) : spot(K,A). [10,true]

% ---- With nothing to collect ----

action(patrol).
skill(patrol, wander).
ends_with(explore, patrol).

action(do_nothing).
ends_with(rest, do_nothing).

% ---- Goals: the most urgent one that has a plan wins ----

armed :- level(weapon,3..4).
tempted :- worth(_,_,Points), Points >= 25.
tempted :- prize(_,_,_).

urgency(flee, 6) :- level(health,1), not armed, enemy_seen(now).
urgency(restock, 5) :- level(health,1), armed, level(ammo,fit..4), enemy_seen(recently), not prize(_,_,_).
urgency(attack, 4) :- level(health,4), level(armour,2..4), armed, enemy_seen(now; recently), not tempted.
urgency(collect, 3).
urgency(explore, 2).
urgency(rest, 1).

% ---- Emergency rules: reaction(Emergency, attack or elude, Area, Step) ----
% Where there is none, the bot follows its plan and shoots as it goes.

strong(T) :- step(T), holds(at_least(health,4),T), holds(at_least(armour,3),T), armed, not prize(_,_,_).
weak(T) :- step(T), not holds(at_least(health,2),T), not armed.

% There is no room to dodge in a corridor.
danger(A,T) :- corridor(A), weak(T).

reaction(seeing_unseen, attack, A, T) :- area(A), strong(T).
reaction(face_to_face, attack, A, T) :- room(A), strong(T).

% Where to elude to: the bot takes the nearest of these that leads away from the enemy.
elude_to(A) :- bonus(health,A,_), not respawns_in(health,A,_).
