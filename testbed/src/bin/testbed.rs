//! `testbed NAME [COMMAND]` runs a game of the testbed, or an example.
//!
//! A copy of this program called `testbed-FAULT` stands for a build of the game `duel` with that fault.

fn main() -> std::process::ExitCode {
    let program = std::env::current_exe().unwrap_or_default();
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    let own = verbatick_testbed::games(name.strip_prefix("testbed-").unwrap_or_default());
    verbatick::run_one_of(own.into_iter().chain(verbatick_examples::games()))
}
