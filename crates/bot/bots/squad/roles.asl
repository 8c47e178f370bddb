// Where each role goes. The first plan whose context holds is the one that runs.

rival(red, blue).
rival(blue, red).
us(Team) :- my_team(Team).
them(Team) :- my_team(Us) & rival(Us, Team).
our_flag(State) :- us(Team) & flag(Team, State).
their_flag(State) :- them(Team) & flag(Team, State).

+!move : not alive.
+!move : not flag(_, _) <- !roam.
+!move : via(Point) & near(Point, 0.8) <- -via(Point); !move.
+!move : flag(Team, dropped) & flag_at(Team, Place, _) & near(Place, 3) <- !run_to(Place).
+!move : job(Job) <- !act(Job).

/* ---- Attack: in by the side way, once in each life ---- */

+spawned : them(Them) & side_way(Them, Point) <- -+via(Point); !move.

+!act(attack) : their_flag(home) & via(Point) <- !head_for(Point, 12).
+!act(attack) : them(Them) <- !seek_flag(Them, 12).

/* ---- Carry: out by the side way, and into hiding while our own flag is away ---- */

+carrying_flag : them(Them) & near(base(Them), 1.5) & side_way(Them, Point) <- -+via(Point); !move.
+carrying_flag <- -via(_); !move.
-carrying_flag <- -den(_).

+!act(carry) : via(Point) <- !head_for(Point, 60).
+!act(carry) : our_flag(home) & us(Us) <- !head_for(base(Us), 60).
+!act(carry) : den(Place) <- !stay_near(Place, 2).
+!act(carry) : us(Us) & .findall(Place, haunt(Us, Place), Places) & .shuffle(Places, [Den | _])
    <-  -+den(Den); !act(carry).

/* ---- Escort and defence ---- */

+!act(escort) : them(Them) <- !seek_flag(Them, 40).

+!act(defend) : our_flag(home) & us(Us) <- !stay_near(base(Us), 2).
+!act(defend) : us(Us) <- !seek_flag(Us, 40).

/* ---- Finding a flag ---- */

flag_known(Team, base(Team)) :- flag(Team, home).
flag_known(Team, Place) :- flag(Team, dropped) & flag_at(Team, Place, _).
flag_known(Team, Place) :- flag(Team, held) & flag_at(Team, Place, Then) & recent(Then, 5).

// A flag that nobody has seen of late is on its way to the other base.
flag_place(Team, Place) :- flag_known(Team, Place).
flag_place(Team, base(Other)) :- not flag_known(Team, _) & rival(Team, Other).

// Nobody catches up with a carrier, so it is met where the side way comes out.
awaited_at(Team, Gate) :-
    flag(Team, held) & not flag_visible(Team) & gate(Team, Gate) & flag_at(Team, Seen, Then) &
    in_half(Team, Seen) & ias.travel_time(Seen, Gate, Time) & Time > 2 & recent(Then, Time + 5).

// In a standoff the thief hides. Its haunts are searched, and the team is told which are empty.
next_haunt(Nearest) :-
    them(Them) &
    .min(choice(Time, Place), haunt(Them, Place) & not shunned(Place) & ias.travel_time(Place, Time), choice(_, Nearest)).

+!seek_flag(Team, _) : awaited_at(Team, Gate) <- !stay_near(Gate, 1).
+!seek_flag(Team, Price) : flag_known(Team, Place) <- !head_for(Place, Price).
+!seek_flag(Us, Price) : us(Us) & their_flag(held) & next_haunt(Place)
    <-  if (near(Place, 1)) { !share(empty(Place, 15)); !move } else { !head_for(Place, Price) }.
+!seek_flag(Team, _) : rival(Team, Other) <- !stay_near(base(Other), 3).

/* ---- Team deathmatch: finish off the wounded, and otherwise stock up ---- */

+!roam : not enemy(_) & spotted(Enemy, Place) & wounds(Enemy, Damage) & Damage > 60 & near(Place, 2)
    <-  !head_for(Place, 20).
+!roam : ias.best_item(Item) & not shunned(Item) <- !run_to(Item).
+!roam : .desire(travel(_)).
+!roam <- ias.random_location(X, Y, Z); !run_to(at(X, Y, Z)).
