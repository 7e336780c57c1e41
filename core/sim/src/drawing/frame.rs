use verbatick_draw::{Color, Command, DrawList, Images, Pass, PassKind, RenderTarget, Shape};
use verbatick_math::{Affine2, Rect, Vec2, max};

use super::batch::Batch;
use super::canvas::{Canvas, FIRST_TARGET, MOST_COMMANDS, OVERLAY, UI, WORLD};
use super::debug::{DebugView, TEXT_LINES};
use super::sprites::bounds_under;
use crate::camera::Shot;
use crate::states::Declared;
use crate::{Error, Sim, Time, View};

/// Makes a game's draw lists, and keeps the images that they refer to.
pub struct FrameBuilder {
    pub(super) canvas: Canvas,
    /// Empty, with the memory of earlier passes.
    spare: Vec<Vec<Command>>,
    debug: DebugView,
}

impl FrameBuilder {
    /// A builder that takes its assets from `sim`.
    pub fn new(sim: &Sim) -> Self {
        Self { canvas: Canvas::new(sim), spare: Vec::new(), debug: DebugView::default() }
    }

    /// Sets what the frames that follow show of the game's workings, through each camera that draws to the screen.
    pub fn set_debug_view(&mut self, view: DebugView) {
        self.debug = view;
    }

    /// What `player` sees, `fraction` of the way from the tick before last (0) to the last (1).
    pub fn build(&mut self, sim: &Sim, player: usize, fraction: f32) -> Result<DrawList, Error> {
        self.build_observed(sim, player, fraction, &mut |_| {})
    }

    /// As [`FrameBuilder::build`], telling `observer` the name of each draw system when it has run.
    #[doc(hidden)]
    pub fn build_observed(
        &mut self,
        sim: &Sim,
        player: usize,
        fraction: f32,
        observer: &mut dyn FnMut(&str),
    ) -> Result<DrawList, Error> {
        (self.canvas.view_size, self.canvas.player, self.canvas.fraction) = (sim.view_size(), player, fraction);
        let shots =
            View::of(sim.world()).shots(player, fraction, sim.display().presentation.world_scale.unwrap_or(1.0));
        self.paint(sim, &shots, observer)
    }

    /// A region of the world at a view unit to the world unit, whatever the cameras say.
    pub fn build_region(&mut self, sim: &Sim, region: Rect) -> Result<DrawList, Error> {
        (self.canvas.view_size, self.canvas.player, self.canvas.fraction) = (region.size(), 0, 1.0);
        self.paint(sim, &[Shot::of_region(region)], &mut |_| {})
    }

    /// Takes back a list that has been drawn, so that the next one needs no new memory.
    pub fn recycle(&mut self, list: DrawList) {
        self.spare.clear();
        self.spare.extend(list.passes.into_iter().rev().map(|pass| pass.commands));
        self.spare.iter_mut().for_each(Vec::clear);
    }

    /// The images of the last list, and of those before it as far back as the last change of level or reload.
    pub fn images(&self) -> &Images {
        &self.canvas.loaded.images
    }

    pub(super) fn paint(
        &mut self,
        sim: &Sim,
        shots: &[Shot],
        observer: &mut dyn FnMut(&str),
    ) -> Result<DrawList, Error> {
        let canvas = &mut self.canvas;
        let ticks = Time::of(sim.world()).play_ticks_at(canvas.fraction);
        (canvas.seconds, canvas.count) = (max((ticks / f64::from(sim.tick_rate())) as f32, 0.0), 0);
        canvas.targets.clear();
        canvas.loaded.follow(sim.world());
        canvas.loaded.forget_targets();
        for (image, shot) in shots.iter().filter_map(|shot| Some((shot.image?, shot))) {
            canvas.loaded.announce_target(image, shot.area.size());
        }
        let main = shots.iter().position(|shot| shot.image.is_none());
        let view = Rect { min: Vec2::ZERO, max: canvas.view_size };

        let mut list = DrawList::new(canvas.view_size, sim.rules().background);
        let mut last = None;
        for (index, shot) in shots.iter().enumerate() {
            self.draw_for(sim, shot, Some(index) == main, observer)?;
            let (size, viewport) = (shot.area.size().as_uvec2(), Some(shot.area).filter(|area| *area != view));
            let target = shot.image.map(|image| {
                let target = RenderTarget::new(self.canvas.loaded.declare_target(image, size), size);
                target.background(shot.background.unwrap_or(Color::TRANSPARENT))
            });
            let background = shot.background.or(Some(list.background).filter(|_| Some(index) != main));
            if let Some(color) = background.filter(|color| target.is_none() && *color != Color::TRANSPARENT) {
                let pass = list.add_pass(PassKind::World, Affine2::IDENTITY);
                pass.push(Shape::rect(Rect { min: Vec2::ZERO, max: shot.area.size() }.grown(view.width()), color));
                pass.viewport = viewport;
            }
            for (batch, kind) in [(WORLD, PassKind::World), (OVERLAY, PassKind::WorldOverlay)] {
                let mut pass = self.take(batch, kind, shot.frame.to_affine().inverse());
                pass.target = target;
                pass.viewport = viewport.filter(|_| target.is_none());
                list.passes.push(pass);
            }
            if Some(index) == main {
                last = Some(self.take(UI, PassKind::Ui, Affine2::IDENTITY));
                for index in 0..self.canvas.targets.len() {
                    let mut pass = self.take(FIRST_TARGET + index, PassKind::World, Affine2::IDENTITY);
                    pass.target = Some(self.canvas.targets[index]);
                    list.passes.insert(index, pass);
                }
            }
        }
        if self.canvas.count > MOST_COMMANDS {
            return Err(Error::invalid(format!("a frame has at most {MOST_COMMANDS} draw commands")));
        }
        self.canvas.loaded.log_missing_images();
        list.passes.extend(last);
        list.passes.retain(|pass| !pass.commands.is_empty() || pass.target.is_some());
        (list.presentation, list.fonts) = (sim.display().presentation, self.canvas.loaded.fonts.clone());
        Ok(list)
    }

    fn draw_for(&mut self, sim: &Sim, shot: &Shot, is_main: bool, observer: &mut dyn FnMut(&str)) -> Result<(), Error> {
        let canvas = &mut self.canvas;
        (canvas.shot, canvas.is_main, canvas.text_size) = (*shot, is_main, canvas.view_size.y / 20.0);
        canvas.visible = bounds_under(shot.frame.to_affine(), Rect { min: Vec2::ZERO, max: shot.area.size() });
        canvas.batches.iter_mut().for_each(Batch::clear);
        canvas.push_maps(sim.world());
        canvas.push_entities(sim.world());
        for system in sim.rules().draw_systems.iter().chain(Declared::draw_systems(sim.world())) {
            system.run(sim.world(), canvas)?;
            observer(system.name());
        }
        if is_main {
            crate::ui::paint(sim.world(), canvas)?;
        }
        Declared::draw_curtain(sim.world(), canvas);
        if shot.image.is_none() {
            canvas.text_size = canvas.view_size.y / TEXT_LINES;
            self.debug.draw(sim, canvas, observer)?;
        }
        Ok(())
    }

    pub(super) fn take(&mut self, batch: usize, kind: PassKind, transform: Affine2) -> Pass {
        let (mut pass, batch) = (Pass::new(kind, transform), &mut self.canvas.batches[batch]);
        if !batch.commands.is_empty() {
            pass.commands = self.spare.pop().unwrap_or_default();
            batch.finish(&mut pass.commands);
        }
        pass
    }
}
