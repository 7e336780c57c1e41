//! Tiled's maps and LDtk's projects. An input is a file, and then, after each line of `====`, one that it may refer to.

use verbatick_core::{Error, Sim};
use verbatick_import::{Files, MapFile};

use super::{game, run_or_refuse, sheet_png};

const SEPARATOR: &[u8] = b"\n====\n";
const TILED: [&str; 3] = ["map.tmx", "set.tsx", "thing.tx"];
const LDTK: [&str; 2] = ["maps/world.ldtk", "maps/West.ldtkl"];

fn files(names: &[&str], mut rest: &[u8]) -> Files {
    let mut files = Files::embedded(&[]).with_file("tiles.png", sheet_png()).with_file("art/tiles é.png", sheet_png());
    for name in names {
        let end = rest.windows(SEPARATOR.len()).position(|window| window == SEPARATOR).unwrap_or(rest.len());
        files = files.with_file(name, rest[..end].to_vec());
        rest = rest.get(end + SEPARATOR.len()..).unwrap_or_default();
    }
    files
}

fn start(files: &Files, scene: &str) -> Result<Sim, Error> {
    Sim::new(&game(b"").assets(files.clone()).scene(scene), 0)
}

/// A map runs, or is refused, and so do its tileset and its template by themselves.
pub fn check_tiled(bytes: &[u8]) {
    let files = files(&TILED, bytes);
    run_or_refuse(start(&files, TILED[0]));
    _ = MapFile::Tileset.scenes(&files, TILED[1]);
    _ = MapFile::Template.scenes(&files, TILED[2]);
}

/// Each world of a project runs, or is refused, and so does one level.
pub fn check_ldtk(bytes: &[u8]) {
    let files = files(&LDTK, bytes);
    MapFile::Ldtk
        .scenes(&files, LDTK[0])
        .iter()
        .flatten()
        .take(3)
        .for_each(|scene| run_or_refuse(start(&files, scene)));
    run_or_refuse(start(&files, "maps/world.ldtk#West"));
}

fn valid(names: &[&str], parts: &[&str]) -> Vec<u8> {
    let seed = parts.iter().map(|part| part.as_bytes()).collect::<Vec<_>>().join(SEPARATOR);
    start(&files(names, &seed), names[0]).unwrap();
    seed
}

/// A map with every kind of layer, as XML and as JSON; and infinite ones in the other orientations and encodings.
pub fn tiled_seeds() -> Vec<Vec<u8>> {
    let tileset = r#"<tileset tilewidth="8" tileheight="8" margin="1" spacing="2" tilerendersize="grid">
        <grid orientation="isometric" width="8" height="4"/><image source="tiles.png"/>
        <tile id="1"><objectgroup><object width="4" height="6" rotation="30"><capsule/></object></objectgroup></tile></tileset>"#;
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="2" type="thing"><properties>
        <property name="a" type="class"><properties><property name="b" type="list"><item type="object" value="1"/>
        </property></properties></property></properties></object></template>"#;
    let infinite = [
        ("isometric", "zlib", "eJxjZIAAJgaGBmYgDQACvACH"),
        ("hexagonal", "gzip", "H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA"),
        ("staggered", "zstd", "KLUv/SAQgQAAAQAAAAAAAAACAACAAwAAAA=="),
        ("oblique", "", "AQAAAAAAAAACAACAAwAAAA=="),
    ];
    let infinite = infinite.map(|(orientation, compression, cells)| {
        let map = format!(
            r#"<map orientation="{orientation}" infinite="1" width="2" height="2" tilewidth="8" tileheight="6"
            hexsidelength="2" staggeraxis="x" staggerindex="even" skewx="2"><tileset firstgid="1" source="set.tsx"/>
            <layer mode="add"><data encoding="base64" compression="{compression}">
            <chunk x="-1" y="0" width="2" height="2">{cells}</chunk></data></layer>
            <objectgroup><object id="1" template="thing.tx" x="3" y="4"/></objectgroup></map>"#
        );
        valid(&TILED, &[&map, tileset, template])
    });
    let whole = [
        include_str!("../../../import/tests/import/tiled/everything.tmx"),
        include_str!("../../../import/tests/import/tiled/everything.tmj"),
    ];
    whole.map(|map| valid(&TILED, &[map])).into_iter().chain(infinite).collect()
}

/// A project with every kind of layer and field, and one of two worlds with a level in a file of its own.
pub fn ldtk_seeds() -> Vec<Vec<u8>> {
    let whole = include_str!("../../../import/tests/import/ldtk/project.ldtk").split_whitespace().collect::<Vec<_>>();
    let project = r#"{"jsonVersion": "1.5.3", "levels": [], "defs": {"layers": [{"uid": 1, "identifier": "Walls",
        "parallaxFactorX": 0.5, "intGridValues": [{"value": 1}]}]}, "worlds": [{"identifier": "Day", "worldLayout":
        "LinearVertical", "levels": [{"identifier": "West", "pxWid": 8, "pxHei": 4, "externalRelPath": "West.ldtkl"}]},
        {"identifier": "Night", "levels": [{"identifier": "East", "pxWid": 4, "pxHei": 4, "layerInstances": []}]}]}"#;
    let level = r#"{"bgRelPath": "../tiles.png", "bgPos": "Repeat", "__bgPos": {"cropRect": [0, 0, 3, 3], "scale": [1, 1],
        "topLeftPx": [0, 0]}, "layerInstances": [{"layerDefUid": 1, "__identifier": "Walls", "__type": "IntGrid",
        "__gridSize": 4, "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1]}]}"#;
    vec![valid(&LDTK, &[&whole.join(" ")]), valid(&LDTK, &[project, level])]
}
