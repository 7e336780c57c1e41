use verbatick_core::{Camera, TileCells, Transform, show_layer};
use verbatick_draw::Tile;
use verbatick_math::{Rect, ivec2, vec2};

use super::*;

const CLEAR: [u8; 4] = [0; 4];

#[test]
fn f1_four_flags_are_stripped_from_tiles_and_tile_objects() {
    let [x, y, diagonal, third] = [31, 30, 29, 28].map(|bit| 2 + (1_u32 << bit));
    let object =
        format!(r#"<objectgroup><object gid="{x}" x="8" y="4"/><object gid="{diagonal}" x="8" y="8"/></objectgroup>"#);
    let sim = start(files(tmx(
        GRID,
        &[TILESET, &layer(r#"name="a""#, &format!("{x},{y},{diagonal},{third}")), &object].concat(),
    )));
    let shown = picture(&sim);
    // The pixel right of each top-left corner. The tile starts 4 pixels into its image.
    let probes = [(1, 0), (5, 0), (1, 4), (5, 4), (9, 0), (9, 4)].map(|(x, y)| shown.pixel(x, y));
    assert_eq!(probes, [texel(6, 0), texel(5, 3), texel(4, 1), texel(5, 0), texel(6, 0), texel(4, 1)]);
    assert_eq!(cells(&sim, "a").tile(ivec2(1, 1)), Some(Tile::new(1).third_turn(true)));
}

#[test]
fn f1_a_hexagonal_tile_turns_by_120_degrees() {
    let grid = r#"orientation="hexagonal" width="2" height="2" tilewidth="16" tileheight="16" hexsidelength="8""#;
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="big.png"/></tileset>"#;
    let map = tmx(grid, &[tileset, &layer("", &format!("{},0,0,0", 1 + (1 << 28)))].concat());
    // (4.5, 0.5) from the middle, turned back by 120°, is (−1.82, −4.15).
    assert_eq!(picture(&start(files(map).with_file("big.png", png(16, 16)))).pixel(12, 8), texel(6, 3));
}

#[test]
fn f2_the_largest_firstgid_wins_over_an_image_that_has_grown() {
    let second = r#"<tileset firstgid="3" tilewidth="4" tileheight="4" margin="1" spacing="2">
        <image source="tiles.png" width="16" height="8"/></tileset>"#;
    let first = TILESET.replace("</tileset>", r#"<tile id="2" type="hidden"/></tileset>"#);
    let sim = start(files(tmx(GRID, &[second, &first, &layer(r#"name="a""#, "2,3,4,0")].concat())));
    assert_eq!(
        [(0, 0), (4, 0), (0, 4)].map(|(x, y)| picture(&sim).pixel(x, y)),
        [texel(4, 0), texel(1, 1), texel(7, 1)]
    );
    assert_eq!(cells(&sim, "a").kind(ivec2(1, 0)), None);
}

#[test]
fn f3_large_tiles_and_tile_objects_stand_on_their_bottom_left_or_bottom_centre() {
    let tileset =
        r#"<tileset firstgid="1"><tile id="0"><image source="tall.png" width="64" height="128"/></tile></tileset>"#;
    let draw = |orientation: &str, content: &str| {
        let grid = format!(r#"orientation="{orientation}" width="2" height="2" tilewidth="32" tileheight="32""#);
        let sim = start(files(tmx(&grid, &[tileset, content].concat())).with_file("tall.png", png(64, 128)));
        let shown = picture_of(&sim, Some(Rect::new(-100.0, -100.0, 300.0, 300.0)));
        let first = shown.pixels().iter().position(|pixel| *pixel != CLEAR).unwrap() as u32;
        let (x, y) = (first % 300, first / 300);
        assert_eq!([(x, y), (x + 63, y + 127)].map(|(x, y)| shown.pixel(x, y)), [texel(0, 0), texel(63, 127)]);
        (x as i32 - 100, y as i32 - 100)
    };
    let object = r#"<objectgroup><object gid="1" x="40" y="60"/></objectgroup>"#;
    assert_eq!(draw("orthogonal", &layer("", "0,0,0,1")), (32, 64 - 128));
    assert_eq!(draw("orthogonal", object), (40, 60 - 128));
    // The map's top corner is at (32, 0), so the object is at (32 + 20 − 30, 20 + 30).
    assert_eq!(draw("isometric", object), (22 - 32, 50 - 128));
}

#[test]
fn groups_pass_on_their_offset_tint_and_opacity_and_hide_what_is_in_them() {
    let inner = layer(r##"offsetx="1" tintcolor="#ffff80" opacity="0.5""##, "1,0,0,0");
    let group = format!(r#"<group name="all" offsetx="2" offsety="3" opacity="0.5"><group>{inner}</group></group>"#);
    let mut sim = start(files(tmx(GRID, &[TILESET, &group, &layer("", "0,2,0,0")].concat())));
    assert_eq!([(2, 3), (3, 3)].map(|(x, y)| picture(&sim).pixel(x, y)), [CLEAR, [0, 0, 25, 64]]);
    show_layer(sim.world_mut(), "all", false).unwrap();
    assert_eq!([(3, 3), (4, 0)].map(|(x, y)| picture(&sim).pixel(x, y)), [CLEAR, texel(4, 0)]);
    let message = show_layer(sim.world_mut(), "alll", true).unwrap_err().to_string();
    assert!(message.contains(r#"no layer "alll"; did you mean "all"?"#), "{message}");
}

#[test]
fn a_colour_key_and_a_tile_size_that_follows_the_grid() {
    let keyed = TILESET.replace("<image", r#"<image trans="0100c8""#);
    let shown = picture(&start(files(tmx(GRID, &[keyed, layer("", "1,0,0,0")].concat()))));
    assert_eq!([0, 1].map(|x| shown.pixel(x, 0)), [texel(0, 0), CLEAR]);

    let fitted = TILESET.replace("name=", r#"tilerendersize="grid" name="#);
    let shown = picture(&start(files(tmx(&GRID.replace("\"4\"", "\"8\""), &[fitted, layer("", "0,0,0,2")].concat()))));
    assert_eq!([7, 8, 15].map(|at| shown.pixel(at, at)), [CLEAR, texel(4, 0), texel(7, 3)]);
}

#[test]
fn tiles_and_tile_objects_animate_by_play_time_and_edits_show() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/>
        </animation></tile></tileset>"#;
    let object = r#"<objectgroup><object gid="1" x="8" y="4"/></objectgroup>"#;
    let content = [&TILESET.replace("</tileset>", frames), &layer(r#"name="a""#, "1,0,0,0"), object].concat();
    let mut sim = start(files(tmx(GRID, &content)));
    for (ticks, x) in [(0, 4), (5, 4), (1, 8), (2, 8), (1, 4)] {
        run(&mut sim, ticks);
        assert_eq!([0, 8].map(|at| picture(&sim).pixel(at, 0)), [texel(x, 0); 2], "at tick {}", sim.tick());
    }
    let ground = sim.world().find("a").unwrap();
    let mut ground = TileCells::of_mut(sim.world_mut(), ground).unwrap();
    ground.set_tile(ivec2(0, 0), None);
    ground.set_tile(ivec2(3, 3), Tile::new(7));
    assert_eq!([0, 12].map(|at| picture(&sim).pixel(at, at)), [CLEAR, texel(12, 4)]);
}

#[test]
fn parallax_follows_the_camera_and_an_image_repeats() {
    let grid = format!(r#"{GRID} infinite="1" parallaxoriginx="8" parallaxoriginy="8""#);
    let tiles = r#"<layer parallaxx="0.5"><data encoding="csv"><chunk x="13" y="0" width="1" height="1">2</chunk></data></layer>"#;
    let sky = r#"<imagelayer offsety="8" parallaxx="0.25" repeatx="1"><image source="tiles.png"/></imagelayer>"#;
    let object = r#"<objectgroup parallaxx="0"><object gid="3" x="1" y="8"/></objectgroup>"#;
    let mut sim = start(files(tmx(&grid, &[TILESET, tiles, sky, object].concat())));
    sim.world_mut().spawn((Transform::at(vec2(108.0, 8.0)), Camera::default()));
    run(&mut sim, 2);
    // The view has moved by 100: the tile at 52 by 50, the sky by 25, and the object not at all.
    let probes = [(2, 0), (0, 8), (7, 8), (1, 4)].map(|(x, y)| picture(&sim).pixel(x, y));
    assert_eq!(probes, [texel(4, 0), texel(9, 0), texel(0, 0), texel(8, 0)]);
}

#[test]
fn an_oblique_map_shifts_its_rows_and_columns() {
    let grid = format!(r#"{} skewx="2" skewy="1""#, GRID.replace("orthogonal", "oblique"));
    let sim = start(files(tmx(&grid, &[TILESET, &layer(r#"name="a""#, "0,0,0,1")].concat())));
    // The far corner of the map is at (8 + 4, 8 + 2), and the last cell is half a step each way from it.
    assert_eq!(cells(&sim, "a").center_of(ivec2(1, 1)), vec2(9.0, 7.5));
    assert_eq!([vec2(11.8, 9.8), vec2(11.8, 6.1)].map(|at| cells(&sim, "a").cell_at(at)), [ivec2(1, 1), ivec2(2, 0)]);
}

#[test]
fn hiding_a_layer_called_map_leaves_the_rest_and_a_scenes_layer_hides_its_map() {
    let map = tmx(GRID, &[TILESET, &layer(r#"name="map""#, "1,0,0,0"), &layer("", "0,1,0,0")].concat());
    let scene = r#"{"version": 1, "type": "level", "layers": [{"name": "land", "map": "map.tmx"}]}"#;
    let mut sim = Sim::new(&game(files(map).with_file("a.json", scene.as_bytes())).scene("a.json"), 0).unwrap();
    for (name, expected) in [("map", [CLEAR, texel(0, 0)]), ("land", [CLEAR; 2])] {
        show_layer(sim.world_mut(), name, false).unwrap();
        assert_eq!([0, 4].map(|x| picture(&sim).pixel(x, 0)), expected, "{name}");
    }
}
