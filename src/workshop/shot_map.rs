//! Where each flipper can send a cradled ball, and for how long each target can be hit.

use std::sync::Arc;

use glam::DVec2;

use super::shots::{Run, Sweep, describe, sweeps};
use crate::table::{PartId, Side, Table};

/// Neighbours in a fan leave the flipper at least this far apart, in radians.
const FAN_GAP: f64 = 0.11;

/// A ball has bounced once the cosine of its turn in one tick is less than this.
const BOUNCE: f64 = 0.8;

#[derive(Clone, Debug)]
pub struct ShotMap {
    /// Its parts are this table's, which an author may since have changed.
    pub table: Arc<Table>,
    pub fans: Vec<Fan>,
}

/// What one flipper can do.
#[derive(Clone, Debug)]
pub struct Fan {
    pub flipper: PartId,
    pub side: Side,
    /// An even spread of the ball's paths, each as far as its first bounce.
    pub paths: Vec<Vec<DVec2>>,
    pub windows: Vec<Window>,
}

/// The longest stretch of timings that hit one target.
#[derive(Clone, Debug)]
pub struct Window {
    /// One part, or the first of a bank.
    pub target: PartId,
    pub name: String,
    pub seconds: f64,
    pub can_be_aimed: bool,
    /// The path from the middle of the stretch, as far as the target.
    pub path: Vec<DVec2>,
}

/// The windows are those that `check` reports, and the narrower ones too.
pub fn shot_map(table: &Arc<Table>) -> ShotMap {
    let fan = |sweep: Sweep| Fan {
        flipper: sweep.flipper,
        side: sweep.side,
        paths: spread(&sweep),
        windows: sweep.runs.iter().map(|run| window(table, &sweep, run)).collect(),
    };
    ShotMap { table: Arc::clone(table), fans: sweeps(table).map(fan).collect() }
}

fn window(table: &Table, sweep: &Sweep, run: &Run) -> Window {
    let best = &sweep.tries[run.tries.start.midpoint(run.tries.end - 1) as usize];
    let ticks = best.hits.iter().find(|hit| hit.0 == run.target).map_or(0, |hit| hit.1);
    Window {
        target: run.target,
        name: describe(table, run).name,
        seconds: run.window(),
        can_be_aimed: run.can_be_aimed(),
        path: best.path.iter().copied().take(ticks + 1).collect(),
    }
}

fn spread(sweep: &Sweep) -> Vec<Vec<DVec2>> {
    let mut fan: Vec<(DVec2, Vec<DVec2>)> = Vec::new();
    for path in sweep.tries.iter().map(|it| until_bounce(&it.path)) {
        let Some(&above) = path.iter().find(|place| place.y < sweep.horizon) else { continue };
        let way = above - path[0];
        if fan.iter().all(|other| other.0.angle_to(way).abs() >= FAN_GAP) {
            fan.push((way, path.into()));
        }
    }
    fan.into_iter().map(|ray| ray.1).collect()
}

fn until_bounce(path: &[DVec2]) -> &[DVec2] {
    /// For so many ticks it is the flipper that turns the ball.
    const STROKE: usize = 4;
    let way = |from: DVec2, to: DVec2| (to - from).normalize_or_zero();
    let bounces = |it: &[DVec2]| way(it[0], it[1]).dot(way(it[1], it[2])) < BOUNCE;
    let end = path.windows(3).skip(STROKE).position(bounces);
    &path[..end.map_or(path.len(), |end| STROKE + end + 2)]
}
