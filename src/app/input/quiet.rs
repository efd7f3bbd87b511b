//! Shields a menu that comes up in the heat of play from the keys that were meant for the game.

use std::time::Duration;

use super::event::{Beat, Event};
use crate::profile::{Action, Key, KeyScope, Keymap, Mouse};

/// Play keys and clicks are ignored until they have stopped for this long.
const CALM: Duration = Duration::from_millis(700);

/// The keys that are ignored, and until when.
#[derive(Debug, Default)]
pub struct Quiet(Option<(KeyScope, Duration)>);

impl Quiet {
    pub fn begin(&mut self, scope: KeyScope, now: Duration) {
        self.0 = Some((scope, now + CALM));
    }

    pub fn swallows(&mut self, event: &Event, keymap: &Keymap, now: Duration) -> bool {
        let Some((scope, until)) = self.0.as_mut().filter(|quiet| now < quiet.1) else {
            return false;
        };
        let (is_play, is_press) = match event {
            Event::Key(stroke) => {
                // Nobody hammers on the rule card's key, which may be one of their initials.
                let action = stroke.action(keymap, *scope).filter(|&it| it != Action::RuleCard);
                let is_press = !matches!(stroke.beat, Beat::Confirmed | Beat::Release);
                (action.is_some_and(|action| action.scope() != KeyScope::Everywhere), is_press)
            }
            Event::Mouse(click) => (true, !matches!(click.mouse, Mouse::Up(_))),
            Event::Paste(_) | Event::Focus(_) => (false, false),
        };
        if is_play && is_press {
            *until = now + CALM;
        } else if is_press && matches!(event, Event::Key(stroke) if stroke.key == Key::Enter) {
            // They have chosen something, and what they type next may be a name.
            self.0 = None;
        }
        is_play
    }
}
