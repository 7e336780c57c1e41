use verbatick::draw::{Particle, Particles, Text};
use verbatick::prelude::*;

use super::{Part, SIZE, Switches};

const FORECAST: [&str; 10] = [
    "gale",
    "veering",
    "squall",
    "backing",
    "drizzle",
    "fog banks",
    "southwest 7",
    "rough",
    "falling slowly",
    "later good",
];

pub(super) fn register(game: Game) -> Game {
    game.draw(reeds).draw(fireflies).draw(rain).draw(words)
}

/// Goes from 0 to 1, over and over.
fn cycle(turns: f32) -> f32 {
    turns - turns.floor()
}

fn reeds(switches: Res<Switches>, canvas: &mut Canvas) {
    let seconds = canvas.seconds();
    let Some(mut pen) = switches.pen(Part::Reeds, canvas) else { return };
    let (mut rng, count) = (Rng::new(2), 2_000 * switches.load);
    let mut reed = Sprite::new("reed.png").with_anchor(vec2(0.5, 1.0));
    for index in 0..count {
        // From the back row to the front one, and taller toward the sides.
        let (near, side) = (index as f32 / count as f32, rng.range(-1.0..1.0f32));
        let side = side.signum() * side.abs().sqrt();
        let root = vec2(SIZE.x * (0.5 + 0.52 * side), SIZE.y + 34.0 * near - 22.0 * side * side + 8.0);
        let gust = sin(1.3 * seconds - root.x / 110.0) + 0.4 * sin(2.9 * seconds + rng.range(0.0..6.0));
        reed.tint = Color::hex(0x47708a).lerp(Color::hex(0x06101a), near * 0.85 + rng.range(0.0..0.15));
        let scale = Vec2::splat(rng.range(0.25..0.5) + 0.5 * side * side * side * side * rng.unit());
        pen.sprite(Transform::at(root).with_angle(0.08 * gust + rng.range(-0.16..0.1)).with_scale(scale), &reed);
    }
}

fn fireflies(switches: Res<Switches>, canvas: &mut Canvas) {
    let (seconds, mut rng) = (canvas.seconds(), Rng::new(3));
    let firefly = |_| {
        let (home, phase) = (vec2(rng.range(0.0..SIZE.x), rng.range(440.0..530.0)), rng.range(0.0..60.0));
        let wander = vec2(26.0 * sin(0.43 * seconds + phase), 14.0 * sin(0.71 * seconds + 2.0 * phase));
        Particle::new(
            home + wander,
            3.0,
            Color::hex(0xd6ff6b).with_alpha(clamp(1.4 * sin(1.3 * seconds + phase), 0.0, 1.0)),
        )
    };
    if let Some(mut pen) = switches.pen(Part::Fireflies, canvas) {
        pen.draw(Particles::dots((0..90 * switches.load).map(firefly)).blend(Blend::Additive));
    }
}

fn rain(switches: Res<Switches>, canvas: &mut Canvas) {
    const SLANT: f32 = 0.22;

    let (seconds, mut rng) = (canvas.seconds(), Rng::new(5));
    let drop = |_| {
        let near = rng.unit();
        let y = (SIZE.y + 40.0) * cycle(rng.unit() + seconds * (0.7 + 0.6 * near)) - 20.0;
        let at = vec2(rng.range(0.0..SIZE.x + SLANT * SIZE.y) - SLANT * y, y);
        Particle::new(at, 1.0, Color::hex(0xb4c6f0).with_alpha(0.07 + 0.16 * near))
            .size(vec2(0.9, 7.0 + 9.0 * near))
            .angle(SLANT)
    };
    if let Some(mut pen) = switches.pen(Part::Rain, canvas) {
        pen.draw(Particles::dots((0..700 * switches.load).map(drop)));
    }
}

/// The shipping forecast blows by.
fn words(switches: Res<Switches>, canvas: &mut Canvas) {
    let (seconds, mut rng) = (canvas.seconds(), Rng::new(6));
    let Some(mut pen) = switches.pen(Part::Words, canvas) else { return };
    for word in FORECAST.iter().cycle().take(40 * switches.load as usize) {
        let (gone, phase) = (cycle(rng.unit() + seconds * rng.range(0.03..0.08)), rng.range(0.0..0.9));
        let swirl = 7.0 * gone + phase + 0.2 * seconds;
        let at = vec2((SIZE.x + 160.0) * (1.0 - gone) - 80.0, rng.range(50.0..130.0) + 30.0 * sin(swirl));
        let text = Text::new(*word, Vec2::ZERO, rng.range(8..15) as f32).align(Align::Center);
        pen.at(Transform::at(at).with_angle(-0.2 * cos(swirl)))
            .draw(text.color(Color::hex(0xaebcf0).with_alpha(rng.range(0.12..0.4))));
    }
}
