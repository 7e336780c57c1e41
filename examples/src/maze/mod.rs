//! A hedge maze at night. Gather the embers that open the gate, and get out before your lantern dies.
//!
//! Read this file for the rules, `plan` for how a maze is grown from the seed, `garden` for how it becomes entities,
//! `hero` for walking and the camera, and `look` for the light and the HUD.

mod garden;
mod hero;
mod look;
mod plan;

pub use garden::{EMBERS, Ember, Gate, Hedge};
pub use hero::Hero;
pub use plan::Plan;
use verbatick::prelude::*;

use crate::menus;

/// The seconds for which a full lantern burns.
pub const FULL_LANTERN: f32 = 45.0;
/// With less than this, it gutters.
const LOW_LANTERN: f32 = 10.0;

/// How this attempt is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Attempt {
    /// Embers gathered.
    pub embers: usize,
    /// The seconds of light that are left.
    pub lantern: f32,
    /// Ticks since the first step.
    pub ticks: u32,
}

/// What is kept from one run to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Best {
    /// The quickest escape.
    pub ticks: Option<u32>,
}

/// The game.
pub fn game() -> Game {
    let playing = GameState::new().on_enter(begin).on_enter(garden::plant).on_enter(hero::spawn);
    // An ending is pushed on top of "playing", so that the maze stays in sight behind it.
    let ending = || GameState::new().on_enter(hero::halt).on_action("again", again);
    Game::new("maze", 640, 360)
        .assets(embed!("assets/maze"))
        .background(Color::hex(0x0b1020))
        .gravity(Vec2::ZERO)
        .axis("x", Key::Left, Key::Right)
        .axis("y", Key::Up, Key::Down)
        .axis("x", Key::A, Key::D)
        .axis("y", Key::W, Key::S)
        .axis("x", PadButton::Left, PadButton::Right)
        .axis("y", PadButton::Up, PadButton::Down)
        .stick("x", "y", PadStick::Left)
        .button("again", Key::Space)
        .button("again", PadButton::South)
        .resource::<Attempt>("attempt")
        .stored::<Best>("best")
        .state("playing", playing.on_exit(verbatick::clear_particles))
        .state("won", ending().on_enter(celebrate).draw(look::won))
        .state("lost", ending().on_enter(mourn).draw(look::lost))
        .with(|game| menus::add(game, "Maze", "Get out before your lantern dies."))
        .with(garden::register)
        .with(hero::register)
        .with(look::register)
        .system(burn.after(PHYSICS).run_if(searching))
        .goal("escape", |world| world.resource::<GameStates>().is("won"))
        .invariant("every ember is gathered or still there", |world| {
            world.resource::<Attempt>().embers + world.query::<&Ember>().count() == EMBERS
        })
        .invariant("the hero is never in a hedge", |world| {
            let mut heroes = world.query::<&Transform>().with::<Hero>().into_iter();
            heroes.all(|hero| world.query::<&Hedge>().iter().all(|hedge| !hedge.0.contains(hero.position)))
        })
}

/// Whether no ending is on top.
fn searching(states: Res<GameStates>) -> bool {
    states.is("playing")
}

fn begin(mut attempt: ResMut<Attempt>, mut music: ResMut<Music>) {
    *attempt = Attempt { lantern: FULL_LANTERN, ..Attempt::default() };
    music.play("night.wav").volume(0.6);
}

fn burn(
    mut attempt: ResMut<Attempt>,
    mut states: ResMut<GameStates>,
    input: Input,
    time: Time,
    mut commands: Commands,
) {
    // The clock waits for the first step.
    if attempt.ticks == 0 && input.direction("x", "y") == Vec2::ZERO {
        return;
    }
    attempt.ticks += 1;
    attempt.lantern = approach(attempt.lantern, 0.0, time.dt());
    if attempt.lantern == 0.0 {
        states.push("lost");
    } else if attempt.lantern < LOW_LANTERN && attempt.ticks.is_multiple_of(45) {
        commands.send(Sound::new("pulse.wav"));
    }
}

fn celebrate(attempt: Res<Attempt>, mut best: ResMut<Best>, mut music: ResMut<Music>, mut commands: Commands) {
    best.ticks = Some(best.ticks.map_or(attempt.ticks, |ticks| ticks.min(attempt.ticks)));
    music.stop();
    commands.send(Sound::new("won.wav"));
}

fn mourn(mut music: ResMut<Music>, mut commands: Commands) {
    music.stop();
    commands.send(Sound::new("lost.wav"));
}

/// Switching to a state starts it afresh: what is `Scoped` to it goes, and its `on_enter` hooks run again.
fn again(mut states: ResMut<GameStates>, view: View) {
    states.switch_with("playing", Curtain::iris(0.8, view.size() * 0.5));
}
