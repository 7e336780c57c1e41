//! The ways to size and place widgets, shown with coloured blocks.

use verbatick::prelude::*;
use verbatick::ui::{Node, Placement, Size};

use super::card;

const PLACEMENTS: [(&str, Placement); 4] = [
    ("Start", Placement::Start),
    ("Center", Placement::Center),
    ("End", Placement::End),
    ("Stretch", Placement::Stretch),
];

fn block(hue: usize, text: &str) -> Node {
    let color = Color::hex([0x7fb2ff, 0x7fdc9a, 0xffd166, 0xff9a8b, 0xc3a6ff][hue % 5]);
    let text = ui::label(text).text_color(Color::hex(0x191e2c)).text_scale(0.9).no_wrap();
    ui::stack([text]).color(color).radius(4.0).padding(vec2(5.0, 2.0))
}

/// Shows the room that its children are placed in.
fn well(parent: Node) -> Node {
    parent.color(Color::rgba(0, 0, 0, 50)).radius(6.0).padding(4.0).gap(4.0)
}

pub(super) fn flow() -> [Node; 4] {
    let weights = (1..=3).map(|weight| block(weight, &format!("grow {weight}")).grow(weight as f32));
    let sizes = [
        block(0, "Fit"),
        block(1, "90 units").width(90.0),
        block(2, "Share(0.75)").width(Size::Share(0.75)),
        block(3, "Fill").width(Size::Fill),
    ];
    let choice = |id| ui::dropdown(id, PLACEMENTS.map(|(name, _)| name), 1).tooltip(id).grow(1.0);
    let placed = ui::row([block(0, "one"), block(1, "two\nlines"), block(2, "three")]);
    let placed = well(placed).id("placed").grow(1.0).align(Placement::Center).justify(Placement::Center);
    let cells = (0..8).map(|cell| block(cell, &(cell + 1).to_string()).grow(1.0));
    let gap = ui::row([ui::label("Gap"), ui::slider("gap", 0.0..=12.0, 4.0).step(1.0).grow(1.0)]);
    [
        card("Sizes", "width, height, Size", [well(ui::column(sizes)).align(Placement::Start)]),
        card(
            "Growth",
            "row, grow, spacer, min_size",
            [
                well(ui::row(weights)),
                well(ui::row([block(0, "a spacer"), ui::spacer(), block(4, "parts them")])),
                well(ui::row([block(2, "at least 120").min_size(vec2(120.0, 0.0)), block(3, "the rest").grow(1.0)])),
            ],
        ),
        card(
            "Justify and align",
            "justify, align, Placement",
            [ui::row([choice("justify"), choice("align")]), placed.min_size(vec2(0.0, 50.0))],
        ),
        card("Grids", "grid, gap", [gap, well(ui::grid(4, cells)).id("cells").align(Placement::Stretch).grow(1.0)]),
    ]
}

pub(super) fn anchors() -> [Node; 4] {
    let stage = |children: Vec<Node>| well(ui::stack(children)).min_size(vec2(0.0, 70.0)).grow(1.0);
    let arrows = ["↖", "↑", "↗", "←", "•", "→", "↙", "↓", "↘"].into_iter().enumerate();
    let points = arrows.map(|(at, arrow)| block(at, arrow).anchor(0.5 * vec2((at % 3) as f32, (at / 3) as f32)));
    let badge = block(3, "3").radius(9.0).anchor(Anchor::TopRight).pivot(Anchor::Center);
    let inbox = block(0, "Inbox").size(80.0, 36.0).padding(0.0).children([badge]);
    let pile = (0..4).map(|at| block(at, "").size(70.0, 36.0).offset((at as f32 - 1.5) * vec2(22.0, 10.0)));
    let ratio = ui::row([ui::label("Ratio"), ui::slider("ratio", 0.5..=4.0, 2.0).grow(1.0)]);
    [
        card("Nine anchors", "anchor", [stage(points.collect())]),
        card("A pivot on a corner", "anchor, pivot", [stage(vec![inbox])]),
        card("Stacks and offsets", "stack, offset", [stage(pile.collect())]),
        card("Aspect", "fill, aspect", [ratio, stage(vec![block(4, "").id("shape").fill().aspect(2.0)])]),
    ]
}

pub(super) fn answer(mut ui: Ui) {
    if let Some(placement) = ui.changed("justify").map(|choice| PLACEMENTS[choice.selected()].1) {
        ui.edit("placed", move |row| row.layout.justify = placement);
    }
    if let Some(placement) = ui.changed("align").map(|choice| PLACEMENTS[choice.selected()].1) {
        ui.edit("placed", move |row| row.layout.align = Some(placement));
    }
    if let Some(gap) = ui.changed("gap").map(|slider| slider.value()) {
        ui.edit("cells", move |grid| grid.layout.gap = Some(gap));
    }
    if let Some(ratio) = ui.changed("ratio").map(|slider| slider.value()) {
        ui.edit("shape", move |shape| shape.layout.aspect = Some(ratio));
    }
}
