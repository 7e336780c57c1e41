//! Materials to quads: where they lie and what they read. One that cannot run is magenta.

#[cfg(feature = "materials")]
mod programs;
#[cfg(not(feature = "materials"))]
#[path = "absent.rs"]
mod programs;

use verbatick_draw::{Blend, Color, Filter, Images, Material, MaterialSprite};
use verbatick_math::{Vec2, vec2};

pub(super) use self::programs::Programs;
use super::geometry::{pixels_between, point};
use super::images::ImageTable;
use super::sprite::{Placement, Source};
use super::{Fault, Ink, Target};
use crate::{Paint, PixelRect};

/// A frame reports no more errors than this.
const MAX_ERRORS: usize = 32;

/// One use of a material.
#[cfg_attr(not(feature = "materials"), expect(dead_code, reason = "only a program reads all of it"))]
struct Draw<'a> {
    material: &'a Material,
    placement: &'a Placement,
    /// What `source` is, or else white.
    source: Option<Source>,
    /// `pixel.size`.
    size: Vec2,
}

impl Programs {
    pub(super) fn lower_sprite(
        &mut self,
        MaterialSprite { sprite, material, .. }: &MaterialSprite,
        images: &Images,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let (placement, ink) = (Placement::of_sprite(sprite, to)?, Ink::new(sprite.tint, sprite.blend));
        if placement.bounds.is_empty() || ink.is_invisible() || sprite.source.is_some_and(|rect| rect.is_empty()) {
            return Ok(());
        }
        let source = (sprite.image != MaterialSprite::WHITE)
            .then(|| Source::find(sprite.image, sprite.source, images, table, to.frame))
            .transpose()?;
        let draw = Draw { material, placement: &placement, source, size: sprite.rect.size().abs() };
        self.lower(&draw, ink, images, table, to)
    }

    /// Replaces the viewport by what the material makes of it.
    pub(super) fn lower_effect(
        &mut self,
        material: &Material,
        images: &Images,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let [min, max] = to.viewport;
        let all = pixels_between(min, max, PixelRect::of_size(to.frame.layer_size()));
        let [first, last] = [(all.left, all.top), (all.right, all.bottom)].map(|(x, y)| vec2(x.into(), y.into()));
        let placement = Placement::new(point(first), point(vec2(last.x, first.y)), point(last), to.region.bounds);
        if placement.bounds.is_empty() {
            return Ok(());
        }

        // A group's layer is known only where it has been drawn.
        let drawn = to.group.map_or(all, |group| to.frame.drawn_since(group).intersection(all));
        let (original, copy) = (to.frame.layer(), to.begin_layer(1)?);
        if drawn != all {
            to.add(all, Ink::fill([0; 4]), Paint::Solid);
        }
        if !drawn.is_empty() {
            to.add(drawn, Ink::REPLACE, to.frame.copy_of(original));
        }
        to.frame.draw_into(original);

        let source = Some(Source { texels: all, ..Source::whole(to.frame.placed(copy)) });
        let size = Vec2::from([0, 1].map(|i| ((max[i] - min[i]) / to.unit) as f32));
        self.lower(&Draw { material, placement: &placement, source, size }, Ink::REPLACE, images, table, to)?;
        to.pool.give_back(copy);
        Ok(())
    }

    fn lower(
        &mut self,
        draw: &Draw,
        ink: Ink,
        images: &Images,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        if let Err(error) = self.add(draw, ink, images, table, to)? {
            let errors = &mut to.frame.material_errors;
            if errors.len() < MAX_ERRORS && !errors.contains(&error) {
                errors.push(error);
            }
            let magenta = Source::stand_in(table, to.frame);
            draw.placement.draw_as_it_is(&magenta, Ink::new(Color::WHITE, Blend::Alpha), Filter::Nearest, to);
        }
        Ok(())
    }
}
