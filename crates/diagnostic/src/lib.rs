//! Errors that say where, what, and what to try.
//!
//! A [`Source`] is a file's text and a [`Span`] is a stretch of it. A [`Diagnostic`] holds on to
//! the sources it points into, so it can travel as an ordinary error and be shown anywhere.
//!
//! ```
//! use diagnostic::{Diagnostic, Source, Span};
//!
//! let source = Source::new("bot.asl", "+!greet <- .prnt(hello).");
//! let error = Diagnostic::error("unknown internal action `.prnt`")
//!     .at(&source, Span::new(11, 16))
//!     .suggesting(".prnt", [".print", ".send"]);
//! assert_eq!(error.to_string(), "bot.asl:1:12: unknown internal action `.prnt`");
//! assert!(error.render().contains("did you mean `.print`?"));
//! ```

mod diagnostic;
mod render;
mod source;
mod spelling;

pub use diagnostic::{Diagnostic, Diagnostics, Label, Severity};
pub use source::{Location, MAX_SOURCE_BYTES, Position, Source, Span};
pub use spelling::{closest, is_slip};
