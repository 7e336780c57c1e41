use verbatick_core::*;
use verbatick_ecs::{Commands, from_value, to_value};
use verbatick_math::vec2;

use super::devices::{NOTHING, Rig};
use crate::{blank, failure_of_next_tick, start};

fn game() -> Game {
    let game = blank().button("jump", Key::Space).button("jump", Key::W).button("jump", PadButton::South);
    game.axis("move", Key::A, Key::D).button("choose", Key::F1).rebindable().system(
        |input: Input, mut commands: Commands| {
            if input.pressed("choose") {
                commands.send(Rebind::next("jump"));
            }
        },
    )
}

/// As a draw system would see them.
fn shown(rig: &mut Rig, player: usize, action: &str) -> String {
    rig.latch.showing(&mut rig.sim, |sim| {
        let input = Input::of(sim.world()).player(player);
        let names: Vec<_> =
            input.negative_bindings(action).chain(input.bindings(action)).map(Binding::to_string).collect();
        if input.is_rebinding(action) { "?".into() } else { names.join(", ") }
    })
}

#[test]
fn the_next_control_replaces_those_of_its_device_and_the_game_never_sees_that_press() {
    let mut rig = Rig::new(game());
    rig.tap(Key::F1);
    assert_eq!(shown(&mut rig, 0, "jump"), "?");
    assert_eq!(rig.tap(Key::PageUp), NOTHING);
    assert_eq!(shown(&mut rig, 0, "jump"), "Page Up, Pad South");
    assert_eq!([rig.tap(Key::PageUp).len(), rig.tap(Key::Space).len()], [1, 0]);
    assert_eq!(rig.tick().bindings("jump").next(), Some(&Key::Space.into()));

    rig.latch.connect_pad(1);
    rig.tap(Key::F1);
    rig.latch.tilt_pad(1, PadStick::Right, vec2(0.65, -0.75));
    assert_eq!(shown(&mut rig, 0, "jump"), "Page Up, Right Stick Up");
    rig.latch.rebind(Rebind::reset("jump")).unwrap();
    assert_eq!(shown(&mut rig, 0, "jump"), "Space, W, Pad South");
}

#[test]
fn escape_cancels_and_a_modifier_is_bound_alone_or_in_a_chord() {
    let mut rig = Rig::new(game());
    rig.tap(Key::F1);
    rig.tap(Key::Escape);
    assert_eq!(shown(&mut rig, 0, "jump"), "Space, W, Pad South");
    rig.tap(Key::F1);
    rig.tap(Key::ControlLeft);
    assert_eq!(shown(&mut rig, 0, "jump"), "Ctrl Left, Pad South");
    rig.tap(Key::F1);
    rig.latch.press(Key::ShiftRight);
    rig.latch.scroll(vec2(0.0, -1.0));
    assert_eq!(shown(&mut rig, 0, "jump"), "Shift+Wheel Up, Pad South");
}

#[test]
fn a_control_that_is_taken_is_exchanged_unless_the_actions_are_never_on_together() {
    let mut rig = Rig::new(game());
    rig.tap(Key::F1);
    rig.tap(Key::A);
    assert_eq!([shown(&mut rig, 0, "jump"), shown(&mut rig, 0, "move")], ["A, Pad South", "Space, D"]);
    rig.latch.rebind(Rebind::next_negative("move")).unwrap();
    rig.tap(Key::D);
    assert_eq!(shown(&mut rig, 0, "move"), "D, Space");
    rig.latch.rebind(Rebind::reset_all()).unwrap();
    assert_eq!(*rig.latch.rebindings(), Rebindings::default());

    let mut rig = Rig::new(game().action_set("a", ["jump"]).action_set("b", ["move"]));
    rig.tap(Key::F1);
    rig.tap(Key::A);
    assert_eq!(shown(&mut rig, 0, "move"), "A, D");
}

#[test]
fn only_the_side_and_player_being_rebound_are_shown_as_waiting() {
    let waiting = |rig: &mut Rig, player: usize| {
        rig.latch.showing(&mut rig.sim, |sim| {
            let input = Input::of(sim.world()).player(player);
            [input.is_rebinding_negative("move"), input.is_rebinding("move")]
        })
    };
    let mut rig = Rig::new(game().players(2));
    rig.latch.rebind(Rebind::next_negative("move")).unwrap();
    assert_eq!([waiting(&mut rig, 0), waiting(&mut rig, 1)], [[true, false], [false, false]]);
    rig.tap(Key::J);
    assert_eq!(waiting(&mut rig, 0), [false, false]);
    rig.latch.rebind(Rebind::next("move")).unwrap();
    assert_eq!(waiting(&mut rig, 0), [false, true]);
}

#[test]
fn a_player_rebinds_only_their_own_pad() {
    let mut rig = Rig::new(game().players(2));
    [1, 2].into_iter().for_each(|pad| rig.latch.connect_pad(pad));
    rig.latch.rebind(Rebind::next("jump").player(1)).unwrap();
    rig.latch.press_pad(1, PadButton::West, 1.0);
    rig.latch.press_pad(2, PadButton::North, 1.0);
    assert_eq!([0, 1].map(|player| shown(&mut rig, player, "jump")), ["Space, W, Pad South", "Pad North"]);
}

#[test]
fn other_bindings_give_the_same_hashes() {
    let hashes = [Key::Space, Key::J].map(|key| {
        let mut rig = Rig::new(game());
        rig.tap(Key::F1);
        rig.tap(key);
        shown(&mut rig, 0, "jump");
        rig.latch.press(key);
        assert_eq!(rig.held(), ["jump"]);
        rig.sim.hash().unwrap()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn choices_outlast_actions_that_come_and_go() {
    let mut first = Rig::new(game());
    first.tap(Key::F1);
    first.tap(Key::Digit1);
    let stored = to_value(first.latch.rebindings()).unwrap();
    assert_eq!(stored.to_json(false), r#"[{"player":0,"action":"jump","side":"positive","controls":["1"]}]"#);

    let mut without = Rig::new(blank().button("duck", Key::C));
    without.latch.set_rebindings(from_value(&stored).unwrap());
    without.latch.rebind(Rebind::next("duck")).unwrap();
    without.tap(Key::V);
    let mut with = Rig::new(blank().button("new", Key::N).button("duck", Key::C).button("jump", PadButton::East));
    with.latch.set_rebindings(without.latch.rebindings().clone());
    assert_eq!(["new", "duck", "jump"].map(|action| shown(&mut with, 0, action)), ["N", "V", "Pad East, 1"]);
}

#[test]
fn names_are_read_as_they_are_shown() {
    let named: [(Binding, _); 5] = [
        (ModifierKey::Shift + ModifierKey::Ctrl + Key::F12, "Ctrl+Shift+F12"),
        (Key::Numpad7.into(), "Numpad 7"),
        (MouseButton::Back.into(), "Mouse Back"),
        (PadButton::Select + PadButton::LeftBumper, "Pad Select+Pad Left Bumper"),
        (PadStick::Left.down().into(), "Left Stick Down"),
    ];
    for (binding, name) in named {
        assert_eq!((binding.to_string(), name.to_uppercase().parse::<Binding>().unwrap()), (name.into(), binding));
    }
    assert!(
        "Spcae".parse::<Binding>().unwrap_err().to_string().starts_with(r#"no control "Spcae"; did you mean "Space"?"#)
    );
}

#[test]
fn a_bad_request_fails_its_tick() {
    for (request, cause) in [
        (Rebind::next("jmup"), r#"did you mean "jump"?"#),
        (Rebind::next_negative("jump"), "no negative side"),
        (Rebind::reset_all().player(1), "no player 1"),
    ] {
        let mut sim = start(game());
        sim.world_mut().send(request);
        assert!(failure_of_next_tick(&mut sim).contains(cause));
    }
}
