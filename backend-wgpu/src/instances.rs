//! Quads in the form that the shaders read.

use bytemuck::{Pod, Zeroable};
use verbatick_backend::{
    Axis, Convolve, EffectPaint, Frame, ImagePaint, MaskPaint, MaterialPaint, PixelRect, Quad, QuadBlend, ShapePaint,
    Triangle,
};
use verbatick_draw::Filter;
use verbatick_material::TEXTURE_SLOTS;
use verbatick_math::{IVec2, UVec2, Vec2, uvec2};

use crate::textures::Place;

// The kinds of paint and their flags, as in `common.wgsl`. Solid is zero.
const NEAREST: u8 = 1;
const BILINEAR: u8 = 2;
const SHAPE: u8 = 3;
const REPEATS: u8 = 64;
const MULTIPLIES: u8 = 128;

/// What all instances start with.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    bounds: [u16; 4],
    color: [u8; 4],
    kind: u8,
    page: u8,
    fraction_bits: [u8; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    head: Head,
    /// The origin and the two steps of each axis.
    axes: [[i32; 3]; 2],
    /// What the kind of paint needs, as its shader describes.
    details: [u32; 10],
}

/// Its axes are laid out as `triangle.wgsl` describes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TriangleInstance {
    head: Head,
    source: [u32; 2],
    edges_and_u: [[i32; 4]; 3],
    color: [[i32; 4]; 3],
    v: [i32; 3],
}

impl Head {
    #[inline]
    pub(crate) fn new(Quad { bounds, color, blend, .. }: &Quad) -> Self {
        let kind = if *blend == QuadBlend::Multiply { MULTIPLIES } else { 0 };
        Self { bounds: [bounds.left, bounds.top, bounds.right, bounds.bottom], color: *color, kind, ..Self::zeroed() }
    }

    #[inline]
    fn reading(self, ImagePaint { filter, u, v, .. }: &ImagePaint, place: Place) -> Self {
        let kind = self.kind | if *filter == Filter::Bilinear { BILINEAR } else { NEAREST };
        Self { kind, page: place.page, fraction_bits: [u.fraction_bits as u8, v.fraction_bits as u8], ..self }
    }
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Uint32x4, 1 => Sint32x3, 2 => Sint32x3, 3 => Uint32x4, 4 => Uint32x4, 5 => Uint32x2,
        ],
    };

    #[inline]
    pub(crate) fn solid(head: Head) -> Self {
        Self { head, ..Self::zeroed() }
    }

    #[inline]
    pub(crate) fn image(head: Head, paint: &ImagePaint, place: Place) -> Self {
        let ImagePaint { source, u, v, .. } = paint;
        let [low_u, low_v, high_u, high_v] = [u.low, v.low, u.high, v.high].map(i32::cast_unsigned);
        let (corner, last) = (place.corner + corner_of(*source), size_of_rect(*source) - 1);
        let details = [low_u, low_v, high_u, high_v, corner.x, corner.y, last.x, last.y, 0, 0];
        Self { head: head.reading(paint, place), axes: [numbers(u), numbers(v)], details }
    }

    #[inline]
    pub(crate) fn mask(head: Head, paint: &MaskPaint, size: UVec2, place: Place) -> Self {
        Self::texel_for_pixel(head, paint.corner, size, place)
    }

    /// All of the texture in the first slot.
    pub(crate) fn copy(size: UVec2) -> Self {
        let head = Head { bounds: [0, 0, size.x as u16, size.y as u16], color: [255; 4], ..Head::zeroed() };
        Self::texel_for_pixel(head, IVec2::ZERO, size, Place::ALONE)
    }

    #[inline]
    fn texel_for_pixel(head: Head, IVec2 { x, y }: IVec2, size: UVec2, Place { page, corner }: Place) -> Self {
        let (low, high) = (i32::MIN.cast_unsigned(), i32::MAX.cast_unsigned());
        let details = [low, low, high, high, corner.x, corner.y, size.x - 1, size.y - 1, 0, 0];
        Self { head: Head { kind: head.kind | NEAREST, page, ..head }, axes: [[-x, 1, 0], [-y, 0, 1]], details }
    }

    /// An image's instance, seen through a mask.
    pub(crate) fn masked(mut self, paint: &MaskPaint, place: Place) -> Self {
        let offset = place.corner.as_ivec2() - paint.corner;
        self.details[8..].copy_from_slice(&[halves(offset.as_uvec2()), place.page.into()]);
        self
    }

    #[inline]
    pub(crate) fn shape(head: Head, ShapePaint { shape, x, y, .. }: &ShapePaint, frame: &Frame) -> Self {
        let shape = &frame.boxes()[*shape as usize];
        // An outline that reaches the middle leaves no hole.
        let outline = shape.outline.unwrap_or(shape.half_size);
        let pairs = [shape.center, shape.half_size, shape.radius, outline, Vec2::splat(shape.skew)];
        let head = Head { kind: head.kind | SHAPE, fraction_bits: [x, y].map(|axis| axis.fraction_bits as u8), ..head };
        Self { head, axes: [numbers(x), numbers(y)], details: bytemuck::cast(pairs.map(|pair| pair.to_array())) }
    }

    pub(crate) fn material(head: Head, paint: &MaterialPaint, places: [Place; TEXTURE_SLOTS], first_word: u16) -> Self {
        let [u, v] = &paint.axes;
        let [low_u, low_v, high_u, high_v] = [u.low, v.low, u.high, v.high].map(i32::cast_unsigned);
        let [source, a, b, c, d] = std::array::from_fn(|i| halves(places[i].corner + corner_of(paint.textures[i].1)));
        let [page, pages @ ..] = places.map(|place| place.page);
        let details = [low_u, low_v, high_u, high_v, a, b, c, d, source, u32::from_le_bytes(pages)];
        let head = Head { page, fraction_bits: first_word.to_le_bytes(), ..head };
        Self { head, axes: [numbers(u), numbers(v)], details }
    }

    pub(crate) fn effect(head: Head, effect: &EffectPaint) -> Self {
        let mut instance = Self::solid(head);
        let mut clamp_to = |source: PixelRect| {
            let corner = corner_of(source);
            instance.details[8..].copy_from_slice(&[corner, corner + size_of_rect(source) - 1].map(halves));
        };
        match effect {
            EffectPaint::Shrink(shrink) => {
                clamp_to(shrink.source);
                instance.axes[0] = [shrink.factor as i32, shrink.threshold.map_or(-1, i32::from), shrink.gain().into()];
            }
            EffectPaint::Convolve(convolve @ Convolve { source, vertical, weights, shift, .. }) => {
                clamp_to(*source);
                let line = [i32::from(!vertical), i32::from(*vertical), convolve.reach() as i32];
                instance.axes = [line, [*shift as i32, weights[0].into(), 0]];
                for (index, weight) in weights[1..].iter().enumerate() {
                    instance.details[index / 4] |= u32::from(*weight) << (index % 4 * 8);
                }
            }
            EffectPaint::Recolor(recolor) => {
                let [red, green, blue, alpha] = [0, 1, 2, 3].map(|column| recolor.rows.map(|row| row[column]));
                instance.axes = [red, green];
                instance.details[..3].copy_from_slice(&blue.map(i32::cast_unsigned));
                instance.details[4..7].copy_from_slice(&alpha.map(i32::cast_unsigned));
            }
            _ => {}
        }
        instance
    }
}

impl TriangleInstance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Uint32x2, 1 => Uint32x4, 2 => Sint32x4, 3 => Sint32x4, 4 => Sint32x4, 5 => Sint32x4, 6 => Sint32x4,
            7 => Sint32x4, 8 => Sint32x3,
        ],
    };

    /// `place` is that of its image, if it has one.
    pub(crate) fn new(mut head: Head, triangle: &Triangle, place: Option<Place>) -> Self {
        let (mut source, mut u, mut v) = Default::default();
        if let Some((paint, place)) = triangle.image.as_ref().zip(place) {
            head = head.reading(paint, place);
            head.kind |= if triangle.repeat { REPEATS } else { 0 };
            source = [place.corner + corner_of(paint.source), size_of_rect(paint.source)].map(halves);
            (u, v) = (numbers(&paint.u), numbers(&paint.v));
        }
        let by_number = |axes: [[i32; 3]; 4]| [0, 1, 2].map(|number| axes.map(|axis| axis[number]));
        let [a, b, c] = triangle.edges.each_ref().map(numbers);
        let color = by_number(triangle.color.each_ref().map(numbers));
        Self { head, source, edges_and_u: by_number([a, b, c, u]), color, v }
    }
}

#[inline]
fn numbers(axis: &Axis) -> [i32; 3] {
    [axis.origin, axis.step_x, axis.step_y]
}

#[inline]
fn corner_of(rect: PixelRect) -> UVec2 {
    uvec2(rect.left.into(), rect.top.into())
}

#[inline]
fn size_of_rect(rect: PixelRect) -> UVec2 {
    uvec2(rect.width() as u32, rect.height() as u32)
}

/// Two numbers in one word, each modulo 2¹⁶.
fn halves(UVec2 { x, y }: UVec2) -> u32 {
    x & 0xffff | y << 16
}
