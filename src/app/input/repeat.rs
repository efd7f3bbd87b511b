//! Tells auto-repeat from separate presses, on a terminal that reports no releases.
//!
//! A held key sends one press, nothing for up to 660 ms, and then a quick stream. So the first
//! repeat looks like a second press, and only what follows it can tell them apart.

use std::time::Duration;

use super::event::{Beat, Stroke};
use crate::profile::{Edge, Key, KeyInput};

/// Presses closer together than this are a stream. No finger taps so fast.
pub const STREAM_GAP: Duration = Duration::from_millis(110);

/// Presses closer together than this arrived in one packet, which says nothing about their timing.
const SAME_PACKET: Duration = Duration::from_millis(5);

/// The range of keyboards' delays before the first repeat.
const SHORTEST_DELAY: Duration = Duration::from_millis(190);
const LONGEST_DELAY: Duration = Duration::from_millis(750);

#[derive(Debug, Default)]
pub struct KeyReader {
    last: Option<(Key, Duration, Beat)>,
    /// A press that counts at this time, unless it turns out to be auto-repeat.
    doubtful: Option<(Stroke, Duration)>,
}

impl KeyReader {
    /// The stroke that a key makes, after any earlier press that it shows to have been a real one.
    pub fn read(&mut self, input: KeyInput, now: Duration) -> impl Iterator<Item = Stroke> + use<> {
        let KeyInput { key, place, typed, edge, has_release } = input;
        let beat = match edge {
            Edge::Release => Beat::Release,
            Edge::Repeat => Beat::Repeat,
            Edge::Press if has_release => Beat::Fresh,
            Edge::Press => self.judge(key, now),
        };
        let stroke = Stroke { key, place, typed, beat, has_release };
        let earlier = self.doubtful.take_if(|_| beat != Beat::Release).map(|doubtful| doubtful.0);
        if beat == Beat::Doubtful {
            self.doubtful = Some((Stroke { beat: Beat::Confirmed, ..stroke }, now + STREAM_GAP));
        }
        let confirmed = earlier.filter(|earlier| earlier.key != key || beat != Beat::Repeat);
        confirmed.into_iter().chain([stroke])
    }

    /// A doubtful press that no stream has followed.
    pub fn confirm(&mut self, now: Duration) -> Option<Stroke> {
        self.doubtful.take_if(|doubtful| doubtful.1 <= now).map(|doubtful| doubtful.0)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.doubtful.map(|doubtful| doubtful.1)
    }

    /// What a press is, going by the press before it. Any other key ends a repeat for good.
    fn judge(&mut self, key: Key, now: Duration) -> Beat {
        let last = self.last.filter(|last| last.0 == key);
        let beat = match last.map(|(_, then, beat)| (now.saturating_sub(then), beat)) {
            Some((gap, Beat::Fresh)) if gap < SAME_PACKET => Beat::Fresh,
            Some((gap, _)) if gap < STREAM_GAP => Beat::Repeat,
            Some((gap, _)) if (SHORTEST_DELAY..LONGEST_DELAY).contains(&gap) => Beat::Doubtful,
            _ => Beat::Fresh,
        };
        self.last = Some((key, now, beat));
        beat
    }
}
