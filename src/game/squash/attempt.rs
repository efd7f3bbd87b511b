//! Why a player failed to strike the ball, which also tells a winner from an error.

use super::runner::Arm;

/// A swing that ends within this many ticks of the ball's passing was meant for it.
const RECENT_TICKS: u32 = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Early,
    Late,
    OutOfReach,
}

/// What the player whose shot it is has done about the ball in the air.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt {
    has_swung: bool,
    /// The ticks since the ball was last within their reach.
    since_in_reach: Option<u32>,
    pub miss: Option<Miss>,
}

impl Attempt {
    /// Takes note of a tick in which they did not strike it.
    pub fn watch(&mut self, arm: Arm, is_in_reach: bool) {
        let is_swinging = matches!(arm, Arm::Armed { .. });
        if is_swinging {
            (self.has_swung, self.miss) = (true, None);
        } else if self.has_swung && self.miss.is_none() {
            self.miss = self.lateness().or(is_in_reach.then_some(Miss::Early));
        }
        self.since_in_reach =
            if is_in_reach { Some(0) } else { self.since_in_reach.map(|it| it + 1) };
    }

    fn lateness(&self) -> Option<Miss> {
        self.since_in_reach.is_some_and(|ticks| ticks <= RECENT_TICKS).then_some(Miss::Late)
    }

    /// The ball has bounced twice. It tells whether that is their error: they swung at a ball that
    /// they could reach. Otherwise it is the other player's winner.
    pub fn give_up(&mut self) -> bool {
        if self.has_swung {
            self.miss = self.miss.or(self.lateness()).or(Some(Miss::OutOfReach));
        }
        matches!(self.miss, Some(Miss::Early | Miss::Late))
    }
}
