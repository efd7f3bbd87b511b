//! The state of a game of pinball, for a view to show.

use super::control::Hazard;
use super::state::{Phase, Pinball};
use crate::game::stage::{PartState, StageScene};
use crate::physics::{Force, Layer, TICK_RATE};
use crate::table::{GoalId, PartId, PartKind, TimerId};

/// All but `scores` is about the player whose turn it is.
#[derive(Clone, Debug)]
pub struct PinballScene {
    pub scores: Vec<u64>,
    /// Whose turn it is, counting from 0.
    pub player: usize,
    pub ball: u32,
    /// How many balls there are in a game; unset if there is no end to them.
    pub balls: Option<u32>,
    pub extra_balls: u32,
    /// One for each of the rulebook's counters.
    pub counters: Vec<u64>,
    /// The goal that matters most: of those with the highest priority, the one that began last.
    pub goal: Option<GoalScene>,
    /// All that are under way, from the one that matters least.
    pub goals: Vec<GoalScene>,
    /// For each goal, whether it has been won and not reset.
    pub is_won: Vec<bool>,
    /// The timers that are running, each with the seconds that it has left.
    pub timers: Vec<(TimerId, u32)>,
    /// The parts that goals are waiting to see hit.
    pub wanted: Vec<PartId>,
    /// The seconds for which a lost ball would still come back.
    pub ball_save: Option<u32>,
    pub is_multiball: bool,
    /// Once a turn is over, the ticks until the next; 0 when the game is over.
    pub pause: Option<u64>,
    pub tilt_warnings: u32,
    pub is_tilted: bool,
    /// The hazards that are acting, each with its force if it has one.
    pub hazards: Vec<(Hazard, Option<Force>)>,
    /// How far the plunger is pulled, from 0 to 1.
    pub pull: f64,
    pub awaits_launch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalScene {
    pub id: GoalId,
    /// How many of its steps have been made, and how many there are.
    pub done: u32,
    pub needed: u32,
    pub seconds_left: Option<u32>,
    /// What it is worth now, if it is a hurry-up.
    pub value: Option<u64>,
}

impl Pinball {
    /// What goals want hit and, if that is on a deck with no ball on it, the ways up.
    fn shots_to_show(&self) -> Vec<PartId> {
        let table = &*self.stage.table;
        let mut shots: Vec<PartId> = self.player().wanted(table).collect();
        if shots.iter().any(|&part| table.part(part).layer == Layer::Deck)
            && self.live_balls().all(|ball| ball.layer != Layer::Deck)
        {
            let ways_up = table.each_part().filter(|(_, part)| table.leads_to_a_deck(part));
            let more: Vec<PartId> =
                ways_up.map(|it| it.0).filter(|id| !shots.contains(id)).collect();
            shots.extend(more);
        }
        shots
    }

    /// It also adds to `stage` what only pinball knows of the parts and the balls.
    pub fn scene(&self, stage: &mut StageScene) -> PinballScene {
        let (table, player) = (&*self.stage.table, self.player());
        for ((id, part), seen) in table.each_part().zip(&mut stage.parts) {
            seen.is_lit = player.lit[id.0];
            match part.kind {
                PartKind::Spinner => {
                    seen.state = PartState::Spinner { turns: self.parts[id.0].turns }
                }
                PartKind::Saucer { .. } => {
                    seen.state = PartState::Saucer { locked_balls: player.locked[id.0] };
                }
                _ => {}
            }
        }
        for ball in &mut stage.balls {
            ball.captive = self.captive_part(ball.id);
        }
        let seconds = |ticks: u64| ticks.div_ceil(TICK_RATE.into()) as u32;
        let goals = player.active_goals.iter().map(|active| {
            let (done, needed) = player.progress(table, active);
            GoalScene {
                id: active.goal,
                done,
                needed,
                seconds_left: active.ticks_left.map(seconds),
                value: table.rulebook.goals[active.goal.0]
                    .value
                    .map(|_| self.value_of(active.goal)),
            }
        });
        let mut goals: Vec<GoalScene> = goals.collect();
        goals.sort_by_key(|goal| table.rulebook.goals[goal.id.0].priority);
        let ball_save = seconds(self.serve.saved_until.saturating_sub(self.stage.tick));
        PinballScene {
            scores: self.players.iter().map(|player| player.score).collect(),
            player: self.turn,
            ball: player.ball,
            // The end of time ends the game by taking its other balls away.
            balls: self.balls.filter(|_| self.time_left() != Some(0)),
            extra_balls: player.extra_balls,
            counters: player.counters.clone(),
            goal: goals.last().copied(),
            goals,
            is_won: player.is_won.clone(),
            timers: player.timers.iter().map(|&(id, left)| (id, seconds(left))).collect(),
            wanted: if self.phase == Phase::Playing { self.shots_to_show() } else { Vec::new() },
            ball_save: (ball_save > 0 && self.is_saving()).then_some(ball_save),
            is_multiball: !self.loose && self.balls_in_play() > 1,
            pause: match self.phase {
                Phase::Bonus(until) => Some(until.saturating_sub(self.stage.tick)),
                Phase::Playing => None,
                Phase::Over => Some(0),
            },
            tilt_warnings: self.tilt.warnings,
            is_tilted: self.tilt.tilted,
            hazards: (Hazard::ALL.into_iter().filter(|&hazard| self.is_suffering(hazard)))
                .map(|hazard| (hazard, self.force_of(hazard)))
                .collect(),
            pull: self.serve.pull,
            awaits_launch: self.awaits_launch(),
        }
    }
}
