//! Puts the pixels of a trimmed or rotated frame back where they were in its picture.

use verbatick_draw as draw;
use verbatick_math::{Affine2, Rect, Vec2, vec2};

use super::sprites::bounds_under;
use crate::SpritePacking;

impl SpritePacking {
    /// `whole` is the sprite as if its source were the whole picture.
    pub(super) fn unpack(self, whole: draw::Sprite) -> draw::Sprite {
        let (kept, scale) = (self.kept(&whole), whole.rect.max / self.whole_size);
        self.show(whole, Rect { min: Vec2::ZERO, max: kept }, self.offset, scale)
    }

    /// The copies that repeat the picture over `area`, at `scale`, as far as they may lie in `shown`.
    pub(super) fn repeat(
        self,
        whole: draw::Sprite,
        area: Rect,
        scale: Vec2,
        shown: Rect,
    ) -> impl Iterator<Item = Option<draw::Sprite>> {
        let seen = bounds_under(whole.transform.inverse(), shown);
        let (seen, step) = (seen.is_finite().then(|| seen.intersection(area)), self.whole_size * scale);
        let seen = seen.filter(|seen| !seen.is_empty() && step.min_element() > 0.0);
        let ends = |seen: Rect| [(seen.min / step).floor(), (seen.max / step).ceil()];
        let [first, end] = seen.map_or([Vec2::ZERO; 2], ends);
        let (count, kept) = ((end - first).as_uvec2(), self.kept(&whole));
        (0..u64::from(count.x) * u64::from(count.y)).map(move |index| {
            let copy = first + vec2((index % u64::from(count.x)) as f32, (index / u64::from(count.x)) as f32);
            let corner = copy * self.whole_size + self.offset;
            let room = Rect { min: area.min / scale - corner, max: area.max / scale - corner };
            let part = room.intersection(Rect { min: Vec2::ZERO, max: kept });
            (!part.is_empty()).then(|| self.show(whole, part, corner, scale))
        })
    }

    /// The upright size of what is stored.
    fn kept(self, whole: &draw::Sprite) -> Vec2 {
        Self::upright(whole.source.map_or(Vec2::ONE, Rect::size), self.rotated)
    }

    /// Shows `part` of the stored pixels, measured upright, with the top left of them all at `corner × scale`.
    fn show(self, mut sprite: draw::Sprite, part: Rect, corner: Vec2, scale: Vec2) -> draw::Sprite {
        let (mut source, height) = (part, self.kept(&sprite).y);
        sprite.rect = Rect { min: (corner + part.min) * scale, max: (corner + part.max) * scale };
        if self.rotated {
            let turn = |Rect { min, max }| Rect { min: vec2(-max.y, min.x), max: vec2(-min.y, max.x) };
            let Affine2 { matrix2, translation } = sprite.transform;
            (source, sprite.rect) = (turn(part).translated(vec2(height, 0.0)), turn(sprite.rect));
            sprite.transform = Affine2::from_cols(-matrix2.y_axis, matrix2.x_axis, translation);
        }
        sprite.source(sprite.source.map(|stored| source.translated(stored.min)))
    }
}
