//! Input, as a screen gets it.

use glam::DVec2;

use crate::profile::{Action, Key, KeyScope, Keymap, Mouse};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Key(Stroke),
    Mouse(Click),
    Paste(String),
    /// Whether the window now has the focus.
    Focus(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    /// The key that a US keyboard has in its place, if that is known and is another.
    pub place: Option<Key>,
    /// The character that it typed, if any.
    pub typed: Option<char>,
    pub beat: Beat,
    /// Whether the terminal will say when it is let go.
    pub has_release: bool,
}

/// What a key has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Fresh,
    /// A press that may be the first repeat of a held key. If it is not, it comes again a moment
    /// later as confirmed.
    Doubtful,
    Confirmed,
    Repeat,
    Release,
}

impl Beat {
    /// For what cannot wait, or is meant to repeat.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Fresh | Self::Doubtful | Self::Repeat)
    }

    /// For what must happen once, however long the key is held.
    pub fn is_new(self) -> bool {
        matches!(self, Self::Fresh | Self::Confirmed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    pub mouse: Mouse,
    /// The place on the table, and the item of a menu, that the pointer was on.
    pub place: Option<DVec2>,
    pub item: Option<usize>,
}

impl Stroke {
    /// A key works by its character. Failing that it works by its place: always in play, and for
    /// the rest only on a layout whose letters could never work.
    pub fn action(&self, keymap: &Keymap, scope: KeyScope) -> Option<Action> {
        keymap.action(scope, self.key).or_else(|| {
            let is_foreign = matches!(self.key, Key::Char(c) if !c.is_ascii());
            let action = keymap.action(scope, self.place?)?;
            (is_foreign || action.scope() != KeyScope::Everywhere).then_some(action)
        })
    }
}

impl Event {
    /// The key, if this is a press that counts once.
    pub fn new_key(&self) -> Option<Key> {
        match self {
            Self::Key(stroke) if stroke.beat.is_new() => Some(stroke.key),
            _ => None,
        }
    }

    /// The Latin letter of such a press. On a layout that has none, it is the one in the key's place.
    pub fn new_letter(&self) -> Option<char> {
        let Self::Key(stroke) = self else { return None };
        [self.new_key()?].into_iter().chain(stroke.place).find_map(|key| match key {
            Key::Char(c) if c.is_ascii() => Some(c),
            _ => None,
        })
    }

    /// What such a press does among the keys that work everywhere.
    pub fn new_action(&self, keymap: &Keymap) -> Option<Action> {
        match self {
            Self::Key(stroke) if stroke.beat.is_new() => {
                stroke.action(keymap, KeyScope::Everywhere)
            }
            _ => None,
        }
    }
}
