use std::fmt;
use std::sync::mpsc;

use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame};
use verbatick_draw::Image;
use verbatick_math::uvec2;

use crate::gpu::{Gpu, Wanted, extent, texture_from};
use crate::renderer::Renderer;

/// A picture is read back in strips of at most this many bytes, which every device allows in a buffer.
const STRIP_BYTES: u32 = 32 << 20;

/// Draws frames on a GPU, off screen. If its device is lost it opens another, and uploads again what frames need.
pub struct WgpuBackend {
    pub(crate) gpu: Gpu,
    renderer: Renderer,
    counters: Counters,
    pub(crate) device_resets: usize,
}

impl fmt::Debug for WgpuBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WgpuBackend").finish_non_exhaustive()
    }
}

impl WgpuBackend {
    /// Opens the best adapter there is, even one that runs on the CPU.
    pub fn new() -> Result<Self, DrawError> {
        Self::open(Wanted::Any)
    }

    /// Opens a hardware GPU. Where there is none, it fails before opening any device.
    pub fn hardware() -> Result<Self, DrawError> {
        Self::open(Wanted::Hardware)
    }

    fn open(wanted: Wanted) -> Result<Self, DrawError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Self::on(Gpu::open(&instance, None, wanted)?)
    }

    pub(crate) fn on(gpu: Gpu) -> Result<Self, DrawError> {
        let renderer = Renderer::new(&gpu);
        gpu.check()?;
        Ok(Self { gpu, renderer, counters: Counters::default(), device_resets: 0 })
    }

    /// The adapter's name as its driver gives it, then the graphics API, as in "llvmpipe (LLVM 15.0.6, 256 bits) on
    /// vulkan".
    pub fn adapter_name(&self) -> String {
        format!("{} on {}", self.gpu.info.name, self.gpu.info.backend)
    }

    /// Whether the adapter is a real GPU, and not a driver that runs on the CPU.
    pub fn is_hardware(&self) -> bool {
        self.gpu.info.device_type != wgpu::DeviceType::Cpu
    }

    /// Refuses a frame that this device cannot draw.
    pub(crate) fn check(&self, frame: &Frame) -> Result<(), DrawError> {
        frame.check(self.feature_level())?;
        self.gpu.check_size("the output", frame.size())
    }

    /// Destroys its device, as a driver's reset or an unplugged GPU does, to test what follows.
    #[doc(hidden)]
    pub fn lose_device(&mut self) {
        self.gpu.destroy();
    }

    /// Submits a frame and returns without waiting for the GPU or reading the picture back, as a window does.
    /// It is for measuring.
    #[doc(hidden)]
    pub fn submit(&mut self, frame: &Frame) -> Result<(), DrawError> {
        self.with_device(|backend| backend.draw(frame, None).map(drop))
    }

    /// Waits until the GPU has drawn all that was submitted.
    #[doc(hidden)]
    pub fn wait(&self) -> Result<(), DrawError> {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| self.gpu.error(error))?;
        self.gpu.check()
    }

    /// Does `work`, and does it again on a new device if this one fails.
    fn with_device<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, DrawError>) -> Result<T, DrawError> {
        match work(self) {
            Err(DrawError::Device(_)) => {
                *self = Self { device_resets: self.device_resets + 1, ..Self::open(self.gpu.wanted)? };
                work(self)
            }
            done => done,
        }
    }

    /// Draws into a window's texture or else off screen, and returns the texture.
    pub(crate) fn draw(&mut self, frame: &Frame, window: Option<&wgpu::Texture>) -> Result<wgpu::Texture, DrawError> {
        self.check(frame)?;
        self.gpu.check()?;
        let output;
        (output, self.counters) =
            Counters::measure(frame, |counters| self.renderer.draw(&self.gpu, frame, window, counters))?;
        self.counters.device_resets = self.device_resets;
        Ok(output)
    }

    pub(crate) fn picture(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        let output = self.draw(frame, None)?;
        let bytes = self.read_back(&output)?;
        Image::from_premultiplied(output.width(), output.height(), bytes).map_err(|error| self.gpu.error(error))
    }

    /// The texture's rows, without the padding that a copy to a buffer needs.
    fn read_back(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, DrawError> {
        let (gpu, width, height) = (&self.gpu, texture.width(), texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let strip_rows = (STRIP_BYTES / stride).min(height);
        let buffer = gpu.buffer((stride * strip_rows) as usize, wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };

        let mut bytes = Vec::with_capacity(width as usize * height as usize * 4);
        for top in (0..height).step_by(strip_rows as usize) {
            let rows = strip_rows.min(height - top);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let (from, to) =
                (texture_from(texture, uvec2(0, top), 0), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout });
            encoder.copy_texture_to_buffer(from, to, extent(uvec2(width, rows)));
            gpu.queue.submit([encoder.finish()]);

            let (sender, receiver) = mpsc::channel();
            buffer.map_async(wgpu::MapMode::Read, .., move |mapped| _ = sender.send(mapped));
            self.wait()?;
            receiver.try_recv().map_err(|error| gpu.error(error))?.map_err(|error| gpu.error(error))?;
            let strip = buffer.get_mapped_range(..).map_err(|error| gpu.error(error))?;
            for row in strip.chunks(stride as usize).take(rows as usize) {
                bytes.extend_from_slice(&row[..width as usize * 4]);
            }
            drop(strip);
            buffer.unmap();
        }
        Ok(bytes)
    }
}

impl Backend for WgpuBackend {
    fn name(&self) -> &str {
        "gpu"
    }

    fn feature_level(&self) -> FeatureLevel {
        FeatureLevel::MATERIALS
    }

    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        self.with_device(|backend| backend.picture(frame))
    }

    fn counters(&self) -> Counters {
        self.counters
    }
}
