//! A strip across the top or the bottom of a game's frame. It has units of its own, so it looks alike in every game.

use verbatick_draw::{Color, DrawList, Pass, PassKind, Shape};
use verbatick_math::{Affine2, Rect, Vec2};

const WIDTH: f32 = 960.0;
pub(super) const MARGIN: f32 = 14.0;
/// The width between the margins.
pub(super) const ROOM: f32 = WIDTH - 2.0 * MARGIN;

pub(super) struct Strip {
    pub(super) rect: Rect,
    /// View units to one of its own.
    pub(super) scale: f32,
}

impl Strip {
    pub(super) fn top(view_size: Vec2, height: f32) -> Self {
        Self { rect: Rect::new(0.0, 0.0, WIDTH, height), scale: view_size.x / WIDTH }
    }

    pub(super) fn bottom(view_size: Vec2, height: f32) -> Self {
        let top = Self::top(view_size, height);
        Self { rect: top.rect.translated(Vec2::Y * (view_size.y / top.scale - height)), ..top }
    }

    /// Draws its background, and gives the pass for its content.
    pub(super) fn begin<'a>(&self, list: &'a mut DrawList, background: Color) -> &'a mut Pass {
        let pass = list.add_pass(PassKind::Ui, Affine2::from_scale(Vec2::splat(self.scale)));
        pass.push(Shape::rect(self.rect, background));
        pass
    }
}
