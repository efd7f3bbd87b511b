//! The date, which an app cannot read for itself.

use std::time::{Duration, SystemTime};

/// The seconds from the start of 1970 to the zero of a clock that now shows `now`.
pub fn epoch(now: Duration) -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(now).as_secs()
}
