use verbatick::prelude::*;
use verbatick_examples::widgets::{PAGES, game};

use crate::windows::{SHAPES, golden_in};

#[test]
fn a_tour_works_something_on_every_page() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    assert_eq!(play.type_into("name", "Ada")?.widget("greeting")?.text(), "Hello, Ada.");
    assert_eq!(play.click_on("Dialogue…")?.click_on("Forget")?.widget("name")?.text(), "");
    assert!(!play.widgets().is_usable("Locked"));
    assert_eq!(play.click_on("Unlock")?.click_on("Locked")?.widget("log")?.text(), "Clicked: Locked");
    assert!((play.click_on("amount")?.widget("bar")?.value() - 0.5).abs() < 0.02);

    assert_eq!(play.click_on("Content")?.click_on("Table 12")?.widget("log")?.text(), "Clicked: Table 12");
    assert_eq!(play.widgets().scrolled("page 1"), Some(Vec2::ZERO), "the list scrolls, and not the page");

    let before = play.click_on("Flow")?.widgets().rect("three").unwrap();
    assert!(play.choose("justify", "End")?.widgets().rect("three").unwrap().min.x > before.min.x);

    let shape = play.click_on("Anchors")?.click_on("ratio")?.widgets().rect("shape").unwrap();
    assert!((shape.width() / shape.height() - 2.25).abs() < 0.1, "{shape:?}");

    let tag = play.click_on("World")?.wait(3)?.widgets().rect("Cheddar").unwrap();
    assert!(tag.min.x > 100.0 && play.wait(20)?.widgets().rect("Cheddar").unwrap().min.y > tag.min.y);

    assert_eq!(play.click_on("Theme")?.choose("palette", "Paper")?.resource::<ui::Theme>().panel, Color::hex(0xe2e8f0));
    assert_eq!(play.wait(10)?.sim().goals_reached()?, ["see every page"]);
    crate::keep_replay(&play, "widgets/tour.replay")?;
    play.golden("widgets_theme")
}

#[test]
fn pages_fill_a_window_of_any_shape() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    for (page, shape) in PAGES.into_iter().zip(SHAPES) {
        golden_in(play.click_on(page)?, "widgets", shape)?;
    }
    play.resize(vec2(640.0, 360.0)).wait(1)?.click_on("Anchors")?.golden("widgets_anchors")
}

#[test]
fn a_page_at_rest_is_not_laid_out_again() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    let layouts = play.click_on("World")?.wait(3)?.widgets().layouts();
    assert_eq!(play.wait(20)?.widgets().layouts(), layouts);
    Ok(())
}
