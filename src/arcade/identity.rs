//! Who a visitor is, and what they may be called.

/// How long a name may be, in characters.
pub const NAME_LENGTH: std::ops::RangeInclusive<usize> = 2..=10;

/// Stands for a player who has chosen no name.
pub const NAMELESS: &str = "anonymous";

/// Who a visitor is. A login name is never used, so that none is published.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// The fingerprint of their key.
    Key(String),
    /// A random number, for one visit.
    Guest(u64),
}

/// What codes are made of. With no vowels, a code spells no word.
pub const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPRSTVWXZ";

impl Identity {
    /// What a guest types to get back a game that they were cut off from. A key needs none.
    pub fn return_code(&self) -> Option<String> {
        const LENGTH: u32 = 5;
        let (Self::Guest(number), base) = (self, CODE_LETTERS.len() as u64) else { return None };
        let letter = |place| char::from(CODE_LETTERS[(number / base.pow(place) % base) as usize]);
        Some((0..LENGTH).map(letter).collect())
    }

    pub fn fingerprint(&self) -> Option<&str> {
        if let Self::Key(fingerprint) = self { Some(fingerprint) } else { None }
    }

    pub fn is_guest(&self) -> bool {
        matches!(self, Self::Guest(_))
    }
}

/// How a player is shown to others.
pub fn shown_name(name: Option<&str>, is_guest: bool) -> String {
    format!("{}{}", name.unwrap_or(NAMELESS), if is_guest { " (guest)" } else { "" })
}

/// Only these are allowed in a name, so none can carry anything to a screen or a log.
pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}
