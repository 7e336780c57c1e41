//! Shapes and what can be asked of two of them. Nothing here knows of bodies or worlds.

mod aabb;
mod cast;
mod convex;
mod decompose;
mod manifold;
mod pose;

pub(crate) use aabb::Aabb;
pub(crate) use cast::{advance, cast};
pub(crate) use convex::{Convex, Moments};
pub(crate) use decompose::decompose;
pub(crate) use manifold::{Manifold, manifold, manifold_or_gap};
pub(crate) use pose::{Pose, unrotate};
