//! Sprites to quads.

use hashbrown::HashMap;
use verbatick_draw::{Blend, Color, Filter, Image, ImageId, Images, Sprite};
use verbatick_math::Vec2;

use super::geometry::{Linear, Point, Transform, greater, negligible, pixels_around, pixels_between, point, snap};
use super::{Fault, Target, quad_color};
use crate::{Axis, Frame, ImagePaint, Paint, PixelRect, Quad};

/// The id under which a frame holds the stand-in for missing images.
const STAND_IN: ImageId = ImageId::of("verbatick::missing");

/// Taken from a bilinear coordinate: half a texel, to count from texel centres, less half a weight, to round it.
const BILINEAR_OFFSET: f64 = 0.5 - 1.0 / 512.0;

/// Finds each image's place in the frame.
pub(super) struct ImageTable {
    places: HashMap<ImageId, Option<u32>>,
    stand_in: Image,
    stand_in_place: Option<u32>,
}

impl ImageTable {
    pub(super) fn new() -> Self {
        let stand_in = Image::from_fn(1, 1, |_, _| Color::MAGENTA).expect("one pixel is a valid size");
        Self { places: HashMap::new(), stand_in, stand_in_place: None }
    }

    pub(super) fn begin_frame(&mut self) {
        self.places.clear();
        self.stand_in_place = None;
    }

    #[inline]
    fn place(&mut self, id: ImageId, images: &Images, frame: &mut Frame) -> Option<u32> {
        match self.places.get(&id) {
            Some(place) => *place,
            None => *self.places.entry(id).or_insert(images.get(id).map(|image| add_image(frame, id, image))),
        }
    }

    /// What to read for a sprite: magenta, if its image is missing or its source misses the image.
    #[inline]
    fn source(&mut self, sprite: &Sprite, images: &Images, frame: &mut Frame) -> Source {
        if let Some(image) = self.place(sprite.image, images, frame) {
            let size = frame.images[image as usize].1.size();
            let (whole, color) = (PixelRect::of_size(size), quad_color(sprite.tint, sprite.blend));
            let Some(rect) = sprite.source else {
                return Source { image, texels: whole, start: [0.0; 2], size: point(size.as_vec2()), color };
            };
            // Every texel that the source overlaps by more than a rounding error, and never none.
            let (min, max) = (point(rect.min), point(rect.max));
            let end = [0, 1].map(|i| greater(max[i], min[i] + 1.0 / 64.0));
            let texels = pixels_around([min, end], 0.5 - 1.0 / 256.0, whole);
            if !texels.is_empty() {
                let start = [min[0] - f64::from(texels.left), min[1] - f64::from(texels.top)];
                return Source { image, texels, start, size: [max[0] - min[0], max[1] - min[1]], color };
            }
        }
        let image = *self.stand_in_place.get_or_insert_with(|| add_image(frame, STAND_IN, &self.stand_in));
        let (texels, color) = (PixelRect::of_size(self.stand_in.size()), quad_color(Color::WHITE, Blend::Alpha));
        Source { image, texels, start: [0.0; 2], size: [1.0; 2], color }
    }
}

fn add_image(frame: &mut Frame, id: ImageId, image: &Image) -> u32 {
    frame.images.push((id, image.clone()));
    frame.images.len() as u32 - 1
}

struct Source {
    image: u32,
    texels: PixelRect,
    /// The source's exact corner, from the corner of `texels`.
    start: Point,
    size: Point,
    color: [u8; 4],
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

    let source = table.source(sprite, images, to.frame);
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

    if let (Some(u), Some(v), true) = (u, v, source.color != [0; 4]) {
        let on_centres = || lands_on_centres(&u) && lands_on_centres(&v);
        let filter = if sprite.filter == Filter::Bilinear && on_centres() { Filter::Nearest } else { sprite.filter };
        let paint = Paint::Image(ImagePaint { image: source.image, source: source.texels, filter, u, v });
        to.add(Quad { bounds, color: source.color, paint });
    }
    Ok(())
}

/// Whether every weight is zero, so that filtering would change nothing.
#[inline]
fn lands_on_centres(axis: &Axis) -> bool {
    (axis.step_x | axis.step_y) & (axis.one() - 1) == 0 && axis.weight(axis.origin) == 0
}
