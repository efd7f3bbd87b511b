//! Dates, which are all in UTC so that everyone has the same one.

use std::fmt;

use jiff::Timestamp;
use jiff::tz::TimeZone;

const SECONDS_A_DAY: u64 = 86_400;

/// The lists of daily challenges have versions from here on, one for each day.
const FIRST_LIST: u64 = 0x0da1_1e50_0000_0000;

/// Days since 1970 began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u32);

impl Day {
    /// The one that a time falls in, given in seconds since 1970 began.
    pub fn of(time: u64) -> Self {
        Self((time / SECONDS_A_DAY).try_into().unwrap_or(u32::MAX))
    }

    /// The version of its challenge's list of scores.
    pub fn list(self) -> u64 {
        FIRST_LIST + u64::from(self.0)
    }

    pub fn of_list(version: u64) -> Option<Self> {
        version.checked_sub(FIRST_LIST)?.try_into().ok().map(Self)
    }

    /// What the first try at its challenge is stored as, among the campaign's levels.
    pub fn try_id(self) -> String {
        format!("daily-{self}")
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = Timestamp::from_second(i64::from(self.0) * SECONDS_A_DAY as i64);
        TimeZone::UTC.to_datetime(start.unwrap_or(Timestamp::MAX)).date().fmt(f)
    }
}
