//! The frame-time graph. It changes with every frame, so it is drawn into an empty widget, and causes no layout.

use verbatick_core::Canvas;
use verbatick_core::ui::{Theme, Widgets};
use verbatick_draw::{Color, Text};
use verbatick_ecs::Res;
use verbatick_math::{Rect, max, vec2};

use super::meter::{HISTORY, Sample, millis};
use super::panel::SECTIONS;

/// The id of the widget that it fills.
pub(super) const GRAPH: &str = "graph";
/// The name and colour of each part of a [`Sample`].
pub(super) const PARTS: [(&str, Color); 4] = [
    ("ticks", Color::hex(0x59c2ff)),
    ("build", Color::hex(0x6fdc8c)),
    ("prepare", Color::hex(0xffd166)),
    ("draw", Color::hex(0xff8fa3)),
];
/// In milliseconds: two frames at 60 Hz. The top is this, doubled until the longest frame fits.
const LOWEST_TOP: f32 = 100.0 / 3.0;

/// The newest is last.
#[derive(Clone, Default)]
pub(super) struct Bars(pub(super) Vec<Sample>);

pub(super) fn draw_graph(bars: Res<Bars>, theme: Res<Theme>, widgets: Widgets, canvas: &mut Canvas) {
    let (Some(area), Some(shown)) = (widgets.rect(GRAPH), widgets.rect(SECTIONS)) else { return };
    let lengths = bars.0.iter().map(|bar| millis(bar.interval.max(bar.parts.iter().sum())));
    let (longest, mut top) = (lengths.fold(0.0, max), LOWEST_TOP);
    // With a little to spare, since a missed refresh is never exactly two frames.
    while 1.05 * top < longest {
        top *= 2.0;
    }
    let (width, rise) = (area.width() / HISTORY as f32, area.height() / top);

    let mut pen = canvas.ui();
    pen.layer(1).clip(area.intersection(shown));
    for (age, bar) in bars.0.iter().rev().enumerate() {
        let (left, mut floor) = (area.max.x - (age + 1) as f32 * width, area.max.y);
        let whole = rise * millis(bar.interval);
        pen.color(theme.control).rect(Rect::new(left, floor - whole, width, whole));
        for (time, (_, color)) in bar.parts.into_iter().zip(PARTS).filter(|(time, _)| !time.is_zero()) {
            let height = rise * millis(time);
            floor -= height;
            pen.color(color).rect(Rect::new(left, floor, width, height));
        }
    }
    let (middle, size) = (area.center().y, 0.85 * theme.text_size);
    pen.color(theme.text.with_alpha(0.5)).rect(Rect::new(area.min.x, middle - 0.5, area.width(), 1.0));
    let mark = Text::new(format!("{:.1} ms", 0.5 * top), vec2(area.min.x + 3.0, middle - 1.4 * size), size);
    pen.draw(mark.color(theme.text).outline(1.0, theme.field));
}
