use verbatick::draw::{Gradient, Mesh, Outline, Path, Stroke, Vertex};
use verbatick::prelude::*;

use super::vehicle::{WHEEL_RADIUS, Wheel};
use super::{Chassis, Paint, Trip, course};

const INK: Color = Color::hex(0x1b2440);

pub(super) fn register(game: Game) -> Game {
    game.draw(backdrop).draw(land).draw(painted).draw(car).draw(status)
}

fn backdrop(canvas: &mut Canvas) {
    let view = canvas.visible();
    let sky = Gradient::linear(view.min, vec2(view.min.x, view.max.y), [Color::hex(0x5fb4ec), Color::hex(0xffe9c7)]);
    let mut pen = canvas.world();
    pen.layer(-2).draw(Path::fill(view.grown(2.0), sky));
    for (pace, height, color) in [(0.15, 150.0, 0xa9c6de), (0.35, 70.0, 0x86b3b5)] {
        let peak = |step: u32| {
            let x = lerp(view.min.x - 2.0, view.max.x + 2.0, step as f32 / 80.0);
            let along = x - view.min.x * (1.0 - pace);
            vec2(
                x,
                view.center().y + 110.0 - height * (0.8 + 0.4 * sin(along / (1.3 * height)) + 0.15 * sin(along / 53.0)),
            )
        };
        let feet = [view.max + 2.0, vec2(view.min.x - 2.0, view.max.y + 2.0)];
        pen.color(Color::hex(color)).polygon((0..=80).map(peak).chain(feet));
    }
}

fn land(canvas: &mut Canvas) {
    let (view, wave) = (canvas.visible().grown(40.0), 5.0 * sin(6.0 * canvas.seconds()));
    let mut pen = canvas.world();
    pen.layer(-1).color(Color::hex(0x3f8fd0)).rect(Rect::new(course::GORGE.start, 190.0, 480.0, 900.0));
    for bank in &course::BANKS {
        let surface = course::surface(bank).filter(|point| (view.min.x..view.max.x).contains(&point.x));
        let column =
            |top: Vec2| [Vertex::new(top, Color::hex(0xa06a44)), Vertex::new(top.with_y(700.0), Color::hex(0x3a2418))];
        pen.draw(Mesh::strip(surface.clone().flat_map(column).collect::<Vec<_>>()));
        pen.color(Color::hex(0x5fbf4f))
            .stroke(Outline::polyline(surface.map(|top| top + vec2(0.0, 5.0))), Stroke::new(11.0).round());
    }
    pen.at(vec2(course::FLAG, 0.0)).color(INK).line(Vec2::ZERO, vec2(0.0, -130.0), 4.0);
    pen.color(Color::hex(0xf2564b)).polygon([vec2(2.0, -128.0), vec2(58.0, -108.0 + wave), vec2(2.0, -90.0)]);
}

fn painted(things: Query<(&WorldTransform, &Collider, &Paint)>, canvas: &mut Canvas) {
    for (transform, collider, paint) in &things {
        let pose = canvas.pose(transform);
        canvas.world().at(pose).color(paint.0).solid(&collider.shape);
    }
}

fn car(chassis: Query<&WorldTransform, With<Chassis>>, wheels: Query<(&WorldTransform, &Wheel)>, canvas: &mut Canvas) {
    let Some(body) = chassis.single().map(|transform| canvas.pose(transform)) else { return };
    let window = [(-34.0, -10.0), (-25.0, -24.0), (6.0, -24.0), (18.0, -10.0)].map(Vec2::from);
    canvas
        .world()
        .at(body)
        .color(Color::hex(0xcfe9ff))
        .polygon(window)
        .color(Color::hex(0xffe9a8))
        .circle(vec2(53.0, 0.0), 3.5);
    for (transform, wheel) in &wheels {
        let pose = canvas.pose(transform);
        let mut pen = canvas.world();
        pen.color(INK).line(body.to_outer(wheel.0.with_y(0.0)), pose.position, 5.0);
        pen.at(pose).circle(Vec2::ZERO, WHEEL_RADIUS).color(Color::hex(0xc3cbdc)).circle(Vec2::ZERO, 9.0);
        pen.color(INK).line(vec2(-9.0, 0.0), vec2(9.0, 0.0), 2.5).line(vec2(0.0, -9.0), vec2(0.0, 9.0), 2.5);
    }
}

fn status(trip: Res<Trip>, time: Time, canvas: &mut Canvas) {
    let (middle, seconds) = (canvas.view_size().x * 0.5, trip.ticks as f32 * time.real().dt());
    let mut pen = canvas.ui();
    pen.color(INK).text_size(26.0).text(vec2(18.0, 12.0), format!("{seconds:.1} s")).align(Align::Center);
    match trip.arrived {
        true => pen.text_size(40.0).text(vec2(middle, 70.0), "You made it! R drives again."),
        false => pen
            .text_size(17.0)
            .text(vec2(middle, 18.0), "Arrows drive    Space brakes    R sets the car upright    Esc pauses"),
    };
}
