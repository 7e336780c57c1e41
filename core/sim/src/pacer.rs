use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Turns the real time between frames into whole ticks, and the fraction of a tick to draw at.
///
/// It reads no clock: the caller says how much time has passed.
#[derive(Clone, Debug)]
pub struct Pacer {
    tick_rate: u32,
    /// Time not yet spent on ticks, in billionths of a tick.
    owed: u128,
}

impl Pacer {
    /// Time beyond this in one frame is dropped: the game slows down instead of falling ever further behind.
    const LONGEST_FRAME: Duration = Duration::from_millis(100);

    /// A pacer for `tick_rate` ticks a second.
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate: tick_rate.max(1), owed: 0 }
    }

    /// Adds a frame's time, and returns how many ticks to run: at most a tenth of a second's worth.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.min(Self::LONGEST_FRAME).as_nanos() * u128::from(self.tick_rate);
        let ticks = self.owed / NANOS_PER_SECOND;
        self.owed %= NANOS_PER_SECOND;
        ticks as u32
    }

    /// How far the present lies between the last tick and the next, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.owed as f32 / NANOS_PER_SECOND as f32
    }
}
