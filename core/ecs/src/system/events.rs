//! Reading and sending events from systems.

use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::slice;

use crate::event::Sent;
use crate::{Commands, Component};

/// Sends events of one type. Like [`Commands`], they take effect when the system returns.
pub struct EventWriter<'w, T>(Commands<'w>, PhantomData<fn(T)>);

impl<'w, T: Component> EventWriter<'w, T> {
    pub(super) fn new(commands: Commands<'w>) -> Self {
        Self(commands, PhantomData)
    }

    /// Sends an event.
    pub fn send(&mut self, event: T) {
        self.0.send(event);
    }
}

/// The events sent since this system's place in the last tick, oldest first. So a system that runs every tick sees
/// each event exactly once, wherever the sender is in the schedule. A system that is skipped misses that tick's share;
/// one that a pause has stopped gets what it missed when play resumes.
///
/// In a [`ReadSystem`](crate::ReadSystem), it holds the events of the last completed tick.
pub struct EventReader<'w, T>([&'w [Sent<T>]; 2]);

impl<'w, T> EventReader<'w, T> {
    pub(super) fn new(parts: [&'w [Sent<T>]; 2]) -> Self {
        Self(parts)
    }

    /// The events. Iterating does not use them up.
    pub fn iter(&self) -> EventIter<'w, T> {
        EventIter::new(self.0)
    }

    /// The number of events.
    pub fn len(&self) -> usize {
        self.iter().len()
    }

    /// Whether there are no events.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<'w, T> IntoIterator for EventReader<'w, T> {
    type Item = &'w T;
    type IntoIter = EventIter<'w, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'w, T> IntoIterator for &EventReader<'w, T> {
    type Item = &'w T;
    type IntoIter = EventIter<'w, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Events, in the order in which they were sent.
pub struct EventIter<'w, T>([slice::Iter<'w, Sent<T>>; 2]);

impl<'w, T> EventIter<'w, T> {
    pub(crate) fn new(parts: [&'w [Sent<T>]; 2]) -> Self {
        Self(parts.map(<[_]>::iter))
    }
}

impl<'w, T> Iterator for EventIter<'w, T> {
    type Item = &'w T;

    #[inline]
    fn next(&mut self) -> Option<&'w T> {
        self.0.iter_mut().find_map(Iterator::next).map(|sent| &sent.event)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0[0].len() + self.0[1].len();
        (len, Some(len))
    }
}

impl<T> ExactSizeIterator for EventIter<'_, T> {}
impl<T> FusedIterator for EventIter<'_, T> {}
