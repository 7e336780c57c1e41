//! Runs a show's ticks on a thread of their own, so that the window can show progress while one waits for its assets.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use verbatick_backend::Counters;
use verbatick_core::{AssetProgress, DisplaySettings, Sim, WindowRequest};
use verbatick_draw::{DrawList, Images, Presentation};
use verbatick_math::{Rect, UVec2, Vec2};

use super::progress_screen::{BACKGROUND, ProgressScreen};
use crate::debug::FrameTimes;
use crate::window::{Event, Flow, Show, Window};
use crate::{BackendChoice, Failure};

/// A load that is over sooner than this shows no screen, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(150);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// As [`Window::run`], with a progress screen while the show is being made, and whenever `sim` of it is loading.
pub(super) fn run<S: Show + Send>(
    window: Window,
    (view_size, presentation): (Vec2, Presentation),
    make: impl FnOnce() -> Result<S, Failure> + Send,
    sim: fn(&S) -> &Sim,
) -> (Option<S>, Result<(), Failure>) {
    std::thread::scope(|scope| {
        let (loading, outcome) = window.run(|| {
            let screen = ProgressScreen::new()?;
            let ((jobs, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
            let thread = std::thread::Builder::new().name("game".into()).stack_size(STACK_BYTES);
            let spawned = thread.spawn_scoped(scope, move || serve(make, &inbox, &outbox));
            spawned.map_err(|error| Failure::new(format!("the game's thread cannot be started: {error}")))?;
            let (mut blank, events) = (DrawList::new(view_size, BACKGROUND), Vec::new());
            blank.presentation = presentation;
            Ok(Loading {
                show: None,
                jobs,
                results,
                events,
                fit: None,
                sim,
                progress: None,
                blank,
                screen,
                pixels: UVec2::ONE,
                waited: None,
            })
        });
        // The window may close in the middle of a load, and the show has a recording to finish.
        let show = loading.and_then(|loading| loading.show.or_else(|| loading.results.recv().ok()?.show));
        (show.map(|show| *show), outcome)
    })
}

/// What the thread hands back.
struct Turn<S> {
    /// Absent if it could not be made.
    show: Option<Box<S>>,
    requests: Vec<WindowRequest>,
    outcome: std::thread::Result<Result<Flow, Failure>>,
}

fn serve<S: Show>(
    make: impl FnOnce() -> Result<S, Failure>,
    inbox: &Receiver<(Box<S>, Duration)>,
    outbox: &Sender<Turn<S>>,
) {
    let mut show = None;
    let outcome =
        catch_unwind(AssertUnwindSafe(|| make().map(|made| show = Some(made.into())).map(|()| Flow::Continue)));
    let made = show.is_some();
    _ = outbox.send(Turn { show, requests: Vec::new(), outcome });
    while made && let Ok((mut show, elapsed)) = inbox.recv() {
        let mut requests = Vec::new();
        let outcome = catch_unwind(AssertUnwindSafe(|| show.advance(elapsed, &mut requests)));
        _ = outbox.send(Turn { show: Some(show), requests, outcome });
    }
}

/// A show, and the screen that stands in for it while it loads. No tick runs meanwhile, and none is made up for.
struct Loading<S> {
    /// Absent while the thread has it.
    show: Option<Box<S>>,
    jobs: Sender<(Box<S>, Duration)>,
    results: Receiver<Turn<S>>,
    /// What happened while it was away.
    events: Vec<Event<'static>>,
    fit: Option<(UVec2, DisplaySettings, BackendChoice)>,
    sim: fn(&S) -> &Sim,
    /// Absent until the show has been made.
    progress: Option<AssetProgress>,
    /// The last frame's view, with nothing drawn.
    blank: DrawList,
    screen: ProgressScreen,
    /// The window's size.
    pixels: UVec2,
    /// How long the screen has been up.
    waited: Option<Duration>,
}

impl<S: Show> Loading<S> {
    fn send(&mut self, elapsed: Duration, requests: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        if let Some(show) = self.show.take() {
            self.jobs.send((show, elapsed)).expect("the thread waits for the show");
        }
        self.collect(requests)
    }

    /// Waits for the show to come back, unless it is loading.
    fn collect(&mut self, requests: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        let mut received = self.results.recv_timeout(if self.waited.is_some() { Duration::ZERO } else { PATIENCE });
        while matches!(received, Err(RecvTimeoutError::Timeout)) {
            if self.progress.as_ref().is_none_or(|progress| progress.get().is_some()) {
                self.waited.get_or_insert_default();
                return Ok(Flow::Continue);
            }
            received = self.results.recv_timeout(PATIENCE / 10);
        }
        let mut turn = received.expect("the thread hands the show back");
        if let Some(show) = &mut turn.show {
            if let Some((pixels, display, backend)) = self.fit.take() {
                show.fitted(pixels, display, backend);
            }
            self.events.drain(..).for_each(|event| show.event(event));
        }
        self.show = turn.show;
        requests.append(&mut turn.requests);
        turn.outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn progress_screen(&mut self) -> Result<DrawList, Failure> {
        let mut list = self.blank.clone();
        if let Some(waited) = self.waited {
            let progress = self.progress.as_ref().and_then(AssetProgress::get);
            self.screen.draw_over(&mut list, self.pixels, progress, waited)?;
        }
        Ok(list)
    }
}

// The trait's defaults would hide a part of the show.
#[deny(clippy::missing_trait_methods)]
impl<S: Show> Show for Loading<S> {
    #[cfg(feature = "gamepad")]
    const HEARS_PADS: bool = S::HEARS_PADS;

    fn event(&mut self, event: Event) {
        match &mut self.show {
            Some(show) => show.event(event),
            None => self.events.extend(lasting(event)),
        }
    }

    fn fitted(&mut self, pixels: UVec2, display: DisplaySettings, backend: BackendChoice) {
        self.pixels = pixels;
        match &mut self.show {
            Some(show) => show.fitted(pixels, display, backend),
            None => self.fit = Some((pixels, display, backend)),
        }
    }

    fn advance(&mut self, elapsed: Duration, requests: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        self.waited = self.waited.map(|waited| waited + elapsed);
        if self.show.is_none() {
            let flow = self.collect(requests)?;
            let Some(show) = self.show.as_ref().filter(|_| self.progress.is_none()) else { return Ok(flow) };
            // It has just been made, and is to load what it draws before it is drawn.
            self.progress = Some((self.sim)(show).assets().progress());
            return self.send(Duration::ZERO, requests);
        }
        self.waited = None;
        self.send(elapsed, requests)
    }

    fn draw(&mut self) -> Result<DrawList, Failure> {
        let Some(show) = &mut self.show else { return self.progress_screen() };
        show.draw()
            .inspect(|list| (self.blank.view_size, self.blank.presentation) = (list.view_size, list.presentation))
    }

    fn images(&self) -> &Images {
        self.show.as_deref().map_or(self.screen.frames.images(), Show::images)
    }

    fn recycle(&mut self, list: DrawList) {
        if let Some(show) = &mut self.show {
            show.recycle(list);
        }
    }

    fn cursor(&self) -> &'static str {
        self.show.as_deref().map_or("progress", Show::cursor)
    }

    fn may_close(&mut self) -> bool {
        self.show.as_deref_mut().is_none_or(Show::may_close)
    }

    fn presented(&mut self, times: FrameTimes, backend: &str, counters: &Counters) -> Result<(), Failure> {
        self.show.as_mut().map_or(Ok(()), |show| show.presented(times, backend, counters))
    }

    fn caret(&self) -> Option<Rect> {
        self.show.as_ref()?.caret()
    }

    fn take_copied(&mut self) -> Option<String> {
        self.show.as_mut()?.take_copied()
    }
}

/// An event that leaves something held, or changed. What is typed or scrolled at the progress screen is for nobody.
fn lasting(event: Event) -> Option<Event<'static>> {
    Some(match event {
        Event::Press(control) => Event::Press(control),
        Event::Release(control) => Event::Release(control),
        Event::Pointer(at) => Event::Pointer(at),
        Event::Touch(finger, at) => Event::Touch(finger, at),
        Event::Pad(pad, change) => Event::Pad(pad, change),
        Event::View(size) => Event::View(size),
        Event::FocusLost => Event::FocusLost,
        _ => return None,
    })
}
