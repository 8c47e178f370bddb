// Zoë's scout. The accent puts a byte's difference between spans and positions in the page.

motto("<img src=x onerror=alert(1)>").

+spawned : motto(Text) <- say(Text); !roam.

+!roam : health(Health) & Health > 1000 <- say("immortal").
+!roam : ias.best_item(Item) <-
    go_to(Item);
    !roam.
-!roam : alive <- .wait(200); !roam.
-!roam.

+picked(Item, _) <- -+prize(Item).

+enemy(Enemy) <- !attack(Enemy).

+!attack(Enemy) <- fight(Enemy).
-!attack(_).
