//! The part of a scene that every game has. Places are in the table's units.

use std::sync::Arc;

use glam::DVec2;

use crate::physics::{BallId, Layer};
use crate::table::{PartId, Table};

/// For how many ticks a ball's places are remembered.
pub const TRAIL_TICKS: u64 = 50;

/// How many past speeds a readout keeps.
const SPEED_SAMPLES: usize = 32;

#[derive(Clone, Debug)]
pub struct StageScene {
    pub table: Arc<Table>,
    /// How many ticks the balls have moved for.
    pub tick: u64,
    /// Oldest first.
    pub balls: Vec<BallScene>,
    /// One for each of the table's parts.
    pub parts: Vec<PartScene>,
    /// Where each ball will be after each of the next ticks, if that was asked for.
    pub paths: Vec<Vec<DVec2>>,
    pub readout: Readout,
}

#[derive(Clone, Debug)]
pub struct BallScene {
    pub id: BallId,
    pub position: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub layer: Layer,
    /// How far it has turned, if it spins.
    pub angle: Option<f64>,
    /// The part that it belongs to, if it is not a player's.
    pub captive: Option<PartId>,
    /// Where it has been and on which tick, oldest first.
    pub trail: Vec<(DVec2, u64)>,
}

#[derive(Clone, Debug)]
pub struct PartScene {
    /// Whether the rules have it in play.
    pub is_on: bool,
    pub is_lit: bool,
    pub state: PartState,
}

/// What a part's mechanism is doing.
#[derive(Clone, Debug, PartialEq)]
pub enum PartState {
    Still,
    /// It is out of the balls' way, as a dropped target is.
    Down,
    /// A diverter too.
    Flipper {
        angle: f64,
        is_held: bool,
    },
    /// With a unit vector along each blade.
    Rotor {
        blades: Vec<DVec2>,
    },
    /// With where the end of its blade is.
    Slider {
        end: DVec2,
    },
    Field {
        acts: bool,
    },
    /// With the turns that it has yet to make.
    Spinner {
        turns: u32,
    },
    Saucer {
        locked_balls: u32,
    },
}

/// The figures of the ball that matters most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Readout {
    pub speed: f64,
    pub position: DVec2,
    /// In turns a second, clockwise.
    pub spin: f64,
    /// The top speed in each of the last few half seconds, oldest first.
    pub history: [f32; SPEED_SAMPLES],
    /// How many decimals its speed and its position need, in the table's units.
    pub decimals: usize,
}
