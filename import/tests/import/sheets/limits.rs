use super::builder::*;
use super::*;
use crate::memory::peak;

#[test]
fn a_small_aseprite_file_that_claims_much_is_refused_before_the_memory_is_spent() {
    let one = |chunk| file([1, 1], 32, 0, &[vec![layer(PLAIN), chunk]]);
    let nested = (0..100).map(|level| layer(Layer { kind: GROUP, level, ..PLAIN })).collect();
    for (bytes, cause) in [
        (file([20_000, 1], 32, 0, &[vec![]]), "past the limits of an image"),
        (file([16_000, 16_000], 32, 0, &[vec![]]), "past the limits of an image"),
        (file([4000, 4000], 32, 0, &vec![vec![]; 1000]), "1000 frames of 4000×4000 are past the limits"),
        (one(on(0).packed([65_535; 2], &[0], 1)), "more than the limit of 256 MiB"),
        (one(on(0).packed([8000; 2], &[0], 1)), "too short to hold 256000000 bytes"),
        (one(on(0).tiles([8000; 2], &[0])), "too short to hold 256000000 bytes"),
        (one(tileset([65_535; 2], u32::MAX, Some(&[0]))), "more than the limit of 256 MiB"),
        (one(on(0).packed([1, 1], &vec![0; 8 << 20], 1)), "do not unpack to the 4 bytes of its size"),
        (file([1, 1], 32, 0, &[nested]), "nested more than 64 deep"),
    ] {
        let files = Files::embedded(&[]).with_file("a.ase", bytes);
        let (message, held) = peak(|| files.image("a.ase").unwrap_err().to_string());
        assert!(message.contains(cause) && held < 1 << 20, "{held}: {message}");
    }
}

#[test]
fn a_small_atlas_that_claims_much_is_refused_before_the_memory_is_spent() {
    for (files, cause) in [
        (edited(r#""repeat": "3""#, r#""repeat": "4000000000""#), "come to over 1000000 frames"),
        (edited(r#"{"w": 8"#, r#"{"w": 99999"#), "expected at most 16384 pixels"),
        (edited(r#""to": 2"#, r#""to": 4000000000"#), "there is no frame 4000000000"),
        (files("[".repeat(100_000)), "nested more than 64 deep"),
    ] {
        let (message, held) = peak(|| refusal(&files));
        assert!(message.contains(cause) && held < 1 << 20, "{held}: {message}");
    }
}

#[test]
fn an_atlas_ten_times_the_size_takes_about_ten_times_the_memory() {
    let held = |count: u32| {
        let frame = |n| format!(r#""f{n}.png": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
        let frames = (0..count).map(frame).collect::<Vec<_>>().join(",");
        let files = files(format!(r#"{{"frames": {{{frames}}}, "meta": {{"image": "packed.png"}}}}"#));
        peak(|| assert_eq!(sheet(&files, "art/a.json").frame_count(), Some(count))).1
    };
    assert!(held(5000) <= 12 * held(500));
}

#[test]
fn a_level_cannot_multiply_a_sheet_file_without_end() {
    let sheets = (0..2000).map(|n| format!(r#""{n}": {{"url": "art/a.json"}}"#)).collect::<Vec<_>>().join(",");
    let level = format!(r#"{{"version": 1, "type": "level", "assets": {{"spritesheets": {{{sheets}}}}}}}"#);
    let files = edited(r#""repeat": "3""#, r#""repeat": "20000""#).with_file("level.json", level.into_bytes());
    let (message, held) = peak(|| Sim::new(&game(&files, UVec2::ONE).scene("level.json"), 0).unwrap_err().to_string());
    assert!(message.contains("the limit of 1000000 frames") && held < 128 << 20, "{held}: {message:.300}");
}
