//! How a match is set up.

use super::{Rival, Solo};

/// Who has the second seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Rival),
    Person,
    Nobody(Solo),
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
        Self { opponent: Opponent::Computer(Rival::EASY), best_of: 1 }
    }
}
