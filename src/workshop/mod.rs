//! Finds what is wrong with a table by playing it.

mod games;
mod probes;

#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use glam::DVec2;

pub use games::{Record, Style, median};

use crate::pinball::Pinball;
use crate::table::{Action, GoalId, Mode, Part, PartKind, Table};

/// What `carom new` writes.
pub const STARTER: &str = include_str!("starter.toml");

/// Shots from places that a ball has been, for each game that is played.
const PROBES_PER_GAME: u32 = 40;

/// Places this many ball diameters apart are reported as one.
const SAME_PLACE: f64 = 3.0;

/// Something wrong with a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// So many balls left by the side or the top, near here.
    Leak(DVec2, u32),
    Sticks(DVec2, u32),
    NeverHit {
        element: &'static str,
        line: usize,
        at: DVec2,
    },
    Endless {
        line: usize,
    },
    NeverStarted {
        goal: String,
        line: usize,
    },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |at: &DVec2| format!("({:.0}, {:.0})", at.x, at.y);
        match self {
            Self::Leak(at, count) => {
                write!(f, "leak: a ball leaves the table at {} ({count} seen)", place(at))
            }
            Self::Sticks(at, count) => {
                write!(f, "stuck: a ball comes to rest at {} ({count} seen)", place(at))
            }
            Self::NeverHit { element, line, at } => {
                write!(f, "never hit: the {element} at {}, on line {line}", place(at))
            }
            Self::Endless { line } => write!(
                f,
                "endless: the rule on line {line} is in a loop of rules that trigger each other"
            ),
            Self::NeverStarted { goal, line } => {
                write!(f, "never started: nothing starts the goal `{goal}`, on line {line}")
            }
        }
    }
}

/// What play has shown so far.
#[derive(Clone, Debug)]
struct Findings {
    leaks: Vec<DVec2>,
    sticks: Vec<DVec2>,
    runaways: Vec<usize>,
    /// For each part.
    hits: Vec<u32>,
    /// Places on the floor that a ball has been, and the fastest that it went.
    visited: Vec<DVec2>,
    top_speed: f64,
}

impl Findings {
    /// Notes where a ball left the table. Once it is below the flippers it has drained, by
    /// whichever edge it then leaves.
    fn lose(&mut self, table: &Table, at: DVec2) {
        let drained = table.mode == Mode::Pinball && at.y > games::flipper_line(table);
        if !drained {
            self.leaks.push(at.clamp(DVec2::ZERO, table.size));
        }
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub faults: Vec<Fault>,
    /// For a pinball table: the record of aimed play, and of mashing both flippers.
    pub play: Option<[Record; 2]>,
    /// Parts that only a rule can bring into play, and that these games never hit.
    pub unreached: Vec<Fault>,
}

/// Play-tests a table over `games` seeded games, calling `progress` after each.
pub fn check(table: &Arc<Table>, games: u32, mut progress: impl FnMut()) -> Report {
    let (leaks, sticks, hits, visited) =
        (Vec::new(), Vec::new(), vec![0; table.parts.len()], vec![table.ball.position]);
    let mut findings =
        Findings { leaks, sticks, runaways: Vec::new(), hits, visited, top_speed: 0.0 };
    let is_pinball = table.mode == Mode::Pinball;
    let mut play = is_pinball.then(|| [Record::new(table), Record::new(table)]);
    for seed in 0..u64::from(games) {
        for (record, style) in play.iter_mut().flatten().zip([Style::AIMED, Style::Mashing]) {
            games::play(table, seed, style, record, &mut findings);
        }
        probes::shoot(table, seed, PROBES_PER_GAME, &mut findings);
        progress();
    }
    if is_pinball {
        findings.runaways.extend(
            table.rulebook.rules.iter().filter_map(|rule| Pinball::provoke(table, rule.when)),
        );
    }
    findings.runaways.sort_unstable();
    findings.runaways.dedup();

    let gap = SAME_PLACE * table.ball_size();
    let mut faults: Vec<Fault> =
        clusters(&findings.leaks, gap).map(|(at, count)| Fault::Leak(at, count)).collect();
    faults.extend(clusters(&findings.sticks, gap).map(|(at, count)| Fault::Sticks(at, count)));
    let missed = |waits: bool| {
        let parts = table.parts.iter().zip(&findings.hits);
        parts
            .filter(move |&(part, &hits)| {
                hits == 0 && is_meant_to_be_hit(table, part) && waits_for_a_rule(part) == waits
            })
            .map(|(part, _)| Fault::NeverHit {
                element: part.element,
                line: part.line,
                at: part.center,
            })
    };
    faults.extend(missed(false));
    faults.extend(findings.runaways.iter().map(|&line| Fault::Endless { line }));
    let is_started = |id| {
        table.rulebook.rules.iter().any(|rule| rule.actions.contains(&Action::Start(GoalId(id))))
    };
    let idle = table.rulebook.goals.iter().enumerate().filter(|&(id, _)| !is_started(id));
    faults.extend(
        idle.map(|(_, goal)| Fault::NeverStarted { goal: goal.name.clone(), line: goal.line }),
    );
    Report { faults, play, unreached: missed(true).filter(|_| is_pinball).collect() }
}

fn is_meant_to_be_hit(table: &Table, part: &Part) -> bool {
    match part.kind {
        PartKind::Wall
        | PartKind::Post
        | PartKind::Gate
        | PartKind::Lamp { .. }
        | PartKind::Art => false,
        PartKind::Bumper | PartKind::Slingshot | PartKind::Rotor { .. } => true,
        _ => table.mode == Mode::Pinball,
    }
}

fn waits_for_a_rule(part: &Part) -> bool {
    !part.on || matches!(part.kind, PartKind::Kickback { .. })
}

/// One of each bunch of places, with the size of its bunch, largest first.
fn clusters(places: &[DVec2], gap: f64) -> impl Iterator<Item = (DVec2, u32)> {
    /// A missing wall leaks all along its length; a few places are enough to find it.
    const MOST: usize = 8;
    let mut bunches: Vec<(DVec2, u32)> = Vec::new();
    for &place in places {
        match bunches.iter_mut().find(|bunch| bunch.0.distance(place) < gap) {
            Some(bunch) => bunch.1 += 1,
            None => bunches.push((place, 1)),
        }
    }
    bunches.sort_by_key(|bunch| std::cmp::Reverse(bunch.1));
    bunches.into_iter().take(MOST)
}
