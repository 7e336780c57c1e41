use std::path::PathBuf;

use serde_json::json;
use verbatick_core::{FrameBuilder, FromScene, Game, Level, Sim, Sprite, WorldTransform, suggest};
use verbatick_draw::{self as draw, Color, DrawList, ImageId, Images, MAX_IMAGE_SIDE, PassKind};
use verbatick_import::{decode_image, read_file};
use verbatick_math::{Affine2, Rect, Vec2, vec2};

use super::{Common, Kind, in_scene, open_capture};
use crate::backends::{Painter, write_png};
use crate::failure::Status;
use crate::{BackendChoice, Failure, console};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene, an image or a captured frame
    file: PathBuf,
    /// The PNG file to write
    #[arg(short, long)]
    output: PathBuf,
    /// What draws: `auto` is a hardware GPU if there is one, otherwise software
    #[arg(long, default_value = "auto", value_parser = BackendChoice::parser())]
    backend: BackendChoice,
    /// Leave out the background colour
    #[arg(long)]
    transparent: bool,
    /// Leave out a layer; give it once for each
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
}

pub(super) fn render(arguments: &Arguments, common: &Common) -> Result<Status, Failure> {
    let file = arguments.file.display().to_string();
    let background = if arguments.transparent { Color::TRANSPARENT } else { Game::DEFAULT_BACKGROUND };
    let mut size = None;
    let (list, images) = match Kind::of(&arguments.file) {
        Kind::Scene => {
            draw_level(arguments, common.start(Common::blank_game().background(background), &arguments.file)?)?
        }
        _ if !arguments.hide_layer.is_empty() => {
            return Err(Failure::bad_input(format!("{file}: only a scene has layers to hide")));
        }
        Kind::Capture => {
            let mut capture = open_capture(&arguments.file)?;
            if arguments.transparent {
                capture.list.background = background;
            }
            size = Some(capture.size);
            (capture.list, capture.images)
        }
        Kind::Image => {
            let (id, image) = (ImageId::of(&file), decode_image(&file, &read_file(&arguments.file)?)?);
            let whole = Rect { min: Vec2::ZERO, max: image.size().as_vec2() };
            let mut list = DrawList::new(whole.max, background);
            list.add_pass(PassKind::World, Affine2::IDENTITY).push(draw::Sprite::new(id, whole));
            (list, Images::from_iter([(id, image)]))
        }
        Kind::Sound | Kind::Font | Kind::Material => {
            return Err(Failure::bad_input(format!(
                "{file}: this is no picture by itself; `verbatick check` validates it"
            )));
        }
        Kind::Replay | Kind::Save => {
            return Err(Failure::bad_input(format!(
                "{file}: only its game can draw this; use the game's `shot` command"
            )));
        }
    };
    let mut painter = Painter::new(arguments.backend)?;
    let size = size.unwrap_or(list.view_size.as_uvec2());
    let picture =
        painter.paint(&list, &images, size).map_err(|failure| Failure::bad_input(format!("{file}: {failure}")))?;
    write_png(&arguments.output, &picture)?;

    let (output, backend) = (arguments.output.display().to_string(), painter.backend.name());
    console::out(match common.json {
        true => json!({"file": output, "width": size.x, "height": size.y, "backend": backend}).to_string(),
        false => format!("{output}: {}×{}, drawn by {backend}", size.x, size.y),
    });
    Ok(Status::Success)
}

fn draw_level(arguments: &Arguments, mut sim: Sim) -> Result<(DrawList, Images), Failure> {
    let file = arguments.file.display();
    let level = sim.world().resource::<Level>().clone();
    let scene = sim.assets().scene(level.scene.unwrap_or_default())?;
    let names = || scene.layers.iter().map(|layer| layer.name.as_str());
    if let Some(unknown) = arguments.hide_layer.iter().find(|hidden| !names().any(|name| name == *hidden)) {
        return Err(Failure::bad_input(format!("{file}: no layer {unknown:?}{}", suggest(unknown, names()))));
    }

    let size =
        vec2(level.width.unwrap_or_else(|| extent(&sim).x), level.height.unwrap_or_else(|| extent(&sim).y)).ceil();
    if size.max_element() > MAX_IMAGE_SIDE as f32 {
        let cause =
            format!("the world is {}×{}, and an image is at most {MAX_IMAGE_SIDE} pixels a side", size.x, size.y);
        return Err(Failure::bad_input(format!("{file}: {cause}")));
    }
    for (object, sprite) in sim.world_mut().query_mut::<(&FromScene, &mut Sprite)>() {
        let layer = object.layer.and_then(|layer| scene.layers.get(layer as usize));
        sprite.visible &= !layer.is_some_and(|layer| arguments.hide_layer.contains(&layer.name));
    }
    let mut frames = FrameBuilder::new(&sim);
    let list = frames
        .build_region(&sim, Rect { min: Vec2::ZERO, max: size })
        .map_err(|error| in_scene(&arguments.file, error))?;
    Ok((list, frames.images().clone()))
}

/// For a world with no size: the view, or as far as the objects reach if that is further.
fn extent(sim: &Sim) -> Vec2 {
    let objects = sim.world().query::<(&FromScene, &Sprite, &WorldTransform)>();
    let corners = objects.iter().filter(|(object, ..)| object.layer.is_some()).flat_map(|(_, sprite, transform)| {
        let (size, anchor, pose) = (sprite.size.unwrap_or_default(), sprite.anchor, transform.get());
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| pose.to_outer((corner - anchor) * size))
    });
    corners.fold(sim.view_size(), Vec2::max)
}
