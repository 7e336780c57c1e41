use verbatick_core::*;
use verbatick_draw::{Tile, TileGrid};
use verbatick_ecs::{Commands, Entity, Exactness, Name, diff_values};
use verbatick_math::{IVec2, Vec2, ivec2, uvec2, vec2};

use crate::{assert_near, assert_survives_any_restore, blank, run, start};

const ROCK: Tile = Tile::new(0);
const RAMP: Tile = Tile::new(1);
const PLANK: Tile = Tile::new(2);
const WATER: Tile = Tile::new(3);

fn catalog() -> TileCatalog {
    let ramp = Collider::polygon([vec2(0.0, 16.0), vec2(16.0, 0.0), vec2(16.0, 16.0)]);
    let plank = Collider::rect(16.0, 4.0).with_offset(vec2(8.0, 2.0)).one_way();
    TileCatalog::new()
        .with_image(0, TileImage::new("tiles.png", uvec2(16, 16)))
        .with_tile(0, TileKind::new("rock").solid())
        .with_tile(1, TileKind::new("ramp").with_collider(ramp))
        .with_tile(2, TileKind::new("plank").with_collider(plank))
        .with_tile(3, TileKind::new("water").filled_by(Collider::default().sensor()))
        .with_value(1, TileKind::new("wall").solid())
}

fn map_of(tiles: impl IntoIterator<Item = (IVec2, Tile)>) -> TileMap {
    TileMap::new(catalog(), Vec2::splat(16.0)).with_tiles(tiles.into_iter().collect())
}

fn row(y: i32, columns: std::ops::Range<i32>, tile: Tile) -> impl Iterator<Item = (IVec2, Tile)> {
    columns.map(move |x| (ivec2(x, y), tile))
}

fn with_map(map: TileMap) -> (Sim, Entity) {
    let mut sim = start(blank());
    let layer = sim.world_mut().spawn((Name::new("ground"), Transform::IDENTITY, map));
    run(&mut sim, 1);
    (sim, layer)
}

fn drop_at(sim: &mut Sim, at: Vec2, velocity: Vec2, collider: Collider) -> Entity {
    let mut body = Body::dynamic();
    body.velocity = velocity;
    sim.world_mut().spawn((Transform::at(at), body, collider.with_friction(0.0)))
}

fn place(sim: &Sim, entity: Entity) -> Vec2 {
    sim.world().get::<Transform>(entity).unwrap().position
}

fn colliders(sim: &Sim) -> Vec<(&'static str, Collider)> {
    let all = sim.world().query::<(&TileCollider, &Collider)>().into_iter();
    all.map(|(mark, collider)| (mark.class.as_str(), collider.clone())).collect()
}

#[test]
fn cells_are_read_where_the_layer_stands() {
    let mut map = map_of([(ivec2(-1, 2), WATER)]).with_values([(ivec2(4, 4), 1)]);
    map.stack(ivec2(-1, 2), Tile::new(9), 0.5, Vec2::ZERO).unwrap();
    let (mut sim, layer) = with_map(map);
    sim.world_mut().insert(layer, Transform::at(vec2(100.0, 0.0)));
    let cells = TileCells::of(sim.world(), layer).unwrap();
    let cell = cells.cell_at(vec2(99.0, 33.0));
    assert_eq!((cell, cells.center_of(cell)), (ivec2(-1, 2), vec2(92.0, 40.0)));
    assert_eq!((cells.tile(cell), cells.stack(cell).collect()), (Some(Tile::new(9)), vec![WATER, Tile::new(9)]));
    assert_eq!([cell, ivec2(4, 4)].map(|cell| cells.kind(cell).unwrap().class.as_str()), ["water", "wall"]);
    assert_eq!(cells.filled().collect::<Vec<_>>(), [cell, ivec2(4, 4)]);

    let mut cells = TileCells::of_mut(sim.world_mut(), layer).unwrap();
    cells.set_tile(cell, WATER);
    cells.set_value(ivec2(4, 4), 0);
    assert_eq!((cells.stack(cell).collect(), cells.filled().collect()), (vec![WATER], vec![cell]));
}

#[test]
fn a_box_and_a_ball_slide_over_tiles_and_blocks_without_a_hop() {
    for collider in [Collider::rect(12.0, 12.0), Collider::circle(6.0)] {
        let slabs = row(1, 40..60, RAMP.flip(false, true)).chain(row(1, 60..80, PLANK));
        let (mut sim, _) = with_map(map_of(row(1, -5..40, ROCK).chain(slabs).chain(row(1, 80..140, ROCK))));
        let slider = drop_at(&mut sim, vec2(0.0, 10.0), vec2(200.0, 0.0), collider);
        for _ in 0..600 {
            run(&mut sim, 1);
            assert!((place(&sim, slider).y - 10.0).abs() < 0.5, "it hopped at {}", place(&sim, slider));
        }
        assert_near(place(&sim, slider), vec2(2000.0, 10.0), 1.0);
    }
}

#[test]
fn colliders_follow_flips_and_join_along_rows() {
    let turned = [(ivec2(0, 0), RAMP.flip(true, false)), (ivec2(2, 0), PLANK.quarter_turns(1))];
    let (sim, _) = with_map(map_of(turned.into_iter().chain(row(3, 1..4, PLANK)).chain(row(5, 0..2, WATER))));
    let [water, ramp, post, planks] = &colliders(&sim)[..] else { panic!("{:?}", colliders(&sim)) };
    assert_eq!((water.0, water.1.sensor), ("water", true));
    assert_eq!([1, 2].map(|x| water.1.shape.tile(x, 5)), [Some(true), Some(false)]);
    let Shape::Polygon { points, .. } = &ramp.1.shape else { panic!("{ramp:?}") };
    let corners: Vec<_> = points.iter().map(|point| *point + ramp.1.offset).collect();
    assert_eq!(corners, [vec2(16.0, 16.0), vec2(0.0, 0.0), vec2(0.0, 16.0)]);
    assert_eq!(post.1, Collider::rect(4.0, 16.0).with_offset(vec2(46.0, 8.0)).one_way());
    assert_eq!(planks.1, Collider::rect(48.0, 4.0).with_offset(vec2(40.0, 50.0)).one_way());
}

#[test]
fn a_sleeper_falls_when_its_tile_or_value_is_dug_out() {
    let (mut sim, layer) =
        with_map(map_of(row(1, 0..3, ROCK).chain(row(9, 0..3, ROCK))).with_values([(ivec2(1, 5), 1)]));
    let ball = drop_at(&mut sim, vec2(24.0, 0.0), Vec2::ZERO, Collider::circle(4.0));
    run(&mut sim, 200);
    assert_near(place(&sim, ball), vec2(24.0, 12.0), 0.3);
    TileCells::of_mut(sim.world_mut(), layer).unwrap().set_tile(ivec2(1, 1), None);
    run(&mut sim, 200);
    assert_near(place(&sim, ball), vec2(24.0, 76.0), 0.3);
    TileCells::of_mut(sim.world_mut(), layer).unwrap().set_value(ivec2(1, 5), 0);
    run(&mut sim, 200);
    assert_near(place(&sim, ball), vec2(24.0, 140.0), 0.3);
}

#[test]
fn edits_show_in_diffs_by_cell_and_leave_no_trace_when_undone() {
    let (mut sim, layer) = with_map(map_of(row(1, 0..3, Tile::new(7))));
    let mut untouched = sim.clone();
    let mut set = |tile| {
        TileCells::of_mut(sim.world_mut(), layer).unwrap().set_tile(ivec2(2, 1), tile);
        [&mut sim, &mut untouched].into_iter().for_each(|sim| run(sim, 1));
        let [a, b] = [&sim, &untouched].map(|sim| sim.world().to_value().unwrap());
        diff_values(&a, &b, Exactness::Logical).into_iter().map(|difference| difference.path).collect::<Vec<_>>()
    };
    assert_eq!(set(Tile::new(8)), [r#"tile_layer.tiles["2,1"]"#]);
    assert!(set(Tile::new(7)).is_empty());
}

#[test]
fn edits_and_their_colliders_survive_any_restore() {
    fn build(mut commands: Commands) {
        let map = map_of(row(1, 0..20, ROCK).chain(row(2, 0..20, RAMP)).chain(row(3, 0..20, ROCK)));
        commands.spawn((Name::new("ground"), Transform::IDENTITY, map));
        commands.spawn((Transform::at(vec2(56.0, 11.0)), Body::dynamic(), Collider::circle(4.0)));
    }
    fn dig(time: Time, mut layers: TileLayersMut) {
        let mut ground = layers.find_mut("ground").unwrap();
        ground.set_tile(ivec2(time.tick() as i32, 1), None);
        ground.set_value(ivec2(time.tick() as i32, 7), 1);
    }
    assert_survives_any_restore(&blank().startup(build).system(dig), 20);
}

#[test]
fn a_large_layer_has_colliders_only_near_bodies() {
    let floor = TileGrid::from_fn(uvec2(8000, 2), |cell| (cell.y == 1).then_some(ROCK));
    let (mut sim, _) = with_map(map_of([]).with_tiles(floor));
    assert!(colliders(&sim).is_empty());
    let slider = drop_at(&mut sim, vec2(64_000.0, 10.0), vec2(900.0, 0.0), Collider::rect(12.0, 12.0));
    for _ in 0..300 {
        run(&mut sim, 1);
        assert_eq!(colliders(&sim).len(), 7);
        assert!((place(&sim, slider).y - 10.0).abs() < 0.5, "it hopped at {}", place(&sim, slider));
    }
    assert_near(place(&sim, slider), vec2(68_500.0, 10.0), 3.0);
}
