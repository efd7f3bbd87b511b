//! Keeps a slow link from building up a backlog of frames, and measures it.
//!
//! Buffers between here and the player can hold minutes of output, so a write that succeeds says
//! nothing. Instead the terminal is asked where its cursor is every so many bytes. Its answer
//! proves that it has shown everything before the question, and while too much is unanswered no
//! frame is drawn. The next one is then a current one.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::round_trip::RoundTrip;
use crate::profile::Link;

pub const QUERY: &[u8] = b"\x1b[6n";

/// Each question puts the cursor in the next of these columns, so that its answer is known. They
/// fit the smallest window, and lie beyond those that a modified F3 can be mistaken for.
const COLUMNS: Range<u16> = 16..31;

/// While a remote player's game runs, no longer than this passes without a question.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// A link whose answer is this much later than its round trip has gone silent.
const OVERDUE: Duration = Duration::from_millis(500);

/// Bytes between two questions: few once the link has shown that it is slow, and otherwise more,
/// since each answer costs the host about as much as a frame.
const CLOSE_SPACING: u64 = 400;
const WIDE_SPACING: u64 = 800;

/// The bytes that may be unanswered. The least is what 64 kbit/s carries in a 150 ms round trip.
const SMALLEST_WINDOW: u64 = 1_200;
const LARGEST_WINDOW: u64 = 64_000;

/// An answer this much later than the quickest means that bytes are queueing.
const QUEUEING: Duration = Duration::from_millis(80);

/// A question that has no answer after this long is taken as lost.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Default)]
struct Question {
    column: u16,
    /// The bytes that were sent before it.
    sent: u64,
    at: Duration,
}

/// What has lately come from the terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Contact {
    /// It has not answered, ever or since its last silence. Its next silence would mean nothing.
    #[default]
    Unproven,
    Answering,
    Silent,
}

#[derive(Debug)]
pub struct Pacer {
    sent: u64,
    shown: u64,
    latest: Question,
    unanswered: VecDeque<Question>,
    window: u64,
    /// Whether the window has held a frame back since the last answer.
    was_full: bool,
    /// Whether an answer has ever been late.
    has_queued: bool,
    /// Unset until the terminal answers. One that never does is never held back.
    quickest: Option<Duration>,
    round_trip: RoundTrip,
    contact: Contact,
    /// When anything last came, and when the last silence ended.
    heard_at: Duration,
    woke_at: Duration,
}

impl Default for Pacer {
    fn default() -> Self {
        Self {
            sent: 0,
            shown: 0,
            latest: Question::default(),
            unanswered: VecDeque::new(),
            window: 2 * SMALLEST_WINDOW,
            was_full: false,
            has_queued: false,
            quickest: None,
            round_trip: RoundTrip::default(),
            contact: Contact::Unproven,
            heard_at: Duration::ZERO,
            woke_at: Duration::ZERO,
        }
    }
}

impl Pacer {
    pub fn allows_frame(&mut self, now: Duration) -> bool {
        if self.unanswered.pop_front_if(|question| question.at + PATIENCE <= now).is_some() {
            self.shown = self.unanswered.front().map_or(self.sent, |question| question.sent);
        }
        let allows = self.quickest.is_none() || self.sent - self.shown < self.window;
        self.was_full |= !allows;
        allows
    }

    /// Counts a frame's bytes. If a question is due after them, it gives the column to put the
    /// cursor in before the [`QUERY`]. `is_playing` says whether a remote player's game is running.
    pub fn send(&mut self, bytes: usize, is_playing: bool, now: Duration) -> Option<u16> {
        /// A terminal that has ignored this many questions is asked no more until they expire.
        const MOST_QUESTIONS: usize = 200;
        self.sent += bytes as u64;
        let spacing = if self.has_queued { CLOSE_SPACING } else { WIDE_SPACING };
        let is_due = self.sent - self.latest.sent >= spacing
            || (is_playing && self.is_answered() && now >= self.latest.at + LONGEST_GAP);
        if !is_due || self.unanswered.len() >= MOST_QUESTIONS {
            return None;
        }
        let next = Some(self.latest.column + 1).filter(|column| COLUMNS.contains(column));
        self.latest = Question { column: next.unwrap_or(COLUMNS.start), sent: self.sent, at: now };
        self.unanswered.push_back(self.latest);
        Some(self.latest.column)
    }

    /// Notes that something has come, whatever it is.
    pub fn hear(&mut self, now: Duration) {
        self.heard_at = now;
        if self.contact == Contact::Silent {
            (self.contact, self.woke_at) = (Contact::Unproven, now);
        }
    }

    /// Takes an answer. Any questions before its own have lost theirs. One that names no column
    /// of ours, as from a window that is too narrow, is for the oldest.
    pub fn answer(&mut self, column: u16, now: Duration) {
        self.hear(now);
        let is_own = |question: &Question| question.column == column || !COLUMNS.contains(&column);
        let Some(index) = self.unanswered.iter().position(is_own) else { return };
        let Question { sent, at, .. } = self.unanswered[index];
        self.unanswered.drain(..=index);
        self.contact = Contact::Answering;
        let delay = now.saturating_sub(at);
        if at >= self.woke_at {
            self.round_trip.add(delay);
        }
        let quickest =
            *self.quickest.insert(self.quickest.map_or(delay, |quickest| quickest.min(delay)));
        self.has_queued |= delay > quickest + QUEUEING;
        let confirmed = sent.saturating_sub(std::mem::replace(&mut self.shown, sent));
        let window = match std::mem::take(&mut self.was_full) {
            _ if delay > quickest + QUEUEING => self.window.saturating_sub(confirmed / 2),
            true if delay < quickest + QUEUEING / 2 => self.window + confirmed / 4,
            _ => self.window,
        };
        self.window = window.clamp(SMALLEST_WINDOW, LARGEST_WINDOW);
    }

    /// What is known of the link by `now`.
    pub fn link(&mut self, now: Duration) -> Link {
        let round_trip = self.round_trip.get();
        let expected = self.unanswered.front().zip(round_trip).map(|(it, trip)| it.at + trip);
        if self.contact == Contact::Answering
            && expected.is_some_and(|expected| now >= expected.max(self.heard_at) + OVERDUE)
        {
            self.contact = Contact::Silent;
        }
        Link { round_trip, is_silent: self.contact == Contact::Silent }
    }

    /// Whether the terminal answers questions at all.
    pub fn is_answered(&self) -> bool {
        self.quickest.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers a frame of `size` bytes 60 times a second for a minute, over a link of `rate`
    /// bytes/s with a round trip of 150 ms. Gives the frames sent, and the longest that one took
    /// to be shown in the last half.
    fn run(rate: f64, size: usize, answers: bool) -> (u32, f64) {
        let (mut pacer, mut due) = (Pacer::default(), VecDeque::new());
        let (mut free_at, mut frames, mut slowest) = (0.0_f64, 0, 0.0_f64);
        for tick in 0..3600 {
            let now = f64::from(tick) / 60.0;
            while let Some((at, column)) = due.pop_front_if(|it: &mut (f64, u16)| it.0 <= now) {
                pacer.answer(column, Duration::from_secs_f64(at));
            }
            if pacer.allows_frame(Duration::from_secs_f64(now)) {
                let column = pacer.send(size, false, Duration::from_secs_f64(now));
                free_at = free_at.max(now) + size as f64 / rate;
                frames += 1;
                slowest = if tick < 1800 { 0.0 } else { slowest.max(free_at + 0.075 - now) };
                due.extend(column.filter(|_| answers).map(|column| (free_at + 0.15, column)));
            }
        }
        (frames, slowest)
    }

    #[test]
    fn a_slow_link_gets_fewer_frames_and_no_backlog() {
        let (frames, slowest) = run(8_000.0, 300, true);
        assert!((1_000..1_700).contains(&frames), "{frames} frames");
        assert!(slowest < 0.25, "{slowest} s");
    }

    #[test]
    fn a_fast_link_with_a_long_delay_gets_nearly_every_frame() {
        assert!(run(1e6, 600, true).0 > 3_500);
    }

    #[test]
    fn a_terminal_that_never_answers_gets_every_frame() {
        assert_eq!(run(1e6, 600, false).0, 3_600);
    }

    fn at(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    /// One whose first question was answered at 100 ms.
    fn answered() -> Pacer {
        let mut pacer = Pacer::default();
        let column = pacer.send(5_000, true, at(0)).unwrap();
        pacer.answer(column, at(100));
        pacer
    }

    #[test]
    fn questions_go_by_time_only_in_play_and_to_a_terminal_that_answers() {
        assert_eq!(Pacer::default().send(0, true, at(900)), None);
        assert_eq!(answered().send(0, false, at(900)), None);
        assert_eq!([199, 200].map(|now| answered().send(0, true, at(now))), [None, Some(17)]);
    }

    #[test]
    fn a_lost_answer_does_not_make_the_rest_seem_late() {
        let mut pacer = answered();
        for now in (200..8_000).step_by(200) {
            let column = pacer.send(0, true, at(now)).unwrap();
            if now != 400 {
                pacer.answer(column, at(now + 100));
            }
            assert_eq!(
                pacer.link(at(now + 199)),
                Link { round_trip: Some(at(100)), is_silent: false }
            );
        }
    }

    #[test]
    fn a_link_is_silent_from_half_a_second_overdue_until_anything_comes() {
        let mut pacer = answered();
        let column = pacer.send(0, true, at(200)).unwrap();
        assert_eq!([799, 800].map(|now| pacer.link(at(now)).is_silent), [false, true]);
        pacer.answer(column, at(2_000));
        assert_eq!(pacer.link(at(2_000)), Link { round_trip: Some(at(100)), is_silent: false });
    }

    #[test]
    fn a_terminal_that_stops_answering_and_still_sends_keys_is_silent_only_once() {
        let mut pacer = answered();
        pacer.send(0, true, at(200));
        assert!(pacer.link(at(900)).is_silent);
        pacer.hear(at(1_000));
        pacer.send(0, true, at(1_000));
        assert!(!pacer.link(at(9_000)).is_silent);
    }
}
