//! What a finished game of pinball came to: its score, its place, and how it was made.

use super::facts::Facts;
use super::lists::List;
use super::own_game::OwnGame;
use super::scoring;
use crate::document::grouped;
use crate::game::Play;
use crate::profile::LIST_LENGTH;
use crate::view::Row;

/// With several players, all but `scores` is about the winner.
#[derive(Debug)]
pub struct Summary {
    scores: Vec<u64>,
    best_ball: u64,
    /// How many different goals were won, and how many the table has.
    goals: [usize; 2],
    table: String,
    version: u64,
    is_ranked: bool,
}

impl Summary {
    pub fn of(game: &OwnGame) -> Self {
        let (table, scores, live) = (game.session.table(), game.scores(), game.session.game.lock());
        let winner = match live.game().play() {
            Play::Pinball(pinball) => pinball.players().iter().max_by_key(|player| player.score),
            _ => None,
        };
        let won = winner.map_or(0, |player| player.goals_won());
        let list = game.session.list.clone().unwrap_or_else(|| List::of_table(table));
        Self {
            scores,
            best_ball: winner.map_or(0, |player| player.best_ball),
            goals: [won, table.rulebook.goals.len()],
            table: list.title,
            version: list.version,
            is_ranked: game.is_listed(),
        }
    }

    pub fn rows(&self, facts: &Facts) -> Vec<Row> {
        let best = self.scores.iter().copied().max().unwrap_or(0);
        let line = |who: String, points, is_marked| Row::Score { who, points, is_marked };
        let ahead: Vec<u64> =
            facts.records.list(self.version).map(|it| it.points).filter(|&it| it > best).collect();
        let place = match ahead.len() + 1 {
            _ if !self.is_ranked || best == 0 => "Unranked".into(),
            _ if let Some(words) = scoring::rank(self.version, best, facts) => words,
            1 => format!("★ Number 1 on {} ★", self.table),
            place @ ..=LIST_LENGTH => format!("Number {place} on {}", self.table),
            _ => format!("Outside the top {LIST_LENGTH} on {}", self.table),
        };
        let mut rows = vec![Row::Number(best), Row::Text(place)];
        for (&score, player) in self.scores.iter().zip(1..).filter(|_| self.scores.len() > 1) {
            let who = format!("Player {player}{}", if score == best { " ★" } else { "" });
            rows.push(line(who, grouped(score), score == best));
        }
        if let [won, all @ 1..=usize::MAX] = self.goals {
            rows.push(line("Goals won".into(), format!("{won} of {all}"), false));
        }
        rows.push(line("Best ball".into(), grouped(self.best_ball), false));
        if let Some(next) = ahead.last().filter(|_| self.is_ranked) {
            rows.push(line(
                format!("Short of number {}", ahead.len()),
                grouped(next - best),
                false,
            ));
        }
        rows.extend(scoring::best_few(self.version, facts));
        rows
    }
}
