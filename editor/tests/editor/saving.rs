use std::fs;
use std::path::PathBuf;

use verbatick_core::{Game, Key};
use verbatick_editor::Driver;

use crate::timeline::{delete, go_to, play};
use crate::yard::{LEVEL, Yard, edit, select};

const BOX: &str = "        {\"id\": \"box\", \"prefab\": \"crate\", \"x\": 400, \"y\": 96},\n";

fn without_box(yard: &Yard) -> Driver {
    let mut driver = yard.edit();
    select(&mut driver, "box");
    driver.tap(Key::Delete);
    driver
}

fn recovery(yard: &Yard) -> PathBuf {
    yard.0.path().join(".level.json.recovery")
}

fn close(driver: &mut Driver) -> &mut Driver {
    driver.editor.ask_to_close();
    driver.wait(3)
}

#[test]
fn a_save_changes_only_what_was_edited_and_can_be_undone_past() {
    let yard = Yard::new();
    let mut driver = without_box(&yard);
    assert!(driver.sees("unsaved"));
    assert!(!driver.shortcut('s').sees("unsaved"));
    assert_eq!(yard.text(), LEVEL.replace(BOX, ""));
    assert!(driver.shortcut('z').sees("unsaved"));
    driver.click("Save");
    assert_eq!(yard.text(), LEVEL);
    assert_eq!(fs::read_dir(yard.0.path()).unwrap().count(), 1);
}

#[test]
fn a_save_during_play_writes_the_level_and_not_the_run() {
    let yard = Yard::new();
    without_box(&yard).click("Play").hold(Key::Right).wait(10).shortcut('s');
    assert_eq!(yard.text(), LEVEL.replace(BOX, ""));
}

#[test]
fn closing_asks_only_about_unsaved_work() {
    let yard = Yard::new();
    assert!(close(&mut yard.edit()).editor.is_closed());
    assert!(close(without_box(&yard).shortcut('z')).editor.is_closed());

    let mut driver = without_box(&yard);
    assert!(!close(&mut driver).click("Cancel").editor.is_closed());
    assert!(close(&mut driver).click("Discard and close").editor.is_closed());
    drop(driver);
    assert_eq!((&*yard.text(), recovery(&yard).exists()), (LEVEL, false));

    assert!(close(&mut without_box(&yard)).click("Save and close").editor.is_closed());
    assert_eq!((yard.text(), recovery(&yard).exists()), (LEVEL.replace(BOX, ""), false));
}

#[test]
fn closing_asks_about_a_run_until_a_replay_holds_its_edits_and_branches() {
    let yard = Yard::new();
    let played = || {
        let mut driver = yard.edit();
        play(&mut driver, 30);
        driver
    };
    assert!(close(&mut played()).editor.is_closed());

    let mut driver = played();
    go_to(&mut driver, 10).click("Take control").wait(5);
    assert!(!close(&mut driver).click("Cancel").editor.is_closed());
    assert!(close(driver.shortcut('z')).editor.is_closed());

    let mut driver = played();
    delete(&mut driver, "box");
    let save_as = |driver: &mut Driver, name: &str| {
        let path = yard.0.path().join(name);
        close(driver).click("Save it…").wait(2).enter("replay path", path.to_str().unwrap()).settle();
        path.exists()
    };
    assert!(!save_as(&mut driver, "level.json/run.replay"));
    assert!(save_as(&mut driver, "run.replay"));
    delete(&mut driver, "floor");
    assert!(!close(&mut driver).click("Cancel").editor.is_closed());
    assert!(close(driver.shortcut('z')).editor.is_closed());

    let mut driver = without_box(&yard);
    play(&mut driver, 5);
    delete(&mut driver, "floor");
    assert!(!close(&mut driver).click("Discard the run").editor.is_closed());
    assert!(driver.click("Save and close").editor.is_closed());
    assert_eq!(yard.text(), LEVEL.replace(BOX, ""));
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_window() {
    let yard = Yard::new();
    let mut driver = without_box(&yard);
    fs::remove_file(yard.level()).unwrap();
    fs::create_dir_all(yard.level().join("in the way")).unwrap();
    assert!(!close(&mut driver).click("Save and close").editor.is_closed());
    assert!(driver.notice().contains("level.json") && driver.sees("unsaved"), "{}", driver.notice());
}

#[test]
fn a_kill_leaves_a_recovery_file_that_the_next_editor_offers() {
    let yard = Yard::new();
    let mut killed = without_box(&yard);
    killed.wait(61);
    std::mem::forget(killed);
    let is_written =
        |_| recovery(&yard).exists() || (std::thread::sleep(std::time::Duration::from_millis(20)), false).1;
    assert!((0..3_000).any(is_written));
    assert_eq!(yard.text(), LEVEL);

    let mut driver = yard.edit();
    assert!(driver.world().find("box").is_some());
    assert!(driver.click("Recover").world().find("box").is_none() && driver.sees("unsaved"));
    driver.shortcut('s');
    assert_eq!((yard.text(), recovery(&yard).exists()), (LEVEL.replace(BOX, ""), false));
}

#[test]
fn a_panic_leaves_the_very_last_edit_and_it_can_be_declined() {
    let yard = Yard::new();
    drop(without_box(&yard));
    assert_eq!(fs::read_to_string(recovery(&yard)).unwrap(), LEVEL.replace(BOX, ""));
    assert!(yard.edit().click("Discard").world().find("box").is_some());
    assert!(!recovery(&yard).exists());
}

#[test]
fn a_damaged_recovery_file_is_explained_and_kept() {
    let yard = Yard::new();
    fs::write(recovery(&yard), "{\"version\": 1,").unwrap();
    let mut driver = yard.edit();
    assert!(driver.click("Recover").notice().contains(".level.json.recovery"), "{}", driver.notice());
    assert!(driver.wait(70).world().find("box").is_some() && recovery(&yard).exists());
}

#[test]
fn what_another_program_wrote_is_read_or_asked_about() {
    let yard = Yard::new();
    let (mut clean, mut edited) = (yard.edit(), without_box(&yard));
    let theirs = LEVEL.replace("\"hero\"", "\"heroine\"");
    fs::write(yard.level(), &theirs).unwrap();
    fs::File::options().write(true).open(yard.level()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(clean.wait(61).world().find("heroine").is_some());

    edited.shortcut('s').wait(2).click("Cancel");
    assert_eq!(yard.text(), theirs);
    edited.shortcut('s').wait(2).click("Keep mine");
    assert_eq!(yard.text(), LEVEL.replace(BOX, ""));
}

#[test]
fn a_game_without_a_level_opens_and_says_why_it_cannot_be_saved() {
    let mut driver = edit(Game::new("bare", 320, 180));
    assert!(driver.shortcut('s').notice().contains("starts in no level"), "{}", driver.notice());
    assert_eq!(driver.click("Step").editor.sim().tick(), 1);
}

#[test]
fn a_recovered_level_asks_before_it_replaces_a_later_file() {
    let yard = Yard::new();
    drop(without_box(&yard));
    fs::File::options().write(true).open(recovery(&yard)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut driver = yard.edit();
    assert!(driver.click("Recover").shortcut('s').wait(2).sees("The file has changed"));
    assert_eq!(yard.text(), LEVEL);
}

#[test]
fn a_recovery_file_that_could_not_be_written_is_tried_again() {
    let yard = Yard::new();
    fs::create_dir_all(recovery(&yard).join("in the way")).unwrap();
    let mut driver = without_box(&yard);
    assert!((0..100).any(|_| driver.wait(61).notice().contains("the recovery file cannot be written")));
    assert_eq!(driver.editor.rescue(), None);
    fs::remove_dir_all(recovery(&yard)).unwrap();
    drop(driver);
    assert_eq!(fs::read_to_string(recovery(&yard)).unwrap(), LEVEL.replace(BOX, ""));
}

#[test]
fn a_level_whose_first_tick_fails_is_saved_with_a_warning() {
    let yard = Yard::new();
    let mut driver = edit(yard.game().system(|| Err::<(), _>("the planted error")));
    select(&mut driver, "box");
    let notice = driver.tap(Key::Delete).shortcut('s').notice();
    assert!(notice.contains("Its first tick fails") && notice.contains("the planted error"), "{notice}");
    assert_eq!(yard.text(), LEVEL.replace(BOX, ""));
}
