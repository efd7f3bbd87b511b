//! Passes one visitor's changes on to the storage, and its answers back.

use std::time::Duration;

use tokio::sync::mpsc::WeakSender;

use super::dismissal::Dismissal;
use super::player::Message;
use super::server::Server;
use crate::arcade::Identity;
use crate::profile::{Entry, GameId, GameState, News};
use crate::store::Change;

pub struct Saver<'v> {
    server: &'v Server,
    identity: &'v Identity,
    outbox: WeakSender<(Message, Duration)>,
    has_scored: bool,
    /// Whether the last game that was saved waits to be resumed.
    has_kept_game: bool,
}

impl<'v> Saver<'v> {
    pub fn new(
        server: &'v Server,
        identity: &'v Identity,
        outbox: WeakSender<(Message, Duration)>,
    ) -> Self {
        Self { server, identity, outbox, has_scored: false, has_kept_game: false }
    }

    /// A way for the storage's thread to reach the visitor, if they are still here.
    fn reply<T, Wrap: FnOnce(T) -> Message>(&self, wrap: Wrap) -> impl FnOnce(T) + use<T, Wrap> {
        let (outbox, start) = (self.outbox.clone(), self.server.start);
        move |answer| {
            _ = outbox.upgrade().map(|outbox| outbox.try_send((wrap(answer), start.elapsed())))
        }
    }

    pub fn save(&mut self, changes: Vec<Change>) {
        if changes.is_empty() {
            return;
        }
        let mut scores = Vec::new();
        for change in &changes {
            match change {
                Change::Keep(Entry::Score(score)) => scores.push(score.clone()),
                Change::Game(game) => {
                    self.has_kept_game =
                        game.entry.state == GameState::Kept && !self.identity.is_guest();
                }
                _ => {}
            }
        }
        self.has_scored |= !scores.is_empty();
        self.server.storage.save(self.identity, changes, self.reply(Message::Receipt));
        for score in scores {
            let version = score.version;
            let tell = self.reply(|rank| Message::News(News::Ranked(score.into(), rank).into()));
            self.server.storage.rank(self.identity, version, tell);
        }
    }

    pub fn fetch(&self, id: GameId) {
        let deliver = self.reply(move |bytes| Message::News(News::Replay(id, bytes).into()));
        self.server.storage.fetch_replay(id, deliver);
    }

    /// What to tell a visitor who is leaving, once it is known whether their changes are saved.
    pub async fn last_words(&self, dismissal: Option<&Dismissal>) -> Option<String> {
        let what = if self.has_scored { "score" } else { "last change" };
        let mut words: Vec<String> = dismissal.iter().map(ToString::to_string).collect();
        match self.server.storage.confirm(self.identity).await {
            Some(trouble) => words.push(format!("your {what} is not saved: {trouble}")),
            None if dismissal == Some(&Dismissal::Closing) => {
                words.extend(self.has_scored.then(|| "your score is saved".into()));
                words.extend(self.what_waits());
            }
            None => {}
        }
        (!words.is_empty()).then(|| words.join("; "))
    }

    fn what_waits(&self) -> Option<String> {
        match self.server.arcade.room_of(self.identity, self.server.start.elapsed()) {
            Some(code) if self.identity.is_guest() => {
                Some(format!("when it is back, join room {code} to go on with your match"))
            }
            Some(_) => Some("your match goes on when it is back".into()),
            None => self.has_kept_game.then(|| "you can resume your game when it is back".into()),
        }
    }
}
