use std::collections::BTreeMap;
use std::sync::Arc;

use verbatick_math::Vec2;

use crate::Settings;
use crate::body::Body;
use crate::character::Controller;
use crate::collide::BroadPhase;
use crate::collider::{Collider, Part};
use crate::contact::Contact;
use crate::error::{Result, finite_vector};
use crate::events::Journal;
use crate::joint::Joint;
use crate::solver::Engine;
use crate::store::{Arena, BitSet, Generations, Lists};
use crate::tiles::Grid;

/// Bodies, and all that decides their future.
///
/// A clone is a snapshot. So is its serialised form, which is checked when it is read.
#[derive(Clone, Default)]
pub struct World {
    pub(crate) settings: Settings,
    pub(crate) steps: u64,
    /// The length of the last step, for which bounds look ahead and impulses are sized. Zero before the first.
    pub(crate) dt: f32,
    pub(crate) bodies: Arena<Body>,
    pub(crate) body_generations: Generations,
    /// Steps change neither colliders nor parts, so snapshots share them.
    pub(crate) colliders: Arc<Arena<Collider>>,
    pub(crate) collider_generations: Generations,
    pub(crate) parts: Arc<Arena<Part>>,
    /// By collider.
    pub(crate) grids: BTreeMap<u32, Grid>,
    pub(crate) contacts: Arena<Contact>,
    pub(crate) joints: Arena<Joint>,
    pub(crate) joint_generations: Generations,
    /// By body.
    pub(crate) characters: BTreeMap<u32, Controller>,
    pub(crate) broad: BroadPhase,
    /// The bodies that the next step looks at. A static body is among them for one step after a change.
    pub(crate) awake: BitSet,
    pub(crate) journal: Journal,

    // The rest follows from the above.
    /// Flags of bodies, repeated so that a step can find them without visiting each body.
    pub(crate) dynamic: BitSet,
    pub(crate) disturbed: BitSet,
    /// The contacts with an awake body.
    pub(crate) active: BitSet,
    /// The joints with an awake body.
    pub(crate) active_joints: BitSet,
    pub(crate) body_joints: Lists,
    pub(crate) body_colliders: Lists,
    pub(crate) body_contacts: Lists,
    pub(crate) collider_parts: Lists,

    /// How the work is done, which never changes its result.
    pub(crate) engine: Engine,
}

impl World {
    /// An empty world.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// What holds for the whole world.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Lets each step use up to this many threads, its caller's included. Results are the same for any number.
    ///
    /// The others come from rayon's pool, and are busy for the whole step. The number is cloned, but not saved.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) {
        self.engine.threads = threads.clamp(1, 64);
    }

    /// Sets the gravity. A change wakes every dynamic body.
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result {
        finite_vector("gravity", gravity)?;
        if gravity != self.settings.gravity {
            self.settings.gravity = gravity;
            let dynamic: Vec<_> = self.bodies.indices().filter(|&body| self.bodies[body].is_dynamic()).collect();
            dynamic.into_iter().for_each(|body| self.disturb(body));
        }
        Ok(())
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("World")
            .field("settings", &self.settings)
            .field("bodies", &self.bodies.count())
            .field("colliders", &self.colliders.count())
            .field("contacts", &self.contacts.count())
            .field("joints", &self.joints.count())
            .finish_non_exhaustive()
    }
}
