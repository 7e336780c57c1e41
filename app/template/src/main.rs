//! The program. Its `--help` lists the commands that it has beside playing.

fn main() -> std::process::ExitCode {
    verbatick::run(game::game())
}
