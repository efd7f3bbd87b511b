//! High scores: keeping them, asking for initials, and showing the lists.

use std::sync::Arc;

use super::menu::{Command, Item, Page, Screen};
use super::session::Session;
use super::{App, Request};
use crate::arcade::Visit;
use crate::document::grouped;
use crate::document::printable;
use crate::game::Play;
use crate::profile::{Entry, INITIALS_LENGTH, Key, NO_INITIALS, Score};
use crate::table::{Mode, Table};
use crate::view::Row;

/// A high score that waits for its player's initials.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Counts from 1, in a game of several players.
    player: Option<usize>,
    score: Score,
    /// Unset until a key is typed, while the last initials stand as a suggestion.
    typed: Option<String>,
}

impl Session {
    /// Whether its scores are the kind that goes on a list.
    pub(super) fn is_listed(&self) -> bool {
        self.mode() == Mode::Pinball
            && self.is_ranked
            && self.link.is_none()
            && self.level.is_none()
    }

    /// Each player's points, once, if they go on a list.
    fn take_points(&mut self) -> Vec<u64> {
        let is_due = self.is_listed() && !std::mem::replace(&mut self.is_recorded, true);
        match self.game.play() {
            Play::Pinball(pinball) if is_due => {
                pinball.players().iter().map(|player| player.score).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl App {
    /// Saves the scores of the game in hand, which is over or is being left. They are saved before
    /// any initials are asked for, so that nothing can lose them. Gives those that made the list.
    pub(super) fn record_scores(&mut self) -> Vec<Claim> {
        let (points, table) = (self.session.take_points(), Arc::clone(self.session.game.table()));
        let mut claims = Vec::new();
        for (index, &each) in points.iter().enumerate().filter(|points| *points.1 > 0) {
            let player = (points.len() > 1).then_some(index + 1);
            let initials = self
                .records
                .initials
                .clone()
                .filter(|_| player.is_none())
                .unwrap_or(NO_INITIALS.into());
            let score = Score {
                id: self.ids.i64(..),
                table: table.name.clone(),
                version: table.version,
                initials,
                points: each,
                played: String::new(),
            };
            self.keep_score(score.clone());
            claims.push(Claim { player, score, typed: None });
        }
        if !claims.is_empty() {
            self.latest_scores = claims.iter().map(|claim| claim.score.id).collect();
        }
        claims.retain(|claim| self.visit.is_some() || self.place_of(&claim.score).is_some());
        claims
    }

    /// Saves the scores of the game that Tab set aside, and forgets it.
    pub(super) fn drop_aside(&mut self) {
        if let Some(mut aside) = self.aside.take() {
            std::mem::swap(&mut self.session, &mut aside);
            self.record_scores();
            self.session = aside;
        }
    }

    fn keep_score(&mut self, score: Score) {
        // A shared leaderboard comes back from the server, with one score for each player.
        if self.visit.is_none() {
            self.records.put(score.clone());
        }
        self.requests.push(Request::Keep(Entry::Score(score)));
    }

    fn place_of(&self, score: &Score) -> Option<usize> {
        self.records
            .list(score.version)
            .position(|listed| listed.id == score.id)
            .map(|index| index + 1)
    }

    pub(super) fn initials_page(&self) -> Page {
        let Some(claim) = self.claims.first() else { return Page::default() };
        let shown = claim.typed.as_deref().unwrap_or(claim.score.initials.trim_matches('-'));
        let slots: Vec<String> = printable(shown)
            .chars()
            .chain(std::iter::repeat('_'))
            .take(INITIALS_LENGTH)
            .map(String::from)
            .collect();
        let who = claim.player.map_or("You are".into(), |player| format!("Player {player} is"));
        let rows = vec![
            Row::Number(claim.score.points),
            Row::Text(format!(
                "{who} number {} on {}",
                self.place_of(&claim.score).unwrap_or(1),
                claim.score.table
            )),
            Row::Gap,
            Row::Text(format!("Type your initials:  {}", slots.join(" "))),
        ];
        Page::new("Game over: high score", rows, Vec::new()).with_footer("Enter saves")
    }

    /// Takes a key on the initials screen. `typed` is the character as the layout gives it.
    pub(super) fn type_initial(&mut self, key: Key, typed: Option<char>) {
        let Some(claim) = self.claims.first_mut() else { return };
        match (key, typed.filter(|c| c.is_alphanumeric())) {
            (Key::Enter | Key::Escape, _) => {
                let Claim { mut score, typed, .. } = self.claims.remove(0);
                if let Some(typed) = typed.filter(|_| key == Key::Enter) {
                    self.records.initials = Some(typed.clone()).filter(|typed| !typed.is_empty());
                    score.initials = self.records.initials.clone().unwrap_or(NO_INITIALS.into());
                    self.keep_score(score);
                }
                if self.claims.is_empty() {
                    self.menus.pop();
                }
            }
            (Key::Backspace, _) => {
                _ = claim
                    .typed
                    .get_or_insert_with(|| claim.score.initials.trim_matches('-').into())
                    .pop()
            }
            (_, Some(c)) => {
                let initials = claim.typed.get_or_insert_default();
                initials.extend(
                    c.to_uppercase().take(INITIALS_LENGTH.saturating_sub(initials.chars().count())),
                );
            }
            _ => {}
        }
    }

    /// The first so many places on a table's list.
    pub(super) fn list_rows(&self, table: &Table, places: usize) -> Vec<Row> {
        let own_name = self.visit.as_ref().and_then(Visit::shown_name);
        let row = |(score, place): (&Score, usize)| Row::Score {
            who: format!("{place:2}. {}", printable(&score.initials)),
            points: grouped(score.points),
            is_marked: self.latest_scores.contains(&score.id)
                || Some(&score.initials) == own_name.as_ref(),
        };
        self.records.list(table.version).take(places).zip(1..).map(row).collect()
    }

    pub(super) fn scores_page(&self) -> Page {
        let item = |(index, table): (usize, &Arc<Table>)| {
            let best = self.records.list(table.version).next();
            let item = Item::new(&table.name, Command::Open(Screen::List(index))).showing(table);
            match best {
                Some(best) => item
                    .valued(grouped(best.points))
                    .noted(format!("By {}. Enter shows the rest", printable(&best.initials))),
                None => item.valued("no score yet"),
            }
        };
        let tables =
            self.library.tables().enumerate().filter(|table| table.1.mode == Mode::Pinball);
        Page::new("High scores", Vec::new(), tables.map(item).collect())
    }

    pub(super) fn list_page(&self, index: usize) -> Page {
        let table = self.library.tables().nth(index).unwrap_or(self.library.flagship());
        let rows = self.list_rows(table, usize::MAX);
        Page::new(
            &table.name,
            if rows.is_empty() { vec![Row::Text("No score yet.".into())] } else { rows },
            Vec::new(),
        )
    }
}
