//! Keeps count of the wheel, chords and editing, lets a key be rebound, and stores a score.

use verbatick::prelude::*;
use verbatick::{ModifierKey, MouseWheel, Rebind, TextEntry};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Heard {
    wheel: Vec2,
    notches: u32,
    plain: u32,
    chords: u32,
    line: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Score {
    points: u32,
    /// Changes in every tick.
    ticks: u64,
}

pub(crate) fn game() -> Game {
    Game::new("desk", 200, 100)
        .background(Color::hex(0x0000ff))
        .button("score", Key::Space)
        .button("notch", MouseWheel::Down)
        .button("plain", Key::S)
        .button("chord", ModifierKey::Ctrl + Key::S)
        .button("rebind", Key::F1)
        .button("write", Key::F2)
        .button("panic", Key::F9)
        .button("quit", Key::Escape)
        .wheel()
        .text_input()
        .rebindable()
        .settings_overlay()
        .resource::<Heard>("heard")
        .stored::<Score>("score")
        .system(listen)
        .system(score)
        .draw(show)
}

fn listen(input: Input, mut heard: ResMut<Heard>, mut entry: ResMut<TextEntry>, mut commands: Commands) {
    heard.wheel += input.wheel();
    heard.notches += u32::from(input.pressed("notch"));
    heard.plain += u32::from(input.pressed("plain"));
    heard.chords += u32::from(input.pressed("chord"));
    if entry.caret().is_some() {
        input.type_into(&mut heard.line, 40);
    }
    if input.pressed("write") {
        entry.open(Rect::new(100.0, 50.0, 1.0, 10.0));
    }
    if input.pressed("rebind") {
        commands.send(Rebind::next("score"));
    }
    if input.pressed("quit") {
        commands.send(Quit);
    }
}

fn score(input: Input, mut score: ResMut<Score>) {
    score.points += u32::from(input.pressed("score"));
    score.ticks += 1;
    assert!(!input.pressed("panic"), "the planted panic");
}

/// A row of lamps, each green while what it stands for is so.
fn show(input: Input, entry: Res<TextEntry>, heard: Res<Heard>, canvas: &mut Canvas) {
    let on_j = input.bindings("score").any(|binding| binding.to_string() == "J");
    let lamps = [input.is_rebinding("score"), on_j, entry.caret().is_some(), heard.notches >= 12];
    for (place, lit) in (0u8..).zip(lamps) {
        let color = Color::hex(if lit { 0x00ff00 } else { 0xff0000 });
        canvas.ui().color(color).rect(Rect::new(50.0 * f32::from(place), 0.0, 50.0, 50.0));
    }
}
