//! The lists from which a variant, an entity, an asset or a component is chosen.

use egui::{Key, Popup, PopupCloseBehavior, Response, ScrollArea, Sense, TextEdit, Ui};
use verbatick_core::Sim;
use verbatick_ecs::{Entity, Value, World};

use super::cell::write;
use crate::hierarchy::{describe, search};
use crate::landmarks::Landmark;
use crate::style::ROW;

/// A list has a search box if it is longer than this, and shows this many rows.
const SHORT: usize = 12;
/// Past this many, typing is quicker than scrolling.
const MOST: usize = 1_000;

pub(super) type Choices = Vec<(String, Value)>;

/// The one list that can be open.
#[derive(Default)]
pub(super) struct Chooser {
    words: String,
    found: Option<Choices>,
    is_long: bool,
    /// The row that Enter takes.
    marked: usize,
}

impl Chooser {
    /// Opens under `button` when that is clicked, and gives what is chosen. `find` lists what fits some words.
    pub(super) fn show(&mut self, button: &Response, find: impl FnOnce(&str) -> Choices) -> Option<Value> {
        if button.clicked() {
            *self = Self::default();
        }
        let width = button.rect.width().clamp(190.0, 320.0);
        let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(width);
        popup
            .show(|ui| {
                ui.set_width(width);
                if self.is_long {
                    let field = TextEdit::singleline(&mut self.words).hint_text("Search").desired_width(width);
                    let field =
                        ui.add(field.return_key(None).align(egui::Align2::LEFT_CENTER)).landmark("search choices");
                    if !field.has_focus() {
                        field.request_focus();
                    }
                    if field.changed() {
                        (self.found, self.marked) = (None, 0);
                    }
                }
                let found = self.found.get_or_insert_with(|| find(self.words.trim()));
                self.is_long |= found.len() > SHORT;
                let chosen = list(ui, found, &mut self.marked).map(|index| found[index].1.clone());
                chosen.inspect(|_| ui.close())
            })?
            .inner
    }
}

fn list(ui: &mut Ui, found: &Choices, marked: &mut usize) -> Option<usize> {
    if found.is_empty() {
        ui.weak("Nothing to choose");
        return None;
    }
    let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter].map(|key| ui.input(|it| it.key_pressed(key)));
    *marked = (*marked + usize::from(down)).saturating_sub(up.into()).min(found.len() - 1);
    let (mut chosen, height) = (enter.then_some(*marked), found.len().min(SHORT) as f32 * ROW);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
    if down || up {
        area = area.vertical_scroll_offset(marked.saturating_sub(SHORT - 1) as f32 * ROW);
    }
    area.show_rows(ui, ROW, found.len(), |ui, visible| {
        for index in visible {
            let (place, row) = ui.allocate_exact_size([ui.available_width(), ROW].into(), Sense::CLICK);
            if row.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                *marked = index;
            }
            if index == *marked {
                ui.painter().rect_filled(place, 3.0, ui.visuals().selection.bg_fill);
            }
            write(ui, place.shrink2([5.0, 0.0].into()), &found[index].0, ui.visuals().widgets.inactive.text_color());
            chosen = chosen.or(row.landmark(format!("choose {}", found[index].0)).clicked().then_some(index));
        }
    });
    if found.len() >= MOST {
        ui.weak("There are more: search for them");
    }
    chosen
}

/// The names that hold each of the words, in any case. One that is the words exactly comes first.
pub(super) fn named(names: impl IntoIterator<Item = impl Into<String>>, words: &str) -> Choices {
    let words = words.to_lowercase();
    let fits = |name: &String| words.split_whitespace().all(|word| name.to_lowercase().contains(word));
    let mut names = Vec::from_iter(names.into_iter().map(Into::into).filter(fits).take(MOST));
    names.sort_by_key(|name| name.to_lowercase() != words);
    names.into_iter().map(|name| (name.clone(), Value::Text(name))).collect()
}

pub(super) fn entity_title(world: &World, entity: Entity) -> String {
    format!("{} ({entity})", describe(world, entity))
}

pub(super) fn entities(world: &World, words: &str) -> Choices {
    search(world, words).take(MOST).map(|entity| (entity_title(world, entity), entity.into())).collect()
}

/// The assets that may be of a kind, going by their names.
pub(super) fn assets(sim: &Sim, kind: &str, words: &str) -> Choices {
    let endings: &[&str] = match kind {
        "Image" => &["png", "jpg", "jpeg", "gif", "bmp", "webp", "ase", "aseprite"],
        "Sound" => &["wav", "ogg"],
        "Font" => &["ttf", "otf"],
        "Material" => &["wgsl"],
        "Scene" => &["json", "tmx", "tmj", "ldtk"],
        "Sheet" => &["json", "xml", "ase", "aseprite"],
        _ => &[],
    };
    let fits = |name: &String| {
        let ending = name.rsplit('.').next().unwrap_or_default();
        endings.is_empty() || endings.iter().any(|known| known.eq_ignore_ascii_case(ending))
    };
    let sheets = if kind == "Sheet" { sim.assets().sheet_names() } else { Vec::new() };
    let files = std::collections::BTreeSet::from_iter(sim.assets().source().names().into_iter().filter(fits));
    named(sheets.into_iter().chain(files), words)
}
