//! Motion against closed forms.

use std::f32::consts::PI;

use verbatick_math::{atan, exp, max, min, sin_cos};
use verbatick_physics::*;

use crate::lab::*;

#[test]
fn free_fall() {
    in_both_units(|mut lab| {
        let ball = lab.dynamic(0.0, 0.0, &lab.circle(0.5));
        let light = lab.dynamic(5.0, 0.0, &lab.circle(0.5));
        lab.edit(light, |def| def.gravity_scale = -0.5);
        lab.run(120);
        // Each of the 480 substeps moves by the speed at its end.
        near(lab.position(ball).y, 20.0 * 481.0 / 480.0, 1e-3);
        near(lab.velocity(ball).y, 20.0, 1e-3);
        near(lab.velocity(light).y, -10.0, 1e-3);
    });
}

#[test]
fn damping_is_exponential() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        let ball = lab.dynamic(0.0, 0.0, &lab.circle(0.5));
        let velocity = lab.at(10.0, 0.0);
        lab.edit(ball, |def| {
            (def.velocity, def.angular_velocity, def.linear_damping, def.angular_damping) = (velocity, 4.0, 2.0, 0.5);
        });
        lab.run(60);
        near(lab.velocity(ball).x, 10.0 * exp(-2.0), 1e-3);
        near(lab.state(ball).angular_velocity, 4.0 * exp(-0.5), 1e-3);
    });
}

#[test]
fn mass_and_inertia() {
    in_both_units(|mut lab| {
        let capsule_inertia = 2.0 * 5.0 / 12.0 + PI / 4.0 * (0.125 + 1.0 + 4.0 / (3.0 * PI));
        for (collider, mass, inertia) in [
            (lab.rect(2.0, 3.0), 6.0, 6.5),
            (lab.circle(2.0), 4.0 * PI, 8.0 * PI),
            (lab.capsule(1.0, 3.0), 2.0 + PI / 4.0, capsule_inertia),
        ] {
            let offset = lab.at(3.0, 1.0);
            let body = lab.dynamic(0.0, 0.0, &with(collider, |def| (def.density, def.offset) = (2.0, offset)));
            near(lab.state(body).mass, 2.0 * mass, 1e-4);
            near(lab.state(body).inertia / (lab.scale * lab.scale), 2.0 * inertia, 1e-3);
            near_point(lab.state(body).local_center / lab.scale, 3.0, 1.0, 1e-5);
        }
    });
}

#[test]
fn a_body_spins_about_its_centre_of_mass() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        let offset = lab.at(2.0, 0.0);
        let body = lab.dynamic(0.0, 0.0, &with(lab.circle(0.5), |def| def.offset = offset));
        lab.world.set_velocity(body, Vec2::ZERO, PI).unwrap();
        lab.run(60);
        near_point(lab.position(body), 4.0, 0.0, 1e-3);
    });
}

#[test]
fn forces_and_impulses() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        let body = lab.dynamic(0.0, 0.0, &lab.rect(2.0, 1.0));
        lab.world.apply_impulse_at(body, lab.at(0.0, 1.0), lab.at(1.0, 0.0)).unwrap();
        near(lab.velocity(body).y, 0.5, 1e-5);
        near(lab.state(body).angular_velocity, 1.2, 1e-5);
        lab.world.apply_force(body, lab.at(120.0, 0.0)).unwrap();
        lab.world.apply_torque(body, -60.0 * lab.scale * lab.scale).unwrap();
        lab.run(2);
        near(lab.velocity(body).x, 1.0, 1e-5);
        near(lab.state(body).angular_velocity, 0.0, 1e-5);

        lab.edit(body, |def| def.lock_rotation = true);
        lab.world.apply_angular_impulse(body, 5.0).unwrap();
        assert_eq!(lab.state(body).angular_velocity, 0.0);
    });
}

#[test]
fn collisions_keep_momentum() {
    in_both_units(|lab| {
        for restitution in [0.0, 0.5, 1.0] {
            for shape in [lab.circle(0.5), lab.rect(1.0, 1.0)] {
                let mut lab = lab.clone().weightless();
                let light = lab.dynamic(0.0, 0.0, &with(shape.clone(), |def| def.restitution = restitution));
                let heavy = lab.dynamic(2.03, 0.0, &with(shape, |def| def.density = 3.0));
                lab.throw(light, 4.0, 0.0);
                lab.run(60);
                near(lab.velocity(light).x + 3.0 * lab.velocity(heavy).x, 4.0, 1e-3);
                near(lab.velocity(heavy).x - lab.velocity(light).x, 4.0 * restitution, 0.03);
                near(lab.state(light).angular_velocity, 0.0, 0.05);
            }
        }
    });
}

#[test]
fn a_box_slides_once_the_slope_passes_its_static_friction() {
    in_both_units(|lab| {
        for (excess, slides) in [(-0.01, false), (0.01, true)] {
            let mut lab = lab.clone();
            let (sin, cos) = sin_cos(atan(0.5) + excess);
            lab.world.set_gravity(lab.at(10.0 * sin, 10.0 * cos)).unwrap();
            lab.ground();
            let body = lab.dynamic(
                0.0,
                -0.25,
                &with(lab.rect(1.0, 0.5), |def| (def.friction, def.static_friction) = (0.3, 0.5)),
            );
            lab.run(60);
            let speed = lab.velocity(body).x;
            lab.run(60);
            if slides {
                near(lab.velocity(body).x - speed, 10.0 * (sin - 0.3 * cos), 0.02);
            } else {
                near(lab.position(body).x, 0.0, 0.005);
            }
        }
    });
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    in_both_units(|mut lab| {
        lab.ground();
        let disc = lab.dynamic(0.0, -0.5, &lab.circle(0.5));
        let rough = lab.dynamic(-50.0, -0.5, &with(lab.circle(0.5), |def| def.rolling_resistance = 0.15));
        lab.throw(disc, 3.0, 0.0);
        lab.throw(rough, 3.0, 0.0);
        lab.run(60);
        near(lab.velocity(rough).x, 2.0 - 1.5 / 1.5, 0.02);
        lab.run(120);
        near(lab.velocity(disc).x, 2.0, 0.01);
        near(lab.state(disc).angular_velocity, 4.0, 0.02);
        near(lab.velocity(rough).x, 0.0, 1e-3);
    });
}

#[test]
fn platforms_and_conveyors_carry_what_stands_on_them() {
    in_both_units(|mut lab| {
        let platform = lab.add(BodyKind::Kinematic, 0.0, 0.5, &lab.rect(4.0, 1.0));
        let speed = 2.0 * lab.scale;
        lab.fixed(50.0, 0.5, &with(lab.rect(20.0, 1.0), |def| def.surface_speed = speed));
        let rider = lab.dynamic(0.0, -0.5, &lab.rect(1.0, 1.0));
        let parcel = lab.dynamic(50.0, -0.5, &lab.rect(1.0, 1.0));
        lab.throw(platform, 1.0, -0.5);
        lab.run(120);
        near_point(lab.position(platform), 2.0, -0.5, 1e-4);
        near_point(lab.velocity(rider), 1.0, -0.5, 1e-3);
        near_point(lab.velocity(parcel), 2.0, 0.0, 1e-3);
    });
}

#[test]
fn a_tower_stands_and_falls_asleep() {
    in_both_units(|mut lab| {
        lab.ground();
        let tower: Vec<_> = (0..10).map(|level| lab.dynamic(0.0, -0.5 - level as f32, &lab.rect(1.0, 1.0))).collect();
        lab.run(300);
        near_point(lab.position(tower[9]), 0.0, -9.5, 0.04);
        assert!(tower.iter().all(|&body| !lab.state(body).awake));
    });
}

#[test]
fn a_slow_drifter_does_not_fall_asleep() {
    let mut lab = Lab::new(1.0).weightless();
    let body = lab.dynamic(0.0, 0.0, &lab.circle(0.5));
    lab.throw(body, 0.01, 0.0);
    lab.run(600);
    near(lab.position(body).x, 0.1, 1e-4);
}

#[test]
fn a_perfect_ball_neither_gains_nor_loses_much_height() {
    in_both_units(|mut lab| {
        lab.ground();
        let ball = lab.dynamic(0.0, -5.5, &with(lab.circle(0.5), |def| def.restitution = 1.0));
        let (mut highest, mut lowest_apex) = (0.0, 5.0);
        for _ in 0..3600 {
            let rising = lab.velocity(ball).y < 0.0;
            lab.run(1);
            let height = -lab.position(ball).y - 0.5;
            highest = max(highest, height);
            if rising && lab.velocity(ball).y >= 0.0 {
                lowest_apex = min(lowest_apex, height);
            }
        }
        assert!(highest <= 5.0 && lowest_apex > 4.4, "apexes from {lowest_apex} to {highest}");
        assert_eq!(lab.logged(EventKind::Hit).len(), 30);
    });
}

#[test]
fn a_heavy_box_stacks_on_a_light_one() {
    in_both_units(|mut lab| {
        lab.ground();
        let light = lab.dynamic(0.0, -0.5, &lab.rect(1.0, 1.0));
        let heavy = lab.dynamic(0.0, -2.5, &with(lab.rect(1.0, 1.0), |def| def.density = 100.0));
        lab.run(300);
        near(lab.position(heavy).y, -1.5, 0.04);
        near(lab.position(heavy).x, lab.position(light).x, 0.1);
    });
}

#[test]
fn a_body_given_a_mass_while_static_has_it_when_dynamic() {
    in_both_units(|mut lab| {
        let body = lab.dynamic(0.0, 0.0, &lab.rect(1.0, 1.0));
        lab.edit(body, |def| def.kind = BodyKind::Static);
        lab.edit(body, |def| def.mass = Some(12.0));
        lab.run(10);
        assert_eq!((lab.position(body), lab.state(body).mass), (Vec2::ZERO, 0.0));
        lab.edit(body, |def| def.kind = BodyKind::Dynamic);
        assert_eq!(lab.state(body).mass, 12.0);
        near(lab.state(body).inertia / (lab.scale * lab.scale), 2.0, 1e-4);
        lab.run(6);
        near(lab.velocity(body).y, 1.0, 1e-4);
    });
}

#[test]
fn a_sleeper_wakes_when_pushed_struck_or_left_unsupported() {
    in_both_units(|mut lab| {
        let ground = lab.ground();
        let lower = lab.dynamic(0.0, -0.5, &lab.rect(1.0, 1.0));
        let upper = lab.dynamic(0.0, -1.5, &lab.rect(1.0, 1.0));
        let bystander = lab.dynamic(9.0, -0.5, &lab.rect(1.0, 1.0));
        lab.run(90);
        assert!(!lab.state(upper).awake);
        let after = |change: &dyn Fn(&mut Lab)| {
            let mut lab = lab.clone();
            change(&mut lab);
            lab.run(20);
            (lab.position(upper) - vec2(0.0, -1.5), lab.state(bystander).awake)
        };
        let (pushed, bystander_woke) = after(&|lab| lab.world.apply_impulse(upper, lab.at(2.0, 0.0)).unwrap());
        assert!(pushed.x > 0.1 && !bystander_woke);
        assert!(after(&|lab| lab.world.apply_force(upper, lab.at(120.0, 0.0)).unwrap()).0.x > 0.1);
        assert!(after(&|lab| assert!(lab.world.remove_body(lower))).0.y > 0.5);
        assert!(after(&|lab| assert!(lab.world.remove_body(ground))).0.y > 0.5);
        assert!(after(&|lab| lab.world.set_pose(ground, lab.at(0.0, 50.0), 0.0).unwrap()).0.y > 0.5);
        assert!(after(&|lab| lab.world.set_gravity(lab.at(0.0, -10.0)).unwrap()).0.y < -0.5);
        let lowered = after(&|lab| {
            lab.edit(ground, |def| def.kind = BodyKind::Kinematic);
            lab.throw(ground, 0.0, 1.0);
        });
        assert!(lowered.0.y > 0.3);
        let struck = after(&|lab| {
            let ball = lab.dynamic(-2.0, -1.6, &lab.circle(0.4));
            lab.throw(ball, 20.0, 0.0);
        });
        assert!(struck.0.x > 0.5);
    });
}

#[test]
fn a_tray_carries_more_bodies_than_there_are_colours() {
    in_both_units(|mut lab| {
        lab.ground();
        let tray = lab.dynamic(0.0, -0.5, &lab.rect(100.0, 1.0));
        let load: Vec<_> = (0..80).map(|at| lab.dynamic(at as f32 * 1.2 - 47.4, -1.6, &lab.rect(1.0, 1.0))).collect();
        lab.run(120);
        assert_eq!(lab.world.contacts_of(tray).count(), 81);
        load.iter().for_each(|&body| near(lab.position(body).y, -1.5, 0.005));
    });
}

#[test]
fn a_stack_stands_through_steps_of_changing_length() {
    let mut lab = Lab::new(1.0);
    lab.ground();
    let stack = [0.5, 1.5, 2.5, 3.5].map(|height| lab.dynamic(0.0, -height, &lab.rect(1.0, 1.0)));
    for step in 0..300 {
        lab.world.wake(stack[0]).unwrap();
        lab.world.step([1.0 / 30.0, 1.0 / 240.0, DT][step % 3]).unwrap();
    }
    near_point(lab.position(stack[3]), 0.0, -3.5, 0.03);
}

/// So many bodies are solved in several regions.
#[test]
fn every_stack_of_a_huge_world_rides_the_same_lift() {
    let mut lab = Lab::new(1.0);
    let lift = lab.add(BodyKind::Kinematic, 0.0, 0.5, &lab.rect(1400.0, 1.0));
    lab.throw(lift, 0.0, -0.5);
    let mut tops = Vec::new();
    for x in (0..3300).map(|at| (at - 1650) as f32 * 0.4) {
        let stack = [0.0, 1.0, 2.0, 3.0].map(|level| lab.dynamic(x, -0.125 - 0.25 * level, &lab.rect(0.3, 0.25)));
        lab.world.add_joint(&lab.world.joint_at(JointKind::Weld, stack[2], stack[3], vec2(x, -0.75)).unwrap()).unwrap();
        tops.push(stack[3]);
    }
    lab.run(30);
    tops.iter().for_each(|&top| near(lab.position(top).y, -0.875 - 0.25, 0.005));
    assert_eq!(lab.logged(EventKind::ContactBegin).len() - lab.logged(EventKind::ContactEnd).len(), 3 * 3300);
}
