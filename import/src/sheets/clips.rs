//! The clips that a file's tags, animations and frame names give.

use std::collections::BTreeMap;

use verbatick_core::AnimationClip;

use super::{Direction, Draft, Frame, Tag};

/// The most frames that the tags of one sheet may show together, with their repeats.
const MOST_STEPS: u64 = 1_000_000;
const USUAL_MILLISECONDS: u32 = 100;

pub(super) struct Clip {
    pub(super) frames: Vec<u32>,
    pub(super) direction: Direction,
    pub(super) looping: bool,
}

impl Clip {
    fn forward(frames: Vec<u32>, looping: bool) -> Self {
        Self { frames, direction: Direction::default(), looping }
    }

    pub(super) fn timed(&self, frames: &[Frame]) -> AnimationClip {
        let seconds = |frame: &u32| frames[*frame as usize].milliseconds.unwrap_or(USUAL_MILLISECONDS) as f32 / 1000.0;
        let clip = AnimationClip::numbered(self.frames.iter().copied()).durations(self.frames.iter().map(seconds));
        let clip = if self.direction.reversed { clip.reversed() } else { clip };
        let clip = if self.direction.ping_pong { clip.ping_pong() } else { clip };
        if self.looping { clip } else { clip.once() }
    }
}

/// Of clips with one name, the first that is made here counts.
pub(super) fn gather(draft: &Draft) -> Result<BTreeMap<&str, Clip>, String> {
    let (mut clips, mut steps, last) = (BTreeMap::new(), 0, draft.frames.len() as u32 - 1);
    for tag in &draft.tags {
        // Aseprite keeps a tag whose frames were deleted.
        let (from, to) = (tag.from.min(tag.to).min(last), tag.to.min(last));
        steps += u64::from(to - from + 1) * u64::from(tag.repeats.max(1));
        if steps > MOST_STEPS {
            return Err(format!("with the tag {:?}, its tags and repeats come to over {MOST_STEPS} frames", tag.name));
        }
        clips.entry(tag.name.as_str()).or_insert_with(|| of_tag(tag, (from..=to).collect()));
    }
    for (name, frames) in &draft.animations {
        clips.entry(name.as_str()).or_insert_with(|| Clip::forward(frames.clone(), true));
    }
    let names = || (0..).zip(&draft.frames).map(|(number, frame)| (number, frame.name.as_str()));
    let mut series: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (frame, name) in names() {
        clips.entry(name).or_insert_with(|| Clip::forward(vec![frame], false));
        if let Some((name, position)) = split_number(without_extension(name)) {
            series.entry(name).or_default().push((position, frame));
        }
    }
    for (name, mut frames) in series.into_iter().filter(|(_, frames)| frames.len() > 1) {
        frames.sort_unstable();
        clips.entry(name).or_insert_with(|| Clip::forward(frames.iter().map(|(_, frame)| *frame).collect(), true));
    }
    for (frame, name) in names() {
        clips.entry(without_extension(name)).or_insert_with(|| Clip::forward(vec![frame], false));
    }
    clips.entry("all").or_insert_with(|| Clip::forward((0..=last).collect(), true));
    clips.remove("");
    Ok(clips)
}

fn of_tag(tag: &Tag, mut pass: Vec<u32>) -> Clip {
    if tag.repeats == 0 {
        return Clip { frames: pass, direction: tag.direction, looping: true };
    }
    if tag.direction.reversed {
        pass.reverse();
    }
    let (mut frames, turns) = (pass.clone(), tag.direction.ping_pong && pass.len() > 1);
    for _ in 1..tag.repeats {
        if turns {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(turns)..]);
    }
    Clip::forward(frames, false)
}

fn without_extension(name: &str) -> &str {
    let is_extension = |end: &str| end.chars().all(|letter| letter.is_ascii_alphabetic());
    name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem)
}

/// `walk_03`, `walk/3` and `walk (3)` all give `walk` and 3.
fn split_number(name: &str) -> Option<(&str, u64)> {
    let name = name.strip_suffix(')').unwrap_or(name);
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((stem.trim_end_matches([' ', '_', '-', '/', '.', ':', '#', '(']), name[stem.len()..].parse().ok()?))
}
