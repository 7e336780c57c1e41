//! The shortest backend that keeps the contract: every pixel of every quad, one at a time. It can be given a flaw.

use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame, ImagePaint, Paint, Quad};
use verbatick_draw::{Filter, Image};
use verbatick_math::{ivec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    HalfPixelOff,
    StraightAlpha,
    SwappedChannels,
    IgnoredClip,
    Truncates,
    ReadsPastTheSource,
    NeverFilters,
    SixteenBitIndices,
    OpaqueOutput,
    DrawsNothing,
}

#[derive(Default)]
pub(crate) struct Reference {
    pub(crate) flaw: Option<Flaw>,
}

impl Backend for Reference {
    fn name(&self) -> &str {
        "reference"
    }

    fn feature_level(&self) -> FeatureLevel {
        FeatureLevel::QUADS
    }

    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        frame.check(self.feature_level())?;
        let [width, height] = frame.size().to_array();
        let mut pixels = vec![frame.background(); (width * height) as usize];
        let count = match self.flaw {
            Some(Flaw::DrawsNothing) => 0,
            Some(Flaw::SixteenBitIndices) => 65_536 / 4,
            _ => usize::MAX,
        };
        for quad in frame.quads().iter().take(count) {
            // Clips reach a backend only as bounds.
            let unclipped = self.has(Flaw::IgnoredClip) && matches!(quad.paint, Paint::Shape(_));
            let (columns, rows) = if unclipped {
                (0..width as usize, 0..height as usize)
            } else {
                (quad.bounds.columns(), quad.bounds.rows())
            };
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                self.blend(self.paint(frame, quad, x, y), quad.color, &mut pixels[y * width as usize + x]);
            }
        }
        match self.flaw {
            Some(Flaw::SwappedChannels) => pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2)),
            Some(Flaw::OpaqueOutput) => pixels.iter_mut().for_each(|pixel| pixel[3] = 255),
            _ => {}
        }
        Ok(Image::from_premultiplied(width, height, pixels.into_flattened()).expect("the frame was checked"))
    }

    fn counters(&self) -> Counters {
        Counters::default()
    }
}

impl Reference {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn multiply(&self, a: u8, b: u8) -> u8 {
        ((u32::from(a) * u32::from(b) + if self.has(Flaw::Truncates) { 0 } else { 127 }) / 255) as u8
    }

    fn blend(&self, paint: [u8; 4], color: [u8; 4], pixel: &mut [u8; 4]) {
        let alpha = self.multiply(paint[3], color[3]);
        for channel in 0..4 {
            let mut source = self.multiply(paint[channel], color[channel]);
            if self.has(Flaw::StraightAlpha) && channel < 3 {
                source = self.multiply(source, alpha);
            }
            pixel[channel] = source.saturating_add(self.multiply(pixel[channel], 255 - alpha));
        }
    }

    fn paint(&self, frame: &Frame, quad: &Quad, x: usize, y: usize) -> [u8; 4] {
        match &quad.paint {
            Paint::Solid => [255; 4],
            Paint::Image(paint) if paint.u.covers(x, y) && paint.v.covers(x, y) => {
                self.sample(&frame.images()[paint.image as usize].1, paint, x, y)
            }
            Paint::Image(_) => [0; 4],
            Paint::Mask(paint) => {
                let (mask, at) =
                    (&frame.masks()[paint.mask as usize], (ivec2(x as i32, y as i32) - paint.corner).as_uvec2());
                [mask.coverage()[(at.y * mask.size().x + at.x) as usize]; 4]
            }
            Paint::Shape(paint) => {
                let [across, down] = [paint.x, paint.y].map(|axis| axis.at(x, y) as f32 / axis.one() as f32);
                [frame.boxes()[paint.shape as usize].coverage(vec2(across, down)); 4]
            }
            _ => unreachable!("the frame was checked"),
        }
    }

    fn sample(&self, image: &Image, paint: &ImagePaint, x: usize, y: usize) -> [u8; 4] {
        let ImagePaint { u, v, source, filter, .. } = paint;
        let [across, down] = [u, v].map(|axis| {
            axis.at(x, y) - if self.has(Flaw::HalfPixelOff) { axis.step_x / 2 + axis.step_y / 2 } else { 0 }
        });
        let texel = |right: i32, below: i32| {
            let (first, end) =
                (ivec2(source.left.into(), source.top.into()), ivec2(source.right.into(), source.bottom.into()));
            let at = first + ivec2(u.texel(across) + right, v.texel(down) + below);
            let at = if self.has(Flaw::ReadsPastTheSource) { at } else { at.clamp(first, end - 1) };
            let at = at.clamp(ivec2(0, 0), image.size().as_ivec2() - 1).as_uvec2();
            image.pixel(at.x, at.y)
        };
        if *filter == Filter::Nearest || self.has(Flaw::NeverFilters) {
            return texel(0, 0);
        }
        let mix = |a: [u8; 4], b: [u8; 4], weight: u8| {
            let weight = u32::from(weight);
            std::array::from_fn(|i| ((u32::from(a[i]) * (256 - weight) + u32::from(b[i]) * weight + 128) >> 8) as u8)
        };
        let row = |below| mix(texel(0, below), texel(1, below), u.weight(across));
        mix(row(0), row(1), v.weight(down))
    }
}
