//! Squash, seen from the side: the rules, and the computer's players.
//!
//! [`Contest`] is the match. It takes both seats' controls as plain inputs; [`Squash`] adds a
//! [`Computer`] for each seat that no person has.

mod computer;
mod contest;
mod figure;
mod forecast;
mod level;
mod picture;
mod racket;
mod referee;
mod runner;
mod score;
mod shot;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use level::Level;
pub use score::Score;
pub use shot::Shot;

use self::computer::Computer;
use self::contest::{Contest, Phase};
use crate::game::stage::Stage;
use crate::physics::Ball;
use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Solid or open, as its player's head is drawn. It marks their name and their keys.
    pub fn badge(self) -> char {
        match self {
            Self::First => '●',
            Self::Second => '○',
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// Something that a player does. Each is one tap, so none needs a key's release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Runs towards the front wall until stopped or turned.
    Left,
    Right,
    Stop,
    /// Runs to this distance from the front wall.
    RunTo(f64),
    /// Stops, and arms a shot. It also serves.
    Swing(Shot),
}

/// Who has the second seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Level),
    Person,
    /// Solo practice.
    Nobody,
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
        Self { opponent: Opponent::Computer(Level::Easy), best_of: 3 }
    }
}

#[derive(Clone, Debug)]
pub struct Squash {
    contest: Contest,
    opponent: Opponent,
    computers: [Option<Computer>; 2],
    /// The names of remote players.
    names: [Option<String>; 2],
    seed: u64,
}

impl Squash {
    /// If there are any `loose_balls`, they fly about in place of a match.
    pub fn new(table: Arc<Table>, format: Format, seed: u64, loose_balls: &[Ball]) -> Self {
        let mut contest = Contest::new(table, format.best_of, Seat::First, loose_balls);
        contest.is_solo = format.opponent == Opponent::Nobody;
        contest.stage.decorate(picture::markings(&contest.court));
        let mut squash = Self {
            contest,
            opponent: format.opponent,
            computers: [None, None],
            names: [None, None],
            seed,
        };
        squash.set_autopilot(false);
        squash
    }

    /// Gives both seats to the best computer players, or back to those whose match it is.
    pub fn set_autopilot(&mut self, on: bool) {
        let levels = match self.opponent {
            Opponent::Nobody => [on.then_some(Level::Hard), None],
            _ if on => [Some(Level::Hard); 2],
            Opponent::Computer(level) => [None, Some(level)],
            Opponent::Person => [None; 2],
        };
        let contest = &mut self.contest;
        contest.is_guided = matches!(levels, [None, Some(Level::Easy)]) || (contest.is_solo && !on);
        for seat in Seat::BOTH {
            let skill = levels[seat as usize].map(Level::skill);
            let seed = self.seed.wrapping_mul(2).wrapping_add(seat as u64);
            self.computers[seat as usize] = skill.map(|skill| Computer::new(seat, skill, seed));
            contest.runners[seat as usize].top_speed =
                contest.court.run_speed * skill.map_or(1.0, |skill| skill.pace);
        }
    }

    /// Takes a person's control that comes `delay` seconds into the next tick. A computer's seat
    /// ignores it.
    pub fn control(&mut self, seat: Seat, control: Control, delay: f64) {
        if self.is_person(seat) {
            self.contest.control(seat, control, delay);
        }
    }

    pub fn tick(&mut self) {
        for (seat, computer) in Seat::BOTH.into_iter().zip(&mut self.computers) {
            if let Some(control) = computer.as_mut().and_then(|it| it.play(&self.contest)) {
                self.contest.control(seat, control, 0.0);
            }
        }
        self.contest.tick();
    }

    pub fn stage(&self) -> &Stage {
        &self.contest.stage
    }

    pub fn score(&self) -> &Score {
        &self.contest.score
    }

    pub fn longest_rally(&self) -> u32 {
        self.contest.longest_rally
    }

    pub fn is_over(&self) -> bool {
        self.contest.phase == Phase::Over
    }

    /// Whether it keeps a score, has begun, and is not decided.
    pub fn is_under_way(&self) -> bool {
        !self.contest.is_solo && self.contest.shots > 0 && self.score().winner().is_none()
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.computers[seat as usize].is_none()
    }

    pub fn set_name(&mut self, seat: Seat, name: &str) {
        self.names[seat as usize] = Some(name.to_owned());
    }

    /// What the scoreboard calls a player.
    pub fn name(&self, seat: Seat) -> &str {
        if let Some(name) = &self.names[seat as usize] {
            return name;
        }
        match (self.opponent, seat) {
            _ if !self.is_person(Seat::First) => ["Cyan", "Coral"][seat as usize],
            (Opponent::Person, _) => ["Player 1", "Player 2"][seat as usize],
            (Opponent::Computer(level), Seat::Second) => level.name(),
            _ => picture::YOU,
        }
    }
}
