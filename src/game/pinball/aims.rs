//! What the autopilot wants to hit, and how much.

use super::player::ActiveGoal;
use super::state::Pinball;
use crate::physics::{BallId, FieldId, Layer};
use crate::table::{PartId, PartKind, Table};

/// What a hit is worth: on a shot of the goal that matters most, on one of any other goal, on a
/// part that rules have lit, on a letter, a ramp or a saucer, and on anything else that scores.
const WANTED: f64 = 10.0;
const ALSO_WANTED: f64 = 7.0;
const LIT: f64 = 5.0;
const LETTER: f64 = 2.0;
const ANY_SCORE: f64 = 0.4;

/// A way onto a deck is worth this share of the best thing there.
const ONE_STEP_AWAY: f64 = 0.9;

pub struct Aims {
    /// For each part.
    worths: Vec<f64>,
    /// Fields that a goal wants entered, and captive balls that one wants knocked.
    pub fields: Vec<(FieldId, f64)>,
    pub captives: Vec<(BallId, f64)>,
    /// The saucers that would catch a ball.
    pub saucers: Vec<PartId>,
}

impl Aims {
    /// What the state of the game calls for, or else `only` these parts.
    pub fn new(game: &Pinball, only: Option<&[PartId]>) -> Self {
        let (table, player) = (&*game.stage.table, game.player());
        let mut worths = vec![0.0; table.parts.len()];
        match only {
            Some(parts) => parts.iter().for_each(|part| worths[part.0] = WANTED),
            None => value_by_rules(game, &mut worths),
        }
        value_ways_up(table, &mut worths);
        let is_wanted = |part: PartId| worths[part.0] >= ALSO_WANTED;
        let fields = table.each_part().filter_map(|(id, part)| match part.kind {
            PartKind::Field { field, .. } if is_wanted(id) => Some((field, worths[id.0])),
            _ => None,
        });
        let captives = game.captives.iter().filter(|captive| is_wanted(captive.1));
        let saucers = table.each_part().filter(|(id, part)| part.is_saucer() && player.on[id.0]);
        Self {
            fields: fields.collect(),
            captives: captives.map(|&(ball, part)| (ball, worths[part.0])).collect(),
            saucers: saucers.map(|(id, _)| id).collect(),
            worths,
        }
    }

    pub fn worth(&self, part: PartId) -> f64 {
        self.worths[part.0]
    }
}

fn value_by_rules(game: &Pinball, worths: &mut [f64]) {
    let (table, player) = (&*game.stage.table, game.player());
    for (id, part) in table.each_part() {
        worths[id.0] = match part.kind {
            PartKind::Slingshot | PartKind::Kickback { .. } | PartKind::Deck { .. } => 0.0,
            _ if part.lights_itself() && !player.lit[id.0] => LETTER,
            _ if !part.lights_itself() && player.lit[id.0] => LIT,
            PartKind::Ramp { .. } | PartKind::Saucer { .. } => LETTER,
            _ => ANY_SCORE * f64::from(part.score.min(1)),
        };
    }
    let aimed = || player.active_goals.iter().filter(|active| !active.shots.is_empty());
    let priority = |active: &ActiveGoal| table.rulebook.goals[active.goal.0].priority;
    let highest = aimed().map(priority).max();
    for active in aimed() {
        let worth = if Some(priority(active)) == highest { WANTED } else { ALSO_WANTED };
        for part in player.wanted_by(table, active) {
            worths[part.0] = worths[part.0].max(worth);
        }
    }
}

/// Gives the ramps and subways that lead to a deck a share of what is wanted there.
fn value_ways_up(table: &Table, worths: &mut [f64]) {
    let on_deck = table.each_part().filter(|(_, part)| part.layer == Layer::Deck);
    let Some(best) = on_deck.map(|(id, _)| worths[id.0]).reduce(f64::max) else { return };
    for (id, _) in table.each_part().filter(|(_, part)| table.leads_to_a_deck(part)) {
        worths[id.0] = worths[id.0].max(ONE_STEP_AWAY * best);
    }
}
