//! The commands that every game gets.

mod arguments;
mod bless;
mod context;
mod diagnose;
#[cfg(feature = "editor")]
mod edit;
mod explore;
mod film;
#[cfg(feature = "window")]
mod hot_reload;
mod inspect;
mod junit;
mod launcher;
#[cfg(feature = "window")]
mod live_input;
#[cfg(feature = "window")]
mod loading;
#[cfg(feature = "mixer")]
mod mix;
#[cfg(feature = "window")]
mod overlaid;
#[cfg(feature = "window")]
mod play;
#[cfg(feature = "window")]
mod preloader;
#[cfg(feature = "window")]
mod progress_screen;
mod run;
#[cfg(feature = "window")]
mod speaker;
#[cfg(feature = "window")]
mod strip;
mod verify;
#[cfg(feature = "window")]
mod watch;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use verbatick_core::{Game, suggest};

use crate::failure::{Status, conclude};
use crate::{Failure, console};
use arguments::Command;
pub(crate) use context::Context;
pub use launcher::launcher;
#[cfg(feature = "corpus")]
pub(crate) use {context::find_replays, verify::check_file};

/// Runs the command line of `game`: with no arguments it plays in a window, and `--help` lists the rest.
///
/// The exit status is 0 for success, 1 for a check that failed, and 2 for bad input or usage.
pub fn run(game: Game) -> ExitCode {
    conclude(dispatch(game, false, std::env::args_os().skip(1).collect()))
}

/// As [`run`], for a program with several games. Its first argument is the name of one.
///
/// With no argument it opens a launcher, to which each game comes back when it quits. With no display, it lists them.
pub fn run_one_of(games: impl IntoIterator<Item = Game>) -> ExitCode {
    let mut games: Vec<_> = games.into_iter().collect();
    let names: Vec<_> = games.iter().map(Game::name).collect();
    let mut arguments = std::env::args_os().skip(1);
    let wanted = arguments.next().unwrap_or_default().to_string_lossy().into_owned();
    let usage = format!("Usage: {} [GAME [COMMAND]]\n\nGames: {}", program_name(), names.join(", "));
    conclude(match names.iter().position(|name| *name == wanted) {
        Some(index) => dispatch(games.swap_remove(index), true, arguments.collect()),
        None if wanted == "--help" || wanted == "-h" => {
            console::out(usage);
            Ok(Status::Success)
        }
        None if wanted.is_empty() => launcher::launch(&games, &usage),
        None => Err(Failure::bad_input(format!("no game {wanted:?}{}", suggest(&wanted, names)))),
    })
}

fn program_name() -> String {
    let program = std::env::args_os().next().unwrap_or_default();
    Path::new(&program).file_stem().unwrap_or_default().to_string_lossy().into()
}

fn dispatch(game: Game, named: bool, words: Vec<OsString>) -> Result<Status, Failure> {
    console::log_warnings();
    let invocation = if named { format!("{} {}", program_name(), game.name()) } else { program_name() };
    let Some((arguments, options)) = arguments::parse(&game, &invocation, words)? else { return Ok(Status::Success) };
    let game = if matches!(arguments.command, Command::Play(_)) { game.reloadable() } else { game };
    let context = Context { game, invocation, named, locations: arguments.locations, options, json: arguments.json };
    execute(&context, arguments.command).inspect_err(|failure| context.report_failure(None, failure))
}

fn execute(context: &Context, command: Command) -> Result<Status, Failure> {
    if let Some((input, _)) = command.input_and_output().filter(|(input, output)| context::same_file(input, output)) {
        return Err(Failure::bad_input(format!(
            "{}: the output would replace the replay that it is made from",
            input.display()
        )));
    }
    match command {
        #[cfg(feature = "window")]
        Command::Play(arguments) => play::play(context, &arguments),
        #[cfg(feature = "window")]
        Command::Watch(arguments) => watch::watch(context, &arguments),
        #[cfg(not(feature = "window"))]
        Command::Play(_) | Command::Watch(_) => {
            Err(Failure::bad_input("this build has no window; turn on the `window` feature of `verbatick`"))
        }
        #[cfg(feature = "editor")]
        Command::Edit(arguments) => edit::edit(context, &arguments),
        #[cfg(not(feature = "editor"))]
        Command::Edit(_) => {
            Err(Failure::bad_input("this build has no editor; turn on the `editor` feature of `verbatick`"))
        }
        Command::Run(arguments) => run::run(context, &arguments),
        Command::Verify(arguments) => verify::verify(context, &arguments),
        Command::Shot(arguments) => inspect::shot(context, &arguments),
        Command::Dump(arguments) => inspect::dump(context, &arguments),
        Command::Film(arguments) => film::film(context, &arguments),
        #[cfg(feature = "mixer")]
        Command::Mix(arguments) => mix::mix(context, &arguments),
        #[cfg(not(feature = "mixer"))]
        Command::Mix(_) => Err(Failure::bad_input("this build cannot mix; turn on the `mixer` feature of `verbatick`")),
        Command::Bless { files } => bless::bless(context, &files),
        Command::Audit { file } => diagnose::audit(context, &file),
        Command::Bisect { file, against } => diagnose::bisect(context, &file, &against),
        Command::Trace { file, output } => diagnose::trace(context, &file, &output),
        Command::Explore(arguments) => explore::explore(context, &arguments),
    }
}

/// The game's name, made safe to be a file's.
pub(crate) fn file_name_for(game: &Game) -> String {
    game.name().replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "_")
}
