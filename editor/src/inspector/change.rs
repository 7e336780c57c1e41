//! From what the user did to a field, to edits of the world.

use egui::Id;
use verbatick_core::{Forms, WorldEdit};
use verbatick_ecs::{Value, Wanted, World};

use super::animation;
use super::spot::{Hints, Spot, Step, find_mut};
use super::starters::starter;
use crate::selection::Selection;
use crate::session::{Session, Tone};

pub(super) enum Change {
    Set(Value),
    /// Gives an empty option something, or an entity a component.
    Fill,
    Variant(&'static str),
    /// Adds to a list or a map.
    Push,
    /// Takes away an item, an entry or a component.
    Remove,
    /// Swaps an item with this one.
    Swap(usize),
}

pub(super) struct Changer<'a> {
    pub(super) forms: &'a mut Forms,
    pub(super) hints: &'a Hints,
}

impl Changer<'_> {
    /// Makes the change for all of `targets` that have the field, or says why not.
    pub(super) fn make(
        &mut self,
        session: &mut Session,
        targets: &Selection,
        spot: &Spot,
        change: &Change,
        gesture: Option<Id>,
    ) -> Result<(), String> {
        let edits = self.edits(session, targets, spot, change)?;
        let verb = match change {
            Change::Fill if spot.steps.is_empty() => "Add",
            Change::Push => "Add to",
            Change::Remove => "Remove",
            Change::Swap(_) => "Move",
            _ => "Change",
        };
        let label = format!("{verb} {}", spot.path);
        session.notice = None;
        match gesture {
            Some(gesture) => session.adjust(gesture, &label, edits),
            None => session.edit(&label, edits),
        }
        match &session.notice {
            Some((Tone::Error, cause)) => Err(cause.clone()),
            _ => Ok(()),
        }
    }

    fn edits(
        &mut self,
        session: &Session,
        targets: &Selection,
        spot: &Spot,
        change: &Change,
    ) -> Result<Vec<WorldEdit>, String> {
        let (world, name) = (session.world(), spot.root.name);
        if spot.root.is_resource {
            let changed = self.changed(world, spot.root.read(world, None)?, spot, change)?;
            return Ok(Vec::from_iter(changed.map(|mut value| {
                // The other fields may be huge, and a run goes on changing them.
                if let (Value::Struct(fields), Some(Step::Field(field))) = (&mut value, spot.steps.first()) {
                    fields.retain(|(name, _)| name == field);
                }
                WorldEdit::SetResource { name: name.into(), value }
            })));
        }
        let mut edits = Vec::new();
        for entity in targets.living(world) {
            let value = match (spot.root.read(world, Some(entity))?, change) {
                (Some(_), Change::Remove) if spot.steps.is_empty() => {
                    edits.push(WorldEdit::Remove { entity, component: name.into() });
                    None
                }
                (None, Change::Fill) if spot.path == "animation" => Some(animation::starter(session.sim())?),
                (None, Change::Fill) if spot.steps.is_empty() => Some(
                    session.game.default_component(name).map_or_else(|| self.blank(world, spot, &Value::Unit), Ok)?,
                ),
                (present, _) => self.changed(world, present, spot, change)?,
            };
            if let Some(mut value) = value {
                animation::settle(session.sim(), &spot.path, &mut value);
                edits.push(WorldEdit::Set { entity, component: name.into(), value });
            }
        }
        Ok(edits)
    }

    /// The whole value after the change, unless it has no such field or stays as it is.
    fn changed(
        &mut self,
        world: &World,
        whole: Option<Value>,
        spot: &Spot,
        change: &Change,
    ) -> Result<Option<Value>, String> {
        let Some(mut whole) = whole else { return Ok(None) };
        let (last, above) = spot.steps.split_last().map_or((None, &[][..]), |(last, above)| (Some(last), above));
        let is_changed = match change {
            Change::Remove | Change::Swap(_) => {
                find_mut(&mut whole, above).is_some_and(|it| rearrange(it, last, change))
            }
            _ => find_mut(&mut whole, &spot.steps).map_or(Ok(false), |value| self.alter(world, value, spot, change))?,
        };
        // A map would keep only one of two entries with the same key.
        if let Some(at) = spot.steps.iter().position(|step| matches!(step, Step::Key(_))).filter(|_| is_changed)
            && let Some(Value::Map(entries)) = find_mut(&mut whole, &spot.steps[..at])
        {
            let mut keys = Vec::from_iter(entries.iter().map(|(key, _)| key.to_string()));
            keys.sort();
            if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(format!("there is an entry for {} already", pair[0]));
            }
        }
        Ok(is_changed.then_some(whole))
    }

    fn alter(&mut self, world: &World, value: &mut Value, spot: &Spot, change: &Change) -> Result<bool, String> {
        match (change, value) {
            // Unlike values, their texts tell 0.0 from −0.0, and do not tell a tagged name from a bare one.
            (Change::Set(new), value) if new.to_string() != value.to_string() => *value = new.clone(),
            (Change::Set(new @ Value::Option(_)), value) if new != value => *value = new.clone(),
            (_, Value::Tagged(_, inner)) => return self.alter(world, inner, spot, change),
            (Change::Fill, Value::Option(empty @ None)) if !spot.steps.is_empty() || spot.root.is_resource => {
                *empty = Some(self.blank(world, &spot.then(Step::Some), &Value::Unit)?.into());
            }
            (Change::Variant(new), Value::Variant(name, content)) if name != new => {
                **content = self.blank(world, &spot.then(Step::Variant((*new).into())), content)?;
                *name = (*new).into();
            }
            (Change::Push, Value::List(items)) => {
                // A list may be a set, which would drop a copy.
                let item = spot.then(Step::Item(0));
                let new = self.unused(world, &item, items.iter()).or(items.last().cloned());
                items.push(new.map_or_else(|| self.blank(world, &item, &Value::Unit), Ok)?);
            }
            (Change::Push, Value::Map(entries)) => {
                let (keys, place) = (|| entries.iter().map(|(key, _)| key), spot.then(Step::Key(Value::Unit)));
                let key =
                    self.unused(world, &place, keys()).map_or_else(|| self.blank(world, &place, &Value::Unit), Ok)?;
                if keys().any(|other| other.to_string() == key.to_string()) {
                    return Err(format!("there is an entry for {key} already; change its key first"));
                }
                let value = self.blank(world, &spot.then(Step::Entry(key.clone())), &Value::Unit)?;
                entries.push((key, value));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What a place starts with. It takes over what it can from the `old` content of another variant.
    fn blank(&mut self, world: &World, spot: &Spot, old: &Value) -> Result<Value, String> {
        if let Some(starter) = starter(&Vec::from_iter(spot.names()).join("."), old) {
            return Ok(starter);
        }
        let blank = self.forms.blank(world, &spot.route());
        let mut blank =
            blank.ok_or("its type takes no plain value to start from, so a scene or a system must give it one")?;
        self.fit(&mut blank, spot, old);
        Ok(blank)
    }

    /// Brings a blank's numbers into their ranges, or takes them from the fields of `old` that have the same names.
    fn fit(&self, blank: &mut Value, spot: &Spot, old: &Value) {
        let range = spot.hint(self.hints).range;
        match (blank, range, old) {
            (Value::F32(number), _, Value::F32(old)) => *number = *old,
            (Value::F32(number), Some((least, most)), _) => *number = f64::from(*number).clamp(least, most) as f32,
            (blank @ Value::UInt(_), Some((least, most)), _) if !(least..=most).contains(&0.0) => {
                *blank = Value::Int(if least > 0.0 { least.ceil() } else { most.floor() } as i64);
            }
            (Value::List(parts), ..) => parts.iter_mut().for_each(|part| self.fit(part, spot, &Value::Unit)),
            (Value::Struct(fields), ..) => fields.iter_mut().for_each(|(name, field)| {
                self.fit(field, &spot.then(Step::Field(name.clone())), old.get(name).unwrap_or(&Value::Unit));
            }),
            _ => {}
        }
    }

    /// A name, a whole number, a variant or an entity that is not among `used`, if that is what the place takes.
    fn unused<'v>(&mut self, world: &World, spot: &Spot, used: impl Iterator<Item = &'v Value>) -> Option<Value> {
        let form = self.forms.at(world, &spot.route())?.clone();
        let taken = || std::collections::BTreeSet::from_iter(used.map(Value::to_string));
        let mut tries: Box<dyn Iterator<Item = Value>> = match form.wanted {
            _ if form.is_entity() => Box::new(world.entities().map(Value::from)),
            _ if form.asset_kind().is_some() => return None,
            Wanted::Text => Box::new((1_u64..).map(|count| Value::Text(format!("new{count}")))),
            Wanted::Integer(_, most) => {
                let (least, high) = spot.hint(self.hints).range.unwrap_or((0.0, f64::INFINITY));
                Box::new((least.ceil() as u64..=most.min(high as u128).try_into().unwrap_or(u64::MAX)).map(Value::UInt))
            }
            Wanted::Enum(names) => {
                let variant = |name: &&'static str| {
                    let content = self.blank(world, &spot.then(Step::Variant((*name).into())), &Value::Unit).ok()?;
                    Some(Value::Variant((*name).into(), content.into()))
                };
                Box::new(Vec::from_iter(names.iter().filter_map(variant)).into_iter())
            }
            _ => return None,
        };
        let taken = taken();
        tries.find(|value| !taken.contains(&value.to_string()))
    }
}

/// Removes or moves the part of a list or a map that `step` leads to, and says whether there is one.
fn rearrange(around: &mut Value, step: Option<&Step>, change: &Change) -> bool {
    match (around, step, change) {
        (Value::Tagged(_, inner), ..) => return rearrange(inner, step, change),
        (Value::List(items), Some(Step::Item(at)), Change::Swap(with)) if *at.max(with) < items.len() => {
            items.swap(*at, *with);
        }
        (Value::List(items), Some(Step::Item(at)), Change::Remove) if *at < items.len() => _ = items.remove(*at),
        (Value::Map(entries), Some(Step::Entry(key)), Change::Remove) if entries.iter().any(|it| it.0 == *key) => {
            entries.retain(|(other, _)| other != key);
        }
        _ => return false,
    }
    true
}
