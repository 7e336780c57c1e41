//! Event queues.
//!
//! The readers of a type take turns in schedule order. Each event is stamped with the number of turns that had passed
//! when it was sent. The later readers see it in that tick and the earlier ones in the next, so nobody needs a cursor.

use std::any::Any;

use serde::{Deserialize, Serialize};

use crate::Component;
use crate::resource::AnyResource;
use crate::storage::Shared;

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
}

impl<T: Component> EventQueue<T> {
    pub(crate) fn new() -> Self {
        Self { last_tick: Vec::new(), this_tick: Vec::new() }
    }

    /// What the reader whose turn it is has not seen, oldest first.
    pub(crate) fn unread(&self, turn: u32) -> [&[Sent<T>]; 2] {
        let seen = self.last_tick.iter().take_while(|sent| sent.readers_before <= turn).count();
        [&self.last_tick[seen..], &self.this_tick]
    }

    pub(crate) fn end_tick(queue: &mut dyn AnyResource) {
        let queue: &mut Shared<Self> = (queue as &mut dyn Any).downcast_mut().expect("a queue keeps its type");
        // An idle queue stays sealed, and keeps its hash.
        if !(queue.get().last_tick.is_empty() && queue.get().this_tick.is_empty()) {
            let Self { last_tick, this_tick } = queue.get_mut();
            std::mem::swap(last_tick, this_tick);
            this_tick.clear();
        }
    }
}
