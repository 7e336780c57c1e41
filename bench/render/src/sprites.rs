//! 10,000 translucent 32×32 sprites.

use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{ImageSource, Tint, TintMode, kurbo};
use verbatick_draw::{Color, Filter, Image, Pass, Sprite};
use verbatick_math::{Affine2, Rect, Rng, Vec2, vec2};

use crate::contenders::{HEIGHT, IMAGE, Scene, Vello, WIDTH, skia_image, vello_color, vello_image, vello_transform};

const SIDE: u32 = 32;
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

pub struct Sprites {
    image: Image,
    for_vello: ImageSource,
    for_skia: tiny_skia::Pixmap,
    bilinear: bool,
    sprites: Vec<Placed>,
}

struct Placed {
    /// From the image's pixels to the output's.
    transform: Affine2,
    tint: Option<Color>,
}

impl Sprites {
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
        let (image, sprites) = (sprite_image(), (0..SPRITES).map(place).collect());
        Self { for_vello: vello_image(&image), for_skia: skia_image(&image), image, bilinear, sprites }
    }
}

impl Scene for Sprites {
    fn image(&self) -> Option<&Image> {
        Some(&self.image)
    }

    /// The contenders round differently in each of about five layers.
    fn same_picture(&self) -> (u8, f64) {
        (16, 2.0)
    }

    fn ours(&self, _: u32, pass: &mut Pass) {
        let filter = if self.bilinear { Filter::Bilinear } else { Filter::Nearest };
        let sprite = Sprite::new(IMAGE, Rect::new(0.0, 0.0, SIDE as f32, SIDE as f32)).filter(filter);
        for placed in &self.sprites {
            pass.push(sprite.transform(placed.transform).tint(placed.tint.unwrap_or_default()));
        }
    }

    /// With its fast path for rectangles and its own tint.
    fn vello(&self, _: u32, Vello { context, .. }: &mut Vello) {
        let quality = if self.bilinear { ImageQuality::Medium } else { ImageQuality::Low };
        let sampler = ImageSampler { quality, ..Default::default() };
        context.set_paint(vello_cpu::Image { image: self.for_vello.clone(), sampler });
        for placed in &self.sprites {
            context.set_transform(vello_transform(placed.transform));
            context.set_tint(placed.tint.map(|tint| Tint { color: vello_color(tint), mode: TintMode::Multiply }));
            context.fill_rect(&kurbo::Rect::new(0.0, 0.0, SIDE.into(), SIDE.into()));
        }
    }

    /// Without anti-aliasing. It has no tint, so a tinted sprite is first multiplied into a scratch image.
    fn tiny_skia(&self, _: u32, target: &mut tiny_skia::Pixmap) {
        use tiny_skia::{FilterQuality, PixmapPaint, Transform};

        let quality = if self.bilinear { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let (paint, mut scratch) = (PixmapPaint { quality, ..Default::default() }, self.for_skia.clone());
        for placed in &self.sprites {
            let mut image = &self.for_skia;
            if let Some(tint) = placed.tint.map(Color::premultiplied) {
                for (to, from) in scratch.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(self.image.pixels()) {
                    *to = std::array::from_fn(|i| ((u16::from(from[i]) * u16::from(tint[i]) + 127) / 255) as u8);
                }
                image = &scratch;
            }
            let [a, b, c, d, x, y] = placed.transform.to_cols_array();
            if self.bilinear {
                // It ignores the filter under a pure translation, so the scale is put off by a hair.
                let transform = Transform::from_row(a * (1.0 + 1e-6), b, c, d, x, y);
                target.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
            } else {
                target.draw_pixmap(x as i32, y as i32, image.as_ref(), &paint, Transform::identity(), None);
            }
        }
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
