//! The ruler, and under it a row for each plot and track.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Shape, Stroke, Ui, pos2, vec2};
use verbatick_ecs::World;
use verbatick_math::{max, min};

use super::axis::{Axis, LABEL_ROOM, time_of};
use crate::run::{Kind, Mark, Past, Series, describe_edit};
use crate::style::{ACCENT, BAD, GOOD, WARNING};

pub(super) const TRACK_HEIGHT: f32 = 16.0;
pub(super) const PLOT_HEIGHT: f32 = 46.0;
/// How far from a mark, in points, the pointer still finds it.
const REACH: f32 = 4.0;
const FONT: FontId = FontId::proportional(11.0);
const PLOT_COLORS: [Color32; 4] = [
    Color32::from_rgb(0x5f, 0xd7, 0xd7),
    Color32::from_rgb(0xf0, 0x9a, 0xd0),
    GOOD,
    Color32::from_rgb(0xff, 0xa5, 0x5e),
];

pub(super) fn color_of(kind: Kind) -> Color32 {
    match kind {
        Kind::Input => ACCENT,
        Kind::Device => Color32::from_rgb(0x74, 0x8c, 0xab),
        Kind::State => Color32::from_rgb(0x9d, 0x8c, 0xe8),
        Kind::Machine => Color32::from_rgb(0xd0, 0x9a, 0xf0),
        Kind::Goal => GOOD,
        Kind::Broken => BAD,
        Kind::Event => Color32::from_rgb(0xc4, 0xc9, 0xd4),
    }
}

pub(super) fn plot_color(index: usize) -> Color32 {
    PLOT_COLORS[index % PLOT_COLORS.len()]
}

/// Where one row's marks are drawn.
pub(super) struct Lane<'a> {
    pub(super) painter: Painter,
    pub(super) axis: &'a Axis,
    pub(super) down: Rangef,
    /// Where the pointer is across it, if it is over it.
    pub(super) pointer: Option<f32>,
}

/// Each gives what there is to say of the place under the pointer.
impl Lane<'_> {
    /// From half a tick before `first` to half a tick after `last`, and wide enough to see.
    fn bar(&self, first: u64, last: u64) -> Rect {
        let (left, right) = (self.axis.x(first as f64 - 0.5), self.axis.x(last as f64 + 0.5));
        let (left, right) = (max(left, self.axis.across.min - 8.0), min(right, self.axis.across.max + 8.0));
        let gap = if right - left > 5.0 { 1.0 } else { 0.0 };
        Rect::from_x_y_ranges(left..=max(right - gap, left + 2.0), self.down.shrink(2.0))
    }

    /// The first tick that is drawn clear of `bar`.
    fn after(&self, bar: Rect, last: u64) -> u64 {
        self.axis.tick(bar.right()).max(last + 1)
    }

    /// Of these spans, the nearest that the pointer is within reach of.
    fn nearest<T>(&self, spans: impl Iterator<Item = (u64, u64, T)>) -> Option<T> {
        let x = self.pointer?;
        let gaps = spans.map(|(first, last, it)| {
            let bar = self.bar(first, last);
            ((x - bar.x_range().clamp(x)).abs(), it)
        });
        gaps.filter(|(gap, _)| *gap <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
    }

    pub(super) fn marks(&self, marks: &[Mark], kind: Kind) -> Option<String> {
        let (in_view, color) = (self.axis.in_view(), color_of(kind));
        let is_lettered = matches!(kind, Kind::Input | Kind::State | Kind::Device);
        let from = |tick: u64| marks.partition_point(|mark| mark.last < tick);
        let mut next = *in_view.start();
        // Marks that would be drawn over one another are passed over, so the work goes with the width.
        while let Some(mark) = marks.get(from(next)).filter(|mark| mark.first <= *in_view.end()) {
            let bar = self.bar(mark.first, mark.last);
            self.painter.rect_filled(bar, 1.0, if is_lettered { color.gamma_multiply(0.6) } else { color });
            let room = bar.with_min_x(max(bar.left(), self.axis.across.min)).shrink2(vec2(3.0, 0.0));
            if is_lettered && room.width() > 12.0 && mark.text != "held" {
                let text = self.painter.layout_no_wrap(mark.text.clone(), FONT, Color32::WHITE);
                if room.width() >= text.size().x && text.rows.len() == 1 {
                    self.painter.galley(room.left_center() - vec2(0.0, text.size().y / 2.0), text, Color32::WHITE);
                }
            }
            next = self.after(bar, mark.last);
        }
        let after = from(self.axis.tick(self.pointer?));
        let near = marks[after.saturating_sub(1)..].iter().take(2);
        let Mark { first, last, text } = self.nearest(near.map(|mark| (mark.first, mark.last, mark)))?;
        Some(if first == last { format!("Tick {first}\n{text}") } else { format!("Ticks {first} to {last}\n{text}") })
    }

    pub(super) fn edits(&self, past: &Past, world: &World) -> Option<String> {
        const SPELT_OUT: usize = 6;

        let (edits, in_view) = (past.tape().edits(), self.axis.in_view());
        let mut next = *in_view.start();
        while let Some((&tick, _)) = edits.range(next..).next().filter(|(tick, _)| *tick <= in_view.end()) {
            let bar = self.bar(tick, tick);
            self.painter.rect_filled(bar, 1.0, WARNING);
            next = self.after(bar, tick);
        }
        let at = self.axis.tick(self.pointer?);
        let near = edits.range(..at).next_back().into_iter().chain(edits.range(at..).next());
        let (tick, edits) = self.nearest(near.map(|(tick, edits)| (*tick, *tick, (tick, edits))))?;
        let mut text = format!("Tick {tick}");
        text.extend(edits.iter().take(SPELT_OUT).map(|edit| format!("\n{}", describe_edit(edit, world))));
        text.extend((edits.len() > SPELT_OUT).then(|| format!("\nand {} more", edits.len() - SPELT_OUT)));
        Some(text)
    }

    pub(super) fn plot(&self, series: &Series, color: Color32, ui: &Ui) -> Option<String> {
        let (in_view, weak) = (self.axis.in_view(), ui.visuals().weak_text_color());
        let [least, most] = series.bounds(in_view.clone())?;
        let room = self.down.shrink(5.0);
        let y = |value: f64| match most > least {
            true => room.max - ((value - least) / (most - least)) as f32 * room.span(),
            false => room.center(),
        };
        if least < 0.0 && most > 0.0 {
            self.painter.hline(self.axis.across, y(0.0), Stroke::new(1.0, weak.gamma_multiply(0.3)));
        }
        // Each column has all the ticks that fall in it, so that no spike is missed.
        let step = (self.axis.ticks_a_point().ceil() as u64).max(1);
        let mut lines: Vec<Vec<Pos2>> = vec![Vec::new()];
        for tick in (in_view.start() / step * step..=*in_view.end().min(&series.last())).step_by(step as usize) {
            let Some(([low, high], line)) = series.bounds(tick..=tick + step - 1).zip(lines.last_mut()) else {
                lines.push(Vec::new());
                continue;
            };
            let (x, top, bottom) = (self.axis.x(tick as f64), y(high), y(low));
            if bottom - top > 1.5 {
                self.painter.vline(x, top..=bottom, Stroke::new(1.5, color));
            }
            line.push(pos2(x, top.midpoint(bottom)));
        }
        // Segments have no joins to overshoot where a line doubles back.
        let segments = lines.iter().flat_map(|line| line.windows(2));
        self.painter.extend(segments.map(|ends| Shape::line_segment([ends[0], ends[1]], Stroke::new(1.3, color))));
        let tick = self.axis.tick(self.pointer?);
        Some(format!("Tick {tick}\n{}", number(series.bounds(tick..=tick)?[0])))
    }

    pub(super) fn ruler(&self, past: &Past, rate: u64, ui: &Ui) {
        let (axis, visuals) = (self.axis, ui.visuals());
        let stretch = |last: u64| {
            let ends = [past.first(), last].map(|tick| axis.across.expand(8.0).clamp(axis.x(tick as f64)));
            Rect::from_x_y_ranges(ends[0]..=ends[1], self.down.max - 3.0..=self.down.max)
        };
        // The tracks have yet to reach the dim part.
        self.painter.rect_filled(stretch(past.last()), 0.0, visuals.widgets.hovered.bg_fill);
        self.painter.rect_filled(stretch(past.known()), 0.0, visuals.selection.bg_fill);
        let (step, in_view) = (axis.label_step(rate), axis.in_view());
        for tick in (in_view.start() / step * step..=*in_view.end()).step_by(step as usize) {
            let x = axis.x(tick as f64);
            self.painter.vline(
                x,
                self.down.min + 4.0..=self.down.max,
                Stroke::new(1.0, visuals.widgets.active.bg_fill),
            );
            let start = pos2(x + 4.0, self.down.center() - 1.0);
            if start.x + 0.6 * LABEL_ROOM > axis.across.max {
                break;
            }
            let number = self.painter.text(start, Align2::LEFT_CENTER, tick, FONT, visuals.text_color());
            let time = time_of(tick, rate);
            let time = if step.is_multiple_of(rate) { time.trim_end_matches(".00") } else { &time };
            self.painter.text(
                start + vec2(number.width() + 5.0, 0.0),
                Align2::LEFT_CENTER,
                time,
                FONT,
                visuals.weak_text_color(),
            );
        }
    }
}

/// Short enough for a label.
pub(super) fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        1e-2..1e12 => format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').into(),
        _ => format!("{value:.3e}"),
    }
}
