//! `demo NAME [COMMAND]` runs an example, and `demo` opens a launcher.

fn main() -> std::process::ExitCode {
    verbatick::run_one_of(verbatick_examples::games())
}
