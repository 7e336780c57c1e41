//! The numbers that a draw gives a material: its placement, the sizes of its textures, then its uniforms.

use naga::ScalarKind;
use verbatick_draw::Uniform;
use verbatick_math::{Affine2, UVec2, Vec2};

/// The textures that a material can read: `source`, then four of its own.
pub const TEXTURE_SLOTS: usize = 5;

// Where each part starts.
pub(crate) const UV: usize = 0;
pub(crate) const POSITION: usize = UV + 6;
pub(crate) const SIZE: usize = POSITION + 6;
pub(crate) const TEXTURE_SIZES: usize = SIZE + 2;
pub(crate) const UNIFORMS: usize = TEXTURE_SIZES + 2 * TEXTURE_SLOTS;

/// Where a material lies in the output, which decides what its `Pixel` holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// From a point of the output to `pixel.uv`. The centre of the first pixel is (½, ½).
    pub uv: Affine2,
    /// From a point of the output to `pixel.position`.
    pub position: Affine2,
    /// `pixel.size`.
    pub size: Vec2,
}

impl Placement {
    /// A placement from its three parts.
    pub fn new(uv: Affine2, position: Affine2, size: Vec2) -> Self {
        Self { uv, position, size }
    }

    /// Over the whole of an output of `size`, a pixel to a unit.
    pub fn filling(size: Vec2) -> Self {
        Self::new(Affine2::from_scale(1.0 / size), Affine2::IDENTITY, size)
    }

    pub(crate) fn write(&self, texture_sizes: [UVec2; TEXTURE_SLOTS], inputs: &mut [u32]) {
        inputs[UV..POSITION].copy_from_slice(&self.uv.to_cols_array().map(f32::to_bits));
        inputs[POSITION..SIZE].copy_from_slice(&self.position.to_cols_array().map(f32::to_bits));
        inputs[SIZE..TEXTURE_SIZES].copy_from_slice(&self.size.to_array().map(f32::to_bits));
        let sizes = texture_sizes.map(|size| size.max(UVec2::ONE).to_array());
        inputs[TEXTURE_SIZES..UNIFORMS].copy_from_slice(sizes.as_flattened());
    }
}

/// A uniform that a material declares.
#[derive(Debug)]
pub(crate) struct Declared {
    pub(crate) name: String,
    /// Where in the source.
    pub(crate) offset: usize,
    /// The input that holds its first number.
    pub(crate) first: usize,
    pub(crate) kinds: Vec<ScalarKind>,
    /// The numbers in one element, if it is an array, or else in all of it.
    pub(crate) element: usize,
}

impl Declared {
    /// Writes `value` to its place in `inputs`, or says why it does not fit.
    pub(crate) fn write(&self, value: &Uniform, inputs: &mut [u32]) -> Result<(), String> {
        let name = &self.name;
        let mut places = inputs[self.first..].iter_mut().zip(&self.kinds);
        let mut count = 0;
        let mut put = |number: f64, is_float: bool| {
            count += 1;
            let Some((place, kind)) = places.next() else { return Ok(()) };
            *place = match kind {
                _ if !number.is_finite() => return Err(format!("`{name}` was given a NaN or an infinity")),
                ScalarKind::Float => (number as f32).to_bits(),
                _ if is_float => return Err(format!("`{name}` holds integers, but was given floats")),
                ScalarKind::Sint if f64::from(number as i32) == number => (number as i32).cast_unsigned(),
                ScalarKind::Uint if f64::from(number as u32) == number => number as u32,
                _ => return Err(format!("`{name}` cannot hold {number}")),
            };
            Ok(())
        };
        match value {
            Uniform::Floats(numbers) => numbers.iter().try_for_each(|number| put(f64::from(*number), true))?,
            Uniform::Integers(numbers) => numbers.iter().try_for_each(|number| put(*number as f64, false))?,
            Uniform::Colors(colors) if matches!(self.element, 3 | 4) => {
                for color in colors {
                    let bytes = if self.element == 4 { color.premultiplied() } else { color.to_array() };
                    bytes[..self.element].iter().try_for_each(|byte| put(f64::from(*byte) / 255.0, true))?;
                }
            }
            _ => return Err(format!("`{name}` cannot hold {value:?}")),
        }
        let (total, element) = (self.kinds.len(), self.element);
        if element == total && count != total {
            Err(format!("`{name}` holds {total} numbers, but was given {count}"))
        } else if count > total || count % element != 0 {
            Err(format!("`{name}` holds up to {total} numbers, in elements of {element}, but was given {count}"))
        } else {
            Ok(())
        }
    }
}
