//! What `prepare` promises of paths, shadows, tile layers and mipmaps, beyond single pictures.

use libtest_mimic::Trial;
use verbatick_backend::{Backend, DrawError, Preparer, render};
use verbatick_backend_software::SoftwareBackend;
use verbatick_draw::{
    Capture, Color, Command, DrawList, Filter, Gradient, Image, ImageId, Images, NineSlice, Outline, Particle,
    Particles, PassKind, Path, Shadow, Sprite, Stroke, Tile, TileGrid, TileSheet, TiledSprite, Tiles,
};
use verbatick_math::{Affine2, Rect, Rng, UVec2, Vec2, ivec2, uvec2, vec2};

use crate::{random, trial};

const SIZE: UVec2 = uvec2(96, 64);
const IMAGE: ImageId = ImageId::of("image");

pub(crate) fn trials() -> Vec<Trial> {
    macro_rules! named {
        ($($test:ident),* $(,)?) => { vec![$(trial(concat!("primitives::", stringify!($test)), $test)),*] };
    }
    named![
        a_tile_layer_covers_each_pixel_once_at_any_zoom_offset_and_angle,
        a_huge_map_costs_what_its_visible_part_costs,
        a_far_layer_shows_edits_and_replaced_images,
        a_packed_atlas_never_bleeds_at_any_size,
        caches_never_change_a_picture,
        a_clip_never_changes_the_pixels_that_it_admits,
        what_only_moves_is_made_once,
        caches_stay_within_their_budgets,
        strokes_and_ramps_count_against_the_frames_limit,
        bad_numbers_are_named_errors,
        a_captured_frame_draws_the_same_picture,
    ]
}

fn list_of(commands: impl IntoIterator<Item = impl Into<Command>>) -> DrawList {
    let mut list = DrawList::new(SIZE.as_vec2(), Color::BLACK);
    list.add_pass(PassKind::World, Affine2::IDENTITY).commands.extend(commands.into_iter().map(Into::into));
    list
}

fn image(side: u32, color_at: impl FnMut(u32, u32) -> Color) -> Images {
    Images::from_iter([(IMAGE, Image::from_fn(side, side, color_at).unwrap())])
}

fn layer(side: u32, tile_at: impl Fn(i32) -> Tile) -> Tiles {
    let grid = TileGrid::from_fn(UVec2::splat(side), |cell| Some(tile_at(cell.x + 3 * cell.y)));
    Tiles::new(grid, TileSheet::new(IMAGE, uvec2(16, 16)))
}

fn draw(preparer: &mut Preparer, list: &DrawList, images: &Images, size: UVec2) -> Image {
    SoftwareBackend::new().render(preparer.prepare(list, images, size).unwrap()).unwrap()
}

/// Through a translucent tile, a pixel covered twice is as plain as one left out.
fn a_tile_layer_covers_each_pixel_once_at_any_zoom_offset_and_angle() {
    let (images, mut preparer, mut rng) =
        (image(16, |_, _| Color::WHITE.with_alpha(0.4)), Preparer::new(), Rng::new(2));
    let tiles = layer(64, |way| Tile::new(0).flip(way & 1 != 0, way & 2 != 0).diagonal(way & 4 != 0));
    for round in 0..2000 {
        let (zoom, offset) = (rng.range(0.5..3.0_f32), vec2(48.0, 32.0) + rng.direction() * 9.0);
        let zoom = if round % 5 == 0 { zoom * 0.1 + 0.1 } else { zoom * zoom };
        // Round numbers put edges right on pixel centres.
        let (zoom, offset) =
            if round % 4 == 0 { ((zoom * 32.0).ceil() / 32.0, offset.round() + 0.5) } else { (zoom, offset) };
        let angle = if round < 1000 || zoom < 0.26 { 0.0 } else { rng.range(0.0..7.0) };
        let filter = if round % 3 == 0 { Filter::Bilinear } else { Filter::Nearest };
        let mut list =
            list_of([tiles.clone().filter(filter).transform(Affine2::from_translation(Vec2::splat(-512.0)))]);
        list.passes[0].transform = Affine2::from_scale_angle_translation(Vec2::splat(zoom), angle, offset);
        let picture = draw(&mut preparer, &list, &images, SIZE);
        assert!(picture.pixels().iter().all(|pixel| *pixel == [102, 102, 102, 255]), "{zoom} {angle} {offset}");
    }
}

fn a_huge_map_costs_what_its_visible_part_costs() {
    let (images, mut preparer) = (image(32, |x, y| Color::rgb(8 * x as u8, 8 * y as u8, 0)), Preparer::new());
    let map = layer(4096, |number| Tile::new(number as u32 % 4));
    let mut quads = |transform| {
        preparer.prepare(&list_of([map.clone().transform(transform)]), &images, SIZE).unwrap().quads().len()
    };
    assert_eq!(quads(Affine2::from_translation(Vec2::splat(-32_008.0))), 7 * 5);
    // All of it, at a chunk to half a pixel.
    assert_eq!(quads(Affine2::from_scale(Vec2::splat(1.0 / 1024.0))), 64 * 64);
}

fn a_far_layer_shows_edits_and_replaced_images() {
    let halves = |right| image(32, move |x, _| if x < 16 { Color::RED } else { right });
    let (mut preparer, images) = (Preparer::new(), halves(Color::GREEN));
    let mut list = list_of([layer(40, |_| Tile::new(0)).transform(Affine2::from_scale(Vec2::splat(1.0 / 16.0)))]);
    let mut check = |edit: fn(&mut Tiles), images: &Images, expected: Color| {
        let Command::Tiles(tiles) = &mut list.passes[0].commands[0] else { unreachable!() };
        edit(tiles);
        assert_eq!(draw(&mut preparer, &list, images, SIZE).pixel(35, 7), expected.to_array());
    };
    check(|_| {}, &images, Color::RED);
    check(|tiles| _ = tiles.grid.set(ivec2(35, 7), Tile::new(1)), &images, Color::GREEN);
    check(|tiles| tiles.set.show_as(1, 0), &images, Color::RED);
    check(|tiles| tiles.set.show_as(1, 1), &halves(Color::BLUE), Color::BLUE);
    check(|tiles| _ = tiles.grid.set(ivec2(35, 7), None), &images, Color::BLACK);
}

fn a_packed_atlas_never_bleeds_at_any_size() {
    let (mut preparer, mut rng, part) = (Preparer::new(), Rng::new(1), Rect::new(13.0, 7.0, 27.0, 35.0));
    let images = image(64, |x, y| if part.contains(vec2(x as f32, y as f32)) { Color::GREEN } else { Color::RED });
    for round in 0..300 {
        let (zoom, angle) = (rng.range(0.2..1.6_f32), if round % 2 == 0 { 0.0 } else { rng.range(0.0..7.0) });
        let rect = Rect::centered(Vec2::ZERO, vec2(70.0, 50.0));
        let mut list = list_of(
            [
                Command::from(Sprite::new(IMAGE, rect).source(part).filter(Filter::Bilinear)),
                TiledSprite::new(IMAGE, rect).source(part).filter(Filter::Bilinear).into(),
                NineSlice::new(IMAGE, rect, 5).source(part).filter(Filter::Bilinear).into(),
                Particles::new(IMAGE, [Particle::new(Vec2::ZERO, 9.0, Color::WHITE)])
                    .frames([part])
                    .filter(Filter::Bilinear)
                    .into(),
            ]
            .into_iter()
            .skip(round / 2 % 4)
            .take(1),
        );
        let offset = vec2(48.0, 32.0) + rng.direction();
        list.passes[0].transform =
            Affine2::from_scale_angle_translation(Vec2::splat(zoom * zoom + 0.13), angle, offset);
        let picture = draw(&mut preparer, &list, &images, SIZE);
        assert!(picture.pixels().iter().all(|pixel| pixel[0] == 0), "round {round}");
        assert!(picture.pixels().contains(&Color::GREEN.to_array()), "round {round}");
    }
}

fn caches_never_change_a_picture() {
    let mut kept = Preparer::new();
    for seed in 0..40 {
        let (mut list, images, size) = random::list(seed, 10);
        for step in [Affine2::IDENTITY, Affine2::from_translation(vec2(1.25, -3.0)), Affine2::from_angle(0.1)] {
            list.passes.iter_mut().for_each(|pass| pass.transform = step * pass.transform);
            assert!(
                draw(&mut kept, &list, &images, size) == draw(&mut Preparer::new(), &list, &images, size),
                "seed {seed}"
            );
        }
    }
}

fn ring() -> Path {
    Path::stroke(
        Outline::ellipse(vec2(40.0, 330.0), vec2(400.0, 300.0)),
        Stroke::new(9.0).dashes([30.0, 7.0]),
        Color::GOLD,
    )
}

fn a_clip_never_changes_the_pixels_that_it_admits() {
    let open = list_of([Command::from(Shadow::new(ring(), vec2(3.0, 9.0), 2.0).color(Color::RED)), ring().into()]);
    let mut clipped = list_of(None::<Command>);
    for left in (0..96).step_by(7) {
        clipped.passes[0].push_clip(Rect::new(left as f32, 0.0, 7.0, 64.0));
        clipped.passes[0].commands.extend(open.passes[0].commands.clone());
        clipped.passes[0].pop_clip();
    }
    let [open, clipped] = [open, clipped].map(|list| draw(&mut Preparer::new(), &list, &Images::new(), SIZE));
    assert!(open.pixels().contains(&Color::GOLD.to_array()));
    assert!(open == clipped);
}

/// A GPU uploads an image or a mask only when it has not seen it before.
fn what_only_moves_is_made_once() {
    let (images, mut preparer) = (image(64, |_, _| Color::RED), Preparer::new());
    let glow = Gradient::radial(Vec2::ZERO, 9.0, [Color::WHITE, Color::TRANSPARENT]);
    let mut made = |transform: Affine2| {
        let mut list = list_of([
            Command::from(Path::stroke(Outline::circle(Vec2::ZERO, 9.0), 2.0, glow.clone())),
            Shadow::new(Sprite::centered(IMAGE, Vec2::splat(20.0)), Vec2::ONE, 3.0).into(),
            Sprite::centered(IMAGE, Vec2::splat(9.0)).filter(Filter::Bilinear).into(),
        ]);
        list.passes[0].transform = transform;
        let frame = preparer.prepare(&list, &images, SIZE).unwrap();
        let revisions: Vec<_> = frame.images().iter().map(|(_, image)| image.revision()).collect();
        (revisions, frame.masks().iter().map(|mask| mask.id()).collect::<Vec<_>>())
    };
    let first = made(Affine2::from_translation(vec2(20.25, 20.0)));
    assert_eq!((first.0.len(), first.1.len()), (4, 1));
    assert_eq!(made(Affine2::from_angle_translation(1.1, vec2(33.3, 21.7))).0, first.0);
    assert_eq!(made(Affine2::from_translation(vec2(61.3, 39.0))), first);
}

fn caches_stay_within_their_budgets() {
    let (mut preparer, mut made) = (Preparer::new(), 0);
    for step in 0..60 {
        let sliver = |index| {
            Outline::polygon([Vec2::ZERO, vec2(250.0, 250.0), vec2(1.0 + (step * 50 + index) as f32 / 1e3, 0.0)])
        };
        let list = list_of((0..50).map(|index| Path::fill(sliver(index), Color::RED)));
        let frame = preparer.prepare(&list, &Images::new(), SIZE).unwrap();
        made += frame.masks().iter().map(|mask| mask.coverage().len()).sum::<usize>();
        assert!(preparer.cached_bytes() <= 72 << 20, "{} bytes", preparer.cached_bytes());
    }
    assert!(made > 2 * (72 << 20));
}

fn strokes_and_ramps_count_against_the_frames_limit() {
    // Only the first dash of each lies in the view.
    let dashed = |n: u32| {
        let line = Outline::polyline([Vec2::ONE, vec2(380_000.0 + n as f32, 1.0)]);
        Path::stroke(line, Stroke::new(1.0).dashes([2.0]), Color::RED)
    };
    let vignette =
        |n: u32| verbatick_draw::Vignette::new(0.5).inner((n % 40) as f32 / 100.0).outer(0.5 + (n / 40) as f32 / 60.0);
    for list in [list_of((0..60).map(dashed)), list_of((0..1100).map(vignette))] {
        let refusal = Preparer::new().prepare(&list, &Images::new(), SIZE).err();
        assert!(matches!(refusal, Some(DrawError::FrameTooLarge { .. })), "{refusal:?}");
    }
}

fn bad_numbers_are_named_errors() {
    let (rect, nan) = (Rect::new(-900.0, 0.0, 9.0, 9.0), vec2(0.0, f32::NAN));
    let refusal = |command: Command| {
        let list = list_of([Path::fill(rect, Color::RED).into(), command]);
        Preparer::new().prepare(&list, &Images::new(), SIZE).err()
    };
    let non_finite: [(Command, _); 10] = [
        (Path::fill(Outline::rect(rect).line_to(nan), Color::RED).into(), "path"),
        (Path::fill(Outline::arc(Vec2::ZERO, 4.0, 0.0, f32::NAN), Color::RED).into(), "path"),
        (Path::stroke(rect, Stroke::new(1.0).dashes([f32::INFINITY]), Color::RED).into(), "path"),
        (Path::fill(rect, Gradient::linear(Vec2::ZERO, nan, [Color::RED])).into(), "gradient"),
        (Shadow::new(rect, Vec2::ZERO, f32::INFINITY).into(), "shadow"),
        (Shadow::new(Sprite::centered(IMAGE, nan), Vec2::ZERO, 1.0).into(), "shadow"),
        (NineSlice::new(IMAGE, rect, 1).scale(f32::NAN).into(), "nine-slice"),
        (TiledSprite::new(IMAGE, rect).offset(nan).into(), "tiled sprite"),
        (layer(0, |_| Tile::new(0)).cell_size(nan).into(), "tile layer"),
        (Particles::dots([Particle::new(nan, 1.0, Color::RED)]).into(), "batch of particles"),
    ];
    for (command, kind) in non_finite {
        assert_eq!(refusal(command), Some(DrawError::NonFiniteGeometry { pass: 0, command: 1, kind }));
    }
    let stubs = (0..30).fold(Outline::new(), |all, _| all.move_to(Vec2::ZERO).line_to(Vec2::X));
    let dots: Vec<_> = std::iter::repeat_n(0.0, 9_999).chain([1000.0]).collect();
    let invalid = [
        (Path::stroke(stubs, Stroke::new(1.0).dashes(dots), Color::RED), "more than 100000 dashes"),
        (Path::stroke(rect, Stroke::new(1.0).dashes([2.0, -1.0]), Color::RED), "a dash or a gap of -1"),
        (Path::stroke(rect, Stroke::new(1.0).dashes([1e-9]), Color::RED), "more than 100000 dashes"),
        (Path::fill(rect, Gradient::radial(Vec2::ZERO, 1.0, [])), "no colours"),
    ];
    for (path, words) in invalid {
        let message = refusal(path.into()).unwrap().to_string();
        assert!(message.starts_with("passes[0].commands[1]: ") && message.contains(words), "{message}");
    }
}

fn a_captured_frame_draws_the_same_picture() {
    let backend = &mut SoftwareBackend::new();
    for seed in 0..25 {
        let (list, images, size) = random::list(seed, 10);
        let read = Capture::from_bytes(&Capture::new(&list, &images, size).to_bytes().unwrap()).unwrap();
        assert!(
            render(backend, &read.list, &read.images, read.size) == render(backend, &list, &images, size),
            "seed {seed}"
        );
    }
}
