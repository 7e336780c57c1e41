//! A walled room with a hole high in its right wall, which only three jumps in a row lead to.

use verbatick::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Walker;

/// Jumps so far.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Jumps(u32);

pub(crate) fn game() -> Game {
    Game::new("gap", 640, 400)
        .option("wall", "holed", "holed, or mended")
        .axis("move", Key::Left, Key::Right)
        .button("jump", Key::Space)
        .component::<Walker>("walker")
        .resource::<Jumps>("jumps")
        .startup(build)
        .system(walk)
        .invariant("the player stays in the room", |world| {
            world.query::<&Transform>().with::<Walker>().iter().all(|at| (0.0..640.0).contains(&at.position.x))
        })
}

fn build(launch: Res<Launch>, mut commands: Commands) {
    let hole = if launch.option("wall") == Some("holed") { 36.0 } else { 0.0 };
    let floor_and_walls = [(0.0, 380.0, 640.0, 20.0), (0.0, 0.0, 20.0, 380.0), (620.0, 0.0, 20.0, 170.0 - hole)];
    // A jump rises 80, and each ledge is 70 above the last.
    let ledges = [(180.0, 310.0, 90.0, 10.0), (340.0, 240.0, 90.0, 10.0), (500.0, 170.0, 120.0, 10.0)];
    for (x, y, width, height) in floor_and_walls.into_iter().chain([(620.0, 170.0, 20.0, 210.0)]).chain(ledges) {
        let rect = Rect::new(x, y, width, height);
        commands.spawn((
            Transform::at(rect.center()),
            Collider::rect(width, height),
            Sprite::solid(Color::GRAY, rect.size()),
        ));
    }
    let (collider, sprite) =
        (Collider::rect(20.0, 20.0).with_friction(0.0), Sprite::solid(Color::ORANGE, vec2(20.0, 20.0)));
    commands.spawn((Walker, Transform::at(vec2(60.0, 370.0)), Body::dynamic().lock_rotation(), collider, sprite));
}

fn walk(walkers: Query<(Entity, &mut Body), With<Walker>>, input: Input, physics: Physics, mut jumps: ResMut<Jumps>) {
    for (walker, body) in walkers {
        body.velocity.x = 180.0 * input.axis("move");
        if input.pressed("jump") && body.velocity.y > -100.0 && physics.ground(walker).is_some() {
            body.velocity.y = -400.0;
            jumps.0 += 1;
        }
    }
}
