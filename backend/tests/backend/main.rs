//! Tests of `prepare` and the comparer. Pixels are tested by the conformance suite.

mod compare;
mod errors;
mod geometry;
mod text;

use verbatick_draw::{Color, Command, DrawList, PassKind};
use verbatick_math::{Affine2, UVec2, uvec2};

const SIZE: UVec2 = uvec2(200, 100);

fn list_of(commands: impl IntoIterator<Item = impl Into<Command>>) -> DrawList {
    let mut list = DrawList::new(SIZE.as_vec2(), Color::BLACK);
    list.add_pass(PassKind::World, Affine2::IDENTITY).commands.extend(commands.into_iter().map(Into::into));
    list
}
