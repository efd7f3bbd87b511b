//! What is written beside the playfield, or above a court.

use std::sync::Arc;

use super::color::Color;
use crate::document::grouped;
use crate::table::{Bitmap, Motion};

#[derive(Clone, Debug, PartialEq)]
pub enum Board {
    Pinball(Backbox),
    Squash(Scoreboard),
    Sandbox(Dials),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backbox {
    /// One for each player.
    pub scores: Vec<u64>,
    /// Whose turn it is, counting from 0.
    pub player: usize,
    /// The score so far of the earlier game that is being raced.
    pub ghost: Option<u64>,
    pub ball: u32,
    /// Unset when balls are unlimited.
    pub balls: Option<u32>,
    pub goal: Option<GoalView>,
    /// The latest news, such as an award.
    pub message: Option<String>,
    /// The bonus, while it is paid.
    pub tally: Option<Tally>,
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

    /// The words for the display, if the bonus is at `tally`.
    pub fn news(&self, tally: Option<Tally>) -> Option<String> {
        let bonus = tally.map(|Tally { counted, times, .. }| match times {
            1 => format!("BONUS {}", grouped(counted)),
            _ => format!("BONUS {} x{times}", grouped(counted)),
        });
        bonus.or_else(|| self.message.clone())
    }

    pub fn ball_number(&self) -> String {
        match self.balls {
            Some(balls) => format!("Ball {} of {balls}", self.ball),
            None => format!("Ball {}", self.ball),
        }
    }
}

/// A bonus that is being counted into the score. The game has already added all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub bonus: u64,
    pub times: u64,
    pub counted: u64,
}

impl Tally {
    pub fn finished(self) -> Self {
        Self { counted: self.bonus, ..self }
    }

    pub fn unpaid(self) -> u64 {
        (self.bonus - self.counted).saturating_mul(self.times)
    }
}

/// One moment of a scene on the display.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub picture: Arc<Bitmap>,
    pub motion: Motion,
    /// How far through its scene it is, from 0 to 1.
    pub share: f64,
    /// Unset for the display's own.
    pub color: Option<Color>,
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
    pub gravity: String,
    pub bounce: f64,
    /// Unset if the table has none.
    pub wind: Option<bool>,
    pub magnet: Option<bool>,
    pub frozen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scoreboard {
    /// One in a solo game, otherwise two.
    pub sides: Vec<Contender>,
    pub solo: Option<SoloScore>,
    /// The y of the court's floor.
    pub floor: f64,
    /// How many games win the match.
    pub games_needed: u32,
    /// The shots in this rally.
    pub rally: u32,
    /// Whose shot it is, or who won the last point.
    pub news: String,
    /// The side that the news is about.
    pub subject: usize,
    /// What a guided player should do next.
    pub advice: Option<&'static str>,
    /// Why the last rally ended, while that is being called.
    pub call: Option<&'static str>,
    /// Such as `Game ball`.
    pub stakes: Option<&'static str>,
    /// The side whose serve the match is waiting for, if that is a person.
    pub server: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SoloScore {
    pub label: &'static str,
    pub number: u64,
    /// The score to beat, and what is left of the game.
    pub notes: [String; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contender {
    pub name: String,
    pub color: Color,
    /// Solid or open like the figure's head, which tells it apart where there is no colour.
    pub badge: char,
    pub points: u32,
    pub games: u32,
    /// How much running is left in their legs in this rally, from 0 to 1.
    pub stamina: f64,
    pub is_to_play: bool,
}
