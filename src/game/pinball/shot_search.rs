//! Tries shots on a copy of the world, and tells which is best.

use std::cell::Cell;

use glam::DVec2;

use super::aims::Aims;
use super::parts::{GLANCES_PER_TEST, triggered};
use super::reach::Reaches;
use super::saucer::falls_into;
use super::state::Pinball;
use super::timing::best_moment;
use crate::physics::{Ball, BallId, Body, Contact, Layer, Sixteenth, World};
use crate::table::{PartId, PartKind, Side, Table};

/// A ball is planned for once it will be within a flipper's reach in this many ticks.
const NOTICE: usize = 12;

/// The longest stay within reach that is searched, and how far each shot is followed, in ticks.
const LONGEST_STAY: usize = 70;
const FOLLOW: u64 = 95;

/// A ball that stays for fewer ticks than this has flips tried twice as close together.
const SHORT_STAY: usize = 12;

/// Sixteenths in a tick.
pub const PER_TICK: u64 = Sixteenth::COUNT as u64;

/// How long a flip holds the button, in ticks.
pub const FLIP_TICKS: u64 = 9;

/// The effort at which a search gives up. One on a shipped table takes a small part of it.
pub const MOST_EFFORT: u64 = 3_000_000;

/// The captive balls that a search allows for, nearest first.
const MOST_CAPTIVES: usize = 8;

/// What outcomes are worth, beside the hits that [`Aims`] values.
const FULL_HEIGHT: f64 = 2.0;
const FUMBLE: f64 = -3.0;
const FALL: f64 = -6.0;
const DRAIN: f64 = -20.0;

/// A flip, so many sixteenths of a tick from now.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    pub side: Side,
    pub wait: u64,
    pub worth: f64,
}

/// One ball's future if nobody touches it, up to the end of its stay within a flipper's reach.
pub struct ShotSearch<'a> {
    table: &'a Table,
    ball: BallId,
    reaches: Reaches,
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
        let (table, reaches) = (&*game.stage.table, Reaches::new(game));
        let range = ball.velocity.length() * 0.25 + 3.0 * table.ball_size();
        if ball.layer == Layer::Parked || !reaches.is_near(ball, range) {
            return None;
        }
        let mut search = Self { table, ball: ball.id, reaches, future: Vec::new(), effort };
        search.await_arrival(search.world_for(game, ball))?;
        search.follow_untouched(search.world_for(game, ball))?;
        Some(search)
    }

    /// The game's world with the buttons up, and no other ball but the nearest captives.
    fn world_for(&self, game: &Pinball, ball: &Ball) -> World {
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
        for side in Side::BOTH {
            self.reaches.press(&mut world, side, Sixteenth::FIRST, false);
        }
        world
    }

    /// `None` if the ball does not come within reach soon enough.
    fn await_arrival(&self, mut world: World) -> Option<()> {
        for _ in 0..=NOTICE {
            if self.reaches.sides(world.ball(self.ball)?) != [false; 2] {
                return Some(());
            }
            self.advance(&mut world)?;
        }
        None
    }

    fn follow_untouched(&mut self, mut world: World) -> Option<()> {
        let mut last_seen = None;
        for tick in 0..NOTICE + LONGEST_STAY {
            let sides = self.reaches.sides(world.ball(self.ball)?);
            if sides != [false; 2] {
                last_seen = Some(tick);
            } else if last_seen.is_some_and(|last| tick > last + 2) {
                break;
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
            self.effort.set(self.effort.get() + world.effort());
        })
    }

    /// Ticks until the ball has left the flippers' reach again.
    pub fn stay(&self) -> u64 {
        self.future.len() as u64
    }

    /// The flip that does best on average when its timing is off by a normal error of `spread`
    /// sixteenths. `None` if leaving the ball alone is better.
    pub fn best_shot(&self, aims: &Aims, spread: f64) -> Option<Flip> {
        let untouched = self.judge(aims, self.future.last()?.world.clone(), None)?;
        let shots = Side::BOTH.into_iter().filter_map(|side| {
            let reached = |forecast: &Forecast| forecast.sides[side as usize];
            let first = self.future.iter().position(reached)?;
            let last = self.future.iter().rposition(reached)?;
            let step = if last - first < SHORT_STAY { PER_TICK / 2 } else { PER_TICK };
            let start = first.saturating_sub(4) as u64 * PER_TICK;
            let count = ((last as u64 + 1) * PER_TICK - start) / step + 1;
            let wait = |index: usize| start + index as u64 * step;
            // A player whose timing is off by a tick or more gains nothing from a narrow window.
            let stride = if spread < PER_TICK as f64 { 1 } else { 2 };
            let (index, worth) =
                best_moment(count as usize, stride, spread / step as f64, |index| {
                    self.try_flip(aims, side, wait(index)).unwrap_or(untouched)
                })?;
            Some(Flip { side, wait: wait(index), worth })
        });
        shots.filter(|shot| shot.worth > untouched).max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    fn try_flip(&self, aims: &Aims, side: Side, wait: u64) -> Option<f64> {
        let (ticks, sixteenth) = Sixteenth::split(wait);
        let mut world = self.future.get(ticks as usize)?.world.clone();
        self.reaches.press(&mut world, side, sixteenth, true);
        self.judge(aims, world, Some((side, sixteenth)))
    }

    /// What becomes of the ball, until it is back within reach, has made a ramp or a saucer, or
    /// has met a bumper, after which nobody could tell where it goes.
    fn judge(
        &self,
        aims: &Aims,
        mut world: World,
        mut flip: Option<(Side, Sixteenth)>,
    ) -> Option<f64> {
        let (mut gains, mut highest, mut away) = (0.0_f64, self.table.size.y, 0);
        let glances = (aims.saucers.len() + aims.fields.len()) as u64 / GLANCES_PER_TEST;
        for tick in 0..FOLLOW {
            // Lowering a flipper takes many steps, and matters only to a ball that is beside it.
            let is_beside = |ball: &Ball| self.reaches.is_near(ball, 2.0 * self.table.ball_size());
            if tick >= FLIP_TICKS
                && let Some((side, sixteenth)) =
                    flip.take_if(|_| world.ball(self.ball).is_some_and(is_beside))
            {
                self.reaches.press(&mut world, side, sixteenth, false);
            }
            self.effort.set(self.effort.get() + glances);
            self.advance(&mut world)?;
            let Some(ball) =
                world.ball(self.ball).filter(|ball| self.table.area().contains(ball.position))
            else {
                return Some(gains / 2.0 + DRAIN);
            };
            highest = highest.min(ball.position.y);
            let mut is_settled = false;
            for part in world.contacts().iter().filter_map(|it| triggered(self.table, it)) {
                // The best hit counts in full, and the rest a little.
                gains = gains.max(aims.worth(part)) + 0.05 * aims.worth(part);
                match self.table.part(part).kind {
                    PartKind::Deck { .. } => return Some(gains + FALL),
                    PartKind::Bumper | PartKind::Slingshot | PartKind::Ramp { .. } => {
                        is_settled = true
                    }
                    _ => {}
                }
            }
            gains = gains.max(self.reached(aims, &world, ball));
            let catches = |saucer: &&PartId| falls_into(self.table.part(**saucer), ball);
            if let Some(&saucer) = aims.saucers.iter().find(catches) {
                gains = gains.max(aims.worth(saucer));
                break;
            }
            if is_settled {
                break;
            } else if self.reaches.sides(ball) == [false; 2] {
                away += 1;
            } else if away > 2 && tick > FLIP_TICKS {
                gains += if away < 25 { FUMBLE } else { 0.0 };
                break;
            }
        }
        Some(gains + FULL_HEIGHT * (1.0 - highest / self.table.size.y))
    }

    /// The worth of a wanted field that the ball is in, or a wanted captive that it has just knocked.
    fn reached(&self, aims: &Aims, world: &World, ball: &Ball) -> f64 {
        let knocks = |contact: &Contact, captive| {
            contact.with == Body::Ball(captive)
                || (contact.ball == captive && contact.with == Body::Ball(self.ball))
        };
        let fields = aims.fields.iter().filter(|(field, _)| world.fields()[field.0].reaches(ball));
        let captives = (aims.captives.iter())
            .filter(|&&(captive, _)| world.contacts().iter().any(|it| knocks(it, captive)));
        fields.map(|it| it.1).chain(captives.map(|it| it.1)).fold(0.0, f64::max)
    }

    /// The side that would bring the ball to rest if it were held up from now, and after how many
    /// ticks.
    pub fn cradle(&self) -> Option<(Side, u64)> {
        let side = self.future.iter().find_map(|forecast| {
            Side::BOTH.into_iter().find(|&side| forecast.sides[side as usize])
        })?;
        let mut world = self.future.first()?.world.clone();
        self.reaches.press(&mut world, side, Sixteenth::FIRST, true);
        for tick in 0..150 {
            self.advance(&mut world)?;
            let ball = world.ball(self.ball).filter(|ball| self.reaches.may_cradle(side, ball))?;
            if ball.velocity == DVec2::ZERO {
                return Some((side, tick));
            }
        }
        None
    }
}
