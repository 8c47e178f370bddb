//! Finding the plan that handles a failure, or reporting that there is none.

use agentspeak_syntax::ast::Join;
use diagnostic::Location;

use super::Machine;
use super::select::{Selection, scope_candidates};
use crate::intention::{Exit, Intention, Role};
use crate::library::Candidates;
use crate::{
    ActionError, Cause, EventKind, Failure, IntentionEnd, IntentionView, Observation, Symbol, Term,
    Trigger, memory,
};

/// How many frames a report shows.
const REPORTED_FRAMES: usize = 20;

/// How many failed frames stay below their handler, for it to look at.
const MOST_FAILED_FRAMES: usize = 64;

/// A failure on its way to a handler.
struct Setback<'a> {
    /// `None` for `.fail_goal`, whose event has no annotations.
    error: Option<ActionError>,
    /// The step or goal that failed.
    code: Term,
    location: Option<Location>,
    /// An event that has no frame, and whose exit is the intention's `posted`.
    posted: Option<(EventKind, Term)>,
    selection: Option<&'a Selection>,
}

/// The goal whose failure event is raised.
struct Handler {
    kind: EventKind,
    goal: Term,
    exit: Exit,
    plans: Candidates,
}

impl Machine<'_> {
    /// Fails the step that the top frame is at.
    #[cold]
    pub(super) fn fail_step(&mut self, intention: &mut Intention, error: ActionError) {
        let (code, location) =
            match intention.frames.last().and_then(|top| Some((top, top.step()?))) {
                Some((top, step)) => {
                    let code = intention
                        .bindings
                        .inspect(|bindings| bindings.detach(&step.term.arguments()[0], top.base));
                    (code, Some(step.location.clone()))
                }
                None => (Term::atom("no_code"), None),
            };
        self.fail(
            intention,
            Setback { error: Some(error), code, location, posted: None, selection: None },
        );
    }

    /// Fails the event for which no plan was found.
    #[cold]
    pub(super) fn fail_selection(
        &mut self,
        intention: &mut Intention,
        selection: &Selection,
        error: ActionError,
    ) {
        let (kind, goal) = (selection.event.kind, &selection.event.literal);
        let code = intention.bindings.inspect(|bindings| bindings.detach(goal, 0));
        let earlier = intention.setback.take().filter(|_| kind.is_failure() && !error.is_limit());
        let (error, location) = earlier.unwrap_or_else(|| (error, current_location(intention)));
        self.number(intention);
        let (posted, selection) = (Some((kind, goal.clone())), Some(selection));
        self.fail(intention, Setback { error: Some(error), code, location, posted, selection });
    }

    /// Fails a goal whose frame has been popped, or that never had one.
    pub fn fail_goal(
        &mut self,
        intention: &mut Intention,
        kind: EventKind,
        goal: Term,
        error: Option<ActionError>,
    ) {
        let code = intention.bindings.inspect(|bindings| bindings.detach(&goal, 0));
        let location = current_location(intention);
        self.fail(
            intention,
            Setback { error, code, location, posted: Some((kind, goal)), selection: None },
        );
    }

    fn fail(&mut self, intention: &mut Intention, setback: Setback<'_>) {
        let found = self.find_handler(intention, setback.posted.as_ref());
        let height = found.as_ref().map_or(0, |(handler, _)| handler.exit.frames);
        if !self.fail_forks(intention, height) {
            intention.end = Some(IntentionEnd::Dropped);
            return;
        }
        if self.agent.library.has_goal_states {
            self.report_failed_states(intention, &setback, found.is_some());
        }
        let Some((handler, frame)) = found else { return self.give_up(intention, &setback) };
        self.observe(|machine| {
            let failure = &machine.describe(intention, &setback);
            machine.tell(&Observation::Failed { intention: intention.id, failure, handled: true });
        });
        // The handler sees the goal as it was when its plan was chosen.
        if let Some(frame) = frame.map(|depth| &intention.frames[depth]) {
            let (base, trail) = (frame.base, frame.entry_trail);
            intention.bindings.unbind_below(base, trail);
            forget_most_failed_frames(intention, handler.exit, trail);
        }
        for frame in intention.frames[height as usize..]
            .iter_mut()
            .filter(|frame| frame.role == Role::Running)
        {
            frame.role = Role::Failed;
        }
        intention.cut(handler.exit.floor);
        intention.tenancies.retain(|tenancy| tenancy.depth < height);
        let mut goal = handler.goal;
        if let Some(error) = &setback.error
            && (self.agent.introspects()
                || handler.plans.iter().any(|candidate| candidate.plan.reads_annotations()))
        {
            goal = goal.annotated(annotations(
                error,
                intention.bindings.import(&setback.code),
                setback.location.as_ref(),
            ));
        }
        intention.setback = Some((setback.error.unwrap_or_else(made_to_fail), setback.location));
        intention.posted = handler.exit;
        let event = self.post(
            intention,
            handler.kind.failure(),
            goal,
            Cause::Failure { intention: intention.id },
        );
        self.agent.events.lane(intention.is_atomic()).push_back(event);
    }

    /// The nearest goal that has a failure plan, with the depth of its frame if it has one.
    fn find_handler(
        &self,
        intention: &Intention,
        posted: Option<&(EventKind, Term)>,
    ) -> Option<(Handler, Option<usize>)> {
        let handler = |kind: EventKind, goal: &Term, exit| {
            Some(Handler {
                plans: self.handlers(intention, kind, goal)?,
                kind,
                goal: goal.clone(),
                exit,
            })
        };
        let mut height = intention.frames.len();
        if let Some((kind, goal)) = posted {
            if kind.is_failure() {
                return None;
            }
            if let Some(found) = handler(*kind, goal, intention.posted) {
                return Some((found, None));
            }
            height = intention.posted.frames as usize;
        }
        // The exit of a handler lies below the goal that it handles, so that goal is passed over.
        loop {
            let frame = &intention.frames[height.checked_sub(1)?];
            if let Some(found) = handler(frame.kind, &frame.goal, frame.exit) {
                return Some((found, Some(height - 1)));
            }
            height = frame.exit.frames as usize;
        }
    }

    fn handlers(&self, intention: &Intention, kind: EventKind, goal: &Term) -> Option<Candidates> {
        let (failure, functor) = (kind.failure(), goal.functor().filter(|_| kind.is_goal())?);
        let outermost = self.agent.library.candidates(failure, functor);
        match intention.frames.last().and_then(|top| top.scope.as_ref()) {
            Some(scope) => scope_candidates(scope, failure, functor, outermost),
            None => outermost,
        }
    }

    pub(super) fn has_handler(&self, intention: &Intention, kind: EventKind, goal: &Term) -> bool {
        self.handlers(intention, kind, goal).is_some()
    }

    /// Takes a failure out through the forks above `height`. False if it ends in one of them,
    /// because another branch may still succeed.
    fn fail_forks(&mut self, intention: &mut Intention, height: u32) -> bool {
        while let Some(fork) = intention.forks.pop_if(|fork| fork.depth > height) {
            if fork.join == Join::First && fork.unfinished.get() > 1 {
                fork.unfinished.update(|unfinished| unfinished - 1);
                return false;
            }
            self.drop_branches(&fork, intention);
        }
        true
    }

    fn report_failed_states(
        &mut self,
        intention: &Intention,
        setback: &Setback<'_>,
        is_handled: bool,
    ) {
        let top = || intention.visible_frames().next().map(|(_, top)| (top.kind, top.goal.clone()));
        let Some((kind, goal)) = setback.posted.clone().or_else(top) else { return };
        let goal = intention.bindings.inspect(|bindings| bindings.detach(&goal, 0));
        let reason = match &setback.error {
            None => Term::atom("drop_by_fail_goal"),
            Some(error) if setback.selection.is_some() => {
                Term::atom(&*format!("{}_plan", error.id()))
            }
            Some(error) => error.id().clone(),
        };
        self.report_state(kind, goal.clone(), "failed", Some(reason));
        if !is_handled {
            self.report_state(kind, goal, "finished", None);
            self.report_all_ended(intention, usize::from(setback.posted.is_none()), "failed");
        } else if setback.error.is_some() {
            self.report_state(kind, goal, "executing", Some(Term::atom("has_failure_plan")));
        }
    }

    fn give_up(&mut self, intention: &mut Intention, setback: &Setback<'_>) {
        intention.end = Some(IntentionEnd::Failed);
        // A goal that the program itself made to fail is no surprise to it.
        if setback.error.is_none() {
            return;
        }
        self.agent.unhandled_failures += 1;
        self.society.unhandled_failures += 1;
        self.spend_on(16 * super::STEP as usize);
        memory::uncounted(|| {
            let failure = &self.describe(intention, setback);
            self.observe(|machine| {
                machine.tell(&Observation::Failed {
                    intention: intention.id,
                    failure,
                    handled: false,
                })
            });
            self.host.unhandled_failure(self.agent.reference(), failure);
        });
    }

    fn describe(&self, intention: &mut Intention, setback: &Setback<'_>) -> Failure {
        let rejections = setback
            .selection
            .map(|selection| self.rejections(intention, selection))
            .unwrap_or_default();
        let mut frames = IntentionView(intention).frames();
        Failure {
            error: setback.error.clone().unwrap_or_else(made_to_fail),
            location: setback.location.clone(),
            goal: setback.selection.map(|selection| Trigger {
                kind: selection.event.kind,
                literal: setback.code.clone(),
            }),
            rejections,
            stack: frames.by_ref().take(REPORTED_FRAMES).map(|frame| frame.report()).collect(),
            omitted_frames: frames.count(),
        }
    }
}

/// Keeps a failure that passes through many handlers from going over the same frames in each.
fn forget_most_failed_frames(intention: &mut Intention, exit: Exit, trail: u32) {
    let (lowest, top) = (exit.frames as usize, intention.frames.len() - 1);
    if top - lowest > MOST_FAILED_FRAMES {
        intention.frames[top].exit = exit;
        intention.frames.drain(lowest + 1..top);
        intention.bindings.forget_trail(trail);
    }
}

fn made_to_fail() -> ActionError {
    ActionError::new("fail_goal", "`.fail_goal` made the goal fail")
}

fn current_location(intention: &Intention) -> Option<Location> {
    Some(intention.frames.last()?.step()?.location.clone())
}

fn annotations(
    error: &ActionError,
    code: Term,
    location: Option<&Location>,
) -> impl Iterator<Item = Term> {
    let (file, line) = match location {
        Some(location) => (Term::url(&location.source), location.line().into()),
        None => (Term::atom("no_code"), Term::atom("no_code")),
    };
    let standard = [
        (Symbol::ERROR, error.id().clone()),
        (Symbol::ERROR_MSG, Term::string(error.message())),
        (Symbol::CODE, code),
        (Symbol::CODE_SRC, file),
        (Symbol::CODE_LINE, line),
    ];
    let is_given = |name| error.annotations().iter().any(|given| given.name() == Some(name));
    let standard =
        standard.into_iter().filter(move |(name, _)| *name == Symbol::ERROR || !is_given(*name));
    let given = error.annotations().iter().filter(|given| given.is_ground()).cloned();
    standard.map(|(name, value)| Term::literal(name, [value])).chain(given)
}
