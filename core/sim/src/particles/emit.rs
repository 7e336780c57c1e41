//! Notes each tick's births, and forgets what has died.

use verbatick_ecs::{Commands, Entity, EventReader, Has, Name, Query, ResMut};
use verbatick_math::{Vec2, wrap_angle};

use super::record::{MOST_PARTICLES, Record, Run};
use super::{Burst, Emitter};
use crate::error::describe;
use crate::{Error, RealTime, Time, Transform, WorldTransform};

type Emitters<'w> = Query<'w, (Entity, &'static Emitter, Option<&'static WorldTransform>, Has<RealTime>)>;

pub(super) fn emit_particles(
    mut record: ResMut<Record>,
    (emitters, names): (Emitters, Query<&Name>),
    bursts: EventReader<Burst>,
    time: Time,
    mut commands: Commands,
) -> Result<(), Error> {
    if emitters.is_empty() && bursts.is_empty() && record.clouds.is_empty() && record.feeds.is_empty() {
        return Ok(());
    }
    forget(&mut record, &emitters, time);
    for (entity, emitter, pose, real_time) in &emitters {
        let emitted = match pose {
            Some(pose) => emit(&mut record, (entity, emitter, pose), real_time, time),
            None => Err("an `Emitter` needs a `Transform`".into()),
        };
        let described = || describe(entity, names.get(entity).map(Name::as_str));
        emitted.map_err(|cause| Error::invalid(format!("{}: {cause}", described())))?;
        if emitter.burst > 0 {
            commands.run(move |world| world.get_mut::<Emitter>(entity).into_iter().for_each(|spent| spent.burst = 0));
        }
    }
    for burst in bursts.iter().filter(|burst| burst.count > 0) {
        let clock = if burst.real_time { time.real() } else { time };
        let run = at_once(burst.count, burst.at, burst.velocity / time.tick_rate() as f32, clock);
        let added = record.add(&burst.effect, burst.real_time, run, None);
        added.map_err(|cause| Error::invalid(format!("a burst at {}: {cause}", burst.at.position)))?;
    }
    match count_alive(&record, time) {
        ..=MOST_PARTICLES => Ok(()),
        alive => Err(Error::invalid(format!(
            "{alive} particles are in the air, and the most is {MOST_PARTICLES}; lower a rate, a burst or a life"
        ))),
    }
}

fn end_of_tick(clock: Time) -> f64 {
    clock.play_ticks() + f64::from(clock.scale())
}

fn at_once(count: u32, pose: Transform, velocity: Vec2, clock: Time) -> Run {
    Run { seed: 0, count, born: end_of_tick(clock), gap: 0.0, pose, velocity, turn: 0.0, owner: None }
}

fn is_flowing(emitter: &Emitter) -> bool {
    emitter.emitting && emitter.rate != 0.0
}

fn emit(
    record: &mut ResMut<Record>,
    (entity, emitter, pose): (Entity, &Emitter, &WorldTransform),
    real_time: bool,
    time: Time,
) -> Result<(), String> {
    let blame = |cause| format!("emitter.{cause}");
    let clock = if real_time { time.real() } else { time };
    let (from, to, span) = (pose.interpolated(0.0), pose.get(), clock.scale());
    let pace = if span > 1e-6 { 1.0 / span } else { 0.0 };
    let (velocity, turn) = ((to.position - from.position) * pace, wrap_angle(to.angle - from.angle) * pace);
    let owner = emitter.effect.local.then_some(entity);
    if is_flowing(emitter) && span > 0.0 {
        /// Keeps rounding from bringing a birth that is due as the tick ends into this tick.
        const SLACK: f64 = 1e-6;

        emitter.check_rate().map_err(blame)?;
        let mut feed = record.feeds.get(&entity).copied().unwrap_or_default();
        let per_tick = f64::from(emitter.rate) / f64::from(time.tick_rate());
        let count = (per_tick * f64::from(span) - feed.wait - SLACK).ceil() as u32;
        if count > 0 {
            let first = feed.wait / per_tick;
            let start = if owner.is_some() { to } else { from.lerp(&to, first as f32 * pace) };
            let (born, gap) = (clock.play_ticks() + first, (1.0 / per_tick) as f32);
            let run = Run { seed: 0, count, born, gap, pose: start, velocity, turn, owner };
            feed.run = Some(record.add(&emitter.effect, real_time, run, feed.run).map_err(blame)?);
        }
        feed.wait += f64::from(count) - per_tick * f64::from(span);
        record.feeds.insert(entity, feed);
    }
    if emitter.burst > 0 {
        let run = Run { owner, ..at_once(emitter.burst, to, velocity, clock) };
        record.add(&emitter.effect, real_time, run, None).map_err(blame)?;
    }
    Ok(())
}

/// Drops the runs that no frame of this tick can show, and keeps local ones with their emitters. It writes only if
/// there is something to change, so that the record keeps its hash.
fn forget(record: &mut ResMut<Record>, emitters: &Emitters, time: Time) {
    let flows = |entity: &Entity| emitters.get(*entity).is_some_and(|(_, emitter, ..)| is_flowing(emitter));
    if !record.feeds.keys().all(flows) {
        record.feeds.retain(|entity, _| flows(entity));
    }
    let carrier = |run: &Run| Some(emitters.get(run.owner?)?.2?.get());
    let is_left = |run: &Run| carrier(run).is_some_and(|pose| pose != run.pose);
    for index in 0..record.clouds.len() {
        let cloud = &record.clouds[index];
        let oldest = cloud.clock(time).play_ticks() - cloud.longest_life(time);
        let lives = |run: &Run| run.last_birth() >= oldest;
        if cloud.runs.iter().any(|run| !lives(run) || is_left(run)) {
            let runs = &mut record.clouds[index].runs;
            runs.retain(lives);
            runs.iter_mut().for_each(|run| run.pose = carrier(run).unwrap_or(run.pose));
        }
    }
    if record.clouds.iter().any(|cloud| cloud.runs.is_empty()) {
        record.clouds.retain(|cloud| !cloud.runs.is_empty());
    }
}

fn count_alive(record: &Record, time: Time) -> u64 {
    let alive = record.clouds.iter().flat_map(|cloud| {
        let oldest = end_of_tick(cloud.clock(time)) - cloud.longest_life(time);
        cloud.runs.iter().map(move |run| run.born_between(oldest, f64::INFINITY).len() as u64)
    });
    alive.sum()
}
