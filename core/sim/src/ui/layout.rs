//! What a widget asks of the layout.

use serde::{Deserialize, Serialize};
use verbatick_math::{Rect, Vec2, vec2};

/// A width or a height. A number converts into [`Size::Units`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Size {
    /// What its content needs, unless its parent stretches it.
    #[default]
    Fit,
    /// So many view units.
    Units(f32),
    /// A share of the room inside its parent, from 0 to 1.
    Share(f32),
    /// All the room that its siblings leave.
    Fill,
}

impl From<f32> for Size {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

/// How a widget arranges its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flow {
    /// From the top down.
    #[default]
    Column,
    /// From left to right.
    Row,
    /// In rows of so many columns.
    Grid(u32),
    /// Over each other, each by its anchor.
    Stack,
}

/// Where children go when there is room to spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Placement {
    /// At the left, or the top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right, or the bottom.
    End,
    /// Across a flow they grow to fill the room, and along it they move apart.
    Stretch,
}

/// A point of a rectangle. It converts into a `Vec2`, in which (0, 0) is the top left and (1, 1) the bottom right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant is a point's name")]
#[rustfmt::skip]
pub enum Anchor {
    TopLeft, Top, TopRight,
    Left, Center, Right,
    BottomLeft, Bottom, BottomRight,
}

impl From<Anchor> for Vec2 {
    fn from(anchor: Anchor) -> Self {
        vec2(f32::from(anchor as u8 % 3), f32::from(anchor as u8 / 3)) * 0.5
    }
}

/// A length at each side of a rectangle. It converts from one number for all, or a `Vec2` for the sides and the ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edges {
    /// At the left.
    pub left: f32,
    /// At the top.
    pub top: f32,
    /// At the right.
    pub right: f32,
    /// At the bottom.
    pub bottom: f32,
}

impl Edges {
    pub(super) fn total(self) -> Vec2 {
        vec2(self.left + self.right, self.top + self.bottom)
    }

    /// What they leave of `rect`.
    pub(super) fn inside(self, rect: Rect) -> Rect {
        let min = rect.min + vec2(self.left, self.top);
        Rect { min, max: (rect.max - vec2(self.right, self.bottom)).max(min) }
    }
}

impl From<f32> for Edges {
    fn from(all: f32) -> Self {
        Vec2::splat(all).into()
    }
}

impl From<Vec2> for Edges {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }
}

/// A widget's size, its place in its parent, and the places of its children. Lengths are in view units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Layout {
    /// How wide it is.
    pub width: Size,
    /// How high it is.
    pub height: Size,
    /// The smallest that it can be.
    pub min: Vec2,
    /// The largest that it can be.
    pub max: Option<Vec2>,
    /// Its width over its height. A side that fits follows the other; if neither does, it shrinks to this shape.
    pub aspect: Option<f32>,
    /// Its weight when a row, a column or a grid shares out spare room.
    pub grow: f32,
    /// Takes it out of its parent's flow, to this point of the parent. A root, or a child of a stack, that has none is
    /// in the middle.
    pub anchor: Option<Vec2>,
    /// Its own point that lies on the anchor. Without one, it is the same point as the anchor.
    pub pivot: Option<Vec2>,
    /// Moves it from where it would be, and nothing else.
    pub offset: Vec2,
    /// How its children are arranged.
    pub flow: Flow,
    /// The room around its content. Without one, the theme decides by its kind.
    pub padding: Option<Edges>,
    /// The room between its children. Without one, the theme decides.
    pub gap: Option<f32>,
    /// Where each child lies across the flow, or in its cell. Without one, children are stretched from side to side
    /// and centred from top to bottom.
    pub align: Option<Placement>,
    /// Where the children lie along the flow.
    pub justify: Placement,
}

impl Layout {
    pub(super) fn size(&self, axis: usize) -> Size {
        [self.width, self.height][axis]
    }

    /// The axis along which it flows.
    pub(super) fn axis(&self) -> usize {
        usize::from(self.flow != Flow::Row)
    }
}
