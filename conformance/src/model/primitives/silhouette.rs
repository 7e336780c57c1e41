//! Which samples of the output a path covers. A stroke is the union of a piece for each line, corner and end.

use std::f32::consts::TAU;

use verbatick_draw::{FillRule, LineCap, LineJoin, Outline, Path, PathSegment, Stroke};
use verbatick_math::{Affine2, IVec2, UVec2, Vec2, ivec2, max, min};

/// Samples each way in a pixel.
pub(super) const SAMPLES: i32 = 8;

/// The lines that stand for a curve or a disc.
const STEPS: usize = 32;

/// A corner, and whether it is one only because a curve was cut into lines.
type Corner = (Vec2, bool);

struct Contour {
    corners: Vec<Corner>,
    closed: bool,
}

pub(super) struct Silhouette {
    size: IVec2,
    inside: Vec<bool>,
}

impl Silhouette {
    pub(super) fn of(path: &Path, to_output: Affine2, size: UVec2) -> Self {
        let size = size.as_ivec2() * SAMPLES;
        let mut silhouette = Self { size, inside: vec![false; size.element_product() as usize] };
        let to_samples = Affine2::from_scale(Vec2::splat(SAMPLES as f32)) * to_output;
        let contours = contours(&path.outline).into_iter();
        match &path.stroke {
            None => {
                let polygons: Vec<_> =
                    contours.map(|contour| contour.corners.iter().map(|(at, _)| *at).collect()).collect();
                silhouette.fill(&polygons, to_samples, path.rule);
            }
            Some(stroke) => {
                for piece in contours.flat_map(|contour| dashed(contour, stroke)).flat_map(|dash| pieces(&dash, stroke))
                {
                    silhouette.fill(&[piece], to_samples, FillRule::NonZero);
                }
            }
        }
        silhouette
    }

    /// The share of the samples that it covers in a pixel, and in a `rim` of samples around it.
    pub(super) fn coverage(&self, pixel: IVec2, rim: i32) -> f32 {
        let (side, corner) = (SAMPLES + 2 * rim, pixel * SAMPLES - rim);
        let samples = (0..side * side)
            .map(|index| (corner + ivec2(index % side, index / side)).clamp(IVec2::ZERO, self.size - 1));
        samples.filter(|at| self.inside[(at.y * self.size.x + at.x) as usize]).count() as f32 / (side * side) as f32
    }

    fn fill(&mut self, polygons: &[Vec<Vec2>], to_samples: Affine2, rule: FillRule) {
        let sides = polygons.iter().flat_map(|corners| corners.iter().zip(corners.iter().cycle().skip(1)));
        let sides: Vec<_> =
            sides.map(|(a, b)| (to_samples.transform_point2(*a), to_samples.transform_point2(*b))).collect();
        let (top, bottom) =
            sides.iter().fold((f32::MAX, 0.0), |(top, bottom), (a, _)| (min(top, a.y), max(bottom, a.y)));
        for row in (top as i32).max(0)..(bottom.ceil() as i32).min(self.size.y) {
            let y = row as f32 + 0.5;
            let crossing =
                |(a, b): &(Vec2, Vec2)| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), if a.y < b.y { 1 } else { -1 });
            let mut crossings: Vec<_> = sides.iter().filter(|(a, b)| (a.y < y) != (b.y < y)).map(crossing).collect();
            crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut winding = 0;
            for pair in crossings.windows(2) {
                winding += pair[0].1;
                if if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 } {
                    let at = |x: f32| (row * self.size.x + (x.round() as i32).clamp(0, self.size.x)) as usize;
                    self.inside[at(pair[0].0)..at(pair[1].0)].fill(true);
                }
            }
        }
    }
}

fn contours(outline: &Outline) -> Vec<Contour> {
    let mut contours: Vec<Contour> = Vec::new();
    for segment in outline.segments() {
        let controls = match *segment {
            PathSegment::MoveTo(to) => {
                contours.push(Contour { corners: vec![(to, false)], closed: false });
                continue;
            }
            PathSegment::LineTo(to) => vec![to],
            PathSegment::QuadTo(a, to) => vec![a, to],
            PathSegment::CubicTo(a, b, to) => vec![a, b, to],
            PathSegment::Close => Vec::new(),
        };
        let contour = contours.last_mut().expect("a case's outline starts with a move");
        contour.closed = controls.is_empty();
        let controls = if contour.closed { vec![contour.corners[0].0] } else { controls };
        let (from, steps) = (contour.corners[contour.corners.len() - 1].0, if controls.len() == 1 { 1 } else { STEPS });
        contour.corners.extend((1..=steps).map(|step| {
            let mut points = [&[from][..], &controls].concat();
            while points.len() > 1 {
                points = points.windows(2).map(|pair| pair[0].lerp(pair[1], step as f32 / steps as f32)).collect();
            }
            (points[0], step < steps)
        }));
        contour.corners.dedup_by(|a, b| a.0.distance(b.0) < 1e-4);
    }
    contours
}

fn dashed(contour: Contour, stroke: &Stroke) -> Vec<Contour> {
    if stroke.dashes.is_empty() {
        return vec![contour];
    }
    let mut distances = vec![0.0];
    for pair in contour.corners.windows(2) {
        distances.push(distances[distances.len() - 1] + pair[0].0.distance(pair[1].0));
    }
    let total = distances[distances.len() - 1];
    let point_at = |distance: f32| {
        let next = distances.partition_point(|at| *at < distance).clamp(1, distances.len() - 1);
        let fraction = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
        (contour.corners[next - 1].0.lerp(contour.corners[next].0, fraction), false)
    };
    let (mut dashes, mut start) = (Vec::new(), -stroke.dash_offset.rem_euclid(2.0 * stroke.dashes.iter().sum::<f32>()));
    for (index, length) in stroke.dashes.iter().cycle().enumerate() {
        let (from, to) = (max(start, 0.0), min(start + length, total));
        if start >= total {
            break;
        } else if index % 2 == 0 && from <= to {
            let between = contour.corners.iter().zip(&distances).filter(|(_, at)| from < **at && **at < to);
            let corners =
                [vec![point_at(from)], between.map(|(corner, _)| *corner).collect(), vec![point_at(to)]].concat();
            dashes.push(Contour { corners, closed: false });
        }
        start += length;
    }
    dashes
}

fn pieces(Contour { corners, closed }: &Contour, stroke: &Stroke) -> Vec<Vec<Vec2>> {
    let half = stroke.width / 2.0;
    let disc =
        |at: Vec2| (0..STEPS).map(|step| at + half * Vec2::from_angle(step as f32 / STEPS as f32 * TAU)).collect();
    let bar = |from: Vec2, to: Vec2, side: Vec2| vec![from + side, to + side, to - side, from - side];
    let ways: Vec<_> = corners.windows(2).map(|pair| (pair[1].0 - pair[0].0).normalize_or(Vec2::X) * half).collect();

    let mut pieces: Vec<Vec<Vec2>> = Vec::new();
    for (index, way) in ways.iter().enumerate() {
        let (at, smooth) = corners[index + 1];
        pieces.push(bar(corners[index].0, at, way.perp()));
        let Some(next) = ways.get(index + 1).or(ways.first().filter(|_| *closed)) else { continue };
        let [first, second] = [way, next].map(|side| side.perp() * -way.perp_dot(*next).signum());
        // The miter is as many widths long as half a width is to the distance from the corner to its bevel.
        let to_bevel = (first + second) / 2.0;
        let miter = half / to_bevel.length();
        pieces.push(match stroke.join {
            LineJoin::Round if !smooth => disc(at),
            LineJoin::Miter if miter <= stroke.miter_limit => {
                vec![at, at + first, at + to_bevel * miter * miter, at + second]
            }
            _ => vec![at, at + first, at + second],
        });
    }
    for (at, outward) in [(corners[0].0, -ways[0]), (corners[ways.len()].0, ways[ways.len() - 1])] {
        match stroke.cap {
            LineCap::Round if !closed => pieces.push(disc(at)),
            LineCap::Square if !closed => pieces.push(bar(at, at + outward, outward.perp())),
            _ => {}
        }
    }
    pieces
}
