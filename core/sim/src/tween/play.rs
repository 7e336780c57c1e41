//! Advances one tween. Each part takes the time that it needs, and hands on what is left.

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, World};

use super::amount::Amount;
use super::field::Fields;
use super::{Ease, Tween, TweenFinished};
use crate::timers::{SLACK, meant};

/// Bounds the work of a tween that repeats in next to no time.
const MOST_STEPS: u32 = 20_000;

/// The seconds left over if it ended, and `None` if it goes on.
type Outcome = Result<Option<f64>, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// Seconds of the delay.
    waited: f64,
    /// The passes that are over. Ping-pong makes two for each time.
    passes: u64,
    /// Seconds of this pass, once it has begun.
    elapsed: Option<f64>,
    /// The parts of a sequence that are over in this pass.
    steps: u32,
    /// What the field held when the last forward pass began.
    start: Option<Amount>,
    /// It waits for the rest of a parallel group.
    pub(super) done: bool,
}

impl Progress {
    pub(super) fn is_fresh(&self) -> bool {
        *self == Self::default()
    }
}

/// Where a tween plays in this tick.
pub(super) struct Stage<'a> {
    pub(super) world: &'a mut World,
    pub(super) entity: Entity,
    pub(super) fields: &'a Fields,
    pub(super) tick_rate: u32,
    pub(super) steps: u32,
    /// The position was set, and did not glide.
    pub(super) jumped: bool,
    pub(super) despawn: bool,
}

impl Stage<'_> {
    fn count_step(&mut self) -> Result<(), String> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(format!("tween: it takes more than {MOST_STEPS} steps in a tick; give what repeats more time"));
        }
        Ok(())
    }
}

impl Tween {
    pub(super) fn advance(&mut self, mut time: f64, backward: bool, ease: Ease, stage: &mut Stage) -> Outcome {
        let (delay, ease) = (meant(self.delay, stage.tick_rate), self.ease.unwrap_or(ease));
        stage.count_step()?;
        if !backward {
            let Some(left) = spend(&mut self.progress.waited, delay, time) else { return Ok(None) };
            time = left;
        }
        while self.looping || self.progress.passes < self.pass_count() {
            // The next pass starts with the next tick, so that this one's end is seen.
            let repeating = self.progress.passes > 0 && self.progress.elapsed.is_none();
            if repeating && time == 0.0 && self.pass_length(stage.tick_rate) > 0.0 {
                return Ok(None);
            }
            let reversed = if self.ping_pong { self.progress.passes % 2 == 1 } else { backward };
            let Some(left) = self.pass(time, reversed, ease, stage)? else { return Ok(None) };
            (time, self.progress.passes) = (left, self.progress.passes.wrapping_add(1));
            (self.progress.elapsed, self.progress.steps) = (None, 0);
            stage.count_step()?;
        }
        if backward {
            let Some(left) = spend(&mut self.progress.waited, delay, time) else { return Ok(None) };
            time = left;
        }
        self.progress = Progress { start: self.progress.start, ..Progress::default() };
        if let Some(name) = self.name {
            stage.world.send(TweenFinished { entity: stage.entity, name });
        }
        stage.despawn |= self.despawn;
        Ok(Some(time))
    }

    fn pass_count(&self) -> u64 {
        u64::from(self.repeat) * if self.ping_pong { 2 } else { 1 }
    }

    fn pass_length(&self, tick_rate: u32) -> f64 {
        let length = |part: &Self| part.length(tick_rate);
        let longest = self.parallel.iter().map(length).fold(0.0, |most, part| if part > most { part } else { most });
        let own = self.keys.last().map_or(self.seconds, |last| last.at);
        meant(own, tick_rate) + self.sequence.iter().map(length).sum::<f64>() + longest
    }

    fn length(&self, tick_rate: u32) -> f64 {
        match self.pass_count() {
            _ if self.looping => f64::INFINITY,
            0 => meant(self.delay, tick_rate),
            passes => meant(self.delay, tick_rate) + passes as f64 * self.pass_length(tick_rate),
        }
    }

    fn pass(&mut self, time: f64, reversed: bool, ease: Ease, stage: &mut Stage) -> Outcome {
        if !self.sequence.is_empty() {
            self.pass_in_turn(time, reversed, ease, stage)
        } else if !self.parallel.is_empty() {
            self.pass_together(time, reversed, ease, stage)
        } else {
            self.pass_alone(time, reversed, ease, stage)
        }
    }

    fn pass_in_turn(&mut self, mut time: f64, reversed: bool, ease: Ease, stage: &mut Stage) -> Outcome {
        self.progress.elapsed = Some(0.0);
        let count = self.sequence.len();
        for step in self.progress.steps as usize..count {
            let part = &mut self.sequence[if reversed { count - 1 - step } else { step }];
            // As with repeats: a part that takes time waits until there is some.
            if time == 0.0 && part.length(stage.tick_rate) > 0.0 {
                return Ok(None);
            }
            let Some(left) = part.advance(time, reversed, ease, stage)? else { return Ok(None) };
            (time, self.progress.steps) = (left, step as u32 + 1);
        }
        Ok(Some(time))
    }

    fn pass_together(&mut self, time: f64, reversed: bool, ease: Ease, stage: &mut Stage) -> Outcome {
        let elapsed = self.progress.elapsed.unwrap_or(0.0) + time;
        self.progress.elapsed = Some(elapsed);
        let longest = if reversed { self.pass_length(stage.tick_rate) } else { 0.0 };
        let mut least_left = time;
        for part in self.parallel.iter_mut().filter(|part| !part.progress.done) {
            // Backward, the parts end together, as they began.
            let since_due = if reversed { elapsed - (longest - part.length(stage.tick_rate)) } else { time };
            let share = if since_due < time { since_due } else { time };
            if share > -SLACK
                && let Some(left) = part.advance(if share > 0.0 { share } else { 0.0 }, reversed, ease, stage)?
            {
                part.progress.done = true;
                least_left = if left < least_left { left } else { least_left };
            }
        }
        if self.parallel.iter().any(|part| !part.progress.done) {
            return Ok(None);
        }
        self.parallel.iter_mut().for_each(|part| part.progress.done = false);
        Ok(Some(least_left))
    }

    fn pass_alone(&mut self, time: f64, reversed: bool, ease: Ease, stage: &mut Stage) -> Outcome {
        let (length, beginning) = (self.pass_length(stage.tick_rate), self.progress.elapsed.is_none());
        let elapsed = self.progress.elapsed.get_or_insert(0.0);
        let left = spend(elapsed, length, time);
        let moment = if reversed { length - *elapsed } else { *elapsed };
        let Some(name) = self.field else { return Ok(left) };
        let field = stage.fields.find(&name).map_err(|cause| format!("tween: {cause}"))?;

        let start = match self.progress.start.filter(|_| !beginning) {
            Some(start) => start,
            None => {
                let now = field.access(stage.world, stage.entity, None)?;
                let start = self.start_from(now, reversed);
                let first = self.value_at(start, if reversed { length } else { 0.0 }, ease, stage.tick_rate);
                stage.jumped |= field.is_position() && first != now;
                *self.progress.start.insert(start)
            }
        };
        let undone = reversed && left.is_some();
        let value = if undone && length == 0.0 { start } else { self.value_at(start, moment, ease, stage.tick_rate) };
        field.access(stage.world, stage.entity, Some(value))?;
        Ok(left)
    }

    /// The value at the forward start of a pass that begins while the field holds `now`.
    fn start_from(&self, now: Amount, reversed: bool) -> Amount {
        let recalled = self.progress.start.filter(|_| reversed);
        self.from.unwrap_or(match (recalled, self.by) {
            // Only the last of several offsets is recalled.
            (Some(start), Some(offset)) if start.plus(offset, 1.0) != now => now.plus(offset, -1.0),
            _ => recalled.unwrap_or(now),
        })
    }

    fn value_at(&self, start: Amount, moment: f64, ease: Ease, tick_rate: u32) -> Amount {
        let share =
            |from: f64, to: f64| if moment + SLACK >= to { 1.0 } else { ((moment - from) / (to - from)) as f32 };
        if let Some(end) = self.to.or(self.by.map(|offset| start.plus(offset, 1.0))) {
            let t = ease.apply(share(0.0, meant(self.seconds, tick_rate)));
            return if t == 0.0 { start } else { start.toward(end, t) };
        }
        let reached = self.keys.partition_point(|key| meant(key.at, tick_rate) <= moment + SLACK);
        let last = self.keys[..reached].last();
        let (since, value) = last.map_or((0.0, start), |key| (meant(key.at, tick_rate), key.value));
        self.keys.get(reached).filter(|_| moment > since + SLACK).map_or(value, |next| {
            value.toward(next.value, next.ease.unwrap_or(ease).apply(share(since, meant(next.at, tick_rate))))
        })
    }
}

/// Adds `time` to `spent`, up to `length`. Once that is reached, gives what is left over.
fn spend(spent: &mut f64, length: f64, time: f64) -> Option<f64> {
    if *spent >= length {
        return Some(time);
    }
    *spent += time;
    let over = *spent - length;
    (over >= -SLACK).then(|| {
        *spent = length;
        if over > SLACK { over } else { 0.0 }
    })
}
