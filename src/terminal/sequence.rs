//! What one sequence means. termina knows most of them. Keys in kitty's protocol are read here, since
//! it leaves out their place on the keyboard and their text.

use termina::event as theirs;

use super::keyboard::{Code, RawKey};
use super::split::ESC;
use crate::profile::{Button, Edge, Key, Mouse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    Key(RawKey),
    Mouse(Mouse, u16, u16),
    Motion(Option<Button>, u16, u16),
    /// The old style of mouse report does not say which button was let go.
    SomeButtonUp(u16, u16),
    Focus(bool),
    PasteBegins,
    PasteEnds,
    /// The flags of kitty's keyboard protocol that are in force.
    KeyboardFlags(u32),
    /// The answer to a query for the cursor's position: its column, from 0.
    Cursor(u16),
    /// The answer to a query for the kind of terminal.
    Identity,
}

/// The bits of a key's modifiers in kitty's protocol. The third is Alt, Super, Hyper and Meta.
const SHIFT: u32 = 1;
const CONTROL: u32 = 4;
const ALT_OR_THE_LIKE: u32 = 2 | 8 | 16 | 32;
const CAPS_LOCK: u32 = 64;

/// The protocol gives keys that type nothing numbers from Unicode's private use area.
const FUNCTIONAL: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

pub fn interpret(bytes: &[u8]) -> Option<Sequence> {
    let is_parameter = |byte: &u8| matches!(byte, b'0'..=b';');
    let text = |bytes| std::str::from_utf8(bytes).ok();
    match bytes {
        b"\x1b[200~" => return Some(Sequence::PasteBegins),
        b"\x1b[201~" => return Some(Sequence::PasteEnds),
        [ESC, b'[', b'?', flags @ .., b'u'] => {
            return Some(Sequence::KeyboardFlags(text(flags)?.parse().ok()?));
        }
        [ESC, b'[', b'?', .., b'c'] => return Some(Sequence::Identity),
        [ESC, b'[', place @ .., b'R'] if !place.is_empty() => {
            let column: u16 = text(place)?.split_once(';')?.1.parse().ok()?;
            return Some(Sequence::Cursor(column.saturating_sub(1)));
        }
        [ESC, b'[', fields @ .., b'u'] => return kitty_key(text(fields)?).map(Sequence::Key),
        [ESC, b'[', b'M' | b'[', ..] => {}
        [ESC, b'[', b'<', numbers @ .., b'M' | b'm'] | [ESC, b'[', numbers @ .., _]
            if numbers.iter().all(is_parameter) => {}
        [ESC, b'[', ..] => return None,
        _ => {}
    }
    Some(match parse(bytes)? {
        termina::Event::Key(key) => {
            Sequence::Key(convert_key(key, bytes.len() > 1 && bytes[0] == ESC))
        }
        termina::Event::Mouse(theirs::MouseEvent { kind, column, row, .. }) => {
            match convert_mouse(kind, column, row)? {
                Sequence::Mouse(Mouse::Up(_), ..) if bytes[2] != b'<' => {
                    Sequence::SomeButtonUp(column, row)
                }
                sequence => sequence,
            }
        }
        termina::Event::FocusIn => Sequence::Focus(true),
        termina::Event::FocusOut => Sequence::Focus(false),
        _ => return None,
    })
}

fn parse(bytes: &[u8]) -> Option<termina::Event> {
    let mut parser = termina::Parser::default();
    parser.parse(bytes, false);
    parser.pop()
}

/// The fields are `code:shifted:base;modifiers:edge;text`, and any but the first may be missing.
fn kitty_key(fields: &str) -> Option<RawKey> {
    let number = |field, part| -> Option<u32> {
        fields.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    };
    let character = |field, part| char::from_u32(number(field, part)?);
    let (code, modifiers) = (character(0, 0)?, number(1, 0).unwrap_or(1).saturating_sub(1));
    let text = character(2, 0).filter(|c| !c.is_control());
    let mut key = match text {
        // Text from an input method has no key.
        Some(text) if code == '\0' => {
            RawKey { is_sequence: false, ..RawKey::press(Code::Char(text)) }
        }
        _ if code.is_control() || FUNCTIONAL.contains(&code) => {
            match parse(format!("\x1b[{}u", u32::from(code)).as_bytes())? {
                termina::Event::Key(key) => convert_key(key, true),
                _ => return None,
            }
        }
        _ => {
            let typed = text.unwrap_or_else(|| guess_text(code, character(0, 1), modifiers));
            RawKey {
                typed: Some(typed),
                base: character(0, 2),
                is_sequence: true,
                ..RawKey::press(Code::Char(code))
            }
        }
    };
    key.edge = match number(1, 1) {
        Some(2) => Edge::Repeat,
        Some(3) => Edge::Release,
        _ => Edge::Press,
    };
    // AltGr may count as Alt, but then there is text.
    key.has_alt = modifiers & ALT_OR_THE_LIKE != 0 && text.is_none();
    key.has_control = modifiers & CONTROL != 0 && text.is_none();
    Some(key)
}

/// What a key typed, where the terminal does not say.
fn guess_text(code: char, shifted: Option<char>, modifiers: u32) -> char {
    let (shift, caps_lock) = (modifiers & SHIFT != 0, modifiers & CAPS_LOCK != 0);
    match code {
        _ if code.is_alphabetic() && shift != caps_lock => {
            code.to_uppercase().next().unwrap_or(code)
        }
        _ if code.is_alphabetic() || !shift => code,
        '-' => shifted.unwrap_or('_'),
        _ => shifted.unwrap_or(code),
    }
}

fn convert_key(key: theirs::KeyEvent, is_sequence: bool) -> RawKey {
    use theirs::{KeyCode, ModifierKeyCode};
    let code = match key.code {
        KeyCode::Char(c) => Code::Char(c),
        KeyCode::Enter => Code::Named(Key::Enter),
        KeyCode::Backspace | KeyCode::Delete => Code::Named(Key::Backspace),
        KeyCode::Tab | KeyCode::BackTab => Code::Named(Key::Tab),
        KeyCode::Escape => Code::Named(Key::Escape),
        KeyCode::Left => Code::Named(Key::Left),
        KeyCode::Right => Code::Named(Key::Right),
        KeyCode::Up => Code::Named(Key::Up),
        KeyCode::Down => Code::Named(Key::Down),
        KeyCode::Function(number) => Code::Named(Key::Function(number)),
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => Code::Named(Key::LeftShift),
        KeyCode::Modifier(ModifierKeyCode::RightShift) => Code::Named(Key::RightShift),
        _ => Code::Other,
    };
    let edge = match key.kind {
        theirs::KeyEventKind::Press => Edge::Press,
        theirs::KeyEventKind::Repeat => Edge::Repeat,
        theirs::KeyEventKind::Release => Edge::Release,
    };
    let has_control = key.modifiers.contains(theirs::Modifiers::CONTROL);
    RawKey { edge, has_control, is_sequence, ..RawKey::press(code) }
}

fn convert_mouse(kind: theirs::MouseEventKind, column: u16, row: u16) -> Option<Sequence> {
    let button = |button| match button {
        theirs::MouseButton::Left => Button::Left,
        theirs::MouseButton::Right => Button::Right,
        theirs::MouseButton::Middle => Button::Middle,
    };
    let (click, motion) =
        (|it| Sequence::Mouse(it, column, row), |it| Sequence::Motion(it, column, row));
    match kind {
        theirs::MouseEventKind::Down(pressed) => Some(click(Mouse::Down(button(pressed)))),
        theirs::MouseEventKind::Up(released) => Some(click(Mouse::Up(button(released)))),
        theirs::MouseEventKind::ScrollUp => Some(click(Mouse::WheelUp)),
        theirs::MouseEventKind::ScrollDown => Some(click(Mouse::WheelDown)),
        theirs::MouseEventKind::Drag(held) => Some(motion(Some(button(held)))),
        theirs::MouseEventKind::Moved => Some(motion(None)),
        _ => None,
    }
}
