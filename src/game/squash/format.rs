//! How a match is set up.

use super::Level;

/// Who has the second seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Level),
    Person,
    /// Solo practice.
    Nobody,
}

/// The kind of match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub opponent: Opponent,
    /// The most games that it can take.
    pub best_of: u32,
}

impl Default for Format {
    fn default() -> Self {
        Self { opponent: Opponent::Computer(Level::Easy), best_of: 3 }
    }
}
