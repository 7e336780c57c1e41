use verbatick::{Composition, TextEdit};

use super::*;

const FAMILY: &str = "👨‍👩‍👧";

fn field() -> Node {
    ui::text_input("name", "Name").width(100.0)
}

fn held(key: EditKey, selecting: bool, by_word: bool) -> TextEdit {
    let mut edit = TextEdit::from(key);
    (edit.selecting, edit.by_word) = (selecting, by_word);
    edit
}

fn text(play: &Harness) -> &str {
    play.widget("name").unwrap().text()
}

#[test]
fn editing_goes_by_grapheme() -> TestResult {
    let mut play = show([field()]);
    play.type_into("name", &format!("e\u{301}{FAMILY}🇳🇴z"))?.edit(EditKey::Left)?.edit(EditKey::Backspace)?;
    assert_eq!(text(&play), format!("e\u{301}{FAMILY}z"));
    assert_eq!(play.edit(EditKey::Left)?.widgets().selection(0), Some(3..3));
    assert_eq!(text(play.edit(EditKey::Delete)?), "e\u{301}z");
    assert_eq!(text(play.edit(EditKey::Home)?.edit(held(EditKey::Right, true, false))?.type_text("A")?), "Az");
    Ok(())
}

#[test]
fn words_are_selected_cut_and_pasted() -> TestResult {
    let mut play = show([field().text("one two, three")]);
    assert_eq!(text(play.edit(EditKey::End)?.edit(held(EditKey::Backspace, false, true))?), "one two, ");
    assert_eq!(play.edit(EditKey::Copy)?.copied(), None);
    assert_eq!(play.edit(held(EditKey::Left, true, true))?.edit(EditKey::Copy)?.copied(), Some("two, "));
    assert_eq!(play.edit(EditKey::Cut)?.copied(), Some("two, "));
    play.edit(EditKey::Home)?.devices().paste("a\r\nb\u{7}\t\n");
    assert_eq!(text(play.wait(1)?), "a b one ");
    assert_eq!(logged(play.edit(EditKey::Enter)?).1.last(), Some(&"Submitted name"));
    play.audit()
}

#[test]
fn a_full_field_takes_an_accent_and_no_letter() -> TestResult {
    let mut play = show([field().max_length(3)]);
    assert_eq!(text(play.paste(&format!("a{FAMILY}cde"))?.type_text("x\u{301}")?), format!("a{FAMILY}c\u{301}"));
    Ok(())
}

#[test]
fn the_pointer_places_the_caret_and_selects() -> TestResult {
    let mut play = show([field().text("mmm mmm")]);
    let (start, end) = (rect(&play, "name").min + vec2(8.0, 10.0), rect(&play, "name").max - 2.0);
    assert_eq!(play.click(ui::CLICK, end)?.widgets().selection(0), Some(7..7));
    assert_eq!(play.drag(start + vec2(8.0, 0.0), vec2(399.0, 0.0))?.widgets().selection(0), Some(1..7));
    assert_eq!(play.click(ui::CLICK, start)?.click(ui::CLICK, start)?.widgets().selection(0), Some(0..3));
    assert_eq!(play.click(ui::CLICK, Vec2::ONE)?.resource::<TextEntry>().caret(), None);
    Ok(())
}

#[test]
fn typing_works_no_actions_and_is_recorded_only_in_a_field() -> TestResult {
    let type_m = |play: &mut Harness| {
        play.devices().type_text("m");
        tap(play, Key::M);
    };
    let mut play = show([field()]);
    type_m(&mut play);
    tap(&mut play, Key::Space);
    assert_eq!((text(&play), logged(&play).0), ("m", vec![]));
    tap(&mut play, Key::Escape);
    play.devices().paste("secret");
    play.devices().type_text("secret");
    assert_eq!(play.devices().take().text(), "");
    type_m(&mut play);
    assert_eq!((text(&play), logged(&play).0), ("m", vec!["map"]));
    Ok(())
}

#[test]
fn an_input_method_composes_at_the_caret_which_stays_in_sight() -> TestResult {
    let mut play = show([field()]);
    let caret = |play: &Harness| play.resource::<TextEntry>().caret().unwrap().min.x;
    let (inner, start) = (rect(&play, "name").grown(-7.0), caret(&play));
    play.devices().compose(Some(Composition::new("ni", None)));
    assert!(start == inner.min.x && caret(play.wait(1)?) > start + 5.0 && text(&play).is_empty());
    play.devices().compose(None);
    play.devices().type_text("你");
    assert_eq!(text(play.wait(1)?), "你");
    assert!((caret(play.paste(&"w".repeat(40))?) - inner.max.x).abs() < 0.01);
    assert_eq!(caret(play.edit(EditKey::Home)?), start);
    Ok(())
}

#[test]
fn the_game_can_replace_the_text_under_the_caret() -> TestResult {
    fn send(mut ui: Ui) {
        if ui.submitted("name") == Some("abcd") {
            ui.set_text("name", "語語");
        }
    }
    let mut play = Harness::new(game([field()]).system(send), Seed(0))?;
    assert_eq!(text(play.type_text("abcd")?.edit(EditKey::Enter)?.edit(EditKey::Backspace)?), "語");
    Ok(())
}
