//! Tries shots on a copy of the world, and tells which is best.

use std::cell::Cell;

use glam::DVec2;

use super::parts::{GLANCES_PER_TEST, triggered};
use super::saucer::falls_into;
use super::state::Pinball;
use crate::physics::{Ball, BallId, Body, Contact, FieldId, Layer, PaddleId, Sixteenth, World};
use crate::table::{Part, PartKind, Side, Table};

/// A ball is planned for once it will be within a flipper's reach in this many ticks.
const NOTICE: usize = 12;

/// The longest stay within reach that is searched, and how far each shot is followed, in ticks.
const LONGEST_STAY: usize = 70;
const FOLLOW: usize = 110;

/// Sixteenths in a tick.
pub const PER_TICK: u64 = Sixteenth::COUNT as u64;

/// How long a flip holds the button, in ticks.
pub const FLIP_TICKS: u64 = 9;

/// The effort at which a search gives up. One on a shipped table takes a tenth of it.
pub const MOST_EFFORT: u64 = 3_000_000;

/// The captive balls that a search allows for, nearest first.
const MOST_CAPTIVES: usize = 8;

/// What outcomes are worth.
const WANTED: f64 = 10.0;
const LETTER: f64 = 2.0;
const ANY_SCORE: f64 = 0.4;
const FULL_HEIGHT: f64 = 2.0;
const FUMBLE: f64 = -3.0;
const DRAIN: f64 = -20.0;

/// The region that a flipper sweeps.
#[derive(Clone, Copy)]
struct Reach {
    side: Side,
    paddle: PaddleId,
    pivot: DVec2,
    length: f64,
    layer: Layer,
    /// Unit vectors along it at rest and when raised.
    stops: [DVec2; 2],
}

impl Reach {
    fn holds(&self, ball: &Ball) -> bool {
        let (offset, [rest, raised]) = (ball.position - self.pivot, self.stops);
        let upwards = rest.perp_dot(raised).signum();
        ball.layer == self.layer
            && offset.length() < self.length + ball.radius
            && offset.dot(rest + raised) > -ball.radius
            && rest.perp_dot(offset) * upwards > 0.0
            && raised.perp_dot(offset) * upwards < 2.0 * ball.radius
    }
}

/// A flip, so many sixteenths of a tick from now.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub side: Side,
    pub wait: u64,
    pub worth: f64,
}

/// One ball's future if nobody touches it, up to the end of its stay within a flipper's reach.
pub struct ShotSearch<'a> {
    table: &'a Table,
    ball: BallId,
    reaches: Vec<Reach>,
    /// Each with what it is worth.
    saucers: Vec<(&'a Part, f64)>,
    /// Fields that a goal wants entered, and captive balls that one wants knocked.
    fields: Vec<FieldId>,
    captives: Vec<BallId>,
    /// What a hit on each part is worth.
    worths: Vec<f64>,
    /// One for each tick from now.
    future: Vec<Forecast>,
    /// The effort that it has taken so far.
    effort: &'a Cell<u64>,
}

struct Forecast {
    world: World,
    /// Whether each [`Side`] can reach the ball.
    sides: [bool; 2],
}

impl<'a> ShotSearch<'a> {
    /// `None` if the ball is not about to come within reach.
    pub fn new(game: &'a Pinball, ball: &Ball, effort: &'a Cell<u64>) -> Option<Self> {
        let (table, player) = (&*game.stage.table, game.player());
        let reaches = table.flippers.iter().filter(|id| player.on[id.0]).filter_map(|&id| {
            let PartKind::Flipper { side, paddle, rest, raised } = table.part(id).kind else {
                return None;
            };
            let flipper = &game.stage.world.paddles()[paddle.0];
            let stops = [rest, raised].map(DVec2::from_angle);
            Some(Reach {
                side,
                paddle,
                pivot: flipper.pivot,
                length: flipper.blade.reach(),
                layer: flipper.layer,
                stops,
            })
        });
        let reaches: Vec<Reach> = reaches.collect();
        let range = ball.velocity.length() * 0.25 + 3.0 * table.ball_size();
        if !reaches.iter().any(|reach| ball.position.distance(reach.pivot) < reach.length + range) {
            return None;
        }
        let mut world = game.stage.world.clone();
        for other in game.live_balls().filter(|other| other.id != ball.id) {
            world.remove_ball(other.id);
        }
        let mut others: Vec<&Ball> = game.stage.world.balls().iter().collect();
        others.retain(|other| game.captive_part(other.id).is_some());
        let distance = |other: &Ball| other.position.distance(ball.position);
        others.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for other in others.iter().skip(MOST_CAPTIVES) {
            world.remove_ball(other.id);
        }
        for reach in &reaches {
            world.power(reach.paddle, Sixteenth::FIRST, false);
        }
        let mut search = Self {
            table,
            ball: ball.id,
            reaches,
            saucers: Vec::new(),
            fields: Vec::new(),
            captives: Vec::new(),
            worths: Vec::new(),
            future: Vec::new(),
            effort,
        };
        search.follow_untouched(world)?;
        search.worths = (table.each_part())
            .map(|(id, part)| match part.kind {
                _ if part.lights_itself() && !player.lit[id.0] => LETTER,
                PartKind::Ramp { .. } | PartKind::Saucer { .. } => LETTER,
                PartKind::Slingshot => 0.0,
                _ => ANY_SCORE * f64::from(part.score.min(1)),
            })
            .collect();
        for part in player.wanted(table) {
            search.worths[part.0] = WANTED;
            if let PartKind::Field { field, .. } = table.part(part).kind {
                search.fields.push(field);
            }
        }
        let wanted = game.captives.iter().filter(|(_, part)| search.worths[part.0] == WANTED);
        search.captives = wanted.map(|captive| captive.0).collect();
        search.fields.sort_unstable_by_key(|field| field.0);
        search.fields.dedup();
        let saucers = table.each_part().filter(|(id, part)| part.is_saucer() && player.on[id.0]);
        search.saucers = saucers.map(|(id, part)| (part, search.worths[id.0])).collect();
        Some(search)
    }

    fn follow_untouched(&mut self, mut world: World) -> Option<()> {
        let mut last_seen = None;
        for tick in 0..NOTICE + LONGEST_STAY {
            let sides = self.sides_that_reach(world.ball(self.ball)?);
            match last_seen {
                _ if sides != [false; 2] => last_seen = Some(tick),
                None if tick >= NOTICE => return None,
                Some(last) if tick > last + 2 => break,
                _ => {}
            }
            self.future.push(Forecast { world: world.clone(), sides });
            self.advance(&mut world)?;
        }
        Some(())
    }

    /// Runs a tick, unless the search has taken all that it may.
    fn advance(&self, world: &mut World) -> Option<()> {
        (self.effort.get() < MOST_EFFORT).then(|| {
            world.tick();
            let saucers = self.saucers.len() as u64 / GLANCES_PER_TEST;
            self.effort.set(self.effort.get() + world.effort() + saucers);
        })
    }

    fn sides_that_reach(&self, ball: &Ball) -> [bool; 2] {
        Side::BOTH
            .map(|side| self.reaches.iter().any(|reach| reach.side == side && reach.holds(ball)))
    }

    /// Ticks until the ball has left the flippers' reach again.
    pub fn stay(&self) -> u64 {
        self.future.len() as u64
    }

    fn press(&self, world: &mut World, side: Side, at: Sixteenth, down: bool) {
        for reach in self.reaches.iter().filter(|reach| reach.side == side) {
            world.power(reach.paddle, at, down);
        }
    }

    /// The flip that does best on average when its timing is off by a normal error of `spread`
    /// sixteenths. `None` if leaving the ball alone is better.
    pub fn best_shot(&self, spread: f64) -> Option<Shot> {
        let untouched = self.judge(self.future.last()?.world.clone(), None)?;
        let mut best: Option<Shot> = None;
        for side in Side::BOTH {
            let reached = |forecast: &Forecast| forecast.sides[side as usize];
            let (Some(first), Some(last)) =
                (self.future.iter().position(reached), self.future.iter().rposition(reached))
            else {
                continue;
            };
            let step = if last - first < 12 { 8 } else { 16 };
            let waits = (first.saturating_sub(4) as u64 * PER_TICK..=(last as u64 + 1) * PER_TICK)
                .step_by(step);
            let tried: Vec<(u64, f64)> =
                waits.map(|wait| (wait, self.try_flip(side, wait).unwrap_or(untouched))).collect();
            for index in 0..tried.len() {
                let worth = smoothed(&tried, index, spread / step as f64);
                if worth > best.map_or(untouched, |best| best.worth) {
                    best = Some(Shot { side, wait: tried[index].0, worth });
                }
            }
        }
        best
    }

    fn try_flip(&self, side: Side, wait: u64) -> Option<f64> {
        let (ticks, sixteenth) = Sixteenth::split(wait);
        let mut world = self.future.get(ticks as usize)?.world.clone();
        self.press(&mut world, side, sixteenth, true);
        self.judge(world, Some((side, sixteenth)))
    }

    /// What becomes of the ball, until it is back within reach.
    fn judge(&self, mut world: World, flip: Option<(Side, Sixteenth)>) -> Option<f64> {
        let (mut gains, mut highest, mut away) = (0.0_f64, self.table.size.y, 0);
        for tick in 0..FOLLOW {
            if let Some((side, sixteenth)) = flip.filter(|_| tick as u64 == FLIP_TICKS) {
                self.press(&mut world, side, sixteenth, false);
            }
            self.advance(&mut world)?;
            let Some(ball) =
                world.ball(self.ball).filter(|ball| self.table.area().contains(ball.position))
            else {
                return Some(gains / 2.0 + DRAIN);
            };
            let hits = world.contacts().iter().filter_map(|contact| triggered(self.table, contact));
            // The best hit counts in full, and the rest a little.
            gains = hits
                .map(|part| self.worths[part.0])
                .fold(gains, |gains, worth| gains.max(worth) + 0.05 * worth);
            let knocks = |contact: &Contact| {
                self.captives.iter().any(|&captive| {
                    contact.with == Body::Ball(captive)
                        || (contact.ball == captive && contact.with == Body::Ball(self.ball))
                })
            };
            if self.fields.iter().any(|field| world.fields()[field.0].reaches(ball))
                || world.contacts().iter().any(knocks)
            {
                gains = gains.max(WANTED);
            }
            highest = highest.min(ball.position.y);
            if let Some(&(_, worth)) =
                self.saucers.iter().find(|(saucer, _)| falls_into(saucer, ball))
            {
                gains = gains.max(worth);
                break;
            }
            if self.sides_that_reach(ball) == [false; 2] {
                away += 1;
            } else if away > 2 && tick as u64 > FLIP_TICKS {
                gains += if away < 25 { FUMBLE } else { 0.0 };
                break;
            }
        }
        Some(gains + FULL_HEIGHT * (1.0 - highest / self.table.size.y))
    }

    /// The side that would bring the ball to rest if it were held up from now, and after how many
    /// ticks.
    pub fn cradle(&self) -> Option<(Side, u64)> {
        let side = self.future.iter().find_map(|forecast| {
            Side::BOTH.into_iter().find(|&side| forecast.sides[side as usize])
        })?;
        let mut world = self.future.first()?.world.clone();
        self.press(&mut world, side, Sixteenth::FIRST, true);
        for tick in 0..150 {
            self.advance(&mut world)?;
            let ball = world.ball(self.ball)?;
            let near = |reach: &Reach| {
                reach.side == side && ball.position.distance(reach.pivot) < 2.5 * reach.length
            };
            if !self.reaches.iter().any(near) {
                return None;
            }
            if ball.velocity == DVec2::ZERO {
                return Some((side, tick));
            }
        }
        None
    }
}

/// The mean worth around `index`, under a bell curve whose deviation is `spread` places.
fn smoothed(tried: &[(u64, f64)], index: usize, spread: f64) -> f64 {
    let width = (2.7 * spread).max(1.3);
    let (mut sum, mut weights) = (0.0, 0.0);
    for offset in -(width as isize)..=width as isize {
        // The biweight kernel: close to a normal curve, and needs no exponential.
        let taper = 1.0 - (offset as f64 / width) * (offset as f64 / width);
        sum += taper * taper * tried[index.saturating_add_signed(offset).min(tried.len() - 1)].1;
        weights += taper * taper;
    }
    sum / weights
}
