//! Bounds the processor time that one visitor can take, whatever they spend it on.
//!
//! Whoever overspends gets fewer frames, and then waits.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

use super::bucket::Bucket;

/// The part of a core that each visitor may use. It falls from the largest towards the smallest
/// while all together use more than `BUSY` of the machine, which slows the most expensive first.
/// An ordinary player takes a sixth of the smallest.
const LARGEST_SHARE: f64 = 0.25;
pub const SMALLEST_SHARE: f64 = 0.03;
const BUSY: f64 = 0.6;

/// The most for a connection's packets, whose work cannot move to another thread. That is still
/// several times what a large window needs.
const LARGEST_CONNECTION_SHARE: f64 = 0.04;

/// How many seconds' share can be saved up.
const SAVINGS: f64 = 1.0;

/// The part of a core that each visitor may use just now.
#[derive(Debug)]
pub struct Share {
    /// The bits of an `f64`.
    share: AtomicU64,
    /// The nanoseconds that everyone has spent since the last adjustment.
    spent: AtomicU64,
    cores: usize,
    /// Heavy visitors queue for half of the cores. If they all ran at once, the system would give
    /// each of them as much as a thread that carries a hundred players.
    heavy_turns: Semaphore,
}

impl Share {
    pub fn new(cores: usize) -> Self {
        let heavy_turns = Semaphore::new(cores.div_ceil(2));
        Self { share: LARGEST_SHARE.to_bits().into(), spent: 0.into(), cores, heavy_turns }
    }

    /// Waits until a heavy visitor may take a turn. They hold the permit while they do.
    pub async fn queue(&self) -> Option<SemaphorePermit<'_>> {
        self.heavy_turns.acquire().await.ok()
    }

    fn get(&self) -> f64 {
        f64::from_bits(self.share.load(Ordering::Relaxed))
    }

    /// Suits it to what was spent in the `interval` since the last call.
    pub fn adjust(&self, interval: Duration) {
        let spent = Duration::from_nanos(self.spent.swap(0, Ordering::Relaxed));
        let is_busy = spent > interval.mul_f64(BUSY * self.cores as f64);
        let share = self.get() * if is_busy { 0.7 } else { 1.05 };
        self.share.store(share.clamp(SMALLEST_SHARE, LARGEST_SHARE).to_bits(), Ordering::Relaxed);
    }
}

/// What one visit or one connection has left to spend, in seconds of its share.
#[derive(Debug)]
pub struct Budget {
    left: Bucket,
    largest_share: f64,
}

impl Budget {
    pub const VISIT: Self = Self { left: Bucket::full(1.0, SAVINGS), largest_share: LARGEST_SHARE };
    pub const CONNECTION: Self = Self { largest_share: LARGEST_CONNECTION_SHARE, ..Self::VISIT };

    pub fn charge(&mut self, cost: Duration, share: &Share, now: Duration) {
        share.spent.fetch_add(cost.as_nanos() as u64, Ordering::Relaxed);
        self.left.take(cost.as_secs_f64() / share.get().min(self.largest_share), now);
    }

    /// Whether half is gone. Frames are given up from then on, so that the game may keep its speed.
    pub fn is_low(&self, now: Duration) -> bool {
        self.left.level(now) < SAVINGS / 2.0
    }

    /// If it is overspent, when its owner may go on.
    pub fn spent_until(&self, now: Duration) -> Option<Duration> {
        self.left.overdrawn_until(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_micros(16_667);

    /// Visitors who each want this part of a core, on two cores. Gives the part that each gets in
    /// the last ten of twenty seconds, and whether they were ever slowed.
    fn crowd(wants: &[f64]) -> Vec<(f64, bool)> {
        let share = Share::new(2);
        let mut visitors: Vec<_> = wants.iter().map(|_| (Budget::VISIT, 0.0, false)).collect();
        for tick in 0..1200 {
            let now = TICK * tick;
            for ((budget, got, was_slowed), &want) in visitors.iter_mut().zip(wants) {
                *was_slowed |= budget.is_low(now);
                if budget.spent_until(now).is_none() {
                    budget.charge(TICK.mul_f64(want), &share, now);
                    *got += if tick < 600 { 0.0 } else { want / 600.0 };
                }
            }
            if tick % 6 == 5 {
                share.adjust(TICK * 6);
            }
        }
        visitors.into_iter().map(|(_, got, was_slowed)| (got, was_slowed)).collect()
    }

    #[test]
    fn only_whoever_overspends_is_slowed() {
        let got = crowd(&[1.0, 0.2, 0.005]);
        assert!((got[0].0 - LARGEST_SHARE).abs() < 0.01 && got[0].1, "{got:?}");
        assert!(!got[1].1 && !got[2].1, "{got:?}");
    }

    #[test]
    fn many_who_overspend_leave_room_for_the_rest() {
        let got = crowd(&[&[0.025, 0.005][..], &[0.24; 30]].concat());
        assert!(!got[0].1 && !got[1].1, "{got:?}");
        assert!(got.iter().map(|got| got.0).sum::<f64>() < 1.3, "{got:?}");
    }

    #[test]
    fn ordinary_players_are_not_slowed_however_many_there_are() {
        assert!(crowd(&[0.01; 400]).iter().all(|got| !got.1));
    }
}
