//! The one thread that uses the arcade's database. It also notices what the operator changes there.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tracing::error;

use crate::arcade::{Arcade, Identity};
use crate::store::{ArcadeDatabase, Change, DatabaseError, StoredPlayer};

/// How often it looks for the operator's changes, and tries a failed save again.
const ROUND: Duration = Duration::from_millis(500);

/// The most changes that are kept while they cannot be saved.
const MOST_UNSAVED: usize = 10_000;

/// Is told once a change is saved and on the leaderboard, or else what went wrong.
type Receipt = Box<dyn FnOnce(Option<String>) + Send>;

enum Job {
    Fetch(Identity, oneshot::Sender<StoredPlayer>),
    Change(Identity, Change, Receipt),
}

pub struct Storage {
    jobs: Sender<Job>,
    /// The fingerprints that are banned.
    pub bans: watch::Receiver<Vec<String>>,
}

struct StorageThread {
    database: ArcadeDatabase,
    arcade: Arcade,
    bans: watch::Sender<Vec<String>>,
    version: i64,
    unsaved: Vec<(Identity, Change)>,
}

impl Storage {
    /// The thread ends once the storage has been dropped and the last change is saved.
    pub fn start(
        database: ArcadeDatabase,
        arcade: Arcade,
    ) -> Result<(Self, JoinHandle<()>), DatabaseError> {
        let ((jobs, queue), (post, bans)) = (mpsc::channel(), watch::channel(Vec::new()));
        let mut storage_thread =
            StorageThread { database, arcade, bans: post, version: 0, unsaved: Vec::new() };
        storage_thread.refresh(true)?;
        Ok((Self { jobs, bans }, thread::spawn(move || storage_thread.work(&queue))))
    }

    pub async fn fetch(&self, identity: &Identity) -> StoredPlayer {
        let (reply, answer) = oneshot::channel();
        if !identity.is_guest() {
            _ = self.jobs.send(Job::Fetch(identity.clone(), reply));
            return answer.await.unwrap_or_default();
        }
        StoredPlayer::default()
    }

    pub fn change(
        &self,
        identity: &Identity,
        change: Change,
        receipt: impl FnOnce(Option<String>) + Send + 'static,
    ) {
        _ = self.jobs.send(Job::Change(identity.clone(), change, Box::new(receipt)));
    }

    pub fn is_banned(&self, identity: &Identity) -> bool {
        matches!(identity, Identity::Key(fingerprint) if self.bans.borrow().contains(fingerprint))
    }
}

impl StorageThread {
    fn work(&mut self, queue: &Receiver<Job>) {
        loop {
            let first = queue.recv_timeout(ROUND);
            let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
            let (mut fetches, mut receipts) = (Vec::new(), Vec::new());
            for job in first.into_iter().chain(queue.try_iter()) {
                match job {
                    Job::Fetch(identity, reply) => fetches.push((identity, reply)),
                    Job::Change(identity, change, receipt) => {
                        self.unsaved.push((identity, change));
                        receipts.push(receipt);
                    }
                }
            }
            let trouble = self.save().err();
            if let Some(trouble) = trouble.as_ref().filter(|_| !receipts.is_empty() || is_last) {
                error!(%trouble, unsaved = self.unsaved.len(), "cannot save");
            }
            self.unsaved.truncate(MOST_UNSAVED);
            let message = trouble.map(|trouble| format!("Score or settings not saved: {trouble}"));
            receipts.into_iter().for_each(|receipt| receipt(message.clone()));
            for (identity, reply) in fetches {
                match self.database.stored_player(&identity) {
                    Ok(stored_player) => _ = reply.send(stored_player),
                    Err(trouble) => error!(%trouble, "cannot read a player's settings"),
                }
            }
            if is_last {
                return;
            }
        }
    }

    fn save(&mut self) -> Result<(), DatabaseError> {
        let has_changes = !self.unsaved.is_empty();
        if has_changes {
            self.database.change(&self.unsaved)?;
            self.unsaved.clear();
        }
        self.refresh(has_changes)
    }

    fn refresh(&mut self, has_changed: bool) -> Result<(), DatabaseError> {
        let version = self.database.outside_version()?;
        if has_changed || version != self.version {
            self.arcade.post_leaderboard(self.database.leaderboard()?);
            let bans = self.database.bans()?;
            self.bans.send_if_modified(|old| std::mem::replace(old, bans.clone()) != bans);
            self.version = version;
        }
        Ok(())
    }
}
