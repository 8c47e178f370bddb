//! Most of these tests play in the real engine, and are ignored unless asked for.

mod bodies;
mod failures;
mod fairness;
mod maps;
mod seats;
mod table;
