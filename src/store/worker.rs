//! Does the disk's work on a thread of its own, so that no tick ever waits for it.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::database::{PATIENCE, read_records, refile, write_entries};
use super::home::Home;
use super::settings::{SettingsEdit, write_settings};
use crate::document::printable;
use crate::profile::{Entry, News, Refiling, Settings};

/// How long the last try for entries that have already failed once waits for a lock.
const LAST_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub enum Job {
    Keep(Entry),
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
            while let Ok(first) = queue.recv() {
                let (waiting, mut is_edited) = (unsaved.len(), false);
                for job in std::iter::once(first).chain(queue.try_iter()) {
                    match job {
                        Job::Keep(entry) => unsaved.push(entry),
                        Job::Settings(change) => {
                            edit.extend(SettingsEdit::between(&change[0], &change[1]));
                            is_edited = true;
                        }
                    }
                }
                if is_edited && let Err(trouble) = save_settings(home, &mut edit) {
                    tell(News::Trouble(trouble));
                }
                if unsaved.len() > waiting {
                    match save(home, &mut unsaved, PATIENCE) {
                        Ok(()) => _ = refresh(),
                        Err(trouble) => tell(News::Trouble(trouble)),
                    }
                }
            }
            let results = [save(home, &mut unsaved, LAST_PATIENCE), save_settings(home, &mut edit)];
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

const NO_HOME: &str = "there is no home folder; set CAROM_HOME";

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
