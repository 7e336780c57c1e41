//! What a path covers, as one outline to fill. It does not depend on where the path is, nor on how it is turned.

use hashbrown::HashSet;
use verbatick_draw::{FillRule, LineCap, LineJoin, Outline, Path, Stroke};

use super::measure::power_of_two_above;
use super::stroke::{MAX_DASHES, dash_count, stroked};
use crate::prepare::Fault;
use crate::prepare::cache::Cache;
use crate::prepare::geometry::{Point, greater, point};
use crate::{Frame, MAX_MASK_BYTES};

const BUDGET: usize = 8 << 20;

pub(super) struct Figure {
    /// No other figure of this cache has it, ever.
    pub(super) id: u64,
    pub(super) outline: Outline,
    pub(super) rule: FillRule,
    pub(super) bounds: [Point; 2],
    bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    outline: Outline,
    rule: FillRule,
    pen: Option<Pen>,
}

#[derive(PartialEq, Eq, Hash)]
struct Pen {
    ends: (LineCap, LineJoin),
    /// The bits of its width, its miter limit and its dash offset.
    numbers: [u32; 3],
    dashes: Vec<u32>,
    /// The bits of the pixels to a unit that it is stroked for.
    fineness: u64,
}

pub(super) struct Figures {
    cache: Cache<Key, Figure>,
    made: u64,
    /// The ids of those that this frame has used.
    used: HashSet<u64>,
}

impl Figures {
    pub(super) fn new() -> Self {
        Self { cache: Cache::new(BUDGET), made: 0, used: HashSet::new() }
    }

    pub(super) fn end_frame(&mut self) {
        self.cache.end_frame();
        self.used.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        self.cache.bytes()
    }

    /// The figure of a path that has passed [`check`], with a stroke of no less than `least_width`.
    /// It counts against the frame's limit once, cached or not.
    pub(super) fn of(
        &mut self,
        path: &Path,
        least_width: f32,
        pixels_per_unit: f64,
        frame: &mut Frame,
    ) -> Result<&Figure, Fault> {
        let fineness = power_of_two_above(pixels_per_unit);
        let width = |stroke: &Stroke| verbatick_math::max(stroke.width, least_width);
        let pen = path.stroke.as_ref().map(|stroke| Pen {
            ends: (stroke.cap, stroke.join),
            numbers: [width(stroke), stroke.miter_limit, stroke.dash_offset].map(f32::to_bits),
            dashes: stroke.dashes.iter().map(|length| length.to_bits()).collect(),
            fineness: fineness.to_bits(),
        });
        let rule = if pen.is_some() { FillRule::NonZero } else { path.rule };
        let figure = self.cache.get_or_make(Key { outline: path.outline.clone(), rule, pen }, |key| {
            let mut bytes = size_of_val(key.outline.segments());
            let outline = path.stroke.clone().map_or(key.outline.clone(), |mut stroke| {
                stroke.width = width(&stroke);
                let outline = stroked(&key.outline, &stroke, fineness);
                bytes += size_of_val(outline.segments()) + size_of_val(stroke.dashes.as_slice());
                outline
            });
            self.made += 1;
            let bounds = outline.bounds();
            (Figure { id: self.made, outline, rule, bounds: [point(bounds.min), point(bounds.max)], bytes }, bytes)
        });
        if self.used.insert(figure.id) {
            frame.mask_bytes += figure.bytes;
        }
        if frame.mask_bytes > MAX_MASK_BYTES { Err(Fault::TooLarge) } else { Ok(figure) }
    }
}

/// Refuses a path that has no meaning. Otherwise gives a rectangle that holds it, unless it covers nothing.
pub(super) fn check(path: &Path, kind: &'static str) -> Result<Option<[Point; 2]>, Fault> {
    let finite = |stroke: &Stroke| {
        [stroke.width, stroke.miter_limit, stroke.dash_offset].iter().chain(&stroke.dashes).all(|n| n.is_finite())
    };
    if !(path.outline.is_finite() && path.transform.is_finite() && path.stroke.as_ref().is_none_or(finite)) {
        return Err(Fault::NonFinite(kind));
    }
    let mut reach = 0.0;
    if let Some(stroke) = &path.stroke {
        if let Some(length) = stroke.dashes.iter().find(|length| **length < 0.0) {
            return Err(Fault::Invalid(format!("the stroke has a dash or a gap of {length}; none may be below zero")));
        }
        if dash_count(&path.outline, stroke) > MAX_DASHES {
            return Err(Fault::Invalid(format!("the stroke has more than {MAX_DASHES} dashes; lengthen them")));
        }
        if stroke.width <= 0.0 {
            return Ok(None);
        }
        let point = if stroke.join == LineJoin::Miter { stroke.miter_limit.into() } else { 0.0 };
        reach = 0.5 * f64::from(stroke.width) * greater(point, 1.5);
    }
    let bounds = path.outline.bounds();
    Ok(Some([point(bounds.min).map(|edge| edge - reach), point(bounds.max).map(|edge| edge + reach)]))
}
