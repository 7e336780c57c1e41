use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use verbatick_backend::{Tolerance, compare, difference_image};
use verbatick_import::{decode_image, read_file};
use verbatick_replay::write_atomically;

use super::{Harness, TestResult};
use crate::{BackendChoice, Failure, Renderer};

const ACCEPT: &str = "VERBATICK_ACCEPT";

/// # Goldens
///
/// A golden is a file under the package's `tests/golden/`. One that differs, or is missing, fails the test. Look at
/// the actual result; if it is right, run the test with `VERBATICK_ACCEPT=1`, which writes it as the golden.
impl Harness {
    /// Keeps goldens in another folder.
    pub fn golden_folder(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.golden_folder = folder.into();
        self
    }

    /// Compares the present frame, drawn in software at the game's design size, with `NAME.png`. Every byte counts.
    pub fn golden(&self, name: &str) -> TestResult {
        self.golden_at(name, self.sim.view_size().as_uvec2())
    }

    /// As [`Harness::golden`], in a window of so many pixels.
    pub fn golden_at(&self, name: &str, size: verbatick_math::UVec2) -> TestResult {
        let mut renderer = Renderer::new(&self.sim, BackendChoice::Software)?;
        renderer.set_debug_view(self.overlays.debug.view(&self.overlays.screen));
        let draw = |sim: &_| {
            renderer.render_with(sim, self.player, 1.0, size, |list| self.overlays.draw_over(list, sim, size))
        };
        let png = self.latch.showing(&mut self.sim.clone(), draw)?.to_png();
        // Both go through a file's straight alpha, so that they are rounded alike.
        let actual = decode_image("the frame", &png)?;
        self.against_golden(&format!("{name}.png"), &png, |path, golden| {
            let expected = decode_image(&path.display().to_string(), golden)?;
            compare(&expected, &actual, Tolerance::Exact).map(drop).map_err(|mismatch| {
                let difference = difference_image(&expected, &actual, Tolerance::Exact).to_png();
                Failure::new(mismatch).and(self.keep("difference", &format!("{name}.difference.png"), &difference))
            })
        })
    }

    /// Compares the whole state, as `dump` prints it, with `NAME.json`.
    pub fn golden_state(&self, name: &str) -> TestResult {
        self.golden_text(&format!("{name}.json"), self.world().to_value()?.to_json(true), check_version)
    }

    /// Compares any value, such as a resource, with `NAME.json`. Unlike the whole state, it can survive tuning.
    pub fn golden_value(&self, name: &str, value: &impl serde::Serialize) -> TestResult {
        self.golden_text(&format!("{name}.json"), verbatick_ecs::to_value(value)?.to_json(true), |_, _| Ok(()))
    }

    fn golden_text(&self, file: &str, json: String, comparable: fn(&Json, &Json) -> TestResult) -> TestResult {
        /// The most differences that a message lists.
        const LISTED: usize = 12;

        self.against_golden(file, format!("{json}\n").as_bytes(), |_, golden| {
            let parse = |bytes: &[u8]| {
                serde_json::from_slice(bytes).map_err(|error| Failure::new(format!("not JSON: {error}")))
            };
            let (golden, actual) = (parse(golden)?, parse(json.as_bytes())?);
            comparable(&golden, &actual)?;
            let mut lines = Vec::new();
            list_differences("", Some(&golden), Some(&actual), &mut lines);
            if lines.is_empty() {
                return Ok(());
            }
            let listed = lines.iter().take(LISTED).fold(Failure::new("golden != actual"), Failure::and);
            Err(listed.and(self.keep("difference", &format!("{file}.difference.txt"), lines.join("\n").as_bytes())))
        })
    }

    fn against_golden(&self, file: &str, actual: &[u8], check: impl FnOnce(&Path, &[u8]) -> TestResult) -> TestResult {
        self.check_for_mistake()?;
        let path = self.golden_folder.join(file);
        let checked =
            if path.exists() { check(&path, &read_file(&path)?) } else { Err(Failure::new("the golden is missing")) };
        let Err(why) = checked else { return Ok(()) };
        if std::env::var_os(ACCEPT).is_some_and(|value| value == "1") {
            eprintln!("accepted {}", path.display());
            return Ok(write_atomically(&path, actual)?);
        }
        let failure = self.fail(format!("{}: at tick {}: {why}", path.display(), self.sim.tick()));
        Err(failure.and(self.keep("actual", file, actual)).and(format!("if it is right, run the test with {ACCEPT}=1")))
    }
}

fn check_version(golden: &Json, actual: &Json) -> TestResult {
    match (golden["version"].as_u64(), actual["version"].as_u64()) {
        (Some(found), Some(known)) if found > known => {
            Err(Failure::new(format!("state format version {found}; this engine reads version {known}")))
        }
        _ => Ok(()),
    }
}

fn list_differences(path: &str, golden: Option<&Json>, actual: Option<&Json>, lines: &mut Vec<String>) {
    use serde_json::Value::{Array, Object};

    match (golden, actual) {
        _ if golden == actual => {}
        (Some(Object(golden)), Some(Object(actual))) => {
            for key in golden.keys().chain(actual.keys().filter(|key| !golden.contains_key(*key))) {
                list_differences(
                    format!("{path}.{key}").trim_start_matches('.'),
                    golden.get(key),
                    actual.get(key),
                    lines,
                );
            }
        }
        (Some(Array(golden)), Some(Array(actual))) => {
            for index in 0..golden.len().max(actual.len()) {
                list_differences(&format!("{path}[{index}]"), golden.get(index), actual.get(index), lines);
            }
        }
        _ => {
            let [golden, actual] = [golden, actual].map(|side| side.map_or("(absent)".into(), ToString::to_string));
            lines.push(format!("{path}   {golden:.100} != {actual:.100}"));
        }
    }
}
