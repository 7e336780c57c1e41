//! What a frame shows, as plain data: the draw list, images and text layout. Backends turn it into pixels.
//!
//! ```
//! use verbatick_draw::{Color, DrawList, ImageId, PassKind, Shape, Sprite, Text};
//! use verbatick_math::{Affine2, Rect, vec2};
//!
//! let mut list = DrawList::new(vec2(320.0, 180.0), Color::hex(0x203040));
//! let camera = Affine2::from_translation(vec2(-40.0, 0.0));
//! list.add_pass(PassKind::World, camera)
//!     .push(Shape::rect(Rect::new(0.0, 160.0, 640.0, 20.0), Color::GREEN))
//!     .push(Sprite::new(ImageId::of("coin.png"), Rect::new(100.0, 140.0, 16.0, 16.0)));
//! list.add_pass(PassKind::Ui, Affine2::IDENTITY).push(Text::new("Score: 7", vec2(4.0, 4.0), 12.0));
//! assert_eq!(list.command_count(), 3);
//! ```

#[macro_use]
mod setters;

mod capture;
mod clip;
mod color;
mod command;
mod effect;
mod image;
mod images;
mod lighting;
mod list;
mod material;
mod mesh;
#[cfg(feature = "png")]
mod png;
mod primitives;
mod text;
mod viewport;

pub use capture::{Capture, CaptureError};
pub use clip::{Clip, ClipShape};
pub use color::{Color, ParseColorError};
pub use command::{Blend, Command, Filter, Line, LineCap, Shape, Sprite};
pub use effect::{Bloom, Blur, ColorMatrix, Effect, Group, Vignette};
pub use image::{Image, ImageError, MAX_IMAGE_SIDE};
pub use images::{ImageId, Images};
pub use lighting::{Light, Lighting, Occluder};
pub use list::{DrawList, Pass, PassKind, RenderTarget};
pub use material::{Material, MaterialSprite, Uniform};
pub use mesh::{Mesh, Vertex};
pub use primitives::{
    Borders, Brush, Caster, FillRule, Gradient, GradientShape, LineJoin, NineSlice, Outline, Particle, Particles, Path,
    PathSegment, Shadow, SliceFill, Stagger, Stroke, Tile, TileChunk, TileGrid, TileLayout, TileOrder, TileSet,
    TileSheet, TiledSprite, Tiles,
};
pub use text::{Align, Font, FontError, FontId, Fonts, Glyph, PlacedGlyph, Text, TextLayout, TextOutline, TextShadow};
pub use viewport::{Presentation, Scaling, Viewport};
