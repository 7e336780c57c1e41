//! Deterministic 2D rigid-body physics.
//!
//! The same calls give the same bits on every platform, at any SIMD width, and after a clone or a serde round trip.
//! X points right and Y down, in whatever unit suits the caller.
//!
//! ```
//! use verbatick_physics::{BodyDef, BodyKind, ColliderDef, Settings, Shape, World, vec2};
//!
//! // Pixels, at 50 to the metre.
//! let mut world = World::new(Settings::new(vec2(0.0, 500.0), 50.0))?;
//! let ground = world.add_body(&BodyDef::new(BodyKind::Static).at(vec2(0.0, 210.0)))?;
//! world.add_collider(ground, &ColliderDef::new(Shape::rect(400.0, 20.0)))?;
//! let ball = world.add_body(&BodyDef::new(BodyKind::Dynamic))?;
//! world.add_collider(ball, &ColliderDef::new(Shape::circle(8.0)))?;
//!
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.body(ball).unwrap().position.y - 192.0).abs() < 0.1);
//! # Ok::<(), verbatick_physics::Error>(())
//! ```

mod body;
mod character;
mod collide;
mod collider;
mod contact;
mod debug;
mod error;
mod events;
mod forces;
mod geometry;
mod ids;
mod joint;
mod query;
mod save;
mod settings;
mod shape;
mod sleep;
mod solver;
mod step;
mod store;
mod team;
mod tiles;
mod world;

pub use body::{BodyDef, BodyKind, BodyState};
pub use character::{Character, CharacterState, Ground};
pub use collider::ColliderDef;
pub use contact::ContactState;
pub use debug::{DebugKind, DebugLine};
pub use error::Error;
pub use events::{Event, EventKind, Party};
pub use ids::{BodyId, ColliderId, JointId};
pub use joint::{BrokenJoint, JointDef, JointKind, JointState, Limits, Motor, Spring};
pub use query::{Filter, Hit};
pub use save::STATE_VERSION;
pub use settings::Settings;
pub use shape::Shape;
pub use verbatick_math::{Rect, Vec2, vec2};
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/physics-engine.md")]
struct Manual;
