use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use verbatick_core::Game;
use verbatick_replay::Checks;

use crate::commands::{Context, check_file, find_replays};
use crate::failure::{Status, conclude};

/// The `main` of a test program, declared with `harness = false`, in which each replay under a game's folder is two
/// tests: `outcome::GAME/FILE`, which survives tuning, and `bits::GAME/FILE`.
///
/// `cargo test` and cargo-nextest can list, filter and shard them. Folders are relative to the package.
///
/// ```no_run
/// # use verbatick::prelude::*;
/// # fn game() -> Game { Game::new("catch", 320, 180) }
/// fn main() -> ExitCode {
///     verbatick::test_replays([(game(), "replays")])
/// }
/// ```
pub fn test_replays(games: impl IntoIterator<Item = (Game, impl AsRef<Path>)>) -> ExitCode {
    let mut trials = Vec::new();
    for (game, folder) in games {
        let (name, folder) = (game.name(), super::package_folder().join(folder));
        let context = Arc::new(Context::bare(game));
        let files = match find_replays(std::slice::from_ref(&folder)) {
            Ok(files) => files,
            Err(failure) => return conclude(Err(failure)),
        };
        for file in files {
            let short =
                file.strip_prefix(&folder).unwrap_or(&file).with_extension("").to_string_lossy().replace('\\', "/");
            for (kind, checks) in [("outcome", Checks::Outcome), ("bits", Checks::All)] {
                let (context, file) = (context.clone(), file.clone());
                trials.push(Trial::test(format!("{kind}::{name}/{short}"), move || {
                    let checked = check_file(&context, &file, checks, &mut |_| {});
                    if checked.status == Status::Success { Ok(()) } else { Err(checked.text.into()) }
                }));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
