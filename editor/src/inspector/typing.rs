//! What is typed in a box, which becomes one edit when the box is left.

use egui::{Context, Id, Key, Rect};
use verbatick_core::Hint;
use verbatick_draw::Color;
use verbatick_ecs::Value;

use super::number;
use super::spot::Spot;
use crate::selection::Selection;
use crate::session::Session;

/// Stands for a line break in a box, which has one line.
const BREAK: &str = "↵";

/// What a text is to become.
pub(super) enum Reading {
    Text,
    Number(Value, Hint),
    Color,
    Asset { may_be_none: bool },
}

impl Reading {
    pub(super) fn on_one_line(text: &str) -> String {
        text.replace('\n', BREAK)
    }

    pub(super) fn read(&self, text: &str) -> Result<Value, String> {
        match (self, text.trim()) {
            (Self::Text, _) => Ok(Value::Text(text.replace(BREAK, "\n"))),
            (Self::Number(like, hint), _) => number::parse(text, like, hint),
            (Self::Color, text) => match format!("#{}", text.trim_start_matches('#')).parse::<Color>() {
                Ok(color) => Ok(Value::Text(color.to_string())),
                Err(cause) => Err(cause.to_string()),
            },
            (Self::Asset { may_be_none: true }, "") => Ok(Value::Option(None)),
            (Self::Asset { .. }, name) => Ok(Value::Text(name.into())),
        }
    }
}

pub(super) struct Typing {
    id: Id,
    place: Rect,
    pub(super) text: String,
    /// A box that is only visited keeps its value to the last bit.
    pub(super) is_touched: bool,
    pub(super) spot: Spot,
    pub(super) reading: Reading,
    /// The click that ends the typing may select something else.
    pub(super) targets: Selection,
    /// A run's entities are not the level's.
    in_run: bool,
    is_drawn: bool,
}

#[derive(Default)]
pub(super) struct Typist {
    present: Option<Typing>,
    left: Vec<Typing>,
}

impl Typist {
    /// The typing in the box that has the focus, and whether it has only now begun.
    pub(super) fn at(
        &mut self,
        id: Id,
        place: Rect,
        spot: &Spot,
        session: &Session,
        start: impl FnOnce() -> (String, Reading),
    ) -> (&mut Typing, bool) {
        self.left.extend(self.present.take_if(|typing| typing.id != id));
        let is_new = self.present.is_none();
        let typing = self.present.get_or_insert_with(|| {
            let ((text, reading), targets, in_run) = (start(), session.selection.clone(), session.run.is_some());
            Typing { id, place, text, is_touched: false, spot: spot.clone(), reading, targets, in_run, is_drawn: true }
        });
        (typing.place, typing.is_drawn) = (place, true);
        (typing, is_new)
    }

    /// At the end of a frame, gives what was typed in the boxes that have been left.
    pub(super) fn finished(&mut self, context: &Context, session: &Session) -> Vec<Typing> {
        if let Some(typing) = &mut self.present {
            // Saving and playing must see what was typed, so a press elsewhere ends it before that becomes a click.
            let is_left = context.input(|input| {
                let is_outside = input.pointer.interact_pos().is_some_and(|at| !typing.place.contains(at));
                (input.pointer.any_pressed() && is_outside) || crate::toolbar::interrupts_typing(input)
            });
            let id = typing.id;
            if is_left || !std::mem::take(&mut typing.is_drawn) || !context.memory(|memory| memory.has_focus(id)) {
                context.memory_mut(|memory| memory.surrender_focus(id));
                self.left.extend(self.present.take());
            }
        }
        let is_given_up = context.input(|input| input.key_pressed(Key::Escape));
        let counts = |typing: &Typing| typing.is_touched && !is_given_up && typing.in_run == session.run.is_some();
        self.left.drain(..).filter(counts).collect()
    }
}
