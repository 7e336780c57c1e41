use verbatick_core::{Body, Transform};
use verbatick_math::vec2;

use super::formats::packed;
use super::*;
use crate::memory::peak;

/// Checks that a map is refused for this cause, within this many MiB.
#[track_caller]
fn assert_refused(files: Files, cause: &str, mebibytes: usize) {
    let (message, bytes) = peak(|| refusal(files));
    assert!(message.contains(cause) && bytes < mebibytes << 20, "after {bytes} bytes: {message:.500}");
}

#[test]
fn a_small_file_that_claims_much_is_refused_before_the_memory_is_spent() {
    let huge = GRID.replace("\"2\"", "\"9000\"");
    assert_refused(files(tmx(&huge, "")), "the map is 9000×9000 cells, and the limit is 64 million", 4);
    let chunk = r#"<layer><data encoding="csv"><chunk width="4000000000" height="4000000000">1</chunk></data></layer>"#;
    assert_refused(files(tmx(GRID, chunk)), "limit of 64 million cells", 4);
    let short = layer("", "0").replace("\"2\"", "\"8000\"");
    assert_refused(files(tmx(GRID, &short)), "expected 8000×8000 = 64000000 cells, found 1", 4);
    assert_refused(files(tmx(GRID, &TILESET.replace("\"16\"", "\"99999\""))), "limit of 16384 pixels", 4);
    assert_refused(files(tmx(GRID, &"<group>".repeat(100_000))), "nested more than 64 deep", 8);
}

#[test]
fn bombs_are_refused() {
    for method in ["zlib", "gzip", "zstd"] {
        let layer = format!(r#"<layer width="2" height="2">{}</layer>"#, packed(method, &vec![0; 12 << 20]));
        assert_refused(files(tmx(GRID, &layer)), "expected 2×2 = 4 cells, found more", 6);
    }
    let laughs = tmx(GRID, "&b;").replace("?>", r#"?><!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>"#);
    assert_refused(files(laughs), "a map may not declare entities", 4);

    let template = format!(r#"<template><object name="{}"/></template>"#, "x".repeat(4 << 20));
    let many = format!("<objectgroup>{}</objectgroup>", r#"<object template="a.tx"/>"#.repeat(10_000));
    assert_refused(files(tmx(GRID, &many)).with_file("a.tx", template.into_bytes()), "limit of 256 MiB", 300);
}

#[test]
fn a_template_cycle_or_a_long_chain_is_refused() {
    let naming = |name: &str| format!(r#"<template><object template="{name}.tx"/></template>"#).into_bytes();
    let map = || files(tmx(GRID, r#"<objectgroup><object template="0.tx"/></objectgroup>"#));
    let cycle = map().with_file("0.tx", naming("1")).with_file("1.tx", naming("0"));
    assert_eq!(refusal(cycle), "1.tx:1:19: object.template: these files form a cycle: 0.tx → 1.tx → 0.tx");
    let chain = (0..100).fold(map(), |files, n| files.with_file(&format!("{n}.tx"), naming(&(n + 1).to_string())));
    assert_refused(chain, "more than 64 deep", 4);
}

/// Solid tiles in every other row, and an object for each thousand cells.
fn large(columns: usize) -> Files {
    let tileset = TILESET.replace(
        "</tileset>",
        r#"<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>"#,
    );
    let csv = ["2,".repeat(columns), "1,".repeat(columns)].concat().repeat(160);
    let size = format!(r#"width="{columns}" height="320""#);
    let objects: String = (1..columns / 3).map(|id| format!(r#"<object id="{id}" gid="2" x="{id}" y="4"/>"#)).collect();
    let content = format!(
        r#"{tileset}<layer {size}><data encoding="csv">{csv}</data></layer><objectgroup>{objects}</objectgroup>"#
    );
    files(tmx(&GRID.replace(r#"width="2" height="2""#, &size), &content))
}

#[test]
fn ten_times_the_map_takes_at_most_twelve_times_the_memory() {
    let [small, big] = [320, 3200].map(large).map(|files| peak(|| start(files)).1);
    assert!(big <= 12 * small && big >= 2 * small, "{small} and {big} bytes");
}

#[test]
fn ten_times_a_json_map_takes_at_most_twelve_times_the_memory() {
    let [small, big] = [100, 1000].map(|columns| {
        let map = serde_json::json!({
            "orientation": "orthogonal", "width": columns, "height": 128, "tilewidth": 4, "tileheight": 4,
            "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "tiles.png"}],
            "layers": [{"type": "tilelayer", "width": columns, "height": 128, "data": vec![2; columns * 128]}],
        });
        let files = files(map.to_string());
        peak(|| start(files)).1
    });
    assert!(big <= 12 * small && big >= 2 * small, "{small} and {big} bytes");
}

#[test]
fn the_state_of_a_large_map_does_not_grow_with_its_tiles() {
    let [small, big] = [320, 1280].map(|columns| {
        let mut sim = start(large(columns));
        let objects: Vec<_> =
            sim.world().query::<verbatick_ecs::Entity>().with::<verbatick_core::Sprite>().into_iter().collect();
        objects.into_iter().for_each(|object| _ = sim.world_mut().despawn(object));
        sim.world_mut().spawn((Transform::at(vec2(600.0, -4.0)), Body::dynamic()));
        run(&mut sim, 2);
        assert_eq!(sim.world().query::<&verbatick_core::TileCollider>().count(), 7 * 3);
        sim.world().to_bytes().unwrap().len()
    });
    assert!(big < small + small / 10, "{small} and {big} bytes");
}
