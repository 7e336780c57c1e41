//! What a mesh means.

use verbatick_draw::{Blend, Color, Filter, Image, Mesh};
use verbatick_math::{Affine2, Rect, Vec2, max, vec2};

use super::{Channels, Model, around, premultiplied};
use crate::scene::Scene;

impl Model {
    pub(super) fn mesh(&mut self, mesh: &Mesh, to_output: Affine2, scene: &Scene) {
        let (image, tint) = (mesh.image.map(|id| scene.images.get(id)), premultiplied(mesh.tint, mesh.blend));
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let vertices = triangle.map(|index| mesh.vertices[index as usize]);
            let [a, b, c] = vertices.map(|vertex| (to_output.transform_point2(vertex.position) * 16.0).round() / 16.0);
            let color_at = |point: Vec2| -> Channels {
                let shares =
                    [[b, c], [c, a], [a, b]].map(|[p, q]| (q - p).perp_dot(point - p) / (b - a).perp_dot(c - a));
                if !shares.iter().all(|share| *share >= 0.0) {
                    return [0.0; 4];
                }
                let texel = match image {
                    Some(Some(image)) => texel(image, mesh, (0..3).map(|i| vertices[i].uv * shares[i]).sum()),
                    Some(None) => return premultiplied(Color::MAGENTA, Blend::Alpha),
                    None => [255.0; 4],
                };
                let colors = vertices.map(|vertex| premultiplied(vertex.color, Blend::Alpha));
                let mixed = |channel: usize| (0..3).map(|i| colors[i][channel] * shares[i]).sum::<f32>();
                std::array::from_fn(|i| mixed(i) * texel[i] * tint[i] / (255.0 * 255.0))
            };
            let rect = Rect { min: a.min(b).min(c), max: a.max(b).max(c) };
            self.paint(rect, Affine2::IDENTITY, 0.0, |center| {
                let color = color_at(center);
                let gap = |point| color_at(point).iter().zip(color).map(|(a, b)| (a - b).abs()).fold(0.0, max);
                let rounding = if color != [0.0; 4] && mesh.filter == Filter::Bilinear { 2.0 } else { 0.0 };
                (color, 2.0 * around(center).map(gap).into_iter().fold(0.0, max) + rounding)
            });
        }
    }
}

fn texel(image: &Image, mesh: &Mesh, uv: Vec2) -> Channels {
    let size = image.size().as_vec2();
    let whole = |at: Vec2| {
        let at = if mesh.repeat { at.rem_euclid(size) } else { at.clamp(Vec2::ZERO, size - 1.0) };
        image.pixel(at.x as u32, at.y as u32).map(f32::from)
    };
    if mesh.filter == Filter::Nearest {
        return whole((uv * size).floor());
    }
    let at = uv * size - 0.5;
    let share = |corner: Vec2| {
        let weight = (1.0 - (at.floor() + corner - at).abs()).element_product();
        whole(at.floor() + corner).map(|channel| channel * weight)
    };
    let shares = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)].map(share);
    std::array::from_fn(|i| shares.iter().map(|share| share[i]).sum())
}
