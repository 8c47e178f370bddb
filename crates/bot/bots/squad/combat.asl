// Whom to shoot, with what, and when to spend adrenaline. The legs go on with the role meanwhile.

+enemy(_) : not .desire(shoot(_)) <- !engage.

+!engage : .max(choice(U, E), enemy(E) & urgency(E, U), choice(_, Target)) & ias.distance(Target, D)
    <-  !arm(D); !keep_shooting(Target).
+!engage : .desire(shoot(_)).
+!engage : spotted(_, Place) & ias.distance(Place, 1200) <- glance(Place).
+!engage <- !arm(700).

// The thief of our flag comes first. Otherwise the team fires at the one that it has hurt most.
urgency(E, 1000) :- flag_holder(_, E).
urgency(E, U) :-
    ias.distance(E, D) & .findall(Damage, wounded(E, _, Damage), Wounds) &
    (.desire(shoot(E)) & Habit = 40 | Habit = 0) & U = math.sum(Wounds) / 2 + Habit - D / 10.

+!keep_shooting(E) : .desire(shoot(E)).
+!keep_shooting(E) <- .drop_desire(shoot(_)); !!shoot(E).

+!shoot(E) <- fight(E, 500); !!engage.
-!shoot(_).

// A change of weapon takes time, so under fire it has to be well worth it.
+!arm(D) : ias.best_weapon(D, Best) & not weapon(Best) & not good_enough(D, Best) <- prefer_weapon(Best).
+!arm(_).
good_enough(D, Best) :-
    enemy(_) & weapon(W) & ammo(W, Rounds) & Rounds > 0 &
    ias.weapon_damage(W, D, Mine) & ias.weapon_damage(Best, D, Most) & Most < 1.5 * Mine.

+damaged(_, unknown) : not enemy(_) <- glance(behind).
+heard(noise, Source, X, Y, Z) : not enemy(_) & not teammate(Source) <- glance(at(X, Y, Z)).

/* ---- Adrenaline ---- */

+!boost : adrenaline(A) & A >= 100 & combo_for_now(Combo) <- combo(Combo).
+!boost.

combo_for_now(speed) :- carrying_flag & our_flag(home).
combo_for_now(booster) :- health(H) & H < 60.
combo_for_now(berserk) :- enemy(_) & not flag(_, _).
