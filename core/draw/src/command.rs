use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Rect, Vec2};

use crate::{
    Clip, Color, Effect, Group, ImageId, MaterialSprite, Mesh, NineSlice, Particles, Path, Shadow, Text, TiledSprite,
    Tiles,
};

/// One step of a pass. Those that only draw do not affect each other, so they can be sorted freely.
///
/// Clips, groups and transforms nest like brackets: each push needs its pop, later in the same pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Draws an image.
    Sprite(Sprite),
    /// Draws a rectangle, a rounded rectangle or a circle.
    Shape(Shape),
    /// Draws a straight line.
    Line(Line),
    /// Draws text.
    Text(Box<Text>),
    /// Fills or strokes a path.
    Path(Box<Path>),
    /// Draws a drop shadow.
    Shadow(Box<Shadow>),
    /// Draws an image whose corners keep their size.
    NineSlice(Box<NineSlice>),
    /// Repeats an image over a rectangle.
    TiledSprite(Box<TiledSprite>),
    /// Draws a layer of a tile map.
    Tiles(Box<Tiles>),
    /// Draws many small sprites of one image.
    Particles(Box<Particles>),
    /// Draws triangles.
    Mesh(Box<Mesh>),
    /// Draws a sprite through a material.
    Material(Box<MaterialSprite>),
    /// Changes what has been drawn so far.
    Effect(Box<Effect>),
    /// Confines what follows, within any clip already in force.
    PushClip(Box<Clip>),
    /// Ends the latest clip.
    PopClip,
    /// Starts a group.
    PushGroup(Group),
    /// Ends the latest group, and lays it over what lies behind.
    PopGroup,
    /// Takes the coordinates of what follows to those that were in force.
    PushTransform(Affine2),
    /// Ends the latest transform.
    PopTransform,
}

macro_rules! commands_from {
    ($($kind:ident => $variant:ident),*) => {$(
        impl From<$kind> for Command {
            #[inline]
            fn from(command: $kind) -> Self {
                Self::$variant(command.into())
            }
        }
    )*};
}

commands_from!(Sprite => Sprite, Shape => Shape, Line => Line, Text => Text, Clip => PushClip);
commands_from!(Path => Path, Shadow => Shadow, NineSlice => NineSlice, TiledSprite => TiledSprite);
commands_from!(Tiles => Tiles, Particles => Particles, Mesh => Mesh, Effect => Effect, Group => PushGroup);
commands_from!(MaterialSprite => Material);

/// How an image is read between the centres of its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Filter {
    /// The nearest pixel: crisp, for pixel art.
    #[default]
    Nearest,
    /// A mix of the four nearest pixels: smooth.
    Bilinear,
}

/// How a colour combines with what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// It covers as much as its alpha says.
    #[default]
    Alpha,
    /// It adds light, and leaves alpha as it was.
    Additive,
    /// It multiplies the colour behind it, as a stain or a shadow does, and leaves alpha as it was.
    Multiply,
    /// It lightens without ever passing white: each channel covers as much as it is bright.
    Screen,
}

/// An image, or a part of one, stretched over a rectangle.
///
/// It covers the pixels whose centres it holds, so sprites that share an edge leave no seam.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprite {
    /// What to draw.
    pub image: ImageId,
    /// The part to draw, in the image's pixels, or all of it. No colour from outside that part is read.
    pub source: Option<Rect>,
    /// Its place and size, before `transform`. A negative width or height flips it.
    pub rect: Rect,
    /// From `rect` to the pass's coordinates.
    pub transform: Affine2,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How the image is read.
    pub filter: Filter,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Sprite {
    /// The whole of `image` over `rect`, untinted and read with [`Filter::Nearest`].
    #[inline]
    pub fn new(image: ImageId, rect: Rect) -> Self {
        let (filter, blend) = Default::default();
        Self { image, source: None, rect, transform: Affine2::IDENTITY, tint: Color::WHITE, filter, blend }
    }

    /// The whole of `image` at `size`, around the origin, for [`Sprite::transform`] to place.
    #[inline]
    pub fn centered(image: ImageId, size: Vec2) -> Self {
        Self::new(image, Rect::centered(Vec2::ZERO, size))
    }

    setters!(source: impl Into<Option<Rect>>, transform: Affine2, tint: Color, filter: Filter, blend: Blend);

    /// Mirrors the image in place: left for right if `x`, and top for bottom if `y`.
    #[inline]
    #[must_use]
    pub fn flip(mut self, x: bool, y: bool) -> Self {
        let Rect { min, max } = &mut self.rect;
        if x {
            std::mem::swap(&mut min.x, &mut max.x);
        }
        if y {
            std::mem::swap(&mut min.y, &mut max.y);
        }
        self
    }
}

/// A rectangle, a rounded rectangle or a circle, filled or outlined, with smooth edges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shape {
    /// The rectangle that it fits, before `transform`.
    pub rect: Rect,
    /// The radius of the corners. No more than half of the shorter side is used.
    pub radius: f32,
    /// The width of the outline, which lies inside the shape's edge. Without one, the shape is filled.
    pub outline: Option<f32>,
    /// From `rect` to the pass's coordinates.
    pub transform: Affine2,
    /// Its colour.
    pub color: Color,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Shape {
    /// A filled rectangle.
    pub fn rect(rect: Rect, color: Color) -> Self {
        Self::rounded_rect(rect, 0.0, color)
    }

    /// A filled rectangle with round corners.
    pub fn rounded_rect(rect: Rect, radius: f32, color: Color) -> Self {
        Self { rect, radius, outline: None, transform: Affine2::IDENTITY, color, blend: Blend::Alpha }
    }

    /// A filled circle. A radius below zero draws nothing.
    pub fn circle(center: Vec2, radius: f32, color: Color) -> Self {
        let radius = if radius < 0.0 { 0.0 } else { radius };
        Self::rounded_rect(Rect::centered(center, Vec2::splat(2.0 * radius)), radius, color)
    }

    setters!(outline: impl Into<Option<f32>>, transform: Affine2, blend: Blend);
}

/// How a line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LineCap {
    /// Squarely, at its end points.
    #[default]
    Butt,
    /// With a half circle around each end point.
    Round,
    /// Squarely, half its width beyond each end point.
    Square,
}

/// A straight line with smooth edges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
    /// Its thickness.
    pub width: f32,
    /// How it ends.
    pub cap: LineCap,
    /// From the line's coordinates to the pass's.
    pub transform: Affine2,
    /// Its colour.
    pub color: Color,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Line {
    /// A line that stops at its end points.
    pub fn new(from: Vec2, to: Vec2, width: f32, color: Color) -> Self {
        Self { from, to, width, cap: LineCap::Butt, transform: Affine2::IDENTITY, color, blend: Blend::Alpha }
    }

    setters!(cap: LineCap, transform: Affine2, blend: Blend);
}
