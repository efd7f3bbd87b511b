//! What is worth a place on a list of scores.

use super::contest::Contest;
use super::{Opponent, Seat, Solo};

/// A win on the ladder is worth this for each rung, and one for each point of its margin.
const RUNG_POINTS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    Ladder,
    Rally,
    Targets,
}

impl Feat {
    /// Stored scores depend on this order, and on these names.
    pub const ALL: [Self; 3] = [Self::Ladder, Self::Rally, Self::Targets];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Rally => "rally",
            Self::Targets => "targets",
        }
    }

    /// The one that a game against this opponent is played for, if any.
    pub fn against(opponent: Opponent) -> Option<Self> {
        match opponent {
            Opponent::Computer(rival) => rival.rung().map(|_| Self::Ladder),
            Opponent::Nobody(Solo::Rally) => Some(Self::Rally),
            Opponent::Nobody(Solo::Targets) => Some(Self::Targets),
            Opponent::Nobody(Solo::Practice) | Opponent::Person => None,
        }
    }
}

/// What the first seat has achieved so far.
pub fn points(contest: &Contest, opponent: Opponent) -> u64 {
    let score = &contest.score;
    match opponent {
        Opponent::Computer(rival) if score.winner() == Some(Seat::First) => {
            let margin = u64::from(score.points[0] - score.points[1]);
            rival.rung().map_or(0, |rung| RUNG_POINTS * rung as u64 + margin)
        }
        _ => contest.solo.as_ref().map_or(0, |solo| solo.points),
    }
}
