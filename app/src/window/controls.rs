use verbatick_core::{EditKey, Key, MouseButton, TextEdit};
use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, ModifiersState, NamedKey, PhysicalKey};

pub(super) fn key(physical: PhysicalKey) -> Option<Key> {
    macro_rules! translate {
        ($code:expr; $($same:ident)*; $($theirs:ident $ours:ident)*) => {
            match $code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }

    let PhysicalKey::Code(code) = physical else { return None };
    translate! { code;
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
        Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter;
        KeyA A KeyB B KeyC C KeyD D KeyE E KeyF F KeyG G KeyH H KeyI I KeyJ J KeyK K KeyL L KeyM M
        KeyN N KeyO O KeyP P KeyQ Q KeyR R KeyS S KeyT T KeyU U KeyV V KeyW W KeyX X KeyY Y KeyZ Z
        ArrowLeft Left ArrowRight Right ArrowUp Up ArrowDown Down
    }
}

pub(super) fn button(button: winit::event::MouseButton) -> Option<MouseButton> {
    match button {
        winit::event::MouseButton::Left => Some(MouseButton::Left),
        winit::event::MouseButton::Right => Some(MouseButton::Right),
        winit::event::MouseButton::Middle => Some(MouseButton::Middle),
        winit::event::MouseButton::Back => Some(MouseButton::Back),
        winit::event::MouseButton::Forward => Some(MouseButton::Forward),
        _ => None,
    }
}

/// Whether a letter with these is a command, and types nothing. Windows reports AltGr as Control with Alt, and a Mac
/// types with Option.
pub(super) fn is_shortcut(modifiers: ModifiersState) -> bool {
    let alt_types = cfg!(target_os = "macos") && !modifiers.control_key();
    modifiers.super_key() || (modifiers.control_key() != modifiers.alt_key() && !alt_types)
}

fn has_command(modifiers: ModifiersState) -> bool {
    if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() && !modifiers.alt_key() }
}

/// The letter of a key that is pressed with Control, or Command on a Mac. Where the layout has no Latin letters, it is
/// the one that the key has in the US.
pub(super) fn shortcut(event: &KeyEvent, modifiers: ModifiersState) -> Option<char> {
    let typed = event.logical_key.to_text()?.parse::<char>().ok().filter(|_| has_command(modifiers))?;
    let letter = if typed.is_ascii() { typed } else { format!("{:?}", key(event.physical_key)?).parse().ok()? };
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase())
}

pub(super) fn edit(logical: &winit::keyboard::Key, modifiers: ModifiersState) -> Option<TextEdit> {
    use winit::keyboard::Key::{Character, Named};

    let command = has_command(modifiers);
    let by_word = if cfg!(target_os = "macos") { modifiers.alt_key() } else { modifiers.control_key() };
    let shortcut = match logical {
        Character(letter) if command => match letter.to_ascii_lowercase().as_str() {
            "a" => Some(EditKey::SelectAll),
            "c" => Some(EditKey::Copy),
            "x" => Some(EditKey::Cut),
            "v" => Some(EditKey::Paste),
            _ => None,
        },
        Named(NamedKey::Copy) => Some(EditKey::Copy),
        Named(NamedKey::Cut) => Some(EditKey::Cut),
        Named(NamedKey::Paste) => Some(EditKey::Paste),
        Named(NamedKey::Insert) if modifiers.shift_key() => Some(EditKey::Paste),
        Named(NamedKey::Insert) if command => Some(EditKey::Copy),
        _ => None,
    };
    if let Some(key) = shortcut {
        return Some(key.into());
    }
    let mut edit = TextEdit::from(match logical {
        Named(NamedKey::Backspace) => EditKey::Backspace,
        Named(NamedKey::Delete) => EditKey::Delete,
        Named(NamedKey::ArrowLeft) => EditKey::Left,
        Named(NamedKey::ArrowRight) => EditKey::Right,
        Named(NamedKey::ArrowUp) => EditKey::Up,
        Named(NamedKey::ArrowDown) => EditKey::Down,
        Named(NamedKey::Home) => EditKey::Home,
        Named(NamedKey::End) => EditKey::End,
        Named(NamedKey::Enter) => EditKey::Enter,
        Named(NamedKey::Tab) => EditKey::Tab,
        Named(NamedKey::Escape) => EditKey::Escape,
        _ => return None,
    });
    (edit.selecting, edit.by_word) = (modifiers.shift_key(), by_word);
    Some(edit)
}
