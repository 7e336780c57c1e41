//! A shooter for one or two: clear each site of its nests, which hatch crawlers and are guarded by turrets.
//!
//! Read `hero`, `combat`, `foes` and `effects` in that order. The first site is a scene file and the second an LDtk
//! project; both name the actors that those modules register.

mod combat;
mod effects;
mod foes;
mod hero;
mod hud;

pub use combat::{FOES, Health, WALLS};
pub use foes::Nest;
pub use hero::Hero;
use verbatick::prelude::*;

use crate::menus;

const SITES: [&str; 2] = ["yard.json", "depot.ldtk"];

// Sprite layers, over those of any level.
const GROUND_LAYER: i32 = 10;
const ACTOR_LAYER: i32 = 11;
const DARKNESS_LAYER: i32 = 12;
const GLOW_LAYER: i32 = 13;

/// What lasts from one site to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mission {
    /// The site that is being played, from 0.
    pub site: u8,
    /// The score.
    pub score: u32,
    /// Whether the second player has joined.
    pub two_players: bool,
    /// The score that a second try starts from.
    banked: u32,
}

impl Mission {
    fn is_at_last_site(&self) -> bool {
        usize::from(self.site) + 1 == SITES.len()
    }
}

/// The game.
pub fn game() -> Game {
    let playing = GameState::new().on_enter(start_music).update(judge.after(MACHINES));
    let playing = playing.on_enter(new_mission.run_if(menus::leaving)).on_enter(same_site.run_if(menus::restarting));
    let won = GameState::new().on_enter(win).on_action("again", play_on).on_exit(next_site).draw(hud::won);
    let lost = GameState::new().on_enter(lose).on_action("again", play_on).on_exit(same_site).draw(hud::lost);
    Game::new("shooter", 384, 216)
        .assets(assets())
        .display(DisplaySettings::PIXEL_ART)
        .gravity(Vec2::ZERO)
        .units_per_metre(16.0)
        .with(controls)
        .resource::<Mission>("mission")
        .with(hero::register)
        .with(foes::register)
        .with(combat::register)
        .draw(effects::light)
        .draw(hud::status)
        .scene(SITES[0])
        .option("site", "yard", "Where to start: yard or depot")
        .startup(choose_site)
        .state("playing", playing)
        .state("won", won)
        .state("lost", lost)
        .with(|game| menus::add(game, "Shooter", "Destroy the nests, alone or with a friend."))
        .goal("clear the yard", |world| has_cleared(world, 0))
        .goal("clear the depot", |world| has_cleared(world, 1))
        .invariant("no hero is in a wall", no_hero_is_in_a_wall)
        .invariant("the swarm is bounded", |world| world.query::<&foes::Crawler>().count() <= foes::MOST_CRAWLERS)
}

fn assets() -> Files {
    embed!("assets/shooter")
}

/// Keys go to the first player unless another is named. Pads are dealt to both.
fn controls(game: Game) -> Game {
    game.players(2)
        .axis("x", Key::A, Key::D)
        .axis("y", Key::W, Key::S)
        .button("fire", Key::Space)
        .axis_for(1, "x", Key::Left, Key::Right)
        .axis_for(1, "y", Key::Up, Key::Down)
        .button_for(1, "fire", Key::Enter)
        .stick("x", "y", PadStick::Left)
        .button("fire", PadButton::South)
        .button("fire", PadButton::RightTrigger)
        .button("again", Key::R)
        .button("again", PadButton::North)
}

fn choose_site(launch: Res<Launch>, mut mission: ResMut<Mission>, mut level: ResMut<Level>) -> Result<(), String> {
    match launch.option("site").unwrap_or_default() {
        "yard" => {}
        "depot" => {
            mission.site = 1;
            level.load(SITES[1]);
        }
        other => return Err(format!("--site is yard or depot, not {other:?}")),
    }
    Ok(())
}

fn start_music(mut music: ResMut<Music>) {
    music.play("theme.wav").volume(0.5);
}

fn judge(nests: Query<&Nest>, heroes: Query<&Health, With<Hero>>, mut states: ResMut<GameStates>) {
    if nests.is_empty() {
        states.switch("won");
    } else if !heroes.is_empty() && heroes.iter().all(|health| health.now == 0) {
        states.switch("lost");
    }
}

fn win(foes: Query<Entity, (With<MachineState>, Without<Hero>)>, mut music: ResMut<Music>, mut commands: Commands) {
    music.stop();
    commands.send(Sound::new("won.wav"));
    foes.iter().for_each(|who| commands.send(combat::Hurt { who, damage: u32::MAX }));
}

fn lose(mut music: ResMut<Music>, mut commands: Commands) {
    music.stop();
    commands.send(Sound::new("lost.wav"));
}

fn play_on(mut states: ResMut<GameStates>) {
    states.switch_with("playing", Curtain::wipe(0.7, Vec2::X));
}

fn next_site(mut mission: ResMut<Mission>, mut level: ResMut<Level>) {
    (mission.site, mission.score) = if mission.is_at_last_site() { (0, 0) } else { (mission.site + 1, mission.score) };
    mission.banked = mission.score;
    level.load(SITES[usize::from(mission.site)]);
}

fn same_site(mut mission: ResMut<Mission>, mut level: ResMut<Level>) {
    mission.score = mission.banked;
    level.load(SITES[usize::from(mission.site)]);
}

fn new_mission(mut mission: ResMut<Mission>) {
    *mission = Mission::default();
}

fn has_cleared(world: &World, site: u8) -> bool {
    world.resource::<Mission>().site == site && world.resource::<GameStates>().is("won")
}

fn no_hero_is_in_a_wall(world: &World) -> bool {
    let heroes = world.query::<&Transform>().with::<Hero>();
    heroes.into_iter().all(|at| Physics::of(world).only(WALLS).overlap_point(at.position).is_empty())
}
