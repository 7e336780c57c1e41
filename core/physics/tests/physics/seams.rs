//! No ghost collisions.

use verbatick_math::{max, sin_cos};
use verbatick_physics::*;

use crate::lab::*;

fn sliders(lab: &Lab) -> [ColliderDef; 4] {
    let rounded = ColliderDef::new(Shape::rounded_rect(lab.scale, lab.scale, 0.1 * lab.scale));
    [lab.rect(1.0, 1.0), lab.circle(0.5), lab.capsule(2.0, 1.0), rounded].map(slippery)
}

/// Slides each shape along the floor, whose top is y = 0 turned by `angle`, under gravity that is turned alike.
fn slides_freely(floor: &Lab, angle: f32, speed: f32, drop: f32) {
    let (sin, cos) = sin_cos(angle);
    let (along, down) = (vec2(cos, sin), vec2(-sin, cos));
    for (index, slider) in sliders(floor).iter().enumerate() {
        let mut lab = floor.clone();
        lab.world.set_gravity(down * 10.0 * lab.scale).unwrap();
        let body = lab.dynamic(0.0, 0.0, slider);
        let start = if speed > 0.0 { 1.3 } else { 56.3 };
        lab.world.set_pose(body, (along * start - down * (0.5 + 0.1 * drop)) * lab.scale, angle).unwrap();
        lab.world.set_velocity(body, (along * speed + down * drop) * lab.scale, 0.0).unwrap();
        let steps = (50.0 * 60.0 / speed.abs()) as u32;
        let mut hop = 0.0;
        for step in 0..steps {
            lab.run(1);
            hop = if step > 6 { max(hop, -0.5 - lab.position(body).dot(down)) } else { 0.0 };
        }
        println!("shape {index} at {speed} m/s, turned by {angle}, dropped at {drop} m/s");
        near(lab.position(body).dot(along) - start, speed * steps as f32 * DT, 0.02);
        near(lab.position(body).dot(down), -0.5, 0.002);
        assert!(hop < 1e-3, "it hopped {hop} m");
    }
}

fn boxes(mut lab: Lab, angle: f32, kind: BodyKind) -> Lab {
    let (sin, cos) = sin_cos(angle);
    for (column, row) in (0..60).flat_map(|column| [(column, 0), (column, 1)]) {
        let body = lab.add(kind, 0.0, 0.0, &lab.rect(1.0, 1.0));
        lab.world.set_pose(body, vec2(cos, sin).rotate(lab.at(column as f32, 0.5 + row as f32)), angle).unwrap();
    }
    lab
}

#[test]
fn separate_boxes_are_one_floor_wall_ceiling_or_slope() {
    use std::f32::consts::{FRAC_PI_2, PI};
    in_both_units(|lab| {
        for angle in [0.0, FRAC_PI_2, PI, 0.4] {
            let floor = boxes(lab.clone(), angle, BodyKind::Static);
            for speed in [5.0, -5.0, 40.0] {
                slides_freely(&floor, angle, speed, 0.0);
            }
        }
        slides_freely(&boxes(lab, 0.0, BodyKind::Kinematic), 0.0, 1.0, 0.0);
    });
}

#[test]
fn a_hard_slanting_landing_keeps_its_speed_along_the_floor() {
    in_both_units(|lab| {
        let floor = boxes(lab, 0.0, BodyKind::Static);
        for speed in [7.0, 13.0, 29.0, -47.0, 90.0] {
            slides_freely(&floor, 0.0, speed, 20.0);
        }
    });
}

#[test]
fn chains_terrain_tiles_and_one_way_platforms_have_no_seams() {
    in_both_units(|lab| {
        let shapes = [
            Shape::chain((0..90).map(|at| lab.at(0.7 * at as f32, 0.0))),
            Shape::height_field([0.0; 200], 0.3 * lab.scale),
            Shape::tiles(lab.at(0.25, 0.25), 240, [true; 480]),
        ];
        for shape in shapes {
            for one_way in [false, true] {
                let mut floor = lab.clone();
                floor.fixed(0.0, 0.0, &with(ColliderDef::new(shape.clone()), |def| def.one_way = one_way));
                slides_freely(&floor, 0.0, 5.0, 0.0);
                slides_freely(&floor, 0.0, -20.0, 5.0);
            }
        }
    });
}

#[test]
fn a_box_runs_up_a_ramp_that_starts_at_a_seam() {
    in_both_units(|lab| {
        for side in [1.0, -1.0] {
            let ramps = [
                lab.polygon(&[(0.0, 0.0), (20.0 * side, -2.0), (20.0 * side, 0.0)]),
                lab.polygon(&[(0.0, 0.0), (20.0 * side, -2.0), (20.0 * side, 1.0), (0.0, 1.0)]),
                ColliderDef::new(Shape::segment(Vec2::ZERO, lab.at(20.0 * side, -2.0))),
            ];
            for (ramp, slider) in ramps.iter().flat_map(|ramp| sliders(&lab).map(|slider| (ramp, slider))) {
                let mut lab = lab.clone();
                lab.fixed(-10.0 * side, 0.5, &lab.rect(20.0, 1.0));
                lab.fixed(0.0, 0.0, ramp);
                let body = lab.dynamic(-4.0 * side, -0.5, &slider);
                lab.throw(body, 5.0 * side, 0.0);
                lab.run(120);
                near(lab.position(body).x * side, 5.15, 0.25);
            }
        }
    });
}

#[test]
fn real_walls_and_low_steps_still_stop_a_body() {
    in_both_units(|lab| {
        for height in [0.01, 0.1, 1.0] {
            let mut lab = boxes(lab.clone(), 0.0, BodyKind::Static);
            lab.fixed(5.0, -0.5 * height, &lab.rect(1.0, height));
            let body = lab.dynamic(2.0, -0.5, &slippery(lab.rect(1.0, 1.0)));
            lab.edit(body, |def| def.lock_rotation = true);
            lab.throw(body, 5.0, 0.0);
            lab.run(60);
            near_point(lab.position(body), 4.0, -0.5, 0.005);
        }
    });
}

#[test]
fn what_falls_just_clear_of_a_corner_is_never_deflected() {
    in_both_units(|lab| {
        for faller in [lab.circle(0.0135), lab.rect(0.027, 0.027)] {
            for (kind, height) in
                (0..40).map(|at| ([BodyKind::Static, BodyKind::Dynamic][at % 2], 0.02 + 0.13 * (at / 2) as f32))
            {
                let mut lab = lab.clone();
                let block = lab.add(kind, -0.5, 0.5, &lab.rect(1.0, 1.0));
                lab.edit(block, |def| def.gravity_scale = 0.0);
                let ball = lab.dynamic(0.014, -height, &faller);
                lab.run(90);
                assert_eq!((lab.velocity(ball).x, lab.log.len()), (0.0, 0), "from {height} m");
                near(lab.velocity(ball).y, 15.0, 1e-3);
            }
        }
    });
}

#[test]
fn a_body_driven_into_a_tiled_wall_jumps_and_falls_along_it_freely() {
    in_both_units(|mut lab| {
        for (x, y) in (0..60).map(|at| (0.25 + (at % 2) as f32 * 0.5, (at / 2) as f32 * 0.5 - 5.0)) {
            lab.fixed(x, y, &lab.rect(0.5, 0.5));
        }
        for shape in [lab.rect(0.6, 0.9), lab.capsule(0.6, 0.9), lab.circle(0.3)] {
            for character in [None, Some(Character::new(0.2 * lab.scale))] {
                let mut lab = lab.clone();
                let body = lab.dynamic(-0.37, 0.0, &slippery(shape.clone()));
                lab.edit(body, |def| (def.lock_rotation, def.character) = (true, character));
                lab.throw(body, 0.0, -8.0);
                for _ in 0..120 {
                    lab.throw(body, 6.0, lab.velocity(body).y);
                    lab.run(1);
                }
                println!("{:?} {character:?}", shape.shape);
                near(lab.velocity(body).y, 12.0, 0.01);
                near_point(
                    lab.position(body),
                    -0.3,
                    if character.is_some() { 4.0 } else { 4.0 + 10.0 * DT / 4.0 },
                    0.005,
                );
            }
        }
    });
}

#[test]
fn a_ball_rolls_and_a_box_brakes_on_separate_boxes_as_on_one() {
    in_both_units(|lab| {
        for shape in [lab.circle(0.5), lab.rect(1.5, 1.0)] {
            let whole = with(lab.clone(), |lab| _ = lab.ground());
            let [whole, tiled] = [whole, boxes(lab.clone(), 0.0, BodyKind::Static)].map(|mut lab| {
                let body = lab.dynamic(1.2, -0.5, &shape);
                lab.throw(body, 10.0, 0.0);
                lab.run(300);
                lab.position(body)
            });
            near_point(tiled, whole.x, whole.y, 0.05);
        }
    });
}

#[test]
fn a_body_placed_partly_inside_the_floor_comes_up_and_not_sideways() {
    in_both_units(|lab| {
        let floor = boxes(lab, 0.0, BodyKind::Static);
        for x in [5.0, 5.02, 5.1, 5.3, 5.5] {
            for shape in sliders(&floor) {
                let mut lab = floor.clone();
                let body = lab.dynamic(x, -0.3, &shape);
                lab.edit(body, |def| def.lock_rotation = true);
                lab.run(120);
                near_point(lab.position(body), x, -0.5, 0.005);
            }
        }
    });
}
