use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use softbuffer::{Context, SoftBufferError, Surface};
use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame, Presented, Presenter};
use verbatick_draw::Image;

use crate::SoftwareBackend;

trait Window: HasWindowHandle + HasDisplayHandle + Send + Sync {}

impl<W: HasWindowHandle + HasDisplayHandle + Send + Sync> Window for W {}

/// Draws frames on every core of the CPU and shows them in a window.
///
/// It cannot wait for the display, so the caller paces the frames. A window takes one presenter at a time: drop the
/// old one before making another.
pub struct SoftwarePresenter {
    backend: SoftwareBackend,
    surface: Surface<Arc<dyn Window>, Arc<dyn Window>>,
}

impl fmt::Debug for SoftwarePresenter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SoftwarePresenter").finish_non_exhaustive()
    }
}

impl SoftwarePresenter {
    /// Attaches to `window`.
    pub fn new(
        window: Arc<impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static>,
    ) -> Result<Self, DrawError> {
        let window: Arc<dyn Window> = window;
        let context = Context::new(window.clone()).map_err(window_error)?;
        let mut backend = SoftwareBackend::new();
        backend.set_threads(rayon::current_num_threads());
        Ok(Self { backend, surface: Surface::new(&context, window).map_err(window_error)? })
    }
}

impl Presenter for SoftwarePresenter {
    fn present(&mut self, frame: &Frame) -> Result<Presented, DrawError> {
        let [Some(width), Some(height)] = frame.size().to_array().map(NonZeroU32::new) else {
            return Ok(Presented::Skipped);
        };
        frame.check(self.feature_level())?;
        self.surface.resize(width, height).map_err(window_error)?;
        let mut buffer = self.surface.buffer_mut().map_err(window_error)?;
        if buffer.len() != (width.get() * height.get()) as usize {
            return Ok(Presented::Skipped);
        }
        self.backend.draw_into(frame, bytemuck::cast_slice_mut(&mut buffer));
        self.backend.team.share(buffer.len(), buffer.chunks_mut(1 << 16), |_, pixels| {
            for pixel in pixels {
                // Leaving alpha out of a premultiplied colour shows it over black.
                let [red, green, blue, _] = pixel.to_ne_bytes();
                *pixel = u32::from(red) << 16 | u32::from(green) << 8 | u32::from(blue);
            }
        });
        buffer.present().map_err(window_error)?;
        Ok(Presented::Shown)
    }

    fn set_vsync(&mut self, _: bool) {}
}

impl Backend for SoftwarePresenter {
    fn name(&self) -> &str {
        self.backend.name()
    }

    fn feature_level(&self) -> FeatureLevel {
        self.backend.feature_level()
    }

    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        self.backend.render(frame)
    }

    fn counters(&self) -> Counters {
        self.backend.counters()
    }
}

fn window_error(error: SoftBufferError) -> DrawError {
    DrawError::Device(format!("cannot draw in the window: {error}"))
}
