//! Terms between AgentSpeak and clingo.

use planner::Term;

const MAX_DEPTH: usize = 50;

/// Numbers are rounded, lists become tuples and annotations are dropped. `None` for a variable
/// and for whatever else clingo has no form for.
pub(super) fn to_clingo(term: &agentspeak::Term) -> Option<Term> {
    convert(term, MAX_DEPTH)
}

fn convert(term: &agentspeak::Term, depth: usize) -> Option<Term> {
    let part = |part| convert(part, depth.checked_sub(1)?);
    if let Some(number) = term.as_number() {
        return (number.abs() < f64::from(i32::MAX)).then(|| Term::Number(number.round() as i32));
    }
    if let Some(text) = term.as_str() {
        return Some(Term::Text(text.into()));
    }
    if let Some(items) = term.as_list() {
        return Some(Term::Function(String::new(), items.map(part).collect::<Option<_>>()?));
    }
    let functor = term.functor().filter(|_| term.is_literal())?;
    let (name, sign) = (functor.name().as_str(), if functor.is_negated() { "-" } else { "" });
    let arguments: Vec<_> = term.arguments().iter().map(part).collect::<Option<_>>()?;
    match planner::is_name(name) {
        true => Some(Term::Function(format!("{sign}{name}"), arguments)),
        false => arguments.is_empty().then(|| Term::Text(name.into())),
    }
}

pub(super) fn to_agentspeak(term: &Term) -> agentspeak::Term {
    match term {
        Term::Number(number) => f64::from(*number).into(),
        Term::Text(text) => agentspeak::Term::string(text.as_str()),
        Term::Function(name, items) if name.is_empty() => {
            agentspeak::Term::list(items.iter().map(to_agentspeak))
        }
        Term::Function(name, arguments) => {
            let functor = agentspeak::Functor::new(name.trim_start_matches('-'), arguments.len());
            agentspeak::Term::with_functor(
                functor.negated(name.starts_with('-')),
                arguments.iter().map(to_agentspeak),
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_cross_over_and_back() {
        let term =
            agentspeak::Term::parse("~at(a, 2.6, \"x). :- y\", [1,b])[source(self)]").unwrap();
        let converted = to_clingo(&term).unwrap();
        assert_eq!(converted.to_string(), "-at(a,3,\"x). :- y\",(1,b))");
        assert_eq!(to_agentspeak(&converted).to_string(), "~at(a,3,\"x). :- y\",[1,b])");
        assert_eq!(to_clingo(&agentspeak::Term::parse("f(X)").unwrap()), None);
    }

    #[test]
    fn a_term_crosses_over_to_a_depth_of_fifty() {
        let nested = |depth| {
            (0..depth).fold(agentspeak::Term::atom("a"), |inner, _| agentspeak::Term::list([inner]))
        };
        assert!(to_clingo(&nested(50)).is_some() && to_clingo(&nested(51)).is_none());
    }
}
