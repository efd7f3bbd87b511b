//! One person's screens and keys. Events and time come in; requests go out. It does no I/O.

mod browsing;
mod campaign;
mod drawing;
mod endings;
mod hands;
mod help;
mod hud;
mod input;
mod key_test;
mod keyboard;
mod level;
mod link;
mod lobby;
mod menu;
mod mouse;
mod navigation;
mod options;
mod repeat;
mod scores;
mod session;
mod setup;
mod squash;
mod title;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

pub use setup::{Request, Setup, Start};

use self::drawing::Furniture;
use self::key_test::KeyTest;
use self::keyboard::Keyboard;
use self::lobby::Typing;
use self::menu::{Menu, Screen};
use self::repeat::Rhythm;
use self::scores::Claim;
use self::session::{Role, Session};
use crate::arcade::Visit;
use crate::game::Options;
use crate::game::pinball;
use crate::game::squash::Format;
use crate::profile::Level;
use crate::profile::{Abilities, Key, News, Records, Score, Settings};
use crate::table::Library;
use crate::view::{self, View};

/// How long bad news stays on the screen.
const NOTICE_TIME: Duration = Duration::from_secs(12);

#[derive(Debug)]
pub struct App {
    library: Arc<Library>,
    levels: Arc<[Level]>,
    settings: Settings,
    records: Records,
    /// Gives each score its id.
    ids: fastrand::Rng,
    /// The ids of the scores that the last game left, to mark on their list.
    latest_scores: Vec<i64>,
    /// High scores that wait for initials.
    claims: Vec<Claim>,
    /// How the next game from the list of tables is played.
    pinball_format: pinball::Format,
    squash_format: Format,
    exits_on_key: bool,
    /// The digest of the table that the app was started on, as last loaded.
    first_table: u64,
    /// Bad news, and until when it shows; with no time, until it no longer holds.
    notice: Option<(String, Option<Duration>)>,
    key_test: KeyTest,
    /// Set on a shared server, with the leaderboard that `records` was last filled from.
    visit: Option<Visit>,
    leaderboard: Arc<[Score]>,
    typing: Typing,
    abilities: Abilities,
    size: Size,
    /// The seed of the next game.
    seed: u64,
    session: Session,
    /// The game that Tab leads to, just as it was left.
    aside: Option<Session>,
    /// Whether a demo moves on from table to table.
    is_touring: bool,
    /// The open menus, topmost last.
    menus: Vec<Menu>,
    keyboard: Keyboard,
    rhythm: Rhythm,
    /// A press that counts at this time, unless it turns out to be auto-repeat.
    doubtful: Option<(Key, Duration)>,
    /// Play keys are ignored until this time, which each of them puts off.
    deaf_until: Duration,
    /// Advice for the player, and until when it shows.
    hint: Option<(String, Duration)>,
    has_hinted_latch: bool,
    /// Unset when it has to be made again.
    furniture: Option<Furniture>,
    view: View,
    now: Duration,
    requests: Vec<Request>,
}

impl App {
    pub fn new(setup: Setup, now: Duration) -> Self {
        let Setup { start, library, .. } = &setup;
        let (table, role) = match start {
            Start::Title | Start::KeyTest => (library.flagship(), Role::Backdrop),
            Start::Play(table) => (table, Role::Player),
            Start::Demo(table) => (table.as_ref().unwrap_or(library.flagship()), Role::Demo),
        };
        let mut app = Self {
            session: Session::new(Arc::clone(table), Options::default(), setup.seed, role, now),
            aside: None,
            squash_format: Format::default(),
            is_touring: matches!(start, Start::Demo(None)),
            menus: match start {
                Start::Title => vec![Menu::new(Screen::Title)],
                Start::KeyTest => vec![Menu::new(Screen::KeyTest)],
                Start::Play(_) | Start::Demo(_) => Vec::new(),
            },
            first_table: table.digest,
            records: Records::default(),
            ids: fastrand::Rng::with_seed(setup.entropy),
            latest_scores: Vec::new(),
            claims: Vec::new(),
            pinball_format: pinball::Format::solo(pinball::Supply::Usual),
            notice: None,
            key_test: KeyTest::default(),
            visit: None,
            leaderboard: Arc::default(),
            typing: Typing::default(),
            exits_on_key: setup.exits_on_key,
            levels: setup.levels,
            seed: setup.seed.wrapping_add(1),
            keyboard: Keyboard::default(),
            rhythm: Rhythm::default(),
            doubtful: None,
            deaf_until: Duration::ZERO,
            hint: None,
            has_hinted_latch: false,
            furniture: None,
            view: View::default(),
            requests: Vec::new(),
            library: setup.library,
            settings: setup.settings,
            abilities: setup.abilities,
            size: setup.size,
            now,
        };
        app.settle();
        app
    }

    /// Makes this a visit to a shared arcade, and goes back to a match that it was cut off from.
    pub fn enter(&mut self, visit: Visit) {
        let seat = visit.rejoin(self.now);
        self.visit = Some(visit);
        if let Some(seat) = seat {
            self.sit(seat);
        }
        self.settle();
    }

    /// Whether a demo or someone else's game is all that is going on.
    pub fn only_watches(&self) -> bool {
        matches!(self.session.role, Role::Demo | Role::Spectator)
    }

    /// Tells it that the terminal has promised to report key releases.
    pub fn expect_releases(&mut self) {
        self.keyboard.has_releases = true;
        self.furniture = None;
    }

    /// Takes news from the store.
    pub fn hear(&mut self, news: News, now: Duration) {
        self.furniture = None;
        match news {
            News::Records(stored) => self.records.merge(stored),
            News::Trouble(trouble) => self.notice = Some((trouble, Some(now + NOTICE_TIME))),
        }
    }

    /// Brings everything up to `now`.
    pub fn advance(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.session.advance(self.now);
        if let Some((key, _)) = self.doubtful.take_if(|doubtful| doubtful.1 <= now) {
            self.press_once(key);
            self.furniture = None;
            self.show_selection();
        }
        if self.hint.take_if(|hint| hint.1 <= now).is_some() {
            self.furniture = None;
        }
        self.notice.take_if(|notice| notice.1.is_some_and(|until| until <= now));
        self.follow_game();
        self.settle();
    }

    /// When [`Self::advance`] next has something to do. With `None` it can sleep until an event.
    pub fn deadline(&self) -> Option<Duration> {
        let timers = [
            self.doubtful.map(|doubtful| doubtful.1),
            self.hint.as_ref().map(|hint| hint.1),
            self.notice.as_ref().and_then(|notice| notice.1),
        ];
        timers.into_iter().chain([self.session.deadline(self.now)]).flatten().min()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Starts or stops the game to suit what is on the screen, and tells the arcade.
    fn settle(&mut self) {
        let attended = self.menus.is_empty() || self.session.role != Role::Player;
        self.session.set_running(attended && view::fits(self.size), self.now);
        self.follow_arcade();
    }
}
