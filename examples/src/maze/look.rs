//! The dark, the lights in it, and the HUD. Draw systems only read, so nothing here can change a run.

use verbatick::draw::{Light, Lighting, Text};
use verbatick::prelude::*;

use super::{Attempt, Best, EMBERS, Ember, FULL_LANTERN, Gate, Hedge, Hero, LOW_LANTERN};

pub(super) const FLAME: Color = Color::hex(0xffa53c);
pub(super) const MINT: Color = Color::hex(0x7dffc8);
const NIGHT: Color = Color::hex(0x0b1020);
/// Lighting darkens the layers under its own. What is on this one shines by itself.
pub(super) const GLOWING: i32 = 11;

pub(super) fn register(game: Game) -> Game {
    game.draw(lights).draw(pointers).draw(status)
}

pub(super) fn sparks(color: Color) -> ParticleEffect {
    let effect = ParticleEffect::default().with_life(0.4..0.9).with_speed(30.0..170.0).with_drag(3.0);
    effect.with_colors([Color::WHITE, color, Color::TRANSPARENT]).with_blend(Blend::Additive).with_layer(GLOWING)
}

fn lights(
    lit: Query<(&WorldTransform, Has<Hero>, Has<Ember>, Has<Gate>)>,
    hedges: Query<&Hedge>,
    attempt: Res<Attempt>,
    canvas: &mut Canvas,
) {
    let flicker = 1.0 + 0.02 * sin(11.0 * canvas.seconds()) + 0.015 * sin(23.0 * canvas.seconds());
    let reach = flicker * lerp(30.0, 230.0, (attempt.lantern / FULL_LANTERN).sqrt());
    let mut night = hedges.iter().map(|hedge| hedge.0).fold(Lighting::new(Color::hex(0x404c7c)), Lighting::occluder);
    for (transform, hero, ember, gate) in &lit {
        let (radius, color) = match (hero, ember, gate) {
            (true, ..) => (reach, Color::hex(0xffe0a0)),
            (_, true, _) => (64.0 * flicker, FLAME),
            (.., true) => (if attempt.embers == EMBERS { 120.0 } else { 50.0 }, MINT),
            _ => continue,
        };
        night = night.light(Light::point(canvas.pose(transform).position, radius, color));
    }
    canvas.world().layer(GLOWING - 1).draw(night);
}

/// Arrows at the edge of the picture point to what is wanted and out of sight.
fn pointers(things: Query<(&Transform, Has<Ember>, Has<Gate>)>, attempt: Res<Attempt>, canvas: &mut Canvas) {
    let sight = canvas.visible();
    let edge = Rect { min: sight.min + vec2(10.0, 32.0), max: sight.max - 10.0 };
    for (at, ember, gate) in &things {
        if (ember || gate && attempt.embers == EMBERS) && !sight.contains(at.position) {
            let tip = at.position.clamp(edge.min, edge.max);
            let way = (at.position - tip).normalize_or_zero();
            let corners = [tip + 5.0 * way, tip - 3.0 * way + 4.0 * way.perp(), tip - 3.0 * way - 4.0 * way.perp()];
            canvas.overlay().color(if gate { MINT } else { FLAME }).polygon(corners);
        }
    }
}

fn clock(ticks: u32, time: Time) -> String {
    format!("{:.1} s", ticks as f32 * time.real().dt())
}

fn status(attempt: Res<Attempt>, best: Res<Best>, time: Time, canvas: &mut Canvas) {
    let mut pen = canvas.ui();
    pen.color(NIGHT.with_alpha(0.8)).rect(Rect::new(0.0, 0.0, 640.0, 30.0));
    for index in 0..EMBERS {
        let tint = if index < attempt.embers { Color::WHITE } else { Color::hex(0x404868) };
        let icon = Sprite::new("ember.png").with_source(Rect::new(0.0, 0.0, 16.0, 20.0)).with_tint(tint);
        pen.color(Color::WHITE).sprite(vec2(20.0 + 20.0 * index as f32, 15.0), &icon);
    }
    let bar = |share: f32| Rect::new(230.0, 11.0, 180.0 * share, 8.0);
    pen.color(Color::hex(0x303858)).rounded_rect(bar(1.0), 4.0);
    pen.color(if attempt.lantern < LOW_LANTERN { Color::hex(0xf2564b) } else { FLAME });
    pen.rounded_rect(bar(attempt.lantern / FULL_LANTERN), 4.0);

    let best = best.ticks.map_or(String::new(), |ticks| format!("best {}     ", clock(ticks, time)));
    pen.color(Color::WHITE).text_size(16.0).align(Align::Right);
    pen.text(vec2(628.0, 6.0), best + &clock(attempt.ticks, time));
    if attempt.ticks < 120 {
        let hint =
            Text::new("Gather four embers, then find the gate. Arrows or a stick walk.", vec2(320.0, 318.0), 15.0);
        pen.draw(hint.align(Align::Center).outline(2.0, NIGHT));
    }
}

pub(super) fn won(attempt: Res<Attempt>, best: Res<Best>, time: Time, canvas: &mut Canvas) {
    let praise = if best.ticks == Some(attempt.ticks) { ", your best yet" } else { "" };
    verdict(canvas, format!("Out in {}{praise}!", clock(attempt.ticks, time)), MINT);
}

pub(super) fn lost(canvas: &mut Canvas) {
    verdict(canvas, "Your lantern went out".into(), FLAME);
}

fn verdict(canvas: &mut Canvas, words: String, color: Color) {
    let line = |words: String, y, size| Text::new(words, vec2(320.0, y), size).align(Align::Center).outline(3.0, NIGHT);
    canvas.ui().draw(line(words, 56.0, 34.0).color(color)).draw(line("Space or (A): another maze".into(), 102.0, 16.0));
}
