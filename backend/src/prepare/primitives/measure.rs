//! How large things are on the output, and how much of them is in sight.

use crate::PixelRect;
use crate::prepare::geometry::{Linear, Point, Transform, greater};

/// The bits of an `f64` below its leading one.
const FRACTION: u64 = (1 << 52) - 1;

pub(super) fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

/// The pixels to a unit along the longer of a transform's axes, [`steadied`].
pub(super) fn magnification(transform: &Transform) -> f64 {
    steadied(greater(length(transform.x_axis), length(transform.y_axis)))
}

/// A positive number, rounded to ten bits so that the rounding errors of a rotation do not change a cache's key.
pub(super) fn steadied(number: f64) -> f64 {
    f64::from_bits((number.to_bits() + (1 << 41)) & !(FRACTION >> 10))
}

/// The least power of two that is no less than a positive number.
pub(super) fn power_of_two_above(number: f64) -> f64 {
    f64::from_bits((number.to_bits() + FRACTION) & !FRACTION)
}

/// The least and the greatest value of each coordinate within `bounds`.
pub(super) fn in_sight(coordinates: &[Linear; 2], bounds: PixelRect) -> [Point; 2] {
    let ranges = coordinates.map(|coordinate| coordinate.range(bounds));
    // `range` looks half a pixel too far right and down.
    [-1.0, 1.0].map(|side| {
        [0, 1].map(|i| ranges[i].0 + side * (ranges[i].1 + coordinates[i].dx.abs() + coordinates[i].dy.abs()))
    })
}

/// Scales by `factors`, then moves to `origin`.
pub(super) fn scaling([x, y]: Point, origin: Point) -> Transform {
    Transform { x_axis: [x, 0.0], y_axis: [0.0, y], origin }
}
