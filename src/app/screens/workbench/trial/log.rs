//! What has happened in a trial, in the words of the table's file.

use std::collections::VecDeque;

use crate::document::grouped;
use crate::game::{Event, EventKind};
use crate::physics::DT;
use crate::table::{GoalEvent, GroupId, PartId, Table, Trigger};
use crate::view::call_word;
use crate::view::workbench::{Line, Tone};

/// Past this many entries the oldest are forgotten.
const MOST_ENTRIES: usize = 500;

#[derive(Debug)]
struct Entry {
    /// How many ticks had run once it had happened.
    tick: u64,
    words: String,
    points: u64,
    tone: Tone,
}

#[derive(Debug, Default)]
pub struct Log(VecDeque<Entry>);

impl Log {
    /// Takes an event from a game that has now run so many `ticks`.
    pub fn note(&mut self, table: &Table, event: &Event, ticks: u64) {
        let tick = ticks.min(event.tick + 1);
        let (words, points, tone) = match (&event.kind, self.0.back_mut()) {
            // Points go beside whatever has just earned them.
            (&EventKind::Scored { points, .. }, Some(last)) if last.tick == tick => {
                return last.points = last.points.saturating_add(points);
            }
            (&EventKind::Scored { points, .. }, _) => ("score".into(), points, Tone::Plain),
            (kind, _) => match describe(table, kind) {
                Some((words, tone)) => (words, 0, tone),
                None => return,
            },
        };
        self.0.push_back(Entry { tick, words, points, tone });
        self.0.drain(..self.0.len().saturating_sub(MOST_ENTRIES));
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.0.retain(|entry| entry.tick <= tick);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn words(&self, index: usize) -> &str {
        self.0.get(index).map_or("", |entry| &entry.words)
    }

    pub fn lines(&self) -> Vec<Line> {
        let line = |Entry { tick, words, points, tone }: &Entry| {
            let points =
                if *points == 0 { String::new() } else { format!("+{}", grouped(*points)) };
            Line::new(format!("{:4.1} {words}", *tick as f64 * DT), points).toned(*tone)
        };
        self.0.iter().map(line).collect()
    }
}

fn describe(table: &Table, kind: &EventKind) -> Option<(String, Tone)> {
    let book = &table.rulebook;
    let plain = |words: &str| (words.to_owned(), Tone::Plain);
    Some(match *kind {
        EventKind::Fired(rule) => {
            let rule = book.rule(rule);
            let when = rule.when.first().map_or("pick".into(), |&when| trigger(table, when));
            (format!("rule {}: {when}", rule.line), Tone::News)
        }
        EventKind::Counted(counter, value) => {
            (format!("{} = {}", book.counters[counter.0].name, grouped(value)), Tone::Quiet)
        }
        EventKind::GoalBegan(goal) => {
            (trigger(table, Trigger::Goal(goal, GoalEvent::Begin)), Tone::Good)
        }
        EventKind::GoalEnded(goal, how) => {
            (trigger(table, Trigger::Goal(goal, how.unwrap_or(GoalEvent::End))), Tone::Good)
        }
        EventKind::Runaway(line) => (format!("rule {line} was cut short"), Tone::Bad),
        // No rule can wait for a plain wall.
        EventKind::Hit(part) if table.part(part).group.is_none() && table.part(part).score == 0 => {
            return None;
        }
        EventKind::Hit(part) => plain(&format!("hit {}", part_name(table, part))),
        EventKind::Ejected(part) => plain(&format!("out of {}", part_name(table, part))),
        EventKind::BankCompleted(bank) => plain(&trigger(table, Trigger::Complete(bank))),
        EventKind::Awarded { ref words, .. } | EventKind::Said(ref words) => {
            plain(&format!("\"{words}\""))
        }
        EventKind::Launched => plain("launch"),
        EventKind::BallLost { is_last: true } => plain("drain"),
        EventKind::BallLost { .. } => plain("a ball is lost"),
        EventKind::BallSaved => plain("ball saved"),
        EventKind::BallSearch => ("ball search".into(), Tone::Bad),
        EventKind::NextTurn { ball, .. } => plain(&format!("ball {ball}")),
        EventKind::ExtraBall => plain("extra ball"),
        EventKind::Multiball => plain("multiball"),
        EventKind::Tilted => ("tilt".into(), Tone::Bad),
        EventKind::Thrown => plain("thrown"),
        EventKind::Struck { shot, .. } => plain(&format!("{shot:?}").to_lowercase()),
        EventKind::Called { call, .. } => (call_word(call).to_lowercase(), Tone::News),
        EventKind::GameOver => plain("game over"),
        _ => return None,
    })
}

fn group_name(table: &Table, group: GroupId) -> &str {
    table.groups[group.0].name.as_deref().unwrap_or("a bank")
}

/// What a rule would call it, or else its kind and its line.
fn part_name(table: &Table, part: PartId) -> String {
    let part = table.part(part);
    let name = part.own_group.or(part.group).and_then(|it| table.groups[it.0].name.clone());
    name.unwrap_or_else(|| format!("{} {}", part.element, part.line))
}

fn trigger(table: &Table, trigger: Trigger) -> String {
    let book = &table.rulebook;
    let (word, name) = match trigger {
        Trigger::Game => return "game".into(),
        Trigger::Ball => return "ball".into(),
        Trigger::Launch => return "launch".into(),
        Trigger::Drain => return "drain".into(),
        Trigger::Single => return "single".into(),
        Trigger::Hit(group) => ("hit", group_name(table, group)),
        Trigger::Complete(group) => ("complete", group_name(table, group)),
        Trigger::Change(counter) => ("change", &*book.counters[counter.0].name),
        Trigger::Timeout(timer) => ("timeout", &*book.timers[timer.0].name),
        Trigger::Press(button) => ("press", button.name()),
        Trigger::Goal(goal, event) => {
            let word = match event {
                GoalEvent::Begin => "begin",
                GoalEvent::Each => "each",
                GoalEvent::Won => "won",
                GoalEvent::Timeout => "timeout",
                GoalEvent::End => "end",
            };
            (word, &*book.goals[goal.0].name)
        }
    };
    format!("{word} {name}")
}
