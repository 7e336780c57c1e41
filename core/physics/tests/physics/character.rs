//! The character controller. Each test runs with a box and with a capsule, 0.6 m by 1.6 m.

use verbatick_math::{max, tan};
use verbatick_physics::*;

use crate::lab::*;

/// The height of its middle above the floor, with the gap that it keeps.
const STANDING: f32 = 0.802;

/// Adds a character whose feet are at the origin.
fn with_each_walker(test: impl Fn(Lab, BodyId)) {
    in_both_units(|lab| {
        for shape in [lab.rect(0.6, 1.6), lab.capsule(0.6, 1.6)] {
            println!("{:?}", shape.shape);
            let mut lab = lab.clone();
            let walker = lab.dynamic(0.0, -0.8, &shape);
            let character = Character::new(0.25 * lab.scale);
            lab.edit(walker, |def| def.character = Some(character));
            test(lab, walker);
        }
    });
}

fn grounded(lab: &Lab, walker: BodyId) -> bool {
    lab.world.character(walker).unwrap().ground.is_some()
}

/// Walks at `speed`, and returns on how many steps it was in the air.
fn walk(lab: &mut Lab, walker: BodyId, speed: f32, steps: u32) -> usize {
    let step = |_: &u32| {
        lab.throw(walker, speed, lab.velocity(walker).y);
        lab.run(1);
        !grounded(lab, walker)
    };
    (0..steps).filter(step).count()
}

fn hill(lab: &mut Lab, degrees: f32) {
    let height = 4.0 * tan(degrees.to_radians());
    lab.ground();
    lab.fixed(2.0, 0.0, &lab.polygon(&[(0.0, 0.0), (4.0, -height), (8.0, 0.0)]));
}

#[test]
fn it_runs_over_seams_and_stops_at_a_wall() {
    with_each_walker(|mut lab, walker| {
        for x in -1..30 {
            lab.fixed(x as f32, 0.5, &lab.rect(1.0, 1.0));
        }
        lab.fixed(25.5, -1.0, &lab.rect(1.0, 2.0));
        assert_eq!(walk(&mut lab, walker, 5.0, 240), 0);
        near_point(lab.position(walker), 20.0, -STANDING, 1e-3);
        assert_eq!(lab.world.contacts_of(walker).next().unwrap().normal, Vec2::Y);
        assert_eq!(walk(&mut lab, walker, 5.0, 120), 0);
        near_point(lab.position(walker), 24.698, -STANDING, 1.1e-3);
        assert_eq!((lab.world.character(walker).unwrap().wall, lab.velocity(walker)), (Some(Vec2::NEG_X), Vec2::ZERO));
    });
}

#[test]
fn a_jump_is_a_parabola_unless_a_ceiling_cuts_it_short() {
    with_each_walker(|mut lab, walker| {
        lab.ground();
        lab.run(1);
        lab.throw(walker, 0.0, -5.0);
        assert_eq!(walk(&mut lab, walker, 0.0, 30), 30);
        near(lab.position(walker).y, -STANDING - 1.25, 1e-3);
        assert_eq!(walk(&mut lab, walker, 0.0, 60), 29);

        lab.fixed(0.0, -2.5, &lab.rect(4.0, 1.0));
        lab.throw(walker, 0.0, -5.0);
        assert!((0..10).any(|_| (lab.run(1), lab.world.character(walker).unwrap().ceiling).1));
        near(lab.velocity(walker).y, 0.0, 1e-4);
    });
}

#[test]
fn it_rides_a_lift_at_a_constant_gap() {
    with_each_walker(|lab, walker| {
        for platform in [lab.rect(3.0, 0.2), one_way(lab.rect(3.0, 0.2))] {
            let mut lab = lab.clone();
            let lift = lab.add(BodyKind::Kinematic, 0.0, 0.1, &platform);
            lab.run(1);
            for step in 0..400 {
                let (x, y) = [(0.0, -2.0), (0.0, 2.0), (2.0, -2.0), (-3.0, 0.0)][step / 50 % 4];
                lab.throw(lift, x, y);
                lab.run(1);
                assert!(grounded(&lab, walker), "at step {step}");
                near_point(lab.position(walker) - lab.position(lift), 0.0, -STANDING - 0.1, 2e-4);
            }
        }
    });
}

#[test]
fn it_stays_where_it_stops_on_a_slope_and_keeps_to_the_ground_over_the_top() {
    with_each_walker(|mut lab, walker| {
        hill(&mut lab, 30.0);
        assert_eq!(walk(&mut lab, walker, 4.0, 60), 0);
        let halfway = lab.position(walker);
        near(halfway.x, 4.0, 0.01);
        assert_eq!((walk(&mut lab, walker, 0.0, 300), lab.position(walker)), (0, halfway));
        near_point(lab.world.character(walker).unwrap().ground.unwrap().normal, -0.5, -0.866, 1e-3);
        assert_eq!(walk(&mut lab, walker, 10.0, 60), 0);
        near_point(lab.position(walker), 14.0, -STANDING, 0.01);
    });
}

#[test]
fn it_cannot_climb_a_steep_slope_and_slides_down_it() {
    with_each_walker(|mut lab, walker| {
        hill(&mut lab, 55.0);
        assert_eq!(walk(&mut lab, walker, 4.0, 120), 0);
        near(lab.position(walker).y, -STANDING, 0.002);
        lab.world.set_pose(walker, lab.at(4.0, -5.0), 0.0).unwrap();
        assert!(walk(&mut lab, walker, 4.0, 180) > 30);
        near(lab.position(walker).y, -STANDING, 0.002);
    });
}

#[test]
fn it_takes_low_steps_both_ways_but_not_a_high_one() {
    with_each_walker(|lab, walker| {
        for speed in [0.1, 0.5, 6.0] {
            let mut lab = lab.clone();
            lab.ground();
            for (x, height) in [(1.0, 0.24), (2.0, 0.48), (3.0, 0.75)] {
                lab.fixed(x + 0.5, -0.5 * height, &lab.rect(1.0, height));
            }
            let steps = (240.0 / speed) as u32;
            assert_eq!(walk(&mut lab, walker, speed, steps), 0);
            near_point(lab.position(walker), 2.7, -0.48 - STANDING, 0.01);
            assert_eq!(walk(&mut lab, walker, -speed, steps), 0);
            near(lab.position(walker).y, -STANDING, 0.002);
        }
    });
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back() {
    with_each_walker(|mut lab, walker| {
        lab.ground();
        lab.fixed(0.0, -1.9, &one_way(lab.rect(4.0, 0.2)));
        lab.throw(walker, 0.0, -7.0);
        lab.run(120);
        near(lab.position(walker).y, -2.0 - STANDING, 1e-3);
        assert_eq!(lab.world.drop_through(walker), Ok(true));
        lab.run(60);
        near(lab.position(walker).y, -STANDING, 1e-3);
    });
}

#[test]
fn it_pushes_light_crates_but_not_heavy_ones() {
    with_each_walker(|lab, walker| {
        for (density, reached) in [(1.0, 5.0..6.0), (1000.0, 1.19..1.2)] {
            let mut lab = lab.clone();
            lab.ground();
            let load =
                lab.dynamic(2.0, -0.5, &with(lab.rect(1.0, 1.0), |def| (def.density, def.friction) = (density, 0.3)));
            assert_eq!(walk(&mut lab, walker, 2.0, 180), 0);
            assert!(reached.contains(&lab.position(walker).x), "it reached {}", lab.position(walker));
            near(lab.position(load).x - lab.position(walker).x, 0.8, 0.01);
        }
    });
}

#[test]
fn it_weighs_on_what_it_stands_on_and_is_moved_by_belts_and_walls() {
    with_each_walker(|lab, walker| {
        let mut sprung = lab.clone();
        let scales = sprung.dynamic(0.0, 0.25, &lab.rect(2.0, 0.5));
        sprung.edit(scales, |def| def.gravity_scale = 0.0);
        let guide =
            sprung.world.joint_at(JointKind::Prismatic { axis: Vec2::Y }, None, scales, lab.at(0.0, 0.25)).unwrap();
        sprung.world.add_joint(&guide.with_spring(1.0, 1.0)).unwrap();
        assert!(walk(&mut sprung, walker, 0.0, 300) <= 1);
        near(sprung.position(scales).y - 0.25, sprung.state(walker).mass * 10.0 / 39.48, 0.01);

        let mut lab = lab;
        let speed = 2.0 * lab.scale;
        lab.fixed(0.0, 0.5, &with(lab.rect(40.0, 1.0), |def| def.surface_speed = speed));
        lab.run(61);
        near(lab.position(walker).x, 2.0, 1e-3);
        let wall = lab.add(BodyKind::Kinematic, 4.0, -1.0, &lab.rect(1.0, 2.0));
        lab.throw(wall, -3.0, 0.0);
        let overlap =
            (0..120).map(|_| (lab.run(1), lab.position(walker).x + 0.8 - lab.position(wall).x).1).fold(0.0, max);
        assert_eq!(overlap, 0.0);
        near(lab.position(walker).x, -2.802, 0.002);
    });
}

#[test]
fn seen_from_above_it_slides_along_walls() {
    with_each_walker(|lab, walker| {
        let mut lab = lab.weightless();
        lab.edit(walker, |def| def.character.as_mut().unwrap().up = Vec2::ZERO);
        lab.ground();
        lab.throw(walker, 3.0, 4.0);
        lab.run(60);
        near_point(lab.position(walker), 3.0, -STANDING, 1.1e-3);
        assert!(!grounded(&lab, walker));
    });
}

#[test]
fn it_crosses_rough_terrain_without_leaving_the_ground_or_losing_speed() {
    with_each_walker(|lab, walker| {
        let heights =
            (0..200).map(|at| if at < 4 { 0.0 } else { [0.0, 0.3, 0.4, 0.1, 0.35, 0.0, -0.1][at % 7] * lab.scale });
        let chain =
            Shape::chain(heights.clone().zip(0..).map(|(height, at)| vec2(at as f32 * 0.5 * lab.scale, -height)));
        for terrain in [Shape::height_field(heights, 0.5 * lab.scale), chain] {
            let mut lab = lab.clone();
            lab.fixed(-1.0, 0.0, &ColliderDef::new(terrain));
            assert_eq!(walk(&mut lab, walker, 7.0, 600), 0);
            near(lab.position(walker).x, 70.0, 0.1);
        }
    });
}

#[test]
fn it_falls_off_a_ledge_and_when_its_ground_is_removed() {
    with_each_walker(|mut lab, walker| {
        let ledge = lab.fixed(0.0, 0.5, &lab.rect(2.0, 1.0));
        lab.fixed(0.0, 3.5, &lab.rect(20.0, 1.0));
        lab.run(5);
        let mut undermined = lab.clone();
        undermined.world.remove_body(ledge);
        assert!(!grounded(&undermined, walker));
        assert_eq!(walk(&mut undermined, walker, 0.0, 90), 46);
        assert!((38..48).contains(&walk(&mut lab, walker, 2.0, 120)));
        near_point(lab.position(walker), 4.0, 3.0 - STANDING, 0.01);
    });
}

#[test]
fn characters_block_each_other_and_set_off_sensors() {
    with_each_walker(|mut lab, walker| {
        lab.ground();
        lab.fixed(1.0, -1.0, &with(lab.circle(0.2), |def| def.sensor = true));
        let guard = lab.world.add_body(&lab.world.body_def(walker).unwrap().at(lab.at(3.0, -0.8))).unwrap();
        lab.world.add_collider(guard, &lab.rect(0.6, 1.6)).unwrap();
        assert_eq!(walk(&mut lab, walker, 4.0, 120), 0);
        near(lab.position(walker).x, 2.398, 0.002);
        assert_eq!(lab.position(guard).x, 3.0);
        assert_eq!([EventKind::SensorEnter, EventKind::SensorExit].map(|kind| lab.logged(kind).len()), [1, 1]);
    });
}
