use verbatick_math::Vec2;

use crate::Settings;
use crate::body::Body;
use crate::collide::BroadPhase;
use crate::collider::{Collider, Part};
use crate::contact::Contact;
use crate::error::{Result, finite_vector};
use crate::events::Journal;
use crate::solver::Engine;
use crate::store::{Arena, BitSet, Generations, Lists};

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
    pub(crate) colliders: Arena<Collider>,
    pub(crate) collider_generations: Generations,
    pub(crate) parts: Arena<Part>,
    pub(crate) contacts: Arena<Contact>,
    pub(crate) broad: BroadPhase,
    /// The bodies that the next step looks at. A static body is among them for one step after a change.
    pub(crate) awake: BitSet,
    pub(crate) journal: Journal,

    // The rest follows from the above.
    /// The contacts with an awake body.
    pub(crate) active: BitSet,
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
            .finish_non_exhaustive()
    }
}
