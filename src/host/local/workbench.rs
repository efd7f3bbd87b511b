//! The threads behind the workbench: one has its file, one checks the table, and one maps its shots.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::message::Message;
use crate::editor::{Job, Reply};
use crate::host::threads::Threads;
use crate::store::EditedFile;
use crate::table::Table;
use crate::workshop::{self, Plan, USUAL_GAMES};

/// How often the file is looked at.
const LOOK_INTERVAL: Duration = Duration::from_millis(150);

/// So many games find most leaks and stuck places, and do so in a moment.
const FIRST_GAMES: u32 = 3;

pub struct Workers {
    disk: Sender<Job>,
    disk_thread: JoinHandle<EditedFile>,
    /// Each table goes with the number of its request. A check stops once there is a later one.
    checks: Sender<(Arc<Table>, u64)>,
    latest_check: Arc<AtomicU64>,
    maps: Sender<Arc<Table>>,
}

impl Workers {
    pub fn start(file: EditedFile, messages: &SyncSender<Message>) -> Self {
        let replier = || {
            let messages = messages.clone();
            move |reply| _ = messages.send(Message::Workbench(reply))
        };
        let ((disk, jobs), reply) = (mpsc::channel(), replier());
        let disk_thread = thread::spawn(move || tend_file(file, &jobs, reply));
        let latest_check = Arc::new(AtomicU64::new(0));
        let (latest, reply) = (Arc::clone(&latest_check), replier());
        let checks = work_on_latest(move |(table, number)| {
            check(&table, || latest.load(Ordering::Relaxed) == number, &reply);
        });
        let reply = replier();
        let maps =
            work_on_latest(move |table| reply(Reply::Mapped(workshop::shot_map(&table).into())));
        Self { disk, disk_thread, checks, latest_check, maps }
    }

    /// Each thread runs for as long as there is a sender, so no job is lost.
    pub fn take(&self, job: Job) {
        match job {
            Job::Check(table) => {
                let number = self.latest_check.fetch_add(1, Ordering::Relaxed) + 1;
                table.into_iter().for_each(|table| _ = self.checks.send((table, number)));
            }
            Job::MapShots(table) => _ = self.maps.send(table),
            Job::Save { .. } | Job::KeepCopy(..) => _ = self.disk.send(job),
        }
    }

    /// Waits for what is being written, and then does the `last` jobs. Says where any work that was
    /// not saved has been put.
    pub fn close(self, last: Vec<Job>) -> Option<String> {
        drop(self.disk);
        let (mut file, mut words) = (self.disk_thread.join().ok()?, None);
        for job in last {
            match job {
                Job::Save { bytes, expected } => _ = file.save(bytes, &expected),
                Job::KeepCopy(owner, bytes) if !file.holds(&bytes) => {
                    words = Some(match file.keep_copy(owner, &bytes) {
                        Ok(name) => format!("Your unsaved work is in {name}"),
                        Err(cause) => {
                            format!("error: your unsaved work could not be kept: {cause}")
                        }
                    });
                }
                _ => {}
            }
        }
        words
    }
}

/// Looks and writes are on one thread, so the workbench hears of them in their true order.
fn tend_file(mut file: EditedFile, jobs: &Receiver<Job>, reply: impl Fn(Reply)) -> EditedFile {
    loop {
        match jobs.recv_timeout(LOOK_INTERVAL) {
            Ok(Job::Save { bytes, expected }) => {
                file.save(bytes, &expected).into_iter().for_each(&reply)
            }
            Ok(Job::KeepCopy(owner, bytes)) => {
                reply(Reply::Copied(owner, file.keep_copy(owner, &bytes)))
            }
            Ok(_) | Err(RecvTimeoutError::Timeout) => file.look().into_iter().for_each(&reply),
            Err(RecvTimeoutError::Disconnected) => return file,
        }
    }
}

/// Starts a thread that passes over any request which a newer one has overtaken.
fn work_on_latest<T: Send + 'static>(work: impl Fn(T) + Send + 'static) -> Sender<T> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(request) = requests.recv() {
            work(requests.try_iter().last().unwrap_or(request));
        }
    });
    sender
}

/// A glance, and then just what `carom check` does.
fn check(table: &Arc<Table>, is_wanted: impl Fn() -> bool + Sync, reply: &(impl Fn(Reply) + Sync)) {
    let played = AtomicU32::new(0);
    let progress = || {
        if !is_wanted() {
            return ControlFlow::Break(());
        }
        let played = played.fetch_add(1, Ordering::Relaxed) + 1;
        reply(Reply::Checking(table.digest, 99 * played / (FIRST_GAMES + USUAL_GAMES)));
        ControlFlow::Continue(())
    };
    let threads = Threads { spare: 1, progress: &progress };
    let report = |games| {
        let plan = Plan { games, weighs_balance: false };
        is_wanted().then(|| workshop::check(table, plan, &threads).into()).filter(|_| is_wanted())
    };
    report(FIRST_GAMES).into_iter().for_each(|it| reply(Reply::Glanced(table.digest, it)));
    report(USUAL_GAMES).into_iter().for_each(|it| reply(Reply::Checked(table.digest, it)));
}
