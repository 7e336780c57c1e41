//! Draws frames on a GPU through wgpu, off screen or in a window. Sprites, shapes and text share one instanced draw
//! call, whatever images they use. Only a layer, a mesh, an effect or another blend starts a new one.
//!
//! ```no_run
//! use verbatick_backend::render;
//! use verbatick_backend_wgpu::WgpuBackend;
//! use verbatick_draw::{Color, DrawList, Images};
//! use verbatick_math::{uvec2, vec2};
//!
//! let mut backend = WgpuBackend::new()?;
//! let list = DrawList::new(vec2(320.0, 180.0), Color::SKY_BLUE);
//! let picture = render(&mut backend, &list, &Images::new(), uvec2(1280, 720))?;
//! println!("{} drew {picture:?}", backend.adapter_name());
//! # Ok::<(), verbatick_backend::DrawError>(())
//! ```
//!
//! The environment variable `WGPU_BACKEND` (`vulkan`, `gl`, `metal` or `dx12`) confines it to one graphics API.

mod atlas;
mod backend;
mod batches;
mod bindings;
mod gpu;
mod instances;
mod layers;
mod pipelines;
mod renderer;
mod textures;
mod window;
mod words;

pub use backend::WgpuBackend;
pub use window::WgpuPresenter;
