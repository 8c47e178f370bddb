// The champion: AgentSpeak holds its commitments and reacts, and Answer Set Programming plans its way.
// It knows nothing of any one map or world; all that it needs comes with the match.
//
// Four intentions run side by side:
//   think      decides where to go, whenever there is news
//   travel     goes there
//   duel       reviews a fight five times a second: weapon, distance, and whether to stay
//   shoot      fights

{ include("champion/weapons.asl") }
{ include("champion/enemy.asl") }
{ include("champion/items.asl") }

// Turn these off to see what each layer adds.
planner(on).
tactics(on).

// The odds of a fight (see enemy.asl) above which the bot stands its ground, and gives chase.
nerve(4, 10).

!think.

/* ---- Where to go ---- */

+!think : not alive <- .wait(alive); !!think.
+!think <- -news; !decide; .wait(100); .wait(news, 1500, _); !!think.
-!think <- .wait(50); !!think.

+!decide : stance(stand, _) <- .drop_desire(travel(_)).
+!decide : stance(chase, E) <- !commit([E]).
+!decide : planner(on) & options(Options) & Options \== [] <- !plan_tour(Options, Tour); !commit(Tour).
+!decide : ias.best_item(Item) & not shunned(Item) <- !commit([Item]).
+!decide : .desire(travel(_)).
+!decide <- ias.random_location(X, Y, Z); !commit([at(X, Y, Z)]).

// A new plan that starts as the old one did does not break the stride.
+!commit([Place | Later]) : .desire(travel(Place)) <- -+later(Later).
+!commit([Place | Later]) <- .drop_desire(travel(_)); -+later(Later); !!travel(Place).

+!travel(Place) <- go_to(Place); !linger(Place); !!move_on(Place, 2).
-!travel(Place)[reason(stuck)] <- !!move_on(Place, 20).
-!travel(Place) <- +news; !!move_on(Place, 1).

// The planner times an arrival to an item's return, but the bot may be a moment early.
+!linger(Item) : spot(_, Item) & ias.respawn_in(Item, S) & S > 0 & S < 3 <- .wait({+picked(_, _)}, S * 1000 + 300, _).
+!linger(_).

+!move_on(Place, Seconds) <- !shun(Place, Seconds); !next_stop.
+!next_stop : alive & later([Place | Later]) & not stance(stand, _) & not .desire(travel(_)) <- !commit([Place | Later]).
+!next_stop <- +news.

/* ---- Fights ---- */

+enemy(E) : tactics(on) & not .desire(duel(_)) <- !duel(E).
+enemy(E) : tactics(off) & not .desire(shoot(_, _)) <- !shoot(E, any).

+!duel(_) : alive & opponent(E) & ias.distance(E, D)
    <-  !arm(D);
        ?best_range(E, D, Range);
        !keep_shooting(E, Range);
        ?odds(E, D, Odds);
        !take_stance(E, Odds);
        .wait(200);
        !duel(E).
+!duel(_) <- -stance(_, _); +news.
-!duel(_) <- -stance(_, _); +news.

+!keep_shooting(E, Range) : .desire(shoot(E, Range)).
+!keep_shooting(E, Range) <- .drop_desire(shoot(_, _)); !!shoot(E, Range).

+!shoot(E, any) <- fight(E).
+!shoot(E, Range) <- fight(E, Range).
-!shoot(_, _).

// When it is behind, the bot goes on with its tour, away from the enemy, and fires as it goes.
+!take_stance(E, Odds) : nerve(Stand, _) & Odds > Stand & enemy(E) <- !adopt(stand, E).
+!take_stance(E, Odds) : nerve(_, Chase) & Odds > Chase <- !adopt(chase, E).
+!take_stance(E, _) <- !adopt(disengage, E).

+!adopt(Stance, E) : stance(Stance, E).
+!adopt(Stance, E) <- -+stance(Stance, E); +news.

/* ---- Reflexes ---- */

+damaged(_, unknown) : not enemy(_) <- glance(behind).
+heard(noise, Source, X, Y, Z) : not enemy(_) & not teammate(Source) <- glance(at(X, Y, Z)).
+spawned <- -later(_); +news.
+picked(Type, _) : tactics(on) & ammo(Type, _) & not stance(_, _) <- !arm(700).
