//! `--trace` and `--profile`.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, BufWriter, Write},
    ops::ControlFlow,
    path::PathBuf,
    rc::Rc,
};

use agentspeak::{AgentRef, Interest, Observation, Observer, Symbol};
use agentspeak_tools::{Profile, Trace, TraceFormat};
use anyhow::{Context, Result};
use bot::AgentMind;
use clap::{Args, ValueEnum};
use world::{Match, Spectator};

#[derive(Args)]
#[command(next_help_heading = "Following AgentSpeak agents")]
pub struct InstrumentOptions {
    /// Write each event, choice of plan and change of belief to standard error
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    trace: Option<Format>,
    /// Write the trace to this file instead
    #[arg(long, value_name = "FILE", value_parser = crate::game::output_file)]
    trace_file: Option<PathBuf>,
    /// At the end, list the steps spent in each plan and rule
    #[arg(long)]
    profile: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Aligned columns
    Text,
    /// One JSON object a line
    Json,
}

type Shared<T> = Rc<RefCell<T>>;

/// The observers that the user asked for.
pub struct Instruments {
    trace: Option<Shared<Trace<Box<dyn Write>>>>,
    profile: Option<Shared<Profile>>,
}

impl InstrumentOptions {
    pub fn traces_to_screen(&self) -> bool {
        self.trace.is_some() && self.trace_file.is_none()
    }

    pub fn start(&self) -> Result<Instruments> {
        let out: Box<dyn Write> = match &self.trace_file {
            Some(path) => {
                let file = File::create(path)
                    .with_context(|| format!("cannot write to {}", path.display()))?;
                Box::new(BufWriter::new(file))
            }
            None => Box::new(io::stderr()),
        };
        let format =
            self.trace.or(self.trace_file.as_ref().map(|_| Format::Text)).map(
                |format| match format {
                    Format::Text => TraceFormat::Text,
                    Format::Json => TraceFormat::Json,
                },
            );
        Ok(Instruments {
            trace: format.map(|format| Rc::new(RefCell::new(Trace::new(format, out)))),
            profile: self.profile.then(Rc::default),
        })
    }
}

impl Instruments {
    pub fn observers(&self) -> Vec<Rc<RefCell<dyn Observer>>> {
        let trace = self.trace.clone().map(|trace| trace as _);
        trace.into_iter().chain(self.profile.clone().map(|profile| profile as _)).collect()
    }

    pub fn finish(self) -> Result<()> {
        if let Some(profile) = self.profile {
            writeln!(io::stderr(), "{}", profile.borrow())?;
        }
        if let Some(trace) = self.trace {
            trace.borrow_mut().flush().context("cannot write the trace")?;
        }
        Ok(())
    }
}

impl Spectator for Instruments {
    fn begin(&mut self, game: &mut Match) -> Result<(), world::Error> {
        for team in game.sides.iter_mut().filter_map(replay::team_of) {
            let names: Vec<_> = team.bodies().iter().map(|body| Symbol::new(body.name())).collect();
            let Some(mind) = team.mind_as::<AgentMind>() else { continue };
            let bots = names.into_iter().enumerate();
            let bots: Vec<_> =
                bots.map(|(body, name)| AgentRef { id: mind.agent_of(body), name }).collect();
            for observer in self.observers() {
                let renamed = ByScoreboardName { bots: bots.clone(), observer };
                mind.system_mut().add_observer(Rc::new(RefCell::new(renamed)));
            }
        }
        Ok(())
    }

    fn after_tick(&mut self, _: &mut Match) -> Result<ControlFlow<()>, world::Error> {
        Ok(ControlFlow::Continue(()))
    }
}

/// Tells copies of a bot apart, whose agents all have the name of its file.
struct ByScoreboardName {
    bots: Vec<AgentRef>,
    observer: Rc<RefCell<dyn Observer>>,
}

impl Observer for ByScoreboardName {
    fn interest(&self) -> Interest {
        self.observer.borrow().interest()
    }

    fn observe(&mut self, agent: AgentRef, time: u64, seen: &Observation<'_>) {
        let bot = self.bots.iter().find(|bot| bot.id == agent.id);
        self.observer.borrow_mut().observe(bot.copied().unwrap_or(agent), time, seen);
    }
}
