//! Spans of time, as they are shown.

use std::time::Duration;

use crate::physics::TICK_RATE;

pub fn milliseconds(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

/// Minutes and seconds.
pub fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICK_RATE);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// As [`clock`], but a second that has begun still counts.
pub fn time_left(ticks: u32) -> String {
    clock(u64::from(ticks).next_multiple_of(TICK_RATE.into()))
}
