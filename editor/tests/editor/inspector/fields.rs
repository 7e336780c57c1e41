use verbatick_core::{Animation, AnimationClip, Collider, Key, Mode, Shape, Sheet, Sprite, Transform};
use verbatick_ecs::Name;

use super::*;
use crate::pictures::{golden_image, picture};
use crate::yard::{Health, hash, position};

#[test]
fn a_typed_number_is_one_step_and_is_saved() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "hero");
    let before = hash(&driver);
    driver.enter("transform.position.x", "200.25");
    assert_eq!(position(&driver, "hero"), vec2(200.25, 284.0));
    driver.shortcut('z');
    assert_eq!(hash(&driver), before);
    driver.enter("health.current", "0x10").shortcut('s');
    assert!(yard.text().contains("16"), "{}", yard.text());
    assert_eq!(of::<Health>(&yard.edit(), "hero").current, 16);
}

#[test]
fn a_drag_is_one_step_and_stops_at_the_end_of_the_type() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "hero");
    let before = hash(&driver);
    drag_by(&mut driver, "transform.position.x", 40.0);
    assert_eq!(position(&driver, "hero"), vec2(200.0, 284.0));
    driver.shortcut('z');
    assert_eq!(hash(&driver), before);
    drag_by(&mut driver, "transform.scale.x", -30.0);
    assert_eq!(of::<Transform>(&driver, "hero").scale, vec2(0.7, 1.0));
    drag_by(&mut driver, "health.current", -120.0);
    assert_eq!((of::<Health>(&driver, "hero").current, driver.notice()), (0, ""));
}

#[test]
fn numbers_keep_every_bit() {
    let yard = Yard::new();
    let mut driver = hero_with(game(&yard), "guard");
    driver.enter("guard.seed", "18446744073709551615").enter("guard.speed", "0.123456791");
    driver.enter("transform.angle", "90").click("guard.speed").tap(Key::Enter);
    drag_by(&mut driver, "guard.seed", -40.0);
    let guard = of::<Guard>(&driver, "hero");
    assert_eq!((guard.seed, guard.speed), (u64::MAX - 10, 0.123_456_79));
    assert_eq!(of::<Transform>(&driver, "hero").angle, std::f32::consts::FRAC_PI_2);
    assert!(driver.sees("90°"));
}

#[test]
fn a_refused_value_says_why_and_changes_nothing() {
    let yard = Yard::new();
    let mut driver = hero_with(game(&yard), "guard");
    let before = hash(&driver);
    for (field, text, cause) in [
        ("guard.lives", "300", "guard.lives: expected a whole number from 0 to 255, found 300"),
        ("guard.lives", "1.5", "guard.lives: \"1.5\" is not a whole number"),
        ("guard.speed", "NaN", "guard.speed: \"NaN\" is not a number"),
        ("guard.speed", "1e60", "guard.speed: 1e60 is too large"),
    ] {
        driver.enter(field, text);
        assert_eq!((driver.notice(), hash(&driver)), (cause, before));
    }
    assert!(driver.find("1e60 is too large").min.y > driver.find("guard.speed").max.y);
    driver.enter("guard.speed", "2");
    assert!(!driver.sees("too large"));
}

#[test]
fn typing_ends_by_tab_by_escape_or_by_a_click_elsewhere() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "hero");
    driver.click("transform.position.x").send(Input::Text("10")).tap(Key::Tab).send(Input::Text("20"));
    select(&mut driver, "box");
    assert_eq!([position(&driver, "hero"), position(&driver, "box")], [vec2(10.0, 20.0), vec2(400.0, 96.0)]);
    driver.click("transform.position.x").send(Input::Text("5")).tap(Key::Escape);
    assert_eq!(position(&driver, "box").x, 400.0);
    driver.click("transform.position.x").send(Input::Text("77")).shortcut('s');
    assert_eq!(position(&yard.edit(), "box").x, 77.0);
    driver.click("transform.position.x").send(Input::Text("88")).click("Step");
    assert_eq!((driver.editor.mode(), position(&driver, "box").x), (Mode::Pause, 88.0));
}

#[test]
fn text_flags_options_and_variants() {
    let yard = Yard::new();
    let mut driver = hero_with(game(&yard), "guard");
    driver.enter("guard.motto", "None shall pass").click("guard.awake").click("has guard.post");
    driver.enter("guard.post.y", "-8");
    choose(&mut driver, "guard.mood", "Wary");
    driver.enter("guard.mood.Wary", "0.5");
    let guard = of::<Guard>(&driver, "hero");
    assert_eq!((&*guard.motto, guard.awake), ("None shall pass", true));
    assert_eq!((guard.post, guard.mood), (Some(vec2(0.0, -8.0)), Mood::Wary(0.5)));
    driver.click("has guard.post");
    choose(&mut driver, "guard.mood", "Both");
    choose(&mut driver, "guard.mood.Both[1]", "Chasing");
    let chasing = Mood::Chasing { prey: Entity::PLACEHOLDER, trail: Color::WHITE };
    let guard = of::<Guard>(&driver, "hero");
    assert_eq!((guard.post, guard.mood), (None, Mood::Both(Mood::Calm.into(), chasing.into())));
    driver.enter("name", "heroine");
    assert_eq!(of::<Name>(&driver, "heroine").as_str(), "heroine");
}

#[test]
fn a_colour_is_typed_or_picked() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "hero");
    driver.enter("sprite.tint", "ff000080");
    assert_eq!(of::<Sprite>(&driver, "hero").tint, Color::rgba(255, 0, 0, 128));
    let before = hash(&driver);
    let middle = driver.click("pick sprite.tint").find("picker").center();
    driver.drag(middle, middle + vec2(30.0, 0.0));
    let [red, green, blue, alpha] = of::<Sprite>(&driver, "hero").tint.to_array();
    assert!(red > green && green > 0 && (green, alpha) == (blue, 128), "{red} {green} {blue} {alpha}");
    driver.tap(Key::Escape).shortcut('z');
    assert_eq!(hash(&driver), before);
    let picker = driver.enter("sprite.tint", "5fcde400").click("pick sprite.tint").find("picker");
    driver.click_at(vec2(picker.center().x, picker.max.y - 10.0));
    assert!(matches!(of::<Sprite>(&driver, "hero").tint.to_array(), [0x5f, 0xcd, 0xe4, 100..150]));
}

#[test]
fn an_entity_is_chosen_and_gone_to() {
    let yard = Yard::new();
    let mut driver = hero_with(game(&yard), "guard");
    let friend = named(&driver, "box");
    choose(&mut driver, "guard.friend", &format!("box ({friend})"));
    assert_eq!(of::<Guard>(&driver, "hero").friend, Some(friend));
    driver.click("go to guard.friend");
    assert_eq!(driver.selected(), [friend]);
    driver.tap(Key::Delete);
    select(&mut driver, "hero");
    assert!(driver.sees(&format!("gone ({friend})")));
    choose(&mut driver, "guard.friend", "none");
    assert_eq!(of::<Guard>(&driver, "hero").friend, None);
}

#[test]
fn an_asset_is_chosen_among_its_kind_or_typed() {
    let yard = Yard::new();
    std::fs::create_dir(yard.0.path().join("art")).unwrap();
    for name in ["art/star.png", "art/.star.png", "howl.wav"] {
        std::fs::write(yard.0.path().join(name), []).unwrap();
    }
    let mut driver = hero_with(game(&yard), "guard");
    let offered = |driver: &Driver| {
        Vec::from_iter(driver.sights().into_iter().map(|it| it.0).filter(|it| it.starts_with("choose ")))
    };
    assert_eq!(offered(driver.click("pick guard.badge")), ["choose none", "choose art/star.png"]);
    driver.click("choose art/star.png");
    assert_eq!(offered(driver.click("pick guard.cry")), ["choose howl.wav"]);
    driver.tap(Key::Enter);
    let guard = of::<Guard>(&driver, "hero");
    assert_eq!((guard.badge, guard.cry), (Some("art/star.png".into()), "howl.wav".into()));
    driver.enter("guard.cry", "later.ogg").click("guard.badge").tap(Key::Backspace).tap(Key::Enter);
    let guard = of::<Guard>(&driver, "hero");
    assert_eq!((guard.badge, guard.cry), (None, "later.ogg".into()));
}

#[test]
fn an_edit_goes_to_all_that_have_the_field() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "box");
    driver.hold(Key::ShiftLeft);
    select(&mut driver, "hero");
    driver.release(Key::ShiftLeft);
    assert!(has_landmark(&driver, "mixed transform.position") && !has_landmark(&driver, "mixed transform.scale"));
    let before = hash(&driver);
    driver.enter("transform.position.y", "284").enter("health.current", "3");
    assert_eq!([position(&driver, "box"), position(&driver, "hero")], [vec2(400.0, 284.0), vec2(160.0, 284.0)]);
    assert_eq!(Vec::from_iter(driver.world().query::<&Health>()), [&Health { current: 3 }]);
    driver.shortcut('z').shortcut('z');
    assert_eq!(hash(&driver), before);
    add(&mut driver, "health");
    assert_eq!(["box", "hero"].map(|name| of::<Health>(&driver, name).current), [0, 7]);
    driver.click("remove health");
    assert_eq!(driver.world().entities_with("health").unwrap(), []);
}

#[test]
fn a_new_component_starts_at_its_default_or_blank() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Jump(f32);

    impl Default for Jump {
        fn default() -> Self {
            Self(5.0)
        }
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Odd(std::num::NonZeroU8, char, [Option<i8>; 32]);

    let yard = Yard::new();
    let mut driver = hero_with(game(&yard).component_with_defaults::<Jump>("jump").component::<Odd>("odd"), "jump");
    add(&mut driver, "odd");
    assert_eq!(of::<Jump>(&driver, "hero").0, 5.0);
    assert_eq!(of::<Odd>(&driver, "hero"), Odd(1.try_into().unwrap(), 'a', [None; 32]));
}

#[test]
fn each_component_on_offer_starts_as_one_that_plays() {
    let yard = Yard::new();
    let mut driver = edit(with_sheets(&yard));
    let mut unfinished = Vec::new();
    select(&mut driver, "hero");
    let (hero, before) = (named(&driver, "hero"), hash(&driver));
    let mut added = 0;
    for name in Vec::from_iter(driver.world().component_names()) {
        driver.click("Add component").send(Input::Text(name)).wait(1);
        if !has_landmark(&driver, &format!("choose {name}")) {
            driver.tap(Key::Escape);
            continue;
        }
        driver.tap(Key::Enter);
        assert!(driver.world().components_of(hero).any(|own| own == name), "{name}: {}", driver.notice());
        unfinished.extend((!driver.tap(Key::F10).notice().is_empty()).then_some(name));
        driver.click("Stop").shortcut('z');
        assert_eq!(hash(&driver), before, "{name}");
        added += 1;
    }
    // Each of these must be told what it refers to.
    assert_eq!(unfinished, ["joint", "machine_state", "scoped", "sound_loop"]);
    assert!(added >= 18, "{added}");
}

fn with_sheets(yard: &Yard) -> Game {
    let sheet = |clips: [&str; 2]| {
        clips.iter().fold(Sheet::grid("art.png", 8, 8), |sheet, name| sheet.clip(name, AnimationClip::new([[0, 0]])))
    };
    yard.game().sheet("bee", sheet(["fly", "rest"])).sheet("cat", sheet(["rest", "walk"]))
}

#[test]
fn an_animation_keeps_to_the_clips_of_its_sheet() {
    let yard = Yard::new();
    assert!(hero_with(yard.game(), "animation").notice().contains("needs a sprite sheet"));
    let mut driver = hero_with(with_sheets(&yard), "animation");
    let mut shown = Vec::new();
    for (field, choice) in [("clip", "rest"), ("sheet", "cat"), ("clip", "walk"), ("sheet", "bee")] {
        choose(&mut driver, &format!("pick animation.{field}"), choice);
        let animation = of::<Animation>(&driver, "hero");
        shown.push((animation.sheet().name(), animation.clip()));
    }
    assert_eq!(shown, [("bee", "rest"), ("cat", "rest"), ("cat", "walk"), ("bee", "")]);
}

#[test]
fn each_shape_starts_as_one_that_plays() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "box");
    driver.click("open sprite").click("open body");
    choose(&mut driver, "collider.shape", "circle");
    assert_eq!(of::<Collider>(&driver, "box").shape, Shape::Circle { radius: 16.0 });
    select(&mut driver, "floor");
    for shape in ["capsule", "polygon", "segment", "chain", "height_field", "tiles", "rect"] {
        choose(&mut driver, "collider.shape", shape);
        driver.click("Step");
        assert_eq!((driver.notice(), driver.world().tick()), ("", 1), "{shape}");
        assert!(driver.sees(shape));
        driver.click("Stop");
    }
}

#[test]
fn what_a_designer_wants_comes_first() {
    let yard = Yard::new();
    let mut driver = hero_with(game(&yard), "guard");
    let tops = ["name", "open transform", "open guard", "open health", "open sprite"].map(|it| driver.find(it).min.y);
    assert!(tops.is_sorted(), "{tops:?}");
    choose(&mut driver, "guard.mood", "Chasing");
    driver.enter("guard.motto", "None shall pass").enter("guard.speed", "1.5").enter("guard.lives", "many");
    let window = picture(driver.send(Input::Pointer(None)).wait(2));
    let panel = window.pixels().chunks(window.width() as usize).skip(36).take(740).flat_map(|row| &row[962..]);
    golden_image(&Image::from_premultiplied(318, 740, panel.flatten().copied().collect()).unwrap(), "inspector");
    driver.click("open guard").click("open sprite");
    assert!(!driver.sees("world_transform"));
    assert!(driver.click("open engine state").sees("world_transform"));
}

#[test]
fn a_level_that_would_not_load_is_not_saved() {
    let yard = Yard::new();
    let mut driver = hero_with(yard.game(), "machine_state");
    let notice = driver.shortcut('s').notice();
    assert!(notice.starts_with("Not saved") && notice.contains("no machine"), "{notice}");
    assert_eq!(yard.text(), crate::yard::LEVEL);
}
