//! The theme, the pictures, the fields of a widget that tweens move, and the room behind it all.

use verbatick::prelude::*;
use verbatick::ui::{Node, Theme, Widget};

use super::Ingredient;

pub(super) const INK: Color = Color::hex(0x1d3038);
pub(super) const CREAM: Color = Color::hex(0xfff6e3);
pub(super) const TEAL: Color = Color::hex(0x356370);
pub(super) const GOLD: Color = Color::hex(0xffcf4a);
pub(super) const GREEN: Color = Color::hex(0x6fcf6a);
pub(super) const RED: Color = Color::hex(0xff7566);
pub(super) const COUNTER_HEIGHT: f32 = 126.0;

pub(super) const OFFSET: Field<Vec2> = Field::new("widget offset");
pub(super) const OPACITY: Field<f32> = Field::new("widget opacity");
pub(super) const COLOR: Field<Color> = Field::new("widget color");

pub(super) fn register(game: Game) -> Game {
    let mut theme = Theme::sized(13.0);
    (theme.text, theme.accent, theme.focus, theme.field) = (CREAM, GOLD, GOLD, Color::hex(0x122026));
    (theme.panel, theme.border) = (Color::hex(0x223d47), Color::hex(0x4c7a85));
    (theme.control, theme.hover, theme.pressed) = (TEAL, Color::hex(0x447c8b), INK);
    theme.safe_area = 10.0.into();
    game.theme(theme)
        .tween_field(OFFSET, |widget: &mut Widget| &mut widget.layout.offset)
        .tween_field(OPACITY, |widget: &mut Widget| widget.look.opacity.get_or_insert(1.0))
        .tween_field(COLOR, |widget: &mut Widget| widget.look.color.get_or_insert(TEAL))
        .background(Color::hex(0x93c9c0))
        .draw(room)
}

/// One of the frames that stand side by side in an image, each of so many pixels.
fn frame(image: &str, index: usize, pixels: Vec2, width: f32) -> Node {
    let mut sprite = Sprite::new(image).with_source(Rect::new(index as f32 * pixels.x, 0.0, pixels.x, pixels.y));
    sprite.filter = Some(Filter::Bilinear);
    ui::image(sprite, pixels * (width / pixels.x))
}

pub(super) fn icon(ingredient: Ingredient, size: f32) -> Node {
    frame("icons.png", ingredient as usize, Vec2::splat(72.0), size)
}

pub(super) fn face(customer: usize, is_cross: bool, size: f32) -> Node {
    frame("faces.png", 2 * customer + usize::from(is_cross), Vec2::splat(56.0), size)
}

pub(super) fn slice(ingredient: Ingredient, height: usize) -> Node {
    let is_lid = ingredient == Ingredient::Bread && height > 0;
    frame("slices.png", if is_lid { 5 } else { ingredient as usize }, vec2(224.0, 56.0), 140.0)
}

pub(super) fn plate() -> Node {
    frame("slices.png", 6, vec2(224.0, 56.0), 140.0)
}

pub(super) fn key(ingredient: Ingredient) -> &'static str {
    ["←", "↓", "•", "↑", "→"][ingredient as usize]
}

/// A tiled wall and a counter, over however large a view.
fn room(view: View, canvas: &mut Canvas) {
    let (size, mut pen) = (view.size(), canvas.world());
    let top = size.y - COUNTER_HEIGHT;
    pen.color(Color::hex(0xa9d8cf));
    for row in 0..=(top / 26.0) as u32 {
        for column in 0..=(size.x / 52.0) as u32 + 1 {
            let corner = vec2(52.0 * column as f32 - 26.0 * (row % 2) as f32, top - 26.0 * (row + 1) as f32);
            pen.rect(Rect::new(corner.x, corner.y, 50.0, 24.0));
        }
    }
    for (down, color) in [(0.0, 0xe0ac6e), (8.0, 0x82502f), (11.0, 0x9c6239)] {
        pen.color(Color::hex(color)).rect(Rect::new(0.0, top + down, size.x, COUNTER_HEIGHT));
    }
}
