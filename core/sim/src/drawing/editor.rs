//! The world as an editor's viewport shows it.

use verbatick_draw::{self as draw, DrawList, PassKind};
use verbatick_ecs::Entity;
use verbatick_math::{Affine2, Rect, Vec2};

use super::canvas::OVERLAY;
use super::sprites::bounds_under;
use super::{Canvas, FrameBuilder};
use crate::camera::Shot;
use crate::{Error, GizmoHandle, Gizmos, Sim, Sprite, Transform, View};

/// That of a gizmo's text, in points.
const TEXT_SIZE: f32 = 13.0;

/// The shot of a picture of `size` points, whose top-left corner and unit are those of `frame`.
fn free_shot(frame: Transform, size: Vec2) -> Shot {
    Shot { frame, ..Shot::of_region(Rect { min: Vec2::ZERO, max: size }) }
}

fn own_shots(sim: &Sim, fraction: f32) -> Vec<Shot> {
    View::of(sim.world()).shots(0, fraction, sim.display().presentation.world_scale.unwrap_or(1.0))
}

#[doc(hidden)]
impl FrameBuilder {
    /// Takes its assets from `sim` from now on, and says whether it has let go of those that it had.
    pub fn follow(&mut self, sim: &Sim) -> bool {
        let is_stale = !self.canvas.loaded.is_of(sim.assets().media());
        if is_stale {
            *self = Self::new(sim);
        }
        self.canvas.loaded.follow(sim.world());
        is_stale
    }

    /// The first player's view as [`FrameBuilder::build`] draws it through the first camera: as a frame in the world, and
    /// the part of the view that it fills.
    pub fn main_shot(sim: &Sim, fraction: f32) -> (Transform, Rect) {
        let shot = own_shots(sim, fraction).into_iter().find(|shot| shot.image.is_none());
        shot.map(|shot| (shot.frame.then(&Transform::at(-shot.area.min)), shot.area)).unwrap_or_default()
    }

    /// The world without the UI, in a picture of `size` whose top-left corner and unit are those of `frame`.
    pub fn build_free(&mut self, sim: &Sim, frame: Transform, size: Vec2, fraction: f32) -> Result<DrawList, Error> {
        (self.canvas.view_size, self.canvas.player, self.canvas.fraction) = (sim.view_size(), 0, fraction);
        let mut shots = own_shots(sim, fraction);
        shots.retain(|shot| shot.image.is_some());
        shots.push(free_shot(frame, size));
        let mut list = self.paint(sim, &shots, &mut |_| {})?;
        list.passes.retain(|pass| pass.kind != PassKind::Ui);
        (list.view_size, list.presentation) = (size, Default::default());
        Ok(list)
    }

    /// What the game's gizmos draw over such a picture, and their handles; or nothing, if it has none.
    pub fn build_gizmos(
        &mut self,
        sim: &Sim,
        (frame, size): (Transform, Vec2),
        selected: impl Iterator<Item = Entity>,
    ) -> Result<Option<(DrawList, Vec<GizmoHandle>)>, Error> {
        if sim.rules().gizmos.is_empty() {
            return Ok(None);
        }
        let mut canvas = std::mem::replace(&mut self.canvas, Canvas::new(sim));
        (canvas.shot, canvas.text_size, canvas.count) = (free_shot(frame, size), TEXT_SIZE, 0);
        canvas.visible = bounds_under(frame.to_affine(), canvas.shot.area);
        canvas.batches[OVERLAY].clear();
        let mut gizmos = Gizmos { canvas, selected: selected.collect(), point: frame.scale.x, handles: Vec::new() };
        gizmos.selected.sort_unstable();
        let drawn = sim.rules().gizmos.iter().try_for_each(|system| system.run(sim.world(), &mut gizmos));
        self.canvas = gizmos.canvas;
        drawn?;
        let mut list = DrawList::new(size, draw::Color::TRANSPARENT);
        list.passes.push(self.take(OVERLAY, PassKind::WorldOverlay, frame.to_affine().inverse()));
        list.fonts = self.canvas.loaded.fonts.clone();
        Ok(Some((list, gizmos.handles)))
    }

    /// What a sprite covers, about its entity.
    pub fn bounds_of(&mut self, sprite: &Sprite) -> Rect {
        let size = sprite.size.unwrap_or_else(|| self.canvas.whole(sprite, Affine2::IDENTITY).1);
        Rect::from_corners(-sprite.anchor * size, (Vec2::ONE - sprite.anchor) * size)
    }

    /// A sprite as one quad, untiled. Its image is among [`FrameBuilder::images`] from then on.
    pub fn quad_of(&mut self, sprite: &Sprite, transform: Affine2) -> draw::Sprite {
        self.canvas.plain(sprite, transform).0
    }
}
