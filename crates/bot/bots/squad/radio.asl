// What the members tell each other. A member learns from its own news as it does from a mate's,
// so one that hears nobody still plays on what it sees.

+!share(News) <- !learn(News); .broadcast(achieve, learn(News)).

+!report : .my_name(Me) & my_id(Id) & point_of(Id, Here) & job(Job)
    <-  !share(status(Me, Here, Job));
        for (enemy(Enemy) & point_of(Enemy, Place) & ias.damage_dealt(Enemy, Damage)) {
            !share(sighting(Enemy, Place, Damage))
        };
        for (flag_visible(Team) & not flag(Team, home) & ias.position(flag(Team), X, Y, Z)) {
            !share(flag_at(Team, at(X, Y, Z)))
        }.
+!report.

point_of(Player, Point) :- ias.position(Player, X, Y, Z) & ias.find_closest(X, Y, Z, Point).

+!reached(Item) : absent(Item) & ias.respawn_in(Item, Seconds) <- !share(empty(Item, Seconds)).
+!reached(Place) : flag_at(Team, Place, _) <- -flag_at(Team, _, _).
+!reached(_).

/* ---- Listening ---- */

// News replaces the last of its kind, and is kept with its time.
// The first plan is atomic, or the captain could count heads between its two steps.
@[atomic] +!learn(status(Name, Place, Job)) : ias.time(Now)
    <-  -status(Name, _, _, _); +status(Name, Place, Job, Now).
+!learn(sighting(Enemy, Place, Damage))[source(Name)] : ias.time(Now)
    <-  -sighting(Enemy, _, _); +sighting(Enemy, Place, Now);
        -wounded(Enemy, Name, _); +wounded(Enemy, Name, Damage).
+!learn(flag_at(Team, Place)) : ias.time(Now) <- -flag_at(Team, _, _); +flag_at(Team, Place, Now).
+!learn(empty(Place, Seconds)) : ias.time(Now) <- -empty(Place, _); +empty(Place, Now + Seconds).

recent(Then, Seconds) :- ias.time(Now) & Now - Then < Seconds.

// The members that are heard from, this one included.
member(Name, Place, Job) :- status(Name, Place, Job, Then) & recent(Then, 1).
spotted(Enemy, Place) :- sighting(Enemy, Place, Then) & recent(Then, 2).
shunned(Place) :- empty(Place, Until) & ias.time(Now) & Now < Until.

/* ---- Forgetting ---- */

+killed(Player, _) <- -sighting(Player, _, _); .abolish(wounded(Player, _, _)).
+flag(Team, home) <- -flag_at(Team, _, _).
+flag(Team, held) : not flag_at(Team, _, _) <- !learn(flag_at(Team, base(Team))).
-match(_)
    <-  .abolish(status(_, _, _, _)); .abolish(sighting(_, _, _)); .abolish(wounded(_, _, _));
        .abolish(flag_at(_, _, _)); .abolish(empty(_, _)); .abolish(alarm(_)).
