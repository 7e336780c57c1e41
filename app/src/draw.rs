//! What a [`Pen`](crate::Pen) draws, and the draw list that it goes into. No name here means something else in the
//! [prelude](crate::prelude), so both can be imported whole.

pub use verbatick_draw::{
    Align, Blend, Bloom, Blur, Borders, Brush, Capture, CaptureError, Caster, Clip, ClipShape, Color, ColorMatrix,
    Command, DrawList, Effect, FillRule, Filter, Font, FontError, FontId, Fonts, Glyph, Gradient, GradientShape, Group,
    Image, ImageError, ImageId, Images, Light, Lighting, Line, LineCap, LineJoin, MAX_IMAGE_SIDE, Material,
    MaterialSprite, Mesh, NineSlice, Occluder, Outline, ParseColorError, Particle, Particles, Pass, PassKind, Path,
    PathSegment, PlacedGlyph, Presentation, RenderTarget, Scaling, Shadow, SliceFill, Stagger, Stroke, Text,
    TextLayout, TextOutline, TextShadow, Tile, TileChunk, TileGrid, TileLayout, TileOrder, TileSet, TileSheet,
    TiledSprite, Tiles, Uniform, Vertex, Viewport, Vignette,
};

/// The two commands that share their names with a collider's [`Shape`](crate::Shape) and the
/// [`Sprite`](crate::Sprite) component.
pub mod command {
    pub use verbatick_draw::{Shape, Sprite};
}
