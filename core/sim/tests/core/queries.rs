use verbatick_core::*;
use verbatick_math::{Rect, Vec2, vec2};

use crate::{assert_near, blank, run, start};

#[test]
fn casts_and_overlaps_name_entities_and_obey_their_filters() {
    let mut sim = start(blank());
    let square = Collider::rect(20.0, 20.0);
    let [far, near, sensor] =
        [(200.0, square.clone().with_filter(2, 2)), (100.0, square.clone()), (50.0, square.sensor())]
            .map(|(x, collider)| sim.world_mut().spawn((Transform::at(vec2(x, 0.0)), collider)));
    run(&mut sim, 1);
    let (physics, right) = (Physics::of(sim.world()), vec2(360.0, 0.0));

    let hit = physics.cast_ray(Vec2::ZERO, right).unwrap();
    assert_eq!((hit.other, hit.normal), (near, Vec2::NEG_X));
    assert_near(hit.point, vec2(90.0, 0.0), 0.01);
    let first = |physics: Physics| physics.cast_ray(Vec2::ZERO, right).map(|hit| hit.other);
    assert_eq!(
        [physics.only(2), physics.without(near), physics.with_sensors()].map(first),
        [far, far, sensor].map(Some)
    );
    assert_eq!(physics.cast_ray_all(Vec2::ZERO, right).iter().map(|hit| hit.other).collect::<Vec<_>>(), [near, far]);
    let hit = physics.cast_shape(&Shape::circle(18.0), Vec2::ZERO, right).unwrap().unwrap();
    assert!((hit.fraction - 0.2).abs() < 1e-3, "{hit:?}");

    assert_eq!(physics.overlap_point(vec2(205.0, 5.0)), [far]);
    assert_eq!(physics.overlap_rect(Rect::new(0.0, 0.0, 300.0, 1.0)), [far, near]);
    let upright = Transform::at(vec2(100.0, 0.0)).with_angle(std::f32::consts::FRAC_PI_2);
    assert_eq!(physics.overlap_shape(&Shape::rect(400.0, 2.0), upright).unwrap(), [near]);
    assert!(physics.overlap_shape(&Shape::circle(0.0), Vec2::ZERO).unwrap_err().to_string().contains("radius is 0"));
    assert_eq!(physics.cast_ray(Vec2::NAN, right), None);
}
