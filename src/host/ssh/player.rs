//! A visitor's app, run in short turns. It does no I/O, so a turn can be taken on any thread.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;

use super::bucket::Bucket;
use crate::app::Request;
use crate::host::console::Console;
use crate::profile::{GameId, News};
use crate::store::{Change, SettingsEdit};
use crate::terminal::Window;

/// One step of a turn takes at most this many bytes of input, or this much time, which is less
/// than a tick.
const STEP_BYTES: usize = 16;
const STEP_TIME: Duration = Duration::from_millis(10);

/// An app that is further behind than this is told the true time. Its game's clock takes that for
/// a stall, and drops the ticks that it has missed.
const LONGEST_LAG: Duration = Duration::from_millis(500);

/// The bytes of input that may wait for a visitor who is behind. More are dropped.
const MOST_WAITING: usize = 16_000;

/// How fast input reaches the app, in bytes a second of the app's own time and at once. A game does
/// the work of its controls within a tick, so a backlog of keys must not all fall into one.
const INTAKE: Bucket = Bucket::full(8_000.0, 128.0);

thread_local! {
    /// Frames are drawn here and encoded at once, so one buffer serves all of a thread's visitors.
    static CANVAS: RefCell<Buffer> = RefCell::default();
}

#[derive(Debug)]
pub enum Message {
    Bytes(Vec<u8>),
    Resize(Window),
    /// A change has been saved, unless there was this trouble.
    Receipt(Option<String>),
    News(Box<News>),
}

/// What a turn is allowed.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub now: Duration,
    /// It takes no further step after this long.
    pub length: Duration,
    pub may_draw: bool,
}

/// What a turn leaves for the host to do.
#[derive(Debug, Default)]
pub struct Outcome {
    pub frame: Option<Vec<u8>>,
    pub changes: Vec<Change>,
    /// The replay that was last asked for.
    pub wanted: Option<GameId>,
    pub quits: bool,
    /// Whether it ended with work left over.
    pub is_behind: bool,
    /// When the next one is due, if it is before there is more input.
    pub deadline: Option<Duration>,
}

#[derive(Debug)]
pub struct RemoteApp {
    pub console: Console,
    /// Each with the time at which it came.
    waiting: VecDeque<(Message, Duration)>,
    waiting_bytes: usize,
    intake: Bucket,
    /// Input that came before this time counts as having come then.
    intake_from: Duration,
}

impl RemoteApp {
    pub fn new(console: Console) -> Self {
        Self {
            console,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            intake: INTAKE,
            intake_from: Duration::ZERO,
        }
    }

    /// Keeps input for the next turn.
    pub fn receive(&mut self, input: Message, at: Duration) {
        if let Message::Bytes(bytes) = &input {
            if self.waiting_bytes + bytes.len() > MOST_WAITING {
                return;
            }
            self.waiting_bytes += bytes.len();
        }
        self.waiting.push_back((input, at));
    }

    pub fn take_turn(&mut self, Turn { now, length, may_draw }: Turn) -> Outcome {
        let (start, mut outcome) = (Instant::now(), Outcome::default());
        loop {
            outcome.is_behind = self.step(now);
            self.take_requests(&mut outcome, now);
            if !outcome.is_behind || outcome.quits || start.elapsed() >= length {
                break;
            }
        }
        if !outcome.quits {
            outcome.frame =
                CANVAS.with_borrow_mut(|canvas| self.console.frame(canvas, may_draw, now));
        }
        let next_input = self.waiting.front().map(|input| input.1.max(self.intake_from));
        let deadline = self.console.deadline(now).into_iter().chain(next_input).min();
        Outcome { deadline, ..outcome }
    }

    /// Ends the app, and gives what is still to be saved.
    pub fn close(&mut self, now: Duration) -> Vec<Change> {
        let mut outcome = Outcome::default();
        self.console.app.close();
        self.take_requests(&mut outcome, now);
        outcome.changes
    }

    /// Does the earliest thing that is due, and tells whether there may be more.
    fn step(&mut self, now: Duration) -> bool {
        let due = self.console.app.deadline().unwrap_or(now);
        if due + LONGEST_LAG < now {
            self.console.advance(now);
            self.intake_from = self.intake_from.max(now);
            return true;
        }
        let until = now.min(due + STEP_TIME);
        let next = self.waiting.pop_front_if(|input| input.1.max(self.intake_from) <= until);
        match next.map(|(input, at)| (input, at.max(self.intake_from))) {
            None => {
                self.console.advance(until);
                return until < now;
            }
            #[cfg(test)]
            Some((Message::Bytes(bytes), _)) if bytes == b"panic" => panic!("a test asked for it"),
            Some((Message::Bytes(mut bytes), at)) => {
                let count = bytes.len().min(STEP_BYTES);
                self.console.feed(bytes.drain(..count).as_slice(), at);
                self.waiting_bytes -= count;
                self.intake.take(count as f64, at);
                self.intake_from = self.intake.overdrawn_until(at).unwrap_or(at);
                if !bytes.is_empty() {
                    self.waiting.push_front((Message::Bytes(bytes), at));
                }
            }
            Some((Message::Resize(size), at)) => {
                self.console.resize(size, at);
            }
            Some((Message::News(news), at)) => {
                self.console.tell(at, |app, now| app.hear(*news, now))
            }
            Some((Message::Receipt(trouble), at)) => self.console.tell(at, |app, now| {
                app.advance(now);
                if let Some(trouble) = trouble {
                    app.hear(News::Trouble(format!("Score or settings not saved: {trouble}")), now);
                }
            }),
        }
        true
    }

    fn take_requests(&mut self, outcome: &mut Outcome, now: Duration) {
        for request in self.console.app.take_requests() {
            let changes = &mut outcome.changes;
            match request {
                Request::Keep(entry) => Change::Keep(entry).join(changes),
                Request::KeepGame(game) => Change::Game(game).join(changes),
                Request::Fetch(id) => outcome.wanted = Some(id),
                Request::SaveSettings(change) => {
                    Change::Settings(SettingsEdit::between(&change[0], &change[1])).join(changes);
                }
                Request::Rename(name) => Change::Name(name).join(changes),
                Request::Redraw => self.console.redraw(now),
                // There is no shell to go back to.
                Request::Suspend => {}
                Request::Quit => outcome.quits = true,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::app::{App, Setup, Start};
    use crate::testing::{LIBRARY, built_in};

    fn player() -> RemoteApp {
        let setup = Setup {
            start: Start::Play(built_in("sandbox")),
            seed: 1,
            entropy: 1,
            epoch: 0,
            exits_on_key: false,
            library: Arc::clone(&LIBRARY),
            levels: [].into(),
            settings: Default::default(),
            abilities: Default::default(),
            size: ratatui::layout::Size::new(80, 24),
        };
        RemoteApp::new(Console::new(App::new(setup, Duration::ZERO), Duration::ZERO))
    }

    /// Takes turns of one step until it has caught up, and tells how many that was.
    fn catch_up(player: &mut RemoteApp, now: Duration) -> usize {
        let turn = Turn { now, length: Duration::ZERO, may_draw: false };
        (1..10_000).find(|_| !player.take_turn(turn).is_behind).unwrap()
    }

    #[test]
    fn short_turns_come_to_the_same_game_as_one_long_one() {
        let (at, keys) = (Duration::from_millis, "b\x1b[C".repeat(30));
        let (mut whole, mut stepped) = (player(), player());
        whole.console.feed(keys.as_bytes(), at(100));
        whole.console.advance(at(400));
        stepped.receive(Message::Bytes(keys.into()), at(100));
        assert!(catch_up(&mut stepped, at(400)) >= 24 + 120 / STEP_BYTES - 1);
        let [whole, stepped] = [whole, stepped]
            .map(|mut player| player.console.frame(&mut Buffer::default(), true, at(400)).unwrap());
        assert_eq!(String::from_utf8_lossy(&whole), String::from_utf8_lossy(&stepped));
    }

    #[test]
    fn a_player_who_is_on_time_needs_one_step_and_one_who_is_far_behind_skips_ahead() {
        let mut player = player();
        assert_eq!(catch_up(&mut player, Duration::from_millis(20)), 1);
        assert_eq!(catch_up(&mut player, Duration::from_secs(60)), 2);
    }

    #[test]
    fn a_flood_of_input_is_bounded_and_is_spread_over_the_ticks() {
        let mut player = player();
        (0..100).for_each(|_| player.receive(Message::Bytes(vec![0; 1_600]), Duration::ZERO));
        let taken = [0, 101, 60_000].map(|milliseconds| {
            catch_up(&mut player, Duration::from_millis(milliseconds));
            MOST_WAITING - player.waiting_bytes
        });
        assert_eq!(taken, [144, 944, 1_088]);
    }
}
