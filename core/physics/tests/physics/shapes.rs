//! Shapes, and manifolds against an independent separating-axis check.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use proptest::prelude::*;
use verbatick_math::{max, min, sin_cos};
use verbatick_physics::*;

use crate::lab::*;

fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = sin_cos(angle);
    vec2(cos, sin)
}

#[test]
fn degenerate_shapes_are_refused() {
    let lab = Lab::new(1.0);
    for shape in [
        Shape::polygon([]),
        Shape::polygon(lab.points(&[(0.0, 0.0), (1.0, 1.0), (3.0, 3.0)])),
        Shape::polygon(lab.points(&[(0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)])),
        Shape::polygon(lab.points(&[(0.0, 0.0), (1.0, f32::NAN), (1.0, 0.0)])),
        Shape::polygon((0..2000).map(|at| direction(at as f32 * TAU / 2000.0))),
        Shape::rounded_rect(1.0, 1.0, 0.7),
        Shape::segment(Vec2::ONE, Vec2::ONE),
        Shape::chain([Vec2::ONE, Vec2::ONE]),
        Shape::closed_chain([Vec2::ZERO, Vec2::ONE]),
        Shape::height_field([1.0], 1.0),
        Shape::height_field([1.0, 2.0], 0.0),
        Shape::tiles(Vec2::ONE, 2, [true; 3]),
        Shape::tiles(Vec2::ONE, 0, []),
        Shape::tiles(Vec2::X, 1, [true]),
    ] {
        let mut world = World::default();
        let body = world.add_body(&BodyDef::new(BodyKind::Dynamic)).unwrap();
        let before = save(&world);
        assert!(world.add_collider(body, &ColliderDef::new(shape.clone())).is_err());
        assert!(shape.check().is_err() && save(&world) == before, "{shape:?}");
    }
}

#[test]
fn a_rounded_rectangle_and_a_compound_weigh_what_they_should() {
    let mut lab = Lab::new(1.0);
    let rounded = lab.dynamic(0.0, 0.0, &ColliderDef::new(Shape::rounded_rect(4.0, 2.0, 0.5)));
    near(lab.state(rounded).mass, 8.0 - (1.0 - PI / 4.0), 1e-5);
    let dumbbell = lab.dynamic(0.0, 9.0, &lab.rect(1.0, 1.0));
    lab.world
        .add_collider(dumbbell, &with(lab.rect(1.0, 1.0), |def| (def.offset, def.density) = (vec2(4.0, 0.0), 3.0)))
        .unwrap();
    near_point(lab.state(dumbbell).local_center, 3.0, 0.0, 1e-6);
    near(lab.state(dumbbell).inertia, 4.0 / 6.0 + 9.0 + 3.0, 1e-4);
}

#[test]
fn a_concave_cup_holds_a_ball_and_lands_with_one_event() {
    in_both_units(|mut lab| {
        let ground = lab.ground();
        let outline =
            [(-2.0, 0.0), (2.0, 0.0), (2.0, -2.0), (1.5, -2.0), (1.5, -0.5), (-1.5, -0.5), (-1.5, -2.0), (-2.0, -2.0)];
        let cup = lab.dynamic(0.0, -0.5, &lab.polygon(&outline));
        let ball = lab.dynamic(0.3, -4.0, &lab.circle(0.5));
        lab.run(200);
        near(lab.state(cup).mass, 3.5, 1e-4);
        near(lab.position(ball).y, -1.0, 0.01);
        assert_eq!(lab.logged(EventKind::ContactBegin).iter().filter(|event| event.a.body == ground).count(), 1);
    });
}

#[test]
fn a_ball_settles_in_the_valley_of_a_height_field() {
    in_both_units(|mut lab| {
        let terrain = Shape::height_field([4.0, 3.0, 2.0, 3.0, 4.0].map(|height| height * lab.scale), lab.scale);
        lab.fixed(0.0, 0.0, &ColliderDef::new(terrain));
        let ball = lab.dynamic(0.7, -6.0, &lab.circle(0.25));
        lab.run(400);
        near_point(lab.position(ball), 2.0, -2.0 - 0.25 * 2f32.sqrt(), 0.005);
    });
}

#[test]
fn tiles_are_edited_under_a_sleeping_body() {
    in_both_units(|mut lab| {
        let solid = (0..120).map(|at| at / 40 != 1);
        let level = lab.fixed(0.0, 0.0, &ColliderDef::new(Shape::tiles(lab.at(1.0, 1.0), 40, solid)));
        let grid = lab.world.colliders_of(level).next().unwrap();
        let body = lab.dynamic(17.5, -0.4, &lab.rect(0.8, 0.8));
        lab.run(90);
        lab.log.clear();
        lab.world.set_tile(grid, 20, 0, false).unwrap();
        lab.run(90);
        assert!(lab.log.is_empty() && !lab.state(body).awake);

        lab.world.set_tile(grid, 17, 0, false).unwrap();
        lab.world = load(&save(&lab.world)).unwrap();
        lab.run(90);
        near_point(lab.position(body), 17.5, 1.6, 0.005);
        lab.world.set_tile(grid, 20, 0, true).unwrap();
        let holes: Vec<_> = (0..40).filter(|&column| !lab.world.tile(grid, column, 0).unwrap()).collect();
        assert_eq!(holes, [17]);
        assert_eq!(lab.world.set_tile(grid, 40, 0, true), Err(Error::NoSuchTile { column: 40, row: 0 }));
    });
}

/// The widest gap along any edge normal, or any line between two vertices.
fn separation(a: &[Vec2], b: &[Vec2]) -> f32 {
    let normals =
        [a, b].into_iter().flat_map(|side| (0..side.len()).map(|at| (side[at] - side[(at + 1) % side.len()]).perp()));
    let diagonals = a.iter().flat_map(|&from| b.iter().map(move |&to| to - from));
    let axes = normals.chain(diagonals).filter_map(Vec2::try_normalize).flat_map(|axis| [axis, -axis]);
    let lowest = |points: &[Vec2], axis: Vec2| points.iter().map(|point| point.dot(axis)).fold(f32::MAX, min);
    axes.map(|axis| lowest(b, axis) + lowest(a, -axis)).fold(f32::MIN, max)
}

/// A shape, with its core and radius. Sizes are in quarters, so that shapes often touch exactly.
fn convex() -> impl Strategy<Value = (Shape, Vec<Vec2>, f32)> {
    (0..6, 1..5, 1..5, 3..9usize).prop_map(|(kind, x, y, sides)| {
        let half = vec2(x as f32, y as f32) * 0.25;
        let corners = vec![-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)];
        let ring: Vec<_> = (0..sides).map(|at| direction(at as f32 * TAU / sides as f32) * half).collect();
        let tips = vec![vec2(-half.x, 0.0), vec2(half.x, 0.0)];
        match kind {
            0 => (Shape::circle(half.x), vec![Vec2::ZERO], half.x),
            1 => (Shape::capsule(2.0 * half.x + 0.5, 0.5), tips, 0.25),
            2 => (Shape::polygon(ring.clone()), ring, 0.0),
            3 => (Shape::rounded_polygon(corners.clone(), 0.25), corners, 0.25),
            4 => (Shape::segment(tips[0], tips[1]), tips, 0.0),
            _ => (Shape::rect(2.0 * half.x, 2.0 * half.y), corners, 0.0),
        }
    })
}

fn placement() -> impl Strategy<Value = (Vec2, f32)> {
    prop_oneof![
        (-8..9, -8..9, 0..8).prop_map(|(x, y, eighths)| (vec2(x as f32, y as f32) * 0.25, eighths as f32 * FRAC_PI_4)),
        (-2.0f32..2.0, -2.0f32..2.0, -PI..PI).prop_map(|(x, y, angle)| (vec2(x, y), angle)),
    ]
}

proptest! {
    #![proptest_config(cases(6000))]

    #[test]
    fn manifolds_agree_with_separating_axes(a in convex(), b in convex(), (position, angle) in placement()) {
        prop_assume!(position != Vec2::ZERO);
        let placed: Vec<_> = b.1.iter().map(|&point| direction(angle).rotate(point) + position).collect();
        let gap = separation(&a.1, &placed) - a.2 - b.2;

        let mut lab = Lab::new(1.0).weightless();
        let fixed = lab.fixed(0.0, 0.0, &ColliderDef::new(a.0));
        let overlaps = !lab.world.overlap_shape(&b.0, position, angle, Filter::default()).unwrap().is_empty();
        prop_assert!(gap.abs() < 3e-4 || overlaps == (gap < 0.0), "the gap is {gap}");

        let body = lab.dynamic(0.0, 0.0, &ColliderDef::new(b.0));
        lab.world.set_pose(body, position, angle).unwrap();
        lab.world.step(1e-6).unwrap();
        let Some(touch) = lab.world.contacts_of(fixed).next() else {
            prop_assert!(gap > -3e-4, "no contact at a gap of {gap}");
            return Ok(());
        };
        // The normal must be one along which the shapes overlap least, and no point may be deeper than that.
        let extreme = |points: &[Vec2], axis: Vec2| points.iter().map(|point| point.dot(axis)).fold(f32::MAX, min);
        let along_normal = extreme(&placed, touch.normal) + extreme(&a.1, -touch.normal) - a.2 - b.2;
        prop_assert!((along_normal - gap).abs() < 1e-3, "{along_normal} along {}, but the gap is {gap}", touch.normal);
        prop_assert!(touch.separation > gap - 1e-3 && touch.separation < 1e-3, "{} at a gap of {gap}", touch.separation);
        prop_assert!(gap < -0.05 || (touch.separation - gap).abs() < 0.01, "{} at a gap of {gap}", touch.separation);
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn an_outline_is_cut_up_without_gain_or_loss(radii in prop::collection::vec(1..6, 3..40), backward: bool) {
        let count = radii.len();
        let mut points: Vec<_> = (0..count).map(|at| direction(at as f32 * TAU / count as f32) * radii[at] as f32).collect();
        let area: f32 = (0..count).map(|at| 0.5 * points[at].perp_dot(points[(at + 1) % count])).sum();
        if backward {
            points.reverse();
        }
        let mut lab = Lab::new(1.0);
        let body = lab.dynamic(0.0, 0.0, &ColliderDef::new(Shape::polygon(points.clone())));
        prop_assert!((lab.state(body).mass - area).abs() < 1e-4 * area);
        for at in 0..count {
            let edge = points[at].lerp(points[(at + 1) % count], 0.43);
            let holds = |point| !lab.world.overlap_point(point, Filter::default()).unwrap().is_empty();
            prop_assert!(holds(edge * 0.97) && !holds(edge * 1.03));
        }
    }
}
