use std::sync::mpsc;

use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame};
use verbatick_draw::Image;
use verbatick_math::uvec2;

use crate::gpu::{Gpu, Wanted, extent, texture_from};
use crate::renderer::Renderer;

/// A picture is read back in strips of at most this many bytes, which every device allows in a buffer.
const STRIP_BYTES: u32 = 32 << 20;

/// Draws frames on a GPU, off screen.
pub struct WgpuBackend {
    pub(crate) gpu: Gpu,
    renderer: Renderer,
    counters: Counters,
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
        Ok(Self { gpu, renderer, counters: Counters::default() })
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
        self.gpu.check_size("the output", frame.size())?;
        self.gpu.check()
    }

    pub(crate) fn draw(&mut self, frame: &Frame, target: &wgpu::Texture) -> Result<(), DrawError> {
        self.counters = self.renderer.draw(&self.gpu, frame, target)?;
        Ok(())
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
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| gpu.error(error))?;
            gpu.check()?;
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
        FeatureLevel::QUADS
    }

    fn render(&mut self, frame: &Frame) -> Result<Image, DrawError> {
        self.check(frame)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = self.gpu.texture(frame.size(), None, usage);
        self.draw(frame, &target)?;
        let bytes = self.read_back(&target)?;
        Image::from_premultiplied(target.width(), target.height(), bytes).map_err(|error| self.gpu.error(error))
    }

    fn counters(&self) -> Counters {
        self.counters
    }
}

#[cfg(test)]
mod tests {
    use verbatick_backend::render;
    use verbatick_draw::{Color, DrawList, Images};
    use verbatick_math::Vec2;

    use super::*;

    #[test]
    fn a_lost_device_is_an_error_and_not_a_panic() {
        let mut backend = match WgpuBackend::new() {
            Ok(backend) => backend,
            Err(error) if std::env::var_os("CI").is_none() => return eprintln!("skipped: {error}"),
            Err(error) => panic!("{error}"),
        };
        let list = DrawList::new(Vec2::ONE, Color::RED);
        let draw = |backend: &mut WgpuBackend| render(backend, &list, &Images::new(), uvec2(2, 2));
        assert_eq!(draw(&mut backend).unwrap().pixel(1, 1), [255, 0, 0, 255]);
        backend.gpu.device.destroy();
        for _ in 0..3 {
            assert!(matches!(draw(&mut backend), Err(DrawError::Device(_))));
        }
    }
}
