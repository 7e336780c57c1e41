//! A function for each kind of widget. Those that show no label take an id first.

use std::ops::RangeInclusive;

use verbatick_draw::{Align, Borders, Color, Image};
use verbatick_math::Vec2;

use super::{Area, Flow, Kind, Node, Placement, Size};
use crate::{Handle, Sprite};

/// The layer of a [`dialog`].
const DIALOG_LAYER: i32 = 1_000;

/// Children from the top down.
pub fn column(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Kind::Rect).children(children)
}

/// Children from left to right.
pub fn row(children: impl IntoIterator<Item = Node>) -> Node {
    column(children).flow(Flow::Row)
}

/// Children in rows of so many columns.
pub fn grid(columns: u32, children: impl IntoIterator<Item = Node>) -> Node {
    column(children).flow(Flow::Grid(columns))
}

/// Children over each other, each by its anchor.
pub fn stack(children: impl IntoIterator<Item = Node>) -> Node {
    column(children).flow(Flow::Stack)
}

/// A column on a framed background.
pub fn panel(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Kind::Panel).children(children)
}

/// A column that scrolls, once it is given less room than its children need.
pub fn scroll(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Kind::Scroll).children(children)
}

/// A modal panel with a heading, a message, and a row of buttons that each close it.
pub fn dialog(title: impl Into<String>, message: impl Into<String>, buttons: impl IntoIterator<Item = Node>) -> Node {
    let buttons = row(buttons.into_iter().map(Node::closes)).justify(Placement::End);
    let title = label(title).text_scale(1.35);
    panel([title, label(message), spacer(), buttons]).modal().layer(DIALOG_LAYER).within(Area::Safe)
}

/// A plain rectangle.
pub fn rect(color: Color) -> Node {
    Node::new(Kind::Rect).color(color)
}

/// Nothing, which takes the spare room of a row or a column.
pub fn spacer() -> Node {
    Node::new(Kind::Rect).grow(1.0)
}

/// A sprite. It needs a size, since the simulation never reads images.
pub fn image(sprite: Sprite, size: Vec2) -> Node {
    Node::new(Kind::Image(Box::new(sprite))).size(size.x, size.y)
}

/// A column on an image whose borders keep their size.
pub fn nine_slice(image: impl Into<Handle<Image>>, borders: impl Into<Borders>) -> Node {
    Node::new(Kind::NineSlice { image: image.into(), borders: borders.into() })
}

/// Text, which wraps where there is too little room.
pub fn label(text: impl Into<String>) -> Node {
    Node::new(Kind::Label { wraps: true }).label(text)
}

/// Large, centred text.
pub fn heading(text: impl Into<String>) -> Node {
    label(text).text_scale(1.9).text_align(Align::Center)
}

/// A button.
pub fn button(text: impl Into<String>) -> Node {
    Node::new(Kind::Button).label(text)
}

/// A switch, with a label beside it.
pub fn toggle(text: impl Into<String>, on: bool) -> Node {
    Node::new(Kind::Toggle { on }).label(text)
}

/// A column of radio buttons, of which one is chosen.
pub fn radio_group(id: &str, options: impl IntoIterator<Item = impl Into<String>>, selected: usize) -> Node {
    let radios = options.into_iter().map(|option| Node::new(Kind::Radio).label(option));
    Node::new(Kind::RadioGroup { selected: 0 }).id(id).children(radios).with(|widget| widget.select(selected))
}

/// A slider, which moves freely unless it is given a [step](Node::step).
pub fn slider(id: &str, range: RangeInclusive<f32>, value: f32) -> Node {
    let (min, max) = range.into_inner();
    Node::new(Kind::Slider { value, min, max, step: 0.0 }).id(id).with(|widget| widget.set_value(value))
}

/// A bar that is filled from 0 to 1.
pub fn progress(id: &str, value: f32) -> Node {
    Node::new(Kind::Progress { value }).id(id).with(|widget| widget.set_value(value))
}

/// One choice from a list that opens.
pub fn dropdown(id: &str, options: impl IntoIterator<Item = impl Into<String>>, selected: usize) -> Node {
    let options = options.into_iter().map(Into::into).collect();
    Node::new(Kind::Dropdown { options, selected: 0 }).id(id).with(|widget| widget.select(selected))
}

/// An empty line to type up to 256 graphemes in, which shows `hint` meanwhile.
pub fn text_input(id: &str, hint: impl Into<String>) -> Node {
    Node::new(Kind::TextInput { text: String::new(), max_length: 256 }).id(id).label(hint)
}

/// Children over each other on the whole view, each by its anchor: the root of a HUD. It leaves the keys to the game.
pub fn hud(children: impl IntoIterator<Item = Node>) -> Node {
    stack(children).size(Size::Fill, Size::Fill).within(Area::Safe).pointer_only()
}
