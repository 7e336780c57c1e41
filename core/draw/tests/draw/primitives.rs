use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use verbatick_draw::{ImageId, Outline, Particle, PathSegment, Stagger, Tile, TileGrid, TileLayout, TileSheet, Tiles};
use verbatick_math::{Affine2, IVec2, Rect, Rng, Vec2, ivec2, uvec2, vec2};

fn bytes(grid: &TileGrid) -> Vec<u8> {
    bincode::serde::encode_to_vec(grid, bincode::config::legacy()).unwrap()
}

#[test]
fn an_arc_keeps_to_its_circle_and_a_whole_turn_ends_where_it_began() {
    for sweep in [0.1, -PI, TAU, 100.0] {
        let arc = Outline::arc(vec2(5.0, 7.0), 1000.0, 0.3, sweep);
        let [PathSegment::MoveTo(start), curves @ ..] = arc.segments() else { panic!("{arc:?}") };
        let end = curves.iter().fold(*start, |from, curve| {
            let PathSegment::CubicTo(a, b, to) = *curve else { panic!("{curve:?}") };
            let at_a_quarter = (27.0 * from + 27.0 * a + 9.0 * b + to) / 64.0;
            assert!((at_a_quarter.distance(vec2(5.0, 7.0)) - 1000.0).abs() < 0.01);
            to
        });
        let expected = if sweep < TAU { vec2(5.0, 7.0) + 1000.0 * Vec2::from_angle(0.3 + sweep) } else { *start };
        assert!(end.distance(expected) <= if sweep < TAU { 0.001 } else { 0.0 });
    }
}

#[test]
fn building_on_a_clone_leaves_the_original() {
    let square = Outline::rect(Rect::new(1.0, 2.0, 3.0, 4.0));
    let more = square.clone().with(&square.transformed(Affine2::from_translation(Vec2::splat(10.0))));
    assert_eq!((square.bounds(), more.bounds()), (Rect::new(1.0, 2.0, 3.0, 4.0), Rect::new(1.0, 2.0, 13.0, 14.0)));
}

#[test]
fn a_particle_is_packed() {
    assert_eq!(size_of::<Particle>(), 28);
}

#[test]
fn a_grid_acts_as_a_map_and_its_bytes_forget_its_history() {
    let (mut rng, mut grid, mut plain) = (Rng::new(4), TileGrid::new(), BTreeMap::new());
    let edges = [i32::MIN, -513, -512, -33, -1, 0, 31, 32, 511, 512, i32::MAX];
    for _ in 0..600 {
        let cell = [(); 2].map(|()| *rng.pick(&edges).unwrap());
        let tile = rng.chance(0.5).then(|| Tile::new(rng.range(0..9)).quarter_turns(rng.range(0..4)));
        let (snapshot, before) =
            (grid.clone(), if let Some(tile) = tile { plain.insert(cell, tile) } else { plain.remove(&cell) });
        assert_eq!(
            (grid.set(cell.into(), tile), grid.get(cell.into()), snapshot.get(cell.into())),
            (before, tile, before)
        );
    }
    assert_eq!(grid.iter().map(|(cell, tile)| (cell.to_array(), tile)).collect::<BTreeMap<_, _>>(), plain);
    let fresh: TileGrid = plain.iter().map(|(cell, tile)| ((*cell).into(), *tile)).collect();
    assert_eq!(bytes(&grid), bytes(&fresh));
    assert_eq!(
        bincode::serde::decode_from_slice::<TileGrid, _>(&bytes(&grid), bincode::config::legacy()).unwrap().0,
        grid
    );
    assert_eq!(serde_json::from_str::<TileGrid>(&serde_json::to_string(&grid).unwrap()).unwrap(), grid);
    plain.keys().for_each(|cell| _ = grid.set((*cell).into(), None));
    assert!(grid.is_empty());
}

#[test]
fn an_edit_copies_one_chunk() {
    let mut grid = TileGrid::from_fn(uvec2(100, 70), |cell| (cell.x != 64).then_some(Tile::new(cell.y as u32)));
    let snapshot = grid.clone();
    grid.set(ivec2(40, 69), None);
    let [now, then] = [&grid, &snapshot].map(|grid| grid.chunks(IVec2::MIN, IVec2::MAX));
    let copied: Vec<_> = now.zip(then).filter(|(a, b)| a.1.identity() != b.1.identity()).map(|(a, _)| a.0).collect();
    assert_eq!((copied, snapshot.iter().count()), (vec![ivec2(32, 64)], 99 * 70));
    assert_eq!(
        grid.chunks(ivec2(31, 32), ivec2(32, 63)).map(|(corner, _)| corner).collect::<Vec<_>>(),
        [ivec2(0, 32), ivec2(32, 32)]
    );
}

#[test]
fn a_damaged_grid_is_refused() {
    let cells = |first: &str| format!("\"{first}{}\"", " 0".repeat(1023));
    let read =
        |chunks: String| serde_json::from_str::<TileGrid>(&format!("[{chunks}]")).map_err(|error| error.to_string());
    assert_eq!(read(format!("[-32,0,{}]", cells("8"))).unwrap().get(ivec2(-32, 0)), Some(Tile::new(7)));
    let faults = [
        (format!("[1,0,{}]", cells("8")), "misplaced"),
        (format!("[0,0,{0}],[0,0,{0}]", cells("8")), "comes twice"),
        (format!("[0,0,{}]", cells("0")), "not all 0"),
        (format!("[0,0,{}]", cells("2147483648")), "0 or a tile"),
        (format!("[0,0,{}]", cells("8 8")), "invalid length 1025"),
        (format!("[0,0,{}]", cells("x")), "no number"),
    ];
    for (chunks, words) in faults {
        let message = read(chunks).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_point_lies_in_the_cell_whose_middle_is_nearest() {
    // These cells are regular: squares, squares on their points, and hexagons.
    let (hexagon, staggers) = (vec2(17.320_508, 20.0), [Stagger::OddRows, Stagger::EvenColumns]);
    let layouts = [
        (TileLayout::Orthogonal, Vec2::splat(16.0)),
        (TileLayout::Isometric, Vec2::splat(16.0)),
        (TileLayout::Staggered(staggers[1]), Vec2::splat(16.0)),
        (TileLayout::Hexagonal(staggers[0], 10.0), hexagon),
        (TileLayout::Hexagonal(staggers[1], 10.0), vec2(hexagon.y, hexagon.x)),
    ];
    let mut rng = Rng::new(5);
    for (layout, size) in layouts {
        let layer = Tiles::new(TileGrid::new(), TileSheet::new(ImageId::of("a"), uvec2(1, 1))).cell_size(size);
        let layer = layer.layout(layout).transform(Affine2::from_angle_translation(0.4, vec2(7.0, -3.0)));
        for point in (0..200).map(|_| rng.direction() * rng.range(0.0..50.0)) {
            let cells = (0..21 * 21).map(|index| ivec2(index % 21 - 10, index / 21 - 10));
            let nearest = cells.min_by_key(|cell| layer.center_of(*cell).distance(point).to_bits());
            assert_eq!(Some(layer.cell_at(point)), nearest, "{layout:?} at {point}");
        }
    }
}
