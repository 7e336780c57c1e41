//! The `verbatick` program. It holds the game that `new` starts from, so that no other game has to build that.

#[path = "../../template/src/lib.rs"]
#[expect(unreachable_pub, reason = "it is written as a library")]
mod game;
#[path = "../../template/write.rs"]
mod write;

fn main() -> std::process::ExitCode {
    verbatick::run_tool(write::write_game)
}
