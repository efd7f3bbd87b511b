//! A timeline's recent events, for any number of readers. Each is reported once, even if a rewind
//! makes it happen again.

use std::collections::VecDeque;

use super::event::{Event, EventKind};

/// Events are kept for this many ticks. A reader that is further behind has missed its moment.
const KEPT_TICKS: u64 = 40;

/// How far one reader has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark(u64);

#[derive(Clone, Debug)]
struct Report {
    /// The timeline's tick, in which it happened.
    tick: u64,
    event: Event,
    /// Whether a rewind has undone it, and it has not happened again.
    is_undone: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Reports {
    published: VecDeque<Report>,
    /// How many were published before those.
    forgotten: u64,
    /// Verdicts that wait for their tick to be confirmed.
    held: VecDeque<Report>,
}

impl Reports {
    /// What follows a verdict in its tick comes of it, and waits with it.
    pub fn add(&mut self, tick: u64, event: Event, is_confirmed: bool) {
        let waits = event.kind.is_verdict() || self.held.back().is_some_and(|it| it.tick == tick);
        let report = Report { tick, event, is_undone: false };
        if waits && !is_confirmed { self.held.push_back(report) } else { self.publish(report) }
    }

    fn publish(&mut self, report: Report) {
        let is_same = |it: &&mut Report| it.is_undone && it.event.kind == report.event.kind;
        match self.published.iter_mut().find(is_same) {
            Some(earlier) => (earlier.tick, earlier.is_undone) = (report.tick, false),
            None => self.published.push_back(report),
        }
    }

    /// The tick of the first unconfirmed verdict that a scene would give away. The loss of one
    /// ball among several changes nothing but that ball.
    pub fn first_secret(&self) -> Option<u64> {
        let shows =
            |kind: &EventKind| kind.is_verdict() && *kind != EventKind::BallLost { is_last: false };
        self.held.iter().find(|report| shows(&report.event.kind)).map(|report| report.tick)
    }

    /// Undoes what happened from `tick` on.
    pub fn rewind(&mut self, tick: u64) {
        self.held.retain(|report| report.tick < tick);
        for report in &mut self.published {
            report.is_undone |= report.tick >= tick;
        }
    }

    /// Publishes the verdicts before `tick`, which can no longer be undone.
    pub fn confirm(&mut self, tick: u64) {
        while let Some(report) = self.held.pop_front_if(|report| report.tick < tick) {
            self.publish(report);
        }
    }

    /// Forgets what is old by `tick`.
    pub fn age(&mut self, tick: u64) {
        while self.published.pop_front_if(|report| report.tick + KEPT_TICKS < tick).is_some() {
            self.forgotten += 1;
        }
    }

    /// Where the next event will be.
    pub fn end(&self) -> Bookmark {
        Bookmark(self.forgotten + self.published.len() as u64)
    }

    /// The events after a bookmark, which is moved past them.
    pub fn read(&self, bookmark: &mut Bookmark) -> impl Iterator<Item = &Event> + use<'_> {
        let start = std::mem::replace(bookmark, self.end()).0.saturating_sub(self.forgotten);
        self.published.iter().skip(start as usize).map(|report| &report.event)
    }
}
