//! The picture of the world, and the tools that work in it.

use egui::{Pos2, Sense, Ui};
use verbatick_core::FrameBuilder;
use verbatick_draw::{DrawList, Images};
use verbatick_math::{Affine2, Rect, Vec2};

use crate::paint::{our_rect, ours, theirs};
use crate::run::Run;
use crate::session::Session;

pub(crate) struct Viewport {
    frames: FrameBuilder,
    /// In points.
    area: Rect,
}

impl Viewport {
    pub(crate) fn new(session: &Session) -> Self {
        Self { frames: FrameBuilder::new(session.sim()), area: Rect::default() }
    }

    /// Fills the middle of the window, where egui paints no background.
    pub(crate) fn show(&mut self, ui: &mut Ui, _session: &mut Session) {
        self.area = our_rect(ui.allocate_rect(ui.available_rect_before_wrap(), Sense::click_and_drag()).rect);
    }

    /// The list of prefabs, under the hierarchy.
    pub(crate) fn show_prefabs(&mut self, ui: &mut Ui, _session: &mut Session) {
        ui.label("Prefabs");
    }

    /// Brings the selection into view.
    pub(crate) fn frame_selection(&mut self, _session: &Session) {}

    /// The world, in its place in a window of `size` pixels that has `scale` pixels to a point.
    pub(crate) fn draw(&mut self, session: &Session, size: Vec2, scale: f32) -> Result<DrawList, String> {
        let fraction = session.run.as_ref().map_or(1.0, Run::fraction);
        let game = self.frames.build(session.sim(), 0, fraction).map_err(|error| error.to_string())?;
        let mut list = DrawList::new(size, game.background);
        (list.fonts, list.passes) = (game.fonts, game.passes);
        for pass in list.passes.iter_mut().filter(|pass| pass.target.is_none()) {
            pass.transform = Affine2::from_scale(Vec2::splat(scale)) * pass.transform;
            pass.set_viewport(Rect { min: self.area.min * scale, max: self.area.max * scale });
        }
        Ok(list)
    }

    pub(crate) fn images(&self) -> &Images {
        self.frames.images()
    }

    /// Where a point of the window lies in the game's view, if the game is to have the pointer there.
    pub(crate) fn to_game_view(&self, point: Pos2) -> Option<Vec2> {
        self.area.contains(ours(point)).then(|| ours(point) - self.area.min)
    }

    /// The point of the window that shows a place in the world.
    pub(crate) fn to_window(&self, _session: &Session, place: Vec2) -> Pos2 {
        theirs(self.area.min + place)
    }
}
