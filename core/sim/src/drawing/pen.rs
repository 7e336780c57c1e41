use verbatick_draw::{
    Align, Blend, Borders, Clip, ClipShape, Color, Command, FontId, Group, Image, Line, Material, NineSlice, Outline,
    Path, Shape, Stroke, Text,
};
use verbatick_math::{Affine2, Rect, Vec2};

use super::batch::Place;
use super::canvas::{Canvas, OVERLAY};
use super::solids::core_of;
use crate::{Handle, Sprite, Transform};

/// Draws in one pass of a [`Canvas`]. Settings and drawing chain, and a setting holds for what follows it.
///
/// It starts white, filling, on layer 0, with text a twentieth of the view's height, or a 45th in an
/// [annotation](crate::Game::annotate).
pub struct Pen<'a> {
    canvas: &'a mut Canvas,
    batch: usize,
    now: Settings,
}

#[derive(Clone)]
struct Settings {
    place: Place,
    /// Of the latest [`Pen::within`].
    outer: Affine2,
    transform: Affine2,
    color: Color,
    blend: Blend,
    outline: Option<f32>,
    text_size: f32,
    align: Align,
    font: Option<FontId>,
    material: Option<Material>,
}

/// # Settings
impl<'a> Pen<'a> {
    pub(super) fn new(canvas: &'a mut Canvas, batch: usize) -> Self {
        let (place, outer, transform, blend, outline, align, font, material) = Default::default();
        let (color, text_size) = (Color::WHITE, canvas.text_size);
        let now = Settings { place, outer, transform, color, blend, outline, text_size, align, font, material };
        Self { canvas, batch, now }
    }

    /// Sets the layer. Higher layers draw over lower ones.
    pub fn layer(&mut self, layer: i32) -> &mut Self {
        self.now.place.layer = layer;
        self
    }

    /// Sets the depth: within a layer, a greater one draws on top. Give a Y to sort among sprites that have `y_sort`.
    /// At one depth, what is drawn later goes on top, and over the entities' sprites.
    pub fn depth(&mut self, depth: f32) -> &mut Self {
        self.now.place.depth = depth;
        self
    }

    /// Sets the colour of shapes, lines, text and nine-slices.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.now.color = color;
        self
    }

    /// Sets how shapes, lines, text and nine-slices combine with what is under them.
    pub fn blend(&mut self, blend: Blend) -> &mut Self {
        self.now.blend = blend;
        self
    }

    /// Outlines shapes instead of filling them: inside the edge of a rectangle or a circle, and along that of a path.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.now.outline = Some(width);
        self
    }

    /// Fills shapes again.
    pub fn fill(&mut self) -> &mut Self {
        self.now.outline = None;
        self
    }

    /// Sets the height of an em.
    pub fn text_size(&mut self, size: f32) -> &mut Self {
        self.now.text_size = size;
        self
    }

    /// Sets which point of each line of text sits at its position.
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.now.align = align;
        self
    }

    /// Sets the font, by the name of its file.
    pub fn font(&mut self, name: &str) -> &mut Self {
        self.now.font = Some(self.canvas.font(name));
        self
    }

    /// Sets what colours sprites, or has them plain again.
    pub fn material(&mut self, material: impl Into<Option<Material>>) -> &mut Self {
        self.now.material = material.into();
        self
    }

    /// Takes the coordinates that follow as relative to `frame`, in place of any earlier one.
    pub fn at(&mut self, frame: impl Into<Transform>) -> &mut Self {
        self.now.transform = self.now.outer * frame.into().to_affine();
        self
    }

    /// Calls `draw` with coordinates relative to `frame`, itself relative to the present ones. Afterwards every setting
    /// is as it was, and the clips and groups that it began have ended.
    pub fn within(&mut self, frame: impl Into<Transform>, draw: impl FnOnce(&mut Self)) -> &mut Self {
        let before = self.now.clone();
        self.now.transform *= frame.into().to_affine();
        self.now.outer = self.now.transform;
        draw(self);
        self.now = before;
        self
    }

    /// Confines what follows to a rectangle, a shape, a path or any other [`Clip`], within any that is in force.
    pub fn clip(&mut self, clip: impl Into<Clip>) -> &mut Self {
        let (mut clip, frame) = (clip.into(), self.now.transform);
        match &mut clip.shape {
            ClipShape::Rect(rect)
                if frame.matrix2.x_axis.y == 0.0 && frame.matrix2.y_axis.x == 0.0 && !rect.is_empty() =>
            {
                *rect = Rect::from_corners(frame.transform_point2(rect.min), frame.transform_point2(rect.max));
            }
            ClipShape::Rect(rect) if rect.is_empty() => {}
            ClipShape::Rect(rect) => clip.shape = ClipShape::Shape(Shape::rect(*rect, Color::WHITE).transform(frame)),
            ClipShape::Shape(Shape { transform, .. })
            | ClipShape::Path(Path { transform, .. })
            | ClipShape::Sprite(verbatick_draw::Sprite { transform, .. })
            | ClipShape::Text(Text { transform, .. }) => *transform = frame * *transform,
            _ => {}
        }
        self.open(clip.into())
    }

    /// Confines what follows to the alpha of a sprite, which is not itself drawn.
    pub fn mask(&mut self, at: impl Into<Transform>, sprite: &Sprite) -> &mut Self {
        let (mask, _) = self.canvas.plain(sprite, at.into().to_affine());
        self.clip(mask)
    }

    /// Gathers what follows into one picture, to fade it as a whole or to keep an effect to it. Whatever else sorts
    /// between its parts cuts it in two, so keep them to one layer and depth.
    pub fn group(&mut self, group: Group) -> &mut Self {
        self.open(group.into())
    }

    fn open(&mut self, push: Command) -> &mut Self {
        self.now.place.scope = Some(self.canvas.batches[self.batch].open(self.now.place.scope, push));
        self
    }
}

/// # Drawing
impl Pen<'_> {
    /// Draws a rectangle.
    pub fn rect(&mut self, rect: Rect) -> &mut Self {
        self.shape(Shape::rect(rect, self.now.color))
    }

    /// Draws a rectangle with round corners.
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32) -> &mut Self {
        self.shape(Shape::rounded_rect(rect, radius, self.now.color))
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32) -> &mut Self {
        self.shape(Shape::circle(center, radius, self.now.color))
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32) -> &mut Self {
        self.push(Line::new(from, to, width, self.now.color).transform(self.now.transform).blend(self.now.blend))
    }

    /// Draws a polygon.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        self.path(Outline::polygon(points))
    }

    /// Fills or outlines any figure.
    pub fn path(&mut self, outline: impl Into<Outline>) -> &mut Self {
        match self.now.outline {
            Some(width) => self.stroke(outline, width),
            None => self.push_path(Path::fill(outline, self.now.color)),
        }
    }

    /// Draws along a figure, such as an arc, with a width or a whole [`Stroke`].
    pub fn stroke(&mut self, outline: impl Into<Outline>, stroke: impl Into<Stroke>) -> &mut Self {
        self.push_path(Path::stroke(outline, stroke, self.now.color))
    }

    /// Draws the shape of a collider. Segments and chains are as thick as the outline, or else 2.
    pub fn solid(&mut self, shape: &crate::Shape) -> &mut Self {
        let around = |width, height| Rect::centered(Vec2::ZERO, Vec2::new(width, height));
        match *shape {
            crate::Shape::Circle { radius } => self.circle(Vec2::ZERO, radius),
            crate::Shape::Rect { width, height } => self.rect(around(width, height)),
            crate::Shape::Capsule { width, height } => self.rounded_rect(around(width, height), width + height),
            _ => match core_of(shape) {
                (line, None) => self.stroke(line, Stroke::new(self.now.outline.unwrap_or(2.0)).round()),
                (core, Some(radius)) if radius > 0.0 => {
                    self.path(&core).stroke(core, Stroke::new(2.0 * radius).round())
                }
                (core, _) => self.path(core),
            },
        }
    }

    /// Draws text, with the top of its first line at `position`.
    pub fn text(&mut self, position: Vec2, text: impl Into<String>) -> &mut Self {
        let Settings { text_size, align, color, blend, font, .. } = self.now;
        let text = Text::new(text, position, text_size).align(align).color(color).blend(blend);
        self.draw(font.into_iter().fold(text, Text::font))
    }

    /// Draws a sprite at a position or a whole transform. It keeps its own tint and blend, and takes the pen's layer.
    pub fn sprite(&mut self, at: impl Into<Transform>, sprite: &Sprite) -> &mut Self {
        let (transform, shown) = (self.now.transform * at.into().to_affine(), self.canvas.shown_in(self.batch));
        if let Some(command) = self.canvas.command_for(sprite, transform, self.now.material.clone(), shown) {
            self.push(command);
        }
        self
    }

    /// Stretches an image over `rect`, but for its borders, which keep their size.
    pub fn nine_slice(
        &mut self,
        image: impl Into<Handle<Image>>,
        rect: Rect,
        borders: impl Into<Borders>,
    ) -> &mut Self {
        let slices = NineSlice::new(self.canvas.image(image), rect, borders).filter(self.canvas.filter);
        self.push(slices.tint(self.now.color).blend(self.now.blend).transform(self.now.transform))
    }

    /// Draws anything that a draw list can hold, at the pen's place and in its own colours: a path with a gradient, a
    /// mesh, tiles, particles, a shadow, rich text. An effect changes all that sorts before it. Take the ids of its
    /// images and fonts from [`Canvas::image`] and [`Canvas::font`], which load them.
    pub fn draw(&mut self, command: impl Into<Command>) -> &mut Self {
        match command.into() {
            Command::Text(mut text) => {
                text.transform = self.now.transform * text.transform;
                if self.batch == OVERLAY {
                    let anchor = text.transform.transform_point2(std::mem::take(&mut text.position));
                    let upright = Transform { position: anchor, ..self.canvas.shot.frame };
                    text.transform = upright.to_affine();
                }
                self.push(Command::Text(text))
            }
            Command::PushClip(clip) => self.clip(*clip),
            Command::PushGroup(group) => self.group(group),
            other if self.now.transform == Affine2::IDENTITY => self.push(other),
            other => self.push(Command::PushTransform(self.now.transform)).push(other).push(Command::PopTransform),
        }
    }

    fn shape(&mut self, shape: Shape) -> &mut Self {
        self.push(shape.outline(self.now.outline).transform(self.now.transform).blend(self.now.blend))
    }

    fn push_path(&mut self, path: Path) -> &mut Self {
        self.push(path.transform(self.now.transform).blend(self.now.blend))
    }

    fn push(&mut self, command: impl Into<Command>) -> &mut Self {
        self.canvas.push(self.batch, self.now.place, command.into());
        self
    }
}
