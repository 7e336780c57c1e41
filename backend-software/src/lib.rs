//! Draws frames on the CPU, with the widest SIMD that it has. The bytes are the same on every CPU, and on any
//! number of threads.
//!
//! ```
//! use verbatick_backend::render;
//! use verbatick_backend_software::SoftwareBackend;
//! use verbatick_draw::{Color, DrawList, Images, PassKind, Shape};
//! use verbatick_math::{Affine2, uvec2, vec2};
//!
//! let mut list = DrawList::new(vec2(32.0, 32.0), Color::BLACK);
//! list.add_pass(PassKind::World, Affine2::IDENTITY).push(Shape::circle(vec2(16.0, 16.0), 8.0, Color::RED));
//!
//! let picture = render(&mut SoftwareBackend::new(), &list, &Images::new(), uvec2(64, 64))?;
//! assert_eq!(picture.pixel(32, 32), [255, 0, 0, 255]);
//! # Ok::<(), verbatick_backend::DrawError>(())
//! ```

// Whatever touches a vector is `inline(always)`, closures included: only inside the function that `with_simd!` makes for
// a SIMD level may the compiler use that level's instructions. On a target without `cfg(simd)` each vector operation is
// dozens of scalar ones, and inlining them all would take minutes to compile.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2;
mod backend;
mod band;
mod blending;
mod effect;
mod image;
mod lanes;
mod level;
#[cfg(feature = "materials")]
mod material;
mod shape;
mod team;
mod triangle;
#[cfg(feature = "window")]
mod window;

pub use backend::SoftwareBackend;
#[cfg(feature = "window")]
pub use window::SoftwarePresenter;
