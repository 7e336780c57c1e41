//! The `verbatick` program and the test harness.

// The tests of the template know its library by this name.
extern crate self as game;

mod api;
mod curtains;
mod debug;
mod embedding;
mod harness;
mod names;
mod new;
mod reloading;
mod saves;
mod settings;
mod storage;
mod template;
mod tool;
mod tool_content;
mod ui;
#[cfg(feature = "gamepad")]
mod window;

use template::library::{Hero, Progress, game};
