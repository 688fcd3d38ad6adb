//! Makes a key count as the letter that is printed on it, on any layout, and makes a shortcut count however quickly it
//! is typed.

use std::collections::{HashMap, VecDeque};

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use KeyCode::*;

const LETTERS: [KeyCode; 26] = [
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP,
    KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
];
const DIGITS: [KeyCode; 10] = [
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
];
const SYMBOLS: [(char, KeyCode); 12] = [
    ('+', Equal),
    ('=', Equal),
    ('-', Minus),
    (',', Comma),
    ('.', Period),
    (';', Semicolon),
    ('/', Slash),
    ('\\', Backslash),
    ('\'', Quote),
    ('`', Backquote),
    ('[', BracketLeft),
    (']', BracketRight),
];
/// Holding one of these keys turns another key into a shortcut.
pub const CHORD_KEYS: [KeyCode; 5] = [ControlLeft, ControlRight, AltLeft, SuperLeft, SuperRight];

/// Delays a change of modifier keys that follows a key press, and all input after it, until the next frame. That is
/// needed because every reader judges a frame's keys by the modifiers that are down at its end.
pub fn pace_modifiers(
    mut events: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_modifier = |event: &KeyboardInput| {
        matches!(
            event.logical_key,
            Key::Control | Key::Shift | Key::Alt | Key::Super
        )
    };
    waiting.extend(cursor.read(&events).cloned());
    events.clear();
    let mut has_typed = false;
    while let Some(event) = waiting.pop_front_if(|event| !(has_typed && is_modifier(event))) {
        has_typed |= event.state.is_pressed() && !is_modifier(&event);
        events.write(event);
    }
    cursor.clear(&events);
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}

/// Rewrites each key's code, which names its position on a US keyboard, to the code of the US key that has the same
/// label.
pub fn relabel(
    mut events: MessageMutator<KeyboardInput>,
    mut down: Local<HashMap<KeyCode, KeyCode>>,
) {
    for event in events.read() {
        let place = event.key_code;
        // Shift may change while a key is down, but the key must be released under the same code that it was pressed
        // with.
        let code = down
            .remove(&place)
            .unwrap_or_else(|| labelled(place, &event.logical_key));
        if event.state.is_pressed() {
            down.insert(place, code);
        }
        event.key_code = code;
    }
}

fn labelled(place: KeyCode, meaning: &Key) -> KeyCode {
    let typed = match meaning {
        // Every layout prints digits on the top row, even where they need Shift.
        _ if DIGITS.contains(&place) => return place,
        Key::Control if place != ControlRight => return ControlLeft,
        Key::Alt => return AltLeft,
        Key::Escape => return Escape,
        Key::Character(text) => text.chars().next().unwrap_or_default().to_ascii_lowercase(),
        _ => char::default(),
    };
    if typed.is_ascii_lowercase() {
        return LETTERS[typed as usize - 'a' as usize];
    }
    if let Some(&(_, code)) = SYMBOLS.iter().find(|symbol| symbol.0 == typed) {
        return code;
    }
    // A keyboard for another alphabet, such as Greek or any later in Unicode, has the US letters printed beside its
    // own.
    let is_other_alphabet = typed >= '\u{370}';
    if LETTERS.contains(&place) && !is_other_alphabet {
        Unidentified(NativeKeyCode::Unidentified)
    } else {
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typing(place: KeyCode, text: &str) -> KeyCode {
        labelled(place, &Key::Character(text.into()))
    }

    #[test]
    fn a_key_counts_for_its_label() {
        assert_eq!(typing(KeyA, "q"), KeyQ, "French");
        assert_eq!(typing(KeyQ, "A"), KeyA, "French, with Shift");
        assert_eq!(typing(KeyM, ","), Comma, "French");
        assert_eq!(typing(Digit6, "-"), Digit6, "French");
        assert_eq!(typing(KeyY, "z"), KeyZ, "German");
        assert_eq!(typing(KeyA, "ф"), KeyA, "Russian");
        assert_ne!(typing(KeyE, "ğ"), KeyE, "Turkish F");
    }
}
