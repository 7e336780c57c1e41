//! Shots, damage, and what is left when something is destroyed.

use verbatick::prelude::*;

use super::{GLOW_LAYER, GROUND_LAYER, Hero, Mission, effects};

/// The collision category of whatever stops every shot. It is the default, so levels' walls have it.
pub const WALLS: u32 = 1;
pub(super) const HEROES: u32 = 2;
/// The collision category of crawlers, nests and turrets.
pub const FOES: u32 = 4;

/// Whatever has this can be hurt.
#[derive(Clone, Serialize, Deserialize)]
pub struct Health {
    /// What is left.
    pub now: u32,
    /// What it can have.
    pub most: u32,
    /// Nothing hurts while this cools down from the last hit.
    shield: Option<Cooldown>,
}

impl Health {
    pub(super) fn new(most: u32) -> Self {
        Self { now: most, most, shield: None }
    }

    pub(super) fn shielded(most: u32, now: u32) -> Self {
        Self { now, most, shield: Some(Cooldown::new(1.0)) }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hurt {
    pub(super) who: Entity,
    pub(super) damage: u32,
}

/// What happens when its health runs out.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Remains {
    pub(super) points: u32,
    /// The radius in which it hurts others. With 0 it only splatters.
    pub(super) blast: f32,
    pub(super) gift: Option<Gift>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Gift {
    Heart,
    Triple,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Side {
    Heroes,
    Foes,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Shot {
    pub(super) side: Side,
    velocity: Vec2,
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Health>("health")
        .component::<Remains>("remains")
        .component::<Gift>("gift")
        .component::<Shot>("shot")
        .event::<Hurt>("hurt")
        .system(fly.after(PHYSICS))
        .system(suffer.after(PHYSICS))
        .system(perish.after(PHYSICS))
}

/// A body for whatever walks: it pushes and is pushed, and stays upright.
pub(super) fn walker() -> Body {
    let mut body = Body::dynamic();
    body.lock_rotation = true;
    body
}

pub(super) fn toward(angle: f32) -> Vec2 {
    vec2(cos(angle), sin(angle))
}

/// A picture from `things.png`.
pub(super) fn thing(column: u8) -> Sprite {
    Sprite::new("things.png").with_source(Rect::new(12.0 * f32::from(column), 0.0, 12.0, 12.0))
}

pub(super) fn fire(commands: &mut Commands, side: Side, from: Vec2, angle: f32) {
    let (speed, seconds, picture) = if side == Side::Heroes { (300.0, 0.6, 3) } else { (85.0, 3.0, 4) };
    commands.spawn((
        Shot { side, velocity: toward(angle) * speed },
        Transform::at(from).with_angle(angle),
        thing(picture).with_layer(GLOW_LAYER),
        Lifetime::new(seconds),
        FromScene::default(),
    ));
    commands.send(Burst::new(effects::flash(), from + toward(angle) * 12.0, 3));
}

/// A shot has no body. It sweeps a small circle along its way, so that it cannot skip over anything.
fn fly(
    shots: Query<(Entity, &Shot, &mut Transform)>,
    (physics, time): (Physics, Time),
    mut commands: Commands,
) -> Result<(), verbatick::Error> {
    for (entity, shot, at) in shots {
        let targets = if shot.side == Side::Heroes { FOES } else { HEROES };
        let step = shot.velocity * time.dt();
        if let Some(hit) = physics.only(WALLS | targets).cast_shape(&Shape::circle(3.0), at.position, step)? {
            commands.despawn(entity);
            commands.send(Hurt { who: hit.other, damage: 1 });
            commands.send(Burst::new(effects::sparks(), at.position, 5));
        }
        at.position += step;
    }
    Ok(())
}

fn suffer(
    hurts: EventReader<Hurt>,
    mut victims: Query<(&mut Health, &Transform, Option<&mut MachineState>, Has<Hero>)>,
    mut cameras: Query<&mut Camera>,
    (time, states): (Time, Res<GameStates>),
    mut commands: Commands,
) {
    for &Hurt { who, damage } in hurts {
        let Some((health, at, state, is_hero)) = victims.get_mut(who) else { continue };
        let spared = health.now == 0 || (is_hero && !states.is("playing"));
        if spared || health.shield.as_mut().is_some_and(|shield| !shield.try_use(time)) {
            continue;
        }
        health.now = health.now.saturating_sub(if is_hero { 1 } else { damage });
        if let Some(state) = state {
            state.send(if health.now == 0 { "killed" } else { "hit" });
        }
        let blush = Tween::between(Field::TINT, Color::hex(0xff4040), Color::WHITE, 0.2);
        commands.insert(who, if is_hero { blush.repeat(5) } else { blush });
        commands.send(Sound::new(if is_hero { "hurt.wav" } else { "hit.wav" }).at(at.position));
        if is_hero {
            (&mut cameras).into_iter().for_each(|camera| camera.shake(0.6));
        }
    }
}

fn perish(
    (doomed, others): (Query<(Entity, &Health, &Remains, &Transform)>, Query<(Entity, &Transform), With<Health>>),
    mut cameras: Query<&mut Camera>,
    mut mission: ResMut<Mission>,
    mut commands: Commands,
) {
    for (entity, _, remains, at) in doomed.iter().filter(|(_, health, ..)| health.now == 0) {
        commands.despawn(entity);
        mission.score += remains.points;
        if remains.blast > 0.0 {
            effects::explode(&mut commands, at.position, remains.blast);
            (&mut cameras).into_iter().for_each(|camera| camera.shake(0.7));
        } else {
            effects::splatter(&mut commands, at.position);
        }
        for (who, _) in others.iter().filter(|(_, other)| other.position.distance(at.position) < remains.blast) {
            commands.send(Hurt { who, damage: 10 });
        }
        if let Some(gift) = remains.gift {
            let look = thing(gift as u8).with_layer(GROUND_LAYER).with_depth(1.0);
            let bob = Tween::by(Field::Y, -3.0, 0.4).ease(Ease::InOutSine).ping_pong().looping();
            commands.spawn((gift, Transform::at(at.position), look, bob, FromScene::default()));
        }
    }
}
