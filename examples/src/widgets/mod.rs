//! A gallery of every widget and every way to lay them out.
//!
//! This file has the frame, and turns its pages. `controls`, `layouts`, `world` and `themes` each make a page or two,
//! and have the system that answers them.

mod controls;
mod layouts;
mod themes;
mod world;

use verbatick::prelude::*;
use verbatick::ui::{Area, Node, Placement, Theme};

/// The pages, by the labels of their buttons.
pub const PAGES: [&str; 6] = ["Controls", "Content", "Flow", "Anchors", "World", "Theme"];

/// Where the visitor is, and has been.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Tour {
    page: usize,
    seen: [bool; PAGES.len()],
}

/// The gallery.
pub fn game() -> Game {
    Game::new("widgets", 640, 360)
        .assets(embed!("assets/widgets"))
        .display(DisplaySettings::default().expanding())
        .settings_overlay()
        .debug_overlay()
        .theme(themes::theme(0, themes::TEXT_SIZE))
        .resource::<Tour>("tour")
        .component::<world::Orbit>("orbit")
        .state("gallery", GameState::new().on_enter(world::launch))
        .screen("gallery", frame())
        .system(turn_pages)
        .system(controls::answer)
        .system(layouts::answer)
        .system(themes::answer)
        .system(world::circle)
        .draw(backdrop)
        .goal("see every page", |world| world.resource::<Tour>().seen.iter().all(|seen| *seen))
        .invariant("one page shows", |world| {
            let shows = |page: &usize| Widgets::of(world).get(&page_id(*page)).is_some_and(|page| page.visible);
            (0..PAGES.len()).filter(shows).count() == 1
        })
}

fn page_id(page: usize) -> String {
    format!("page {page}")
}

fn frame() -> Node {
    let tabs = ui::column(PAGES.map(|page| ui::button(page).text_align(Align::Left))).gap(4.0).grow(1.0);
    let side = ui::column([ui::heading("Widgets").text_scale(1.6), tabs, ui::button("Settings").opens_settings()]);
    let pages = [
        page(controls::controls()),
        page(controls::content()),
        page(layouts::flow()),
        page(layouts::anchors()),
        world::page(),
        page(themes::cards()),
    ];
    let pages = pages.into_iter().enumerate().map(|(at, page)| page.id(&page_id(at)).visible(at == 0).fill());
    ui::row([side.padding(3.0)]).children(pages).align(Placement::Stretch).fill().within(Area::Safe)
}

/// Cards in two columns, which scroll if the view is too low for them.
fn page(cards: impl IntoIterator<Item = Node>) -> Node {
    ui::scroll([ui::grid(2, cards).align(Placement::Stretch).grow(1.0)])
}

/// `calls` names what to look up.
fn card(title: &str, calls: &str, children: impl IntoIterator<Item = Node>) -> Node {
    let calls = ui::label(calls).text_scale(0.85).text_color(Color::hex(0x8590a8));
    let parts = [ui::label(title).text_scale(1.2), ui::column(children).grow(1.0), calls];
    ui::panel(parts).padding(vec2(10.0, 8.0)).gap(5.0).grow(1.0)
}

fn icon(index: usize) -> Sprite {
    let mut sprite = Sprite::new("icons.png").with_source(Rect::new(72.0 * index as f32, 0.0, 72.0, 72.0));
    sprite.filter = Some(Filter::Bilinear);
    sprite
}

fn turn_pages(mut tour: ResMut<Tour>, theme: Res<Theme>, mut ui: Ui) {
    let page = PAGES.iter().position(|page| ui.clicked(*page)).unwrap_or(tour.page);
    (tour.page, tour.seen[page]) = (page, true);
    for (at, name) in PAGES.into_iter().enumerate() {
        let color = (at == page).then_some(theme.accent);
        ui.set_visible(&page_id(at), at == page);
        ui.edit(name, move |tab| tab.look.color = color);
    }
}

fn backdrop(theme: Res<Theme>, view: View, canvas: &mut Canvas) {
    canvas.world().layer(-1).color(theme.field).rect(Rect { min: Vec2::ZERO, max: view.size() });
}
