//! The plan protocol: one JSON object on each line, spoken to the child and to the server alike.
//!
//! The solver sends a [`Greeting`], and then one [`Reply`] to each [`Request`].

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use serde::{Deserialize, Serialize};

/// The name in the greeting.
pub const NAME: &str = "fraglog-plan";
/// Changes when an older peer would misread a message.
pub const VERSION: u32 = 1;
/// The length of the longest line that either side reads.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// Values for `#const` names.
pub type Constants = BTreeMap<String, String>;

/// The solver's first line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Greeting {
    /// Always [`NAME`].
    pub protocol: String,
    /// The solver's [`VERSION`].
    pub version: u32,
    /// The version of clingo behind it.
    pub clingo: String,
}

impl Default for Greeting {
    fn default() -> Self {
        Self { protocol: NAME.into(), version: VERSION, clingo: crate::clingo::VERSION.into() }
    }
}

/// What a client asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Grounds a program and keeps it, in place of any other with its id.
    Load(Load),
    /// Finds the best answer set of a loaded program.
    Solve {
        /// The id of the program.
        id: u32,
        /// The situation: ground atoms as clingo prints them.
        atoms: Vec<String>,
        /// The budget of the search.
        conflicts: u32,
    },
    /// Frees a program.
    Unload {
        /// The id of the program.
        id: u32,
    },
}

/// A program to keep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Load {
    /// Chosen by the client, and private to its connection.
    pub id: u32,
    /// The program, which must not hold the words `#include` and `#script`.
    pub text: String,
    /// How situations reach it.
    #[serde(default)]
    pub grounding: Grounding,
    /// Values that replace those of its `#const`s.
    #[serde(default)]
    pub constants: Constants,
    /// Predicates, by name and arity, whose ground atoms the reply should list.
    #[serde(default)]
    pub list: Vec<(String, u32)>,
}

/// How a situation reaches a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grounding {
    /// Its atoms are the `#external` atoms that are true; the others are false.
    #[default]
    Once,
    /// Its atoms are added as facts, and the program is ground anew.
    EachRequest,
    /// None does: the program is only checked for errors that show without grounding.
    Never,
}

/// What the solver says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The program is loaded or unloaded.
    Done {
        /// clingo's warnings, with places in the form `<block>:LINE:COLUMN`.
        warnings: Vec<String>,
        /// The atoms of the predicates in [`Load::list`] that can be true.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        listed: Vec<String>,
    },
    /// The search has ended.
    Answer(Answer),
    /// The request is at fault. The connection stays usable.
    Refused {
        /// clingo's messages, or the solver's own.
        messages: Vec<String>,
    },
    /// The solver crashed or ran over a limit. Its programs are lost, and the connection closes.
    Stopped {
        /// What happened.
        reason: String,
    },
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// How the search ended.
    pub outcome: Outcome,
    /// The shown atoms of the answer set, if there is one.
    pub atoms: Vec<String>,
    /// Its cost, by falling priority.
    pub cost: Vec<i64>,
    /// Atoms of the situation that no `#external` declares, and that had no effect.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// No answer set is better than this one.
    Best,
    /// The budget ended before this answer set was shown to be best.
    BestSoFar,
    /// There is no answer set.
    Impossible,
    /// The budget ended before any answer set was found.
    OutOfBudget,
}

/// Writes a message with a single call, so that the reader wakes once.
pub(crate) fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

/// Reads the next line that is not blank.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::with_capacity(1024);
    while line.trim_ascii().is_empty() {
        line.clear();
        input.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)?;
        if line.last() == Some(&b'\n') {
            continue;
        }
        return Err(if line.len() == MAX_LINE_BYTES {
            let limit = MAX_LINE_BYTES >> 20;
            io::Error::new(io::ErrorKind::InvalidData, format!("a line is longer than {limit} MiB"))
        } else {
            io::Error::new(io::ErrorKind::UnexpectedEof, "the connection was closed")
        });
    }
    Ok(line)
}
