use verbatick::draw::{Clip, Gradient, Group, Outline, Path, Shadow, Stroke, Text};
use verbatick::prelude::*;

use super::{PARTS, Part, SIZE, Switches};

const PALE: Color = Color::hex(0xdfe5f5);
const TIDE: Color = Color::hex(0x59c2ff);

pub(super) fn register(game: Game) -> Game {
    game.draw(chart).draw(help)
}

/// The tide, scrolling by: a curve clips some stripes, within a plot, within a rounded card, all turned a little.
fn chart(switches: Res<Switches>, canvas: &mut Canvas) {
    let seconds = canvas.seconds();
    let Some(mut pen) = switches.pen(Part::Chart, canvas) else { return };
    let (card, plot) = (Rect::new(0.0, 0.0, 176.0, 96.0), Rect::new(10.0, 26.0, 156.0, 60.0));
    let level = |x: f32| 58.0 - 17.0 * sin(x / 21.0 + 0.6 * seconds) - 7.0 * sin(x / 47.0 + 0.27 * seconds);
    let curve = Outline::polyline((0..=44).map(|step| 4.0 * step as f32).map(|x| vec2(x, level(x))));
    let flood = curve.clone().line_to(card.max).line_to(vec2(0.0, card.max.y));

    pen.at(Transform::at(vec2(16.0, 20.0)).with_angle(-0.035)).draw(Shadow::new(card, vec2(0.0, 3.0), 4.0));
    pen.group(Group::opacity(0.9)).clip(Clip::rounded_rect(card, 9.0)).color(Color::hex(0x18204a)).rect(card);
    pen.color(Color::hex(0x2a376e)).rect(Rect::new(0.0, 0.0, 176.0, 21.0));
    let height = format!("{:.1} m", (plot.max.y - level(88.0)) / 10.0);
    pen.draw(Text::new("Tide  ", vec2(10.0, 3.0), 12.0).color(PALE).span(&height, TIDE));
    pen.clip(plot).within(Vec2::ZERO, |pen| {
        let depth =
            Gradient::linear(plot.min, vec2(plot.min.x, plot.max.y), [TIDE.with_alpha(0.6), Color::TRANSPARENT]);
        pen.clip(Path::fill(flood, Color::WHITE)).draw(Path::fill(plot, depth)).color(TIDE.with_alpha(0.3));
        (0..24).map(|stripe| 10.0 * stripe as f32).for_each(|x| _ = pen.line(vec2(x, 26.0), vec2(x - 60.0, 86.0), 1.0));
    });
    let now = Outline::polyline([vec2(88.0, plot.min.y), vec2(88.0, plot.max.y)]);
    pen.color(TIDE)
        .stroke(curve, 1.6)
        .color(PALE)
        .stroke(now, Stroke::new(1.0).dashes([3.0, 3.0]))
        .circle(vec2(88.0, level(88.0)), 3.0);
}

fn help(switches: Res<Switches>, canvas: &mut Canvas) {
    let line =
        Text::new("", vec2(SIZE.x * 0.5, SIZE.y - 36.0), 12.0).align(Align::Center).shadow(Vec2::ONE, Color::BLACK);
    let parts = PARTS.iter().fold(line.clone(), |text, (part, name, _)| {
        let color = PALE.with_alpha(if switches.hidden[*part as usize] { 0.35 } else { 1.0 });
        text.span(format!("  {} {name}  ", *part as usize + 1), color)
    });
    let keys = format!("Left/Right sail    Up/Down load ×{}    O settings    F3 counters    Esc pauses", switches.load);
    canvas.ui().draw(parts).at(vec2(0.0, 16.0)).draw(line.span(&keys, PALE));
}
