//! Files that are edited under a running game.

use std::fs;

use tempfile::TempDir;
use verbatick::draw::Image;
use verbatick::prelude::*;
use verbatick::replay::{self, Checks, Playback, Replay, Rollback, Seeker, verify};
use verbatick::{AssetWatcher, BackendChoice, Renderer, TickInput};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

struct Workshop(TempDir);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Worth(u32);

/// A hero who walks, and a coin of this worth.
fn room(hero_x: u32, worth: &str) -> String {
    format!(
        r#"{{"version": 1, "type": "level", "prefabs": {{"hero": {{}}, "coin": {{"actor": "Coin"}}}}, "layers": [{{"objects": [
        {{"prefab": "hero", "x": {hero_x}, "y": 0}}, {{"prefab": "coin", "x": 0, "y": 0, "properties": {{"worth": {worth}}}}}]}}]}}"#
    )
}

fn paint(color: [u8; 4]) -> Vec<u8> {
    Image::from_fn(8, 8, |_, _| color.into()).unwrap().to_png()
}

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        workshop.save("room.json", room(0, "1"));
        workshop
    }

    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn bare(&self) -> Game {
        fn walk(mut walkers: Query<(&Name, &mut Transform)>) {
            for (_, transform) in walkers.iter_mut().filter(|(name, _)| name.as_str() == "hero") {
                transform.position.x += 1.0;
            }
        }
        let game = Game::new("workshop", 8, 8).assets(Files::folder(self.0.path())).component::<Worth>("worth");
        game.system(walk).actor("Coin", |coin| {
            let worth = coin.property("worth").unwrap_or(0);
            coin.insert(Worth(worth));
        })
    }

    fn game(&self) -> Game {
        self.bare().scene("room.json")
    }
}

fn worth(world: &World) -> u32 {
    world.query::<&Worth>().single().unwrap().0
}

fn hero_x(world: &World) -> f32 {
    world.get::<Transform>(world.find("hero").unwrap()).unwrap().position.x
}

fn middle(sim: &Sim) -> [u8; 4] {
    Renderer::new(sim, BackendChoice::Software).unwrap().render(sim, 0, uvec2(8, 8)).unwrap().pixel(2, 2)
}

/// With a game that has read nothing, and so has only the files as they are now.
#[track_caller]
fn assert_replays(play: &Harness, game: &Game) -> Replay {
    let replay = play.replay().unwrap();
    let verdict = verify(game, &replay, Checks::All, &mut |_| {}).unwrap();
    assert!(verdict.passed(), "{}", verdict.report(&replay));
    assert_eq!(verdict.final_hash, Some(play.world().hash_uncached().unwrap()));
    assert_eq!(replay::audit(game, &replay, &mut |_| {}).unwrap(), None);
    replay
}

#[test]
fn a_saved_level_shows_at_once_and_the_recording_verifies_and_seeks_without_its_file() -> TestResult {
    let workshop = Workshop::new();
    let mut play = Harness::new(workshop.game(), Seed(0))?;
    for value in ["2", "3"] {
        play.wait(19)?;
        workshop.save("room.json", room(0, value));
        assert_eq!(worth(play.reload_assets()?.world()).to_string(), value);
    }
    play.wait(20)?;
    fs::remove_file(workshop.0.path().join("room.json")).unwrap();
    let replay = assert_replays(&play, &workshop.game());
    assert!(replay.reloads().map(|(tick, reload)| (tick, reload.files().len())).eq([(20, 1), (40, 1)]));

    let mut seeker = Seeker::new(Playback::new(&workshop.game(), &replay)?);
    for (tick, value) in [(60, 3), (19, 1), (40, 3), (39, 2), (0, 1), (20, 2)] {
        seeker.seek(tick)?;
        let world = seeker.playback().sim().world();
        assert_eq!((worth(world), Some(world.hash_uncached()? as u32)), (value, replay.hash_at(tick)));
    }
    Ok(())
}

#[test]
fn a_version_1_replay_plays_its_reloads() -> TestResult {
    let replay = Replay::from_bytes("v1-reload.replay", include_bytes!("fixtures/v1-reload.replay"))?;
    let mut playback = Playback::new(&Workshop::new().game().assets(Files::embedded(&[])), &replay)?;
    for (tick, value) in [(19, 1), (20, 2), (60, 3)] {
        assert_eq!(playback.run_to(tick).map(|()| worth(playback.sim().world()))?, value);
    }
    Ok(())
}

#[test]
fn a_broken_edit_keeps_the_last_good_level_and_the_recording_survives_it() -> TestResult {
    let workshop = Workshop::new();
    let mut play = Harness::new(workshop.game(), Seed(0))?;
    // One that does not parse, and one that only the actor refuses.
    for (broken, place) in [("2,", "room.json:2:"), (r#""lots""#, "properties.worth")] {
        workshop.save("room.json", room(0, broken));
        play.reload_assets()?;
        assert!(matches!(play.asset_errors()[..], [error] if error.contains(place)), "{:?}", play.asset_errors());
        assert_eq!((worth(play.world()), hero_x(play.world())), (1, play.sim().tick() as f32));
        assert_replays(&play, &workshop.game());
    }
    workshop.save("room.json", room(0, "5"));
    assert_eq!(worth(play.reload_assets()?.world()), 5);
    assert_eq!(play.asset_errors(), [""; 0]);
    assert_replays(&play, &workshop.game());
    Ok(())
}

#[test]
fn reformatting_a_level_does_not_restart_it() -> TestResult {
    let workshop = Workshop::new();
    let mut play = Harness::new(workshop.game(), Seed(0))?;
    play.wait(9)?;
    workshop.save("room.json", room(0, "1.0").replace(", ", ",\r\n"));
    assert_eq!(hero_x(play.reload_assets()?.world()), 10.0);
    Ok(())
}

#[test]
fn what_a_camera_follows_keeps_its_place_unless_the_edit_moved_it() -> TestResult {
    fn follow(world: &mut World) {
        world.spawn((Camera::following(world.find("hero").unwrap()),));
    }
    let workshop = Workshop::new();
    let mut play = Harness::new(workshop.game().startup(follow), Seed(0))?;
    play.wait(9)?;
    for (edited, x) in [(room(0, "2"), 10.0), (room(50, "2"), 50.0)] {
        workshop.save("room.json", edited);
        let world = play.reload_assets()?.world();
        assert_eq!((worth(world), hero_x(world)), (2, x));
        assert_eq!(world.query::<&Camera>().single().unwrap().target, world.find("hero"));
    }
    assert_replays(&play, &workshop.game().startup(follow));
    Ok(())
}

#[test]
fn a_state_with_a_scene_from_its_own_source_is_entered_again() -> TestResult {
    fn double(mut coins: Query<&mut Worth>) {
        coins.iter_mut().for_each(|coin| coin.0 *= 2);
    }
    let (own, pack) = (Workshop::new(), Workshop::new());
    let state = GameState::new().scene_from(Files::folder(pack.0.path()), "room.json").on_enter(double);
    let game = own.bare().state("room", state);
    let mut play = Harness::new(game.clone(), Seed(0))?;
    own.save("room.json", room(0, "100"));
    pack.save("room.json", room(0, "7"));
    assert_eq!(worth(play.reload_assets()?.world()), 14);
    assert_replays(&play, &game);
    Ok(())
}

#[test]
fn an_edit_to_a_level_that_was_unloaded_comes_in_only_as_a_reload() -> TestResult {
    fn commute(time: Time, mut level: ResMut<Level>) {
        level.load(if (time.tick() / 5).is_multiple_of(2) { "room.json" } else { "hall.json" });
    }
    let workshop = Workshop::new();
    workshop.save("hall.json", room(0, "9"));
    let game = workshop.game().system(commute);
    let (mut play, mut unwatched) = (Harness::new(game.clone(), Seed(0))?, Sim::new(&game, 0)?);
    play.wait(7)?;
    (0..7).try_for_each(|_| unwatched.step(&TickInput::idle()))?;
    workshop.save("room.json", room(0, "2"));

    let refusal = (0..5).try_for_each(|_| unwatched.step(&TickInput::idle())).unwrap_err().to_string();
    assert!(refusal.ends_with("room.json: it has changed since this run first read it"), "{refusal}");
    assert_eq!(worth(play.wait(5)?.world()), 1);
    assert_eq!(worth(play.wait(5)?.reload_assets()?.world()), 9);
    assert_eq!(worth(play.wait(5)?.world()), 2);
    let replay = assert_replays(&play, &game);

    // A file that was never reloaded is still held to its digest.
    workshop.save("hall.json", room(0, "8"));
    assert_eq!(verify(&game, &replay, Checks::All, &mut |_| {})?.changed_assets, ["hall.json"]);
    Ok(())
}

#[test]
fn a_rollback_undoes_a_reload_and_can_do_it_again() -> TestResult {
    let workshop = Workshop::new();
    let mut rollback = Rollback::new(Sim::new(&workshop.game().reloadable(), 0)?);
    let digest = |rollback: &Rollback| rollback.sim().assets().digest("room.json").unwrap();
    let (first, mut input) = (digest(&rollback), TickInput::idle());
    workshop.save("room.json", room(0, "2"));
    input.set_reload(AssetWatcher::default().read_again(rollback.sim(), &mut |_| Ok(())));
    rollback.step(input)?;
    let (second, hash) = (digest(&rollback), rollback.hash()?);
    rollback.rerun_from(0, |_, _| {})?;
    assert_eq!((worth(rollback.sim().world()), digest(&rollback), rollback.hash()?), (2, second, hash));
    rollback.rewind(0)?;
    assert_eq!((worth(rollback.sim().world()), digest(&rollback)), (1, first));
    assert_ne!(first, second);
    Ok(())
}

#[test]
fn a_map_follows_its_own_file_and_its_tileset_while_another_file_is_broken() -> TestResult {
    let map = |tile: u32| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="set.tsx"/><layer width="1" height="1"><data encoding="csv">{tile}</data></layer></map>"#
        )
    };
    let set = |image: &str| {
        format!(r#"<tileset tilewidth="8" tileheight="8"><image source="{image}" width="8" height="8"/></tileset>"#)
    };
    let workshop = Workshop::new();
    workshop.save("red.png", paint(RED));
    workshop.save("green.png", paint(GREEN));
    workshop.save("set.tsx", set("red.png"));
    workshop.save("cave.tmx", map(0));
    let game = workshop.bare().background(Color::BLACK).scene("cave.tmx");
    let mut play = Harness::new(game.clone(), Seed(0))?;
    assert_eq!(middle(play.sim()), [0, 0, 0, 255]);
    workshop.save("cave.tmx", map(1));
    assert_eq!(middle(play.reload_assets()?.sim()), RED);
    workshop.save("set.tsx", set("green.png"));
    workshop.save("cave.tmx", "<map");
    assert_eq!((middle(play.reload_assets()?.sim()), play.asset_errors().len()), (GREEN, 1));

    let mut playback = Playback::new(&game, &assert_replays(&play, &game))?;
    assert_eq!(playback.run_to(1).map(|()| middle(playback.sim()))?, RED);
    Ok(())
}

#[test]
fn machines_and_sheets_change_under_the_entities_that_use_them() -> TestResult {
    let machine = |state: &str, seconds: u32| {
        format!(
            r#"{{"version": 1, "type": "machine", "initial": "{state}", "states": {{"{state}": {{}}, "on": {{}}}},
            "transitions": [{{"from": "{state}", "to": "on", "after": {seconds}}}]}}"#
        )
    };
    let sheet = |x: u32| {
        format!(
            r#"{{"frames": {{"idle": {{"frame": {{"x": {x}, "y": 0, "w": 4, "h": 4}}}}}}, "meta": {{"image": "lamp.png"}}}}"#
        )
    };
    let workshop = Workshop::new();
    workshop.save("lamp.png", paint(RED));
    workshop.save("sheet.json", sheet(0));
    workshop.save("lamp.json", machine("off", 100));
    let game = workshop.bare().machine_file("lamp", "lamp.json").startup(|mut commands: Commands| {
        commands.spawn((Transform::IDENTITY, MachineState::of("lamp"), Animation::new("sheet.json", "idle")));
    });
    let mut play = Harness::new(game.clone(), Seed(0))?;
    play.wait(70)?;
    let now = |world: &World| {
        let (state, sprite) = world.query::<(&MachineState, &Sprite)>().single().unwrap();
        (state.current(), sprite.source.unwrap().min.x)
    };

    // The lamp is in the state that this edit takes away.
    workshop.save("lamp.json", machine("dark", 1));
    workshop.save("sheet.json", sheet(4));
    assert_eq!(now(play.reload_assets()?.wait(1)?.world()), ("off", 4.0));
    assert!(matches!(play.asset_errors()[..], [error] if error.contains("lamp.json") && error.contains("off")));
    workshop.save("lamp.json", machine("off", 1));
    assert_eq!(now(play.reload_assets()?.wait(1)?.world()), ("on", 4.0));
    assert_replays(&play, &game);
    Ok(())
}

/// Saves `broken` and then `green` over a file that draws red.
fn turns_green_unrecorded(game: Game, save: impl Fn(&[u8]), broken: &[u8], green: &[u8], error: &str) -> TestResult {
    let mut play = Harness::new(game, Seed(0))?;
    let mut renderer = Renderer::new(play.sim(), BackendChoice::Software)?;
    let mut seen = |sim: &Sim| renderer.render(sim, 0, uvec2(8, 8)).map(|picture| picture.pixel(2, 2));
    assert_eq!(seen(play.sim())?, RED);
    save(broken);
    assert_eq!(seen(play.reload_assets()?.sim())?, RED);
    assert!(matches!(play.asset_errors()[..], [only] if only.contains(error)), "{:?}", play.asset_errors());
    save(green);
    assert_eq!((seen(play.reload_assets()?.sim())?, play.asset_errors().len()), (GREEN, 0));
    assert_eq!(play.replay()?.reloads().count(), 0);
    Ok(())
}

#[test]
fn an_image_is_repainted() -> TestResult {
    let workshop = Workshop::new();
    workshop.save("wall.png", paint(RED));
    let game =
        workshop.game().draw(|canvas: &mut Canvas| _ = canvas.ui().sprite(vec2(4.0, 4.0), &Sprite::new("wall.png")));
    turns_green_unrecorded(
        game,
        |bytes| workshop.save("wall.png", bytes),
        &paint(GREEN)[..40],
        &paint(GREEN),
        "wall.png: ",
    )
}

#[test]
#[cfg(feature = "materials")]
fn a_shader_is_rewritten() -> TestResult {
    fn wash(canvas: &mut Canvas) {
        let wash = canvas.material("wash.wgsl");
        canvas.ui().draw(wash.over(Rect::new(0.0, 0.0, 8.0, 8.0)));
    }
    let source = |color: &str| format!("fn material(pixel: Pixel) -> vec4f {{\n  return vec4f({color}, 0.0, 1.0);\n}}");
    let workshop = Workshop::new();
    workshop.save("wash.wgsl", source("1.0, 0.0"));
    let (broken, green) = (source("0.0, lots"), source("0.0, 1.0"));
    let save = |bytes: &[u8]| workshop.save("wash.wgsl", bytes);
    turns_green_unrecorded(workshop.game().draw(wash), save, broken.as_bytes(), green.as_bytes(), "wash.wgsl:2:")
}

#[test]
fn a_patient_look_takes_only_what_has_changed_and_stood_still() -> TestResult {
    let workshop = Workshop::new();
    workshop.save("hum.wav", "first");
    let hum = |mut commands: Commands| _ = commands.spawn((SoundLoop::new("hum.wav").everywhere(),));
    let mut sim = Sim::new(&workshop.game().startup(hum).reloadable(), 0)?;
    sim.step(&TickInput::idle())?;
    let mut watcher = AssetWatcher::default();
    let mut look = || {
        let mut sounds = Vec::new();
        let reload = watcher.look(&sim, &mut |edited| {
            sounds.extend(if let verbatick::EditedAsset::Sound(_, bytes) = edited { bytes } else { Vec::new() });
            Ok(())
        });
        (reload.map(|reload| reload.files().collect::<String>()), String::from_utf8(sounds).unwrap())
    };
    assert_eq!(look(), (None, String::new()));
    workshop.save("room.json", room(0, "22"));
    workshop.save("hum.wav", "second");
    assert_eq!(
        [look(), look(), look()],
        [(None, "".into()), (Some("room.json".into()), "second".into()), (None, "".into())]
    );
    Ok(())
}
