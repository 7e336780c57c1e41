use verbatick_draw::{self as draw, Command, Filter, PassKind};
use verbatick_math::{Affine2, Rect, Vec2, vec2};

use super::Pen;
use super::image_cache::ImageCache;
use super::tiling::tiles;
use crate::{Sprite, Transform, WorldTransform};

pub(super) const MOST_COMMANDS: usize = 4_000_000;

/// Where in the frame a command goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub(super) pass: PassKind,
    pub(super) layer: i32,
    pub(super) clip: Option<Rect>,
}

/// What a draw system draws on. Pick a pass, and draw with the [`Pen`] that it gives.
///
/// ```
/// # use verbatick_core::Canvas;
/// # use verbatick_draw::Color;
/// # use verbatick_math::{Rect, vec2};
/// fn hud(canvas: &mut Canvas) {
///     canvas.ui().color(Color::RED).rect(Rect::new(4.0, 4.0, 60.0, 8.0));
///     canvas.ui().text(vec2(4.0, 14.0), "Level 1");
/// }
/// ```
pub struct Canvas {
    pub(super) commands: Vec<(Place, Command)>,
    /// Whether more was drawn than a frame may hold.
    pub(super) overfull: bool,
    pub(super) cache: ImageCache,
    pub(super) filter: Filter,
    pub(super) view_size: Vec2,
    /// From view units to the world.
    pub(super) view_frame: Transform,
    pub(super) visible: Rect,
    pub(super) fraction: f32,
    pub(super) player: usize,
}

impl Canvas {
    /// Draws in world units, through the camera, sorted by layer among the entities' sprites.
    pub fn world(&mut self) -> Pen<'_> {
        Pen::new(self, PassKind::World)
    }

    /// Draws in world units, through the camera, over the whole world.
    pub fn overlay(&mut self) -> Pen<'_> {
        Pen::new(self, PassKind::WorldOverlay)
    }

    /// Draws in view units, from the top-left corner of the view, over everything.
    pub fn ui(&mut self) -> Pen<'_> {
        Pen::new(self, PassKind::Ui)
    }

    /// The size of the view, in view units.
    pub fn view_size(&self) -> Vec2 {
        self.view_size
    }

    /// A rectangle around the part of the world that shows.
    pub fn visible(&self) -> Rect {
        self.visible
    }

    /// The player whom this frame is for.
    pub fn player(&self) -> usize {
        self.player
    }

    /// How far through the last tick this frame is, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// Where an entity appears in this frame.
    pub fn pose(&self, transform: &WorldTransform) -> Transform {
        transform.interpolated(self.fraction)
    }

    pub(super) fn push(&mut self, place: Place, command: Command) {
        self.overfull |= self.commands.len() == MOST_COMMANDS;
        if !self.overfull {
            self.commands.push((place, command));
        }
    }

    pub(super) fn push_sprite(&mut self, place: Place, sprite: &Sprite, transform: Affine2) {
        if !sprite.visible {
            return;
        }
        let (image, image_size) = self.cache.resolve(sprite.image);
        let source = sprite.source.unwrap_or(Rect { min: Vec2::ZERO, max: image_size });
        let size = sprite.size.unwrap_or(source.size());
        // From the picture, with its top-left corner at the origin, to the pass.
        let flip = vec2(if sprite.flip_x { -1.0 } else { 1.0 }, if sprite.flip_y { -1.0 } else { 1.0 });
        let corner = (Vec2::splat(0.5) - flip * 0.5 - sprite.anchor) * size;
        let transform = transform * Affine2::from_cols(vec2(flip.x, 0.0), vec2(0.0, flip.y), corner);

        let whole = Rect { min: Vec2::ZERO, max: size };
        let shown =
            if place.pass == PassKind::Ui { Rect { min: Vec2::ZERO, max: self.view_size } } else { self.visible };
        let bounds = bounds_under(transform, whole);
        // What is not finite goes on, to be refused by name when the frame is prepared.
        if bounds.is_finite() && !bounds.overlaps(shown) {
            return;
        }
        let filter = sprite.filter.unwrap_or(self.filter);
        let command = |rect: Rect, source: Option<Rect>| {
            let command = draw::Sprite::new(image, rect).source(source).transform(transform).tint(sprite.tint);
            (place, command.filter(filter).blend(sprite.blend).into())
        };
        if !(sprite.tiled && sprite.image.is_some() && bounds.is_finite() && size.cmpgt(source.size()).any()) {
            let (place, command) = command(whole, sprite.source);
            return self.push(place, command);
        }
        let wanted = bounds_under(transform.inverse(), shown);
        let columns = tiles(size.x, source.width(), (wanted.min.x, wanted.max.x), self.view_size.element_sum());
        let rows = tiles(size.y, source.height(), (wanted.min.y, wanted.max.y), self.view_size.element_sum());
        self.overfull |= rows.len().saturating_mul(columns.len()) > MOST_COMMANDS - self.commands.len();
        if self.overfull {
            return;
        }
        for row in rows {
            self.commands.extend(columns.clone().map(|column| {
                let rect = Rect { min: vec2(column.start, row.start), max: vec2(column.end, row.end) };
                let part = Rect { min: source.min, max: source.min + source.size() * vec2(column.share, row.share) };
                command(rect, Some(part))
            }));
        }
    }
}

/// The upright rectangle around a transformed one.
pub(super) fn bounds_under(transform: Affine2, rect: Rect) -> Rect {
    let reach =
        transform.matrix2.x_axis.abs() * rect.width().abs() + transform.matrix2.y_axis.abs() * rect.height().abs();
    Rect::centered(transform.transform_point2(rect.center()), reach)
}
