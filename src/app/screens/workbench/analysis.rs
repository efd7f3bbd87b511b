//! What is worked out about the table in the background: its faults, and its shots.

use std::sync::Arc;
use std::time::Duration;

use crate::app::context::Context;
use crate::editor::Job;
use crate::table::Table;
use crate::view::workbench::{Line, Tone};
use crate::workshop::{Fault, Report, ShotMap};

/// A check begins once the table has been left alone for this long.
const REST: Duration = Duration::from_millis(500);

/// A change that was made as a frame was drawn is followed up this much later.
const FRAME: Duration = Duration::from_millis(15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Progress {
    /// There is no table.
    #[default]
    Idle,
    DueAt(Duration),
    Percent(u32),
    Done,
    /// The table takes so much work that faults may have been missed.
    CutShort,
}

#[derive(Debug, Default)]
pub struct Analysis {
    /// The digest of the table that `progress` is about.
    digest: Option<u64>,
    progress: Progress,
    /// The latest that were found. They stay until a newer check has something to say.
    pub faults: Vec<Fault>,
    pub shows_shots: bool,
    /// The digest of the table whose shots were last asked for.
    mapped: Option<u64>,
    map: Option<ShotMap>,
}

impl Analysis {
    /// Asks for whatever is out of date. No check begins in the middle of a drag.
    pub fn follow(&mut self, table: Option<&Arc<Table>>, is_dragging: bool, cx: &mut Context) {
        let (digest, jobs) = (table.map(|table| table.digest), &mut cx.mailbox.jobs);
        if std::mem::replace(&mut self.digest, digest) != digest {
            if matches!(self.progress, Progress::Percent(_)) {
                jobs.push(Job::Check(None));
            }
            self.progress = table.map_or(Progress::Idle, |_| Progress::DueAt(cx.now + REST));
        }
        let Some(table) = table else { return };
        match self.progress {
            Progress::DueAt(_) if is_dragging => self.progress = Progress::DueAt(cx.now + REST),
            Progress::DueAt(due) if due <= cx.now => {
                jobs.push(Job::Check(Some(Arc::clone(table))));
                self.progress = Progress::Percent(0);
            }
            _ => {}
        }
        if self.shows_shots && self.mapped.replace(table.digest) != digest {
            jobs.push(Job::MapShots(Arc::clone(table)));
        }
    }

    /// When it next has something to ask for.
    pub fn deadline(&self, table: Option<&Arc<Table>>, now: Duration) -> Option<Duration> {
        match self.progress {
            _ if self.digest != table.map(|table| table.digest) => Some(now + FRAME),
            Progress::DueAt(due) => Some(due),
            _ => None,
        }
    }

    fn awaits(&self, digest: u64) -> bool {
        self.digest == Some(digest) && matches!(self.progress, Progress::Percent(_))
    }

    pub fn hear_progress(&mut self, digest: u64, percent: u32) {
        if self.awaits(digest) {
            self.progress = Progress::Percent(percent);
        }
    }

    /// A few games are too few to tell that a part is never hit.
    pub fn hear_glance(&mut self, digest: u64, mut report: Report) {
        if self.awaits(digest) {
            report.faults.retain(|fault| !matches!(fault, Fault::NeverHit { .. }));
            self.faults = report.faults;
        }
    }

    pub fn hear_report(&mut self, digest: u64, report: Report) {
        if self.awaits(digest) {
            self.progress = if report.is_partial { Progress::CutShort } else { Progress::Done };
            self.faults = report.faults;
        }
    }

    pub fn hear_map(&mut self, map: ShotMap) {
        self.map = Some(map);
    }

    /// The latest shot map, if it is wanted. It may be of the table as it was a moment ago.
    pub fn map(&self) -> Option<&ShotMap> {
        self.map.as_ref().filter(|_| self.shows_shots)
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.progress, Progress::Done | Progress::CutShort)
    }

    pub fn status(&self) -> Line {
        let found = match self.faults.len() {
            0 => String::new(),
            1 => ": 1 fault".into(),
            count => format!(": {count} faults"),
        };
        let checking = |done: String| {
            let tone = if found.is_empty() { Tone::Quiet } else { Tone::Bad };
            Line::new(format!("Checking{found}"), done).toned(tone)
        };
        match self.progress {
            Progress::Idle => Line::new("Does not load", "").toned(Tone::Bad),
            Progress::DueAt(_) => checking(String::new()),
            Progress::Percent(done) => checking(format!("{done}%")),
            _ if !found.is_empty() => {
                Line::new(format!("Check{found}"), "C lists").toned(Tone::Bad)
            }
            Progress::CutShort => Line::new("Check was cut short", "").toned(Tone::News),
            Progress::Done => Line::new("✓ Check: no faults", "").toned(Tone::Good),
        }
    }
}
