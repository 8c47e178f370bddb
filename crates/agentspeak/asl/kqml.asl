// What an agent does with a message, unless a `kqml_received` plan of its own applies first.

@kqml_tell_rule[atomic]
+!kqml_received(_, tell, Rule, _) : .type(Rule, rule) <- +Rule.

@kqml_tell[atomic]
+!kqml_received(From, tell, Fact, _) : .literal(Fact) & .ground(Fact) & .add_nested_source(Fact, From, Told) <- ++Told.

@kqml_tell_list
+!kqml_received(From, tell, Facts, _) : .list(Facts) <-
    for (.member(Fact, Facts) & .literal(Fact) & .ground(Fact) & .add_nested_source(Fact, From, Told)) { ++Told }.

@kqml_untell[atomic]
+!kqml_received(From, untell, Fact, _) : .add_nested_source(Fact, From, Told) <- --Told.

@kqml_achieve
+!kqml_received(From, achieve, Goal, _) : not .list(Goal) & .add_nested_source(Goal, From, Asked) <- !!Asked.

@kqml_achieve_list
+!kqml_received(From, achieve, Goals, _) : .add_nested_source(Goals, From, Asked) <-
    for (.member(Goal, Asked)) { !!Goal }.

@kqml_unachieve[atomic]
+!kqml_received(_, unachieve, Goal, _) <- .drop_desire(Goal).

@kqml_ask_one
+!kqml_received(From, askOne, Query, Id) : Query[|Notes] & .kqml_answer(Query, Notes, Answer) <-
    .send(From, tell, Answer, Id).

@kqml_ask_plan
+!kqml_received(From, askOne, Query, Id) <-
    .add_nested_source(Query, From, Asked);
    ?Asked;
    .remove_source_annot(Asked, Answer);
    .send(From, tell, Answer, Id).

@kqml_ask_unknown
-!kqml_received(From, askOne, Query, Id)[error(test_goal_failed)] <- .send(From, untell, Query, Id).

@kqml_ask_all
+!kqml_received(From, askAll, Query, Id) <-
    .findall(Answer, Query[|Notes] & .kqml_answer(Query, Notes, Answer), Answers);
    .send(From, tell, Answers, Id).

@kqml_tell_how
+!kqml_received(From, tellHow, Plans, _) <- .kqml_unsigned(Plans, Unsigned); .add_plan(Unsigned, From).

@kqml_untell_how
+!kqml_received(From, untellHow, Label, _) <- .remove_plan(Label, From).

@kqml_ask_how
+!kqml_received(From, askHow, Trigger, Id) <-
    .relevant_plans(Trigger, Plans);
    .kqml_unsigned(Plans, Unsigned);
    .send(From, tellHow, Unsigned, Id).

@kqml_signal
+!kqml_received(From, signal, Fact, _) : not .list(Fact) & .add_nested_source(Fact, From, Told) <-
    .signal({+Told}, type_signal).

@kqml_failed
-!kqml_received(_, _, _, _)[error(Error), error_msg(Text)] <- .print("Communication error -- ", Error, ": ", Text).
