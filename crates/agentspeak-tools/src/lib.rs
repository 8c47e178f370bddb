//! Tools that explain AgentSpeak programs to their authors.

pub mod lint;
