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

impl Identity {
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
