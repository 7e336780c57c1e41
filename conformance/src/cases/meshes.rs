//! Triangles.

use verbatick_draw::{Blend, Color, Filter, Mesh, Vertex};
use verbatick_math::{Rng, Vec2, vec2};

use super::{NIGHT, cell, gray, turned};
use crate::scene::Scene;

case_list! {
    Exact: [mesh_either_winding, mesh_textured, mesh_repeating, mesh_far_beyond_the_view]
    Blended: [mesh_colors, mesh_shared_edges]
    Filtered: [mesh_filtered]
}

fn plain<const N: usize>(color: Color, corners: [(f32, f32); N]) -> Mesh {
    Mesh::fan(corners.map(|corner| Vertex::new(corner.into(), color)))
}

/// A rectangle about the origin, over which the image runs from `from` to `to`.
fn sheet(half: Vec2, from: f32, to: f32) -> Mesh {
    let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
    Mesh::fan(corners.map(|corner| Vertex::textured((2.0 * corner - 1.0) * half, from + corner * (to - from))))
}

/// A centre on a top or a left edge is inside, and one on a bottom or a right edge is not.
fn mesh_either_winding() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(plain(Color::GOLD, [(4.5, 4.5), (24.5, 4.5), (24.5, 24.5), (4.5, 24.5)]));
    scene.draw(plain(Color::RED, [(30.0, 4.0), (34.0, 44.0), (60.0, 20.0)]));
    scene.draw(plain(Color::WHITE, [(4.0, 30.5), (14.0, 35.5), (24.0, 40.5)]));
    scene.probe(4, 4, Color::GOLD).probe(23, 23, Color::GOLD).probe(24, 10, NIGHT).probe(10, 24, NIGHT);
    scene.probe(40, 22, Color::RED).probe(13, 35, NIGHT);
    scene
}

fn mesh_textured() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let square = sheet(Vec2::splat(12.0), 0.0, 1.0).image(scene.grid());
    scene.draw(square.clone().transform(turned(0.0, 14.0, 14.0))).draw(square.transform(turned(33.0, 45.0, 28.0)));
    scene.probe(2, 2, cell(0, 0)).probe(5, 8, cell(1, 2)).probe(25, 25, cell(7, 7)).probe(26, 25, NIGHT);
    scene
}

fn mesh_repeating() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let square = sheet(Vec2::splat(12.0), -1.0, 2.0).image(scene.grid());
    scene.draw(square.clone().repeat(true).transform(turned(0.0, 16.0, 24.0)));
    scene.draw(square.transform(turned(0.0, 48.0, 24.0)));
    scene.probe(5, 14, cell(1, 2)).probe(21, 30, cell(1, 2)).probe(37, 14, cell(0, 0)).probe(58, 22, cell(7, 2));
    scene
}

fn mesh_far_beyond_the_view() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(plain(Color::GOLD, [(-90_000.0, 20.0), (90_000.0, 20.0), (0.0, 70_000.0)]));
    scene.probe(0, 19, NIGHT).probe(0, 20, Color::GOLD).probe(63, 47, Color::GOLD);
    scene
}

fn mesh_colors() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    let corners = [(2.0, 2.0, Color::RED), (60.0, 6.0, Color::GREEN), (20.0, 34.0, Color::rgba(0, 0, 255, 90))];
    scene.draw(Mesh::fan(corners.map(|(x, y, color)| Vertex::new(vec2(x, y), color))));
    let ribbon = [(2.0, 38.0, 0), (2.0, 46.0, 0), (62.0, 38.0, 240), (62.0, 46.0, 240)];
    scene.draw(Mesh::strip(ribbon.map(|(x, y, level)| Vertex::new(vec2(x, y), gray(level)))));
    (0..60).for_each(|step| _ = scene.probe(2 + step, 40, gray(2 + 4 * step as u8)));
    scene
}

/// Every vertex lies on a pixel's centre, so many centres lie on edges. Each is lit once.
fn mesh_shared_edges() -> Scene {
    let (mut scene, mut rng) = (Scene::new(Color::BLACK), Rng::new(3));
    let mut vertex = |n: u32| {
        let jitter = vec2(rng.range(-2..3) as f32, rng.range(-2..3) as f32);
        Vertex::new(vec2((n % 10) as f32, (n / 10) as f32) * 8.0 - 3.5 + jitter, gray(100))
    };
    let vertices: Vec<_> = (0..80).map(&mut vertex).collect();
    let squares = (0..69).filter(|n| n % 10 != 9).flat_map(|n| [n, n + 1, n + 11, n, n + 10, n + 11]);
    scene.draw(Mesh::new(vertices, squares.collect::<Vec<_>>()).blend(Blend::Additive));
    (0..64 * 48).for_each(|n| _ = scene.probe(n % 64, n / 64, gray(100)));
    scene
}

fn mesh_filtered() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let square = sheet(vec2(14.0, 18.0), 0.0, 1.0).filter(Filter::Bilinear);
    let (grid, glow) = (scene.grid(), scene.glow());
    scene.draw(square.clone().image(grid).transform(turned(0.0, 16.0, 20.0))).probe(2, 2, cell(0, 0));
    scene.draw(square.image(glow).repeat(true).tint(Color::CYAN).transform(turned(-20.0, 44.0, 26.0)));
    scene
}
