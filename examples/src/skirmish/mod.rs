//! A real-time strategy game: two armies of 250, three banners that bring recruits, and a keep each to lose.

mod army;
mod battle;
mod control;
mod field;
mod look;
mod menus;
mod opponent;

use army::Combat;
pub use army::{Health, Kind, Order, Selected, Side, Unit};
pub use battle::Battle;
use battle::Fallen;
use control::Hand;
pub use control::MINIMAP;
pub use field::{BANNERS, FIELD};
use verbatick::prelude::*;

const VIEW: Vec2 = vec2(960.0, 540.0);

/// The whole game.
pub fn game() -> Game {
    let playing = GameState::new()
        .on_enter(begin)
        .on_enter(army::muster)
        .on_enter(control::add_camera)
        .on_exit(crate::menus::despawn_all)
        .on_exit(verbatick::clear_particles)
        .update(control::select)
        .update(control::give_orders)
        .update(control::scroll)
        .update(control::hurry)
        .update(opponent::plan)
        .update(battle::aim)
        .update(battle::fight)
        .update(battle::march)
        .update(battle::bury)
        .update(battle::call_the_roll)
        .update(end)
        .draw(look::ground)
        .draw(look::armies)
        .draw(look::minimap)
        .draw(look::hud);
    Game::new("skirmish", VIEW.x as u32, VIEW.y as u32)
        .background(look::GRASS)
        .component::<Unit>("unit")
        .component::<Health>("health")
        .component::<Order>("order")
        .component::<Combat>("combat")
        .component::<Selected>("selected")
        .resource::<Battle>("battle")
        .resource::<Fallen>("fallen")
        .with(control::controls)
        .state("playing", playing)
        .with(menus::add)
        .goal("win", |world| world.resource::<Battle>().winner == Some(Side::Blue))
        .invariant("armies stay within their limit", |world| world.query::<&Unit>().count() <= 2 * (army::ARMY + 1))
}

fn begin(mut battle: ResMut<Battle>, mut fallen: ResMut<Fallen>, mut hand: ResMut<Hand>) {
    (*battle, *fallen, *hand) = Default::default();
}

fn end(battle: Res<Battle>, mut states: ResMut<GameStates>) {
    if let Some(winner) = battle.winner {
        states.push(if winner == Side::Blue { "won" } else { "lost" });
    }
}
