//! Other people's fonts: Debian's `fonts-dejavu-core`, `fonts-hosny-amiri` and `fonts-wqy-microhei`.

use epaint_default_fonts::HACK_REGULAR;
use verbatick_draw::{Color, DrawList, Font, FontError, Fonts, Glyph, Text, TextLayout};
use verbatick_math::{Rng, Vec2};

const DEJAVU: &str = "truetype/dejavu/DejaVuSans.ttf";
const AMIRI: &str = "opentype/fonts-hosny-amiri/Amiri-Regular.ttf";
const MICRO_HEI: &str = "truetype/wqy/wqy-microhei.ttc";

fn read(name: &str) -> Option<Vec<u8>> {
    let bytes = std::fs::read(format!("/usr/share/fonts/{name}")).ok();
    if bytes.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{name} is not installed");
        eprintln!("skipped: {name} is not installed");
    }
    bytes
}

fn load(names: &[&str]) -> Option<Fonts> {
    let mut fonts = Fonts::new();
    for name in names {
        fonts.insert(*name, Font::from_bytes(read(name)?).unwrap());
    }
    Some(fonts)
}

fn layout(words: &str, name: &str, fonts: &Fonts) -> TextLayout {
    TextLayout::new(&Text::new(words, Vec2::ZERO, 1.0).font(name.into()), fonts)
}

fn glyphs(layout: &TextLayout) -> Vec<Glyph> {
    layout.glyphs().iter().map(|placed| placed.glyph).collect()
}

#[test]
fn dejavu_kerns_and_makes_ligatures() {
    let Some(fonts) = load(&[DEJAVU]) else { return };
    let laid = |words| layout(words, DEJAVU, &fonts);
    // In the font's own units: A and V are each 1,401 wide, and the pair is kerned by 131.
    assert_eq!(laid("AV").size().x * 2048.0, 2671.0);
    assert_eq!(glyphs(&laid("ffi")), glyphs(&laid("\u{fb03}")));
    let (ligature, width) = (laid("ffi"), laid("ffi").size().x);
    assert!((ligature.caret(1).min.x - width / 3.0).abs() < 1e-4, "a caret stands within a ligature");
}

#[test]
fn right_to_left_text_is_joined_and_reordered() {
    let Some(fonts) = load(&[DEJAVU, AMIRI]) else { return };
    // The final, medial and initial forms of beh, and the ligature of lam and alef, from the left.
    let forms = |forms: &'static [&str]| {
        forms.iter().flat_map(|form| glyphs(&layout(form, DEJAVU, &fonts))).collect::<Vec<_>>()
    };
    assert_eq!(glyphs(&layout("ببب", DEJAVU, &fonts)), forms(&["\u{fe90}", "\u{fe92}", "\u{fe91}"]));
    let ligature = layout("لا", DEJAVU, &fonts);
    assert_eq!((glyphs(&ligature), ligature.glyphs()[0].position.x), (forms(&["\u{fefb}"]), 0.0));

    let mixed = layout("سلم 12 ab", AMIRI, &fonts);
    assert!(mixed.glyphs().iter().map(|placed| placed.byte).eq([10, 11, 9, 7, 8, 6, 4, 2, 0]));
    assert_eq!(mixed.caret(0).min.x, mixed.size().x);
    assert_eq!(mixed.selection(4..8).len(), 2, "the 2 lies between the 1 and the space");

    // A vowel sits above its letter and takes no room.
    let (bare, vowelled) = (layout("ب", AMIRI, &fonts), layout("بَ", AMIRI, &fonts));
    assert_eq!((vowelled.glyphs().len(), vowelled.size()), (2, bare.size()));
    let [vowel, letter] =
        [0, 1].map(|n| vowelled.glyphs()[n]).map(|at| vowelled.outline(at.glyph).bounds().center() + at.position);
    assert!(vowel.y < letter.y && (vowel.x - letter.x).abs() < 0.3, "{vowel} {letter}");
}

#[test]
fn cjk_comes_from_a_fallback_and_wraps_anywhere() {
    let Some(fonts) = load(&[DEJAVU, MICRO_HEI]) else { return };
    let text = Text::new("A漢字かな한글", Vec2::ZERO, 10.0).font(DEJAVU.into()).font(MICRO_HEI.into());
    let expected = [glyphs(&layout("A", DEJAVU, &fonts)), glyphs(&layout("漢字かな한글", MICRO_HEI, &fonts))].concat();
    assert_eq!(glyphs(&TextLayout::new(&text, &fonts)), expected);
    assert_ne!(expected[1], glyphs(&layout("漢", DEJAVU, &fonts))[0]);
    let square = Text::new("漢字漢字漢字漢", Vec2::ZERO, 10.0).font(MICRO_HEI.into()).wrap(35.0);
    assert_eq!(square.measure(&fonts), Vec2::new(30.0, 37.5));
}

#[test]
fn a_collection_gives_the_font_asked_for() {
    let Some(bytes) = read(MICRO_HEI) else { return };
    let is_monospaced = |font: Font| {
        let mut fonts = Fonts::new();
        fonts.insert("face", font);
        layout("i", "face", &fonts).size() == layout("W", "face", &fonts).size()
    };
    let [first, second] = [0, 1].map(|index| Font::from_collection(bytes.clone(), index).unwrap());
    let copy = Font::from_bytes(second.bytes()).unwrap();
    assert_eq!([first, second, copy].map(is_monospaced), [false, true, true]);
    assert_eq!(Font::from_collection(bytes, 2), Err(FontError::NoSuchFont(2)));
}

#[test]
fn a_bad_font_is_refused_with_its_cause() {
    let error = |bytes: &[u8]| Font::from_bytes(bytes).unwrap_err().to_string();
    let without = |tag: &[u8; 4]| {
        let (mut bytes, at) = (HACK_REGULAR.to_vec(), HACK_REGULAR.windows(4).position(|name| name == tag).unwrap());
        bytes[at + 3] += 1;
        bytes
    };
    assert_eq!([error(b""), error(b"\x89PNG\r\n\x1a\n and so on")], ["not a TrueType or OpenType font"; 2]);
    assert_eq!(error(b"wOF2...."), "a WOFF font; convert it to TTF or OTF");
    assert!(error(&HACK_REGULAR[..HACK_REGULAR.len() / 2]).ends_with("table is missing or damaged"));
    assert_eq!(error(&without(b"cmap")), "the font's `cmap` table is missing or damaged");
    assert_eq!(error(&without(b"glyf")), "the font has no outlines; bitmap fonts are not supported");
    assert_eq!(Font::from_collection(HACK_REGULAR, 1), Err(FontError::NoSuchFont(1)));
}

/// It also takes one thread through more fonts than it keeps.
#[test]
fn a_damaged_font_is_refused_or_lays_out() {
    let (mut rng, mut fonts, mut accepted) = (Rng::new(11), Fonts::new(), 0);
    for round in 0..150 {
        let mut bytes = HACK_REGULAR.to_vec();
        let reach = [400, 20_000, bytes.len() as u32][round % 3];
        for _ in 0..reach / 100 {
            bytes[rng.range(0..reach) as usize] = rng.range(0..256_u32) as u8;
        }
        let Ok(font) = Font::from_bytes(bytes) else { continue };
        fonts.insert("damaged", font);
        let laid = layout("fi é Ж → 1/2", "damaged", &fonts);
        assert!(laid.size().is_finite() && laid.glyphs().iter().all(|placed| laid.outline(placed.glyph).is_finite()));
        accepted += 1;
    }
    assert!(accepted > 32, "{accepted}");
}

#[test]
fn a_list_carries_its_fonts() {
    let mut list = DrawList::new(Vec2::ONE, Color::BLACK);
    list.fonts.insert("mono", Font::from_bytes(HACK_REGULAR).unwrap());
    let bytes = bincode::serde::encode_to_vec(&list, bincode::config::legacy()).unwrap();
    let (copy, _): (DrawList, _) = bincode::serde::decode_from_slice(&bytes, bincode::config::legacy()).unwrap();
    assert_eq!((&copy, layout("i", "mono", &copy.fonts).size().x), (&list, 1233.0 / 2048.0));
    assert!(serde_json::from_str::<Font>("[1, 2, 3]").is_err());
}
