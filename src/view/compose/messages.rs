//! The display's words, and which of them goes first.

use crate::document::grouped;
use crate::game::EventKind;

/// How long a message stays up, and how long it has before a lesser one, in ticks.
const LONGEST_TICKS: u64 = 150;
const SHORTEST_TICKS: u64 = 45;

/// How many messages of one tick take turns. The least important of any more are dropped.
const MOST_AT_ONCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// What the table's rules have to say.
    Remark,
    /// Jackpots, and whatever changes the balls that the player has.
    News,
    /// The machine is about to tilt, or a hazard is coming.
    Alarm,
}

#[derive(Debug)]
struct Message {
    text: String,
    priority: Priority,
    /// The tick at which it happened, and the one at which it comes up.
    posted: u64,
    due: u64,
}

/// A new message shows at once, unless a more important one has only just come up. Nothing waits
/// behind old news.
#[derive(Debug, Default)]
pub struct Messages(Vec<Message>);

impl Messages {
    pub fn note(&mut self, kind: &EventKind, is_jackpot: bool, tick: u64) {
        let Some((text, priority)) = words(kind) else { return };
        let priority = if is_jackpot { Priority::News } else { priority };
        let is_fresh = |it: &Message| (it.due..it.due + SHORTEST_TICKS).contains(&tick);
        self.0.retain(|it| it.posted == tick || (is_fresh(it) && it.priority > priority));
        self.0.push(Message { text, priority, posted: tick, due: tick });
        self.0.sort_by_key(|it| std::cmp::Reverse(it.priority));
        self.0.truncate(MOST_AT_ONCE);
        let mut turn = if self.0[0].posted == tick { tick } else { self.0[0].due };
        for message in &mut self.0 {
            message.due = turn;
            turn += SHORTEST_TICKS;
        }
    }

    pub fn at(&self, tick: u64) -> Option<&String> {
        let latest = self.0.iter().rfind(|message| message.due <= tick)?;
        (tick < latest.due + LONGEST_TICKS).then_some(&latest.text)
    }
}

/// What the display says of an event, if anything.
fn words(kind: &EventKind) -> Option<(String, Priority)> {
    use Priority::{Alarm, News, Remark};
    Some(match *kind {
        EventKind::Awarded { ref words, points } => {
            (format!("{words} {}", grouped(points)), Remark)
        }
        EventKind::Said(ref words) => (words.to_string(), Remark),
        EventKind::BallSearch => ("BALL SEARCH".into(), Remark),
        EventKind::ExtraBall => ("EXTRA BALL".into(), News),
        EventKind::Multiball => ("MULTIBALL".into(), News),
        EventKind::BallSaved => ("BALL SAVED".into(), News),
        EventKind::TurnOver { bonus: 0, .. } => ("BALL LOST".into(), News),
        EventKind::NextTurn { player: None, ball } => (format!("BALL {ball}"), News),
        EventKind::NextTurn { player: Some(player), ball } => {
            (format!("PLAYER {} BALL {ball}", player + 1), News)
        }
        EventKind::ShootAgain => ("SHOOT AGAIN".into(), News),
        EventKind::TiltWarning(count) => (format!("TILT WARNING {count}"), Alarm),
        EventKind::Threatened(hazard) => (format!("{}!", hazard.name().to_uppercase()), Alarm),
        _ => return None,
    })
}
