//! Aseprite's own files, feature by feature.

use verbatick_import::decode_image;

use super::builder::*;
use super::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

#[track_caller]
pub(super) fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    decode_image("a.ase", file).unwrap_or_else(|error| panic!("{error}")).pixels().to_vec()
}

/// The colour of a one-pixel file.
#[track_caller]
fn colour(flags: u16, layers: &[Layer], cels: &[(Cel, [u8; 4])]) -> [u8; 4] {
    let cels = cels.iter().map(|(cel, colour)| cel.raw([1, 1], colour));
    pixels(&file([1, 1], 32, flags, &[layers.iter().copied().map(layer).chain(cels).collect()]))[0]
}

#[test]
fn hidden_and_reference_layers_and_all_in_a_hidden_group_are_left_out() {
    let (hidden_group, inner_group) =
        (Layer { flags: 0, kind: GROUP, ..PLAIN }, Layer { kind: GROUP, level: 1, ..PLAIN });
    let reference = Layer { flags: VISIBLE | REFERENCE, ..PLAIN };
    let layers =
        [PLAIN, Layer { flags: 0, ..PLAIN }, reference, hidden_group, inner_group, Layer { level: 2, ..PLAIN }, PLAIN];
    let cels = [(on(0), RED), (on(1), GREEN), (on(2), GREEN), (on(5), GREEN), (on(6), BLUE)];
    assert_eq!(colour(0, &layers, &cels[..4]), RED);
    assert_eq!(colour(0, &layers, &cels), BLUE);
}

#[test]
fn opacities_multiply_where_the_header_says_that_they_count() {
    let (half, cel) = (Layer { opacity: 128, ..PLAIN }, [(Cel { opacity: 128, ..on(0) }, RED)]);
    assert_eq!(colour(LAYER_OPACITY, &[half], &cel), [64, 0, 0, 64]);
    assert_eq!(colour(0, &[half], &cel), [128, 0, 0, 128]);

    // The group is flattened first, so the red does not show through the green.
    let layers = [Layer { kind: GROUP, ..half }, Layer { level: 1, ..PLAIN }, Layer { level: 1, ..PLAIN }];
    let cels = [(on(1), RED), (on(2), GREEN)];
    assert_eq!(colour(LAYER_OPACITY | GROUP_OPACITY, &layers, &cels), [0, 128, 0, 128]);
    assert_eq!(colour(LAYER_OPACITY, &layers, &cels), GREEN);
}

#[test]
fn a_z_index_moves_a_cel_past_that_many_layers() {
    let top = |z_index| colour(0, &[PLAIN; 3], &[(Cel { z_index, ..on(0) }, RED), (on(1), GREEN), (on(2), BLUE)]);
    assert_eq!([1, 2].map(top), [BLUE, RED]);
    assert_eq!(colour(0, &[PLAIN; 2], &[(on(0), RED), (Cel { z_index: -1, ..on(1) }, GREEN)]), RED);
}

#[test]
fn a_cel_is_cut_at_its_frames_edges() {
    let cel = |at| Cel { at, ..on(0) }.packed([2, 1], [RED, GREEN].as_flattened(), 6);
    let frames = [vec![layer(PLAIN), cel([1, 0])], vec![], vec![cel([-1, 0])], vec![cel([0, -9])]];
    assert_eq!(pixels(&file([2, 1], 32, 0, &frames)), [CLEAR, RED, CLEAR, CLEAR, GREEN, CLEAR, CLEAR, CLEAR]);
}

#[test]
fn indexed_files_follow_their_palette_from_frame_to_frame() {
    let frames = |flags| {
        let first = vec![palette(0, &[RED, GREEN]), layer(Layer { flags, ..PLAIN }), on(0).raw([2, 1], &[0, 1])];
        pixels(&file([2, 1], 8, 0, &[first, vec![palette(0, &[BLUE]), on(0).linked(0)]]))
    };
    assert_eq!(frames(VISIBLE), [RED, CLEAR, BLUE, CLEAR]);
    assert_eq!(frames(VISIBLE | BACKGROUND), [RED, GREEN, BLUE, GREEN]);

    let six_bits = part(0x0011, &[vec![1, 0, 2, 1, 63, 32, 0]]);
    assert_eq!(
        pixels(&file([1, 1], 8, 0, &[vec![six_bits, layer(PLAIN), on(0).raw([1, 1], &[2])]])),
        [[255, 130, 0, 255]]
    );
}

#[test]
fn grey_files_blend_too_but_take_the_colour_modes_as_normal() {
    let blended = |mode| {
        let cels = [on(0).raw([1, 1], &[100, 255]), on(1).raw([2, 1], &[51, 255, 200, 51])];
        pixels(&file([2, 1], 16, 0, &[[[layer(PLAIN), layer(Layer { mode, ..PLAIN })], cels].concat()]))
    };
    assert_eq!(blended(1), [[20, 20, 20, 255], [40, 40, 40, 51]]);
    assert_eq!([12, 13, 14, 15].map(|mode| blended(mode)[0]), [[51, 51, 51, 255]; 4]);
}

fn tilemap(tiles: Chunk, tile: u32) -> Vec<u8> {
    file([2, 2], 16, 0, &[vec![tiles, layer(Layer { kind: TILEMAP, ..PLAIN }), on(0).tiles([1, 1], &[tile])]])
}

#[test]
fn tiles_flip_and_turn() {
    let strip = [9, 9, 9, 9, 1, 2, 3, 4].map(|grey| [grey, 255]);
    let greys = |tile| -> Vec<_> {
        pixels(&tilemap(tileset([2, 2], 2, Some(strip.as_flattened())), tile)).iter().map(|pixel| pixel[0]).collect()
    };
    assert_eq!([0, 1, 2].map(greys), [[0; 4], [1, 2, 3, 4], [0; 4]]);
    assert_eq!([1 | FLIP_X, 1 | FLIP_Y, 1 | DIAGONAL].map(greys), [[2, 1, 4, 3], [3, 4, 1, 2], [1, 3, 2, 4]]);
    assert_eq!(greys(1 | DIAGONAL | FLIP_X), [3, 1, 4, 2], "a quarter turn clockwise");
}

#[test]
fn a_fault_is_named_with_its_place() {
    let one = |chunks| file([1, 1], 32, 0, &[chunks]);
    for (bytes, cause) in [
        (tilemap(tileset([2, 2], 2, None), 1), r#"frame 0: layer "ink": its tileset is in another file; embed it"#),
        (
            one(vec![layer(Layer { mode: 19, ..PLAIN })]),
            r#"frame 0: chunk 0: layer "ink" has the unknown blend mode 19"#,
        ),
        (one(vec![on(0).linked(0)]), "frame 0: chunk 0: a cel is on layer 0, and there are 0 layers"),
        (one(vec![layer(PLAIN), on(0).linked(0)]), "frame 0: chunk 1: a cel is linked to frame 0, which has none"),
        (file([1, 1], 24, 0, &[vec![]]), "the header: its pixels have 24 bits"),
    ] {
        let message = decode_image("a.ase", &bytes).unwrap_err().to_string();
        assert!(message.starts_with(&format!("a.ase: cannot read this Aseprite file: {cause}")), "{message}");
    }
}

/// Three frames, with a chunk of each kind.
pub(super) fn everything() -> Vec<u8> {
    let first = vec![
        palette(0, &[RED, GREEN, BLUE]),
        tileset([1, 1], 2, Some(&[0, 2])),
        layer(Layer { kind: GROUP, opacity: 51, ..PLAIN }),
        layer(Layer { level: 1, ..PLAIN }),
        layer(Layer { kind: TILEMAP, ..PLAIN }),
        tag("back", [0, 2], 1, 0),
        tag("sway", [0, 2], 2, 0),
        tag("sway back", [0, 2], 3, 0),
        tag("twice", [1, 2], 0, 2),
        tag("there and back", [0, 2], 2, 2),
        tag("stale", [1, 9], 0, 0),
        slice("hit", &[[1, 1, 0, 4, 3, 1, 1, 2, 1, 2, 3], [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]),
        part(0x2020, &[vec![0; 4]]),
        on(1).packed([1, 1], &[0], 0),
    ];
    let frames = [first, vec![on(1).linked(0), on(2).tiles([2, 1], &[0, 1])], vec![on(1).raw([2, 1], &[1, 2])]];
    file([2, 1], 8, LAYER_OPACITY | GROUP_OPACITY, &frames)
}

#[test]
fn tags_are_clips_with_their_directions_repeats_and_durations() {
    let files = Files::embedded(&[]).with_file("a.ase", everything());
    let order = |clip| order(&files, "a.ase", clip, 6);
    assert_eq!(["all", "back"].map(order), [[0, 1, 2, 0, 1, 2], [2, 1, 0, 2, 1, 0]]);
    assert_eq!(["sway", "sway back"].map(order), [[0, 1, 2, 1, 0, 1], [2, 1, 0, 1, 2, 1]]);
    assert_eq!(order("twice"), [1, 2, 1, 2]);
    assert_eq!(order("there and back"), [0, 1, 2, 1, 0]);
    assert_eq!(order("stale"), [1, 2, 1, 2, 1, 2]);
    let round = played(&files, "a.ase", "all", 18);
    assert_eq!([0, 1, 2].map(|frame| round.iter().filter(|shown| **shown == frame).count()), [3, 6, 9]);
}

#[test]
fn a_slice_holds_from_its_key_until_an_empty_one() {
    let sheet = sheet(&Files::embedded(&[]).with_file("a.ase", everything()), "a.ase");
    let [before, hit, after] = [0, 1, 2].map(|frame| sheet.slice("hit", [frame, 0]));
    let hit = hit.unwrap();
    assert_eq!((before, hit.bounds, after), (None, Rect::new(1.0, 0.0, 4.0, 3.0), None));
    assert_eq!((hit.center, hit.pivot), (Some(Rect::new(2.0, 1.0, 2.0, 1.0)), Some(vec2(3.0, 3.0))));
}

#[test]
fn a_file_is_read_whole_or_refused() {
    let (bytes, faint) = (everything(), [51, 0, 0, 51]);
    assert_eq!(pixels(&bytes), [faint, CLEAR, faint, BLUE, CLEAR, [0, 0, 51, 51]]);
    for length in 6..bytes.len() {
        let message = decode_image("a.ase", &bytes[..length]).unwrap_err().to_string();
        assert!(message.ends_with("it is cut short"), "{length}: {message}");
    }
    assert_stored("everything.aseprite", &bytes);
}

#[test]
fn repainting_keeps_the_digest_and_retiming_changes_it() {
    let digest = |colour: [u8; 4], repeats| {
        let bytes =
            file([1, 1], 32, 0, &[vec![layer(PLAIN), tag("a", [0, 0], 0, repeats), on(0).raw([1, 1], &colour)]]);
        sheet(&Files::embedded(&[]).with_file("a.ase", bytes), "a.ase").digest
    };
    assert_eq!(digest(RED, 0), digest(BLUE, 0));
    assert_ne!(digest(RED, 0), digest(RED, 2));
}

#[test]
fn many_frames_wrap_into_rows() {
    let mut frames = vec![vec![]; 5];
    (frames[0], frames[4]) = (vec![layer(PLAIN)], vec![on(0).raw([1, 1], &RED)]);
    let files = Files::embedded(&[]).with_file("a.ase", file([2000, 1], 32, 0, &frames));
    assert_eq!(sheet(&files, "a.ase").frame([4, 0]), Rect::new(0.0, 2.0, 2000.0, 1.0));
    assert_eq!(files.image("a.ase").unwrap().pixel(0, 2), RED);
}
