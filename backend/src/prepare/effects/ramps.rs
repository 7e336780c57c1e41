//! Small images of white that fades, which are stretched to draw lights and vignettes.

use std::f32::consts::{FRAC_PI_2, PI};

use verbatick_draw::{Color, Image, Light, Vignette};
use verbatick_math::{Rect, UVec2, Vec2, atan2, clamp, max, min, sin_cos, uvec2, vec2};

use crate::prepare::cache::Cache;

const BUDGET: usize = 8 << 20;

const POINT_SIZE: UVec2 = uvec2(128, 128);
const CONE_SIZE: UVec2 = uvec2(256, 192);
const VIGNETTE_SIZE: UVec2 = uvec2(256, 256);

/// Angles and fractions are kept to one part in this many, so that a slow change makes a new image only now and then.
const STEPS: f32 = 1024.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Point,
    Cone { half_angle: u16, feather: u16 },
    Vignette { inner: u16, outer: u16 },
}

pub(super) struct Ramps(Cache<Key, Image>);

impl Ramps {
    pub(super) fn new() -> Self {
        Self(Cache::new(BUDGET))
    }

    pub(super) fn end_frame(&mut self) {
        self.0.end_frame();
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub(super) fn vignette(&mut self, vignette: &Vignette) -> &Image {
        let [inner, outer] = [vignette.inner, vignette.outer].map(to_steps);
        let (start, width) = (from_steps(inner), max(from_steps(outer) - from_steps(inner), 1.0 / 128.0));
        let level = |at: Vec2| smooth(((at.length_squared() / 2.0).sqrt() - start) / width);
        self.image(Key::Vignette { inner, outer }, VIGNETTE_SIZE, Rect::new(-1.0, -1.0, 2.0, 2.0), level)
    }

    /// The image that lies over [`extent`].
    pub(super) fn light(&mut self, light: &Light) -> &Image {
        let extent = extent(light);
        let falloff = |at: Vec2| {
            let rest = max(1.0 - at.length_squared(), 0.0);
            rest * rest
        };
        let Some(half_angle) = half_angle(light) else { return self.image(Key::Point, POINT_SIZE, extent, falloff) };
        let feather = to_steps(min(light.feather, 1.0));
        let (edge, texel) = (from_steps(half_angle), extent.size() / CONE_SIZE.as_vec2());
        let (sin, cos) = sin_cos(edge);
        let texel_across_edge = texel.x * sin.abs() + texel.y * cos.abs();
        self.image(Key::Cone { half_angle, feather }, CONE_SIZE, extent, |at| {
            let inside = edge - atan2(at.y.abs(), at.x);
            let beam = match feather {
                0 => clamp(inside * at.length() / texel_across_edge + 0.5, 0.0, 1.0),
                _ => smooth(inside / (edge * from_steps(feather))),
            };
            falloff(at) * beam
        })
    }

    fn image(&mut self, key: Key, size: UVec2, extent: Rect, level: impl Fn(Vec2) -> f32) -> &Image {
        self.0.get_or_make(key, |_| {
            let place = |x, y| extent.min + (uvec2(x, y).as_vec2() + 0.5) / size.as_vec2() * extent.size();
            let image = Image::from_fn(size.x, size.y, |x, y| Color::WHITE.with_alpha(level(place(x, y))));
            (image.expect("a ramp has a valid size"), size.element_product() as usize * 4)
        })
    }
}

/// Half the angle of a light's beam in steps, unless it shines every way.
pub(super) fn half_angle(light: &Light) -> Option<u16> {
    Some(to_steps(0.5 * light.spread).max(1)).filter(|steps| *steps < to_steps(PI))
}

/// All that a light reaches, in radii, with its beam along X.
pub(super) fn extent(light: &Light) -> Rect {
    let Some(edge) = half_angle(light).map(from_steps) else { return Rect::new(-1.0, -1.0, 2.0, 2.0) };
    let (sin, cos) = sin_cos(edge);
    let (left, half_height) = if edge < FRAC_PI_2 { (0.0, sin) } else { (cos, 1.0) };
    // A rim of dark texels lets the light fade out before the image ends.
    let rim = 1.5 * vec2(1.0 - left, 2.0 * half_height) / CONE_SIZE.as_vec2();
    Rect { min: vec2(left, -half_height) - rim, max: vec2(1.0, half_height) + rim }
}

fn to_steps(value: f32) -> u16 {
    (value * STEPS + 0.5) as u16
}

fn from_steps(steps: u16) -> f32 {
    f32::from(steps) / STEPS
}

/// From 0 to 1, starting and ending level.
fn smooth(fraction: f32) -> f32 {
    let t = clamp(fraction, 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
