//! Turns the terminal's key events into keys, whatever the case or the layout.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode};

use crate::profile::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Press,
    /// Only from a terminal that reports releases. Elsewhere a repeat looks like a press.
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Key(Key, Edge),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Redraw,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Keyboard {
    /// Whether the terminal has said that it reports releases, or has been seen to.
    pub has_releases: bool,
    /// Whether the last letter was Cyrillic.
    is_cyrillic: bool,
}

impl Keyboard {
    pub fn read(&mut self, event: KeyEvent) -> Option<Stroke> {
        let edge = match event.kind {
            KeyEventKind::Press => Edge::Press,
            KeyEventKind::Repeat => Edge::Repeat,
            KeyEventKind::Release => Edge::Release,
        };
        self.has_releases |= edge != Edge::Press;
        let key = match event.code {
            KeyCode::Char(c) => self.physical(c),
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Enter => Key::Enter,
            KeyCode::Tab | KeyCode::BackTab => Key::Tab,
            KeyCode::Esc => Key::Escape,
            KeyCode::Backspace | KeyCode::Delete => Key::Backspace,
            KeyCode::F(number) => Key::Function(number),
            KeyCode::Modifier(ModifierKeyCode::LeftShift) => Key::LeftShift,
            KeyCode::Modifier(ModifierKeyCode::RightShift) => Key::RightShift,
            _ => return None,
        };
        // A key that is let go while Ctrl is down must still be let go.
        if !event.modifiers.contains(KeyModifiers::CONTROL) || edge == Edge::Release {
            return Some(Stroke::Key(key, edge));
        }
        match key {
            Key::Char('c') => Some(Stroke::Interrupt),
            Key::Char('z') if edge == Edge::Press => Some(Stroke::Suspend),
            Key::Char('l') => Some(Stroke::Redraw),
            Key::Char('h') => Some(Stroke::Key(Key::Backspace, edge)),
            Key::Char('j') => Some(Stroke::Key(Key::Enter, edge)),
            Key::Char(_) => None,
            _ => Some(Stroke::Key(key, edge)),
        }
    }

    fn physical(&mut self, c: char) -> Key {
        if c.is_alphabetic() {
            self.is_cyrillic = ('\u{400}'..='\u{4ff}').contains(&c);
        }
        // A Cyrillic layout has both of these on the key where a US one has the slash.
        if self.is_cyrillic && matches!(c, '.' | ',') { Key::Char('/') } else { Key::from(c) }
    }
}
