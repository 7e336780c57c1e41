//! Gives an id to each object that is referred to and has none.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::FromScene;
use verbatick_ecs::{Entity, Value, World};

use super::changes::relinked;
use super::twins::Twins;
use crate::scene::OBJECT_KEY;

pub(super) struct Ids {
    /// Those that the file does not have yet.
    pub(super) new: BTreeMap<Entity, String>,
    taken: BTreeSet<String>,
    last: u32,
}

impl Ids {
    pub(super) fn new(world: &World, twins: &Twins) -> Self {
        let mut taken: BTreeSet<_> = twins.pairs.values().filter_map(|twin| twin.id.clone()).collect();
        let mut new = BTreeMap::new();
        for (entity, _) in twins.pairs.iter().filter(|(_, twin)| twin.is_new()) {
            let own = world.get::<FromScene>(*entity).and_then(|origin| Some(origin.id.as_ref()?.to_string()));
            new.extend(own.filter(|id| taken.insert(id.clone())).map(|id| (*entity, id)));
        }
        taken.extend(twins.dead_ids.iter().cloned());
        Self { new, taken, last: 0 }
    }

    /// A joint or a prefab's child has none.
    pub(super) fn of(&mut self, entity: Entity, twins: &Twins) -> Option<String> {
        // Numbers, since an id that is text would rename the entity.
        let next = || {
            self.last = (self.last + 1..).find(|number| !self.taken.contains(&number.to_string())).unwrap_or_default();
            self.last.to_string()
        };
        let known = twins.pairs.get(&entity)?.id.clone();
        known.or_else(|| twins.is_object(entity).then(|| self.new.entry(entity).or_insert_with(next).clone()))
    }

    /// `value` with ids in place of its entities, if there is such a value, and whether each of them had one.
    pub(super) fn link(&mut self, value: &Value, twins: &Twins) -> (Option<Value>, bool) {
        let state = RefCell::new((self, true));
        let linked = relinked(value, &|target| {
            let (ids, is_whole) = &mut *state.borrow_mut();
            let id = ids.of(target, twins);
            *is_whole &= id.is_some();
            Some(Value::Map(vec![(Value::Text(OBJECT_KEY.into()), id_value(&id?))]))
        });
        (linked, state.into_inner().1)
    }
}

pub(super) fn id_value(id: &str) -> Value {
    id.parse().ok().filter(|number: &i64| number.to_string() == id).map_or_else(|| Value::Text(id.into()), Value::Int)
}
