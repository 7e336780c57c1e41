use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use verbatick_core::*;
use verbatick_draw::{Color, Command, DrawList, Image, ImageId, PassKind};
use verbatick_math::{Rect, Vec2, vec2};

use crate::{blank, run, start};

/// Has one image, `tile.png`, of 10×20, and counts requests.
struct OneImage(Arc<AtomicU32>);

impl AssetSource for OneImage {
    fn image(&self, name: &str) -> Result<Image, AssetError> {
        self.0.fetch_add(1, Ordering::Relaxed);
        let image = (name == "tile.png").then(|| Image::from_fn(10, 20, |_, _| Color::RED).unwrap());
        image.ok_or_else(|| Problem::new(name, "no such file").into())
    }

    fn scene(&self, name: &str, _: &Vocabulary) -> Result<Scene, AssetError> {
        Err(Problem::new(name, "no such file").into())
    }
}

fn frame_of(game: Game, sprites: &[(Vec2, Sprite)]) -> DrawList {
    let mut sim = start(game.assets(OneImage(Arc::default())));
    for (at, sprite) in sprites {
        sim.world_mut().spawn((Transform::at(*at), sprite.clone()));
    }
    run(&mut sim, 1);
    FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap()
}

/// Where each sprite's first and last corners land, and its source.
fn placed(list: &DrawList) -> Vec<(Vec2, Vec2, Option<Rect>)> {
    let commands = list.passes.iter().flat_map(|pass| pass.commands.iter().map(move |command| (pass, command)));
    let place = |(pass, command): (&verbatick_draw::Pass, &Command)| {
        let Command::Sprite(sprite) = command else { return None };
        let [a, b] =
            [sprite.rect.min, sprite.rect.max].map(|at| (pass.transform * sprite.transform).transform_point2(at));
        Some((a, b, sprite.source))
    };
    commands.filter_map(place).collect()
}

#[test]
fn a_sprite_has_its_images_size_and_flips_in_place() {
    let mut flipped = Sprite::new("tile.png").with_anchor(vec2(0.0, 1.0));
    flipped.flip_x = true;
    let mut hidden = Sprite::new("tile.png");
    hidden.visible = false;
    let at = vec2(50.0, 50.0);
    let sprites =
        [(at, Sprite::new("tile.png")), (at, flipped), (at, hidden), (vec2(900.0, 0.0), Sprite::new("tile.png"))];
    let expected = [(vec2(45.0, 40.0), vec2(55.0, 60.0), None), (vec2(60.0, 30.0), vec2(50.0, 50.0), None)];
    assert_eq!(placed(&frame_of(blank(), &sprites)), expected);
}

#[test]
fn tiling_crops_the_last_tile_and_scales_a_short_side_down() {
    let sprite = Sprite::new("tile.png").with_anchor(Vec2::ZERO).tiled_over(vec2(25.0, 5.0));
    let (whole, half) = (Some(Rect::new(0.0, 0.0, 10.0, 20.0)), Some(Rect::new(0.0, 0.0, 5.0, 20.0)));
    let expected = [(0.0, 10.0, whole), (10.0, 20.0, whole), (20.0, 25.0, half)];
    let expected = expected.map(|(left, right, source)| (vec2(left, 0.0), vec2(right, 5.0), source));
    assert_eq!(placed(&frame_of(blank(), &[(Vec2::ZERO, sprite)])), expected);
}

#[test]
fn a_vast_tiled_sprite_costs_what_shows_of_it() {
    let sprite = Sprite::new("tile.png").tiled_over(Vec2::splat(2e6));
    assert_eq!(frame_of(blank(), &[(Vec2::ZERO, sprite)]).command_count(), 32 * 9);
}

#[test]
fn draw_systems_sort_among_sprites_by_layer_and_keep_their_clips() {
    fn paint(canvas: &mut Canvas) {
        canvas.ui().clip(Rect::new(0.0, 0.0, 5.0, 5.0)).text(Vec2::ZERO, "hi");
        canvas.world().layer(1).circle(Vec2::ZERO, 1.0).layer(-1).line(Vec2::ZERO, Vec2::ONE, 1.0);
    }

    let sprites =
        [2, 0, 1].map(|layer| (Vec2::ZERO, Sprite::solid(Color::rgb(layer as u8, 0, 0), Vec2::ONE).with_layer(layer)));
    let list = frame_of(blank().draw(paint), &sprites);
    let name = |command: &Command| match command {
        Command::Sprite(sprite) => format!("sprite{}", sprite.tint.r),
        other => format!("{other:?}").split('(').next().unwrap().to_owned(),
    };
    let passes: Vec<_> = list
        .passes
        .iter()
        .map(|pass| (pass.kind, pass.commands.iter().map(name).collect::<Vec<_>>().join(" ")))
        .collect();
    assert_eq!(
        passes,
        [
            (PassKind::World, "Line sprite0 sprite1 Shape sprite2".into()),
            (PassKind::Ui, "PushClip Text PopClip".into())
        ]
    );
}

#[test]
fn each_player_looks_through_their_own_camera() {
    let mut sim = start(blank().players(3));
    sim.world_mut().spawn((Transform::at(vec2(10.0, 0.0)), Sprite::solid(Color::RED, vec2(2.0, 2.0))));
    sim.world_mut().spawn((Camera::default(),));
    sim.world_mut().spawn((Camera::default().for_player(1).with_zoom(2.0), Transform::at(vec2(10.0, 0.0))));
    run(&mut sim, 1);
    let mut frames = FrameBuilder::new(&sim);
    let corners = [0, 1, 2].map(|player| placed(&frames.build(&sim, player, 1.0).unwrap())[0].0);
    assert_eq!(corners, [vec2(169.0, 89.0), vec2(158.0, 88.0), vec2(169.0, 89.0)]);
}

#[test]
fn a_missing_image_is_asked_for_once_and_still_drawn() {
    let requests = Arc::new(AtomicU32::new(0));
    let mut sim = start(blank().assets(OneImage(requests.clone())));
    sim.world_mut().spawn((Transform::IDENTITY, Sprite::new("gone.png")));
    run(&mut sim, 1);
    let mut frames = FrameBuilder::new(&sim);
    assert!((0..3).all(|_| frames.build(&sim, 0, 1.0).unwrap().command_count() == 1));
    assert_eq!(requests.load(Ordering::Relaxed), 1);
    assert!(!frames.images().contains(ImageId::of("gone.png")));
}

#[test]
fn tiles_keep_their_size_in_a_wide_view_and_too_many_are_refused() {
    let sprite = Sprite::new("tile.png").with_anchor(Vec2::ZERO).tiled_over(vec2(16_000.0, 20.0));
    assert_eq!(frame_of(Game::new("wide", 16_000, 20), &[(Vec2::ZERO, sprite.clone())]).command_count(), 1_600);

    let mut sim = start(Game::new("vast", 4_000, 4_000).assets(OneImage(Arc::default())));
    sim.world_mut().spawn((
        Transform::IDENTITY,
        sprite.with_source(Rect::new(0.0, 0.0, 1.0, 1.0)).tiled_over(Vec2::splat(4_000.0)),
    ));
    run(&mut sim, 1);
    assert!(
        FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap_err().to_string().contains("at most 4000000 draw commands")
    );
}
