//! Gradients to images, which depend only on the colours and roughly on the size: a strip for a linear one, and a disc
//! for a radial one. Their outermost texels hold the colours that go on without end.

use verbatick_draw::{Color, Filter, Gradient, GradientShape, Image};
use verbatick_math::{UVec2, uvec2};

use super::measure::{length, power_of_two_above, steadied};
use super::recipe::{Texel, finished};
use crate::prepare::Fault;
use crate::prepare::cache::Cache;
use crate::prepare::geometry::{Linear, greater, lesser, point};
use crate::prepare::images::{ImageTable, Placed};
use crate::prepare::sprite::filter_offset;
use crate::{Axis, Frame, Paint, PixelRect};

const BUDGET: usize = 32 << 20;

/// The least and the most texels from position 0 to position 1. The most, with their ends, fit a GPU's atlas.
const STRIP_TEXELS: [f64; 2] = [256.0, 2046.0];
const DISC_TEXELS: [f64; 2] = [32.0, 510.0];

/// A disc looks its colours up in a strip with this many entries to a texel.
const DISC_STEPS: u32 = 16;

/// A coordinate that changes faster than this, in texels to a pixel, is slowed to it. Either way it is a hard edge.
const MAX_SLOPE: f64 = 4096.0;

const CONSTANT: Linear = Linear { at_zero: 0.0, dx: 0.0, dy: 0.0 };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Row,
    /// Backends are quicker with an image that is not turned.
    Column,
    Disc,
}

pub(super) struct Ramps(Cache<(Vec<(u32, Color)>, Form, u32), Image>);

/// A gradient's image, and where it lies on the output.
pub(super) struct Ramp {
    image: Placed,
    filter: Filter,
    coordinates: [Linear; 2],
}

pub(super) fn checked(gradient: &Gradient) -> Result<&Gradient, Fault> {
    let finite = match gradient.shape {
        GradientShape::Linear { from, to, .. } => from.is_finite() && to.is_finite(),
        GradientShape::Radial { center, radius, .. } => center.is_finite() && radius.is_finite(),
        _ => return Err(Fault::Unknown),
    };
    if !(finite && gradient.stops.iter().all(|(position, _)| position.is_finite())) {
        Err(Fault::NonFinite("gradient"))
    } else if gradient.stops.is_empty() {
        Err(Fault::Invalid("the gradient has no colours".to_owned()))
    } else {
        Ok(gradient)
    }
}

impl Ramps {
    pub(super) fn new() -> Self {
        Self(Cache::new(BUDGET))
    }

    pub(super) fn end_frame(&mut self) {
        self.0.end_frame();
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// Adds a gradient's image to the frame. `local` gives the coordinates that the gradient is in.
    pub(super) fn place(
        &mut self,
        gradient: &Gradient,
        local: &[Linear; 2],
        table: &mut ImageTable,
        frame: &mut Frame,
    ) -> Result<Ramp, Fault> {
        let texels_for = |pixels: f64, [least, most]: [f64; 2]| {
            lesser(power_of_two_above(steadied(lesser(greater(pixels, least), most))), most)
        };
        let (form, texels, filter, coordinates) = match gradient.shape {
            GradientShape::Linear { from, to, .. } if from != to => {
                let (from, to) = (point(from), point(to));
                let way = [to[0] - from[0], to[1] - from[1]];
                let [x, y] = [0, 1].map(|i| local[i].shifted(-from[i]).scaled(way[i] / length(way) / length(way)));
                let position = Linear { at_zero: x.at_zero + y.at_zero, dx: x.dx + y.dx, dy: x.dy + y.dy };
                let texels = texels_for(4.0 / position.slope(), STRIP_TEXELS);
                let along = position.scaled(texels).shifted(1.0);
                match position.dx == 0.0 {
                    true => (Form::Column, texels, Filter::Nearest, [CONSTANT, along]),
                    false => (Form::Row, texels, Filter::Nearest, [along, CONSTANT]),
                }
            }
            GradientShape::Radial { center, radius, .. } if radius > 0.0 => {
                let positions = [0, 1].map(|i| local[i].shifted(-f64::from(center[i])).scaled(1.0 / f64::from(radius)));
                let texels = texels_for(1.0 / lesser(positions[0].slope(), positions[1].slope()), DISC_TEXELS);
                let middle = texels + 1.5 - filter_offset(Filter::Bilinear);
                (Form::Disc, texels, Filter::Bilinear, positions.map(|at| at.scaled(texels).shifted(middle)))
            }
            _ => (Form::Row, STRIP_TEXELS[0], Filter::Nearest, [CONSTANT.shifted(STRIP_TEXELS[0] + 1.5), CONSTANT]),
        };

        let (stops, texels) = (&gradient.stops, texels as u32);
        let key = (stops.iter().map(|(position, color)| (position.to_bits(), *color)).collect(), form, texels);
        let image = self.0.get_or_make(key, |_| {
            let (image, bytes) = match form {
                Form::Row => finished(uvec2(texels + 2, 1), strip(stops, texels)),
                Form::Column => finished(uvec2(1, texels + 2), strip(stops, texels)),
                Form::Disc => finished(UVec2::splat(2 * texels + 3), disc(stops, texels)),
            };
            (image, bytes + size_of_val(stops.as_slice()))
        });
        Ok(Ramp { image: table.add_made(image, 0, frame)?, filter, coordinates })
    }
}

impl Ramp {
    pub(super) fn paint(&self, bounds: PixelRect) -> Paint {
        let [u, v] = [0, 1].map(|i| axis(self.coordinates[i], self.image.size[i].into(), bounds));
        self.image.paint(PixelRect::of_size(self.image.size), self.filter, u, v)
    }
}

/// A coordinate in fixed point, however far it strays from the image's `texels`.
fn axis(coordinate: Linear, texels: f64, bounds: PixelRect) -> Axis {
    let coordinate = coordinate.scaled(lesser(MAX_SLOPE / coordinate.slope(), 1.0));
    let (middle, reach) = coordinate.range(bounds);
    let crosses = (middle - texels / 2.0).abs() <= texels / 2.0 + reach + 2.0 * MAX_SLOPE;
    let end = CONSTANT.shifted(if middle > 0.0 { texels } else { 0.0 });
    let axis = coordinate.to_axis(bounds, None).filter(|_| crosses).or_else(|| end.to_axis(bounds, None));
    axis.expect("a small constant fits")
}

/// The colour before position 0, that in the middle of each of `texels` equal steps, and the colour after position 1.
fn strip(stops: &[(f32, Color)], texels: u32) -> Vec<Texel> {
    let premultiplied = |color: Color| {
        let [r, g, b, a] = color.to_array().map(f64::from);
        [r * a / 255.0, g * a / 255.0, b * a / 255.0, a]
    };
    let mut ahead =
        stops.iter().map(|(position, color)| (lesser(greater((*position).into(), 0.0), 1.0), *color)).peekable();
    let mut passed = (-1.0, stops[0].1);
    let texel = |index: u32| {
        let position = (f64::from(index) - 0.5) / f64::from(texels);
        while let Some((at, color)) = ahead.next_if(|(at, _)| *at <= position) {
            passed = (greater(at, passed.0), color);
        }
        let (end, next) = ahead.peek().copied().unwrap_or((2.0, passed.1));
        let (from, to, fraction) =
            (premultiplied(passed.1), premultiplied(next), (position - passed.0) / (end - passed.0));
        [0, 1, 2, 3].map(|i| (from[i] + (to[i] - from[i]) * fraction + 0.5) as u8)
    };
    (0..texels + 2).map(texel).collect()
}

/// A texel at the centre, and `radius` + 1 more in each direction.
fn disc(stops: &[(f32, Color)], radius: u32) -> Vec<Texel> {
    let (colors, side) = (strip(stops, radius * DISC_STEPS), 2 * radius as usize + 3);
    let mut texels = vec![[0; 4]; side * side];
    let middle = side / 2;
    for y in 0..=middle {
        for x in 0..=middle {
            let steps = (((x * x + y * y) as f32).sqrt() * DISC_STEPS as f32) as usize;
            let color = colors[(steps + 1).min(colors.len() - 1)];
            for row in [middle - y, middle + y] {
                (texels[row * side + middle - x], texels[row * side + middle + x]) = (color, color);
            }
        }
    }
    texels
}
