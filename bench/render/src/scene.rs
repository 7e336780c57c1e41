//! What every contender draws: 10,000 translucent 32×32 sprites at 1080p.

use verbatick_draw::{Color, Image};
use verbatick_math::{Affine2, Rng, Vec2, vec2};

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;
pub const SIDE: u32 = 32;
pub const BACKGROUND: Color = Color::hex(0x182030);
const SPRITES: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// On whole pixels, read with the nearest filter.
    WholePixel,
    /// The same, each with a tint of its own.
    Tinted,
    /// Between pixels, read with the bilinear filter.
    SubPixel,
    /// The same, each at an angle of its own.
    Rotated,
}

pub struct Scene {
    pub image: Image,
    pub bilinear: bool,
    pub sprites: Vec<Placed>,
}

pub struct Placed {
    /// From the image's pixels to the output's.
    pub transform: Affine2,
    pub tint: Option<Color>,
}

impl Scene {
    pub fn new(kind: Kind) -> Self {
        let mut rng = Rng::new(1);
        let room = vec2((WIDTH - SIDE) as f32, (HEIGHT - SIDE) as f32);
        let middle = Vec2::splat(SIDE as f32 / 2.0);
        let place = |_| {
            let corner = vec2(rng.unit(), rng.unit()) * room;
            let transform = match kind {
                Kind::WholePixel | Kind::Tinted => Affine2::from_translation(corner.floor()),
                Kind::SubPixel => Affine2::from_translation(corner),
                Kind::Rotated => {
                    Affine2::from_angle_translation(rng.unit() * std::f32::consts::TAU, corner + middle)
                        * Affine2::from_translation(-middle)
                }
            };
            let tint = (kind == Kind::Tinted).then(|| Color::from((rng.next_u64() as u32 | 0x8040_4040).to_le_bytes()));
            Placed { transform, tint }
        };
        let bilinear = matches!(kind, Kind::SubPixel | Kind::Rotated);
        Self { image: sprite_image(), bilinear, sprites: (0..SPRITES).map(place).collect() }
    }
}

/// Nowhere opaque, and clear only in its outermost pixels, where the peers smooth an edge and we do not.
fn sprite_image() -> Image {
    let color_at = |x: u32, y: u32| {
        let depth = x.min(y).min(SIDE - 1 - x).min(SIDE - 1 - y);
        Color::rgba(
            (x * 8) as u8,
            (y * 8) as u8,
            if (x / 4 + y / 4).is_multiple_of(2) { 240 } else { 90 },
            (depth * 16) as u8,
        )
    };
    Image::from_fn(SIDE, SIDE, color_at).unwrap()
}
