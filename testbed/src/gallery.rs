//! A scene with every shape and joint, in which the player can dig and set off blasts.

use verbatick::prelude::*;

pub(crate) fn game() -> Game {
    Game::new("gallery", 960, 540)
        .assets(embed!("assets"))
        .scene("gallery.json")
        .button("dig", Key::D)
        .button("blast", Key::Space)
        .system(meddle)
        .draw(draw_physics)
        .goal("the thread snaps", |world| world.find("thread").is_some_and(|thread| !world.has::<Joint>(thread)))
        .invariant("nothing falls through the floor", |world| {
            world.query::<&Transform>().iter().all(|at| at.position.y <= 540.0)
        })
}

fn meddle(colliders: Query<&mut Collider>, input: Input, mut rng: ResMut<Rng>, mut commands: Commands) {
    if input.pressed("dig") {
        let (column, row) = (rng.range(0..16), rng.range(1..3));
        colliders.into_iter().for_each(|collider| _ = collider.shape.set_tile(column, row, false));
    }
    if input.pressed("blast") {
        commands.send(Push::explosion(vec2(rng.range(0.0..960.0), 520.0), 200.0, 20.0));
    }
}
