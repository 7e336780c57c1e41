//! The shortest backend that keeps the contract: every pixel of every quad, one at a time. It can be given a flaw.

use std::array::from_fn;

use verbatick_backend::{
    Backend, Counters, DrawError, EffectPaint, FeatureLevel, Frame, ImagePaint, MaskPaint, MaterialPaint, Paint,
    PixelRect, Quad, QuadBlend, Shrink, Texture, Triangle,
};
use verbatick_draw::{Filter, Image};
use verbatick_material::Evaluator;
use verbatick_math::{IVec2, UVec2, ivec2, vec2};

type Pixel = [u8; 4];

/// What layers start with, so that a frame which reads what it has not drawn shows it.
const LITTER: Pixel = [201, 17, 93, 140];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    HalfPixelOff,
    StraightAlpha,
    SwappedChannels,
    IgnoredClip,
    IgnoredMask,
    Truncates,
    ReadsPastTheSource,
    NeverFilters,
    SixteenBitIndices,
    OpaqueOutput,
    OneBlend,
    SharedEdgesTwice,
    BlursOneWay,
    NoShadows,
    GlowAddsAlpha,
    DrawsNothing,
    UntintedMaterials,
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
        FeatureLevel::MATERIALS
    }

    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        frame.check(self.feature_level())?;
        let layers = frame.layers().iter().map(|size| vec![LITTER; size.element_product() as usize]).collect();
        let mut painter = Painter { flaw: self.flaw, frame, layers };
        painter.layers[0].fill(frame.background());
        let count = match self.flaw {
            Some(Flaw::DrawsNothing) => 0,
            Some(Flaw::SixteenBitIndices) => 65_536 / 4,
            _ => usize::MAX,
        };
        for stage in frame.stages() {
            for quad in frame.quads()[stage.quads.clone()].iter().take(count) {
                painter.draw(quad, stage.layer as usize);
            }
        }

        let mut pixels = painter.layers.swap_remove(0);
        match self.flaw {
            Some(Flaw::SwappedChannels) => pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2)),
            Some(Flaw::OpaqueOutput) => pixels.iter_mut().for_each(|pixel| pixel[3] = 255),
            _ => {}
        }
        let [width, height] = frame.size().to_array();
        Ok(Image::from_premultiplied(width, height, pixels.into_flattened()).expect("the frame was checked"))
    }

    fn counters(&self) -> Counters {
        Counters::default()
    }
}

struct Painter<'a> {
    flaw: Option<Flaw>,
    frame: &'a Frame,
    layers: Vec<Vec<Pixel>>,
}

impl Painter<'_> {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn draw(&mut self, quad: &Quad, layer: usize) {
        let [width, height] = self.frame.layers()[layer].to_array().map(|side| side as usize);
        // An upright clip reaches a backend only as bounds.
        let unclipped = self.has(Flaw::IgnoredClip) && matches!(quad.paint, Paint::Shape(_));
        let (columns, rows) =
            if unclipped { (0..width, 0..height) } else { (quad.bounds.columns(), quad.bounds.rows()) };
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let index = y * width + x;
            self.layers[layer][index] = self.blend(quad.blend, self.source(quad, x, y), self.layers[layer][index]);
        }
    }

    /// `a ⊗ b`.
    fn times(&self, a: Pixel, b: Pixel) -> Pixel {
        let half = if self.has(Flaw::Truncates) { 0 } else { 127 };
        from_fn(|i| ((u32::from(a[i]) * u32::from(b[i]) + half) / 255) as u8)
    }

    fn blend(&self, blend: QuadBlend, mut source: Pixel, pixel: Pixel) -> Pixel {
        let [red, green, blue, alpha] = source;
        if self.has(Flaw::StraightAlpha) {
            source = self.times(source, [alpha, alpha, alpha, 255]);
        } else if self.has(Flaw::GlowAddsAlpha) {
            source[3] = alpha.max(red).max(green).max(blue);
        }
        let clear = [255 - source[3]; 4];
        match blend {
            QuadBlend::Replace => source,
            _ if blend == QuadBlend::Over || self.has(Flaw::OneBlend) => plus(source, self.times(pixel, clear)),
            QuadBlend::Multiply => self.times(pixel, plus(source, clear)),
            QuadBlend::Screen => plus(source, self.times(pixel, source.map(|channel| 255 - channel))),
            QuadBlend::Light => {
                let unshaded = if self.has(Flaw::NoShadows) { 255 } else { 255 - pixel[3] };
                let [red, green, blue, _] = plus(pixel, self.times(source, [unshaded; 4]));
                [red, green, blue, 0]
            }
            _ => unreachable!("the frame was checked"),
        }
    }

    fn source(&self, quad: &Quad, x: usize, y: usize) -> Pixel {
        let paint = match &quad.paint {
            Paint::Solid => [255; 4],
            Paint::Image(paint) => self.sample(paint, false, x, y),
            Paint::Mask(paint) => self.coverage(paint, x, y),
            Paint::Shape(paint) => {
                let [across, down] = [paint.x, paint.y].map(|axis| axis.at(x, y) as f32 / axis.one() as f32);
                [self.frame.boxes()[paint.shape as usize].coverage(vec2(across, down)); 4]
            }
            Paint::MaskedImage(index) => {
                let (image, mask) = &self.frame.masked_images()[*index as usize];
                return self.times(self.times(quad.color, self.sample(image, false, x, y)), self.coverage(mask, x, y));
            }
            Paint::Triangle(index) => self.triangle(&self.frame.triangles()[*index as usize], x, y),
            Paint::Effect(index) => self.effect(&self.frame.effects()[*index as usize], ivec2(x as i32, y as i32)),
            Paint::Material(index) => {
                let shaded = self.material(&self.frame.materials()[*index as usize], x, y);
                return if self.has(Flaw::UntintedMaterials) { shaded } else { self.times(quad.color, shaded) };
            }
            _ => unreachable!("the frame was checked"),
        };
        self.times(quad.color, paint)
    }

    fn coverage(&self, paint: &MaskPaint, x: usize, y: usize) -> Pixel {
        let (mask, at) = (&self.frame.masks()[paint.mask as usize], ivec2(x as i32, y as i32) - paint.corner);
        [mask.coverage()[(at.y * mask.size().x as i32 + at.x) as usize]; 4]
    }

    fn material(&self, paint: &MaterialPaint, x: usize, y: usize) -> Pixel {
        if !paint.axes.iter().all(|axis| axis.covers(x, y)) {
            return [0; 4];
        }
        let textures = paint.textures.map(|(texture, source)| {
            let ((pixels, size), [first, _]) = (self.pixels(texture), corners(source));
            verbatick_material::Texture::new(&pixels[(first.y * size.x as i32 + first.x) as usize..], size.x)
        });
        Evaluator::new().shade(&paint.program, &self.frame.words()[paint.words.clone()], &textures, [(y, x..x + 1)])[0]
    }

    fn pixels(&self, texture: Texture) -> (&[Pixel], UVec2) {
        match texture {
            Texture::Image(index) => {
                let image = &self.frame.images()[index as usize].1;
                (image.pixels(), image.size())
            }
            Texture::Layer(index) => (&self.layers[index as usize][..], self.frame.layers()[index as usize]),
        }
    }

    fn texel(&self, texture: Texture, at: IVec2) -> Pixel {
        let (pixels, size) = self.pixels(texture);
        let at = at.clamp(IVec2::ZERO, size.as_ivec2() - 1).as_uvec2();
        pixels[(at.y * size.x + at.x) as usize]
    }

    fn clamped(&self, texture: Texture, source: PixelRect, at: IVec2) -> Pixel {
        let [first, end] = corners(source);
        self.texel(texture, if self.has(Flaw::ReadsPastTheSource) { at } else { at.clamp(first, end - 1) })
    }

    fn sample(&self, paint: &ImagePaint, repeat: bool, x: usize, y: usize) -> Pixel {
        let ImagePaint { texture, u, v, source, filter, .. } = paint;
        if !(u.covers(x, y) && v.covers(x, y)) {
            return [0; 4];
        }
        let [across, down] = [u, v].map(|axis| {
            axis.at(x, y) - if self.has(Flaw::HalfPixelOff) { axis.step_x / 2 + axis.step_y / 2 } else { 0 }
        });
        let texel = |right: i32, below: i32| {
            let ([first, end], at) = (corners(*source), ivec2(u.texel(across) + right, v.texel(down) + below));
            self.clamped(*texture, *source, first + if repeat { at.max(IVec2::ZERO) % (end - first) } else { at })
        };
        if *filter == Filter::Nearest || self.has(Flaw::NeverFilters) {
            return texel(0, 0);
        }
        let mix = |a: Pixel, b: Pixel, weight: u8| weighed([(a, 256 - u32::from(weight)), (b, weight.into())], 8);
        let row = |below| mix(texel(0, below), texel(1, below), u.weight(across));
        mix(row(0), row(1), v.weight(down))
    }

    fn triangle(&self, triangle: &Triangle, x: usize, y: usize) -> Pixel {
        let least = if self.has(Flaw::SharedEdgesTwice) { -1 } else { 0 };
        if triangle.edges.iter().any(|edge| edge.at(x, y) < least) {
            return [0; 4];
        }
        let color = triangle.color.map(|axis| axis.texel(axis.at(x, y)).clamp(0, 255) as u8);
        self.times(color, triangle.image.map_or([255; 4], |image| self.sample(&image, triangle.repeat, x, y)))
    }

    fn effect(&self, effect: &EffectPaint, at: IVec2) -> Pixel {
        let here = |layer| self.texel(Texture::Layer(layer), at);
        match effect {
            EffectPaint::Shrink(shrink) => {
                let side = shrink.factor as i32;
                let square = (0..side * side).map(|index| at * side + ivec2(index % side, index / side));
                let texels = square.map(|at| self.clamped(Texture::Layer(shrink.layer), shrink.source, at));
                weighed(texels.map(|texel| (self.bright_part(texel, shrink), 1)), 2 * side.ilog2())
            }
            EffectPaint::Convolve(line) => {
                let step = if line.vertical && !self.has(Flaw::BlursOneWay) { IVec2::Y } else { IVec2::X };
                let tap = |away: i32| {
                    let texel = self.clamped(Texture::Layer(line.layer), line.source, at + step * away);
                    (texel, line.weights[away.unsigned_abs() as usize].into())
                };
                weighed((-(line.reach() as i32)..=line.reach() as i32).map(tap), line.shift)
            }
            EffectPaint::Recolor(recolor) => {
                let old @ [r, g, b, a] = here(recolor.layer).map(i32::from);
                let [red, green, blue] = recolor.rows.map(|row| {
                    let sum: i32 = row.iter().zip(old).map(|(weight, channel)| weight * channel).sum();
                    ((sum + 2048) >> 12).clamp(0, r.max(g).max(b).max(a)) as u8
                });
                [red, green, blue, a as u8]
            }
            EffectPaint::Mix(mix) => {
                let coverage = if self.has(Flaw::IgnoredMask) { 255 } else { here(mix.mask)[3] };
                plus(self.times(here(mix.shown), [coverage; 4]), self.times(here(mix.hidden), [255 - coverage; 4]))
            }
            _ => unreachable!("the frame was checked"),
        }
    }

    fn bright_part(&self, texel @ [r, g, b, _]: Pixel, shrink: &Shrink) -> Pixel {
        let Some(threshold) = shrink.threshold else { return texel };
        let excess = r.max(g).max(b).saturating_sub(threshold);
        self.times(texel, weighed([([excess; 4], shrink.gain().into())], 8))
    }
}

fn corners(rect: PixelRect) -> [IVec2; 2] {
    [ivec2(rect.left.into(), rect.top.into()), ivec2(rect.right.into(), rect.bottom.into())]
}

fn plus(a: Pixel, b: Pixel) -> Pixel {
    from_fn(|i| a[i].saturating_add(b[i]))
}

/// The sum of pixels times their weights, over two to the power of `shift`, rounded.
fn weighed(terms: impl IntoIterator<Item = (Pixel, u32)>, shift: u32) -> Pixel {
    let add = |sum: [u32; 4], (pixel, weight): (Pixel, u32)| from_fn(|i| sum[i] + u32::from(pixel[i]) * weight);
    terms.into_iter().fold([1 << shift >> 1; 4], add).map(|sum| (sum >> shift).min(255) as u8)
}
