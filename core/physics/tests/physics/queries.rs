//! Casts, overlaps and explosions.

use verbatick_math::{Rng, min};
use verbatick_physics::*;

use crate::lab::*;

#[test]
fn rays_find_colliders_in_order() {
    in_both_units(|mut lab| {
        let far = lab.fixed(9.0, 0.0, &with(lab.rect(2.0, 2.0), |def| def.category = 2));
        let ball = lab.dynamic(5.0, 0.6, &lab.circle(1.0));
        let zone = lab.fixed(2.0, 0.0, &with(lab.rect(1.0, 1.0), |def| def.sensor = true));
        lab.dynamic(0.2, 0.0, &lab.circle(0.5));
        let (all, motion) = (Filter::default(), lab.at(10.0, 0.0));
        let first = |filter| lab.world.cast_ray(Vec2::ZERO, motion, filter).unwrap().unwrap();
        let hit = first(all);
        assert_eq!(hit.other.body, ball);
        near(hit.fraction, 0.42, 1e-6);
        near_point(hit.point / lab.scale, 4.2, 0.0, 1e-5);
        near_point(hit.normal, -0.8, -0.6, 1e-4);
        assert_eq!(
            [all.only(2), all.without(ball), all.with_sensors()].map(|filter| first(filter).other.body),
            [far, far, zone]
        );
        let hits = lab.world.cast_ray_all(Vec2::ZERO, motion, all.with_sensors()).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.other.body).collect::<Vec<_>>(), [zone, ball, far]);
        assert_eq!(lab.world.cast_ray(Vec2::ZERO, lab.at(4.19, 0.0), all), Ok(None));
        assert_eq!(lab.world.cast_ray(Vec2::ZERO, Vec2::ZERO, all), Ok(None));
        assert!(lab.world.cast_ray(Vec2::ZERO, Vec2::NAN, all).is_err());
    });
}

#[test]
fn a_long_ray_does_not_slip_through_a_segment() {
    let mut lab = Lab::new(1.0);
    lab.fixed(0.0, 0.0, &ColliderDef::new(Shape::segment(vec2(-50.0, 3.0), vec2(50.0, -3.0))));
    for step in 1..200 {
        let origin = vec2(17.0, -97.3) * step as f32;
        let hit = lab.world.cast_ray(origin, origin * -1.7, Filter::default()).unwrap().unwrap();
        assert!(hit.normal.y < 0.0 && hit.point.length() < 0.01);
    }
}

#[test]
fn shapes_are_cast_and_overlapped() {
    in_both_units(|mut lab| {
        let ground = lab.ground();
        let ball = lab.dynamic(3.0, -1.0, &lab.circle(1.0));
        let (square, all) = (lab.rect(1.0, 1.0).shape, Filter::default());
        let hit = lab.world.cast_shape(&square, lab.at(0.0, -5.5), 0.0, lab.at(-2.0, 10.0), all).unwrap().unwrap();
        assert_eq!((hit.other.body, hit.normal), (ground, Vec2::NEG_Y));
        near(hit.fraction, 0.5, 1e-6);
        near_point(hit.point / lab.scale, -1.0, 0.0, 1e-3);
        let along = lab.world.cast_shape(&square, lab.at(0.0, -0.5), 0.0, lab.at(3.0, 0.0), all).unwrap().unwrap();
        assert_eq!(along.other.body, ball);
        near(along.fraction, 0.5, 1e-4);

        let bodies =
            |found: Result<Vec<Party>, Error>| found.unwrap().iter().map(|party| party.body).collect::<Vec<_>>();
        assert_eq!(bodies(lab.world.overlap_point(lab.at(3.6, -1.6), all)), [ball]);
        assert_eq!(bodies(lab.world.overlap_point(lab.at(3.8, -1.8), all)), []);
        assert_eq!(
            bodies(lab.world.overlap_rect(Rect::from_corners(lab.at(0.0, -1.0), lab.at(2.1, 1.0)), all)),
            [ground, ball]
        );
        lab.world.set_pose(ball, lab.at(40.0, -9.0), 0.0).unwrap();
        assert_eq!(lab.world.overlap_shape(&square, lab.at(40.0, -8.0), 0.3, all).unwrap()[0].body, ball);
    });
}

#[test]
fn rays_agree_with_a_closed_form_among_moving_balls() {
    let mut lab = Lab::new(1.0).weightless();
    let mut rng = Rng::new(5);
    let mut point = move || vec2(rng.range(-30.0..30.0), rng.range(-30.0..30.0));
    let mut balls = Vec::new();
    for round in 0..60 {
        for _ in 0..10 {
            let (at, velocity) = (point(), point());
            balls.push(lab.dynamic(at.x, at.y, &lab.circle(0.5)));
            lab.throw(balls[balls.len() - 1], velocity.x, velocity.y);
        }
        lab.world.remove_body(balls.swap_remove(round));
        lab.run(3);
        for _ in 0..20 {
            let (origin, motion) = (point(), point());
            let entry = |ball: &BodyId| {
                let offset = lab.position(*ball) - origin;
                let (along, aside) = (offset.dot(motion.normalize()), offset.perp_dot(motion.normalize()));
                Some((along - (0.25 - aside * aside).sqrt()) / motion.length()).filter(|time| *time >= 0.0)
            };
            let hit = lab.world.cast_ray(origin, motion, Filter::default()).unwrap();
            near(hit.map_or(1.0, |hit| hit.fraction), balls.iter().filter_map(entry).fold(1.0, min), 1e-3);
        }
    }
}

#[test]
fn an_explosion_fades_with_distance() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        let bodies = [(1.5, 0.0), (0.0, -3.5), (-4.6, 0.0)].map(|(x, y)| lab.dynamic(x, y, &lab.rect(1.0, 1.0)));
        lab.run(60);
        lab.world.explode(Vec2::ZERO, 4.0 * lab.scale, 8.0 * lab.scale, Filter::default()).unwrap();
        near_point(lab.velocity(bodies[0]), 6.0, 0.0, 1e-4);
        near_point(lab.velocity(bodies[1]), 0.0, -2.0, 1e-4);
        assert!(lab.state(bodies[0]).awake && !lab.state(bodies[2]).awake);
    });
}
