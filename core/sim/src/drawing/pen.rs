use verbatick_draw::{Align, Blend, Color, Command, Line, PassKind, Shape, Text};
use verbatick_math::{Affine2, Rect, Vec2};

use super::canvas::{Canvas, Place};
use crate::{Sprite, Transform};

/// Draws in one pass of a [`Canvas`]. Settings and drawing chain, and a setting holds for what follows it.
///
/// It starts white, filling, on layer 0, with text a twentieth of the view's height.
pub struct Pen<'a> {
    canvas: &'a mut Canvas,
    place: Place,
    transform: Affine2,
    color: Color,
    blend: Blend,
    outline: Option<f32>,
    text_size: f32,
    align: Align,
}

impl<'a> Pen<'a> {
    pub(super) fn new(canvas: &'a mut Canvas, pass: PassKind) -> Self {
        Self {
            text_size: canvas.view_size.y / 20.0,
            canvas,
            place: Place { pass, layer: 0, clip: None },
            transform: Affine2::IDENTITY,
            color: Color::WHITE,
            blend: Blend::Alpha,
            outline: None,
            align: Align::Left,
        }
    }

    /// Sets the layer. Within one, what is drawn later goes on top, and over the entities' sprites.
    pub fn layer(&mut self, layer: i32) -> &mut Self {
        self.place.layer = layer;
        self
    }

    /// Sets the colour of shapes, lines and text.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// Sets how shapes, lines and text combine with what is under them.
    pub fn blend(&mut self, blend: Blend) -> &mut Self {
        self.blend = blend;
        self
    }

    /// Outlines shapes, inside their edge, instead of filling them.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.outline = Some(width);
        self
    }

    /// Fills shapes again.
    pub fn fill(&mut self) -> &mut Self {
        self.outline = None;
        self
    }

    /// Sets the height of an em, in the pass's units.
    pub fn text_size(&mut self, size: f32) -> &mut Self {
        self.text_size = size;
        self
    }

    /// Sets which point of each line of text sits at its position.
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.align = align;
        self
    }

    /// Takes the coordinates that follow as relative to `frame`.
    pub fn at(&mut self, frame: impl Into<Transform>) -> &mut Self {
        self.transform = frame.into().to_affine();
        self
    }

    /// Confines what follows to a rectangle of the pass, within any clip that this pen already has.
    pub fn clip(&mut self, rect: Rect) -> &mut Self {
        self.place.clip = Some(self.place.clip.map_or(rect, |outer| outer.intersection(rect)));
        self
    }

    /// Draws a rectangle.
    pub fn rect(&mut self, rect: Rect) -> &mut Self {
        self.shape(Shape::rect(rect, self.color))
    }

    /// Draws a rectangle with round corners.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32) -> &mut Self {
        self.shape(Shape::rounded_rect(rect, radius, self.color))
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32) -> &mut Self {
        self.shape(Shape::circle(center, radius, self.color))
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32) -> &mut Self {
        self.push(Line::new(from, to, width, self.color).transform(self.transform).blend(self.blend))
    }

    /// Draws text, with the top of its first line at `position`.
    pub fn text(&mut self, position: Vec2, text: impl Into<String>) -> &mut Self {
        let text = Text::new(text, position, self.text_size).align(self.align).color(self.color);
        self.push(text.transform(self.transform).blend(self.blend))
    }

    /// Draws a sprite at a position or a whole transform. It keeps its own tint and blend, and takes the pen's layer.
    pub fn sprite(&mut self, at: impl Into<Transform>, sprite: &Sprite) -> &mut Self {
        self.canvas.push_sprite(self.place, sprite, self.transform * at.into().to_affine());
        self
    }

    fn shape(&mut self, shape: Shape) -> &mut Self {
        self.push(shape.outline(self.outline).transform(self.transform).blend(self.blend))
    }

    fn push(&mut self, command: impl Into<Command>) -> &mut Self {
        self.canvas.push(self.place, command.into());
        self
    }
}
