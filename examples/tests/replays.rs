//! Each bundled replay is a test.

fn main() -> std::process::ExitCode {
    let games = verbatick_examples::games().into_iter();
    verbatick::test_replays(games.map(|game| (game.clone(), format!("replays/{}", game.name()))))
}
