//! What play has shown of a table, and the faults that follow from it.

use std::cmp::Reverse;

use glam::DVec2;

use super::fault::{Fault, Spot, rounded};
use crate::physics::Force;
use crate::table::{Mode, Part, PartKind, Table};

/// Places this many ball diameters apart are reported as one.
const SAME_PLACE: f64 = 3.0;

/// Once one play-test has been cut short, the rest get one part in so many of the usual effort.
const HASTE: u64 = 4;

/// A missing wall leaks all along its length; a few places are enough to find it.
const MOST_SPOTS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    leaks: Vec<DVec2>,
    pub sticks: Vec<DVec2>,
    pub traps: Vec<DVec2>,
    /// The lines of rules that were cut short.
    pub runaways: Vec<usize>,
    /// For each part.
    pub hits: Vec<u32>,
    /// Places on the floor that a ball has been, and the fastest that it went.
    pub visited: Vec<DVec2>,
    pub top_speed: f64,
    /// The work that the play-tests have taken, and whether any was cut short to save more.
    pub effort: u64,
    pub is_partial: bool,
    /// The effort at which one play-test is cut short.
    most_effort: u64,
}

impl Findings {
    pub fn new(table: &Table, most_effort: u64) -> Self {
        let (hits, visited) = (vec![0; table.parts.len()], vec![table.ball.position]);
        Self { hits, visited, most_effort, ..Self::default() }
    }

    /// Empty findings for a play-test that is to be added to these.
    pub fn fresh(&self, table: &Table) -> Self {
        Self { is_partial: self.is_partial, ..Self::new(table, self.most_effort) }
    }

    pub fn add(&mut self, other: Self) {
        self.leaks.extend(other.leaks);
        self.sticks.extend(other.sticks);
        self.traps.extend(other.traps);
        self.runaways.extend(other.runaways);
        self.hits.iter_mut().zip(other.hits).for_each(|(hits, more)| *hits += more);
        self.effort += other.effort;
        self.is_partial |= other.is_partial;
    }

    /// The total effort at which a play-test that starts now is cut short.
    pub fn deadline(&self) -> u64 {
        self.effort + self.most_effort / if self.is_partial { HASTE } else { 1 }
    }

    /// Whether a play-test must be cut short, which is noted.
    pub fn is_past(&mut self, deadline: u64) -> bool {
        self.is_partial |= self.effort > deadline;
        self.effort > deadline
    }

    /// Notes where a ball left the table. Once it is below the flippers it has drained, by
    /// whichever edge it then leaves.
    pub fn lose(&mut self, table: &Table, at: DVec2) {
        let drained = table.mode == Mode::Pinball && at.y > flipper_line(table);
        if !drained {
            self.leaks.push(at.clamp(DVec2::ZERO, table.size));
        }
    }

    /// Where balls leaked, stuck or were trapped.
    pub fn mishaps(&self, table: &Table) -> Vec<Fault> {
        let gap = SAME_PLACE * table.ball_size();
        let mut faults: Vec<Fault> = spots(table, &self.leaks, gap).map(Fault::Leak).collect();
        let mut sticks = self.sticks.clone();
        // A field is one fault, however wide it is.
        for part in &table.parts {
            let held: Vec<DVec2> = sticks.extract_if(.., |at| holds_up(table, part, *at)).collect();
            let (element, line) = (part.element, part.line);
            faults.extend(spots(table, &held, f64::INFINITY).map(|spot| Fault::Held {
                spot,
                element,
                line,
            }));
        }
        faults.extend(spots(table, &sticks, gap).map(Fault::Stuck));
        faults.extend(spots(table, &self.traps, gap).map(Fault::Trapped));
        faults
    }

    /// The parts that are there to be hit, and never were.
    pub fn missed<'t>(&self, table: &'t Table) -> impl Iterator<Item = &'t Part> {
        let unhit = table.each_part().filter(|(id, _)| self.hits[id.0] == 0);
        let mut is_exit = vec![false; table.parts.len()];
        for part in &table.parts {
            if let PartKind::Saucer { subway: Some(exit), .. } = part.kind {
                is_exit[exit.0] = true;
            }
        }
        // A subway's exit need never catch a ball.
        let unhit = unhit.filter(move |(id, _)| !is_exit[id.0]);
        unhit.map(|(_, part)| part).filter(|part| is_meant_to_be_hit(table, part))
    }
}

/// Whether `part` is a field that can keep a ball from falling at a place. A ball that a wind holds
/// up bobs in and out of its top edge, so a place within a diameter counts.
fn holds_up(table: &Table, part: &Part, at: DVec2) -> bool {
    let PartKind::Field { field, .. } = part.kind else { return false };
    let (margin, gravity) = (table.ball_size(), table.world.medium().gravity);
    match table.world.fields()[field.0].force {
        Force::Wind { region, acceleration } => {
            -acceleration.y > gravity && region.grown(margin).contains(at)
        }
        Force::Magnet { region, strength, .. } => {
            strength.abs() > gravity && at.distance(region.center) <= region.radius + margin
        }
    }
}

fn is_meant_to_be_hit(table: &Table, part: &Part) -> bool {
    match part.kind {
        PartKind::Wall
        | PartKind::Post
        | PartKind::Gate
        | PartKind::Diverter { .. }
        | PartKind::Lamp { .. }
        | PartKind::Art => false,
        PartKind::Bumper | PartKind::Slingshot | PartKind::Rotor { .. } => true,
        _ => table.mode == Mode::Pinball,
    }
}

/// One spot for each bunch of places that are less than `gap` from its first, commonest first.
fn spots(table: &Table, places: &[DVec2], gap: f64) -> impl Iterator<Item = Spot> {
    let mut spots: Vec<Spot> = Vec::new();
    for &at in places {
        match spots.iter_mut().find(|spot| spot.at.distance(at) < gap) {
            Some(spot) => spot.count += 1,
            None => spots.push(Spot { at, count: 1 }),
        }
    }
    spots.sort_by_key(|spot| Reverse(spot.count));
    spots.into_iter().take(MOST_SPOTS).map(|spot| Spot { at: rounded(table, spot.at), ..spot })
}

/// The y of the lowest flipper's pivot, or else of the bottom edge.
pub fn flipper_line(table: &Table) -> f64 {
    table
        .flippers
        .iter()
        .map(|&id| table.part(id).center.y)
        .reduce(f64::max)
        .unwrap_or(table.size.y)
}
