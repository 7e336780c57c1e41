//! Quads in the form that `quad.wgsl` reads.

use bytemuck::{Pod, Zeroable};
use verbatick_backend::{Axis, Frame, Paint, Quad};
use verbatick_draw::Filter;
use verbatick_math::{IVec2, UVec2, Vec2, uvec2};

use crate::textures::{Home, Textures};

// The kinds of paint, as in the shader.
const SOLID: u8 = 0;
const NEAREST: u8 = 1;
const BILINEAR: u8 = 2;
const SHAPE: u8 = 3;

/// The page of a texture that is not in the atlas.
const ALONE: u8 = 255;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    bounds: [u16; 4],
    color: [u8; 4],
    kind: u8,
    page: u8,
    fraction_bits: [u8; 2],
    /// The origin and the two steps of each axis.
    axes: [[i32; 3]; 2],
    /// What the kind of paint needs, as `quad.wgsl` describes.
    details: [u32; 10],
}

impl Instance {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Uint32x4, 1 => Sint32x3, 2 => Sint32x3, 3 => Uint32x4, 4 => Uint32x4, 5 => Uint32x2,
        ],
    };

    /// The instance, and the texture outside the atlas that it reads, if any.
    #[inline]
    pub(crate) fn new<'a>(quad: &Quad, frame: &Frame, textures: &'a Textures) -> (Self, Option<&'a wgpu::Texture>) {
        let bounds = [quad.bounds.left, quad.bounds.top, quad.bounds.right, quad.bounds.bottom];
        let mut instance = Self { bounds, color: quad.color, kind: SOLID, ..Self::zeroed() };
        let alone = match &quad.paint {
            Paint::Solid => None,
            Paint::Image(paint) => {
                let (source, u, v) = (paint.source, &paint.u, &paint.v);
                instance.kind = if paint.filter == Filter::Bilinear { BILINEAR } else { NEAREST };
                instance.set_axes(u, v);
                let corner = uvec2(source.left.into(), source.top.into());
                let size = uvec2(source.width() as u32, source.height() as u32);
                let covered = [u.low, v.low, u.high, v.high];
                instance.set_source(&textures.images[paint.image as usize], corner, size, covered)
            }
            Paint::Mask(paint) => {
                let IVec2 { x, y } = paint.corner;
                (instance.kind, instance.axes) = (NEAREST, [[-x, 1, 0], [-y, 0, 1]]);
                let (index, everything) = (paint.mask as usize, [i32::MIN, i32::MIN, i32::MAX, i32::MAX]);
                instance.set_source(&textures.masks[index], UVec2::ZERO, frame.masks()[index].size(), everything)
            }
            Paint::Shape(paint) => {
                let shape = &frame.boxes()[paint.shape as usize];
                instance.kind = SHAPE;
                instance.set_axes(&paint.x, &paint.y);
                // An outline that reaches the middle leaves no hole.
                let outline = shape.outline.unwrap_or(shape.half_size);
                let pairs = [shape.center, shape.half_size, shape.radius, outline, Vec2::splat(shape.skew)];
                instance.details = bytemuck::cast(pairs.map(|pair| pair.to_array()));
                None
            }
            _ => unreachable!("the frame's feature level was checked"),
        };
        (instance, alone)
    }

    #[inline]
    fn set_axes(&mut self, first: &Axis, second: &Axis) {
        self.axes = [first, second].map(|axis| [axis.origin, axis.step_x, axis.step_y]);
        self.fraction_bits = [first, second].map(|axis| axis.fraction_bits as u8);
    }

    #[inline]
    fn set_source<'a>(
        &mut self,
        home: &'a Home,
        corner: UVec2,
        size: UVec2,
        covered: [i32; 4],
    ) -> Option<&'a wgpu::Texture> {
        let (page, corner, alone) = match home {
            Home::Atlas(plot) => (plot.page as u8, plot.corner + corner, None),
            Home::Alone(texture) => (ALONE, corner, Some(texture)),
        };
        let [low_u, low_v, high_u, high_v] = covered.map(i32::cast_unsigned);
        self.page = page;
        self.details = [low_u, low_v, high_u, high_v, corner.x, corner.y, size.x - 1, size.y - 1, 0, 0];
        alone
    }
}
