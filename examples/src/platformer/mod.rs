//! A platformer: run, jump, ride the lifts, take the coins, stomp on the bees and reach the flag.
//!
//! Each level is a scene file, whose prefabs name the actors that are registered here. The second takes its tiles and
//! objects from a Tiled map.

mod bee;
mod hud;
mod player;

pub use player::Player;
use verbatick::prelude::*;

use crate::menus;

const FIRST_LEVEL: &str = "level1.json";
const LAST_LEVEL: &str = "level2.json";

/// How the attempt at the level is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// Coins taken.
    pub coins: u32,
    /// Bees stomped on.
    pub stomps: u32,
    /// Falls and stings.
    pub deaths: u32,
    /// Ticks played until the flag.
    pub ticks: u32,
    /// Whether the flag is reached.
    pub won: bool,
}

impl Progress {
    /// The score that the HUD shows.
    pub fn score(&self) -> u32 {
        self.coins * 100 + self.stomps * 250 + u32::from(self.won) * 1000
    }
}

/// Something to collect.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Coin;

/// The game.
pub fn game() -> Game {
    let playing = GameState::new().on_enter(retry.run_if(menus::restarting)).on_enter(rewind.run_if(menus::leaving));
    Game::new("platformer", 960, 540)
        .assets(embed!("assets/platformer"))
        .background(Color::hex(0x8fd3f4))
        .with(controls)
        .resource::<Progress>("progress")
        .component::<Coin>("coin")
        .actor("Coin", |coin| coin.insert(Coin))
        // The scene file says all there is to say about these three.
        .actor("Platform", |_| {})
        .actor("MovingPlatform", |_| {})
        .actor("Trigger", |_| {})
        .with(bee::register)
        .with(player::register)
        .system(take_coins.after(PHYSICS))
        .system(reach_flag.after(PHYSICS))
        .system(go_on)
        .draw(hud::scenery)
        .draw(hud::mark_bare_goals)
        .draw(hud::status)
        .scene(FIRST_LEVEL)
        .state("playing", playing)
        .with(|game| menus::add(game, "Platformer", "Take the coins and reach the flag."))
        .goal("reach the flag", |world| world.resource::<Progress>().won)
        .goal("cross the lake", |world| world.resource::<Progress>().won && is_last(world.resource()))
        .invariant("a fall ends", player::is_above_the_abyss)
}

/// Its actions, without those of the menus.
pub fn controls(game: Game) -> Game {
    game.axis("move", Key::Left, Key::Right)
        .axis("move", Key::A, Key::D)
        .axis("move", PadButton::Left, PadButton::Right)
        .button("jump", Key::Space)
        .button("jump", Key::Up)
        .button("jump", Key::W)
        .button("jump", PadButton::South)
        .button("drop", Key::Down)
        .button("drop", Key::S)
        .button("drop", PadButton::Down)
        .button("restart", Key::R)
        .button("next", Key::Enter)
        .button("next", PadButton::North)
}

fn is_last(level: &Level) -> bool {
    level.scene == Some(LAST_LEVEL.into())
}

fn take_coins(
    collisions: EventReader<Collision>,
    players: Query<Entity, With<Player>>,
    coins: Query<&Coin>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    let Some(player) = players.single() else { return };
    for coin in collisions.iter().filter_map(|hit| hit.began_with(player)).filter(|other| coins.contains(*other)) {
        commands.despawn(coin);
        commands.send(Sound::new("coin.wav"));
        progress.coins += 1;
    }
}

fn reach_flag(
    triggers: EventReader<Triggered>,
    players: Query<&Player>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    if !progress.won && triggers.iter().any(|event| event.name == "levelComplete" && players.contains(event.by)) {
        progress.won = true;
        commands.send(Sound::new("flag.wav"));
    }
    progress.ticks += u32::from(!progress.won);
}

fn go_on(input: Input, mut level: ResMut<Level>, mut progress: ResMut<Progress>) {
    if progress.won && input.pressed("restart") {
        retry(level, progress);
    } else if progress.won && input.pressed("next") {
        *progress = Progress::default();
        let next = if is_last(&level) { FIRST_LEVEL } else { LAST_LEVEL };
        level.load(next);
    }
}

fn retry(mut level: ResMut<Level>, mut progress: ResMut<Progress>) {
    *progress = Progress::default();
    level.reload();
}

fn rewind(mut level: ResMut<Level>) {
    level.load(FIRST_LEVEL);
}
