//! A small game with a level in a folder of its own.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use verbatick_core::{Game, Input, Key, Launch, Transform};
use verbatick_draw::Color;
use verbatick_ecs::{Entity, Query, With};
use verbatick_editor::{Driver, Editor};
use verbatick_import::Files;
use verbatick_math::Vec2;

pub(crate) const LEVEL: &str = r##"{
  "version": 1,
  "type": "level",
  "world": {"width": 640, "height": 360, "gravity": {"x": 0, "y": 600}},
  "prefabs": {
    "floor": {"physics": {"bodyType": "static"}, "components": {"sprite": {"tint": "#5b8c5a", "size": [480, 32]}}},
    "crate": {"physics": {"bodyType": "dynamic"}, "components": {"sprite": {"tint": "#d9a066", "size": [32, 32]}}},
    "walker": {"components": {"health": {"current": 7}, "sprite": {"tint": "#5fcde4", "size": [24, 40]}}}
  },
  "layers": [
    {
      "name": "things",
      "objects": [
        {"id": "floor", "prefab": "floor", "x": 320, "y": 320, "width": 480, "height": 32},
        {"id": "box", "prefab": "crate", "x": 400, "y": 96},
        {"id": "hero", "prefab": "walker", "x": 160, "y": 284}
      ]
    }
  ]
}
"##;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Health {
    pub(crate) current: u32,
}

fn walk(walkers: Query<&mut Transform, With<Health>>, input: Input) {
    walkers.into_iter().for_each(|walker| walker.position.x += 2.0 * input.axis("move"));
}

/// The folder that holds `level.json`.
pub(crate) struct Yard(pub(crate) TempDir);

impl Yard {
    pub(crate) fn new() -> Self {
        Self::with_level(LEVEL)
    }

    pub(crate) fn with_level(text: &str) -> Self {
        let yard = Self(tempfile::tempdir().unwrap());
        std::fs::write(yard.level(), text).unwrap();
        yard
    }

    pub(crate) fn level(&self) -> PathBuf {
        self.0.path().join("level.json")
    }

    pub(crate) fn text(&self) -> String {
        std::fs::read_to_string(self.level()).unwrap()
    }

    pub(crate) fn game(&self) -> Game {
        let game = Game::new("yard", 640, 360).background(Color::hex(0x2b3a55)).assets(Files::folder(self.0.path()));
        let game = game.scene("level.json").component_with_defaults::<Health>("health");
        game.axis("move", Key::Left, Key::Right).system(walk)
    }

    pub(crate) fn edit(&self) -> Driver {
        edit(self.game())
    }
}

pub(crate) fn edit(game: Game) -> Driver {
    Driver::new(Editor::new(game, Launch::new(1)).unwrap())
}

pub(crate) fn named(driver: &Driver, name: &str) -> Entity {
    driver.world().find(name).unwrap_or_else(|| panic!("no entity is called {name:?}"))
}

pub(crate) fn position(driver: &Driver, name: &str) -> Vec2 {
    driver.world().get::<Transform>(named(driver, name)).unwrap().position
}

pub(crate) fn select(driver: &mut Driver, name: &str) {
    driver.click(&row(driver, name));
}

/// The landmark of an entity's row in the hierarchy.
pub(crate) fn row(driver: &Driver, name: &str) -> String {
    format!("row {}", named(driver, name))
}

pub(crate) fn hash(driver: &Driver) -> u64 {
    driver.world().hash_exact().unwrap()
}
