//! The cases, and the small images that they share.

/// Defines a module's `CASES` from its functions, each of which has a golden of its own name.
macro_rules! case_list {
    ($($tolerance:ident: [$($name:ident),* $(,)?])*) => {
        pub(super) static CASES: &[crate::Case] = &[$($(crate::Case {
            name: stringify!($name),
            tolerance: verbatick_backend::Tolerance::$tolerance,
            scene: $name,
            golden: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/goldens/", stringify!($name), ".png")),
        },)*)*];
    };
}

mod blending;
mod effects;
mod font_file;
mod fonts;
mod frames;
mod layers;
mod materials;
mod meshes;
mod primitives;
mod shapes;
mod sprites;
mod text;
mod views;

use verbatick_draw::{Color, ImageId, Shape};
use verbatick_math::{Affine2, Rect, vec2};

use crate::Case;
use crate::scene::Scene;

/// Every case.
pub fn cases() -> impl Iterator<Item = &'static Case> {
    let flat = [sprites::CASES, blending::CASES, shapes::CASES, text::CASES, fonts::CASES, frames::CASES];
    let layered = [meshes::CASES, layers::CASES, views::CASES, effects::CASES, materials::CASES];
    flat.into_iter().flatten().chain(primitives::cases()).chain(layered.into_iter().flatten())
}

const NIGHT: Color = Color::rgb(20, 30, 50);

fn rect(x: impl Into<f64>, y: impl Into<f64>, width: impl Into<f64>, height: impl Into<f64>) -> Rect {
    Rect::new(x.into() as f32, y.into() as f32, width.into() as f32, height.into() as f32)
}

/// Turns about the origin, then moves that to (`x`, `y`).
fn turned(degrees: f32, x: f32, y: f32) -> Affine2 {
    Affine2::from_angle_translation(degrees.to_radians(), vec2(x, y))
}

fn everything(color: Color) -> Shape {
    Shape::rect(rect(-1000, -1000, 2000, 2000), color)
}

fn gray(level: u8) -> Color {
    Color::rgb(level, level, level)
}

/// The opaque colour of each texel of [`Scene::grid`]: red tells its column and green its row.
fn cell(x: u32, y: u32) -> Color {
    Color::rgb(30 + 30 * x as u8, 30 + 30 * y as u8, if (x + y).is_multiple_of(2) { 220 } else { 60 })
}

impl Scene {
    /// 8×8 texels, no two alike.
    fn grid(&mut self) -> ImageId {
        self.image(8, 8, cell)
    }

    /// 16×16 texels of orange that fade out from the middle.
    fn glow(&mut self) -> ImageId {
        self.image(16, 16, |x, y| {
            let distance = vec2(x as f32, y as f32).distance(vec2(7.5, 7.5));
            Color::rgb(255, 160, 40).with_alpha(1.2 - distance / 6.5)
        })
    }

    /// One texel.
    fn plain(&mut self, color: Color) -> ImageId {
        self.image(1, 1, |_, _| color)
    }
}
