//! The page of resolution, filter, aspect, backend and the window's mode.

use verbatick_core::WindowRequest;
use verbatick_core::ui::{self, Kind, Node, Widget};
use verbatick_draw::{Filter, Scaling};

use super::{Context, Layer, field};
use crate::BackendChoice;
use crate::overlay::choices::{Backend, Choices, Resolution};

const RESOLUTION: &str = "resolution";
const FILTER: &str = "filter";
const ASPECT: &str = "aspect";
const BACKEND: &str = "backend";
const FULLSCREEN: &str = "Fullscreen";
const VSYNC: &str = "Vertical sync";

const FILTERS: [(&str, Filter); 2] = [("Sharp", Filter::Nearest), ("Smooth", Filter::Bilinear)];
/// Each with whether the view expands.
const ASPECTS: [(&str, (Scaling, bool)); 4] = [
    ("Fit", (Scaling::Letterbox, false)),
    ("Fit, in whole pixels", (Scaling::Whole, false)),
    ("Expand", (Scaling::Letterbox, true)),
    ("Expand, in whole pixels", (Scaling::Whole, true)),
];
const BACKENDS: [(&str, Backend); 2] = [("GPU", Backend::Gpu), ("Software", Backend::Software)];
const SCALES: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0];
/// Of the world's shorter side, in pixels.
const OFFERED: std::ops::RangeInclusive<f32> = 90.0..=2_160.0;

pub(super) fn rows(context: &Context) -> Vec<Node> {
    // A replay's view has the size that was recorded.
    let aspects = ASPECTS.iter().filter(|(_, (_, expands))| !expands || context.latch.is_some());
    let list = |id, options: Vec<&str>| [ui::dropdown(id, options, 0).grow(1.0)];
    vec![
        field("Render resolution", list(RESOLUTION, Vec::new())),
        field("Upscale filter", list(FILTER, FILTERS.map(|(name, _)| name).into())),
        field("Aspect", list(ASPECT, aspects.map(|(name, _)| *name).collect())),
        field("Backend", list(BACKEND, BACKENDS.map(|(name, _)| name).into())).enabled(cfg!(feature = "gpu")),
        field("Window", [ui::toggle(FULLSCREEN, false).width(140.0), ui::toggle(VSYNC, false)]).height(34.0),
    ]
}

/// The world scales on offer, with the game's own and the present one. `None` is the display's.
fn scales(context: &Context) -> Vec<Option<f32>> {
    let side = context.sim.design_size().min_element();
    let known = [context.sim.display().presentation.world_scale, context.screen.display.presentation.world_scale];
    let mut scales: Vec<_> = SCALES.into_iter().filter(|scale| OFFERED.contains(&(side * scale))).collect();
    scales.extend(known.into_iter().flatten().filter(|scale| Choices::can_scale_by(*scale)));
    scales.sort_by(f32::total_cmp);
    scales.dedup();
    [None].into_iter().chain(scales.into_iter().map(Some)).collect()
}

fn backend(context: &Context) -> Backend {
    if context.screen.backend == BackendChoice::Gpu { Backend::Gpu } else { Backend::Software }
}

pub(super) fn choose(name: &str, widget: &Widget, context: &mut Context) {
    let (place, on) = (widget.selected(), widget.is_on());
    match name {
        RESOLUTION => {
            let scale = scales(context).get(place).copied().flatten();
            context.choices.resolution = Some(scale.map_or(Resolution::Display, Resolution::Scale));
        }
        FILTER => context.choices.filter = Some(FILTERS[place].1),
        ASPECT => {
            let (scaling, expand) = ASPECTS[place].1;
            context.choices.scaling = Some(scaling);
            if context.latch.is_some() {
                context.choices.expand = Some(expand);
                context.screen.ask(WindowRequest::Expand(expand));
            }
        }
        BACKEND => {
            context.choices.backend = Some(BACKENDS[place].1);
            if BACKENDS[place].1 != backend(context) {
                context.screen.ask(WindowRequest::SwapBackend);
            }
        }
        FULLSCREEN => {
            context.choices.fullscreen = Some(on);
            context.screen.ask(WindowRequest::Fullscreen(on));
        }
        VSYNC => {
            context.choices.vsync = Some(on);
            context.screen.ask(WindowRequest::Vsync(on));
        }
        _ => {}
    }
}

/// The backend stays as it is until the next start.
pub(super) fn reset(context: &mut Context) {
    let Choices { volumes, debug_overlay, pause, .. } = std::mem::take(context.choices);
    *context.choices = Choices { volumes, debug_overlay, pause, ..Choices::default() };
    let own = context.sim.display();
    context.screen.ask(WindowRequest::Expand(own.expand && context.latch.is_some()));
    context.screen.ask(WindowRequest::Fullscreen(own.fullscreen));
    context.screen.ask(WindowRequest::Vsync(own.vsync));
}

/// Gives the page's note.
pub(super) fn show(layer: &mut Layer, context: &Context) -> String {
    fn place<T: PartialEq>(options: &[(&str, T)], chosen: T) -> usize {
        options.iter().position(|(_, option)| *option == chosen).unwrap_or(0)
    }

    let (display, design, scales) = (context.screen.display, context.sim.design_size(), scales(context));
    let presentation = display.presentation;
    let name = |scale: &Option<f32>| match scale.map(|scale| (design * scale).ceil()) {
        Some(size) => format!("{} × {}", size.x, size.y),
        None => "Same as the window".into(),
    };
    let selected = scales.iter().position(|scale| *scale == presentation.world_scale).unwrap_or(0) as u32;
    layer.edit(RESOLUTION, |list| list.kind = Kind::dropdown(scales.iter().map(name).collect(), selected));
    layer.edit(FILTER, |list| {
        list.select(place(&FILTERS, presentation.upscale));
        list.enabled = presentation.world_scale.is_some();
    });
    layer.edit(ASPECT, |list| list.select(place(&ASPECTS, (presentation.scaling, display.expand))));
    layer.edit(BACKEND, |list| list.select(place(&BACKENDS, backend(context))));
    layer.edit(FULLSCREEN, |toggle| toggle.set_on(display.fullscreen));
    layer.edit(VSYNC, |toggle| toggle.set_on(display.vsync));

    let is_waiting = (display.view_size(design, context.screen.pixels) - context.sim.view_size()).length() > 1.0;
    let note = if is_waiting && context.latch.is_some() && context.choices.pauses() {
        "The view takes its new shape when the game goes on."
    } else {
        "Text and menus stay sharp at any render resolution."
    };
    note.into()
}
