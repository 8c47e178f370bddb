// A deathmatch bot: it collects items, and fights whom it meets.
// docs/bots.md lists every percept and action.

// Beliefs and rules. Try other numbers.
courage(40).
weak :- health(H) & armour(A) & courage(C) & H + A < C.
armed :- weapon(W) & ias.weapon_info(W, strength, S) & S > 35.

// The first goal, which lasts for the whole match.
!roam.

// The legs. The first plan whose context holds is the one that runs.
+!roam : not alive <- .wait(alive); !!roam.
+!roam : enemy(E) & weak <- retreat(E); !!roam.
+!roam : enemy(_) & armed <- .wait(not enemy(_) | weak, 2000, _); !!roam.
+!roam : ias.best_item(Item) <- go_to(Item); !!roam.
+!roam <- ias.random_location(X, Y, Z); go_to(X, Y, Z); !!roam.

// A skill fails when an item is gone, the way is blocked or the bot dies: think again.
-!roam <- .wait(50); !!roam.

// The arms. `fight` also circles the enemy, whenever the legs have nothing else to do.
+enemy(E) : not .intend(attack(_)) <- .drop_desire(roam); !!roam; !attack(E).
+!attack(E) <- fight(E); !next_enemy.
-!attack(_) <- !next_enemy.

+!next_enemy : enemy(E) <- !!attack(E).
+!next_enemy.

// Reflexes.
+damaged(_, unknown) : not enemy(_) <- glance(behind).
+heard(noise, _, X, Y, Z) : not enemy(_) <- glance(at(X, Y, Z)).
