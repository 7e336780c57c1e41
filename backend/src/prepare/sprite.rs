//! Sprites to quads.

use verbatick_draw::{Blend, Color, Filter, Images, Sprite};
use verbatick_math::Vec2;

use super::geometry::{Linear, Point, Transform, greater, negligible, pixels_around, pixels_between, point, snap};
use super::images::{ImageTable, Placed};
use super::{Fault, Ink, Target};
use crate::{Axis, Frame, PixelRect};

/// Taken from a bilinear coordinate: half a texel, to count from texel centres, less half a weight, to round it.
const BILINEAR_OFFSET: f64 = 0.5 - 1.0 / 512.0;

struct Source {
    image: Placed,
    texels: PixelRect,
    /// The source's exact corner, from the corner of `texels`.
    start: Point,
    size: Point,
    ink: Ink,
}

/// What to read for a sprite: magenta, if its image is missing or its source misses the image.
#[inline]
fn source(sprite: &Sprite, images: &Images, table: &mut ImageTable, frame: &mut Frame) -> Result<Source, Fault> {
    if let Some(image) = table.find(sprite.image, images, frame)? {
        let (whole, ink) = (PixelRect::of_size(image.size), Ink::new(sprite.tint, sprite.blend));
        let Some(rect) = sprite.source else {
            return Ok(Source { image, texels: whole, start: [0.0; 2], size: point(image.size.as_vec2()), ink });
        };
        // Every texel that the source overlaps by more than a rounding error, and never none.
        let (min, max) = (point(rect.min), point(rect.max));
        let end = [0, 1].map(|i| greater(max[i], min[i] + 1.0 / 64.0));
        let texels = pixels_around([min, end], 0.5 - 1.0 / 256.0, whole);
        if !texels.is_empty() {
            let start = [min[0] - f64::from(texels.left), min[1] - f64::from(texels.top)];
            return Ok(Source { image, texels, start, size: [max[0] - min[0], max[1] - min[1]], ink });
        }
    }
    let (image, ink) = (table.stand_in(frame), Ink::new(Color::WHITE, Blend::Alpha));
    Ok(Source { image, texels: PixelRect::of_size(image.size), start: [0.0; 2], size: [1.0; 2], ink })
}

#[inline]
pub(super) fn lower(sprite: &Sprite, images: &Images, table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
    // Two steps, so that corners which coincide in the pass coincide on screen, however each sprite reached them.
    let local = Transform::from(sprite.transform);
    let place = |corner: Vec2| to.camera.point(local.point(point(corner)));
    let (first, last) = (place(sprite.rect.min), place(sprite.rect.max));
    if !(first[0] + first[1] + last[0] + last[1]).is_finite() || sprite.source.is_some_and(|rect| !rect.is_finite()) {
        return Err(Fault::NonFinite("sprite"));
    }
    let beside = place(Vec2::new(sprite.rect.max.x, sprite.rect.min.y));
    let (across, down) = ([0, 1].map(|i| beside[i] - first[i]), [0, 1].map(|i| last[i] - beside[i]));
    let placement = Transform { x_axis: across, y_axis: down, origin: first };

    // Along which of the output's axes the image's rows run, if they run along either.
    let rows_along = (0..2).find(|&i| negligible(across[1 - i]) && negligible(down[i]));
    let bounds = match rows_along {
        Some(_) => pixels_between(first, last, to.region.bounds),
        None => pixels_around(placement.extent([0.0; 2], [1.0; 2]), 1.0 / 64.0, to.region.bounds),
    };
    if bounds.is_empty() || sprite.source.is_some_and(|rect| rect.is_empty()) {
        return Ok(());
    }

    let source = source(sprite, images, table, to.frame)?;
    let offset = if sprite.filter == Filter::Bilinear { BILINEAR_OFFSET } else { 0.0 };
    let start = source.start.map(|start| start - offset);
    let (u, v) = if let Some(along) = rows_along {
        // The bounds alone decide what is covered.
        let axis = |i: usize, along: usize| {
            let length = last[along] - first[along];
            let step = source.size[i] / greater(snap(length.abs()), 1.0 / 256.0).copysign(length);
            let (dx, dy) = if along == 0 { (step, 0.0) } else { (0.0, step) };
            Linear { at_zero: start[i] - snap(first[along]) * step, dx, dy }.to_axis(bounds, None)
        };
        (axis(0, along), axis(1, 1 - along))
    } else {
        let Some(inverse) = placement.inverse() else { return Ok(()) };
        let axis = |i: usize| {
            let covered = [start[i], start[i] + source.size[i]];
            inverse[i].scaled(source.size[i]).shifted(start[i]).to_axis(bounds, Some(covered))
        };
        (axis(0), axis(1))
    };

    if let (Some(u), Some(v), false) = (u, v, source.ink.is_invisible()) {
        let on_centres = || lands_on_centres(&u) && lands_on_centres(&v);
        let filter = if sprite.filter == Filter::Bilinear && on_centres() { Filter::Nearest } else { sprite.filter };
        to.add(bounds, source.ink, source.image.paint(source.texels, filter, u, v));
    }
    Ok(())
}

/// Whether every weight is zero, so that filtering would change nothing.
#[inline]
fn lands_on_centres(axis: &Axis) -> bool {
    (axis.step_x | axis.step_y) & (axis.one() - 1) == 0 && axis.weight(axis.origin) == 0
}
