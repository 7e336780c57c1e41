//! Reads a game's files, from a folder or from the binary, and says exactly what is wrong with bad ones.
//!
//! ```
//! use verbatick_core::{Game, Sim};
//! use verbatick_import::Files;
//!
//! let level = br#"{"version": 1, "type": "level", "layers": [{"objects": [{"prefab": "coim", "x": 0, "y": 0}]}],
//!     "prefabs": {"coin": {}}}"#;
//! let game = Game::new("demo", 320, 180).assets(Files::embedded(&[("level.json", level)])).scene("level.json");
//! let message = Sim::new(&game, 0).unwrap_err().to_string();
//! assert!(message.starts_with(r#"level.json:1:68: layers[0].objects[0].prefab: no prefab "coim"; did you mean "coin"?"#));
//! ```

mod aseprite;
mod digest;
mod document;
mod files;
mod folder;
mod images;
mod json;
mod ldtk;
mod machine;
mod maps;
mod read;
mod scene;
mod sheets;
mod text;
mod tiled;
mod walk;
mod write;

pub use files::Files;
pub use images::{decode_image, has_image_signature};
pub use machine::{is_machine, parse_machine};
pub use maps::MapFile;
pub use read::{decode_font, decode_material, read_file};
pub use scene::parse_scene_beside;
pub use sheets::is_atlas;
pub use write::{WrittenScene, write_edited_scene, write_scene};
