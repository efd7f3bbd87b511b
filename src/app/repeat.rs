//! Tells auto-repeat from separate presses, on a terminal that reports no releases.
//!
//! A held key sends one press, nothing for up to 660 ms, and then a quick stream. So the first
//! repeat looks like a second press, and only what follows it can tell them apart.

use std::time::Duration;

use crate::profile::Key;

/// Presses closer together than this are a stream. No finger taps so fast.
pub const STREAM_GAP: Duration = Duration::from_millis(110);

/// Presses closer together than this arrived in one packet, which says nothing about their timing.
const SAME_PACKET: Duration = Duration::from_millis(5);

/// The range of keyboards' delays before the first repeat.
const SHORTEST_DELAY: Duration = Duration::from_millis(190);
const LONGEST_DELAY: Duration = Duration::from_millis(750);

/// What a press is, going by the presses before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Fresh,
    /// Fresh, unless another follows within [`STREAM_GAP`].
    Doubtful,
    Repeat,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rhythm {
    last: Option<(Key, Duration, Beat)>,
}

impl Rhythm {
    pub fn press(&mut self, key: Key, now: Duration) -> Beat {
        // Any other key ends a repeat for good.
        let beat =
            self.last.filter(|last| last.0 == key).map_or(Beat::Fresh, |(_, then, beat)| match now
                .saturating_sub(then)
            {
                gap if gap < SAME_PACKET && beat == Beat::Fresh => Beat::Fresh,
                gap if gap < STREAM_GAP => Beat::Repeat,
                gap if (SHORTEST_DELAY..LONGEST_DELAY).contains(&gap) => Beat::Doubtful,
                _ => Beat::Fresh,
            });
        self.last = Some((key, now, beat));
        beat
    }
}
