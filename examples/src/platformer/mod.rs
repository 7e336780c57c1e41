//! A platformer: run, jump, ride the lifts, take the coins, stomp on the bees and reach the flag.
//!
//! The level is a scene file. Its prefabs name the actors that are registered here.

mod bee;
mod hud;
mod player;

pub use player::Player;
use verbatick::prelude::*;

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
    Game::new("platformer", 960, 540)
        .assets(embed!(
            "../../assets/platformer",
            ["level1.json", "hero.png", "bee.png", "coin.png", "flag.png", "grass.png", "earth.png", "lift.png"]
        ))
        .background(Color::hex(0x8fd3f4))
        .axis("move", Key::Left, Key::Right)
        .axis("move", Key::A, Key::D)
        .button("jump", Key::Space)
        .button("jump", Key::Up)
        .button("jump", Key::W)
        .button("drop", Key::Down)
        .button("drop", Key::S)
        .button("restart", Key::R)
        .button("quit", Key::Escape)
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
        .system(restart_or_quit)
        .draw(hud::scenery)
        .draw(hud::mark_bare_goals)
        .draw(hud::status)
        .scene("level1.json")
        .goal("reach the flag", |world| world.resource::<Progress>().won)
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
        progress.coins += 1;
    }
}

fn reach_flag(triggers: EventReader<Triggered>, players: Query<&Player>, mut progress: ResMut<Progress>) {
    progress.won |= triggers.iter().any(|event| event.name == "levelComplete" && players.contains(event.by));
    progress.ticks += u32::from(!progress.won);
}

fn restart_or_quit(input: Input, mut level: ResMut<Level>, mut progress: ResMut<Progress>, mut commands: Commands) {
    if progress.won && input.pressed("restart") {
        *progress = Progress::default();
        level.reload();
    }
    if input.pressed("quit") {
        commands.send(Quit);
    }
}
