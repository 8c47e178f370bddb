//! AgentSpeak source text, in Jason's dialect, as a syntax tree.
//!
//! [`parse`] reads one file and reports all its errors. A [`Loader`] also follows includes and
//! carries out the other directives, which gives the flat [`Program`] that an agent runs.
//! [`project`] reads `.mas2j` files.
//!
//! ```
//! use agentspeak_syntax::{Disk, Loader};
//! use diagnostic::Source;
//!
//! let source = Source::new("hello.asl", "!greet.  +!greet <- .print(hello).");
//! let (program, errors) = Loader::new(&Disk).load(&source);
//! assert!(errors.is_empty());
//! assert_eq!(program.clauses[1].1.to_string(), "+!greet <- .print(hello).");
//! ```

pub mod ast;
mod lexer;
mod load;
mod matching;
mod parser;
mod print;
pub mod project;

pub use load::{Disk, Files, Loader, MAX_INCLUDE_DEPTH, MAX_INCLUDES, Program, UserFunction};
pub use parser::{
    MAX_ERRORS, MAX_NESTING, parse, parse_plan, parse_term, parse_terms, parse_trigger,
};
