//! Keeps count of what a window sends it, and shows a shape and a texture of one grey.

use verbatick::draw::Image;
use verbatick::prelude::*;

const GREY: Color = Color::hex(0x808080);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Heard {
    presses: u32,
    releases: u32,
    clicks: Vec<Vec2>,
    text: String,
}

pub(crate) fn game() -> Game {
    let grey = Image::from_fn(4, 4, |_, _| GREY).map(|image| image.to_png()).unwrap_or_default();
    Game::new("echo", 200, 100)
        .assets(Files::embedded(&[]).with_file("grey.png", grey))
        .background(Color::hex(0x0000ff))
        .button("key", Key::Space)
        .button("click", MouseButton::Left)
        .button("panic", Key::F9)
        .button("quit", Key::Escape)
        .button("swap", Key::F1)
        .button("expand", Key::F2)
        .button("debug", Key::F3)
        .text_input()
        .resource::<Heard>("heard")
        .system(listen)
        .draw(show)
}

fn listen(input: Input, mut heard: ResMut<Heard>, mut commands: Commands) {
    heard.presses += u32::from(input.pressed("key"));
    heard.releases += u32::from(input.released("key"));
    heard.clicks.extend(input.pointer().filter(|_| input.pressed("click")));
    heard.text += input.text();
    assert!(!input.pressed("panic"), "the planted panic");
    let requests = [
        ("swap", WindowRequest::SwapBackend),
        ("expand", WindowRequest::Expand(true)),
        ("debug", WindowRequest::ToggleDebugOverlay),
    ];
    requests.into_iter().filter(|(action, _)| input.pressed(action)).for_each(|(_, request)| commands.send(request));
    if input.pressed("quit") {
        commands.send(Quit);
    }
}

fn show(input: Input, canvas: &mut Canvas) {
    let mut pen = canvas.ui();
    pen.color(GREY).rect(Rect::new(0.0, 0.0, 50.0, 50.0));
    pen.sprite(vec2(75.0, 25.0), &Sprite::new("grey.png").with_size(vec2(50.0, 50.0)));
    pen.sprite(vec2(125.0, 25.0), &Sprite::new("missing.png"));
    pen.color(if input.held("key") { Color::hex(0x00ff00) } else { Color::hex(0xff0000) });
    pen.rect(Rect::new(0.0, 50.0, 50.0, 50.0));
}
