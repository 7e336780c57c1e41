//! The page of volumes. They multiply the game's own, on the way to the speaker.

use verbatick_core::Buses;
use verbatick_core::ui::{self, Node, Widget};
use verbatick_draw::Align;

use super::{Context, Layer, field, readable};

const SLIDER: &str = "volume.";

pub(super) fn rows(context: &Context) -> Vec<Node> {
    let row = |bus: &&str| {
        let slider = ui::slider(&format!("{SLIDER}{bus}"), 0.0..=100.0, 100.0).step(5.0).grow(1.0);
        field(readable(bus), [slider, ui::label("").id(&format!("percent.{bus}")).width(48.0).text_align(Align::Right)])
            .height(34.0)
    };
    Buses::names(context.sim.world()).iter().map(row).collect()
}

pub(super) fn choose(id: &str, slider: &Widget, context: &mut Context) {
    context.choices.volumes.extend(id.strip_prefix(SLIDER).map(|bus| (bus.to_owned(), slider.value().round() / 100.0)));
}

/// Gives the page's note.
pub(super) fn show(layer: &mut Layer, context: &Context) -> String {
    let volumes = context.choices.volumes();
    for bus in Buses::names(context.sim.world()) {
        let percent = (volumes.volume(bus) * 100.0).round();
        layer.edit(&format!("{SLIDER}{bus}"), |slider| slider.set_value(percent));
        layer.edit(&format!("percent.{bus}"), |label| label.set_text(format!("{percent}%")));
    }
    "Master sets the level of all the others.".into()
}
