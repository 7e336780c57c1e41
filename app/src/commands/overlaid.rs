//! A window's show, with the overlays in front of it.

use std::time::Duration;

use verbatick_backend::Counters;
use verbatick_core::{DisplaySettings, FrameBuilder, Pacer, WindowRequest};
use verbatick_draw::{DrawList, Images};
use verbatick_math::{Rect, UVec2};

use super::speaker::Speaker;
use crate::debug::{FrameTimes, Stopwatch};
use crate::overlay::{Beneath, Host, TICK_RATE};
use crate::window::{Event, Flow, Show};
use crate::{BackendChoice, Failure};

/// A show that has a game in it.
pub(super) trait ShowsGame: Show {
    fn parts(&mut self) -> (Beneath<'_>, &mut Speaker);
    fn frames(&mut self) -> &mut FrameBuilder;
    /// What it runs its ticks through.
    fn stopwatch(&mut self) -> &mut Stopwatch;
}

pub(super) struct Overlaid<S> {
    pub(super) show: S,
    host: Host,
    pacer: Pacer,
    /// Whether the first window is to change to the GPU backend, if it starts without.
    wants_gpu: bool,
    /// While the game is paused, whether its music and loops are playing.
    auditioning: Option<bool>,
    /// From an event, which cannot return it; the next frame does.
    failure: Option<Failure>,
}

/// The backend to open a window with. One that was `given` as an argument goes before the player's stored choice, and a
/// stored GPU is only tried, since it may be gone.
pub(super) fn first_backend(host: &Host, given: BackendChoice) -> BackendChoice {
    match (given, host.screen.backend) {
        (BackendChoice::Auto, BackendChoice::Software) => BackendChoice::Software,
        _ => given,
    }
}

impl<S: ShowsGame> Overlaid<S> {
    pub(super) fn new(mut show: S, host: Host, given: BackendChoice) -> Self {
        let wants_gpu = given == BackendChoice::Auto && host.screen.backend == BackendChoice::Gpu;
        show.parts().1.set_volumes(host.volumes());
        Self { show, host, pacer: Pacer::new(TICK_RATE), wants_gpu, auditioning: None, failure: None }
    }

    /// A paused game is silent, except while its volumes are set. Its music then starts again at its place.
    fn follow_with_sound(&mut self) {
        let (beneath, speaker) = self.show.parts();
        speaker.set_volumes(self.host.volumes());
        let auditioning = self.host.pauses().then(|| self.host.shows_volumes());
        if std::mem::replace(&mut self.auditioning, auditioning) != auditioning {
            speaker.silence();
            if auditioning == Some(true) {
                speaker.hear(beneath.sim);
            }
        }
    }
}

impl<S: ShowsGame> Show for Overlaid<S> {
    #[cfg(feature = "gamepad")]
    const HEARS_PADS: bool = S::HEARS_PADS;

    fn event(&mut self, event: Event) {
        match self.host.hear(event, self.show.parts().0) {
            Ok(true) => self.show.event(event),
            Ok(false) => {}
            Err(failure) => self.failure = Some(failure),
        }
    }

    fn fitted(&mut self, pixels: UVec2, display: DisplaySettings, backend: BackendChoice) {
        let screen = &mut self.host.screen;
        (screen.pixels, screen.display, screen.backend) = (pixels, display, backend);
        if std::mem::take(&mut self.wants_gpu) && backend != BackendChoice::Gpu {
            screen.asked.push(WindowRequest::SwapBackend);
        }
    }

    fn advance(&mut self, elapsed: Duration, requests: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        self.failure.take().map_or(Ok(()), Err)?;
        for _ in 0..self.pacer.advance(elapsed) {
            self.host.tick(self.show.parts().0)?;
        }
        self.follow_with_sound();
        self.show.stopwatch().is_running = self.host.screen.display.debug_overlay;
        let flow = self.show.advance(if self.host.pauses() { Duration::ZERO } else { elapsed }, requests)?;
        for request in requests.iter() {
            self.host.notice(*request, self.show.parts().0)?;
        }
        requests.append(&mut self.host.screen.asked);
        Ok(flow)
    }

    fn draw(&mut self) -> Result<DrawList, Failure> {
        self.show.frames().set_debug_view(self.host.debug.view(&self.host.screen));
        let (mut list, pixels) = (self.show.draw()?, self.host.screen.pixels);
        self.host.draw_over(&mut list, self.show.parts().0.sim, pixels)?;
        self.host.viewport = Some(list.viewport(pixels));
        Ok(list)
    }

    fn images(&self) -> &Images {
        self.show.images()
    }

    fn recycle(&mut self, list: DrawList) {
        self.show.frames().recycle(list);
    }

    fn presented(&mut self, times: FrameTimes, backend: &str, counters: &Counters) -> Result<(), Failure> {
        let Host { debug, screen, .. } = &mut self.host;
        if debug.count(screen, times, &self.show.stopwatch().take()) {
            debug.report(self.show.parts().0.sim, screen.pixels, backend, counters)?;
        }
        Ok(())
    }

    fn caret(&self) -> Option<Rect> {
        self.show.caret().filter(|_| self.host.front().is_none())
    }

    fn take_copied(&mut self) -> Option<String> {
        self.show.take_copied()
    }
}
