//! The things on a table.

use std::ops::Range;

use glam::DVec2;

use super::Color;
use crate::physics::{Ball, ColliderId, FieldId, Layer, PaddleId, Shape};

/// A part's place in its table's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId(pub usize);

/// A group's place in its table's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupId(pub usize);

/// Which button works a flipper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// What a part is, with what only that kind needs. Times are in seconds.
#[derive(Clone, Debug)]
pub enum PartKind {
    Wall,
    Post,
    Bumper,
    /// Its first shape is the face that kicks.
    Slingshot,
    Flipper {
        side: Side,
        paddle: PaddleId,
        rest: f64,
        raised: f64,
    },
    /// A rollover. A one-way lane counts only balls that cross towards its front.
    Lane {
        one_way: bool,
        changes: bool,
    },
    Target {
        drops: bool,
    },
    /// A target that slides to and fro. The part's centre is the middle of its track.
    MovingTarget {
        paddle: PaddleId,
        travel: DVec2,
    },
    /// A flap that stands at `raised` while it is on.
    Diverter {
        paddle: PaddleId,
        rest: f64,
        raised: f64,
    },
    /// A closed one counts only balls that cross it inwards.
    Sensor {
        is_closed: bool,
        is_hidden: bool,
    },
    /// An upper playfield. It is hit when a ball falls off it at `exit`.
    Deck {
        exit: ColliderId,
        outline: Vec<DVec2>,
    },
    Spinner,
    Gate,
    Saucer {
        radius: f64,
        eject: DVec2,
        hold: f64,
        /// The saucer that its balls come out of, if not itself.
        subway: Option<PartId>,
    },
    Kickback {
        kick: DVec2,
    },
    /// It is hit when a ball reaches `exit`, which it leaves no faster than `exit_speed`.
    Ramp {
        exit: ColliderId,
        exit_speed: f64,
    },
    Rotor {
        paddle: PaddleId,
    },
    /// A magnet or a wind. With `pulse` it acts for the first time and pauses for the second.
    Field {
        field: FieldId,
        pulse: Option<[f64; 2]>,
    },
    /// A ball that belongs to the table.
    Captive {
        ball: Box<Ball>,
    },
    Lamp {
        text: String,
    },
    Art,
}

/// The section of the file that a part comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub word: &'static str,
    /// Its place among the sections of that word.
    pub index: usize,
    /// Whether the part is of its reflection.
    pub is_twin: bool,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub kind: PartKind,
    /// The file's word for it, such as `bumper`.
    pub element: &'static str,
    /// The line of the file that it starts on.
    pub line: usize,
    pub origin: Origin,
    /// The parts that share its name.
    pub group: Option<GroupId>,
    /// The group that holds it alone, such as `top.2`, if it shares its name.
    pub own_group: Option<GroupId>,
    pub letter: Option<char>,
    pub color: Color,
    /// Points for a hit.
    pub score: u32,
    /// Whether it works when a game starts.
    pub on: bool,
    /// Whether it can go in and out of play.
    pub is_switched: bool,
    pub layer: Layer,
    /// Where a ball hits it, roughly.
    pub center: DVec2,
    /// Where its letter or lamp is shown.
    pub lamp: DVec2,
    /// How far from it the sign stands that says to shoot it, if the file says.
    pub arrow: Option<DVec2>,
    /// What that sign calls it, if not by its name.
    pub label: Option<String>,
    /// What is drawn.
    pub shapes: Vec<Shape>,
    pub(super) colliders: Range<usize>,
}

impl Part {
    pub fn colliders(&self) -> impl Iterator<Item = ColliderId> + use<> {
        self.colliders.clone().map(ColliderId)
    }

    /// Its ball, if it is a captive.
    pub fn captive(&self) -> Option<Ball> {
        if let PartKind::Captive { ball } = &self.kind { Some(**ball) } else { None }
    }

    /// Its blade, if it has one.
    pub fn paddle(&self) -> Option<PaddleId> {
        if let PartKind::Flipper { paddle, .. } = self.kind { Some(paddle) } else { self.motor() }
    }

    /// Its blade, if that is driven for as long as the part is on.
    pub fn motor(&self) -> Option<PaddleId> {
        match self.kind {
            PartKind::Rotor { paddle }
            | PartKind::MovingTarget { paddle, .. }
            | PartKind::Diverter { paddle, .. } => Some(paddle),
            _ => None,
        }
    }

    /// Whether it does anything between hits, or can go in and out of play.
    pub fn is_mechanism(&self) -> bool {
        use PartKind::*;
        matches!(self.kind, Spinner | Saucer { .. } | Field { .. } | Captive { .. })
            || self.motor().is_some()
            || self.is_switched
    }

    /// Whether it is a target that goes down while its lamp is lit.
    pub fn drops(&self) -> bool {
        matches!(self.kind, PartKind::Target { drops: true })
    }

    /// Whether it is a lamp or a piece of art, which no ball can hit.
    pub fn is_for_show(&self) -> bool {
        matches!(self.kind, PartKind::Lamp { .. } | PartKind::Art)
    }

    /// Whether it is something that a player would aim at.
    pub fn is_a_target(&self) -> bool {
        use PartKind::*;
        matches!(
            self.kind,
            Lane { .. }
                | Target { .. }
                | MovingTarget { .. }
                | Sensor { .. }
                | Spinner
                | Saucer { .. }
                | Ramp { .. }
                | Captive { .. }
        )
    }

    pub fn is_saucer(&self) -> bool {
        matches!(self.kind, PartKind::Saucer { .. })
    }

    /// Whether a hit lights its lamp.
    pub fn lights_itself(&self) -> bool {
        self.letter.is_some() || self.drops()
    }
}
