//! The JSON Schema says what the reader does.

use std::collections::BTreeSet;

use serde_json::Value;
use verbatick_core::Sim;
use verbatick_import::Files;

pub(crate) const SCHEMA: &str = include_str!("../../../docs/scene.schema.json");
const EVERYTHING: &str = include_str!("everything.json");
pub(crate) const EMPTY_MAP: &str =
    r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>"#;

fn refusal(level: &Value) -> Option<String> {
    let files = Files::embedded(&[("empty.tmx", EMPTY_MAP.as_bytes()), ("hum.wav", b"")]);
    let files =
        files.with_file("art/sheet.png", crate::sheet_png()).with_file("level.json", level.to_string().into_bytes());
    Sim::new(&crate::game("").assets(files), 0).err().map(|error| error.to_string())
}

/// Each value of a document with the pointers to it and to the schema that describes it.
fn described(schema: &Value, (value, at): (&Value, String), mut rule_at: String, out: &mut Vec<(String, String)>) {
    if let Some(target) = schema.pointer(&rule_at).unwrap()["$ref"].as_str() {
        rule_at = target[1..].into();
    }
    let rule = schema.pointer(&rule_at).unwrap();
    for (key, inner) in value.as_object().into_iter().flatten() {
        let step = match (&rule["properties"][key], &rule["additionalProperties"]) {
            (Value::Object(_), _) => format!("properties/{key}"),
            (_, Value::Object(_)) => "additionalProperties".into(),
            (_, Value::Bool(false)) => panic!("the schema lacks {at}/{key}"),
            _ => continue,
        };
        out.push((format!("{at}/{key}"), format!("{rule_at}/{step}")));
        described(schema, (inner, format!("{at}/{key}")), format!("{rule_at}/{step}"), out);
    }
    for (index, item) in value.as_array().filter(|_| rule["items"].is_object()).into_iter().flatten().enumerate() {
        described(schema, (item, format!("{at}/{index}")), format!("{rule_at}/items"), out);
    }
    out.push((at, rule_at));
}

fn fields_of(rule: &Value, at: &str, out: &mut Vec<String>) {
    for (key, inner) in rule.as_object().into_iter().flatten() {
        out.extend(
            (at.ends_with("/properties") && !at.ends_with("properties/properties")).then(|| format!("{at}/{key}")),
        );
        fields_of(inner, &format!("{at}/{key}"), out);
    }
}

#[test]
fn the_schema_and_the_reader_allow_and_require_the_same_fields() {
    let [schema, level] = [SCHEMA, EVERYTHING].map(|text| serde_json::from_str::<Value>(text).unwrap());
    assert_eq!(refusal(&level), None);
    let (mut pairs, mut fields) = (Vec::new(), Vec::new());
    described(&schema, (&level, String::new()), String::new(), &mut pairs);
    fields_of(&schema, "", &mut fields);
    // Those of UI scenes have a test of their own.
    let of_ui = ["/$defs/ui/", "/if/", "/properties/elements", "/properties/root"];
    fields.retain(|field| !of_ui.iter().any(|start| field.starts_with(start)));
    let used: BTreeSet<_> = pairs.iter().map(|(_, rule)| rule).collect();
    assert_eq!(fields.iter().find(|field| !used.contains(field)), None, "the sample should use every field");

    for (at, rule) in pairs.iter().map(|(at, rule)| (at, schema.pointer(rule).unwrap())) {
        let changed = |change: &dyn Fn(&mut Value)| {
            let mut level = level.clone();
            change(level.pointer_mut(at).unwrap());
            refusal(&level).unwrap_or_else(|| panic!("the reader allows more than the schema at {at}"))
        };
        if rule["additionalProperties"] == false {
            let message = changed(&|object| object["stranger"] = 1.into());
            let mut allowed = message.split("(allowed: ").nth(1).unwrap().split(')').next().unwrap().split(", ");
            assert_eq!(allowed.find(|name| *name != "…" && rule["properties"][name].is_null()), None, "at {at}");
        }
        for name in rule["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            assert!(changed(&|object| _ = object.as_object_mut().unwrap().remove(name)).contains("is missing"));
        }
        if let Some(least) = rule["minimum"].as_i64().map(|least| least - 1).or(rule["exclusiveMinimum"].as_i64()) {
            assert!(changed(&|number| *number = least.into()).contains("expected"));
        }
    }
}
