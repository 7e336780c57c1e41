//! The viewport, and the saving of what is done in it.

mod cameras;
mod gizmos;
mod handles;
mod keeping;
mod picking;

use std::path::Path;

use serde::{Deserialize, Serialize};
use verbatick_core::{Camera, Collider, FromScene, Game, MouseButton};
use verbatick_draw::Color;
use verbatick_ecs::{Component, Entity};
use verbatick_editor::Driver;
use verbatick_import::Files;
use verbatick_math::Vec2;

use crate::yard::{Yard, edit, named};

/// One of each kind of thing that has handles or a marker.
const WORKSHOP: &str = r##"{
  "version": 1,
  "type": "level",
  "world": {"width": 640, "height": 360},
  "prefabs": {
    "slab": {"physics": {"bodyType": "static"}, "components": {"sprite": {"tint": "#5b8c5a", "size": [32, 32]}}},
    "ball": {"physics": {"bodyType": "static", "shape": "circle"}},
    "pill": {"physics": {"bodyType": "static", "shape": "capsule"}},
    "ramp": {"physics": {"bodyType": "static", "shape": "polygon", "points": [{"x": -40, "y": 30}, {"x": 40, "y": 30}, {"x": 40, "y": -30}]}},
    "zone": {"physics": {"bodyType": "static", "isSensor": true}},
    "lamp": {"children": [{"id": "bulb", "y": -20, "components": {"sprite": {"tint": "#ffe066", "size": [16, 16]}}}]}
  },
  "layers": [
    {
      "objects": [
        {"id": "over", "x": 70, "y": 60, "components": {"sprite": {"tint": "#ff0000", "size": [40, 40], "depth": 1}}},
        {"id": "under", "x": 90, "y": 70, "components": {"sprite": {"tint": "#0000ff", "size": [60, 40]}}},
        {"id": "slab", "prefab": "slab", "x": 208, "y": 80},
        {"id": "ball", "prefab": "ball", "x": 320, "y": 70, "width": 60},
        {"id": "pill", "prefab": "pill", "x": 420, "y": 70, "width": 30, "height": 70},
        {"id": "ramp", "prefab": "ramp", "x": 540, "y": 70},
        {"id": "lift", "prefab": "slab", "x": 80, "y": 200, "properties": {"path": {"points": [{"x": 80, "y": 200}, {"x": 240, "y": 200}]}}},
        {"id": "exit", "prefab": "zone", "x": 580, "y": 290, "width": 60, "height": 90, "properties": {"triggers": "done"}},
        {"id": "lamp", "prefab": "lamp", "x": 200, "y": 320},
        {"id": "start", "x": 60, "y": 310, "components": {}},
        {"id": "arm", "x": 400, "y": 180, "angle": 1.5707964, "components": {"transform": {"scale": [2, 2]}}, "children": [
          {"id": "hand", "x": 40, "components": {"sprite": {"tint": "#d9a066", "size": [20, 10]}}}
        ]}
      ]
    }
  ]
}
"##;

fn workshop() -> (Yard, Driver) {
    let yard = Yard::with_level(WORKSHOP);
    let driver = yard.edit();
    (yard, driver)
}

/// What an actor works out from where its object is, and from its properties.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Home {
    place: Vec2,
    jump: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rules {
    lives: u32,
    /// The coins' actor counts them.
    coins: u32,
    boss: Option<Entity>,
}

/// A copy of the platformer's first level, and its pictures.
fn hills() -> Yard {
    let (yard, assets) = (Yard::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/assets/platformer"));
    for entry in assets.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), yard.0.path().join(entry.file_name())).unwrap();
    }
    std::fs::copy(assets.join("level1.json"), yard.level()).unwrap();
    yard
}

/// Its actors do as the platformer's.
fn hills_game(yard: &Yard) -> Game {
    let game = Game::new("hills", 960, 540).background(Color::hex(0x8fd3f4)).assets(Files::folder(yard.0.path()));
    let game = game.scene("level.json").component::<Home>("home").resource::<Rules>("rules");
    game.actor("Coin", |coin| coin.world().resource_mut::<Rules>().coins += 1)
        .actor("Bee", |bee| {
            let (place, size) = (bee.position(), bee.size());
            bee.insert_bundle((Home { place, jump: 0.0 }, Collider::circle(size.x * 0.38).sensor()));
        })
        .actor("Player", |hero| {
            let (place, size, entity) = (hero.position(), hero.size(), hero.entity());
            let jump = hero.property("jumpHeight").unwrap_or(240.0);
            hero.insert_bundle((Home { place, jump }, Collider::rect(size.x * 0.75, size.y)));
            hero.world().spawn((Camera::following(entity), FromScene::default()));
        })
}

fn edit_hills(yard: &Yard) -> Driver {
    edit(hills_game(yard))
}

fn get<T: Component>(driver: &Driver, name: &str) -> T {
    driver.world().get::<T>(named(driver, name)).unwrap().clone()
}

fn selected(driver: &Driver) -> Vec<&str> {
    driver.selected().into_iter().map(|entity| driver.world().name(entity).unwrap_or_default()).collect()
}

/// The pointer's acts, at places in the world.
trait InWorld {
    fn click_on(&mut self, x: f32, y: f32) -> &mut Self;
    fn drag_from(&mut self, place: Vec2, by: Vec2) -> &mut Self;
    /// Drags a handle so far.
    fn pull(&mut self, handle: &str, by: Vec2) -> &mut Self;
    fn right_click(&mut self, name: &str) -> &mut Self;
}

impl InWorld for Driver {
    fn click_on(&mut self, x: f32, y: f32) -> &mut Self {
        self.click_at(self.pixel_of(Vec2::new(x, y)))
    }

    fn drag_from(&mut self, place: Vec2, by: Vec2) -> &mut Self {
        self.drag(self.pixel_of(place), self.pixel_of(place + by))
    }

    #[track_caller]
    fn pull(&mut self, handle: &str, by: Vec2) -> &mut Self {
        let from = self.find(handle).center();
        self.drag(from, from + self.pixel_of(by) - self.pixel_of(Vec2::ZERO))
    }

    #[track_caller]
    fn right_click(&mut self, name: &str) -> &mut Self {
        self.point_at(self.find(name).center()).tap(MouseButton::Right)
    }
}
