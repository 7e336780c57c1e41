//! Measures overlaps from poses alone, so that every engine is judged by the same rule.

use verbatick_math::Vec2;

use crate::engine::Form;

/// The mean and the greatest depth, in millimetres, over the pairs that overlap.
pub fn overlaps<'a>(bodies: impl Iterator<Item = (&'a Form, (Vec2, Vec2))>) -> (f32, f32) {
    let mut placed: Vec<_> = bodies
        .map(|(form, (position, rotation))| {
            let points: Vec<_> = form.points.iter().map(|&point| rotation.rotate(point) + position).collect();
            let low = points.iter().copied().fold(Vec2::MAX, Vec2::min) - form.radius;
            let high = points.iter().copied().fold(Vec2::MIN, Vec2::max) + form.radius;
            (low, high, points, form.radius)
        })
        .collect();
    placed.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut depths = Vec::new();
    for (index, a) in placed.iter().enumerate() {
        let neighbours = placed[index + 1..].iter().take_while(|b| b.0.x <= a.1.x);
        for b in neighbours.filter(|b| b.0.y <= a.1.y && a.0.y <= b.1.y) {
            depths.push(1e3 * (a.3 + b.3 - separation(&a.2, &b.2)));
        }
    }
    depths.retain(|&depth| depth > 0.0);
    (depths.iter().sum::<f32>() / depths.len().max(1) as f32, depths.iter().copied().fold(0.0, f32::max))
}

/// The widest gap along any edge normal, or any line between two vertices.
fn separation(a: &[Vec2], b: &[Vec2]) -> f32 {
    let normals =
        [a, b].into_iter().flat_map(|side| (0..side.len()).map(|at| (side[at] - side[(at + 1) % side.len()]).perp()));
    let diagonals = a.iter().flat_map(|&from| b.iter().map(move |&to| to - from));
    let axes = normals.chain(diagonals).filter_map(Vec2::try_normalize).flat_map(|axis| [axis, -axis]);
    let lowest =
        |points: &[Vec2], axis: Vec2| points.iter().map(|&point| (point - a[0]).dot(axis)).fold(f32::MAX, f32::min);
    axes.map(|axis| lowest(b, axis) + lowest(a, -axis)).fold(f32::MIN, f32::max)
}
