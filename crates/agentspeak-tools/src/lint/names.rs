//! Goals with no plan, and beliefs and actions that are misspelt or have the wrong arity.

use std::ops::RangeInclusive;

use agentspeak_syntax::ast::{Clause, Literal, Namespace, StepKind, StepOperator, TermKind};
use diagnostic::{Diagnostic, closest, is_slip};

use super::index::{Index, Key, Use, is_from_library};
use super::walk::{Node, walk_clause};
use super::{MAX_WARNINGS, WordKind, written_clauses};

/// A name that exists, and the numbers of arguments that it takes.
type Known<'a> = (&'a str, RangeInclusive<usize>);

pub(super) fn check(index: &Index<'_>) -> Vec<Diagnostic> {
    let mut warnings = misplaced_steps(index);
    warnings.extend(unknown_calls(index));
    if !index.setting.is_incomplete {
        warnings.extend(goals_without_plans(index));
        warnings.extend(unknown_actions(index));
        warnings.extend(beliefs_never_added(index));
        warnings.extend(beliefs_never_read(index));
    }
    warnings
}

fn goals_without_plans(index: &Index<'_>) -> Vec<Diagnostic> {
    let gains_plans = index.calls_any(&[".add_plan", ".include"])
        || index.data.iter().any(|(name, _)| matches!(*name, "tellHow" | "askHow"));
    let is_fallback = |plan: &Use<'_>| plan.literal.annotations.is_empty();
    if index.plans.unnamed.iter().any(is_fallback) {
        return Vec::new();
    }
    let (mut evident, mut unexplained) = (Vec::new(), Vec::new());
    let is_whole = index.has_initial_goal();
    for (goal, mut uses) in index.goals.written() {
        // A module does not know which namespaces it and the others are loaded into.
        uses.retain(|goal| is_whole || goal.literal.namespace.is_none());
        if uses.is_empty() {
            continue;
        }
        if evident.len() + unexplained.len() >= MAX_WARNINGS {
            break;
        }
        let may_be_meant = gains_plans || index.failure_plans.has(goal);
        let no_plan = || warn(format!("no plan handles the goal `!{}`", show(goal)), uses[0]);
        if let Some(plans) = index.plans.named.get(&goal) {
            if !may_be_meant {
                evident
                    .extend(uses.iter().take(MAX_WARNINGS).find_map(|&u| unmatched_goal(u, plans)));
            }
        } else if let Some(hint) = near_miss(goal, index.plans.keys().map(exactly)) {
            evident.push(no_plan().with_hint(hint));
        } else if index.knows_environment && index.is_word(WordKind::Action, goal) {
            evident
                .push(no_plan().with_hint(format!("`{}` is an action: leave out the `!`", goal.0)));
        } else if !may_be_meant {
            let hint = format!("add a plan: `+!{} <- ….`", sketch(goal));
            unexplained.push(
                no_plan().with_hint(hint).suggesting(goal.0, index.plans.keys().map(|plan| plan.0)),
            );
        }
    }
    // A file that starts nothing and lacks several plans is a part of some larger program.
    if is_whole || (index.knows_environment && unexplained.len() == 1) {
        evident.append(&mut unexplained);
    }
    evident
}

fn unmatched_goal(goal: Use<'_>, plans: &[Use<'_>]) -> Option<Diagnostic> {
    if plans.iter().any(|plan| plan.literal.may_unify(goal.literal)) {
        return None;
    }
    let message = format!("no plan's trigger matches the goal `!{}`", goal.literal);
    let warning = plans.iter().take(3).fold(warn(message, goal), |warning, plan| {
        let reason = match &plan.literal.namespace {
            namespace if *namespace == goal.literal.namespace => "does not match".to_owned(),
            Some(Namespace::Atom(name)) => format!("is in the namespace `{name}`"),
            _ => "is in the default namespace".to_owned(),
        };
        warning.with_label(plan.source, plan.literal.span, reason)
    });
    Some(warning)
}

fn unknown_actions(index: &Index<'_>) -> Vec<Diagnostic> {
    if !index.knows_environment {
        return Vec::new();
    }
    let unknown = index.actions.written().filter(|(key, _)| !index.is_word(WordKind::Action, *key));
    let explain = |(action, uses): (Key<'_>, Vec<Use<'_>>)| {
        let name = action.0;
        let warning = warn(format!("unknown action `{}`", show(action)), uses[0]);
        let hint = if index.is_word(WordKind::Internal, (&format!(".{name}"), action.1)) {
            format!("an internal action starts with a dot: `.{name}`")
        } else if index.plans.has(action) {
            format!("there is a plan for it: write `!{name}`")
        } else if index.writes.has(action) || index.is_word(WordKind::Percept, action) {
            format!("it is a belief: `?{name}` tests it and `+{name}` adds it")
        } else {
            let actions = words(index, WordKind::Action);
            return match near_miss(action, actions.clone()) {
                Some(hint) => warning.with_hint(hint),
                None => warning.suggesting(name, actions.map(|known| known.0)),
            };
        };
        warning.with_hint(hint)
    };
    unknown.take(MAX_WARNINGS).map(explain).collect()
}

fn unknown_calls(index: &Index<'_>) -> Vec<Diagnostic> {
    let functions = index.program.functions.iter().map(|f| exactly((f.name.as_str(), f.arity)));
    let known = words(index, WordKind::Internal).chain(functions);
    let is_known =
        |(name, arity): Key<'_>| known.clone().any(|k| k.0 == name && k.1.contains(&arity));
    let mut warnings = Vec::new();
    let mut from_java = Vec::new();
    for (call, uses) in
        index.calls.written().filter(|(call, _)| !is_known(*call)).take(MAX_WARNINGS)
    {
        let warning =
            warn(format!("unknown internal action or function `{}`", show(call)), uses[0]);
        match near_miss(call, known.clone()) {
            Some(hint) => warnings.push(warning.with_hint(hint)),
            None if is_from_library(call.0) => from_java.push((call, warning)),
            None => warnings.push(warning.suggesting(call.0, known.clone().map(|known| known.0))),
        }
    }
    let others: Vec<_> =
        from_java.iter().skip(1).map(|(call, _)| format!("`{}`", show(*call))).collect();
    if let Some((_, mut warning)) = from_java.into_iter().next() {
        if !others.is_empty() {
            warning = warning.with_note(format!("also unknown: {}", others.join(", ")));
        }
        warnings.push(warning.with_hint(agentspeak_syntax::project::JAVA_HINT));
    }
    warnings
}

fn beliefs_never_added(index: &Index<'_>) -> Vec<Diagnostic> {
    let (familiar, _) = index.familiar_and_strange_names();
    let sees_all_sources =
        index.setting.environment_is_certain || (index.knows_environment && familiar > 1);
    let percepts = words(index, WordKind::Percept).filter(|_| index.knows_environment);
    let known = percepts.chain(index.writes.keys().map(exactly));
    let explain = |(belief, uses): (Key<'_>, Vec<Use<'_>>)| {
        let place = *uses.iter().find(|u| !names_outside_source(u.literal))?;
        let warning = warn(format!("nothing adds the belief `{}`", show(belief)), place);
        // An unknown environment may supply it; then only a belief that nothing reads is a clue.
        let is_clue = |(name, arity): &Known<'_>| {
            index.knows_environment || uses.len() == 1 || !index.reads.has((name, *arity.start()))
        };
        match near_miss(belief, known.clone().filter(is_clue)) {
            Some(hint) => Some(warning.with_hint(hint)),
            None if !sees_all_sources => None,
            None if index.goals.has(belief) => {
                Some(warning.with_hint(format!("a plan for the goal starts with `+!{}`", belief.0)))
            }
            None => Some(
                warning
                    .with_note("it is not a percept, and no rule or message gives it")
                    .suggesting(belief.0, known.clone().map(|known| known.0)),
            ),
        }
    };
    let is_missing = |belief| !index.supplies(belief) && !index.is_word(WordKind::Percept, belief);
    let missing = index.reads.written().filter(|(belief, _)| is_missing(*belief));
    missing.take(MAX_WARNINGS).filter_map(explain).collect()
}

/// A belief that is added once and never read, beside a similar one that is in full use.
fn beliefs_never_read(index: &Index<'_>) -> Vec<Diagnostic> {
    let in_use = index.reads.keys().filter(|&belief| index.writes.has(belief)).map(exactly);
    let is_initial = |place: Use<'_>| {
        let after = &place.source.text()[..place.literal.span.start as usize];
        !after.trim_end().ends_with(['+', '>', '<'])
    };
    let unread = index.writes.written().filter(|(belief, uses)| {
        uses.len() == 1
            && !index.reads.has(*belief)
            && !index.data.contains(belief)
            && !is_initial(uses[0])
    });
    let explain = |(belief, uses): (Key<'_>, Vec<Use<'_>>)| {
        let hint = near_miss(belief, in_use.clone())?;
        Some(warn(format!("nothing reads the belief `{}`", show(belief)), uses[0]).with_hint(hint))
    };
    unread.take(MAX_WARNINGS).filter_map(explain).collect()
}

/// Whether the literal asks for a source that may be another agent.
fn names_outside_source(literal: &Literal) -> bool {
    literal.annotations.items.iter().filter_map(|annotation| annotation.as_literal()).any(|a| {
        let source = a.arguments.first().and_then(|source| source.as_atom());
        a.name() == Some("source") && !matches!(source, Some("self" | "percept"))
    })
}

/// Text that Jason's grammar accepts in a place where it cannot work.
fn misplaced_steps(index: &Index<'_>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (source, clause) in written_clauses(index.program) {
        if let Clause::Belief(belief) = clause
            && belief.is_dotted()
        {
            let warning =
                Diagnostic::warning("this internal action is outside any plan, so it never runs");
            let hint = "does the plan above end with `.` where it needs `;`?";
            warnings.push(warning.at(source, belief.span).with_hint(hint));
        }
        walk_clause(clause, |node| {
            if let Node::Step(step) = node
                && let StepKind::Simple(StepOperator::Action, term) = &step.kind
                && let TermKind::And(_) | TermKind::Or(_) | TermKind::Not(_) = term.kind
            {
                let warning =
                    Diagnostic::warning("this formula is sent to the environment as an action");
                warnings.push(warning.at(source, step.span).with_hint("to test it, write `?(…)`"));
            }
        });
    }
    warnings.truncate(MAX_WARNINGS);
    warnings
}

/// A hint, if `key` differs from something known only in arity or by a slip of the pen.
fn near_miss<'a>(
    (name, arity): Key<'_>,
    known: impl Iterator<Item = Known<'a>> + Clone,
) -> Option<String> {
    let mut arities: Vec<_> = known.clone().filter(|known| known.0 == name).map(|k| k.1).collect();
    if arities.is_empty() {
        // `step1` and `step2` are two names, not one misspelt.
        let stem = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
        let fitting = known.filter(|known| known.1.contains(&arity)).map(|known| known.0);
        let meant = closest(name, fitting)
            .filter(|meant| is_slip(name, meant) && stem(meant) != stem(name))?;
        return Some(format!("did you mean `{meant}`?"));
    }
    arities.sort_by_key(|range| *range.start());
    arities.dedup();
    let counts: Vec<_> = arities.iter().map(show_arities).collect();
    let noun = if counts == ["1"] { "argument" } else { "arguments" };
    Some(format!("`{name}` takes {} {noun}, not {arity}", counts.join(" or ")))
}

fn show_arities(range: &RangeInclusive<usize>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) if most >= usize::from(u8::MAX) => format!("at least {least}"),
        (least, most) => format!("{least} to {most}"),
    }
}

fn words<'a>(
    index: &Index<'a>,
    kind: WordKind,
) -> impl Iterator<Item = Known<'a>> + Clone + use<'a> {
    index.words(kind).map(|word| (word.name.as_str(), word.arity.clone()))
}

fn exactly((name, arity): Key<'_>) -> Known<'_> {
    (name, arity..=arity)
}

fn show((name, arity): Key<'_>) -> String {
    if arity == 0 { name.to_owned() } else { format!("{name}/{arity}") }
}

fn sketch((name, arity): Key<'_>) -> String {
    if arity == 0 { name.to_owned() } else { format!("{name}(…)") }
}

fn warn(message: String, place: Use<'_>) -> Diagnostic {
    Diagnostic::warning(message).at(place.source, place.literal.span)
}
