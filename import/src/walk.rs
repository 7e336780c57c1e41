//! Walks a JSON tree against a format, collecting every problem with its place instead of stopping at the first.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;

use verbatick_core::{AssetError, Problem, suggest};

use crate::json::{Json, Member, Node};
use crate::text::Locator;

/// Problems beyond this many are only counted.
const MOST_PROBLEMS: usize = 1_000;

/// The problems found in one file.
#[derive(Default)]
pub(crate) struct Findings {
    found: RefCell<Vec<(usize, String, String)>>,
    more: Cell<usize>,
}

impl Findings {
    fn add(&self, at: usize, path: &Path, cause: impl FnOnce() -> String) {
        let mut found = self.found.borrow_mut();
        if found.len() < MOST_PROBLEMS {
            found.push((at, path.to_string(), cause()));
        } else {
            self.more.set(self.more.get() + 1);
        }
    }

    fn is_empty(&self) -> bool {
        self.found.borrow().is_empty()
    }

    pub(crate) fn into_result(self, file: &str, text: &str) -> Result<(), AssetError> {
        let mut found = self.found.into_inner();
        if found.is_empty() {
            return Ok(());
        }
        found.sort_by_key(|(at, ..)| *at);
        // What a prefab inherits is read again for each heir.
        let mut seen = BTreeSet::new();
        found.retain(|(at, _, cause)| seen.insert((*at, cause.clone())));
        let mut locator = Locator::new(text);
        let listed = found.into_iter().map(|(at, path, cause)| Problem::new(file, cause).at(locator.locate(at), path));
        let more = self.more.get();
        Err(listed.chain((more > 0).then(|| Problem::new(file, format!("and {more} more problems")))).collect())
    }
}

/// The way to a value, as a chain on the stack, so that it costs nothing until there is a problem.
#[derive(Clone, Copy)]
enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => write!(f, "{:.80}", key.escape_debug().to_string()),
            Self::Key(outer, key) => write!(f, "{outer}.{:.80}", key.escape_debug().to_string()),
            Self::Index(outer, index) => write!(f, "{outer}[{index}]"),
        }
    }
}

/// What a number may be.
#[derive(Clone, Copy)]
pub(crate) enum Range {
    Any,
    NotNegative,
    Positive,
    Share,
}

/// A value being read. Each reader gives `None`, and notes the problem, if the value is not what it should be.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub(crate) node: &'a Node<'a>,
    path: Path<'a>,
    findings: &'a Findings,
}

impl<'a> At<'a> {
    pub(crate) fn root(node: &'a Node<'a>, findings: &'a Findings) -> Self {
        Self { node, path: Path::Root, findings }
    }

    pub(crate) fn refuse<T>(&self, cause: impl FnOnce() -> String) -> Option<T> {
        self.findings.add(self.node.at, &self.path, cause);
        None
    }

    pub(crate) fn report(&self, cause: impl FnOnce() -> String) {
        self.refuse::<()>(cause);
    }

    /// Whether nothing has been found wrong so far, in the whole file.
    pub(crate) fn all_is_well(&self) -> bool {
        self.findings.is_empty()
    }

    pub(crate) fn expected<T>(&self, wanted: &str) -> Option<T> {
        self.refuse(|| {
            let found = match &self.node.json {
                Json::Null => "null".into(),
                Json::Bool(value) => value.to_string(),
                Json::Integer(value) => value.to_string(),
                Json::Number(value) => format!("{value:?}"),
                Json::Text(text) => format!("the text {:?}", format!("{text:.40}")),
                Json::List(_) => "a list".into(),
                Json::Object(_) => "an object".into(),
            };
            format!("expected {wanted}, found {found}")
        })
    }

    pub(crate) fn boolean(&self) -> Option<bool> {
        match self.node.json {
            Json::Bool(value) => Some(value),
            _ => self.expected("true or false"),
        }
    }

    pub(crate) fn text(&self) -> Option<&'a str> {
        match &self.node.json {
            Json::Text(text) => Some(text),
            _ => self.expected("text"),
        }
    }

    pub(crate) fn as_f64(&self) -> Option<f64> {
        match self.node.json {
            Json::Integer(value) => Some(value as f64),
            Json::Number(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn number(&self, range: Range) -> Option<f32> {
        /// Far beyond any real level, and small enough that areas and inertias stay finite.
        const LARGEST: f32 = 1e9;

        let (wanted, fits): (_, fn(f32) -> bool) = match range {
            Range::Any => ("a number", |_| true),
            Range::NotNegative => ("a number that is 0 or more", |number| number >= 0.0),
            Range::Positive => ("a number above 0", |number| number > 0.0),
            Range::Share => ("a number from 0 to 1", |number| (0.0..=1.0).contains(&number)),
        };
        // Adding zero turns −0 into 0.
        match self.as_f64().map(|number| number as f32 + 0.0) {
            Some(number) if number.abs() > LARGEST => self.expected("a number between -1e9 and 1e9"),
            Some(number) if fits(number) => Some(number),
            _ => self.expected(wanted),
        }
    }

    /// A whole number from `least`, also if written as `32.0`.
    pub(crate) fn whole(&self, least: u32) -> Option<u32> {
        match self.as_f64() {
            Some(number) if number >= f64::from(least) && f64::from(number as u32) == number => Some(number as u32),
            _ => self.expected(&format!("a whole number from {least} to {}", u32::MAX)),
        }
    }

    /// One of some words.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        choices.iter().find(|(known, _)| *known == word).map(|(_, value)| *value).or_else(|| {
            self.refuse(|| format!("unknown value {word:?}{}", suggest(word, choices.iter().map(|(known, _)| *known))))
        })
    }

    /// Text that must be among `names`, which are names of a `kind`.
    pub(crate) fn reference(&self, kind: &str, names: &BTreeSet<String>) -> Option<&'a str> {
        self.known(kind, self.text()?, names)
    }

    /// `name`, which this value gives, if it is among `names`.
    pub(crate) fn known<N: AsRef<str>>(&self, kind: &str, name: N, names: &BTreeSet<String>) -> Option<N> {
        let text = name.as_ref();
        if names.contains(text) {
            return Some(name);
        }
        self.refuse(|| format!("no {kind} {text:?}{}", suggest(text, names.iter().map(String::as_str))))
    }

    pub(crate) fn list(&self) -> impl ExactSizeIterator<Item = At<'_>> {
        let items = match &self.node.json {
            Json::List(items) => items.as_slice(),
            _ => self.expected("a list").unwrap_or_default(),
        };
        items.iter().enumerate().map(|(index, node)| At { node, path: Path::Index(&self.path, index), ..*self })
    }

    /// The items of a list that must have something in it, or else this one value.
    pub(crate) fn one_or_many(&self) -> Vec<At<'_>> {
        if matches!(self.node.json, Json::List(_)) { self.filled_list().collect() } else { vec![*self] }
    }

    /// A list that must have something in it.
    pub(crate) fn filled_list(&self) -> impl ExactSizeIterator<Item = At<'_>> {
        if matches!(&self.node.json, Json::List(items) if items.is_empty()) {
            self.report(|| "this list must not be empty".into());
        }
        self.list()
    }

    fn members(&self) -> Option<&'a [Member<'a>]> {
        match &self.node.json {
            Json::Object(members) => Some(members),
            _ => self.expected("an object"),
        }
    }

    fn member<'b>(&'b self, member: &'b Member<'b>) -> At<'b> {
        At { node: &member.value, path: Path::Key(&self.path, &member.key), findings: self.findings }
    }

    /// An object whose keys are names of the user's choosing.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, At<'_>)> {
        self.members().unwrap_or_default().iter().map(|member| (&*member.key, self.member(member)))
    }

    /// An object that may have any keys.
    pub(crate) fn open_fields(&self) -> Option<Fields<'a>> {
        self.members().map(|members| Fields { at: *self, members })
    }

    /// An object that has no keys but `allowed`.
    pub(crate) fn fields(&self, allowed: &[&str]) -> Option<Fields<'a>> {
        let fields = self.open_fields()?;
        for Member { key, key_at, .. } in fields.members.iter().filter(|member| !allowed.contains(&&*member.key)) {
            let cause = || format!("unknown field {key:?}{}", suggest(key, allowed.iter().copied()));
            self.findings.add(*key_at, &Path::Key(&self.path, key), cause);
        }
        Some(fields)
    }

    /// Reports every key that stands twice in one object, here or below.
    pub(crate) fn report_duplicate_keys(&self) {
        match &self.node.json {
            Json::List(_) => self.list().for_each(|item| item.report_duplicate_keys()),
            Json::Object(members) => {
                let mut seen = BTreeSet::new();
                for member in members {
                    let value = self.member(member);
                    if !seen.insert(&*member.key) {
                        self.findings.add(member.key_at, &value.path, || format!("duplicate key {:?}", member.key));
                    }
                    value.report_duplicate_keys();
                }
            }
            _ => {}
        }
    }
}

/// An object being read.
pub(crate) struct Fields<'a> {
    at: At<'a>,
    members: &'a [Member<'a>],
}

impl Fields<'_> {
    pub(crate) fn get(&self, key: &str) -> Option<At<'_>> {
        self.members.iter().find(|member| member.key == key).map(|member| self.at.member(member))
    }

    pub(crate) fn required(&self, key: &str) -> Option<At<'_>> {
        self.get(key).or_else(|| self.at.refuse(|| format!("the field {key:?} is missing")))
    }

    pub(crate) fn number(&self, key: &str, range: Range) -> Option<f32> {
        self.get(key)?.number(range)
    }

    pub(crate) fn boolean(&self, key: &str) -> Option<bool> {
        self.get(key)?.boolean()
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }
}
