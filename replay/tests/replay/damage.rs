use twox_hash::XxHash3_64;
use verbatick_core::Sim;
use verbatick_replay::*;

use crate::{monkey_inputs, open, recorded, rink};

/// As if the recording had never been finished.
fn unsealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[12..24].fill(0);
    bytes
}

/// Appends a record as docs/formats.md lays it out.
pub(crate) fn append(bytes: &mut Vec<u8>, tag: u16, length: u32, payload: &[u8]) {
    let start = bytes.len();
    let check = |bytes: &[u8]| XxHash3_64::oneshot_with_seed(start as u64, &bytes[start..]).to_le_bytes();
    bytes.extend(tag.to_le_bytes().into_iter().chain(length.to_le_bytes()));
    bytes.extend(&check(bytes)[..2]);
    bytes.extend(payload);
    bytes.extend(&check(bytes)[..4]);
}

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes("a.replay", bytes).unwrap_err().to_string()
}

#[test]
fn any_flipped_bit_or_cut_in_a_finished_file_is_refused() {
    let replay = recorded(&monkey_inputs(70), None);
    let save = Save::of(&Sim::new(&rink(), 0).unwrap()).unwrap().to_bytes().unwrap();
    let opens = |bytes: &[u8]| Replay::from_bytes("a", bytes).is_ok() || Save::from_bytes("a", bytes).is_ok();
    for mut bytes in [replay, save] {
        assert!(opens(&bytes) && !opens(&[&bytes[..], &[0]].concat()));
        for at in 0..bytes.len() {
            assert!(!opens(&bytes[..at]), "cut at {at}");
            bytes[at] ^= 1 << (at % 8);
            assert!(!opens(&bytes), "flipped at {at}");
            bytes[at] ^= 1 << (at % 8);
        }
    }
}

#[test]
fn an_unfinished_file_cut_anywhere_plays_up_to_its_last_whole_record() {
    let bytes = unsealed(recorded(&monkey_inputs(200), None));
    let mut ends = Vec::new();
    for replay in (0..=bytes.len()).filter_map(|length| Replay::from_bytes("a", &bytes[..length]).ok()) {
        if ends.last() != Some(&replay.last_tick()) {
            assert!(!replay.is_finished() && verify(&rink(), &replay, Checks::All, &mut |_| {}).unwrap().passed());
            ends.push(replay.last_tick());
        }
    }
    assert!([0, 60, 120, 180, 200].iter().all(|second| ends.contains(second)), "{ends:?}");
}

#[test]
fn records_of_a_later_engine_are_skipped_or_refused_as_their_tags_say() {
    let base = unsealed(recorded(&monkey_inputs(10), None));
    let with = |tag, length, payload: &[u8]| {
        let mut bytes = base.clone();
        append(&mut bytes, tag, length, payload);
        bytes
    };
    let skippable = open(&with(0x8001, 2, b"hi"));
    assert!(verify(&rink(), &skippable, Checks::All, &mut |_| {}).unwrap().passed());
    let blessed = bless(&rink().gravity(verbatick_math::Vec2::ZERO), &skippable, "unused", &[]);
    assert!(blessed.unwrap_err().to_string().contains("blessing would lose"));

    assert!(refusal(&with(99, 2, b"hi")).ends_with("needs a newer engine"));
    assert!(refusal(&with(2, u32::MAX, b"")).ends_with("claims 4294967295 bytes; the limit is 1 GiB"));
    assert!(refusal(&with(2, 8, &[0xff; 8])).contains(&format!("at byte {}: a bad record", base.len())));

    for edits in [&[0xff; 16][..], &[&[0; 8][..], &1_u64.to_le_bytes(), &[99, 0, 0, 0]].concat(), &[]] {
        assert!(refusal(&with(15, edits.len() as u32, edits)).contains("a bad record"));
    }

    let mut newer = base.clone();
    newer[8] = 2;
    assert_eq!(refusal(&newer), "a.replay: at byte 8: replay format version 2; this engine reads version 1");
}

#[test]
fn another_simulation_version_opens_and_is_given_as_the_reason() {
    let bytes = unsealed(recorded(&monkey_inputs(100), Some(5)));
    let length = u32::from_le_bytes(bytes[26..30].try_into().unwrap());
    let mut header = bytes[32..][..length as usize].to_vec();
    // After two texts: the game's name and the engine's version.
    let version_at = 8 + "rink".len() + 8 + env!("CARGO_PKG_VERSION").len();
    header[version_at] = 77;
    *header.last_mut().unwrap() ^= 1;
    let mut old = bytes[..24].to_vec();
    append(&mut old, 1, length, &header);
    old.extend(&bytes[old.len()..]);

    let (replay, folder) = (open(&old), tempfile::tempdir().unwrap());
    let report = verify(&rink(), &replay, Checks::All, &mut |_| {}).unwrap().report(&replay);
    assert!(report.contains("simulation version 77") && report.contains("`bless` renews them"), "{report}");
    let path = folder.path().join("a.replay");
    assert_eq!(bless(&rink(), &replay, &path, &[]).unwrap(), Blessing::Renewed);
    assert_eq!(std::fs::read(path).unwrap(), recorded(&monkey_inputs(100), Some(5)));
}

#[test]
fn a_compression_bomb_is_refused_and_an_honest_state_as_plain_is_not() {
    let mut bytes = unsealed(recorded(&monkey_inputs(10), None));
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![0; 20 << 20], 1);
    append(&mut bytes, 4, bomb.len() as u32, &bomb);
    assert!(open(&bytes).checkpoint(10).unwrap_err().to_string().contains("more than its size allows"));

    let mut sim = Sim::new(&rink(), 0).unwrap();
    sim.world_mut().resource_mut::<crate::Tally>().typed = "a".repeat(20 << 20);
    Save::from_bytes("plain", &Save::of(&sim).unwrap().to_bytes().unwrap()).unwrap();
}
