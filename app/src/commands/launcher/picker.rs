//! The launcher in a window. Unlike a game, it is not recorded and stores nothing.

use std::time::Duration;

use verbatick_core::ui::Widgets;
use verbatick_core::{FrameBuilder, Game, Sim, WindowRequest};
use verbatick_draw::{DrawList, Images};

use crate::commands::live_input::LiveInput;
use crate::window::{self, Event, Flow, Show, Wishes};
use crate::{BackendChoice, Failure};

/// The place of the game that is picked, or none if the launcher is closed.
pub(super) fn pick(title: &str, games: &[Game], focus: usize) -> Result<Option<usize>, Failure> {
    let sim = Sim::new(&super::launcher(title, games, focus), 0)?;
    let (design, display) = (sim.design_size(), sim.display());
    let window =
        window::open(Wishes { title: title.into(), design, size: None, backend: BackendChoice::Auto, display })?;
    let picker = Picker { input: LiveInput::new(&sim), frames: FrameBuilder::new(&sim), sim, games, picked: None };
    let (picker, outcome) = window.run(|| Ok(picker));
    outcome.map(|()| picker.and_then(|picker| picker.picked))
}

struct Picker<'a> {
    sim: Sim,
    input: LiveInput,
    frames: FrameBuilder,
    games: &'a [Game],
    picked: Option<usize>,
}

impl Show for Picker<'_> {
    #[cfg(feature = "gamepad")]
    const HEARS_PADS: bool = true;

    fn event(&mut self, event: Event) {
        self.input.hear(event);
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        for _ in 0..self.input.ticks_due(elapsed) {
            let input = self.input.take(&self.sim);
            self.sim.step(&input)?;
            self.input.latch.follow(&self.sim);
            let widgets = Widgets::of(self.sim.world());
            self.picked = self.games.iter().position(|game| widgets.clicked(game.name()));
            if self.picked.is_some() || self.sim.wants_to_quit() {
                return Ok(Flow::Quit);
            }
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self) -> Result<DrawList, Failure> {
        Ok(self.frames.build(&self.sim, 0, self.input.fraction())?)
    }

    fn images(&self) -> &Images {
        self.frames.images()
    }
}
