//! What is on show only for a moment: messages, and the points that float up from a part.

use super::{Pinball, ticks};
use crate::table::PartId;

/// How long points stay on show, in ticks.
const FLOAT_TICKS: u64 = 42;

/// How long a message stays up, and the least that it gets when another is waiting, in seconds.
const MESSAGE_SECONDS: f64 = 2.5;
const HURRIED_SECONDS: f64 = 0.9;

/// Messages that may wait their turn. One more takes the place of the last.
const MOST_WAITING: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Show {
    floats: Vec<Float>,
    messages: Vec<Message>,
}

#[derive(Clone, Copy, Debug)]
pub struct Float {
    pub part: PartId,
    pub points: u64,
    pub since: u64,
}

#[derive(Clone, Debug)]
struct Message {
    text: String,
    /// The tick at which it comes up.
    due: u64,
}

impl Show {
    /// Points that one part scores in quick succession add up in one figure.
    pub fn float_points(&mut self, part: PartId, points: u64, tick: u64) {
        self.floats.retain(|float| tick < float.since + FLOAT_TICKS);
        match self.floats.iter_mut().find(|float| float.part == part) {
            Some(float) => {
                float.points = float.points.saturating_add(points);
                float.since = tick;
            }
            None => self.floats.push(Float { part, points, since: tick }),
        }
    }

    pub fn floats(&self, tick: u64) -> impl Iterator<Item = &Float> {
        self.floats.iter().filter(move |float| tick < float.since + FLOAT_TICKS)
    }

    pub fn message(&self, tick: u64) -> Option<&String> {
        let latest = self.messages.iter().rfind(|message| message.due <= tick)?;
        (tick < latest.due + ticks(MESSAGE_SECONDS)).then_some(&latest.text)
    }
}

impl Pinball {
    pub(super) fn announce(&mut self, text: String) {
        let (tick, messages) = (self.stage.tick, &mut self.show.messages);
        messages.retain(|message| tick < message.due + ticks(MESSAGE_SECONDS));
        if messages.iter().filter(|message| message.due > tick).count() >= MOST_WAITING {
            messages.pop();
        }
        let turn = messages.last().map_or(0, |last| last.due + ticks(HURRIED_SECONDS));
        messages.push(Message { text, due: turn.max(tick) });
    }
}
