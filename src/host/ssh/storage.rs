//! The one thread that uses the arcade's database. It also notices what the operator changes there.
//!
//! It never waits long for a lock. What cannot be saved is kept and tried again, and meanwhile a
//! player who logs in gets what is stored with their unsaved changes on top.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use tokio::sync::{oneshot, watch};
use tracing::{error, info};

use crate::arcade::{Arcade, Identity, Rating};
use crate::document::printable;
use crate::host::calendar::epoch;
use crate::profile::{Day, Entry, GameId, Rank};
use crate::store::{ArcadeDatabase, Ban, Change, DatabaseError, PATIENCE, StoredPlayer};

/// How often it looks for the operator's changes.
const ROUND: Duration = Duration::from_millis(500);

/// The least time between two saves, so that nobody can keep the disk busy.
const SAVE_GAP: Duration = Duration::from_millis(50);

const RANKING_TIME: Duration = Duration::from_millis(10);

/// How long one try waits for a lock.
const LOCK_WAIT: Duration = Duration::from_millis(10);

/// Is told once a player's changes are saved and on the leaderboard. If that has not happened
/// after [`PATIENCE`], it is told why.
type Receipt = Box<dyn FnOnce(Option<String>) + Send>;

/// Is given a replay's bytes, or the reason why there are none.
type Delivery = Box<dyn FnOnce(Result<Vec<u8>, String>) + Send>;

/// Is told where a player stands on the list of this version, once their changes are saved.
type Ranking = (Identity, u64, Box<dyn FnOnce(Rank) + Send>);

enum Job {
    Rank(Ranking),
    Replay(GameId, Delivery),
    Fetch(Identity, oneshot::Sender<StoredPlayer>),
    Save(Identity, Vec<Change>, Receipt),
}

pub struct Storage {
    jobs: Sender<Job>,
    pub bans: watch::Receiver<Vec<Ban>>,
}

struct StorageThread {
    database: ArcadeDatabase,
    arcade: Arcade,
    bans: watch::Sender<Vec<Ban>>,
    /// The database's version when the leaderboard was read; unset if our own changes outdate that.
    version: Option<i64>,
    today: Day,
    is_shared: bool,
    unsaved: HashMap<Identity, Vec<Change>>,
    unsaved_ratings: HashMap<String, Rating>,
    rankings: Vec<Ranking>,
    /// Each with the time at which it is given up.
    fetches: Vec<(Instant, Identity, oneshot::Sender<StoredPlayer>)>,
    receipts: Vec<(Instant, Receipt)>,
    next_save: Instant,
    /// Whether the log says that saving has failed, and not yet that it works again.
    is_failing: bool,
}

impl Storage {
    /// The thread ends once the storage has been dropped, and gives the database back if everything
    /// was saved.
    pub fn start(
        database: ArcadeDatabase,
        arcade: Arcade,
    ) -> Result<(Self, JoinHandle<Result<ArcadeDatabase, DatabaseError>>), DatabaseError> {
        let ((jobs, queue), (post, bans)) = (mpsc::channel(), watch::channel(Vec::new()));
        let mut storage_thread = StorageThread {
            database,
            arcade,
            bans: post,
            version: None,
            today: Day::of(epoch(Duration::ZERO)),
            is_shared: false,
            unsaved: HashMap::new(),
            unsaved_ratings: HashMap::new(),
            rankings: Vec::new(),
            fetches: Vec::new(),
            receipts: Vec::new(),
            next_save: Instant::now(),
            is_failing: false,
        };
        storage_thread.refresh()?;
        storage_thread.database.set_patience(LOCK_WAIT)?;
        storage_thread.share();
        Ok((Self { jobs, bans }, thread::spawn(move || storage_thread.work(&queue))))
    }

    pub async fn fetch(&self, identity: &Identity) -> StoredPlayer {
        if identity.is_guest() {
            return StoredPlayer::default();
        }
        let (reply, answer) = oneshot::channel();
        _ = self.jobs.send(Job::Fetch(identity.clone(), reply));
        answer.await.unwrap_or_else(|_| unread(GONE.into()))
    }

    pub fn save(
        &self,
        identity: &Identity,
        changes: Vec<Change>,
        receipt: impl FnOnce(Option<String>) + Send + 'static,
    ) {
        _ = self.jobs.send(Job::Save(identity.clone(), changes, Box::new(receipt)));
    }

    pub fn fetch_replay(
        &self,
        id: GameId,
        deliver: impl FnOnce(Result<Vec<u8>, String>) + Send + 'static,
    ) {
        _ = self.jobs.send(Job::Replay(id, Box::new(deliver)));
    }

    /// Waits until all of a player's changes are saved, or else gives the reason why they are not.
    pub async fn confirm(&self, identity: &Identity) -> Option<String> {
        let (reply, answer) = oneshot::channel();
        self.save(identity, Vec::new(), move |trouble| _ = reply.send(trouble));
        answer.await.unwrap_or_else(|_| Some(GONE.into()))
    }

    /// If the player's changes cannot be saved soon, `tell` is never called.
    pub fn rank(
        &self,
        identity: &Identity,
        version: u64,
        tell: impl FnOnce(Rank) + Send + 'static,
    ) {
        _ = self.jobs.send(Job::Rank((identity.clone(), version, Box::new(tell))));
    }
}

const GONE: &str = "the server's storage has failed";

/// Such a player can still play. Only what they change is saved, so nothing of theirs is lost.
fn unread(trouble: String) -> StoredPlayer {
    StoredPlayer { trouble: Some(trouble), ..StoredPlayer::default() }
}

impl StorageThread {
    fn work(mut self, queue: &Receiver<Job>) -> Result<ArcadeDatabase, DatabaseError> {
        loop {
            let is_awaited =
                !(self.fetches.is_empty() && self.receipts.is_empty() && self.rankings.is_empty());
            let first = match queue.recv_timeout(if is_awaited { SAVE_GAP } else { ROUND }) {
                Err(RecvTimeoutError::Disconnected) => break,
                first => first.ok(),
            };
            first.into_iter().chain(queue.try_iter()).for_each(|job| self.accept(job));
            self.answer_fetches();
            if Instant::now() >= self.next_save {
                self.share();
                let trouble = self.save().err().map(|trouble| printable(&trouble.to_string()));
                // A leaderboard that cannot be read now stays as it is until it can.
                _ = self.refresh();
                self.give_receipts(trouble);
                self.give_ranks();
                self.next_save = Instant::now() + SAVE_GAP;
            }
        }
        self.database.set_patience(PATIENCE)?;
        self.save().map(|()| self.database)
    }

    fn accept(&mut self, job: Job) {
        let deadline = Instant::now() + PATIENCE;
        match job {
            Job::Rank(ranking) => {
                self.rankings.retain(|other| (&other.0, other.1) != (&ranking.0, ranking.1));
                self.rankings.push(ranking);
            }
            Job::Replay(id, deliver) => deliver(self.replay(id)),
            Job::Fetch(identity, reply) => self.fetches.push((deadline, identity, reply)),
            Job::Save(identity, changes, receipt) => {
                for change in changes.into_iter().filter(|change| change.is_kept_for(&identity)) {
                    change.join(self.unsaved.entry(identity.clone()).or_default());
                }
                match self.unsaved.contains_key(&identity) {
                    true => self.receipts.push((deadline, receipt)),
                    false => receipt(None),
                }
            }
        }
    }

    fn replay(&self, id: GameId) -> Result<Vec<u8>, String> {
        let unsaved = self.unsaved.values().flatten().find_map(|change| match change {
            Change::Game(game) if game.entry.id == id => game.replay.as_ref(),
            _ => None,
        });
        unsaved.map_or_else(
            || self.database.replay(id),
            |it| it.to_bytes().map_err(|error| error.to_string()),
        )
    }

    fn answer_fetches(&mut self) {
        // Once the file has proved to be locked, the others in this round need not wait to see so.
        let mut failure = None;
        for (deadline, identity, reply) in std::mem::take(&mut self.fetches) {
            if failure.is_some() && Instant::now() < deadline {
                self.fetches.push((deadline, identity, reply));
                continue;
            }
            let unsaved = self.unsaved.get(&identity).map_or(&[][..], Vec::as_slice);
            match self.database.stored_player(&identity, unsaved) {
                Ok(stored) => _ = reply.send(stored),
                Err(trouble) if Instant::now() < deadline => {
                    failure = Some(trouble);
                    self.fetches.push((deadline, identity, reply));
                }
                Err(trouble) => {
                    error!(%trouble, "cannot read a player's settings");
                    _ = reply.send(unread(printable(&trouble.to_string())));
                }
            }
        }
    }

    fn share(&mut self) {
        self.is_shared = self.is_shared || self.database.share().is_ok();
    }

    fn save(&mut self) -> Result<(), DatabaseError> {
        self.unsaved_ratings.extend(self.arcade.ratings.take_unsaved());
        if !self.unsaved_ratings.is_empty() {
            self.database.rate(&self.unsaved_ratings)?;
            (self.unsaved_ratings, self.version) = Default::default();
        }
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let all = || {
            let players = self.unsaved.iter();
            players.flat_map(|(identity, changes)| {
                changes.iter().map(move |change| (identity, change))
            })
        };
        self.database.change(all())?;
        if all()
            .any(|(_, change)| matches!(change, Change::Name(_) | Change::Keep(Entry::Score(_))))
        {
            self.version = None;
        }
        self.unsaved.clear();
        Ok(())
    }

    fn give_receipts(&mut self, trouble: Option<String>) {
        if trouble.is_none() && std::mem::take(&mut self.is_failing) {
            info!("everything is saved now");
        }
        let now = Instant::now();
        for (_, receipt) in self.receipts.extract_if(.., |due| trouble.is_none() || due.0 <= now) {
            if let Some(trouble) = &trouble
                && !std::mem::replace(&mut self.is_failing, true)
            {
                error!(trouble, "cannot save; will keep trying");
            }
            receipt(trouble.clone());
        }
    }

    /// A rank takes a reading of the whole list, so each round spends only so long on them.
    fn give_ranks(&mut self) {
        let start = Instant::now();
        if !self.unsaved.is_empty() && self.receipts.is_empty() {
            self.rankings.clear();
        }
        while self.unsaved.is_empty()
            && start.elapsed() < RANKING_TIME
            && let Some((identity, version, tell)) = self.rankings.pop()
        {
            if let Ok(Some(rank)) = self.database.rank(&identity, version) {
                tell(rank);
            }
        }
    }

    /// Reads the leaderboard and the bans again, if a change or the time has outdated them.
    fn refresh(&mut self) -> Result<(), DatabaseError> {
        let today = Day::of(epoch(Duration::ZERO));
        if std::mem::replace(&mut self.today, today) != today {
            self.version = None;
            self.database.drop_hidden_scores()?;
        }
        let has_ended = |ban: &Ban| ban.until.is_some_and(|until| until <= Timestamp::now());
        let version = Some(self.database.outside_version()?);
        if version != self.version || self.bans.borrow().iter().any(has_ended) {
            self.arcade.post(self.database.bulletin()?);
            let bans = self.database.bans()?;
            self.bans.send_if_modified(|old| std::mem::replace(old, bans.clone()) != bans);
            self.version = version;
        }
        Ok(())
    }
}
