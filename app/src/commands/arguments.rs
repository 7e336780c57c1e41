use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use verbatick_core::Game;
use verbatick_draw::MAX_IMAGE_SIDE;
use verbatick_math::{UVec2, uvec2};

use crate::locations::Locations;
use crate::{BackendChoice, Failure, console};

/// Plays, records, replays and checks this game. With no command, it plays.
#[derive(Parser)]
#[command(after_help = "Exit status: 0 success; 1 the check failed; 2 bad input or usage.", args_override_self = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
    #[command(flatten)]
    pub(super) locations: Locations,
    /// Print results as JSON, a line for each
    #[arg(long, global = true)]
    pub(super) json: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play in a window
    Play(Play),
    /// Run without a window, idle or on random input; the last line is the final hash
    Run(Run),
    /// Replay files or folders, checking every tick
    Verify(Verify),
    /// Draw one frame of a replay
    Shot(Shot),
    /// Play a replay back in a window
    Watch(Watch),
    /// Export a replay as a GIF, an APNG or numbered PNGs
    Film(Film),
    /// Mix the sound of a replay to a WAV file
    Mix(Mix),
    /// Print the state at a tick of a replay, as JSON
    Dump(Moment),
    /// Renew the hashes of replays whose outcome still holds
    Bless {
        /// Replays, or folders of them
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Find nondeterminism, by running every tick of a replay again in several ways
    Audit {
        /// The replay
        file: PathBuf,
    },
    /// Find the tick, system and field where another build parts from this one
    Bisect {
        /// The replay
        file: PathBuf,
        /// The other build's program, or a trace that it wrote
        #[arg(long, value_name = "OTHER")]
        against: PathBuf,
    },
    /// Write what every system changes in a replay, for `bisect` on another machine
    Trace {
        /// The replay
        file: PathBuf,
        /// Where to write it; - is standard output
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Search for input that breaks the game or reaches a goal
    Explore(Explore),
    /// Open a level or a replay in the editor
    Edit(Edit),
}

impl Command {
    /// The replay that it reads and the file that it writes, if it has both.
    pub(super) fn input_and_output(&self) -> Option<(&PathBuf, &PathBuf)> {
        match self {
            Self::Play(play) => play.from.as_ref().zip(play.recording.record.as_ref()),
            Self::Shot(Shot { moment: Moment { file, .. }, output, .. })
            | Self::Film(Film { file, output, .. })
            | Self::Mix(Mix { file, output, .. })
            | Self::Trace { file, output } => Some((file, output)),
            _ => None,
        }
    }
}

#[derive(Args)]
pub(super) struct Start {
    /// The seed of the game's random numbers
    #[arg(long)]
    pub(super) seed: Option<u64>,
    /// Start from a save
    #[arg(long, value_name = "SAVE")]
    pub(super) load: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Recording {
    /// Record a replay
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    /// Seconds between the replay's checkpoints; 0 for none [default: 5]
    #[arg(long, value_name = "SECONDS")]
    pub(super) checkpoint_every: Option<u32>,
}

#[derive(Args)]
pub(super) struct Look {
    /// What draws: `auto` is a hardware GPU if there is one, otherwise software
    #[arg(long, default_value = "auto", value_parser = BackendChoice::parser())]
    pub(super) backend: BackendChoice,
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(super) size: Option<UVec2>,
    /// Whose view to show, counting from 0
    #[arg(long, default_value_t = 0)]
    pub(super) player: usize,
}

#[derive(Args)]
pub(super) struct Moment {
    /// The replay
    pub(super) file: PathBuf,
    /// The tick [default: the last]
    #[arg(long)]
    pub(super) tick: Option<u64>,
}

#[derive(Args)]
pub(super) struct Play {
    #[command(flatten)]
    pub(super) start: Start,
    #[command(flatten)]
    pub(super) recording: Recording,
    #[command(flatten)]
    pub(super) look: Look,
    /// Cover the monitor
    #[arg(long, conflicts_with = "size")]
    pub(super) fullscreen: bool,
    /// Draw as many frames as the machine can, without waiting for the monitor
    #[arg(long)]
    pub(super) no_vsync: bool,
    /// Show the debug overlay, even in a game that has no key for it
    #[arg(long)]
    pub(super) debug_overlay: bool,
    /// Replay this file first, and then hand over control
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "load"])]
    pub(super) from: Option<PathBuf>,
    /// The tick at which to hand over [default: the last]
    #[arg(long, requires = "from")]
    pub(super) tick: Option<u64>,
}

#[derive(Args)]
pub(super) struct Run {
    /// How many ticks to run
    #[arg(long)]
    pub(super) ticks: u64,
    /// Press the controls at random, by the seed
    #[arg(long)]
    pub(super) monkey: bool,
    #[command(flatten)]
    pub(super) start: Start,
    #[command(flatten)]
    pub(super) recording: Recording,
    /// Save the final state
    #[arg(long, value_name = "SAVE")]
    pub(super) save: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Verify {
    /// Replays, or folders of them
    #[arg(required = true)]
    pub(super) files: Vec<PathBuf>,
    /// Check only goals and invariants, which survive tuning, and not the hashes
    #[arg(long)]
    pub(super) outcome: bool,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub(super) junit: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Shot {
    #[command(flatten)]
    pub(super) moment: Moment,
    /// The PNG file to write, or a .frame file to capture what is drawn
    #[arg(short, long)]
    pub(super) output: PathBuf,
    #[command(flatten)]
    pub(super) look: Look,
}

#[derive(Args)]
pub(super) struct Watch {
    /// The replay
    pub(super) file: PathBuf,
    /// Start paused at this tick
    #[arg(long)]
    pub(super) tick: Option<u64>,
    #[command(flatten)]
    pub(super) look: Look,
}

#[derive(Args)]
pub(super) struct Span {
    /// The first tick
    #[arg(long, value_name = "TICK")]
    pub(super) from: Option<u64>,
    /// The last tick
    #[arg(long, value_name = "TICK")]
    pub(super) to: Option<u64>,
}

#[derive(Args)]
pub(super) struct Film {
    /// The replay
    pub(super) file: PathBuf,
    /// A .gif, a .png or .apng, or a folder for numbered PNGs
    #[arg(short, long)]
    pub(super) output: PathBuf,
    #[command(flatten)]
    pub(super) span: Span,
    /// Frames a second; a GIF has at most 50
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..=240))]
    pub(super) fps: u16,
    #[command(flatten)]
    pub(super) look: Look,
}

#[derive(Args)]
pub(super) struct Mix {
    /// The replay
    pub(super) file: PathBuf,
    /// The WAV file to write
    #[arg(short, long)]
    pub(super) output: PathBuf,
    #[command(flatten)]
    pub(super) span: Span,
    /// Who listens, counting from 0
    #[arg(long, default_value_t = 0)]
    pub(super) player: usize,
}

#[derive(Args)]
pub(super) struct Explore {
    #[command(flatten)]
    pub(super) start: Start,
    /// Where to write the replay of what is found
    #[arg(short, long, visible_alias = "record", default_value = "explore.replay")]
    pub(super) output: PathBuf,
    /// Give up after about this many ticks in all [default: 2000000]
    #[arg(long)]
    pub(super) ticks: Option<u64>,
    /// Stop shrinking after about this many ticks [default: 1000000]
    #[arg(long, value_name = "TICKS")]
    pub(super) shrink_ticks: Option<u64>,
    /// Look for this goal and no other, and fail if it is not reached
    #[arg(long, value_name = "NAME")]
    pub(super) goal: Option<String>,
    /// Play on past goals, looking only for faults
    #[arg(long, conflicts_with = "goal")]
    pub(super) no_goals: bool,
    /// How many threads search; it never changes the result [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    pub(super) threads: Option<u16>,
}

#[derive(Args)]
pub(super) struct Edit {
    /// A scene, as a file or by its name among the assets, or a replay [default: the game's first level]
    #[arg(value_name = "SCENE|REPLAY")]
    pub(super) file: Option<PathBuf>,
    /// The tick to open a replay at [default: where it diverges, or else its first]
    #[arg(long, value_name = "N", requires = "file")]
    pub(super) tick: Option<u64>,
    /// Another build of the game, or its trace, to compare a replay's run with in place of the recording
    #[arg(long, value_name = "OTHER", requires = "file")]
    pub(super) against: Option<PathBuf>,
    /// The seed of each play's random numbers
    #[arg(long)]
    pub(super) seed: Option<u64>,
    /// What draws: `auto` is a hardware GPU if there is one, otherwise software
    #[arg(long, default_value = "auto", value_parser = BackendChoice::parser())]
    pub(super) backend: BackendChoice,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(super) size: Option<UVec2>,
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected a size such as 1280x720, with each side from 1 to {MAX_IMAGE_SIDE}"))
}

type Options = Vec<(&'static str, String)>;

/// The arguments, and the game's own options that were given. Nothing, if help was asked for and printed.
pub(super) fn parse(
    game: &Game,
    invocation: &str,
    words: Vec<OsString>,
) -> Result<Option<(Arguments, Options)>, Failure> {
    let mut command = Arguments::command().bin_name(invocation).no_binary_name(true);
    for option in game.declared_options() {
        let takes = |command: &clap::Command| {
            command.get_arguments().any(|known| known.get_id() == option.name || known.get_long() == Some(option.name))
        };
        if option.name == "help" || takes(&command) || command.get_subcommands().any(takes) {
            return Err(Failure::bad_input(format!("the game's option --{} is one of the engine's", option.name)));
        }
        let help = format!("{} [default: {}]", option.help, option.default);
        let argument = Arg::new(option.name).long(option.name).value_name("VALUE").help(help);
        command = command.arg(argument.global(true).allow_negative_numbers(true).help_heading("This game's options"));
    }

    let names_a_command = words.iter().any(|word| command.find_subcommand(word).is_some());
    let looks_like_options = words.first().is_none_or(|word| word.as_encoded_bytes().starts_with(b"-"));
    let parsed = command.try_get_matches_from_mut(&words).or_else(|error| {
        if !looks_like_options || !error.use_stderr() {
            return Err(error);
        }
        let as_play = command.try_get_matches_from_mut([OsString::from("play")].iter().chain(&words));
        as_play.map_err(|play_error| if names_a_command { error } else { play_error })
    });
    match parsed.and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches))) {
        Ok((arguments, matches)) => {
            let given = |name: &'static str| Some((name, matches.get_one::<String>(name)?.clone()));
            Ok(Some((arguments, game.declared_options().iter().filter_map(|option| given(option.name)).collect())))
        }
        Err(error) if error.use_stderr() => Err(Failure::bad_input(error.to_string().trim_end())),
        Err(help) => {
            console::out(help.to_string().trim_end());
            Ok(None)
        }
    }
}
