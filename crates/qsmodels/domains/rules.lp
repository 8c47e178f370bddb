% The rules of the game, after Padovani's thesis: move, pick up bonuses, attack or get away.
%
% A domain that includes this file says where the enemy is heading, with predicted(Area), and
% which travel times are too short to feel safe, with too_near(Time).

#include <core>.

% The level of health and of ammo at which the bot is fit to fight.
#const fit = 3.

% ---- Fluents ----

one_of(place, hero_at(A)) :- area(A).
initially(hero_at(A)) :- hero_at(A).

gauge(K, 4) :- kind(K).
initially(at_least(K,N)) :- level(K,N).

% ---- The enemy stays where it was last seen, unless there is a prediction ----

expected(A) :- predicted(A).
expected(A) :- last_seen(A), not predicted(_).

% ---- Moving ----

action(move_towards(A,B)) :- travel(A,B,_).
needs(move_towards(A,B), hero_at(A)) :- travel(A,B,_).
causes(move_towards(A,B), hero_at(B)) :- travel(A,B,_).
takes(move_towards(A,B), Time) :- travel(A,B,Time).

% A wary bot may leave the enemy's area, but neither enters it nor passes through it.
wary :- pursuing(flee; restock).
avoided(E) :- wary, expected(E).
crosses(A,B,B) :- travel(A,B,_).
crosses(A,B,E) :- travel(A,E,First), travel(E,B,Second), travel(A,B,First+Second).
impossible(move_towards(A,B)) :- crosses(A,B,E), avoided(E).

% Only a wary bot has a reason for a detour.
direct(place) :- not wary.

% ---- Picking up: picks(Action, Kind, Area) ----

picks(pick_health(A), health, A) :- spot(health,A).
picks(pick_ammo(A), ammo, A) :- spot(ammo,A).

action(P) :- picks(P,_,_).
once(P) :- picks(P,_,_).
needs(P, hero_at(A)) :- picks(P,_,A).
there(K,A) :- bonus(K,A,_).
impossible(P) :- picks(P,K,A), not there(K,A).
raises(P, K, Value) :- picks(P,K,A), bonus(K,A,Value).

% Step T picks up a bonus. To read this is quicker than to read every action that occurs.
picking(K,A,T) :- picks(P,K,A), _does(P,T).

% These goals gain nothing from more.
sated(K,fit) :- kind(K), pursuing(attack; restock).
needs(P, below(K,N)) :- picks(P,K,_), sated(K,N).
impossible(P) :- picks(P,_,_), pursuing(flee).

% ---- Attacking and escaping ----

action(skirmish).
needs(skirmish, at_least((health; ammo), fit)).
needs(skirmish, neg(hero_at(A))) :- area(A), not expected(A).

action(escape).
needs(escape, neg(hero_at(A))) :- expected(A).
needs(escape, neg(hero_at(A))) :- expected(E), travel(E,A,Time), too_near(Time).

% ---- Goals ----

ends_with(attack, skirmish).
ends_with(flee, escape).
wants(restock, at_least((health; ammo), fit)).
