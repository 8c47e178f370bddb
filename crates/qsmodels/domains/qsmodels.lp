% QSMODELS: a bot that keeps itself stocked, denies the enemy its favourite bonuses, and attacks
% when it is strong. Copy this file and change it, or include it and add to it.

#include <rules>.

% The map is split into so many areas.
#const areas = 14.
#const horizon = 4.
% Time matters more than the number of steps.
#const hurry = 1.
% The loot that one round of collecting should bring.
#const haul = 5.
% Seconds of travel between the enemy and a safe place.
#const safe_distance = 4.

% ---- The enemy ----

% Once out of sight, it goes where it mostly went from there, or else where it ever reappeared.
habitual(A) :- route_habit(A,Thirds), Thirds >= 2.
predicted(A) :- habitual(A), not enemy_seen(now).
predicted(A) :- enemy_heads_to(A), not habitual(_), enemy_seen(long_ago).

too_near(Time) :- travel(_,_,Time), Time < safe_distance.

% ---- More bonuses, and bonuses that come back ----

picks(pick_armour(A), armour, A) :- spot(armour,A).
picks(pick_weapon(A), weapon, A) :- spot(weapon,A).
picks(pick_power(A), power, A) :- spot(power,A).

takes(P, 1) :- picks(P,_,_).
not_before(P, Time) :- picks(P,K,A), respawns_in(K,A,Time).

% ---- Loot: what a bonus is worth ----

gauge(loot, haul).
raises(P, loot, Worth) :- picks(P,K,A), worth(K,A,Worth).

worth(K, A, Value) :- bonus(K,A,Value).
worth(weapon, A, 2*Value) :- bonus(weapon,A,Value).
% What the enemy likes is worth taking from it.
worth(K, A, Value+1) :- bonus(K,A,Value), item_habit(K,A,2).

% ---- Waiting ----

action(do_nothing).

% ---- Goals ----

wants(collect, at_least(loot,haul)).
wants(scavenge, at_least(loot,1)).
ends_with(rest, do_nothing).

urgency(flee, 6) :- level(health,1), level(weapon,0), enemy_seen(now).
urgency(restock, 5) :- level(health,1).
urgency(attack, 4) :- level(health,4), level(armour,3..4), level(weapon,3..4), enemy_seen(now; recently).
urgency(collect, 3).
urgency(scavenge, 2).
urgency(rest, 1).

% ---- Emergency rules: reaction(Emergency, attack or elude, Area, Step) ----
% Where there is none, the bot follows its plan and shoots as it goes.

strong(T) :- step(T), holds(at_least(health,4),T), holds(at_least(armour,2),T), holds(at_least(weapon,3),T).
weak(T) :- step(T), not holds(at_least(health,2),T).

% There is no room to dodge in a corridor.
danger(A,T) :- corridor(A), weak(T).

reaction(seeing_unseen, attack, A, T) :- area(A), strong(T).
reaction(face_to_face, attack, A, T) :- room(A), strong(T).
reaction((face_to_face; under_attack), elude, A, T) :- danger(A,T).

% Where to elude to: the bot takes the nearest of these that leads away from the enemy.
elude_to(A) :- bonus(health,A,_), not respawns_in(health,A,_).
