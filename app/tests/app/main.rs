//! The `verbatick` program and the test harness.

mod harness;
mod tool;
