//! Pictures, restores and replays.

use verbatick::draw::{Font, Fonts, Image, Text, TextLayout};
use verbatick::replay::{Checks, Playback, verify};
use verbatick::{AssetError, AssetSource, BackendChoice, FrameBuilder, Monkey, Renderer, Scene, TickInput, Vocabulary};

use super::*;

fn use_everything(play: &mut Harness) -> TestResult {
    let (slider, list) = (rect(play, "volume"), rect(play, "list"));
    play.point_at(slider.center()).hold(ui::CLICK, 1.0).wait(1)?.point_at(slider.min).wait(1)?;
    play.point_at(slider.center() + 30.0).wait(1)?.release(ui::CLICK).wait(1)?;
    play.type_into("name", "Zoe\u{308}")?.edit(EditKey::Left)?.paste("!")?.edit(EditKey::Delete)?;
    play.devices().compose(Some(verbatick::Composition::new("ni", None)));
    play.wait(2)?.devices().compose(None);
    play.drag(list.center(), list.min)?.choose("quality", "High")?.press(ui::NEXT)?.press(ui::ACROSS)?;
    assert_eq!((play.widget("name")?.text(), play.widget("quality")?.selected()), ("Zo!", 2));
    Ok(())
}

#[test]
fn a_restore_in_the_middle_of_a_drag_or_an_edit_runs_on_alike() -> TestResult {
    let (game, mut play) = (gallery_game(), Harness::new(gallery_game(), Seed(0))?);
    use_everything(&mut play)?;
    let (mut playback, mut inputs) = (Playback::new(&game, &play.replay()?)?, Vec::new());
    while let Some((sim, input)) = playback.next_input() {
        sim.step(input)?;
        inputs.push(input.clone());
    }
    let outcome = |mut sim: Sim| {
        let frame = FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap();
        inputs[sim.tick() as usize..].iter().for_each(|input| sim.step(input).unwrap());
        (sim.hash().unwrap(), frame)
    };
    let (mut sim, end) = (Sim::new(&game, 0)?, play.sim().clone().hash()?);
    for input in &inputs {
        let (snapshot, frame) = (sim.snapshot(), FrameBuilder::new(&sim).build(&sim, 0, 1.0)?);
        let (mut rolled_back, mut decoded, mut loaded) = (sim.clone(), Sim::new(&game, 0)?, Sim::new(&game, 0)?);
        rolled_back.step(&TickInput::idle())?;
        rolled_back.restore(&snapshot);
        decoded.world_mut().restore_bytes(&sim.world().to_bytes()?)?;
        loaded.load_state(&sim.save_state()?)?;
        for (way, restored) in [("a snapshot", rolled_back), ("bytes", decoded), ("a save", loaded)] {
            assert!(outcome(restored) == (end, frame.clone()), "from {way} at tick {}", sim.tick());
        }
        sim.step(input)?;
    }
    Ok(())
}

#[test]
fn a_replay_from_a_wide_window_plays_in_a_tall_one() -> TestResult {
    let (game, mut play) = (gallery_game(), Harness::new(gallery_game(), Seed(0))?);
    let wide = play.sim().display().view_size(play.sim().design_size(), uvec2(2520, 1080));
    use_everything(play.resize(wide).wait(1)?)?;
    let replay = play.replay()?;
    assert!(verify(&game, &replay, Checks::All, &mut |_| {})?.passed());

    let mut playback = Playback::new(&game, &replay)?;
    playback.run_to(replay.last_tick())?;
    let (sim, window) = (playback.sim(), uvec2(420, 600));
    assert_eq!(Widgets::of(sim.world()).get("name").map(ui::Widget::text), Some("Zo!"));
    // The recorded view is 840 by 360, so it is halved, and starts 210 pixels down.
    let at = (rect(&play, "Apply").min + vec2(8.0, 12.0)) / 2.0 + vec2(0.0, 210.0);
    let picture = Renderer::new(sim, BackendChoice::Software)?.render(sim, 0, window)?;
    assert_eq!(picture.pixel(at.x as u32, at.y as u32), [0x36, 0x74, 0xe0, 0xff]);
    Ok(())
}

#[test]
fn random_input_breaks_nothing() -> TestResult {
    let odd = ui::row([
        ui::dropdown("none", [""; 0], 3),
        ui::slider("flat", 1.0..=1.0, 1.0).step(1.0),
        ui::slider("backward", 5.0..=-5.0, 0.0).step(2.0),
        ui::scroll(numbered(3)).flow(ui::Flow::Row).size(0.0, -4.0),
        ui::grid(0, [ui::text_input("tiny", "").max_length(0).text_size(0.0), ui::Node::new(ui::Kind::Radio)])
            .aspect(0.0),
    ]);
    let game = gallery_game().players(2).screen("first", odd.anchor(Anchor::Top));
    let mut play = Harness::new(game, Seed(0))?;
    let (mut monkey, mut frames, mut events) = (Monkey::new(play.sim(), 3), FrameBuilder::new(play.sim()), 0);
    for _ in 0..600 {
        events += play.feed([monkey.next_input().clone()])?.widgets().events().len();
        frames.build(play.sim(), 0, 1.0)?;
    }
    assert!(events > 50, "{events}");
    Ok(())
}

#[test]
fn a_game_without_widgets_has_no_part_of_the_ui() -> TestResult {
    let sim = Sim::new(&Game::new("plain", 320, 180), 0)?;
    let state = sim.world().to_value()?.to_json(false);
    assert!(sim.system_names().all(|name| !name.contains("refresh") && !name.contains("interact")));
    assert!(sim.actions().iter().len() == 0 && !state.contains("verbatick.ui") && !state.contains("theme"));
    assert!(Sim::new(&gallery_game(), 0)?.system_names().any(|name| name.contains("refresh")));
    Ok(())
}

/// Assets in which every font is the same one, and every image is 3 by 3: blue, with a red middle.
struct Uniform(&'static [u8]);

impl AssetSource for Uniform {
    fn image(&self, _: &str) -> Result<Image, AssetError> {
        Ok(Image::from_fn(3, 3, |x, y| if (x, y) == (1, 1) { Color::hex(0xff0000) } else { Color::hex(0x0000ff) })
            .unwrap())
    }

    fn scene(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        Files::embedded(&[]).scene(name, vocabulary)
    }

    fn font(&self, _: &str) -> Result<Font, AssetError> {
        Ok(Font::from_bytes(self.0).unwrap())
    }
}

#[test]
fn a_font_that_is_measured_is_in_the_digests() -> TestResult {
    let with = |font| game([ui::label("iiiiiiiiii").id("text").font("menu.ttf")]).assets(Uniform(font));
    let mut play = Harness::new(with(epaint_default_fonts::HACK_REGULAR), Seed(0))?;
    let narrow = TextLayout::new(&Text::new("iiiiiiiiii", Vec2::ZERO, 10.0), &Fonts::new()).size().x * 10.0;
    assert!(rect(&play, "text").width() == 61.0 && narrow < 30.0);
    let replay = play.wait(2)?.replay()?;
    assert!(verify(&with(epaint_default_fonts::HACK_REGULAR), &replay, Checks::All, &mut |_| {})?.passed());
    let verdict = verify(&with(epaint_default_fonts::UBUNTU_LIGHT), &replay, Checks::All, &mut |_| {})?;
    assert!(!verdict.passed() && verdict.report(&replay).contains("menu.ttf"), "{}", verdict.report(&replay));
    Ok(())
}

#[test]
fn the_theme_looks_as_it_did() -> TestResult {
    fn ask(mut ui: Ui) {
        if ui.clicked("Back") {
            let buttons = [ui::button("Stay").cancels(), ui::button("Leave")];
            ui.spawn(ui::dialog("Leave the settings?", "Changes that were not applied will be lost.", buttons));
        }
    }
    let mut play = Harness::new(gallery_game().system(ask), Seed(0))?;
    play.type_text("Ada Lovelace")?.edit(EditKey::SelectAll)?.hover("Subtitles")?.wait(40)?.golden("ui_gallery")?;
    play.golden_at("ui_gallery_2x", uvec2(1280, 720))?;
    play.click_on("quality")?.press(ui::DOWN)?.golden("ui_list")?;
    play.press(ui::BACK)?.click_on("Back")?.press(ui::NEXT)?.golden("ui_dialog")
}

#[test]
fn pictures_and_a_widgets_own_colours_are_drawn_where_they_were_laid_out() -> TestResult {
    let [red, green, blue, grey] = [0xff0000, 0x00ff00, 0x0000ff, 0x808080].map(Color::hex);
    let row = ui::row([
        ui::image(Sprite::new("dot.png"), vec2(30.0, 30.0)),
        ui::nine_slice("dot.png", 1).size(30.0, 30.0),
        ui::button("").id("own").size(30.0, 30.0).color(red).hover_color(green).pressed_color(blue),
        ui::stack([ui::rect(red).fill(), ui::rect(Color::WHITE).fill()]).size(30.0, 30.0).opacity(0.5),
    ]);
    let game = game([row.gap(0.0).anchor(Anchor::TopLeft)]).background(Color::BLACK).assets(Uniform(&[]));
    let mut play = Harness::new(game, Seed(0))?;
    let mut renderer = Renderer::new(play.sim(), BackendChoice::Software)?;
    let mut at = |play: &Harness, x| renderer.render(play.sim(), 0, uvec2(400, 300)).unwrap().pixel(x, 15);
    assert_eq!([9, 10, 30, 31, 75, 105].map(|x| at(&play, x)), [blue, red, blue, red, red, grey].map(Color::to_array));
    assert_eq!(at(play.hover("own")?, 75), green.to_array());
    assert_eq!(at(play.hold(ui::CLICK, 1.0).wait(1)?, 75), blue.to_array());
    Ok(())
}
