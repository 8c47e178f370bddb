// How a member gets somewhere. `travel` is the one intention that moves the body.

near(Place, Seconds) :- ias.travel_time(Place, Time) & Time < Seconds.

// Goes by way of any item that is worth `Price` points of health for each second that it costs.
// Even one that lies on the way costs half a second.
+!head_for(Place, Price)
    :   ias.item_on_way(Place, Price, Item) & not shunned(Item) & ias.worth(Item, Worth) & Worth > Price / 2
    <-  !run_to(Item).
+!head_for(Place, _) <- !run_to(Place).

// Stays within so many seconds of a place, and stocks up meanwhile.
+!stay_near(Place, Seconds)
    :   near(Place, Seconds + 1) & ias.item_on_way(Place, 1, Item) & not shunned(Item) &
        ias.travel_time(Place, Item, Time) & Time < Seconds
    <-  !run_to(Item).
+!stay_near(Place, _) : near(Place, 1) <- .drop_desire(travel(_)).
+!stay_near(Place, _) <- !head_for(Place, 25).

+!run_to(Place) : .desire(travel(Place)) | .desire(get_free).
+!run_to(Place) <- .drop_desire(travel(_)); !!travel(Place).

+!travel(Place) <- go_to(Place); !reached(Place); !!move.
-!travel(Place)[reason(gone)] <- !reached(Place); !!move.
-!travel(Place)[reason(Why)] : Why == stuck | Why == no_route
    <-  -via(Place); -den(Place); !learn(empty(Place, 20)); !!get_free.
-!travel(_).

+!get_free <- ias.random_location(X, Y, Z); (go_to(X, Y, Z) ||| .wait(700)).
-!get_free.
