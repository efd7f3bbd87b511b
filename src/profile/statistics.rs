//! A player's games on one table, summed up.

use super::games::{GameEntry, GameState};
use crate::document;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub table: String,
    /// Of each finished game, oldest first.
    pub scores: Vec<u64>,
    pub ticks: u64,
    pub made: u64,
    pub missed: u64,
    /// To the left of the flippers, between them, and to their right.
    pub drains: [u64; 3],
}

impl Statistics {
    /// For each table, the most played first. `games` has the latest first.
    pub fn of(games: &[GameEntry]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for game in games.iter().rev().filter(|game| game.state == GameState::Finished) {
            let sum = match all.iter().position(|sum| sum.table == game.table) {
                Some(place) => &mut all[place],
                None => all.push_mut(Self { table: game.table.clone(), ..Self::default() }),
            };
            sum.scores.push(game.points);
            sum.ticks = sum.ticks.saturating_add(game.ticks);
            sum.made += u64::from(game.shots.made);
            sum.missed += u64::from(game.shots.missed);
            sum.drains =
                [0, 1, 2].map(|side| sum.drains[side] + u64::from(game.shots.drains[side]));
        }
        all.sort_by_key(|sum| std::cmp::Reverse(sum.scores.len()));
        all
    }

    pub fn best(&self) -> u64 {
        self.scores.iter().copied().max().unwrap_or(0)
    }

    pub fn median(&self) -> u64 {
        let mut scores = self.scores.clone();
        scores.sort_unstable();
        scores.get(scores.len() / 2).copied().unwrap_or(0)
    }

    /// The share of the drains that each side has had, in percent.
    pub fn drain_shares(&self) -> [u64; 3] {
        let all = self.drains.iter().sum::<u64>().max(1);
        self.drains.map(|count| (100 * count + all / 2) / all)
    }

    /// Whether there are enough games for a chart to say anything.
    pub fn has_chart(&self) -> bool {
        self.scores.len() >= 3
    }

    /// The latest scores as bars, in rows from the top.
    pub fn chart(&self, width: usize, height: usize) -> Vec<String> {
        let scores = &self.scores[self.scores.len().saturating_sub(width)..];
        let best = scores.iter().copied().fold(1, u64::max) as f64;
        let eighths =
            |score: u64| ((score as f64 / best * (8 * height) as f64).round() as usize).max(1);
        let bar = |score, row: usize| document::bar(eighths(score), row);
        (0..height).rev().map(|row| scores.iter().map(|&score| bar(score, row)).collect()).collect()
    }
}
