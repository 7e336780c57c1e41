//! 500 bodies of every shape fall into a bin, and the player can shake it.

use verbatick::prelude::*;

pub(crate) fn game() -> Game {
    Game::new("pile", 640, 480)
        .units_per_metre(40.0)
        .gravity(vec2(0.0, 400.0))
        .button("shake", Key::Space)
        .startup(fill)
        .system(shake)
        .draw(outlines)
        .invariant("nothing falls through the floor", |world| {
            world.query::<&Transform>().iter().all(|at| at.position.y < 480.0)
        })
}

fn fill(mut rng: ResMut<Rng>, mut commands: Commands) {
    for (center, size) in
        [((320.0, 470.0), (640.0, 20.0)), ((10.0, -500.0), (20.0, 1920.0)), ((630.0, -500.0), (20.0, 1920.0))]
    {
        let sprite = Sprite::solid(Color::GRAY, size.into());
        commands.spawn((Transform::at(center.into()), Collider::rect(size.0, size.1), sprite));
    }
    for index in 0..500 {
        let at = vec2(60.0 + (index % 25) as f32 * 21.0 + rng.range(-2.0..2.0), 420.0 - (index / 25) as f32 * 24.0);
        let size = rng.range(11.0..15.0);
        let collider =
            [Collider::rect(size, size), Collider::circle(size * 0.55), Collider::capsule(size * 1.3, size * 0.7)];
        let collider = collider[index % 3].clone().with_restitution(rng.range(0.0..0.3));
        commands.spawn((Transform::at(at).with_angle(rng.range(0.0..3.0)), Body::dynamic(), collider));
    }
}

fn shake(input: Input, bodies: Query<&mut Body>, mut rng: ResMut<Rng>) {
    if input.pressed("shake") {
        bodies.into_iter().for_each(|body| body.velocity += rng.direction() * 60.0);
    }
}

fn outlines(bodies: Query<(&WorldTransform, &Collider), With<Body>>, canvas: &mut Canvas) {
    for (transform, collider) in &bodies {
        let pose = canvas.pose(transform);
        let color = if matches!(collider.shape, Shape::Circle { .. }) { Color::SKY_BLUE } else { Color::ORANGE };
        canvas.world().at(pose).color(color).solid(&collider.shape);
    }
}
