//! Decides how many effects a terminal gets, so that they give way before the ball does.
//!
//! Two things cut them back: more bytes than the allowance, and frames that go out late, whether
//! for a slow link or for a loaded host.

use std::time::Duration;

use crate::profile::Effects;

/// The bytes a second that a window of 24 rows is allowed. A larger one gets more, as its table has
/// more cells.
const ALLOWANCE: f64 = 11_400.0;
const ROWS: f64 = 24.0;

/// In seconds of that allowance: the most that can be saved up, the debt at which the second cut
/// is made, and how much has to be made good before either cut is undone.
const MOST_SAVED: f64 = 5.0;
const DEEP_DEBT: f64 = -9.0;
const MARGIN: f64 = 1.5;

/// A frame is late by whatever it waits beyond the first, and one frame counts for at most the
/// second.
const ON_TIME: Duration = Duration::from_millis(10);
const LATEST: Duration = Duration::from_millis(100);

/// Lateness is forgiven at this share of the time that passes, and this much of it is too much.
const FORGIVEN: f64 = 0.15;
const TOO_LATE: Duration = Duration::from_millis(250);

/// After a cut, what was already on its way has this long to arrive.
const SETTLING: Duration = Duration::from_secs(2);

/// How long a cut lasts at first. Each later one lasts twice as long, up to the second.
const FIRST_CUT: Duration = Duration::from_secs(5);
const LONGEST_CUT: Duration = Duration::from_secs(320);

/// What became of one frame.
#[derive(Clone, Copy, Debug)]
pub struct Sent {
    pub bytes: usize,
    /// The height of its window.
    pub rows: u16,
    /// How long after it was due it was drawn, and whether that was to wait for the terminal.
    pub delay: Duration,
    pub was_held_back: bool,
}

#[derive(Debug)]
pub struct EffectsBudget {
    last_frame: Duration,
    /// In seconds of the allowance.
    saved: f64,
    for_bytes: Effects,
    lateness: Duration,
    for_time: Effects,
    /// When that last changed, and how long a cut now lasts.
    changed_at: Duration,
    cut: Duration,
}

impl Default for EffectsBudget {
    fn default() -> Self {
        let cut = FIRST_CUT / 2;
        Self {
            last_frame: Duration::ZERO,
            saved: MOST_SAVED,
            for_bytes: Effects::default(),
            lateness: Duration::ZERO,
            for_time: Effects::default(),
            changed_at: Duration::ZERO,
            cut,
        }
    }
}

impl EffectsBudget {
    /// Counts a frame, and tells what the next may have.
    pub fn count(&mut self, sent: Sent, now: Duration) -> Effects {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        self.count_bytes(sent, elapsed);
        self.count_time(sent, elapsed, now);
        self.for_bytes.max(self.for_time)
    }

    fn count_bytes(&mut self, sent: Sent, elapsed: Duration) {
        let scale = (f64::from(sent.rows) / ROWS).max(1.0);
        let spent = sent.bytes as f64 / (ALLOWANCE * scale * scale);
        self.saved =
            (self.saved + elapsed.as_secs_f64() - spent).clamp(2.0 * DEEP_DEBT, MOST_SAVED);
        let afforded = |saved: f64| match saved {
            0.0.. => Effects::All,
            DEEP_DEBT.. => Effects::Few,
            _ => Effects::Rare,
        };
        self.for_bytes = self.for_bytes.clamp(afforded(self.saved), afforded(self.saved - MARGIN));
    }

    fn count_time(&mut self, sent: Sent, elapsed: Duration, now: Duration) {
        let age = now.saturating_sub(self.changed_at);
        self.lateness = self.lateness.saturating_sub(elapsed.mul_f64(FORGIVEN));
        if self.for_time == Effects::All || age >= SETTLING {
            self.lateness += sent.delay.saturating_sub(ON_TIME).min(LATEST);
        }
        let is_late = self.lateness >= TOO_LATE;
        let next = match self.for_time {
            Effects::All if is_late => Effects::Steady,
            // A flat floor saves bytes, but would hardly help a host that is short of time.
            Effects::Steady if is_late && sent.was_held_back => Effects::Bare,
            _ if is_late => return (self.lateness, self.changed_at) = (Duration::ZERO, now),
            Effects::Steady if age >= self.cut => Effects::All,
            // Painting the floor again is itself a burden on a slow link, so it is seldom tried.
            Effects::Bare if age >= 6 * self.cut => Effects::Steady,
            _ => return,
        };
        if next > self.for_time {
            self.cut = if age > LONGEST_CUT { FIRST_CUT } else { (2 * self.cut).min(LONGEST_CUT) };
        }
        (self.for_time, self.lateness, self.changed_at) = (next, Duration::ZERO, now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROMPT: Sent = Sent { bytes: 100, rows: 24, delay: Duration::ZERO, was_held_back: false };

    /// The effects for each frame of so many seconds. `sent` is given the second and the effects.
    fn run(seconds: u32, mut sent: impl FnMut(u32, Effects) -> Sent) -> Vec<Effects> {
        let (mut effects_budget, mut effects) = (EffectsBudget::default(), Effects::All);
        let frame = |frame: u32| {
            effects = effects_budget
                .count(sent(frame / 60, effects), Duration::from_secs(1) * frame / 60);
            effects
        };
        (0..60 * seconds).map(frame).collect()
    }

    #[test]
    fn busy_play_is_kept_to_the_allowance_by_the_lesser_effects() {
        let mut total = 0;
        let effects = run(300, |_, effects| {
            let bytes = if effects == Effects::All { 300 } else { 150 };
            total += bytes;
            Sent { bytes, ..PROMPT }
        });
        assert!((11_000..12_000).contains(&(total / 300)), "{total}");
        assert_eq!(effects.iter().max(), Some(&Effects::Few));
    }

    #[test]
    fn late_frames_stop_the_light_until_they_have_been_on_time_for_a_while() {
        for (was_held_back, least) in [(false, Effects::Steady), (true, Effects::Bare)] {
            let late = Sent { delay: Duration::from_millis(30), was_held_back, ..PROMPT };
            let effects = run(120, |second, _| if second < 10 { late } else { PROMPT });
            assert_eq!(
                [effects[30], effects[600], effects[7199]],
                [Effects::Steady, least, Effects::All]
            );
        }
    }

    #[test]
    fn one_stall_costs_nothing() {
        let mut stall = Some(Sent { delay: Duration::from_secs(5), was_held_back: true, ..PROMPT });
        assert!(run(5, |_, _| stall.take().unwrap_or(PROMPT)).iter().all(|it| *it == Effects::All));
    }
}
