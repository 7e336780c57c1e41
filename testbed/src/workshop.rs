//! Plays the files in the working folder, and has a level that loads only once there is a file called `open`.

use std::path::Path;
use std::time::Duration;

use verbatick::prelude::*;

pub(crate) fn game() -> Game {
    let slow = Files::from_fn(|name| {
        while name == "far.json" && !Path::new("open").exists() {
            std::thread::sleep(Duration::from_millis(10));
        }
        (name == "far.json").then(|| br#"{"version": 1, "type": "level"}"#.to_vec())
    });
    let near = GameState::new().scene("room.json");
    Game::new("workshop", 200, 100)
        .assets(Files::folder("."))
        .background(Color::hex(0x0000ff))
        .button("leave", Key::Space)
        .button("quit", Key::Escape)
        .state("near", near.on_action("leave", |mut states: ResMut<GameStates>| states.switch("far")))
        .state("far", GameState::new().scene_from(slow, "far.json"))
        .system(quit)
}

fn quit(input: Input, mut commands: Commands) {
    if input.pressed("quit") {
        commands.send(Quit);
    }
}
