//! A stored file: JSON that holds a value, its version, and the version of this layout.

use serde_json::Value as Json;
use verbatick_ecs::Value;

const FORMAT: u32 = 1;

/// Why a file gives no value.
pub(super) enum Refusal {
    /// It may be sound, and is a later build's to read.
    Newer(String),
    Damaged(String),
}

impl Refusal {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

pub(super) fn write(version: u32, value: &Value) -> Vec<u8> {
    let (format, version) = (Value::UInt(FORMAT.into()), Value::UInt(version.into()));
    format!("{:#}\n", Value::record([("format", format), ("version", version), ("value", value.clone())])).into()
}

/// The version, which is at most `newest`, and the value.
pub(super) fn read(bytes: &[u8], newest: u32) -> Result<(u32, Value), Refusal> {
    let text = decode(bytes).ok_or_else(|| Refusal::damaged("this is not UTF-8 or UTF-16 text"))?;
    let mut json: Json = serde_json::from_str(&text).map_err(Refusal::damaged)?;
    // The format first, since it is all that a later layout must keep.
    read_version(&json, "format", FORMAT)?;
    let version = read_version(&json, "version", newest)?;
    let value = json.get_mut("value").ok_or_else(|| Refusal::damaged("it has no \"value\""))?;
    Ok((version, tree(value.take())))
}

fn read_version(json: &Json, what: &str, newest: u32) -> Result<u32, Refusal> {
    let found = json[what].as_f64().ok_or_else(|| Refusal::Damaged(format!("it has no {what:?} that is a number")))?;
    if found < 1.0 || found.fract() != 0.0 {
        Err(Refusal::Damaged(format!("its {what} is {found}, not a whole number from 1")))
    } else if found > newest.into() {
        Err(Refusal::Newer(format!("its {what} is {found}, and this build has {newest}")))
    } else {
        Ok(found as u32)
    }
}

fn decode(bytes: &[u8]) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok(),
        _ => None,
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.into()).ok(),
    };
    text.map(|text| text.trim_start_matches('\u{feff}').into())
}

fn tree(json: Json) -> Value {
    match json {
        Json::Null => Value::Unit,
        Json::Bool(truth) => Value::Bool(truth),
        Json::Number(number) => {
            let whole = number.as_u64().map(Value::UInt).or(number.as_i64().map(Value::Int));
            whole.or(number.as_f64().map(Value::F64)).unwrap_or(Value::Unit)
        }
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(tree).collect()),
        // A map, not a struct, since only a map's keys can spell numbers.
        Json::Object(fields) => {
            Value::Map(fields.into_iter().map(|(key, value)| (Value::Text(key), tree(value))).collect())
        }
    }
}
