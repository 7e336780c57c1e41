use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kira::backend::{Backend, Renderer};

use crate::SAMPLE_RATE;

/// The kira backend. It renders when it is asked to, whether by a device's callback or by the writer of a file.
#[derive(Clone, Default)]
pub(crate) struct Output(Arc<Mutex<Option<Renderer>>>);

impl Output {
    pub(crate) fn render(&self, samples: &mut [f32], channels: u16) {
        if let Some(renderer) = &mut *self.renderer() {
            renderer.on_start_processing();
            renderer.process(samples, channels);
        }
    }

    #[cfg(feature = "device")]
    pub(crate) fn set_sample_rate(&self, sample_rate: u32) {
        self.renderer().iter_mut().for_each(|renderer| renderer.on_change_sample_rate(sample_rate));
    }

    /// Only one thread renders at a time, so a callback never waits here.
    fn renderer(&self) -> MutexGuard<'_, Option<Renderer>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Backend for Output {
    type Settings = Self;
    type Error = Infallible;

    fn setup(output: Self, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((output, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *self.renderer() = Some(renderer);
        Ok(())
    }
}
