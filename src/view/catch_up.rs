//! Makes a shot that came late read as a shot.
//!
//! A remote player sees the ball go past the flipper for one round trip, and then the rewind puts
//! it far up the table. So a ball whose past has changed is taken back to where it changed, and is
//! hurried along its true path until it has caught up.

use glam::DVec2;

use crate::game::stage::{BallScene, StageScene};
use crate::physics::BallId;

/// How many ticks of its path a ball covers in one tick, while it is behind.
const SPEED: u64 = 3;

/// A ball's places are remembered for longer than any rewind.
const KEPT_TICKS: u64 = 20;

/// A ball that a rewind has moved by no more than this many radii just carries on.
const UNNOTICED: f64 = 2.0;

/// What was known of one ball when it was last drawn.
#[derive(Debug)]
struct Track {
    id: BallId,
    /// Where it was at the end of each of the last ticks, the latest first.
    places: Vec<(DVec2, u64)>,
    /// The tick of its path that it was taken back to, and the tick at which that was done.
    restart: Option<(u64, u64)>,
}

#[derive(Debug, Default)]
pub struct CatchUp(Vec<Track>);

impl CatchUp {
    /// Moves back any ball in `stage` that has yet to catch up.
    pub fn apply(&mut self, stage: &mut StageScene) {
        let now = stage.tick;
        self.0.retain(|track| track.places.first().is_some_and(|it| now < it.1 + KEPT_TICKS));
        for ball in &mut stage.balls {
            let index = self.0.iter().position(|track| track.id == ball.id).unwrap_or_else(|| {
                self.0.push(Track { id: ball.id, places: Vec::new(), restart: None });
                self.0.len() - 1
            });
            self.0[index].follow(ball, now);
        }
    }
}

impl Track {
    fn follow(&mut self, ball: &mut BallScene, now: u64) {
        if let Some(parting) = self.parting(ball) {
            self.restart = Some((parting, now));
        }
        self.places.clear();
        self.places.extend(ball.trail.iter().rev().take_while(|it| now < it.1 + KEPT_TICKS));
        self.places.dedup_by_key(|place| place.1);
        let reached = self.restart.map(|(from, at)| from + SPEED * now.saturating_sub(at));
        let Some(reached) = reached.filter(|&reached| reached < now) else {
            return self.restart = None;
        };
        ball.position = place_at(ball, reached).unwrap_or(ball.position);
        ball.trail.retain(|point| point.1 <= reached);
        ball.trail.iter_mut().for_each(|point| point.1 += now - reached);
    }

    /// If the ball has been moved far, the first tick at which it was not where it was shown.
    fn parting(&self, ball: &BallScene) -> Option<u64> {
        let error = |&(shown, tick): &(DVec2, u64)| {
            place_at(ball, tick).map_or(0.0, |place| place.distance(shown) / ball.radius)
        };
        self.places.first().filter(|latest| error(latest) > UNNOTICED)?;
        self.places.iter().take_while(|place| error(place) > 0.0).last().map(|place| place.1)
    }
}

/// Where a ball was at the end of a tick, if its trail goes back so far.
fn place_at(ball: &BallScene, tick: u64) -> Option<DVec2> {
    ball.trail.iter().rfind(|point| point.1 == tick).map(|point| point.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Header, Options, Timeline};
    use crate::testing::built_in;

    /// A ball that falls by 20 a tick, and that turns back after `turn`.
    fn stage(now: u64, turn: u64) -> StageScene {
        let header = Header { table: built_in("nova"), options: Options::default(), seed: 0 };
        let mut stage = Timeline::new(header).scene(false).stage;
        let place = |tick: u64| DVec2::Y * 20.0 * (2.0 * tick.min(turn) as f64 - tick as f64);
        let ball = &mut stage.balls[0];
        (ball.position, ball.trail) = (place(now), (0..=now).map(|it| (place(it), it)).collect());
        StageScene { tick: now, ..stage }
    }

    #[test]
    fn a_ball_whose_past_has_changed_leaves_from_where_it_changed_and_catches_up() {
        let mut catch_up = CatchUp::default();
        let mut shown = |now, turn| {
            let mut stage = stage(now, turn);
            catch_up.apply(&mut stage);
            stage.balls[0].position.y
        };
        assert_eq!([35, 36].map(|now| shown(now, u64::MAX)), [700.0, 720.0]);
        let corrected = [37, 37, 38, 39, 40, 41].map(|now| shown(now, 30));
        assert_eq!(corrected, [580.0, 580.0, 520.0, 460.0, 400.0, 380.0]);
    }
}
