//! Walking, and the camera that follows.

use verbatick::prelude::*;

use super::{Plan, searching};

const SPEED: f32 = 170.0;
const ACCELERATION: f32 = 1500.0;

/// The one who carries the lantern.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hero;

pub(super) fn register(game: Game) -> Game {
    let walk = AnimationClip::new([[1, 0], [0, 0], [2, 0], [0, 0]]).fps(14.0).event(0, "step").event(2, "step");
    let sheet = Sheet::grid("hero.png", 24, 24).clip("stand", AnimationClip::new([[0, 0]])).clip("walk", walk);
    game.component::<Hero>("hero").sheet("hero", sheet).system(steer.run_if(searching)).system(tread)
}

pub(super) fn spawn(mut commands: Commands) {
    // Round and without friction, so that it slides along hedges and round their corners.
    let hero = commands.spawn((
        Scoped::to("playing"),
        Hero,
        Transform::at(Plan::place(Plan::START)),
        Body::dynamic().lock_rotation(),
        Collider::circle(10.0).with_friction(0.0),
        Sprite::new("hero.png").with_layer(1),
        Animation::new("hero", "stand"),
    ));
    // Small moves inside the dead zone leave the picture still. At a run, it shows more of what lies ahead.
    let camera = Camera::following(hero).with_lag(0.2).with_dead_zone(vec2(40.0, 28.0));
    let camera = camera.with_look_ahead(vec2(0.4, 0.35)).with_bounds(Plan::AREA.grown(40.0));
    let close_in = Tween::between(Field::ZOOM, 1.0, 1.5, 1.5).ease(Ease::InOutCubic);
    commands.spawn((Scoped::to("playing"), camera, close_in));
}

fn steer(heroes: Query<(&mut Body, &mut Sprite, &mut Animation), With<Hero>>, input: Input, time: Time) {
    let way = input.direction("x", "y");
    for (body, sprite, animation) in heroes {
        body.velocity = body.velocity.move_towards(way * SPEED, ACCELERATION * time.dt());
        animation.play(if way == Vec2::ZERO { "stand" } else { "walk" });
        if way.x != 0.0 {
            sprite.flip_x = way.x < 0.0;
        }
    }
}

/// Each step leaves a print, which is a particle that stands still for a minute. They show where the hero has been.
fn tread(
    events: EventReader<AnimationEvent>,
    heroes: Query<&Transform, With<Hero>>,
    mut rng: ResMut<Rng>,
    mut commands: Commands,
) {
    let Some(hero) = heroes.single().filter(|_| events.iter().any(|event| event.name == "step")) else { return };
    let print = ParticleEffect::default().with_life(60.0).with_speed(0.0).with_size(4.0).with_layer(-1);
    let print = print.with_shape(SpawnShape::Circle(3.0)).with_colors([Color::hex(0xfff0c0), Color::TRANSPARENT]);
    commands.send(Burst::new(print, hero.position + vec2(0.0, 8.0), 1));
    commands.send(Sound::new("step.wav").with_pitch(rng.range(0.8..1.2)));
}

pub(super) fn halt(heroes: Query<(&mut Body, &mut Animation), With<Hero>>) {
    for (body, animation) in heroes {
        body.velocity = Vec2::ZERO;
        animation.play("stand");
    }
}
