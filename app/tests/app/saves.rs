//! Saves that a game makes and loads itself.

use verbatick::prelude::*;
use verbatick::replay::{Checks, Playback, Replay, Save, verify};
use verbatick::{Failure, Heard, Storage};

const FILE: &str = "saves/quick.save";

#[derive(Clone, Default, Serialize, Deserialize)]
struct Steps(u32);
#[derive(Clone, Default, Serialize, Deserialize)]
struct Loads(u32);

fn walk(mut steps: ResMut<Steps>, mut rng: ResMut<Rng>, mut commands: Commands) {
    steps.0 += 1;
    let at = Transform::at(vec2(rng.range(0.0..20.0), 0.0));
    commands.spawn((at, Body::dynamic(), Collider::circle(4.0), Lifetime::new(0.2)));
}

fn ask(input: Input, steps: Res<Steps>, mut loads: ResMut<Loads>, mut commands: Commands) {
    let requests = [
        ("save", SaveRequest::save("quick", &format!("step {}", steps.0))),
        ("load", SaveRequest::load("quick")),
        ("delete", SaveRequest::delete("quick")),
        ("misname", SaveRequest::save("../Quick", "")),
    ];
    requests.into_iter().filter(|(action, _)| input.pressed(action)).for_each(|(_, request)| commands.send(request));
    loads.0 += u32::from(input.pressed("load"));
}

fn game() -> Game {
    let game = Game::new("stroll", 32, 8).button("save", Key::F5).button("load", Key::F9);
    let game = game.button("delete", Key::Delete).button("misname", Key::M);
    game.resource::<Steps>("steps").stored::<Loads>("loads").system(walk).system(ask)
}

fn start(storage: &Storage) -> Result<Harness, Failure> {
    Harness::with_storage(game(), Seed(3), storage)
}

fn note(play: &Harness) -> Option<&str> {
    play.resource::<SaveSlots>().note("quick")
}

fn failure(play: &Harness) -> &str {
    play.world().events::<SaveOutcome>().next().and_then(|outcome| outcome.failure.as_deref()).unwrap_or("none")
}

fn bodies(world: &World) -> Vec<(Entity, Vec2)> {
    world.query::<(Entity, &Transform)>().into_iter().map(|(entity, at)| (entity, at.position)).collect()
}

#[test]
fn a_load_goes_on_as_the_saved_game_did_while_the_run_counts_on() -> TestResult {
    let mut play = start(&Storage::in_memory())?;
    let then = bodies(play.wait(20)?.press("save")?.wait(9)?.world());
    assert_eq!(note(&play), Some("step 21"));

    // The key stays down through the load, and must not ask again.
    play.wait(19)?.hold("load", 1.0).wait(11)?;
    assert_eq!(bodies(play.world()), then);
    assert_eq!((play.resource::<Steps>().0, play.resource::<Loads>().0), (31, 1));
    assert_eq!((Time::of(play.world()).tick(), play.sim().tick(), Heard::of(play.world(), 0).tick), (31, 61, 61));
    assert_eq!(note(&play), Some("step 21"));
    play.audit()
}

#[test]
fn a_later_run_loads_it_and_its_replay_needs_no_file() -> TestResult {
    let folder = tempfile::tempdir()?;
    start(&Storage::in_folder(folder.path()))?.wait(40)?.press("save")?;

    let mut play = start(&Storage::in_folder(folder.path()))?;
    assert_eq!(note(play.wait(1)?), Some("step 41"));
    assert_eq!(play.press("load")?.resource::<Steps>().0, 42);
    // A save that is made after a load is an ordinary one, at the run's tick.
    play.press("save")?;
    let mut other = Sim::new(&game(), 0)?;
    Save::open(folder.path().join(FILE))?.load_into(&mut other)?;
    assert_eq!((other.tick(), other.world().resource::<Steps>().0), (4, 43));

    assert_eq!(note(play.press("delete")?), None);
    assert!(!folder.path().join(FILE).exists());
    assert!(verify(&game(), &play.replay()?, Checks::All, &mut |_| {})?.passed());
    play.audit()
}

#[test]
fn a_request_that_fails_says_why_and_changes_nothing() -> TestResult {
    let mut play = start(&Storage::in_memory())?;
    assert_eq!(failure(play.press("load")?), "saves/quick.save: there is no such save");
    assert!(failure(play.press("misname")?).starts_with(r#"the slot "../Quick" names a file"#));
    assert_eq!(play.resource::<SaveSlots>().iter().count(), 0);

    let foreign = Save::of(&Sim::new(&Game::new("chess", 8, 8), 0)?)?.to_bytes()?;
    let newer = Save::of(Harness::new(game().migration("steps", Ok), Seed(0))?.wait(1)?.sim())?.to_bytes()?;
    let cut = newer[..newer.len() / 2].to_vec();
    for (bytes, words) in [(foreign, r#"a save of the game "chess""#), (newer, "at version 2"), (cut, "at byte")] {
        let storage = Storage::in_memory();
        storage.write(FILE, &bytes)?;
        let mut play = start(&storage)?;
        let cause = failure(play.press("load")?);
        assert!(cause.starts_with(FILE) && cause.contains(words), "{cause}");
        assert_eq!((play.resource::<Steps>().0, note(&play), storage.read(FILE)?), (2, Some(""), Some(bytes)));
    }

    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("saves"), "in the way")?;
    let mut play = start(&Storage::in_folder(folder.path()))?;
    assert!(failure(play.press("save")?).starts_with(FILE), "{}", failure(&play));
    assert_eq!(note(&play), None);
    Ok(())
}

#[test]
fn a_version_1_replay_plays_its_load() -> TestResult {
    let replay = Replay::from_bytes("v1-saves.replay", include_bytes!("fixtures/v1-saves.replay"))?;
    let mut playback = Playback::new(&game(), &replay)?;
    for (tick, steps) in [(16, 16), (17, 6)] {
        assert_eq!(playback.run_to(tick).map(|()| playback.sim().world().resource::<Steps>().0)?, steps);
    }
    assert_eq!(playback.sim().world().resource::<SaveSlots>().note("quick"), Some("step 5"));
    Ok(())
}
