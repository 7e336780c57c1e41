//! Off-screen layers: which one is being drawn, and quads that carry pixels from one to another.

use verbatick_draw::Filter;
use verbatick_math::UVec2;

use super::geometry::{Transform, point};
use super::images::Placed;
use super::{Fault, Ink, Target};
use crate::{Axis, EffectPaint, Frame, MAX_LAYER_BYTES, Paint, PixelRect, Stage, Texture};

/// Hands out a frame's layers, and takes them back to be used again.
#[derive(Default)]
pub(super) struct LayerPool {
    free: Vec<u32>,
    bytes: usize,
}

impl LayerPool {
    pub(super) fn begin_frame(&mut self) {
        self.free.clear();
        self.bytes = 0;
    }

    /// A layer whose pixels are unknown.
    pub(super) fn take(&mut self, size: UVec2, frame: &mut Frame) -> Result<u32, Fault> {
        if let Some(place) = self.free.iter().rposition(|layer| frame.layers[*layer as usize] == size) {
            return Ok(self.free.remove(place));
        }
        self.bytes += size.x as usize * size.y as usize * 4;
        if self.bytes > MAX_LAYER_BYTES {
            return Err(Fault::TooLarge);
        }
        frame.layers.push(size);
        Ok(frame.layers.len() as u32 - 1)
    }

    pub(super) fn give_back(&mut self, layer: u32) {
        self.free.push(layer);
    }
}

/// A place in the frame's quads.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    stage: usize,
    quad: usize,
    /// The layer that was being drawn.
    pub(super) layer: u32,
}

impl Frame {
    /// The layer that is being drawn.
    pub(super) fn layer(&self) -> u32 {
        self.stages.last().map_or(0, |stage| stage.layer)
    }

    pub(super) fn layer_size(&self) -> UVec2 {
        self.layers[self.layer() as usize]
    }

    /// Sends the quads that follow to `layer`. Until the frame ends, a stage knows only where it starts.
    pub(super) fn draw_into(&mut self, layer: u32) {
        if layer != self.layer() {
            self.stages.push(Stage { layer, quads: self.quads.len()..self.quads.len() });
        }
    }

    /// Gives each stage its end, and drops those after the first that are empty.
    pub(super) fn end_stages(&mut self) {
        let mut end = self.quads.len();
        for stage in self.stages.iter_mut().rev() {
            (stage.quads.end, end) = (end, stage.quads.start);
        }
        self.stages.dedup_by(|next, kept| {
            let joins = next.quads.is_empty() || next.layer == kept.layer;
            kept.quads.end = if joins { next.quads.end } else { kept.quads.end };
            joins
        });
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { stage: self.stages.len() - 1, quad: self.quads.len(), layer: self.layer() }
    }

    /// Forgets all that was drawn since `mark`.
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.stages.truncate(mark.stage + 1);
        self.quads.truncate(mark.quad);
    }

    /// The pixels of the mark's layer that quads have touched since.
    pub(super) fn drawn_since(&self, mark: Mark) -> PixelRect {
        let (mut drawn, mut end) = (PixelRect::default(), self.quads.len());
        for stage in self.stages[mark.stage..].iter().rev() {
            let start = stage.quads.start.max(mark.quad);
            if stage.layer == mark.layer {
                drawn = self.quads[start..end].iter().fold(drawn, |drawn, quad| drawn.union(quad.bounds));
            }
            end = start;
        }
        drawn
    }

    /// Gives the quad at `mark` its bounds, which were not known when it was added.
    pub(super) fn set_bounds(&mut self, mark: Mark, bounds: PixelRect) {
        self.quads[mark.quad].bounds = bounds;
    }

    /// A layer, to be read like an image.
    pub(super) fn placed(&self, layer: u32) -> Placed {
        Placed { texture: Texture::Layer(layer), size: self.layers[layer as usize] }
    }

    /// The pixels of a layer, each at its own place.
    pub(super) fn copy_of(&self, layer: u32) -> Paint {
        let axis = |step_x, step_y| Axis { origin: 0, step_x, step_y, fraction_bits: 1, low: i32::MIN, high: i32::MAX };
        let placed = self.placed(layer);
        placed.paint(PixelRect::of_size(placed.size), Filter::Nearest, axis(2, 0), axis(0, 2))
    }
}

impl Target<'_> {
    /// Goes on to draw into a new layer, whose pixels are each `factor` of the present one's wide.
    pub(super) fn begin_layer(&mut self, factor: u32) -> Result<u32, Fault> {
        let layer = self.pool.take(self.frame.layer_size().map(|side| side.div_ceil(factor)), self.frame)?;
        self.frame.draw_into(layer);
        Ok(layer)
    }

    /// Copies part of the layer that is being drawn to a new one, which the caller gives back.
    pub(super) fn copy_aside(&mut self, area: PixelRect) -> Result<u32, Fault> {
        let original = self.frame.layer();
        let copy = self.begin_layer(1)?;
        self.add(area, Ink::REPLACE, self.frame.copy_of(original));
        self.frame.draw_into(original);
        Ok(copy)
    }

    pub(super) fn add_effect(&mut self, bounds: PixelRect, effect: EffectPaint) {
        self.frame.effects.push(effect);
        self.add(bounds, Ink::REPLACE, Paint::Effect(self.frame.effects.len() as u32 - 1));
    }

    /// The pixels that an effect which spreads colour by `reach` of them may change.
    pub(super) fn effect_area(&self, reach: u16) -> PixelRect {
        match self.group.map(|group| self.frame.drawn_since(group)) {
            Some(drawn) if drawn.is_empty() => drawn,
            Some(drawn) => drawn.grown(reach).intersection(self.region.bounds),
            None => self.region.bounds,
        }
    }
}

/// Part of an image, and how its texels lie over the pixels being drawn.
pub(super) struct Stretch {
    pub(super) image: Placed,
    pub(super) source: PixelRect,
    /// From the whole image's texels.
    pub(super) to_pixels: Transform,
    pub(super) filter: Filter,
}

impl Stretch {
    /// Taken from a bilinear coordinate: half a texel, to count from texel centres, less half a weight, to round it.
    pub(super) fn offset(filter: Filter) -> f64 {
        if filter == Filter::Bilinear { 0.5 - 1.0 / 512.0 } else { 0.0 }
    }

    /// Part of a layer, enlarged smoothly by a whole number.
    pub(super) fn enlarged(image: Placed, source: PixelRect, factor: u32) -> Self {
        let filter = if factor == 1 { Filter::Nearest } else { Filter::Bilinear };
        Self { image, source, to_pixels: Transform::scaling(factor.into(), [0.0; 2]), filter }
    }

    /// The whole of an image, read smoothly, over the unit square as `placement` places it.
    pub(super) fn whole(image: Placed, placement: &Transform) -> Self {
        let [width, height] = point(image.size.as_vec2());
        let to_unit = Transform { x_axis: [1.0 / width, 0.0], y_axis: [0.0, 1.0 / height], origin: [0.0; 2] };
        let (source, to_pixels) = (PixelRect::of_size(image.size), placement.after(&to_unit));
        Self { image, source, to_pixels, filter: Filter::Bilinear }
    }

    /// A paint for `bounds`, unless the image is flattened. Upright, its edge runs on. Turned, it covers only itself.
    pub(super) fn paint(&self, bounds: PixelRect) -> Option<Paint> {
        let (inverse, offset, source) = (self.to_pixels.inverse()?, Self::offset(self.filter), self.source);
        let upright = inverse[0].dy == 0.0 && inverse[1].dx == 0.0;
        let [u, v] = [(0, source.left, source.width()), (1, source.top, source.height())].map(|(i, first, count)| {
            let covered = (!upright).then_some([-offset, count as f64 - offset]);
            inverse[i].shifted(-f64::from(first) - offset).to_axis(bounds, covered)
        });
        Some(self.image.paint(source, self.filter, u?, v?))
    }

    pub(super) fn draw(&self, bounds: PixelRect, ink: Ink, to: &mut Target) {
        if !bounds.is_empty()
            && let Some(paint) = self.paint(bounds)
        {
            to.add(bounds, ink, paint);
        }
    }
}
