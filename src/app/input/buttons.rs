//! A pinball machine's buttons: the three ways to hold a flipper, and the plunger.

use std::time::Duration;

use super::event::Beat;
use super::intent::Finger;
use super::repeat::STREAM_GAP;
use crate::game::pinball::{Control, Plunge};
use crate::table::Side;

/// How long one press holds a flipper where no release will come.
const FLIP: Duration = Duration::from_millis(150);

/// A plunger that is left alone fires this long after it is started.
const AUTO_FIRE: Duration = Duration::from_millis(1400);

/// So many repeats in a row mean that the player is trying to hold a flipper.
const HOLDING_REPEATS: u32 = 3;

#[derive(Clone, Debug, Default)]
struct Button {
    fingers: Vec<Finger>,
    flip_until: Option<Duration>,
    latched: bool,
    down: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Buttons {
    buttons: [Button; 2],
    plunger: Plunge,
    fire_at: Option<Duration>,
    repeats: u32,
    /// The side that the player was last seen trying to hold by auto-repeat.
    pub tried_to_hold: Option<Side>,
    /// What has been done with them, and when, for the game to take.
    pub(super) controls: Vec<(Duration, Control)>,
}

impl Buttons {
    /// Takes a flipper's key or mouse button. There is a `finger` if its release is reported.
    pub fn flip(&mut self, side: Side, finger: Option<Finger>, beat: Beat, now: Duration) {
        match (beat, finger) {
            (Beat::Confirmed, _) | (Beat::Release, None) => {}
            (Beat::Release, Some(finger)) => self.lift(side, finger, now),
            (_, Some(finger)) => self.hold(side, finger, now),
            (_, None) => self.tap(side, beat, now),
        }
    }

    fn hold(&mut self, side: Side, finger: Finger, now: Duration) {
        let button = &mut self.buttons[side as usize];
        if !std::mem::take(&mut button.latched) && !button.fingers.contains(&finger) {
            button.fingers.push(finger);
        }
        self.update(side, now);
    }

    fn lift(&mut self, side: Side, finger: Finger, now: Duration) {
        let button = &mut self.buttons[side as usize];
        button.fingers.retain(|&held| held != finger);
        button.flip_until = None;
        self.update(side, now);
    }

    /// A press with no release to come: one flip, which another press extends.
    fn tap(&mut self, side: Side, beat: Beat, now: Duration) {
        let button = &mut self.buttons[side as usize];
        // A key that was thought to have a release, and has none, must not stay down for ever.
        button.fingers.retain(|&finger| finger == Finger::Mouse);
        button.flip_until = (!std::mem::take(&mut button.latched)).then_some(now + FLIP);
        self.repeats = if beat == Beat::Repeat { self.repeats + 1 } else { 0 };
        if self.repeats == HOLDING_REPEATS {
            self.tried_to_hold = Some(side);
        }
        self.update(side, now);
    }

    pub fn latch(&mut self, side: Side, now: Duration) {
        self.buttons[side as usize].latched = true;
        self.update(side, now);
    }

    /// Whether each side is latched up.
    pub fn latches(&self) -> [bool; 2] {
        self.buttons.each_ref().map(|button| button.latched)
    }

    pub fn unlatch(&mut self, now: Duration) {
        for side in Side::BOTH {
            self.buttons[side as usize].latched = false;
            self.update(side, now);
        }
    }

    /// Takes every finger off, and eases the plunger back without firing. Latches stay.
    pub fn let_go(&mut self, now: Duration) {
        for side in Side::BOTH {
            let button = &mut self.buttons[side as usize];
            (button.fingers, button.flip_until) = (Vec::new(), None);
            self.update(side, now);
        }
        self.plunge(Plunge::Ease, now);
    }

    /// Moves the plunger, with nothing left to happen by itself.
    pub fn plunge(&mut self, plunge: Plunge, now: Duration) {
        self.fire_at = None;
        if std::mem::replace(&mut self.plunger, plunge) != plunge {
            self.controls.push((now, Control::Plunger(plunge)));
        }
    }

    /// A press of the plunger's key with no release to come.
    pub fn tap_plunger(&mut self, beat: Beat, now: Duration) {
        let (plunge, wait) = match (self.plunger, beat) {
            // The tail of a stream that has already fired.
            (Plunge::Release | Plunge::Ease, Beat::Repeat) => return,
            (Plunge::Release | Plunge::Ease, _) => (Plunge::Pull, AUTO_FIRE),
            (_, Beat::Repeat) => (Plunge::Pull, STREAM_GAP),
            // The meter stops where the player saw it, until it is clear that no stream follows.
            (_, Beat::Doubtful) => (Plunge::Hold, STREAM_GAP),
            _ => return self.plunge(Plunge::Release, now),
        };
        self.plunge(plunge, now);
        self.fire_at = Some(now + wait);
    }

    /// Ends the flips and the pull whose time has come, each at its exact moment.
    pub fn advance(&mut self, now: Duration) {
        for side in Side::BOTH {
            if let Some(end) = self.buttons[side as usize].flip_until.take_if(|end| *end <= now) {
                self.update(side, end);
            }
        }
        if let Some(at) = self.fire_at.filter(|&at| at <= now) {
            self.plunge(Plunge::Release, at);
        }
    }

    fn update(&mut self, side: Side, now: Duration) {
        let button = &mut self.buttons[side as usize];
        let down = button.latched || button.flip_until.is_some() || !button.fingers.is_empty();
        if std::mem::replace(&mut button.down, down) != down {
            self.controls.push((now, Control::Flipper { side, down }));
        }
    }
}
