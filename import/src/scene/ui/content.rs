//! What each type of element is and holds.

use verbatick_core::Sprite;
use verbatick_core::ui::{self, Look, Node};
use verbatick_draw::{Borders, Color};
use verbatick_math::{Vec2, max, min};

use super::{Element, Kind, Reader, css, integer, layout, look};
use crate::scene::values;
use crate::walk::{At, Range};

/// M2D's defaults, which no theme changes.
const BUTTON_SIZE: Vec2 = Vec2::new(200.0, 40.0);
const FONT_SIZE: f32 = 16.0;

impl Reader<'_> {
    /// What is wrong is reported, and something stands in for it, so that the rest is checked too.
    pub(super) fn content(&mut self, element: &Element, children: Vec<Node>) -> Node {
        let needed = |key| element.required(key).and_then(|text| text.text()).unwrap_or_default();
        let optional = |key| element.text(key).unwrap_or_default();
        let wrapped = |label: Node| {
            let wraps =
                element.is("wrap").unwrap_or(element.fields.get("x").is_none() || element.get("width").is_some());
            if wraps { label } else { label.no_wrap() }
        };
        let node = match element.kind {
            Kind::Button => {
                let text = if element.fields.get("children").is_some() { optional("text") } else { needed("text") };
                ui::button(text).size(BUTTON_SIZE.x, BUTTON_SIZE.y).text_size(FONT_SIZE)
            }
            Kind::Text => wrapped(ui::label(needed("text")).text_size(FONT_SIZE)),
            // A size that is given is the whole size.
            Kind::Heading if element.get("fontSize").is_some() => wrapped(ui::heading(needed("text")).text_scale(1.0)),
            Kind::Heading => wrapped(ui::heading(needed("text"))),
            Kind::Image => self.image(element),
            Kind::Toggle => ui::toggle(optional("text"), element.is("on").unwrap_or(false)),
            Kind::RadioGroup => self.radio_group(element),
            Kind::Dropdown => {
                let (options, selected) = read_options(element);
                Node::new(ui::Kind::dropdown(options, selected)).label(optional("hint"))
            }
            Kind::Slider => slider(element),
            Kind::Progress => {
                let value = element.get("value").and_then(|value| value.number(Range::Share));
                Node::new(ui::Kind::progress(value.unwrap_or(0.0)))
            }
            Kind::TextInput => {
                let max_length = element.get("maxLength").and_then(|length| length.whole(1)).unwrap_or(256);
                Node::new(ui::Kind::text_input(optional("text").into(), max_length)).label(optional("hint"))
            }
            Kind::Rect | Kind::Column => ui::column([]),
            Kind::Row => ui::row([]),
            Kind::Grid => ui::grid(element.required("columns").and_then(|count| count.whole(1)).unwrap_or(1), []),
            Kind::Stack => ui::stack([]),
            Kind::Panel => ui::panel([]),
            Kind::Scroll => ui::scroll([]),
            Kind::NineSlice => self.nine_slice(element),
            Kind::Dialog => return ui::dialog(needed("title"), optional("message"), children),
            Kind::Spacer => ui::spacer(),
        };
        node.children(children)
    }

    fn image(&self, element: &Element) -> Node {
        let frame = element.fields.required("sprite").and_then(|name| self.sheets.frame(&name, element.get("frame")));
        let (mut sprite, size) =
            frame.map_or((Sprite::default(), Vec2::ZERO), |(sheet, cell)| (sheet.sprite(cell), sheet.frame_size(cell)));
        sprite.tint = element.get("tint").and_then(|tint| css::color(&tint)).unwrap_or(Color::WHITE);
        ui::image(sprite, size)
    }

    fn nine_slice(&mut self, element: &Element) -> Node {
        let image = element.required("image");
        let name = image.and_then(|image| image.text());
        if let Some((at, name)) = image.zip(name) {
            let decode = || self.assets.image(name).map(drop).map_err(|error| error.to_string());
            if let Err(cause) = self.images.entry(name.into()).or_insert_with(decode) {
                at.report(|| cause.clone());
            }
        }
        let sides = element.required("borders").map(|at| layout::sides(&at, |side| side.whole(0)));
        let [left, top, right, bottom] = sides.unwrap_or_default();
        ui::nine_slice(name.unwrap_or_default(), Borders { left, top, right, bottom })
    }

    fn radio_group(&mut self, element: &Element) -> Node {
        let (mut options, selected) = read_options(element);
        if self.make_room(&element.at, options.len()).is_none() {
            options.clear();
        }
        // A look is not inherited, and it is the radio buttons that have the text.
        let mut shared = Look::default();
        look::read_content(element, self.fonts, &mut shared);
        let radio = |option: String| Node::new(ui::Kind::Radio).label(option).with(|widget| widget.look = shared);
        Node::new(ui::Kind::radio_group(selected)).children(options.into_iter().map(radio))
    }
}

/// The options, and which is chosen. With a hint, none is unless the file says so.
fn read_options(element: &Element) -> (Vec<String>, u32) {
    let read = |listed: At| values::all(&listed, |option| option.text().map(String::from));
    let options = element.required("options").and_then(read);
    let last = options.as_ref().map_or(i32::MAX, |options| options.len() as i32 - 1);
    let selected = element.get("selected").and_then(|selected| integer(&selected, 0, last));
    let usual = if element.get("hint").is_some() { u32::MAX } else { 0 };
    (options.unwrap_or_default(), selected.map_or(usual, |selected| selected as u32))
}

fn slider(element: &Element) -> Node {
    let number = |key, range, usual| element.get(key).map_or(Some(usual), |at| at.number(range));
    let (left, right) = (number("min", Range::Any, 0.0), number("max", Range::Any, 1.0));
    let value = number("value", Range::Any, left.unwrap_or_default());
    if let (Some(at), Some(value), Some(left), Some(right)) = (element.get("value"), value, left, right)
        && !(min(left, right)..=max(left, right)).contains(&value)
    {
        at.expected::<()>(&format!("a number from {left} to {right}"));
    }
    let [value, min, max, step] =
        [value, left, right, element.divisor("step", Range::NotNegative)].map(Option::unwrap_or_default);
    Node::new(ui::Kind::slider(value, min, max, step))
}
