// One member of the squad. It knows nothing of any one map or world.

{ include("radio.asl") }    // what the members tell each other
{ include("captain.asl") }  // who gets which role
{ include("roles.asl") }    // where each role goes
{ include("legs.asl") }     // how it gets there
{ include("survey.asl") }   // what it makes of a map
{ include("combat.asl") }   // whom to shoot, with what, and when to spend adrenaline

!play.

// The next round is started first, so a mistake in this one is reported and ends nothing else.
+!play <- .wait(400); !!play; !round.

+!round : alive <- !report; !command; !move; !engage; !boost.
+!round.
