//! The window, as the overlays know it.

use verbatick_core::{DisplaySettings, WindowRequest};
use verbatick_math::UVec2;

use crate::BackendChoice;

pub(crate) struct Screen {
    pub(crate) pixels: UVec2,
    pub(crate) display: DisplaySettings,
    /// The GPU backend or the software one.
    pub(crate) backend: BackendChoice,
    /// What the overlays have asked for, and the window has yet to hear.
    pub(crate) asked: Vec<WindowRequest>,
}

impl Screen {
    pub(super) fn ask(&mut self, request: WindowRequest) {
        self.assume(request);
        self.asked.push(request);
    }

    /// Takes a request as granted, until the window says otherwise.
    pub(super) fn assume(&mut self, request: WindowRequest) {
        grant(&mut self.display, request);
        if request == WindowRequest::SwapBackend {
            let is_gpu = self.backend == BackendChoice::Gpu;
            self.backend = if is_gpu { BackendChoice::Software } else { BackendChoice::Gpu };
        }
    }
}

/// Makes the change of settings that a request asks for, if it asks for one.
pub(crate) fn grant(display: &mut DisplaySettings, request: WindowRequest) {
    match request {
        WindowRequest::Fullscreen(fullscreen) => display.fullscreen = fullscreen,
        WindowRequest::Vsync(vsync) => display.vsync = vsync,
        WindowRequest::ToggleFullscreen => display.fullscreen ^= true,
        WindowRequest::ToggleVsync => display.vsync ^= true,
        WindowRequest::ToggleDebugOverlay => display.debug_overlay ^= true,
        WindowRequest::Expand(expand) => display.expand = expand,
        _ => {}
    }
}
