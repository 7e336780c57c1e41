//! The page of bindings. The game's own latch waits for the new control, so chords and swaps work as in a game's menu.

use verbatick_core::ui::{self, Node};
use verbatick_core::{Action, ActionKind, Actions, Binding, Control, InputLatch, InputSource, Key, Rebind};
use verbatick_draw::{Align, Color};

use super::{Context, Layer, field, readable, theme};
use crate::Failure;
use crate::event::{Event, PadChange};
use crate::overlay::TICK_RATE;

/// The ticks for which it waits for a control, since a pad has no Escape.
const PATIENCE: u32 = 6 * TICK_RATE;
/// The most letters that a button has room for.
const ROOM: usize = 19;
const CLASH: Color = Color::hex(0xffb454);

/// What one side of one player's action has on one kind of device.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    player: usize,
    action: Action,
    name: &'static str,
    /// For an axis, `-` or `+`.
    side: &'static str,
    on_pad: bool,
}

impl Cell {
    fn id(self) -> String {
        format!("{}.{}.{}{}", if self.on_pad { "pad" } else { "key" }, self.player, self.name, self.side)
    }

    fn title(self) -> String {
        format!("{} {}", readable(self.name), self.side.replace('-', "−")).trim_end().into()
    }

    /// With its player, in a game that has several.
    fn full_title(self, actions: &Actions) -> String {
        if actions.players() > 1 { format!("{} (player {})", self.title(), self.player + 1) } else { self.title() }
    }

    fn bindings(self, actions: &Actions) -> Vec<&Binding> {
        let is_here = |binding: &&Binding| (binding.control().source() == InputSource::Pad) == self.on_pad;
        match self.side {
            "-" => actions.negative_bindings(self.player, self.action).filter(is_here).collect(),
            _ => actions.bindings(self.player, self.action).filter(is_here).collect(),
        }
    }

    fn text(self, actions: &Actions) -> String {
        self.bindings(actions).iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }
}

struct Waiting {
    cell: Cell,
    /// The bindings as they were.
    before: Actions,
    ticks_left: u32,
}

pub(super) struct Controls {
    /// Row by row: the keyboard's, and then the pad's.
    cells: Vec<Cell>,
    waiting: Option<Waiting>,
    /// What last happened.
    pub(super) note: String,
}

impl Controls {
    pub(super) fn new(context: &Context) -> Self {
        let (actions, mut cells) = (context.sim.actions(), Vec::new());
        let own = || actions.iter().filter(|(_, name, _)| context.latch.is_some() && !name.starts_with("verbatick."));
        for player in 0..actions.players() {
            for (action, name, kind) in own() {
                for &side in if kind == ActionKind::Axis { &["-", "+"][..] } else { &[""] } {
                    cells.extend([false, true].map(|on_pad| Cell { player, action, name, side, on_pad }));
                }
            }
        }
        Self { cells, waiting: None, note: String::new() }
    }

    /// There is no page if there is nothing to bind.
    pub(super) fn rows(&self) -> Option<Vec<Node>> {
        let several = self.cells.last()?.player > 0;
        let mut rows = Vec::new();
        for cells in self.cells.chunk_by(|a, b| a.player == b.player) {
            let heads = ["Keyboard and mouse", "Gamepad"].map(|head| {
                let head = ui::label(head).no_wrap().text_scale(0.875).text_color(theme().muted);
                head.text_align(Align::Center).grow(1.0)
            });
            rows.push(field(if several { format!("Player {}", cells[0].player + 1) } else { String::new() }, heads));
            rows.extend(
                cells
                    .chunks(2)
                    .map(|row| field(row[0].title(), row.iter().map(|cell| ui::button("").id(&cell.id()).grow(1.0)))),
            );
        }
        Some(rows)
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Starts to wait for a control, if `id` is one of the page's buttons.
    pub(super) fn begin(&mut self, id: &str, context: &mut Context) -> Result<(), Failure> {
        let cell = self.cells.iter().copied().find(|cell| cell.id() == id);
        let (Some(cell), Some(latch)) = (cell, &mut context.latch) else { return Ok(()) };
        let request = if cell.side == "-" { Rebind::next_negative(cell.name) } else { Rebind::next(cell.name) };
        self.waiting = Some(Waiting { cell, before: latch.actions().clone(), ticks_left: PATIENCE });
        let what = if cell.on_pad { "a button, or tilt a stick," } else { "a key or a mouse button" };
        self.note = format!("Press {what} for {}. Escape cancels.", cell.full_title(latch.actions()));
        Ok(latch.rebind(request.player(cell.player))?)
    }

    pub(super) fn reset(&mut self, context: &mut Context) -> Result<(), Failure> {
        let Some(latch) = &mut context.latch else { return Ok(()) };
        (self.waiting, self.note) = (None, "The controls are the game's own again.".into());
        Ok((0..latch.actions().players()).try_for_each(|player| latch.rebind(Rebind::reset_all().player(player)))?)
    }

    /// Gives an event to the game's latch if that is waiting for one, and says whether the widgets must not have it.
    pub(super) fn capture(&mut self, event: Event, latch: &mut InputLatch) -> bool {
        let Some(waiting) = self.waiting.as_mut().filter(|_| latch.is_rebinding()) else { return false };
        let (on_pad, is_press) = match event {
            Event::Press(_) => (false, true),
            Event::Pad(_, PadChange::Button(_, travel)) => (true, travel > 0.5),
            Event::Pad(_, PadChange::Stick(_, to)) => (true, to.length() > 0.5),
            Event::Wheel(_) => (false, true),
            Event::Release(_) => (false, false),
            _ => return false,
        };
        if on_pad == waiting.cell.on_pad && !matches!(event, Event::Press(Control::Key(Key::Escape))) {
            // A wheel's further notches would reach the game.
            let event = if let Event::Wheel(by) = event { Event::Wheel(by.clamp_length_max(1.0)) } else { event };
            event.feed(latch);
        } else if is_press {
            waiting.ticks_left = 0;
        }
        if !latch.is_rebinding() {
            latch.release_all();
        }
        is_press
    }

    /// Says whether a wait has just ended.
    pub(super) fn tick(&mut self, context: &mut Context) -> bool {
        let (Some(waiting), Some(latch)) = (&mut self.waiting, &mut context.latch) else { return false };
        waiting.ticks_left = waiting.ticks_left.saturating_sub(1);
        if waiting.ticks_left > 0 && latch.is_rebinding() {
            return false;
        }
        _ = latch.rebind(Rebind::cancel());
        latch.release_all();
        let (now, Waiting { cell, before, .. }) = (latch.actions(), waiting);
        let swapped = self.cells.iter().find(|other| *other != cell && other.text(now) != other.text(before));
        self.note = swapped.map_or(String::new(), |other| {
            format!("{} was in use, so {} is now {}.", cell.text(now), other.full_title(now), other.text(now))
        });
        self.waiting = None;
        true
    }

    /// Says what else a cell's control works, unless the game means it to.
    fn clash(&self, cell: Cell, now: &Actions, declared: &Actions) -> Option<String> {
        cell.bindings(now).into_iter().find_map(|binding| {
            let worked: Vec<_> = now.worked_by(cell.player, cell.action, binding).collect();
            let is_meant = |cell: Cell| cell.bindings(declared).contains(&binding);
            let other = self.cells.iter().find(|other| {
                let is_rival = worked.contains(&(other.player, other.action)) && other.bindings(now).contains(&binding);
                **other != cell && is_rival && !(is_meant(cell) && is_meant(**other))
            })?;
            Some(format!("{binding} works both {} and {}.", cell.full_title(now), other.full_title(now)))
        })
    }

    /// Gives the page's note.
    pub(super) fn show(&self, layer: &mut Layer, context: &Context) -> String {
        let Some(now) = context.latch.as_deref().map(InputLatch::actions) else { return String::new() };
        let (theme, mut first_clash) = (theme(), None);
        for &cell in &self.cells {
            let (text, clash) = (cell.text(now), self.clash(cell, now, context.sim.actions()));
            let is_waiting = self.waiting.as_ref().is_some_and(|waiting| waiting.cell == cell);
            let is_long = text.chars().count() > ROOM;
            layer.edit(&cell.id(), |button| {
                button.label = match text.as_str() {
                    _ if is_waiting => "Press…".into(),
                    "" => "None".into(),
                    _ if is_long => text.chars().take(ROOM - 2).collect::<String>().trim_end().to_owned() + "…",
                    _ => text.clone(),
                };
                button.tooltip = clash.clone().or(is_long.then(|| text.clone())).unwrap_or_default();
                button.look.color = is_waiting.then_some(theme.field);
                button.look.border = clash.is_some().then_some(CLASH);
                button.look.text_color = button.look.border.or(text.is_empty().then_some(theme.muted));
            });
            first_clash = first_clash.or(clash);
        }
        let note = Some(self.note.clone()).filter(|note| !note.is_empty());
        note.or(first_clash).unwrap_or_else(|| "Choose a control to change it.".into())
    }
}
