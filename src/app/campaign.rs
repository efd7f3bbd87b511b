//! Playing the campaign.

use std::sync::Arc;

use super::level::{brief, is_won, table_of};
use super::menu::{Command, Exit, Item, Menu, Page, Screen};
use super::session::Role;
use super::{App, Request};
use crate::game::pinball::{Format, Supply};
use crate::game::{Options, Play};
use crate::profile::Entry;
use crate::profile::Level;
use crate::view::Row;

impl App {
    /// The level in hand, and its number.
    pub(super) fn level(&self) -> Option<(&Level, usize)> {
        self.session.level.map(|index| (&self.levels[index], index + 1))
    }

    pub(super) fn is_level_won(&self) -> bool {
        matches!((self.level(), self.session.game.play()), (Some((level, _)), Play::Pinball(pinball)) if is_won(level, pinball))
    }

    fn is_unlocked(&self, index: usize) -> bool {
        index == 0
            || self.levels[index - 1..=index].iter().any(|level| self.records.has_won(&level.id))
    }

    /// Opens the list at the first level that is yet to be won.
    pub(super) fn open_campaign(&mut self) {
        let place =
            self.levels.iter().position(|level| !self.records.has_won(&level.id)).unwrap_or(0);
        self.menus.push(Menu { screen: Screen::Campaign, place });
    }

    pub(super) fn campaign_page(&self) -> Page {
        let item = |(index, level): (usize, &Level)| {
            let (state, note) = match (self.records.has_won(&level.id), self.is_unlocked(index)) {
                (true, _) => ("★ won", brief(level, &self.library)),
                (_, true) => ("open", brief(level, &self.library)),
                _ => ("locked", format!("Win level {index} first")),
            };
            Item::new(format!("{:2} {}", index + 1, level.title), Command::Level(index))
                .valued(state)
                .showing(table_of(level, &self.library))
                .noted(note)
        };
        Page::new("Campaign", Vec::new(), self.levels.iter().enumerate().map(item).collect())
    }

    pub(super) fn start_level(&mut self, index: usize) {
        if self.is_unlocked(index) {
            let level = &self.levels[index];
            let (table, options) = (
                Arc::clone(table_of(level, &self.library)),
                Options {
                    pinball: Format::solo(Supply::Exactly(level.balls)),
                    ..Options::default()
                },
            );
            self.start(table, options, Role::Player);
            self.session.level = Some(index);
            self.open(Screen::Briefing);
        }
    }

    pub(super) fn briefing_page(&self) -> Page {
        let Some((level, number)) = self.level() else { return Page::default() };
        Page::new(
            format!("Level {number}: {}", level.title),
            vec![Row::Text(brief(level, &self.library))],
            vec![Item::new("Play", Command::Close)],
        )
    }

    /// Saves the win, unless the player had the path ahead to help them.
    pub(super) fn record_level(&mut self) {
        if let Some(id) = self
            .level()
            .filter(|_| self.session.is_ranked && self.is_level_won())
            .map(|level| level.0.id.clone())
        {
            self.records.win(&id);
            self.requests.push(Request::Keep(Entry::LevelWon(id)));
        }
    }

    pub(super) fn level_over_page(&self, level: &Level, number: usize) -> Page {
        let counts = self.is_level_won() && self.session.is_ranked;
        let (title, verdict) = match (self.is_level_won(), counts) {
            (false, _) => ("lost", "Out of balls."),
            (_, false) => ("won with help", "It does not count with the path ahead shown."),
            _ if number == self.levels.len() => {
                ("won", "★ That was the last one. You have mastered carom. ★")
            }
            _ => ("won", "★ Well played. ★"),
        };
        let next = self
            .levels
            .get(number)
            .filter(|_| counts)
            .map(|next| Item::new("Next level", Command::Level(number)).valued(&next.title));
        let others = [Item::new("Play again", Command::Exit(Exit::Restart)), self.leave_item()];
        let rows = vec![Row::Text(brief(level, &self.library)), Row::Text(verdict.into())];
        Page::new(format!("Level {number} {title}"), rows, next.into_iter().chain(others).collect())
    }
}
