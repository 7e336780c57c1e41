//! A panel that shows what frames take. It is the window's, since a game's own frame may depend on no clock.

use std::time::{Duration, Instant};

use verbatick_backend::Counters;
use verbatick_draw::{Align, Color, DrawList, PassKind, Shape, Text};
use verbatick_math::{Affine2, Rect, Vec2, vec2};

/// Times are averaged over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);
/// The panel is laid out on a view of this height.
const HEIGHT: f32 = 540.0;
const TEXT_SIZE: f32 = 12.0;

pub(super) struct Panel {
    since: Instant,
    frames: u32,
    /// Of building, preparing and drawing.
    totals: [Duration; 3],
    rows: Vec<(&'static str, String)>,
}

impl Panel {
    pub(super) fn new() -> Self {
        Self { since: Instant::now(), frames: 0, totals: Default::default(), rows: Vec::new() }
    }

    pub(super) fn count(&mut self, backend: &str, build_time: Duration, counters: &Counters) {
        self.frames += 1;
        for (total, time) in self.totals.iter_mut().zip([build_time, counters.prepare_time, counters.draw_time]) {
            *total += time;
        }
        let elapsed = self.since.elapsed();
        if elapsed < PERIOD {
            return;
        }
        let [build, prepare, draw] =
            self.totals.map(|total| format!("{:.1} ms", (total / self.frames).as_secs_f32() * 1e3));
        let rows = vec![
            ("backend", backend.to_owned()),
            ("frames a second", format!("{:.0}", self.frames as f32 / elapsed.as_secs_f32())),
            ("build", build),
            ("prepare", prepare),
            ("draw", draw),
            ("commands", counters.commands.to_string()),
            ("quads", counters.quads.to_string()),
            ("draw calls", counters.draw_calls.to_string()),
            ("state changes", counters.state_changes.to_string()),
        ];
        *self = Self { rows, ..Self::new() };
    }

    /// Adds it to the top-right corner of a frame.
    pub(super) fn draw(&self, list: &mut DrawList) {
        if self.rows.is_empty() {
            return;
        }
        let (scale, line) = (list.view_size.y / HEIGHT, 1.25 * TEXT_SIZE);
        let panel = Rect::new(list.view_size.x / scale - 178.0, 8.0, 170.0, self.rows.len() as f32 * line + 12.0);
        let pass = list.add_pass(PassKind::Ui, Affine2::from_scale(Vec2::splat(scale)));
        pass.push(Shape::rounded_rect(panel, 6.0, Color::BLACK.with_alpha(0.6)));
        for (row, (name, value)) in self.rows.iter().enumerate() {
            let top = panel.min.y + 6.0 + row as f32 * line;
            pass.push(Text::new(*name, vec2(panel.min.x + 9.0, top), TEXT_SIZE).color(Color::hex(0xb4bccc)));
            pass.push(Text::new(value, vec2(panel.max.x - 9.0, top), TEXT_SIZE).align(Align::Right));
        }
    }
}
