//! How LDtk projects look.

use serde_json::{Value, json};
use verbatick_core::{AssetSource, Game, MapPart, Parallax, Sim, Sprite, TickInput, Transform};
use verbatick_draw::{Color, Image};
use verbatick_import::Files;
use verbatick_math::{Rng, Vec2, vec2};

use super::{atlas, blit, difference, files, picture, project, start, texel, tile};
use crate::test_data;

const WEST: [u8; 4] = [0x20, 0, 0, 255];

fn with_tiles(tiles: Vec<Value>) -> Value {
    let mut project = project();
    project["levels"][0]["layerInstances"][1]["autoLayerTiles"] = tiles.into();
    project
}

#[test]
fn f8_spacing_padding_and_stacks_give_the_right_tiles_in_order() {
    let project = with_tiles(vec![
        tile([0, 0], [2, 1], 0, 1.0),
        tile([4, 0], [1, 0], 1, 1.0),
        tile([8, 0], [0, 1], 2, 1.0),
        tile([12, 0], [2, 0], 0, 1.0),
        tile([12, 0], [1, 1], 0, 1.0),
        tile([12, 0], [0, 0], 3, 1.0),
        tile([16, 0], [2, 0], 0, 1.0),
        tile([16, 0], [0, 1], 0, 0.5),
    ]);
    let drawn = picture(&start(&project, "#West"));
    assert_eq!([drawn.pixel(0, 0), drawn.pixel(3, 3)], [texel(15, 9), texel(18, 12)]);
    assert_eq!([drawn.pixel(4, 0), drawn.pixel(8, 0), drawn.pixel(12, 0)], [texel(12, 3), texel(3, 12), texel(6, 6)]);
    assert_eq!(drawn.pixel(16, 0), texel(9, 6), "halfway from (15, 3) to (3, 9)");
    assert_eq!([drawn.pixel(20, 0), drawn.pixel(0, 12)], [WEST, [0x80, 0x80, 0x80, 255]]);
}

#[test]
fn tiles_off_the_grid_overlap_in_the_order_of_the_file() {
    let mut rng = Rng::new(8);
    for round in 0..20 {
        let mut any = || {
            let (step, source) = ([4, 2, 1][rng.range(0..3_u32) as usize], [rng.range(0..3), rng.range(0..2)]);
            tile([rng.range(-3..24) / step * step, rng.range(-3..16) / step * step], source, rng.range(0..4), 1.0)
        };
        let mut project = with_tiles((0..60).map(|_| any()).collect());
        project["levels"][0]["layerInstances"][1]["__pxTotalOffsetX"] = (round % 3).into();
        let wanted = blit(&project, &project["levels"][0], |_| atlas());
        assert_eq!(difference(&picture(&start(&project, "#West")), &wanted), 0, "round {round}");
    }
}

#[test]
fn an_image_of_another_size_than_the_project_says_gives_the_same_tiles() {
    let project = with_tiles(vec![tile([0, 0], [2, 1], 0, 1.0), tile([4, 0], [0, 1], 0, 1.0)]);
    for (width, last) in [(60, texel(18, 12)), (17, WEST)] {
        let image = Image::from_fn(width, 16, |x, y| Color::rgb((x * 10) as u8, y as u8 * 10, 200)).unwrap();
        let files = files(project.to_string()).with_file("art/tiles é.png", image.to_png());
        let drawn =
            picture(&Sim::new(&Game::new("test", 9, 9).assets(files).scene("maps/world.ldtk#West"), 0).unwrap());
        assert_eq!([drawn.pixel(1, 0), drawn.pixel(3, 3), drawn.pixel(4, 0)], [texel(16, 9), last, texel(3, 9)]);
    }
}

#[test]
fn a_tile_smaller_than_its_cell_sits_on_the_pivot() {
    let mut project = with_tiles(vec![tile([0, 0], [0, 0], 0, 1.0)]);
    project["levels"][0]["layerInstances"][1]["__gridSize"] = 8.into();
    project["defs"]["layers"][1]["tilePivotX"] = 0.5.into();
    let drawn = picture(&start(&project, "#West"));
    assert_eq!(
        [[1, 0], [2, 0], [5, 3], [5, 4]].map(|[x, y]| drawn.pixel(x, y)),
        [WEST, texel(3, 3), texel(6, 6), WEST]
    );
}

#[test]
fn hidden_and_faint_layers() {
    let mut project = project();
    project["levels"][0]["layerInstances"][1]["visible"] = false.into();
    project["levels"][0]["layerInstances"][2]["__opacity"] = 0.5.into();
    let drawn = picture(&start(&project, "#West"));
    assert_eq!([drawn.pixel(0, 0), drawn.pixel(0, 12)], [WEST, [0x50, 0x40, 0x40, 255]]);
}

#[test]
fn parallax_shrinks_a_layer_toward_the_middle_and_slows_it() {
    let mut project = with_tiles(vec![tile([0, 0], [0, 0], 0, 1.0)]);
    project["defs"]["layers"][1]["parallaxFactorX"] = 0.5.into();
    project["defs"]["layers"][1]["parallaxFactorY"] = 0.25.into();
    let sim = start(&project, "#West");
    let drawn = picture(&sim);
    // At half its size, each pixel of a tile is the mean of four.
    assert_eq!(
        [[5, 2], [6, 2], [7, 3], [8, 3]].map(|[x, y]| drawn.pixel(x, y)),
        [WEST, [35, 35, 200, 255], [55, 55, 200, 255], WEST]
    );
    let parallax = *sim.world().query::<&Parallax>().iter().next().unwrap();
    assert_eq!(parallax.shift(vec2(12.0 + 10.0, 8.0 + 4.0)), vec2(5.0, 1.0));

    project["defs"]["layers"][1]["parallaxScaling"] = false.into();
    assert_eq!(picture(&start(&project, "#West")).pixel(0, 0), texel(3, 3));
}

#[test]
fn a_background_image_is_cropped_and_scaled_or_repeated() {
    let mut project = with_tiles(Vec::new());
    let level = &mut project["levels"][0];
    level["bgRelPath"] = "..\\art\\tiles é.png".into();
    level["__bgPos"] = json!({"topLeftPx": [2, 1], "scale": [2, 3], "cropRect": [5, 6, 5, 3]});
    let drawn = picture(&start(&project, "#West"));
    let seen = [[1, 1], [2, 1], [11, 9], [12, 9]].map(|[x, y]| drawn.pixel(x, y));
    assert_eq!(seen, [WEST, texel(5, 6), texel(9, 8), WEST]);

    let level = &mut project["levels"][0];
    (level["bgPos"], level["bgPivotX"], level["bgPivotY"]) = ("Repeat".into(), 1.into(), 0.into());
    let drawn = picture(&start(&project, "#West"));
    for (x, y) in (0..24).flat_map(|x| (0..12).map(move |y| (x, y))) {
        assert_eq!(drawn.pixel(x.into(), y.into()), texel(5 + (x + 1) % 5, 6 + y % 3), "at {x}, {y}");
    }
}

#[test]
fn an_entity_shows_its_tile_in_each_mode() {
    // The entity is 8 by 4, from (2, 8) to (10, 12), with its pivot at the middle of its foot. Its tile is 4 by 4.
    let corners = |mode: &str, width: u32, probes: [[u32; 2]; 3]| {
        let mut project = project();
        project["defs"]["entities"][0]["tileRenderMode"] = mode.into();
        project["defs"]["entities"][0]["nineSliceBorders"] = json!([1, 1, 1, 1]);
        let hero = &mut project["levels"][0]["layerInstances"][0]["entityInstances"][0];
        (hero["width"], hero["height"]) = (width.into(), 4.into());
        hero["__tile"] = json!({"tilesetUid": 10, "x": 0, "y": 0, "w": 4, "h": 4});
        let drawn = picture(&start(&project, "#West"));
        probes.map(|[x, y]| drawn.pixel(x, y))
    };
    let across = [[2, 8], [7, 11], [9, 11]];
    assert_eq!(corners("Stretch", 8, across), [texel(0, 0), texel(2, 3), texel(3, 3)]);
    assert_eq!(corners("FitInside", 8, across), [WEST, texel(3, 3), WEST]);
    assert_eq!(corners("Cover", 8, across), [texel(0, 2), texel(2, 3), texel(3, 3)]);
    assert_eq!(corners("Repeat", 8, across), [texel(0, 0), texel(1, 3), texel(3, 3)]);
    assert_eq!(corners("NineSlice", 8, across), [texel(0, 0), texel(1, 3), texel(3, 3)]);
    assert_eq!(corners("NineSlice", 8, [[6, 9], [8, 10], [2, 10]]), [texel(2, 1), texel(2, 2), texel(0, 2)]);
    let narrow = [[4, 8], [5, 8], [7, 11]];
    assert_eq!(corners("FullSizeCropped", 2, narrow), [WEST, texel(1, 0), WEST]);
    assert_eq!(corners("FullSizeUncropped", 2, narrow), [texel(0, 0), texel(1, 0), texel(3, 3)]);
}

#[test]
fn what_walks_into_the_next_level_stays_in_front_of_it() {
    let game = super::game(&project(), "").actor("Hero", |hero| {
        hero.insert(Sprite::solid(Color::WHITE, Vec2::splat(2.0)));
        hero.insert(Transform::at(vec2(30.0, 14.0)));
    });
    let drawn = picture(&Sim::new(&game, 0).unwrap());
    assert_eq!((drawn.width(), drawn.height()), (48, 24));
    assert_eq!([[30, 14], [0, 0], [0, 8]].map(|[x, y]| drawn.pixel(x, y)), [[255; 4], [1, 2, 3, 255], texel(9, 9)]);
}

#[test]
fn every_real_level_matches_a_plain_blit_and_runs() {
    let Some(folder) = test_data() else { return };
    let (mut projects, mut levels) = (0, 0);
    for folder in ["samples", "tests", "tests/oldVersions/0.9.3"].map(|inner| folder.join("ldtk").join(inner)) {
        let files = Files::folder(&folder);
        let json = |name: &str| serde_json::from_slice::<Value>(&files.read(name).unwrap().1).unwrap();
        let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        for name in names.filter(|name| name.ends_with(".ldtk")) {
            let whole = Game::new("test", 320, 180).assets(files.clone()).scene(&*name.clone().leak());
            Sim::new(&whole, 0).unwrap().step(&TickInput::idle()).unwrap();
            projects += 1;

            let mut project = json(&name);
            // The blit knows nothing of scaling.
            project["defs"]["layers"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|it| it["parallaxScaling"] = false.into());
            let flat = files.clone().with_file(&name, project.to_string().into_bytes());
            let worlds = project["worlds"].as_array().into_iter().flatten().chain([&project]);
            for level in worlds.flat_map(|world| world["levels"].as_array().unwrap()) {
                let level = level["externalRelPath"].as_str().map_or_else(|| level.clone(), json);
                let scene = format!("{name}#{}", level["identifier"].as_str().unwrap());
                let game = Game::new("test", 320, 180).assets(flat.clone()).scene(&*scene.clone().leak());
                let mut sim = Sim::new(&game, 0).unwrap();
                for (part, sprite) in sim.world_mut().query_mut::<(&MapPart, &mut Sprite)>() {
                    sprite.visible = part.class == "level";
                }
                let wanted = blit(&project, &level, |path| files.image(path).unwrap());
                let off = difference(&picture(&sim), &wanted);
                assert!(off <= 2, "{scene} is off by {off}");
                levels += 1;
            }
        }
    }
    assert_eq!((projects, levels), (15, 51));
}
