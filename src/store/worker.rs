//! Does the disk's work on a thread of its own, so that no tick ever waits for it.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::database::{User, read_records, refile, write_entries, write_game};
use super::file::PATIENCE;
use super::home::{Home, NO_HOME};
use super::replays::ReplayFolder;
use super::settings::{SettingsEdit, write_settings};
use crate::document::printable;
use crate::profile::{Entry, GameId, GameState, News, Refiling, Settings};
use crate::replay::SavedGame;

/// How long the last try for entries that have already failed once waits for a lock.
const LAST_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub enum Job {
    Keep(Entry),
    KeepGame(Box<SavedGame>, User),
    Fetch(GameId),
    /// The settings before and after a change.
    Settings(Box<[Settings; 2]>),
}

#[derive(Debug)]
pub struct Store {
    jobs: Sender<Job>,
    worker: JoinHandle<Option<String>>,
}

impl Store {
    /// Starts by reading the records. `tell` hears of them, and of whatever goes wrong.
    pub fn open(
        home: Option<Home>,
        refilings: Vec<Refiling>,
        tell: impl Fn(News) + Send + 'static,
    ) -> Self {
        let (jobs, queue) = mpsc::channel();
        let worker = thread::spawn(move || {
            let home = home.as_ref();
            // A file that cannot be read is reported when there is a score to lose by it.
            let refresh = || {
                let path = &home?.database;
                let mut records = read_records(path).ok()?;
                for &refiling in refilings.iter().filter(|&&refiling| records.refile(refiling)) {
                    // If the file cannot be written now, they are moved by a later reading.
                    _ = refile(path, refiling);
                }
                tell(News::Records(records));
                Some(())
            };
            refresh();
            let (mut unsaved, mut edit) = (Vec::new(), SettingsEdit::default());
            let mut games = UnsavedGames::default();
            while let Ok(first) = queue.recv() {
                let mut wanted = Vec::new();
                let (waiting, mut is_edited) = (unsaved.len(), false);
                for job in std::iter::once(first).chain(queue.try_iter()) {
                    match job {
                        Job::Keep(entry) => unsaved.push(entry),
                        Job::KeepGame(game, user) => games.add(*game, user),
                        Job::Fetch(id) => wanted.push(id),
                        Job::Settings(change) => {
                            edit.extend(SettingsEdit::between(&change[0], &change[1]));
                            is_edited = true;
                        }
                    }
                }
                if is_edited && let Err(trouble) = save_settings(home, &mut edit) {
                    tell(News::Trouble(trouble));
                }
                let scores = (unsaved.len() > waiting).then(|| save(home, &mut unsaved, PATIENCE));
                // After the scores, since those decide which replays stay.
                // While a score is unsaved, that is the news.
                let game = games.save_new(home).filter(|_| unsaved.is_empty());
                match scores.into_iter().chain(game).reduce(Result::and) {
                    Some(Ok(())) => _ = refresh(),
                    Some(Err(trouble)) => tell(News::Trouble(trouble)),
                    None => {}
                }
                wanted.into_iter().for_each(|id| tell(News::Replay(id, games.read(home, id))));
            }
            let scores = save(home, &mut unsaved, LAST_PATIENCE);
            let results =
                [scores.and(games.save(home, LAST_PATIENCE)), save_settings(home, &mut edit)];
            results.into_iter().filter_map(Result::err).reduce(|all, next| all + "\n" + &next)
        });
        Self { jobs, worker }
    }

    pub fn send(&self, job: Job) {
        // The worker runs for as long as there is a sender.
        _ = self.jobs.send(job);
    }

    /// Waits for the work to be done. Gives a message if something could not be saved.
    pub fn close(self) -> Option<String> {
        drop(self.jobs);
        self.worker.join().unwrap_or_else(|_| Some("Score not saved: the store failed".into()))
    }
}

/// Entries that cannot be written stay in `unsaved`, to be tried again with the next.
fn save(home: Option<&Home>, unsaved: &mut Vec<Entry>, patience: Duration) -> Result<(), String> {
    if unsaved.is_empty() {
        return Ok(());
    }
    let what = if unsaved.iter().any(|entry| matches!(entry, Entry::Score(_))) {
        "Score"
    } else {
        "Progress"
    };
    let path = &home.ok_or_else(|| format!("{what} not saved: {NO_HOME}"))?.database;
    write_entries(path, unsaved, patience)
        .map_err(|error| printable(&format!("{what} not saved: {}: {error}", path.display())))?;
    unsaved.clear();
    Ok(())
}

/// The latest state of each game that is yet to be written.
#[derive(Debug, Default)]
struct UnsavedGames {
    games: Vec<(SavedGame, User)>,
    /// Whether one has come since the last try, and whether such a one has been left or finished.
    has_new: bool,
    has_ended: bool,
}

impl UnsavedGames {
    /// So many wait for a disk that does not work.
    const MOST: usize = 50;

    fn add(&mut self, game: SavedGame, user: User) {
        self.games.retain(|(other, _)| other.entry.id != game.entry.id);
        self.games.drain(..self.games.len().saturating_sub(Self::MOST - 1));
        self.has_new = true;
        self.has_ended |= game.entry.state != GameState::Running;
        self.games.push((game, user));
    }

    /// Gives nothing for a game that is still running, whose player is not to be troubled.
    fn save_new(&mut self, home: Option<&Home>) -> Option<Result<(), String>> {
        let has_ended = std::mem::take(&mut self.has_ended);
        let patience = if has_ended { PATIENCE } else { LAST_PATIENCE };
        std::mem::take(&mut self.has_new).then(|| self.save(home, patience)).filter(|_| has_ended)
    }

    fn save(&mut self, home: Option<&Home>, patience: Duration) -> Result<(), String> {
        while let Some((game, user)) = self.games.first() {
            let path = &home.ok_or_else(|| format!("Game not saved: {NO_HOME}"))?.database;
            write_game(path, game, *user, patience).map_err(|error| {
                printable(&format!("Game not saved: {}: {error}", path.display()))
            })?;
            self.games.remove(0);
        }
        Ok(())
    }

    fn read(&self, home: Option<&Home>, id: GameId) -> Result<Vec<u8>, String> {
        match self
            .games
            .iter()
            .find_map(|(game, _)| game.replay.as_ref().filter(|_| game.entry.id == id))
        {
            Some(replay) => replay.to_bytes().map_err(|error| error.to_string()),
            None => ReplayFolder::own(&home.ok_or(NO_HOME)?.database).read(id),
        }
    }
}

/// An edit that cannot be made is kept too, and is tried again with the next.
fn save_settings(home: Option<&Home>, edit: &mut SettingsEdit) -> Result<(), String> {
    if !edit.is_empty() {
        home.ok_or_else(|| NO_HOME.to_owned())
            .and_then(|home| write_settings(&home.settings, edit))
            .map_err(|cause| format!("Settings not saved: {cause}"))?;
        *edit = SettingsEdit::default();
    }
    Ok(())
}
