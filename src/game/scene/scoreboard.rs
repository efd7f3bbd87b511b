//! What is shown above a squash court.

use super::Color;

#[derive(Clone, Debug, PartialEq)]
pub struct Scoreboard {
    /// One in solo practice, otherwise two.
    pub sides: Vec<Contender>,
    /// The y of the court's floor.
    pub floor: f64,
    /// How many games win the match.
    pub games_needed: u32,
    /// The shots in this rally, and in the longest so far.
    pub rally: u32,
    pub longest_rally: u32,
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
pub struct Contender {
    pub name: String,
    pub color: Color,
    /// The shape of the figure's head, which tells it apart where there is no colour.
    pub badge: char,
    pub points: u32,
    pub games: u32,
    /// How much running is left in their legs in this rally, from 0 to 1.
    pub stamina: f64,
    pub is_to_play: bool,
}
