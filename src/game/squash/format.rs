//! How a match is set up.

use super::{Rival, Solo};

/// Who has the second seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Rival),
    Person,
    Nobody(Solo),
}

/// What is uneven about a match, as far as it shapes play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    /// The second seat's top speed and the pace of its shots, as shares of the first's.
    pub speed: f64,
    pub power: f64,
    /// Whether the first seat is shown where to stand, and brakes there.
    pub is_guided: bool,
}

impl Handicap {
    pub const NONE: Self = Self { speed: 1.0, power: 1.0, is_guided: false };

    pub fn against(opponent: Opponent) -> Self {
        match opponent {
            Opponent::Computer(rival) => {
                let skill = rival.skill();
                Self { speed: skill.speed, power: skill.power, is_guided: rival.is_guided() }
            }
            Opponent::Person => Self::NONE,
            Opponent::Nobody(_) => Self { is_guided: true, ..Self::NONE },
        }
    }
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
