use std::time::Duration;

use verbatick_backend::Counters;
use verbatick_core::ui::{Aim, Widgets};
use verbatick_core::{FrameBuilder, MouseButton};
use verbatick_draw::Viewport;

use super::overlays::WINDOW;
use super::widgets::MOST_SCROLLS;
use super::{Harness, TestResult};
use crate::Failure;
use crate::debug::FrameTimes;
use crate::event::Event;
use crate::overlay;

/// # The debug overlay
///
/// While it shows, each tick counts as a frame. A harness reads no clock, so that goldens hold: all that the overlay
/// times takes no time, unless the test assumes otherwise.
impl Harness {
    /// Has the overlay take `times(name, tick)` as what each system costs, and so for `"input"`, `"recording"`,
    /// `"build"`, `"prepare"` and `"draw"`.
    pub fn assume_times(&mut self, times: fn(&str, u64) -> Duration) -> &mut Self {
        self.stopwatch.assumed = Some(times);
        self
    }

    /// The overlay's panel, while it shows. The figure beside a label has the id `LABEL value`.
    pub fn debug_panel(&self) -> Option<Widgets<'_>> {
        self.overlays.debug.layer(&self.overlays.screen).map(overlay::Layer::widgets)
    }

    /// Scrolls one of the panel's switches into sight, and clicks it with the mouse.
    pub fn switch_debug(&mut self, label: &str) -> Result<&mut Self, Failure> {
        for _ in 0..MOST_SCROLLS {
            let panel = self.debug_panel().filter(|_| !self.shows_settings());
            let panel = panel.ok_or_else(|| self.fail_now("the debug overlay is hidden, or behind the settings"))?;
            let (at, notches) = match panel.aim(0, label).map_err(|why| self.fail_now(why))?.1 {
                Aim::At(at) => (at, None),
                Aim::Scroll { at, notches } => (at, Some(notches)),
                _ => break,
            };
            let viewport = Viewport::new(self.sim.view_size(), WINDOW, self.display().presentation);
            self.overlays.viewport = Some(viewport);
            self.hear(Event::Pointer(Some(viewport.to_view(at * overlay::scale(WINDOW)))));
            match notches {
                Some(notches) => self.hear(Event::Wheel(notches)).wait(1)?,
                None => return Ok(self.press_control(MouseButton::Left)?.hear(Event::Pointer(None))),
            };
        }
        Err(self.fail_now(format!("the wheel does not bring the switch {label:?} into sight")))
    }

    /// Counts the last tick as a frame.
    pub(super) fn count_frame(&mut self) -> TestResult {
        if !self.overlays.screen.display.debug_overlay {
            return Ok(());
        }
        let (assumed, ticks) = (self.stopwatch.assumed, self.stopwatch.take());
        let work = ["build", "prepare", "draw"]
            .map(|name| assumed.map_or(Duration::ZERO, |assumed| assumed(name, self.sim.tick())));
        let pace = Duration::from_nanos(1_000_000_000_u64.div_ceil(self.sim.tick_rate().into()));
        let times = FrameTimes { interval: pace.max(ticks.total() + work.iter().sum::<Duration>()), work };
        if !self.overlays.debug.count(&self.overlays.screen, times, &ticks) {
            return Ok(());
        }
        let counters = self.count_drawing().map_err(|failure| self.fail_now(failure))?;
        self.overlays.debug.report(&self.sim, WINDOW, "no backend", &counters)
    }

    /// What a window would hand to its backend.
    fn count_drawing(&mut self) -> Result<Counters, Failure> {
        let (frames, preparer) =
            self.counting.get_or_insert_with(|| (FrameBuilder::new(&self.sim), Default::default()));
        frames.set_debug_view(self.overlays.debug.view(&self.overlays.screen));
        let mut list = frames.build(&self.sim, self.player, 1.0)?;
        self.overlays.draw_over(&mut list, &self.sim, WINDOW)?;
        Counters::measure(preparer.prepare(&list, frames.images(), WINDOW)?, |_| Ok(())).map(|((), counters)| counters)
    }
}
