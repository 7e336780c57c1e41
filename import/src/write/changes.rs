//! How an entity differs from its twin, as what a scene file can say.

use std::collections::BTreeSet;

use verbatick_core::{Animation, Assets, Camera, PathFollower, Provenance, Transform};
use verbatick_ecs::{Entity, Error, Value, World};

use super::fields::Fields;
use super::twins::Twins;

#[derive(Default)]
pub(super) struct Changes {
    pub(super) fields: Fields,
    pub(super) without: Vec<&'static str>,
    /// The fields of each component that differ.
    pub(super) components: Vec<(&'static str, Value)>,
    /// Components that are left out because they need an entity that is not in the level.
    pub(super) dangling: Vec<&'static str>,
}

impl Changes {
    /// With `is_led`, something else says where it is.
    pub(super) fn of(entity: Entity, world: &World, twins: &mut Twins, is_led: bool) -> Result<Self, Error> {
        let fresh = twins.pairs[&entity].fresh;
        let mut changes = Self { fields: Fields::of(entity, world, twins, is_led), ..Self::default() };
        let names: BTreeSet<_> = world.components_of(entity).chain(twins.fresh.components_of(fresh)).collect();
        for name in names.into_iter().filter(|name| !is_derived(name, entity, world)) {
            let had = twins.fresh.get_value(fresh, name)?.is_some();
            let present = world.get_value(entity, name)?;
            match present.as_ref().map(|value| relinked(value, &|to| twins.pairs.contains_key(&to).then_some(to))) {
                Some(Some(whole)) => changes.note_component((entity, name, is_led), whole, world, twins)?,
                Some(None) => {
                    changes.dangling.push(name);
                    changes.without.extend(had.then_some(name));
                }
                None => changes.without.push(name),
            }
        }
        Ok(changes)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.without.is_empty() && self.components.is_empty()
    }

    fn note_component(
        &mut self,
        (entity, name, is_led): (Entity, &'static str, bool),
        whole: Value,
        world: &World,
        twins: &mut Twins,
    ) -> Result<(), Error> {
        let fresh = twins.pairs[&entity].fresh;
        let goes = |path: &str| (is_led && path == "transform.position") || is_derived(path, entity, world);
        let authored = |value| without_fields(value, name, &goes);
        let of_twin = |twins: &Twins| -> Result<Option<Value>, Error> {
            let in_world = |to| Some(twins.living.get(&to).copied().unwrap_or(to));
            Ok(twins.fresh.get_value(fresh, name)?.and_then(|value| relinked(&value, &in_world)).map(authored))
        };
        let (now, mut was) = (authored(whole.clone()), of_twin(twins)?);
        if was.as_ref() == Some(&now) {
            return Ok(());
        }
        let had = was.is_some();
        if !had && twins.fresh.insert_value(fresh, name, &Value::Struct(Vec::new())).is_ok() {
            was = of_twin(twins)?;
            // An animation adds a sprite by itself.
            if name == "sprite" && world.has::<Animation>(entity) && was.as_ref() == Some(&now) {
                return Ok(());
            }
        }
        // Tried on the twin, since only the type itself knows what it makes of a partial value.
        let part = difference(was.as_ref(), &now);
        let accepted = world.resource::<Assets>().vocabulary().check_component(name, &part).is_ok();
        if accepted && twins.fresh.merge_value(fresh, name, &part).is_ok() && of_twin(twins)?.as_ref() == Some(&now) {
            self.components.push((name, part));
            return Ok(());
        }
        let merges = twins.fresh.merge_value(fresh, name, &whole).is_ok() && of_twin(twins)?.as_ref() == Some(&now);
        self.without.extend((had && !merges).then_some(name));
        let prefab = twins.pairs[&entity].object.as_ref().and_then(|object| twins.scene.prefabs.get(&object.prefab));
        let was_made_by_actor = prefab.is_some_and(|prefab| prefab.actor.is_some()) && !accepted;
        let renewed =
            if had && merges && was_made_by_actor { self.renewed((entity, name), &part, world, twins) } else { None };
        self.components.push((name, renewed.unwrap_or(whole)));
        Ok(())
    }

    /// A component that has no defaults is written whole, with what the actor worked out from the object's place. If it
    /// has moved, this is what the actor makes of the new place, with the edited `part`.
    fn renewed(&self, (entity, name): (Entity, &str), part: &Value, world: &World, twins: &mut Twins) -> Option<Value> {
        let has_moved = self.fields.numbers.iter().any(|(key, _)| ["x", "y"].contains(key));
        let mut object = twins.pairs[&entity].object.as_deref().filter(|_| has_moved)?.clone();
        (object.position, object.id, object.children) = (world.get::<Transform>(entity)?.position, None, Vec::new());
        let trial = object.spawn(&mut twins.fresh, 0).ok()?;
        let value = twins.fresh.merge_value(trial, name, part).and_then(|()| twins.fresh.get_value(trial, name));
        twins.fresh.despawn(trial);
        // Its references are to the twins' entities, so one that has any is kept as it is.
        value.ok().flatten().filter(|value| relinked(value, &|_| None::<Entity>).as_ref() == Some(value))
    }
}

/// Whether a component or field, such as `animation.frame`, is the run's own doing.
pub(super) fn is_derived(path: &str, entity: Entity, world: &World) -> bool {
    match path {
        "sprite.image" | "sprite.source" | "sprite.packing" if world.has::<Animation>(entity) => true,
        "sprite.anchor" => world.get::<Animation>(entity).is_some_and(|animation| {
            world.resource::<Assets>().sheet(animation.sheet()).is_ok_and(|sheet| sheet.has_pivots())
        }),
        "map_part" => world.has::<Provenance>(entity),
        "body.velocity" if world.has::<PathFollower>(entity) => true,
        _ => world.resource::<Assets>().vocabulary().is_runtime_only(path),
    }
}

/// Whether a camera's target, or a path, says where it is. A path that is only a component does so from the first tick.
pub(super) fn is_led(entity: Entity, world: &World, twins: &Twins, has_run: bool) -> bool {
    let starts_on_path = twins.pairs[&entity].object.as_ref().is_some_and(|object| object.path.is_some());
    let has_path = world.get::<PathFollower>(entity).is_some_and(|path| !path.points.is_empty());
    (has_path && (has_run || starts_on_path))
        || world.get::<Camera>(entity).is_some_and(|camera| camera.target.is_some())
}

pub(super) fn without_fields(value: Value, path: &str, goes: &impl Fn(&str) -> bool) -> Value {
    let fields = match value {
        Value::Struct(fields) => fields,
        Value::List(items) => {
            return Value::List(items.into_iter().map(|item| without_fields(item, path, goes)).collect());
        }
        Value::Option(inner) => return Value::Option(inner.map(|inner| without_fields(*inner, path, goes).into())),
        _ => return value,
    };
    let kept = fields.into_iter().filter_map(|(name, value)| {
        let path = format!("{path}.{name}");
        (!goes(&path)).then(|| (name, without_fields(value, &path, goes)))
    });
    Value::Struct(kept.collect())
}

/// The fields of `now` that `was` does not share.
pub(super) fn difference(was: Option<&Value>, now: &Value) -> Value {
    let (Some(was @ Value::Struct(_)), Value::Struct(fields)) = (was, now) else { return now.clone() };
    let changed = fields.iter().filter(|(name, value)| was.get(name) != Some(value));
    Value::Struct(changed.map(|(name, value)| (name.clone(), difference(was.get(name), value))).collect())
}

/// `value` with each entity replaced. One that has no replacement empties its option or leaves its list; anywhere else
/// there is no such value.
pub(super) fn relinked<T: Into<Value>>(value: &Value, link: &impl Fn(Entity) -> Option<T>) -> Option<Value> {
    if let Some(entity) = value.as_entity() {
        return link(entity).map(T::into);
    }
    let boxed = |inner: &Value| relinked(inner, link).map(Box::new);
    Some(match value {
        Value::Option(Some(inner)) => Value::Option(boxed(inner)),
        Value::Tagged(tag, inner) => Value::Tagged(tag.clone(), boxed(inner)?),
        Value::Variant(name, inner) => Value::Variant(name.clone(), boxed(inner)?),
        Value::List(items) => Value::List(items.iter().filter_map(|item| relinked(item, link)).collect()),
        Value::Map(entries) => {
            let entry = |(key, value): &(Value, Value)| Some((relinked(key, link)?, relinked(value, link)?));
            Value::Map(entries.iter().filter_map(entry).collect())
        }
        Value::Struct(fields) => {
            let field = |(name, value): &(_, Value)| Some((Clone::clone(name), relinked(value, link)?));
            Value::Struct(fields.iter().map(field).collect::<Option<_>>()?)
        }
        _ => value.clone(),
    })
}
