//! All that is known of the person and their terminal. The words on every screen are made from this.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use crate::arcade::{Audience, Bulletin, Gathering, Resumable};
use crate::game::Options;
use crate::profile::{
    Abilities, Action, ColorDepth, Correction, Day, Effects, Glyphs, Key, LONGEST_CORRECTION,
    Level, Link, Rank, Reach, Records, Settings,
};
use crate::table::{Library, Table};
use crate::view::Look;

#[derive(Debug)]
pub struct Facts {
    pub library: Arc<Library>,
    /// What the library called each table that a newer version has replaced, by its digest.
    pub replaced: HashMap<u64, String>,
    pub levels: Arc<[Level]>,
    pub settings: Settings,
    pub records: Records,
    pub today: Day,
    /// The ids of the scores that the last game left, to mark on their list.
    pub latest_scores: Vec<i64>,
    /// Where a server has said that the last of them leaves its player.
    pub rank: Option<Rank>,
    /// How they have asked for the next game to be played.
    pub options: Options,
    /// Set on a shared server.
    pub visitor: Option<Visitor>,
    pub abilities: Abilities,
    pub link: Link,
    /// Why the sound device did not work, when it was last tried.
    pub sound_trouble: Option<String>,
    pub effects: Effects,
    /// Whether the terminal reports when a letter's key is let go, and has done so for a mouse button.
    pub has_releases: bool,
    pub has_seen_mouse_release: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Visitor {
    /// Once they have chosen one: their name, and how the leaderboard shows it.
    pub name: Option<String>,
    pub shown_name: Option<String>,
    pub return_code: Option<String>,
    pub resumable: Option<Resumable>,
    /// The tables that they are playing in other windows.
    pub busy_tables: Vec<String>,
    pub audience: Audience,
    /// The match that they are waiting for.
    pub gathering: Option<Gathering>,
    pub rating: Option<i64>,
    pub bulletin: Arc<Bulletin>,
}

impl Facts {
    /// Takes a server's tables, after some have changed.
    pub fn set_library(&mut self, library: Arc<Library>) {
        let old = std::mem::replace(&mut self.library, library);
        let is_replaced = |(name, table): &(&str, &Arc<Table>)| {
            self.library.get(name).is_some_and(|new| new.digest != table.digest)
        };
        let replaced = old.entries().filter(is_replaced);
        self.replaced.extend(replaced.map(|(name, table)| (table.digest, name.into())));
    }

    pub fn latest_version(&self, table: &Arc<Table>) -> Arc<Table> {
        let is_current = self.library.tables().any(|it| Arc::ptr_eq(it, table));
        let name = self.replaced.get(&table.digest).filter(|_| !is_current);
        Arc::clone(name.and_then(|name| self.library.get(name)).unwrap_or(table))
    }

    /// The correction in force. On a server nobody sets their own.
    pub fn correction(&self) -> Correction {
        match self.settings.lag {
            Correction::Fixed(_) if self.abilities.reach == Reach::Hosted => Correction::Auto,
            correction => correction,
        }
    }

    /// How long before it arrives a key is taken to have been pressed.
    pub fn key_delay(&self) -> Duration {
        /// Less than this is no more than the noise in measuring it.
        const LEAST: Duration = Duration::from_millis(3);
        let delay = match self.correction() {
            Correction::Auto => self.link.round_trip.filter(|&it| it >= LEAST).unwrap_or_default(),
            Correction::Off => Duration::ZERO,
            Correction::Fixed(delay) => delay,
        };
        delay.min(LONGEST_CORRECTION)
    }

    /// Whether a game can wait for them from one sitting to the next. A guest has no way to claim it.
    pub fn keeps_games(&self) -> bool {
        let is_keyed = self.visitor.as_ref().is_some_and(|visitor| visitor.return_code.is_none());
        is_keyed || (self.abilities.reach != Reach::Hosted && self.visitor.is_none())
    }

    pub fn color_depth(&self) -> ColorDepth {
        self.settings.color.unwrap_or(self.abilities.color)
    }

    pub fn look(&self) -> Look {
        let Abilities { cell, is_ambiguous_wide, .. } = self.abilities;
        Look {
            glyphs: match self.settings.glyphs.unwrap_or(self.abilities.glyphs) {
                // Blocks are of ambiguous width.
                Glyphs::Octant if is_ambiguous_wide => Glyphs::Braille,
                Glyphs::HalfBlock if is_ambiguous_wide => Glyphs::Ascii,
                glyphs => glyphs,
            },
            cell,
            is_ambiguous_wide,
            color: self.color_depth(),
            effects: self.effects,
            zoom: self.settings.zoom,
            reduced_motion: self.settings.reduced_motion,
            velocity_arrow: self.settings.velocity_arrow,
        }
    }

    /// The keys for an action that this terminal can report.
    pub fn working_keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let keys = self.settings.keys.keys(action).iter().copied();
        keys.filter(|key| self.has_releases || !key.is_modifier())
    }

    /// The name of an action's main key.
    pub fn key_for(&self, action: Action) -> String {
        self.working_keys(action).next().map_or_else(|| "-".into(), |key| key.to_string())
    }

    /// The main keys of several actions, side by side. Arrows stand close together, as signs.
    pub fn keys_for(&self, actions: &[Action]) -> String {
        const ARROWS: [(Key, char); 4] =
            [(Key::Left, '←'), (Key::Right, '→'), (Key::Up, '↑'), (Key::Down, '↓')];
        let mut text = String::new();
        for key in actions.iter().filter_map(|&action| self.working_keys(action).next()) {
            let arrow = ARROWS.into_iter().find(|arrow| arrow.0 == key);
            if !text.is_empty() && (arrow.is_none() || text.is_ascii()) {
                text.push(' ');
            }
            match arrow {
                Some((_, sign)) => text.push(sign),
                // Its whole name would crowd out the words beside it.
                None if key == Key::Backspace => text += "Bksp",
                None => text += &key.to_string(),
            }
        }
        text
    }
}
