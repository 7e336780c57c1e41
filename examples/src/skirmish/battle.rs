//! Troops carry out their orders, banners change hands, and a keep falls.

use super::army::{ARMY, Combat, Health, Kind, Order, Side, Unit, enlist, nth_kind};
use super::field::{BANNER_RADIUS, BANNERS, Grid, open_ground};
use super::look::tint;
use verbatick::prelude::*;

const SIGHT: f32 = 145.0;
/// How close two troops stand before they push each other apart.
const ELBOW_ROOM: f32 = 11.0;
/// Each troop looks around once in so many ticks, in turn.
const GLANCE: u64 = 10;

/// How the battle stands.
#[derive(Clone, Serialize, Deserialize)]
pub struct Battle {
    pub(super) seconds: f32,
    pub(super) banners: [Option<Side>; 3],
    /// Set when a keep or a whole army falls.
    pub winner: Option<Side>,
    /// Goes off when banners are counted and recruits come.
    pub(super) roll_call: Timer,
    /// Goes off when the opponent gives orders.
    pub(super) council: Timer,
}

impl Default for Battle {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            banners: [None; 3],
            winner: None,
            roll_call: Timer::every(2.0),
            council: Timer::every(4.0),
        }
    }
}

impl Battle {
    /// A keep can be hurt only while its foe holds two of the banners.
    pub(super) fn is_exposed(&self, side: Side) -> bool {
        self.banners.iter().filter(|holder| **holder == Some(side.foe())).count() >= 2
    }

    /// As in "1:07".
    pub(super) fn clock(&self) -> String {
        format!("{}:{:02}", self.seconds as u32 / 60, self.seconds as u32 % 60)
    }
}

/// Where the last few hundred fell.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Fallen(pub(super) Vec<(Vec2, Side)>);

pub(super) fn aim(
    units: Query<(Entity, &Unit, &Transform)>,
    fighters: Query<(&Unit, &Transform, &Order, &mut Combat)>,
    time: Time,
) {
    let mut armies = [Grid::new(72.0), Grid::new(72.0)];
    for (entity, unit, pose) in &units {
        armies[unit.side as usize].add(entity, pose.position);
    }
    for (turn, (unit, pose, order, combat)) in (time.tick()..).zip(fighters) {
        match *order {
            Order::Move(_) => combat.target = None,
            Order::Attack(foe) => combat.target = Some(foe),
            _ if turn % GLANCE == 0 => {
                let mut nearest = (None, f32::MAX);
                armies[unit.side.foe() as usize].around(pose.position, SIGHT, |foe, _, distance| {
                    if distance < nearest.1 {
                        nearest = (Some(foe), distance);
                    }
                });
                combat.target = nearest.0;
            }
            _ => {}
        }
    }
}

pub(super) fn fight(
    fighters: Query<(&Unit, &Transform, &mut Order, &mut Combat)>,
    mut victims: Query<(&Unit, &Transform, &mut Health)>,
    battle: Res<Battle>,
    mut rng: ResMut<Rng>,
    time: Time,
) {
    let dt = time.dt();
    for (unit, pose, order, combat) in fighters {
        combat.wait = math::max(combat.wait - dt, 0.0);
        let Some((foe, foe_pose, health)) = combat.target.and_then(|target| victims.get_mut(target)) else {
            if let Order::Attack(_) = order {
                *order = Order::Guard;
            }
            (combat.target, combat.in_reach) = (None, false);
            continue;
        };
        let stats = unit.kind.stats();
        combat.mark = foe_pose.position;
        combat.in_reach = pose.position.distance(combat.mark) <= stats.reach + foe.kind.stats().radius;
        if combat.in_reach && combat.wait == 0.0 {
            if foe.kind != Kind::Keep || battle.is_exposed(foe.side) {
                health.0 -= unit.kind.damage_to(foe.kind) * rng.range(0.7..1.3);
            }
            combat.wait = stats.reload;
        }
    }
}

pub(super) fn march(mut units: Query<(&Unit, &mut Transform, &mut Order, &Combat)>, time: Time) {
    let mut crowd = Grid::new(2.0 * ELBOW_ROOM);
    for (_, pose, _, _) in &mut units {
        crowd.add((), pose.position);
    }
    let dt = time.dt();
    for (unit, pose, order, combat) in units.into_iter().filter(|(unit, ..)| unit.kind != Kind::Keep) {
        let (at, stride) = (pose.position, unit.kind.stats().speed * dt);
        let goal = match *order {
            _ if combat.target.is_some() => Some(combat.mark),
            Order::Move(goal) | Order::AttackMove(goal) if at.distance(goal) > stride => Some(goal),
            _ => {
                *order = Order::Guard;
                None
            }
        };
        let mut step = Vec2::ZERO;
        crowd.around(at, ELBOW_ROOM, |(), toward, squared| {
            if squared > 0.0 {
                step -= toward * (ELBOW_ROOM / squared.sqrt() - 1.0);
            }
        });
        step *= math::min(12.0 * dt, 0.5);
        if let Some(way) = goal.and_then(|goal| (goal - at).try_normalize()) {
            pose.angle = math::atan2(way.y, way.x);
            if !combat.in_reach {
                // Against a wood, the way that is left runs along its edge.
                step += (open_ground(at + way * stride) - at).normalize_or(way.perp()) * stride;
            }
        }
        if step != Vec2::ZERO {
            pose.position = open_ground(at + step);
        }
    }
}

pub(super) fn bury(
    units: Query<(Entity, &Unit, &Transform, &Health)>,
    mut fallen: ResMut<Fallen>,
    mut battle: ResMut<Battle>,
    mut commands: Commands,
) {
    for (entity, unit, pose, _) in units.into_iter().filter(|(.., health)| health.0 <= 0.0) {
        commands.despawn(entity);
        let dust =
            ParticleEffect::default().with_drag(4.0).with_colors([Color::WHITE, tint(unit.side), Color::TRANSPARENT]);
        if unit.kind == Kind::Keep {
            battle.winner.get_or_insert(unit.side.foe());
            let rubble = dust.with_speed(60.0..700.0).with_size(4.0..12.0).with_life(0.8..2.5);
            commands.send(Burst::new(rubble, pose.position, 400).in_real_time());
        } else {
            commands.send(Burst::new(dust, pose.position, 8));
            fallen.0.push((pose.position, unit.side));
            if fallen.0.len() > 400 {
                fallen.0.remove(0);
            }
        }
    }
}

/// A banner goes to the side that stands alone around it, and each brings that side recruits.
pub(super) fn call_the_roll(
    units: Query<(&Unit, &Transform)>,
    mut battle: ResMut<Battle>,
    mut rng: ResMut<Rng>,
    time: Time,
    mut commands: Commands,
) {
    battle.seconds += time.dt();
    if !battle.roll_call.tick(time) {
        return;
    }
    for side in [Side::Blue, Side::Red] {
        let mut room = ARMY.saturating_sub(strength(&units, side));
        for (holder, banner) in battle.banners.iter_mut().zip(BANNERS) {
            let stands = |side| count_near(&units, side, banner, BANNER_RADIUS) > 0;
            if stands(side) && !stands(side.foe()) {
                *holder = Some(side);
            }
            if *holder == Some(side) && !stands(side.foe()) {
                for _ in 0..room.min(3) {
                    let (kind, company) = (nth_kind(rng.range(0..5u32) as usize), rng.range(0..3u32) as u8);
                    enlist(&mut commands, Unit { side, kind, company }, banner + rng.direction() * 20.0);
                    room -= 1;
                }
            }
        }
        if room == ARMY {
            battle.winner.get_or_insert(side.foe());
        }
    }
}

/// How many troops a side has.
pub(super) fn strength(units: &Query<(&Unit, &Transform)>, side: Side) -> usize {
    units.iter().filter(|(unit, _)| unit.side == side && unit.kind != Kind::Keep).count()
}

pub(super) fn count_near(units: &Query<(&Unit, &Transform)>, side: Side, at: Vec2, reach: f32) -> usize {
    units.iter().filter(|(unit, pose)| unit.side == side && pose.position.distance(at) < reach).count()
}
