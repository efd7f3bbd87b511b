//! The events that are foreseen for the rest of a tick, in order of time.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::ColliderId;

/// What a ball meets. Balls and paddles go by their index.
#[derive(Clone, Copy, Debug)]
pub enum Meeting {
    Collider(ColliderId),
    Wire {
        wire: ColliderId,
        forward: bool,
    },
    Blade {
        paddle: usize,
        blade: u8,
    },
    /// Holds while the other ball is still on `course`.
    Ball {
        other: usize,
        course: u32,
    },
    /// The end of a step along the inside of an arc.
    ChordEnd,
}

/// Something that will happen to a ball, if it is still on `course` by then.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: f64,
    pub ball: usize,
    pub course: u32,
    pub meeting: Meeting,
}

impl Ord for Event {
    /// Earlier is greater, since the heap yields its greatest. There are no ties, so the order
    /// does not depend on how the heap is built.
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |event: &Self| (event.ball, event.course);
        other.time.total_cmp(&self.time).then_with(|| key(other).cmp(&key(self)))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}

#[derive(Clone, Debug, Default)]
pub struct Agenda(pub(super) BinaryHeap<Event>);

impl Agenda {
    pub fn reserve(&mut self, balls: usize) {
        self.0.reserve(32 + 8 * balls);
    }

    pub fn next_before(&mut self, end: f64) -> Option<Event> {
        if self.0.peek()?.time < end { self.0.pop() } else { None }
    }
}
