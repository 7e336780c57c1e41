use verbatick_core::{AnimationEvent, Error, MachineState, Sim, Sprite, TickInput};
use verbatick_import::{Files, is_machine};

use crate::{Health, LEVEL, game, load, sheet_png};

const MACHINE: &str = include_str!("machine.json");

pub(crate) fn start(machine: impl Into<Vec<u8>>) -> Result<Sim, Error> {
    let set = r#"{"current": 7}, "machine_state": {"machine": "ball", "parameters": {"speed": 2, "grounded": true}}"#;
    let files = Files::embedded(&[])
        .with_file("art/sheet.png", sheet_png())
        .with_file("level.json", LEVEL.replace(r#"{"current": 7}"#, set).into_bytes())
        .with_file("ball.json", machine.into());
    let game = game("")
        .assets(files)
        .machine_file("ball", "ball.json")
        .machine_guard("healthy", |world, ball| world.get::<Health>(ball).unwrap().current > 5)
        .machine_action("wound", |world, ball| world.get_mut::<Health>(ball).unwrap().current -= 1);
    Sim::new(&game, 0)
}

pub(crate) fn states(sim: &mut Sim, ticks: u32) -> String {
    let tick = |_| {
        sim.step(&TickInput::idle()).unwrap();
        sim.world().query::<&MachineState>().single().unwrap().current()
    };
    (0..ticks).map(tick).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_machine_file_runs_on_what_a_scene_sets_and_across_a_restore() {
    let mut first = start(MACHINE).unwrap();
    assert_eq!(states(&mut first, 3), "still spinning spinning");
    let mut sim = start(MACHINE).unwrap();
    sim.load_state(&first.save_state().unwrap()).unwrap();
    assert_eq!(states(&mut sim, 6), "spinning spinning broken broken broken still");
    assert_eq!(sim.world().query::<&Health>().single().unwrap().current, 4);
    sim.world_mut().query_mut::<&mut MachineState>().single_mut().unwrap().send("hit");
    assert_eq!(states(&mut sim, 1), "broken");
}

#[test]
fn the_digest_follows_what_the_file_says_and_not_its_layout() {
    let digest = |bytes: Vec<u8>| {
        let sim = start(bytes).unwrap();
        let digest = sim.assets().digest("ball.json").unwrap();
        assert_eq!(sim.assets().digests()[0], ("ball.json", digest));
        digest
    };
    let clean = digest(MACHINE.into());
    for variant in [
        format!("\u{feff}{}", MACHINE.replace('\n', "\r\n\t")).into_bytes(),
        MACHINE.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        MACHINE.replace(r#""version": 1,"#, r#""title": "Ball", "version": 1.0,"#).into(),
        MACHINE
            .replace(r#""spinning": {"clip": "spin"}, "still": {}"#, r#""still":{},"spinning":{"clip":"spin"}"#)
            .into(),
    ] {
        assert!(is_machine(&variant));
        assert_eq!(digest(variant), clean);
    }
    assert_ne!(digest(MACHINE.replace("0.05", "0.06").into()), clean);
    assert!(!is_machine(LEVEL.as_bytes()) && !is_machine(b"\xff["));
    assert!(load(MACHINE).unwrap_err().to_string().contains("this is a state machine, not a level"));
}

#[test]
fn each_mistake_is_placed_and_they_come_together() {
    let together = [
        (
            r#""enter": "wound""#,
            r#""enter": "wond""#,
            r#"8:25: states.broken.enter: no action "wond" is registered; did"#,
        ),
        (r#""initial": "still""#, r#""initial": "gone""#, r#"10:26: states.whole.initial: no state "gone""#),
        ("speed >", "sped >", r#"13:50: transitions[0].test[0]: no parameter "sped"; did you mean "speed"?"#),
        ("afterClip", "afterclip", r#"transitions[1].afterclip: unknown field "afterclip"; did you mean "afterClip"?"#),
        ("!healthy", "!helthy", r#"transitions[2].guard: no guard "helthy" is registered; did you mean "healthy"?"#),
        (r#""to": "whole""#, r#""to": "hole""#, r#"16:30: transitions[3].to: no state "hole"; did you mean "whole"?"#),
    ];
    let alone = [
        (r#""requested": true, "#, "", r#"9:13: states.gone: nothing leads to state "gone""#),
        (r#""version": 1"#, r#""version": 2"#, "this engine reads version 1, not 2"),
        (r#""still": {}"#, r#""still": {}, "gone": {}"#, r#"another state is called "gone""#),
        ("0.05", "-1", "expected a number that is 0 or more"),
        (r#""spin""#, r#""spun""#, r#"has no clip "spun"; did you mean "spin"?"#),
    ];
    for (right, wrong, expected) in together.iter().chain(&alone) {
        let message = start(MACHINE.replace(right, wrong)).unwrap_err().to_string();
        assert!(message.contains(expected) && message.lines().count() == 1, "{message}");
    }
    let all = together.iter().fold(MACHINE.to_owned(), |text, (right, wrong, _)| text.replace(right, wrong));
    assert_eq!(start(all).unwrap_err().to_string().lines().count(), together.len());
}

#[test]
fn a_scene_gives_clips_durations_modes_and_events() {
    let with_clip = |clip: &str| load(LEVEL.replace(r#""frames": [[1, 0], [2, 0]], "fps": 30, "loop": false"#, clip));
    let clip = r#""frames": [0, [1, 0], 2], "durations": [0.05, 0.1, 0.05], "pingPong": true, "reverse": true,
        "events": [{"frame": 1, "name": "glint"}]"#;
    let (mut sim, mut seen) = (with_clip(clip).unwrap(), String::new());
    for _ in 0..20 {
        sim.step(&TickInput::idle()).unwrap();
        seen.extend(sim.world().events::<AnimationEvent>().map(|_| '*'));
        let source = sim.world().get::<Sprite>(sim.world().find("gold").unwrap()).unwrap().source.unwrap();
        seen += &(source.min.x / 16.0).to_string();
    }
    assert_eq!(seen, "222*111111000*11111122");

    for (clip, expected) in [
        (r#""frames": [3]"#, "frames[0]: frame 3 is outside the image (allowed: 0 to 2)"),
        (r#""frames": [0], "durations": [1, 2]"#, "durations: there are 1 frames and 2 durations"),
        (r#""frames": [0], "durations": [1], "fps": 2"#, r#"either "fps" or "durations""#),
        (r#""frames": [0], "events": [{"frame": 1, "name": "x"}]"#, "events[0].frame: the clip has no frame 1"),
    ] {
        let message = with_clip(clip).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
