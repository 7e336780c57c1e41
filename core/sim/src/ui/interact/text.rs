//! Editing a line of text. The caret moves, and text goes, a grapheme at a time.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2, clamp, max, vec2};

use super::Turn;
use crate::input::InputState;
use crate::ui::state::{Editing, UiState};
use crate::ui::tree::Tree;
use crate::ui::typeset::Typeset;
use crate::ui::{Kind, Theme, UiEventKind, Widget, parts};
use crate::{CopyText, EditKey, Error, Input, TextEdit, TextEntry, Time};

/// The most seconds between the two clicks of a double click.
const DOUBLE_CLICK: f32 = 0.4;
/// The bytes that a field holds for each grapheme that it allows, since one grapheme can be of any length.
const BYTES_A_GRAPHEME: usize = 64;

/// Where each grapheme begins, and the end.
fn boundaries(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.grapheme_indices(true).map(|(byte, _)| byte).chain([text.len()])
}

/// The first boundary at or after `byte`, or else the end.
fn aligned(text: &str, byte: usize) -> usize {
    boundaries(text).find(|boundary| *boundary >= byte).unwrap_or(text.len())
}

/// The boundary next to `byte`, or the nearest far end of a word.
fn beside(text: &str, byte: usize, forward: bool, by_word: bool) -> usize {
    let mut words = text.unicode_word_indices().map(|(start, word)| start..start + word.len());
    let found = match (forward, by_word) {
        (true, false) => boundaries(text).find(|boundary| *boundary > byte),
        (false, false) => boundaries(text).rfind(|boundary| *boundary < byte),
        (true, true) => words.map(|word| word.end).find(|end| *end > byte),
        (false, true) => words.rfind(|word| word.start < byte).map(|word| word.start),
    };
    aligned(text, found.unwrap_or(if forward { text.len() } else { 0 }))
}

/// A field's text and its selection.
struct Line {
    text: String,
    editing: Editing,
}

impl Line {
    /// The game may have changed the text under the caret.
    fn new(text: &str, editing: Editing) -> Self {
        let [caret, anchor] = [editing.caret, editing.anchor].map(|byte| aligned(text, byte as usize) as u32);
        Self { text: text.into(), editing: Editing { caret, anchor, ..editing } }
    }

    fn move_to(&mut self, byte: usize, selecting: bool) {
        self.editing.caret = aligned(&self.text, byte) as u32;
        if !selecting {
            self.editing.anchor = self.editing.caret;
        }
    }

    /// Puts as much of `typed` as there is room for in place of the selection. A line break becomes a space.
    fn insert(&mut self, typed: &str, max_length: usize) {
        let Range { start: mut end, end: old_end } = self.editing.selection();
        self.text.replace_range(end..old_end, "");
        let typed = typed.trim_end_matches(['\r', '\n']).replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
        let typed = typed.replace(|letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}'), "");
        // One more is tried than there is room for, since the first may join the grapheme before it.
        let room = max_length.saturating_sub(self.text.graphemes(true).count());
        for count in [room.saturating_add(1), room] {
            let part = &typed[..boundaries(&typed).nth(count).unwrap_or(typed.len())];
            let longer = [&self.text[..end], part, &self.text[end..]].concat();
            if longer.graphemes(true).count() <= max_length
                && longer.len() <= max_length.saturating_mul(BYTES_A_GRAPHEME)
            {
                (self.text, end) = (longer, end + part.len());
                break;
            }
        }
        self.move_to(end, false);
    }

    fn edit(&mut self, TextEdit { key, selecting, by_word }: TextEdit) {
        let (selection, caret) = (self.editing.selection(), self.editing.caret as usize);
        let forward = matches!(key, EditKey::Right | EditKey::Delete);
        match key {
            EditKey::Left | EditKey::Right if !selection.is_empty() && !selecting && !by_word => {
                self.move_to(if forward { selection.end } else { selection.start }, false);
            }
            EditKey::Left | EditKey::Right => self.move_to(beside(&self.text, caret, forward, by_word), selecting),
            EditKey::Home => self.move_to(0, selecting),
            EditKey::End => self.move_to(self.text.len(), selecting),
            EditKey::SelectAll => (self.editing.anchor, self.editing.caret) = (0, self.text.len() as u32),
            EditKey::Backspace | EditKey::Delete | EditKey::Cut => {
                if selection.is_empty() && key != EditKey::Cut {
                    self.move_to(beside(&self.text, caret, forward, by_word), true);
                }
                self.insert("", usize::MAX);
            }
            _ => {}
        }
    }
}

impl Turn<'_> {
    pub(super) fn type_text(&mut self) {
        let (Some(field), Some(editing)) = (self.seat.focus, self.seat.editing) else { return };
        let Some(Widget { kind: Kind::TextInput { text, max_length }, .. }) = self.widget(field) else { return };
        let (typed, edit) = (self.input().text(), self.input().edit());
        if typed.is_empty() && edit.is_none() {
            return;
        }
        let mut line = Line::new(text, editing);
        if !typed.is_empty() {
            line.insert(typed, *max_length as usize);
        }
        let (key, selected) = (edit.map(|edit| edit.key), line.text[line.editing.selection()].to_owned());
        edit.into_iter().for_each(|edit| line.edit(edit));
        self.world.resource_mut::<InputState>().withhold_text();
        self.seat.editing = Some(Editing { since: self.world.tick(), clicked: None, ..line.editing });
        self.change(field, |widget| widget.set_text(line.text));
        match key {
            Some(EditKey::Copy | EditKey::Cut) if !selected.is_empty() => self.world.send(CopyText(selected)),
            Some(EditKey::Enter) => self.report(field, UiEventKind::Submitted),
            _ => {}
        }
    }

    /// A field's text, with the caret moved to a point of the view.
    fn caret_at(&self, field: Entity, at: Vec2) -> Result<Option<Line>, Error> {
        let (Some(widget), Some(editing)) = (self.widget(field), self.seat.editing) else { return Ok(None) };
        let (set, mut line) = (Typeset::new(self.world, &self.theme, &widget.look)?, Line::new(widget.text(), editing));
        let left = parts::padding(widget, &self.theme).inside(self.tree().rect(field)).min.x - editing.scroll;
        line.move_to(set.shape(&line.text, None).byte_at(vec2((at.x - left) / set.em, 0.0)), true);
        line.editing.since = self.world.tick();
        Ok(Some(line))
    }

    /// Puts the caret at a point, or selects the word there. Says whether it was a double click.
    pub(super) fn click_text(&mut self, field: Entity, at: Vec2) -> Result<bool, Error> {
        let (before, time) = (self.seat.editing.unwrap_or_default(), Time::of(self.world));
        let Some(mut line) = self.caret_at(field, at)? else { return Ok(false) };
        let is_soon = |clicked: u64| time.tick().saturating_sub(clicked) <= time.ticks_in(DOUBLE_CLICK).into();
        let (caret, is_double) =
            (line.editing.caret, before.clicked.is_some_and(is_soon) && before.caret == line.editing.caret);
        let word = line.text.split_word_bound_indices().take_while(|(start, _)| *start <= caret as usize).last();
        let (start, end) = word
            .filter(|_| is_double)
            .map_or((caret as usize, caret as usize), |(start, word)| (start, start + word.len()));
        line.move_to(start, false);
        line.move_to(end, true);
        self.seat.editing = Some(Editing { clicked: (!is_double).then_some(time.tick()), ..line.editing });
        Ok(is_double)
    }

    pub(super) fn select_to(&mut self, field: Entity, at: Vec2) -> Result<(), Error> {
        self.seat.editing = self.caret_at(field, at)?.map(|line| line.editing);
        Ok(())
    }
}

/// What a field that is being edited shows. What an input method is composing stands in place of the selection.
pub(in crate::ui) struct Shown {
    pub(in crate::ui) text: String,
    pub(in crate::ui) caret: usize,
    pub(in crate::ui) selected: Range<usize>,
    pub(in crate::ui) composed: Range<usize>,
}

impl Shown {
    pub(in crate::ui) fn of(world: &World, field: &Widget, editing: Editing) -> Self {
        let Line { mut text, editing } = Line::new(field.text(), editing);
        let selected = editing.selection();
        let Some(composition) = Input::of(world).composition() else {
            return Self { text, caret: editing.caret as usize, selected, composed: 0..0 };
        };
        let (start, length) = (selected.start, composition.text().len());
        text.replace_range(selected, composition.text());
        let cursor = composition.cursor().unwrap_or(length..length);
        let selected = start + cursor.start..start + cursor.end;
        Self { text, caret: selected.end, selected, composed: start..start + length }
    }
}

/// Keeps each caret in sight, and tells the input method where the first one is.
pub(in crate::ui) fn follow_carets(world: &mut World, state: &mut UiState) -> Result<(), Error> {
    let (tree, theme, mut first) = (Tree::of(world), world.resource::<Theme>(), None);
    for seat in &mut state.seats {
        let field = seat.focus.and_then(|focus| Some((focus, tree.widget(focus)?)));
        let field = field.filter(|(_, widget)| matches!(widget.kind, Kind::TextInput { .. }));
        seat.editing.take_if(|_| field.is_none());
        let (Some((entity, widget)), Some(editing)) = (field, &mut seat.editing) else { continue };
        let (set, shown) = (Typeset::new(world, theme, &widget.look)?, Shown::of(world, widget, *editing));
        let (shaped, inner) = (set.shape(&shown.text, None), parts::padding(widget, theme).inside(tree.rect(entity)));
        let (x, room) = (shaped.caret(shown.caret).min.x * set.em, inner.width());
        editing.scroll = clamp(clamp(editing.scroll, x - room, x), 0.0, max(shaped.size().x * set.em - room, 0.0));
        first = first.or(Some(Rect::new(inner.min.x + x - editing.scroll, inner.min.y, theme.line, inner.height())));
    }
    match (first, std::mem::replace(&mut state.holds_entry, first.is_some())) {
        (Some(caret), _) => world.resource_mut::<TextEntry>().open(caret),
        (None, true) => world.resource_mut::<TextEntry>().close(),
        (None, false) => {}
    }
    Ok(())
}
