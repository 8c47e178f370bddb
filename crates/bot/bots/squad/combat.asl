// Whom to shoot, with what, and when to spend adrenaline. The legs go on with the role meanwhile.

+enemy(_) : not .desire(shoot(_)) <- !engage.

+!engage : .max(choice(Urgency, Enemy), enemy(Enemy) & urgency(Enemy, Urgency), choice(_, Target)) & ias.distance(Target, Distance)
    <-  !arm(Distance); !keep_shooting(Target).
+!engage : .desire(shoot(_)).
+!engage <- !arm(1000); !keep_watch.

// The thief of our flag comes first. Otherwise the team fires at the one that it has hurt most.
urgency(Enemy, 1000) :- flag_holder(_, Enemy).
urgency(Enemy, Urgency) :-
    ias.distance(Enemy, Distance) & wounds(Enemy, Damage) & (.desire(shoot(Enemy)) & Habit = 40 | Habit = 0) &
    Urgency = Damage / 2 + Habit - Distance / 10.

wounds(Enemy, Total) :- .findall(Damage, wounded(Enemy, _, Damage), Wounds) & Total = math.sum(Wounds).

+!keep_shooting(Enemy) : .desire(shoot(Enemy)).
+!keep_shooting(Enemy) <- .drop_desire(shoot(_)); !!shoot(Enemy).

+!shoot(Enemy) <- fight(Enemy, 500); !!engage.
-!shoot(_).

// A change of weapon takes time, so under fire it has to be well worth it.
+!arm(Distance) : ias.best_weapon(Distance, Best) & not weapon(Best) & not good_enough(Distance, Best)
    <-  prefer_weapon(Best).
+!arm(_).
-!arm(_)[reason(not_carried)].

good_enough(Distance, Best) :-
    enemy(_) & weapon(Held) & ammo(Held, Rounds) & Rounds > 0 &
    ias.weapon_damage(Held, Distance, Mine) & ias.weapon_damage(Best, Distance, Most) & Most < 3 * Mine.

/* ---- Looking round ---- */

+!keep_watch : not .desire(travel(_)) & spotted(_, Place) & ias.distance(Place, 1200) <- glance(Place).
+!keep_watch.

+damaged(_, unknown) : not enemy(_) <- glance(behind).
+heard(noise, Source, X, Y, Z) : not enemy(_) & not teammate(Source) <- glance(at(X, Y, Z)).

/* ---- Adrenaline ---- */

+!boost : adrenaline(Points) & Points >= 100 & combo_for_now(Combo) <- combo(Combo).
+!boost.
-!boost[reason(no_adrenaline)].

combo_for_now(speed) :- carrying_flag & our_flag(home).
combo_for_now(booster) :- health(Health) & Health < 60.
combo_for_now(berserk) :- enemy(_) & not flag(_, _).
