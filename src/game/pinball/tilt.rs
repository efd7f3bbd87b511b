//! Nudging, and the plumb bob that punishes too much of it.

use glam::DVec2;

use super::Nudge;
use super::state::{Phase, Pinball, Signal};
use crate::game::EventKind;
use crate::physics::{DT, Sixteenth, ticks};

/// The speed at which a nudge moves the table, in ball diameters a second, and for how many ticks.
/// That takes it half a diameter.
const SHOVE: f64 = 5.0;
const SHOVE_TICKS: u32 = 6;

/// Each nudge adds one to the bob's swing, and above this it touches the ring. So two nudges in a
/// row are free.
const SAFE_SWING: f64 = 2.2;

/// How much swing dies away in a second.
const CALMING: f64 = 0.4;

const WARNINGS: u32 = 2;

/// After a tilt the balls roll on for at most this many seconds. Bumpers and winds could otherwise
/// keep a helpless player waiting for a long time.
const ROLL_SECONDS: f64 = 1.5;

impl Pinball {
    pub(super) fn nudge(&mut self, nudge: Nudge) {
        if self.tilt.tilted || self.phase != Phase::Playing {
            return;
        }
        let direction = match nudge {
            Nudge::Left => DVec2::new(-0.96, -0.28),
            Nudge::Right => DVec2::new(0.96, -0.28),
            Nudge::Up => DVec2::NEG_Y,
        };
        self.stage.world.jolt(direction * SHOVE * self.stage.table.ball_size(), SHOVE_TICKS);
        self.stage.report(EventKind::Nudged(nudge));
        // Nobody loses a ball before they have launched it.
        if self.serve.underway {
            self.tilt.swing += 1.0;
            self.tilt.rang |= self.tilt.swing > SAFE_SWING;
        }
    }

    pub(super) fn watch_tilt(&mut self) {
        self.tilt.swing = (self.tilt.swing - CALMING * DT).max(0.0);
        if self.tilt.tilted && self.stage.tick == self.tilt.ends_at && !self.loose {
            self.take_back_balls();
        }
        if !std::mem::take(&mut self.tilt.rang) {
            return;
        }
        if self.tilt.warnings < WARNINGS {
            self.tilt.warnings += 1;
            return self.stage.report(EventKind::TiltWarning(self.tilt.warnings));
        }
        self.tilt.tilted = true;
        self.tilt.ends_at = self.stage.tick + ticks(ROLL_SECONDS);
        // The nudge came before this tick, so its hits do not count.
        self.signals.retain(|signal| !matches!(signal, Signal::Hit(_)));
        self.power_flippers(Sixteenth::FIRST);
        self.stage.report(EventKind::Tilted);
    }

    /// Clears the table of the player's balls, with those in saucers and those on their way.
    pub(super) fn take_back_balls(&mut self) {
        let balls: Vec<_> = self.live_balls().map(|ball| ball.id).collect();
        for part in &mut self.parts {
            part.balls.retain(|ball| !balls.contains(ball));
        }
        for ball in balls {
            self.stage.world.remove_ball(ball);
        }
        self.serve.owed = 0;
    }
}
