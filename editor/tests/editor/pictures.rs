//! Golden frames of the editor.

use std::path::Path;

use verbatick_backend::{Tolerance, compare, render};
use verbatick_backend_software::SoftwareBackend;
use verbatick_draw::Image;
use verbatick_editor::Driver;
use verbatick_import::decode_image;

pub(crate) fn picture(driver: &mut Driver) -> Image {
    let list = driver.editor.draw();
    render(&mut SoftwareBackend::new(), &list, driver.editor.images(), list.view_size.as_uvec2()).unwrap()
}

/// Compares the window with `tests/golden/NAME.png`, or with `VERBATICK_ACCEPT=1` writes that.
///
/// egui rasterises its glyphs with whatever SIMD the CPU has, so their edges may differ as filtered pixels do.
#[track_caller]
pub(crate) fn golden(driver: &mut Driver, name: &str) {
    golden_image(&picture(driver), name);
}

/// As [`golden`], for a part of the window.
#[track_caller]
pub(crate) fn golden_image(actual: &Image, name: &str) {
    let file = format!("{name}.png");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(&file);
    let expected = std::fs::read(&path).ok().map(|bytes| decode_image(&file, &bytes).unwrap());
    let fault = match expected.map(|expected| compare(&expected, actual, Tolerance::Filtered)) {
        Some(Ok(_)) => return,
        Some(Err(mismatch)) => mismatch.to_string(),
        None => "it is missing".into(),
    };
    let accepts = std::env::var_os("VERBATICK_ACCEPT").is_some_and(|value| value == "1");
    let kept = if accepts { path.clone() } else { Path::new(env!("CARGO_TARGET_TMPDIR")).join(file) };
    verbatick_replay::write_atomically(&kept, &actual.to_png()).unwrap();
    assert!(accepts, "{}: {fault}; the actual frame is {}", path.display(), kept.display());
}
