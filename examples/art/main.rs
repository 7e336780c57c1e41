//! Makes the images and sounds of the examples and of a new game: `cargo run --example make-art`.

mod bricks;
mod harbour;
mod kitchen;
mod letters;
mod maze;
mod platformer;
mod shooter;
mod starter;
mod synth;
mod widgets;

use std::path::Path;

/// Each file's name and bytes.
type Made = Vec<(&'static str, Vec<u8>)>;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = [
        ("platformer", platformer::files()),
        ("harbour", vec![("reed.png", harbour::reed()?.to_png())]),
        ("maze", maze::files()),
        ("shooter", shooter::files()),
        ("bricks", bricks::files()),
        ("kitchen", kitchen::files()),
        ("widgets", widgets::files()),
    ];
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let examples = games.map(|(game, files)| (package.join("assets").join(game), files));
    for (folder, files) in examples.into_iter().chain([(package.join("../app/template/assets"), starter::files())]) {
        std::fs::create_dir_all(&folder)?;
        for (name, bytes) in files {
            verbatick::replay::write_atomically(folder.join(name), &bytes)?;
        }
    }
    Ok(())
}
