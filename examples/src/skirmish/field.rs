//! The ground that is fought over, and a grid for finding what is near on it.

use verbatick::prelude::*;

/// The size of the world.
pub const FIELD: Vec2 = vec2(1920.0, 1080.0);
/// Blue's and red's.
pub(super) const KEEPS: [Vec2; 2] = [vec2(170.0, 540.0), vec2(1750.0, 540.0)];
pub(super) const KEEP_RADIUS: f32 = 38.0;
/// From north to south.
pub const BANNERS: [Vec2; 3] = [vec2(960.0, 170.0), vec2(960.0, 540.0), vec2(960.0, 910.0)];
pub(super) const BANNER_RADIUS: f32 = 70.0;
/// Centres and radii. They are round and far apart, so a troop gets past one by sliding along it.
pub(super) const WOODS: [(Vec2, f32); 6] = [
    (vec2(690.0, 345.0), 66.0),
    (vec2(760.0, 745.0), 78.0),
    (vec2(1230.0, 735.0), 66.0),
    (vec2(1160.0, 335.0), 78.0),
    (vec2(400.0, 930.0), 56.0),
    (vec2(1520.0, 150.0), 56.0),
];

/// The nearest place at which a troop can stand.
pub(super) fn open_ground(mut at: Vec2) -> Vec2 {
    for (centre, radius) in WOODS.into_iter().chain(KEEPS.map(|keep| (keep, KEEP_RADIUS))) {
        if (at.x - centre.x).abs() < radius && at.distance_squared(centre) < radius * radius {
            at = centre + (at - centre).normalize_or(Vec2::Y) * radius;
        }
    }
    at.clamp(Vec2::splat(8.0), FIELD - 8.0)
}

/// Things filed by the square that they stand in. It is made afresh in each tick, so it is no state.
pub(super) struct Grid<T> {
    side: f32,
    columns: usize,
    /// For each square, one more than the index of the last thing in it, or 0.
    last: Vec<usize>,
    /// Each thing, and likewise the one before it in its square.
    things: Vec<(T, Vec2, usize)>,
}

impl<T: Copy> Grid<T> {
    pub(super) fn new(side: f32) -> Self {
        let (columns, rows) = ((FIELD.x / side) as usize + 1, (FIELD.y / side) as usize + 1);
        Self { side, columns, last: vec![0; columns * rows], things: Vec::new() }
    }

    fn square(&self, x: f32, y: f32) -> (usize, usize) {
        ((clamp(x, 0.0, FIELD.x) / self.side) as usize, (clamp(y, 0.0, FIELD.y) / self.side) as usize)
    }

    pub(super) fn add(&mut self, thing: T, at: Vec2) {
        let (column, row) = self.square(at.x, at.y);
        let last = &mut self.last[row * self.columns + column];
        self.things.push((thing, at, *last));
        *last = self.things.len();
    }

    /// Visits all that is within `reach` of `at`, with the way to it and the square of its distance.
    pub(super) fn around(&self, at: Vec2, reach: f32, mut visit: impl FnMut(T, Vec2, f32)) {
        let (left, top) = self.square(at.x - reach, at.y - reach);
        let (right, bottom) = self.square(at.x + reach, at.y + reach);
        for row in top..bottom + 1 {
            for &last in &self.last[row * self.columns + left..row * self.columns + right + 1] {
                let mut next = last;
                while next > 0 {
                    let (thing, place, before) = self.things[next - 1];
                    let (x, y) = (place.x - at.x, place.y - at.y);
                    if x * x + y * y < reach * reach {
                        visit(thing, vec2(x, y), x * x + y * y);
                    }
                    next = before;
                }
            }
        }
    }
}
