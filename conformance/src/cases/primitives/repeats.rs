//! Nine-slices, tiled sprites and particles.

use verbatick_draw::{Blend, Borders, Color, Filter, ImageId, NineSlice, Particle, Particles, SliceFill, TiledSprite};
use verbatick_math::{Vec2, vec2};

use crate::cases::{NIGHT, cell, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [
        nine_slice_stretched, nine_slice_repeated, nine_slice_cramped, nine_slice_that_cannot_be_cut, tiled_sprite,
        tiled_sprite_far_from_its_corner, particles_choose_frames,
    ]
    Blended: [particles_as_dots]
    Filtered: [nine_slice_filtered, tiled_sprite_filters_across_repeats, particles_turned_and_added]
}

const BORDERS: Borders = Borders { left: 1, top: 2, right: 3, bottom: 2 };

fn nine_slice_stretched() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(NineSlice::new(grid, rect(2, 2, 28, 20), BORDERS));
    scene.probe(2, 2, cell(0, 0)).probe(3, 3, cell(1, 1)).probe(8, 7, cell(1, 2)).probe(9, 8, cell(2, 3));
    scene.probe(27, 20, cell(5, 6)).probe(29, 21, cell(7, 7));
    scene.draw(NineSlice::new(grid, rect(62, 2, -28, 20), BORDERS).scale(2.0)).probe(60, 3, cell(0, 0)).probe(
        35,
        3,
        cell(7, 0),
    );
    scene.draw(NineSlice::new(grid, rect(2.3, 25.7, 59.1, 20.4), 1).source(rect(2, 3, 3, 3)).scale(3.3));
    scene.probe(2, 26, cell(2, 3)).probe(30, 35, cell(3, 4));
    scene
}

fn nine_slice_repeated() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let panel = NineSlice::new(scene.grid(), rect(2, 2, 29, 43), 2).edges(SliceFill::Repeat);
    scene
        .draw(panel.middle(SliceFill::Repeat))
        .draw(panel.middle(SliceFill::Empty).scale(2.0).transform(turned(0.0, 31.0, 0.0)));
    (0..25)
        .for_each(|step| _ = scene.probe(4 + step, 2, cell(2 + step % 4, 0)).probe(4 + step, 9, cell(2 + step % 4, 3)));
    scene.probe(47, 20, NIGHT).probe(45, 2, cell(2, 0));
    scene
}

/// Borders shrink to fit, and borders that meet in the image stretch the texel beside the cut.
fn nine_slice_cramped() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(NineSlice::new(grid, rect(4, 4, 12, 40), BORDERS).scale(6.0)).draw(NineSlice::new(
        grid,
        rect(24, 4, 30, 40),
        4,
    ));
    scene.model(|at| {
        let rows = |y: u32| {
            [0, 1]
                .into_iter()
                .flat_map(|n| [n; 6])
                .chain((2..6).flat_map(|n| [n; 4]))
                .chain([6; 6])
                .chain([7; 6])
                .nth(y as usize)
        };
        let ends = |along: u32, length: u32| if along + 4 < length { along.min(3) } else { along + 8 - length };
        let color = match (at.x, at.y) {
            (4..16, 4..44) => cell([0, 5, 6, 7][(at.x as usize - 4) / 3], rows(at.y - 4)?),
            (24..54, 4..44) => cell(ends(at.x - 24, 30), ends(at.y - 4, 40)),
            _ => NIGHT,
        };
        Some((color.to_array(), 0))
    });
    scene
}

fn nine_slice_that_cannot_be_cut() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(NineSlice::new(grid, rect(4, 4, 20, 40), 5)).draw(NineSlice::new(
        ImageId::of("missing"),
        rect(24, 4, 20, 40),
        2,
    ));
    scene.draw(TiledSprite::new(ImageId::of("missing"), rect(44, 4, 16, 40)).tint(Color::BLACK));
    scene.model(|at| {
        Some((if rect(4, 4, 56, 40).contains(at.as_vec2()) { Color::MAGENTA } else { NIGHT }.to_array(), 0))
    });
    scene
}

fn nine_slice_filtered() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let panel = NineSlice::new(scene.grid(), rect(-22, -14, 44, 28), BORDERS).scale(3.0).filter(Filter::Bilinear);
    scene.draw(panel.tint(Color::WHITE.with_alpha(0.8)).transform(turned(17.0, 32.2, 24.1))).probe(2, 46, NIGHT);
    scene
}

fn tiled_sprite() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(TiledSprite::new(grid, rect(2, 2, 29, 19)).offset(vec2(3.0, -1.0)));
    (0..29).for_each(|step| _ = scene.probe(2 + step, 2, cell((step + 5) % 8, 1)));
    let part = TiledSprite::new(grid, rect(62, 2, -27, 19)).source(rect(2, 4, 3, 2)).scale(vec2(2.0, 3.0));
    scene.draw(part).probe(61, 2, cell(2, 4)).probe(55, 5, cell(2, 5)).probe(35, 20, cell(3, 4));
    scene.draw(
        TiledSprite::new(grid, rect(-27, -8, 54, 16)).scale(Vec2::splat(1.7)).transform(turned(-8.0, 32.0, 35.0)),
    );
    scene
}

fn tiled_sprite_far_from_its_corner() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let endless = TiledSprite::new(scene.grid(), rect(-8_000_003, -4_000_001, 16_000_000, 16_000_000));
    scene.draw(endless.source(rect(0, 0, 5, 8)).offset(vec2(5_000_000.0, 0.0)));
    scene.model(|at| Some((cell((at.x + 3) % 5, (at.y + 1) % 8).to_array(), 0)));
    scene
}

/// The last texel blends into the first, and never into the red beside it in the atlas.
fn tiled_sprite_filters_across_repeats() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (grid, atlas) =
        (scene.grid(), scene.image(4, 1, |x, _| [Color::RED, gray(0), gray(160), Color::RED][x as usize]));
    let wave = TiledSprite::new(atlas, rect(0, 2, 64, 8)).source(rect(1, 0, 2, 1)).scale(Vec2::splat(4.0));
    scene.draw(wave.filter(Filter::Bilinear));
    (0..64).for_each(|x| _ = scene.probe(x, 5, gray([60, 20, 20, 60, 100, 140, 140, 100][x as usize % 8])));
    let cloth = TiledSprite::new(grid, rect(-28, -13, 56, 26)).scale(vec2(2.6, 1.3)).offset(vec2(0.7, 0.2));
    scene.draw(cloth.filter(Filter::Bilinear).transform(turned(6.0, 32.0, 30.0)));
    scene
}

fn particles_choose_frames() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (grid, frames) = (scene.grid(), [rect(0, 0, 2, 2), rect(4, 2, 2, 2), rect(6, 6, 2, 2)]);
    let particle = |frame: u32| Particle::new(vec2(6.0 + 8.0 * frame as f32, 8.0), 6.0, Color::WHITE).frame(frame);
    scene.draw(Particles::new(grid, (0..7).map(particle)).frames(frames));
    scene
        .probe(3, 5, cell(0, 0))
        .probe(16, 10, cell(5, 3))
        .probe(19, 5, cell(6, 6))
        .probe(27, 5, cell(0, 0))
        .probe(9, 5, NIGHT);
    // Later particles cover earlier ones.
    let large = (0..3).map(|index| particle(index).size(vec2(16.0, 24.0)));
    scene.draw(Particles::new(grid, large).transform(turned(0.0, 12.0, 22.0))).probe(18, 18, cell(0, 0)).probe(
        41,
        41,
        cell(7, 7),
    );
    scene
}

fn particles_as_dots() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let dots =
        (0..6).map(|index| Particle::new(vec2(5.3 + 10.2 * index as f32, 9.0), 2.0 + 1.5 * index as f32, Color::GOLD));
    let streak =
        |index: u8| Particle::new(vec2(8.0 + 9.0 * f32::from(index), 0.0), 0.0, Color::SKY_BLUE.with_alpha(0.7));
    let rain = (0..6).map(|index| streak(index).size(vec2(22.0, 2.5)).angle(1.0 + 0.2 * f32::from(index)));
    scene.draw(Particles::dots(dots)).draw(Particles::dots(rain).transform(turned(0.0, 1.0, 32.0)));
    scene.probe(56, 9, Color::GOLD).probe(60, 4, NIGHT);
    scene
}

fn particles_turned_and_added() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    let (glow, plain) = (scene.glow(), scene.plain(gray(40)));
    let spark = |index: u8| {
        let angle = 0.9 * f32::from(index);
        let position = vec2(34.0, 24.0) + Vec2::from_angle(angle) * 2.2 * f32::from(index);
        Particle::new(position, 0.0, Color::rgba(255, 255 - 20 * index, 255, 160)).size(vec2(22.0, 13.0)).angle(angle)
    };
    scene.draw(Particles::new(glow, (2..9).map(spark)).filter(Filter::Bilinear).blend(Blend::Additive));
    scene.draw(Particles::new(plain, [Particle::new(vec2(4.0, 4.0), 4.0, Color::WHITE); 3]).blend(Blend::Additive));
    scene.probe(3, 3, gray(120));
    scene
}
