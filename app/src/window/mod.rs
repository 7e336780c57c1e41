//! A window that shows draw lists and reports the keyboard and mouse. It knows nothing of games.
#![expect(clippy::disallowed_methods, reason = "real time decides when ticks run, never what they do")]

mod controls;

use std::sync::Arc;
use std::time::{Duration, Instant};

use verbatick_backend::{Preparer, Presenter};
use verbatick_backend_software::SoftwarePresenter;
use verbatick_core::{Control, Key};
use verbatick_draw::{DrawList, Images, Viewport};
use verbatick_math::{UVec2, Vec2, clamp, uvec2, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::backends::NO_GPU_FEATURE;
use crate::{BackendChoice, Failure, console};

/// A new window is the largest whole multiple of the view that fits in this.
const ROOM: Vec2 = vec2(1280.0, 800.0);

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Press(Control),
    /// A key that is held, again.
    Repeat(Key),
    Release(Control),
    Text(&'a str),
    /// In view units.
    Pointer(Option<Vec2>),
    FocusLost,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Quit,
}

/// What a window shows.
pub(crate) trait Show {
    fn event(&mut self, event: Event);
    fn advance(&mut self, elapsed: Duration) -> Result<Flow, Failure>;
    fn draw(&mut self) -> Result<(DrawList, &Images), Failure>;
}

/// A connection to the display, with what its window is to be like.
pub(crate) struct Window {
    event_loop: EventLoop<()>,
    attributes: winit::window::WindowAttributes,
    view: Vec2,
    backend: BackendChoice,
}

pub(crate) fn open(title: &str, view: Vec2, size: Option<UVec2>, backend: BackendChoice) -> Result<Window, Failure> {
    if backend == BackendChoice::Gpu && !cfg!(feature = "gpu") {
        return Err(Failure::bad_input(NO_GPU_FEATURE));
    }
    // winit panics where a system library is missing.
    let event_loop = match std::panic::catch_unwind(EventLoop::new) {
        Ok(Ok(event_loop)) => event_loop,
        Ok(Err(error)) => return Err(no_window(error)),
        Err(_) => return Err(no_window("a system library is missing")),
    };
    let attributes = winit::window::Window::default_attributes().with_title(title);
    let attributes = match size {
        Some(size) => attributes.with_inner_size(PhysicalSize::new(size.x, size.y)),
        None => {
            let fit = (ROOM / view).min_element();
            let size = view * if fit >= 1.0 { fit.floor() } else { fit };
            attributes.with_inner_size(LogicalSize::new(size.x, size.y))
        }
    };
    Ok(Window { event_loop, attributes, view, backend })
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
        let Self { event_loop, attributes, view, backend } = self;
        let now = Instant::now();
        let mut runner = Runner {
            make: Some(Box::new(make)),
            show: None,
            attributes,
            view,
            backend,
            surface: None,
            preparer: Preparer::new(),
            last_frame: now,
            next_frame: now,
            outcome: Ok(()),
        };
        let ran = event_loop.run_app(&mut runner).map_err(no_window);
        (runner.show, runner.outcome.and(ran))
    }
}

struct Surface {
    presenter: Box<dyn Presenter>,
    window: Arc<winit::window::Window>,
    size: UVec2,
    /// Of the monitor.
    frame_time: Duration,
}

struct Runner<'a, S> {
    make: Option<Box<dyn FnOnce() -> Result<S, Failure> + 'a>>,
    show: Option<S>,
    attributes: winit::window::WindowAttributes,
    view: Vec2,
    backend: BackendChoice,
    surface: Option<Surface>,
    preparer: Preparer,
    last_frame: Instant,
    next_frame: Instant,
    outcome: Result<(), Failure>,
}

impl<S: Show> Runner<'_, S> {
    fn tell(&mut self, event: Event) {
        self.show.iter_mut().for_each(|show| show.event(event));
    }

    fn attach(&mut self, event_loop: &ActiveEventLoop) -> Result<Surface, Failure> {
        let window = Arc::new(event_loop.create_window(self.attributes.clone()).map_err(no_window)?);
        let presenter: Box<dyn Presenter> = match self.backend {
            #[cfg(feature = "gpu")]
            BackendChoice::Gpu => Box::new(verbatick_backend_wgpu::WgpuPresenter::new(window.clone())?),
            #[cfg(feature = "gpu")]
            BackendChoice::Auto => match verbatick_backend_wgpu::WgpuPresenter::hardware(window.clone()) {
                Ok(gpu) => Box::new(gpu),
                Err(_) => Box::new(SoftwarePresenter::new(window.clone())?),
            },
            _ => Box::new(SoftwarePresenter::new(window.clone())?),
        };
        console::note(format!("drawing with the {} backend", presenter.name()));
        if let Some(make) = self.make.take() {
            self.show = Some(make()?);
        }
        let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let hertz = clamp(millihertz.map_or(60.0, |rate| rate as f32 / 1000.0), 30.0, 500.0);
        let size = window.inner_size();
        Ok(Surface {
            presenter,
            window,
            size: uvec2(size.width, size.height),
            frame_time: Duration::from_secs_f32(1.0 / hertz),
        })
    }

    fn present(&mut self) -> Result<(), Failure> {
        let Some(surface) = self.surface.as_mut().filter(|surface| surface.size.min_element() > 0) else {
            return Ok(());
        };
        let Some((list, images)) = self.show.as_mut().map(S::draw).transpose()? else { return Ok(()) };
        surface.presenter.present(self.preparer.prepare(&list, images, surface.size)?)?;
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        match (controls::key(event.physical_key), event.state.is_pressed()) {
            (Some(key), true) if event.repeat => self.tell(Event::Repeat(key)),
            (Some(key), true) => self.tell(Event::Press(key.into())),
            (Some(key), false) => self.tell(Event::Release(key.into())),
            (None, _) => {}
        }
        if let Some(text) =
            event.text.as_deref().filter(|text| event.state.is_pressed() && !text.contains(char::is_control))
        {
            self.tell(Event::Text(text));
        }
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Failure>) {
        self.outcome = outcome;
        self.surface = None;
        event_loop.exit();
    }
}

impl<S: Show> ApplicationHandler for Runner<'_, S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() && !event_loop.exiting() {
            match self.attach(event_loop) {
                Ok(surface) => (self.surface, self.last_frame) = (Some(surface), Instant::now()),
                Err(failure) => self.stop(event_loop, Err(failure)),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(surface) = &mut self.surface else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, Ok(())),
            WindowEvent::Resized(size) => surface.size = uvec2(size.width, size.height),
            WindowEvent::RedrawRequested => {
                if let Err(failure) = self.present() {
                    self.stop(event_loop, Err(failure));
                }
            }
            // winit makes up presses for keys that are down when focus comes, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::MouseInput { state, button, .. } => {
                let change = if state.is_pressed() { Event::Press } else { Event::Release };
                controls::button(button).into_iter().for_each(|button| self.tell(change(button.into())));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let at = Viewport::fit(self.view, surface.size).to_view(vec2(position.x as f32, position.y as f32));
                self.tell(Event::Pointer(Some(at)));
            }
            WindowEvent::CursorLeft { .. } => self.tell(Event::Pointer(None)),
            WindowEvent::Focused(false) => self.tell(Event::FocusLost),
            _ => {}
        }
    }

    // Ticks run here, not when drawing, since a hidden window is never asked to draw.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let (Some(surface), Some(show)) = (&self.surface, &mut self.show) else { return };
        let now = Instant::now();
        if now >= self.next_frame {
            // The software backend has no vertical sync to wait for.
            self.next_frame = (self.next_frame + surface.frame_time).max(now);
            surface.window.request_redraw();
            match show.advance(now - std::mem::replace(&mut self.last_frame, now)) {
                Ok(Flow::Continue) => {}
                outcome => return self.stop(event_loop, outcome.map(drop)),
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
