//! A window of the system's, and the backend that draws in it.

use std::sync::Arc;
use std::time::Duration;

use verbatick_backend::Presenter;
use verbatick_backend_software::SoftwarePresenter;
use verbatick_core::DisplaySettings;
use verbatick_math::{Rect, UVec2, Vec2, clamp, uvec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::{Wishes, no_window};
use crate::backends::NO_GPU_FEATURE;
use crate::{BackendChoice, Failure, console};

pub(super) struct Surface {
    pub(super) presenter: Box<dyn Presenter>,
    pub(super) window: Arc<Window>,
    pub(super) size: UVec2,
    /// What `presenter` is: the GPU backend or the software one.
    pub(super) backend: BackendChoice,
}

impl Surface {
    pub(super) fn new(event_loop: &ActiveEventLoop, wishes: &Wishes) -> Result<Self, Failure> {
        let window = Arc::new(event_loop.create_window(wishes.attributes()).map_err(no_window)?);
        Self::over(window, wishes.backend, &wishes.display)
    }

    fn over(window: Arc<Window>, choice: BackendChoice, display: &DisplaySettings) -> Result<Self, Failure> {
        let gpu: Option<Box<dyn Presenter>> = match choice {
            #[cfg(feature = "gpu")]
            BackendChoice::Gpu => Some(Box::new(verbatick_backend_wgpu::WgpuPresenter::new(window.clone())?)),
            #[cfg(feature = "gpu")]
            BackendChoice::Auto => {
                verbatick_backend_wgpu::WgpuPresenter::hardware(window.clone()).ok().map(|gpu| Box::new(gpu) as _)
            }
            other if other == BackendChoice::Gpu => return Err(Failure::bad_input(NO_GPU_FEATURE)),
            _ => None,
        };
        let (presenter, backend) = match gpu {
            Some(gpu) => (gpu, BackendChoice::Gpu),
            None => (Box::new(SoftwarePresenter::new(window.clone())?) as _, BackendChoice::Software),
        };
        let size = window.inner_size();
        let mut surface = Self { presenter, window, size: uvec2(size.width, size.height), backend };
        console::note(format!("drawing with the {} backend", surface.presenter.name()));
        surface.follow(display);
        Ok(surface)
    }

    /// With the other backend, or with the same again if the other cannot be had.
    pub(super) fn swapped(self, display: &DisplaySettings) -> Result<Self, Failure> {
        let Self { presenter, window, backend, .. } = self;
        // A window takes one surface at a time.
        drop(presenter);
        let other = if backend == BackendChoice::Gpu { BackendChoice::Software } else { BackendChoice::Gpu };
        Self::over(window.clone(), other, display).or_else(|failure| {
            tracing::warn!("the backend stays as it is: {failure}");
            Self::over(window, backend, display)
        })
    }

    pub(super) fn follow(&mut self, display: &DisplaySettings) {
        self.presenter.set_vsync(display.vsync);
        if self.window.fullscreen().is_some() != display.fullscreen {
            self.window.set_fullscreen(display.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Tells the input method what its list of choices must not cover, in pixels.
    pub(super) fn show_caret(&self, caret: Rect) {
        let within = |point: Vec2| point.as_uvec2().min(self.size);
        let (corner, size) = (within(caret.min), within(caret.size()));
        self.window.set_ime_cursor_area(PhysicalPosition::new(corner.x, corner.y), PhysicalSize::new(size.x, size.y));
    }

    /// The time between the monitor's refreshes.
    pub(super) fn refresh_period(&self) -> Duration {
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        Duration::from_secs_f32(1.0 / clamp(millihertz.map_or(60.0, |rate| rate as f32 / 1000.0), 30.0, 500.0))
    }
}
