//! JSON that can be edited, and that prints all the rest exactly as it was written.

use std::fmt;

use verbatick_ecs::{Entity, Value};

#[derive(Clone)]
pub(super) enum Document {
    /// A number, word or text, as written.
    Leaf(String),
    Nest(Nest),
}

/// A list or an object.
#[derive(Clone)]
pub(super) struct Nest {
    brackets: [char; 2],
    pub(super) items: Vec<Item>,
    /// The white space before the closing bracket.
    tail: String,
    /// The line ending and indent of the line on which it opens.
    margin: String,
}

#[derive(Clone)]
pub(super) struct Item {
    lead: String,
    /// An object's key, and all that stands between the lead and the value.
    key: (String, String),
    pub(super) value: Document,
    /// The white space before the comma.
    trail: String,
    /// What it describes.
    pub(super) entity: Option<Entity>,
}

impl Document {
    /// Takes a value off the front of `text`, which must be valid JSON.
    pub(super) fn take(text: &mut &str, margin: &str) -> Self {
        let brackets = match text.as_bytes().first() {
            Some(b'[') => ['[', ']'],
            Some(b'{') => ['{', '}'],
            _ => return Self::Leaf(take_token(text).into()),
        };
        *text = &text[1..];
        let mut nest = Nest { brackets, items: Vec::new(), tail: take_space(text), margin: margin.into() };
        while !text.is_empty() && !text.starts_with(brackets[1]) {
            let (lead, start, mut key) = (std::mem::take(&mut nest.tail), *text, String::new());
            if brackets[0] == '{' {
                key = serde_json::from_str(take_token(text)).unwrap_or_default();
                *text = text.trim_start().trim_start_matches(':').trim_start();
            }
            let key = (key, start[..start.len() - text.len()].into());
            let value = Self::take(text, margin_after(&lead).unwrap_or(margin));
            let mut trail = take_space(text);
            match text.strip_prefix(',') {
                Some(rest) => {
                    *text = rest;
                    nest.tail = take_space(text);
                }
                None => nest.tail = std::mem::take(&mut trail),
            }
            nest.items.push(Item { lead, key, value, trail, entity: None });
        }
        *text = text.get(1..).unwrap_or_default();
        Self::Nest(nest)
    }

    /// A value on one line, with whole numbers written without a point.
    pub(super) fn of(value: &Value) -> Self {
        let mut document = Self::take(&mut value.to_string().as_str(), "");
        document.tidy();
        document
    }

    fn tidy(&mut self) {
        match self {
            Self::Leaf(token) if token.ends_with(".0") => token.truncate(token.len() - 2),
            Self::Leaf(_) => {}
            Self::Nest(nest) => {
                for (index, item) in nest.items.iter_mut().enumerate() {
                    item.lead = if index > 0 { " " } else { "" }.into();
                    item.key.1 += if item.key.1.is_empty() { "" } else { " " };
                    item.value.tidy();
                }
            }
        }
    }

    pub(super) fn nest(&mut self) -> Option<&mut Nest> {
        if let Self::Nest(nest) = self { Some(nest) } else { None }
    }

    pub(super) fn text(&self) -> Option<String> {
        if let Self::Leaf(token) = self { serde_json::from_str(token).ok() } else { None }
    }
}

impl Nest {
    pub(super) fn get(&mut self, key: &str) -> Option<&mut Document> {
        self.items.iter_mut().find(|item| item.key.0 == key).map(|item| &mut item.value)
    }

    pub(super) fn set(&mut self, key: &str, value: Document) {
        match self.get(key) {
            Some(present) => *present = value,
            None => self.append((key.into(), format!("{}: ", Value::Text(key.into()))), value, None),
        }
    }

    pub(super) fn list(&mut self, key: &str) -> &mut Self {
        self.nest_at(key, ['[', ']'])
    }

    pub(super) fn object(&mut self, key: &str) -> &mut Self {
        self.nest_at(key, ['{', '}'])
    }

    /// What is under `key`, made afresh unless it has these brackets.
    fn nest_at(&mut self, key: &str, brackets: [char; 2]) -> &mut Self {
        if self.get(key).and_then(Document::nest).is_none_or(|nest| nest.brackets != brackets) {
            let margin = self.items.last().and_then(|item| margin_after(&item.lead)).unwrap_or_default().into();
            self.set(key, Document::Nest(Self { brackets, items: Vec::new(), tail: String::new(), margin }));
        }
        self.get(key).and_then(Document::nest).expect("it has just been set")
    }

    /// Adds to a list. Objects get a line each, where the file has lines.
    pub(super) fn push(&mut self, value: Document, entity: Option<Entity>) {
        let own_line = self.items.is_empty() && !self.margin.is_empty() && matches!(value, Document::Nest(_));
        self.append(Default::default(), value, entity);
        if own_line {
            (self.items[0].lead, self.tail) = (format!("{}  ", self.margin), self.margin.clone());
        }
    }

    fn append(&mut self, key: (String, String), value: Document, entity: Option<Entity>) {
        let lead = self.items.last().map_or("", |last| margin_after(&last.lead).unwrap_or(" ")).into();
        self.items.push(Item { lead, key, value, trail: String::new(), entity });
    }

    /// Takes out the items for which `goes` holds.
    pub(super) fn extract(&mut self, mut goes: impl FnMut(&str, &mut Item) -> bool) -> Vec<Item> {
        let first_lead = self.items.first().map(|first| first.lead.clone());
        let taken: Vec<_> = self.items.extract_if(.., |item| goes(&item.key.0.clone(), item)).collect();
        match (self.items.first_mut(), first_lead) {
            (Some(first), Some(lead)) => first.lead = lead,
            (None, Some(_)) => self.tail.clear(),
            _ => {}
        }
        taken
    }

    pub(super) fn remove(&mut self, key: &str) -> bool {
        !self.extract(|known, _| known == key).is_empty()
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nest = match self {
            Self::Leaf(token) => return f.write_str(token),
            Self::Nest(nest) => nest,
        };
        write!(f, "{}", nest.brackets[0])?;
        for (index, Item { lead, key, value, trail, .. }) in nest.items.iter().enumerate() {
            write!(f, "{}{lead}{}{value}{trail}", if index > 0 { "," } else { "" }, key.1)?;
        }
        write!(f, "{}{}", nest.tail, nest.brackets[1])
    }
}

/// The last line ending in white space, with the indent after it.
fn margin_after(space: &str) -> Option<&str> {
    let end = space.rfind('\n')?;
    Some(&space[end - usize::from(space[..end].ends_with('\r'))..])
}

fn take_space(text: &mut &str) -> String {
    let (space, rest) = text.split_at(text.len() - text.trim_start().len());
    *text = rest;
    space.into()
}

fn take_token<'a>(text: &mut &'a str) -> &'a str {
    let mut escaped = false;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    let length = match text.strip_prefix('"') {
        Some(rest) => rest.bytes().position(closes).map(|end| end + 2),
        None => text.find([',', ']', '}', ' ', '\t', '\r', '\n']),
    };
    let (token, rest) = text.split_at(length.unwrap_or(text.len()));
    *text = rest;
    token
}
