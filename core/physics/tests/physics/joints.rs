//! Joints against closed forms.

use std::f32::consts::{FRAC_PI_2, TAU};

use verbatick_math::{max, sin_cos};
use verbatick_physics::*;

use crate::lab::*;

/// A 1 kg box, 1 m wide, at (`x`, 0), and a joint from the world to it at the origin.
fn hung(lab: &mut Lab, kind: JointKind, x: f32) -> (BodyId, JointDef) {
    let body = lab.dynamic(x, 0.0, &lab.rect(1.0, 1.0));
    (body, lab.world.joint_at(kind, None, body, Vec2::ZERO).unwrap())
}

/// The mean time between rises of `value` through zero, over ten seconds.
fn period(lab: &mut Lab, value: impl Fn(&Lab) -> f32) -> f32 {
    let mut rises = Vec::new();
    for step in 0..600 {
        let before = value(lab);
        lab.run(1);
        if before < 0.0 && value(lab) >= 0.0 {
            rises.push((step as f32 + before / (before - value(lab))) * DT);
        }
    }
    (rises[rises.len() - 1] - rises[0]) / (rises.len() - 1) as f32
}

#[test]
fn a_pendulum_has_its_period() {
    in_both_units(|lab| {
        let (sin, cos) = sin_cos(0.1);
        // A bare hinge, one on the general path, and a rod, which leaves the bob's own inertia out.
        for (variant, inertia) in [(0, 4.0 + 1.0 / 6.0), (1, 4.0 + 1.0 / 6.0), (2, 4.0f32)] {
            let mut lab = lab.clone();
            let bob = lab.dynamic(2.0 * sin, 2.0 * cos, &lab.rect(1.0, 1.0));
            let hinge = lab.world.joint_at(JointKind::Revolute, None, bob, Vec2::ZERO).unwrap();
            let rod = JointDef::new(JointKind::Distance { length: 2.0 * lab.scale }, None, bob);
            lab.world.add_joint(&[hinge, hinge.with_limits(-1.0, 1.0), rod][variant]).unwrap();
            near(
                period(&mut lab, |lab| lab.position(bob).x),
                TAU * (inertia / 20.0).sqrt() * (1.0 + 0.01 / 16.0),
                0.003,
            );
            let swing = (0..200).map(|_| (lab.run(1), lab.position(bob).x).1).fold(0.0, max);
            near(swing, 2.0 * sin, 0.004);
        }
    });
}

#[test]
fn springs_have_their_frequency() {
    in_both_units(|lab| {
        let axis = Vec2::X;
        for kind in
            [JointKind::Distance { length: 2.0 * lab.scale }, JointKind::Prismatic { axis }, JointKind::Wheel { axis }]
        {
            let mut lab = lab.clone().weightless();
            let rest = if matches!(kind, JointKind::Distance { .. }) { 2.0 } else { 0.0 };
            let body = lab.dynamic(rest + 0.8, 0.0, &with(lab.rect(1.0, 1.0), |def| def.density = 7.0));
            lab.world.add_joint(&JointDef::new(kind, None, body).with_spring(1.0, 0.0)).unwrap();
            near(period(&mut lab, |lab| lab.position(body).x - rest), 1.0, 0.002);
        }
        for kind in [JointKind::Revolute, JointKind::Weld] {
            let mut lab = lab.clone().weightless();
            let (body, def) = hung(&mut lab, kind, 0.0);
            lab.world.add_joint(&def.with_spring(0.5, 0.0)).unwrap();
            lab.world.set_velocity(body, Vec2::ZERO, 3.0).unwrap();
            near(period(&mut lab, |lab| lab.state(body).angle), 2.0, 0.004);
        }
    });
}

#[test]
fn a_hinge_stops_at_its_limit_and_reports_its_load() {
    in_both_units(|mut lab| {
        let (body, def) = hung(&mut lab, JointKind::Revolute, 1.0);
        let joint = lab.world.add_joint(&def.with_limits(-0.2, 0.5)).unwrap();
        lab.run(240);
        let state = lab.world.joint(joint).unwrap();
        near(state.angle, 0.5, 0.005);
        near_point(state.force / lab.scale, 0.0, -10.0, 0.05);
        near(state.torque / (lab.scale * lab.scale), -10.0 * sin_cos(0.5).1, 0.05);
        assert!(!lab.state(body).awake);
        assert!(lab.world.remove_joint(joint) && lab.state(body).awake);
    });
}

#[test]
fn motors_reach_their_speed_within_their_strength() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        let (wheel, def) = hung(&mut lab, JointKind::Revolute, 0.0);
        let joint = lab.world.add_joint(&def.with_motor(4.0, 0.5 * lab.scale * lab.scale)).unwrap();
        let piston = lab.dynamic(9.0, 0.0, &lab.rect(1.0, 1.0));
        let slider =
            lab.world.joint_at(JointKind::Prismatic { axis: vec2(3.0, 4.0) }, None, piston, lab.at(8.0, 0.0)).unwrap();
        lab.world
            .add_joint(&slider.with_motor(2.0 * lab.scale, 1.5 * lab.scale).with_limits(0.0, 5.0 * lab.scale))
            .unwrap();
        lab.run(60);
        near(lab.state(wheel).angular_velocity, 3.0, 1e-3);
        near_point(lab.velocity(piston), 0.9, 1.2, 0.01);
        lab.run(240);
        near(lab.state(wheel).angular_velocity, 4.0, 1e-4);
        near_point(lab.position(piston), 12.0, 4.0, 0.005);
        near(lab.state(piston).angle, 0.0, 1e-3);
        lab.world.update_joint(joint, &def.with_motor(-1.0, 1e6)).unwrap();
        lab.run(1);
        near(lab.state(wheel).angular_velocity, -1.0, 1e-4);
    });
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    in_both_units(|mut lab| {
        let body = lab.dynamic(0.0, 1.0, &lab.circle(0.5));
        let length = 3.0 * lab.scale;
        lab.world
            .add_joint(&JointDef::new(JointKind::Distance { length }, None, body).with_limits(0.0, length))
            .unwrap();
        lab.run(30);
        near(lab.velocity(body).y, 5.0, 1e-3);
        lab.run(90);
        near_point(lab.position(body), 0.0, 3.0, 0.002);
    });
}

#[test]
fn a_weld_holds_until_it_breaks() {
    in_both_units(|lab| {
        let units = [lab.scale, lab.scale * lab.scale];
        for (force, torque, breaks) in [(20.0, 40.0, false), (9.0, 40.0, true), (20.0, 19.0, true)] {
            let mut lab = lab.clone();
            let (body, mut def) = hung(&mut lab, JointKind::Weld, 2.0);
            (def.break_force, def.break_torque) = (Some(force * units[0]), Some(torque * units[1]));
            let joint = lab.world.add_joint(&def).unwrap();
            let broken: Vec<_> = (0..60).flat_map(|_| (lab.run(1), lab.world.broken_joints().to_vec()).1).collect();
            assert_eq!(broken.iter().map(|broken| broken.id).collect::<Vec<_>>(), &[joint][..breaks.into()]);
            assert_eq!((lab.world.joint(joint).is_none(), lab.position(body).y > 0.002), (breaks, breaks));
        }
    });
}

#[test]
fn an_impulse_loads_a_joint_as_a_force_over_one_step_would() {
    in_both_units(|lab| {
        for (kind, share) in
            [JointKind::Weld, JointKind::Revolute].into_iter().flat_map(|kind| [(kind, 0.8), (kind, 1.3)])
        {
            let mut lab = lab.clone();
            lab.world.set_gravity(Vec2::ZERO).unwrap();
            let (body, mut def) = hung(&mut lab, kind, 0.0);
            def.break_force = Some(600.0 * lab.scale);
            let joint = lab.world.add_joint(&def).unwrap();
            lab.world.apply_impulse(body, Vec2::Y * 10.0 * share * lab.scale).unwrap();
            lab.run(10);
            assert_eq!(lab.world.joint(joint).is_none(), share > 1.0, "{kind:?} at {share}");
        }
    });
}

#[test]
fn the_strongest_motor_stops_at_its_limit() {
    in_both_units(|mut lab| {
        let (_, def) = hung(&mut lab, JointKind::Revolute, 2.0);
        let joint = lab.world.add_joint(&def.with_limits(-0.2, 0.4).with_motor(2.0, 1e9)).unwrap();
        lab.run(120);
        near(lab.world.joint(joint).unwrap().angle, 0.4, 0.005);
    });
}

#[test]
fn a_car_drives_at_its_wheels_speed() {
    in_both_units(|mut lab| {
        lab.ground();
        let chassis = lab.dynamic(0.0, -1.0, &lab.rect(3.0, 0.6));
        for x in [-1.0, 1.0] {
            let wheel = lab.dynamic(x, -0.5, &lab.circle(0.5));
            let axle = lab.world.joint_at(JointKind::Wheel { axis: Vec2::Y }, chassis, wheel, lab.at(x, -0.5)).unwrap();
            lab.world.add_joint(&axle.with_spring(4.0, 0.7).with_motor(10.0, 3.0 * lab.scale * lab.scale)).unwrap();
        }
        lab.run(300);
        near_point(lab.velocity(chassis), 5.0, 0.0, 0.01);
        near(lab.position(chassis).y, -0.97, 0.02);
    });
}

#[test]
fn mouse_and_motor_joints_drag_within_their_force() {
    in_both_units(|lab| {
        let mut dragged = lab.clone();
        let (body, def) = hung(&mut dragged, JointKind::Mouse { max_force: 500.0 * lab.scale }, 0.0);
        let joint = dragged.world.add_joint(&def).unwrap();
        dragged.run(90);
        dragged.world.update_joint(joint, &with(def, |def| def.anchor_a = lab.at(3.0, -2.0))).unwrap();
        dragged.run(90);
        near_point(dragged.position(body), 3.0, -2.0 + 10.0 / (25.0 * TAU * TAU), 0.002);

        let mut lab = lab.weightless();
        let kind = JointKind::Motor { velocity: lab.at(0.0, 3.0), max_force: 2.0 * lab.scale };
        let (body, def) = hung(&mut lab, kind, 0.0);
        let joint = lab.world.add_joint(&def).unwrap();
        lab.run(60);
        near_point(lab.velocity(body), 0.0, 2.0, 1e-3);
        let kind = JointKind::Motor { velocity: Vec2::ZERO, max_force: 100.0 * lab.scale };
        let servo =
            with(def, |def| (def.kind, def.rest_angle) = (kind, FRAC_PI_2)).with_spring(2.0, 1.0).with_motor(0.0, 1e6);
        lab.world.update_joint(joint, &servo).unwrap();
        lab.run(120);
        near_point(lab.position(body), 0.0, 0.0, 0.002);
        near(lab.state(body).angle, FRAC_PI_2, 0.002);
    });
}

#[test]
fn joined_bodies_collide_again_once_parted() {
    let mut lab = Lab::new(1.0).weightless();
    let [a, b] = [0.0, 0.5].map(|x| lab.dynamic(x, 0.0, &lab.circle(0.5)));
    let def = lab.world.joint_at(JointKind::Prismatic { axis: Vec2::X }, a, b, Vec2::ZERO).unwrap();
    let joint = lab.world.add_joint(&def).unwrap();
    lab.run(60);
    assert_eq!(lab.position(b).x, 0.5);
    lab.world.update_joint(joint, &with(def, |def| def.collide = true)).unwrap();
    lab.run(60);
    near(lab.position(b).x - lab.position(a).x, 1.0, 0.01);
    lab.world.remove_body(a);
    assert_eq!((lab.world.joints().count(), lab.world.update_joint(joint, &def)), (0, Err(Error::NoSuchJoint)));
}

#[test]
fn a_moving_support_wakes_what_hangs_from_it() {
    let mut lab = Lab::new(1.0);
    let crane = lab.add(BodyKind::Kinematic, 0.0, 0.0, &lab.circle(0.1));
    let load = lab.dynamic(0.0, 2.0, &lab.circle(0.5));
    lab.world.add_joint(&JointDef::new(JointKind::Distance { length: 2.0 }, crane, load)).unwrap();
    lab.run(90);
    assert!(!lab.state(load).awake);
    lab.throw(crane, 0.0, -0.02);
    lab.run(300);
    near(lab.position(load).y, 1.9, 0.002);
}

#[test]
fn bad_joints_change_nothing() {
    let mut lab = Lab::new(1.0);
    let (body, hinge) = hung(&mut lab, JointKind::Revolute, 0.0);
    let before = save(&lab.world);
    for def in [
        JointDef::new(JointKind::Weld, body, body),
        JointDef::new(JointKind::Weld, None, body).with_motor(1.0, 1.0),
        JointDef::new(JointKind::Wheel { axis: Vec2::ZERO }, None, body),
        JointDef::new(JointKind::Distance { length: f32::NAN }, None, body),
        hinge.with_limits(1.0, -1.0),
        hinge.with_limits(0.0, 90.0),
        hinge.with_spring(0.0, 1.0),
        hinge.with_motor(1.0, -1.0),
    ] {
        assert!(lab.world.add_joint(&def).is_err() && save(&lab.world) == before, "{def:?}");
    }
}

#[test]
fn a_plank_bridge_bears_a_heavy_load_and_comes_to_rest() {
    in_both_units(|lab| {
        for brake in [None, Some(Motor::new(0.0, 0.1 * lab.scale * lab.scale))] {
            let mut lab = lab.clone();
            let planks: Vec<_> =
                (0..20).map(|at| Some(lab.dynamic(at as f32 + 0.5, 0.0, &lab.rect(1.0, 0.2)))).collect();
            // Without damping, waves would run along it for ever.
            planks.iter().for_each(|plank| lab.edit(plank.unwrap(), |def| def.linear_damping = 1.0));
            for at in 0..=20 {
                let (a, b) = if at % 20 == 0 { (None, planks[at.min(19)]) } else { (planks[at - 1], planks[at]) };
                let hinge = lab.world.joint_at(JointKind::Revolute, a, b.unwrap(), lab.at(at as f32, 0.0)).unwrap();
                lab.world.add_joint(&with(hinge, |def| def.motor = brake)).unwrap();
            }
            let load = lab.dynamic(10.0, -2.0, &with(lab.rect(1.5, 1.0), |def| def.density = 4.0));
            lab.run(1800);
            assert!(!lab.state(load).awake && lab.position(load).y < 1.2, "{:?}", lab.state(load));
            lab.world
                .joints()
                .for_each(|joint| near(lab.world.joint(joint).unwrap().translation / lab.scale, 0.0, 0.02));
        }
    });
}

#[test]
fn a_chain_swings_a_ball_fifty_times_as_heavy_as_a_link_without_gaining_energy() {
    in_both_units(|mut lab| {
        let mut last = None;
        for at in 0..=15 {
            let shape = if at < 15 { lab.rect(1.0, 0.2) } else { with(lab.rect(1.0, 1.0), |def| def.density = 10.0) };
            let link = lab.dynamic(at as f32 + 0.5, 0.0, &shape);
            let hinge = lab.world.joint_at(JointKind::Revolute, last.replace(link), link, lab.at(at as f32, 0.0));
            lab.world.add_joint(&hinge.unwrap()).unwrap();
        }
        for _ in 0..1200 {
            lab.run(1);
            let ball = lab.position(last.unwrap());
            assert!(ball.y > 0.0 && ball.length() < 15.5 * 1.1, "the ball is at {ball}");
        }
    });
}
