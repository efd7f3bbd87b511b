//! Input from a Windows console, which gives events rather than bytes. It is compiled everywhere, so
//! that it is at least checked.

use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Instant;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::message::Message;
use crate::profile::{Button, Edge, Input, Key, Mouse};
use crate::terminal::{Code, RawKey};

pub fn watch_input(sender: SyncSender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            convert(&event, Instant::now()).map_or(Ok(()), |message| sender.send(message))?;
        }
        sender.send(Message::HANG_UP)
    });
}

fn convert(event: &Event, at: Instant) -> Option<Message> {
    let input = match *event {
        Event::Key(key) => return Some(Message::Key(convert_key(key), at)),
        Event::Resize(..) => return Some(Message::Resized),
        Event::Mouse(mouse) => convert_mouse(mouse)?,
        Event::FocusGained => Input::Focus(true),
        Event::FocusLost => Input::Focus(false),
        _ => return None,
    };
    Some(Message::Input(input, at))
}

fn convert_key(key: KeyEvent) -> RawKey {
    let named = match key.code {
        KeyCode::Enter => Some(Key::Enter),
        KeyCode::Backspace | KeyCode::Delete => Some(Key::Backspace),
        KeyCode::Tab | KeyCode::BackTab => Some(Key::Tab),
        KeyCode::Esc => Some(Key::Escape),
        KeyCode::Left => Some(Key::Left),
        KeyCode::Right => Some(Key::Right),
        KeyCode::Up => Some(Key::Up),
        KeyCode::Down => Some(Key::Down),
        KeyCode::F(number) => Some(Key::Function(number)),
        _ => None,
    };
    let typed = key.code.as_char();
    // Shift may change between a press and its release, so the code is the key without it.
    let code = match typed.map(Key::from).or(named) {
        Some(Key::Char(c)) => Code::Char(c),
        Some(named) => Code::Named(named),
        None => Code::Other,
    };
    let [control, alt] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|it| key.modifiers.contains(it));
    RawKey {
        typed,
        edge: if key.kind == KeyEventKind::Release { Edge::Release } else { Edge::Press },
        // Both at once are AltGr, which types.
        has_control: control && !alt,
        has_alt: alt && !control,
        is_sequence: true,
        ..RawKey::press(code)
    }
}

fn convert_mouse(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Input> {
    let button = |button| match button {
        MouseButton::Left => Button::Left,
        MouseButton::Right => Button::Right,
        MouseButton::Middle => Button::Middle,
    };
    let mouse = match kind {
        MouseEventKind::Down(pressed) => Mouse::Down(button(pressed)),
        MouseEventKind::Up(released) => Mouse::Up(button(released)),
        MouseEventKind::ScrollUp => Mouse::WheelUp,
        MouseEventKind::ScrollDown => Mouse::WheelDown,
        MouseEventKind::Drag(held) => return Some(Input::Motion(Some(button(held)), column, row)),
        MouseEventKind::Moved => return Some(Input::Motion(None, column, row)),
        _ => return None,
    };
    Some(Input::Mouse(mouse, column, row))
}
