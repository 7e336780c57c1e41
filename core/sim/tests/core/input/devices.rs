//! Pads, chords, the wheel, touch, text and action sets, from the latch to what systems read.

use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{ResMut, codec};
use verbatick_math::{Rect, Vec2, vec2};

use crate::{assert_near, blank, failure_of_next_tick, start};

pub(super) struct Rig {
    pub(super) sim: Sim,
    pub(super) latch: InputLatch,
}

impl Rig {
    pub(super) fn new(game: Game) -> Self {
        let sim = start(game);
        let mut latch = InputLatch::new(sim.actions());
        latch.follow(&sim);
        Self { sim, latch }
    }

    pub(super) fn tick(&mut self) -> Input<'_> {
        self.sim.step(self.latch.take()).unwrap();
        self.latch.follow(&self.sim);
        Input::of(self.sim.world())
    }

    /// The actions that are held after a tick, with the player's number if it is not the first.
    pub(super) fn held(&mut self) -> Vec<String> {
        let actions = self.sim.actions().clone();
        let input = self.tick();
        let all = (0..actions.players()).flat_map(|player| actions.iter().map(move |(_, name, _)| (player, name)));
        let held = all.filter(|(player, name)| input.player(*player).held(name));
        held.map(|(player, name)| if player == 0 { name.into() } else { format!("{name} {player}") }).collect()
    }

    /// What a key holds while it is down.
    pub(super) fn tap(&mut self, key: Key) -> Vec<String> {
        self.latch.press(key);
        let held = self.held();
        self.latch.release(key);
        self.tick();
        held
    }
}

pub(super) const NOTHING: [&str; 0] = [];

#[test]
fn a_stick_has_a_round_dead_zone_and_the_rest_is_stretched() {
    let mut rig = Rig::new(blank().stick("x", "y", PadStick::Right).dead_zones(0.25, 0.0));
    rig.latch.connect_pad(1);
    // A length of 0.5 is a third of the way from 0.25 to 1, and each part of (0.2, 0.2) alone is within the zone.
    let cases = [((0.15, -0.15), (0.0, 0.0)), ((0.3, -0.4), (0.2, -0.2667)), ((0.2, 0.2), (0.031, 0.031))];
    for (raw, live) in cases.into_iter().chain([((-3.0, 4.0), (-0.6, 0.8)), ((f32::NAN, 1.0), (0.0, 0.0))]) {
        rig.latch.tilt_pad(1, PadStick::Right, raw.into());
        let input = rig.tick();
        assert_near(vec2(input.axis("x"), input.axis("y")), live.into(), 0.001);
    }
}

#[test]
fn a_moving_stick_does_not_lag_and_a_flick_is_not_lost() {
    let mut rig = Rig::new(blank().stick("x", "y", PadStick::Left).dead_zones(0.0, 0.0));
    rig.latch.connect_pad(1);
    (1..=50).for_each(|step| rig.latch.tilt_pad(1, PadStick::Left, vec2(step as f32 / 50.0, 0.0)));
    assert_eq!(rig.tick().axis("x"), 1.0);
    [0.5, 0.0].into_iter().for_each(|x| rig.latch.tilt_pad(1, PadStick::Left, vec2(x, 0.0)));
    assert!(rig.tick().released("x"));
    [-1.0, 0.0].into_iter().for_each(|x| rig.latch.tilt_pad(1, PadStick::Left, vec2(x, 0.0)));
    assert_eq!([rig.tick().axis("x"), rig.tick().axis("x")], [-1.0, 0.0]);
}

#[test]
fn a_trigger_is_analogue_and_as_a_button_does_not_chatter() {
    let trigger = PadButton::RightTrigger;
    let mut rig = Rig::new(blank().half_axis("gas", trigger).button("fire", trigger).dead_zones(0.2, 0.2));
    rig.latch.connect_pad(1);
    let seen = [0.1, 0.56, 0.64, 0.56, 0.44].map(|travel| {
        rig.latch.press_pad(1, trigger, travel);
        let input = rig.tick();
        ((input.axis("gas") * 100.0).round(), input.axis("fire"))
    });
    assert_eq!(seen, [(0.0, 0.0), (45.0, 0.0), (55.0, 1.0), (45.0, 1.0), (30.0, 0.0)]);
}

#[test]
fn pads_are_dealt_in_order_and_an_unplugged_one_lets_go_and_leaves_its_seat() {
    let mut rig = Rig::new(blank().players(2).button("fire", PadButton::South).players(3));
    let seated = |rig: &mut Rig| [0, 1, 2].map(|player| rig.tick().player(player).has_pad());
    [70, 80, 90, 99].into_iter().for_each(|pad| rig.latch.connect_pad(pad));
    [70, 90, 99].into_iter().for_each(|pad| rig.latch.press_pad(pad, PadButton::South, 1.0));
    assert_eq!(rig.held(), ["fire", "fire 2"]);

    [70, 80].into_iter().for_each(|pad| rig.latch.disconnect_pad(pad));
    assert!(rig.tick().released("fire"));
    assert_eq!((rig.held(), seated(&mut rig)), (vec!["fire 2".into()], [false, false, true]));

    rig.latch.connect_pad(80);
    assert_eq!(seated(&mut rig), [false, true, true]);
    [0.0, 1.0].into_iter().for_each(|travel| rig.latch.press_pad(99, PadButton::South, travel));
    assert_eq!(rig.held(), ["fire", "fire 2"]);
}

#[test]
fn in_a_game_for_one_any_pad_plays() {
    let mut rig = Rig::new(blank().button("fire", PadButton::South));
    [1, 2].into_iter().for_each(|pad| rig.latch.press_pad(pad, PadButton::South, 1.0));
    rig.latch.disconnect_pad(1);
    assert_eq!(rig.tick().source("fire"), Some(InputSource::Pad));
    assert_eq!(rig.held(), ["fire"]);
}

#[test]
fn a_chord_masks_its_parts_until_they_are_pressed_afresh() {
    let (ctrl, shift) = (ModifierKey::Ctrl, ModifierKey::Shift);
    let game = blank().button("down", Key::S).button("save", ctrl + Key::S).button("save as", ctrl + shift + Key::S);
    let mut rig = Rig::new(game.button("up", Key::W));
    rig.latch.press(Key::ControlRight);
    assert_eq!([rig.tap(Key::S), rig.tap(Key::W)], [["save"], ["up"]]);
    rig.latch.press(Key::ShiftLeft);
    rig.latch.press(Key::S);
    assert_eq!(rig.held(), ["save as"]);
    rig.latch.release(Key::ControlRight);
    assert_eq!(rig.held(), NOTHING);
    rig.latch.release(Key::S);
    rig.latch.press(Key::S);
    rig.latch.press(Key::ControlLeft);
    assert_eq!(rig.held(), ["down"]);
}

#[test]
fn mistakes_in_bindings_are_reported_together() {
    let game = blank().button("a", Key::A + PadButton::South).half_axis("b", Key::B).button("b", Key::C);
    let message = Sim::new(&game.dead_zones(1.0, 0.0).action_set("menu", ["bb"]), 0).unwrap_err().to_string();
    for part in
        ["chord A+Pad South is partly on a pad", "as a half axis and as a button", "dead zone is 1", "no action \"bb\""]
    {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn no_notch_of_the_wheel_is_lost() {
    let game = blank().wheel().button("next", MouseWheel::Down).button("zoom", ModifierKey::Ctrl + MouseWheel::Down);
    let mut rig = Rig::new(game);
    rig.latch.scroll(vec2(0.0, 300.0));
    (0..20).for_each(|_| rig.latch.scroll(vec2(-0.05, 0.1)));
    rig.latch.press(Key::ControlLeft);
    rig.latch.scroll(Vec2::Y);
    let (mut presses, mut amount) = ([0, 0], Vec2::ZERO);
    for _ in 0..700 {
        let input = rig.tick();
        presses = [presses[0] + u32::from(input.pressed("next")), presses[1] + u32::from(input.pressed("zoom"))];
        amount += input.wheel();
    }
    assert_eq!((presses, amount), ([302, 1], vec2(-1.0, 303.0)));
}

#[test]
fn the_first_finger_is_the_pointer_and_each_finger_is_followed() {
    let mut rig = Rig::new(blank().button("click", MouseButton::Left).touch());
    let fingers = |input: Input| -> Vec<_> {
        input.touches().map(|t| (t.finger, t.position.x, t.moved.x, t.began, t.ended)).collect()
    };
    rig.latch.touch(8, vec2(10.0, 0.0));
    rig.latch.touch(3, vec2(50.0, 0.0));
    rig.latch.lift(8);
    let input = rig.tick();
    assert_eq!((input.pressed("click"), input.pointer()), (true, Some(vec2(10.0, 0.0))));
    assert_eq!(fingers(input), [(0, 10.0, 0.0, true, false), (1, 50.0, 0.0, true, false)]);

    rig.latch.touch(3, vec2(54.0, 0.0));
    rig.latch.touch(8, vec2(90.0, 0.0));
    let input = rig.tick();
    assert_eq!((input.released("click"), input.pointer()), (true, Some(vec2(10.0, 0.0))));
    assert_eq!(
        fingers(input),
        [(0, 10.0, 0.0, false, true), (1, 54.0, 4.0, false, false), (2, 90.0, 0.0, true, false)]
    );

    rig.latch.release_all();
    let input = rig.tick();
    assert_eq!((input.held("click"), input.pointer(), input.touches().all(|touch| touch.ended)), (false, None, true));
    assert_eq!(rig.tick().touches().count(), 0);
}

#[test]
fn typing_and_editing_keep_their_order_however_fast() {
    let mut rig = Rig::new(blank().text_input());
    rig.latch.type_text("né");
    rig.latch.edit(EditKey::Backspace);
    rig.latch.type_text("o");
    rig.latch.type_text("vember");
    let mut line = String::new();
    (0..3).for_each(|_| rig.tick().type_into(&mut line, 4));
    assert_eq!(line, "nove");
}

#[test]
fn an_open_text_field_takes_the_keys_that_type_and_shows_what_is_composed() {
    let game = blank().text_input().button("pause", Key::P).button("done", Key::Enter);
    let mut rig = Rig::new(game.button("print", ModifierKey::Ctrl + Key::P));
    rig.latch.compose(Some(Composition::new("に", None)));
    rig.sim.world_mut().resource_mut::<TextEntry>().open(Rect::new(0.0, 0.0, 1.0, 8.0));
    assert_eq!(rig.tick().composition(), None);
    assert_eq!([rig.tap(Key::P).len(), rig.tap(Key::Enter).len()], [0, 1]);
    rig.latch.press(Key::ControlLeft);
    assert_eq!(rig.tap(Key::P), ["print"]);
    rig.latch.release(Key::ControlLeft);

    rig.latch.compose(Some(Composition::new("にほ", Some(1..3))));
    assert_eq!(rig.tap(Key::Enter), NOTHING);
    assert_eq!(rig.tick().composition().map(|composed| (composed.text(), composed.cursor())), Some(("にほ", None)));
    rig.sim.world_mut().resource_mut::<TextEntry>().close();
    rig.tick();
    assert_eq!(rig.tick().composition(), None);
    assert_eq!(rig.tap(Key::P), ["pause"]);
}

/// Tab goes between a menu and play, which share the space bar.
fn modal() -> Game {
    fn swap(input: Input, mut sets: ResMut<ActionSets>) {
        if input.pressed("swap") {
            let next = if sets.is_on("menu") { "play" } else { "menu" };
            sets.only(next);
        }
    }
    let game = blank().button("swap", Key::Tab).button("confirm", Key::Space).button("all", ModifierKey::Ctrl + Key::A);
    let game = game.button("jump", Key::Space).axis("move", Key::A, Key::D);
    let game = game.action_set("menu", ["confirm", "all"]).action_set("play", ["jump", "move"]);
    game.startup(|mut sets: ResMut<ActionSets>| sets.only("menu")).system(swap)
}

#[test]
fn switching_sets_makes_no_press_and_leaves_nothing_stuck() {
    let mut rig = Rig::new(modal());
    [Key::Space, Key::D, Key::Tab].into_iter().for_each(|key| rig.latch.press(key));
    assert_eq!(rig.held(), ["swap", "confirm"]);
    let input = rig.tick();
    assert!(input.released("confirm") && !input.held("jump") && !input.released("jump"));
    assert_eq!((input.axis("move"), input.pressed("move")), (1.0, false));
    assert!(!rig.tick().released("confirm"));

    rig.latch.release_all();
    assert!(!rig.tick().released("jump"));
    assert_eq!(rig.tap(Key::Space), ["jump"]);
    // The menu's chord is off, so it masks nothing.
    rig.latch.press(Key::ControlLeft);
    assert_eq!(rig.tap(Key::A), ["move"]);
}

#[test]
fn a_misspelt_set_fails_the_tick() {
    let mut sim = start(modal().system(|mut sets: ResMut<ActionSets>| sets.switch("plya", true)));
    assert!(failure_of_next_tick(&mut sim).contains(r#"no action set "plya"; did you mean "play"?"#));
}

#[test]
fn a_monkey_uses_every_kind_of_input_and_all_of_it_survives_any_restore() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Seen([u32; 9]);
    fn watch(input: Input, mut seen: ResMut<Seen>) {
        let now = [
            input.pressed("jump"),
            input.released("confirm"),
            input.axis("move").fract() != 0.0,
            input.player(1).has_pad(),
            input.wheel() != Vec2::ZERO,
            input.touches().any(|touch| touch.ended),
            !input.text().is_ascii(),
            input.edit().is_some(),
            input.composition().is_some(),
        ];
        seen.0.iter_mut().zip(now).for_each(|(count, now)| *count += u32::from(now));
    }
    let game = modal().stick("move", "y", PadStick::Left).players(2).wheel().touch().text_input();
    let game = game.resource::<Seen>("seen").system(watch);
    let (mut sim, mut monkey) = (start(game.clone()), Monkey::new(&start(game.clone()), 1));
    let (mut decoded, mut loaded) = (start(game.clone()), start(game));
    for _ in 0..1500 {
        let input = monkey.next_input().clone();
        let before = sim.snapshot();
        sim.step(monkey.clone().next_input()).unwrap();
        sim.restore(&before);
        decoded.world_mut().restore_bytes(&sim.world().to_bytes().unwrap()).unwrap();
        loaded.load_state(&sim.save_state().unwrap()).unwrap();
        let hashes =
            [&mut sim, &mut decoded, &mut loaded].map(|sim| sim.step(&input).and_then(|()| sim.hash()).unwrap());
        assert_eq!(hashes, [hashes[0]; 3]);

        let mut bytes = Vec::new();
        codec::encode(input.player(0), &mut bytes).unwrap();
        assert_eq!(codec::decode::<PlayerInput>(&bytes).unwrap(), *input.player(0));
    }
    let seen = sim.world().resource::<Seen>().0;
    assert!(!seen.contains(&0), "{seen:?}");
}
