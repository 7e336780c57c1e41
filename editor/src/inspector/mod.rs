//! The panel that shows and edits components and resources.

mod animation;
mod cell;
mod change;
mod choices;
mod controls;
mod line;
mod number;
mod panels;
mod rows;
mod sections;
mod shown;
mod spot;
mod starters;
mod typing;

use std::collections::BTreeMap;

use change::{Change, Changer};
use controls::{Desk, Hands};
use egui::{Align, Id, Layout, RichText, ScrollArea, Ui};
use rows::{Content, Lister};
use sections::{Rank, Sections, rank};
use spot::{Hints, Root, Spot};
use verbatick_core::Forms;
use verbatick_ecs::Entity;

use crate::field::Field;
use crate::landmarks::Landmark;
use crate::selection::Selection;
use crate::session::{Session, Tone};
use crate::style::BAD;

const LINE: f32 = 22.0;
/// How many differences get a row that says what the other run has. The rest are only marked.
const MOST_REMARKS: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Selection,
    Resources,
    OfTheGame(&'static str),
}

/// What a control asks for. It is done once all of them are drawn.
enum Act {
    /// With the gesture that it is a part of.
    Change(Spot, Change, Option<Id>),
    Fold(String, bool),
    Select(Entity),
    Plot(Field),
    Ask(Field),
}

#[derive(Default)]
pub(crate) struct Inspector {
    tab: Tab,
    /// What was selected in the last frame.
    followed: Option<Entity>,
    sections: Sections,
    forms: Forms,
    hints: Hints,
    hands: Hands,
    folds: BTreeMap<String, bool>,
    /// What another run has in the fields that are shown, by path.
    differing: BTreeMap<String, String>,
    /// The field whose last change was refused, and why.
    refusal: Option<(Field, String)>,
}

impl Inspector {
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if self.hints.is_empty() {
            self.hints = session.game.hints();
        }
        let (world, selection) = (session.world(), &session.selection);
        let selected = selection.primary().filter(|it| world.contains(*it)).or_else(|| selection.living(world).next());
        if std::mem::replace(&mut self.followed, selected) != selected && self.tab == Tab::Resources {
            self.tab = Tab::Selection;
        }
        // It lasts as long as the line at the bottom says the same.
        self.refusal.take_if(|_| !matches!(session.notice, Some((Tone::Error, _))));
        self.show_tabs(ui, session, selected.is_some());
        let shown = selected.filter(|_| self.tab == Tab::Selection);
        let mut acts = Vec::new();
        match self.tab {
            Tab::OfTheGame(title) => panels::show(ui, session, title),
            _ => acts = self.show_values(ui, session, shown),
        }
        for typing in self.hands.typist.finished(ui.ctx(), session) {
            let change = typing.reading.read(&typing.text).map(Change::Set);
            self.make(session, &typing.targets, &typing.spot, change, None);
        }
        acts.into_iter().for_each(|act| self.act(session, act));
    }

    fn show_tabs(&mut self, ui: &mut Ui, session: &Session, has_selection: bool) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            let present = if self.tab == Tab::Selection && !has_selection { Tab::Resources } else { self.tab };
            let own = [("Selection", Tab::Selection), ("Resources", Tab::Resources)];
            for (title, tab) in own.into_iter().chain(session.game.panel_titles().map(|it| (it, Tab::OfTheGame(it)))) {
                let differs = tab == Tab::Resources && session.watch.differing.iter().any(|it| it.0.entity.is_none());
                let text = if differs { RichText::new(title).color(BAD) } else { RichText::new(title) };
                let button = egui::Button::selectable(tab == present, text);
                if ui
                    .add_enabled(has_selection || tab != Tab::Selection, button)
                    .landmark(format!("tab {title}"))
                    .clicked()
                {
                    self.tab = tab;
                }
            }
        });
        ui.separator();
    }

    fn show_values(&mut self, ui: &mut Ui, session: &Session, entity: Option<Entity>) -> Vec<Act> {
        let mut acts = Vec::from_iter(entity.and_then(|entity| self.show_heading(ui, session, entity)));
        self.sections.follow(session, entity);
        let has_new_differences = self.follow_differences(session, entity);
        let Self { sections, forms, hints, hands, folds, differing, refusal, .. } = self;
        let mut rows = Lister { session, forms, hints, folds, differing }.list(sections);
        let letters = (ui.available_width() / 6.8) as usize;
        for (path, theirs) in differing.iter().take(MOST_REMARKS) {
            rows::annotate(&mut rows, path, letters, |rest| {
                format!("{rest}{} {theirs}", if rest.is_empty() { "" } else { ":" })
            });
        }
        if let Some((field, cause)) = refusal.as_ref().filter(|(field, _)| field.entity == entity) {
            rows::annotate(&mut rows, &field.path, letters, |_| cause.clone());
        }
        let mut area = ScrollArea::vertical().id_salt(entity.is_some()).auto_shrink(false);
        if let Some(first) = rows.iter().position(|row| has_new_differences && matches!(row.content, Content::Note)) {
            area =
                area.vertical_scroll_offset((first as f32 * LINE - ui.available_height() / 2.0).clamp(0.0, f32::MAX));
        }
        let mut desk = Desk { session, entity, forms, hints, hands, acts: Vec::new() };
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, LINE, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                let (_, place) = ui.allocate_space([ui.available_width(), LINE].into());
                desk.line(ui, place, row);
            }
        });
        acts.append(&mut desk.acts);
        acts
    }

    /// Says what is selected, and offers the components that it could have.
    fn show_heading(&mut self, ui: &mut Ui, session: &Session, entity: Entity) -> Option<Act> {
        let world = session.world();
        let (size, layout) = ([ui.available_width(), LINE].into(), Layout::right_to_left(Align::Center));
        let chosen = ui.allocate_ui_with_layout(size, layout, |ui| {
            let button = ui.button("Add component");
            let title = match session.selection.living(world).count() - 1 {
                0 => choices::entity_title(world, entity),
                others => format!("{} and {others} more", crate::hierarchy::describe(world, entity)),
            };
            cell::write(ui, ui.available_rect_before_wrap(), &title, ui.visuals().strong_text_color());
            self.hands.chooser.show(&button, |words| {
                let lacks = |name: &str, entity| world.components_of(entity).all(|own| own != name);
                let names =
                    world.component_names().filter(|name| session.selection.living(world).any(|it| lacks(name, it)));
                let mut ranked =
                    Vec::from_iter(names.map(|name| (rank(world, Root { name, is_resource: false }), name)));
                ranked.sort();
                choices::named(
                    ranked.into_iter().filter(|(rank, _)| *rank != Rank::Internal).map(|(_, name)| name),
                    words,
                )
            })
        });
        let chosen = chosen.inner?;
        let name = world.component_names().find(|name| chosen.as_str() == Some(name))?;
        Some(Act::Change(Spot::of(Root { name, is_resource: false }), Change::Fill, None))
    }

    /// Opens the way to the fields that have come to differ, and says whether any have.
    fn follow_differences(&mut self, session: &Session, entity: Option<Entity>) -> bool {
        let own = session.watch.differing.iter().filter(|(field, _)| field.entity == entity);
        let differing = BTreeMap::from_iter(own.map(|(field, theirs)| (field.path.clone(), theirs.clone())));
        let is_new = !differing.is_empty() && !differing.keys().eq(self.differing.keys());
        if is_new {
            self.folds.retain(|_, is_open| *is_open);
        }
        self.differing = differing;
        is_new
    }

    fn act(&mut self, session: &mut Session, act: Act) {
        match act {
            Act::Change(spot, change, gesture) => {
                self.make(session, &session.selection.clone(), &spot, Ok(change), gesture)
            }
            Act::Fold(path, is_open) => _ = self.folds.insert(path, is_open),
            Act::Select(entity) => session.selection = Selection::of([entity]),
            Act::Ask(field) => session.watch.asked = Some(field),
            Act::Plot(field) if session.watch.plotted.contains(&field) => {
                session.watch.plotted.retain(|it| *it != field)
            }
            Act::Plot(field) => {
                if session.run.is_none() {
                    session.say(Tone::Plain, format!("The timeline will plot {} when the level is played", field.path));
                }
                session.watch.plotted.push(field);
            }
        }
    }

    fn make(
        &mut self,
        session: &mut Session,
        targets: &Selection,
        spot: &Spot,
        change: Result<Change, String>,
        gesture: Option<Id>,
    ) {
        let mut changer = Changer { forms: &mut self.forms, hints: &self.hints };
        let made = change.and_then(|change| changer.make(session, targets, spot, &change, gesture));
        self.refusal = made.err().map(|cause| {
            let cause = cause.strip_prefix(&format!("{}: ", spot.path)).unwrap_or(&cause).to_owned();
            session.say(Tone::Error, format!("{}: {cause}", spot.path));
            (Field { entity: self.followed.filter(|_| !spot.root.is_resource), path: spot.path.clone() }, cause)
        });
    }
}
