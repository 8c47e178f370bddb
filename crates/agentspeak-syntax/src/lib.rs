//! AgentSpeak source text, in Jason's dialect, as a syntax tree.

pub mod ast;

/// How deep terms, blocks and directives may nest in source text.
pub const MAX_NESTING: usize = 200;
