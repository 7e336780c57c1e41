//! Catch the falling coins in a basket.

use verbatick::prelude::*;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Score(u32);

fn add_basket(mut commands: Commands) {
    let look = Sprite::solid(Color::ORANGE, vec2(40.0, 6.0));
    commands.spawn((Transform::at(vec2(160.0, 170.0)), Collider::rect(40.0, 6.0).sensor(), look));
}

fn drop_coins(mut rng: ResMut<Rng>, mut commands: Commands) {
    let at = Transform::at(vec2(rng.range(10.0..310.0), -8.0));
    commands.spawn((at, Body::dynamic(), Collider::circle(4.0), Sprite::solid(Color::YELLOW, vec2(8.0, 8.0))));
}

fn steer(baskets: Query<&mut Transform, Without<Body>>, input: Input) {
    baskets.into_iter().for_each(|at| at.position.x = clamp(at.position.x + 4.0 * input.axis("move"), 20.0, 300.0));
}

fn collect(hits: EventReader<Collision>, mut score: ResMut<Score>, mut commands: Commands) {
    for hit in hits.iter().filter(|hit| hit.sensor && hit.began()) {
        commands.despawn(hit.b);
        score.0 += 1;
    }
}

fn hud(score: Res<Score>, canvas: &mut Canvas) {
    canvas.ui().text(vec2(4.0, 4.0), format!("{}", score.0));
}

fn main() -> ExitCode {
    let game = Game::new("catch", 320, 180).gravity(vec2(0.0, 120.0)).axis("move", Key::Left, Key::Right);
    let game = game.resource::<Score>("score").startup(add_basket).draw(hud);
    verbatick::run(game.system(drop_coins.every(45)).system(steer).system(collect.after(PHYSICS)))
}
