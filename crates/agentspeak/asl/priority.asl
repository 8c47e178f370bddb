// Include this, anywhere in a program, to have its plans tried by falling `priority(N)`:
//
//     {include("$fraglog/priority.asl")}
//     @flee[priority(10)] +!decide : hurt <- !run.
//
// A plan without one has priority 0, and equals keep their order. The compiler sorts the plans
// when it finds the belief below, so choosing a plan costs no more than before.
fraglog::plans_ordered_by_priority.
