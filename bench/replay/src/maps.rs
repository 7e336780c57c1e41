//! How the time to load a map grows. The peer of each case is a map of a tenth of the size.

use bench_harness::{Report, cpu_ms, interleave};
use serde_json::{Value, json};
use verbatick::TickInput;
use verbatick::draw::Image;
use verbatick::prelude::*;

const ROWS: usize = 256;

pub(crate) fn loading(report: &mut Report) {
    for (case, write) in [("load-tmx", tmx as fn(usize) -> String), ("load-tmj", tmj), ("load-ldtk", ldtk)] {
        if !report.wants(case) {
            continue;
        }
        let [small, large] = [384, 3840].map(|columns| {
            let image = Image::from_fn(32, 16, |_, _| Color::WHITE).unwrap().to_png();
            let files = Files::embedded(&[]).with_file("map", write(columns).into_bytes());
            Game::new("map", 320, 180).assets(files.with_file("tiles.png", image)).scene("map")
        });
        // Colliders are made in the first tick.
        let load = |game: &Game| cpu_ms(|| Sim::new(game, 0).unwrap().step(&TickInput::idle()).unwrap());
        let [ours, tenth] = interleave(9, [&mut || load(&large), &mut || load(&small)]);
        report.case(case, ours, &[("a tenth of the map", tenth)], Some(12.0));
    }
}

/// Empty, solid and open cells, mixed.
fn cells(columns: usize) -> Vec<usize> {
    (0..columns * ROWS).map(|index| index * 7 / 5 % 3).collect()
}

fn tmx(columns: usize) -> String {
    let csv: String = cells(columns).iter().map(|cell| format!("{cell},")).collect();
    let objects: String = (1..=columns).map(|id| format!(r#"<object id="{id}" gid="2" x="{id}" y="16"/>"#)).collect();
    format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{ROWS}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>
        <layer width="{columns}" height="{ROWS}"><data encoding="csv">{csv}</data></layer>
        <objectgroup>{objects}</objectgroup></map>"#
    )
}

fn tmj(columns: usize) -> String {
    let objects: Value = (1..=columns).map(|id| json!({"id": id, "gid": 2, "x": id, "y": 16})).collect();
    let solid = json!({"id": 0, "objectgroup": {"objects": [{"width": 16, "height": 16}]}});
    let map = json!({
        "orientation": "orthogonal", "width": columns, "height": ROWS, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png", "tiles": [solid]}],
        "layers": [
            {"type": "tilelayer", "width": columns, "height": ROWS, "data": cells(columns)},
            {"type": "objectgroup", "objects": objects},
        ],
    });
    map.to_string()
}

fn ldtk(columns: usize) -> String {
    let tile = |index: usize| json!({"px": [index % columns * 16, index / columns * 16], "src": [16, 0], "f": 0});
    let tiles: Value = (0..columns * ROWS).step_by(7).map(tile).collect();
    let entities: Value = (0..columns).map(|x| json!({"defUid": 4, "iid": x.to_string(), "px": [x, 0]})).collect();
    let layers = json!([
        {"layerDefUid": 3, "__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": entities},
        {"layerDefUid": 2, "__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": columns,
            "__cHei": ROWS, "__tilesetDefUid": 1, "intGridCsv": cells(columns), "autoLayerTiles": tiles},
    ]);
    let definitions = json!({
        "tilesets": [{"uid": 1, "relPath": "tiles.png", "pxWid": 32, "pxHei": 16, "tileGridSize": 16}],
        "layers": [{"uid": 2, "identifier": "Walls", "intGridValues": [{"value": 1}]}, {"uid": 3, "identifier": "Things"}],
        "entities": [{"uid": 4, "identifier": "Coin"}],
    });
    let level = json!({"identifier": "Level", "pxWid": columns * 16, "pxHei": ROWS * 16, "layerInstances": layers});
    json!({"jsonVersion": "1.5.3", "defs": definitions, "levels": [level]}).to_string()
}
