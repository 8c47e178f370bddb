// One member of the squad. It knows nothing of any one map or world.

{ include("radio.asl") }    // what the members tell each other
{ include("captain.asl") }  // who gets which role
{ include("roles.asl") }    // where each role goes
{ include("combat.asl") }   // whom to shoot, with what, and when to spend adrenaline

!play.

+!play : not alive <- .wait(alive); !!play.
+!play <- !report; !command; !move; !engage; !boost; .wait(300); !!play.
-!play[error_msg(M),code(C)] <- .print("FAIL ", M, C); .wait(300); !!play.

/* ---- The legs ---- */

// Heads for a place, by way of any item that is worth `Price` for each second that it costs.
+!head_for(Place, Price) : ias.item_on_way(Place, Price, Item) & available(Item) <- !head_for(Item).
+!head_for(Place, _) <- !head_for(Place).

// Stays around a place, and stocks up meanwhile.
+!stay_near(Place, Seconds)
    :   ias.item_on_way(Place, 1, Item) & available(Item) & ias.travel_time(Item, Place, T) & T < Seconds
    <-  !head_for(Item).
+!stay_near(Place, _) : ias.travel_time(Place, T) & T < 1 <- .drop_desire(travel(_)).
+!stay_near(Place, _) <- !head_for(Place).

+!head_for(Place) : .desire(travel(Place)) | .desire(get_free).
+!head_for(Place) <- .drop_desire(travel(_)); -+heading(Place); !!travel(Place).

+!travel(Place) <- go_to(Place); !reached(Place); !!move.
-!travel(Place)[reason(Why)] : Why == stuck | Why == no_route <- !give_up(Place); !!get_free.
-!travel(Place)[reason(gone)] <- !reached(Place); !!move.
-!travel(_).

+!get_free <- ias.random_location(X, Y, Z); (go_to(X, Y, Z) ||| .wait(700)).
-!get_free.
