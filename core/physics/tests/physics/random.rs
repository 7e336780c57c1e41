//! Random worlds under random edits.

use proptest::prelude::*;
use verbatick_math::Rng;
use verbatick_physics::*;

use crate::lab::*;

struct Dice {
    rng: Rng,
    /// How often a number is absurd, though allowed.
    wildness: f32,
}

impl Dice {
    fn chance(&mut self, share: f32) -> bool {
        self.rng.range(0.0..1.0) < share
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.rng.range(0..items.len() as u32) as usize].clone())
    }

    fn size(&mut self) -> f32 {
        if self.chance(self.wildness) { self.pick(&[1e-6, 1e-3, 1e4, 1e9]).unwrap() } else { self.rng.range(0.2..2.0) }
    }

    fn number(&mut self) -> f32 {
        self.size() * self.rng.range(-1.0..1.0)
    }

    fn vector(&mut self, scale: f32) -> Vec2 {
        vec2(self.number(), self.number()) * scale
    }

    fn body(&mut self) -> BodyDef {
        use BodyKind::*;
        let mut def =
            BodyDef::new(self.pick(&[Static, Kinematic, Dynamic, Dynamic, Dynamic]).unwrap()).at(self.vector(3.0));
        (def.angle, def.bullet, def.lock_rotation) = (self.number(), self.chance(0.2), self.chance(0.1));
        if self.chance(0.5) {
            (def.velocity, def.angular_velocity, def.gravity_scale) = (self.vector(8.0), self.number(), self.number());
        }
        (def.mass, def.character) =
            (self.chance(0.1).then(|| self.size()), self.chance(0.1).then(|| Character::new(self.size())));
        def
    }

    fn collider(&mut self) -> ColliderDef {
        let points = [(); 4].map(|()| self.vector(1.0));
        let shapes = [
            Shape::circle(self.size()),
            Shape::rect(self.size(), self.size()),
            Shape::capsule(self.size(), self.size()),
            Shape::rounded_polygon(points, self.size() * 0.1),
            Shape::polygon(points),
            Shape::chain(points),
            Shape::height_field(points.map(|point| point.x), self.size()),
            Shape::tiles(vec2(self.size(), self.size()), 3, [(); 6].map(|()| self.chance(0.6))),
        ];
        let mut def = ColliderDef::new(self.pick(&shapes).unwrap());
        (def.offset, def.density, def.friction) = (self.vector(0.3), self.size(), self.size());
        (def.sensor, def.one_way) = (self.chance(0.15), self.chance(0.15));
        if self.chance(0.3) {
            (def.restitution, def.rolling_resistance, def.surface_speed) =
                (self.size() * 0.5, self.size(), self.number());
        }
        def
    }

    fn joint(&mut self, a: Option<BodyId>, b: BodyId) -> JointDef {
        use JointKind::*;
        let (axis, size) = (self.vector(1.0), self.size());
        let kinds = [
            Revolute,
            Prismatic { axis },
            Distance { length: size },
            Weld,
            Wheel { axis },
            Motor { velocity: axis, max_force: size },
            Mouse { max_force: size },
        ];
        let mut def = JointDef::new(self.pick(&kinds).unwrap(), a, b);
        (def.anchor_a, def.anchor_b, def.collide) = (self.vector(1.0), self.vector(1.0), self.chance(0.5));
        def.limits = self.chance(0.3).then(|| Limits::new(-self.size(), self.size()));
        def.motor = self.chance(0.3).then(|| verbatick_physics::Motor::new(self.number(), self.size()));
        def.spring = self.chance(0.3).then(|| Spring::new(self.size(), self.size()));
        def.break_force = self.chance(0.3).then(|| 100.0 * self.size());
        def
    }

    /// Makes one random call, and returns what could be seen of it.
    fn call(&mut self, world: &mut World) -> Result<String, Error> {
        let bodies: Vec<_> = world.bodies().collect();
        let (choice, body, other) = (self.rng.range(0..32u32), self.pick(&bodies), self.pick(&bodies));
        let Some(body) = body.filter(|_| choice > 3) else {
            let body = world.add_body(&self.body())?;
            return Ok(format!("{:?}", world.add_collider(body, &self.collider())));
        };
        let collider = self.pick(&world.colliders_of(body).collect::<Vec<_>>()).ok_or(Error::NoSuchCollider);
        let joint = self.pick(&world.joints().collect::<Vec<_>>()).ok_or(Error::NoSuchJoint);
        match choice {
            4 => assert!(world.remove_body(body)),
            5 => world.update_body(body, &self.body())?,
            6 => drop(world.add_collider(body, &self.collider())?),
            7 => world.update_collider(collider?, &self.collider())?,
            8 => assert!(world.remove_collider(collider?)),
            9 => world.set_tile(collider?, self.rng.range(0..3), self.rng.range(0..2), self.chance(0.5))?,
            10 | 11 => drop(world.add_joint(&self.joint(other, body))?),
            12 => world.update_joint(joint?, &self.joint(None, body))?,
            13 => assert!(world.remove_joint(joint?)),
            14 => world.set_pose(body, self.vector(3.0), self.number())?,
            15 => world.apply_impulse_at(body, self.vector(20.0), self.vector(3.0))?,
            16 => world.apply_force_at(body, self.vector(20.0), self.vector(3.0))?,
            17 => world.explode(self.vector(3.0), self.size(), self.size(), Filter::default())?,
            18 => drop(world.drop_through(body)?),
            19 => world.step(self.size() * DT)?,
            20 => (0..40).try_for_each(|_| world.step(DT))?,
            _ => world.step(DT)?,
        }
        let ray = world.cast_ray_all(self.vector(3.0), self.vector(9.0), Filter::default());
        let touches: Vec<_> = world.contacts_of(body).collect();
        Ok(format!("{:?} {:?} {touches:?} {ray:?} {:?}", world.body(body), world.events(), world.character(body)))
    }
}

/// A world with every kind of thing in it.
pub(crate) fn busy_world(seed: u64, calls: u32) -> World {
    let (mut world, mut dice) = (World::default(), Dice { rng: Rng::new(seed), wildness: 0.0 });
    (0..calls).for_each(|_| drop(dice.call(&mut world)));
    world
}

proptest! {
    #![proptest_config(cases(150))]

    /// Loading refuses what is not finite, so this also shows that worlds stay finite.
    #[test]
    fn a_world_saved_and_loaded_before_any_call_has_the_same_future(seed: u64, wildness in prop::sample::select(&[0.0, 0.0, 0.02, 0.2])) {
        let mut lab = Lab::new(1.0);
        lab.fixed(0.0, 5.0, &lab.rect(200.0, 1.0));
        let (mut original, mut restored) = (lab.world.clone(), lab.world);
        let mut dice = [(); 2].map(|()| Dice { rng: Rng::new(seed), wildness });
        for call in 0..200 {
            let seen = dice[0].call(&mut original);
            prop_assert_eq!(&seen, &dice[1].call(&mut restored), "at call {}", call);
            prop_assert!(!seen.as_ref().is_ok_and(|seen| seen.contains("NaN")), "{seen:?}");
            let bytes = save(&restored);
            prop_assert!(save(&original) == bytes, "at call {call}");
            restored = load(&bytes).map_err(|error| TestCaseError::fail(format!("at call {call}: {error}")))?;
        }
    }
}

#[test]
fn debug_lines_show_shapes_contacts_joints_and_velocities() {
    let mut lab = Lab::new(1.0);
    lab.ground();
    let capsule = lab.dynamic(0.0, -0.5, &lab.capsule(3.0, 1.0));
    lab.dynamic(90.0, -0.5, &lab.circle(0.5));
    lab.world
        .add_joint(&with(JointDef::new(JointKind::Mouse { max_force: 0.0 }, None, capsule), |def| {
            def.anchor_a.y = -3.0
        }))
        .unwrap();
    lab.throw(capsule, 2.0, 0.0);
    lab.run(1);
    let lines = lab.world.debug_lines(Rect::new(-5.0, -5.0, 10.0, 10.0));
    let length =
        |kind| lines.iter().filter(|line| line.kind == kind).map(|line| line.from.distance(line.to)).sum::<f32>();
    near(length(DebugKind::Static), 402.0, 1e-3);
    near(length(DebugKind::Awake), 4.0 + std::f32::consts::PI, 0.01);
    near(length(DebugKind::Contact), 0.2, 1e-5);
    near(length(DebugKind::Joint), 2.5, 1e-2);
    near(length(DebugKind::Velocity), 0.19, 1e-3);
}

/// Every platform and build must reach this hash. A change that moves it changes games' replays as well.
#[test]
fn a_busy_world_has_its_pinned_hash() {
    let bytes = save(&busy_world(11, 1200));
    let hash = bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    assert_eq!(format!("{hash:016x}"), "41604d491cde618a");
}
