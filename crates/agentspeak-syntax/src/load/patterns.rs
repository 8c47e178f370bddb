//! Goal patterns: directives that wrap the plans for a goal in further plans.
//!
//! They are those of Hübner, Bordini and Wooldridge, "Programming declarative goals using plan
//! patterns" (2006), with the plans that Jason gives them.

use crate::ast::*;

/// Each pattern, with the arguments that it takes.
pub(super) const PATTERNS: [(&str, &str); 9] = [
    ("dg", "Goal"),
    ("bdg", "Goal"),
    ("ebdg", "Goal"),
    ("bc", "Goal"),
    ("mg", "Goal"),
    ("smc", "Goal, Failure"),
    ("rc", "Goal, Motive"),
    ("omc", "Goal, Failure, Motive"),
    ("sga", "\"Trigger\", \"Context\", Goal"),
];

/// The clauses, as source text, that a pattern puts around those in its block.
pub(super) struct Expansion {
    pub before: String,
    pub after: String,
    /// The goal whose plans must end by testing it.
    pub goal: Option<Literal>,
    /// Whether each of those plans is tried only once.
    pub tries_once: bool,
}

impl Expansion {
    fn followed_by(mut self, clauses: String) -> Self {
        self.after += &clauses;
        self
    }
}

/// `None` if the pattern is unknown or the arguments do not fit it.
pub(super) fn expand(name: &str, arguments: &[Term]) -> Option<Expansion> {
    let over = |inner: &str| expand(inner, &arguments[..1]);
    let over_chosen = |inner: &Term| {
        let inner = inner.as_literal()?;
        expand(inner.name()?, &inner.arguments)
    };
    let maintain = |g: &Term| format!("{g}.\n-{g} <- !{g}.\n");
    Some(match (name, arguments) {
        ("dg", [g]) => Expansion {
            before: format!("+!{g} : {g}.\n+!{g} : .intend({g}).\n"),
            after: format!("+{g} <- .succeed_goal({g}).\n"),
            goal: Some(g.as_literal()?.clone()),
            tries_once: false,
        },
        ("ebdg", [g]) => Expansion {
            before: format!("+!{g} : {g}.\n"),
            after: format!(
                "-!{g} <- !{g}.\n\
                 +{g} <- .abolish(p__f(_,{g})); .succeed_goal({g}).\n\
                 -{g} <- .abolish(p__f(_,{g})).\n"
            ),
            goal: Some(g.as_literal()?.clone()),
            tries_once: true,
        },
        ("bdg", [g]) => over("dg")?.followed_by(format!("-!{g} <- !{g}.\n")),
        ("bc", [g]) => over("bdg")?.followed_by(format!("+!{g} <- !{g}.\n")),
        ("bc", [g, inner]) => over_chosen(inner)?.followed_by(format!("+!{g} <- !{g}.\n")),
        ("mg", [g]) => over("bc")?.followed_by(maintain(g)),
        ("mg", [g, inner]) => over_chosen(inner)?.followed_by(maintain(g)),
        ("smc", [g, failure]) => {
            over("bc")?.followed_by(format!("+{failure} <- .fail_goal({g}).\n"))
        }
        ("rc", [g, motive]) => {
            over("bc")?.followed_by(format!("-{motive} <- .succeed_goal({g}).\n"))
        }
        ("omc", [g, failure, motive]) => over("bc")?.followed_by(format!(
            "+{failure} : .intend({g},intention(_,[_,im(_,{{+!Parent__}},_,_)|_])) \
                 <- .fail_goal(Parent__).\n\
             +{failure} <- .drop_intention({g}).\n\
             -{motive} <- .succeed_goal({g}).\n"
        )),
        ("sga", [trigger, context, g]) => {
            let (trigger, context) = (trigger.as_string()?, context.as_string()?);
            let before = format!(
                "{trigger} : not f__l(_) & {context} <- !f__g({g}).\n\
                 {trigger} : f__l(_) & ({context}) <- +f__l({g}).\n\
                 +!f__g({g}) <- +f__l({g}); !{g}; -f__l({g}).\n\
                 -!f__g({g}) <- -f__l({g}).\n\
                 -f__l({g}) : f__l({g}) <- !f__g({g}).\n"
            );
            Expansion { before, after: String::new(), goal: None, tries_once: false }
        }
        _ => return None,
    })
}

/// Ends `plan` with a test that its goal now holds.
pub(super) fn test_goal_at_end(plan: &mut Plan) {
    let goal = plan.trigger.literal.clone().into();
    plan.body
        .push(Step { kind: StepKind::Simple(StepOperator::Test, goal), span: plan.trigger.span });
}

/// Lets `plan` apply only until it has been tried, which the belief `mark` records.
pub(super) fn try_once(plan: &mut Plan, mark: Term) {
    let span = plan.trigger.span;
    let untried = Term { kind: TermKind::Not(Box::new(mark.clone())), span };
    plan.context = Some(match plan.context.take() {
        Some(context) => Term { span: context.span, kind: TermKind::And(vec![untried, context]) },
        None => untried,
    });
    plan.body.insert(0, Step { kind: StepKind::Simple(StepOperator::Add, mark), span });
}
