//! The editor that `GAME edit` opens: an inspector, a viewport and a timeline, for any [`Game`](verbatick_core::Game).
//!
//! It knows no window. It takes [`Input`] and gives a draw list, so any backend draws it and a [`Driver`] can work it from
//! a test. Games reach it through the `editor` feature of `verbatick`; what this crate exports is for that crate alone,
//! and is not promised to stay.

mod dialogs;
mod document;
mod driver;
mod editor;
mod field;
mod hierarchy;
mod input;
mod inspector;
mod landmarks;
mod paint;
mod paths;
mod run;
mod selection;
mod session;
mod style;
mod timeline;
mod toolbar;
mod viewport;

pub use driver::Driver;
pub use editor::Editor;
pub use input::Input;
pub use run::Whereabouts;
