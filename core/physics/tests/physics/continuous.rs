//! Fast bodies, and one-way platforms.

use verbatick_physics::*;

use crate::lab::*;

#[test]
fn a_fast_ball_stops_at_a_thin_wall() {
    in_both_units(|lab| {
        let line = ColliderDef::new(Shape::segment(lab.at(-0.05, -5.0), lab.at(-0.05, 5.0)));
        for (kind, wall) in [(BodyKind::Static, lab.rect(0.1, 10.0)), (BodyKind::Kinematic, line)] {
            for start in 0..10 {
                let mut lab = lab.clone().weightless();
                lab.add(kind, 10.0, 0.0, &wall);
                let ball = lab.dynamic(0.37 * start as f32, 0.0, &lab.circle(0.05));
                lab.throw(ball, 200.0, 0.0);
                lab.run(30);
                near(lab.position(ball).x, 9.9, 0.005);
                near(lab.velocity(ball).x, 0.0, 0.01);
                assert_eq!(lab.logged(EventKind::Hit).len(), 1);
            }
        }
    });
}

#[test]
fn a_fast_wall_sweeps_up_a_sleeping_ball() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        let ball = lab.dynamic(10.0, 0.0, &lab.circle(0.05));
        let wall = lab.add(BodyKind::Kinematic, 0.0, 0.0, &lab.rect(0.1, 10.0));
        lab.run(60);
        lab.throw(wall, 170.0, 0.0);
        lab.run(10);
        assert!(lab.position(ball).x > lab.position(wall).x);
    });
}

#[test]
fn a_ball_knocked_on_within_a_step_stays_this_side_of_the_wall() {
    in_both_units(|lab| {
        for kind in [BodyKind::Static, BodyKind::Dynamic] {
            let mut lab = lab.clone().weightless();
            let wall = lab.add(kind, 1.0, 0.0, &with(lab.rect(0.1, 10.0), |def| def.density = 1e5));
            let ball = lab.dynamic(0.0, 0.0, &lab.circle(0.05));
            lab.edit(ball, |def| def.bullet = kind == BodyKind::Dynamic);
            let hammer = lab.dynamic(-0.2, 0.0, &lab.circle(0.05));
            lab.throw(hammer, 300.0, 0.0);
            lab.run(1);
            lab.world.remove_body(hammer);
            lab.run(10);
            near(lab.position(wall).x - lab.position(ball).x, 0.1, 0.01);
        }
    });
}

#[test]
fn spinning_shapes_never_leave_a_thin_room() {
    in_both_units(|mut lab| {
        let room = Shape::closed_chain(lab.points(&[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)]));
        lab.fixed(0.0, 0.0, &with(ColliderDef::new(room), |def| def.restitution = 0.9));
        let shapes = [lab.circle(0.05), lab.rect(0.6, 0.05), lab.capsule(0.1, 0.4), lab.rect(0.2, 0.2)];
        let bodies: Vec<_> =
            (0..16).map(|at| lab.dynamic((at % 4) as f32 - 1.5, (at / 4) as f32 - 1.5, &shapes[at % 4])).collect();
        let mut rng = verbatick_math::Rng::new(3);
        for _ in 0..40 {
            for &body in &bodies {
                let velocity = lab.at(rng.range(-150.0..150.0), rng.range(-150.0..150.0));
                lab.world.set_velocity(body, velocity, rng.range(-50.0..50.0)).unwrap();
            }
            lab.run(10);
        }
        for body in bodies {
            assert!(lab.position(body).abs().max_element() < 3.0, "{:?} is out", lab.state(body));
        }
    });
}

#[test]
fn a_sensor_notices_what_crosses_it_within_a_step() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        lab.fixed(5.0, 0.0, &with(lab.rect(0.1, 1.0), |def| def.sensor = true));
        for y in [0.0, 0.6] {
            let ball = lab.dynamic(0.0, y, &lab.circle(0.05));
            lab.throw(ball, 200.0, 0.0);
        }
        lab.run(10);
        assert_eq!(
            lab.log.iter().map(|event| event.kind).collect::<Vec<_>>(),
            [EventKind::SensorEnter, EventKind::SensorExit]
        );
    });
}

#[test]
fn a_one_way_platform_lets_bodies_in_from_the_side() {
    in_both_units(|lab| {
        for shape in [lab.rect(0.6, 0.6), lab.circle(0.3)] {
            for y in [-0.35, -0.2, 0.0, 0.3] {
                let mut lab = lab.clone().weightless();
                lab.fixed(0.0, 0.0, &one_way(lab.rect(4.0, 0.3)));
                let body = lab.dynamic(-5.0, y, &shape);
                lab.throw(body, 10.0, 0.0);
                lab.run(60);
                near_point(lab.position(body), 5.0, y, 1e-3);
                assert!(lab.log.is_empty());
            }
        }
    });
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_through() {
    in_both_units(|lab| {
        let line = ColliderDef::new(Shape::segment(lab.at(-2.0, -0.15), lab.at(2.0, -0.15)));
        for platform in [lab.rect(4.0, 0.3), line] {
            let mut lab = lab.clone();
            lab.fixed(0.0, 0.0, &one_way(platform));
            let jumper = lab.dynamic(0.0, 2.0, &lab.rect(0.6, 0.6));
            lab.throw(jumper, 0.0, -8.0);
            lab.run(45);
            assert!(lab.log.is_empty());
            lab.run(75);
            near(lab.position(jumper).y, -0.45, 0.005);

            let second = lab.dynamic(0.0, -8.0, &with(lab.rect(0.6, 0.6), |def| def.density = 10.0));
            lab.run(180);
            near(lab.position(jumper).y, -0.45, 0.01);
            near(lab.position(second).y, -1.05, 0.02);

            assert_eq!(lab.world.drop_through(second), Ok(false));
            assert_eq!(lab.world.drop_through(jumper), Ok(true));
            lab.run(60);
            assert!(lab.position(jumper).y > 4.0);
            near(lab.position(second).y, -0.45, 0.005);
        }
    });
}
