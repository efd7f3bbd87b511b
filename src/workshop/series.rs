//! Plays a run of seeds, each apart from the others, so that they can be played side by side and
//! still give the same report.

use std::ops::Range;

use super::findings::Findings;
use super::games::Record;
use crate::table::Table;

/// The effort that one seed may take on average.
const EFFORT_PER_SEED: u64 = 18_000_000;

/// The most seeds that are handed out at once. The limit on effort is checked between batches.
const LARGEST_BATCH: u64 = 64;

/// Whatever has the threads.
pub trait Runner {
    /// What `play` gives for each seed, in their order.
    fn run<T: Send>(&self, seeds: Range<u64>, play: impl Fn(u64) -> T + Sync) -> Vec<T>;
}

/// Plays one seed after another.
#[cfg(test)]
pub struct InTurn;

#[cfg(test)]
impl Runner for InTurn {
    fn run<T: Send>(&self, seeds: Range<u64>, play: impl Fn(u64) -> T + Sync) -> Vec<T> {
        seeds.map(play).collect()
    }
}

/// Has `play` fill in some records for each seed, and adds them to `records` and its findings to
/// `findings`. It stops early on a table that takes too much work.
pub fn play_seeds<const N: usize>(
    table: &Table,
    mut seeds: Range<u64>,
    runner: &impl Runner,
    (records, findings): (&mut [Record; N], &mut Findings),
    play: impl Fn(u64, &mut [Record; N], &mut Findings) + Sync,
) {
    let deadline = findings.deadline() + EFFORT_PER_SEED * (seeds.end - seeds.start);
    // The first batch is one seed, which tells how many more the effort will stretch to.
    let (mut size, start, effort_before) = (1, seeds.start, findings.effort);
    while !seeds.is_empty() && !findings.is_past(deadline) {
        if seeds.start > 0 && findings.is_partial {
            break;
        }
        let batch = seeds.start..seeds.end.min(seeds.start + size);
        seeds.start = batch.end;
        let fresh = findings.fresh(table);
        for (played, found) in runner.run(batch, |seed| {
            let (mut played, mut found) = ([(); N].map(|()| Record::new(table)), fresh.clone());
            play(seed, &mut played, &mut found);
            (played, found)
        }) {
            records.iter_mut().zip(played).for_each(|(record, played)| record.add(played));
            findings.add(found);
        }
        let each = (findings.effort - effort_before) / (seeds.start - start);
        size = (deadline.saturating_sub(findings.effort) / each.max(1)).clamp(1, LARGEST_BATCH);
    }
}
