//! The saved form holds only what cannot be worked out. Loading checks that, and rebuilds the rest.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::body::Body;
use crate::character::Controller;
use crate::collide::Bounds;
use crate::collider::{Collider, Part};
use crate::contact::Contact;
use crate::events::Journal;
use crate::joint::Joint;
use crate::store::{Arena, Generations};
use crate::tiles::Grid;
use crate::{Settings, World};

/// The version of a [`World`]'s serialised form. A world saved under another version is refused.
pub const STATE_VERSION: u32 = 3;

/// Refuses another version before anything else is read.
struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(STATE_VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            STATE_VERSION => Ok(Self),
            other => Err(serde::de::Error::custom(format!(
                "the physics state has version {other}, but this build reads version {STATE_VERSION}"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct Saved<'a> {
    version: Version,
    settings: Settings,
    steps: u64,
    dt: f32,
    bodies: Cow<'a, Arena<Body>>,
    body_generations: Cow<'a, Generations>,
    colliders: Cow<'a, Arena<Collider>>,
    collider_generations: Cow<'a, Generations>,
    parts: Cow<'a, Arena<Part>>,
    grids: Vec<(u32, Grid)>,
    /// One for each part.
    bounds: Vec<Bounds>,
    contacts: Cow<'a, Arena<Contact>>,
    joints: Cow<'a, Arena<Joint>>,
    joint_generations: Cow<'a, Generations>,
    characters: Vec<(u32, Controller)>,
    awake: Vec<u32>,
    journal: Cow<'a, Journal>,
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved {
            version: Version,
            settings: self.settings,
            steps: self.steps,
            dt: self.dt,
            bodies: Cow::Borrowed(&self.bodies),
            body_generations: Cow::Borrowed(&self.body_generations),
            colliders: Cow::Borrowed(&*self.colliders),
            collider_generations: Cow::Borrowed(&self.collider_generations),
            parts: Cow::Borrowed(&*self.parts),
            grids: self.grids.iter().map(|(&collider, &grid)| (collider, grid)).collect(),
            bounds: self.parts.indices().map(|part| *self.broad.bounds(part)).collect(),
            contacts: Cow::Borrowed(&self.contacts),
            joints: Cow::Borrowed(&self.joints),
            joint_generations: Cow::Borrowed(&self.joint_generations),
            characters: self.characters.iter().map(|(&body, &controller)| (body, controller)).collect(),
            awake: self.awake.iter().collect(),
            journal: Cow::Borrowed(&self.journal),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let damaged = |cause| serde::de::Error::custom(format!("the physics state is damaged: {cause}"));
        restore(Saved::deserialize(deserializer)?).map_err(damaged)
    }
}

type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn ensure(holds: bool, what: &str, index: u32, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("{what} {index} {fault}").into()) }
}

fn all_finite(values: &[f32]) -> bool {
    values.iter().all(|value| value.is_finite())
}

fn restore(saved: Saved) -> Checked<World> {
    let mut world = World {
        steps: saved.steps,
        dt: saved.dt,
        bodies: saved.bodies.into_owned(),
        body_generations: saved.body_generations.into_owned(),
        colliders: Arc::new(saved.colliders.into_owned()),
        collider_generations: saved.collider_generations.into_owned(),
        parts: Arc::new(saved.parts.into_owned()),
        contacts: saved.contacts.into_owned(),
        joints: saved.joints.into_owned(),
        joint_generations: saved.joint_generations.into_owned(),
        journal: saved.journal.into_owned(),
        ..World::new(saved.settings)?
    };
    if world.dt != 0.0 {
        crate::step::check_dt(world.dt)?;
    }
    for body in saved.awake {
        ensure(world.bodies.contains(body) && world.awake.insert(body), "awake body", body, "is missing or repeated")?;
    }
    restore_colliders(&mut world, &saved.bounds)?;
    for (collider, grid) in saved.grids {
        grid.check()?;
        let fits = world.colliders.contains(collider) && world.colliders[collider].compound;
        ensure(fits && world.grids.insert(collider, grid).is_none(), "collider", collider, "cannot have this grid")?;
    }
    for (body, controller) in saved.characters {
        controller.check()?;
        let fits = world.bodies.contains(body) && world.characters.insert(body, controller).is_none();
        ensure(fits, "character", body, "has no body of its own")?;
        world.bodies[body].is_character = world.bodies[body].is_dynamic();
    }
    restore_bodies(&mut world)?;
    restore_joints(&mut world)?;
    restore_contacts(&mut world)?;
    for (event, index) in world.journal.published.iter().chain(&world.journal.pending).zip(0..) {
        let finite = event.point.is_finite() && event.normal.is_finite() && all_finite(&[event.speed, event.impulse]);
        ensure(finite, "event", index, "is not finite")?;
    }
    Ok(world)
}

fn restore_colliders(world: &mut World, bounds: &[Bounds]) -> Checked {
    for (index, collider) in world.colliders.iter() {
        ensure(world.bodies.contains(collider.body), "collider", index, "has no body")?;
        collider.check()?;
        world.body_colliders.add(collider.body, index);
    }
    let parts: Vec<_> = world.parts.indices().collect();
    if parts.len() != bounds.len() {
        return Err("the parts and their bounds differ in number".into());
    }
    for (&index, bounds) in parts.iter().zip(bounds) {
        let owner = world.parts[index].collider;
        ensure(world.colliders.contains(owner), "part", index, "has no collider")?;
        let collider = &world.colliders[owner];
        let alone = world.collider_parts.of(owner).next().is_none();
        ensure(alone || collider.compound, "part", index, "shares a simple collider")?;
        ensure(bounds.is_valid(), "part", index, "has bad bounds")?;
        Arc::make_mut(&mut world.parts)[index].body = collider.body;
        world.collider_parts.add(owner, index);
    }
    let is_scenery = |part: u32| !world.bodies[world.parts[part].body].is_dynamic();
    world.broad.restore(parts.iter().zip(bounds).map(|(&part, &bounds)| (part, bounds, is_scenery(part))));
    Ok(())
}

fn restore_bodies(world: &mut World) -> Checked {
    for index in world.bodies.indices().collect::<Vec<_>>() {
        world.def_of(index).check()?;
        let body = &mut world.bodies[index];
        let finite = all_finite(&[body.force.x, body.force.y, body.torque, body.slack, body.rest]);
        ensure(finite, "body", index, "is not finite")?;
        let motion = (body.velocity, body.spin);
        ensure(body.allowed(motion.0, motion.1) == motion, "body", index, "moves as it cannot")?;
        body.place(body.position, body.angle);
        if body.disturbed {
            ensure(world.awake.contains(index), "body", index, "was changed, yet sleeps")?;
            world.disturbed.insert(index);
        }
        world.update_mass(index);
    }
    Ok(())
}

fn restore_joints(world: &mut World) -> Checked {
    for index in world.joints.indices().collect::<Vec<_>>() {
        let joint = world.joints[index];
        joint.def.check()?;
        let finite = all_finite(&joint.impulses) && all_finite(&[joint.force.x, joint.force.y, joint.torque]);
        ensure(finite, "joint", index, "is not finite")?;
        let bodies = world.joint_bodies(&joint.def).map_err(|_| format!("joint {index} has lost a body"))?;
        world.link_joint(index, bodies);
        let sleeps = bodies.iter().any(|&body| world.dynamic.contains(body) && !world.awake.contains(body));
        ensure(!(sleeps && world.active_joints.contains(index)), "joint", index, "is only half awake")?;
    }
    Ok(world.journal.broken.iter().try_for_each(|broken| broken.def.check())?)
}

fn restore_contacts(world: &mut World) -> Checked {
    let mut pairs = Vec::with_capacity(world.contacts.count());
    for index in world.contacts.indices().collect::<Vec<_>>() {
        let contact = world.contacts[index];
        let [a, b] = contact.parts;
        let possible = world.parts.contains(a) && world.parts.contains(b) && world.may_meet(contact.parts);
        ensure(possible, "contact", index, "joins parts that cannot meet")?;
        let kind = |part| world.bodies[world.parts[part].body].kind;
        ensure(kind(a) <= kind(b), "contact", index, "has its parts out of order")?;
        let finite = [contact.plane, contact.points, contact.impulses].iter().all(|row| all_finite(row))
            && all_finite(&[contact.tolerance, contact.lever, contact.impulse])
            && contact.anchor.position.is_finite()
            && contact.anchor.rotation.is_finite();
        ensure(finite, "contact", index, "is not finite")?;
        world.link_contact(index);
        let most = if world.contacts[index].sensor { 0 } else { 2 };
        ensure(contact.count <= most, "contact", index, "has too many points")?;
        let colliders = world.colliders_in(&contact);
        if contact.touching && colliders.iter().any(|&collider| world.colliders[collider].compound) {
            world.journal.count(colliders, true);
        }
        pairs.push((a.min(b), a.max(b)));
    }
    pairs.sort_unstable();
    match pairs.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => ensure(false, "part", pair[0].0, "has one contact twice"),
        None => Ok(()),
    }
}
