use verbatick_draw::{Align, TextLayout, measure_text};
use verbatick_math::vec2;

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
        let places: Vec<_> = TextLayout::new("█\n██", align).glyphs().iter().map(|glyph| glyph.position).collect();
        let block = 1233.0 / 2048.0;
        assert_eq!(places[..2], [vec2(-share * block, 1.0), vec2(-share * 2.0 * block, 2.25)]);
    }
}

#[test]
fn symbols_come_from_other_fonts_and_anything_else_is_a_box() {
    let glyph = |text| TextLayout::new(text, Align::Left).glyphs()[0].glyph;
    let missing = glyph("漢");
    assert!(!missing.outline().is_empty() && glyph(" ").outline().is_empty());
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
    assert_eq!(TextLayout::new(&"x".repeat(70_000), Align::Left).glyphs().len(), 70_000);
}
