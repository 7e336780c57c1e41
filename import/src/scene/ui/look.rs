//! An element's colours and font.

use std::collections::BTreeMap;

use verbatick_core::ui::Look;
use verbatick_draw::{Align, Color};

use super::{Element, Kind, css};
use crate::walk::Range;

/// `fonts` has the file of each font that the scene declares.
pub(super) fn read(element: &Element, fonts: &BTreeMap<String, String>, look: &mut Look) {
    let background =
        if element.kind == Kind::Rect { element.fields.get("color") } else { element.get("backgroundColor") };
    look.color = background.and_then(|background| css::color(&background));
    look.hover_color = color(element, "hoverColor");
    look.pressed_color = color(element, "pressedColor");
    look.border = color(element, "borderColor");
    look.radius = element.get("radius").and_then(|radius| radius.number(Range::NotNegative));
    look.opacity = element.get("opacity").and_then(|opacity| opacity.number(Range::Share));
    read_content(element, fonts, look);
}

/// The look of its text and its mark.
pub(super) fn read_content(element: &Element, fonts: &BTreeMap<String, String>, look: &mut Look) {
    look.text_color = color(element, if element.kind.is_text() { "color" } else { "textColor" });
    look.accent = color(element, "accentColor");
    look.font = element.text("fontFamily").and_then(|families| css::font(families, fonts)).map(Into::into);
    look.text_size = element.get("fontSize").and_then(|size| css::font_size(&size)).or(look.text_size);
    look.text_scale = element.get("textScale").and_then(|scale| scale.number(Range::Positive)).or(look.text_scale);
    look.text_align = text_align(element).map(|(align, _)| align).or(look.text_align);
}

/// With the share of the text's width that lies left of its position.
pub(super) fn text_align(element: &Element) -> Option<(Align, f32)> {
    let choices = [("left", (Align::Left, 0.0)), ("center", (Align::Center, 0.5)), ("right", (Align::Right, 1.0))];
    element.get("align")?.choice(&choices)
}

fn color(element: &Element, key: &str) -> Option<Color> {
    css::color(&element.get(key)?)
}
