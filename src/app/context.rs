//! What every screen shares.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::cache::Tracked;
use super::facts::Facts;
use super::input::Quiet;
use super::setup::{Request, Setup};
use super::speaker::{Bell, Speaker};
use crate::arcade::{Place, Visit};
use crate::editor::Mailbox;
use crate::game::{Options, Random, pinball};
use crate::profile::{Day, Entry, GameId, Link, Records, Settings};
use crate::table::Table;

/// How long bad news, or a message from the host, stays on the screen.
pub const NOTICE_TIME: Duration = Duration::from_secs(12);

/// Where a menu's selection is.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub place: usize,
    /// The place that the menu's page asked to start on, and its edition. When either changes, the
    /// cursor goes there.
    pub start: (usize, usize),
}

#[derive(Debug)]
pub struct Context {
    pub now: Duration,
    /// The time that the person was looking at when they pressed a key that arrives now. It never
    /// goes back, so their controls keep their order when the link changes.
    pub seen: Duration,
    /// As in [`Setup`].
    pub epoch: u64,
    pub size: Size,
    pub facts: Tracked<Facts>,
    /// Set on a shared server.
    pub visit: Option<Visit>,
    /// Their seat in a match that has yet to begin. They keep it whatever they do meanwhile.
    pub seat: Option<Place>,
    /// A new message from the host, and until when it shows.
    pub headline: Option<(Arc<str>, Duration)>,
    /// For what must differ from run to run, such as a score's id or a room's code.
    pub random: Random,
    pub requests: Vec<Request>,
    /// What goes between the workbench and its host.
    pub mailbox: Mailbox,
    /// The table that a menu would like to have playing behind it.
    pub previewed: Option<Arc<Table>>,
    /// Whether the topmost menu is in a box, which hides that table.
    pub has_box: bool,
    /// Where each kind of menu was left.
    pub cursors: HashMap<TypeId, Cursor>,
    pub quiet: Quiet,
    /// Whether the game in sight is the person's own.
    pub is_playing: bool,
    pub speaker: Speaker,
    pub bell: Bell,
    /// Bad news, and until when it shows; with no time, until it no longer holds.
    pub notice: Option<(String, Option<Duration>)>,
    /// What to leave on the terminal afterwards.
    pub parting_words: Option<String>,
    /// The seed of the next game.
    seed: u64,
    /// When the arcade was last looked at, unless it is due to be at once.
    pub last_look: Option<Duration>,
}

impl Context {
    pub fn new(setup: Setup, now: Duration) -> Self {
        let pinball = pinball::Format::solo(pinball::Supply::Usual);
        let facts = Facts {
            library: setup.library,
            replaced: HashMap::new(),
            levels: setup.levels,
            settings: setup.settings,
            records: Records::default(),
            today: Day::of(setup.epoch + now.as_secs()),
            latest_scores: Vec::new(),
            rank: None,
            options: Options { pinball, ..Options::default() },
            visitor: None,
            abilities: setup.abilities,
            link: Link::default(),
            sound_trouble: None,
            effects: Default::default(),
            has_releases: false,
            has_seen_mouse_release: false,
        };
        Self {
            now,
            seen: now,
            epoch: setup.epoch,
            size: setup.size,
            facts: Tracked::new(facts),
            visit: None,
            seat: None,
            headline: None,
            random: Random::new(setup.entropy),
            requests: Vec::new(),
            mailbox: Mailbox::default(),
            previewed: None,
            has_box: false,
            cursors: HashMap::new(),
            quiet: Quiet::default(),
            is_playing: false,
            speaker: Speaker::default(),
            bell: Bell::default(),
            notice: None,
            parting_words: None,
            seed: setup.seed,
            last_look: None,
        }
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.seen = self.seen.max(self.now.saturating_sub(self.facts.key_delay()));
        self.notice.take_if(|notice| notice.1.is_some_and(|until| until <= now));
        self.headline.take_if(|headline| headline.1 <= now);
        if self.facts.today != Day::of(self.calendar_time()) {
            self.facts.today = Day::of(self.calendar_time());
        }
    }

    /// In seconds since 1970 began.
    pub fn calendar_time(&self) -> u64 {
        self.epoch + self.now.as_secs()
    }

    /// Marks something as won for good, and tells whether that is new.
    pub fn win(&mut self, id: &str) -> bool {
        let is_new = !self.facts.records.has_won(id);
        if is_new {
            self.facts.records.win(id);
            self.requests.push(Request::Keep(Entry::Achievement(id.into())));
        }
        is_new
    }

    /// Shows news for a while.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), Some(self.now + NOTICE_TIME)));
    }

    pub fn new_game_id(&mut self) -> GameId {
        GameId(self.random.bits().cast_signed())
    }

    pub fn next_seed(&mut self) -> u64 {
        let next = self.seed.wrapping_add(1);
        std::mem::replace(&mut self.seed, next)
    }

    /// Changes the settings, and asks for them to be saved.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let settings = &mut self.facts.settings;
        let old = settings.clone();
        change(settings);
        self.requests.push(Request::SaveSettings(Box::new([old, settings.clone()])));
    }
}
