//! Red's general, who gives the orders that a player could.

use super::army::{Kind, Order, Side, Unit, line_up};
use super::battle::{Battle, count_near};
use super::field::BANNERS;
use verbatick::prelude::*;

/// Seconds after which red no longer waits for an opening.
const PATIENCE: f32 = 45.0;
/// A company of fewer falls back, and waits for recruits.
const FEWEST: usize = 25;

/// Each company takes its banner, and goes on to the keep when there is an opening. All come home to a siege.
pub(super) fn plan(
    units: Query<(&Unit, &Transform)>,
    troops: Query<(Entity, &Unit, &Transform)>,
    mut battle: ResMut<Battle>,
    time: Time,
    mut commands: Commands,
) {
    if !battle.council.tick(time) {
        return;
    }
    let (home, prize) = (Side::Red.keep(), Side::Blue.keep());
    let threatened = battle.is_exposed(Side::Red) && count_near(&units, Side::Blue, home, 420.0) > 8;
    let unguarded = count_near(&units, Side::Blue, prize, 600.0) < 30;
    let opening = battle.is_exposed(Side::Blue) && (unguarded || battle.seconds > PATIENCE);
    let held = BANNERS.into_iter().zip(battle.banners).find(|(_, holder)| *holder == Some(Side::Red));
    let gate = home - vec2(110.0, 0.0);
    for (company, (holder, banner)) in (0..).zip(battle.banners.into_iter().zip(BANNERS)) {
        let members = troops.iter().filter(|(_, unit, _)| unit.side == Side::Red && unit.company == company);
        let members = members.filter(|(_, unit, _)| unit.kind != Kind::Keep);
        let members: Vec<_> = members.map(|(entity, unit, pose)| (entity, unit.kind, pose.position)).collect();
        let goal = if threatened {
            gate
        } else if members.len() < FEWEST {
            held.map_or(gate, |(at, _)| at)
        } else if opening && holder == Some(Side::Red) {
            prize
        } else {
            banner
        };
        for (troop, place) in line_up(members, goal, 2.0) {
            commands.insert(troop, Order::AttackMove(place));
        }
    }
}
