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

impl Format {
    pub fn solo(balls: Supply) -> Self {
        Self { players: 1, balls }
    }
}
