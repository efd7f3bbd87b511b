//! From an action to a game's controls.

use std::time::Duration;

use glam::DVec2;

use super::buttons::Buttons;
use super::event::Beat;
use super::intent::Intent;
use super::legs::Legs;
use crate::game::pinball::{self, Nudge, Plunge};
use crate::game::squash::{self, Seat, Shot, Way};
use crate::game::{Control, Event, EventKind, sandbox};
use crate::profile::{Action, Move, Player};
use crate::table::{Mode, Side, Table};

#[derive(Debug, Default)]
pub struct Controller {
    pub buttons: Buttons,
    /// By seat.
    legs: [Legs; 2],
    /// What has been done with anything else, and when.
    controls: Vec<(Duration, Control)>,
}

impl Controller {
    /// Works the controls, and tells whether that is what this action does.
    pub fn work(&mut self, intent: Intent, table: &Table, now: Duration) -> bool {
        let Intent { action, beat, finger, .. } = intent;
        match action {
            Action::LeftFlipper => self.buttons.flip(Side::Left, finger, beat, now),
            Action::RightFlipper => self.buttons.flip(Side::Right, finger, beat, now),
            Action::LatchLeft if beat.is_down() => self.buttons.latch(Side::Left, now),
            Action::LatchRight if beat.is_down() => self.buttons.latch(Side::Right, now),
            Action::Plunger if beat == Beat::Release => self.buttons.plunge(Plunge::Release, now),
            Action::Plunger if beat.is_down() && finger.is_some() => {
                self.buttons.plunge(Plunge::Pull, now);
            }
            Action::Plunger if beat.is_down() => self.buttons.tap_plunger(beat, now),
            Action::Squash(player, it @ (Move::Left | Move::Right)) => {
                let (seat, way) =
                    (seat_of(player), if it == Move::Left { Way::Left } else { Way::Right });
                let controls = self.legs[seat as usize].run(way, finger, beat).into_iter();
                self.controls.extend(controls.map(|it| (now, Control::Squash(seat, it))));
            }
            _ => match control(intent, table) {
                Some(control) => self.controls.push((now, control)),
                None => return false,
            },
        }
        true
    }

    /// A latch does not outlast the ball that it was holding.
    pub fn follow(&mut self, events: &[Event], now: Duration) {
        let ends_ball = |it: &Event| {
            matches!(it.kind, EventKind::Tilted | EventKind::BallLost { is_last: true })
        };
        if events.iter().any(ends_ball) {
            self.buttons.unlatch(now);
        }
    }

    /// Takes every finger off.
    pub fn let_go(&mut self, now: Duration) {
        self.buttons.let_go(now);
        for (seat, legs) in Seat::BOTH.into_iter().zip(&mut self.legs) {
            self.controls.extend(legs.let_go().map(|it| (now, Control::Squash(seat, it))));
        }
    }

    /// The controls that have been worked since this was last asked, each with its time.
    pub fn take_controls(&mut self) -> impl Iterator<Item = (Duration, Control)> {
        let buttons = self.buttons.controls.drain(..).map(|(at, it)| (at, Control::Pinball(it)));
        buttons.chain(self.controls.drain(..))
    }
}

/// The control for an action that needs no memory of earlier ones.
fn control(Intent { action, beat, place, .. }: Intent, table: &Table) -> Option<Control> {
    use sandbox::Control as Sandbox;
    let once = |control| beat.is_new().then_some(control);
    let nudge = |nudge| once(Control::Pinball(pinball::Control::Nudge(nudge)));
    let switch = |control| once(Control::Sandbox(control));
    let repeat = |control| beat.is_down().then_some(Control::Sandbox(control));
    match action {
        Action::NudgeLeft => nudge(Nudge::Left),
        Action::NudgeRight => nudge(Nudge::Right),
        Action::NudgeUp => nudge(Nudge::Up),
        Action::Squash(player, it) if beat.is_down() => {
            let depth = place.zip(table.court).map(|(place, court)| court.depth(place));
            Some(Control::Squash(seat_of(player), squash_control(it, beat, depth)?))
        }
        Action::AimLeft => repeat(Sandbox::Aim(DVec2::NEG_X)),
        Action::AimRight => repeat(Sandbox::Aim(DVec2::X)),
        Action::AimUp => repeat(Sandbox::Aim(DVec2::NEG_Y)),
        Action::AimDown => repeat(Sandbox::Aim(DVec2::Y)),
        Action::AddBall => repeat(Sandbox::AddBall),
        Action::Step => repeat(Sandbox::Step),
        Action::Throw => switch(place.map_or(Sandbox::ThrowAtAim, Sandbox::Throw)),
        Action::Spin => switch(Sandbox::Spin),
        Action::Gravity => switch(Sandbox::Gravity),
        Action::Bounce => switch(Sandbox::Bounce),
        Action::Wind => switch(Sandbox::Wind),
        Action::Magnet => switch(Sandbox::Magnet),
        Action::Reset => switch(Sandbox::Reset),
        Action::Pause if table.mode == Mode::Sandbox => switch(Sandbox::Freeze),
        _ => None,
    }
}

fn seat_of(player: Player) -> Seat {
    if player == Player::Second { Seat::Second } else { Seat::First }
}

/// `depth` is where the player pointed, if they did: they run there, and stop.
fn squash_control(action: Move, beat: Beat, depth: Option<f64>) -> Option<squash::Control> {
    Some(match action {
        Move::Left | Move::Right => return None,
        Move::Stop => depth.map_or(squash::Control::Stop, squash::Control::RunTo),
        // A held key must not swing again and again.
        _ if beat == Beat::Repeat => return None,
        Move::Drop => squash::Control::Swing(Shot::Drop),
        Move::Drive => squash::Control::Swing(Shot::Drive),
        Move::Lob => squash::Control::Swing(Shot::Lob),
        Move::Kill => squash::Control::Swing(Shot::Kill),
    })
}
