use verbatick_core::ui::{self, Aim, Kind, Which, Widget, Widgets};
use verbatick_core::{Binding, CopyText, EditKey, InputSource, MouseButton, TextEdit};
use verbatick_ecs::Entity;
use verbatick_math::Vec2;

use super::Harness;
use crate::Failure;

/// The most turns of the wheel that it may take to bring a widget into sight.
pub(super) const MOST_SCROLLS: usize = 256;

/// # Widgets
///
/// A widget is named by its id, its label or its entity. These methods use only the pointer, the wheel and the keys, so
/// they fail where a player would: on a widget that is hidden, disabled, covered or behind a dialogue.
impl Harness {
    /// The UI, to read.
    #[track_caller]
    pub fn widgets(&self) -> Widgets<'_> {
        Widgets::of(self.front().0.world())
    }

    /// A widget, to read its value from.
    pub fn widget<'a>(&self, which: impl Into<Which<'a>>) -> Result<&Widget, Failure> {
        let (which, widgets) = (which.into(), self.widgets());
        let missing = || {
            self.fail_now(widgets.aim(self.front().1, which.clone()).err().map_or(String::new(), |why| why.to_string()))
        };
        widgets.get(which.clone()).ok_or_else(missing)
    }

    /// Scrolls a widget into sight, and rests the pointer on it for a tick.
    pub fn hover<'a>(&mut self, which: impl Into<Which<'a>>) -> Result<&mut Self, Failure> {
        self.reach(&which.into())?;
        self.wait(1)
    }

    /// Scrolls a widget into sight, and clicks it.
    pub fn click_on<'a>(&mut self, which: impl Into<Which<'a>>) -> Result<&mut Self, Failure> {
        let (_, at) = self.reach_usable(&which.into())?;
        self.click(ui::CLICK, at)
    }

    /// Presses the left mouse button at one place in view units, moves to another, and lets go. It works each action
    /// that the game binds to that button, the UI's and its own.
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> Result<&mut Self, Failure> {
        let (front, player) = self.front();
        let is_left = |binding: &Binding| binding.control() == MouseButton::Left.into() && binding.held().is_empty();
        // The mouse is the first player's unless it is bound for another.
        let is_bound = |action| [0, player].iter().any(|&of| front.actions().bindings(of, action).any(is_left));
        let actions: Vec<_> = front.actions().iter().filter(|(action, ..)| is_bound(*action)).map(|it| it.1).collect();
        if actions.is_empty() {
            return Err(self.fail_now("nothing can be dragged, since no action is bound to the left mouse button"));
        }
        actions.iter().try_for_each(|action| self.lift(action).map(drop))?;
        actions.iter().for_each(|action| _ = self.set(action, 1.0, Some(InputSource::Pointer)));
        self.point_at(from).wait(1)?.point_at(to).wait(1)?;
        actions.iter().for_each(|action| _ = self.release(action));
        self.wait(1)
    }

    /// Clicks a text input, and types `text` in place of what it holds.
    pub fn type_into<'a>(&mut self, which: impl Into<Which<'a>>, text: &str) -> Result<&mut Self, Failure> {
        let which = which.into();
        let (field, at) = self.reach_usable(&which)?;
        if !matches!(self.widget(field)?.kind, Kind::TextInput { .. }) {
            return Err(self.fail_now(format!("the widget {which} is not a text input")));
        }
        self.click(ui::CLICK, at)?.edit(EditKey::SelectAll)?.edit(EditKey::Backspace)?.type_text(text)
    }

    /// Chooses an option of a dropdown or a radio group, by its text.
    pub fn choose<'a>(&mut self, which: impl Into<Which<'a>>, option: &str) -> Result<&mut Self, Failure> {
        let which = which.into();
        let (widget, world) = (self.widget(which.clone())?, self.front().0.world());
        let radios = self.widgets().find(which.clone()).map_or(&[][..], |group| world.children(group));
        let radio = radios.iter().find(|radio| world.get::<Widget>(**radio).is_some_and(|radio| radio.label == option));
        let steps = match (&widget.kind, radio) {
            (Kind::RadioGroup { .. }, Some(&radio)) => return self.click_on(radio),
            (Kind::Dropdown { options, .. }, _) => options.iter().position(|known| known == option).map(|wanted| {
                let highlighted = widget.selected().min(options.len() - 1);
                (wanted.abs_diff(highlighted), if wanted < highlighted { -1.0 } else { 1.0 })
            }),
            _ => None,
        };
        let (count, way) =
            steps.ok_or_else(|| self.fail_now(format!("the widget {which} has no option {option:?}")))?;
        self.click_on(which)?;
        for _ in 0..count {
            self.hold(ui::DOWN, way).wait(1)?.release(ui::DOWN).wait(1)?;
        }
        self.press(ui::ACCEPT)
    }

    /// Presses an editing key, in one tick.
    pub fn edit(&mut self, key: impl Into<TextEdit>) -> Result<&mut Self, Failure> {
        self.next.set_edit(Some(key.into()));
        self.wait(1)
    }

    /// Pastes text, in one tick.
    pub fn paste(&mut self, text: &str) -> Result<&mut Self, Failure> {
        self.next.set_text(text);
        self.edit(EditKey::Paste)
    }

    /// What the last tick asked to have put on the clipboard.
    pub fn copied(&self) -> Option<&str> {
        let events = self.sim.actions().uses_text().then(|| self.world().events::<CopyText>());
        events?.last().map(|CopyText(text)| text.as_str())
    }

    /// Moves the pointer to a widget.
    fn reach(&mut self, which: &Which) -> Result<(Entity, Vec2), Failure> {
        for _ in 0..MOST_SCROLLS {
            match self.widgets().aim(self.front().1, which.clone()).map_err(|why| self.fail_now(why))? {
                (entity, Aim::At(at)) => {
                    self.aim_at(at);
                    return Ok((entity, at));
                }
                (_, Aim::Scroll { at, notches }) => {
                    self.aim_at(at);
                    self.hands().set_wheel(notches);
                    self.wait(1)?;
                }
                _ => break,
            }
        }
        Err(self.fail_now(format!("the wheel does not bring the widget {which} into sight")))
    }

    fn reach_usable(&mut self, which: &Which) -> Result<(Entity, Vec2), Failure> {
        let (entity, at) = self.reach(which)?;
        match self.widgets().is_usable(entity) {
            true => Ok((entity, at)),
            false => Err(self.fail_now(format!("the widget {which} is disabled"))),
        }
    }

    /// The pointer of the devices would take the place of this one.
    fn aim_at(&mut self, at: Vec2) {
        self.latch.point_at(None);
        self.point_at(at);
    }

    pub(super) fn fail_now(&self, cause: impl std::fmt::Display) -> Failure {
        self.fail(format!("tick {}: {cause}", self.sim.tick()))
    }
}
