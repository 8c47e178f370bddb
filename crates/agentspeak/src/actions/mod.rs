//! The standard internal actions and functions.

pub(crate) mod pure;
