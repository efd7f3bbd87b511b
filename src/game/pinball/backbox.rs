//! What the backbox says: scores, the goal, messages and status.

use super::Pinball;
use crate::document::grouped;
use crate::game::scene::{Backbox, GoalView};
use crate::physics::TICK_RATE;
use crate::table::CounterId;

impl Pinball {
    pub(super) fn backbox(&self) -> Backbox {
        let (table, player) = (&*self.stage.table, self.player());
        let seconds = |ticks: u64| ticks.div_ceil(TICK_RATE.into()) as u32;
        let goal = player.active_goals.last().map(|active| {
            let (done, needed) = player.progress(table, active);
            let text = table.rulebook.goals[active.goal.0].text.clone();
            GoalView { text, done, needed, seconds_left: active.ticks_left.map(seconds) }
        });
        Backbox {
            scores: self.players.iter().map(|player| player.score).collect(),
            player: self.turn,
            ball: player.ball,
            balls: self.balls,
            goal,
            message: if self.tilt.tilted {
                Some("TILT".into())
            } else {
                self.show.message(self.stage.tick).cloned()
            },
            status: self.status(seconds(self.serve.saved_until.saturating_sub(self.stage.tick))),
            plunger: self.awaits_launch().then_some(self.serve.pull),
        }
    }

    fn status(&self, save_seconds: u32) -> Vec<String> {
        let player = self.player();
        let [times, bonus, bonus_times] =
            [CounterId::MULTIPLIER, CounterId::BONUS, CounterId::BONUS_MULTIPLIER]
                .map(|counter| player.counter(counter));
        let lines = [
            (save_seconds > 0 && self.is_saving()).then(|| format!("Ball save {save_seconds}")),
            (times > 1).then(|| format!("Scores x{times}")),
            (player.extra_balls > 0).then(|| format!("Extra ball x{}", player.extra_balls)),
            (self.tilt.warnings > 0).then(|| format!("Tilt warnings {}", self.tilt.warnings)),
            (bonus > 0 && bonus_times == 1).then(|| format!("Bonus {}", grouped(bonus))),
            (bonus > 0 && bonus_times != 1)
                .then(|| format!("Bonus {} x{bonus_times}", grouped(bonus))),
        ];
        let counters = self.stage.table.rulebook.counters.iter().zip(&player.counters);
        let labelled = counters.filter_map(|(counter, &value)| {
            Some(format!("{} {}", counter.label.as_ref().filter(|_| value > 0)?, grouped(value)))
        });
        lines.into_iter().flatten().chain(labelled).collect()
    }
}
