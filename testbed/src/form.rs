//! A text input and a switch, for a real mouse, keyboard and clipboard to work.

use verbatick::prelude::*;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Entered(String);

pub(crate) fn game() -> Game {
    let field = ui::text_input("name", "Name").anchor(Anchor::TopLeft);
    let done = ui::button("").size(40.0, 20.0).anchor(Anchor::BottomRight).cancels().quits();
    let lamp = ui::button("").id("lamp").size(40.0, 20.0).anchor(Anchor::BottomLeft);
    Game::new("form", 200, 100).resource::<Entered>("entered").state("form", GameState::new().update(enter)).screen(
        "form",
        ui::stack([field, lamp.color(Color::hex(0xff0000)).hover_color(Color::hex(0x00ff00)), done]).fill(),
    )
}

fn enter(ui: Widgets, mut entered: ResMut<Entered>) {
    if let Some(field) = ui.get("name").filter(|_| ui.clicked("lamp")) {
        entered.0 = field.text().into();
    }
}
