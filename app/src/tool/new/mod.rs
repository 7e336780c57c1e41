//! `verbatick new`: starts a game in a folder.

mod engine;
mod folder;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Common;
use crate::failure::Status;
use crate::{Failure, console};
use folder::Destination;

/// Writes a game into a folder, given its name and the TOML that says where the engine is.
pub(super) type WriteGame = fn(&Path, &str, &str) -> Result<(), Failure>;

const LONGEST_NAME: usize = 64;
/// The crates that a game uses, the folders beside its program, and what Rust keeps for itself.
const TAKEN_NAMES: &str =
    "alloc build core crate deps examples incremental proc_macro self serde std super test verbatick";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A new or empty folder, whose name is the game's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Take the engine from this git repository [default: from crates.io, at this program's version]
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Take the engine from this checkout
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

pub(super) fn new(arguments: &Arguments, common: &Common, write_game: WriteGame) -> Result<Status, Failure> {
    let typed = arguments.folder.to_string_lossy();
    let refuse = |cause: String| Failure::bad_input(format!("{typed}: {cause}"));
    let destination = Destination::find(&arguments.folder).map_err(refuse)?;
    let name = destination.path().file_name().unwrap_or_default().to_string_lossy();
    check_name(&name).map_err(|cause| refuse(format!("{name:?} cannot be a game's name: {cause}")))?;
    let engine = match (&arguments.git, &arguments.path) {
        (Some(url), _) => engine::in_git(url)?,
        (None, Some(checkout)) => engine::at_path(checkout, destination.path())?,
        (None, None) => engine::by_version(),
    };
    destination.fill(|folder| write_game(folder, &name, &engine)).map_err(|why| refuse(format!("not made: {why}")))?;

    if common.json {
        console::out(json!({"name": name, "folder": destination.path().to_string_lossy()}));
    } else {
        console::out(format!("Made the game {name}. To play it:\n  cd {}\n  cargo run", console::shell_word(&typed)));
    }
    Ok(Status::Success)
}

/// What passes needs no escaping in TOML, Rust, Markdown or a shell.
fn check_name(name: &str) -> Result<(), String> {
    let plain = name.to_ascii_lowercase().replace('-', "_");
    let is_device = matches!(
        plain.as_bytes(),
        b"aux" | b"con" | b"nul" | b"prn" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    if let Some(bad) = name.chars().find(|c| !c.is_ascii_alphanumeric() && !"-_".contains(*c)) {
        Err(format!("it holds {bad:?}; use the letters A to Z, digits, - and _"))
    } else if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        Err("it must start with a letter".into())
    } else if name.len() > LONGEST_NAME {
        Err(format!("it is longer than {LONGEST_NAME} characters"))
    } else if TAKEN_NAMES.split(' ').any(|taken| taken == plain) {
        Err("Rust, cargo or the engine uses it".into())
    } else if is_device {
        Err("Windows allows no file of that name".into())
    } else {
        Ok(())
    }
}
