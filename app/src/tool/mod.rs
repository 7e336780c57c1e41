//! The `verbatick` program: the commands that need no game.

mod check;
mod render;
mod simulate;
mod sound;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use verbatick_core::{Game, Sim};
use verbatick_draw::Capture;
use verbatick_import::{Files, read_file};

use crate::failure::conclude;
use crate::locations::{Locations, asset_folder_of, existing_folder};
use crate::{Failure, console};

/// Checks, draws and simulates a game's files, without the game.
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
    /// Print results as JSON, a line for each
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Validate scenes, images, sounds, fonts, materials, captured frames, replays and saves
    Check {
        /// The files
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Draw a whole level, an image or a captured frame, at scale 1
    Render(render::Arguments),
    /// Run a level's physics and print its objects, as a line of JSON
    Simulate(simulate::Arguments),
}

/// The `main` of the `verbatick` program.
pub fn run_tool() -> ExitCode {
    console::log_warnings();
    let Arguments { command, common } = Arguments::parse();
    conclude(match command {
        Command::Check { files } => Ok(check::check(&files, &common)),
        Command::Render(arguments) => render::render(&arguments, &common),
        Command::Simulate(arguments) => simulate::simulate(&arguments, &common),
    })
}

impl Common {
    /// A game with no rules of its own, in which actors are plain sprites and bodies.
    fn blank_game() -> Game {
        Game::new("verbatick", 1280, 720).ignore_unknown_names()
    }

    fn start(&self, game: Game, scene: &Path) -> Result<Sim, Failure> {
        let folder = self.assets.as_deref().map_or_else(|| Ok(asset_folder_of(scene)), existing_folder)?;
        // Under one name whatever the file's, so that a hash depends on the content alone.
        let game = game.assets(Files::folder(folder)).scene("level");
        let game = Locations { level: Some(scene.into()), assets: self.assets.clone() }.apply(&game)?;
        Sim::new(&game, 0).map_err(|error| in_scene(scene, error))
    }
}

/// With no game, the file is to blame for whatever goes wrong.
fn in_scene(scene: &Path, error: verbatick_core::Error) -> Failure {
    match error {
        verbatick_core::Error::Asset(problems) => problems.into(),
        other => Failure::bad_input(format!("{}: {other}", scene.display())),
    }
}

fn open_capture(path: &Path) -> Result<Capture, Failure> {
    Capture::from_bytes(&read_file(path)?).map_err(|error| Failure::bad_input(format!("{}: {error}", path.display())))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Scene,
    Image,
    Sound,
    Font,
    Material,
    Capture,
    Replay,
    Save,
}

impl Kind {
    /// By its first bytes, or else by its extension, so that a damaged file is refused as what it was meant to be.
    fn of(path: &Path) -> Self {
        use std::io::Read;

        let mut start = Vec::new();
        // A pipe can be read only once.
        if path.is_file() {
            _ = std::fs::File::open(path).and_then(|file| file.take(12).read_to_end(&mut start));
        }
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            _ if start.starts_with(b"\x89PNG") => Self::Image,
            _ if verbatick_replay::Replay::has_signature(&start) => Self::Replay,
            _ if verbatick_replay::Save::has_signature(&start) => Self::Save,
            _ if Capture::has_signature(&start) => Self::Capture,
            _ if start.starts_with(b"OggS") || (start.starts_with(b"RIFF") && start.ends_with(b"WAVE")) => Self::Sound,
            "wav" | "ogg" | "oga" | "mp3" | "flac" | "opus" => Self::Sound,
            "ttf" | "otf" | "ttc" => Self::Font,
            "wgsl" => Self::Material,
            "frame" => Self::Capture,
            "png" | "jpg" | "jpeg" | "gif" | "webp" | "bmp" => Self::Image,
            "replay" => Self::Replay,
            "save" => Self::Save,
            _ => Self::Scene,
        }
    }
}
