//! What events leave on show for a moment: flashes, floating points and the like.

use glam::DVec2;

use crate::game::pinball::Nudge;
use crate::game::squash::{Seat, Touch};
use crate::game::{Event, EventKind};
use crate::table::{GroupId, PartId};

/// How long things stay on show, in ticks.
const FLASH_TICKS: u64 = 7;
const CHEER_TICKS: u64 = 48;
const JOLT_TICKS: u64 = 5;
const FLOAT_TICKS: u64 = 42;

/// Things that each stay on show for `TICKS` from the tick that they are stamped with.
#[derive(Debug)]
struct Fading<T, const TICKS: u64>(Vec<(T, u64)>);

impl<T, const TICKS: u64> Default for Fading<T, TICKS> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const TICKS: u64> Fading<T, TICKS> {
    /// The list, without what has faded by `tick`.
    fn at(&mut self, tick: u64) -> &mut Vec<(T, u64)> {
        self.0.retain(|(_, since)| tick < since + TICKS);
        &mut self.0
    }

    /// What shows at `tick`, each with its age.
    fn shown(&self, tick: u64) -> impl DoubleEndedIterator<Item = (&T, u64)> {
        let ages =
            self.0.iter().filter_map(move |(it, since)| Some((it, tick.checked_sub(*since)?)));
        ages.filter(|&(_, age)| age < TICKS)
    }
}

/// The latest shot in squash.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub seat: Seat,
    pub touch: Touch,
    pub place: DVec2,
    pub tick: u64,
}

#[derive(Debug, Default)]
pub struct Effects {
    hits: Fading<PartId, FLASH_TICKS>,
    banks: Fading<GroupId, CHEER_TICKS>,
    nudges: Fading<Nudge, JOLT_TICKS>,
    points: Fading<(PartId, u64), FLOAT_TICKS>,
    pub strike: Option<Strike>,
}

impl Effects {
    pub fn note(&mut self, event: &Event) {
        let Event { tick, place, .. } = *event;
        match event.kind {
            EventKind::Hit(part) => self.hits.at(tick).push((part, tick)),
            EventKind::BankCompleted(bank) => self.banks.at(tick).push((bank, tick)),
            EventKind::Nudged(nudge) => self.nudges.at(tick).push((nudge, tick)),
            EventKind::Scored { points, part: Some(part) } => self.float(part, points, tick),
            EventKind::Struck { seat, touch, .. } => {
                self.strike = Some(Strike { seat, touch, place, tick });
            }
            _ => {}
        }
    }

    /// Points that one part scores in quick succession add up in one figure.
    fn float(&mut self, part: PartId, points: u64, tick: u64) {
        let floats = self.points.at(tick);
        match floats.iter_mut().find(|((other, _), _)| *other == part) {
            Some(((_, total), since)) => (*total, *since) = (total.saturating_add(points), tick),
            None => floats.push(((part, points), tick)),
        }
    }

    pub fn is_flashing(&self, part: PartId, tick: u64) -> bool {
        self.hits.shown(tick).any(|(&hit, _)| hit == part)
    }

    pub fn is_cheering(&self, bank: GroupId, tick: u64) -> bool {
        self.banks.shown(tick).any(|(&completed, _)| completed == bank)
    }

    pub fn nudge(&self, tick: u64) -> Option<Nudge> {
        self.nudges.shown(tick).next_back().map(|(&nudge, _)| nudge)
    }

    /// Each part that has just scored, with its points and their age.
    pub fn floats(&self, tick: u64) -> impl Iterator<Item = (PartId, u64, u64)> {
        self.points.shown(tick).map(|(&(part, points), age)| (part, points, age))
    }
}
