//! Copies of a game from along its way, from which any tick near them is quick to reach.

use std::collections::VecDeque;

use super::play::Game;

/// A game in play keeps so many, this many ticks apart, which covers its last ten seconds.
const RECENT: usize = 3;
const SPACING: u64 = 300;

/// A recording keeps so many over its whole length.
const THROUGHOUT: usize = 120;

#[derive(Clone, Debug)]
pub struct Landmarks {
    /// Oldest first.
    copies: VecDeque<Game>,
    spacing: u64,
    most: usize,
}

impl Landmarks {
    pub fn recent() -> Self {
        Self { copies: VecDeque::new(), spacing: SPACING, most: RECENT }
    }

    pub fn throughout(ticks: u64) -> Self {
        let spacing = ticks.div_ceil(THROUGHOUT as u64).max(SPACING);
        Self { spacing, most: THROUGHOUT, ..Self::recent() }
    }

    /// Keeps a copy if the game is far enough past the last.
    pub fn pass(&mut self, game: &Game) {
        if game.ticks() >= self.copies.back().map_or(0, Game::ticks) + self.spacing {
            self.copies.drain(..self.copies.len().saturating_sub(self.most - 1));
            self.copies.push_back(game.clone());
        }
    }

    pub fn before(&self, tick: u64) -> Option<&Game> {
        self.copies.iter().rfind(|copy| copy.ticks() <= tick)
    }

    pub fn keep_only(&mut self, ticks: impl std::ops::RangeBounds<u64>) {
        self.copies.retain(|copy| ticks.contains(&copy.ticks()));
    }

    /// Those that a game needs which goes on from `tick`.
    pub fn for_play_from(&self, tick: u64) -> Self {
        let earlier = self.copies.iter().filter(|copy| copy.ticks() <= tick).cloned();
        let mut copies: Vec<Game> = earlier.rev().take(RECENT).collect();
        copies.reverse();
        Self { copies: copies.into(), ..Self::recent() }
    }
}
