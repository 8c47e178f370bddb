// The captain hands out the roles. It is the first by name of the members that are heard from,
// so another takes over when it falls silent, and a member that hears nobody commands itself.

role(attack).

captain :- .my_name(Me) & not (member(Name, _) & Name < Me).

// The roles that the state of the flags calls for, the most urgent first. A larger team repeats them.
wanted([attack]) :- not flag(_, _).
wanted([attack, attack, attack, attack]) :- our_flag(home) & not their_flag(held).
wanted([escort, escort, escort, escort]) :- our_flag(home) & their_flag(held).
wanted([defend, attack, defend, attack]) :- not our_flag(home) & not their_flag(held).
wanted([defend, defend, defend]) :- not our_flag(home) & their_flag(held).

// Where the work of each role is.
post(attack, Place) :- their_flag_place(Place).
post(escort, Place) :- their_flag_place(Place).
post(defend, Place) :- our_flag_place(Place).

+!command : captain & wanted(Roles) <- .findall(Name, member(Name, _), Names); !hand_out(Roles, Names).
+!command.

+!hand_out(_, []).
+!hand_out([Role | Roles], Names)
    <-  ?nearest(Role, Names, Name);
        .send(Name, achieve, take_role(Role));
        .delete(Name, Names, Others);
        .concat(Roles, [Role], Next);
        !hand_out(Next, Others).

nearest(Role, Names, Name) :-
    post(Role, Post) &
    .min(away(T, N), .member(N, Names) & member(N, Place) & ias.travel_time(Place, Post, T), away(_, Name)).
nearest(_, [Name | _], Name).

+!take_role(Role) : role(Role).
+!take_role(Role) <- -+role(Role).
