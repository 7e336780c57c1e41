//! Physics as components. They are the truth; the solver's world is a cache that follows them.

mod body;
mod collider;
mod collision;
mod links;
mod queries;
mod step;

pub use body::{Body, Gravity};
pub use collider::Collider;
pub use collision::{Collision, CollisionPhase};
pub use queries::{Contact, Physics};
pub(crate) use step::{PhysicsCache, step_physics};
