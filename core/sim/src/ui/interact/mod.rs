//! At the start of a tick: each player's input works the widgets, and what they take is kept from the game.

mod keys;
mod pointer;
mod text;
mod withhold;

pub(super) use text::{Shown, follow_carets};
use verbatick_ecs::{Entity, World};

use super::state::{OpenList, Seat, UiState};
use super::tree::Tree;
use super::{Kind, OnClick, Theme, UiEvent, UiEventKind, Widget, focus, parts};
use crate::{Error, GameStates, Input, InputSource, Quit, View};

pub(super) fn interact(world: &mut World) -> Result<(), Error> {
    let mut state = std::mem::take(world.resource_mut::<UiState>());
    state.events.clear();
    let typist = state.seats.iter().position(|seat| seat.editing.is_some());
    let (theme, mut scrolled, mut outcome) = (*world.resource::<Theme>(), false, Ok(()));
    for (player, seat) in state.seats.iter_mut().enumerate() {
        let events = &mut state.events;
        let mut turn = Turn { world, seat, events, player, theme, taken: Vec::new(), scrolled: false };
        outcome = outcome.and(turn.take(typist == Some(player)));
        scrolled |= turn.scrolled;
    }
    if scrolled {
        state.seats.iter_mut().for_each(|seat| seat.tested = false);
    }
    *world.resource_mut() = state;
    outcome
}

/// One player's part of a tick.
struct Turn<'a> {
    world: &'a mut World,
    seat: &'a mut Seat,
    events: &'a mut Vec<UiEvent>,
    player: usize,
    theme: Theme,
    /// The kinds of key that the UI is answering.
    taken: Vec<InputSource>,
    scrolled: bool,
}

impl Turn<'_> {
    fn take(&mut self, types: bool) -> Result<(), Error> {
        if types {
            self.type_text();
        }
        let had_pointer = self.work_pointer()?;
        self.work_keys();
        self.withhold(had_pointer);
        Ok(())
    }

    fn tree(&self) -> Tree<'_> {
        Tree::of(self.world)
    }

    fn input(&self) -> Input<'_> {
        Input::of(self.world).player(self.player)
    }

    fn widget(&self, entity: Entity) -> Option<&Widget> {
        self.world.get(entity)
    }

    fn report(&mut self, widget: Entity, kind: UiEventKind) {
        let (id, label) = (self.world.name(widget), self.widget(widget).map(|widget| widget.label.clone()));
        let (id, label, player) = (id.unwrap_or_default().into(), label.unwrap_or_default(), self.player as u8);
        self.events.push(UiEvent { kind, widget, id, label, player });
    }

    /// Changes a widget's value, and reports that if it is new.
    fn change(&mut self, entity: Entity, change: impl FnOnce(&mut Widget)) {
        let Some(mut widget) = self.widget(entity).cloned() else { return };
        change(&mut widget);
        if self.widget(entity) != Some(&widget) {
            self.world.insert(entity, widget);
            self.report(entity, UiEventKind::Changed);
        }
    }

    fn move_focus(&mut self, to: Entity) {
        if self.seat.focus != Some(to) {
            focus::give(self.world, self.seat, Some(to));
            self.seat.moved_focus = true;
            self.report(to, UiEventKind::Focused);
        }
    }

    /// Sets a slider to the step that is nearest to a share of its way.
    fn slide(&mut self, slider: Entity, share: f32) {
        self.change(slider, |widget| {
            if let Kind::Slider { min, max, step, .. } = widget.kind {
                let along = share * (max - min);
                let stepped = (along / step).round() * step;
                let stepped = if step > 0.0 && stepped.is_finite() { stepped } else { along };
                widget.set_value(if share >= 1.0 { max } else { min + stepped });
            }
        });
    }

    fn open_list(&mut self, dropdown: Entity) {
        let selected = self.widget(dropdown).map_or(0, Widget::selected) as u32;
        self.seat.list = Some(OpenList { highlighted: selected, scrolled: 0.0 });
        self.highlight(selected);
    }

    /// The open list. It closes if its dropdown has lost its options.
    fn list(&self) -> Option<parts::List<'_>> {
        let (focus, view) = (self.seat.focus?, View::of(self.world).size());
        parts::List::of(self.widget(focus)?, self.seat.list?, self.tree().rect(focus), view, &self.theme)
    }

    /// Highlights the option that is nearest to `option`, and scrolls the list to it.
    fn highlight(&mut self, option: u32) {
        self.seat.list = self.list().map(|list| {
            let highlighted = option.min(list.options.len() as u32 - 1);
            let first = list.first.clamp(highlighted.saturating_sub(list.rows - 1), highlighted);
            OpenList { highlighted, scrolled: first as f32 }
        });
    }

    fn choose(&mut self, option: u32) {
        self.seat.list = None;
        if let Some(dropdown) = self.seat.focus {
            self.change(dropdown, |widget| widget.select(option as usize));
        }
    }

    fn click(&mut self, entity: Entity) {
        let Some(widget) = self.widget(entity) else { return };
        let deeds = widget.on_click.clone();
        match widget.kind {
            Kind::Dropdown { .. } => return self.open_list(entity),
            Kind::Slider { .. } | Kind::TextInput { .. } => return,
            Kind::Toggle { on } => self.change(entity, |widget| widget.set_on(!on)),
            Kind::Radio => {
                if let Some((group, place)) = self.tree().place_in_group(entity) {
                    self.change(group, |widget| widget.select(place));
                }
            }
            _ => {}
        }
        self.report(entity, UiEventKind::Clicked);
        for deed in deeds {
            let states = self.world.resource_mut::<GameStates>();
            match deed {
                OnClick::Switch(state) => states.switch(&state),
                OnClick::Push(state) => states.push(&state),
                OnClick::Pop => states.pop(),
                OnClick::Act(action) => states.act(&action),
                OnClick::Load(scene) => self.world.resource_mut::<crate::Level>().load(scene),
                OnClick::Close => {
                    let root = self.tree().root_of(entity);
                    root.into_iter().for_each(|root| _ = self.world.despawn(root));
                }
                OnClick::Quit => self.world.send(Quit),
                OnClick::OpenSettings => self.world.send(crate::WindowRequest::OpenSettings),
            }
        }
    }
}
