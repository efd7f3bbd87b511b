//! Judges one shot, from the racket until it is returned or the rally ends.

use crate::physics::{Contact, ContactKind};
use crate::table::Court;

/// A ball that is still in play after this many ticks has lodged somewhere.
pub const LONGEST_FLIGHT: u32 = 900;

/// A ball within this share of its radius of a side of the court has touched that side.
const TOUCHING: f64 = 1.01;

/// Why a rally ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Tin,
    Out,
    /// It touched the floor before the front wall.
    Down,
    /// A serve that was too low on the front wall, or too short.
    Fault,
    DoubleBounce,
}

impl Call {
    /// Whether the player who struck the ball wins the rally.
    pub fn favours_striker(self) -> bool {
        self == Self::DoubleBounce
    }
}

/// What has happened to the ball since it was struck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flight {
    pub is_serve: bool,
    pub has_reached_front: bool,
    pub has_bounced: bool,
}

impl Flight {
    /// The least depth at which the ball may now be struck, if it may be at all. Seen from the
    /// side every shot passes the front of the court, so a volley there would reach them all.
    pub fn playable_from(&self, court: &Court) -> Option<f64> {
        self.has_reached_front.then_some(if self.has_bounced { 0.0 } else { court.short_line })
    }

    /// Takes note of a contact by a ball of `radius`. Anything but the court's sides is ignored.
    pub fn judge(&mut self, court: &Court, radius: f64, contact: &Contact) -> Option<Call> {
        if matches!(contact.kind, ContactKind::Crossing { .. }) {
            return None;
        }
        let (depth, height) = (court.depth(contact.position), court.height(contact.position));
        let near = radius * TOUCHING;
        if height >= court.ceiling() - near {
            Some(Call::Out)
        } else if height <= near {
            self.floor(depth <= court.short_line)
        } else if depth <= near {
            self.front_wall(court, height)
        } else if depth < court.length() - near {
            None
        } else if height >= court.back_out_line {
            Some(Call::Out)
        } else {
            (self.is_serve && !self.has_reached_front).then_some(Call::Fault)
        }
    }

    fn floor(&mut self, is_short: bool) -> Option<Call> {
        if self.has_bounced {
            return Some(Call::DoubleBounce);
        }
        self.has_bounced = true;
        if self.is_serve && (is_short || !self.has_reached_front) {
            Some(Call::Fault)
        } else {
            (!self.has_reached_front).then_some(Call::Down)
        }
    }

    fn front_wall(&mut self, court: &Court, height: f64) -> Option<Call> {
        let is_first = !self.has_reached_front;
        self.has_reached_front = true;
        if height >= court.out_line {
            Some(Call::Out)
        } else if is_first && self.is_serve && height <= court.service_line {
            Some(Call::Fault)
        } else {
            (is_first && height <= court.tin).then_some(Call::Tin)
        }
    }

    /// The call on a ball that has lodged.
    pub fn give_up(&self) -> Call {
        if self.has_reached_front { Call::DoubleBounce } else { Call::Down }
    }
}
