//! Event queues.
//!
//! The readers of a type take turns in schedule order. Each event is stamped with the number of turns that had passed
//! when it was sent. The later readers see it in that tick and the earlier ones in the next, so nobody needs a cursor.
//! The readers that a pause stops all stop together, so one list holds what they have missed.

use std::any::Any;

use serde::{Deserialize, Serialize};

use crate::Component;
use crate::resource::AnyResource;
use crate::storage::Shared;

/// Of the events of one type that are sent during a pause, the paused readers get at most this many: the latest.
pub const MAX_HELD_EVENTS: usize = 1024;

/// The stamp of an event that no paused reader has seen.
const SENT_IN_PAUSE: u32 = u32::MAX;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sent<T> {
    pub(crate) event: T,
    pub(crate) readers_before: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct EventQueue<T> {
    pub(crate) last_tick: Vec<Sent<T>>,
    /// Between ticks, this holds what was sent from outside.
    pub(crate) this_tick: Vec<Sent<T>>,
    /// Takes the place of `last_tick` for the readers that a pause has stopped.
    held: Vec<Sent<T>>,
}

impl<T: Component> EventQueue<T> {
    pub(crate) fn new() -> Self {
        Self { last_tick: Vec::new(), this_tick: Vec::new(), held: Vec::new() }
    }

    /// What the reader whose turn it is has not seen, oldest first.
    pub(crate) fn unread(&self, turn: u32, stops_in_pause: bool) -> [&[Sent<T>]; 2] {
        let earlier = if stops_in_pause && !self.held.is_empty() { &self.held } else { &self.last_tick };
        let seen = earlier.iter().take_while(|sent| sent.readers_before <= turn).count();
        [&earlier[seen..], &self.this_tick]
    }

    /// With `hold`, a pause has stopped some of the readers in this tick.
    pub(crate) fn end_tick(shared: &mut dyn AnyResource, hold: bool) {
        let shared: &mut Shared<Self> = (shared as &mut dyn Any).downcast_mut().expect("a queue keeps its type");
        let Self { last_tick, this_tick, held } = shared.get();
        // An idle queue stays sealed, and keeps its hash.
        if last_tick.is_empty() && this_tick.is_empty() && (hold || held.is_empty()) {
            return;
        }
        let queue = shared.get_mut();
        if hold {
            queue.hold();
        } else {
            queue.held.clear();
        }
        std::mem::swap(&mut queue.last_tick, &mut queue.this_tick);
        queue.this_tick.clear();
    }

    fn hold(&mut self) {
        // Once anything is held, the last tick was part of the pause, and its events are held already.
        if self.held.is_empty() {
            self.held.append(&mut self.last_tick);
        }
        let from_before = self.held.iter().take_while(|sent| sent.readers_before != SENT_IN_PAUSE).count();
        let sent = self.this_tick.iter().map(|sent| Sent { event: sent.event.clone(), readers_before: SENT_IN_PAUSE });
        self.held.extend(sent);
        let excess = (self.held.len() - from_before).saturating_sub(MAX_HELD_EVENTS);
        self.held.drain(from_before..from_before + excess);
    }
}
