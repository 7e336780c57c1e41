use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;
use verbatick_core::{
    FrameBuilder, FromScene, Game, Level, MapPart, MapRole, Sheet, Sim, Sprite, TickInput, Transform, WorldTransform,
    show_layer,
};
use verbatick_draw::{self as draw, Color, DrawList, ImageId, Images, MAX_IMAGE_SIDE, PassKind};
use verbatick_import::{decode_image, read_file};
use verbatick_math::{Affine2, Rect, Vec2, vec2};

use super::{Common, Kind, blank_game, check_map_images, in_scene, open_capture, refusal, scene_of};
use crate::backends::{Painter, write_png};
use crate::failure::Status;
use crate::{BackendChoice, Failure, console};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A scene, a Tiled map, an LDtk project, a sheet, an image or a captured frame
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
    /// The frame of a sheet, counted from 0 [default: 0]
    #[arg(long, value_name = "N")]
    frame: Option<u32>,
}

pub(super) fn render(arguments: &Arguments, common: &Common) -> Result<Status, Failure> {
    let file = arguments.file.display().to_string();
    let background = if arguments.transparent { Color::TRANSPARENT } else { Game::DEFAULT_BACKGROUND };
    let mut size = None;
    let (kind, game) = (common.kind_of(&arguments.file)?, blank_game().background(background));
    let refuse = |cause: &str| {
        // A file that is not there is only guessed to be of a kind.
        read_file(&arguments.file)?;
        Err(refusal(&arguments.file, format!("this is {}, {cause}", kind.noun())))
    };
    let (list, images) = match kind {
        _ if arguments.frame.is_some() && kind != Kind::Sheet => return refuse("and --frame is for a sheet"),
        _ if kind.is_level() => draw_level(arguments, kind, common.start(game, &arguments.file)?)?,
        _ if !arguments.hide_layer.is_empty() => return refuse("and only a scene or a map has layers to hide"),
        Kind::Sheet => draw_frame(arguments, common.sheet(game, &arguments.file)?)?,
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
        Kind::Replay | Kind::Save => return refuse("and only its game can draw this; use the game's `shot` command"),
        _ => return refuse("which is no picture by itself; `verbatick check` validates it"),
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

fn draw_level(arguments: &Arguments, kind: Kind, mut sim: Sim) -> Result<(DrawList, Images), Failure> {
    let (level, maps) = (sim.world().resource::<Level>().clone(), scene_of(&sim)?.map_bounds());
    let region = maps.filter(|_| kind != Kind::Scene).unwrap_or_else(|| {
        let objects = Rect { min: Vec2::ZERO, max: extent(&sim) };
        let all = maps.map_or(objects, |maps| maps.union(objects));
        let span = |given: Option<f32>, axis: usize| given.map_or((all.min[axis], all.max[axis]), |end| (0.0, end));
        let ((left, right), (top, bottom)) = (span(level.width, 0), span(level.height, 1));
        Rect { min: vec2(left, top), max: vec2(right, bottom) }
    });
    check_map_images(&sim)?;
    for name in &arguments.hide_layer {
        show_layer(sim.world_mut(), name, false).map_err(|error| in_scene(&arguments.file, error))?;
    }
    for (part, sprite) in sim.world_mut().query_mut::<(&MapPart, &mut Sprite)>() {
        sprite.visible &= !(arguments.transparent && part.role == MapRole::Map);
    }
    draw_region(arguments, &sim, Rect { min: region.min.floor(), max: region.max.ceil() })
}

/// Upright and untrimmed, as the artist drew it.
fn draw_frame(arguments: &Arguments, (sheet, mut sim): (Arc<Sheet>, Sim)) -> Result<(DrawList, Images), Failure> {
    let (number, frames) = (arguments.frame.unwrap_or(0), sheet.frame_count().unwrap_or_default());
    if number >= frames {
        let last = frames.saturating_sub(1);
        return Err(refusal(&arguments.file, format!("no frame {number}; its frames are numbered from 0 to {last}")));
    }
    sim.world_mut().spawn((Transform::IDENTITY, sheet.sprite([number, 0]).with_anchor(Vec2::ZERO)));
    // The sprite gets its place in the world in a tick.
    sim.step(&TickInput::idle()).map_err(|error| in_scene(&arguments.file, error))?;
    draw_region(arguments, &sim, Rect { min: Vec2::ZERO, max: sheet.frame_size([number, 0]) })
}

fn draw_region(arguments: &Arguments, sim: &Sim, region: Rect) -> Result<(DrawList, Images), Failure> {
    let Vec2 { x, y } = region.size();
    if region.size().max_element() > MAX_IMAGE_SIDE as f32 {
        let cause = format!("the world is {x}×{y}, and an image is at most {MAX_IMAGE_SIDE} pixels a side");
        return Err(refusal(&arguments.file, cause));
    }
    let mut frames = FrameBuilder::new(sim);
    let list = frames.build_region(sim, region).map_err(|error| in_scene(&arguments.file, error))?;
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
