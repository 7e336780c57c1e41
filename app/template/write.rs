//! Writes out the game in this folder, for `verbatick new`. Its replay and its golden frame are made afresh, so they
//! are always this engine's.

use std::path::Path;

use verbatick::prelude::*;
use verbatick::replay::write_atomically;
use verbatick::{BackendChoice, Renderer};

use crate::game::{Hero, Progress, game};

/// Each file's place in a game, and its content.
macro_rules! files {
    ($include:ident: $($file:literal $(as $place:literal)?),+ $(,)?) => {
        [$(([$($place,)? $file][0], $include!($file))),+]
    };
}

/// `engine` is the TOML that says where the crate `verbatick` is.
pub(crate) fn write_game(folder: &Path, name: &str, engine: &str) -> TestResult {
    // Under their own names these would apply to this repository, and cargo would not package the folder.
    let texts = files![include_str:
        "Cargo.toml.in" as "Cargo.toml", "gitignore" as ".gitignore", "gitattributes" as ".gitattributes",
        "ci.yml" as ".github/workflows/ci.yml",
        "README.md", "build.rs", "clippy.toml", "rustfmt.toml",
        "src/main.rs", "src/lib.rs", "src/hero.rs", "src/look.rs", "src/stars.rs",
        "tests/lints.rs", "tests/play.rs", "tests/replays.rs",
    ];
    for (file, text) in texts {
        // Apart, so that nothing in the name or the engine's place is replaced in its turn.
        let parts = text.split("ENGINE").map(|part| part.replace("template/assets", "assets").replace("starter", name));
        write_atomically(folder.join(file), parts.collect::<Vec<_>>().join(engine).as_bytes())?;
    }
    for (file, bytes) in ASSETS {
        write_atomically(folder.join("assets").join(file), bytes)?;
    }

    let game = game().named(name.to_owned().leak()).assets(Files::folder(folder.join("assets")));
    let mut play = Harness::new(game, Seed(0))?;
    let sim = play.wait(30)?.sim();
    let frame = Renderer::new(sim, BackendChoice::Software)?.render(sim, 0, sim.view_size().as_uvec2())?;
    write_atomically(folder.join("tests/golden/start.png"), &frame.to_png())?;
    win(&mut play)?;
    play.write_replay(folder.join("replays/win.replay"))
}

const ASSETS: &[(&str, &[u8])] = verbatick::__files_under!("template/assets");

/// It leaves room for error, so that the replay still wins after a little tuning.
fn win(play: &mut Harness) -> TestResult {
    let hero = |world: &World| {
        let (entity, _, at) = world.query::<(Entity, &Hero, &Transform)>().single().expect("there is one hero");
        (at.position.x, Physics::of(world).ground(entity).is_some())
    };
    for (from, to) in [(270.0, 430.0), (470.0, 530.0), (510.0, 410.0), (366.0, 250.0)] {
        let way = if to > from { 1.0 } else { -1.0 };
        play.hold("move", way).until(300, |world| (hero(world).0 - from) * way >= 0.0)?;
        play.hold("jump", 1.0).until(300, |world| (hero(world).0 - to) * way >= 0.0)?;
        play.release("move").until(300, |world| hero(world).1)?.release("jump").wait(15)?;
    }
    play.until(60, |world| world.resource::<Progress>().won)?.wait(45)?;
    Ok(())
}
