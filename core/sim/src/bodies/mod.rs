//! Physics as components. They are the truth; the solver's world is a cache that follows them.

mod body;
mod collider;
mod collision;
mod debug;
mod joint;
mod push;
mod queries;
mod step;
mod sync;

pub use body::{Body, Gravity};
pub use collider::Collider;
pub use collision::{Collision, CollisionPhase};
pub use debug::draw_physics;
pub(crate) use debug::draw_physics_lines;
pub use joint::{Joint, JointBroken};
pub use push::Push;
pub use queries::{Contact, Footing, Hit, Physics};
pub(crate) use step::{PhysicsCache, step_physics};
