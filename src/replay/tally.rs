//! Counts what happens in a game of pinball, for statistics and medals.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::game::{Event, EventKind, Game};
use crate::physics::{BallId, TICK_RATE};
use crate::profile::Shots;
use crate::table::{GoalId, Medal, PartId, PartKind, Side, Table};

/// A flipper is still on its way up for so many ticks. A ball that it meets then is a shot.
const STROKE_TICKS: u64 = 5;

/// A shot that has hit nothing worth aiming at in so many ticks has missed.
const FLIGHT_TICKS: u64 = 2 * TICK_RATE as u64;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub shots: Shots,
    /// The tick of the game's first launch.
    pub launched: Option<u64>,
    /// For each goal that has begun: the most steps that a try at it has made, and how many it has.
    pub furthest: BTreeMap<GoalId, (u32, u32)>,
    /// For each part.
    hits: Vec<u32>,
    /// When each side's flippers went up, until they strike a ball.
    flips: [Option<u64>; 2],
    /// When the shot that is on its way was struck.
    struck: Option<u64>,
    /// For each ball in play, its x when it was last above the flippers.
    places: Vec<(BallId, f64)>,
}

/// The pivots of a table's lowest left flipper and its lowest right one.
pub fn lowest_flippers(table: &Table) -> [DVec2; 2] {
    Side::BOTH.map(|side| {
        let third = if side == Side::Left { 1.0 } else { 2.0 };
        table.lowest_flipper(side).unwrap_or(table.size * DVec2::new(third / 3.0, 1.0))
    })
}

impl Tally {
    /// Takes in the game as it now is, and what has happened since it was last shown.
    pub fn watch<'e>(&mut self, game: &Game, events: impl IntoIterator<Item = &'e Event>) {
        let (table, Some(pinball)) = (game.table(), game.pinball()) else { return };
        self.hits.resize(table.parts.len(), 0);
        let [left, right] = lowest_flippers(table);
        for ball in pinball.live_balls().filter(|ball| ball.position.y < left.y.min(right.y)) {
            match self.places.iter_mut().find(|place| place.0 == ball.id) {
                Some(place) => place.1 = ball.position.x,
                None => self.places.push((ball.id, ball.position.x)),
            }
        }
        for (goal, steps) in pinball.player().steps(table) {
            let furthest = self.furthest.entry(goal).or_default();
            *furthest = steps.max(*furthest);
        }
        for event in events {
            if self.struck.take_if(|struck| *struck + FLIGHT_TICKS < event.tick).is_some() {
                self.shots.missed += 1;
            }
            match event.kind {
                EventKind::Flipper { side, is_up: true } => {
                    self.flips[side as usize] = Some(event.tick)
                }
                EventKind::Bounce(Some(part)) => self.bounce(table, part, event.tick),
                EventKind::Hit(part) => self.hit(table, part, left.y),
                EventKind::Launched => _ = self.launched.get_or_insert(event.tick),
                EventKind::BallLost { .. } => {
                    let is_gone =
                        |place: &(BallId, f64)| game.stage().world.ball(place.0).is_none();
                    let x =
                        self.places.iter().rfind(|it| is_gone(it)).map_or(event.place.x, |it| it.1);
                    self.places.retain(|place| !is_gone(place));
                    // A ball that rolls in over a flipper's pivot has not gone down the outlane.
                    let margin = 1.5 * table.ball_size();
                    self.shots.drains
                        [usize::from(x > left.x - margin) + usize::from(x > right.x + margin)] += 1;
                }
                _ => {}
            }
        }
    }

    fn bounce(&mut self, table: &Table, part: PartId, tick: u64) {
        if let PartKind::Flipper { side, .. } = table.part(part).kind
            && self.flips[side as usize].take().is_some_and(|flip| tick <= flip + STROKE_TICKS)
        {
            self.shots.missed += u32::from(self.struck.replace(tick).is_some());
        }
    }

    fn hit(&mut self, table: &Table, id: PartId, flippers: f64) {
        self.hits[id.0] += 1;
        let part = table.part(id);
        let is_far = part.center.y < flippers - 6.0 * table.ball_size();
        if is_far && part.is_a_target() && self.struck.take().is_some() {
            self.shots.made += 1;
        }
    }

    /// Whether the player whose turn it is has done what a medal asks for.
    pub fn has_earned(&self, medal: &Medal, game: &Game) -> bool {
        let Some(player) = game.pinball().map(|pinball| pinball.player()) else { return false };
        let hits = |group| {
            game.table().members(group).iter().filter_map(|part| self.hits.get(part.0)).sum::<u32>()
        };
        player.score >= medal.score
            && medal.by_ball.is_none_or(|last| player.ball <= last)
            && medal.goal.is_none_or(|goal| player.wins[goal.0] >= medal.times)
            && medal.hit.is_none_or(|group| hits(group) >= medal.times)
    }
}
