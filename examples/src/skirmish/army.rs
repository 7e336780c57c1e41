//! What the armies are made of, and how they line up.

use super::field::{KEEP_RADIUS, KEEPS, open_ground};
use verbatick::prelude::*;

/// Troops on each side at the start, and the most that recruiting makes up to.
pub(super) const ARMY: usize = 250;
const SPACING: f32 = 14.0;

/// An army.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    /// The player's.
    Blue,
    /// The opponent's.
    Red,
}

impl Side {
    pub(super) fn foe(self) -> Self {
        if self == Self::Blue { Self::Red } else { Self::Blue }
    }

    /// Where its keep stands.
    pub fn keep(self) -> Vec2 {
        KEEPS[self as usize]
    }
}

/// In the order of a formation's ranks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Fast, and beats archers.
    Rider,
    /// Beats riders.
    Pike,
    /// Shoots from afar, and beats pikes.
    Archer,
    /// Stands still, and shoots.
    Keep,
}

pub(super) struct Stats {
    pub(super) health: f32,
    pub(super) speed: f32,
    pub(super) radius: f32,
    pub(super) reach: f32,
    pub(super) damage: f32,
    /// Seconds between blows.
    pub(super) reload: f32,
}

impl Kind {
    pub(super) fn stats(self) -> &'static Stats {
        match self {
            Self::Rider => &Stats { health: 120.0, speed: 72.0, radius: 6.0, reach: 12.0, damage: 9.0, reload: 0.8 },
            Self::Pike => &Stats { health: 100.0, speed: 44.0, radius: 5.0, reach: 19.0, damage: 8.0, reload: 1.0 },
            Self::Archer => &Stats { health: 50.0, speed: 42.0, radius: 5.0, reach: 115.0, damage: 5.0, reload: 1.5 },
            Self::Keep => {
                &Stats { health: 4e3, speed: 0.0, radius: KEEP_RADIUS, reach: 145.0, damage: 30.0, reload: 0.3 }
            }
        }
    }

    pub(super) fn damage_to(self, other: Self) -> f32 {
        let beats = matches!(
            (self, other),
            (Self::Pike, Self::Rider) | (Self::Rider, Self::Archer) | (Self::Archer, Self::Pike)
        );
        let glances_off = (self, other) == (Self::Archer, Self::Keep);
        self.stats().damage
            * if beats {
                2.0
            } else if glances_off {
                0.25
            } else {
                1.0
            }
    }
}

/// What never changes about a troop or a keep, so no tick hashes it again.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Unit {
    /// Whose it is.
    pub side: Side,
    /// What it is.
    pub kind: Kind,
    /// Which banner the opponent sends it to.
    pub company: u8,
}

/// A unit falls when this reaches 0.
#[derive(Clone, Serialize, Deserialize)]
pub struct Health(pub f32);

/// Marks the troops that the player's orders go to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Selected;

/// What a troop has been told to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Fight whatever comes in sight.
    Guard,
    /// Go there, and stop for nothing.
    Move(Vec2),
    /// Go there, and fight on the way.
    AttackMove(Vec2),
    /// Chase this foe, and no other.
    Attack(Entity),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Combat {
    pub(super) target: Option<Entity>,
    /// Where the target was last seen, and whether it is in reach.
    pub(super) mark: Vec2,
    pub(super) in_reach: bool,
    /// Seconds until the next blow.
    pub(super) wait: f32,
}

pub(super) fn enlist(commands: &mut Commands, unit: Unit, at: Vec2) {
    let mut pose = Transform::at(at);
    pose.angle = if unit.side == Side::Blue { 0.0 } else { std::f32::consts::PI };
    commands.spawn((unit, pose, Health(unit.kind.stats().health), Order::Guard, Combat::default()));
}

/// The kind of a company's nth troop.
pub(super) fn nth_kind(n: usize) -> Kind {
    [Kind::Pike, Kind::Archer, Kind::Pike, Kind::Rider, Kind::Archer][n % 5]
}

pub(super) fn muster(mut commands: Commands) {
    for side in [Side::Blue, Side::Red] {
        enlist(&mut commands, Unit { side, kind: Kind::Keep, company: 1 }, side.keep());
        let ahead = (side.foe().keep() - side.keep()).normalize();
        for company in 0..3 {
            let centre = side.keep() + ahead * 190.0 + vec2(0.0, 155.0 * (f32::from(company) - 1.0));
            let troops = (usize::from(company)..ARMY).step_by(3).map(|n| (nth_kind(n), nth_kind(n), centre - ahead));
            for (kind, at) in line_up(troops.collect(), centre, 1.2) {
                enlist(&mut commands, Unit { side, kind, company }, at);
            }
        }
    }
}

/// Gives each troop a place in a block around `goal`, which faces the way they go and is `shape` times as wide as deep.
pub(super) fn line_up<T: Copy>(mut troops: Vec<(T, Kind, Vec2)>, goal: Vec2, shape: f32) -> Vec<(T, Vec2)> {
    let count = troops.len().max(1);
    let centre = troops.iter().map(|troop| troop.2).sum::<Vec2>() / count as f32;
    let ahead = (goal - centre).normalize_or(Vec2::X);
    let files = (count as f32 * shape).sqrt().ceil() as usize;
    let ranks = count.div_ceil(files);
    // Those in front stay in front, and those on the left stay on the left, so that few paths cross.
    troops.sort_by(|a, b| (a.1 as u8).cmp(&(b.1 as u8)).then(b.2.dot(ahead).total_cmp(&a.2.dot(ahead))));
    let mut places = Vec::new();
    for (rank, troops) in troops.chunks_mut(files).enumerate() {
        troops.sort_by(|a, b| ahead.perp_dot(a.2).total_cmp(&ahead.perp_dot(b.2)));
        for (file, troop) in troops.iter().enumerate() {
            let offset = vec2((ranks - 1) as f32 / 2.0 - rank as f32, file as f32 - (troops.len() - 1) as f32 / 2.0);
            places.push((troop.0, open_ground(goal + ahead.rotate(offset) * SPACING)));
        }
    }
    places
}
