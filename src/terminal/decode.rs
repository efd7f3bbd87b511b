//! Turns a terminal's bytes into events, however they are split or run together.
//!
//! termina knows what each sequence means. This finds where each one ends, and puts a limit on how
//! long it may be and how long it may take, so that no stray byte can swallow the keys after it.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use termina::event as theirs;

const ESC: u8 = 0x1b;

/// No sequence that the game asks for is longer than this.
const LONGEST: usize = 48;

/// How long to wait for what follows an escape, before it is taken as the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(90);

/// How long to wait for the rest of any other sequence, before it is dropped.
const SEQUENCE_WAIT: Duration = Duration::from_millis(400);

/// The flag of the kitty keyboard protocol that turns on key releases.
const EVENT_TYPES: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Event(Event),
    /// The terminal will report key releases.
    Releases,
    /// The answer to a query for the cursor's position.
    Echo,
    /// The answer to a query for the kind of terminal.
    Identity,
}

#[derive(Debug, Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// When the first pending byte arrived.
    since: Duration,
}

impl Decoder {
    /// Adds whatever `bytes` complete to `inputs`. With no bytes it only heeds the time.
    pub fn feed(&mut self, bytes: &[u8], now: Duration, inputs: &mut Vec<Input>) {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.abandon(inputs);
        }
        for &byte in bytes {
            if !self.continues_with(byte) {
                self.abandon(inputs);
            }
            if self.pending.is_empty() {
                self.since = now;
            }
            // The middle of an overlong sequence is dropped, and then the whole is not understood.
            if self.pending.len() > LONGEST {
                self.pending.pop();
            }
            self.pending.push(byte);
            if self.is_complete() {
                inputs.extend(interpret(&self.pending));
                self.pending.clear();
            }
        }
    }

    /// When an unfinished sequence is to be given up.
    pub fn deadline(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(self.since + ESCAPE_WAIT),
            _ => Some(self.since + SEQUENCE_WAIT),
        }
    }

    fn abandon(&mut self, inputs: &mut Vec<Input>) {
        if self.pending == [ESC] {
            inputs.push(Input::Event(Event::Key(KeyCode::Esc.into())));
        }
        self.pending.clear();
    }

    fn continues_with(&self, byte: u8) -> bool {
        match self.pending[..] {
            [] => true,
            [ESC, b'[', b'M', ..] => byte >= b' ',
            // The game has no Alt keys, so anything else is Esc and then another key.
            [ESC] => matches!(byte, b'[' | b'O'),
            [ESC, ..] => (b' '..=b'~').contains(&byte),
            _ => byte & 0xc0 == 0x80,
        }
    }

    fn is_complete(&self) -> bool {
        match self.pending[..] {
            [] | [ESC] | [ESC, _] | [ESC, b'[', b'['] => false,
            [ESC, b'[', b'M', ref report @ ..] => report.len() == 3,
            [ESC, .., last] => last >= b'@',
            [first, ..] => self.pending.len() >= first.leading_ones() as usize,
        }
    }
}

fn interpret(sequence: &[u8]) -> Option<Input> {
    let is_parameter = |byte: &u8| matches!(byte, b'0'..=b';');
    match sequence {
        _ if sequence.len() > LONGEST => return None,
        [ESC, b'[', b'?', flags @ .., b'u'] => {
            let flags: u32 = std::str::from_utf8(flags).ok()?.parse().ok()?;
            return (flags & EVENT_TYPES != 0).then_some(Input::Releases);
        }
        [ESC, b'[', b'?', .., b'c'] => return Some(Input::Identity),
        [ESC, b'[', b'0'..=b'9', .., b'R'] => return Some(Input::Echo),
        [ESC, b'[', b'M' | b'[', ..] => {}
        [ESC, b'[', b'<', numbers @ .., b'M' | b'm'] | [ESC, b'[', numbers @ .., _]
            if numbers.iter().all(is_parameter) => {}
        [ESC, b'[', ..] => return None,
        _ => {}
    }
    let mut parser = termina::Parser::default();
    parser.parse(sequence, false);
    Some(Input::Event(match parser.pop()? {
        termina::Event::Key(key) => Event::Key(convert_key(key)),
        termina::Event::Mouse(mouse) => Event::Mouse(convert_mouse(mouse)?),
        termina::Event::FocusIn => Event::FocusGained,
        termina::Event::FocusOut => Event::FocusLost,
        _ => return None,
    }))
}

fn convert_key(key: theirs::KeyEvent) -> KeyEvent {
    use theirs::{KeyCode as Code, ModifierKeyCode as Modifier};
    let code = match key.code {
        Code::Char(c) => KeyCode::Char(typed(c, &key)),
        Code::Enter => KeyCode::Enter,
        Code::Backspace => KeyCode::Backspace,
        Code::Delete => KeyCode::Delete,
        Code::Tab => KeyCode::Tab,
        Code::BackTab => KeyCode::BackTab,
        Code::Escape => KeyCode::Esc,
        Code::Left => KeyCode::Left,
        Code::Right => KeyCode::Right,
        Code::Up => KeyCode::Up,
        Code::Down => KeyCode::Down,
        Code::Function(number) => KeyCode::F(number),
        Code::Modifier(Modifier::LeftShift) => KeyCode::Modifier(ModifierKeyCode::LeftShift),
        Code::Modifier(Modifier::RightShift) => KeyCode::Modifier(ModifierKeyCode::RightShift),
        _ => KeyCode::Null,
    };
    let kind = match key.kind {
        theirs::KeyEventKind::Press => KeyEventKind::Press,
        theirs::KeyEventKind::Repeat => KeyEventKind::Repeat,
        theirs::KeyEventKind::Release => KeyEventKind::Release,
    };
    let control = key.modifiers.contains(theirs::Modifiers::CONTROL);
    KeyEvent::new_with_kind(
        code,
        if control { KeyModifiers::CONTROL } else { KeyModifiers::NONE },
        kind,
    )
}

/// kitty's protocol names the key and not what it types, which a name at a prompt needs.
fn typed(c: char, key: &theirs::KeyEvent) -> char {
    let shift = key.modifiers.contains(theirs::Modifiers::SHIFT);
    match c {
        '-' if shift => '_',
        _ if shift != key.state.contains(theirs::KeyEventState::CAPS_LOCK) => {
            c.to_ascii_uppercase()
        }
        _ => c,
    }
}

fn convert_mouse(mouse: theirs::MouseEvent) -> Option<MouseEvent> {
    let button = |button| match button {
        theirs::MouseButton::Left => MouseButton::Left,
        theirs::MouseButton::Right => MouseButton::Right,
        theirs::MouseButton::Middle => MouseButton::Middle,
    };
    let kind = match mouse.kind {
        theirs::MouseEventKind::Down(pressed) => MouseEventKind::Down(button(pressed)),
        theirs::MouseEventKind::Up(released) => MouseEventKind::Up(button(released)),
        theirs::MouseEventKind::ScrollUp => MouseEventKind::ScrollUp,
        theirs::MouseEventKind::ScrollDown => MouseEventKind::ScrollDown,
        _ => return None,
    };
    Some(MouseEvent { kind, column: mouse.column, row: mouse.row, modifiers: KeyModifiers::NONE })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Feeds each piece at its time in milliseconds.
    fn decode(pieces: &[(u64, &[u8])]) -> Vec<Input> {
        let (mut decoder, mut inputs) = (Decoder::default(), Vec::new());
        for &(time, bytes) in pieces {
            decoder.feed(bytes, Duration::from_millis(time), &mut inputs);
        }
        inputs
    }

    fn key(code: KeyCode) -> Input {
        Input::Event(Event::Key(code.into()))
    }

    #[test]
    fn keys_count_whether_together_or_split() {
        let bytes = "z\x1b[Dя\x1b[122;1:3u\x1b[?11u\x1b[<0;3;4M\x1b[12;1R/".as_bytes();
        let whole = decode(&[(0, bytes)]);
        let release =
            KeyEvent::new_with_kind(KeyCode::Char('z'), KeyModifiers::NONE, KeyEventKind::Release);
        let click = MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column: 2,
            row: 3,
            modifiers: KeyModifiers::NONE,
        };
        let expected = [
            key(KeyCode::Char('z')),
            key(KeyCode::Left),
            key(KeyCode::Char('я')),
            Input::Event(Event::Key(release)),
            Input::Releases,
            Input::Event(Event::Mouse(click)),
            Input::Echo,
            key(KeyCode::Char('/')),
        ];
        assert_eq!(whole, expected);
        assert_eq!(decode(&(0..).step_by(20).zip(bytes.chunks(1)).collect::<Vec<_>>()), expected);
    }

    #[test]
    fn shift_and_caps_lock_type_capitals_under_kittys_protocol_too() {
        let bytes = b"B\x1b[98;2u\x1b[98;65u\x1b[98;66u\x1b[98u\x1b[45;2u";
        let expected: Vec<Input> = "BBBbb_".chars().map(|c| key(KeyCode::Char(c))).collect();
        assert_eq!(decode(&[(0, bytes)]), expected);
    }

    #[test]
    fn a_lone_escape_is_the_escape_key() {
        assert_eq!(decode(&[(0, b"\x1b"), (50, b"")]), []);
        assert_eq!(decode(&[(0, b"\x1b"), (100, b"")]), [key(KeyCode::Esc)]);
    }

    #[test]
    fn an_unfinished_sequence_swallows_no_later_key() {
        let z = key(KeyCode::Char('z'));
        assert_eq!(decode(&[(0, b"\x1b["), (500, b"z")]), std::slice::from_ref(&z));
        assert_eq!(decode(&[(0, b"\x1b]"), (1, b"z")]).last(), Some(&z));
        assert_eq!(decode(&[(0, b"\x1bP"), (1, b"z")]).last(), Some(&z));
        assert_eq!(decode(&[(0, b"\xe2z")]), std::slice::from_ref(&z));
        assert_eq!(decode(&[(0, b"\x1b["), (0, &[b'1'; 10_000]), (0, b"uz")]), [z]);
    }

    #[test]
    fn a_terminal_without_the_release_flag_promises_nothing() {
        assert_eq!(decode(&[(0, b"\x1b[?0u\x1b[?1u")]), []);
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn no_bytes_break_it(text in "(\x1b[\\[O]?[<?\\[M]?([0-9]{0,3}[;:]?){0,5}[0-9A-DHIMORmu~\\PC]){1,3}") {
            let inputs = decode(&[(0, text.as_bytes()), (1000, b"z")]);
            prop_assert_eq!(inputs.last(), Some(&key(KeyCode::Char('z'))));
        }
    }
}
