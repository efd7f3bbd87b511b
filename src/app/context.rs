//! What every screen shares.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::cache::Tracked;
use super::facts::{Facts, Visitor};
use super::input::Quiet;
use super::setup::{Request, Setup};
use super::speaker::{Bell, Speaker};
use crate::arcade::Visit;
use crate::editor::Mailbox;
use crate::game::{Options, Random, pinball};
use crate::profile::{Day, Entry, Link, Records, Score, Settings};
use crate::table::Table;

/// How long bad news stays on the screen.
const NOTICE_TIME: Duration = Duration::from_secs(12);

/// How often the arcade's waiting games are looked through.
const LOOK_GAP: Duration = Duration::from_millis(250);

/// Where a menu's selection is.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub place: usize,
    /// The place that the menu's page asked to start on. When that moves, so does the cursor.
    pub start: usize,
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
    /// For what must differ from run to run, such as a score's id or a room's code.
    pub random: Random,
    pub requests: Vec<Request>,
    /// What goes between the workbench and its host.
    pub mailbox: Mailbox,
    /// The table that a menu would like to have playing behind it.
    pub previewed: Option<Arc<Table>>,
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
    /// The leaderboard that the records were last filled from.
    leaderboard: Arc<[Score]>,
    /// When to look again for a game that waits for this visitor.
    next_look: Duration,
}

impl Context {
    pub fn new(setup: Setup, now: Duration) -> Self {
        let pinball = pinball::Format::solo(pinball::Supply::Usual);
        let facts = Facts {
            library: setup.library,
            levels: setup.levels,
            settings: setup.settings,
            records: Records::default(),
            today: Day::of(setup.epoch + now.as_secs()),
            latest_scores: Vec::new(),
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
            random: Random::new(setup.entropy),
            requests: Vec::new(),
            mailbox: Mailbox::default(),
            previewed: None,
            cursors: HashMap::new(),
            quiet: Quiet::default(),
            is_playing: false,
            speaker: Speaker::default(),
            bell: Bell::default(),
            notice: None,
            parting_words: None,
            seed: setup.seed,
            leaderboard: Arc::default(),
            next_look: now,
        }
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.seen = self.seen.max(self.now.saturating_sub(self.facts.key_delay()));
        self.notice.take_if(|notice| notice.1.is_some_and(|until| until <= now));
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
            self.requests.push(Request::Keep(Entry::LevelWon(id.into())));
        }
        is_new
    }

    /// Shows bad news for a while.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), Some(self.now + NOTICE_TIME)));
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

    /// Whether this is a visitor who has yet to choose a name.
    pub fn needs_name(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.name().is_none())
    }

    /// Brings the facts up to date with the arcade.
    pub fn follow_arcade(&mut self) {
        let Some(visit) = &self.visit else { return };
        let leaderboard = visit.arcade.leaderboard();
        if !Arc::ptr_eq(&leaderboard, &self.leaderboard) {
            self.facts.records.scores = leaderboard.to_vec();
            self.leaderboard = leaderboard;
        }
        let known = self.facts.visitor.as_ref();
        if self.now >= self.next_look || known.is_none_or(|it| it.name.as_deref() != visit.name()) {
            self.next_look = self.now + LOOK_GAP;
            let visitor = Visitor {
                name: visit.name().map(str::to_owned),
                shown_name: visit.shown_name(),
                return_code: visit.return_code(),
                resumable: visit.resumable(self.now),
                busy_tables: if self.facts.records.waiting().next().is_some() {
                    visit.busy_tables()
                } else {
                    Vec::new()
                },
            };
            if known != Some(&visitor) {
                self.facts.visitor = Some(visitor);
            }
        }
    }
}
