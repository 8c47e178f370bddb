// Serves each call, nearest floor first. `at/1` and `called/1` are percepts.
+called(_) : not .desire(serve) <- !!serve.

+!serve : at(Here) & .min(gap(math.abs(Floor - Here), Floor), called(Floor), gap(_, Next)) <-
    ride_to(Next);
    building.floor_name(Next, Name);
    .print("doors open at the ", Name);
    !serve.
+!serve <- .print("nobody is waiting").

-!serve[reason(locked(Floor))] <- .print("floor ", Floor, " is locked"); !serve.

+alarm <- .print("alarm!").
