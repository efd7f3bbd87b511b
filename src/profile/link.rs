//! The link to a remote player, and what they want done about its delay.

use std::time::Duration;

/// No key is taken further back than this. That also bounds what a client gains by answering late.
pub const LONGEST_CORRECTION: Duration = Duration::from_millis(250);

/// What the terminal's answers have shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// Unset until the terminal has answered.
    pub round_trip: Option<Duration>,
    /// Whether it has closed, or an answer is long overdue.
    pub is_silent: bool,
}

/// How far back a key is taken, so that it acts at the moment that its player was looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Correction {
    /// By the round trip.
    #[default]
    Auto,
    Off,
    /// For tmux and mosh, which answer queries themselves and so hide the link.
    Fixed(Duration),
}
