// Weapons. The world says what each can do, so none is named here.

// The damage in a second to expect of a loaded weapon. A change takes time, so the one in hand counts for more.
merit(W, D, M) :- ammo(W, N) & N > 0 & ias.weapon_damage(W, D, Damage) & keep_bonus(W, Bonus) & M = Damage * Bonus.
keep_bonus(W, 1.5) :- weapon(W) & (enemy(_) | stance(_, _)).
keep_bonus(_, 1).

+!arm(Distance) : .max(choice(M, W), merit(W, Distance, M), choice(_, Best)) <- prefer_weapon(Best).
+!arm(_).

// The distance at which the weapon in hand most outdoes the enemy's, unless it is a long way off.
best_range(E, Now, Range) :- .max(choice(Lead, R), lead_at(E, Now, R, Lead), choice(_, Range)).
lead_at(E, Now, R, Lead) :-
    .member(R, [150, 300, 450, 650, 900, 1300]) & firepower(R, Mine) & threat(E, R, Theirs) &
    Lead = Mine / Theirs * (1 - math.abs(R - Now) / 4000).

firepower(D, P) :- weapon(W) & ias.weapon_damage(W, D, P).
firepower(_, 0) :- not weapon(_).

// What a weapon is worth with so many rounds: its full strength, once they last for eight seconds.
punch(W, Rounds, P) :-
    ias.weapon_info(W, strength, Strength) & ias.weapon_info(W, interval, Interval) &
    P = Strength * math.sqrt(math.min(1, Rounds * Interval / 8)).
best_punch(Best) :- .max(P, ammo(W, N) & punch(W, N, P), Best).
best_punch(0) :- not ammo(_, _).
