//! What effects mean: true Gaussians at full resolution, and a ray from each pixel to each light.

use std::array::from_fn;

use verbatick_draw::{Blend, Bloom, ColorMatrix, Effect, Light, Lighting, Occluder, Vignette};
use verbatick_math::{Affine2, IVec2, Rect, UVec2, Vec2, atan2, clamp, exp, max, min, wrap_angle};

use super::{Channels, Model, every_pixel, premultiplied};

/// How far a blur may be from a true Gaussian, as a share of how much the picture varies within its reach. Its weights
/// are whole 256ths, and a wide one works on a smaller picture.
const BLUR_SHAPE: f32 = 0.025;

/// How far, in pixels, a light's image and the edge of a shadow may be from their places.
const LIGHT_PLACEMENT: f32 = 0.25;

impl Model {
    pub(super) fn effect(&mut self, effect: &Effect, camera: Affine2) {
        match effect {
            Effect::Blur(blur) => self.blur(blur.radius * self.unit),
            Effect::Bloom(bloom) => self.bloom(bloom),
            Effect::Vignette(vignette) => self.vignette(vignette),
            Effect::ColorMatrix(matrix) => self.recolor(matrix),
            Effect::Lighting(lighting) => self.lighting(lighting, camera),
            _ => unreachable!("the model knows every effect that a case uses"),
        }
    }

    /// The first pixel that the clips admit, and the one after the last.
    fn admitted(&self) -> [UVec2; 2] {
        let Rect { min, max } = self.clips.iter().copied().fold(self.clips[0], Rect::intersection);
        [min, max].map(|corner| (corner - 0.5).ceil().as_uvec2().min(self.size))
    }

    fn change(&mut self, change: impl Fn(UVec2, Channels, f32) -> (Channels, f32)) {
        let [first, end] = self.admitted();
        for at in every_pixel(first, end) {
            let index = self.index(at);
            self.pixels[index] = change(at, self.pixels[index].0, self.pixels[index].1);
        }
    }

    fn blur(&mut self, deviation: f32) {
        if deviation <= 0.0 {
            return;
        }
        let ([first, end], reach) = (self.admitted().map(|corner| corner.as_ivec2()), (4.0 * deviation).ceil() as i32);
        let bell: Vec<_> =
            (-reach..=reach).map(|away| (away, exp(-0.5 * (away * away) as f32 / (deviation * deviation)))).collect();
        let total: f32 = bell.iter().map(|(_, weight)| weight).sum();
        for step in [IVec2::X, IVec2::Y] {
            let old = self.clone();
            self.change(|at, here, _| {
                let (mut color, mut doubt, mut variation) = ([0.0; 4], 0.0, 0.0);
                for (away, weight) in &bell {
                    let tap = old.pixels[old.index((at.as_ivec2() + step * *away).clamp(first, end - 1).as_uvec2())];
                    color = from_fn(|i| color[i] + tap.0[i] * weight / total);
                    doubt += tap.1 * weight / total;
                    variation = max(variation, gap(tap.0, here));
                }
                (color, if variation < 0.01 { doubt } else { doubt + 1.0 + BLUR_SHAPE * variation })
            });
        }
    }

    fn bloom(&mut self, bloom: &Bloom) {
        let (mut glow, threshold) = (self.clone(), 255.0 * bloom.threshold);
        glow.change(|_, color @ [r, g, b, _], doubt| {
            let (brightest, gain) = (max(max(r, g), b), 255.0 / (255.0 - threshold));
            let share = max(brightest - threshold, 0.0) * gain / 255.0;
            (
                color.map(|channel| channel * share),
                if brightest + doubt < threshold { 0.0 } else { (doubt + 0.5) * (1.0 + gain) },
            )
        });
        glow.blur(bloom.radius * self.unit);
        let tint = premultiplied(bloom.tint, Blend::Additive);
        self.change(|at, color, doubt| {
            let (glow, glow_doubt) = glow.pixels[glow.index(at)];
            let light = |i: usize| min(glow[i] * bloom.intensity, 255.0) * tint[i] / 255.0;
            (from_fn(|i| min(color[i] + light(i), 255.0)), doubt + glow_doubt * bloom.intensity + 1.0)
        });
    }

    fn vignette(&mut self, vignette: &Vignette) {
        let (viewport, color) = (self.clips[0], premultiplied(vignette.color, Blend::Alpha));
        self.paint(viewport, Affine2::IDENTITY, 0.0, |center| {
            let way_out = ((center - viewport.center()) / (viewport.size() / 2.0)).length() / 2.0_f32.sqrt();
            let share = smooth((way_out - vignette.inner) / (vignette.outer - vignette.inner));
            (color.map(|channel| channel * share), 1.0)
        });
    }

    fn recolor(&mut self, matrix: &ColorMatrix) {
        let gain = matrix.rows.iter().map(|row| row.iter().map(|entry| entry.abs()).sum()).fold(1.0, max);
        self.change(|_, old @ [.., alpha], doubt| {
            let ceiling = old.into_iter().fold(0.0, max);
            let [r, g, b] = matrix.rows.map(|row| clamp((0..4).map(|i| row[i] * old[i]).sum(), 0.0, ceiling));
            ([r, g, b, alpha], doubt * gain + 0.6)
        });
    }

    fn lighting(&mut self, lighting: &Lighting, camera: Affine2) {
        let (mut lights, from_output) = (self.blank(), camera.inverse());
        lights.change(|at, _, _| {
            let falling_on = |offset: Vec2| -> Channels {
                let point = from_output.transform_point2(at.as_vec2() + 0.5 + offset);
                let each = lighting.lights.iter().map(|light| light_at(point, light, &lighting.occluders));
                each.fold([0.0; 4], |sum, light| from_fn(|i| min(sum[i] + light[i], 255.0)))
            };
            let color = falling_on(Vec2::ZERO);
            let nearby = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|way| falling_on(way * LIGHT_PLACEMENT));
            (color, nearby.map(|other| gap(other, color)).into_iter().fold(0.0, max) + 2.0)
        });
        lights.blur(lighting.softness * self.unit);
        let ambient = premultiplied(lighting.ambient, Blend::Alpha);
        self.change(|at, color, doubt| {
            let (light, light_doubt) = lights.pixels[lights.index(at)];
            let lit = |i: usize| color[i] * min(ambient[i] + light[i], 255.0) / 255.0 + light[i] * lighting.haze;
            let [r, g, b] = from_fn(|i| min(lit(i), 255.0));
            ([r, g, b, color[3]], doubt + light_doubt * (1.0 + lighting.haze) + 1.0)
        });
    }
}

fn light_at(point: Vec2, light: &Light, occluders: &[Occluder]) -> Channels {
    let way = point - light.position;
    let rest = max(1.0 - way.length_squared() / (light.radius * light.radius), 0.0);
    let (aside, edge) = (wrap_angle(atan2(way.y, way.x) - light.direction).abs(), light.spread / 2.0);
    let beam =
        if edge >= std::f32::consts::PI { 1.0 } else { smooth((edge - aside) / max(edge * light.feather, 1e-6)) };
    let hidden = light.shadows && occluders.iter().any(|occluder| stops(occluder, light.position, point));
    let share = if hidden { 0.0 } else { rest * rest * beam * light.intensity };
    premultiplied(light.color, Blend::Additive).map(|channel| channel * share)
}

/// Whether the way from `light` to `point` crosses a wall, or leaves a polygon.
fn stops(Occluder { points, closed, .. }: &Occluder, light: Vec2, point: Vec2) -> bool {
    let sides = || points.iter().zip(points.iter().cycle().skip(1)).take(points.len() - usize::from(!closed));
    let left_of = |a: Vec2, b: Vec2, point: Vec2| (b - a).perp_dot(point - a) < 0.0;
    let crosses = |from, to, (a, b): (&Vec2, &Vec2)| {
        left_of(*a, *b, from) != left_of(*a, *b, to) && left_of(from, to, *a) != left_of(from, to, *b)
    };
    let crossings = |from, to| sides().filter(|side| crosses(from, to, *side)).count();
    let enters_first = *closed && crossings(light, Vec2::new(-1000.3, -1700.7)) % 2 == 0;
    crossings(light, point) > usize::from(enters_first)
}

fn smooth(fraction: f32) -> f32 {
    let t = clamp(fraction, 0.0, 1.0);
    3.0 * t * t - 2.0 * t * t * t
}

fn gap(a: Channels, b: Channels) -> f32 {
    (0..4).map(|i| (a[i] - b[i]).abs()).fold(0.0, max)
}
