//! From the record to the particles of one frame.

use std::ops::Range;

use verbatick_draw::{Color, Particle};
use verbatick_ecs::World;
use verbatick_math::{Rect, Vec2, atan2, lerp, max, vec2};

use super::flight::{Lot, fly, heading};
use super::record::{Cloud, MOST_EFFECTS, MOST_PARTICLES, Record, Run};
use super::{Emitter, ParticleEffect};
use crate::camera::Shot;
use crate::tween::blend;
use crate::{Time, WorldTransform};

/// The steps in which a particle goes through its colours.
const SHADES: usize = 256;

/// What a camera sees, and when.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) shot: Shot,
    pub(crate) visible: Rect,
    pub(crate) fraction: f32,
}

/// Calls `draw` for each effect on the camera's layers, with a function from the size of its image to the particles
/// that are in sight.
pub(crate) fn show_particles(
    world: &World,
    sight: Sight,
    mut draw: impl FnMut(&ParticleEffect, &mut dyn FnMut(Vec2) -> Vec<Particle>),
) {
    // A save can hold more than a tick would allow.
    let mut allowed = 2 * MOST_PARTICLES as u32;
    for cloud in world.resource::<Record>().clouds.iter().take(MOST_EFFECTS) {
        if (sight.shot.layers.0..=sight.shot.layers.1).contains(&cloud.effect.layer) && cloud.effect.check().is_ok() {
            draw(&cloud.effect, &mut |image_size| show(world, cloud, sight, image_size, &mut allowed));
        }
    }
}

fn show(world: &World, cloud: &Cloud, sight: Sight, image_size: Vec2, allowed: &mut u32) -> Vec<Particle> {
    let time = Time::of(world);
    let now = cloud.clock(time).play_ticks_at(sight.fraction);
    let mut painter = Painter::new(&cloud.effect, sight, image_size, time.tick_rate() as f32);
    for run in &cloud.runs {
        let alive = run.born_between(now - cloud.longest_life(time), now);
        let alive = alive.start..alive.start + (alive.len() as u32).min(*allowed);
        *allowed -= alive.len() as u32;
        let mut run = *run;
        if let Some(owner) = run.owner {
            let carrier = world.get::<WorldTransform>(owner).filter(|_| world.has::<Emitter>(owner));
            run.pose = carrier.map_or(run.pose, |carrier| carrier.interpolated(sight.fraction));
            (run.velocity, run.turn) = (Vec2::ZERO, 0.0);
        }
        // Counting from the oldest that lives keeps the sums small, however long the run has been going.
        let skipped = f64::from(alive.start) * f64::from(run.gap);
        run.pose.position += run.velocity * skipped as f32;
        run.pose.angle += (f64::from(run.turn) * skipped % std::f64::consts::TAU) as f32;
        if !alive.is_empty() && painter.may_see(&run, alive.len()) {
            painter.paint(&run, alive, (now - run.born - skipped) as f32);
        }
    }
    painter.particles
}

struct Painter<'a> {
    effect: &'a ParticleEffect,
    sight: Sight,
    tick_rate: f32,
    /// Height over width, where the effect has no frames.
    aspect: f32,
    /// How far a particle's edge can get from its start, on its own speed.
    range: f32,
    /// Each is mixed when it is first needed.
    shades: [Option<Color>; SHADES],
    particles: Vec<Particle>,
}

impl<'a> Painter<'a> {
    fn new(effect: &'a ParticleEffect, sight: Sight, image_size: Vec2, tick_rate: f32) -> Self {
        let aspect = aspect_of(image_size);
        let tallest = effect.frames.iter().map(|frame| aspect_of(frame.size())).fold(max(aspect, 1.0), max);
        let widest = effect.size.most() * effect.sizes.iter().copied().fold(1.0, max);
        let seconds = effect.life.most() + effect.streak;
        let range = (effect.speed.most() + 0.5 * effect.gravity.length() * seconds) * seconds + widest * tallest;
        Self { effect, sight, tick_rate, aspect, range, shades: [None; SHADES], particles: Vec::new() }
    }

    fn may_see(&self, run: &Run, count: usize) -> bool {
        let effect = self.effect;
        let births = Rect::from_corners(run.pose.position, run.pose.position + run.velocity * (run.gap * count as f32));
        let inherited = run.velocity.length() * self.tick_rate * effect.inherit.abs();
        let shape = effect.shape.reach() * run.pose.scale.abs().max_element();
        let reach = self.range + shape + inherited * (effect.life.most() + effect.streak);
        births.grown(reach + 1.0).overlaps(self.sight.visible)
    }

    /// The first of `indices` is `oldest` ticks old, and was born at the run's pose.
    fn paint(&mut self, run: &Run, indices: Range<u32>, oldest: f32) {
        let (effect, pose, visible) = (self.effect, run.pose, self.sight.visible);
        let (middle, half_view, tick) = (visible.center(), visible.size() * 0.5, 1.0 / self.tick_rate);
        let mirror = Vec2::select(pose.scale.cmplt(Vec2::ZERO), Vec2::NEG_ONE, Vec2::ONE);
        let (first_axis, inherited) = (heading(pose.angle), run.velocity * (self.tick_rate * effect.inherit));
        let frames = if effect.image.is_some() { &effect.frames[..] } else { &[] };
        self.particles.reserve(indices.len());
        for (order, index) in indices.enumerate() {
            let (lot, later) = (Lot::of(run.seed, index), order as f32 * run.gap);
            let (age, life) = (max((oldest - later) * tick, 0.0), effect.life.at(lot.life));
            if age >= life {
                continue;
            }
            let (lived, facing) = (age / life, pose.angle + run.turn * later);
            let axis = if run.turn == 0.0 { first_axis } else { heading(facing) };
            let (start, thrown) = lot.launch(effect);
            let (flown, velocity) = fly(axis.rotate(thrown * mirror) + inherited, effect.gravity, effect.drag, age);
            let mut position = pose.position + run.velocity * later + axis.rotate(start * pose.scale) + flown;

            let frame = ((if effect.animated { lived } else { lot.frame }) * frames.len() as f32) as u32;
            let aspect = frames.get(frame as usize).map_or(self.aspect, |frame| aspect_of(frame.size()));
            let width = effect.size.at(lot.size) * along(&effect.sizes, lived, lerp).unwrap_or(1.0);
            let stretch = if effect.streak > 0.0 { velocity.length() * effect.streak } else { 0.0 };
            let size = vec2(width + stretch, width * aspect);
            // What is not finite fails this too.
            if !(((position - middle).abs() - (size.x + size.y)).cmplt(half_view).all() && size.is_finite()) {
                continue;
            }
            let angle = match effect.image {
                _ if effect.streak > 0.0 => atan2(velocity.y, velocity.x),
                Some(_) => facing + pose.handedness() * (effect.angle.at(lot.angle) + effect.spin.at(lot.spin) * age),
                None => 0.0,
            };
            if self.sight.shot.pixel.is_some() {
                position = self.sight.shot.snapped(position - size * 0.5) + size * 0.5;
            }
            let color = self.shade(lived);
            self.particles.push(Particle::new(position, width, color).size(size).angle(angle).frame(frame));
        }
    }

    #[inline(always)]
    fn shade(&mut self, lived: f32) -> Color {
        let last = (SHADES - 1) as f32;
        let step = ((lived * last + 0.5) as u32 as usize).min(SHADES - 1);
        *self.shades[step]
            .get_or_insert_with(|| along(&self.effect.colors, step as f32 / last, blend).unwrap_or_default())
    }
}

#[inline(always)]
fn aspect_of(size: Vec2) -> f32 {
    if size.x > 0.0 && size.y > 0.0 { size.y / size.x } else { 1.0 }
}

/// The value at `share` of the way along evenly spaced ones.
#[inline(always)]
fn along<T: Copy>(values: &[T], share: f32, mix: impl Fn(T, T, f32) -> T) -> Option<T> {
    let place = share * values.len().checked_sub(1)? as u32 as f32;
    let (index, last) = (place as u32, values.len() - 1);
    let value = |index: u32| values[(index as usize).min(last)];
    Some(mix(value(index), value(index + 1), place - index as f32))
}
