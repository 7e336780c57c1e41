use verbatick_backend::{Frame, Paint, Preparer, Texture};
use verbatick_draw::{Color, Filter, Image, ImageId, Images, Sprite};
use verbatick_math::{Affine2, Rect, Rng, Vec2, vec2};

use crate::{SIZE, list_of};

const TILE: ImageId = ImageId::of("tile");

fn images() -> Images {
    Images::from_iter([(TILE, Image::from_fn(16, 16, |_, _| Color::RED).unwrap())])
}

/// How many sprites cover each pixel. On the way, it checks that spans agree with single pixels.
fn cover_counts(frame: &Frame) -> Vec<u8> {
    let mut counts = vec![0; (SIZE.x * SIZE.y) as usize];
    for quad in frame.quads() {
        let Paint::Image(paint) = quad.paint else { panic!("{quad:?}") };
        for y in quad.bounds.rows() {
            let span = paint.v.covered(paint.u.covered(quad.bounds.columns(), y), y);
            for x in quad.bounds.columns() {
                assert_eq!(span.contains(&x), paint.u.covers(x, y) && paint.v.covers(x, y));
                counts[y * SIZE.x as usize + x] += u8::from(span.contains(&x));
            }
        }
    }
    counts
}

/// Tiles around the origin, placed in each of the ways that a game might.
fn tiles() -> impl Iterator<Item = Sprite> {
    (0..20 * 20).map(|index| {
        let (corner, size) = (vec2((index % 20 - 10) as f32, (index / 20 - 10) as f32) * 16.0, Vec2::splat(16.0));
        let centered = Sprite::centered(TILE, size).transform(Affine2::from_translation(corner + 8.0));
        match index % 3 {
            0 => Sprite::new(TILE, Rect { min: corner, max: corner + size }),
            1 => centered.filter(Filter::Bilinear),
            _ => centered.flip(true, true),
        }
    })
}

#[test]
fn touching_tiles_cover_each_pixel_once_at_any_zoom_and_offset() {
    let (mut preparer, mut list, mut rng, images) = (Preparer::new(), list_of(tiles()), Rng::new(2), images());
    for round in 0..1000 {
        let (zoom, offset) = (rng.range(0.8..9.0), vec2(rng.range(80.0..120.0), rng.range(30.0..70.0)));
        // Round numbers put edges right on pixel centres.
        let (zoom, offset) =
            if round % 4 == 0 { ((zoom * 32.0_f32).round() / 32.0, offset.round() + 0.5) } else { (zoom, offset) };
        list.passes[0].transform = Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, offset);
        let counts = cover_counts(preparer.prepare(&list, &images, SIZE).unwrap());
        assert!(counts.iter().all(|count| *count == 1), "zoom {zoom}, offset {offset}");
    }
}

#[test]
fn turned_tiles_leave_no_hole_and_hardly_ever_overlap() {
    let (mut preparer, mut list, mut rng, images) = (Preparer::new(), list_of(tiles()), Rng::new(3), images());
    let mut overlaps = 0;
    for _ in 0..200 {
        let (zoom, angle) = (Vec2::splat(rng.range(0.8..9.0)), rng.range(0.0..7.0));
        list.passes[0].transform =
            Affine2::from_scale_angle_translation(zoom, angle, vec2(100.0, 50.0) + rng.direction());
        let counts = cover_counts(preparer.prepare(&list, &images, SIZE).unwrap());
        assert!(!counts.contains(&0), "zoom {zoom}, angle {angle}");
        overlaps += counts.iter().filter(|count| **count > 1).count();
    }
    assert!(overlaps < 40, "{overlaps} of four million pixels");
}

#[test]
fn a_source_that_misses_its_image_draws_magenta() {
    let list = list_of([Sprite::new(TILE, Rect::new(0.0, 0.0, 8.0, 8.0)).source(Rect::new(16.0, 0.0, 16.0, 16.0))]);
    let mut preparer = Preparer::new();
    let frame = preparer.prepare(&list, &images(), SIZE).unwrap();
    let Paint::Image(paint) = frame.quads()[0].paint else { panic!() };
    let Texture::Image(index) = paint.texture else { panic!() };
    assert_eq!(frame.images()[index as usize].1.pixels(), [Color::MAGENTA.to_array()]);
}

#[test]
fn the_shortcut_for_upright_sprites_gives_the_same_quads_as_the_general_route() {
    let (mut preparer, mut rng, images) = (Preparer::new(), Rng::new(5), images());
    let mut compared = 0;
    for round in 0..100 {
        let step = [1.0, 0.5, 1.0 / 1024.0][round % 3];
        let pair = |rng: &mut Rng, low: f32, high: f32| {
            (vec2(rng.range(low..high), rng.range(low..high)) / step).round() * step
        };
        let sprites: Vec<_> = (0..100)
            .map(|_| {
                let (corner, part) = (pair(&mut rng, -20.0, 40.0), pair(&mut rng, -2.0, 17.0));
                let source = Rect { min: part, max: part + pair(&mut rng, -1.0, 16.0) };
                let (scale, offset) = (pair(&mut rng, -2.0, 2.0), pair(&mut rng, 0.0, 100.0));
                Sprite::new(TILE, Rect { min: corner, max: corner + pair(&mut rng, -40.0, 40.0) })
                    .source(rng.chance(0.5).then_some(source))
                    .transform(Affine2::from_scale_angle_translation(scale, 0.0, offset))
                    .filter(if rng.chance(0.5) { Filter::Bilinear } else { Filter::Nearest })
                    .tint(Color::from((rng.next_u64() as u32).to_le_bytes()))
            })
            .collect();
        let mut list = list_of(sprites);
        list.passes[0].transform = Affine2::from_scale_angle_translation(pair(&mut rng, 0.6, 2.0), 0.0, Vec2::ONE);
        let upright = preparer.prepare(&list, &images, SIZE).unwrap().quads().to_vec();
        // A shear too slight to move anything rules the shortcut out.
        list.passes[0].transform.matrix2.y_axis.x = 1e-37;
        assert_eq!(preparer.prepare(&list, &images, SIZE).unwrap().quads(), upright, "round {round}");
        compared += upright.len();
    }
    assert!(compared > 3000, "only {compared} sprites showed");
}
