//! `demo NAME [COMMAND]` runs an example.

fn main() -> std::process::ExitCode {
    verbatick::run_one_of(verbatick_examples::games())
}
