//! Shares the play-tests among the processor's cores.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::thread;

use crate::workshop::Runner;

pub struct Threads<'a> {
    /// How many cores to leave for other work, if there are enough.
    pub spare: usize,
    /// It is called after each seed, and can stop a run whose results are no longer wanted.
    pub progress: &'a (dyn Fn() -> ControlFlow<()> + Sync),
}

impl Runner for Threads<'_> {
    fn run<T: Send>(&self, seeds: Range<u64>, play: impl Fn(u64) -> T + Sync) -> Vec<T> {
        let mut results: Vec<Option<T>> = seeds.clone().map(|_| None).collect();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let cores = cores.saturating_sub(self.spare).min(results.len());
        let queue = Mutex::new(seeds.zip(&mut results));
        let next = || queue.lock().ok()?.next();
        let work = || {
            while let Some((seed, result)) = next() {
                *result = Some(play(seed));
                if (self.progress)().is_break() {
                    return;
                }
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, this one does its share.
            (1..cores).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        results.into_iter().flatten().collect()
    }
}
