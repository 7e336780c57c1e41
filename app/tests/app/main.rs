//! The `verbatick` program and the test harness.

mod api;
mod debug;
mod embedding;
mod harness;
mod names;
mod reloading;
mod saves;
mod settings;
mod storage;
mod tool;
mod tool_content;
mod ui;
#[cfg(feature = "gamepad")]
mod window;
