use crate::Symbol;

/// A run of frames in a [`Sheet`](crate::Sheet). It loops at ten frames a second, unless it is told otherwise.
///
/// ```
/// use verbatick_core::AnimationClip;
///
/// let swing = AnimationClip::numbered(4..7).durations([0.2, 0.05, 0.1]).event(1, "strike").once();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct AnimationClip {
    cells: Vec<[u32; 2]>,
    pace: Pace,
    events: Vec<(u32, Symbol)>,
    looping: bool,
    ping_pong: bool,
    reversed: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Pace {
    Fps(f32),
    Durations(Vec<f32>),
}

impl AnimationClip {
    /// Shows the frames at these `[column, row]` places.
    pub fn new(cells: impl IntoIterator<Item = [u32; 2]>) -> Self {
        let cells = cells.into_iter().collect();
        Self { cells, pace: Pace::Fps(10.0), events: Vec::new(), looping: true, ping_pong: false, reversed: false }
    }

    /// Shows the frames with these numbers.
    pub fn numbered(frames: impl IntoIterator<Item = u32>) -> Self {
        Self::new(frames.into_iter().map(|number| [number, 0]))
    }

    /// At this many frames a second.
    pub fn fps(self, fps: f32) -> Self {
        Self { pace: Pace::Fps(fps), ..self }
    }

    /// With the seconds that each frame lasts, in place of a rate.
    pub fn durations(self, seconds: impl IntoIterator<Item = f32>) -> Self {
        Self { pace: Pace::Durations(seconds.into_iter().collect()), ..self }
    }

    /// Stops at its end instead of looping.
    pub fn once(self) -> Self {
        Self { looping: false, ..self }
    }

    /// Goes there and back, without doubling the frames at which it turns.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Goes from its last frame to its first.
    pub fn reversed(self) -> Self {
        Self { reversed: true, ..self }
    }

    /// Sends an [`AnimationEvent`](crate::AnimationEvent) whenever it comes to `frame`, counted from 0 in its own list.
    pub fn event(mut self, frame: u32, name: &str) -> Self {
        self.events.push((frame, name.into()));
        self
    }

    fn seconds_of(&self, frame: u32) -> f64 {
        match &self.pace {
            Pace::Fps(fps) => 1.0 / f64::from(*fps),
            Pace::Durations(seconds) => seconds.get(frame as usize).map_or(0.0, |seconds| as_meant(*seconds)),
        }
    }
}

/// Undoes the rounding in an `f32` such as 0.1 or 7/60, which would build up over many loops.
fn as_meant(seconds: f32) -> f64 {
    /// A multiple of 1,000 and of the usual tick rates.
    const PARTS: f64 = 72_000.0;

    let given = f64::from(seconds);
    let round = (given * PARTS).round() / PARTS;
    if (round - given).abs() <= given * f64::from(f32::EPSILON) { round } else { given }
}

/// A clip laid out in time. A step is one showing of a frame; steps count on through the loops, and back below 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timeline {
    clip: AnimationClip,
    /// For one time through: each step's frame, and the second at which it begins.
    steps: Vec<(u32, f64)>,
    seconds: f64,
    fault: Option<String>,
}

impl Timeline {
    pub(super) fn new(mut clip: AnimationClip) -> Self {
        clip.events.sort_by_key(|(frame, _)| *frame);
        let mut order: Vec<u32> = (0..clip.cells.len() as u32).collect();
        if clip.reversed {
            order.reverse();
        }
        if clip.ping_pong {
            // In a loop, the next time through supplies the first frame.
            let back: Vec<_> = order.iter().copied().skip(usize::from(clip.looping)).rev().skip(1).collect();
            order.extend(back);
        }
        let (mut steps, mut seconds) = (Vec::new(), 0.0);
        for frame in order {
            steps.push((frame, seconds));
            seconds += clip.seconds_of(frame);
        }
        Self { fault: find_fault(&clip), clip, steps, seconds }
    }

    /// The other methods need this to have passed.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn cells(&self) -> &[[u32; 2]] {
        &self.clip.cells
    }

    pub(crate) fn loops(&self) -> bool {
        self.clip.looping
    }

    pub(crate) fn step_count(&self) -> i64 {
        self.steps.len() as i64
    }

    pub(crate) fn frame_at(&self, step: i64) -> u32 {
        self.steps[step.rem_euclid(self.step_count()) as usize].0
    }

    pub(crate) fn first_step_of(&self, frame: u32) -> Option<i64> {
        self.steps.iter().position(|(shown, _)| *shown == frame).map(|step| step as i64)
    }

    /// The second at which a step begins. It is a product, not a running sum, so that no rounding builds up.
    pub(crate) fn start_of(&self, step: i64) -> f64 {
        let count = self.step_count();
        step.div_euclid(count) as f64 * self.seconds + self.steps[step.rem_euclid(count) as usize].1
    }

    pub(crate) fn events_on(&self, frame: u32) -> impl Iterator<Item = Symbol> {
        let from = &self.clip.events[self.clip.events.partition_point(|(on, _)| *on < frame)..];
        from.iter().take_while(move |(on, _)| *on == frame).map(|(_, name)| *name)
    }
}

fn find_fault(clip: &AnimationClip) -> Option<String> {
    let (count, is_positive) = (clip.cells.len(), |number: &f32| *number > 0.0 && number.is_finite());
    match &clip.pace {
        _ if count == 0 => Some("has no frames".into()),
        Pace::Fps(fps) if !is_positive(fps) => Some(format!("has {fps} frames a second; it needs a rate above 0")),
        Pace::Durations(seconds) if seconds.len() != count => {
            Some(format!("has {count} frames and {} durations", seconds.len()))
        }
        Pace::Durations(seconds) if !seconds.iter().all(is_positive) => {
            Some("has a duration that is not a number above 0".into())
        }
        _ => {
            let (frame, name) = clip.events.iter().find(|(frame, _)| *frame as usize >= count)?;
            Some(format!("has the event {name:?} on frame {frame}; its frames are 0 to {}", count - 1))
        }
    }
}
