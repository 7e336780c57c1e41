//! What a scene needs of an engine. All run at 60 Hz with 4 substeps, friction 0.6, density 1 and no sleeping.

use verbatick_math::Vec2;

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 10.0;
pub const FRICTION: f32 = 0.6;

/// A convex outline grown by a radius: one point for a circle, and two for a capsule lying along X.
#[derive(Clone)]
pub struct Form {
    pub points: Vec<Vec2>,
    pub radius: f32,
    /// The half size, if it is a rectangle, for engines that have a faster shape for those.
    pub half: Option<Vec2>,
}

impl Form {
    pub fn circle(radius: f32) -> Self {
        Self { points: vec![Vec2::ZERO], radius, half: None }
    }

    pub fn rect(half: Vec2) -> Self {
        let points = [-half, half * Vec2::new(1.0, -1.0), half, half * Vec2::new(-1.0, 1.0)];
        Self { points: points.to_vec(), radius: 0.0, half: Some(half) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Fixed,
    Moving,
}

pub trait Engine {
    type Body: Copy;

    fn new() -> Self;
    fn add(&mut self, role: Role, position: Vec2, form: &Form, collides: bool) -> Self::Body;
    fn remove(&mut self, body: Self::Body);
    /// Hinges two bodies at a point in the frame of each.
    fn hinge(&mut self, bodies: [Self::Body; 2], anchors: [Vec2; 2]);
    fn step(&mut self);
    /// The position, and the cosine and sine of the angle.
    fn pose(&self, body: Self::Body) -> (Vec2, Vec2);
}
