//! Shadows to images. A shadow is blurred in its caster's own coordinates, on a grid no finer than the blur needs, so
//! it is made once however the caster moves and turns, and a wide blur costs less than a narrow one.

use verbatick_draw::{Caster, Filter, Image, Images, Outline, Shadow, Sprite};
use verbatick_math::{Rect, UVec2, exp};

use super::figure::{self, Figure, Figures};
use super::measure::{in_sight, length, magnification, power_of_two_above, scaling, steadied};
use super::polygon::{cover, cover_finely};
use super::recipe::{average, finished};
use crate::PixelRect;
use crate::prepare::cache::Cache;
use crate::prepare::geometry::{Point, Transform, greater, lesser, pixels_around, point};
use crate::prepare::images::ImageTable;
use crate::prepare::sprite::{Placement, Source};
use crate::prepare::{Fault, Ink, Target};

const BUDGET: usize = 32 << 20;

/// The most texels to a standard deviation. Filtering between them then errs by less than one in 255.
const MAX_DEVIATION: f64 = 3.0;

/// The blur reaches this many standard deviations.
const REACH: f64 = 3.0;

/// A shadow is cut into squares of this many texels, and only those in sight are made.
const SIDE: f64 = 512.0;

/// An edge matters more on a coarse grid, so a square of no more texels than this is sampled four times as finely.
const MAX_OVERSAMPLED_TEXELS: u32 = 192 * 192;

/// Texels further away than this are all alike.
const FAR: f64 = (1_u64 << 40) as f64;

pub(super) struct Shadows(Cache<Key, Image>);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// A figure's id, or an image's revision and the bits of its source.
    caster: (u64, Option<[[u64; 2]; 2]>),
    /// The bits of the texels to a unit, of the deviations in texels, and of the square's corner.
    grid: [[u64; 2]; 3],
    size: UVec2,
}

enum Silhouette<'a> {
    Figure(&'a Figure),
    /// With the texels that may be read, and the corners of the source, counted from theirs.
    Image(Image, PixelRect, [Point; 2]),
}

impl Shadows {
    pub(super) fn new() -> Self {
        Self(Cache::new(BUDGET))
    }

    pub(super) fn end_frame(&mut self) {
        self.0.end_frame();
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub(super) fn lower(
        &mut self,
        shadow: &Shadow,
        figures: &mut Figures,
        images: &Images,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let (bounds, placed) = match &shadow.caster {
            Caster::Path(path) => (figure::check(path, "shadow")?, path.transform),
            Caster::Sprite(sprite) => (check_sprite(sprite)?, sprite.transform),
            _ => return Err(Fault::Unknown),
        };
        if !(shadow.offset.is_finite() && shadow.blur.is_finite() && shadow.transform.is_finite()) {
            return Err(Fault::NonFinite("shadow"));
        }
        let outer = to.camera.after(&shadow.transform.into()).after(&scaling([1.0; 2], point(shadow.offset)));
        let (mut placed, blur) = (Transform::from(placed), greater(shadow.blur.into(), 0.0));
        let ink = Ink::new(shadow.color, shadow.blend);
        let Some([min, max]) = bounds.filter(|_| !ink.is_invisible()) else { return Ok(()) };
        let reach = 2.0 * (REACH + 1.0) * blur * magnification(&outer) + 4.0;
        if pixels_around(outer.after(&placed).extent(min, max), reach, to.region.bounds).is_empty() {
            return Ok(());
        }

        let scale = magnification(&outer.after(&placed));
        let silhouette = match &shadow.caster {
            Caster::Path(path) => Silhouette::Figure(figures.of(path, 0.0, scale, to.frame)?),
            Caster::Sprite(sprite) => {
                let source = Source::find(sprite.image, sprite.source, images, table, to.frame)?;
                let stretch = [0, 1].map(|i| (max[i] - min[i]) / source.size[i]);
                placed = placed.after(&scaling(stretch, [0, 1].map(|i| min[i] - source.start[i] * stretch[i])));
                let corners = [source.start, [0, 1].map(|i| source.start[i] + source.size[i])];
                match source.image.pixels(to.frame) {
                    Some(image) => Silhouette::Image(image.clone(), source.texels, corners),
                    None => {
                        let [min, max] = corners.map(|corner| corner.map(|at| at as f32).into());
                        let path = verbatick_draw::Path::fill(Outline::rect(Rect { min, max }), shadow.color);
                        Silhouette::Figure(figures.of(&path, 0.0, scale, to.frame)?)
                    }
                }
            }
            _ => return Err(Fault::Unknown),
        };
        let blur = [placed.x_axis, placed.y_axis].map(|axis| blur / steadied(length(axis)));
        self.draw(&silhouette, blur, &outer.after(&placed), ink, table, to)
    }

    /// `blur` is the standard deviation along each of the silhouette's axes, in its units.
    fn draw(
        &mut self,
        silhouette: &Silhouette,
        blur: Point,
        to_output: &Transform,
        ink: Ink,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let Some(local) = to_output.inverse() else { return Ok(()) };
        let density = [0, 1].map(|i| lesser(power_of_two_above(0.75 / local[i].slope()), MAX_DEVIATION / blur[i]));
        if !density.iter().all(|texels| texels.is_normal()) {
            return Ok(());
        }
        let deviation = [0, 1].map(|i| blur[i] * density[i]);
        let radius = deviation.map(|texels| lesser(REACH * texels, REACH * MAX_DEVIATION).ceil());
        let to_output = to_output.after(&scaling(density.map(|texels| 1.0 / texels), [0.0; 2]));

        let ([min, max], caster, texels_read) = match silhouette {
            Silhouette::Figure(figure) => (figure.bounds, (figure.id, None), 0),
            Silhouette::Image(image, texels, corners) => {
                let corner = [f64::from(texels.left), f64::from(texels.top)];
                let bits = corners.map(|at| [0, 1].map(|i| (at[i] + corner[i]).to_bits()));
                (*corners, (image.revision(), Some(bits)), texels.width() * texels.height())
            }
        };
        let [low, high] = in_sight(&local, to.region.bounds);
        let [columns, rows] = [0, 1].map(|i| {
            let near = |at: f64| lesser(greater(at * density[i], -FAR), FAR);
            let (start, end) = (near(min[i]).floor() - radius[i] - 1.0, near(max[i]).ceil() + radius[i] + 1.0);
            let first = (greater(near(low[i]) - start, 0.0) / SIDE) as u64;
            let edges = (first..).map(move |index| start + index as f64 * SIDE);
            let last = lesser(near(high[i]), end);
            edges.take_while(move |edge| *edge < last).map(move |edge| [edge, lesser(edge + SIDE, end)])
        });

        for ([top, bottom], [left, right]) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let placement = Placement::of_rect([left, top], [right, bottom], &to_output, to.region.bounds);
            if placement.bounds.is_empty() {
                continue;
            }
            // One more texel on every side, for the filter to read.
            let (corner, size) = ([left - 1.0, top - 1.0], [right - left, bottom - top]);
            let grid = [density, deviation, corner].map(|pair| pair.map(f64::to_bits));
            let key = Key { caster, grid, size: size.map(|side| side as u32 + 2).into() };
            let image = self.0.get_or_make(key, |key| {
                let margin = UVec2::from(radius.map(|texels| texels as u32));
                let sharp = silhouette.sample(density, [0, 1].map(|i| corner[i] - radius[i]), key.size + 2 * margin);
                let kernels = [0, 1].map(|i| kernel(deviation[i], margin[i]));
                finished(key.size, blurred(&sharp, key.size, &kernels).into_iter().map(|alpha| [alpha; 4]).collect())
            });
            let source =
                Source { start: [1.0; 2], size, ..Source::whole(table.add_made(image, texels_read, to.frame)?) };
            placement.draw_as_it_is(&source, ink, Filter::Bilinear, to);
        }
        Ok(())
    }
}

/// The first and the last corner of a sprite, unless it shows nothing.
fn check_sprite(sprite: &Sprite) -> Result<Option<[Point; 2]>, Fault> {
    if !(sprite.rect.is_finite() && sprite.transform.is_finite() && sprite.source.is_none_or(Rect::is_finite)) {
        return Err(Fault::NonFinite("shadow"));
    }
    Ok(sprite.source.is_none_or(|rect| !rect.is_empty()).then_some([point(sprite.rect.min), point(sprite.rect.max)]))
}

impl Silhouette<'_> {
    /// How much it covers of each of `size` texels from `corner`.
    fn sample(&self, density: Point, corner: Point, size: UVec2) -> Vec<u8> {
        match self {
            Self::Image(image, texels, corners) => {
                let (start, step) = ([0, 1].map(|i| corner[i] / density[i]), density.map(|texels| 1.0 / texels));
                average(image, *texels, *corners, start, step, size).into_iter().map(|texel| texel[3]).collect()
            }
            Self::Figure(figure) => {
                let cover = if size.element_product() <= MAX_OVERSAMPLED_TEXELS { cover_finely } else { cover };
                let coverage = cover(&figure.outline, figure.rule, &scaling(density, corner.map(|at| -at)), size);
                coverage.unwrap_or_else(|| vec![0; size.element_product() as usize])
            }
        }
    }
}

/// Gaussian weights that come to exactly 2¹⁶.
fn kernel(deviation: f64, radius: u32) -> Vec<u32> {
    let height = |offset: u32| match f64::from(offset.abs_diff(radius)) {
        0.0 => 1.0,
        away => f64::from(exp((-0.5 * away * away / (deviation * deviation)) as f32)),
    };
    let total: f64 = (0..=2 * radius).map(height).sum();
    let mut weights: Vec<u32> = (0..=2 * radius).map(|offset| (height(offset) / total * 65536.0) as u32).collect();
    weights[radius as usize] += 65536 - weights.iter().sum::<u32>();
    weights
}

/// The `size` texels in the middle of `sharp`, blurred across and then down. Rows that repeat are worked out once.
fn blurred(sharp: &[u8], size: UVec2, [across, down]: &[Vec<u32>; 2]) -> Vec<u8> {
    let width = size.x as usize;
    let (mut sums, mut rows) = (vec![0_u32; width], Vec::<u16>::new());
    // For each row of `sharp`, where in `rows` it starts.
    let (mut starts, mut previous) = (Vec::new(), None);
    for row in sharp.chunks(width + across.len() - 1) {
        if previous.replace(row) != Some(row) {
            weigh(&mut sums, across, |offset| &row[offset..]);
            rows.extend(sums.iter().map(|sum| (sum >> 8) as u16));
        }
        starts.push(rows.len() - width);
    }
    let (mut texels, mut previous) = (Vec::with_capacity(size.element_product() as usize), None);
    for starts in starts.windows(down.len()) {
        if previous.replace(starts) != Some(starts) {
            weigh(&mut sums, down, |offset| &rows[starts[offset]..]);
        }
        texels.extend(sums.iter().map(|sum| ((sum + (1 << 23)) >> 24) as u8));
    }
    texels
}

fn weigh<'a, T: Copy + Into<u32> + 'a>(sums: &mut [u32], weights: &[u32], values: impl Fn(usize) -> &'a [T]) {
    sums.fill(0);
    for (offset, weight) in weights.iter().enumerate() {
        for (sum, value) in sums.iter_mut().zip(values(offset)) {
            *sum = sum.wrapping_add(weight.wrapping_mul((*value).into()));
        }
    }
}
