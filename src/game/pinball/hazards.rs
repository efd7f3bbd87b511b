//! What a rival can send in a match, from its warning to its end.

use glam::DVec2;

use super::control::Hazard;
use super::state::Pinball;
use crate::game::EventKind;
use crate::physics::{Circle, Field, Force, ticks};

/// A hazard is announced for the first of these, in seconds, and then acts for the second.
const WARNING: f64 = 1.0;
const LENGTH: f64 = 4.0;

/// As shares of gravity. The magnet is too weak to hold a ball up.
const GUST: f64 = 0.35;
const PULL: f64 = 0.9;

/// The magnet's radius, as a share of the table's width.
const MAGNET_RADIUS: f64 = 0.25;

impl Pinball {
    /// One that is acting already goes on for longer.
    pub(super) fn suffer(&mut self, hazard: Hazard) {
        let warning = if self.is_suffering(hazard) { 0.0 } else { WARNING };
        self.hazards[hazard as usize].ticks_left = ticks(warning + LENGTH);
        self.stage.report(EventKind::Threatened(hazard));
    }

    pub(super) fn is_suffering(&self, hazard: Hazard) -> bool {
        (1..=ticks(LENGTH)).contains(&self.hazards[hazard as usize].ticks_left)
    }

    pub(super) fn force_of(&self, hazard: Hazard) -> Option<Force> {
        let size = self.stage.table.size;
        match hazard {
            Hazard::Gust => Some(self.crosswind(-GUST)),
            Hazard::Magnet => Some(Force::Magnet {
                region: Circle {
                    center: size * DVec2::new(0.5, 0.55),
                    radius: size.x * MAGNET_RADIUS,
                },
                strength: self.stage.world.medium().gravity * PULL,
                grip: 0.5,
            }),
            Hazard::LightsOut => None,
        }
    }

    pub(super) fn run_hazards(&mut self) {
        for hazard in Hazard::ALL {
            let state = &mut self.hazards[hazard as usize];
            let Some(left) = state.ticks_left.checked_sub(1) else { continue };
            state.ticks_left = left;
            let (on, Some(force)) = (self.is_suffering(hazard), self.force_of(hazard)) else {
                continue;
            };
            let (world, field) = (&mut self.stage.world, &mut self.hazards[hazard as usize].field);
            let field = *field.get_or_insert_with(|| world.add_field(Field { force, on }));
            world.switch_field(field, on);
        }
    }
}
