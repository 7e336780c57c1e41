use std::collections::BTreeMap;

use verbatick::ecs::{Value, from_value};
use verbatick::prelude::*;
use verbatick::replay::{Checks, verify};
use verbatick::{Failure, PadButton, Rebind, Storage};

const FILE: &str = "records/scores.json";
const RECORD: &str = include_str!("fixtures/v1-record.json");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Scores {
    best: u32,
    holder: String,
    times: BTreeMap<u8, f32>,
}

fn game_storing(name: &'static str) -> Game {
    let score = |input: Input, mut scores: ResMut<Scores>| scores.best += u32::from(input.pressed("score"));
    Game::new("arcade", 32, 8).button("score", Key::Space).stored::<Scores>(name).system(score)
}

fn start(storage: &Storage) -> Result<Harness, Failure> {
    Harness::with_storage(game_storing("scores"), Seed(0), storage)
}

fn holding(file: &str, bytes: impl AsRef<[u8]>) -> Result<Storage, Failure> {
    let storage = Storage::in_memory();
    storage.write(file, bytes).map(|()| storage)
}

fn text(storage: &Storage, file: &str) -> String {
    String::from_utf8(storage.read(file).unwrap().unwrap_or_default()).unwrap()
}

fn best(play: &Harness) -> u32 {
    play.resource::<Scores>().best
}

#[track_caller]
fn assert_reported(storage: &Storage, words: &str) {
    assert!(matches!(storage.problems().as_slice(), [only] if only.contains(words)), "{:?}", storage.problems());
}

#[test]
fn a_record_reaches_the_next_run_whose_replay_needs_no_storage() -> TestResult {
    let mut first = Harness::new(game_storing("scores"), Seed(0))?;
    assert_eq!(first.wait(5)?.storage().read(FILE)?, None);
    first.press("score")?.press("score")?;

    let mut second = start(first.storage())?;
    assert_eq!(best(second.press("score")?), 3);
    assert!(verify(&game_storing("scores"), &second.replay()?, Checks::All, &mut |_| {})?.passed());
    second.audit()?;
    assert_eq!(best(&start(first.storage())?), 3);
    Ok(())
}

#[test]
fn the_fixture_is_read_however_an_editor_saves_it_and_is_written_alike() -> TestResult {
    let windows = format!("\u{feff}{}", RECORD.replace('\n', "\r\n"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let reordered =
        r#"{"value": {"times": {"3": 125e-1}, "holder": "Zo\u00eb", "best": 41.0}, "version": 1.0, "format": 1}"#;
    let forms: [Vec<u8>; 6] = [
        RECORD.into(),
        windows.clone().into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(RECORD, u16::to_le_bytes),
        reordered.into(),
    ];
    for form in forms {
        let storage = holding(FILE, form)?;
        start(&storage)?.press("score")?;
        assert_eq!((text(&storage, FILE), storage.problems()), (RECORD.replace("41", "42"), vec![]));
    }
    Ok(())
}

#[test]
fn a_damaged_file_is_set_aside_and_reported() -> TestResult {
    let folder = tempfile::tempdir()?;
    let cases = [
        (String::new(), "EOF while parsing a value at line 1 column 0"),
        (RECORD.replace("12.5", "12.5,"), "trailing comma at line 9"),
        (RECORD.replace("41", "-1"), "value.best: expected a whole number"),
        (RECORD.replace("best", "bset"), "value.bset: unknown field"),
        (RECORD.replace("\"version\": 1", "\"version\": 0"), "its version is 0"),
        (RECORD.replace("41", &"[".repeat(100_000)), "recursion limit exceeded"),
        ("[1, 1, {}]".into(), "it has no \"format\""),
    ];
    for (number, (damaged, cause)) in (1..).zip(cases) {
        let (storage, aside) = (Storage::in_folder(folder.path()), format!("records/scores.damaged-{number}.json"));
        storage.write(FILE, &damaged)?;
        assert_eq!(best(start(&storage)?.press("score")?), 1);
        assert_reported(&storage, &format!("scores.json: {cause}"));
        assert_reported(&storage, &aside["records/".len()..]);
        assert_eq!((text(&storage, &aside), best(&start(&storage)?)), (damaged, 1));
    }
    Ok(())
}

#[test]
fn a_file_from_a_newer_build_is_left_alone_even_if_it_comes_during_the_run() -> TestResult {
    for newer in [RECORD.replace("\"version\": 1", "\"version\": 2"), r#"{"format": 2, "other": []}"#.into()] {
        for comes_late in [false, true] {
            let storage = if comes_late { Storage::in_memory() } else { holding(FILE, &newer)? };
            let mut play = start(&storage)?;
            storage.write(FILE, &newer)?;
            assert_eq!(best(play.press("score")?.press("score")?), 2);
            assert_reported(&storage, "is 2, and this build has 1; it is left as it is");
            assert_eq!(text(&storage, FILE), newer);
        }
    }
    Ok(())
}

#[test]
fn an_old_file_is_found_under_its_old_name_and_migrated() -> TestResult {
    let storage = holding("records/top.json", r#"{"format": 1, "version": 1, "value": 7}"#)?;
    let upgrade = |old: Value| Ok(Value::record([("best", Value::UInt(from_value(&old)?))]));
    let game = game_storing("scores").renamed("top", "scores").migration("scores", upgrade);
    for expected in [8, 9] {
        assert_eq!(best(Harness::with_storage(game.clone(), Seed(0), &storage)?.press("score")?), expected);
    }
    assert!(text(&storage, FILE).contains("\"version\": 2") && storage.problems().is_empty());
    Ok(())
}

#[test]
fn of_two_copies_neither_loses_what_the_other_wrote() -> TestResult {
    let storage = holding(FILE, RECORD)?;
    let (mut first, mut second) = (start(&storage)?, start(&storage)?);
    first.press("score")?.press("score")?.press("score")?;
    second.press("score")?.press("score")?;
    assert_reported(&storage, "changed by something else");
    let files = [FILE, "records/scores.other-1.json"].map(|file| text(&storage, file));
    assert_eq!(files, ["43", "44"].map(|best| RECORD.replace("41", best)));
    Ok(())
}

#[test]
fn a_write_that_fails_is_reported_once_and_made_when_it_can_be() -> TestResult {
    let folder = tempfile::tempdir()?;
    let (storage, obstacle) = (Storage::in_folder(folder.path()), folder.path().join("records"));
    std::fs::write(&obstacle, "")?;
    let mut play = start(&storage)?;
    play.press("score")?.press("score")?;
    assert_reported(&storage, "the change is not stored yet");
    std::fs::remove_file(obstacle)?;
    play.wait(1)?;
    assert_eq!(best(&start(&storage)?), 2);
    Ok(())
}

#[test]
fn a_record_that_could_not_be_read_back_does_not_replace_a_good_one() -> TestResult {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Huge(u128);
    let good = r#"{"format": 1, "version": 1, "value": 5}"#;
    let storage = holding("records/huge.json", good)?;
    let game = Game::new("arcade", 32, 8).stored::<Huge>("huge").system(|mut huge: ResMut<Huge>| huge.0 = u128::MAX);
    Harness::with_storage(game, Seed(0), &storage)?.wait(1)?;
    assert_reported(&storage, "not written, since it could not be read back");
    assert_eq!(text(&storage, "records/huge.json"), good);
    Ok(())
}

#[test]
fn what_cannot_be_read_is_not_replaced() -> TestResult {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir_all(folder.path().join(FILE))?;
    let storage = Storage::in_folder(folder.path());
    start(&storage)?.press("score")?;
    assert_reported(&storage, "this is a folder, not a file; it is left as it is");
    Ok(())
}

#[test]
fn bindings_are_stored_as_in_the_fixture_and_work_in_the_next_run() -> TestResult {
    let fixture = include_str!("fixtures/v1-bindings.json");
    let mut first = start(&Storage::in_memory())?;
    first.devices().rebind(Rebind::next("score"))?;
    first.devices().press_pad(1, PadButton::North, 1.0);
    first.devices().rebind(Rebind::next("score"))?;
    [Key::ShiftLeft, Key::PageUp].into_iter().for_each(|key| first.devices().press(key));
    assert_eq!(text(first.wait(1)?.storage(), "bindings.json"), fixture);

    let mut second = start(first.storage())?;
    second.devices().press(Key::Space);
    assert_eq!(best(second.wait(2)?), 0);
    [Key::ShiftRight, Key::PageUp].into_iter().for_each(|key| second.devices().press(key));
    assert_eq!(best(second.wait(2)?), 1);
    second.audit()?;

    let misspelt = holding("bindings.json", fixture.replace("North", "Nroth"))?;
    start(&misspelt)?;
    assert_reported(&misspelt, r#"no control "Pad Nroth"; did you mean "Pad North"?"#);
    Ok(())
}
