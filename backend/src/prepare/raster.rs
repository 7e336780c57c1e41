//! What rasterisers share.

use verbatick_math::UVec2;

/// The mean of each block of four by four in a mask that is four times `size`.
pub(super) fn quartered(fine: &[u8], size: UVec2) -> impl Iterator<Item = u8> {
    const SIDE: usize = 4;
    let width = size.x as usize;
    let blocks = fine.as_chunks::<SIDE>().0;
    let mean = move |index: usize| {
        let top = index / width * width * SIDE + index % width;
        let sum: usize = (0..SIDE).flat_map(|row| blocks[top + row * width]).map(usize::from).sum();
        ((sum + SIDE * SIDE / 2) / (SIDE * SIDE)) as u8
    };
    (0..width * size.y as usize).map(mean)
}
