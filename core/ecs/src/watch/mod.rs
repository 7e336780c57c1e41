//! Change queries.
//!
//! Nothing marks a write. For each function that watches, the world keeps the entities that it last saw, with a digest
//! of each value, and compares them just before the function runs. So what nobody watches costs nothing, and the answer
//! follows from the values alone.

mod filters;
mod news;

use std::any::TypeId;

pub use filters::{Added, Changed, PlainFilter, Removed, StartedMatching, StoppedMatching};
pub(crate) use news::Bulletin;
use news::News;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::query::Matcher;
use crate::{Component, Entity, With, World};

/// What each watcher of the schedule last saw.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Watchers(Vec<Memory>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Memory {
    /// What is watched, in registered names. It ties a save to the watchers of a later build.
    subject: String,
    /// In slot order, each with the digest of its value if values are watched.
    seen: Vec<(Entity, u64)>,
    /// The hashes that the column's pages had. Only a shortcut: a page with the same hash has the same digests.
    #[serde(skip)]
    pages: Vec<Option<u64>>,
}

impl Watchers {
    /// Gives each of a schedule's watchers a memory. Watchers of one subject take that subject's memories in order, and
    /// any extra ones share the last, so that a build with one more watcher does not have an old one start afresh.
    pub(crate) fn align(world: &mut World, subjects: &[String]) {
        let Self(old) = world.resource();
        if old.iter().map(|memory| &memory.subject).eq(subjects) {
            return;
        }
        let inherit = |(number, subject): (usize, &String)| {
            let rank = subjects[..number].iter().filter(|other| *other == subject).count();
            let inherited = old.iter().filter(|memory| memory.subject == *subject).take(rank + 1).last();
            inherited.cloned().unwrap_or_else(|| Memory { subject: subject.clone(), ..Memory::default() })
        };
        let new = subjects.iter().enumerate().map(inherit).collect();
        *world.resource_mut() = Self(new);
    }
}

/// Something whose changes a parameter reports.
#[derive(Clone, Copy)]
pub struct Watch {
    pub(crate) id: TypeId,
    subject: fn(&World) -> String,
    look: fn(&mut News, &mut World, Option<usize>) -> Result<()>,
}

impl Watch {
    /// Which entities pass `F`.
    pub(crate) fn matches<F: PlainFilter>() -> Self {
        Self { id: TypeId::of::<F>(), subject: describe::<F>, look: News::of_matches::<F> }
    }

    /// The values of `T`.
    fn values<T: Component>() -> Self {
        let subject = |world: &World| format!("values {}", describe::<With<T>>(world));
        Self { id: TypeId::of::<Changed<T>>(), subject, look: News::of_values::<T> }
    }

    /// Makes a watcher, which has a memory if there is a list to add its subject to.
    pub(crate) fn enlist(self, world: &World, subjects: Option<&mut Vec<String>>) -> Watcher {
        let memory = subjects.map(|subjects| {
            subjects.push((self.subject)(world));
            subjects.len() - 1
        });
        Watcher { watch: self, memory }
    }
}

/// A filter as `with enemy, without stunned`, however its tuple is ordered.
fn describe<F: Matcher>(world: &World) -> String {
    let mut parts = Vec::new();
    F::terms(&mut |term| {
        let word = if term.present == Some(true) { "with" } else { "without" };
        parts.extend(world.schema.component_name(term.id).map(|name| format!("{word} {name}")));
    });
    parts.sort();
    parts.join(", ")
}

/// One function's watch on one thing.
#[derive(Clone, Copy)]
pub(crate) struct Watcher {
    watch: Watch,
    memory: Option<usize>,
}

/// Calls a function with its watchers' news in the world. Outside a tick they neither use nor change their memories.
#[inline]
pub(crate) fn with_news<R>(
    world: &mut World,
    watchers: &[Watcher],
    in_tick: bool,
    function: impl FnOnce(&mut World) -> Result<R>,
) -> Result<R> {
    if !watchers.is_empty() {
        Bulletin::gather(world, watchers, in_tick)?;
    }
    let result = function(world);
    world.scratch.bulletin.withdraw();
    result
}
