//! Answering a query: depth first, with all state in the intention, so that it can pause anywhere.

use std::cell::RefCell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Machine;
use crate::actions::{Action, Request};
use crate::beliefs::{self, Cursor};
use crate::bindings::{Base, Bindings, Fault, may_match_again};
use crate::code::{Aggregate, Code, Invocation, Op, Pc};
use crate::compile::Emitter;
use crate::intention::{
    Alternative, Choice, Continuation, Floor, Gathering, Intention, NO_CALLER, Search,
};
use crate::term::{Kind, MAX_TERM_SIZE};
use crate::{ActionError, ActionResult, Call, Functor, Outcome, Symbol, Term, Ticket};

/// How many calls of rules may be open in one intention.
pub const MAX_RULE_DEPTH: usize = 2_000_000;

pub(super) struct Query {
    at: Continuation,
    pub floor: Floor,
    pub must_backtrack: bool,
    /// The last op of the outermost code that was reached.
    pub furthest: Pc,
    /// The first op at whose failure an observer wants the values of the variables.
    pub watched_from: Pc,
}

impl Query {
    #[inline]
    pub fn new(code: &Rc<Code>, pc: Pc, base: Base, floor: Floor) -> Self {
        let at = Continuation { code: Rc::clone(code), pc, base, caller: NO_CALLER };
        Self { at, floor, must_backtrack: false, furthest: pc, watched_from: Pc::MAX }
    }

    #[inline]
    pub fn offer(&self, intention: &mut Intention, alternative: Alternative) {
        push_choice(intention, intention.bindings.mark(), self.at.clone(), alternative);
    }
}

pub(super) enum Answer {
    /// The bindings are made, and the choice points are still there.
    Yes,
    No,
    Paused,
    /// A limit was reached. As after `No`, nothing is left of the query.
    Error(ActionError),
}

enum Flow {
    /// On with the next op of the same code.
    Next,
    /// On, in other code.
    Switch,
    Fail,
    Solved,
    Exhausted,
    Abort(ActionError),
}

#[inline]
fn push_choice(
    intention: &mut Intention,
    mark: crate::bindings::Mark,
    next: Continuation,
    alternative: Alternative,
) {
    intention.choices.push(Choice {
        mark,
        callers: intention.callers.len() as u32,
        next,
        alternative,
    });
}

pub(super) fn solutions(pattern: Term, values: Box<dyn Iterator<Item = Term>>) -> Alternative {
    Alternative::Solutions(pattern, Rc::new(RefCell::new(values)))
}

impl Machine<'_> {
    pub(super) fn solve(&mut self, intention: &mut Intention, query: &mut Query) -> Answer {
        loop {
            let flow = if query.must_backtrack {
                self.backtrack(intention, query)
            } else {
                self.run_ops(intention, query)
            };
            let answer = match if intention.bindings.has_fault() { fault(intention) } else { flow }
            {
                Flow::Solved => return Answer::Yes,
                Flow::Abort(error) => Answer::Error(error),
                Flow::Exhausted => Answer::No,
                Flow::Fail if intention.choices.len() <= query.floor.choices as usize => Answer::No,
                flow => {
                    query.must_backtrack = matches!(flow, Flow::Fail);
                    if self.is_out_of_budget() {
                        return Answer::Paused;
                    }
                    continue;
                }
            };
            abandon(intention, query);
            return answer;
        }
    }

    #[inline]
    fn run_ops(&mut self, intention: &mut Intention, query: &mut Query) -> Flow {
        let (code, base) = (Rc::clone(&query.at.code), query.at.base);
        let truth = |holds| if holds { Flow::Next } else { Flow::Fail };
        loop {
            let pc = query.at.pc;
            query.at.pc += 1;
            if query.at.caller == NO_CALLER {
                query.furthest = query.furthest.max(pc);
            }
            let bindings = &mut intention.bindings;
            let flow = match &code.ops[pc as usize] {
                Op::Query(goal) => self.consult(intention, query, goal, base),
                Op::Compare(operator, left, right) => {
                    truth(bindings.compare(*operator, left, right, base))
                }
                Op::Unify(left, right) => truth(bindings.unify(left, base, right, base)),
                Op::UnifyIfBound(left, right) => {
                    truth(bindings.is_free(left, base) || bindings.unify(left, base, right, base))
                }
                Op::Call(invocation) => self.call_in_query(intention, query, invocation, &code),
                Op::Meta(formula) => self.call_formula(intention, query, formula),
                op @ (Op::Alternative(to) | Op::Barrier(to) | Op::Gather(to)) => {
                    if let Op::Gather(_) = op {
                        intention.gatherings.push(Gathering::default());
                    }
                    let alternative = if let Op::Barrier(_) = op {
                        Alternative::Barrier
                    } else {
                        Alternative::Jump
                    };
                    let next = Continuation { pc: *to, ..query.at.clone() };
                    push_choice(intention, intention.bindings.mark(), next, alternative);
                    Flow::Next
                }
                op @ (Op::Commit | Op::Unwind) => {
                    cut_to_barrier(intention, matches!(op, Op::Unwind));
                    Flow::Next
                }
                Op::Collect(template) => collect(intention, template.as_ref(), base),
                Op::Gathered(aggregate, result) => {
                    let gathering = intention.gatherings.pop().unwrap_or_default();
                    let value = aggregated(*aggregate, gathering, &mut intention.bindings);
                    truth(
                        value
                            .is_some_and(|value| intention.bindings.unify(result, base, &value, 0)),
                    )
                }
                Op::Jump(to) => {
                    query.at.pc = *to;
                    Flow::Next
                }
                Op::Fail => Flow::Fail,
                Op::Proceed => proceed(intention, query),
            };
            match flow {
                Flow::Next => {}
                Flow::Fail if pc >= query.watched_from && query.at.caller == NO_CALLER => {
                    query.watched_from = pc + 1;
                    self.keep_near_miss(&intention.bindings, pc, base, code.cells);
                    return Flow::Fail;
                }
                Flow::Fail => return Flow::Fail,
                flow => return flow,
            }
        }
    }

    #[cold]
    fn keep_near_miss(&mut self, bindings: &Bindings, pc: Pc, base: Base, cells: u32) {
        crate::memory::uncounted(|| {
            self.near_miss = Some((pc, bindings.inspect(|seen| seen.snapshot(base, cells))));
        });
    }

    #[inline]
    fn backtrack(&mut self, intention: &mut Intention, query: &mut Query) -> Flow {
        if intention.choices.len() <= query.floor.choices as usize {
            return Flow::Exhausted;
        }
        let Some(choice) = intention.choices.last() else { return Flow::Exhausted };
        intention.bindings.undo(choice.mark);
        intention.callers.truncate(choice.callers as usize);
        if let Alternative::Solutions(pattern, values) = &choice.alternative {
            self.spend_step(&choice.next.code.location);
            if let Some(value) = values.borrow_mut().next() {
                if !intention.bindings.assign(pattern, 0, value) {
                    return Flow::Fail;
                }
                query.at.go_to(&choice.next);
                return Flow::Switch;
            }
        }
        let Some(choice) = intention.choices.pop() else { return Flow::Exhausted };
        query.at = choice.next;
        match choice.alternative {
            Alternative::Solutions(..) => Flow::Fail,
            Alternative::Jump | Alternative::Barrier => {
                self.spend_step(&query.at.code.location);
                Flow::Switch
            }
            Alternative::Clauses(Search { goal, base, predicate, mut cursor, skip }) => {
                self.agent.beliefs.predicates[predicate as usize].revalidate(&mut cursor);
                self.try_clauses(intention, query, (&goal, base), predicate, cursor, skip)
            }
        }
    }

    #[inline]
    fn consult(
        &mut self,
        intention: &mut Intention,
        query: &mut Query,
        goal: &Term,
        base: Base,
    ) -> Flow {
        let beliefs = &mut self.agent.beliefs;
        let Some(predicate) = goal.functor().and_then(|functor| beliefs.number(functor)) else {
            return Flow::Fail;
        };
        self.consulted |= beliefs::bit(predicate);
        let cursor = beliefs.predicates[predicate as usize].cursor(goal, base, &intention.bindings);
        self.try_clauses(intention, query, (goal, base), predicate, cursor, 0)
    }

    /// Finds the next fact or rule that matches. `skip` applies to the first one tried.
    #[inline(always)]
    fn try_clauses(
        &self,
        intention: &mut Intention,
        query: &mut Query,
        (goal, base): (&Term, Base),
        predicate: u32,
        mut cursor: Cursor,
        mut skip: u32,
    ) -> Flow {
        let (clauses, mark) =
            (&self.agent.beliefs.predicates[predicate as usize], intention.bindings.mark());
        let offer = |intention: &mut Intention, next: &Continuation, cursor: Cursor, skip| {
            let search = Search { goal: goal.clone(), base, predicate, cursor, skip };
            push_choice(intention, mark, next.clone(), Alternative::Clauses(search));
        };
        let binds_annotations = !goal.annotation_list().is_ground();
        loop {
            let retry = binds_annotations.then_some(cursor);
            let Some(entry) = clauses.next(&mut cursor).map(|slot| clauses.entry(slot)) else {
                return Flow::Fail;
            };
            let bindings = &mut intention.bindings;
            if let Some(rule) = &entry.rule {
                let mut pairs = goal.arguments().iter().zip(rule.head.literal.arguments());
                if pairs.any(|(argument, head)| bindings.clashes(argument, base, head)) {
                    self.spend_on(16);
                    continue;
                }
                self.spend_step(&rule.code.location);
                let window = bindings.allocate(rule.code.cells);
                if bindings.match_head(&rule.head, window, goal, base, false) {
                    if !cursor.is_done() {
                        offer(intention, &query.at, cursor, 0);
                    }
                    return if rule.code.ops.len() == 1 {
                        Flow::Next
                    } else {
                        enter(intention, query, &rule.code, window)
                    };
                }
            } else {
                self.spend_step(&query.at.code.location);
                if let Some(next_way) = bindings.match_fact(goal, base, &entry.literal, skip) {
                    match retry.filter(|_| may_match_again(goal, &entry.literal)) {
                        Some(retry) => offer(intention, &query.at, retry, next_way),
                        None if !cursor.is_done() => offer(intention, &query.at, cursor, 0),
                        None => {}
                    }
                    return Flow::Next;
                }
            }
            intention.bindings.undo(mark);
            skip = 0;
            if !cursor.is_done() && (self.is_out_of_budget() || intention.bindings.has_fault()) {
                offer(intention, &query.at, cursor, 0);
                return Flow::Fail;
            }
        }
    }

    fn call_in_query(
        &mut self,
        intention: &mut Intention,
        query: &mut Query,
        invocation: &Invocation,
        code: &Code,
    ) -> Flow {
        if invocation.has_effects {
            self.consulted |= beliefs::VOLATILE;
        }
        self.spend_step(&code.location);
        let name = invocation.literal.name().unwrap_or(Symbol::NONE);
        let cannot_wait =
            || ActionError::internal(format!("`{name}` cannot be used in a context, rule or test"));
        let result = match invocation.action {
            action if action.needs_plan_body() => Err(cannot_wait()),
            _ => self.call(intention, invocation, code, query.at.base),
        };
        let error = match result {
            Ok(Outcome::True) => return Flow::Next,
            Ok(Outcome::False) => return Flow::Fail,
            Ok(Outcome::Each(pattern, values)) => {
                query.offer(intention, solutions(pattern, values));
                return Flow::Fail;
            }
            Ok(Outcome::Pending(_)) => {
                self.host.action_dropped(self.ticket(intention));
                cannot_wait()
            }
            Err(error) if error.is_limit() => return Flow::Abort(error),
            Err(error) => error,
        };
        self.warn(&code.places[query.at.pc as usize - 1], error.message());
        Flow::Fail
    }

    /// Names the last call that the host got.
    #[inline]
    pub(super) fn ticket(&self, intention: &Intention) -> Ticket {
        Ticket { agent: self.agent.id, slot: intention.slot, serial: self.agent.serials_made }
    }

    pub(super) fn call(
        &mut self,
        intention: &mut Intention,
        invocation: &Invocation,
        code: &Code,
        base: Base,
    ) -> ActionResult {
        let mut arguments = SmallVec::new();
        let functor = self.resolve_call(intention, &invocation.literal, base, &mut arguments)?;
        let arguments = &arguments[..];
        if let Action::Host = invocation.action {
            self.agent.next_serial();
        }
        let ticket = self.ticket(intention);
        let mut call = Call {
            functor,
            arguments,
            bindings: &mut intention.bindings,
            ticket,
            post: &mut self.society.post,
            spent: &self.spent,
        };
        match invocation.action {
            Action::Pure(run) => run(&mut call),
            Action::Host => self.host.internal_action(&mut call),
            Action::Agent(action) => {
                (action.run)(self, intention, &Request { functor, arguments, code, base })
            }
            Action::WrongArity(expected) => Err(crate::actions::wrong_arity(functor, expected)),
        }
    }

    /// Fills in the arguments of a call, which are too large to return without a cost.
    #[inline]
    pub(super) fn resolve_call(
        &self,
        intention: &Intention,
        call: &Term,
        base: Base,
        arguments: &mut SmallVec<Term, 8>,
    ) -> Result<Functor, ActionError> {
        for argument in call.arguments() {
            let argument = intention.bindings.resolve(argument, base);
            self.spend_on(argument.size());
            arguments.push(argument);
        }
        intention.bindings.check()?;
        Ok(call.functor().unwrap_or(Functor::new(Symbol::NONE, 0)))
    }

    /// Runs the formula that a variable holds.
    fn call_formula(
        &mut self,
        intention: &mut Intention,
        query: &mut Query,
        formula: &Term,
    ) -> Flow {
        let formula = intention.bindings.resolve(formula, query.at.base);
        let place = query.at.code.places[query.at.pc as usize - 1].clone();
        self.spend_step(&query.at.code.location);
        match (formula.kind(), formula.arguments()) {
            (Some(Kind::Decorated), [namespace, literal]) if literal.is_literal() => {
                // Try it again with each namespace that has the predicate.
                self.consulted = !0;
                let is_its = |functor: &Functor| {
                    Some(functor.in_namespace(Symbol::DEFAULT)) == literal.functor()
                        && !functor.namespace().is_hidden()
                };
                let functors =
                    self.agent.beliefs.predicates.iter().map(|predicate| predicate.functor);
                let namespaces: Vec<_> = functors
                    .filter(is_its)
                    .map(|functor| Term::Atom(functor.namespace()))
                    .collect();
                query.at.pc -= 1;
                query.offer(
                    intention,
                    solutions(namespace.clone(), Box::new(namespaces.into_iter())),
                );
                Flow::Fail
            }
            (kind, _) if formula.is_variable() || kind == Some(Kind::Decorated) => {
                self.consulted = !0;
                let facts = self.facts_for(intention, &formula);
                query.offer(intention, solutions(formula, Box::new(facts.into_iter())));
                Flow::Fail
            }
            (Some(Kind::Literal), _)
                if ![Term::TRUE, Term::FALSE].contains(&formula)
                    && !formula.name().is_some_and(Symbol::is_dotted) =>
            {
                self.consult(intention, query, &formula, 0)
            }
            (Some(Kind::Body { .. }), [step]) => {
                self.call_compiled(intention, query, &step.arguments()[0], &place)
            }
            _ => self.call_compiled(intention, query, &formula, &place),
        }
    }

    fn call_compiled(
        &mut self,
        intention: &mut Intention,
        query: &mut Query,
        formula: &Term,
        place: &diagnostic::Location,
    ) -> Flow {
        let code = self.compile_query(intention, formula, place);
        enter(intention, query, &code, 0)
    }

    /// Code for a run-time formula, to be run with a base of 0.
    pub fn compile_query(
        &self,
        intention: &mut Intention,
        formula: &Term,
        place: &diagnostic::Location,
    ) -> Rc<Code> {
        let cells = intention.bindings.mark().cells;
        let code = Emitter::query(&self.agent.functions, formula, cells, place);
        intention.bindings.allocate(code.cells - cells);
        crate::memory::note_allocation(size_of::<Code>() + code.ops.len() * size_of::<Op>());
        code
    }
}

#[cold]
fn fault(intention: &Intention) -> Flow {
    intention.bindings.check().map_or_else(Flow::Abort, |()| Flow::Fail)
}

/// Takes back all that a query did.
#[inline]
pub(super) fn abandon(intention: &mut Intention, query: &Query) {
    intention.cut(query.floor);
    intention.bindings.undo(query.floor.mark);
    intention.gatherings.clear();
}

/// Keeps the solution of a query, and nothing else of it.
#[inline]
pub(super) fn commit(intention: &mut Intention, query: &Query) {
    intention.cut(query.floor);
    intention.bindings.settle(query.floor.mark, None);
}

#[inline]
fn enter(intention: &mut Intention, query: &mut Query, code: &Rc<Code>, base: Base) -> Flow {
    let caller = intention.callers.len();
    if caller >= MAX_RULE_DEPTH {
        let message = format!(
            "rules call each other more than {MAX_RULE_DEPTH} deep, last at {}",
            code.location
        );
        return Flow::Abort(ActionError::limit(message));
    }
    let callee = Continuation { code: Rc::clone(code), pc: 0, base, caller: caller as u32 };
    intention.callers.push(std::mem::replace(&mut query.at, callee));
    Flow::Switch
}

#[inline]
fn proceed(intention: &mut Intention, query: &mut Query) -> Flow {
    let caller = query.at.caller;
    if caller == NO_CALLER {
        return Flow::Solved;
    }
    let needed = intention.choices.last().map_or(0, |choice| choice.callers);
    let is_spent = caller >= needed && caller as usize + 1 == intention.callers.len();
    match intention.callers.pop_if(|_| is_spent) {
        Some(next) => query.at = next,
        None => query.at.go_to(&intention.callers[caller as usize]),
    }
    Flow::Switch
}

/// Barriers further in are gone by the time one is cut to, so it is the nearest.
#[inline]
fn cut_to_barrier(intention: &mut Intention, undoes: bool) {
    while let Some(choice) = intention.choices.pop() {
        if let Alternative::Barrier = choice.alternative {
            intention.callers.truncate(choice.callers as usize);
            if undoes {
                intention.bindings.undo(choice.mark);
            }
            return;
        }
    }
}

#[inline]
fn collect(intention: &mut Intention, template: Option<&Term>, base: Base) -> Flow {
    let Some(gathering) = intention.gatherings.last_mut() else { return Flow::Fail };
    gathering.count += 1;
    if let Some(template) = template {
        let solution = intention.bindings.detach(template, base);
        gathering.size += solution.size();
        gathering.items.push(solution);
    }
    if gathering.size > MAX_TERM_SIZE { Flow::Abort(Fault::TooLarge.into()) } else { Flow::Fail }
}

fn aggregated(aggregate: Aggregate, gathering: Gathering, bindings: &mut Bindings) -> Option<Term> {
    let mut items = gathering.items;
    for item in items.iter_mut().filter(|item| !item.is_ground()) {
        *item = bindings.import(item);
    }
    match aggregate {
        Aggregate::Count => Some(gathering.count.into()),
        Aggregate::List => Some(bindings.checked(Term::list(items))),
        Aggregate::Set => Some(bindings.checked(Term::sorted_set(items, Term::Nil))),
        Aggregate::Least => items.into_iter().min(),
        Aggregate::Greatest => items.into_iter().max(),
    }
}
