//! Watches a game's files while it is played, and shows what is wrong with an edit.
#![expect(clippy::disallowed_methods, reason = "real time decides when a file is looked at; what is found is recorded")]

use std::time::{Duration, Instant};

use verbatick_core::{AssetWatcher, Reload, Sim};
use verbatick_draw::{Color, DrawList, Fonts, Shape, Text};
use verbatick_math::{Rect, vec2};

use super::speaker::Speaker;
use super::strip::{MARGIN, ROOM, Strip};
use crate::{console, reloader};

const SHORTEST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// With thousands of files, looks are spaced out so that they take about this share of the time.
const WAITS_PER_LOOK: u32 = 50;
const MOST_LINES: usize = 5;
const LONGEST_LINE: usize = 400;
const HEADING: &str = "An edit was refused. The last good version is still in use.";

pub(super) struct HotReload {
    watcher: AssetWatcher,
    next_look: Instant,
    errors: Vec<String>,
    banner: Option<Banner>,
}

impl HotReload {
    pub(super) fn new() -> Self {
        Self { watcher: AssetWatcher::default(), next_look: Instant::now(), errors: Vec::new(), banner: None }
    }

    /// What the next tick must take in.
    pub(super) fn look(&mut self, sim: &Sim, speaker: &Speaker) -> Option<Reload> {
        let began = Instant::now();
        if began < self.next_look {
            return None;
        }
        let reload = reloader::look(&mut self.watcher, sim, false, &mut |file, bytes| speaker.replace(file, bytes));
        self.next_look = Instant::now() + (began.elapsed() * WAITS_PER_LOOK).clamp(SHORTEST_WAIT, LONGEST_WAIT);

        let errors: Vec<_> = self.watcher.errors().map(String::from).collect();
        for error in errors.iter().filter(|error| !self.errors.contains(error)) {
            tracing::warn!("{error}; keeping the last good version");
        }
        if errors != self.errors {
            self.banner = (!errors.is_empty()).then(|| Banner::new(&errors));
            self.errors = errors;
        }
        for file in reload.iter().flat_map(Reload::files) {
            console::note(format!("tick {}: reloaded {file}", sim.tick() + 1));
        }
        reload
    }

    /// Adds the errors to the top of a frame, if there are any.
    pub(super) fn draw(&self, list: &mut DrawList) {
        self.banner.iter().for_each(|banner| banner.draw(list));
    }
}

struct Banner {
    details: Text,
    height: f32,
}

impl Banner {
    fn new(errors: &[String]) -> Self {
        let lines = errors.iter().flat_map(|error| error.lines());
        let mut shown: Vec<String> =
            lines.clone().take(MOST_LINES).map(|line| line.chars().take(LONGEST_LINE).collect()).collect();
        shown.extend(lines.count().checked_sub(MOST_LINES + 1).map(|more| format!("and {} more", more + 1)));
        let details = Text::new(shown.join("\n"), vec2(MARGIN, 36.0), 15.0).wrap(ROOM);
        Self { height: details.position.y + details.measure(&Fonts::new()).y + MARGIN, details }
    }

    fn draw(&self, list: &mut DrawList) {
        let strip = Strip::top(list.view_size, self.height);
        let pass = strip.begin(list, Color::hex(0x3a1418).with_alpha(0.94));
        pass.push(Shape::rect(Rect::new(0.0, self.height, strip.rect.width(), 3.0), Color::hex(0xff6b5e)));
        pass.push(Text::new(HEADING, vec2(MARGIN, 10.0), 17.0).color(Color::hex(0xff9d94)));
        pass.push(self.details.clone());
    }
}
