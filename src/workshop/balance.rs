//! The slower play-tests, which tell how a table treats a middling player and a lazy one.

use std::sync::Arc;

use super::findings::Findings;
use super::games::{MIDDLING_ERROR, Record, Style, median, play};
use super::series::{Runner, play_seeds};
use super::shots::Shot;
use crate::table::Table;

/// Each shot is first repeated for one in so many of the games, but for no fewer than this.
const TRIAL_SHARE: u32 = 8;
const LEAST_TRIAL: u32 = 5;

/// The most shots that get such a trial.
const MOST_TRIALS: usize = 16;

#[derive(Clone, Debug)]
pub struct Balance {
    /// Games with the timing of [`MIDDLING_ERROR`].
    pub middling: Record,
    /// The shot that pays best for a good player who aims at nothing else, and its median score.
    pub repeated: Option<(String, f64)>,
}

/// Plays so many `games` for each figure.
pub fn weigh(
    table: &Arc<Table>,
    games: u32,
    shots: &[Shot],
    findings: &mut Findings,
    runner: &impl Runner,
) -> Balance {
    let mut play_up_to = |games: u32, style: Style<'_>, so_far: Record| {
        let (seeds, mut records) = (so_far.scores.len() as u64..games.into(), [so_far]);
        play_seeds(table, seeds, runner, (&mut records, findings), |seed, [record], findings| {
            play(table, seed, style, record, findings);
        });
        let [record] = records;
        record
    };
    let middling = play_up_to(games, Style::Aimed(MIDDLING_ERROR), Record::new(table));
    let trial = (games / TRIAL_SHARE).max(LEAST_TRIAL).min(games);
    let trials = (shots.iter().take(MOST_TRIALS))
        .map(|shot| (shot, play_up_to(trial, Style::Repeating(&shot.parts), Record::new(table))));
    let best = trials.max_by(|a, b| median(&a.1.scores).total_cmp(&median(&b.1.scores)));
    let repeated = best.map(|(shot, record)| {
        let record = play_up_to(games, Style::Repeating(&shot.parts), record);
        (shot.name.clone(), median(&record.scores))
    });
    Balance { middling, repeated }
}
