//! The commands that need no game.

fn main() -> std::process::ExitCode {
    verbatick::run_tool()
}
