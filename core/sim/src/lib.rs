//! The simulation: a [`Game`] describes one, and a [`Sim`] runs it a tick at a time, with no window, clock or file.
//!
//! ```
//! use verbatick_core::{Body, Collider, Game, Sim, TickInput, Transform};
//! use verbatick_ecs::Commands;
//!
//! fn drop_a_ball(mut commands: Commands) {
//!     commands.spawn((Transform::IDENTITY, Body::dynamic(), Collider::circle(4.0)));
//! }
//!
//! let game = Game::new("fall", 320, 180).startup(drop_a_ball);
//! let (mut first, mut second) = (Sim::new(&game, 7)?, Sim::new(&game, 7)?);
//! for _ in 0..60 {
//!     first.step(&TickInput::idle())?;
//!     second.step(&TickInput::idle())?;
//! }
//! assert_eq!(first.hash()?, second.hash()?);
//! # Ok::<(), verbatick_core::Error>(())
//! ```

mod animation;
mod assets;
mod bodies;
mod camera;
mod display;
mod drawing;
mod error;
mod feature;
mod game;
mod hooks;
mod input;
mod launch;
mod machine;
mod maps;
mod pacer;
mod particles;
mod rules;
mod saved;
mod scene;
mod sim;
mod sound;
mod sprite;
mod states;
mod storage;
mod symbol;
mod time;
mod timers;
mod transform;
mod tween;
pub mod ui;

pub use animation::*;
pub use assets::*;
pub use bodies::{
    Body, Collider, Collision, CollisionPhase, Contact, Footing, Gravity, Hit, Joint, JointBroken, Physics, Push,
    draw_physics,
};
pub use camera::*;
pub use display::{DisplaySettings, Overlays, WindowRequest};
pub use drawing::{Canvas, DebugView, FrameBuilder, Pen};
pub use error::Error;
pub use game::Game;
pub use hooks::*;
pub use input::*;
pub use launch::*;
pub use machine::*;
pub use maps::*;
pub use pacer::Pacer;
pub use particles::*;
pub use rules::{ANIMATION, CAMERAS, LEVELS, MACHINES, PARTICLES, PHYSICS, SOUND, TRANSFORMS, TWEENS};
pub use saved::SavedState;
pub use scene::{
    Actor, Background, ColliderForm, FromScene, Level, ObjectId, PathFollower, Prefab, Scene, SceneJoint, SceneLayer,
    SceneObject, Trigger, Triggered, load_scene, spawn_prefab, unload_scene,
};
pub use sim::{Quit, SIMULATION_VERSION, Sim};
pub use sound::*;
pub use sprite::{Sprite, SpriteMaterial, SpritePacking};
pub use states::*;
pub use storage::*;
pub use symbol::Symbol;
pub use time::{RealTime, Time, TimeScale};
pub use timers::*;
pub use transform::{Transform, WorldTransform};
pub use tween::*;
pub use verbatick_ecs::{nearest, suggest};
pub use verbatick_physics::{BodyKind, Character, JointKind, JointState, Limits, Motor, Shape, Spring};
