//! The app as a host sees it.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::context::Context;
use super::input::{Click, Event, KeyReader};
use super::mute;
use super::screen::{Command, Role, Step};
use super::screens;
use super::setup::{Request, Setup};
use super::speaker::Sound;
use super::stack::Stack;
use crate::arcade::{Resumable, Visit};
use crate::document::FileError;
use crate::editor::{Job, Reply};
use crate::game::SharedGame;
use crate::profile::{
    Abilities, Button, CellShape, ColorDepth, Effects, Input, Link, Mouse, News, Reach,
};
use crate::replay::Replay;
use crate::table::{Library, Table};
use crate::view::{Extent, Frame, Surround, View};

#[derive(Debug)]
pub struct App {
    pub(super) stack: Stack,
    pub(super) cx: Context,
    keys: KeyReader,
    view: View,
    /// Whether any key ends it, as for a screensaver.
    exits_on_key: bool,
    /// The digest of the table that it was started on, as last loaded.
    first_table: Option<u64>,
}

impl App {
    pub fn new(setup: Setup, now: Duration) -> Self {
        let (start, exits_on_key) = (setup.start.clone(), setup.exits_on_key);
        let mut app = Self {
            stack: Stack::default(),
            cx: Context::new(setup, now),
            keys: KeyReader::default(),
            view: View::default(),
            exits_on_key,
            first_table: start.table().map(|table| table.digest),
        };
        let first = screens::first(start, exits_on_key, &mut app.cx);
        app.take(first);
        app
    }

    /// Makes this a visit to a shared arcade, and goes back to a match that it was cut off from.
    /// If they ask for a table on which their game waits, they get the menu that offers it.
    pub fn enter(&mut self, visit: Visit) {
        let place = visit.rejoin(self.cx.now);
        let played = self.stack.game().filter(|game| game.1 == Role::Player);
        let played = played.map(|game| Resumable::Own(game.0.lock().game().table().name.clone()));
        let is_awaited = played.is_some() && played == visit.resumable(self.cx.now);
        self.cx.visit = Some(visit);
        let step = match place {
            Some(place) => screens::rejoin(place, &mut self.cx),
            None if is_awaited => Step::Close,
            None => Step::Stay,
        };
        self.take(step);
    }

    /// What it knows of the link. A local terminal has none.
    pub fn link(&self) -> Option<Link> {
        (self.cx.facts.abilities.reach != Reach::Local).then_some(self.cx.facts.link)
    }

    pub fn set_link(&mut self, link: Link, now: Duration) {
        self.advance(now);
        self.cx.facts.link = link;
        self.cx.visit.iter().for_each(|visit| visit.show_round_trip(link.round_trip));
        self.advance(now);
    }

    /// Tells it that the link has closed.
    pub fn cut_off(&mut self, now: Duration) {
        self.set_link(Link { is_silent: true, ..self.cx.facts.link }, now);
    }

    /// Whether this person's game is running at the far end of a link.
    pub fn is_played_remotely(&self) -> bool {
        let runs = |(game, role): (&SharedGame, _)| {
            role == Role::Player && game.lock().deadline().is_some()
        };
        self.link().is_some() && self.stack.game().is_some_and(runs)
    }

    /// Takes input that arrived at `now`.
    pub fn handle(&mut self, input: Input, now: Duration) {
        self.advance(now);
        match input {
            _ if self.exits_on_key && input.is_press() => self.cx.requests.push(Request::Quit),
            _ if self.stack.intercept(&input, &mut self.cx) => {}
            Input::Key(key) => {
                for stroke in self.keys.read(key, self.cx.now) {
                    self.pass_on(&Event::Key(stroke));
                }
            }
            Input::Mouse(mouse, column, row) => self.click(mouse, Position::new(column, row)),
            Input::Paste(text) => self.pass_on(&Event::Paste(text)),
            Input::Focus(is_gained) => {
                self.pass_on(&Event::Focus(is_gained));
                if !is_gained {
                    self.stack.send(&Command::LookAway, &mut self.cx);
                }
            }
            Input::Releases(are_reported) => self.cx.facts.has_releases = are_reported,
            Input::Interrupt => self.cx.requests.push(Request::Quit),
            Input::Suspend => self.cx.requests.push(Request::Suspend),
            Input::Redraw => self.cx.requests.push(Request::Redraw),
            Input::OtherKey | Input::Shortcut(_) | Input::Motion(..) => {}
        }
        self.settle();
    }

    fn click(&mut self, mouse: Mouse, cell: Position) {
        if matches!(mouse, Mouse::Up(_)) && !self.cx.facts.has_seen_mouse_release {
            self.cx.facts.has_seen_mouse_release = true;
        }
        let chooses = mouse == Mouse::Down(Button::Left);
        let item = if chooses { self.view.take_item_at(cell) } else { None };
        self.pass_on(&Event::Mouse(Click { mouse, place: self.view.place_at(cell), item }));
    }

    fn pass_on(&mut self, event: &Event) {
        let Context { quiet, facts, now, .. } = &mut self.cx;
        if !(self.stack.has_menu_on_top() && quiet.swallows(event, &facts.settings.keys, *now)) {
            self.stack.handle(event, &mut self.cx);
            self.settle();
        }
    }

    pub fn resize(&mut self, size: Size, cell: CellShape, now: Duration) {
        self.advance(now);
        (self.cx.size, self.cx.facts.abilities.cell) = (size, cell);
        self.settle();
    }

    /// Takes news from the store.
    pub fn hear(&mut self, news: News, now: Duration) {
        self.cx.set_time(now);
        match news {
            News::Records(stored) => {
                self.cx.facts.records.merge(stored);
                self.take(Step::Send(Command::RecordsRead));
            }
            News::Ranked(score, rank) => {
                if (rank.place, rank.best) == (1, score.points) {
                    self.cx.announce(format!("leads {}", score.table));
                }
                (self.cx.facts.rank, self.cx.last_look) = (Some(rank), None);
                self.settle();
            }
            News::Trouble(trouble) => self.cx.notify(trouble),
            News::Replay(id, bytes) => {
                let parse = |bytes: Vec<u8>| {
                    Replay::parse(&bytes, &self.cx.facts.library).map_err(|it| it.to_string())
                };
                self.take(Step::Send(Command::Fetched(id, bytes.and_then(parse).map(Arc::new))));
            }
        }
    }

    /// Takes a server's tables, after some have changed. Games that are under way keep theirs.
    pub fn set_library(&mut self, library: Arc<Library>) {
        self.cx.facts.set_library(library);
    }

    /// Tells it that the calendar has moved against its own clock, as it does while a machine sleeps.
    pub fn set_epoch(&mut self, epoch: u64) {
        self.cx.epoch = epoch;
    }

    /// What to print once the terminal has been handed back.
    pub fn parting_words(&self) -> Option<&str> {
        self.cx.parting_words.as_deref()
    }

    /// Takes a new version of the table file that the app was started on. After a bad one it goes
    /// on with the last that was good.
    pub fn reload(&mut self, table: Result<Arc<Table>, FileError>, now: Duration) {
        self.advance(now);
        self.cx.notice = table.as_ref().err().map(|error| (error.to_string(), None));
        if let Ok(table) = table
            && let Some(old) = self.first_table.replace(table.digest)
            && old != table.digest
        {
            self.take(Step::Send(Command::Reload(old, table)));
        }
    }

    /// Brings everything up to `now`.
    pub fn advance(&mut self, now: Duration) {
        self.cx.set_time(now);
        self.settle();
        if let Some(stroke) = self.keys.confirm(now) {
            self.pass_on(&Event::Key(stroke));
        }
    }

    /// When [`Self::advance`] next has something to do. With `None` it can sleep until input comes.
    pub fn deadline(&self) -> Option<Duration> {
        let notice = self.cx.notice.as_ref().and_then(|notice| notice.1);
        let screens = self.stack.deadline(self.cx.now);
        [self.keys.deadline(), notice, screens, self.cx.next_look()].into_iter().flatten().min()
    }

    /// Draws into `buffer`, which has the window's size, and tells which areas it drew.
    pub fn draw(&mut self, buffer: &mut Buffer, extent: Extent) -> Vec<Rect> {
        let layers = self.stack.draw(&self.cx);
        let notice = self.cx.notice.as_ref().map(|notice| &*notice.0).or(layers.notice.as_deref());
        if let Some(sheet) = &layers.sheet {
            let over = (layers.card.as_deref(), notice);
            self.view.draw_sheet(buffer, sheet, self.cx.facts.look(), over);
            return vec![buffer.area];
        }
        let Some(picture) = &layers.picture else { return Vec::new() };
        // Beside a game it is a hint, so as not to hide the flippers.
        let is_in_game = matches!(layers.surround, Surround::Backbox(_)) && layers.card.is_none();
        let headline = self.cx.headline.as_ref().filter(|_| !is_in_game).map(|it| &*it.0);
        let frame = Frame {
            look: self.cx.facts.look(),
            picture,
            beside: layers.beside.as_ref().map(|(picture, name)| (picture, name.as_str())),
            surround: layers.surround,
            countdown: layers.countdown,
            card: layers.card.as_deref(),
            notice: notice.or(headline),
        };
        self.view.draw(buffer, &frame, extent)
    }

    /// Saves the scores of whatever is under way, since the app is about to end.
    pub fn close(&mut self) {
        self.stack.take(Step::Close, 0, &mut self.cx);
        (self.cx.seat, self.cx.visit, self.cx.last_look) = (None, None, None);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.cx.requests)
    }

    /// What the workbench wants done.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.cx.mailbox.jobs)
    }

    /// Tells the workbench what has come of a job, or what has happened to its file.
    pub fn reply(&mut self, reply: Reply, now: Duration) {
        self.cx.mailbox.replies.push(reply);
        self.advance(now);
    }

    /// What is to be heard. Sound from a remote game would come out of the wrong machine.
    pub fn take_sound(&mut self) -> Option<Sound> {
        let (game, role) = self.stack.game().filter(|_| self.link().is_none())?;
        let wanted = self.cx.facts.settings.sound;
        let volume = mute::volume(role, wanted);
        let is_heard = volume > 0.0 && mute::is_heard(self.cx.is_playing, wanted);
        self.cx.speaker.take(is_heard.then_some(game), volume)
    }

    /// Whether the terminal's bell should ring.
    pub fn take_bell(&mut self) -> bool {
        let is_wanted = self.cx.facts.settings.sound.bell && self.link().is_some();
        let game = self.stack.game().filter(|_| is_wanted && self.cx.is_playing);
        self.cx.bell.take(game.map(|game| game.0))
    }

    /// Tells it why the sound device does not work, or else that it does.
    pub fn set_sound_trouble(&mut self, trouble: Option<String>) {
        self.cx.facts.sound_trouble = trouble;
    }

    pub fn size(&self) -> Size {
        self.cx.size
    }

    /// What the terminal can do, with the player's settings in place of what was detected.
    pub fn abilities(&self) -> Abilities {
        let facts = &self.cx.facts;
        Abilities { color: facts.color_depth(), glyphs: facts.look().glyphs, ..facts.abilities }
    }

    /// Tells it that characters of ambiguous width take two cells here.
    pub fn widen_ambiguous_characters(&mut self) {
        self.cx.facts.abilities.is_ambiguous_wide = true;
    }

    /// Whether true colour would be used, if the terminal said that it had it.
    pub fn wants_true_color(&self) -> bool {
        self.cx.facts.abilities.may_have_true_color && self.cx.facts.settings.color.is_none()
    }

    pub fn confirm_true_color(&mut self) {
        if self.cx.facts.abilities.may_have_true_color {
            self.cx.facts.abilities.color = ColorDepth::True;
        }
    }

    pub fn limit_effects(&mut self, effects: Effects) {
        if self.cx.facts.effects != effects {
            self.cx.facts.effects = effects;
        }
    }

    /// Whether a demo or someone else's game is all that is going on.
    pub fn only_watches(&self) -> bool {
        matches!(self.stack.game(), Some((_, Role::Onlooker)))
    }

    /// Whether another visitor may run this person's game, and so must have their keys at once.
    pub fn may_share_its_game(&self) -> bool {
        self.stack.game().is_some_and(|game| game.0.lock().game().squash().is_some())
    }

    /// What is known of this terminal, as labels and findings.
    pub fn terminal_report(&self) -> Vec<(&'static str, String)> {
        screens::terminal_report(&self.cx.facts)
    }

    fn take(&mut self, step: Step) {
        self.stack.take(step, 0, &mut self.cx);
        self.settle();
    }

    /// A match that begins is put over whatever its player was doing, which stops.
    fn follow_arcade(&mut self) {
        if let Some(place) = self.cx.follow_arcade() {
            self.stack.send(&Command::LookAway, &mut self.cx);
            self.stack.update(&mut self.cx);
            self.stack.take(screens::enter_match(place), 0, &mut self.cx);
        }
    }

    /// Lets the screens follow what has changed, and tells the arcade what is being played.
    fn settle(&mut self) {
        self.follow_arcade();
        if self.stack.is_empty() {
            let title = screens::title(&mut self.cx);
            self.stack.take(title, 0, &mut self.cx);
        }
        self.stack.update(&mut self.cx);
        self.cx.is_playing = matches!(self.stack.game(), Some((_, Role::Player)));
        if let Some(visit) = &mut self.cx.visit {
            visit.show(self.stack.game().filter(|game| game.1 == Role::Player).map(|game| game.0));
        }
    }
}
