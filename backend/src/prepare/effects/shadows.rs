//! Occluders to the triangles of their shadows.

use verbatick_draw::{Blend, Color, Occluder};

use crate::PixelRect;
use crate::prepare::geometry::{Point, Transform, greater, lesser, point};
use crate::prepare::triangle::{Corners, cross};
use crate::prepare::{Fault, Ink, Target};

/// The most occluders and corners that the lights of one effect may look at, all told.
const MAX_WORK: usize = 1 << 26;

/// Occluders, in the light map's pixels.
pub(super) struct Casters {
    casters: Vec<Caster>,
    work: usize,
}

struct Caster {
    /// A polygon's first corner comes again at the end.
    corners: Vec<Point>,
    extent: [Point; 2],
    /// Twice the area of a polygon, with the sign of its winding. It is zero for a wall.
    area: f64,
}

impl Casters {
    pub(super) fn new(occluders: &[Occluder], to_map: &Transform) -> Self {
        let caster = |Occluder { points, closed, .. }: &Occluder| {
            let again = points.first().filter(|_| *closed);
            let corners: Vec<_> = points.iter().chain(again).map(|corner| to_map.point(point(*corner))).collect();
            let first = *corners.first()?;
            let area = if *closed { corners.windows(2).map(|side| cross(first, side[0], side[1])).sum() } else { 0.0 };
            Some(Caster { extent: extent(first, &corners), corners, area })
        };
        Self { casters: occluders.iter().filter_map(caster).collect(), work: 0 }
    }

    /// Sets alpha in the pixels of `bounds` that are hidden from `light`, and tells whether there may be any.
    pub(super) fn cast(&mut self, light: Point, bounds: PixelRect, to: &mut Target) -> Result<bool, Fault> {
        let corners = [[bounds.left, bounds.top], [bounds.right, bounds.bottom]].map(|corner| corner.map(f64::from));
        let lit @ [min, max] = extent(light, &corners);
        let is_near = |caster: &&Caster| (0..2).all(|i| caster.extent[0][i] <= max[i] && caster.extent[1][i] >= min[i]);
        let first = to.frame.quads.len();
        self.work += self.casters.len();
        for caster in self.casters.iter().filter(is_near) {
            self.work += caster.corners.len();
            // One distance for all its sides, so that their shadows share whole edges and no light slips between.
            let far = 2.0 * greater(furthest(light, lit), furthest(light, caster.extent));
            for side in caster.corners.windows(2) {
                let facing = cross(side[0], side[1], light);
                if facing != 0.0 && facing * caster.area >= 0.0 {
                    shade_behind([side[0], side[1]], light, far, bounds, to);
                    to.check_size()?;
                }
            }
        }
        if self.work > MAX_WORK {
            let reason = format!("the lights and occluders make more than {MAX_WORK} pairs of a light and a corner");
            return Err(Fault::Invalid(reason));
        }
        Ok(to.frame.quads.len() > first)
    }
}

/// Marks what lies behind a side, out to more than half of `far` from the light.
fn shade_behind([a, b]: [Point; 2], light: Point, far: f64, bounds: PixelRect, to: &mut Target) {
    let toward = |[x, y]: Point| {
        let scale = far / (x * x + y * y).sqrt();
        [x * scale, y * scale]
    };
    let [ray_a, ray_b] = [a, b].map(|end| toward([end[0] - light[0], end[1] - light[1]]));
    let end_of = |ray: Point| [light[0] + ray[0], light[1] + ray[1]];
    let mut mark = |points| {
        if let Some(corners) = Corners::new(points, bounds) {
            corners.draw([[255; 4]; 3], None, Ink::new(Color::BLACK, Blend::Screen), to);
        }
    };
    mark([a, b, end_of(ray_b)]);
    mark([a, end_of(ray_b), end_of(ray_a)]);
    if ray_a[0] * ray_b[0] + ray_a[1] * ray_b[1] < 0.0 {
        // The rays are so far apart that the line between their ends may pass near the light.
        let side = cross(light, a, b).signum();
        let middle = toward([side * (ray_b[1] - ray_a[1]), side * (ray_a[0] - ray_b[0])]);
        mark([end_of(ray_a), end_of(ray_b), end_of(middle)]);
    }
}

fn extent(first: Point, others: &[Point]) -> [Point; 2] {
    [lesser, greater].map(|pick| others.iter().fold(first, |edge, point| [0, 1].map(|i| pick(edge[i], point[i]))))
}

/// The distance to the furthest corner of an extent.
fn furthest(from: Point, [min, max]: [Point; 2]) -> f64 {
    let [x, y] = [0, 1].map(|i| greater((min[i] - from[i]).abs(), (max[i] - from[i]).abs()));
    (x * x + y * y).sqrt()
}
