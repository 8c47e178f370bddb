//! Tests of the public API.

mod areas;
mod routes;
