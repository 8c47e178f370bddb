//! A line for each event, choice of plan and change of belief.

use std::io::{self, Write};

use agentspeak::{ActionEnd, AgentRef, Cause, IntentionEnd, Interest, Observation, Observer};
use diagnostic::Location;
use serde::Serialize;

use crate::report::reason;

/// The version of the JSON form, which each line gives as `"v"`.
pub const TRACE_VERSION: u32 = 1;

/// How a trace is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceFormat {
    /// Aligned columns.
    Text,
    /// One JSON object a line.
    Json,
}

/// An observer that writes down what agents do.
pub struct Trace<W> {
    format: TraceFormat,
    out: W,
    /// The first error in writing, after which nothing more is written.
    error: Option<io::Error>,
}

#[derive(Default, Serialize)]
struct Line {
    kind: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    intention: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
}

#[derive(Serialize)]
struct StampedLine<'a> {
    v: u32,
    ms: u64,
    agent: &'a str,
    #[serde(flatten)]
    line: &'a Line,
}

impl<W: Write> Trace<W> {
    /// A trace that writes to `out`.
    pub fn new(format: TraceFormat, out: W) -> Self {
        Self { format, out, error: None }
    }

    /// Flushes what has been written, and gives it.
    ///
    /// # Errors
    /// If any line could not be written.
    pub fn flush(&mut self) -> io::Result<&W> {
        self.error.take().map_or_else(|| self.out.flush(), Err).map(|()| &self.out)
    }

    fn write(&mut self, agent: &str, ms: u64, line: &Line) -> io::Result<()> {
        // One write a line, so that lines stay whole among other output.
        let mut text = match self.format {
            TraceFormat::Json => {
                serde_json::to_string(&StampedLine { v: TRACE_VERSION, ms, agent, line })?
            }
            TraceFormat::Text => {
                format!("{:>4}.{:03} [{agent}] {}", ms / 1000, ms % 1000, line.columns())
                    .replace('\n', "\\n")
            }
        };
        text.push('\n');
        self.out.write_all(text.as_bytes())
    }
}

impl<W: Write> Observer for Trace<W> {
    fn interest(&self) -> Interest {
        Interest { changes: true, steps: false, work: false }
    }

    fn observe(&mut self, agent: AgentRef, time: u64, seen: &Observation<'_>) {
        if let (None, Some(line)) = (&self.error, Line::of(seen)) {
            self.error = self.write(agent.name.as_str(), time, &line).err();
        }
    }
}

impl Line {
    fn of(seen: &Observation<'_>) -> Option<Self> {
        use Observation::*;
        Some(match seen {
            BeliefAdded { belief, cause } => Self::new("belief_added", belief).caused_by(cause),
            BeliefRemoved { belief, cause } => Self::new("belief_removed", belief).caused_by(cause),
            EventSelected { event, trigger } => {
                Self { event: Some(*event), ..Self::new("event", trigger) }
            }
            PlanRejected { event, rejection } => {
                let line = Self::plan("plan_rejected", &rejection.plan);
                Self { event: Some(*event), why: Some(reason(rejection)), ..line }
            }
            PlanChosen { event, intention } => {
                let line = Self::plan("plan_chosen", &intention.frames().next()?.plan().head());
                Self { event: Some(*event), intention: Some(intention.id()), ..line }
            }
            NoPlan { event } => Self { event: Some(*event), ..Self::new("no_plan", &"") },
            ActionStarted { intention, action, .. } => {
                Self { intention: Some(*intention), ..Self::new("action", action) }
            }
            ActionEnded { end: ActionEnd::Failed(error), .. } => Self::new("action_failed", error),
            Failed { intention, failure, handled } => {
                let why = if *handled { "a failure plan takes over" } else { "not handled" };
                let line = Self::new("failure", &failure.error).at(failure.location.as_ref());
                Self { intention: Some(*intention), why: Some(why.into()), ..line }
            }
            MessageSent { to, message } => Self::new(
                "message",
                &format_args!("{to}: {} {}", message.performative, message.content),
            ),
            IntentionEnded { intention, end } => {
                let end = match end {
                    IntentionEnd::Finished => "finished",
                    IntentionEnd::Failed => "failed",
                    IntentionEnd::Dropped => "dropped",
                };
                Self { intention: Some(*intention), ..Self::new("intention_ended", &end) }
            }
            _ => return None,
        })
    }

    fn new(kind: &'static str, text: &impl std::fmt::Display) -> Self {
        Self { kind, text: text.to_string(), ..Self::default() }
    }

    fn plan(kind: &'static str, head: &Location) -> Self {
        Self::new(kind, &head.text().split_whitespace().collect::<Vec<_>>().join(" "))
            .at(Some(head))
    }

    fn at(self, place: Option<&Location>) -> Self {
        Self {
            file: place.map(|at| at.source.name().into()),
            line: place.map(Location::line),
            ..self
        }
    }

    fn caused_by(self, cause: &Cause) -> Self {
        let why = match cause {
            Cause::Step { intention } | Cause::Failure { intention } => {
                return Self { intention: Some(*intention), ..self };
            }
            Cause::Message(sender) => &format!("message from {sender}"),
            Cause::Initial => "initial",
            Cause::Percept => "percept",
            Cause::Revision => "belief revision",
            Cause::Host | Cause::Agent => return self,
        };
        Self { why: Some(why.into()), ..self }
    }

    fn columns(&self) -> String {
        let place = self.file.as_ref().zip(self.line).map(|(file, line)| format!("{file}:{line}"));
        let intention = self.intention.map(|number| format!("intention {number}"));
        let details: Vec<_> = place.into_iter().chain(intention).chain(self.why.clone()).collect();
        let columns = format!("{:<15} {}", self.kind.replace('_', " "), self.text);
        if details.is_empty() {
            columns.trim_end().into()
        } else {
            format!("{columns}  ({})", details.join("; "))
        }
    }
}
