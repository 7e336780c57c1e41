use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use verbatick_core::*;
use verbatick_draw::{Blur, Color, Command, DrawList, Group, Image, ImageId, PassKind};
use verbatick_math::{Affine2, Rect, Vec2, vec2};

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
pub(crate) fn placed(list: &DrawList) -> Vec<(Vec2, Vec2, Option<Rect>)> {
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
fn tiling_repeats_a_long_side_and_scales_a_short_one_down() {
    let sprite = Sprite::new("tile.png").with_anchor(Vec2::ZERO).tiled_over(vec2(25.0, 5.0));
    let list = frame_of(blank(), &[(Vec2::ZERO, sprite)]);
    let [Command::TiledSprite(tiled)] = &list.passes[0].commands[..] else { panic!("{list:?}") };
    assert_eq!((tiled.rect, tiled.scale), (Rect::new(0.0, 0.0, 25.0, 5.0), vec2(1.0, 0.25)));
}

/// Each pass's commands by their kinds. A sprite also gives the red of its tint.
pub(crate) fn outline_of(list: &DrawList) -> Vec<(PassKind, String)> {
    let name = |command: &Command| match command {
        Command::Sprite(sprite) => format!("sprite{}", sprite.tint.r),
        other => format!("{other:?}").split('(').next().unwrap().to_owned(),
    };
    list.passes.iter().map(|pass| (pass.kind, pass.commands.iter().map(name).collect::<Vec<_>>().join(" "))).collect()
}

pub(crate) fn numbered(number: u8) -> Sprite {
    Sprite::solid(Color::rgb(number, 0, 0), Vec2::ONE)
}

#[test]
fn a_layer_sorts_by_depth_and_by_y() {
    fn paint(canvas: &mut Canvas) {
        canvas.world().depth(25.0).circle(Vec2::ZERO, 1.0);
    }

    let at = |y| vec2(9.0, y);
    let sprites = [
        (at(30.0), numbered(4).y_sorted()),
        (at(20.0), numbered(3).y_sorted()),
        (at(90.0), numbered(2).with_depth(1.0)),
        (at(10.0), numbered(5).y_sorted().with_depth(30.0)),
        (at(99.0), numbered(1).y_sorted().with_layer(-1)),
    ];
    let sorted = outline_of(&frame_of(blank().draw(paint), &sprites));
    assert_eq!(sorted[0].1, "sprite1 sprite2 sprite3 Shape sprite4 sprite5");
}

#[test]
fn clips_and_groups_nest_end_with_their_block_and_survive_sorting() {
    fn paint(canvas: &mut Canvas) {
        let area = Rect::new(0.0, 0.0, 5.0, 5.0);
        let mut pen = canvas.world();
        pen.layer(-1).clip(area).within(vec2(10.0, 0.0), |pen| {
            pen.group(Group::opacity(0.5)).at(vec2(0.0, 20.0)).clip(area).rect(area).draw(Blur::new(1.0));
        });
        pen.line(Vec2::ZERO, Vec2::ONE, 1.0).layer(1).polygon([Vec2::ZERO, Vec2::X, Vec2::Y]);
    }

    let list = frame_of(blank().draw(paint), &[(Vec2::ONE, numbered(0))]);
    let inner = "PushGroup PushClip Shape PushTransform Effect PopTransform PopClip PopGroup";
    assert_eq!(outline_of(&list)[0].1, format!("PushClip {inner} Line PopClip sprite0 PushClip Path PopClip"));
    assert_eq!(list.passes[0].commands[2], verbatick_draw::Clip::rect(Rect::new(10.0, 20.0, 5.0, 5.0)).into());
}

#[test]
fn overlay_text_stands_in_the_world_at_a_size_in_view_units() {
    let mut sim = start(blank().draw(|canvas: &mut Canvas| _ = canvas.overlay().text(vec2(10.0, 0.0), "hi")));
    sim.world_mut()
        .spawn((Camera::default().with_zoom(4.0), Transform::IDENTITY.with_angle(std::f32::consts::FRAC_PI_2)));
    run(&mut sim, 1);
    let list = FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap();
    let [Command::Text(text)] = &list.passes[0].commands[..] else { panic!("{list:?}") };
    let to_view = list.passes[0].transform * text.transform;
    assert!(
        to_view.abs_diff_eq(Affine2::from_translation(vec2(160.0, 50.0)), 1e-4) && text.position == Vec2::ZERO,
        "{to_view}"
    );
}

#[test]
fn a_recycled_list_changes_no_later_one() {
    let mut sim = start(
        blank().draw(|time: Time, canvas: &mut Canvas| _ = canvas.ui().text(Vec2::ZERO, time.tick().to_string())),
    );
    let mut frames = FrameBuilder::new(&sim);
    for number in 0..4 {
        sim.world_mut().spawn((Transform::at(Vec2::ONE), numbered(number).with_layer(-i32::from(number / 2))));
        run(&mut sim, 1);
        let list = frames.build(&sim, 0, 1.0).unwrap();
        assert_eq!(list, FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap());
        frames.recycle(list);
    }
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
    assert_eq!(
        outline_of(&list),
        [
            (PassKind::World, "Line sprite0 sprite1 Shape sprite2".into()),
            (PassKind::Ui, "PushClip Text PopClip".into())
        ]
    );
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
