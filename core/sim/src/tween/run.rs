use std::cell::Cell;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Component, Entity, World};

use super::field::Fields;
use super::play::Stage;
use super::steer::{Helm, Steered};
use super::{Ease, Tween};
use crate::error::describe;
use crate::timers::step;
use crate::{Animation, Assets, Camera, Error, RealTime, Sprite, Symbol, Time, Transform, WorldTransform};

/// The event of a whole [`Tween`] that has ended, or of a [named](Tween::named) part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TweenFinished {
    /// What it played on.
    pub entity: Entity,
    /// Its name, or else empty.
    pub name: Symbol,
}

/// Gives `visit` the whole world for each entity that has a `T`, and names the entity in its error.
pub(crate) fn for_each_with<T: Component>(
    world: &mut World,
    mut visit: impl FnMut(&mut World, Entity) -> Result<(), String>,
) -> Result<(), Error> {
    thread_local! {
        /// Empty between calls. Only its memory is kept.
        static SPARE: Cell<Vec<Entity>> = const { Cell::new(Vec::new()) };
    }
    let mut entities = SPARE.take();
    entities.extend(world.query::<Entity>().with::<T>());
    let outcome = entities.drain(..).try_for_each(|entity| {
        visit(world, entity)
            .map_err(|cause| Error::invalid(format!("{}: {cause}", describe(entity, world.name(entity)))))
    });
    SPARE.set(entities);
    outcome
}

pub(super) fn play_tweens(world: &mut World) -> Result<(), Error> {
    let time = Time::of(world);
    if time.scale() > 0.0 {
        for_each_with::<Steered>(world, |world, entity| {
            if !world.has::<Tween>(entity) {
                Helm::take(world, entity);
            }
            Ok(())
        })?;
    }
    let mut fields = None;
    for_each_with::<Tween>(world, |world, entity| {
        play(fields.get_or_insert_with(|| world.resource::<Fields>().clone()), world, entity, time)
    })
}

fn play(fields: &Fields, world: &mut World, entity: Entity, time: Time) -> Result<(), String> {
    let seconds = step(if world.has::<RealTime>(entity) { time.real() } else { time });
    let Some(tween) = world.get::<Tween>(entity).filter(|_| seconds > 0.0) else { return Ok(()) };
    if tween.progress.is_fresh() {
        let checked = tween.check(fields);
        if checked.is_err() && world.resource::<Assets>().vocabulary.ignore_unknown {
            // Its field may be in the code of a game that is not here.
            world.remove::<Tween>(entity);
            return Ok(());
        }
        checked?;
        add_implied_components(world, entity);
    }
    let helm = Helm::take(world, entity);
    let mut tween = world.get_mut(entity).map(std::mem::take::<Tween>).unwrap_or_default();
    let mut stage =
        Stage { world, entity, fields, tick_rate: time.tick_rate(), steps: 0, jumped: false, despawn: false };
    let outcome = tween.advance(seconds, false, Ease::Linear, &mut stage);
    let Stage { jumped, despawn, .. } = stage;
    if let Ok(Some(_)) = outcome {
        world.remove::<Tween>(entity);
        if tween.name.is_none() {
            world.send(TweenFinished { entity, name: Symbol::default() });
        }
    } else {
        world.insert(entity, tween);
    }
    if despawn {
        world.despawn(entity);
    } else if jumped {
        world.get_mut::<WorldTransform>(entity).into_iter().for_each(WorldTransform::snap);
    } else if let Some(helm) = helm.filter(|_| time.dt() > 0.0) {
        helm.steer(world, entity, time.dt());
    }
    outcome.map(drop)
}

/// The engine would add these too, but only later in the tick.
fn add_implied_components(world: &mut World, entity: Entity) {
    if world.has::<Animation>(entity) && !world.has::<Sprite>(entity) {
        world.insert(entity, Sprite::default());
    }
    if world.has::<Camera>(entity) && !world.has::<Transform>(entity) {
        world.insert(entity, Transform::IDENTITY);
    }
}
