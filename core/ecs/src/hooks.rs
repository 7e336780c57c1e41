//! Functions that run when an entity gains or loses a component.
//!
//! A hook may change the world in any way, even by despawning its entity. So the world notes which hooks are owed and
//! which have begun, and each runs once however the calls nest.

use std::any::{Any, type_name};
use std::sync::Arc;

use crate::bundle::{Sealed, hints};
use crate::error::{Result, or_panic};
use crate::{Bundle, Component, Entity, World};

/// How deep hooks may set each other off.
const MAX_DEPTH: usize = 64;

/// What [`Registry::on_add`](crate::Registry::on_add) and `on_remove` call: it gets the world, the entity, which has
/// the component, and a copy of its value.
pub type ComponentHook<T> = fn(&mut World, Entity, &T);

#[derive(Clone, Copy)]
pub(crate) enum Moment {
    Add,
    Remove,
}

pub(crate) struct Hooks<T> {
    pub(crate) on_add: Vec<ComponentHook<T>>,
    pub(crate) on_remove: Vec<ComponentHook<T>>,
}

impl<T> Hooks<T> {
    pub(crate) fn new() -> Self {
        Self { on_add: Vec::new(), on_remove: Vec::new() }
    }
}

pub(crate) trait AnyHooks: Any + Send + Sync {
    /// Does nothing unless the entity has the component.
    fn call(&self, moment: Moment, world: &mut World, entity: Entity);
}

impl<T: Component> AnyHooks for Hooks<T> {
    fn call(&self, moment: Moment, world: &mut World, entity: Entity) {
        let hooks = match moment {
            Moment::Add => &self.on_add,
            Moment::Remove => &self.on_remove,
        };
        let Some(value) = world.get::<T>(entity).filter(|_| !hooks.is_empty()).cloned() else { return };
        let depth = world.scratch.hooks.depth;
        assert!(depth < MAX_DEPTH, "hooks set each other off over {MAX_DEPTH} deep, at `{}`", type_name::<T>());
        world.scratch.hooks.depth = depth + 1;
        hooks.iter().for_each(|hook| hook(world, entity, &value));
        world.scratch.hooks.depth = depth;
    }
}

/// The entities and columns of the changes that are under way. It is empty between calls on the world.
#[derive(Default)]
pub(crate) struct RunningHooks {
    /// Added, with the hooks still to run.
    arriving: Vec<(Entity, usize)>,
    /// About to be removed, with the hooks begun.
    leaving: Vec<(Entity, usize)>,
    depth: usize,
}

impl RunningHooks {
    /// Clears what a hook that panicked has left.
    pub(crate) fn forget(&mut self) {
        self.arriving.clear();
        self.leaving.clear();
        self.depth = 0;
    }
}

impl World {
    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(crate) fn spawn_with_hooks<B: Bundle>(&mut self, bundle: B) -> Entity {
        let columns = or_panic(B::columns(self, Sealed));
        let entity = self.state.slots.allocate(hints(columns.as_ref()));
        self.add_with_hooks(entity, columns, |world| bundle.write_slowly(world, columns, entity.index(), Sealed));
        entity
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn insert_with_hooks<B: Bundle>(&mut self, entity: Entity, bundle: B) -> Result<bool> {
        let columns = B::columns(self, Sealed)?;
        let alive = self.contains(entity);
        if alive {
            self.state.slots.add_hints(entity.index(), hints(columns.as_ref()));
            self.add_with_hooks(entity, columns, |world| bundle.write_slowly(world, columns, entity.index(), Sealed));
        }
        Ok(alive)
    }

    /// Has `write` set these columns of a living entity, and then calls the hooks of the new ones, in order of name.
    pub(crate) fn add_with_hooks<R>(
        &mut self,
        entity: Entity,
        columns: impl AsRef<[usize]>,
        write: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = self.expect_arrivals(entity, columns.as_ref());
        let result = write(self);
        self.announce_arrivals(outer);
        result
    }

    /// Gives how many were owed before.
    fn expect_arrivals(&mut self, entity: Entity, columns: &[usize]) -> usize {
        let arriving = &mut self.scratch.hooks.arriving;
        let outer = arriving.len();
        for &column in columns {
            let is_new = !self.state.has(column, entity.index()) && !arriving[outer..].contains(&(entity, column));
            if is_new && self.schema.components[column].info.hooks.is_some() {
                arriving.push((entity, column));
            }
        }
        arriving[outer..].sort_unstable_by(|a, b| b.cmp(a));
        outer
    }

    fn announce_arrivals(&mut self, outer: usize) {
        while self.scratch.hooks.arriving.len() > outer
            && let Some((entity, column)) = self.scratch.hooks.arriving.pop()
        {
            self.call_hooks(Moment::Add, entity, column);
        }
    }

    /// Calls the hooks for a component that is about to be removed, if the entity has it.
    #[cold]
    #[inline(never)]
    pub(crate) fn announce_removal(&mut self, entity: Entity, column: usize) {
        let outer = self.scratch.hooks.leaving.len();
        self.begin_removal(entity, column);
        self.scratch.hooks.leaving.truncate(outer);
    }

    /// Gives whether there were hooks to call.
    fn begin_removal(&mut self, entity: Entity, column: usize) -> bool {
        let hooked = self.schema.components[column].info.hooks.is_some();
        if !(hooked && self.contains(entity) && self.state.has(column, entity.index()))
            || self.scratch.hooks.leaving.contains(&(entity, column))
        {
            return false;
        }
        // What is cleaned up has always been set up, even if an earlier hook of its bundle is what removes it.
        if let Some(owed) = self.scratch.hooks.arriving.iter_mut().find(|owed| **owed == (entity, column)) {
            owed.0 = Entity::PLACEHOLDER;
            self.call_hooks(Moment::Add, entity, column);
        }
        self.scratch.hooks.leaving.push((entity, column));
        self.call_hooks(Moment::Remove, entity, column);
        true
    }

    /// Calls the entity's hooks while it is whole, and then despawns its children likewise, from the last.
    #[inline(never)]
    pub(crate) fn despawn_with_hooks(&mut self, entity: Entity) {
        let outer = self.scratch.hooks.leaving.len();
        // A hook may give the entity more components or children, so this goes round until nothing is left to do.
        while self.contains(entity) {
            let mut busy = false;
            if self.state.slots.may_have_any(entity.index(), self.schema.hooked) {
                (0..self.schema.components.len()).for_each(|column| busy |= self.begin_removal(entity, column));
            }
            while let Some(&child) = self.children(entity).last() {
                self.despawn_with_hooks(child);
                busy = true;
            }
            if !busy {
                self.despawn_silently(entity);
            }
        }
        self.scratch.hooks.leaving.truncate(outer);
    }

    fn call_hooks(&mut self, moment: Moment, entity: Entity, column: usize) {
        let schema = Arc::clone(&self.schema);
        if let Some(hooks) = &schema.components[column].info.hooks {
            hooks.call(moment, self, entity);
        }
    }
}
