//! Runs whoever is expensive on a thread apart, where the system can interrupt them for the others' sake.

use std::time::Duration;

use super::bucket::Bucket;
use super::budget::SMALLEST_SHARE;

/// A visitor whose turns are this long on average is heavy.
const HEAVY_TURN: Duration = Duration::from_millis(2);

/// A turn that is longer than this would make a neighbour's frame late.
const LONG_TURN: Duration = Duration::from_millis(4);

/// After a long turn a visitor is kept apart for this many times its length, which bounds the
/// time for which they can hold their neighbours up to a thousandth.
const APART_FACTOR: u32 = 1_000;

/// The cost of a table's first ticks and of a heap of keys is unknown until it has been paid, so
/// these are run apart to begin with, for this long.
const CAUTION: Duration = Duration::from_millis(250);

/// Input beyond this is a heap of keys, in bytes a second and at once.
const TYPING: Bucket = Bucket::full(1_000.0, 64.0);

/// Decides whether a visitor's turns run on the thread that they share with others, or apart.
/// Running apart slows nobody, and only costs the server a little more.
#[derive(Debug)]
pub struct Placement {
    /// Processor time, in seconds.
    work: Bucket,
    typing: Bucket,
    apart_until: Duration,
    /// Over about the last eight.
    mean_turn: Duration,
}

impl Placement {
    pub fn new(now: Duration) -> Self {
        let work = Bucket::full(SMALLEST_SHARE, LONG_TURN.as_secs_f64());
        Self { work, typing: TYPING, apart_until: now + CAUTION, mean_turn: Duration::ZERO }
    }

    pub fn is_apart(&self, now: Duration) -> bool {
        now < self.apart_until
    }

    pub fn is_heavy(&self) -> bool {
        self.mean_turn > HEAVY_TURN
    }

    /// `wait` is time for which the turn may have held its thread up without using the processor.
    pub fn note_turn(&mut self, cost: Duration, wait: Duration, now: Duration) {
        self.mean_turn = (self.mean_turn * 7 + cost) / 8;
        let cost = cost + wait;
        if cost > LONG_TURN && !self.is_apart(now) {
            self.apart_until = now + cost * APART_FACTOR;
        }
        if overdraws(&mut self.work, cost.as_secs_f64(), now) {
            self.apart_until = self.apart_until.max(now + CAUTION + cost * APART_FACTOR / 10);
        }
    }

    pub fn note_input(&mut self, bytes: usize, now: Duration) {
        if overdraws(&mut self.typing, bytes as f64, now) {
            self.apart_until = self.apart_until.max(now + CAUTION);
        }
    }
}

/// Empties the bucket at most, so that no debt is carried.
fn overdraws(bucket: &mut Bucket, amount: f64, now: Duration) -> bool {
    let level = bucket.level(now);
    bucket.take(amount.min(level), now);
    amount > level
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_micros(16_667);

    #[test]
    fn a_long_turn_steady_expense_or_a_heap_of_keys_moves_a_visitor_apart_for_a_while() {
        let ends_apart = |microseconds, bytes| {
            let mut placement = Placement::new(Duration::ZERO);
            for now in (0..120).map(|tick| TICK * tick) {
                placement.note_turn(Duration::from_micros(microseconds), Duration::ZERO, now);
                placement.note_input(bytes, now);
            }
            [120, 600].map(|tick| placement.is_apart(TICK * tick))
        };
        assert_eq!(ends_apart(100, 12), [false, false]);
        assert_eq!([ends_apart(1_000, 0), ends_apart(100, 40)], [[true, false]; 2]);

        let (mut placement, at) = (Placement::new(Duration::ZERO), Duration::from_secs);
        assert!(placement.is_apart(at(0)) && !placement.is_apart(at(1)));
        placement.note_turn(Duration::from_millis(10), Duration::from_millis(10), at(1));
        assert!(placement.is_apart(at(20)) && !placement.is_apart(at(21)));
        assert!(!placement.is_heavy(), "one long turn is not enough to have to queue");
        placement.note_turn(Duration::from_millis(10), Duration::ZERO, at(2));
        assert!(placement.is_heavy());
    }
}
