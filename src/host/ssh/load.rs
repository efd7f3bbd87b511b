//! Notices overload, by how late a task gets its turn.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::time::{Instant, sleep_until};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(47);

/// Beyond the first, those who only watch get fewer frames; beyond the second, nobody new gets in.
/// In microseconds.
const STRAINED: u64 = 6_000;
const OVERWHELMED: u64 = 14_000;

/// A thread's mean lateness over about the last two seconds, in microseconds.
#[derive(Debug, Default)]
struct Gauge(AtomicU64);

impl Gauge {
    /// One long stall counts for little: it is lateness that lasts which means overload.
    fn note(&self, lateness: Duration) {
        let sample = (lateness.as_micros() as u64).min(3 * OVERWHELMED);
        self.0.store((self.0.load(Ordering::Relaxed) * 39 + sample) / 40, Ordering::Relaxed);
    }
}

/// The server is as loaded as its busiest thread.
#[derive(Debug)]
pub struct Load(Vec<Arc<Gauge>>);

impl Load {
    pub fn watch<'r>(runtimes: impl Iterator<Item = &'r Handle>) -> Self {
        let watch = |runtime: &Handle| {
            let gauge = Arc::<Gauge>::default();
            let shared = Arc::clone(&gauge);
            runtime.spawn(async move {
                loop {
                    let due = Instant::now() + SAMPLE_INTERVAL;
                    sleep_until(due).await;
                    gauge.note(due.elapsed());
                }
            });
            shared
        };
        Self(runtimes.map(watch).collect())
    }

    pub fn lateness(&self) -> Duration {
        let latest = self.0.iter().map(|gauge| gauge.0.load(Ordering::Relaxed)).max();
        Duration::from_micros(latest.unwrap_or_default())
    }

    fn exceeds(&self, lateness: u64) -> bool {
        self.lateness() > Duration::from_micros(lateness)
    }

    pub fn threads(&self) -> usize {
        self.0.len()
    }

    pub fn is_strained(&self) -> bool {
        self.exceeds(STRAINED)
    }

    pub fn is_overwhelmed(&self) -> bool {
        self.exceeds(OVERWHELMED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn watchers_lose_frames_before_newcomers_are_refused_and_one_stall_does_neither() {
        let load = Load(vec![Arc::default(), Arc::default()]);
        let after = |samples: u32, milliseconds| {
            (0..samples).for_each(|_| load.0[1].note(Duration::from_millis(milliseconds)));
            (load.is_strained(), load.is_overwhelmed())
        };
        assert_eq!(
            [after(1, 5_000), after(12, 25), after(40, 25), after(80, 1)],
            [(false, false), (true, false), (true, true), (false, false)]
        );
    }
}
