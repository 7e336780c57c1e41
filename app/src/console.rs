//! Results go to standard output, and notes and progress to standard error. A closed pipe is no reason to panic.

use std::fmt::{self, Display, Write as _};
use std::io::{ErrorKind, Write as _};
use std::sync::OnceLock;

use tracing::{Event, Level, Metadata, field, span};

static LOST_OUTPUT: OnceLock<std::io::Error> = OnceLock::new();

/// Prints a result, and says whether anyone is still reading.
pub(crate) fn out(line: impl Display) -> bool {
    let Err(error) = writeln!(std::io::stdout(), "{line}") else { return true };
    if error.kind() != ErrorKind::BrokenPipe {
        _ = LOST_OUTPUT.set(error);
    }
    false
}

/// Why a result that was wanted could not be printed, as when it goes to a file on a full disk.
pub(crate) fn lost_output() -> Option<&'static std::io::Error> {
    LOST_OUTPUT.get()
}

pub(crate) fn note(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

pub(crate) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A bar that shows only on a terminal, and clears itself.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn progress_bar(length: u64, unit: &str) -> indicatif::ProgressBar {
    use indicatif::{ProgressBar, ProgressStyle};

    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

#[cfg(target_family = "wasm")]
pub(crate) fn progress_bar(_: u64, _: &str) -> NoBar {
    NoBar
}

/// wasm32 has neither a terminal nor a clock.
#[cfg(target_family = "wasm")]
pub(crate) struct NoBar;

#[cfg(target_family = "wasm")]
impl NoBar {
    pub(crate) fn inc(&self, _: u64) {}
    pub(crate) fn set_position(&self, _: u64) {}
    pub(crate) fn finish_and_clear(&self) {}
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        print()
    }
}

/// A word as it must be typed into a shell to stay one word.
pub(crate) fn shell_word(word: &str) -> String {
    let word = if word.starts_with('-') { format!("./{word}") } else { word.into() };
    let plain = |c: char| c.is_alphanumeric() || "_-./:=+,@".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(plain) { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// Sends warnings from `tracing` to standard error, unless the game has installed a subscriber of its own.
pub(crate) fn log_warnings() {
    _ = tracing::subscriber::set_global_default(Warnings);
}

struct Warnings;

impl tracing::Subscriber for Warnings {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // winit warns about desktop settings that do not concern a game.
        metadata.is_event() && *metadata.level() <= Level::WARN && !metadata.target().starts_with("winit")
    }

    fn event(&self, event: &Event) {
        let mut line = String::from("warning:");
        event.record(&mut |field: &field::Field, value: &dyn fmt::Debug| {
            _ = if field.name() == "message" { write!(line, " {value:?}") } else { write!(line, " {field}={value:?}") };
        });
        note(line);
    }

    fn new_span(&self, _: &span::Attributes) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}
