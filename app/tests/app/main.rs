//! The `verbatick` program and the test harness.

mod harness;
mod names;
mod settings;
mod storage;
mod tool;
mod tool_content;
mod ui;
#[cfg(feature = "gamepad")]
mod window;
