//! A key, whether it was pressed or its button was clicked.

use glam::DVec2;

use crate::app::input::Stroke;
use crate::profile::Key;
use crate::view::workbench::KeyBar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Key(Key),
    /// Ctrl with this letter.
    Control(char),
}

impl Press {
    /// Only keys that move something repeat. A layout with no Latin letters goes by their places.
    pub fn of(stroke: Stroke) -> Option<Self> {
        let key = match stroke.key {
            Key::Char(c) if !c.is_ascii() => stroke.place?,
            key => key,
        };
        let repeats = direction(key).is_some() || matches!(key, Key::Char(',' | '.' | '=' | '-'));
        if repeats { stroke.beat.is_down() } else { stroke.beat.is_new() }.then_some(Self::Key(key))
    }
}

/// The way that an arrow points.
pub fn direction(key: Key) -> Option<DVec2> {
    match key {
        Key::Left => Some(DVec2::NEG_X),
        Key::Right => Some(DVec2::X),
        Key::Up => Some(DVec2::NEG_Y),
        Key::Down => Some(DVec2::Y),
        _ => None,
    }
}

/// Something on the row of keys.
#[derive(Clone, Debug)]
pub struct Offer {
    name: String,
    meaning: &'static str,
    /// What a click on it stands for.
    pub press: Option<Press>,
}

impl Offer {
    pub fn key(key: Key, meaning: &'static str) -> Self {
        let name = if key == Key::Backspace { "Bksp".into() } else { key.to_string() };
        Self { name, meaning, press: Some(Press::Key(key)) }
    }

    pub fn letter(letter: char, meaning: &'static str) -> Self {
        Self::key(Key::Char(letter), meaning)
    }

    pub fn control(letter: char, meaning: &'static str) -> Self {
        let name = format!("^{}", letter.to_ascii_uppercase());
        Self { name, meaning, press: Some(Press::Control(letter)) }
    }

    /// Several keys, which make no button.
    pub fn keys(name: impl Into<String>, meaning: &'static str) -> Self {
        Self { name: name.into(), meaning, press: None }
    }

    /// For a key that goes by another name too.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn bar(offers: &[Self]) -> KeyBar {
        KeyBar(offers.iter().map(|offer| (offer.name.clone(), offer.meaning)).collect())
    }
}
