use std::f32::consts::PI;

use verbatick::prelude::*;

use super::Piece;

/// The middle of the funnel.
pub(super) const FUNNEL: f32 = 320.0;
const FLOOR: f32 = 500.0;

/// A sensor that is glad when a piece is in it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cup;

pub(super) fn register(game: Game) -> Game {
    game.component::<Cup>("cup").goal("a piece in every cup", |world| {
        let (physics, cups) = (Physics::of(world), world.query::<Entity>().with::<Cup>());
        cups.iter().all(|cup| physics.inside(cup).any(|inside| world.has::<Piece>(inside)))
    })
}

/// A state that builds the board whenever it is entered.
pub(super) fn building() -> GameState {
    GameState::new().on_enter(build_walls).on_enter(build_peg_field).on_enter(build_toys)
}

fn fixed(x: f32, y: f32, collider: Collider) -> (Transform, Collider) {
    (Transform::at(vec2(x, y)), collider)
}

fn build_walls(mut commands: Commands) {
    commands.spawn(fixed(480.0, FLOOR + 30.0, Collider::rect(1000.0, 60.0)));
    for x in [-20.0, 980.0] {
        commands.spawn(fixed(x, -500.0, Collider::rect(48.0, 2000.0)));
    }
}

fn build_peg_field(mut commands: Commands) {
    for side in [-1.0, 1.0] {
        let lip = [vec2(150.0, 20.0), vec2(30.0, 105.0), vec2(30.0, 125.0)].map(|point| point * vec2(side, 1.0));
        commands.spawn(fixed(FUNNEL, 0.0, Collider::chain(lip).with_friction(0.1)));
    }
    let splitter = Shape::rounded_polygon([vec2(0.0, -20.0), vec2(42.0, 14.0), vec2(-42.0, 14.0)], 2.0);
    commands.spawn(fixed(FUNNEL, 175.0, Collider::new(splitter).with_friction(0.1)));
    for row in 0..5 {
        for column in 0..12 - row % 2 {
            let x = FUNNEL + 46.0 * (column as f32 - 5.5 + 0.5 * (row % 2) as f32);
            commands.spawn(fixed(x, 232.0 + 36.0 * row as f32, Collider::circle(4.5).with_restitution(0.3)));
        }
    }
    for place in 0..5 {
        let x = FUNNEL + 110.0 * (place as f32 - 2.0);
        commands.spawn(fixed(x, FLOOR - 36.0, Collider::capsule(6.0, 78.0)));
        if place < 4 {
            add_cup(&mut commands, vec2(x + 55.0, FLOOR - 30.0), vec2(104.0, 60.0));
        }
    }
}

fn add_cup(commands: &mut Commands, center: Vec2, size: Vec2) {
    commands.spawn((Cup, Transform::at(center), Collider::rect(size.x, size.y).sensor()));
}

fn build_toys(mut commands: Commands) {
    // A cup on a shelf, which nothing reaches unless it is carried or thrown.
    let bowl = [
        (-40.0, -24.0),
        (-32.0, 20.0),
        (32.0, 20.0),
        (40.0, -24.0),
        (46.0, -24.0),
        (37.0, 26.0),
        (-37.0, 26.0),
        (-46.0, -24.0),
    ];
    commands.spawn(fixed(880.0, 150.0, Collider::polygon(bowl.map(Vec2::from))));
    add_cup(&mut commands, vec2(880.0, 153.0), vec2(62.0, 32.0));

    commands.spawn(fixed(690.0, 250.0, Collider::capsule(150.0, 14.0).with_surface_speed(70.0).with_friction(1.0)));

    let hub = vec2(830.0, 320.0);
    let wheel = commands.spawn((Transform::at(hub), Body::dynamic(), Collider::circle(9.0)));
    commands.insert(wheel, Joint::revolute(None, wheel).at(hub).with_motor(1.2, 2e5));
    for turn in [0.0, 0.5 * PI] {
        let paddle = commands.spawn((Transform::IDENTITY.with_angle(turn), Collider::rect(110.0, 6.0)));
        commands.set_parent(paddle, Some(wheel));
    }

    let mut above = None;
    for link in 0..7 {
        let top = vec2(690.0, 14.0 + 20.0 * link as f32);
        let collider = if link < 6 {
            Collider::capsule(6.0, 24.0).with_density(8.0)
        } else {
            Collider::circle(15.0).with_density(3.0)
        };
        let body =
            commands.spawn((Transform::at(top + vec2(0.0, 10.0)), Body::dynamic().with_damping(0.1, 0.5), collider));
        commands.insert(body, Joint::revolute(above.replace(body), body).at(top));
    }

    for row in 0..4 {
        for column in row..4 {
            let at = vec2(640.0 + 27.0 * (column as f32 - 0.5 * row as f32), FLOOR - 13.0 - 26.0 * row as f32);
            commands.spawn((Transform::at(at), Body::dynamic(), Collider::rect(26.0, 26.0).with_density(0.4)));
        }
    }
    let pivot = vec2(860.0, FLOOR - 26.0);
    commands.spawn(fixed(pivot.x, FLOOR, Collider::polygon([vec2(0.0, -20.0), vec2(14.0, 0.0), vec2(-14.0, 0.0)])));
    let plank = commands.spawn((Transform::at(pivot), Body::dynamic(), Collider::rect(160.0, 7.0)));
    commands.insert(plank, Joint::revolute(None, plank).at(pivot).with_limits(-0.27, 0.27));
}
