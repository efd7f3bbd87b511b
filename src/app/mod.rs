//! One person's screens and keys. Events and time come in; requests go out. It does no I/O.

mod campaign;
mod hands;
mod help;
mod hud;
mod input;
mod key_test;
mod keyboard;
mod link;
mod lobby;
mod menu;
mod navigation;
mod options;
mod repeat;
mod scores;
mod session;
mod squash;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use self::key_test::KeyTest;
use self::keyboard::Keyboard;
use self::lobby::Typing;
use self::menu::{Menu, Screen};
use self::repeat::Rhythm;
use self::scores::Claim;
use self::session::{Role, Session};
use crate::arcade::{Visit, Wish};
use crate::campaign::Level;
use crate::game::Options;
use crate::profile::{ColorDepth, Entry, Glyphs, Key, News, Records, Score, Settings};
use crate::squash::Format;
use crate::table::{Library, Table};
use crate::view::{self, Hud, Look, Surround, View};

/// How long bad news stays on the screen.
const NOTICE_TIME: Duration = Duration::from_secs(12);

/// Where the app begins.
#[derive(Clone, Debug)]
pub enum Start {
    Title,
    Play(Arc<Table>),
    /// On one table, or on each in turn.
    Demo(Option<Arc<Table>>),
    /// The keyboard test, and nothing else.
    KeyTest,
}

impl From<Wish> for Start {
    fn from(wish: Wish) -> Self {
        match wish {
            Wish::Menu | Wish::Scores(_) => Self::Title,
            Wish::Play(table) => Self::Play(table),
            Wish::Demo(table) => Self::Demo(table),
        }
    }
}

/// What a terminal can show, as far as its environment tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub color: ColorDepth,
    pub glyphs: Glyphs,
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub start: Start,
    pub seed: u64,
    /// Must differ from run to run, even when `seed` does not.
    pub entropy: u64,
    /// Whether any key ends it, as for a screensaver.
    pub exits_on_key: bool,
    pub library: Arc<Library>,
    pub levels: Arc<[Level]>,
    pub settings: Settings,
    pub abilities: Abilities,
    pub size: Size,
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    Suspend,
    /// Send the whole screen again.
    Redraw,
    Keep(Entry),
    /// A visitor has chosen this name.
    Rename(String),
    /// The settings before and after a change.
    SaveSettings(Box<[Settings; 2]>),
}

#[derive(Debug)]
pub struct App {
    library: Arc<Library>,
    levels: Arc<[Level]>,
    settings: Settings,
    records: Records,
    /// Gives each score its id.
    ids: fastrand::Rng,
    /// High scores that wait for initials.
    claims: Vec<Claim>,
    /// How the next game from the list of tables is played.
    players: usize,
    is_practice: bool,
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
    /// The kind of match that was last chosen.
    squash_format: Format,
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
    /// Kept between frames, since naming the keys is a tenth of a frame's work.
    hud: Option<Hud>,
    view: View,
    now: Duration,
    requests: Vec<Request>,
}

impl App {
    pub fn new(setup: Setup, now: Duration) -> Self {
        let Setup {
            start,
            seed,
            entropy,
            exits_on_key,
            library,
            levels,
            settings,
            abilities,
            size,
        } = setup;
        let (table, role) = match &start {
            Start::Title | Start::KeyTest => (library.flagship(), Role::Backdrop),
            Start::Play(table) => (table, Role::Player),
            Start::Demo(table) => (table.as_ref().unwrap_or(library.flagship()), Role::Demo),
        };
        let mut app = Self {
            session: Session::new(
                Arc::clone(table),
                Options { seed, ..Options::default() },
                role,
                now,
            ),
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
            ids: fastrand::Rng::with_seed(entropy),
            claims: Vec::new(),
            players: 1,
            is_practice: false,
            notice: None,
            key_test: KeyTest::default(),
            visit: None,
            leaderboard: Arc::default(),
            typing: Typing::default(),
            exits_on_key,
            levels,
            seed: seed.wrapping_add(1),
            keyboard: Keyboard::default(),
            rhythm: Rhythm::default(),
            doubtful: None,
            deaf_until: Duration::ZERO,
            hint: None,
            has_hinted_latch: false,
            hud: None,
            view: View::default(),
            requests: Vec::new(),
            library,
            settings,
            abilities,
            size,
            now,
        };
        app.settle();
        app
    }

    /// Makes this a visit to a shared arcade, and goes back to a match that it was cut off from.
    pub fn enter(&mut self, visit: Visit) {
        let seat = visit.rejoin(self.now);
        self.visit = Some(visit);
        seat.into_iter().for_each(|seat| self.sit(seat));
        self.follow_arcade();
    }

    /// Whether a demo or someone else's game is all that is going on.
    pub fn only_watches(&self) -> bool {
        matches!(self.session.role, Role::Demo | Role::Spectator)
    }

    /// Tells it that the terminal has promised to report key releases.
    pub fn expect_releases(&mut self) {
        (self.keyboard.has_releases, self.hud) = (true, None);
    }

    /// Takes news from the store.
    pub fn hear(&mut self, news: News, now: Duration) {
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
        }
        self.hint.take_if(|hint| hint.1 <= now);
        self.notice.take_if(|notice| notice.1.is_some_and(|until| until <= now));
        self.follow_game();
        self.follow_arcade();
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

    pub fn color_depth(&self) -> ColorDepth {
        self.settings.color.unwrap_or(self.abilities.color)
    }

    fn look(&self) -> Look {
        Look {
            glyphs: self.settings.glyphs.unwrap_or(self.abilities.glyphs),
            zoom: self.settings.zoom,
            reduced_motion: self.settings.reduced_motion,
            velocity_arrow: self.settings.velocity_arrow,
        }
    }

    fn notice_text(&self) -> Option<String> {
        let status = || self.session.link.as_ref().and_then(|link| link.status(self.now));
        self.notice.as_ref().map(|notice| notice.0.clone()).or_else(status)
    }

    /// As [`View::draw_changes`], when a game is all that is on the screen.
    pub fn draw_changes(&mut self, buffer: &mut Buffer) -> Option<Vec<Rect>> {
        if !self.menus.is_empty() || self.notice_text().is_some() {
            return None;
        }
        let (look, scene, hud) = (self.look(), self.scene(), self.take_hud());
        self.view.draw_changes(buffer, look, &scene, self.hud.insert(hud))
    }

    /// Fills `buffer`, which has the window's size.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let look = self.look();
        let scene = self.scene();
        let title = self
            .menus
            .first()
            .filter(|menu| menu.screen == Screen::Title)
            .map(|menu| self.card(menu));
        let card = self
            .menus
            .last()
            .filter(|menu| menu.screen != Screen::Title)
            .map(|menu| self.card(menu));
        let hud = self.take_hud();
        let surround = match &title {
            Some(title) => Surround::Title(title),
            None if self.session.role == Role::Backdrop => Surround::Nothing,
            None => Surround::Backbox(&hud),
        };
        self.view.draw(buffer, look, &scene, surround, card.as_ref());
        self.hud = Some(hud);
        if let Some(text) = self.notice_text() {
            self.view.draw_notice(buffer, look, &text);
        }
    }

    /// Starts or stops the game to suit what is on the screen.
    fn settle(&mut self) {
        let attended = self.menus.is_empty() || self.session.role != Role::Player;
        self.session.set_running(attended && view::fits(self.size), self.now);
    }
}
