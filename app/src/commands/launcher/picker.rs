//! The launcher in a window. Unlike a game, it is not recorded and stores nothing.

use std::time::Duration;

use verbatick_core::ui::Widgets;
use verbatick_core::{FrameBuilder, Game, InputLatch, Pacer, Sim, WindowRequest};
use verbatick_draw::DrawList;
use verbatick_math::Vec2;

use crate::window::{self, Event, Flow, Show, Wishes};
use crate::{BackendChoice, Failure};

/// The place of the game that is picked, or none if the launcher is closed.
pub(super) fn pick(title: &str, games: &[Game], focus: usize) -> Result<Option<usize>, Failure> {
    let sim = Sim::new(&super::launcher(title, games, focus), 0)?;
    let (design, display) = (sim.design_size(), sim.display());
    let window =
        window::open(Wishes { title: title.into(), design, size: None, backend: BackendChoice::Auto, display })?;
    let picker = Picker {
        latch: InputLatch::new(sim.actions()),
        pacer: Pacer::new(sim.tick_rate()),
        frames: FrameBuilder::new(&sim),
        view_size: sim.view_size(),
        sim,
        games,
        picked: None,
    };
    let (picker, outcome) = window.run(|| Ok(picker));
    outcome.map(|()| picker.and_then(|picker| picker.picked))
}

struct Picker<'a> {
    sim: Sim,
    latch: InputLatch,
    pacer: Pacer,
    frames: FrameBuilder,
    /// The size of view that suits the window.
    view_size: Vec2,
    games: &'a [Game],
    picked: Option<usize>,
}

impl Show for Picker<'_> {
    #[cfg(feature = "gamepad")]
    const HEARS_PADS: bool = true;

    fn event(&mut self, event: Event) {
        match event {
            Event::View(size) => self.view_size = size,
            _ => event.feed(&mut self.latch),
        }
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        for _ in 0..self.pacer.advance(elapsed) {
            let mut input = self.latch.take().clone();
            input.set_view_size(Some(self.view_size).filter(|size| *size != self.sim.view_size()));
            self.sim.step(&input)?;
            self.latch.follow(&self.sim);
            let widgets = Widgets::of(self.sim.world());
            self.picked = self.games.iter().position(|game| widgets.clicked(game.name()));
            if self.picked.is_some() || self.sim.wants_to_quit() {
                return Ok(Flow::Quit);
            }
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self) -> Result<DrawList, Failure> {
        Ok(self.frames.build(&self.sim, 0, self.pacer.fraction())?)
    }

    fn frames(&mut self) -> &mut FrameBuilder {
        &mut self.frames
    }
}
