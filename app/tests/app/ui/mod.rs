//! Widgets, as a player meets them.

mod focus;
mod layout;
mod pointer;
mod recording;
mod scenes;
mod text;

use verbatick::prelude::*;
use verbatick::ui::{Node, Theme, UiEventKind};

/// The presses that reached the game, and what the UI reported.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Log {
    game: Vec<String>,
    ui: Vec<String>,
}

fn log(input: Input, widgets: Widgets, mut log: ResMut<Log>) {
    log.game
        .extend(["fire", "jump", "walk", "map"].into_iter().filter(|action| input.pressed(action)).map(String::from));
    log.game.extend((input.wheel() != Vec2::ZERO).then(|| "wheel".into()));
    log.game.extend(input.touches().filter(|touch| touch.began).map(|_| "touch".into()));
    for event in widgets.events().iter().filter(|event| event.kind != UiEventKind::Focused) {
        log.ui.push(format!("{:?} {}", event.kind, if event.id.is_empty() { &event.label } else { &event.id }));
    }
}

/// Its text is 10 units high, so a panel's padding is 12, a gap is 6, and a button is 21 high.
fn game(roots: impl IntoIterator<Item = Node>) -> Game {
    let game = Game::new("ui", 400, 300)
        .theme(Theme::sized(10.0))
        .touch()
        .button("fire", MouseButton::Left)
        .button("jump", Key::Space)
        .button("jump", PadButton::South)
        .axis("walk", Key::Up, Key::Down)
        .axis("walk", PadStick::Left.up(), PadStick::Left.down())
        .button("map", Key::M)
        .resource::<Log>("log")
        .system(log.even_if_paused())
        .state("first", GameState::new());
    roots.into_iter().fold(game, |game, root| game.screen("first", root))
}

fn show(roots: impl IntoIterator<Item = Node>) -> Harness {
    Harness::new(game(roots), Seed(0)).unwrap()
}

fn block(id: &str, width: f32, height: f32) -> Node {
    ui::rect(Color::RED).id(id).size(width, height)
}

fn buttons<const N: usize>(labels: [&str; N]) -> [Node; N] {
    labels.map(ui::button)
}

fn numbered(count: usize) -> impl Iterator<Item = Node> {
    (0..count).map(|index| ui::button(format!("Item {index}")))
}

#[track_caller]
fn rect(play: &Harness, id: &str) -> Rect {
    play.widgets().rect(id).unwrap()
}

#[track_caller]
fn place(play: &Harness, id: &str) -> [f32; 4] {
    let rect = rect(play, id);
    [rect.min.x, rect.min.y, rect.width(), rect.height()]
}

fn tap(play: &mut Harness, key: Key) {
    play.devices().press(key);
    play.devices().release(key);
    play.wait(2).unwrap();
}

fn logged(play: &Harness) -> (Vec<&str>, Vec<&str>) {
    let Log { game, ui } = play.resource();
    (game.iter().map(String::as_str).collect(), ui.iter().map(String::as_str).collect())
}

#[track_caller]
fn assert_fails<T>(outcome: Result<T, impl std::fmt::Display>, words: &str) {
    let message = outcome.err().expect("it should fail").to_string();
    assert!(message.contains(words), "{message}");
}

/// One of everything.
fn gallery() -> Node {
    let left = ui::column([
        ui::text_input("name", "Your name"),
        ui::dropdown("quality", ["Low", "Medium", "High"], 1),
        ui::slider("volume", 0.0..=1.0, 0.6),
        ui::progress("loading", 0.35),
        ui::toggle("Music", true),
        ui::toggle("Subtitles", false).tooltip("Shows what is said"),
        ui::radio_group("mode", ["Easy", "Hard"], 0).flow(ui::Flow::Row),
    ]);
    let right = ui::scroll(numbered(12)).id("list").width(130.0);
    let footer = ui::row([
        ui::button("Reset").enabled(false),
        ui::spacer(),
        ui::button("Back"),
        ui::button("Apply").color(Color::hex(0x3674e0)),
    ]);
    ui::panel([
        ui::heading("Settings"),
        ui::row([left.grow(1.0).height(ui::Size::Fill), right]).height(204.0).gap(16.0),
        footer,
    ])
    .width(380.0)
    .gap(12.0)
}

fn gallery_game() -> Game {
    let game = Game::new("gallery", 640, 360).display(DisplaySettings::default().expanding());
    game.state("first", GameState::new()).screen("first", gallery())
}
