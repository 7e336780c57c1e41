//! The `verbatick` program and the test harness.

mod harness;
mod names;
mod storage;
mod tool;
mod ui;
#[cfg(feature = "gamepad")]
mod window;
