//! A window that shows draw lists and reports its devices. It knows nothing of games.
#![expect(clippy::disallowed_methods, reason = "real time decides when ticks run, never what they do")]

mod clipboard;
mod controls;
#[cfg(feature = "gamepad")]
mod gamepads;
mod runner;
mod surface;
mod translator;

use std::cell::Cell;
use std::time::Duration;

use verbatick_backend::Counters;
use verbatick_core::{DisplaySettings, WindowRequest};
use verbatick_draw::{DrawList, Images};
use verbatick_math::{Rect, UVec2, Vec2, vec2};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;

use self::runner::Runner;
use crate::backends::NO_GPU_FEATURE;
use crate::debug::FrameTimes;
pub(crate) use crate::event::Event;
use crate::{BackendChoice, Failure, event};

/// A new window is the largest whole multiple of the view that fits in this.
const ROOM: Vec2 = vec2(1280.0, 800.0);

#[derive(PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Quit,
}

/// What a window shows.
pub(crate) trait Show {
    #[cfg(feature = "gamepad")]
    const HEARS_PADS: bool = false;

    fn event(&mut self, event: Event);
    /// Hears what the window is like, at the start and whenever that may have changed.
    fn fitted(&mut self, _pixels: UVec2, _: DisplaySettings, _: BackendChoice) {}
    /// Runs the ticks that are due, and adds what they ask of the window to `requests`.
    fn advance(&mut self, elapsed: Duration, requests: &mut Vec<WindowRequest>) -> Result<Flow, Failure>;
    fn draw(&mut self) -> Result<DrawList, Failure>;
    /// The images of the frame that it last drew.
    fn images(&self) -> &Images;
    /// Takes that frame back, to use its memory again.
    fn recycle(&mut self, _: DrawList) {}
    /// Hears what the frame that it last drew took.
    fn presented(&mut self, _: FrameTimes, _backend: &str, _: &Counters) -> Result<(), Failure> {
        Ok(())
    }
    /// Where the caret is, in view units, while text is being entered.
    fn caret(&self) -> Option<Rect> {
        None
    }
    /// What it has asked to have put on the clipboard, since this was last called.
    fn take_copied(&mut self) -> Option<String> {
        None
    }
    /// The pointer's shape, by its name in CSS.
    fn cursor(&self) -> &'static str {
        "default"
    }
    /// Hears that the user wants the window gone. One that refuses may quit later.
    fn may_close(&mut self) -> bool {
        true
    }
}

/// What a window is to be like.
pub(crate) struct Wishes {
    pub(crate) title: String,
    /// The size of the view that the game was designed at.
    pub(crate) design: Vec2,
    pub(crate) size: Option<UVec2>,
    pub(crate) backend: BackendChoice,
    pub(crate) display: DisplaySettings,
}

impl Wishes {
    fn attributes(&self) -> winit::window::WindowAttributes {
        let attributes = winit::window::Window::default_attributes().with_title(&self.title);
        match self.size {
            Some(size) => attributes.with_inner_size(PhysicalSize::new(size.x, size.y)),
            None => {
                let fit = (ROOM / self.design).min_element();
                let size = self.design * if fit >= 1.0 { fit.floor() } else { fit };
                attributes.with_inner_size(LogicalSize::new(size.x, size.y))
            }
        }
    }
}

thread_local! {
    /// winit makes only one event loop in a process, so it is kept from one window to the next, and never dropped.
    static IDLE_LOOP: Cell<Option<&'static mut EventLoop<()>>> = const { Cell::new(None) };
}

/// A connection to the display.
pub(crate) struct Window {
    event_loop: &'static mut EventLoop<()>,
    wishes: Wishes,
}

pub(crate) fn open(wishes: Wishes) -> Result<Window, Failure> {
    if wishes.backend == BackendChoice::Gpu && !cfg!(feature = "gpu") {
        return Err(Failure::bad_input(NO_GPU_FEATURE));
    }
    if let Some(event_loop) = IDLE_LOOP.take() {
        return Ok(Window { event_loop, wishes });
    }
    // winit panics where a system library is missing.
    match std::panic::catch_unwind(EventLoop::new) {
        Ok(Ok(event_loop)) => Ok(Window { event_loop: Box::leak(Box::new(event_loop)), wishes }),
        Ok(Err(error)) => Err(no_window(error)),
        Err(_) => Err(no_window("a system library is missing")),
    }
}

fn no_window(cause: impl std::fmt::Display) -> Failure {
    // winit puts the place in its own source ahead of the cause.
    let cause = cause.to_string();
    let cause =
        cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*cause, |(_, cause)| cause);
    Failure::bad_input(format!("cannot open a window: {cause}")).and("`run`, `verify` and `shot` need none")
}

impl Window {
    /// Makes a show once the window can be drawn in, and runs it until it quits or fails, or the window is closed.
    pub(crate) fn run<S: Show>(self, make: impl FnOnce() -> Result<S, Failure>) -> (Option<S>, Result<(), Failure>) {
        let mut runner = Runner::new(self.wishes, make);
        let ran = self.event_loop.run_app_on_demand(&mut runner).map_err(no_window);
        IDLE_LOOP.set(Some(self.event_loop));
        (runner.show, runner.outcome.and(ran))
    }
}
