//! What each twist does to a game.

use glam::DVec2;

use super::format::Twist;
use super::state::{Phase, Pinball};
use crate::physics::{Aabb, Field, Force, Medium};

/// A wind blows over this share of the table from the top, and so leaves the flippers alone.
const WINDY: f64 = 0.7;

impl Pinball {
    pub fn with_twist(mut self, twist: Option<Twist>) -> Self {
        let medium = self.stage.world.medium();
        match twist {
            Some(Twist::Heavy(times)) => {
                self.stage.world.set_medium(Medium { gravity: medium.gravity * times, ..medium });
            }
            Some(Twist::Crosswind(share)) => {
                self.stage.world.add_field(Field { force: self.crosswind(share), on: true });
            }
            _ => {}
        }
        Self { twist, ..self }
    }

    /// To the right, with this share of gravity.
    pub(super) fn crosswind(&self, share: f64) -> Force {
        let (size, gravity) = (self.stage.table.size, self.stage.world.medium().gravity);
        let region = Aabb::spanning(DVec2::ZERO, size.with_y(size.y * WINDY));
        Force::Wind { region, acceleration: DVec2::X * gravity * share }
    }

    /// What a launch's speed is multiplied by, so that it reaches as high as it usually does.
    pub(super) fn launch_boost(&self) -> f64 {
        if let Some(Twist::Heavy(times)) = self.twist { times.sqrt() } else { 1.0 }
    }

    /// The ticks that are left of a game that is timed.
    pub fn time_left(&self) -> Option<u32> {
        if let Some(Twist::Rush(left) | Twist::Clock(left)) = self.twist {
            Some(left)
        } else {
            None
        }
    }

    /// A rush's time runs from the first launch, and stops for a bonus.
    pub(super) fn run_out_time(&mut self) {
        let is_in_play = self.phase == Phase::Playing && self.is_under_way();
        let left = match &mut self.twist {
            Some(Twist::Rush(left)) if is_in_play => left,
            Some(Twist::Clock(left)) => left,
            _ => return,
        };
        *left = left.saturating_sub(1);
        if *left == 0 {
            self.take_back_balls();
            self.balls = Some(self.player().ball);
            self.player_mut().extra_balls = 0;
        }
    }
}
