use serde::{Deserialize, Serialize};
use verbatick_ecs::Query;
use verbatick_math::Vec2;

use crate::{Body, BodyKind, Time, Transform};

/// Moves an entity round a list of points, waiting at each. A kinematic body carries what stands on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathFollower {
    /// It starts on the first, and goes from the last back to the first.
    pub points: Vec<Vec2>,
    /// In units a second.
    pub speed: f32,
    /// Seconds at each point.
    pub wait: f32,
    /// The point that it last reached.
    leg: u32,
    /// Seconds since it reached that point.
    elapsed: f64,
}

impl Default for PathFollower {
    fn default() -> Self {
        Self::new([], 3.0, 1.0)
    }
}

impl PathFollower {
    /// Starts by waiting on the first point.
    pub fn new(points: impl IntoIterator<Item = Vec2>, speed: f32, wait: f32) -> Self {
        Self { points: points.into_iter().collect(), speed, wait, leg: 0, elapsed: 0.0 }
    }

    /// A leg's ends, and the seconds of travel between them.
    fn leg(&self, leg: usize) -> (Vec2, Vec2, f64) {
        let (from, to) = (self.points[leg % self.points.len()], self.points[(leg + 1) % self.points.len()]);
        (from, to, f64::from(from.distance(to)) / f64::from(self.speed))
    }

    /// Moves on by `dt`, and says where that is. Time left over at a point is carried into the next leg.
    fn advance(&mut self, dt: f64) -> Option<Vec2> {
        let count = self.points.len();
        if count == 0 || self.speed <= 0.0 {
            return None;
        }
        let wait = f64::from(verbatick_math::max(self.wait, 0.0));
        self.elapsed += dt;
        if self.elapsed >= wait + self.leg(self.leg as usize).2 {
            let round: f64 = (0..count).map(|leg| wait + self.leg(leg).2).sum();
            self.elapsed = if round > 0.0 { self.elapsed % round } else { 0.0 };
        }
        for _ in 0..=count {
            let (from, to, travel) = self.leg(self.leg as usize);
            if self.elapsed < wait + travel {
                let done = if self.elapsed > wait { (self.elapsed - wait) / travel } else { 0.0 };
                return Some(from + (to - from) * done as f32);
            }
            self.elapsed -= wait + travel;
            self.leg = ((self.leg as usize % count + 1) % count) as u32;
        }
        Some(self.points[0])
    }
}

pub(crate) fn follow_paths(mut followers: Query<(&mut PathFollower, &mut Transform, Option<&mut Body>)>, time: Time) {
    if time.scale() == 0.0 {
        return;
    }
    for (path, transform, body) in &mut followers {
        let goal = path.advance(f64::from(time.scale()) / f64::from(time.tick_rate())).unwrap_or(transform.position);
        match body.filter(|body| body.kind != BodyKind::Static) {
            // By velocity, since a teleport would leave riders behind.
            Some(body) => body.velocity = (goal - transform.position) / time.dt(),
            None => transform.position = goal,
        }
    }
}
