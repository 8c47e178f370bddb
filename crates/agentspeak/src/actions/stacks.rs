//! Running plans as terms, for programs that look at their own intentions.

use agentspeak_syntax::ast::StepOperator;
use diagnostic::Location;

use crate::bindings::{Base, Bindings};
use crate::code::{Code, Effect, Step};
use crate::intention::{Frame, Intention, Role};
use crate::term::{Kind, Variable};
use crate::{Symbol, Term, Trigger};

/// A literal with `code_src` and `code_line`.
pub(super) fn located(literal: Term, location: &Location) -> Term {
    let file = Term::literal(Symbol::CODE_SRC, [Term::url(&location.source)]);
    literal.annotated([file, Term::literal(Symbol::CODE_LINE, [location.line().into()])])
}

/// The bound variables of a window, as a list of `map(Name, Value)`. Each name is a new variable.
pub(crate) fn bindings_term(intention: &mut Intention, code: &Code, base: Base) -> Term {
    let pairs = detach_bindings(&intention.bindings, &code.variables, base);
    import_bindings(&mut intention.bindings, pairs)
}

fn detach_bindings(bindings: &Bindings, variables: &[Variable], base: Base) -> Vec<(Symbol, Term)> {
    let named = bindings.named(variables, base).into_iter();
    named.map(|(name, value)| (name, bindings.detach(&value, 0))).collect()
}

fn import_bindings(bindings: &mut Bindings, pairs: Vec<(Symbol, Term)>) -> Term {
    let map = Symbol::new("map");
    let pair = |(name, value)| {
        let variable = Term::Variable(Variable { index: 0, name });
        Term::literal(map, [bindings.import(&variable), bindings.import(&value)])
    };
    pairs.into_iter().map(pair).collect()
}

/// A frame as detached terms, ready to be imported into another intention.
pub(super) struct Described {
    parts: [Term; 3],
    bindings: Vec<(Symbol, Term)>,
}

fn describe(intention: &Intention, frame: &Frame) -> Described {
    let steps =
        std::iter::successors(frame.step(), |step| frame.plan.steps.get(step.next as usize));
    let later = steps.skip(1).map(|step| step.term.clone());
    let current = frame.step().map(|step| with_function_values(intention, frame, step));
    let body = Term::compound(Kind::Body { braces: true }, current.into_iter().chain(later));
    let trigger = Trigger { kind: frame.kind, literal: intention.goal_of(frame) }.to_term();
    let variables = if frame.role == Role::Replaced { &[][..] } else { &frame.plan.code.variables };
    let bindings = detach_bindings(&intention.bindings, variables, frame.base);
    Described {
        parts: [located(frame.plan.label.clone(), frame.plan.location()), trigger, body],
        bindings,
    }
}

/// A step as written, but for the values of the functions in a goal that it has posted.
fn with_function_values(intention: &Intention, frame: &Frame, step: &Step) -> Term {
    let (Effect::Achieve(goal), Some(_), Role::Running) = (&step.effect, step.query, frame.role)
    else {
        return step.term.clone();
    };
    let mut bindings = Bindings::default();
    let base = bindings.allocate(frame.plan.code.cells);
    for cell in frame.plan.term.variable_count()..frame.plan.code.cells {
        if let Some(value) = intention.bindings.ground(&Term::variable(cell), frame.base) {
            bindings.initialise(base + cell, value.clone());
        }
    }
    Term::compound(Kind::Step(StepOperator::Achieve), [bindings.detach(goal, base)])
}

pub(super) fn describe_stack(intention: &Intention) -> Vec<Described> {
    intention.visible_frames().map(|(_, frame)| describe(intention, frame)).collect()
}

/// The list of `im(Label, Trigger, RestOfBody, Bindings)`, top first.
pub(super) fn stack_term(bindings: &mut Bindings, stack: Vec<Described>) -> Term {
    let name = Symbol::new("im");
    let frame = |frame: Described| {
        let parts = frame.parts.map(|part| bindings.import(&part));
        Term::literal(name, parts.into_iter().chain([import_bindings(bindings, frame.bindings)]))
    };
    stack.into_iter().map(frame).collect()
}
