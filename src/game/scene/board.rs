//! What is shown beside the playfield.

use glam::DVec2;

/// How many past speeds a readout keeps.
pub const SPEED_SAMPLES: usize = 32;

/// The figures of the ball that matters most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Readout {
    pub speed: f64,
    pub position: DVec2,
    /// In turns a second, clockwise.
    pub spin: f64,
    /// The top speed in each of the last few half seconds, oldest first.
    pub history: [f32; SPEED_SAMPLES],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Board {
    Pinball(Backbox),
    Squash(super::Scoreboard),
    Sandbox(Dials),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backbox {
    /// One for each player.
    pub scores: Vec<u64>,
    /// Whose turn it is, counting from 0.
    pub player: usize,
    pub ball: u32,
    /// Unset when balls are unlimited.
    pub balls: Option<u32>,
    pub goal: Option<GoalView>,
    /// The latest news, such as an award.
    pub message: Option<String>,
    /// Things that hold for now, such as `Ball save 5`.
    pub status: Vec<String>,
    /// How far the plunger is pulled, from 0 to 1, while a ball waits on it.
    pub plunger: Option<f64>,
}

impl Backbox {
    /// What to call the score of the player whose turn it is.
    pub fn whose_score(&self) -> String {
        if self.scores.len() > 1 { format!("P{}", self.player + 1) } else { "Score".into() }
    }

    pub fn ball_number(&self) -> String {
        match self.balls {
            Some(balls) => format!("Ball {} of {balls}", self.ball),
            None => format!("Ball {}", self.ball),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GoalView {
    pub text: String,
    pub done: u32,
    pub needed: u32,
    pub seconds_left: Option<u32>,
}

/// The sandbox's settings, as they are to be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Dials {
    pub balls: usize,
    pub spin: &'static str,
    pub gravity: f64,
    pub bounce: f64,
    /// Unset if the table has none.
    pub wind: Option<bool>,
    pub magnet: Option<bool>,
    pub frozen: bool,
}
