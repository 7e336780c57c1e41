use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use verbatick_draw::Tile;
use verbatick_import::MapFile;
use verbatick_math::ivec2;

use super::*;

pub(super) fn packed(method: &str, bytes: &[u8]) -> String {
    let mut out = Vec::new();
    match method {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut out, ruzstd::encoding::CompressionLevel::Fastest),
        _ => out.extend(bytes),
    }
    format!("<data encoding=\"base64\" compression=\"{method}\">\n  {}\n</data>", BASE64_STANDARD.encode(out))
}

fn four_tiles(sim: &Sim) -> [Option<Tile>; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| cells(sim, "a").tile(ivec2(x, y)))
}

const TILES: [Option<Tile>; 4] = [Some(Tile::new(0)), None, Some(Tile::new(7).flip(true, false)), Some(Tile::new(2))];

fn digest(sim: &Sim) -> u64 {
    sim.assets().digests()[0].1
}

#[test]
fn every_encoding_gives_the_same_tiles_and_digest() {
    let bytes = [1, 0, 0x8000_0008_u32, 3].map(u32::to_le_bytes).concat();
    let plain = [
        "<data encoding=\"csv\">\n1,0,\n2147483656,3\n</data>".to_owned(),
        r#"<data> <tile gid="1"/> <tile/> <tile gid="2147483656"></tile> <tile gid="3"/> </data>"#.to_owned(),
    ];
    let load =
        |data| start(files(tmx(GRID, &format!(r#"{TILESET}<layer name="a" width="2" height="2">{data}</layer>"#))));
    let sims: Vec<_> =
        plain.into_iter().chain(["", "zlib", "gzip", "zstd"].map(|method| packed(method, &bytes))).map(load).collect();
    for sim in &sims {
        assert_eq!((four_tiles(sim), digest(sim)), (TILES, digest(&sims[0])));
    }
}

const JSON: &str = r#"{"orientation": "orthogonal", "width": 2, "height": 2.0, "tilewidth": 4, "tileheight": 4,
    "tilesets": [{"firstgid": 1, "source": "sets/é t.tsj"}],
    "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [1, 0, 2147483656, 3]}]}"#;

#[test]
fn a_json_map_is_told_from_a_scene_by_its_content() {
    let tileset = r#"{"tilewidth": 4, "tileheight": 4, "image": "..\\tiles.png", "tiles": {"2": {"type": "old"}},
        "tileproperties": {"2": {"worth": 5}}}"#;
    let sim = start(files(JSON).with_file("sets/é t.tsj", tileset.as_bytes()));
    assert_eq!(four_tiles(&sim), TILES);
    let kind = cells(&sim, "a").kind(ivec2(1, 1)).cloned().unwrap();
    assert_eq!((kind.class.as_str(), kind.properties.get("worth")), ("old", Some(5)));
    assert_eq!(
        refusal(files(JSON.replace("3]", "3,]"))),
        "map.tmx:3:104: JSON allows no trailing comma; remove this one"
    );
}

#[test]
fn f4_each_path_is_relative_to_its_own_file_however_the_files_were_saved() {
    let map = tmx(
        GRID,
        &[r#"<tileset firstgid="1" source="../sets/é t.tsx"/>"#, &layer(r#"name="a""#, "1,0,\n2147483656,3")].concat(),
    );
    let tileset = "<tileset tilewidth=\"4\" tileheight=\"4\">\n<image source=\"art/x.png\" width=\"16\" height=\"8\"/>\n\
        <tile id=\"0\"><properties><property name=\"note\">a &amp;\nb</property></properties></tile></tileset>";
    let load = |save: &dyn Fn(&str) -> Vec<u8>, image| {
        let files = Files::embedded(&[]).with_file("maps/m.tmx", save(&map)).with_file("sets/é t.tsx", save(tileset));
        Sim::new(&game(files.with_file("sets/art/x.png", image)).scene("maps/m.tmx"), 0).unwrap()
    };
    let clean = load(&|text| text.into(), png(16, 8));
    assert_eq!((four_tiles(&clean), picture(&clean).pixel(4, 4)), (TILES, texel(8, 0)));
    let doctype = "?>\n<!DOCTYPE map SYSTEM \"http://example.invalid/map.dtd\">\n<!-- a note -->";
    let ways: [&dyn Fn(&str) -> Vec<u8>; 6] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| text.replace("../sets/", "..\\sets\\").replace("art/", "art\\").into(),
        &|text| text.replace("?>", doctype).into(),
        &|text| text.replace(r#"tilewidth="4" tileheight="4""#, "tileheight='4.0'  tilewidth='4'").into(),
    ];
    for (index, save) in ways.into_iter().enumerate() {
        let sim = load(save, png(16, 8));
        assert_eq!((digest(&sim), picture(&sim)), (digest(&clean), picture(&clean)), "way {index}");
        assert_eq!(cells(&sim, "a").kind(ivec2(0, 0)).unwrap().properties.get("note"), Some("a &\nb".to_owned()));
    }
    assert_eq!(digest(&load(&|text| text.into(), png(16, 12))), digest(&clean));
    for (old, new) in [("&amp;", "&lt;"), ("1,0,", "2,0,")] {
        assert_ne!(digest(&load(&|text| text.replace(old, new).into(), png(16, 8))), digest(&clean));
    }
}

#[test]
fn mistakes_name_their_file_place_and_cause() {
    let good = tmx(GRID, &[TILESET, "\n", &layer("", "1,2,3,4")].concat());
    for (old, new, expected) in [
        ("1,2,3,4", "1,2,3", "map.tmx:5:30: layers[0].data: expected 2×2 = 4 cells, found 3"),
        ("1,2,3,4", "1,x,3,4", r#"cell 1 is "x", which is not a tile's id"#),
        ("1,2,3,4", "1,2,9,4", r#"column 0, row 1: the id 9 is tile 8 of the tileset "own", which has no such tile"#),
        ("firstgid=\"1\"", "firstgid=\"2\"", "no tileset has the id 1"),
        (
            "orthogonal",
            "orthagonal",
            r#"map.tmx:2:6: orientation: unknown value "orthagonal"; did you mean "orthogonal"?"#,
        ),
        (
            "tiles.png",
            "tile.png",
            r#"map.tmx:4:12: tilesets[0].image: tile.png: no such file is built into the game; did"#,
        ),
        ("tiles.png", "../tiles.png", "this leads out of the asset folder"),
        ("tiles.png", "C:\\art\\tiles.png", "not an absolute path"),
        ("</layer>", "</group>", "map.tmx:5:65: expected </layer>, found </group>"),
        ("</map>", "", "the file ends where </map> should be"),
        ("name=\"own\"", "name=own", "map.tmx:3:22: this is not valid XML"),
        ("\"csv\"", "\"base64\"", "bad base64"),
    ] {
        let message = refusal(files(good.replace(old, new)));
        assert!(message.contains(expected), "{message}");
    }
    let external = files(tmx(GRID, r#"<tileset firstgid="1" source="a.tsx"/>"#));
    let message = refusal(external.with_file("a.tsx", &b"<tileset>\n <tile id='x'/></tileset>"[..]));
    assert!(message.starts_with("a.tsx:2:8: tiles[0].id: expected a whole number"), "{message}");
}

const EVERYTHING: [&str; 2] = [include_str!("everything.tmx"), include_str!("everything.tmj")];

/// Its digest, its picture, and its hash once its colliders are made.
fn outcome(map: impl Into<Vec<u8>>) -> (u64, Image, u64) {
    let mut sim = start(files(map));
    run(&mut sim, 2);
    (digest(&sim), picture(&sim), sim.hash().unwrap())
}

#[test]
fn tileds_own_json_export_of_a_map_plays_as_the_map_does() {
    let [(_, xml_picture, xml_hash), (_, json_picture, json_hash)] = EVERYTHING.map(outcome);
    assert_eq!((xml_picture, xml_hash), (json_picture, json_hash));
}

#[test]
fn a_bad_cell_in_a_json_list_is_named_by_its_place() {
    let with_cells = |cells: &str| {
        let tileset = br#"{"tilewidth": 4, "tileheight": 4, "image": "../tiles.png"}"#;
        files(JSON.replace("1, 0, 2147483656, 3", cells)).with_file("sets/é t.tsj", &tileset[..])
    };
    for cells in ["1,0,2147483656,3", "\r\n\t1 ,0,\n2147483656,3 ", "1.0, -0, 2147483656, 3e0"] {
        assert_eq!(four_tiles(&start(with_cells(cells))), TILES, "{cells}");
    }
    for (cells, expected) in [
        ("1,0,3", "3:84: layers[0].data: expected 2×2 = 4 cells, found 3"),
        ("", "3:84: layers[0].data: expected 2×2 = 4 cells, found 0"),
        ("1,4294967296,0,3", "3:87: layers[0].data[1]: expected a whole number from 0"),
        ("1,-2,0,3", "3:87: layers[0].data[1]: expected a whole number from 0"),
        ("1,02,0,3", "3:87: 02 is not a JSON number"),
        ("1,,0,3", "3:87: expected a value, found ','"),
        ("1 2,0,3", "3:87: expected ',' or ']', found '2'"),
    ] {
        let message = refusal(with_cells(cells));
        assert!(message.starts_with(&format!("map.tmx:{expected}")), "{message}");
    }
}

#[test]
fn a_property_named_data_keeps_its_list() {
    let map = |list: &str| {
        let property = format!(r#"{{"name": "p", "type": "class", "value": {{"layers": {{"data": {list}}}}}}}"#);
        let layer = format!(r#"{{"type": "objectgroup", "properties": [{property}]}}"#);
        let grid = r#""orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4"#;
        outcome(format!(r#"{{{grid}, "tilesets": [], "layers": [{layer}]}}"#))
    };
    assert!(map("[1,2]") == map("[1.0, 2]"));
    assert!(map("[1,2]") != map(r#""1,2""#));
}

#[test]
fn a_json_map_as_people_save_it_gives_the_same_result() {
    let (text, clean) = (EVERYTHING[1], outcome(EVERYTHING[1]));
    let sorted = serde_json::from_str::<serde_json::Value>(text).unwrap().to_string();
    let ways: [Vec<u8>; 5] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        sorted.into(),
        text.replace(": 4,", ": 4.0,").replace(" 2147483650,", " 2147483650.0,").into(),
    ];
    for (index, saved) in ways.into_iter().enumerate() {
        assert!(saved != text.as_bytes() && outcome(saved) == clean, "way {index}");
    }
    for comment in ["// it's a \" map\n", "/* a map */"] {
        let message = refusal(files(text.replacen('{', &format!("{{{comment}"), 1)));
        assert_eq!(message, "map.tmx:1:2: JSON has no comments; remove this one");
    }
}

#[test]
fn files_are_told_apart_by_content_even_when_broken() {
    use MapFile::{Ldtk, Template, Tiled, Tileset};

    for (text, expected) in [
        (r#"{"layers": [{"type": "level", "name": "}\"]"}], "orientation": "iso"#, Some(Tiled)),
        (r#"{"type": "level", "tilesets": []}"#, None),
        (r#"{"name": "tilesets", "prefabs": {"tilewidth": {}}}"#, None),
        (r#"{"tilewidth": 4, "tiles": [],}"#, Some(Tileset)),
        (r#"{"object": {}, "tileset": {}, "type": "template"}"#, Some(Template)),
        (r#"{"defs": {"tilesets": []}, "jsonVersion": "1.5.3"}"#, Some(Ldtk)),
        ("<?xml version='1.0'?><!-- <map> --><tileset name=", Some(Tileset)),
        ("", None),
    ] {
        assert_eq!(MapFile::of(text.as_bytes()), expected, "{text}");
    }
}

#[test]
fn terrains_and_unknown_elements_are_passed_over() {
    let more = r#"<wangsets><wangset><wangtile tileid="0"/><wangtile tileid="1"/></wangset></wangsets>
        <terraintypes><terrain/><terrain/></terraintypes><novelty/><novelty/></tileset>"#;
    assert!(outcome(EVERYTHING[0].replace("</tileset>", more)) == outcome(EVERYTHING[0]));
}
