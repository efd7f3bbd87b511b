//! The keys of a keyboard, and their names.

use std::fmt;
use std::str::FromStr;

/// A key, whatever the case and the modifiers. Letters are lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Tab,
    Escape,
    Backspace,
    LeftShift,
    RightShift,
    Function(u8),
}

impl Key {
    pub const SPACE: Self = Self::Char(' ');

    const NAMED: [(&str, Self); 11] = [
        ("Space", Self::SPACE),
        ("Left", Self::Left),
        ("Right", Self::Right),
        ("Up", Self::Up),
        ("Down", Self::Down),
        ("Enter", Self::Enter),
        ("Tab", Self::Tab),
        ("Esc", Self::Escape),
        ("Backspace", Self::Backspace),
        ("LeftShift", Self::LeftShift),
        ("RightShift", Self::RightShift),
    ];

    /// A terminal reports these only if it also reports releases.
    pub fn is_modifier(self) -> bool {
        matches!(self, Self::LeftShift | Self::RightShift)
    }
}

/// The letters of a Russian or Ukrainian keyboard, and the keys of a US one that they are on.
const CYRILLIC: [&str; 2] =
    ["йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]"];

/// What Shift makes of the punctuation keys, and those keys.
const SHIFTED: [&str; 2] = ["?><:\"{}|_+~", "/.,;'[]\\-=`"];

impl From<char> for Key {
    /// The unshifted US key that gives `c`.
    fn from(c: char) -> Self {
        let c = c.to_lowercase().next().unwrap_or(c);
        let mut pairs =
            [CYRILLIC, SHIFTED].into_iter().flat_map(|[from, to]| from.chars().zip(to.chars()));
        Self::Char(pairs.find(|pair| pair.0 == c).map_or(c, |pair| pair.1))
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.replace([' ', '_', '-'], "");
        let named = Self::NAMED
            .iter()
            .find(|named| named.0.eq_ignore_ascii_case(&name))
            .map(|named| named.1);
        let function = name
            .strip_prefix(['f', 'F'])
            .and_then(|number| number.parse().ok())
            .filter(|number| (1..=35).contains(number));
        match named.or(function.map(Self::Function)).or(text.parse::<char>().ok().map(Self::from)) {
            Some(Self::Escape) => Err("Esc always goes back, and cannot be bound".into()),
            Some(key) => Ok(key),
            None => {
                let names = Self::NAMED.map(|named| named.0).join(", ").replace("Esc, ", "");
                Err(format!(
                    "unknown key name `{text}`; use one character, F1 to F12, or one of {names}"
                ))
            }
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, Self::NAMED.iter().find(|named| named.1 == *self)) {
            (_, Some(named)) => f.write_str(named.0),
            (Self::Char(c), _) => write!(f, "{}", c.to_ascii_uppercase()),
            (Self::Function(number), _) => write!(f, "F{number}"),
            _ => Ok(()),
        }
    }
}
