//! The keys that a squash player holds down to run, where their release is reported.

use super::event::Beat;
use super::intent::Finger;
use crate::game::squash::{Control, Way};

/// In the order that they went down. The latest counts.
#[derive(Clone, Debug, Default)]
pub struct Legs(Vec<(Finger, Way)>);

impl Legs {
    /// Takes a key that runs one way. With no `finger`, it runs until it is stopped or turned.
    pub fn run(&mut self, way: Way, finger: Option<Finger>, beat: Beat) -> Vec<Control> {
        let Some(finger) = finger else {
            // A key that was thought to have a release, and has none, must not stay down for ever.
            let tap = if way == Way::Left { Control::Left } else { Control::Right };
            return self.let_go().into_iter().chain(beat.is_down().then_some(tap)).collect();
        };
        let before = self.way();
        if beat == Beat::Release {
            self.0.retain(|held| held.0 != finger);
        } else if beat.is_down() && !self.0.contains(&(finger, way)) {
            self.0.push((finger, way));
        }
        Vec::from_iter((self.way() != before).then_some(Control::Hold(self.way())))
    }

    pub fn let_go(&mut self) -> Option<Control> {
        (!std::mem::take(&mut self.0).is_empty()).then_some(Control::Hold(None))
    }

    fn way(&self) -> Option<Way> {
        self.0.last().map(|held| held.1)
    }
}
