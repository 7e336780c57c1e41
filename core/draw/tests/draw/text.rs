use verbatick_draw::{Align, Color, Fonts, Text, TextLayout};
use verbatick_math::{Rect, Vec2, vec2};

/// The width of a full block, in ems.
const BLOCK: f32 = 1233.0 / 2048.0;

/// At size 1, so that its lengths are in ems.
fn text(text: &str) -> Text {
    Text::new(text, Vec2::ZERO, 1.0)
}

fn layout(text: Text) -> TextLayout {
    TextLayout::new(&text, &Fonts::new())
}

fn width(text: &str) -> f32 {
    measure_text(text, 1000.0).x
}

#[test]
fn lines_are_measured_apart() {
    assert_eq!(measure_text("", 16.0), vec2(0.0, 20.0));
    assert_eq!(measure_text("i\r\nwide\n", 16.0), vec2(measure_text("wide", 16.0).x, 60.0));
    assert_eq!(measure_text("wide", 32.0), measure_text("wide", 16.0) * 2.0);
}

#[test]
fn widths_are_the_fonts_own() {
    // Every digit of Ubuntu Light is 564 of 1,000 units wide, and every glyph of Hack 1,233 of 2,048.
    assert!((width("1080") - 4.0 * 564.0).abs() < 0.1, "{}", width("1080"));
    assert_eq!(measure_text("██", 2048.0).x, 2466.0);
    assert!(width("AV") < width("A") + width("V"), "it is kerned");
    assert!(width("a ") > width("a") && width("\t") == width("    "));
}

#[test]
fn each_line_is_aligned_by_itself() {
    for (align, share) in [(Align::Left, 0.0), (Align::Center, 0.5), (Align::Right, 1.0)] {
        let places: Vec<_> = layout(text("█\n██").align(align)).glyphs().iter().map(|glyph| glyph.position).collect();
        assert_eq!(places[..2], [vec2(-share * BLOCK, 1.0), vec2(-share * 2.0 * BLOCK, 2.25)]);
    }
}

#[test]
fn symbols_come_from_other_fonts_and_anything_else_is_a_box() {
    let glyph = |words| layout(text(words)).glyphs()[0].glyph;
    let outline = |glyph| layout(text("")).outline(glyph);
    let missing = glyph("漢");
    assert!(!outline(missing).is_empty() && outline(glyph(" ")).is_empty());
    for symbol in ["→", "♥", "⭐", "█", "Ж"] {
        assert_ne!(glyph(symbol), missing, "{symbol}");
    }
}

#[test]
fn odd_text_lays_out() {
    for text in
        ["\0\u{7}\u{85}", "\u{202e}abc", "שלום a", "e\u{301}\u{301}", "\u{fffc}", "\u{2028}", "👨‍👩‍👧", "\u{10ffff}"]
    {
        let size = measure_text(text, 8.0);
        assert!(size.x >= 0.0 && size.y == 10.0, "{text:?}: {size}");
    }
    assert_eq!(layout(text(&"x".repeat(70_000))).glyphs().len(), 70_000);
}

#[test]
fn odd_settings_lay_out() {
    for number in [0.0, -3.0, 1e-30, 1e30, f32::INFINITY, f32::NAN] {
        let odd = [
            text("ab אב\tc").wrap(number),
            text("ab אב\tc").wrap(1.0).letter_spacing(number).line_height(number),
            Text::new("ab אב\tc", Vec2::ZERO, number).wrap(0.0),
        ];
        for layout in odd.map(layout) {
            assert_eq!(layout.glyphs().len(), 10, "{number}");
            assert!(layout.byte_at(layout.caret(4).min * number) <= 9);
        }
    }
}

#[test]
fn text_fits_the_width_that_it_measures() {
    let sentence = "Sphinx of black quartz, judge my vow; then pack my box with five dozen jugs";
    for size in (10..60).map(|tenths| tenths as f32 * 0.37) {
        let text = Text::new(sentence, Vec2::ZERO, size);
        let width = text.measure(&Fonts::new()).x;
        assert_eq!([width, width * 0.999].map(|width| layout(text.clone().wrap(width)).line_count()), [1, 2]);
    }
}

#[test]
fn later_colours_win() {
    let (white, red, blue) = (Color::WHITE, Color::RED, Color::BLUE);
    let text = text("a").span("bcde", red).then("fg").color_range(2..3, blue).color_range(4..6, blue);
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|byte| text.color_at(byte)), [white, red, blue, red, blue, blue, white]);
    assert_eq!(text.color_range(0..9, red).color_at(5), red);
}

#[test]
fn carets_stand_between_graphemes() {
    // Each block is three bytes. The line breaks after the space, and the next paragraph is empty.
    let laid = layout(text("██ █\r\n\n\t█").wrap(2.7 * BLOCK));
    let tab = width("\t") / 1000.0;
    let carets = [
        (0, 0.0, 0),
        (3, BLOCK, 0),
        (6, 2.0 * BLOCK, 0),
        (7, 0.0, 1),
        (10, BLOCK, 1),
        (12, 0.0, 2),
        (13, 0.0, 3),
        (14, tab, 3),
    ];
    for (byte, x, line) in carets {
        let caret = laid.caret(byte);
        assert!(
            caret.min.distance(vec2(x, 1.25 * line as f32)) < 1e-3 && caret.size() == vec2(0.0, 1.25),
            "{byte}: {caret:?}"
        );
        assert_eq!(laid.byte_at(caret.center() + 0.05), byte);
    }
    assert_eq!((laid.caret(4), laid.caret(999)), (laid.caret(3), laid.caret(17)));
    assert_eq!([vec2(99.0, -5.0), vec2(99.0, 99.0)].map(|point| laid.byte_at(point)), [6, 17]);
    let selected = laid.selection(3..10);
    assert_eq!((selected.len(), selected[0].min.x, selected[1]), (2, BLOCK, Rect::new(0.0, 1.25, BLOCK, 1.25)));

    let accented = layout(text("e\u{301}x"));
    assert_eq!(accented.caret(1), accented.caret(0));
}

fn measure_text(text: &str, size: f32) -> Vec2 {
    Text::new(text, Vec2::ZERO, size).measure(&Fonts::new())
}
