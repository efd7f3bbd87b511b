//! Ties ticks to real time.

use std::time::Duration;

use super::Moment;
use crate::physics::{Sixteenth, TICK_RATE};

/// After a stall longer than this, the ticks that were missed are dropped rather than run.
const LONGEST_BACKLOG: Duration = Duration::from_millis(500);

/// How fast a game runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Full,
    /// Two ticks in the time of three.
    Slow,
    Half,
    Quarter,
    Double,
    Fourfold,
}

/// Deadlines are reckoned from one fixed start, so no rounding ever adds up.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// At this time the game was at the start of this tick.
    start: (Duration, u64),
    ticks_per_second: u32,
}

impl Clock {
    /// A clock on which `tick` starts at `now`.
    pub fn new(now: Duration, tick: u64, pace: Pace) -> Self {
        let ticks_per_second = match pace {
            Pace::Full => TICK_RATE,
            Pace::Slow => TICK_RATE * 2 / 3,
            Pace::Half => TICK_RATE / 2,
            Pace::Quarter => TICK_RATE / 4,
            Pace::Double => TICK_RATE * 2,
            Pace::Fourfold => TICK_RATE * 4,
        };
        Self { start: (now, tick), ticks_per_second }
    }

    /// When it starts or started to run.
    pub fn start(&self) -> Duration {
        self.start.0
    }

    /// The game's time at `now`.
    pub fn moment(&self, now: Duration) -> Moment {
        let per_second = u128::from(self.ticks_per_second) * u128::from(Sixteenth::COUNT);
        let since = now.saturating_sub(self.start.0).as_nanos() * per_second / 1_000_000_000;
        Moment(Moment::at_tick(self.start.1).0 + since as u64)
    }

    /// When `tick` ends, and so can be run with every control that fell within it.
    pub fn deadline(&self, tick: u64) -> Duration {
        let ticks = u128::from((tick + 1).saturating_sub(self.start.1));
        self.start.0
            + Duration::from_nanos(
                (ticks * 1_000_000_000).div_ceil(self.ticks_per_second.into()) as u64
            )
    }

    /// Whether `tick` is so overdue that the program must have been frozen.
    pub fn has_stalled(&self, tick: u64, now: Duration) -> bool {
        now > self.deadline(tick) + LONGEST_BACKLOG
    }

    /// Whether `tick` should be run now.
    pub fn is_due(&mut self, tick: u64, now: Duration) -> bool {
        if self.has_stalled(tick, now) {
            self.start = (now, tick + 1);
        }
        now >= self.deadline(tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(clock: &mut Clock, tick: &mut u64, now: Duration) {
        while clock.is_due(*tick, now) {
            *tick += 1;
        }
    }

    #[test]
    fn an_hour_has_the_same_ticks_at_any_frame_rate() {
        for (pace, frame_ms, expected) in
            [(Pace::Full, 16, 216_000), (Pace::Full, 250, 216_000), (Pace::Slow, 40, 144_000)]
        {
            let (mut clock, mut tick) = (Clock::new(Duration::ZERO, 0, pace), 0);
            for now in (0..=3_600_000).step_by(frame_ms) {
                run(&mut clock, &mut tick, Duration::from_millis(now));
            }
            assert_eq!(tick, expected);
        }
    }

    #[test]
    fn a_long_stall_drops_its_backlog() {
        let (mut clock, mut tick) = (Clock::new(Duration::ZERO, 0, Pace::Full), 0);
        run(&mut clock, &mut tick, Duration::from_secs(30));
        assert_eq!(tick, 1);
        run(&mut clock, &mut tick, Duration::from_millis(30_100));
        assert_eq!(tick, 7);
    }

    #[test]
    fn a_key_keeps_its_place_within_the_tick() {
        let clock = Clock::new(Duration::from_secs(1), 10, Pace::Full);
        assert_eq!(clock.moment(Duration::from_micros(1_025_100)), Moment(11 * 16 + 8));
    }
}
