use std::f32::consts::PI;

use verbatick::draw::{Gradient, Light, Lighting, Outline, Particle, Particles, Path, Shadow};
use verbatick::prelude::*;

use super::{Boat, Part, SIZE, Switches, WATERLINE, boat};

pub(super) const LAMP: Color = Color::hex(0xffd9a0);
const QUAY: Rect = Rect::new(0.0, WATERLINE - 22.0, 410.0, 22.0);
const BEACON: Vec2 = vec2(822.0, 150.0);
const MOON: Vec2 = vec2(560.0, 84.0);
const LANTERNS: [f32; 3] = [62.0, 205.0, 372.0];
/// Each one's left side, width and height.
const CRATES: [(f32, f32, f32); 5] =
    [(100.0, 22.0, 22.0), (124.0, 16.0, 30.0), (158.0, 18.0, 16.0), (250.0, 24.0, 26.0), (318.0, 18.0, 20.0)];

/// What shines by itself goes over the lighting.
fn glowing() -> i32 {
    Part::Lights.layer() + 1
}

pub(super) fn register(game: Game) -> Game {
    game.draw(sky).draw(town).draw(quay).draw(lighthouse).draw(lights).draw(water)
}

fn sky(canvas: &mut Canvas) {
    let seconds = canvas.seconds();
    let mut pen = canvas.world();
    let dusk = Gradient::linear(Vec2::ZERO, vec2(0.0, WATERLINE), [0x141a45, 0x34418f, 0xb9789b].map(Color::hex));
    pen.draw(Path::fill(Rect { min: Vec2::ZERO, max: SIZE }, dusk));
    for (height, wave, color) in [(74.0, 130.0, 0x4d4c8c), (40.0, 83.0, 0x343a6e)] {
        let crest = |step: u32| {
            let x = step as f32 * 12.0;
            vec2(x, WATERLINE - height * (0.8 + 0.45 * sin(x / wave + height) + 0.12 * sin(x / 29.0)))
        };
        pen.color(Color::hex(color))
            .polygon((0..=80).map(crest).chain([vec2(SIZE.x, WATERLINE), vec2(0.0, WATERLINE)]));
    }

    let mut rng = Rng::new(1);
    let star = |_| {
        let at = vec2(rng.range(0.0..SIZE.x), 120.0 * rng.unit() * rng.unit().sqrt());
        let shine = 0.55 + 0.35 * sin(seconds * rng.range(0.5..3.0) + at.x);
        Particle::new(at, rng.range(0.9..2.0), Color::hex(0xdfe8ff).with_alpha(shine))
    };
    pen.layer(glowing()).draw(Particles::dots((0..160).map(star)));
    let halo = Gradient::radial(MOON, 90.0, [Color::hex(0x9fb4ff).with_alpha(0.3), Color::TRANSPARENT]);
    pen.draw(Path::fill(Outline::circle(MOON, 90.0), halo)).color(Color::hex(0xe9edf7)).circle(MOON, 22.0);
    pen.color(Color::hex(0xc3cbe2)).circle(MOON + vec2(-7.0, -5.0), 5.0).circle(MOON + vec2(8.0, 7.0), 3.5);
}

fn town(canvas: &mut Canvas) {
    let (mut pen, mut rng, mut left) = (canvas.world(), Rng::new(4), -8.0);
    while left < QUAY.max.x - 50.0 {
        let (width, height) = (rng.range(46.0..64.0), rng.range(78.0..124.0));
        let wall = Rect::new(left, QUAY.min.y - height, width, height);
        let color = [0xd9b38c, 0xc9756a, 0xe6dcc8, 0x8fb0b5, 0xd9c27a][rng.range(0..5usize)];
        pen.layer(1).color(Color::hex(color)).rect(wall).color(Color::hex(0x4a3550));
        pen.polygon([
            wall.min - vec2(3.0, 0.0),
            vec2(wall.center().x, wall.min.y - 26.0),
            vec2(wall.max.x + 3.0, wall.min.y),
        ]);
        for (floor, side) in (0..((height - 40.0) / 24.0) as u32).flat_map(|floor| [(floor, 0.3), (floor, 0.7)]) {
            let pane = Rect::centered(wall.min + vec2(side * width, 17.0 + 24.0 * floor as f32), vec2(8.0, 12.0));
            match rng.chance(0.45) {
                true => pen.layer(glowing()).color(Color::hex(0xffc266)).rect(pane),
                false => pen.layer(1).color(Color::hex(0x2b2f4d)).rect(pane),
            };
        }
        left += width;
    }
}

fn crates() -> impl Iterator<Item = Rect> {
    CRATES.into_iter().map(|(left, width, height)| Rect::new(left, QUAY.min.y - height, width, height))
}

/// Where the lantern on the post at `x` has swung to.
fn lantern(x: f32, seconds: f32) -> Vec2 {
    vec2(x + 11.0, QUAY.min.y - 40.0) + 12.0 * Vec2::from_angle(0.5 * PI + 0.5 * sin(1.6 * seconds + x))
}

fn quay(canvas: &mut Canvas) {
    let seconds = canvas.seconds();
    let mut pen = canvas.world();
    pen.layer(2).color(Color::hex(0x8d8794)).rect(QUAY).color(Color::hex(0x5f5a6b));
    for stone in 0..40 {
        let corner = QUAY.min + vec2((stone / 2) as f32 * 20.0 + (stone % 2) as f32 * 10.0, (stone % 2) as f32 * 11.0);
        pen.outline(0.7).rect(Rect { min: corner, max: corner + vec2(20.0, 11.0) });
    }
    for load in crates() {
        pen.fill()
            .color(Color::hex(0x9a6240))
            .rect(load)
            .color(Color::hex(0x5a3c2c))
            .line(load.min, load.max, 1.5)
            .outline(1.5)
            .rect(load);
    }
    for x in LANTERNS {
        let (hook, lamp) = (vec2(x + 11.0, QUAY.min.y - 40.0), lantern(x, seconds));
        let post = Outline::polyline([vec2(x, QUAY.min.y)]).arc_to(hook - vec2(5.5, 0.0), 5.5, PI, PI);
        pen.fill().layer(2).color(Color::hex(0x20202e)).stroke(post, 2.2).line(hook, lamp, 1.0);
        pen.layer(glowing()).color(LAMP).rounded_rect(Rect::centered(lamp, vec2(6.0, 8.0)), 2.0);
    }
}

fn lighthouse(canvas: &mut Canvas) {
    let tower = Outline::polygon([vec2(-12.0, 12.0), vec2(12.0, 12.0), vec2(22.0, 164.0), vec2(-22.0, 164.0)]);
    let rock = [
        (-105.0, 190.0),
        (-72.0, 172.0),
        (-44.0, 168.0),
        (-28.0, 156.0),
        (34.0, 152.0),
        (70.0, 166.0),
        (138.0, 160.0),
        (138.0, 190.0),
    ];
    let mut pen = canvas.world();
    pen.at(BEACON).layer(1).within(Vec2::ZERO, |pen| {
        pen.clip(Path::fill(&tower, Color::WHITE))
            .rect(Rect::new(-22.0, 12.0, 44.0, 152.0))
            .color(Color::hex(0xe0483e));
        for stripe in 0..3 {
            pen.line(vec2(-30.0, 52.0 + 46.0 * stripe as f32), vec2(30.0, 30.0 + 46.0 * stripe as f32), 20.0);
        }
    });
    pen.color(Color::hex(0x3b3c58)).polygon(rock.map(Vec2::from)).rect(Rect::new(-18.0, 9.0, 36.0, 5.0));
    pen.polygon([vec2(-14.0, -9.0), vec2(0.0, -24.0), vec2(14.0, -9.0)]);
    let lamp = Rect::centered(Vec2::ZERO, vec2(18.0, 18.0));
    pen.layer(glowing()).draw(Shadow::new(lamp, Vec2::ZERO, 9.0).color(LAMP).blend(Blend::Additive));
    pen.color(Color::hex(0xfff6dc)).rect(lamp);
}

fn lights(boats: Query<&WorldTransform, With<Boat>>, switches: Res<Switches>, canvas: &mut Canvas) {
    let seconds = canvas.seconds();
    let beam = Light::cone(BEACON, 900.0, PI + 0.09 + 0.15 * sin(0.5 * seconds), 0.2, Color::hex(0xfff2c8));
    let mut night =
        Lighting::new(Color::hex(0x485080)).haze(0.16).light(beam.intensity(1.8).feather(0.9).shadows(false));
    let carried = boats.iter().map(|transform| boat::lantern(canvas.pose(transform)));
    for lamp in LANTERNS.into_iter().map(|x| lantern(x, seconds)).chain(carried) {
        night = night.light(Light::point(lamp, 120.0, Color::hex(0xff9a3c)).intensity(0.62));
    }
    if let Some(mut pen) = switches.pen(Part::Lights, canvas) {
        pen.draw(crates().fold(night, Lighting::occluder));
    }
}

fn water(switches: Res<Switches>, canvas: &mut Canvas) {
    let sea = Rect { min: vec2(0.0, WATERLINE), max: SIZE };
    let ripples = canvas.material("water.wgsl").uniform("time", canvas.seconds()).uniform("line", WATERLINE / SIZE.y);
    match switches.pen(Part::Water, canvas) {
        Some(mut pen) => _ = pen.clip(sea).draw(ripples),
        None => _ = canvas.world().layer(Part::Water.layer()).color(Color::hex(0x0d1430)).rect(sea),
    }
}
