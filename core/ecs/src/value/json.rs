//! Writing a value as JSON.

use std::fmt::{self, Display, Write};

use super::Value;

impl Value {
    /// The value as JSON, on one line or indented. Floats take the shortest form that reads back exactly; those that
    /// JSON lacks become `"inf"`, `"-inf"` and `"NaN"`.
    pub fn to_json(&self, pretty: bool) -> String {
        if pretty { format!("{self:#}") } else { self.to_string() }
    }

    /// Whether a list of these still fits on one line.
    fn is_scalar(&self) -> bool {
        match self.untagged() {
            Self::List(_) | Self::Vector(_) | Self::Map(_) | Self::Struct(_) | Self::Bytes(_) => false,
            Self::Variant(_, content) => **content == Self::Unit,
            Self::Option(Some(inner)) => inner.is_scalar(),
            _ => true,
        }
    }
}

/// `{}` gives compact JSON, and `{:#}` indented JSON.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Json { pretty: f.alternate(), out: f, depth: 0 }.value(self)
    }
}

struct Json<'a> {
    out: &'a mut dyn Write,
    pretty: bool,
    depth: usize,
}

impl Json<'_> {
    fn value(&mut self, value: &Value) -> fmt::Result {
        match value {
            Value::Unit | Value::Option(None) => self.out.write_str("null"),
            Value::Bool(value) => write!(self.out, "{value}"),
            Value::Int(number) => write!(self.out, "{number}"),
            Value::UInt(number) => write!(self.out, "{number}"),
            Value::Int128(number) => write!(self.out, "{number}"),
            Value::UInt128(number) => write!(self.out, "{number}"),
            Value::F32(number) if number.is_finite() => write!(self.out, "{number:?}"),
            Value::F64(number) if number.is_finite() => write!(self.out, "{number:?}"),
            Value::F32(number) => write!(self.out, "\"{number}\""),
            Value::F64(number) => write!(self.out, "\"{number}\""),
            Value::Text(text) => self.text(text),
            Value::Option(Some(inner)) | Value::Tagged(_, inner) => self.value(inner),
            Value::Bytes(bytes) => self.block("[]", true, bytes, |json, byte| write!(json.out, "{byte}")),
            Value::List(items) | Value::Vector(items) => {
                self.block("[]", items.iter().all(Value::is_scalar), items, Self::value)
            }
            Value::Struct(fields) => self.block("{}", false, fields, |json, (name, value)| json.field(name, value)),
            Value::Variant(name, content) if **content == Value::Unit => self.text(name),
            Value::Variant(name, content) => self.block("{}", false, &[content], |json, value| json.field(name, value)),
            Value::Map(entries) if entries.iter().all(|(key, _)| key.is_scalar()) => {
                self.block("{}", false, entries, |json, (key, value)| json.field(&key_text(key), value))
            }
            // JSON has only text keys, so a map with compound keys is a list of pairs.
            Value::Map(entries) => self.block("[]", false, entries, |json, (key, value)| {
                json.block("[]", false, &[key, value], |json, part| json.value(part))
            }),
        }
    }

    fn field(&mut self, name: &str, value: &Value) -> fmt::Result {
        self.text(name)?;
        self.out.write_str(if self.pretty { ": " } else { ":" })?;
        self.value(value)
    }

    fn block<T>(
        &mut self,
        brackets: &str,
        one_line: bool,
        items: &[T],
        write: impl Fn(&mut Self, &T) -> fmt::Result,
    ) -> fmt::Result {
        let broken = self.pretty && !one_line && !items.is_empty();
        self.out.write_str(&brackets[..1])?;
        self.depth += 1;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.out.write_str(if self.pretty && one_line { ", " } else { "," })?;
            }
            self.new_line(broken)?;
            write(self, item)?;
        }
        self.depth -= 1;
        self.new_line(broken)?;
        self.out.write_str(&brackets[1..])
    }

    fn new_line(&mut self, wanted: bool) -> fmt::Result {
        if wanted { write!(self.out, "\n{:1$}", "", self.depth * 2) } else { Ok(()) }
    }

    fn text(&mut self, text: &str) -> fmt::Result {
        self.out.write_char('"')?;
        for letter in text.chars() {
            match letter {
                '"' | '\\' => write!(self.out, "\\{letter}")?,
                '\n' => self.out.write_str("\\n")?,
                '\t' => self.out.write_str("\\t")?,
                _ if letter.is_control() => write!(self.out, "\\u{:04x}", u32::from(letter))?,
                _ => self.out.write_char(letter)?,
            }
        }
        self.out.write_char('"')
    }
}

fn key_text(key: &Value) -> String {
    match key.untagged() {
        Value::Text(text) => text.clone(),
        Value::Variant(name, _) => name.to_string(),
        Value::Option(Some(inner)) => key_text(inner),
        other => other.to_string(),
    }
}
