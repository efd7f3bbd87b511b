//! Keeps a slow link from building up a backlog of frames.
//!
//! Buffers between here and the player can hold minutes of output, so a write that succeeds says
//! nothing. Instead the terminal is asked where its cursor is every so many bytes. Its answer
//! proves that it has shown everything before the question, and while too much is unanswered no
//! frame is drawn. The next one is then a current one.

use std::collections::VecDeque;
use std::time::Duration;

pub const QUERY: &[u8] = b"\x1b[6n";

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

#[derive(Debug)]
pub struct Pacer {
    sent: u64,
    shown: u64,
    /// The bytes sent at the last question.
    asked: u64,
    /// Unanswered questions: the bytes sent before each, and when.
    questions: VecDeque<(u64, Duration)>,
    window: u64,
    /// Whether the window has held a frame back since the last answer.
    was_full: bool,
    /// Whether an answer has ever been late.
    has_queued: bool,
    /// Unset until the terminal answers. One that never does is never held back.
    quickest: Option<Duration>,
}

impl Default for Pacer {
    fn default() -> Self {
        Self {
            sent: 0,
            shown: 0,
            asked: 0,
            questions: VecDeque::new(),
            window: 2 * SMALLEST_WINDOW,
            was_full: false,
            has_queued: false,
            quickest: None,
        }
    }
}

impl Pacer {
    pub fn allows_frame(&mut self, now: Duration) -> bool {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            // One answer may have gone astray; the rest would then all seem late.
            self.questions.pop_front();
            self.shown = self.questions.front().map_or(self.sent, |question| question.0);
        }
        let allows = self.quickest.is_none() || self.sent - self.shown < self.window;
        self.was_full |= !allows;
        allows
    }

    /// Counts a frame, and adds a question to it if one is due.
    pub fn send(&mut self, frame: &mut Vec<u8>, now: Duration) {
        /// A terminal that has ignored this many questions is asked no more until they expire.
        const MOST_QUESTIONS: usize = 200;
        self.sent += frame.len() as u64;
        let spacing = if self.has_queued { CLOSE_SPACING } else { WIDE_SPACING };
        if self.sent - self.asked >= spacing && self.questions.len() < MOST_QUESTIONS {
            frame.extend_from_slice(QUERY);
            self.asked = self.sent;
            self.questions.push_back((self.sent, now));
        }
    }

    pub fn answer(&mut self, now: Duration) {
        let Some((sent, asked_at)) = self.questions.pop_front() else { return };
        let delay = now.saturating_sub(asked_at);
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

    /// Whether the terminal answers questions at all.
    pub fn is_answered(&self) -> bool {
        self.quickest.is_some()
    }

    /// When the oldest question is to be given up.
    pub fn deadline(&self) -> Option<Duration> {
        self.questions.front().map(|question| question.1 + PATIENCE)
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
            while let Some(at) = due.pop_front_if(|at: &mut f64| *at <= now) {
                pacer.answer(Duration::from_secs_f64(at));
            }
            if pacer.allows_frame(Duration::from_secs_f64(now)) {
                let mut frame = vec![0; size];
                pacer.send(&mut frame, Duration::from_secs_f64(now));
                free_at = free_at.max(now) + frame.len() as f64 / rate;
                frames += 1;
                slowest = if tick < 1800 { 0.0 } else { slowest.max(free_at + 0.075 - now) };
                due.extend((answers && frame.ends_with(QUERY)).then_some(free_at + 0.15));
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
}
