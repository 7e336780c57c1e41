//! How the inspector and the timeline name a field to each other.

use verbatick_ecs::{Entity, Value, World};

/// A part of a component or a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Field {
    /// Absent for a resource.
    pub(crate) entity: Option<Entity>,
    /// From the registered name on, as a `Difference` gives it: `transform.position.x`.
    pub(crate) path: String,
}

/// What the inspector and the timeline tell each other.
#[derive(Default)]
pub(crate) struct Watch {
    /// The numeric fields that the timeline plots.
    pub(crate) plotted: Vec<Field>,
    /// A field whose last change is asked for. The timeline takes it.
    pub(crate) asked: Option<Field>,
    /// The fields that differ in another run at the tick that is shown, each with what that run has.
    pub(crate) differing: Vec<(Field, String)>,
}

impl Field {
    /// Its value, if the world has such a field.
    pub(crate) fn read(&self, world: &World) -> Option<Value> {
        // A registered name can have dots of its own.
        let fits = |name: &&str| self.path.strip_prefix(name).is_some_and(starts_step);
        let (name, whole) = match self.entity {
            Some(entity) => {
                let name = world.component_names().filter(fits).last()?;
                (name, world.get_value(entity, name).ok()??)
            }
            None => {
                let name = world.resource_names().filter(fits).last()?;
                (name, world.resource_value(name).ok()?)
            }
        };
        part(&whole, &self.path[name.len()..]).cloned()
    }

    /// Whose it is, and its path.
    pub(crate) fn title(&self, world: &World) -> String {
        self.entity.map_or_else(|| self.path.clone(), |entity| format!("{}: {}", whose(world, entity), self.path))
    }
}

fn starts_step(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['.', '['])
}

/// Follows steps such as `.points[2].x`.
fn part<'a>(value: &'a Value, steps: &str) -> Option<&'a Value> {
    let after = |step: &str| steps.strip_prefix(step).filter(|rest| starts_step(rest));
    let after_name = |name: &str| steps.strip_prefix('.')?.strip_prefix(name).filter(|rest| starts_step(rest));
    let (inner, rest) = match value {
        Value::Option(Some(inner)) => (&**inner, steps),
        _ if steps.is_empty() => return Some(value),
        Value::Tagged(_, inner) => (&**inner, steps),
        Value::Variant(name, content) => (&**content, after_name(name)?),
        Value::Struct(fields) => fields.iter().find_map(|(name, field)| Some((field, after_name(name)?)))?,
        Value::Vector(_) => (value.get(steps.get(1..2)?)?, &steps[2..]),
        Value::List(items) => {
            let (index, rest) = steps.strip_prefix('[')?.split_once(']')?;
            (items.get(index.parse::<usize>().ok()?)?, rest)
        }
        Value::Map(entries) => entries.iter().find_map(|(key, item)| {
            Some((item, key.as_str().and_then(after_name).or_else(|| after(&format!("[{key}]")))?))
        })?,
        _ => return None,
    };
    part(inner, rest)
}

/// An entity's name, or else its id.
pub(crate) fn whose(world: &World, entity: Entity) -> String {
    world.name(entity).map_or_else(|| format!("entity {entity}"), String::from)
}

/// A value as part of a line of text, with entities by name.
pub(crate) fn brief(value: &Value, world: &World) -> String {
    const LONGEST: usize = 120;

    fn spell(value: &Value, world: &World) -> String {
        match value {
            _ if let Some(entity) = value.as_entity() => whose(world, entity),
            Value::Option(Some(inner)) | Value::Tagged(_, inner) => spell(inner, world),
            Value::Option(None) => "none".into(),
            Value::F32(number) => number.to_string(),
            Value::Variant(name, content) if **content == Value::Unit => name.to_string(),
            Value::Variant(name, content) => format!("{name} {}", spell(content, world)),
            Value::List(items) | Value::Vector(items) => {
                format!("({})", Vec::from_iter(items.iter().take(LONGEST).map(|item| spell(item, world))).join(", "))
            }
            Value::Struct(fields) => {
                let fields = fields.iter().map(|(name, field)| format!("{name}: {}", spell(field, world)));
                format!("{{{}}}", Vec::from_iter(fields).join(", "))
            }
            _ => value.to_string(),
        }
    }

    let mut text = spell(value, world);
    if let Some((cut, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(cut.., "…");
    }
    text
}
