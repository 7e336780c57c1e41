use serde::{Deserialize, Serialize};
use verbatick_draw::{Align, Color, Font};
use verbatick_math::Vec2;

use super::Edges;
use crate::Handle;

/// The resource that gives every widget its measures and colours, unless its own [`Look`] says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Theme {
    /// The font's file. Without one, it is the built-in font.
    pub font: Option<Handle<Font>>,
    /// The height of an em. Controls are measured by it too.
    pub text_size: f32,
    /// The room inside a panel's edge.
    pub padding: f32,
    /// The room between children.
    pub gap: f32,
    /// What [`Area::Safe`](super::Area::Safe) keeps clear at each edge of the view.
    pub safe_area: Edges,
    /// The radius of a control's corners.
    pub radius: f32,
    /// The width of borders.
    pub line: f32,
    /// Text.
    pub text: Color,
    /// Hints, arrows and scroll bars.
    pub muted: Color,
    /// Panels and lists.
    pub panel: Color,
    /// The edges of panels and fields.
    pub border: Color,
    /// Buttons and dropdowns.
    pub control: Color,
    /// The same, under the pointer.
    pub hover: Color,
    /// The same, while pressed.
    pub pressed: Color,
    /// Text fields, and the tracks of sliders and bars.
    pub field: Color,
    /// What is on, chosen or filled.
    pub accent: Color,
    /// The ring around the widget that has the focus.
    pub focus: Color,
    /// What a modal root lays over everything behind it.
    pub veil: Color,
    /// Under floating panels, lists and tooltips.
    pub shadow: Color,
}

impl Theme {
    /// The default colours, with measures that suit text of this size.
    pub fn sized(text_size: f32) -> Self {
        let ems = |ems: f32| verbatick_math::max((text_size * ems).round(), 1.0);
        Self {
            font: None,
            text_size,
            padding: ems(1.2),
            gap: ems(0.6),
            safe_area: ems(1.0).into(),
            radius: ems(0.4),
            line: ems(0.06),
            text: Color::hex(0xf4f6fc),
            muted: Color::hex(0x9eaac6),
            panel: Color::hex(0x2a3247),
            border: Color::hex(0x475374),
            control: Color::hex(0x3f4b6b),
            hover: Color::hex(0x51618b),
            pressed: Color::hex(0x333d58),
            field: Color::hex(0x191e2c),
            accent: Color::hex(0x4c8dff),
            focus: Color::hex(0x9cc2ff),
            veil: Color::rgba(8, 10, 18, 160),
            shadow: Color::rgba(0, 0, 0, 110),
        }
    }

    /// The theme of a game that sets none. Text in a small view is enlarged on the screen, so it shrinks more slowly
    /// than the view does.
    pub fn for_view(size: Vec2) -> Self {
        Self::sized((0.72 * size.min_element().sqrt()).round())
    }
}

/// Where one widget's look differs from the [`Theme`]. Its children do not inherit it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// Its background or its track, or the tint of a nine-slice.
    pub color: Option<Color>,
    /// The same, under the pointer. Without one, a `color` of its own is lightened.
    pub hover_color: Option<Color>,
    /// The same, while pressed. Without one, a `color` of its own is darkened.
    pub pressed_color: Option<Color>,
    /// Its text.
    pub text_color: Option<Color>,
    /// What is on, chosen or filled.
    pub accent: Option<Color>,
    /// Its edge.
    pub border: Option<Color>,
    /// The radius of its corners.
    pub radius: Option<f32>,
    /// Its font's file.
    pub font: Option<Handle<Font>>,
    /// The height of an em.
    pub text_size: Option<f32>,
    /// Multiplies the size of its text.
    pub text_scale: Option<f32>,
    /// Where the lines of a label or a button lie.
    pub text_align: Option<Align>,
    /// Fades it and its children as a whole, from 0 to 1.
    pub opacity: Option<f32>,
}

impl Look {
    /// The height of its em.
    pub(super) fn em(&self, theme: &Theme) -> f32 {
        verbatick_math::max(self.text_size.unwrap_or(theme.text_size) * self.text_scale.unwrap_or(1.0), 0.01)
    }
}
