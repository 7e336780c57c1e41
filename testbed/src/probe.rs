use verbatick::replay::{Checks, Playback, Replay, verify};
use verbatick::{AssetSource, BackendChoice, Failure, Files, Renderer};

const REPLAYS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/replays.rs"));

macro_rules! fixtures {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../import/tests/import/", $name)))),*]
    };
}

const IMAGES: &[(&str, &[u8])] = fixtures![
    "images/files/plain.jpg",
    "images/files/halved.jpg",
    "images/files/progressive.jpg",
    "images/files/grey.jpg",
    "images/files/cmyk.jpg",
    "images/files/turned7.jpg",
    "images/files/lossless.webp",
    "images/files/lossy.webp",
    "images/files/alpha.webp",
    "images/files/alpha.webp.png",
    "images/files/animated.webp",
    "images/files/interlaced.gif",
    "sheets/files/everything.aseprite",
    "sheets/files/modes.aseprite",
];

/// Verifies every bundled replay, and gives each one's final hash and the bytes of three of its software frames; then
/// the pixels of an image of each kind.
pub fn probe() -> Result<Vec<u8>, Failure> {
    let examples = verbatick_examples::games();
    let games = [examples.clone(), crate::games("")].concat();
    let replays: Vec<_> =
        REPLAYS.iter().map(|(name, bytes)| Replay::from_bytes(name, *bytes)).collect::<Result<_, _>>()?;
    for name in examples.iter().map(|game| game.name()).chain(["gallery", "pile"]) {
        if replays.iter().all(|replay| replay.game() != name) {
            return Err(Failure::new(format!("the game {name:?} has no bundled replay")));
        }
    }

    let mut output = Vec::new();
    for replay in &replays {
        let game = games.iter().find(|game| game.name() == replay.game());
        let game = game.ok_or_else(|| Failure::new(format!("{}: its game is gone", replay.name())))?;
        let verdict = verify(game, replay, Checks::All, &mut |_| {})?;
        if !verdict.passed() {
            return Err(Failure::new(verdict.report(replay)));
        }
        output.extend(format!("{} {:x?}\n", replay.name(), verdict.final_hash).bytes());

        let mut playback = Playback::new(game, replay)?;
        let mut renderer = Renderer::new(playback.sim(), BackendChoice::Software)?;
        // At a zoom that is not whole, and between two ticks, so that every rounding is in play.
        let size = (playback.sim().view_size() * 0.77).as_uvec2();
        for third in 1..=3 {
            playback.run_to(replay.last_tick() * third / 3)?;
            output.extend(renderer.render_between(playback.sim(), 0, 0.4, size)?.pixels().as_flattened());
        }
    }
    let files = Files::embedded(IMAGES);
    for (name, _) in IMAGES {
        output.extend(files.image(name).map_err(|error| Failure::new(error.to_string()))?.pixels().as_flattened());
    }
    Ok(output)
}
