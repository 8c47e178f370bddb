// Runs the steps of a plan from `.plan` as goals. Give each action of your own a plan like these.

+!follow_plan([]).
+!follow_plan([Step | Rest]) <- !Step; !follow_plan(Rest).

+!move_towards(From, To) <- perform(move_towards(From, To)).
+!pick_health(Area) <- perform(pick_health(Area)).
+!pick_ammo(Area) <- perform(pick_ammo(Area)).
+!pick_armour(Area) <- perform(pick_armour(Area)).
+!pick_weapon(Area) <- perform(pick_weapon(Area)).
+!pick_power(Area) <- perform(pick_power(Area)).
+!skirmish <- perform(skirmish).
+!escape <- perform(escape).
+!patrol <- perform(patrol).
+!do_nothing <- perform(do_nothing).
