//! Ids, refusals, snapshots and damaged saves.

use verbatick_physics::*;

use crate::lab::*;

#[test]
fn a_stale_id_never_names_a_new_body() {
    let mut lab = Lab::new(1.0);
    let old = lab.dynamic(0.0, 0.0, &lab.circle(1.0));
    let collider = lab.world.colliders_of(old).next().unwrap();
    assert!(lab.world.remove_body(old));
    let new = lab.dynamic(0.0, 0.0, &lab.circle(1.0));
    assert!(old != new && lab.world.body(old).is_none());
    assert!(!lab.world.remove_body(old) && !lab.world.remove_collider(collider));
    assert_eq!(lab.world.set_pose(old, Vec2::ZERO, 0.0), Err(Error::NoSuchBody));
}

#[test]
fn an_angle_is_kept_to_the_bit_until_the_body_turns() {
    let mut lab = Lab::new(1.0);
    let body = lab.dynamic(0.0, 0.0, &lab.rect(1.0, 1.0));
    lab.world.set_pose(body, Vec2::ZERO, 7.123).unwrap();
    lab.run(30);
    assert_eq!(lab.state(body).angle, 7.123);
}

#[test]
fn bad_input_changes_nothing() {
    let mut lab = Lab::new(1.0);
    let body = lab.dynamic(0.0, 0.0, &lab.circle(1.0));
    let before = save(&lab.world);
    let world = &mut lab.world;
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        assert!(world.add_body(&BodyDef::new(BodyKind::Dynamic).at(vec2(0.0, bad))).is_err());
        assert!(world.update_body(body, &with(BodyDef::new(BodyKind::Static), |def| def.mass = Some(bad))).is_err());
        assert!(
            world.add_collider(body, &with(ColliderDef::new(Shape::circle(1.0)), |def| def.friction = bad)).is_err()
        );
        assert!(world.set_pose(body, Vec2::ONE, bad).is_err());
        assert!(world.set_velocity(body, Vec2::ONE, bad).is_err());
        assert!(world.apply_impulse(body, vec2(bad, 0.0)).is_err());
        assert!(world.apply_force_at(body, Vec2::ONE, vec2(bad, 0.0)).is_err());
        assert!(world.set_gravity(vec2(bad, 0.0)).is_err());
    }
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        for shape in [Shape::circle(bad), Shape::rect(1.0, bad), Shape::capsule(bad, 1.0)] {
            assert!(world.add_collider(body, &ColliderDef::new(shape)).is_err());
        }
        assert!(world.step(bad).is_err());
        assert!(World::new(Settings::new(Vec2::ZERO, bad)).is_err());
    }
    let error = world.add_collider(body, &ColliderDef::new(Shape::circle(0.0))).unwrap_err();
    assert_eq!(error.to_string(), "radius is 0, but must be a positive number between 1e-6 and 1e9");
    assert_eq!(save(world), before);
}

fn pile(count: u32) -> Lab {
    let mut lab = Lab::new(1.0);
    lab.ground();
    for index in 0..count {
        let shapes = [lab.circle(0.4), lab.rect(0.8, 0.7), lab.capsule(0.5, 0.9)];
        let (x, y) = ((index % 5) as f32 + 0.07 * (index % 3) as f32, -0.6 - (index / 5) as f32);
        lab.dynamic(x, y, &shapes[index as usize % 3]);
    }
    lab
}

#[test]
fn a_copy_from_any_step_has_the_same_future() {
    let mut lab = pile(40);
    let mut copies = Vec::new();
    for step in 0..200 {
        if step % 23 == 0 {
            copies.extend([lab.world.clone(), load(&save(&lab.world)).unwrap()]);
        }
        lab.run(1);
        copies.iter_mut().for_each(|copy| copy.step(DT).unwrap());
    }
    assert!(copies.iter().all(|copy| save(copy) == save(&lab.world)));
}

#[test]
fn another_version_is_refused_by_name() {
    let mut bytes = save(&World::default());
    bytes[0] += 1;
    assert!(load(&bytes).unwrap_err().to_string().contains(&format!("has version {}", STATE_VERSION + 1)));
}

#[test]
fn damaged_bytes_are_refused_or_harmless() {
    let bytes = save(&crate::random::busy_world(4, 60));
    let mut refused = 0;
    for at in 0..bytes.len() {
        assert!(load(&bytes[..at]).is_err());
        for flip in [0x01, 0x40, 0xff] {
            let Ok(mut world) = load(&with(bytes.clone(), |bytes| bytes[at] ^= flip)) else {
                refused += 1;
                continue;
            };
            for _ in 0..3 {
                world.step(DT).unwrap();
            }
            load(&save(&world)).unwrap_or_else(|error| panic!("byte {at} ^ {flip:#x}: {error}"));
            for body in world.bodies().collect::<Vec<_>>() {
                assert!(world.remove_body(body));
            }
        }
    }
    assert!(refused > bytes.len() / 2);
}
