use verbatick::ui::{Area, Placement, Size};

use super::*;

#[test]
fn anchors_pivots_and_offsets_place_a_rectangle() {
    let play = show([ui::stack([
        block("corner", 40.0, 20.0).anchor(Anchor::BottomRight).offset(vec2(-5.0, -7.0)),
        block("middle", 40.0, 20.0),
        block("hung", 40.0, 20.0).anchor(Anchor::Right).pivot(Anchor::Top),
        ui::rect(Color::RED).id("share").size(Size::Share(0.25), Size::Fill).anchor(Anchor::Left),
    ])
    .fill()]);
    assert_eq!(place(&play, "corner"), [355.0, 273.0, 40.0, 20.0]);
    assert_eq!(place(&play, "middle"), [180.0, 140.0, 40.0, 20.0]);
    assert_eq!(place(&play, "hung"), [380.0, 150.0, 40.0, 20.0]);
    assert_eq!(place(&play, "share"), [0.0, 0.0, 100.0, 300.0]);
}

#[test]
fn a_panel_fits_its_children_with_padding_and_gaps() {
    let children =
        [block("a", 50.0, 20.0), block("gone", 99.0, 99.0).visible(false), ui::rect(Color::RED).id("b").height(10.0)];
    let play = show([ui::panel(children).id("panel").anchor(Anchor::TopLeft)]);
    assert_eq!(place(&play, "panel"), [0.0, 0.0, 74.0, 60.0]);
    assert_eq!(place(&play, "a"), [12.0, 12.0, 50.0, 20.0]);
    assert_eq!(place(&play, "b"), [12.0, 38.0, 50.0, 10.0]);
    assert_eq!(play.widgets().rect("gone"), None);
}

#[test]
fn growth_is_by_weight_unless_one_needs_more() {
    let grows = |id, weight, least| ui::rect(Color::RED).id(id).grow(weight).min_size(vec2(least, 10.0));
    let row = [block("fixed", 40.0, 30.0), grows("one", 1.0, 20.0), grows("three", 3.0, 5.0), grows("big", 1.0, 130.0)];
    let play = show([ui::row(row).gap(10.0).width(Size::Fill).anchor(Anchor::Top)]);
    assert_eq!(place(&play, "one"), [50.0, 10.0, 50.0, 10.0]);
    assert_eq!(place(&play, "three"), [110.0, 10.0, 150.0, 10.0]);
    assert_eq!(place(&play, "big"), [270.0, 10.0, 130.0, 10.0]);
}

#[test]
fn room_that_a_limit_leaves_goes_to_the_others_whatever_the_weights() {
    for weight in [1.0, 1e-44, f32::MAX] {
        let grows = |id| ui::rect(Color::RED).id(id).grow(weight).height(10.0);
        let row = [grows("capped").max_size(vec2(40.0, 99.0)), grows("first"), grows("second")];
        let play = show([ui::row(row).gap(0.0).width(Size::Fill)]);
        assert_eq!(["capped", "first", "second"].map(|id| rect(&play, id).size().x), [40.0, 180.0, 180.0], "{weight}");
    }
}

#[test]
fn spare_room_goes_where_it_is_told() {
    use Placement::*;
    for (placement, first, second, top) in
        [(Start, 0.0, 20.0, 0.0), (Center, 180.0, 200.0, 145.0), (End, 360.0, 380.0, 290.0), (Stretch, 0.0, 380.0, 0.0)]
    {
        let row = ui::row([block("a", 20.0, 10.0), block("b", 20.0, 10.0)]).gap(0.0).fill();
        let play = show([row.justify(placement).align(placement)]);
        assert_eq!((rect(&play, "a").min, rect(&play, "b").min.x), (vec2(first, top), second), "{placement:?}");
    }
}

#[test]
fn a_grid_sizes_columns_and_rows_by_their_largest() {
    let cells = || {
        [
            block("a", 10.0, 10.0),
            block("b", 30.0, 20.0),
            block("c", 20.0, 8.0),
            block("d", 10.0, 8.0),
            block("e", 6.0, 6.0),
        ]
    };
    let play = show([ui::grid(2, cells()).id("grid").gap(2.0).anchor(Anchor::TopLeft)]);
    assert_eq!(place(&play, "grid"), [0.0, 0.0, 52.0, 38.0]);
    assert_eq!(
        ["a", "b", "d", "e"].map(|id| rect(&play, id).min),
        [vec2(0.0, 5.0), vec2(22.0, 0.0), vec2(22.0, 22.0), vec2(0.0, 32.0)]
    );
    let wide = show([ui::grid(2, cells()).gap(0.0).width(200.0).anchor(Anchor::TopLeft)]);
    assert_eq!(rect(&wide, "b").min.x, 100.0);
}

#[test]
fn an_aspect_ratio_sets_the_free_side_or_fits_inside() {
    let shaped = |id, aspect| ui::rect(Color::RED).id(id).aspect(aspect);
    let play = show([
        shaped("by width", 2.0).width(60.0),
        shaped("by height", 2.0).height(60.0),
        shaped("by share", 0.5).height(Size::Share(0.5)),
        shaped("wide", 4.0).fill(),
        shaped("tall", 0.5).fill(),
    ]);
    let sizes = ["by width", "by height", "by share", "wide", "tall"].map(|id| rect(&play, id).size().to_array());
    assert_eq!(sizes, [[60.0, 30.0], [120.0, 60.0], [75.0, 150.0], [400.0, 100.0], [150.0, 300.0]]);
}

#[test]
fn an_extreme_aspect_ratio_gives_a_finite_size() {
    let shaped = |id, aspect| ui::rect(Color::RED).id(id).aspect(aspect);
    let play = show([shaped("thin", 1e-44).width(2.0), shaped("flat", f32::MAX).height(2.0)]);
    assert_eq!(["thin", "flat"].map(|id| rect(&play, id).size().to_array()), [[2.0, 2e6], [2e6, 2.0]]);
}

#[test]
fn roots_follow_the_view_the_safe_area_or_the_design() -> TestResult {
    let root = |id, area| ui::rect(Color::RED).id(id).fill().within(area);
    let mut play = show([root("screen", Area::Screen), root("safe", Area::Safe), root("design", Area::Design)]);
    play.resize(vec2(700.0, 300.0)).wait(1)?;
    assert_eq!(place(&play, "screen"), [0.0, 0.0, 700.0, 300.0]);
    assert_eq!(place(&play, "safe"), [10.0, 10.0, 680.0, 280.0]);
    assert_eq!(place(&play, "design"), [150.0, 0.0, 400.0, 300.0]);
    Ok(())
}

#[test]
fn text_wraps_and_lists_scroll_before_a_panel_leaves_the_screen() {
    let prose = "All work and no play makes a dull game. ".repeat(4);
    let play =
        show([ui::panel([ui::label(prose).id("prose"), ui::scroll(numbered(40)), ui::button("Close")]).id("panel")]);
    assert_eq!(place(&play, "panel"), [0.0, 0.0, 400.0, 300.0]);
    assert_eq!(rect(&play, "prose").size(), vec2(376.0, 25.0));
    assert_eq!(place(&play, "Close"), [12.0, 267.0, 376.0, 21.0]);
}

#[test]
fn an_attached_root_follows_its_entity_without_a_layout_and_dies_with_it() -> TestResult {
    fn begin(mut commands: Commands, mut ui: Ui) {
        commands.spawn((Transform::at(vec2(1000.0, 0.0)), Camera::default()));
        let bee = commands.spawn((Name::new("bee"), Transform::at(vec2(1010.0, 20.0))));
        ui.spawn_in(bee, ui::button("Sting").size(40.0, 20.0).pivot(Anchor::Bottom).pointer_only());
    }
    fn fly(bees: Query<(Entity, &mut Transform), Without<Camera>>, ui: Widgets, mut commands: Commands) {
        for (bee, transform) in bees {
            transform.position.x += 1.0;
            if ui.clicked("Sting") {
                commands.despawn(bee);
            }
        }
    }
    let mut play = Harness::new(game([]).startup(begin).system(fly), Seed(0))?;
    assert_eq!(place(&play, "Sting"), [190.0, 150.0, 40.0, 20.0]);
    let layouts = play.wait(1)?.widgets().layouts();
    assert_eq!(place(play.wait(9)?, "Sting"), [200.0, 150.0, 40.0, 20.0]);
    assert_eq!(play.widgets().layouts(), layouts);
    assert_eq!(play.click_on("Sting")?.widgets().find("Sting"), None);
    Ok(())
}

#[test]
fn only_a_tree_that_changed_is_laid_out() -> TestResult {
    fn count(time: Time, mut ui: Ui) {
        ui.set_text("clock", time.tick() / 20);
        match time.tick() {
            30 => ui.despawn("Item 0"),
            32 => ui.clear("list"),
            _ => {}
        }
    }
    let roots = [ui::scroll(numbered(999)).id("list"), ui::hud([ui::label("0").id("clock").anchor(Anchor::TopLeft)])];
    let mut play = Harness::new(game(roots).system(count), Seed(0))?;
    let layouts = play.wait(1)?.widgets().layouts();
    let since = |play: &Harness| play.widgets().layouts() - layouts;
    play.hover("Item 3")?.hover("Item 30")?.press(ui::DOWN)?.until(20, |world| world.tick() == 20)?;
    assert_eq!(since(&play), 0, "hovering, scrolling, moving the focus and setting the same text");
    assert_eq!(since(play.wait(10)?), 1);
    assert_eq!(since(play.wait(2)?), 2);
    assert_eq!((since(play.wait(2)?), rect(&play, "list").height()), (3, 6.0));
    Ok(())
}

#[test]
fn mistakes_are_named() {
    assert_fails(
        Sim::new(&game([ui::button("Go").switches("frist")]), 0),
        "no game state \"frist\"; did you mean \"first\"",
    );
    assert_fails(Sim::new(&game([ui::label("Hi").font("lost.ttf")]), 0), "lost.ttf");
    let misspelt = game([ui::label("0").id("score")]).system(|mut ui: Ui| ui.set_text("scor", 1));
    assert_fails(Harness::new(misspelt, Seed(0)).unwrap().wait(1), "no widget \"scor\"; did you mean \"score\"");
    let forgotten =
        Game::new("plain", 320, 180).startup(|world: &mut World| ui::label("Hi").spawn(world, None).map(drop));
    assert_fails(Sim::new(&forgotten, 0), "call `Game::ui`");
}
