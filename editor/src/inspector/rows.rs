//! The open part of the values, as a flat list of which only the visible rows are drawn.

use std::collections::BTreeMap;
use std::ops::{Bound, Range};

use verbatick_core::{Forms, Mode};
use verbatick_ecs::Value;

use super::sections::{Rank, Section, Sections};
use super::shown::{Control, Shown};
use super::spot::{Hints, Spot, Step, within};
use crate::session::Session;

/// A longer list is folded into runs of this many, and those again, so that no list makes many rows.
const RUN: usize = 100;
/// What has more parts than this starts folded.
const FEW: usize = 8;
const INTERNAL: &str = "engine state";

#[expect(clippy::large_enum_variant, reason = "nearly every row is a value")]
pub(super) enum Content<'v> {
    /// A line of an error, or of what another run has.
    Note,
    /// Only a fold.
    Group,
    Value {
        section: &'v Section,
        /// Where it is, options and all.
        spot: Spot,
        control: Control<'v>,
        /// Its key, if it is in a map and the key fits on the row.
        key: Option<Box<Control<'v>>>,
    },
}

pub(super) struct Row<'v> {
    pub(super) depth: u8,
    pub(super) label: String,
    /// What its fold and its landmarks go by.
    pub(super) path: String,
    /// Whether it is open, if it can be.
    pub(super) fold: Option<bool>,
    pub(super) is_heading: bool,
    /// Whether a saved level leaves it out.
    pub(super) is_derived: bool,
    pub(super) differs: bool,
    pub(super) content: Content<'v>,
}

impl Row<'_> {
    fn plain(depth: u8, label: String, path: String, content: Content<'_>) -> Row<'_> {
        Row { depth, label, path, fold: None, is_heading: false, is_derived: false, differs: false, content }
    }
}

pub(super) struct Lister<'a> {
    pub(super) session: &'a Session,
    pub(super) forms: &'a mut Forms,
    pub(super) hints: &'a Hints,
    /// What the user has opened or closed.
    pub(super) folds: &'a BTreeMap<String, bool>,
    /// What another run has, by path.
    pub(super) differing: &'a BTreeMap<String, String>,
}

impl Lister<'_> {
    pub(super) fn list<'v>(&mut self, sections: &'v mut Sections) -> Vec<Row<'v>> {
        let is_internal = |section: &Section| section.rank == Rank::Internal;
        let differs = sections.list.iter().any(|it| is_internal(it) && self.differs(it.root.name));
        let shows_internal = self.folds.get(INTERNAL).copied().unwrap_or(differs);
        for section in sections.list.iter_mut().filter(|section| shows_internal || !is_internal(section)) {
            if section.is_light() || self.folds.get(section.root.name) != Some(&false) {
                section.refresh(self.session, &sections.entities);
            }
        }
        let (listed, internal) = sections.list.split_at(sections.list.partition_point(|it| !is_internal(it)));
        let mut rows = Vec::new();
        listed.iter().for_each(|section| self.section(&mut rows, section, 0));
        if !internal.is_empty() {
            let group = Row::plain(0, INTERNAL.into(), INTERNAL.into(), Content::Group);
            rows.push(Row { fold: Some(shows_internal), is_heading: true, is_derived: true, differs, ..group });
            internal.iter().filter(|_| shows_internal).for_each(|section| self.section(&mut rows, section, 1));
        }
        rows
    }

    fn differs(&self, path: &str) -> bool {
        let after = self.differing.range::<str, _>((Bound::Included(path), Bound::Unbounded)).map(|(path, _)| path);
        after.take_while(|other| other.starts_with(path)).any(|other| within(other, path).is_some())
    }

    fn section<'v>(&mut self, rows: &mut Vec<Row<'v>>, section: &'v Section, depth: u8) {
        let (spot, name) = (Spot::of(section.root), section.root.name);
        let label = spot.hint(self.hints).label.unwrap_or(name.trim_start_matches("verbatick.")).into();
        match &section.value {
            Ok(value) => self.value(rows, section, value, spot, label, depth),
            Err(cause) => {
                rows.push(Row { is_heading: true, ..Row::plain(depth, label, name.into(), Content::Group) });
                rows.push(Row::plain(depth, cause.clone(), String::new(), Content::Note));
            }
        }
    }

    fn value<'v>(
        &mut self,
        rows: &mut Vec<Row<'v>>,
        of: &'v Section,
        value: &'v Value,
        spot: Spot,
        label: String,
        depth: u8,
    ) {
        let (world, is_heading) = (self.session.world(), spot.steps.is_empty());
        let vocabulary = self.session.sim().assets().vocabulary();
        let is_derived = !of.root.is_resource && vocabulary.is_runtime_only(&spot.path);
        // Before a run, the engine has worked nothing out.
        if is_derived && !is_heading && of.rank != Rank::Game && self.session.mode() == Mode::Edit {
            return;
        }
        let control = Control::of(value, spot.clone(), world, self.forms);
        let (parts, differs, shown, inner) =
            (control.parts(), self.differs(&spot.path), control.shown, control.spot.clone());
        let starts_open = match of.rank {
            Rank::Internal if is_heading => false,
            Rank::Engine if is_heading => !of.root.is_resource,
            _ => is_heading || (parts <= FEW && depth < 3 && !is_derived),
        };
        let fold = (parts > 0).then(|| self.folds.get(&spot.path).copied().unwrap_or(differs || starts_open));
        let path = spot.path.clone();
        let content = Content::Value { section: of, spot, control, key: None };
        rows.push(Row { depth, label, path, fold, is_heading, is_derived, differs, content });
        if fold == Some(true) {
            self.parts(rows, of, shown, &inner, 0..parts, depth.saturating_add(1));
        }
    }

    fn parts<'v>(
        &mut self,
        rows: &mut Vec<Row<'v>>,
        of: &'v Section,
        shown: Shown<'v>,
        spot: &Spot,
        range: Range<usize>,
        depth: u8,
    ) {
        if range.len() > RUN {
            let run = std::iter::successors(Some(RUN), |run| Some(run * RUN))
                .find(|run| range.len() <= run * RUN)
                .unwrap_or(RUN);
            let holds_difference = self.differs(&spot.path);
            for start in range.clone().step_by(run) {
                let run = start..range.end.min(start + run);
                let differs = holds_difference && run.clone().any(|at| self.differs(&part(shown, spot, at).0.path));
                let (label, path) = (format!("{} to {}", start, run.end - 1), format!("{}[{run:?}]", spot.path));
                let is_open = self.folds.get(&path).copied().unwrap_or(differs);
                rows.push(Row { fold: Some(is_open), differs, ..Row::plain(depth, label, path, Content::Group) });
                if is_open {
                    self.parts(rows, of, shown, spot, run, depth.saturating_add(1));
                }
            }
            return;
        }
        for index in range {
            let (inner, value) = part(shown, spot, index);
            let label = match inner.steps.last() {
                Some(Step::Field(name)) => {
                    inner.hint(self.hints).label.map_or_else(|| name.replace('_', " "), Into::into)
                }
                Some(Step::Variant(_)) => inner.hint(self.hints).label.unwrap_or("value").into(),
                Some(Step::Entry(key)) => key.to_string(),
                _ => index.to_string(),
            };
            let first = rows.len();
            self.value(rows, of, value, inner, label, depth);
            if let (Shown::Map(entries), Some(Row { content: Content::Value { key, .. }, .. })) =
                (shown, rows.get_mut(first))
            {
                let own = &entries[index].0;
                let control = Control::of(own, spot.then(Step::Key(own.clone())), self.session.world(), self.forms);
                *key = (control.parts() == 0).then(|| control.into());
            }
        }
    }
}

/// One of the parts that [`Control::parts`] counts.
fn part<'v>(shown: Shown<'v>, spot: &Spot, index: usize) -> (Spot, &'v Value) {
    match shown {
        Shown::List(items) => (spot.then(Step::Item(index)), &items[index]),
        Shown::Tuple(items) => (spot.then(Step::Part(index, items.len())), &items[index]),
        Shown::Map(entries) => (spot.then(Step::Entry(entries[index].0.clone())), &entries[index].1),
        Shown::Struct(fields) => (spot.then(Step::Field(fields[index].0.clone())), &fields[index].1),
        Shown::Variant(name, Value::Struct(fields)) => {
            part(Shown::Struct(fields), &spot.then(Step::Variant(name.clone())), index)
        }
        Shown::Variant(name, content) => (spot.then(Step::Variant(name.clone())), content),
        _ => (spot.clone(), &Value::Unit),
    }
}

/// Puts a remark on a field under the row that is nearest to it, in lines of `width` letters.
pub(super) fn annotate(rows: &mut Vec<Row>, path: &str, width: usize, remark: impl FnOnce(&str) -> String) {
    const MOST_LINES: usize = 4;

    let fits = rows.iter().enumerate().filter(|(_, row)| !row.path.is_empty());
    let nearest = fits.filter_map(|(at, row)| Some((at, within(path, &row.path)?))).min_by_key(|(_, rest)| rest.len());
    let (depth, rest) = nearest.map_or((0, path), |(at, rest)| (rows[at].depth, rest.trim_start_matches('.')));
    let after = nearest.map_or(0, |(at, _)| at + 1);
    let at = after + rows[after..].iter().take_while(|row| matches!(row.content, Content::Note)).count();
    let mut lines: Vec<String> = Vec::new();
    for word in remark(rest).split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    let notes = lines.into_iter().take(MOST_LINES).map(|line| Row::plain(depth, line, String::new(), Content::Note));
    rows.splice(at..at, notes);
}
