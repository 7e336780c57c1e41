//! Paths, gradients and shadows.

use verbatick_draw::{Blend, Brush, Caster, Gradient, GradientShape, Path, Shadow};
use verbatick_math::{Affine2, IVec2, Rect, Vec2, clamp, exp, max, vec2};

use super::silhouette::{SAMPLES, Silhouette};
use crate::model::{Channels, Model, every_pixel, premultiplied, sample};
use crate::scene::Scene;

/// How far sixteen samples, on lines that stand for a curve, may be from a pixel's true coverage.
const PATH_EDGE: f32 = 0.32;

/// How far, in 255ths, a shadow made on a coarse grid may be from a true Gaussian blur.
const SHADOW_DOUBT: f32 = 6.0;

impl Model {
    pub(super) fn path(&mut self, path: &Path, to_output: Affine2) {
        let (silhouette, from_output) = (Silhouette::of(path, to_output, self.size), to_output.inverse());
        let tint = premultiplied(path.tint, path.blend);
        self.paint(self.whole(), Affine2::IDENTITY, 0.0, |center| {
            let around = silhouette.coverage(center.as_ivec2(), 2);
            if around == 0.0 {
                return ([0.0; 4], 0.0);
            }
            let (color, doubt) = match &path.brush {
                Brush::Color(color) => (premultiplied(*color, Blend::Alpha), 0.0),
                Brush::Gradient(gradient) => shade(gradient, from_output, center),
                _ => unreachable!("the model knows every brush that a case uses"),
            };
            let coverage = silhouette.coverage(center.as_ivec2(), 0);
            let edge = if around < 1.0 { 255.0 * PATH_EDGE } else { 0.0 };
            (std::array::from_fn(|i| color[i] * tint[i] / 255.0 * coverage), doubt + edge)
        });
    }

    /// The caster lies within the output, or runs straight on beyond it.
    pub(super) fn shadow(&mut self, shadow: &Shadow, to_output: Affine2, scene: &Scene) {
        let (moved, size) = (to_output * Affine2::from_translation(shadow.offset), self.size.as_ivec2());
        let pixels = every_pixel(Default::default(), self.size);
        let sharp: Vec<f32> = match &shadow.caster {
            Caster::Path(path) => {
                let silhouette = Silhouette::of(path, moved * path.transform, self.size);
                pixels.map(|at| silhouette.coverage(at.as_ivec2(), 0)).collect()
            }
            Caster::Sprite(sprite) => {
                let (image, from_output) = (scene.images.get(sprite.image), (moved * sprite.transform).inverse());
                let alpha_at = |point: Vec2| {
                    let fraction = (from_output.transform_point2(point) - sprite.rect.min) / sprite.rect.size();
                    let inside = Rect::new(0.0, 0.0, 1.0, 1.0).contains(fraction);
                    image.filter(|_| inside).map_or(0.0, |image| sample(image, sprite, fraction)[3] / 255.0)
                };
                let offsets = every_pixel(Default::default(), IVec2::splat(SAMPLES).as_uvec2());
                let offsets = offsets.map(|sample| (sample.as_vec2() + 0.5) / SAMPLES as f32);
                let mean = |at: Vec2| offsets.clone().map(|offset| alpha_at(at + offset)).sum::<f32>();
                pixels.map(|at| mean(at.as_vec2()) / (SAMPLES * SAMPLES) as f32).collect()
            }
            _ => unreachable!("the model knows every caster that a case uses"),
        };

        let deviation = shadow.blur * to_output.x_axis.length();
        let reach = (4.0 * deviation) as i32;
        let bell = |away: i32| if away == 0 { 1.0 } else { exp(-0.5 * (away * away) as f32 / (deviation * deviation)) };
        let (weights, total): (Vec<_>, f32) = ((-reach..=reach).map(bell).collect(), (-reach..=reach).map(bell).sum());
        let read =
            |values: &[f32], at: IVec2| values[at.clamp(IVec2::ZERO, size - 1).dot(IVec2::new(1, size.x)) as usize];
        let soft = [IVec2::X, IVec2::Y].into_iter().fold(sharp, |values, way| {
            let blur = |at: IVec2| {
                (-reach..).zip(&weights).map(|(away, weight)| read(&values, at + way * away) * weight).sum::<f32>()
            };
            every_pixel(Default::default(), self.size).map(|at| blur(at.as_ivec2()) / total).collect()
        });
        let color = premultiplied(shadow.color, shadow.blend);
        self.paint(self.whole(), Affine2::IDENTITY, 0.0, |center| {
            let share = read(&soft, center.as_ivec2());
            (color.map(|channel| channel * share), if share > 0.0 { SHADOW_DOUBT } else { 0.0 })
        });
    }

    fn whole(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size.as_vec2() }
    }
}

/// A gradient's colour at a pixel. It is in doubt by its rounding, and by how sharply it bends within a pixel's reach.
fn shade(gradient: &Gradient, from_output: Affine2, center: Vec2) -> (Channels, f32) {
    let color_at = |point: Vec2| -> Channels {
        let point = from_output.transform_point2(point);
        let position = match gradient.shape {
            GradientShape::Linear { from, to, .. } => (point - from).dot(to - from) / from.distance_squared(to),
            GradientShape::Radial { center, radius, .. } => point.distance(center) / radius,
            _ => unreachable!("the model knows every gradient that a case uses"),
        };
        let stops = &gradient.stops;
        let next = stops.iter().position(|(at, _)| *at > position).unwrap_or(stops.len());
        let ((start, before), (end, after)) = (stops[next.max(1) - 1], stops[next.min(stops.len() - 1)]);
        let fraction = if start < end { clamp((position - start) / (end - start), 0.0, 1.0) } else { 0.0 };
        let [before, after] = [before, after].map(|color| premultiplied(color, Blend::Alpha));
        std::array::from_fn(|i| before[i] + (after[i] - before[i]) * fraction)
    };
    let color = color_at(center);
    let bend = |step: Vec2| {
        let (a, b) = (color_at(center + step), color_at(center - step));
        (0..4).map(|i| (a[i] + b[i] - 2.0 * color[i]).abs() + (a[i] - b[i]).abs() / 16.0).fold(0.0, max)
    };
    (color, 1.0 + [Vec2::X, Vec2::Y, Vec2::ONE, vec2(1.0, -1.0)].map(bend).into_iter().fold(0.0, max))
}
