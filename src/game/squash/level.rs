//! How well the computer plays at each level.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Easy,
    Medium,
    Hard,
}

/// A player's limits. Errors are standard deviations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// Seconds from the other player's shot until it moves.
    pub reaction: f64,
    /// Its top speed, as a share of a person's.
    pub pace: f64,
    /// In seconds.
    pub timing_error: f64,
    /// In where it stands.
    pub footing_error: f64,
    /// In how awkward it thinks that each shot would be for the other player.
    pub judgement_error: f64,
    /// How much it wants a shot to be out of reach. Below zero it tries to keep the rally going.
    pub ambition: f64,
    /// The share of its reaction time and its errors that it loses when it knows what is coming.
    pub groove: f64,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }

    pub fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill {
                reaction: 0.45,
                pace: 0.72,
                timing_error: 0.095,
                footing_error: 24.0,
                judgement_error: 0.5,
                ambition: -1.8,
                groove: 0.0,
            },
            Self::Medium => Skill {
                reaction: 0.3,
                pace: 0.9,
                timing_error: 0.056,
                footing_error: 15.0,
                judgement_error: 0.5,
                ambition: 1.0,
                groove: 0.4,
            },
            Self::Hard => Skill {
                reaction: 0.24,
                pace: 1.0,
                timing_error: 0.044,
                footing_error: 10.0,
                judgement_error: 0.25,
                ambition: 1.0,
                groove: 0.4,
            },
        }
    }
}
