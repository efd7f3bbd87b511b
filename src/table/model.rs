//! A table, once its file has been read.

use std::fmt;

use glam::DVec2;

use super::outline::encloses;
use super::part::Side;
use super::{Colors, Court, Decor, Group, GroupId, Medal, Part, PartId, PartKind, Rulebook, Voice};
use crate::physics::{Aabb, Ball, Body, Layer, Response, World};

/// The game that a table is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    #[default]
    Pinball,
    Squash,
    /// Balls to throw about, with no score.
    Sandbox,
}

impl Mode {
    /// As a table's file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pinball => "pinball",
            Self::Squash => "squash",
            Self::Sandbox => "sandbox",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The speeds at which a plunger launches, from the lightest pull to the fullest, in units/s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plunger {
    pub weakest: f64,
    pub strongest: f64,
}

/// A table that has passed every check on its file.
#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub description: String,
    pub author: Option<String>,
    pub mode: Mode,
    pub size: DVec2,
    /// The x that `mirror` reflects in.
    pub axis: f64,
    /// The file's text, which goes into every replay.
    pub source: Box<str>,
    /// A hash of the file's text, which any edit changes.
    pub digest: u64,
    /// A hash of what affects play, which scores are filed under.
    pub version: u64,
    pub colors: Colors,
    pub decor: Decor,
    pub voice: Voice,
    pub medals: Vec<Medal>,
    /// The first ball, as it is served.
    pub ball: Ball,
    /// Later balls are served with a random `vx` within ± this, if it is set.
    pub serve_spread: Option<f64>,
    pub plunger: Option<Plunger>,
    /// Set for squash, and only for squash.
    pub court: Option<Court>,
    pub balls_per_game: u32,
    /// In seconds.
    pub ball_save: f64,
    pub parts: Vec<Part>,
    /// The parts that need attention in every tick.
    pub mechanisms: Vec<PartId>,
    /// Which of the parts are flippers.
    pub flippers: Vec<PartId>,
    pub groups: Vec<Group>,
    pub rulebook: Rulebook,
    /// The parts in place, with no balls.
    pub world: World,
    pub(super) collider_owners: Vec<PartId>,
    pub(super) paddle_owners: Vec<PartId>,
}

impl Table {
    /// A ball whose centre leaves this box is lost.
    pub fn area(&self) -> Aabb {
        Aabb::spanning(DVec2::ZERO, self.size)
    }

    /// The ball's diameter: the yardstick for everything that should scale with the table.
    pub fn ball_size(&self) -> f64 {
        2.0 * self.ball.radius
    }

    /// The decimals that tell two places a ball apart: none on most tables, and some in metres.
    pub fn decimals(&self) -> usize {
        let sizes = std::iter::successors(Some(self.ball.radius), |size| Some(size * 10.0));
        sizes.take_while(|&size| size < 1.0).count()
    }

    /// The part that a collider or a paddle belongs to.
    pub fn owner(&self, body: Body) -> Option<PartId> {
        match body {
            Body::Collider(collider) => Some(self.collider_owners[collider.0]),
            Body::Paddle(paddle) => Some(self.paddle_owners[paddle.0]),
            Body::Ball(_) => None,
        }
    }

    pub fn part(&self, id: PartId) -> &Part {
        &self.parts[id.0]
    }

    /// Every part, with its id.
    pub fn each_part(&self) -> impl Iterator<Item = (PartId, &Part)> {
        self.parts.iter().enumerate().map(|(index, part)| (PartId(index), part))
    }

    /// Whether a part is a ramp or a subway that brings a ball onto a deck.
    pub fn leads_to_a_deck(&self, part: &Part) -> bool {
        match part.kind {
            PartKind::Ramp { exit, .. } => {
                self.world.colliders()[exit.0].response == Response::Landing
            }
            PartKind::Saucer { subway: Some(exit), .. } => {
                self.part(exit).layer == Layer::Deck && part.layer != Layer::Deck
            }
            _ => false,
        }
    }

    /// The highest floor that there is at a place.
    pub fn floor_at(&self, place: DVec2) -> Layer {
        let is_there = |part: &Part| match &part.kind {
            PartKind::Deck { outline, .. } => encloses(outline, place),
            _ => false,
        };
        if self.parts.iter().any(is_there) { Layer::Deck } else { Layer::Floor }
    }

    /// The bank that a part is in, if it is in one.
    pub fn bank_of(&self, part: &Part) -> Option<GroupId> {
        part.group.filter(|group| self.groups[group.0].is_bank)
    }

    /// The pivot of the lowest flipper on a side.
    pub fn lowest_flipper(&self, wanted: Side) -> Option<DVec2> {
        let flippers = self.flippers.iter().map(|&id| self.part(id));
        let own = flippers
            .filter(|part| matches!(part.kind, PartKind::Flipper { side, .. } if side == wanted));
        own.map(|part| part.center).max_by(|a, b| a.y.total_cmp(&b.y))
    }

    pub fn members(&self, group: GroupId) -> &[PartId] {
        &self.groups[group.0].parts
    }
}
