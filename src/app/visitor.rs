//! Keeps the context up with the arcade, on a shared server.

use std::sync::Arc;
use std::time::Duration;

use super::context::{Context, NOTICE_TIME};
use super::facts::Visitor;
use crate::arcade::{Access, Place, Standing};
use crate::table::Table;

/// How often the arcade is looked at. A visitor whose screen stands still is woken less often.
const LOOK_GAP: Duration = Duration::from_millis(250);
const IDLE_GAP: Duration = Duration::from_secs(1);

impl Context {
    /// Whether this is a visitor who has yet to choose a name.
    pub fn needs_name(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.name().is_none())
    }

    /// Tells the lobby what they have done.
    pub fn announce(&self, deed: String) {
        if let Some(visit) = &self.visit {
            visit.announce(deed);
        }
    }

    /// Waits in a seat, or with `None` stops waiting.
    pub fn sit(&mut self, seat: Option<Place>) {
        (self.seat, self.last_look) = (seat, None);
    }

    pub fn ask_for_match(&mut self, table: &Arc<Table>, access: Access) {
        self.seat = None;
        let visit = self.visit.as_ref();
        let seat = visit.and_then(|it| it.ask_for_match(table, access, &mut self.random, self.now));
        self.sit(seat);
    }

    /// When it is next to be looked at, if nothing else brings that about.
    pub fn next_look(&self) -> Option<Duration> {
        Some(self.last_look? + if self.seat.is_some() { LOOK_GAP } else { IDLE_GAP })
    }

    /// Brings the facts up to date. Gives their seat, if the match that they waited for has begun.
    pub fn follow_arcade(&mut self) -> Option<Place> {
        let (known, visit) = (self.facts.visitor.as_ref(), self.visit.as_ref()?);
        let is_renamed = known.is_none_or(|it| it.name.as_deref() != visit.name());
        if !is_renamed && self.last_look.is_some_and(|last| self.now < last + LOOK_GAP) {
            return None;
        }
        self.last_look = Some(self.now);
        visit.show_score();
        let standing = self.seat.as_mut().map(|seat| seat.advance(self.now, Some(self.seen)));
        let begun = self.seat.take_if(|_| standing != Some(Standing::Waiting));
        let has_stored_games = self.facts.records.games.iter().any(|game| game.waits());
        let visitor = Visitor {
            name: visit.name().map(str::to_owned),
            shown_name: visit.shown_name(),
            return_code: visit.return_code(),
            resumable: visit.resumable(self.now),
            busy_tables: if has_stored_games { visit.busy_tables() } else { Vec::new() },
            audience: visit.audience(self.now),
            gathering: self.seat.as_ref().map(|seat| seat.gathering(self.now)),
            rating: visit.rating(),
            bulletin: visit.arcade.bulletin(),
        };
        if known != Some(&visitor) {
            self.take_in(visitor);
        }
        if standing == Some(Standing::Moved) {
            self.notify("Your seat has moved to your other window");
            return None;
        }
        begun
    }

    fn take_in(&mut self, visitor: Visitor) {
        let new = Arc::clone(&visitor.bulletin);
        let old = self.facts.visitor.replace(visitor).map(|old| old.bulletin).unwrap_or_default();
        if !Arc::ptr_eq(&old, &new) {
            self.facts.records.scores.clone_from(&new.scores);
        }
        if old.message != new.message {
            self.headline = new.message.as_deref().map(|it| (it.into(), self.now + NOTICE_TIME));
        }
    }
}
