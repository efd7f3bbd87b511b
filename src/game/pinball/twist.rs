//! What each twist does to a game.

use glam::DVec2;

use super::format::Twist;
use super::state::{Phase, Pinball};
use crate::physics::{Aabb, Field, Force, Medium};

/// A wind blows over this share of the table from the top, and so leaves the flippers alone.
const WINDY: f64 = 0.7;

impl Pinball {
    pub fn with_twist(mut self, twist: Option<Twist>) -> Self {
        let (medium, size) = (self.stage.world.medium(), self.stage.table.size);
        match twist {
            Some(Twist::Heavy(times)) => {
                self.stage.world.set_medium(Medium { gravity: medium.gravity * times, ..medium });
            }
            Some(Twist::Crosswind(share)) => {
                let region = Aabb::spanning(DVec2::ZERO, size.with_y(size.y * WINDY));
                let force = Force::Wind { region, acceleration: DVec2::X * medium.gravity * share };
                self.stage.world.add_field(Field { force, on: true });
            }
            _ => {}
        }
        Self { twist, ..self }
    }

    /// What a launch's speed is multiplied by, so that it reaches as high as it usually does.
    pub(super) fn launch_boost(&self) -> f64 {
        if let Some(Twist::Heavy(times)) = self.twist { times.sqrt() } else { 1.0 }
    }

    /// The ticks that are left of a rush.
    pub fn time_left(&self) -> Option<u32> {
        if let Some(Twist::Rush(left)) = self.twist { Some(left) } else { None }
    }

    /// Its time runs from the first launch, and stops for a bonus.
    pub(super) fn run_rush(&mut self) {
        let runs = self.phase == Phase::Playing && self.is_under_way();
        let Some(Twist::Rush(left)) = self.twist.as_mut().filter(|_| runs) else { return };
        *left = left.saturating_sub(1);
        if *left == 0 {
            self.take_back_balls();
            self.balls = Some(self.player().ball);
            self.player_mut().extra_balls = 0;
        }
    }
}
