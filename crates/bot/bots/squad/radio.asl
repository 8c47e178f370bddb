// What the members tell each other. A member learns from its own news as it does from a mate's,
// so one that hears nobody still plays on what it sees.

+!share(News) <- !learn(News); .broadcast(achieve, learn(News)).

+!learn(status(Name, Place, Goal)) : ias.time(Now) <- -status(Name, _, _, _); +status(Name, Place, Goal, Now).
+!learn(sighting(Enemy, Place, Damage))[source(Name)] : ias.time(Now)
    <-  -sighting(Enemy, _, _); +sighting(Enemy, Place, Now);
        -wounded(Enemy, Name, _); +wounded(Enemy, Name, Damage).
+!learn(flag_at(Team, Place)) : ias.time(Now) <- -flag_at(Team, _, _); +flag_at(Team, Place, Now).
+!learn(empty(Item, Seconds)) : ias.time(Now) <- -empty(Item, _); +empty(Item, Now + Seconds).

+!report : .my_name(Me) & my_id(Id) & point_of(Id, Here) & heading(Goal)
    <-  !share(status(Me, Here, Goal));
        for (enemy(E) & point_of(E, Place) & ias.damage_dealt(E, Damage)) { !share(sighting(E, Place, Damage)) };
        for (flag_visible(Team) & not flag(Team, home) & ias.position(flag(Team), X, Y, Z)) {
            !share(flag_at(Team, at(X, Y, Z)))
        }.

heading(nowhere).
point_of(Player, Point) :- ias.position(Player, X, Y, Z) & ias.find_closest(X, Y, Z, Point).

/* ---- What the news amounts to ---- */

age(Then, Age) :- ias.time(Now) & Age = Now - Then.

// The members that are heard from, this one included.
member(Name, Place) :- status(Name, Place, _, Then) & age(Then, Age) & Age < 1.
mate(Name, Place) :- member(Name, Place) & not .my_name(Name).

spotted(Enemy, Place) :- sighting(Enemy, Place, Then) & age(Then, Age) & Age < 2.
flag_seen(Team, Place, Age) :- flag_at(Team, Place, Then) & age(Then, Age).

// An item is left to a mate that is going for it, unless weapons stay for all.
available(Item) :- not (empty(Item, Until) & ias.time(Now) & Now < Until) & not claimed(Item).
claimed(Item) :- status(Name, _, Item, _) & mate(Name, _) & not heading(Item) & not ias.is_weapon(Item).

+!reached(Item) : absent(Item) & ias.respawn_in(Item, Seconds) <- !share(empty(Item, Seconds)).
+!reached(at(_, _, _)) : flag(Team, dropped) & flag_at(Team, Place, _) & heading(Place) <- -flag_at(Team, _, _).
+!reached(_).
+!give_up(Place) <- !learn(empty(Place, 20)).

/* ---- Forgetting ---- */

+killed(Player, _) <- -sighting(Player, _, _); .abolish(wounded(Player, _, _)).
+flag(Team, home) <- -flag_at(Team, _, _).
+flag(Team, held) : not flag_at(Team, _, _) <- !learn(flag_at(Team, base(Team))).
+match(_)
    <-  .abolish(status(_, _, _, _)); .abolish(sighting(_, _, _)); .abolish(wounded(_, _, _));
        .abolish(flag_at(_, _, _)); .abolish(empty(_, _)).
