//! From plan terms to plans.

use std::rc::Rc;

use agentspeak_syntax::ast::{self, RelationOperator};
use diagnostic::{Diagnostic, Location, Source};

use super::formula::{Emitter, location_of, place};
use super::{Functions, Lowering, within_limits};
use crate::code::{Code, Condition, END, Guard, Head, Op, Pc, Plan, PlanScope};
use crate::library::Library;
use crate::term::Kind;
use crate::{EventKind, Symbol, Term};

/// Compiles plans into a library.
pub(crate) struct Librarian<'a> {
    pub functions: &'a Functions,
    pub library: &'a mut Library,
    pub errors: &'a mut Vec<Diagnostic>,
}

/// What a plan has from its file that a plan term cannot hold.
#[derive(Default)]
struct Setting {
    cells: u32,
    inherited: u32,
    nesting: u32,
    condition: Option<(Term, Location)>,
    scope: Option<Box<PlanScope>>,
}

impl Librarian<'_> {
    /// Adds a plan from a file at the end.
    pub fn add_written(&mut self, source: &Source, plan: &ast::Plan) {
        self.add_nested(source, plan, Lowering::new(source, self.functions), 0);
    }

    fn add_nested(
        &mut self,
        source: &Source,
        plan: &ast::Plan,
        mut lowering: Lowering<'_>,
        nesting: u32,
    ) {
        let mut setting =
            Setting { inherited: lowering.variable_count, nesting, ..Setting::default() };
        let head = lowering.plan_head(plan);
        if plan.goal_condition.is_some() || !plan.sub_plans.is_empty() {
            let mut plans = Library::default();
            let mut inner =
                Librarian { functions: self.functions, library: &mut plans, errors: self.errors };
            for sub_plan in &plan.sub_plans {
                inner.add_nested(source, sub_plan, lowering.clone(), nesting + 1);
            }
            setting.scope = Some(Box::new(PlanScope {
                shared: lowering.variable_count,
                condition: None,
                plans,
            }));
            let condition = plan.goal_condition.as_ref();
            setting.condition =
                condition.map(|formula| (lowering.term(formula), source.locate(formula.span)));
        }
        let term = lowering.plan(plan, head);
        setting.cells = lowering.variable_count;
        let annotations = [Term::source(Symbol::SELF), Term::literal("url", [Term::url(source)])];
        match within_limits(term, source, plan.span) {
            Ok(term) => self.add(&term, &annotations, false, setting, &source.locate(plan.span)),
            Err(error) => self.errors.push(error),
        }
    }

    /// Adds a detached plan term. A plan that is there already only gains the source.
    pub fn add_term(&mut self, term: &Term, source: &Term, first: bool, outer: &Location) {
        let known = self.library.plan_like(term).cloned();
        let source = [Term::source(source.clone())];
        match known {
            Some(plan) => self.library.relabel(&plan, |label| label.annotated(source)),
            None => {
                let setting = Setting { cells: term.variable_count(), ..Setting::default() };
                self.add(term, &source, first, setting, location_of(term, outer));
            }
        }
    }

    fn add(
        &mut self,
        term: &Term,
        annotations: &[Term],
        first: bool,
        mut setting: Setting,
        location: &Location,
    ) {
        let [label, trigger, context, body] = term.arguments() else { return };
        let error =
            |message: String| Diagnostic::error(message).at(&location.source, location.span);
        let (Some(Kind::Trigger(kind)), [literal]) = (trigger.kind(), trigger.arguments()) else {
            return self.errors.push(error(format!("`{trigger}` is not a trigger")));
        };
        let label = if label.is_literal() && label.name() != Some(Symbol::NO_LABEL) {
            label.clone()
        } else {
            Term::Atom(self.library.fresh_label()).with_annotations(label.annotations().cloned())
        };
        if let Some(other) = self.library.plan(&label).map(|other| other.head()) {
            let name = label.with_annotation_list(Term::Nil);
            let error = error(format!("two plans have the label `{name}`"));
            return self.errors.push(error.with_label(&other.source, other.span, "the first one"));
        }
        let mut emitter = Emitter::new(self.functions, term, setting.cells, location.clone());
        let mut conditions = Vec::new();
        emitter.conditions(context, place(term, 2, location), &mut conditions);
        emitter.emit(Op::Proceed, location);
        if let (Some(scope), Some((formula, location))) = (&mut setting.scope, &setting.condition) {
            scope.condition = emitter.condition(formula, location);
        }
        let entry = emitter.body(body, END, location);
        emitter.emit(Op::Proceed, location);
        self.errors.append(&mut emitter.errors);

        let head = Head::new(literal.clone(), setting.inherited);
        let mut plan = Plan {
            label: label.annotated(annotations.iter().cloned()),
            term: term.clone(),
            kind,
            guard: guard(&head, &conditions, &emitter.code),
            head,
            conditions,
            code: Rc::new(emitter.code),
            steps: emitter.steps,
            entry,
            is_atomic: false,
            is_built_in: location.source.name() == super::KQML_FILE,
            nesting: setting.nesting,
            scope: setting.scope,
        };
        plan.is_atomic = plan.has_flag(Symbol::ATOMIC);
        self.library.add(Rc::new(plan), first);
    }
}

impl Plan {
    /// The steps that a variable holds. Their variables are cells already, all below `cells`.
    pub(crate) fn inline(
        functions: &Functions,
        body: &Term,
        cells: u32,
        location: &Location,
    ) -> Self {
        let mut emitter = Emitter::new(functions, body, cells, location.clone());
        let entry = emitter.body(body, END, location);
        emitter.emit(Op::Proceed, location);
        Self {
            label: Term::Nil,
            term: Term::compound(Kind::Plan, [Term::Nil, Term::Nil, Term::TRUE, body.clone()]),
            kind: EventKind::BeliefState,
            head: Head::new(Term::Nil, 0),
            guard: None,
            conditions: Vec::new(),
            code: Rc::new(emitter.code),
            steps: emitter.steps,
            entry,
            is_atomic: false,
            is_built_in: false,
            nesting: 0,
            scope: None,
        }
    }
}

/// A constant in the trigger, or else the first conjunct that compares an argument with one.
fn guard(head: &Head, conditions: &[Condition], code: &Code) -> Option<Guard> {
    let is_constant = |term: &Term| {
        term.as_atom().is_some() || term.as_number().is_some_and(|number| !number.is_nan())
    };
    let arguments = if head.literal.is_literal() { head.literal.arguments() } else { &[] };
    if let Some(argument) = arguments.iter().position(is_constant) {
        return Some(Guard::new(argument, RelationOperator::Equal, &arguments[argument]));
    }
    let (mut start, mut follows_query): (Pc, bool) = (0, false);
    for condition in conditions {
        let ops = &code.ops[start as usize..condition.end as usize];
        if let [Op::Compare(operator, variable, value)] = ops
            && is_constant(value)
            && variable.is_variable()
            && let Some(argument) = arguments.iter().position(|argument| argument == variable)
        {
            return Some(Guard {
                op: Some(start),
                follows_query,
                ..Guard::new(argument, *operator, value)
            });
        }
        for op in ops {
            match op {
                Op::Meta(_) => return None,
                Op::Call(invocation) if invocation.has_effects => return None,
                _ => follows_query |= matches!(op, Op::Query(_)),
            }
        }
        start = condition.end;
    }
    None
}
