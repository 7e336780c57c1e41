//! References from one object of a level to another, within component values and properties.

use verbatick_ecs::{Entity, Value};

use super::ObjectId;

const TAG: &str = "verbatick::Object";

impl ObjectId {
    /// The value that stands for this object's [`Entity`] in another's components or properties.
    #[doc(hidden)]
    pub fn to_reference(&self) -> Value {
        Value::Tagged(TAG.into(), Box::new(Value::Text(self.to_string())))
    }
}

/// `value`, with each reference replaced by the entity that `find` gives for its id.
pub(crate) fn resolved(value: &Value, find: &impl Fn(&str) -> Result<Entity, String>) -> Result<Value, String> {
    let boxed = |inner| resolved(inner, find).map(Box::new);
    Ok(match value {
        Value::Tagged(tag, id) if tag == TAG => find(id.as_str().unwrap_or_default())?.into(),
        Value::Tagged(tag, inner) => Value::Tagged(tag.clone(), boxed(inner)?),
        Value::Variant(name, inner) => Value::Variant(name.clone(), boxed(inner)?),
        Value::Option(Some(inner)) => Value::Option(Some(boxed(inner)?)),
        Value::List(items) => Value::List(items.iter().map(|item| resolved(item, find)).collect::<Result<_, _>>()?),
        Value::Map(entries) => Value::Map(each_resolved(entries, find)?),
        Value::Struct(fields) => Value::Struct(each_resolved(fields, find)?),
        _ => value.clone(),
    })
}

fn each_resolved<K: Clone>(
    entries: &[(K, Value)],
    find: &impl Fn(&str) -> Result<Entity, String>,
) -> Result<Vec<(K, Value)>, String> {
    entries.iter().map(|(key, value)| Ok((key.clone(), resolved(value, find)?))).collect()
}
