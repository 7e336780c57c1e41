use std::collections::BTreeSet;
use std::path::Path;

use verbatick_backend::{Backend, Frame, Preparer};
use verbatick_backend_software::SoftwareBackend;
use verbatick_core::{DebugView, FrameBuilder, Sim};
use verbatick_draw::{DrawList, Image, Images};
use verbatick_math::UVec2;

use crate::Failure;

pub(crate) const NO_GPU_FEATURE: &str = "this build has no GPU backend; turn on the `gpu` feature of `verbatick`";

/// Which backend draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A hardware GPU if there is one, otherwise software.
    #[default]
    Auto,
    /// wgpu, even on a driver that runs on the CPU.
    Gpu,
    /// The CPU, which gives the same bytes on every machine.
    Software,
}

impl BackendChoice {
    pub(crate) fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        use clap::builder::{PossibleValuesParser, TypedValueParser};

        PossibleValuesParser::new(["auto", "gpu", "software"]).map(|name| match name.as_str() {
            "gpu" => Self::Gpu,
            "software" => Self::Software,
            _ => Self::Auto,
        })
    }
}

/// Draws a game's frames off screen.
pub struct Renderer {
    frames: FrameBuilder,
    painter: Painter,
}

impl Renderer {
    /// A renderer for the game of `sim`.
    pub fn new(sim: &Sim, backend: BackendChoice) -> Result<Self, Failure> {
        Ok(Self { frames: FrameBuilder::new(sim), painter: Painter::new(backend)? })
    }

    /// What `player` sees at the end of the last tick, letterboxed into `size` pixels.
    pub fn render(&mut self, sim: &Sim, player: usize, size: UVec2) -> Result<Image, Failure> {
        self.render_between(sim, player, 1.0, size)
    }

    /// As [`Renderer::render`], `fraction` of the way through the last tick.
    pub fn render_between(&mut self, sim: &Sim, player: usize, fraction: f32, size: UVec2) -> Result<Image, Failure> {
        self.render_with(sim, player, fraction, size, |_| Ok(()))
    }

    /// As [`Renderer::render_between`], letting `finish` add to the frame.
    pub(crate) fn render_with(
        &mut self,
        sim: &Sim,
        player: usize,
        fraction: f32,
        size: UVec2,
        finish: impl FnOnce(&mut DrawList) -> Result<(), Failure>,
    ) -> Result<Image, Failure> {
        let mut list = self.frames.build(sim, player, fraction)?;
        finish(&mut list)?;
        let picture = self.painter.paint(&list, self.frames.images(), size);
        self.frames.recycle(list);
        picture
    }

    /// Sets what the frames that follow show of the game's workings.
    pub fn set_debug_view(&mut self, view: DebugView) {
        self.frames.set_debug_view(view);
    }

    /// The name of the backend that was chosen.
    pub fn backend_name(&self) -> &str {
        self.painter.backend.name()
    }
}

/// Prepares frames, and logs each mistake in a material once.
#[derive(Default)]
pub(crate) struct LoggingPreparer {
    preparer: Preparer,
    logged: BTreeSet<String>,
}

impl LoggingPreparer {
    pub(crate) fn prepare(&mut self, list: &DrawList, images: &Images, size: UVec2) -> Result<&Frame, Failure> {
        let frame = self.preparer.prepare(list, images, size)?;
        for error in frame.material_errors() {
            if self.logged.insert(error.to_string()) {
                tracing::warn!("{error}; drawing magenta in its place");
            }
        }
        Ok(frame)
    }
}

/// Draws any list off screen.
pub(crate) struct Painter {
    preparer: LoggingPreparer,
    pub(crate) backend: Box<dyn Backend>,
}

impl Painter {
    pub(crate) fn new(choice: BackendChoice) -> Result<Self, Failure> {
        let backend: Box<dyn Backend> = match choice {
            #[cfg(feature = "gpu")]
            BackendChoice::Gpu => Box::new(verbatick_backend_wgpu::WgpuBackend::new()?),
            #[cfg(feature = "gpu")]
            BackendChoice::Auto => match verbatick_backend_wgpu::WgpuBackend::hardware() {
                Ok(gpu) => Box::new(gpu),
                Err(_) => Box::new(SoftwareBackend::new()),
            },
            other if other == BackendChoice::Gpu => return Err(Failure::bad_input(NO_GPU_FEATURE)),
            _ => Box::new(SoftwareBackend::new()),
        };
        Ok(Self { preparer: LoggingPreparer::default(), backend })
    }

    pub(crate) fn paint(&mut self, list: &DrawList, images: &Images, size: UVec2) -> Result<Image, Failure> {
        Ok(self.backend.render(self.preparer.prepare(list, images, size)?)?)
    }
}

/// Writes a picture as PNG, unless the file's name promises another format.
pub(crate) fn write_png(path: &Path, image: &Image) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if ["jpg", "jpeg", "gif", "webp", "bmp"].contains(&extension.as_str()) {
        return Err(Failure::bad_input(format!("{}: pictures are written as PNG; name it .png", path.display())));
    }
    Ok(verbatick_replay::write_atomically(path, &image.to_png())?)
}

verbatick_ecs::debug_as_name!(Renderer);
