use verbatick::prelude::*;

use super::{Paint, Trip, course};

const START: Vec2 = vec2(200.0, -44.0);
pub(super) const WHEEL_RADIUS: f32 = 17.0;
const WHEEL_PLACES: [Vec2; 2] = [vec2(-36.0, 24.0), vec2(38.0, 24.0)];
/// In radians a second.
const TOP_SPEED: f32 = 27.0;
const TORQUE: f32 = 11_000.0;
const BODYWORK: [(f32, f32); 8] = [
    (-56.0, 8.0),
    (-56.0, -8.0),
    (-40.0, -10.0),
    (-28.0, -28.0),
    (8.0, -28.0),
    (24.0, -10.0),
    (56.0, -4.0),
    (56.0, 8.0),
];

/// The car's body.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chassis;

/// A wheel, and where it hangs under the chassis.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Wheel(pub(super) Vec2);

pub(super) fn register(game: Game) -> Game {
    game.component::<Chassis>("chassis").component::<Wheel>("wheel").system(drive).system(rescue)
}

pub(super) fn build(mut commands: Commands) {
    let bodywork = Collider::new(Shape::rounded_polygon(BODYWORK.map(Vec2::from), 2.0)).with_filter(4, u32::MAX);
    let chassis =
        commands.spawn((Chassis, Transform::at(START), Body::dynamic(), bodywork, Paint(Color::hex(0xf2564b))));
    for place in WHEEL_PLACES {
        let tyre = Collider::circle(WHEEL_RADIUS).with_density(1.5).with_friction(1.2).with_rolling_resistance(0.02);
        let wheel = commands.spawn((
            Wheel(place),
            Transform::at(START + place),
            Body::dynamic(),
            tyre.with_filter(4, u32::MAX),
        ));
        let suspension = Joint::wheel(chassis, wheel, Vec2::Y).with_anchors(place, Vec2::ZERO);
        commands.insert(wheel, suspension.with_spring(3.5, 0.6).with_limits(-10.0, 8.0));
    }
    let mut camera =
        Camera::following(chassis).with_lag(0.25).with_bounds(Rect::new(0.0, -900.0, course::LENGTH, 1200.0));
    camera.offset = vec2(170.0, -50.0);
    commands.spawn((camera,));
}

fn drive(wheels: Query<&mut Joint, With<Wheel>>, input: Input, trip: Res<Trip>) {
    let (speed, strength) = match input.axis("drive") {
        _ if input.held("brake") || trip.arrived => (0.0, 1.5 * TORQUE),
        0.0 => (0.0, 0.05 * TORQUE),
        pedal => (pedal * TOP_SPEED, TORQUE),
    };
    for joint in wheels {
        *joint = joint.with_motor(speed, strength);
    }
}

/// Sets the car upright on the ground: where it is, or before the bridge. After the flag, it starts again.
fn rescue(
    mut parts: Query<(&mut Transform, &mut WorldTransform, &mut Body, Option<&Wheel>, Option<&Chassis>)>,
    input: Input,
    mut trip: ResMut<Trip>,
) {
    let Some(at) = parts.iter().find(|part| part.4.is_some()).map(|part| part.0.position) else { return };
    if !input.pressed("rescue") && at.y < 500.0 {
        return;
    }
    let x = if course::GORGE.contains(&at.x) || at.y >= 500.0 { course::GORGE.start - 100.0 } else { at.x };
    let x = if trip.arrived { START.x } else { clamp(x, START.x, course::FLAG) };
    if trip.arrived {
        (trip.arrived, trip.ticks) = (false, 0);
    }
    for (transform, drawn, body, wheel, _) in parts.iter_mut().filter(|part| part.3.is_some() || part.4.is_some()) {
        *transform = Transform::at(vec2(x, course::ground(x) - 80.0) + wheel.map_or(Vec2::ZERO, |wheel| wheel.0));
        *body = Body::dynamic();
        drawn.snap();
    }
}
