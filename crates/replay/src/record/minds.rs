//! Follows the minds of one team.

use std::{any::Any, cell::RefCell, ops::Range, rc::Rc};

use agentspeak::{AgentId, AgentRef, AgentView, Interest, Observation, Observer};
use bot::{AgentMind, Team};
use gamebots::Id;
use world::{SeatId, SeatedSide};

use super::{
    Minds, agent::AgentTracer, journal::Journal, picture::PictureTracer, planner::Executor,
};
use crate::{Change, Error, Event, Seat, Source, Tick, Writer};

/// A side as a team of our bots, if it is one.
pub fn team_of(seated: &mut SeatedSide) -> Option<&mut Team> {
    (&mut *seated.side as &mut dyn Any).downcast_mut()
}

fn agent_in(team: &mut Team, id: AgentId) -> Option<AgentView<'_>> {
    team.mind_as::<AgentMind>()?.system().agent(id)
}

/// Follows those of a team's bots whose minds are to be recorded.
pub struct TeamTracer {
    pub seats: Range<SeatId>,
    bots: Rc<RefCell<Bots>>,
}

struct Bots(Vec<BotTracer>);

struct BotTracer {
    body: usize,
    journal: Journal,
    picture: PictureTracer,
    agent: Option<(AgentId, AgentTracer)>,
    files: Vec<u32>,
}

impl Observer for Bots {
    fn interest(&self) -> Interest {
        Interest { changes: true, steps: true, work: false }
    }

    fn observe(&mut self, agent: AgentRef, _time: u64, seen: &Observation) {
        for bot in &mut self.0 {
            if let Some((id, tracer)) = &mut bot.agent
                && *id == agent.id
            {
                tracer.observe(seen, &mut bot.journal);
            }
        }
    }
}

impl TeamTracer {
    /// Begins to follow a team, from `tick` on.
    pub fn new(team: &mut Team, seats: Range<SeatId>, minds: &Minds, tick: u32) -> TeamTracer {
        let chosen = seats.clone().enumerate().filter(|(_, seat)| minds.includes(*seat));
        let bots = chosen.map(|(body, seat)| BotTracer {
            body,
            journal: Journal::new(seat as Seat, tick),
            picture: PictureTracer::default(),
            agent: team
                .mind_as::<AgentMind>()
                .map(|mind| (mind.agent_of(body), AgentTracer::default())),
            files: Vec::new(),
        });
        let tracer = TeamTracer { bots: Rc::new(RefCell::new(Bots(bots.collect()))), seats };
        if let Some(mind) = team.mind_as::<AgentMind>()
            && !tracer.bots.borrow().0.is_empty()
        {
            mind.system_mut().add_observer(tracer.bots.clone());
        }
        tracer.note_program(team);
        tracer
    }

    /// Notes that the team has a new program.
    pub fn note_reload(&self, team: &mut Team) {
        self.note_program(team);
        for BotTracer { journal, .. } in &mut self.bots.borrow_mut().0 {
            journal.events.push(Event::Reload { seat: journal.seat });
        }
    }

    fn note_program(&self, team: &mut Team) {
        for bot in &mut self.bots.borrow_mut().0 {
            if let Some((id, tracer)) = &mut bot.agent
                && let Some(agent) = agent_in(team, *id)
            {
                tracer.resume(&agent);
            }
            bot.note_files(team);
        }
    }

    /// Adds what the tick has changed in each mind to `tick`.
    pub fn close_tick(
        &self,
        team: &mut Team,
        seats: &[(Id, Seat)],
        writer: &mut Writer,
        tick: &mut Tick,
    ) -> Result<(), Error> {
        for bot in &mut self.bots.borrow_mut().0 {
            if let Some((id, tracer)) = &mut bot.agent
                && let Some(agent) = agent_in(team, *id)
            {
                tracer.close_tick(&agent, &mut bot.journal);
            }
            let executor = match &bot.agent {
                Some((_, tracer)) => Executor::Agent { request: tracer.plan_request },
                None => Executor::Planner,
            };
            bot.picture.trace(&team.bodies()[bot.body], seats, executor, &mut bot.journal);
            // An agent's domain is read when it first plans.
            if bot.journal.events.iter().any(|event| matches!(event, Event::Plan { .. })) {
                bot.note_files(team);
            }
            bot.journal.close(writer, tick)?;
        }
        Ok(())
    }
}

impl BotTracer {
    /// Records the bot's own files: of a team's AgentSpeak, only those of its own agent.
    fn note_files(&mut self, team: &mut Team) {
        let mut sources = team.mind().sources();
        if let Some((id, _)) = self.agent
            && let Some(agent) = agent_in(team, id)
        {
            sources.retain(|source| Source::is_asp(source.name()));
            sources.splice(..0, agent.program().sources().iter().cloned());
        }
        let files: Vec<u32> = sources.iter().map(|source| self.journal.file(source)).collect();
        if files != self.files {
            self.journal.extend([Change::Program(files.clone())]);
            self.files = files;
        }
    }
}

impl Drop for TeamTracer {
    /// The agents keep their observer, and may play on in another match.
    fn drop(&mut self) {
        self.bots.borrow_mut().0.clear();
    }
}
