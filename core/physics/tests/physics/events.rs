//! Events, sensors, filters and the list of a body's contacts.

use verbatick_physics::*;

use crate::lab::*;

#[test]
fn a_landing_begins_a_contact_and_a_jump_ends_it() {
    in_both_units(|mut lab| {
        let ground = lab.ground();
        let ball = lab.dynamic(3.0, -5.5, &with(lab.circle(0.5), |def| def.user_data = 7));
        lab.run(200);
        let kinds: Vec<_> = lab.log.iter().map(|event| event.kind).collect();
        assert_eq!(kinds, [EventKind::ContactBegin, EventKind::Hit]);
        let begin = lab.log[0];
        assert_eq!((begin.a.body, begin.b.body, begin.b.user_data), (ground, ball, 7));
        near_point(begin.point / lab.scale, 3.0, 0.0, 0.01);
        near_point(begin.normal, 0.0, -1.0, 1e-6);
        near(begin.speed / lab.scale, 10.0, 0.2);
        near(begin.impulse / lab.scale, 10.0 * lab.state(ball).mass, 0.2);

        let touches: Vec<_> = lab.world.contacts_of(ball).collect();
        assert_eq!((touches.len(), touches[0].other.body, touches[0].normal), (1, ground, Vec2::Y));
        near(touches[0].impulse / lab.scale, 10.0 * DT * lab.state(ball).mass, 1e-3);
        near(touches[0].separation / lab.scale, 0.0, 1e-3);

        lab.throw(ball, 0.0, -2.0);
        lab.run(1);
        assert_eq!(lab.world.events().iter().map(|event| event.kind).collect::<Vec<_>>(), [EventKind::ContactEnd]);
        assert_eq!(lab.world.contacts_of(ball).count(), 0);
    });
}

#[test]
fn removing_one_of_three_bodies_in_a_sensor_sends_one_exit() {
    in_both_units(|lab| {
        let mut lab = lab.weightless();
        let zone = lab.fixed(0.0, 0.0, &with(lab.rect(10.0, 10.0), |def| def.sensor = true));
        let bodies = [-2.0, 0.0, 2.0]
            .map(|x| lab.dynamic(x, 0.0, &with(lab.circle(0.5), |def| def.user_data = (x + 5.0) as u64)));
        lab.run(90);
        assert_eq!(
            lab.log.iter().map(|event| (event.kind, event.a.body, event.b.body)).collect::<Vec<_>>(),
            bodies.map(|body| (EventKind::SensorEnter, zone, body))
        );
        lab.log.clear();
        lab.world.remove_body(bodies[1]);
        lab.run(5);
        assert_eq!(
            lab.log.iter().map(|event| (event.kind, event.b.body, event.b.user_data)).collect::<Vec<_>>(),
            [(EventKind::SensorExit, bodies[1], 5)]
        );
        let sensor = lab.world.colliders_of(zone).next().unwrap();
        assert_eq!(lab.world.inside_sensor(sensor).map(|party| party.body).collect::<Vec<_>>(), [bodies[0], bodies[2]]);
    });
}

#[test]
fn sensors_notice_whatever_moves_against_them() {
    use BodyKind::*;
    for (sensor_kind, other_kind) in [(Static, Kinematic), (Static, Dynamic), (Kinematic, Static), (Dynamic, Static)] {
        let mut lab = Lab::new(1.0).weightless();
        let sensor = lab.add(sensor_kind, 0.0, 0.0, &with(lab.circle(0.5), |def| def.sensor = true));
        let other = lab.add(other_kind, 2.0, 0.0, &lab.rect(1.0, 1.0));
        lab.throw(sensor, 5.0, 0.0);
        lab.throw(other, -5.0, 0.0);
        lab.run(60);
        let seen: Vec<_> = lab.log.iter().map(|event| (event.kind, event.a.body)).collect();
        assert_eq!(seen, [(EventKind::SensorEnter, sensor), (EventKind::SensorExit, sensor)]);
        near(lab.velocity(sensor).x - lab.velocity(other).x, 5.0, 0.0);
    }
}

#[test]
fn both_masks_must_agree() {
    for (mask, lands) in [(0b01, true), (0b10, false)] {
        let mut lab = Lab::new(1.0);
        lab.ground();
        let ball = lab.dynamic(0.0, -1.0, &with(lab.circle(0.5), |def| (def.category, def.mask) = (0b10, mask)));
        lab.run(60);
        assert_eq!(lab.position(ball).y < 0.0, lands);
    }
}

#[test]
fn a_contact_that_outlasts_a_change_of_shape_sends_nothing() {
    let mut lab = Lab::new(1.0);
    lab.ground();
    let body = lab.dynamic(0.0, -0.5, &lab.rect(1.0, 1.0));
    lab.run(10);
    lab.log.clear();
    let collider = lab.world.colliders_of(body).next().unwrap();
    lab.world.update_collider(collider, &lab.rect(3.0, 1.0)).unwrap();
    lab.run(10);
    assert_eq!((lab.log.len(), lab.state(body).mass), (0, 3.0));
    assert!(lab.world.remove_collider(collider));
    lab.run(1);
    assert_eq!((lab.log.len(), lab.log[0].kind, lab.log[0].b.collider), (1, EventKind::ContactEnd, collider));
}
