use std::fmt;
use std::sync::Arc;

use raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle};
use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame, Presented, Presenter};
use verbatick_draw::Image;
use verbatick_math::UVec2;
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture, TextureFormat};

use crate::WgpuBackend;
use crate::gpu::{Gpu, Wanted};

/// A surface or a device that cannot be set up this many frames running is broken, and not merely being resized or reset.
const MAX_FAILURES: u32 = 60;

trait Window: HasWindowHandle + HasDisplayHandle + Send + Sync {}

impl<W: HasWindowHandle + HasDisplayHandle + Send + Sync> Window for W {}

/// Draws frames on a GPU and shows them in a window, in step with the display unless told otherwise. It replaces a
/// lost surface or device by itself.
///
/// A window takes one presenter at a time: drop the old one before making another.
pub struct WgpuPresenter {
    /// Absent from its loss until the next frame.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface is set up as `config` says.
    configured: bool,
    failures: u32,
    backend: WgpuBackend,
    instance: wgpu::Instance,
    window: Arc<dyn Window>,
}

impl fmt::Debug for WgpuPresenter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WgpuPresenter").finish_non_exhaustive()
    }
}

impl WgpuPresenter {
    /// Attaches the best adapter there is, even one that runs on the CPU, to `window`.
    pub fn new(
        window: Arc<impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static>,
    ) -> Result<Self, DrawError> {
        Self::open(window, Wanted::Any)
    }

    /// Attaches a hardware GPU to `window`. Where there is none, it fails before opening any device, and leaves the
    /// window free for another presenter.
    pub fn hardware(
        window: Arc<impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static>,
    ) -> Result<Self, DrawError> {
        Self::open(window, Wanted::Hardware)
    }

    fn open(window: Arc<dyn Window>, wanted: Wanted) -> Result<Self, DrawError> {
        // OpenGL needs the display before there is any surface.
        let display = Box::new(DisplayOf(window.clone()));
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = create_surface(&instance, &window)?;
        let gpu = Gpu::open(&instance, Some(&surface), wanted)?;

        let offered = surface.get_capabilities(&gpu.adapter);
        // An sRGB format would change the bytes on their way out.
        let is_plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let (Some(format), Some(mut config)) =
            (offered.formats.into_iter().find(is_plain), surface.get_default_config(&gpu.adapter, 1, 1))
        else {
            return Err(gpu.error("the window offers no plain 8-bit format"));
        };
        (config.format, config.present_mode) = (format, wgpu::PresentMode::Fifo);
        config.color_space = wgpu::SurfaceColorSpace::Auto;
        if offered.alpha_modes.contains(&CompositeAlphaMode::Opaque) {
            config.alpha_mode = CompositeAlphaMode::Opaque;
        }
        let backend = WgpuBackend::on(gpu)?;
        Ok(Self { surface: Some(surface), config, configured: false, failures: 0, backend, instance, window })
    }

    /// As [`WgpuBackend::adapter_name`].
    pub fn adapter_name(&self) -> String {
        self.backend.adapter_name()
    }

    /// As [`WgpuBackend::is_hardware`].
    pub fn is_hardware(&self) -> bool {
        self.backend.is_hardware()
    }

    /// As [`WgpuBackend::lose_device`].
    #[doc(hidden)]
    pub fn lose_device(&mut self) {
        self.backend.lose_device();
    }

    /// Starts again on a new device, if this one has failed.
    fn recover(&mut self) -> Result<(), DrawError> {
        if self.backend.gpu.check().is_ok() {
            return Ok(());
        }
        // A window takes one surface at a time.
        self.surface = None;
        let mut new = Self::open(self.window.clone(), self.backend.gpu.wanted)?;
        new.backend.device_resets = self.backend.device_resets + 1;
        (new.config.present_mode, new.failures) = (self.config.present_mode, self.failures);
        *self = new;
        Ok(())
    }

    fn try_present(&mut self, frame: &Frame) -> Result<Presented, DrawError> {
        self.recover()?;
        self.backend.check(frame)?;
        let mut acquired = self.acquire(frame.size());
        if !self.configured && !matches!(acquired, Ok(Some(_))) {
            acquired = self.acquire(frame.size());
        }
        let Some(texture) = acquired? else { return Ok(Presented::Skipped) };
        self.backend.draw(frame, Some(&texture.texture))?;
        self.backend.gpu.queue.present(texture);
        Ok(Presented::Shown)
    }

    /// The next texture to draw into, after setting the surface up again if need be. An error is worth a retry.
    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>, DrawError> {
        let gpu = &self.backend.gpu;
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(create_surface(&self.instance, &self.window)?),
        };
        if !self.configured || [self.config.width, self.config.height] != size.to_array() {
            [self.config.width, self.config.height] = size.to_array();
            surface.configure(&gpu.device, &self.config);
            if let Some(fault) = gpu.forgive() {
                (self.surface, self.configured) = (None, false);
                return Err(gpu.error(fault));
            }
        }
        let current = surface.get_current_texture();
        self.configured = matches!(
            current,
            CurrentSurfaceTexture::Success(_) | CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded
        );
        match current {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => Ok(Some(texture)),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Outdated => {
                Ok(None)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.surface = None;
                Err(gpu.error(gpu.forgive().as_deref().unwrap_or("the window's surface was lost")))
            }
        }
    }
}

impl Presenter for WgpuPresenter {
    fn present(&mut self, frame: &Frame) -> Result<Presented, DrawError> {
        if frame.is_empty() {
            return Ok(Presented::Skipped);
        }
        let presented = self.try_present(frame);
        let failed = matches!(presented, Err(DrawError::Device(_)));
        self.failures = if failed { self.failures.saturating_add(1) } else { 0 };
        if failed && self.failures < MAX_FAILURES { Ok(Presented::Skipped) } else { presented }
    }

    fn set_vsync(&mut self, vsync: bool) {
        let mode = if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync };
        self.configured &= mode == self.config.present_mode;
        self.config.present_mode = mode;
    }
}

impl Backend for WgpuPresenter {
    fn name(&self) -> &str {
        self.backend.name()
    }

    fn feature_level(&self) -> FeatureLevel {
        self.backend.feature_level()
    }

    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        self.backend.picture(frame).or_else(|error| match error {
            DrawError::Device(_) => self.recover().and_then(|()| self.backend.picture(frame)),
            _ => Err(error),
        })
    }

    fn counters(&self) -> Counters {
        self.backend.counters()
    }
}

fn create_surface(instance: &wgpu::Instance, window: &Arc<dyn Window>) -> Result<wgpu::Surface<'static>, DrawError> {
    instance
        .create_surface(window.clone())
        .map_err(|error| DrawError::Device(format!("cannot draw in the window: {error}")))
}

/// A window's display, with the `Debug` that wgpu asks for.
struct DisplayOf(Arc<dyn Window>);

impl HasDisplayHandle for DisplayOf {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.0.display_handle()
    }
}

impl fmt::Debug for DisplayOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the window's display")
    }
}
