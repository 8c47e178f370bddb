//! Tests of the public API.

mod routes;
