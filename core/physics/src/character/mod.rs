//! Characters. The solver treats one as a frictionless dynamic body, so that it pushes things and weighs on them.
//! Then the controller moves it again from where it started, by casts, against where everything else ended up.

mod walk;

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, exp};

use self::walk::Walker;
use crate::body::in_bounds;
use crate::error::{Result, finite_vector, not_negative, require};
use crate::{BodyId, ColliderId, Party, World};

/// Makes a dynamic body walk like a game character. Give it a velocity, and each step moves and slides it.
///
/// Gravity, damping, forces and impulses act on it. Friction, restitution, blows and joints do not, and it never turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Character {
    /// Away from the floor; −Y by default. Zero suits a view from above: then every surface is a wall.
    pub up: Vec2,
    /// The steepest slope that it stands on and climbs, in radians. The default is 45°.
    pub max_slope: f32,
    /// The highest step that it walks up.
    pub step_height: f32,
    /// The deepest drop that it follows without leaving the ground.
    pub snap_distance: f32,
}

impl Default for Character {
    /// One that takes no steps.
    fn default() -> Self {
        Self::new(0.0)
    }
}

impl Character {
    /// A character that walks up and down steps of this height.
    pub const fn new(step_height: f32) -> Self {
        Self { up: Vec2::NEG_Y, max_slope: FRAC_PI_4, step_height, snap_distance: step_height }
    }

    pub(crate) fn check(&self) -> Result {
        finite_vector("up", self.up)?;
        require((0.0..FRAC_PI_2).contains(&self.max_slope), "max_slope", self.max_slope, "at least 0 and under π/2")?;
        not_negative("step_height", self.step_height).and(not_negative("snap_distance", self.snap_distance))
    }
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The collider underfoot.
    pub other: Party,
    /// Where the character touches it.
    pub point: Vec2,
    /// Its outward unit normal.
    pub normal: Vec2,
    /// How fast its surface moves. The character is carried along, and its own velocity comes on top.
    pub velocity: Vec2,
}

/// What a character met in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// What it stands on, unless it is in the air.
    pub ground: Option<Ground>,
    /// The outward normal of the wall, or slope too steep, that it ran into.
    pub wall: Option<Vec2>,
    /// Whether it struck a ceiling.
    pub ceiling: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Controller {
    pub(crate) settings: Character,
    footing: Option<Footing>,
    wall: Option<Vec2>,
    ceiling: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Footing {
    collider: ColliderId,
    point: Vec2,
    normal: Vec2,
}

impl Controller {
    pub(crate) fn new(settings: Character) -> Self {
        Self { settings, footing: None, wall: None, ceiling: false }
    }

    pub(crate) fn check(&self) -> Result {
        let footing = self.footing.map_or([Vec2::ZERO; 2], |footing| [footing.point, footing.normal]);
        footing.iter().chain(&self.wall).try_for_each(|&vector| finite_vector("a character's footing", vector))?;
        self.settings.check()
    }
}

/// A character before the solver has had it.
pub(crate) struct Departure {
    body: u32,
    position: Vec2,
    velocity: Vec2,
    acceleration: Vec2,
    ride: Option<Ride>,
}

struct Ride {
    body: u32,
    /// The point underfoot, in the world and in the frame of `body`.
    point: Vec2,
    anchor: Vec2,
    normal: Vec2,
    /// The velocity of the surface, and the part of it that is a conveyor's.
    velocity: Vec2,
    belt: Vec2,
}

impl World {
    /// What a character met in the last step, if the body is one.
    pub fn character(&self, id: BodyId) -> Option<CharacterState> {
        let controller = self.characters.get(&self.body_index(id).ok()?)?;
        let ground = controller.footing.and_then(|footing| {
            let Ride { point, normal, velocity, .. } = self.ride(footing)?;
            Some(Ground { other: self.party(footing.collider.index), point, normal, velocity })
        });
        Some(CharacterState { ground, wall: controller.wall, ceiling: controller.ceiling })
    }

    pub(crate) fn set_character(&mut self, body: u32, settings: Option<Character>) {
        match settings {
            Some(settings) => self.characters.entry(body).or_insert(Controller::new(settings)).settings = settings,
            None => drop(self.characters.remove(&body)),
        }
    }

    /// Takes a character off the ground, as a teleport does.
    pub(crate) fn lift_character(&mut self, body: u32) {
        self.characters.entry(body).and_modify(|controller| *controller = Controller::new(controller.settings));
    }

    fn ride(&self, Footing { collider, point, normal }: Footing) -> Option<Ride> {
        let collider = &self.colliders[self.collider_index(collider).ok()?];
        let body = &self.bodies[collider.body];
        let belt = normal.perp() * collider.surface_speed;
        let velocity = in_bounds(body.velocity + (point - body.center()).perp() * body.spin + belt);
        Some(Ride { body: collider.body, point, anchor: body.pose().unapply(point), normal, velocity, belt })
    }

    pub(crate) fn depart(&mut self, departures: &mut Vec<Departure>) {
        departures.clear();
        for (&index, controller) in self.characters.iter().filter(|(index, _)| self.bodies[**index].is_character) {
            let body = &self.bodies[index];
            departures.push(Departure {
                body: index,
                position: body.position,
                velocity: body.velocity,
                acceleration: self.settings.gravity * body.gravity_scale + body.force * body.mass.inverse,
                ride: controller.footing.and_then(|footing| self.ride(footing)),
            });
        }
        for departure in departures {
            self.bodies[departure.body].velocity += departure.ride.as_ref().map_or(Vec2::ZERO, |ride| ride.velocity);
            self.disturb(departure.body);
        }
    }

    pub(crate) fn arrive(&mut self, departures: &[Departure]) {
        // Characters move in turn, so each finds the later ones where they started.
        for departure in departures {
            self.bodies[departure.body].position = departure.position;
            self.update_bounds(departure.body);
        }
        self.broad.refit();
        for departure in departures {
            let keep = exp(-self.bodies[departure.body].linear_damping * self.dt);
            let mut walker = Walker::new(self, departure.body, departure.velocity * keep);
            walker.run(departure, self.dt);
            let (position, velocity, controller) = walker.finish();
            let sound = position.is_finite() && velocity.is_finite() && controller.check().is_ok();
            let body = &mut self.bodies[departure.body];
            (body.position, body.velocity) =
                if sound { (in_bounds(position), in_bounds(velocity)) } else { (body.position, Vec2::ZERO) };
            (body.travel, body.rest) = (body.position - departure.position, 0.0);
            self.characters
                .insert(departure.body, if sound { controller } else { Controller::new(controller.settings) });
            self.update_bounds(departure.body);
            self.broad.refit();
        }
    }
}
