//! Checks a material's WGSL and lowers it, once, to flat operations on 32-bit scalars. An [`Evaluator`] runs those over
//! many pixels at a time, with the same bits on every CPU, and [`Program::wgsl`] spells the same ones out for a GPU.
//!
//! ```
//! use verbatick_draw::Material;
//! use verbatick_material::{Evaluator, Placement, Program, TEXTURE_SLOTS, Texture};
//! use verbatick_math::{UVec2, vec2};
//!
//! let source = "var<uniform> blue: f32; fn material(pixel: Pixel) -> vec4f { return vec4(pixel.uv, blue, 1.0); }";
//! let material = Material::new("ramp.wgsl", source).uniform("blue", 0.2);
//! let program = Program::compile(material.name(), material.source())?;
//!
//! let mut words = Vec::new();
//! program.bind(&material, &Placement::filling(vec2(2.0, 1.0)), [UVec2::ONE; TEXTURE_SLOTS], &mut words)?;
//! let mut evaluator = Evaluator::new();
//! let pixels = evaluator.shade(&program, &words, &[Texture::WHITE; TEXTURE_SLOTS], [(0, 0..2)]);
//! assert_eq!(pixels, [[64, 128, 51, 255], [191, 128, 51, 255]]);
//! # Ok::<(), verbatick_material::MaterialError>(())
//! ```

mod cpu;
mod error;
mod graph;
mod inputs;
mod lower;
mod nesting;
mod parse;
mod program;
mod stages;
mod wgsl;

pub use cpu::{Evaluator, Texture};
pub use error::MaterialError;
pub use inputs::{Placement, TEXTURE_SLOTS};
pub use program::{MAX_WORDS, Program};
