use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Vec2};

use crate::{Blend, Color, Filter, ImageId};

/// A corner of a [`Mesh`]'s triangles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vertex {
    /// Its place, before the mesh's transform.
    pub position: Vec2,
    /// Its place in the mesh's image, which runs from 0 to 1 each way.
    pub uv: Vec2,
    /// Multiplies the image. Between vertices, colours are mixed premultiplied.
    pub color: Color,
}

impl Vertex {
    /// A vertex of a mesh that has no image.
    pub fn new(position: Vec2, color: Color) -> Self {
        Self { position, uv: Vec2::ZERO, color }
    }

    /// A vertex that shows the image at `uv`, untinted.
    pub fn textured(position: Vec2, uv: Vec2) -> Self {
        Self { position, uv, color: Color::WHITE }
    }

    setters!(color: Color);
}

/// Coloured and textured triangles, wound either way. Clones share the vertices.
///
/// A triangle covers the pixels whose centres it holds, so triangles that share an edge cover each pixel once.
/// Vertices are placed to a sixteenth of a pixel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub vertices: Arc<[Vertex]>,
    /// Three indices into `vertices` for each triangle, in painting order.
    pub indices: Arc<[u32]>,
    /// What the vertices' colours multiply. Without one, that is white.
    pub image: Option<ImageId>,
    /// Whether the image repeats beyond 0 and 1. Otherwise its edge runs on.
    pub repeat: bool,
    /// How the image is read.
    pub filter: Filter,
    /// From the vertices' coordinates to the pass's.
    pub transform: Affine2,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Mesh {
    /// The triangles that `indices` names, three at a time.
    pub fn new(vertices: impl Into<Arc<[Vertex]>>, indices: impl Into<Arc<[u32]>>) -> Self {
        let (image, repeat, filter, transform, tint, blend) = Default::default();
        Self { vertices: vertices.into(), indices: indices.into(), image, repeat, filter, transform, tint, blend }
    }

    /// Triangles around the first vertex, which fill a convex polygon.
    pub fn fan(vertices: impl Into<Arc<[Vertex]>>) -> Self {
        Self::chained(vertices.into(), |last| [0, last - 1, last])
    }

    /// A triangle for each three vertices in a row, as for a ribbon or a stretch of ground.
    pub fn strip(vertices: impl Into<Arc<[Vertex]>>) -> Self {
        Self::chained(vertices.into(), |last| [last - 2, last - 1, last])
    }

    fn chained(vertices: Arc<[Vertex]>, triangle_ending_at: fn(u32) -> [u32; 3]) -> Self {
        let indices: Arc<[u32]> = (2..vertices.len() as u32).flat_map(triangle_ending_at).collect();
        Self::new(vertices, indices)
    }

    setters!(image: impl Into<Option<ImageId>>, repeat: bool, filter: Filter);
    setters!(transform: Affine2, tint: Color, blend: Blend);
}
