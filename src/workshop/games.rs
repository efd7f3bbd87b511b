//! Whole games by a computer player, and the figures that they yield.

use std::sync::Arc;

use super::Findings;
use crate::physics::{DT, Layer, Sixteenth, TICK_RATE};
use crate::pinball::{Autopilot, Control, Happening, Options, Pinball, Plunge};
use crate::table::{Side, Table};

/// A game is cut short after a quarter of an hour, in ticks.
const LONGEST_GAME: u64 = 15 * 60 * TICK_RATE as u64;

/// So is one on a table where the ball has stuck this often.
const MOST_SEARCHES: u32 = 8;

/// Ticks between two of the places that are kept to shoot from.
const VISIT_TICKS: u64 = 47;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// The autopilot, with this standard deviation in its timing, in seconds.
    Aimed(f64),
    /// Both flippers about four times a second, without looking.
    Mashing,
}

impl Style {
    /// A practised person's timing.
    pub const AIMED: Self = Self::Aimed(0.03);
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub scores: Vec<f64>,
    /// From each turn's launch to its end, in seconds.
    pub ball_times: Vec<f64>,
    /// Turns in which no flipper touched a ball, saved balls included.
    pub untouched: u32,
    pub searches: u32,
    /// Balls lost left of the flippers, between them, and right of them.
    pub drains: [u32; 3],
    /// For each goal: the games in which it began, and those in which it was won.
    pub goals: Vec<[u32; 2]>,
}

impl Record {
    pub(super) fn new(table: &Table) -> Self {
        Self { goals: vec![[0; 2]; table.rulebook.goals.len()], ..Self::default() }
    }
}

pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or(0.0)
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

/// 0, 1 or 2 for a ball that passes the flipper line left of the flippers, between them or right.
fn drain_at(table: &Table, x: f64) -> usize {
    let line = flipper_line(table) - 2.0 * table.ball_size();
    let pivots =
        || table.flippers.iter().map(|&id| table.part(id).center).filter(|pivot| pivot.y > line);
    let (some_left, some_right) =
        (pivots().any(|pivot| pivot.x < x), pivots().any(|pivot| pivot.x > x));
    1 + usize::from(some_left) - usize::from(some_right)
}

fn mash(game: &mut Pinball, rng: &mut fastrand::Rng, next: &mut (u64, bool)) {
    let tick = game.stage().tick;
    if tick >= next.0 {
        *next = (tick + rng.u64(5..=10), !next.1);
        for side in Side::BOTH {
            game.control(Sixteenth::FIRST, Control::Flipper { side, down: next.1 });
        }
    }
    let fires = !game.awaits_launch() || rng.u32(0..50) == 0;
    game.control(
        Sixteenth::FIRST,
        Control::Plunger(if fires { Plunge::Release } else { Plunge::Pull }),
    );
}

pub(super) fn play(
    table: &Arc<Table>,
    seed: u64,
    style: Style,
    record: &mut Record,
    findings: &mut Findings,
) {
    let mut game = Pinball::new(Arc::clone(table), &Options { seed, ..Options::default() });
    let mut autopilot =
        if let Style::Aimed(error) = style { Some(Autopilot::new(!seed, error)) } else { None };
    let (mut rng, mut next_mash) = (fastrand::Rng::with_seed(!seed), (0, false));
    let (mut launched, mut touched, mut searches) =
        (table.plunger.is_none().then_some(0), false, 0);
    let mut goals = vec![[false; 2]; record.goals.len()];
    game.player().goals().for_each(|goal| goals[goal.0][0] = true);
    let (line, mut drain) = (flipper_line(table), 1);
    while !game.is_over() && game.stage().tick < LONGEST_GAME && searches < MOST_SEARCHES {
        match &mut autopilot {
            Some(autopilot) => autopilot.play(&mut game),
            None => mash(&mut game, &mut rng, &mut next_mash),
        }
        game.tick();
        let tick = game.stage().tick;
        for ball in game.live_balls() {
            let lane = table.plunger.is_some()
                && (ball.position.x - table.ball.position.x).abs() < table.ball_size();
            if (line..line + ball.velocity.y * DT * 1.5).contains(&ball.position.y) && !lane {
                drain = drain_at(table, ball.position.x);
            }
            findings.top_speed = findings.top_speed.max(ball.velocity.length());
            if tick.is_multiple_of(VISIT_TICKS)
                && ball.layer == Layer::Floor
                && ball.position.y < line
                && !lane
            {
                findings.visited.push(ball.position);
            }
        }
        let owners =
            game.stage().world.contacts().iter().filter_map(|contact| table.owner(contact.with));
        touched |= owners.into_iter().any(|part| table.flippers.contains(&part));
        for happening in game.happenings() {
            match *happening {
                Happening::Launched => launched = launched.or(Some(tick)),
                Happening::Hit(part) => findings.hits[part.0] += 1,
                Happening::Lost { at, .. } => {
                    findings.lose(table, at);
                    record.drains[drain] += 1;
                }
                Happening::TurnOver => {
                    record
                        .ball_times
                        .extend(launched.take().map(|since| (tick - since) as f64 * DT));
                    record.untouched += u32::from(!std::mem::take(&mut touched));
                }
                Happening::Searched(at) => {
                    findings.sticks.push(at);
                    searches += 1;
                }
                Happening::GoalBegan(goal) => goals[goal.0][0] = true,
                Happening::GoalWon(goal) => goals[goal.0][1] = true,
                Happening::Runaway(line) => findings.runaways.push(line),
                Happening::Tilted => {}
            }
        }
    }
    // A ball that outlasted the game's limit lasted at least this long.
    record.ball_times.extend(launched.map(|since| (game.stage().tick - since) as f64 * DT));
    record.searches += searches;
    record.scores.push(game.player().score as f64);
    for (counts, reached) in record.goals.iter_mut().zip(goals) {
        *counts = [0, 1].map(|stage| counts[stage] + u32::from(reached[stage]));
    }
}
