//! Particles and light. Nothing here affects play.

use verbatick::draw::{Light, Lighting};
use verbatick::prelude::*;

use super::combat::{Gift, Shot, Side};
use super::{DARKNESS_LAYER, GLOW_LAYER, GROUND_LAYER, Hero, Nest};

const AMBER: Color = Color::hex(0xffc060);
const SLIME: Color = Color::hex(0x7fd858);

fn glowing(color: Color) -> ParticleEffect {
    let effect = ParticleEffect::default().with_blend(Blend::Additive).with_layer(GLOW_LAYER);
    effect.with_colors([Color::WHITE, color, Color::TRANSPARENT])
}

pub(super) fn flash() -> ParticleEffect {
    glowing(AMBER).with_life(0.07).with_size(4.0..7.0)
}

pub(super) fn sparks() -> ParticleEffect {
    glowing(AMBER).with_life(0.1..0.3).with_speed(40.0..140.0).with_drag(6.0).with_size(1.0..2.0).with_streak(0.03)
}

pub(super) fn sparkle() -> ParticleEffect {
    glowing(Color::hex(0x70d0ff)).with_shape(SpawnShape::Ring(8.0)).with_gravity(vec2(0.0, -60.0)).with_size(1.0..3.0)
}

/// Drops that fly out, stop, and lie on the floor for a while.
fn stain(color: Color) -> ParticleEffect {
    let effect = ParticleEffect::default().with_life(4.0..7.0).with_speed(20.0..190.0).with_drag(12.0);
    effect.with_colors([color, color, Color::TRANSPARENT]).with_layer(GROUND_LAYER)
}

pub(super) fn splatter(commands: &mut Commands, at: Vec2) {
    commands.send(Burst::new(stain(SLIME.with_alpha(0.6)), at, 16));
    commands.send(Burst::new(glowing(SLIME).with_life(0.2..0.4).with_speed(30.0..90.0), at, 12));
    commands.send(Sound::new("boom.wav").at(at).with_pitch(2.5).with_volume(0.5));
}

pub(super) fn explode(commands: &mut Commands, at: Vec2, radius: f32) {
    let fire = glowing(AMBER).with_colors([Color::hex(0xc07020), Color::hex(0xa02810), Color::TRANSPARENT]);
    let fire = fire.with_life(0.3..0.7).with_speed(0.0..radius * 7.0).with_drag(6.0);
    commands.send(Burst::new(fire.with_size(6.0..12.0).with_sizes([1.0, 0.3]), at, 50));
    commands.send(Burst::new(sparks().with_speed(120.0..360.0).with_life(0.3..0.6), at, 30));
    commands.send(Burst::new(stain(Color::BLACK.with_alpha(0.35)).with_size(5.0..10.0), at, 24));
    commands.send(Sound::new("boom.wav").at(at));
}

/// Dims all that is under [`DARKNESS_LAYER`], except around what shines.
pub(super) fn light(
    things: Query<(&WorldTransform, Has<Hero>, Has<Nest>, Has<Gift>, Option<&Shot>), With<Sprite>>,
    canvas: &mut Canvas,
) {
    let mut lighting = Lighting::new(Color::hex(0x9098c0));
    for (transform, is_hero, is_nest, is_gift, shot) in &things {
        let (radius, color) = match shot.map(|shot| shot.side) {
            Some(Side::Heroes) => (28.0, AMBER),
            Some(Side::Foes) => (28.0, Color::hex(0xff4060)),
            None if is_hero => (110.0, Color::hex(0xa09060)),
            None if is_nest => (60.0 + 6.0 * sin(canvas.seconds() * 5.0), SLIME),
            None if is_gift => (24.0, Color::WHITE),
            None => continue,
        };
        lighting = lighting.light(Light::point(canvas.pose(transform).position, radius, color));
    }
    canvas.world().layer(DARKNESS_LAYER).draw(lighting);
}
