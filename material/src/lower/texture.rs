//! Texture sampling, in the integer arithmetic of a sprite's filters. There are no mipmaps, so a level is ignored.

use super::builtin::unpacked;
use crate::graph::{Graph, Op, Shift, Term};
use crate::inputs;

#[derive(Clone, Copy)]
pub(super) struct Sampler {
    is_bilinear: bool,
    repeats: bool,
}

impl Sampler {
    /// One of the prelude's.
    pub(super) fn named(name: &str) -> Option<Self> {
        let filter = name.strip_suffix("_repeat").unwrap_or(name);
        matches!(filter, "nearest" | "bilinear")
            .then(|| Self { is_bilinear: filter == "bilinear", repeats: filter != name })
    }
}

pub(super) fn size(graph: &Graph, slot: usize) -> [Term<'_>; 2] {
    [0, 1].map(|axis| graph.input(inputs::TEXTURE_SIZES + 2 * slot + axis))
}

/// The texel nearest to `at` that the texture has.
pub(super) fn load<'g>(graph: &'g Graph, slot: usize, at: &[Term<'g>]) -> Vec<Term<'g>> {
    let size = size(graph, slot);
    let within = |axis: usize| at[axis].with(Op::IntMax, 0).with(Op::IntMin, size[axis].with(Op::IntSub, 1));
    unpacked(graph.texel(slot, [within(0), within(1)]))
}

pub(super) fn sample<'g>(
    graph: &'g Graph,
    slot: usize,
    sampler: Sampler,
    uv: &[Term<'g>],
    offset: Option<&[Term<'g>]>,
) -> Vec<Term<'g>> {
    let size = size(graph, slot);
    let [across, down] = [0, 1].map(|axis| {
        let shift =
            offset.map_or(graph.float(0.0), |offset| offset[axis].unary(Op::ToFloat) / size[axis].unary(Op::ToFloat));
        Taps::along(uv[axis] + shift, size[axis], sampler)
    });
    if !sampler.is_bilinear {
        return unpacked(graph.texel(slot, [across.first, down.first]));
    }
    let row = |row: Term<'g>| {
        let [left, right] = [across.first, across.second].map(|column| graph.texel(slot, [column, row]));
        left.ternary(Op::MixBytes, right, across.weight)
    };
    unpacked(row(down.first).ternary(Op::MixBytes, row(down.second), down.weight))
}

/// Two texels along one axis, and the weight of the second in 256ths.
struct Taps<'g> {
    first: Term<'g>,
    second: Term<'g>,
    weight: Term<'g>,
}

impl<'g> Taps<'g> {
    fn along(coordinate: Term<'g>, size: Term<'g>, sampler: Sampler) -> Self {
        let (steps, last) = (size.unary(Op::ToFloat) * 256.0, size.with(Op::IntSub, 1));
        // Rounding to a step settles a coordinate on the edge of a texel, where floats alone could fall either way.
        let bias = if sampler.is_bilinear { 0.5 - 128.0 } else { 0.5 };
        let fixed = if sampler.repeats {
            let turns = coordinate + bias / steps;
            ((turns - turns.floor()) * steps).clamp(0.0, steps - 1.0)
        } else {
            (coordinate * steps + bias).clamp(0.0, steps - 256.0)
        };
        let fixed = fixed.unary(Op::Truncate);
        let first = fixed.shifted(Shift::Right, 8);
        let next = first.with(Op::IntAdd, 1);
        let second = if sampler.repeats { next & first.with(Op::IntLess, last) } else { next.with(Op::IntMin, last) };
        Self { first, second, weight: fixed & 255 }
    }
}
