//! Saving runs as replays, and opening them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use verbatick_core::{Game, Key, Sim, TickInput, Time};
use verbatick_ecs::Query;
use verbatick_editor::{Driver, Whereabouts};
use verbatick_math::Rng;
use verbatick_replay::{Checks, RecordOptions, Replay, Save, Verdict, bisect, record, verify, write_trace};

use crate::timeline::{brittle, delete, go_to, play, tick};
use crate::yard::{Health, LEVEL, Yard, edit, hash, named, position, select};

fn save(driver: &mut Driver, yard: &Yard, name: &str) -> PathBuf {
    let path = yard.0.path().join(name);
    driver.click("Save replay…").enter("replay path", path.to_str().unwrap()).settle();
    path.with_extension("replay")
}

fn open<'a>(driver: &'a mut Driver, path: &Path) -> &'a mut Driver {
    driver.shortcut('o').wait(2).enter("replay path", path.to_str().unwrap()).settle()
}

fn verdict(game: &Game, path: &Path) -> Verdict {
    verify(game, &Replay::open(path).unwrap(), Checks::All, &mut |_| {}).unwrap()
}

#[track_caller]
fn assert_ends_as_shown(driver: &Driver, game: &Game, path: &Path) {
    let verdict = verdict(game, path);
    assert!(verdict.passed(), "{verdict:?}");
    assert_eq!(verdict.final_hash, driver.world().hash_uncached().ok());
}

/// A replay of 90 ticks.
pub(crate) fn recorded(yard: &Yard, game: Game) -> PathBuf {
    let mut driver = edit(game);
    play(&mut driver, 90);
    save(&mut driver, yard, "walk")
}

#[test]
fn a_branch_with_edits_made_playing_and_paused_is_saved_exactly() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    play(&mut driver, 60);
    select(go_to(&mut driver, 20), "box");
    driver.shortcut('d').click("Take control").hold(Key::Left).wait(5);
    select(&mut driver, "hero");
    driver.shortcut('d').wait(5).shortcut('d').wait(3).shortcut('z').wait(5).tap(Key::F5);
    assert_eq!(driver.world().len(), 5);
    let path = save(&mut driver, &yard, "branch");
    assert_eq!(driver.notice(), format!("Saved {}, to tick {}", path.display(), tick(&driver)));
    assert_ends_as_shown(&driver, &yard.game(), &path);
    assert_eq!(Replay::open(&path).unwrap().reloads().count(), 0);

    // An edit at the very end gets a tick to take it in.
    delete(&mut driver, "floor");
    let path = save(&mut driver, &yard, "longer");
    let mut other = yard.edit();
    assert_eq!(tick(open(&mut other, &path).tap(Key::End)), tick(&driver) + 1);
    assert_eq!((other.world().len(), other.world().find("floor")), (4, None));
}

#[test]
fn any_mix_of_seeks_edits_and_branches_is_saved_as_it_was_shown_and_can_all_be_undone() {
    let yard = Yard::new();
    for seed in 0..2 {
        let (mut driver, mut rng) = (yard.edit(), Rng::new(seed));
        let hashes = play(&mut driver, 40);
        for _ in 0..16 {
            let entities = Vec::from_iter(driver.world().entities());
            if let Some(entity) = entities.get(rng.range(0..entities.len().clamp(1, 6))) {
                driver.click(&format!("row {entity}"));
            }
            match rng.range(0..8) {
                0 | 1 => go_to(&mut driver, rng.range(0..39)),
                2 => driver.shortcut('d'),
                3 => driver.tap(Key::Delete),
                4 if tick(&driver) < 39 => {
                    driver.click("Take control").hold(Key::Left).wait(rng.range(0..9)).release(Key::Left).tap(Key::End);
                    // A tick that fails has paused it already.
                    if driver.sees("Recording") { driver.tap(Key::F5) } else { &mut driver }
                }
                5 | 6 => driver.shortcut('z'),
                _ => driver.shortcut('y'),
            };
        }
        // Saving compares the hash of each tick with the one that the editor had.
        let path = save(driver.settle(), &yard, &format!("mix-{seed}"));
        assert_eq!(
            driver.notice(),
            format!("Saved {}, to tick {}", path.display(), Replay::open(&path).unwrap().last_tick())
        );
        (0..16).for_each(|_| _ = driver.shortcut('z'));
        assert_eq!(hash(go_to(&mut driver, 40)), hashes[40]);
    }
}

#[test]
fn a_replay_that_starts_from_a_save_is_scrubbed_and_branched() {
    let (yard, idle) = (Yard::new(), TickInput::idle());
    let (mut sim, mut options) = (Sim::new(&yard.game(), 1).unwrap(), RecordOptions::default());
    (0..21).for_each(|_| sim.step(&idle).unwrap());
    options.start = Some(Save::of(&sim).unwrap());
    let path = yard.0.path().join("late.replay");
    std::fs::write(&path, record(sim, [&idle; 30], &options).unwrap()).unwrap();
    let mut driver = yard.edit();
    assert_eq!(tick(open(&mut driver, &path).tap(Key::End)), 51);
    assert_eq!(tick(go_to(&mut driver, 0)), 21);
    delete(&mut driver, "floor");
    let branch = save(driver.tap(Key::End), &yard, "branch");
    assert_ends_as_shown(&driver, &yard.game(), &branch);
}

#[test]
fn a_level_that_differs_from_its_file_goes_into_the_replay_and_its_branches() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    delete(&mut driver, "box");
    play(&mut driver, 40);
    let path = save(&mut driver, &yard, "unsaved");
    assert_eq!(yard.text(), LEVEL);
    assert_ends_as_shown(&driver, &yard.game(), &path);

    driver.click("Stop").shortcut('z');
    open(&mut driver, &path).click("Take control").wait(5).tap(Key::F5);
    assert_eq!(driver.world().find("box"), None);
    let branch = save(&mut driver, &yard, "branch");
    assert_ends_as_shown(&driver, &yard.game(), &branch);
}

#[test]
fn a_file_is_replaced_only_when_that_is_confirmed_and_a_bad_path_loses_nothing() {
    let yard = Yard::new();
    let path = yard.0.path().join("old.replay");
    std::fs::write(&path, "precious").unwrap();
    let mut driver = yard.edit();
    play(&mut driver, 12);
    save(&mut driver, &yard, "old");
    assert!(driver.tap(Key::Enter).settle().sees("exists already"));
    driver.click("Cancel").settle();
    assert_eq!(std::fs::read(&path).unwrap(), b"precious");

    save(&mut driver, &yard, "old.replay/inside");
    assert!(driver.notice().contains("inside.replay: "), "{}", driver.notice());
    save(&mut driver, &yard, "old");
    driver.click("Replace").settle();
    assert_ends_as_shown(&driver, &yard.game(), &path);
}

#[test]
fn a_failure_is_saved_and_found_again() {
    let yard = Yard::new();
    let mut driver = edit(brittle(&yard));
    driver.tap(Key::F5).wait(40);
    let path = save(&mut driver, &yard, "fails");
    assert!(Replay::open(&path).unwrap().failure().unwrap().contains("NaN"));
    let mut other = edit(brittle(&yard));
    assert_eq!(tick(open(&mut other, &path).click("go to failure")), 24);
}

#[test]
fn saving_says_so_if_the_game_does_not_play_the_same_again() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    fn cheat(walkers: Query<&mut Health>, time: Time) {
        if time.tick() == 9 {
            walkers.into_iter().for_each(|health| health.current = CALLS.fetch_add(1, Ordering::Relaxed));
        }
    }

    let yard = Yard::new();
    let mut driver = edit(yard.game().system(cheat));
    play(&mut driver, 20);
    save(&mut driver, &yard, "luck");
    assert!(driver.notice().contains("From tick 10 it is not the run that was shown"), "{}", driver.notice());
}

#[test]
fn a_replay_is_picked_from_its_folder_and_what_is_no_replay_of_the_game_is_refused() {
    let yard = Yard::new();
    let path = recorded(&yard, yard.game());
    let other = yard.0.path().join("other.replay");
    let sim = Sim::new(&Game::new("pond", 10, 10), 0).unwrap();
    std::fs::write(&other, record(sim, [], &Default::default()).unwrap()).unwrap();
    let mut driver = yard.edit();
    let level = hash(&driver);
    for (file, cause) in
        [(yard.level(), "not a Verbatick replay"), (other, "\"pond\""), (yard.0.path().join("none"), "no such file")]
    {
        assert!(open(&mut driver, &file).sees(cause), "{cause}");
        assert_eq!(hash(driver.click("Cancel")), level);
    }
    assert!(
        driver
            .editor
            .open_replay(&path, Some(91), None)
            .unwrap_err()
            .ends_with("there is no tick 91; it runs from 0 to 90")
    );

    open(&mut driver, &yard.0.path().join("")).click("walk.replay").click("confirm").settle();
    assert_eq!(driver.notice(), format!("{} verifies", path.display()));
    assert!(driver.sees("track move"));
    assert_eq!(position(driver.tap(Key::End), "hero").x, 200.0);
    assert_eq!(hash(driver.click("Stop")), level);
}

#[test]
fn replays_note_where_the_files_are_and_are_opened_by_their_notes() {
    struct Folder(Arc<Yard>);

    impl Whereabouts for Folder {
        fn notes(&self, _: &Path) -> Vec<(String, String)> {
            vec![("assets".into(), self.0.0.path().display().to_string())]
        }

        fn of_replay(&self, _: &Path, replay: &Replay) -> Result<(Game, Arc<dyn Whereabouts>), String> {
            let files = verbatick_import::Files::folder(replay.note("assets").unwrap());
            Ok((self.0.game().assets(files), Arc::new(Self(self.0.clone()))))
        }
    }

    let (there, here) = (Arc::new(Yard::with_level(&LEVEL.replace("160", "60"))), Arc::new(Yard::new()));
    let [mut first, mut second] = [&there, &here].map(|yard| {
        let mut driver = yard.edit();
        driver.editor.set_whereabouts(Arc::new(Folder(yard.clone())));
        driver
    });
    play(&mut first, 12);
    let path = save(&mut first, &here, "there");
    assert_eq!(position(open(&mut second, &path), "hero").x, 60.0);
    assert!(second.notice().ends_with("verifies"));
}

/// Tick 41 hurts the hero.
pub(crate) fn sting(walkers: Query<&mut Health>, time: Time) {
    walkers.into_iter().filter(|_| time.tick() == 40).for_each(|health| health.current -= 2);
}

#[test]
fn a_replay_that_diverges_opens_there_with_the_entity_selected() {
    let yard = Yard::new();
    let (path, changed) = (recorded(&yard, yard.game()), yard.game().system(sting));
    let mut driver = edit(changed.clone());
    open(&mut driver, &path);
    assert_eq!((tick(&driver), driver.selected()), (41, vec![named(&driver, "hero")]));
    assert!(driver.sees("Diverged at tick 41. By tick 90: entity 2v1 \"hero\"   health.current   7 != 5"));

    delete(go_to(&mut driver, 10), "box");
    assert!(!driver.sees("Diverged"));
    assert_eq!(tick(driver.shortcut('z').click("go to divergence")), 41);

    driver.editor.open_replay(&path, Some(7), None).unwrap();
    assert!(tick(driver.settle()) == 7 && driver.sees("Diverged at tick 41"));

    let (replay, mut trace) = (Replay::open(&path).unwrap(), Vec::new());
    write_trace(&yard.game(), &replay, &mut trace, "trace", &mut |_| {}).unwrap();
    let found = bisect(&changed, &replay, &trace[..], "trace", &mut |_| {}).unwrap();
    driver.editor.open_replay(&path, None, found).unwrap();
    assert!(tick(driver.settle()) == 41 && driver.sees("sting`: entity 2v1"));
}
