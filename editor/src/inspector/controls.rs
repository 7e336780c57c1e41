//! The control that each kind of value gets, and what working it asks for.

use egui::color_picker::{Alpha, color_picker_hsva_2d, show_color_at};
use egui::ecolor::Hsva;
use egui::{Color32, CursorIcon, Id, Popup, PopupCloseBehavior, Rect, Response, Sense, Ui};
use verbatick_core::{Forms, Hint};
use verbatick_draw::Color;
use verbatick_ecs::{Entity, Value, Wanted};

use super::cell::{Icon, cut_right, drop_down, icon_button, paint_well, tick_box, typing_box, write};
use super::change::Change;
use super::choices::{self, Chooser};
use super::shown::{Control, Shown};
use super::spot::{AXES, Hints, Spot, Step};
use super::typing::{Reading, Typist};
use super::{Act, animation, number};
use crate::landmarks::Landmark;
use crate::session::Session;
use crate::style::{ACCENT, BAD};

const GAP: f32 = 3.0;
const BUTTON: f32 = 18.0;

/// What the controls remember between frames.
#[derive(Default)]
pub(super) struct Hands {
    pub(super) typist: Typist,
    pub(super) chooser: Chooser,
    /// The number as it was when its drag began, and how far the pointer has gone since.
    drag: Option<(Value, f64)>,
    /// The picker's own colour, which keeps its hue when it is grey.
    picked: Hsva,
}

/// What the rows of one frame are drawn with.
pub(super) struct Desk<'a> {
    pub(super) session: &'a Session,
    /// Whose components are shown; nobody's, for resources.
    pub(super) entity: Option<Entity>,
    pub(super) forms: &'a mut Forms,
    pub(super) hints: &'a Hints,
    pub(super) hands: &'a mut Hands,
    pub(super) acts: Vec<Act>,
}

/// What the landmarks of a place are called.
fn name(spot: &Spot) -> String {
    if spot.is_key() { format!("key {}", spot.path) } else { spot.path.clone() }
}

impl Desk<'_> {
    pub(super) fn id(&self, spot: &Spot, part: &str) -> Id {
        Id::unique(("inspector", self.entity, name(spot), spot.steps.len(), part))
    }

    pub(super) fn change(&mut self, spot: &Spot, change: Change) {
        self.acts.push(Act::Change(spot.clone(), change, None));
    }

    pub(super) fn control(&mut self, ui: &mut Ui, mut place: Rect, control: &Control) {
        for (spot, is_some) in &control.options {
            if tick_box(ui, place, self.id(spot, "has"), *is_some).landmark(format!("has {}", name(spot))).clicked() {
                self.change(spot, if *is_some { Change::Set(Value::Option(None)) } else { Change::Fill });
            }
            place.min.x += 16.0 + GAP;
        }
        let (spot, weak) = (&control.spot, ui.visuals().weak_text_color());
        let remark = |ui: &Ui, place: Rect, text: &str| _ = write(ui, place.with_min_x(place.left() + 2.0), text, weak);
        let abreast = control.abreast();
        let width = (place.width() + GAP) / abreast.len().max(1) as f32;
        for (index, (spot, part)) in abreast.iter().enumerate() {
            let left = place.left() + index as f32 * width;
            let place = Rect::from_x_y_ranges(left.round()..=(left + width - GAP).round(), place.y_range());
            match part {
                Value::Bool(flag) => self.flag(ui, place, spot, *flag),
                _ => self.number(ui, place, spot, part),
            }
        }
        match control.shown {
            _ if !abreast.is_empty() => {}
            Shown::Absent => remark(ui, place, "none"),
            Shown::Flag(flag) => self.flag(ui, place, spot, flag),
            Shown::Number(value) => self.number(ui, place, spot, value),
            Shown::Text(text) if spot.path == animation::CLIP => {
                let button = self.pick_button(ui, &mut place, spot);
                self.text(ui, place, spot, text, Reading::Text);
                self.choose(&button, spot, |desk, words| animation::clips(desk.session.sim(), desk.entity, words));
            }
            Shown::Text(text) => self.text(ui, place, spot, text, Reading::Text),
            Shown::Color(color) => self.color(ui, place, spot, color),
            Shown::Entity(entity) => self.entity(ui, place, control, entity),
            Shown::Asset(asset) => self.asset(ui, place, control, asset),
            Shown::Variant(variant, _) => self.variant(ui, place, spot, variant),
            Shown::List(_) | Shown::Map(_) | Shown::Tuple(_) => {
                if !matches!(control.shown, Shown::Tuple(_)) && !is_locked(spot) {
                    let add = icon_button(ui, cut_right(&mut place, BUTTON), self.id(spot, "add"), Icon::Add, true);
                    if add.landmark(format!("add {}", spot.path)).on_hover_text("Add one").clicked() {
                        self.change(spot, Change::Push);
                        self.acts.push(Act::Fold(spot.path.clone(), true));
                    }
                }
                let count = control.parts();
                remark(ui, place, &if count == 1 { "1 item".into() } else { format!("{count} items") });
            }
            Shown::Unit | Shown::Struct(_) | Shown::Vector(_) => {}
        }
    }

    fn flag(&mut self, ui: &Ui, place: Rect, spot: &Spot, flag: bool) {
        if tick_box(ui, place, self.id(spot, "flag"), flag).landmark(name(spot)).clicked() {
            self.change(spot, Change::Set(Value::Bool(!flag)));
        }
    }

    /// A box that is typed in while it has the focus. Otherwise it is given back, empty, to be filled.
    fn well(
        &mut self,
        ui: &mut Ui,
        place: Rect,
        spot: &Spot,
        start: impl FnOnce() -> (String, Reading),
    ) -> Option<Response> {
        let id = self.id(spot, "box");
        // So that Tab lands in a box that is ready to be typed in.
        ui.memory_mut(|memory| memory.interested_in_focus(id, ui.layer_id()));
        if ui.memory(|memory| memory.has_focus(id)) {
            let (typing, is_new) = self.hands.typist.at(id, place, spot, self.session, start);
            let typed_in = typing_box(ui, place, id, &mut typing.text, is_new).landmark(name(spot));
            typing.is_touched |= typed_in.changed();
            if typed_in.gained_focus() {
                typed_in.scroll_to_me(None);
            }
            return None;
        }
        let well = ui.interact(place, id, Sense::click_and_drag()).landmark(name(spot));
        if well.clicked() {
            well.request_focus();
        }
        paint_well(ui, &well);
        Some(well)
    }

    fn text(&mut self, ui: &mut Ui, place: Rect, spot: &Spot, text: &str, reading: Reading) {
        let is_none = text.is_empty() && matches!(reading, Reading::Asset { .. });
        let Some(well) = self.well(ui, place, spot, || (Reading::on_one_line(text), reading)) else { return };
        let (start, visuals) = (String::from_iter(text.chars().take(120)), ui.visuals());
        let color = if is_none { visuals.weak_text_color() } else { visuals.widgets.inactive.text_color() };
        let shown = if is_none { "none".into() } else { Reading::on_one_line(&start) };
        write(ui, place.shrink2([4.0, 0.0].into()), &shown, color);
        well.on_hover_cursor(CursorIcon::Text);
    }

    fn number(&mut self, ui: &mut Ui, place: Rect, spot: &Spot, value: &Value) {
        let hint = spot.hint(self.hints);
        let start = || (number::exact(value, &hint), Reading::Number(value.clone(), hint));
        let Some(well) = self.well(ui, place, spot, start) else { return };
        if let Some(share) = number::share(value, &hint) {
            let bar = place.with_max_x(place.left() + share * place.width());
            ui.painter().with_clip_rect(bar).rect_filled(place, 3.0, ACCENT.gamma_multiply(0.25));
        }
        let mut room = place.shrink2([4.0, 0.0].into());
        if let Some(Step::Axis(axis, _)) = spot.steps.last().filter(|_| room.width() > 48.0) {
            write(ui, room, AXES[*axis], ui.visuals().weak_text_color());
            room.min.x += 11.0;
        }
        let is_plotted = self.session.watch.plotted.iter().any(|it| it.entity == self.entity && it.path == spot.path);
        let color = if is_plotted { ACCENT } else { ui.visuals().widgets.inactive.text_color() };
        write(ui, room, &number::brief(value, &hint), color);
        // A key that changed would be another row, and no longer under the pointer.
        if !spot.is_key() {
            self.drag(ui, &well.on_hover_cursor(CursorIcon::ResizeHorizontal), spot, value, &hint);
        }
    }

    fn drag(&mut self, ui: &Ui, well: &Response, spot: &Spot, value: &Value, hint: &Hint) {
        if !well.dragged_by(egui::PointerButton::Primary) {
            return;
        }
        let (finely, moved) = (ui.input(|input| input.modifiers.shift), well.drag_delta().x);
        let moved = if well.drag_started() { well.total_drag_delta().map_or(moved, |all| all.x) } else { moved };
        self.hands.drag.take_if(|_| well.drag_started());
        let (start, travel) = self.hands.drag.get_or_insert_with(|| (value.clone(), 0.0));
        *travel += f64::from(moved) * if finely { 0.1 } else { 1.0 };
        let limits = match self.forms.at(self.session.world(), &spot.route()).map(|form| form.wanted) {
            Some(Wanted::Integer(least, most)) => (least, most),
            _ => (i128::MIN, u128::MAX),
        };
        if let Some(new) = number::dragged(start, hint, limits, *travel, finely).filter(|_| moved != 0.0) {
            self.acts.push(Act::Change(spot.clone(), Change::Set(new), Some(well.id)));
        }
    }

    fn color(&mut self, ui: &mut Ui, place: Rect, spot: &Spot, color: Color) {
        let (swatch, rest) = place.split_left_right_at_x((place.left() + 0.3 * place.width()).round());
        self.text(ui, rest.with_min_x(rest.left() + GAP), spot, &color.to_string(), Reading::Color);
        let button = ui.interact(swatch, self.id(spot, "pick"), Sense::CLICK).landmark(format!("pick {}", name(spot)));
        let bytes @ [red, green, blue, alpha] = color.to_array();
        show_color_at(ui.painter(), Color32::from_rgba_unmultiplied(red, green, blue, alpha), swatch.shrink(1.0));
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let picked = &mut self.hands.picked;
            if picked.to_srgba_unmultiplied() != bytes {
                // egui's own conversion premultiplies, which loses a faint colour.
                *picked = Hsva { a: f32::from(alpha) / 255.0, ..Hsva::from_srgb([red, green, blue]) };
            }
            let before = picked.to_srgba_unmultiplied();
            ui.spacing_mut().slider_width = 250.0;
            color_picker_hsva_2d(ui, picked, Alpha::OnlyBlend);
            crate::landmarks::mark(ui.ctx(), "picker", ui.min_rect());
            if picked.to_srgba_unmultiplied() != before {
                let text = Value::Text(Color::from(picked.to_srgba_unmultiplied()).to_string());
                self.acts.push(Act::Change(spot.clone(), Change::Set(text), Some(button.id)));
            }
        });
    }

    fn variant(&mut self, ui: &Ui, place: Rect, spot: &Spot, variant: &str) {
        let color = ui.visuals().widgets.inactive.text_color();
        let button = drop_down(ui, place, self.id(spot, "variant"), variant, color).landmark(name(spot));
        let names = match self.forms.at(self.session.world(), &spot.route()).map(|form| form.wanted) {
            Some(Wanted::Enum(names)) => names,
            _ => &[],
        };
        let chosen = self.hands.chooser.show(&button, |words| choices::named(names.iter().copied(), words));
        if let Some(chosen) = chosen.and_then(|chosen| names.iter().find(|name| chosen.as_str() == Some(name))) {
            self.change(spot, Change::Variant(chosen));
        }
    }

    fn entity(&mut self, ui: &Ui, mut place: Rect, control: &Control, entity: Option<Entity>) {
        let (spot, world, visuals) = (&control.spot, self.session.world(), ui.visuals());
        let (text, color) = match entity.filter(|entity| *entity != Entity::PLACEHOLDER) {
            None => ("none".into(), visuals.weak_text_color()),
            Some(entity) if !world.contains(entity) => (format!("gone ({entity})"), BAD),
            Some(entity) => {
                let go = icon_button(ui, cut_right(&mut place, BUTTON), self.id(spot, "go"), Icon::GoTo, true);
                if go.landmark(format!("go to {}", name(spot))).on_hover_text("Select it").clicked() {
                    self.acts.push(Act::Select(entity));
                }
                (choices::entity_title(world, entity), visuals.widgets.inactive.text_color())
            }
        };
        if is_locked(spot) {
            write(ui, place.with_min_x(place.left() + 2.0), &text, color);
            return;
        }
        let button = drop_down(ui, place, self.id(spot, "entity"), &text, color).landmark(name(spot));
        self.choose(&button, spot, |_, words| with_none(control, words, choices::entities(world, words)));
    }

    fn asset(&mut self, ui: &mut Ui, mut place: Rect, control: &Control, asset: &str) {
        let (spot, sim) = (&control.spot, self.session.sim());
        let button = self.pick_button(ui, &mut place, spot);
        self.text(ui, place, spot, asset, Reading::Asset { may_be_none: control.may_be_none });
        self.choose(&button, spot, |desk, words| {
            let route = if control.may_be_none { spot.then(Step::Some).route() } else { spot.route() };
            let kind = desk.forms.at(sim.world(), &route).and_then(|form| form.asset_kind());
            with_none(control, words, choices::assets(sim, kind.unwrap_or_default(), words))
        });
    }

    /// Takes room beside a box for the button that lists what could be typed in it.
    fn pick_button(&self, ui: &Ui, place: &mut Rect, spot: &Spot) -> Response {
        let button = icon_button(ui, cut_right(place, BUTTON), self.id(spot, "pick"), Icon::Choose, true);
        button.landmark(format!("pick {}", name(spot)))
    }

    fn choose(&mut self, button: &Response, spot: &Spot, find: impl FnOnce(&mut Self, &str) -> choices::Choices) {
        let mut chooser = std::mem::take(&mut self.hands.chooser);
        if let Some(chosen) = chooser.show(button, |words| find(self, words)) {
            self.change(spot, Change::Set(chosen));
        }
        self.hands.chooser = chooser;
    }
}

/// Only the hierarchy writes these.
pub(super) fn is_locked(spot: &Spot) -> bool {
    !spot.root.is_resource && matches!(spot.root.name, "parent" | "children")
}

fn with_none(control: &Control, words: &str, mut choices: choices::Choices) -> choices::Choices {
    if control.may_be_none && words.is_empty() {
        choices.insert(0, ("none".into(), Value::Option(None)));
    }
    choices
}
