//! `--trace` and `--profile`.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, BufWriter, Write},
    path::PathBuf,
    rc::Rc,
};

use agentspeak::Observer;
use agentspeak_tools::{Profile, Trace, TraceFormat};
use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

#[derive(Args)]
#[command(next_help_heading = "Following AgentSpeak agents")]
pub struct InstrumentOptions {
    /// Write each event, choice of plan and change of belief to standard error
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    trace: Option<Format>,
    /// Write the trace to this file instead
    #[arg(long, value_name = "FILE", requires = "trace")]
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

/// The observers that the user asked for.
pub struct Instruments {
    trace: Option<Rc<RefCell<Trace<Box<dyn Write>>>>>,
    profile: Option<Rc<RefCell<Profile>>>,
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
        let format = self.trace.map(|format| match format {
            Format::Text => TraceFormat::Text,
            Format::Json => TraceFormat::Json,
        });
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
