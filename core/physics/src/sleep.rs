//! Islands are not stored. They are found when some body is ready to sleep, and followed when one wakes.

use verbatick_math::Vec2;

use crate::error::Result;
use crate::store::{Loan, NONE};
use crate::{BodyId, BodyKind, World};

/// For how many seconds a whole island must be nearly still.
const REST_TIME: f32 = 0.5;
/// Islands are looked for on one step in this many.
const PERIOD: u64 = 8;

impl World {
    /// Wakes a body, and all that leans on it or hangs from it. Any change to a body does this by itself.
    pub fn wake(&mut self, id: BodyId) -> Result {
        self.disturb(self.body_index(id)?);
        Ok(())
    }

    /// Notes a change from outside.
    pub(crate) fn disturb(&mut self, body: u32) {
        self.bodies[body].disturbed = true;
        self.disturbed.insert(body);
        self.bodies[body].rest = 0.0;
        self.wake_island(body);
    }

    pub(crate) fn wake_island(&mut self, first: u32) {
        let mut waiting = Loan::default();
        let mut next = self.awake.insert(first).then_some(first);
        while let Some(body) = next {
            self.bodies[body].rest = 0.0;
            let spreads = self.bodies[body].kind != BodyKind::Static;
            for (index, side) in self.body_contacts.pairs(body) {
                self.active.insert(index);
                let other = self.contacts[index].bodies[1 - side];
                if spreads
                    && self.contacts[index].count > 0
                    && self.bodies[other].is_dynamic()
                    && self.awake.insert(other)
                {
                    waiting.push(other);
                }
            }
            for (index, side) in self.body_joints.pairs(body) {
                self.active_joints.insert(index);
                let other = self.joints[index].bodies[1 - side];
                if other != NONE && self.bodies[other].is_dynamic() && self.awake.insert(other) {
                    waiting.push(other);
                }
            }
            next = waiting.pop();
        }
    }

    /// Puts to sleep what has come to rest among `awake`.
    pub(crate) fn settle(&mut self, awake: &[u32], islands: &mut Islands) {
        let search = self.settings.sleeping && self.steps.is_multiple_of(PERIOD);
        if !search || !awake.iter().any(|&body| self.bodies[body].rest >= REST_TIME) {
            return;
        }
        islands.reset(self.bodies.span(), awake);
        for index in self.active.iter() {
            let contact = &self.contacts[index];
            if contact.count > 0 {
                islands.link(self, contact.bodies);
            }
        }
        for index in self.active_joints.iter() {
            islands.link(self, self.joints[index].bodies);
        }
        for &index in awake {
            let body = &self.bodies[index];
            // With nothing to hold it, a body that moves at all will go on moving.
            let adrift = !islands.held[index as usize]
                && body.velocity.length() + body.spin.abs() * body.mass.reach > self.settings.metres(1e-4);
            if body.rest < REST_TIME || adrift {
                let root = islands.root(index);
                islands.restless[root as usize] = true;
            }
        }
        for &body in awake {
            let root = islands.root(body);
            if !islands.restless[root as usize] && self.bodies[body].is_dynamic() {
                self.put_to_sleep(body);
            }
        }
    }

    pub(crate) fn put_to_sleep(&mut self, body: u32) {
        self.awake.remove(body);
        let sleeper = &mut self.bodies[body];
        (sleeper.velocity, sleeper.spin, sleeper.travel) = (Vec2::ZERO, 0.0, Vec2::ZERO);
        for (index, side) in self.body_contacts.pairs(body) {
            if !self.awake.contains(self.contacts[index].bodies[1 - side]) {
                self.active.remove(index);
            }
        }
        for (index, side) in self.body_joints.pairs(body) {
            if !self.awake.contains(self.joints[index].bodies[1 - side]) {
                self.active_joints.remove(index);
            }
        }
    }
}

/// A union-find forest over the awake bodies.
#[derive(Default)]
pub(crate) struct Islands {
    parents: Vec<u32>,
    held: Vec<bool>,
    restless: Vec<bool>,
}

impl Islands {
    pub(crate) fn reset(&mut self, span: usize, awake: &[u32]) {
        self.parents.resize(span, 0);
        self.held.resize(span, false);
        self.restless.resize(span, false);
        for &body in awake {
            let at = body as usize;
            (self.parents[at], self.held[at], self.restless[at]) = (body, false, false);
        }
    }

    #[inline]
    pub(crate) fn root(&mut self, mut body: u32) -> u32 {
        while self.parents[body as usize] != body {
            let grandparent = self.parents[self.parents[body as usize] as usize];
            self.parents[body as usize] = grandparent;
            body = grandparent;
        }
        body
    }

    /// A kinematic body that is still awake is moving. It never rests, so it keeps its whole island awake.
    fn link(&mut self, world: &World, bodies: [u32; 2]) {
        for body in bodies.into_iter().filter(|&body| body != NONE) {
            self.held[body as usize] = true;
        }
        if bodies.iter().all(|&body| world.awake.contains(body)) {
            self.join(bodies);
        }
    }

    #[inline]
    pub(crate) fn join(&mut self, [a, b]: [u32; 2]) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}
