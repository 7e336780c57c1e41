//! The loop that takes a window's events, runs its show and presents the frames.

use std::time::{Duration, Instant};

use verbatick_core::{EditKey, WindowRequest};
use verbatick_math::{Rect, uvec2};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{CursorIcon, WindowId};

use super::clipboard::Clipboard;
use super::surface::Surface;
use super::translator::Translator;
use super::{Event, Flow, Show, Wishes};
use crate::Failure;
use crate::backends::LoggingPreparer;
use crate::debug::FrameTimes;

/// Without vertical sync, frames still come no closer than this, so that a hidden window does not spin.
const SHORTEST_FRAME: Duration = Duration::from_millis(1);

pub(super) struct Runner<'a, S> {
    make: Option<Box<dyn FnOnce() -> Result<S, Failure> + 'a>>,
    pub(super) show: Option<S>,
    pub(super) outcome: Result<(), Failure>,
    wishes: Wishes,
    surface: Option<Surface>,
    preparer: LoggingPreparer,
    translator: Translator,
    clipboard: Clipboard,
    /// The caret that the input method was last told of, in pixels.
    caret: Option<Rect>,
    cursor: &'static str,
    #[cfg(feature = "gamepad")]
    gamepads: Option<super::gamepads::Gamepads>,
    #[cfg(feature = "gamepad")]
    focused: bool,
    frame_time: Duration,
    last_frame: Instant,
    next_frame: Instant,
    last_drawn: Instant,
}

impl<'a, S: Show> Runner<'a, S> {
    pub(super) fn new(wishes: Wishes, make: impl FnOnce() -> Result<S, Failure> + 'a) -> Self {
        Self {
            make: Some(Box::new(make)),
            show: None,
            outcome: Ok(()),
            wishes,
            surface: None,
            preparer: LoggingPreparer::default(),
            translator: Translator::default(),
            clipboard: Clipboard::default(),
            caret: None,
            cursor: "default",
            #[cfg(feature = "gamepad")]
            gamepads: None,
            #[cfg(feature = "gamepad")]
            focused: true,
            frame_time: SHORTEST_FRAME,
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            last_drawn: Instant::now(),
        }
    }

    fn attach(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        self.surface = Some(Surface::new(event_loop, &self.wishes)?);
        if let Some(make) = self.make.take() {
            self.show = Some(make()?);
            #[cfg(feature = "gamepad")]
            if S::HEARS_PADS {
                let opened = super::gamepads::Gamepads::open();
                self.gamepads = opened.inspect_err(|cause| crate::console::note(format!("no gamepads: {cause}"))).ok();
            }
        }
        self.last_frame = Instant::now();
        self.refit();
        Ok(())
    }

    /// Follows a change of the window's size, monitor or settings.
    fn refit(&mut self) {
        let (Some(surface), Some(show), display) = (&self.surface, &mut self.show, &self.wishes.display) else {
            return;
        };
        // The software backend has no vertical sync to wait for, and nor has a hidden window.
        self.frame_time = if display.vsync { surface.refresh_period() } else { SHORTEST_FRAME };
        if surface.size.min_element() > 0 {
            show.event(Event::Scale(surface.window.scale_factor() as f32));
            show.event(Event::View(display.view_size(self.wishes.design, surface.size)));
            let mut display = *display;
            // The window manager may have changed it.
            display.fullscreen = surface.window.fullscreen().is_some();
            show.fitted(surface.size, display, surface.backend);
        }
    }

    fn grant(&mut self, request: WindowRequest) -> Result<(), Failure> {
        let display = &mut self.wishes.display;
        // The window manager may have changed it.
        display.fullscreen = self.surface.as_ref().is_some_and(|surface| surface.window.fullscreen().is_some());
        crate::overlay::grant(display, request);
        if request == WindowRequest::SwapBackend {
            self.surface = self.surface.take().map(|old| old.swapped(display)).transpose()?;
        }
        self.surface.iter_mut().for_each(|surface| surface.follow(display));
        self.refit();
        Ok(())
    }

    fn advance(&mut self, now: Instant) -> Result<Flow, Failure> {
        let (Some(surface), Some(show)) = (&self.surface, &mut self.show) else { return Ok(Flow::Continue) };
        self.next_frame = (self.next_frame + self.frame_time).max(now);
        surface.window.request_redraw();
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(self.focused, |pad, change| show.event(Event::Pad(pad, change)));
        }
        let mut requests = Vec::new();
        let flow = show.advance(now - std::mem::replace(&mut self.last_frame, now), &mut requests)?;
        show.take_copied().into_iter().for_each(|text| self.clipboard.write(text));
        if std::mem::replace(&mut self.cursor, show.cursor()) != self.cursor {
            surface.window.set_cursor(self.cursor.parse::<CursorIcon>().unwrap_or_default());
        }
        self.follow_caret();
        requests.into_iter().try_for_each(|request| self.grant(request)).map(|()| flow)
    }

    fn present(&mut self) -> Result<(), Failure> {
        let surface = self.surface.as_mut().filter(|surface| surface.size.min_element() > 0);
        let (Some(surface), Some(show)) = (surface, &mut self.show) else { return Ok(()) };
        let start = Instant::now();
        let list = show.draw()?;
        let build_time = start.elapsed();
        surface.presenter.present(self.preparer.prepare(&list, show.images(), surface.size)?)?;
        let (counters, interval) =
            (surface.presenter.counters(), start - std::mem::replace(&mut self.last_drawn, start));
        let times = FrameTimes { interval, work: [build_time, counters.prepare_time, counters.draw_time] };
        show.presented(times, surface.presenter.name(), &counters)?;
        self.translator.viewport = Some(list.viewport(surface.size));
        let before = std::mem::replace(&mut self.wishes.display.presentation, list.presentation);
        show.recycle(list);
        if before != self.wishes.display.presentation {
            self.refit();
        }
        Ok(())
    }

    /// The input method is on only while there is a caret, since it would take keys from the game.
    fn follow_caret(&mut self) {
        let (Some(surface), Some(show)) = (&self.surface, &self.show) else { return };
        let caret = show.caret().zip(self.translator.viewport);
        let caret = caret.map(|(caret, view)| Rect { min: view.to_output(caret.min), max: view.to_output(caret.max) });
        if caret.is_some() != self.caret.is_some() {
            surface.window.set_ime_allowed(caret.is_some());
            self.translator.stop_composing();
        }
        if let Some(caret) = caret.filter(|caret| Some(*caret) != self.caret) {
            surface.show_caret(caret);
        }
        self.caret = caret;
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Failure>) {
        self.outcome = outcome;
        self.surface = None;
        event_loop.exit();
    }
}

impl<S: Show> ApplicationHandler for Runner<'_, S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none()
            && !event_loop.exiting()
            && let Err(failure) = self.attach(event_loop)
        {
            self.stop(event_loop, Err(failure));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // The last events of an earlier window may come late.
        let Some(surface) = self.surface.as_mut().filter(|surface| surface.window.id() == id) else { return };
        match event {
            WindowEvent::CloseRequested if self.show.as_mut().is_some_and(|show| !show.may_close()) => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, Ok(())),
            // A new scale factor comes with a new size, since the window keeps its logical one.
            WindowEvent::Resized(size) => {
                surface.size = uvec2(size.width, size.height);
                self.refit();
            }
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => self.refit(),
            WindowEvent::RedrawRequested => {
                if let Err(failure) = self.present() {
                    self.stop(event_loop, Err(failure));
                }
            }
            _ => {
                #[cfg(feature = "gamepad")]
                if let WindowEvent::Focused(focused) = event {
                    self.focused = focused;
                }
                let Some(show) = &mut self.show else { return };
                let tell = &mut |event: Event| match event {
                    // The clipboard is read only for a text field, since what is read goes into the replay.
                    Event::Edit(edit) if edit.key == EditKey::Paste => {
                        if show.caret().is_some() {
                            show.event(Event::Paste(&self.clipboard.read()));
                        }
                    }
                    _ => show.event(event),
                };
                self.translator.translate(&event, surface.window.scale_factor(), tell);
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.translator.note(&event);
    }

    // Ticks run here, not when drawing, since a hidden window is never asked to draw.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if now >= self.next_frame {
            match self.advance(now) {
                Ok(Flow::Continue) => {}
                outcome => return self.stop(event_loop, outcome.map(drop)),
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
