use std::time::Duration;

use crate::Frame;

/// What one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Commands in the draw list.
    pub commands: usize,
    /// Quads drawn: the primitives that the commands came to.
    pub quads: usize,
    /// Runs of quads into one layer. On a GPU each is a render pass.
    pub stages: usize,
    /// Draw calls made to a GPU.
    pub draw_calls: usize,
    /// Changes of a GPU's target, pipeline, textures or buffer.
    pub state_changes: usize,
    /// Images and masks sent to a GPU.
    pub uploads: usize,
    /// The bytes of those uploads.
    pub uploaded_bytes: usize,
    /// The bytes that the backend holds on a GPU for images and masks.
    pub texture_bytes: usize,
    /// The bytes that the backend holds for layers and for lists of quads.
    pub working_bytes: usize,
    /// How many times the backend has replaced a lost device since it was made.
    pub device_resets: usize,
    /// How long the draw list took to prepare. Times are zero on wasm32, which has no clock.
    pub prepare_time: Duration,
    /// How long the backend took to draw the frame, or to submit it to a GPU.
    pub draw_time: Duration,
}

impl Counters {
    /// Counts what `frame` holds, lets `draw` count the rest, and times it.
    pub fn measure<T, E>(frame: &Frame, draw: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<(T, Self), E> {
        let mut counters = Self {
            commands: frame.commands,
            quads: frame.quads.len(),
            stages: frame.stages.len(),
            prepare_time: frame.prepare_time,
            ..Self::default()
        };
        let (drawn, draw_time) = timed(|| draw(&mut counters));
        drawn.map(|drawn| (drawn, Self { draw_time, ..counters }))
    }
}

#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "the time is only reported")]
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = cfg!(not(target_family = "wasm")).then(std::time::Instant::now);
    (work(), start.map_or(Duration::ZERO, |start| start.elapsed()))
}
