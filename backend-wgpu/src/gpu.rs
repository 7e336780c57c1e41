//! Finds an adapter and opens its device.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use verbatick_backend::DrawError;
use verbatick_math::UVec2;

/// Which adapters will do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Any,
    Hardware,
}

pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) info: wgpu::AdapterInfo,
    pub(crate) wanted: Wanted,
    /// The first fault that the device reported. wgpu would otherwise panic.
    fault: Arc<Mutex<Option<String>>>,
    /// Why the device was lost, if it was.
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) fn open(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface>,
        wanted: Wanted,
    ) -> Result<Self, DrawError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| DrawError::Device(format!("no GPU driver was found: {error}")))?;
        let info = adapter.get_info();
        // wgpu ranks an adapter that runs on the CPU last, so there is no better one.
        if wanted == Wanted::Hardware && info.device_type == wgpu::DeviceType::Cpu {
            return Err(DrawError::Device(format!("no hardware GPU was found, only {}", info.name)));
        }

        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| DrawError::Device(format!("cannot open {}: {error}", info.name)))?;

        let gpu = Self { adapter, device, queue, info, wanted, fault: Arc::default(), loss: Arc::default() };
        let (fault, loss) = (gpu.fault.clone(), gpu.loss.clone());
        gpu.device.set_device_lost_callback(move |_, cause| _ = loss.set(format!("the device was lost: {cause}")));
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            fault.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| error.to_string());
        }));
        Ok(gpu)
    }

    /// Fails for good once the device has reported a fault, since what it holds can no longer be trusted.
    pub(crate) fn check(&self) -> Result<(), DrawError> {
        let fault = self.fault.lock().unwrap_or_else(PoisonError::into_inner);
        self.loss.get().or(fault.as_ref()).map_or(Ok(()), |fault| Err(self.error(fault)))
    }

    /// Destroys the device, and lets it say so.
    pub(crate) fn destroy(&self) {
        self.device.destroy();
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Forgets the fault of a call that touched no lasting resource, and returns it.
    pub(crate) fn forgive(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> DrawError {
        DrawError::Device(format!("{}: {cause}", self.info.name))
    }

    /// Refuses an image or an output, named by `what`, that is too large for a texture.
    pub(crate) fn check_size(&self, what: &str, size: UVec2) -> Result<(), DrawError> {
        let (limit, name) = (self.device.limits().max_texture_dimension_2d, &self.info.name);
        if size.max_element() <= limit {
            return Ok(());
        }
        Err(DrawError::DeviceLimit(format!(
            "{what} is {}×{} pixels, but {name} allows {limit} a side; the software backend can draw it",
            size.x, size.y
        )))
    }

    /// An RGBA8 texture that is not sRGB, so that bytes are read and blended as they are stored.
    pub(crate) fn texture(&self, size: UVec2, layers: Option<u32>, usage: wgpu::TextureUsages) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers.unwrap_or(1) },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: layers.map(|_| wgpu::TextureViewDimension::D2Array),
        })
    }

    pub(crate) fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        })
    }
}

/// A texture from a texel of one of its layers.
pub(crate) fn texture_from(texture: &wgpu::Texture, corner: UVec2, layer: u32) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: layer };
    wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() }
}

pub(crate) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(crate) fn bytes_of(texture: &wgpu::Texture) -> usize {
    texture.width() as usize * texture.height() as usize * 4
}
