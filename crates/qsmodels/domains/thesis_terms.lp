% The map and the situation in the terms of Padovani's thesis. A domain in the plain style gets
% the rules for each predicate that it mentions and does not define itself.

way_point(A) :- _area(A).
delay_to_reach(A,A,0) :- _area(A).
delay_to_reach(A,B,Time) :- travel(A,B,Time).
last_known_enemy_location(A) :- last_seen(A).
initially(hero_at(A)) :- hero_at(A).
initially(health_level(N)) :- level(health,N).
initially(ammo_level(N)) :- level(ammo,N).
initially(health_loc(A,Value)) :- bonus(health,A,Value).
initially(ammo_loc(A,Value)) :- bonus(ammo,A,Value).
finally(claims_victory).
