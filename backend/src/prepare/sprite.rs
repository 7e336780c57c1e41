//! Sprites to quads.

use verbatick_draw::{Blend, Color, Filter, ImageId, Images, Sprite};
use verbatick_math::{Rect, UVec2, Vec2, uvec2};

use super::geometry::{Linear, Point, Transform, greater, negligible, pixels_around, pixels_between, point};
use super::images::{ImageTable, Placed};
use super::primitives::Recipe;
use super::{Fault, Ink, Target};
use crate::{Axis, Frame, Paint, PixelRect};

/// Taken from a bilinear coordinate: half a texel, to count from texel centres, less half a weight, to round it.
const BILINEAR_OFFSET: f64 = 0.5 - 1.0 / 512.0;

/// What a filter takes from a coordinate before it reads.
#[inline]
pub(super) fn filter_offset(filter: Filter) -> f64 {
    if filter == Filter::Bilinear { BILINEAR_OFFSET } else { 0.0 }
}

#[inline(always)]
pub(super) fn lower(sprite: &Sprite, images: &Images, table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
    lower_usual(sprite, table, to).map_or_else(|| lower_any(sprite, images, table, to), Ok)
}

/// What [`lower_any`] does, for a sprite that is not turned, whose image the frame has, and that needs no mipmap.
/// With no other case to merge with, its numbers stay in registers, which makes it several times as fast.
#[inline(always)]
fn lower_usual(sprite: &Sprite, table: &ImageTable, to: &mut Target) -> Option<()> {
    let (local, camera) = (&sprite.transform, &to.camera);
    let (across, down) = (local.matrix2.x_axis, local.matrix2.y_axis);
    if across.y != 0.0 || down.x != 0.0 || camera.x_axis[1] != 0.0 || camera.y_axis[0] != 0.0 {
        return None;
    }
    let x = |at: f32| camera.x_axis[0] * (f64::from(across.x) * f64::from(at) + f64::from(local.translation.x));
    let y = |at: f32| camera.y_axis[1] * (f64::from(down.y) * f64::from(at) + f64::from(local.translation.y));
    let first = [x(sprite.rect.min.x) + camera.origin[0], y(sprite.rect.min.y) + camera.origin[1]];
    let last = [x(sprite.rect.max.x) + camera.origin[0], y(sprite.rect.max.y) + camera.origin[1]];
    let image = table.ready(sprite.image)?;
    let source = match sprite.source {
        None => Source::whole(image),
        Some(rect) if rect.is_finite() && !rect.is_empty() => Source::part(image, rect)?,
        Some(_) => return None,
    };
    let (width, height) = (last[0] - first[0], last[1] - first[1]);
    let needs_mipmap = sprite.filter == Filter::Bilinear && !source.fits([width * width, height * height]);
    if needs_mipmap || !(first[0] + first[1] + last[0] + last[1]).is_finite() {
        return None;
    }
    let (bounds, ink) = (pixels_between(first, last, to.region.bounds), Ink::new(sprite.tint, sprite.blend));
    if !(bounds.is_empty() || ink.is_invisible()) {
        let offset = filter_offset(sprite.filter);
        let u = Linear::along(0, first, last, source.start[0] - offset, source.size[0]).to_upright_axis(0, bounds)?;
        let v = Linear::along(1, first, last, source.start[1] - offset, source.size[1]).to_upright_axis(1, bounds)?;
        to.add(bounds, ink, source.paint(sprite.filter, u, v));
    }
    Some(())
}

#[inline(never)]
fn lower_any(sprite: &Sprite, images: &Images, table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
    let placement = Placement::of_sprite(sprite, to)?;
    if placement.bounds.is_empty() || sprite.source.is_some_and(|rect| rect.is_empty()) {
        return Ok(());
    }
    let source = Source::find(sprite.image, sprite.source, images, table, to.frame)?;
    placement.draw(source, Ink::new(sprite.tint, sprite.blend), sprite.filter, table, to)
}

/// A part of an image.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) image: Placed,
    /// The texels that may be read.
    pub(super) texels: PixelRect,
    /// Its exact corner, from the corner of `texels`.
    pub(super) start: Point,
    pub(super) size: Point,
    /// Whether it is the magenta that stands in for what is missing.
    pub(super) missing: bool,
}

impl Source {
    /// What to read for `rect` of an image: magenta, if the image is missing or the rectangle misses it.
    #[inline(always)]
    pub(super) fn find(
        id: ImageId,
        rect: Option<Rect>,
        images: &Images,
        table: &mut ImageTable,
        frame: &mut Frame,
    ) -> Result<Self, Fault> {
        let found = table.find(id, images, frame)?.and_then(|image| match rect {
            Some(rect) => Self::part(image, rect),
            None => Some(Self::whole(image)),
        });
        Ok(found.unwrap_or_else(|| Self::stand_in(table, frame)))
    }

    #[cold]
    pub(super) fn stand_in(table: &mut ImageTable, frame: &mut Frame) -> Self {
        Self { missing: true, ..Self::whole(table.stand_in(frame)) }
    }

    #[inline]
    pub(super) fn whole(image: Placed) -> Self {
        let (texels, size) = (PixelRect::of_size(image.size), point(image.size.as_vec2()));
        Self { image, texels, start: [0.0; 2], size, missing: false }
    }

    #[inline(always)]
    fn part(image: Placed, rect: Rect) -> Option<Self> {
        // Every texel that the source overlaps by more than a rounding error, and never none.
        let (min, max) = (point(rect.min), point(rect.max));
        let end = [greater(max[0], min[0] + 1.0 / 64.0), greater(max[1], min[1] + 1.0 / 64.0)];
        let texels = pixels_around([min, end], 0.5 - 1.0 / 256.0, PixelRect::of_size(image.size));
        let start = [min[0] - f64::from(texels.left), min[1] - f64::from(texels.top)];
        let size = [max[0] - min[0], max[1] - min[1]];
        (!texels.is_empty()).then_some(Self { image, texels, start, size, missing: false })
    }

    /// The number of texels that may be read, across and down.
    #[inline]
    pub(super) fn texel_count(&self) -> UVec2 {
        uvec2(self.texels.width() as u32, self.texels.height() as u32)
    }

    /// What it is drawn with: `ink`, unless it is missing.
    #[inline]
    pub(super) fn ink(&self, ink: Ink) -> Ink {
        if self.missing { Ink::new(Color::WHITE, Blend::Alpha) } else { ink }
    }

    /// It as a paint. A filter that would change nothing is left out.
    #[inline(always)]
    fn paint(&self, filter: Filter, u: Axis, v: Axis) -> Paint {
        let idle = filter == Filter::Bilinear && lands_on_centres(&u) && lands_on_centres(&v);
        self.image.paint(self.texels, if idle { Filter::Nearest } else { filter }, u, v)
    }

    /// Whether it needs no mipmap for sides whose lengths in pixels have these squares.
    #[inline(always)]
    fn fits(&self, squares: Point) -> bool {
        self.size[0] * self.size[0] <= 2.0 * squares[0] && self.size[1] * self.size[1] <= 2.0 * squares[1]
    }

    /// Its mipmap for sides whose lengths in pixels have these squares. A mipmap is made of this source's texels alone,
    /// so no neighbour in an atlas bleeds into it.
    #[inline]
    pub(super) fn shrunk_to(self, squares: Point, table: &mut ImageTable, frame: &mut Frame) -> Result<Self, Fault> {
        if self.fits(squares) { Ok(self) } else { self.mipmap(squares, table, frame) }
    }

    #[inline(never)]
    fn mipmap(self, squares: Point, table: &mut ImageTable, frame: &mut Frame) -> Result<Self, Fault> {
        let count = self.texel_count();
        let size = UVec2::from([0, 1].map(|i| mipmap_side(count[i], self.size[i] * self.size[i] / squares[i])));
        let Some(image) = self.image.pixels(frame).filter(|_| size != count) else { return Ok(self) };
        let (image, recipe) = (image.clone(), Recipe::mipmap(self.texels, size));
        let scale = |lengths: Point| [0, 1].map(|i| lengths[i] * f64::from(size[i]) / f64::from(count[i]));
        let whole = Self::whole(recipe.follow(&image, table, frame)?);
        Ok(Self { start: scale(self.start), size: scale(self.size), ..whole })
    }
}

/// `texels`, halved until a pixel spans no more than √2 of them. It now spans the root of `step_squared`.
pub(super) fn mipmap_side(mut texels: u32, mut step_squared: f64) -> u32 {
    while step_squared > 2.0 && texels > 1 {
        (texels, step_squared) = (texels.div_ceil(2), step_squared / 4.0);
    }
    texels
}

/// A parallelogram of the output, over which a source is stretched.
pub(super) struct Placement {
    /// From the unit square to the output.
    pub(super) sides: Transform,
    /// The corner opposite the origin, as it was given.
    last: Point,
    /// Along which of the output's axes the image's rows run, if they run along either.
    rows_along: Option<usize>,
    pub(super) bounds: PixelRect,
}

impl Placement {
    /// Where the source's top-left, top-right and bottom-right corners go.
    #[inline(always)]
    pub(super) fn new(first: Point, beside: Point, last: Point, within: PixelRect) -> Self {
        let (across, down) = ([0, 1].map(|i| beside[i] - first[i]), [0, 1].map(|i| last[i] - beside[i]));
        let sides = Transform { x_axis: across, y_axis: down, origin: first };
        let rows_along = (0..2).find(|&i| negligible(across[1 - i]) && negligible(down[i]));
        let bounds = match rows_along {
            Some(_) => pixels_between(first, last, within),
            None => pixels_around(sides.extent([0.0; 2], [1.0; 2]), 1.0 / 64.0, within),
        };
        Self { sides, last, rows_along, bounds }
    }

    #[inline(always)]
    pub(super) fn of_sprite(sprite: &Sprite, to: &Target) -> Result<Self, Fault> {
        // Two steps, so that corners which coincide in the pass coincide on screen, however each sprite reached them.
        let local = Transform::from(sprite.transform);
        let place = |corner: Vec2| to.camera.point(local.point(point(corner)));
        let (first, last) = (place(sprite.rect.min), place(sprite.rect.max));
        if !(first[0] + first[1] + last[0] + last[1]).is_finite() || sprite.source.is_some_and(|rect| !rect.is_finite())
        {
            return Err(Fault::NonFinite("sprite"));
        }
        let beside = place(Vec2::new(sprite.rect.max.x, sprite.rect.min.y));
        Ok(Self::new(first, beside, last, to.region.bounds))
    }

    /// The image of the rectangle from `min` to `max`.
    #[inline]
    pub(super) fn of_rect(min: Point, max: Point, to_output: &Transform, within: PixelRect) -> Self {
        Self::new(to_output.point(min), to_output.point([max[0], min[1]]), to_output.point(max), within)
    }

    #[inline]
    pub(super) fn is_upright(&self) -> bool {
        self.rows_along.is_some()
    }

    /// `source`, or the mipmap of it that `filter` reads here.
    #[inline(always)]
    pub(super) fn fit(
        &self,
        source: Source,
        filter: Filter,
        table: &mut ImageTable,
        frame: &mut Frame,
    ) -> Result<Source, Fault> {
        if filter != Filter::Bilinear {
            return Ok(source);
        }
        source.shrunk_to([self.sides.x_axis, self.sides.y_axis].map(|[x, y]| x * x + y * y), table, frame)
    }

    #[inline(always)]
    pub(super) fn draw(
        &self,
        source: Source,
        ink: Ink,
        filter: Filter,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let ink = source.ink(ink);
        if !(self.bounds.is_empty() || ink.is_invisible()) {
            self.draw_as_it_is(&self.fit(source, filter, table, to.frame)?, ink, filter, to);
        }
        Ok(())
    }

    /// Draws `source` itself, however far it is shrunk.
    #[inline(always)]
    pub(super) fn draw_as_it_is(&self, source: &Source, ink: Ink, filter: Filter, to: &mut Target) {
        if let Some([u, v]) = self.axes(source.start.map(|start| start - filter_offset(filter)), source.size) {
            to.add(self.bounds, ink, source.paint(filter, u, v));
        }
    }

    /// Coordinates that run from `start` and grow by `size` along its sides, unless it covers no pixel.
    #[inline(always)]
    pub(super) fn axes(&self, start: Point, size: Point) -> Option<[Axis; 2]> {
        let (first, bounds) = (self.sides.origin, self.bounds);
        if bounds.is_empty() {
            return None;
        }
        if let Some(along) = self.rows_along {
            // The bounds alone decide what is covered.
            let u = Linear::along(along, first, self.last, start[0], size[0]);
            let v = Linear::along(1 - along, first, self.last, start[1], size[1]);
            Some([u.to_axis(bounds, None)?, v.to_axis(bounds, None)?])
        } else {
            let inverse = self.sides.inverse()?;
            let u = inverse[0].scaled(size[0]).shifted(start[0]).to_axis(bounds, Some([start[0], start[0] + size[0]]));
            let v = inverse[1].scaled(size[1]).shifted(start[1]).to_axis(bounds, Some([start[1], start[1] + size[1]]));
            Some([u?, v?])
        }
    }
}

/// Whether every weight is zero, so that filtering would change nothing.
#[inline]
fn lands_on_centres(axis: &Axis) -> bool {
    (axis.step_x | axis.step_y) & (axis.one() - 1) == 0 && axis.weight(axis.origin) == 0
}
