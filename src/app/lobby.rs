//! The screens of a shared arcade: who is here, names, matches and watching.

use std::sync::Arc;

use super::link::{Link, Source};
use super::menu::{Command, Exit, Item, Page, Screen};
use super::session::Role;
use super::{App, Request};
use crate::arcade::{CODE_LENGTH, Duel, NAME_LENGTH, Visit, is_name_character};
use crate::game::Options;
use crate::game::squash::Seat;
use crate::profile::Key;
use crate::table::Mode;
use crate::view::Row;

/// Something to do in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    QuickMatch,
    OpenRoom,
    JoinRoom,
    /// The visitor with this number.
    Watch(u64),
}

/// What the player is asked to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A name, before this errand if there is one.
    Name(Option<Errand>),
    Code,
}

/// What has been typed, and what was wrong with the last try.
#[derive(Clone, Debug, Default)]
pub struct Typing {
    text: String,
    complaint: &'static str,
}

impl App {
    /// Whether this is a visitor who has yet to choose a name.
    pub(super) fn needs_name(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.name().is_none())
    }

    pub(super) fn prompt(&mut self, prompt: Prompt) {
        self.typing = Typing::default();
        self.open(Screen::Prompt(prompt));
    }

    /// Keeps up with the arcade, and lets it keep up with this player.
    pub(super) fn follow_arcade(&mut self) {
        let Some(visit) = &mut self.visit else { return };
        let game = (self.session.role == Role::Player).then_some(&self.session.live);
        visit.show(game);
        let leaderboard = visit.arcade.leaderboard();
        if !Arc::ptr_eq(&leaderboard, &self.leaderboard) {
            self.records.scores = leaderboard.to_vec();
            self.leaderboard = leaderboard;
            self.furniture = None;
        }
    }

    pub(super) fn lobby_page(&self) -> Page {
        let Some(visit) = &self.visit else { return Page::default() };
        let errand = |label, errand, note| Item::new(label, Command::Errand(errand)).noted(note);
        let mut items = vec![
            errand("Quick match", Errand::QuickMatch, "Squash against the next visitor who asks")
                .valued(if visit.has_challenger(self.now) { "1 waiting" } else { "" }),
            errand(
                "Open a room",
                Errand::OpenRoom,
                "Squash against a friend: you get a code to give them",
            ),
            errand(
                "Join a room",
                Errand::JoinRoom,
                "With a friend's code, or to get back to a match",
            ),
            Item::new("Leaderboard", Command::Open(Screen::Scores))
                .noted("Each player's best on each table"),
            Item::new("Your name", Command::Prompt(Prompt::Name(None)))
                .valued(visit.name().unwrap_or("none yet"))
                .noted("What others see"),
        ];
        let company = visit.company();
        let title = format!("Lobby: {} here", company.len());
        let others = company.into_iter().filter(|(number, _)| *number != visit.number);
        items.extend(others.enumerate().map(|(index, (number, presence))| {
            let mut item = Item::new(presence.name, Command::Errand(Errand::Watch(number)));
            item.face.starts_group = index == 0;
            match presence.playing {
                Some(table) => item.valued(table).noted("Enter watches their game"),
                None => item.valued("browsing").noted("Not in a game just now"),
            }
        }));
        Page::new(title, Vec::new(), items)
    }

    pub(super) fn run_errand(&mut self, errand: Errand) {
        let (Some(visit), court, now) = (&self.visit, self.library.first(Mode::Squash), self.now)
        else {
            return;
        };
        let seat = match errand {
            Errand::Watch(number) => return self.watch(number),
            _ if self.needs_name() => return self.prompt(Prompt::Name(Some(errand))),
            Errand::JoinRoom => return self.prompt(Prompt::Code),
            Errand::QuickMatch => visit
                .join_anyone(now)
                .unwrap_or_else(|| visit.open_room(court, true, &mut self.ids, now)),
            Errand::OpenRoom => visit.open_room(court, false, &mut self.ids, now),
        };
        self.sit(seat);
    }

    pub(super) fn sit(&mut self, (duel, seat): (Duel, Seat)) {
        self.link(Source::Duel(duel, seat), Role::Player);
    }

    fn watch(&mut self, number: u64) {
        let company = self.visit.as_ref().map(Visit::company).unwrap_or_default();
        if let Some((_, presence)) =
            company.into_iter().find(|visitor| visitor.0 == number && visitor.1.playing.is_some())
        {
            self.link(Source::Feed(presence.feed, presence.name), Role::Spectator);
        }
    }

    fn link(&mut self, source: Source, role: Role) {
        self.start(Arc::clone(self.library.first(Mode::Squash)), Options::default(), role);
        self.session.link = Some(Link::new(source, self.now));
        self.session.advance(self.now);
    }

    pub(super) fn prompt_page(&self, prompt: Prompt) -> Page {
        let (title, question) = match prompt {
            Prompt::Name(_) => {
                ("Your name", "Choose a short name for the leaderboard and the lobby")
            }
            Prompt::Code => ("Join a room", "Type the room's code"),
        };
        let rows = vec![
            Row::Text(question.into()),
            Row::Gap,
            Row::Text(format!("{}_", self.typing.text)),
            Row::Note(self.typing.complaint.into()),
        ];
        Page::new(title, rows, Vec::new()).with_footer("Enter · Esc back")
    }

    /// Takes a key at a prompt. `typed` is the character as the layout gives it.
    pub(super) fn type_at_prompt(&mut self, prompt: Prompt, key: Key, typed: Option<char>) {
        let longest = if prompt == Prompt::Code { CODE_LENGTH } else { *NAME_LENGTH.end() };
        match (key, typed.filter(|&c| is_name_character(c))) {
            (Key::Escape, _) => _ = self.menus.pop(),
            (Key::Enter, _) => {
                self.answer(prompt).unwrap_or_else(|complaint| self.typing.complaint = complaint)
            }
            (Key::Backspace, _) => _ = self.typing.text.pop(),
            (_, Some(c)) if self.typing.text.len() < longest => {
                self.typing.text.push(if prompt == Prompt::Code {
                    c.to_ascii_uppercase()
                } else {
                    c
                });
            }
            _ => {}
        }
    }

    fn answer(&mut self, prompt: Prompt) -> Result<(), &'static str> {
        let (Some(visit), text) = (&mut self.visit, self.typing.text.clone()) else {
            return Ok(());
        };
        match prompt {
            Prompt::Code => {
                let seat = visit
                    .join_room(&text, self.now)
                    .ok_or("No room with that code has a free seat")?;
                self.sit(seat);
            }
            Prompt::Name(errand) => {
                visit.take_name(&text)?;
                self.requests.push(Request::Rename(text));
                self.menus.pop();
                if let Some(errand) = errand {
                    self.run_errand(errand);
                }
            }
        }
        Ok(())
    }

    /// The end of a match between visitors, given its result if it was played out.
    pub(super) fn duel_over_page(&self, link: &Link, mut rows: Vec<Row>) -> Page {
        if let Some(name) = link.forfeiter(self.now) {
            rows = vec![Row::Text(format!("{name} left, and forfeits the match."))];
        }
        Page::new(
            "Match over",
            rows,
            vec![Item::new("Back to the lobby", Command::Exit(Exit::Title))],
        )
    }
}
