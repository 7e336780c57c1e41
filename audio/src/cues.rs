//! Tells which cues are new. A world that was rolled back repeats those that have played, and may hold others.

use std::collections::BTreeMap;

use verbatick_core::{Heard, HeardSound};

/// The most cues that start together, and the most of one file among them.
const MOST_AT_ONCE: usize = 32;
const MOST_OF_A_FILE: usize = 8;

pub(crate) struct Played {
    /// How many times each file was cued by each tick.
    counts: BTreeMap<(&'static str, u64), u32>,
    /// Cues from before this tick are too old to play, and are not counted.
    horizon: u64,
    /// The latest tick heard.
    newest: u64,
}

impl Played {
    /// For a mixer that joins a run, to which only the last tick is news.
    pub(crate) fn joining(heard: &Heard) -> Self {
        Self { counts: BTreeMap::new(), horizon: heard.tick.saturating_sub(1), newest: heard.tick }
    }

    /// Whether the run has gone on or been rolled back, as opposed to having jumped somewhere else.
    pub(crate) fn leads_to(&self, heard: &Heard) -> bool {
        self.newest.abs_diff(heard.tick) <= heard.span
    }

    /// The cues that have not played, which now count as played.
    pub(crate) fn take_new(&mut self, heard: &Heard) -> Vec<HeardSound> {
        self.newest = self.newest.max(heard.tick);
        self.horizon = self.horizon.max(self.newest.saturating_sub(heard.span + 1));
        self.counts.retain(|(_, tick), count| *tick >= self.horizon && *count > 0);

        let mut unclaimed = self.counts.clone();
        let mut cues: Vec<_> = heard.cues.iter().filter(|(tick, _)| *tick >= self.horizon).collect();
        cues.retain(|(tick, sound)| match unclaimed.get_mut(&(sound.file.name(), *tick)) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        });
        // What is unclaimed has played and been undone. If the same file is now cued near by, it has only moved.
        let slack = u64::from(heard.tick_rate.div_ceil(10));
        // In a flood the world forgets its oldest cues, which is not to undo them.
        let oldest = heard.cues.first().map_or(0, |(tick, _)| *tick);
        let forgotten = if heard.cues.len() >= Heard::EARLIER_CUES { oldest.saturating_add(1) } else { 0 };
        cues.retain(|(tick, sound)| {
            let file = sound.file.name();
            *self.counts.entry((file, *tick)).or_default() += 1;
            let near = (file, tick.saturating_sub(slack))..=(file, tick.saturating_add(slack));
            let moved = unclaimed.range_mut(near).find(|((_, from), count)| **count > 0 && *from >= forgotten);
            let Some((from, count)) = moved else { return true };
            *count -= 1;
            self.counts.entry(*from).and_modify(|count| *count -= 1);
            false
        });
        cues.into_iter().map(|(_, sound)| *sound).collect()
    }
}

/// The loudest few of a flood. Each file gets one turn before any gets a second.
pub(crate) fn thin_out(mut cues: Vec<HeardSound>) -> Vec<HeardSound> {
    cues.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let mut turns = BTreeMap::new();
    let with_turn = |cue: HeardSound| (*turns.entry(cue.file.name()).and_modify(|turn| *turn += 1).or_insert(0), cue);
    let mut cues: Vec<_> = cues.into_iter().filter(|cue| cue.gain > 0.0).map(with_turn).collect();
    cues.sort_by_key(|(turn, _)| *turn);
    cues.into_iter().take_while(|(turn, _)| *turn < MOST_OF_A_FILE).take(MOST_AT_ONCE).map(|(_, cue)| cue).collect()
}
