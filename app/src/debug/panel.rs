//! The debug overlay's widgets.

use std::time::Duration;

use verbatick_backend::Counters;
use verbatick_core::ui::{self, Anchor, Area, Node, Placement, Theme, UiEventKind};
use verbatick_core::{Body, Collider, DebugView, Joint, Physics, Sim};
use verbatick_draw::Align;
use verbatick_ecs::Entity;
use verbatick_math::{UVec2, Vec2};

use super::graph::{Bars, GRAPH, PARTS, draw_graph};
use super::meter::{Meter, Reading, millis};
use crate::Failure;
use crate::overlay::Layer;

const PANEL: &str = "panel";
/// The id of the area that scrolls.
pub(super) const SECTIONS: &str = "sections";
const WIDTH: f32 = 240.0;
const FRAMES: &str = "Frames";
const SYSTEMS: &str = "Systems";
const DRAWING: &str = "Drawing";
const WORLD: &str = "World";
/// The last row is the sum of all that do not fit.
const SYSTEM_ROWS: usize = 8;
/// In characters.
const LONGEST_NAME: usize = 22;

const COUNTERS: [(&str, fn(&Counters) -> usize); 6] = [
    ("commands", |counters| counters.commands),
    ("quads", |counters| counters.quads),
    ("draw calls", |counters| counters.draw_calls),
    ("state changes", |counters| counters.state_changes),
    ("uploads", |counters| counters.uploads),
    ("texture KiB", |counters| counters.texture_bytes.div_ceil(1024)),
];

const COUNTS: [(&str, fn(&Sim) -> usize); 6] = [
    ("entities", |sim| sim.world().len()),
    ("colliders", |sim| sim.world().query::<&Collider>().count()),
    ("bodies", |sim| sim.world().query::<&Body>().count()),
    ("contacts", |sim| Physics::of(sim.world()).contact_count()),
    ("awake", |sim| {
        let (physics, bodies) = (Physics::of(sim.world()), sim.world().query::<(Entity, &Body)>());
        bodies.into_iter().filter(|(entity, _)| physics.is_awake(*entity)).count()
    }),
    ("joints", |sim| sim.world().query::<&Joint>().count()),
];

const LAYERS: [(&str, fn(&mut DebugView) -> &mut bool); 5] = [
    ("Shapes", |view| &mut view.shapes),
    ("Contacts", |view| &mut view.contacts),
    ("Joints", |view| &mut view.joints),
    ("Velocities", |view| &mut view.velocities),
    ("States", |view| &mut view.states),
];

pub(super) struct Panel {
    pub(super) layer: Layer,
    /// What its switches say is to be drawn over the world.
    pub(super) view: DebugView,
    annotations: Vec<&'static str>,
}

impl Panel {
    /// With every switch on.
    pub(super) fn new(sim: &Sim, pixels: UVec2) -> Result<Self, Failure> {
        let (theme, view) = (theme(), DebugView::everything(sim));
        let figure = |name: &str, color| ui::row([ui::label(name).no_wrap().text_color(color), value(name)]).grow(1.0);
        let figures = |names: [&str; 6]| columns(names.map(|name| figure(name, theme.muted)));
        let graph = ui::rect(theme.field).id(GRAPH).height(48.0);
        let systems = (0..SYSTEM_ROWS).map(|row| {
            let name = ui::label("").id(&system(row, "name")).no_wrap().text_color(theme.muted).width(130.0);
            let share = ui::progress(&system(row, "share"), 0.0).accent(PARTS[0].1).width(60.0);
            ui::row([name, share, value(&format!("system {row}"))]).align(Placement::Center)
        });
        let own = view.annotations.iter().map(|name| ui::toggle(shortened(name), true).id(&annotation(name)));
        let sections = ui::column([
            section(FRAMES, [graph, columns(PARTS.map(|(name, color)| figure(name, color)))]),
            section(SYSTEMS, [ui::column(systems).gap(0.0)]),
            section(DRAWING, [figures(COUNTERS.map(|(name, _)| name))]),
            section(WORLD, [figures(COUNTS.map(|(name, _)| name))]),
            ui::rect(theme.border).height(1.0),
            columns(LAYERS.map(|(name, _)| ui::toggle(name, true).id(name).grow(1.0))).gap(2.0),
            ui::column(own).gap(2.0).visible(!view.annotations.is_empty()),
        ]);
        let root = ui::panel([ui::scroll([sections.width(WIDTH)]).id(SECTIONS)]).id(PANEL);
        let root = root.anchor(Anchor::TopRight).within(Area::Safe).pointer_only();
        let mut layer = Layer::with(|game| game.constant(Bars::default()).draw(draw_graph), theme, root)?;
        layer.settle(pixels)?;
        Ok(Self { layer, annotations: view.annotations.clone(), view })
    }

    pub(super) fn covers(&self, at: Vec2) -> bool {
        self.layer.widgets().rect(PANEL).is_some_and(|panel| panel.contains(at))
    }

    pub(super) fn tick(&mut self, pixels: UVec2) -> Result<(), Failure> {
        self.layer.tick(pixels)?;
        let widgets = self.layer.widgets();
        if widgets.events().iter().all(|event| event.kind != UiEventKind::Changed) {
            return Ok(());
        }
        let is_on = |id: &str| widgets.get(id).is_some_and(|toggle| toggle.is_on());
        for (name, switch) in LAYERS {
            *switch(&mut self.view) = is_on(name);
        }
        self.view.annotations = self.annotations.iter().copied().filter(|name| is_on(&annotation(name))).collect();
        for (title, is_open) in [FRAMES, SYSTEMS, DRAWING, WORLD].map(|title| (title, is_on(title))) {
            self.layer.edit(&format!("{title} section"), |body| body.visible = is_open);
        }
        self.layer.settle(pixels)
    }

    pub(super) fn plot(&mut self, meter: &Meter) {
        self.layer.sim.world_mut().set_constant(Bars(meter.history.iter().copied().collect()));
    }

    pub(super) fn show(&mut self, Reading { frame, systems }: Reading, sim: &Sim, backend: &str, counters: &Counters) {
        let interval = millis(frame.interval);
        let rate = if interval > 0.0 { format!("{:.0} a second, ", 1e3 / interval) } else { String::new() };
        self.set(FRAMES, format!("{rate}{interval:.1} ms"));
        for ((name, _), time) in PARTS.into_iter().zip(frame.parts) {
            self.set(name, format!("{:.2} ms", millis(time)));
        }
        // While no tick runs, the last ones' costs stay to be read.
        if !systems.is_empty() {
            self.show_systems(&systems);
        }
        self.set(DRAWING, backend);
        COUNTERS.into_iter().for_each(|(name, count)| self.set(name, count(counters)));
        self.set(WORLD, format!("tick {}", sim.tick()));
        COUNTS.into_iter().for_each(|(name, count)| self.set(name, count(sim)));
    }

    fn show_systems(&mut self, systems: &[(&str, Duration)]) {
        let sum = |systems: &[(&str, Duration)]| millis(systems.iter().map(|(_, time)| *time).sum());
        let (total, (named, rest)) = (sum(systems), systems.split_at(systems.len().min(SYSTEM_ROWS - 1)));
        self.set(SYSTEMS, format!("{total:.2} ms a tick"));
        let rows = named.iter().map(|(name, time)| (shortened(name), millis(*time)));
        for (row, (name, time)) in rows.chain([("all others".into(), sum(rest))]).enumerate() {
            self.layer.edit(&system(row, "name"), |label| label.set_text(name));
            self.layer.edit(&system(row, "share"), |bar| bar.set_value(if total > 0.0 { time / total } else { 0.0 }));
            self.set(&format!("system {row}"), format!("{time:.3}"));
        }
    }

    fn set(&mut self, name: &str, value: impl ToString) {
        self.layer.edit(&format!("{name} value"), |label| label.set_text(value.to_string()));
    }
}

fn theme() -> Theme {
    let mut theme = Theme::sized(11.0);
    (theme.padding, theme.gap, theme.safe_area) = (4.0, 5.0, 6.0.into());
    theme
}

/// A switch and a summary, over what the switch shows.
fn section(title: &str, body: impl IntoIterator<Item = Node>) -> Node {
    let header = ui::row([ui::toggle(title, true).id(title), value(title)]).align(Placement::Center);
    ui::column([header, ui::column(body).id(&format!("{title} section")).gap(2.0)]).gap(2.0)
}

fn value(name: &str) -> Node {
    ui::label("").id(&format!("{name} value")).no_wrap().text_align(Align::Right).grow(1.0)
}

/// Side by side in twos, with no gap between the rows.
fn columns(cells: impl IntoIterator<Item = Node>) -> Node {
    let mut cells = cells.into_iter();
    let rows = std::iter::from_fn(|| Some(ui::row([cells.next()?]).children(cells.next()).gap(14.0)));
    ui::column(rows).gap(0.0)
}

fn system(row: usize, part: &str) -> String {
    format!("system {row} {part}")
}

fn annotation(name: &str) -> String {
    format!("{name} annotation")
}

fn shortened(name: &str) -> String {
    match name.chars().count() {
        ..=LONGEST_NAME => name.into(),
        _ => name.chars().take(LONGEST_NAME - 1).chain(['…']).collect(),
    }
}
