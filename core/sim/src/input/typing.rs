use std::ops::Range;

use serde::{Deserialize, Serialize};
use verbatick_math::Rect;

/// The resource that says whether a text field has the keyboard. [`Game::text_input`](crate::Game::text_input) adds it.
///
/// While it is open, the system's input method is on, and keys that type or edit work no actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextEntry {
    caret: Option<Rect>,
}

impl TextEntry {
    /// Takes the keyboard, or moves the caret. An input method shows its choices beside `caret`, which is in view
    /// units.
    pub fn open(&mut self, caret: Rect) {
        self.caret = Some(caret);
    }

    /// Gives the keyboard back.
    pub fn close(&mut self) {
        self.caret = None;
    }

    /// Where the caret is, while it is open.
    pub fn caret(&self) -> Option<Rect> {
        self.caret
    }
}

/// The event that asks the window to put text on the system's clipboard. Headless runs and replays take no notice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CopyText(pub String);

/// A key that edits text, by its meaning under the player's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is a key's name")]
#[rustfmt::skip]
pub enum EditKey {
    // Replays hold the position of each variant, so new ones go at the end.
    Backspace, Delete, Left, Right, Up, Down, Home, End, Enter, Tab, Escape, SelectAll, Copy, Cut,
    /// Says that the text of this tick came from the clipboard.
    Paste,
}

/// A press of an editing key, or its auto-repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TextEdit {
    /// The key.
    pub key: EditKey,
    /// Whether Shift was held.
    pub selecting: bool,
    /// Whether Control was held, or Option on a Mac.
    pub by_word: bool,
}

impl From<EditKey> for TextEdit {
    fn from(key: EditKey) -> Self {
        Self { key, selecting: false, by_word: false }
    }
}

/// Text that an input method is still composing. A text field shows it at the caret, underlined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Composition {
    text: String,
    cursor: Option<(u32, u32)>,
}

impl Composition {
    /// With the input method's cursor, as a range of bytes, if it shows one.
    pub fn new(text: &str, cursor: Option<Range<usize>>) -> Self {
        let cursor = cursor.filter(|range| text.get(range.clone()).is_some());
        Self { text: text.into(), cursor: cursor.map(|range| (range.start as u32, range.end as u32)) }
    }

    /// The text so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of the text that the input method's cursor covers. The text can always be sliced by it.
    pub fn cursor(&self) -> Option<Range<usize>> {
        let range = self.cursor.map(|(start, end)| start as usize..end as usize);
        range.filter(|range| self.text.get(range.clone()).is_some())
    }
}
