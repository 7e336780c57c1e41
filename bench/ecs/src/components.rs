//! The components that all three libraries store.

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};
use verbatick_ecs::{Registry, World};

#[derive(Clone, Copy, Component, Serialize, Deserialize)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Component, Serialize, Deserialize)]
pub struct Velocity {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Component, Serialize, Deserialize)]
pub struct Health(pub i32);

impl Position {
    #[inline(always)]
    pub fn advance(&mut self, velocity: &Velocity) {
        self.x += velocity.x * (1.0 / 60.0);
        self.y += velocity.y * (1.0 / 60.0);
    }
}

/// Sums positions in a way that does not depend on their order.
pub fn checksum<'a>(positions: impl IntoIterator<Item = &'a Position>) -> u64 {
    positions.into_iter().map(|position| u64::from(position.x.to_bits()) + 3 * u64::from(position.y.to_bits())).sum()
}

/// The same scattered number for the same input.
pub fn scatter(number: u32) -> u32 {
    let mixed = number.wrapping_mul(0x9e37_79b9);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 8
}

pub fn mover(number: u32) -> (Position, Velocity) {
    (Position { x: (number % 1000) as f32, y: (number / 1000) as f32 }, Velocity { x: 1.0, y: (number % 7) as f32 })
}

pub fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.component::<Position>("position").component::<Velocity>("velocity").component::<Health>("health");
    registry
}

pub fn our_world() -> World {
    World::new(registry()).expect("the registry is sound")
}

/// A world of each library.
pub struct Worlds {
    pub ours: World,
    pub hecs: hecs::World,
    pub bevy: bevy_ecs::world::World,
}

impl Worlds {
    pub fn new(registry: Registry) -> Self {
        let ours = World::new(registry).expect("the registry is sound");
        Self { ours, hecs: hecs::World::new(), bevy: bevy_ecs::world::World::new() }
    }

    pub fn spawn<B: verbatick_ecs::Bundle + hecs::Bundle + bevy_ecs::bundle::Bundle + Copy>(&mut self, bundle: B) {
        self.ours.spawn(bundle);
        self.hecs.spawn(bundle);
        self.bevy.spawn(bundle);
    }

    pub fn assert_same_positions(&mut self) {
        let ours = checksum(self.ours.query::<&Position>());
        assert_eq!(ours, checksum(self.hecs.query_mut::<&Position>()), "hecs got other positions");
        assert_eq!(ours, checksum(self.bevy.query::<&Position>().iter(&self.bevy)), "bevy_ecs got other positions");
    }
}
