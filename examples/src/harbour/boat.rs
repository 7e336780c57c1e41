use verbatick::draw::{Gradient, Outline, Path};
use verbatick::prelude::*;

use super::shore::LAMP;
use super::{Part, WATERLINE};

/// Where it ties up.
const BERTH: f32 = 470.0;
const OPEN_SEA: f32 = 900.0;

/// The boat, which sails along the shore.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Boat {
    speed: f32,
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Boat>("boat").system(sail).draw(draw).goal("tie up at the quay", |world| {
        world.query::<&Transform>().with::<Boat>().iter().any(|at| at.position.x <= BERTH)
    })
}

pub(super) fn launch(mut commands: Commands) {
    commands.spawn((Scoped::to("playing"), Boat::default(), Transform::at(vec2(640.0, WATERLINE))));
}

fn sail(boats: Query<(&mut Boat, &mut Transform)>, input: Input, time: Time) {
    for (boat, transform) in boats {
        boat.speed = approach(boat.speed, 90.0 * input.axis("sail"), 80.0 * time.dt());
        let x = clamp(transform.position.x + boat.speed * time.dt(), BERTH, OPEN_SEA);
        *transform =
            Transform::at(vec2(x, WATERLINE + sin(1.7 * time.seconds()))).with_angle(0.035 * sin(1.1 * time.seconds()));
    }
}

/// Where a boat's lantern hangs.
pub(super) fn lantern(pose: Transform) -> Vec2 {
    pose.to_outer(vec2(-44.0, -34.0))
}

fn draw(boats: Query<&WorldTransform, With<Boat>>, canvas: &mut Canvas) {
    for transform in &boats {
        let pose = canvas.pose(transform);
        let hull = Outline::new().move_to(vec2(-56.0, -20.0)).quad_to(vec2(0.0, -10.0), vec2(48.0, -16.0));
        let hull = hull
            .quad_to(vec2(46.0, 0.0), vec2(36.0, 6.0))
            .line_to(vec2(-34.0, 6.0))
            .quad_to(vec2(-50.0, -4.0), vec2(-56.0, -20.0));
        let main = Outline::new()
            .move_to(vec2(-1.0, -108.0))
            .quad_to(vec2(34.0, -66.0), vec2(42.0, -24.0))
            .line_to(vec2(-1.0, -24.0));
        let jib = Outline::new()
            .move_to(vec2(-7.0, -96.0))
            .quad_to(vec2(-22.0, -50.0), vec2(-38.0, -26.0))
            .line_to(vec2(-7.0, -26.0));
        let cloth =
            Gradient::linear(vec2(-30.0, -30.0), vec2(30.0, -90.0), [Color::hex(0xfff1d6), Color::hex(0xc9d2ea)]);

        let mut pen = canvas.world();
        pen.at(pose).layer(2).draw(Path::fill(main.with(&jib), cloth));
        pen.color(Color::hex(0x5a3c2c)).line(vec2(-4.0, -12.0), vec2(-4.0, -114.0), 3.0).line(
            vec2(-44.0, -16.0),
            vec2(-44.0, -32.0),
            1.5,
        );
        pen.color(Color::hex(0xc8453c)).path(&hull).color(Color::hex(0xf0e6d2)).stroke(hull, 1.2);
        pen.at(lantern(pose)).layer(Part::Lights.layer() + 1).color(LAMP).circle(Vec2::ZERO, 3.0);
    }
}
