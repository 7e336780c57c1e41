//! The widgets themselves: those that are worked, and those that are looked at.

use verbatick::prelude::*;
use verbatick::ui::{Flow, Node, Placement};

use super::{card, icon};

const FOODS: [&str; 5] = ["Ham", "Cheese", "Bread", "Lettuce", "Tomato"];

pub(super) fn controls() -> [Node; 4] {
    let buttons = ui::grid(
        2,
        [
            ui::button("Click me"),
            ui::button("Tooltip").tooltip("Shown when the pointer or the focus rests here"),
            ui::button("Dialogue…"),
            ui::button("Locked").enabled(false),
        ]
        .map(|button| button.grow(1.0)),
    );
    let switches = ui::column([ui::toggle("Toasted", true), ui::toggle("Unlock", false)]).gap(3.0).grow(1.0);
    let size = ui::radio_group("size", ["Small", "Medium", "Large"], 1).gap(3.0).grow(1.0);
    [
        card("Buttons", "button, tooltip, dialog, events", [buttons, ui::label("Nothing has happened yet.").id("log")]),
        card(
            "Choices",
            "toggle, radio_group, dropdown",
            [ui::row([switches, size]).align(Placement::Start), ui::dropdown("filling", FOODS, 1)],
        ),
        card(
            "Sliders and bars",
            "slider, step, progress",
            [
                ui::row([ui::slider("amount", 0.0..=1.0, 0.6).grow(1.0), ui::label("60%").id("percent").width(36.0)]),
                ui::progress("bar", 0.6),
                ui::row([ui::label("In steps").no_wrap(), ui::slider("steps", 0.0..=4.0, 1.0).step(1.0).grow(1.0)]),
            ],
        ),
        card(
            "Text input",
            "text_input, max_length",
            [
                ui::text_input("name", "Your name").max_length(16),
                ui::text_input("motto", "A motto").text("Select me, copy me, paste me"),
                ui::label("Hello, stranger.").id("greeting"),
            ],
        ),
    ]
}

/// Gives a scroll area the card's spare room. Out of the flow, it does not ask for all that its content needs.
fn window(area: Node) -> Node {
    ui::column([area.anchor(Anchor::TopLeft).fill()]).min_size(vec2(0.0, 50.0)).grow(1.0)
}

pub(super) fn content() -> [Node; 4] {
    let aligned = [("Left", Align::Left), ("Centre", Align::Center), ("Right", Align::Right)];
    let aligned = ui::row(aligned.map(|(text, align)| ui::label(text).text_align(align).grow(1.0)));
    let pictures = (0..FOODS.len()).map(|at| ui::image(icon(at), Vec2::splat(32.0)).interactive().tooltip(FOODS[at]));
    let framed = ui::label("A nine-slice keeps its corners").text_color(Color::WHITE).text_align(Align::Center);
    let list = ui::scroll((1..=12).map(|table| ui::button(format!("Table {table}")))).gap(3.0);
    let swatches = (0..16).map(|at| {
        let color = Color::hex(0xff7566).lerp(Color::hex(0x4c8dff), at as f32 / 15.0);
        ui::rect(color).size(36.0, 36.0).radius(1.2 * at as f32)
    });
    let faded = [1.0, 0.6, 0.3].map(|opacity| ui::button(format!("{opacity}")).opacity(opacity).grow(1.0));
    [
        card(
            "Labels",
            "label, heading, text_align",
            [ui::heading("A heading"), aligned, ui::label("A label wraps when its line is too long for its room.")],
        ),
        card(
            "Pictures",
            "image, interactive, nine_slice",
            [
                ui::row(pictures).justify(Placement::Stretch),
                ui::nine_slice("frame.png", 8).children([framed]).padding(16.0).justify(Placement::Center).grow(1.0),
            ],
        ),
        card("Scrolling", "scroll", [window(list)]),
        card(
            "Rectangles and opacity",
            "rect, radius, flow, opacity",
            [window(ui::scroll(swatches).flow(Flow::Row)), ui::row(faded)],
        ),
    ]
}

pub(super) fn answer(mut ui: Ui) {
    if let Some(event) = ui.events().last() {
        let name = if event.id.is_empty() { &event.label } else { &event.id };
        ui.set_text("log", format!("{:?}: {name}", event.kind));
    }
    if let Some(toggle) = ui.changed("Unlock") {
        ui.set_enabled("Locked", toggle.is_on());
    }
    if let Some(slider) = ui.changed("amount") {
        ui.set_value("bar", slider.value());
        ui.set_text("percent", format!("{:.0}%", 100.0 * slider.value()));
    }
    if let Some(name) = ui.changed("name") {
        ui.set_text("greeting", format!("Hello, {}.", if name.text().is_empty() { "stranger" } else { name.text() }));
    }
    if ui.clicked("Dialogue…") {
        let buttons = [ui::button("Keep").cancels(), ui::button("Forget")];
        ui.spawn(ui::dialog("Forget your name?", "Nothing behind a dialogue can be used until it closes.", buttons));
    }
    if ui.clicked("Forget") {
        ui.set_text("name", "");
        ui.set_text("greeting", "Hello, stranger.");
    }
}
