//! Point-a-rally scoring.

use super::Seat;

/// A game goes to this many points, and is won by two clear ones.
const GAME: u32 = 11;
const LEAD: u32 = 2;

/// What one rally could decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    Game,
    Match,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// In the game that is being played, or has just been won.
    pub points: [u32; 2],
    /// The points of each finished game.
    pub finished: Vec<[u32; 2]>,
    pub games_needed: u32,
}

impl Score {
    pub fn new(best_of: u32) -> Self {
        Self { points: [0; 2], finished: Vec::new(), games_needed: best_of / 2 + 1 }
    }

    pub fn award(&mut self, seat: Seat) {
        self.points[seat as usize] += 1;
        if self.game_winner().is_some() {
            self.finished.push(self.points);
        }
    }

    /// Clears the points of a game that has been won. Until then they stay to be seen.
    pub fn move_on(&mut self) {
        if self.game_winner().is_some() {
            self.points = [0; 2];
        }
    }

    pub fn games(&self, seat: Seat) -> u32 {
        self.finished.iter().filter(|&&points| wins(points, seat)).count() as u32
    }

    pub fn game_winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| wins(self.points, seat))
    }

    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.games(seat) >= self.games_needed)
    }

    /// What the next rally could decide.
    pub fn stakes(&self) -> Option<Stakes> {
        let leader = Seat::BOTH.into_iter().find(|&seat| {
            let mut points = self.points;
            points[seat as usize] += 1;
            wins(points, seat) && self.game_winner().is_none()
        })?;
        Some(if self.games(leader) + 1 == self.games_needed { Stakes::Match } else { Stakes::Game })
    }
}

fn wins(points: [u32; 2], seat: Seat) -> bool {
    points[seat as usize] >= GAME.max(points[seat.other() as usize] + LEAD)
}
