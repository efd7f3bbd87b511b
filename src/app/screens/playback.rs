//! Watching a replay.

use std::time::Duration;

use compact_str::format_compact;

use super::game_keys;
use super::loading::load;
use super::play::Play;
use crate::app::context::Context;
use crate::app::hud::Viewer;
use crate::app::input::Event;
use crate::app::own_game::OwnGame;
use crate::app::screen::{Command, Layers, Role, Screen, Step};
use crate::app::session::Session;
use crate::app::time_words::clock;
use crate::game::{LiveGame, Pace, SharedGame};
use crate::physics::TICK_RATE;
use crate::profile::{Action, GameId, Key};
use crate::replay::{BigMoment, Replay};
use crate::view::Remarks;

const SECOND: u64 = TICK_RATE as u64;

/// How far an arrow seeks, and how long before a big moment a jump to it lands.
const SEEK: u64 = 5 * SECOND;
const RUN_IN: u64 = 2 * SECOND;

const PACES: [(Pace, &str); 5] = [
    (Pace::Quarter, "x1/4"),
    (Pace::Half, "x1/2"),
    (Pace::Full, "Time"),
    (Pace::Double, "x2"),
    (Pace::Fourfold, "x4"),
];

#[derive(Debug)]
struct Playback {
    session: Session,
    ticks: u64,
    moments: Vec<BigMoment>,
    /// Its place in [`PACES`].
    pace: usize,
    is_paused: bool,
}

/// The step that shows a replay. It is run through once first, which makes any tick quick to reach.
pub fn watch(replay: &Replay, cx: &mut Context) -> Step {
    let mut moments = Vec::new();
    let mut timeline =
        replay.run(|game, events| moments.extend(events.filter_map(|it| BigMoment::of(it, game))));
    if let Some(reason) = replay.disagreement(timeline.game()) {
        cx.notify(format!("This replay is not sound: {reason}"));
    }
    timeline.jump(0);
    let mut game = LiveGame::on(timeline, Pace::Full).ending_at(replay.ticks);
    game.names.clone_from(&replay.story.names);
    let session = Session::join(SharedGame::new(game));
    Step::open(Playback {
        session,
        ticks: replay.ticks,
        moments,
        pace: PACES.len() / 2,
        is_paused: false,
    })
}

/// The step that shows a stored game's replay.
pub fn watch_stored(id: GameId, cx: &mut Context) -> Step {
    load(id, |_, replay, cx| Ok(watch(replay, cx)), cx)
}

impl Playback {
    fn tick(&self) -> u64 {
        self.session.game.lock().game().ticks()
    }

    /// Anywhere but one tick on, what was on show belongs to another time.
    fn go_to(&mut self, tick: u64) {
        let is_next = tick == self.tick() + 1;
        self.session.game.lock().go_to(tick);
        if !is_next {
            self.session = Session::join(self.session.game.clone());
        }
    }

    fn change_pace(&mut self, by: isize) {
        self.pace = self.pace.saturating_add_signed(by).min(PACES.len() - 1);
        let mut game = self.session.game.lock();
        game.stop();
        game.set_pace(PACES[self.pace].0);
    }

    fn jump(&mut self, is_forwards: bool, now: Duration) {
        let (tick, start) = (self.tick(), |moment: &BigMoment| moment.tick.saturating_sub(RUN_IN));
        let moment = match is_forwards {
            true => self.moments.iter().find(|it| start(it) > tick),
            // The one that is being watched is passed over.
            false => self.moments.iter().rfind(|it| start(it) + SECOND < tick),
        };
        let Some(moment) = moment.cloned() else {
            return if is_forwards {
                self.session.show_hint("No more big moments", now)
            } else {
                self.go_to(0)
            };
        };
        self.go_to(start(&moment));
        self.session.show_hint(&moment.words, now);
    }

    /// Acts on a key that may repeat, and tells whether it is one.
    fn steer(&mut self, key: Key) -> bool {
        let tick = self.tick();
        match key {
            Key::Left => self.go_to(tick.saturating_sub(SEEK)),
            Key::Right => self.go_to(tick + SEEK),
            Key::Char(',') => self.go_to(tick.saturating_sub(1)),
            Key::Char('.') => self.go_to(tick + 1),
            _ => return false,
        }
        self.is_paused |= matches!(key, Key::Char(_));
        true
    }
}

impl Screen for Playback {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        if matches!(event, Event::Key(stroke) if stroke.beat.is_down() && self.steer(stroke.key)) {
            return Step::Stay;
        }
        let pauses = event.new_action(&cx.facts.settings.keys) == Some(Action::Pause);
        match (event.new_key(), event.new_letter()) {
            (key, _) if pauses || key == Some(Key::SPACE) => match self.tick() >= self.ticks {
                true => self.go_to(0),
                false => self.is_paused ^= true,
            },
            (Some(Key::Up), _) => self.change_pace(1),
            (Some(Key::Down), _) => self.change_pace(-1),
            (_, Some(letter @ ('n' | 'b'))) => self.jump(letter == 'n', cx.now),
            (_, Some(digit @ '0'..='9')) => {
                self.go_to(self.ticks * (digit as u64 - '0' as u64) / 10)
            }
            (Some(Key::Enter), _) => {
                self.session.game.lock().stop();
                self.is_paused = true;
                return Step::open(Play::new(OwnGame::practise(self.session.branch(self.tick()))));
            }
            _ => return game_keys::handle(event, cx),
        }
        Step::Stay
    }

    fn update(&mut self, _: bool, cx: &mut Context) -> Step {
        let mut game = self.session.game.lock();
        match (self.is_paused, game.is_stopped()) {
            (true, false) => game.stop(),
            (false, true) => game.start(cx.now),
            _ => game.advance(cx.now, cx.now),
        }
        drop(game);
        self.session.follow(cx.now, |_| {});
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        let time = format_compact!("{}/{}", clock(self.tick()), clock(self.ticks));
        let pace = match self.is_paused {
            _ if self.tick() >= self.ticks => "End",
            true => "Still",
            false => PACES[self.pace].1,
        };
        self.session.draw_for(Viewer::Playback(time, pace), Remarks::default(), layers, cx);
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        Some(match *command {
            Command::AskTo(exit) | Command::Exit(exit) => game_keys::leave(exit, cx),
            _ => Step::Stay,
        })
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        self.session.deadline()
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        Some((&self.session.game, Role::Onlooker))
    }
}
