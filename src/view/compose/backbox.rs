//! What the backbox says: scores, the goal, messages and status.

use super::remarks::Remarks;
use super::spectacle::Spectacle;
use crate::document::grouped;
use crate::game::pinball::PinballScene;
use crate::game::stage::StageScene;
use crate::table::{CounterId, Rulebook};
use crate::view::board::{Backbox, GoalView};

pub fn of(
    stage: &StageScene,
    scene: &PinballScene,
    spectacle: &Spectacle,
    remarks: &Remarks,
) -> Backbox {
    let book = &stage.table.rulebook;
    let goal = scene.goal.map(|goal| GoalView {
        text: book.goals[goal.id.0].text.clone(),
        done: goal.done,
        needed: goal.needed,
        seconds_left: goal.seconds_left,
    });
    let best = remarks.best.map(|best| format!("Best {}", grouped(best)));
    Backbox {
        scores: scene.scores.clone(),
        player: scene.player,
        ghost: None,
        ball: scene.ball,
        balls: scene.balls,
        goal,
        message: if scene.is_tilted {
            Some("TILT".into())
        } else {
            spectacle.messages.at(stage.tick).cloned()
        },
        tally: spectacle.tally(scene, stage.tick),
        status: status(book, scene).chain(best).collect(),
        plunger: scene.awaits_launch.then_some(scene.pull),
    }
}

fn status(book: &Rulebook, scene: &PinballScene) -> impl Iterator<Item = String> {
    let [times, bonus, bonus_times] =
        [CounterId::MULTIPLIER, CounterId::BONUS, CounterId::BONUS_MULTIPLIER]
            .map(|counter| scene.counters[counter.0]);
    let lines = [
        scene.goals.iter().rev().find_map(|goal| Some(format!("Worth {}", grouped(goal.value?)))),
        scene.ball_save.map(|seconds| format!("Ball save {seconds}")),
        (times > 1).then(|| format!("Scores x{times}")),
        (scene.extra_balls > 0).then(|| format!("Extra ball x{}", scene.extra_balls)),
        (scene.tilt_warnings > 0).then(|| format!("Tilt warnings {}", scene.tilt_warnings)),
        (bonus > 0 && bonus_times == 1).then(|| format!("Bonus {}", grouped(bonus))),
        (bonus > 0 && bonus_times != 1).then(|| format!("Bonus {} x{bonus_times}", grouped(bonus))),
    ];
    let labelled = book.counters.iter().zip(&scene.counters).filter_map(|(counter, &value)| {
        Some(format!("{} {}", counter.label.as_ref().filter(|_| value > 0)?, grouped(value)))
    });
    let timers = scene.timers.iter().filter_map(|&(id, seconds)| {
        Some(format!("{} {seconds}", book.timers[id.0].label.as_ref()?))
    });
    lines.into_iter().flatten().chain(timers).chain(labelled)
}
