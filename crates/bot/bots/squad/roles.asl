// Where each role goes. The first plan whose context holds is the one that runs.

rival(red, blue).
rival(blue, red).
us(Team) :- my_team(Team).
them(Team) :- my_team(Us) & rival(Us, Team).
our_flag(State) :- us(Team) & flag(Team, State).
their_flag(State) :- them(Team) & flag(Team, State).

their_flag_place(Place) :- them(Team) & flag_place(Team, Place).
our_flag_place(Place) :- us(Team) & flag_place(Team, Place).

// A flag that is carried out of sight is on its way to the other base.
flag_place(Team, base(Team)) :- flag(Team, home).
flag_place(Team, Place) :- flag(Team, dropped) & flag_at(Team, Place, _).
flag_place(Team, Place) :- flag(Team, held) & flag_seen(Team, Place, Age) & Age < 2.
flag_place(Team, base(Other)) :- flag(Team, _) & rival(Team, Other).

near(Place, Seconds) :- ias.travel_time(Place, T) & T < Seconds.

+!move : not alive.
+!move : flag(Team, dropped) & flag_at(Team, Place, _) & near(Place, 3) <- !head_for(Place).
+!move : carrying_flag & our_flag(home) & us(Us) <- !head_for(base(Us), 60).
+!move : carrying_flag & us(Us) <- !stay_near(base(Us), 3).
+!move : flag(_, _) & role(Role) <- !act(Role).
+!move <- !hunt.

+!act(attack) : their_flag(home) & them(Them) & out_in_front(base(Them), Mate) <- !head_for(Mate, 10).
+!act(attack) : their_flag_place(Place) <- !head_for(Place, 25).

+!act(escort) : their_flag_place(Place) <- !head_for(Place, 40).

+!act(defend) : our_flag(home) & us(Us) & spotted(_, Place) & ias.travel_time(Place, base(Us), T) & T < 4 <- !head_for(Place, 40).
+!act(defend) : our_flag(home) & us(Us) <- !stay_near(base(Us), 4).
+!act(defend) : our_flag_place(Place) <- !head_for(Place, 40).

// Nobody attacks alone: the first to reach the enemy's half goes back for the second.
out_in_front(Goal, Place) :-
    ias.travel_time(Goal, Mine) & Mine > 3 & us(Us) & ias.travel_time(base(Us), Goal, Whole) & Mine < Whole * 0.7 &
    .min(away(T, P), mate(_, P) & ias.travel_time(P, Goal, T), away(Theirs, Place)) & Theirs > Mine + 1.5.

/* ---- Team deathmatch ---- */

+!hunt : .min(away(T, P), spotted(_, P) & ias.travel_time(P, T), away(Away, Place)) & Away < 5 & not enemy(_) <- !head_for(Place, 20).
+!hunt : ias.best_item(Item) & available(Item) <- !head_for(Item).
+!hunt : .desire(travel(_)).
+!hunt <- ias.random_location(X, Y, Z); !head_for(at(X, Y, Z)).
