//! Whole games by a computer player, and the figures that they yield.

use std::sync::Arc;

use super::fault::LONGEST_ABSENCE;
use super::findings::{Findings, flipper_line};
use crate::game::pinball::{Autopilot, Control, Pinball, Plunge};
use crate::game::{Event, EventKind, Random};
use crate::physics::{Ball, DT, Layer, Sixteenth, TICK_RATE};
use crate::table::{PartId, PartKind, Side, Table};

/// The standard deviation of a practised person's timing, in seconds.
pub const TIMING_ERROR: f64 = 0.03;

/// And of a middling player's.
pub const MIDDLING_ERROR: f64 = 0.06;

/// A game is cut short after a quarter of an hour, in ticks.
const LONGEST_GAME: u64 = 15 * 60 * TICK_RATE as u64;

/// So is one on a table where the ball has stuck this often.
const MOST_SEARCHES: u32 = 8;

/// The autopilot's effort counts for one part in so many. It is most of an ordinary game's, so it
/// would otherwise leave too much room for a table whose own ticks are slow.
const SEARCH_DISCOUNT: u64 = 4;

/// Ticks between two of the places that are kept to shoot from.
const VISIT_TICKS: u64 = 47;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style<'a> {
    /// The autopilot, with this error in its timing.
    Aimed(f64),
    /// The autopilot with a person's [`TIMING_ERROR`], aiming only ever at these parts.
    Repeating(&'a [PartId]),
    /// Both flippers about four times a second, without looking.
    Mashing,
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub scores: Vec<f64>,
    /// From each turn's launch to its end, in seconds.
    pub ball_times: Vec<f64>,
    /// Turns in which no flipper touched a ball, saved balls included.
    pub untouched: u32,
    pub searches: u32,
    /// Games that had a multiball.
    pub multiballs: u32,
    /// Balls lost by each [`Drain`], in its order.
    pub drains: [u32; 3],
    /// One for each goal.
    pub goals: Vec<GoalRecord>,
}

/// In how many games a goal began, and in how many it was won.
#[derive(Clone, Copy, Debug, Default)]
pub struct GoalRecord {
    pub began: u32,
    pub won: u32,
}

/// Where a ball passes the flippers.
#[derive(Clone, Copy, Debug)]
enum Drain {
    Left,
    Middle,
    Right,
}

impl Record {
    pub(super) fn new(table: &Table) -> Self {
        Self { goals: vec![GoalRecord::default(); table.rulebook.goals.len()], ..Self::default() }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.scores.extend(other.scores);
        self.ball_times.extend(other.ball_times);
        self.untouched += other.untouched;
        self.searches += other.searches;
        self.multiballs += other.multiballs;
        self.drains.iter_mut().zip(other.drains).for_each(|(count, more)| *count += more);
        for (goal, more) in self.goals.iter_mut().zip(other.goals) {
            goal.began += more.began;
            goal.won += more.won;
        }
    }
}

pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or(0.0)
}

fn drain_at(table: &Table, x: f64) -> Drain {
    let line = flipper_line(table) - 2.0 * table.ball_size();
    let pivots =
        || table.flippers.iter().map(|&id| table.part(id).center).filter(|pivot| pivot.y > line);
    match (pivots().any(|pivot| pivot.x < x), pivots().any(|pivot| pivot.x > x)) {
        (false, true) => Drain::Left,
        (true, false) => Drain::Right,
        _ => Drain::Middle,
    }
}

struct Masher {
    rng: Random,
    down: bool,
    /// The tick at which the buttons next change.
    due: u64,
}

impl Masher {
    fn play(&mut self, game: &mut Pinball) {
        let tick = game.stage().tick;
        if tick >= self.due {
            self.due = tick + self.rng.within(5..11);
            self.down = !self.down;
            for side in Side::BOTH {
                game.control(Sixteenth::FIRST, Control::Flipper { side, down: self.down });
            }
        }
        let fires = !game.awaits_launch() || self.rng.one_in(50);
        let plunge = if fires { Plunge::Release } else { Plunge::Pull };
        game.control(Sixteenth::FIRST, Control::Plunger(plunge));
    }
}

/// Plays one game, and adds it to `record` and `findings`.
pub(super) fn play(
    table: &Arc<Table>,
    seed: u64,
    style: Style<'_>,
    record: &mut Record,
    findings: &mut Findings,
) {
    let mut game = Pinball::usual(table, seed, &[]);
    let mut autopilot = match style {
        Style::Aimed(timing_error) => Autopilot::new(!seed, timing_error),
        Style::Repeating(parts) => Autopilot::new(!seed, TIMING_ERROR).aiming_only_at(parts),
        Style::Mashing => Autopilot::new(!seed, TIMING_ERROR),
    };
    let mut masher = Masher { rng: Random::new(!seed), down: false, due: 0 };
    let (before, deadline) = (findings.effort, findings.deadline());
    let mut observer = Observer::new(&game, record, findings);
    while !game.is_over() && game.stage().tick < LONGEST_GAME && !observer.has_seen_enough(&game) {
        match style {
            Style::Aimed(_) | Style::Repeating(_) => autopilot.play(&mut game),
            Style::Mashing => masher.play(&mut game),
        }
        game.tick();
        observer.watch(&game);
        game.take_events().for_each(|event| observer.note(table, &event));
        observer.findings.effort = before + game.effort() + autopilot.effort() / SEARCH_DISCOUNT;
        if observer.findings.is_past(deadline) {
            break;
        }
    }
    observer.finish(&game);
}

/// Takes notes on one game.
struct Observer<'a> {
    record: &'a mut Record,
    findings: &'a mut Findings,
    flipper_line: f64,
    /// The tick at which this turn's ball got into play, and whether a flipper has touched it.
    launched: Option<u64>,
    touched: bool,
    /// The last tick at which a ball was launched, flipped, lost or searched for.
    last_seen: u64,
    /// Where a ball last passed the flippers.
    drain: Drain,
    searches: u32,
    had_multiball: bool,
    /// For each goal.
    began: Vec<bool>,
}

impl<'a> Observer<'a> {
    fn new(game: &Pinball, record: &'a mut Record, findings: &'a mut Findings) -> Self {
        let table = &game.stage().table;
        let began = vec![false; record.goals.len()];
        Self {
            record,
            findings,
            flipper_line: flipper_line(table),
            launched: table.plunger.is_none().then_some(0),
            touched: false,
            last_seen: 0,
            drain: Drain::Middle,
            searches: 0,
            had_multiball: false,
            began,
        }
    }

    fn is_trapped(&self, game: &Pinball) -> bool {
        let absence = game.stage().tick - self.last_seen;
        self.launched.is_some() && absence >= LONGEST_ABSENCE * u64::from(TICK_RATE)
    }

    fn has_seen_enough(&self, game: &Pinball) -> bool {
        self.searches >= MOST_SEARCHES || self.is_trapped(game)
    }

    /// Notes the tick that has just run.
    fn watch(&mut self, game: &Pinball) {
        let (table, tick) = (&*game.stage().table, game.stage().tick);
        for ball in game.live_balls() {
            self.follow(table, ball, tick);
        }
        let contacts = game.stage().world.contacts().iter();
        let mut owners = contacts.filter_map(|contact| table.owner(contact.with));
        if owners.any(|part| matches!(table.part(part).kind, PartKind::Flipper { .. })) {
            self.touched = true;
            self.last_seen = tick;
        }
    }

    fn follow(&mut self, table: &Table, ball: &Ball, tick: u64) {
        self.findings.top_speed = self.findings.top_speed.max(ball.velocity.length());
        let (at, line) = (ball.position, self.flipper_line);
        let is_in_lane =
            table.plunger.is_some() && (at.x - table.ball.position.x).abs() < table.ball_size();
        if is_in_lane || ball.layer != Layer::Floor {
            return;
        }
        if (line..line + ball.velocity.y * DT * 1.5).contains(&at.y) {
            self.drain = drain_at(table, at.x);
        }
        if tick.is_multiple_of(VISIT_TICKS) && at.y < line {
            self.findings.visited.push(at);
        }
    }

    fn note(&mut self, table: &Table, &Event { tick, place, ref kind, .. }: &Event) {
        match *kind {
            EventKind::Launched => {
                self.launched.get_or_insert(tick);
                self.last_seen = tick;
            }
            EventKind::Hit(part) => self.findings.hits[part.0] += 1,
            EventKind::BallLost { .. } => {
                self.findings.lose(table, place);
                self.record.drains[self.drain as usize] += 1;
                self.last_seen = tick;
            }
            EventKind::TurnOver { .. } => {
                self.time_ball(tick);
                self.record.untouched += u32::from(!self.touched);
                self.touched = false;
            }
            EventKind::BallSearch => {
                self.findings.sticks.push(place);
                self.searches += 1;
                self.last_seen = tick;
            }
            EventKind::Multiball => self.had_multiball = true,
            EventKind::GoalBegan(goal) => self.began[goal.0] = true,
            EventKind::Runaway(line) => self.findings.runaways.push(line),
            _ => {}
        }
    }

    fn time_ball(&mut self, tick: u64) {
        if let Some(launched) = self.launched.take() {
            self.record.ball_times.push((tick - launched) as f64 * DT);
        }
    }

    fn finish(mut self, game: &Pinball) {
        if self.is_trapped(game) {
            self.findings.traps.extend(game.live_balls().map(|ball| ball.position));
        }
        // A ball that outlasted the game's limit lasted at least this long.
        self.time_ball(game.stage().tick);
        self.record.searches += self.searches;
        self.record.multiballs += u32::from(self.had_multiball);
        self.record.scores.push(game.player().score as f64);
        for (index, goal) in self.record.goals.iter_mut().enumerate() {
            goal.began += u32::from(self.began[index]);
            goal.won += u32::from(game.player().wins[index] > 0);
        }
    }
}
