//! From an event to an action. The keys and the mouse come together here.

use glam::DVec2;

use super::event::{Beat, Click, Event};
use crate::profile::{Action, Button, Key, KeyScope, Keymap, Mouse, Move, Player};

/// Something whose release will be reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finger {
    Key(Key),
    Mouse,
}

/// An action, and how it was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    pub action: Action,
    pub beat: Beat,
    pub finger: Option<Finger>,
    /// Where on the table, if it was asked for by pointing.
    pub place: Option<DVec2>,
}

impl Intent {
    pub fn of(event: &Event, keymap: &Keymap, scope: KeyScope) -> Option<Self> {
        match *event {
            Event::Key(stroke) => Some(Self {
                action: stroke.action(keymap, scope)?,
                beat: stroke.beat,
                finger: stroke.has_release.then_some(Finger::Key(stroke.key)),
                place: None,
            }),
            Event::Mouse(click) => Self::of_click(click, scope),
            Event::Paste(_) | Event::Focus(_) => None,
        }
    }

    fn of_click(Click { mouse, place, .. }: Click, scope: KeyScope) -> Option<Self> {
        // In squash the mouse plays the first seat.
        let squash = |it| Action::Squash(Player::First, it);
        let (action, place) = match (scope, mouse) {
            (KeyScope::Pinball, Mouse::Down(button) | Mouse::Up(button)) => match button {
                Button::Left => (Action::LeftFlipper, None),
                Button::Right => (Action::RightFlipper, None),
                Button::Middle => (Action::Plunger, None),
            },
            (KeyScope::Sandbox, Mouse::Down(_)) => (Action::Throw, Some(place?)),
            (KeyScope::Squash | KeyScope::SquashPair, _) => match mouse {
                Mouse::Down(Button::Left) => (squash(Move::Stop), Some(place?)),
                Mouse::Down(Button::Right) => (squash(Move::Drive), None),
                Mouse::Down(Button::Middle) => (squash(Move::Kill), None),
                Mouse::WheelUp => (squash(Move::Lob), None),
                Mouse::WheelDown => (squash(Move::Drop), None),
                Mouse::Up(_) => return None,
            },
            _ => return None,
        };
        let beat = if matches!(mouse, Mouse::Up(_)) { Beat::Release } else { Beat::Fresh };
        Some(Self { action, beat, finger: Some(Finger::Mouse), place })
    }
}
