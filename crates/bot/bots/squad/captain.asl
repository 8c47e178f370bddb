// The captain hands out the roles. It is the first by name of the members that are heard from,
// so another takes over when it falls silent, and a member that hears nobody commands itself.

captain :- .my_name(Me) & not (member(Name, _, _) & Name < Me).

// The roles that each situation calls for, the most urgent first. A larger team repeats them.
lineup(even(safe),           [attack, attack, attack, defend]).
lineup(even(threatened),     [attack, defend, defend, attack]).
lineup(carrying(safe),       [escort, escort, defend]).
lineup(carrying(threatened), [escort, defend, defend]).
lineup(robbed,               [attack, defend, defend, attack]).
lineup(standoff,             [defend]).

situation(standoff) :- their_flag(held) & not our_flag(home).
situation(robbed) :- our_flag(held) | our_flag(dropped).
situation(carrying(Base)) :- their_flag(held) & our_base(Base).
situation(even(Base)) :- our_flag(home) & our_base(Base).

our_base(threatened) :- alarm(Then) & recent(Then, 20).
our_base(safe).

+sighting(_, Place, Now) : us(Us) & ias.travel_time(Place, base(Us), Time) & Time < 2.5 <- -+alarm(Now).
+flag_at(Us, _, Now) : us(Us) <- -+alarm(Now).

+!command : captain & situation(Situation) & lineup(Situation, Roles)
    <-  .findall(Name, member(Name, _, Job) & Job \== carry, Names);
        !hand_out(Roles, Names).
+!command.

// Each role goes to the member that can start on it soonest.
+!hand_out([Role | Roles], Names) : best_placed(Role, Names, Name)
    <-  if (not member(Name, _, Role)) { .send(Name, achieve, take_role(Role)) };
        .delete(Name, Names, Others);
        .concat(Roles, [Role], Next);
        !hand_out(Next, Others).
+!hand_out(_, _).

best_placed(Role, Names, Best) :-
    post(Role, Post) &
    .min(choice(Seconds, Name), .member(Name, Names) & delay(Name, Role, Post, Seconds), choice(_, Best)).
best_placed(_, [First | _], First).

// Where the work of each role is.
post(defend, Place) :- us(Us) & flag_place(Us, Place).
post(Role, Place) :- Role \== defend & them(Them) & flag_place(Them, Place).

// One that has the role already gets a head start, so that two do not keep swapping.
delay(Name, Role, Post, Seconds) :-
    status(Name, Place, Job, _) & ias.travel_time(Place, Post, Time) &
    (Job == Role & Seconds = Time - 2 | Job \== Role & Seconds = Time).

/* ---- Obeying ---- */

role(attack).

+!take_role(Role) <- -+role(Role).

job(carry) :- carrying_flag.
job(Role) :- role(Role) & not carrying_flag.
