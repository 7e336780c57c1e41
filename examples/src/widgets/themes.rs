//! The theme is a resource, so changing it restyles everything at once.

use verbatick::prelude::*;
use verbatick::ui::{Node, Theme};

use super::card;

pub(super) const TEXT_SIZE: f32 = 12.0;

pub(super) fn theme(palette: usize, text_size: f32) -> Theme {
    let mut theme = Theme::sized(text_size);
    let colors = match palette {
        1 => [0xfff1e6, 0x1f1519, 0x38262c, 0x573a42, 0xd9622b],
        2 => [0x1c2430, 0xfbfcfe, 0xe2e8f0, 0xc3cede, 0x4db6a0],
        _ => return theme,
    };
    [theme.text, theme.field, theme.panel, theme.control, theme.accent] = colors.map(Color::hex);
    (theme.hover, theme.pressed) = (theme.control.lerp(theme.text, 0.12), theme.control.lerp(theme.field, 0.5));
    (theme.border, theme.muted) = (theme.control.lerp(theme.text, 0.1), theme.control.lerp(theme.text, 0.6));
    theme.focus = theme.accent.lerp(theme.text, 0.3);
    theme
}

pub(super) fn cards() -> [Node; 4] {
    let measure = |name: &str, slider: Node| ui::row([ui::label(name).width(64.0), slider.step(1.0).grow(1.0)]);
    let own_looks = [
        ui::button("Danger").color(Color::hex(0xc93f4a)).text_color(Color::WHITE),
        ui::button("Pill").radius(20.0),
        ui::button("Outline").color(Color::TRANSPARENT).border(Color::hex(0x4c8dff)),
        ui::button("Glow").hover_color(Color::hex(0x9b6bf2)).pressed_color(Color::hex(0x6340b8)),
    ];
    let disabled = [ui::toggle("A toggle", true), ui::slider("idle", 0.0..=1.0, 0.4), ui::button("A button")];
    [
        card("Palette", "Theme", [ui::radio_group("palette", ["Midnight", "Ember", "Paper"], 0)]),
        card(
            "Measures",
            "Theme::sized",
            [
                measure("Text size", ui::slider("text size", 10.0..=14.0, TEXT_SIZE)),
                measure("Corners", ui::slider("corners", 0.0..=12.0, 5.0)),
            ],
        ),
        card(
            "Looks of their own",
            "color, radius, border, hover_color",
            [ui::grid(2, own_looks.map(|button| button.grow(1.0)))],
        ),
        card("Disabled", "enabled", [ui::column(disabled).enabled(false)]),
    ]
}

pub(super) fn answer(mut ui: Ui) {
    let ids = ["palette", "text size", "corners"];
    if ids.iter().any(|id| ui.changed(*id).is_some())
        && let [Some(palette), Some(text_size), Some(corners)] = ids.map(|id| ui.get(id))
    {
        let mut chosen = theme(palette.selected(), text_size.value());
        chosen.radius = corners.value();
        ui.set_theme(chosen);
    }
}
