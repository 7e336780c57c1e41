use serde::{Deserialize, Serialize};

use crate::assets::Timeline;
use crate::{Handle, Sheet, Symbol};

/// The most frames that one animation may pass in a tick.
const MOST_FRAMES: u32 = 10_000;
/// Times within this many ticks of each other are the same, so that rounding never picks a frame.
const SLACK: f64 = 1e-6;

/// Plays a clip of a [`Sheet`] on the entity's [`Sprite`](crate::Sprite), which is added if there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    sheet: Handle<Sheet>,
    pub(super) clip: Symbol,
    /// 1 is the clip's own rate, 0 pauses it, and below 0 it plays backward.
    pub speed: f32,
    start_frame: Option<u32>,
    /// Absent until the clip first moves.
    playhead: Option<Playhead>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Playhead {
    step: i64,
    frame: u32,
    /// From the start of step 0. Counted in ticks, so that at speed 1 no rounding builds up.
    ticks: f64,
    backward: bool,
    finished: bool,
    played_through: bool,
}

impl Default for Animation {
    fn default() -> Self {
        Self::new(Handle::default(), "")
    }
}

impl Animation {
    /// Starts `clip` of `sheet`. With an empty name for the clip, it shows the sheet's first frame until one is played.
    pub fn new(sheet: impl Into<Handle<Sheet>>, clip: &str) -> Self {
        Self { sheet: sheet.into(), clip: clip.into(), speed: 1.0, start_frame: None, playhead: None }
    }

    /// At this speed.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Switches to `clip`, unless it is already the one playing. So it is safe to call on every tick.
    pub fn play(&mut self, clip: &str) {
        if self.clip != clip {
            self.clip = clip.into();
            self.restart();
        }
    }

    /// Starts the clip again: from its end if the speed is negative.
    pub fn restart(&mut self) {
        (self.start_frame, self.playhead) = (None, None);
    }

    /// Starts the clip again from one of its frames. The frames that it jumps over send no events.
    pub fn restart_at(&mut self, frame: u32) {
        (self.start_frame, self.playhead) = (Some(frame), None);
    }

    /// The sheet that it plays from.
    pub fn sheet(&self) -> Handle<Sheet> {
        self.sheet
    }

    /// The name of the clip.
    pub fn clip(&self) -> &'static str {
        self.clip.as_str()
    }

    /// Which of the clip's frames it last came to, from 0. Until it first moves, this is 0 or the one asked for.
    pub fn frame(&self) -> u32 {
        self.playhead.map(|head| head.frame).or(self.start_frame).unwrap_or(0)
    }

    /// Whether a clip that does not loop has shown its last frame for that frame's whole time.
    pub fn is_finished(&self) -> bool {
        self.playhead.is_some_and(|head| head.finished)
    }

    /// Whether it has come to an end of the clip since it started, looping or not.
    pub(crate) fn has_played_through(&self) -> bool {
        self.playhead.is_some_and(|head| head.played_through)
    }

    /// Whether moving on by `ticks` would change nothing.
    pub(super) fn rests(&self, ticks: f64) -> bool {
        let stuck = self.playhead.is_some_and(|head| head.finished && head.backward == (ticks < 0.0));
        ticks == 0.0 || stuck || self.clip.is_empty()
    }

    /// The step that shows.
    pub(super) fn step(&self, clip: &Timeline) -> Result<i64, String> {
        let last = clip.step_count() - 1;
        match (self.playhead, self.start_frame) {
            (Some(head), _) if clip.loops() => Ok(head.step),
            (Some(head), _) => Ok(head.step.clamp(0, last)),
            (None, Some(frame)) => clip.first_step_of(frame).ok_or_else(|| {
                format!("clip {:?} has no frame {frame}; its frames are 0 to {}", self.clip, clip.cells().len() - 1)
            }),
            (None, None) => Ok(if self.speed < 0.0 { last } else { 0 }),
        }
    }

    /// Moves on by `ticks`, and calls `arrive` with each frame that it comes to. The last of them is the one to show.
    pub(super) fn advance(
        &mut self,
        clip: &Timeline,
        ticks: f64,
        tick_rate: f64,
        mut arrive: impl FnMut(u32) -> Result<(), String>,
    ) -> Result<(), String> {
        let backward = ticks < 0.0;
        let span = |step: i64| [step, step.saturating_add(1)].map(|step| clip.start_of(step) * tick_rate);
        let mut step = self.step(clip)?;
        let [begin, end] = span(step);
        let from = match self.playhead {
            // A save may come from a build in which the clip had other durations.
            Some(head) if (begin - 2.0 * SLACK..=end + 2.0 * SLACK).contains(&head.ticks) => head.ticks,
            _ if backward => end,
            _ => begin,
        };
        if self.playhead.is_none() {
            arrive(clip.frame_at(step))?;
        }

        let (direction, last_step) = if backward { (-1, 0) } else { (1, clip.step_count() - 1) };
        let (mut now, mut played_through, mut finished) = (from + ticks, self.has_played_through(), false);
        for passed in 0.. {
            let edge = span(step)[usize::from(!backward)];
            let beyond = (now - edge) * direction as f64;
            if beyond >= -SLACK && step.rem_euclid(clip.step_count()) == last_step {
                played_through = true;
                if !clip.loops() {
                    (now, finished) = (edge, true);
                }
            }
            if finished || beyond <= SLACK {
                break;
            }
            if passed == MOST_FRAMES {
                let Self { clip, speed, .. } = self;
                return Err(format!("at speed {speed}, clip {clip:?} would pass over {MOST_FRAMES} frames in a tick"));
            }
            step = step.saturating_add(direction);
            arrive(clip.frame_at(step))?;
        }
        let frame = clip.frame_at(step);
        self.playhead = Some(Playhead { step, frame, ticks: now, backward, finished, played_through });
        Ok(())
    }
}
