//! Small LDtk projects of our own, and a plain way to draw any.

mod pictures;
mod play;
mod reading;

use serde_json::{Value, json};
use verbatick_backend_software::SoftwareBackend;
use verbatick_core::{FrameBuilder, Game, Level, Sim};
use verbatick_draw::{Color, Image};
use verbatick_import::Files;
use verbatick_math::Rect;

const PROJECT: &str = include_str!("project.ldtk");

fn project() -> Value {
    serde_json::from_str(PROJECT).unwrap()
}

/// Each pixel says where it is. Tiles of 4 have a padding of 3 and a spacing of 2, in 3 columns and 2 rows.
fn atlas() -> Image {
    Image::from_fn(22, 16, |x, y| Color::rgb(x as u8 * 10, y as u8 * 10, 200)).unwrap()
}

fn texel(x: u8, y: u8) -> [u8; 4] {
    [x * 10, y * 10, 200, 255]
}

fn files(project: impl Into<Vec<u8>>) -> Files {
    Files::embedded(&[]).with_file("maps/world.ldtk", project.into()).with_file("art/tiles é.png", atlas().to_png())
}

/// `part` is empty, or starts with `#`.
fn game(project: &Value, part: &str) -> Game {
    Game::new("test", 32, 32).assets(files(project.to_string())).scene(&*format!("maps/world.ldtk{part}").leak())
}

fn start(project: &Value, part: &str) -> Sim {
    Sim::new(&game(project, part), 0).unwrap()
}

fn refusal(project: &Value, part: &str) -> String {
    Sim::new(&game(project, part), 0).unwrap_err().to_string()
}

/// A tile of the atlas, by its column and row.
fn tile(place: [i32; 2], [column, row]: [u32; 2], flips: u32, opacity: f32) -> Value {
    json!({"px": place, "src": [3 + 6 * column, 3 + 6 * row], "t": 3 * row + column, "f": flips, "a": opacity})
}

fn picture(sim: &Sim) -> Image {
    let level = sim.world().resource::<Level>();
    let whole = Rect::new(0.0, 0.0, level.width.unwrap(), level.height.unwrap());
    let mut frames = FrameBuilder::new(sim);
    let list = frames.build_region(sim, whole).unwrap();
    verbatick_backend::render(&mut SoftwareBackend::new(), &list, frames.images(), whole.max.as_uvec2()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A level's background colour and grids, pixel by pixel in the order of the file, with no engine but its decoders.
fn blit(project: &Value, level: &Value, image: impl Fn(&str) -> Image) -> Vec<[f64; 3]> {
    let int = |value: &Value| value.as_i64().unwrap();
    let rgb = |value: &Value| [1, 3, 5].map(|at| u8::from_str_radix(&value.as_str().unwrap()[at..at + 2], 16).unwrap());
    let defined = |kind: &str, uid: &Value| list(&project["defs"][kind]).iter().find(|it| it["uid"] == *uid);
    let (width, height) = (int(&level["pxWid"]), int(&level["pxHei"]));
    let mut pixels = vec![rgb(&level["__bgColor"]).map(f64::from); (width * height) as usize];
    for layer in list(&level["layerInstances"]).iter().rev().filter(|layer| layer["visible"] == true) {
        let [left, top] = ["__pxTotalOffsetX", "__pxTotalOffsetY"].map(|key| int(&layer[key]));
        let own_opacity = layer["__opacity"].as_f64().unwrap();
        let mut over = |x: i64, y: i64, premultiplied: [u8; 4], opacity: f64| {
            let (x, y) = (x + left, y + top);
            if (0..width).contains(&x) && (0..height).contains(&y) {
                let opacity = opacity * own_opacity;
                let kept = 1.0 - opacity * f64::from(premultiplied[3]) / 255.0;
                for (channel, added) in pixels[(y * width + x) as usize].iter_mut().zip(premultiplied) {
                    *channel = *channel * kept + f64::from(added) * opacity;
                }
            }
        };
        let side = int(&layer["__gridSize"]);
        let square = || (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
        let Some(tileset) = defined("tilesets", &layer["__tilesetDefUid"]) else {
            let values = list(&defined("layers", &layer["layerDefUid"]).unwrap()["intGridValues"]);
            for (index, value) in (0..).zip(list(&layer["intGridCsv"])) {
                let Some([r, g, b]) = values.iter().find(|it| it["value"] == *value).map(|it| rgb(&it["color"])) else {
                    continue;
                };
                let (column, row) = (index % int(&layer["__cWid"]), index / int(&layer["__cWid"]));
                square().for_each(|(x, y)| over(column * side + x, row * side + y, [r, g, b, 255], 1.0));
            }
            continue;
        };
        let image = image(tileset["relPath"].as_str().unwrap());
        for tile in list(&layer["gridTiles"]).iter().chain(list(&layer["autoLayerTiles"])) {
            let [source, place] = ["src", "px"].map(|key| [0, 1].map(|axis| int(&tile[key][axis])));
            let (flips, opacity) = (int(&tile["f"]), tile["a"].as_f64().unwrap_or(1.0));
            let from = |axis: usize, at: i64| {
                (source[axis] + if (flips >> axis) & 1 == 1 { side - 1 - at } else { at }) as u32
            };
            for (x, y) in square() {
                over(place[0] + x, place[1] + y, image.pixel(from(0, x), from(1, y)), opacity);
            }
        }
    }
    pixels
}

/// The greatest difference in any channel.
fn difference(picture: &Image, wanted: &[[f64; 3]]) -> u8 {
    assert_eq!(picture.pixels().len(), wanted.len());
    let channels = picture.pixels().iter().zip(wanted).flat_map(|(found, wanted)| found.iter().zip(wanted));
    channels.map(|(found, wanted)| found.abs_diff(wanted.round() as u8)).max().unwrap()
}
