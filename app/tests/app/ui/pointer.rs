use verbatick::draw::{Presentation, Viewport};

use super::*;

fn click_at(play: &mut Harness, at: Vec2) {
    play.devices().point_at(Some(at));
    play.devices().press(MouseButton::Left);
    play.devices().release(MouseButton::Left);
    play.wait(2).unwrap();
}

#[test]
fn a_click_goes_to_the_ui_or_the_game_and_never_both() {
    let mut play =
        show([ui::panel([ui::button("Play")]).id("panel"), ui::hud([ui::label("Score").anchor(Anchor::TopLeft)])]);
    for at in [rect(&play, "Play").center(), rect(&play, "panel").min + 2.0] {
        click_at(&mut play, at);
    }
    assert_eq!(logged(&play), (vec![], vec!["Clicked Play"]));
    let label = rect(&play, "Score").center();
    click_at(&mut play, label);
    assert_eq!(logged(&play), (vec!["fire"], vec!["Clicked Play"]));
}

#[test]
fn a_press_belongs_to_where_it_began() -> TestResult {
    let mut play = show([ui::button("Play")]);
    let (on, off) = (rect(&play, "Play").center(), vec2(5.0, 5.0));
    for (from, to, fired) in [(on, off, vec![]), (off, on, vec!["fire"])] {
        play.devices().point_at(Some(from));
        play.devices().press(MouseButton::Left);
        play.wait(1)?.devices().point_at(Some(to));
        assert_eq!(Input::of(play.wait(3)?.world()).held("fire"), from == off);
        play.devices().release(MouseButton::Left);
        assert_eq!(logged(play.wait(1)?), (fired, vec![]));
    }
    Ok(())
}

#[test]
fn a_pixel_finds_its_widget_through_bars_and_any_scale() {
    for (window, pixel) in [(uvec2(1000, 300), vec2(305.0, 5.0)), (uvec2(800, 1000), vec2(10.0, 210.0))] {
        let mut play = show([ui::button("Corner").anchor(Anchor::TopLeft)]);
        let viewport = Viewport::new(vec2(400.0, 300.0), window, Presentation::default());
        click_at(&mut play, viewport.to_view(pixel - 12.0));
        click_at(&mut play, viewport.to_view(pixel));
        assert_eq!(logged(&play), (vec!["fire"], vec!["Clicked Corner"]));
    }
}

#[test]
fn the_frontmost_widget_is_hit_and_what_is_clipped_is_not() {
    let cover = |label| ui::button(label).size(80.0, 40.0);
    let mut play =
        show([cover("High").layer(1), cover("Low"), ui::scroll(numbered(5)).height(40.0).anchor(Anchor::TopLeft)]);
    click_at(&mut play, vec2(200.0, 150.0));
    let clipped = rect(&play, "Item 2").center();
    click_at(&mut play, clipped);
    assert_eq!(logged(&play), (vec!["fire"], vec!["Clicked High"]));
    assert_fails(play.click_on("Low"), "is covered by \"High\"");
}

#[test]
fn a_slider_keeps_the_pointer_and_its_steps() -> TestResult {
    let mut play =
        show([ui::column([ui::slider("volume", 0.0..=10.0, 0.0).step(2.0).width(112.0), ui::button("Under")])]);
    let (slider, under) = (rect(&play, "volume"), rect(&play, "Under").center());
    play.drag(slider.min + 6.0, vec2(slider.min.x + 6.0 + 57.0, under.y))?;
    assert_eq!(play.widget("volume")?.value(), 6.0);
    assert_eq!(play.drag(slider.center(), vec2(900.0, -50.0))?.widget("volume")?.value(), 10.0);
    assert_eq!(logged(&play), (vec![], vec!["Changed volume"; 2]));
    Ok(())
}

#[test]
fn toggles_radios_and_dropdowns_change_once() -> TestResult {
    let many = (0..30).map(|index| format!("Size {index}"));
    let mut play = show([ui::panel([
        ui::dropdown("size", many, 1),
        ui::toggle("Music", false),
        ui::radio_group("mode", ["Easy", "Hard"], 0),
    ])]);
    play.click_on("Music")?.choose("mode", "Hard")?.choose("mode", "Hard")?.choose("size", "Size 20")?;
    assert_eq!(
        (play.widget("Music")?.is_on(), play.widget("mode")?.selected(), play.widget("size")?.text()),
        (true, 1, "Size 20")
    );
    let reported = ["Changed Music", "Clicked Music", "Changed mode", "Clicked Hard", "Clicked Hard", "Changed size"];
    assert_eq!(logged(&play).1, reported);

    // The list lies over the toggle. After 99 notches up, its first row is the first option.
    let first_row = vec2(200.0, rect(&play, "size").max.y + 15.0);
    play.click_on("size")?.devices().scroll(vec2(0.0, -99.0));
    click_at(play.wait(1)?, first_row);
    assert_eq!((play.widget("size")?.selected(), play.widget("Music")?.is_on()), (0, true));
    click_at(play.click_on("size")?, vec2(1.0, 1.0));
    assert_eq!(logged(&play).0, [""; 0], "the click that closes a list is the UI's");
    Ok(())
}

#[test]
fn an_area_scrolls_by_wheel_bar_and_finger() -> TestResult {
    let mut play = show([ui::scroll(numbered(20)).id("list").size(100.0, 100.0)]);
    let (list, scrolled) = (rect(&play, "list"), |play: &Harness| play.widgets().scrolled("list").unwrap().y);
    play.hover("list")?.devices().scroll(vec2(0.0, 2.0));
    assert_eq!(scrolled(play.wait(1)?), 60.0);
    play.devices().touch(1, list.center());
    play.wait(1)?.devices().touch(1, list.center() - vec2(0.0, 25.0));
    play.wait(1)?.devices().lift(1);
    assert_eq!(scrolled(play.wait(2)?), 85.0);
    play.drag(vec2(list.max.x - 2.0, list.center().y), vec2(0.0, 999.0))?;
    assert_eq!(scrolled(&play), 20.0 * 27.0 - 100.0);
    assert_eq!(logged(&play), (vec![], vec![]));
    assert_eq!(logged(play.click_on("Item 1")?).1, ["Clicked Item 1"]);

    play.point_at(Vec2::ONE).devices().scroll(Vec2::Y);
    play.wait(1)?.devices().touch(2, Vec2::ONE);
    assert_eq!(logged(play.wait(1)?).0, ["wheel", "fire", "touch"]);
    Ok(())
}

#[test]
fn the_harness_says_why_it_cannot_click() {
    let mut play =
        show([ui::panel([ui::button("Shut").enabled(false), ui::button("Gone").visible(false), ui::button("Play")])]);
    assert_fails(play.click_on("Shut"), "the widget \"Shut\" is disabled");
    assert_fails(play.click_on("Gone"), "is hidden");
    assert_fails(play.click_on("Pley"), "did you mean \"Play\"");
    assert_fails(play.type_into("Play", "x"), "is not a text input");
    let disabled = rect(&play, "Shut").center();
    click_at(&mut play, disabled);
    assert_eq!(logged(&play), (vec![], vec![]));
}
