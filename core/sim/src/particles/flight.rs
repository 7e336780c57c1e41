//! The closed form of a particle's path.

use std::f32::consts::{PI, TAU};

use verbatick_math::{Rng, Vec2, exp, vec2};

use super::{ParticleEffect, SpawnShape};

/// A particle's random numbers, each from 0 to 1.
pub(super) struct Lot {
    pub(super) life: f32,
    speed: f32,
    direction: f32,
    pub(super) size: f32,
    pub(super) angle: f32,
    pub(super) spin: f32,
    place: Vec2,
    pub(super) frame: f32,
}

impl Lot {
    #[inline(always)]
    pub(super) fn of(seed: u32, index: u32) -> Self {
        let mut rng = Rng::new(u64::from(seed) << 32 | u64::from(index));
        let (first, second) = (rng.next_u64(), rng.next_u64());
        let take =
            |bits: u64, from: u32, count: u32| (bits >> from & ((1 << count) - 1)) as i32 as f32 / (1 << count) as f32;
        Self {
            life: take(first, 0, 16),
            speed: take(first, 16, 16),
            direction: take(first, 32, 20),
            size: take(first, 52, 12),
            angle: take(second, 0, 10),
            spin: take(second, 10, 10),
            place: vec2(take(second, 20, 16), take(second, 36, 16)),
            frame: take(second, 52, 12),
        }
    }

    /// Where it starts and its first velocity, in the emitter's frame.
    #[inline(always)]
    pub(super) fn launch(&self, effect: &ParticleEffect) -> (Vec2, Vec2) {
        let start = match effect.shape {
            SpawnShape::Point => Vec2::ZERO,
            SpawnShape::Circle(radius) => heading(self.place.x * TAU) * (radius * self.place.y.sqrt()),
            SpawnShape::Ring(radius) => heading(self.place.x * TAU) * radius,
            SpawnShape::Rect(size) => (self.place - 0.5) * size,
        };
        let velocity = heading(effect.direction.at(self.direction)) * effect.speed.at(self.speed);
        if !effect.outward {
            return (start, velocity);
        }
        (start, start.try_normalize().unwrap_or_else(|| heading(self.place.x * TAU)).rotate(velocity))
    }
}

/// How far it has gone after `age` seconds, and its velocity then: the solution of `v′ = gravity − drag × v`.
#[inline(always)]
pub(super) fn fly(velocity: Vec2, gravity: Vec2, drag: f32, age: f32) -> (Vec2, Vec2) {
    let x = drag * age;
    let (coasted, fallen) = if x < 0.25 {
        // The series, since the exact form loses all its digits as the drag goes to 0.
        let fall = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0))));
        (age * (1.0 - x * fall), age * age * fall)
    } else {
        let coasted = (1.0 - exp(-x)) / drag;
        (coasted, (age - coasted) / drag)
    };
    (velocity * coasted + gravity * fallen, velocity + (gravity - velocity * drag) * coasted)
}

/// The unit vector at `angle`, to about five places. It only adds and multiplies, so it is quick and portable.
#[inline(always)]
pub(super) fn heading(angle: f32) -> Vec2 {
    /// Adding this leaves no room for a fraction.
    const ROUNDER: f32 = 12_582_912.0;

    let turns = angle * (1.0 / TAU);
    let half = (turns - ((turns + ROUNDER) - ROUNDER)) * PI;
    let s = half * half;
    let sin = half * (1.0 - s * (1.0 / 6.0 - s * (1.0 / 120.0 - s * (1.0 / 5040.0 - s * (1.0 / 362_880.0)))));
    let cos = 1.0 - s * (0.5 - s * (1.0 / 24.0 - s * (1.0 / 720.0 - s * (1.0 / 40_320.0 - s * (1.0 / 3_628_800.0)))));
    vec2(cos * cos - sin * sin, 2.0 * sin * cos)
}
