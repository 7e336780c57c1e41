//! The `verbatick` program: the commands that need no game.

mod check;
mod kind;
mod new;
mod open;
mod render;
mod simulate;
mod sound;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use verbatick_draw::Capture;
use verbatick_import::read_file;

use crate::failure::conclude;
use crate::{Failure, console};
use kind::Kind;
use open::{blank_game, check_map_images, in_scene, refusal, scene_of};

/// Starts a game; and checks, draws and simulates a game's files, without the game.
#[derive(Parser)]
#[command(name = "verbatick", version, after_help = "Exit status: 0 success; 2 bad input or usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// The folder that a scene's images are in [default: the scene's, or the one above a folder called scenes]
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The level or world of an LDtk project [default: the first world; for `check`, every world]
    #[arg(long, global = true, value_name = "NAME")]
    level: Option<String>,
    /// Print results as JSON, a line for each
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game, with a level, tests, a replay, lints and a CI workflow
    New(new::Arguments),
    /// Validate scenes, maps, tilesets, sheets, state machines, images, sounds, fonts, materials, captured frames, replays and saves
    Check {
        /// The files
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Draw a whole level or map, a frame of a sheet, an image or a captured frame, at scale 1
    Render(render::Arguments),
    /// Run a level's physics and print its objects, as a line of JSON
    Simulate(simulate::Arguments),
}

/// The `main` of the `verbatick` program.
pub fn run_tool(write_game: new::WriteGame) -> ExitCode {
    console::log_warnings();
    let Arguments { command, common } = Arguments::parse();
    conclude(match command {
        Command::New(arguments) => new::new(&arguments, &common, write_game),
        Command::Check { files } => Ok(check::check(&files, &common)),
        Command::Render(arguments) => render::render(&arguments, &common),
        Command::Simulate(arguments) => simulate::simulate(&arguments, &common),
    })
}

fn open_capture(path: &Path) -> Result<Capture, Failure> {
    Capture::from_bytes(&read_file(path)?).map_err(|error| refusal(path, error))
}
