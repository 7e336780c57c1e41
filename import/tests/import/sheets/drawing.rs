//! A trimmed and rotated frame draws as the whole picture would.

use std::f32::consts::FRAC_PI_2;

use verbatick_math::uvec2;

use super::*;

const VIEW: UVec2 = uvec2(64, 64);

pub(super) fn painted(size: UVec2, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image::from_fn(size.x, size.y, |x, y| texel(x, y).into()).unwrap()
}

#[test]
fn f5_a_rotated_and_trimmed_frame_stands_upright_at_its_offset() {
    let files = files(ATLAS);
    assert_eq!(frame(&files, &sheet(&files, "art/a.json"), 0).pixels(), painted(uvec2(8, 6), figure).pixels());
}

#[test]
fn it_draws_as_its_plain_twin_when_flipped_scaled_turned_stretched_and_tiled() {
    let files = files(ATLAS);
    let sheet = sheet(&files, "art/a.json");
    let shapes: [fn(Sprite) -> Sprite; 4] = [
        |sprite| sprite,
        |sprite| sprite.with_size(vec2(16.0, 18.0)),
        |sprite| sprite.tiled_over(vec2(13.0, 14.0)),
        |sprite| sprite.with_anchor(Vec2::ZERO),
    ];
    let poses = [(0.0, vec2(1.0, 1.0)), (0.0, vec2(-2.0, 1.0)), (FRAC_PI_2, vec2(1.0, 2.0)), (0.7, vec2(1.5, 1.25))];
    for (index, shape) in shapes.into_iter().enumerate() {
        for ((rotation, scale), flips) in poses.into_iter().flat_map(|pose| (0..4).map(move |flips| (pose, flips))) {
            let mut at = Transform::at(vec2(32.125, 32.125));
            (at.angle, at.scale) = (rotation, scale);
            let [packed, plain] = [0, 1].map(|number| {
                let mut sprite = shape(sheet.sprite([number, 0]));
                (sprite.flip_x, sprite.flip_y) = (flips & 1 != 0, flips & 2 != 0);
                drawn(&files, VIEW, at, sprite)
            });
            assert!(plain.pixels().iter().filter(|pixel| pixel[3] > 0).count() >= 6);
            assert!(packed == plain, "shape {index}, rotation {rotation}, scale {scale}, flips {flips}");
        }
    }
}

#[test]
fn an_animation_keeps_the_pivot_on_the_entity_and_mirrors_about_it() {
    for flipped in [false, true] {
        let (mut sim, mut sprite) = (start(&game(&files(ATLAS), uvec2(20, 10))), Sprite::default());
        sprite.flip_x = flipped;
        let animation = Animation::new("art/a.json", "pas_léger 1");
        sim.world_mut().spawn((Transform::at(vec2(10.0, 8.0)), animation.clone(), sprite.clone()));
        step(&mut sim);
        // The pivot is at (2, 6) of the picture.
        let column = |x: u32| if flipped { 11_u32.wrapping_sub(x) } else { x.wrapping_sub(8) };
        assert_eq!(
            picture(&sim).pixels(),
            painted(uvec2(20, 10), |x, y| figure(column(x), y.wrapping_sub(2))).pixels()
        );
        let hit = animation.slice("hit", &sprite, sim.assets()).unwrap().unwrap().bounds;
        assert_eq!(hit, Rect::new(if flipped { -5.0 } else { 2.0 }, -5.0, 3.0, 2.0));
    }
}

#[test]
fn a_grid_counts_from_its_margin_and_over_its_spacing() {
    let grid = Sheet::grid("a.png", 8, 6).margin(1).spacing(2).columns(3);
    assert_eq!([[1, 1], [4, 0]].map(|cell| grid.frame(cell)), [Rect::new(11.0, 9.0, 8.0, 6.0); 2]);
}
