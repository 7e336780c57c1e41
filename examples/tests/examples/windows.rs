//! Golden frames of a view that expands.

use verbatick::prelude::*;

/// A window's shape, and the view that a game of 640 by 360 has in it.
pub(crate) const SHAPES: [(&str, UVec2); 3] =
    [("16x9", uvec2(640, 360)), ("4x3", uvec2(640, 480)), ("21x9", uvec2(840, 360))];

/// Compares the frame in a window of a shape, at scale factors 1 and 2.
pub(crate) fn golden_in(play: &mut Harness, name: &str, (shape, view): (&str, UVec2)) -> TestResult {
    play.resize(view.as_vec2()).wait(2)?;
    [1, 2].into_iter().try_for_each(|scale| play.golden_at(&format!("{name}_{shape}_{scale}x"), view * scale))
}
