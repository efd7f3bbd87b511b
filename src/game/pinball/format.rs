//! How a game of pinball is set up.

/// The most players who can take turns.
pub const MOST_PLAYERS: usize = 4;

/// How many play, and with how many balls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Format {
    /// From 1 to [`MOST_PLAYERS`]; anything else is taken as the nearest of those.
    pub players: usize,
    pub balls: Supply,
}

/// The balls that each player gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Supply {
    /// As many as the table says.
    #[default]
    Usual,
    Exactly(u32),
    /// The game never ends.
    Unlimited,
}

/// A change to the laws of a table, for one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twist {
    /// Gravity is so many times its own. The plunger is stronger to match.
    Heavy(f64),
    /// To the right, as a share of gravity.
    Crosswind(f64),
    /// A second ball follows the first of each turn.
    TwoBalls,
    /// The game ends after so many ticks of play.
    Rush(u32),
    /// The game ends after so many ticks, whatever its player does with them.
    Clock(u32),
}

impl Format {
    pub fn solo(balls: Supply) -> Self {
        Self { players: 1, balls }
    }
}
