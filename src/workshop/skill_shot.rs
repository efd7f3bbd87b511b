//! How hard the plunger's skill shot is.

use std::sync::Arc;

use super::shots::MOST_EFFORT;
use crate::game::EventKind;
use crate::game::pinball::{Control, PULL_SECONDS, Pinball, Plunge};
use crate::physics::{DT, Sixteenth, TICK_RATE};
use crate::table::{Table, Test, Trigger};

/// The longest that a launch is followed, in ticks.
const LAUNCH: u64 = 6 * TICK_RATE as u64;

/// For how many seconds of the plunger's pull a launch wins a rule that asks for `first`, at the
/// longest stretch. `None` if no rule does.
pub fn skill_window(table: &Arc<Table>) -> Option<f64> {
    table.plunger?;
    let asks = table.rulebook.rules.iter().filter(|rule| {
        rule.conditions.iter().any(|it| matches!(it.test, Test::First) && !it.negated)
    });
    let mut is_skill = vec![false; table.groups.len()];
    for trigger in asks.flat_map(|rule| &rule.when) {
        if let Trigger::Hit(group) = trigger {
            is_skill[group.0] = true;
        }
    }
    if !is_skill.contains(&true) {
        return None;
    }
    let mut pulling = Pinball::usual(table, 0, &[]);
    (0..TICK_RATE).for_each(|_| pulling.tick());
    pulling.control(Sixteenth::FIRST, Control::Plunger(Plunge::Pull));
    let (mut run, mut longest) = (0, 0);
    for _ in 0..(PULL_SECONDS / DT).round() as u32 {
        pulling.tick();
        pulling.take_events();
        run = if is_skilful(table, pulling.clone(), &is_skill) { run + 1 } else { 0 };
        longest = longest.max(run);
    }
    Some(f64::from(longest) * DT)
}

/// Whether a launch now hits one of the marked groups first, and scores more than the part's own
/// points for it.
fn is_skilful(table: &Table, mut game: Pinball, is_skill: &[bool]) -> bool {
    game.control(Sixteenth::FIRST, Control::Plunger(Plunge::Release));
    let deadline = game.effort() + MOST_EFFORT / 20;
    for _ in 0..LAUNCH {
        let before = game.player().score;
        game.tick();
        let (gain, mut has_scored) = (game.player().score - before, false);
        for event in game.take_events() {
            let EventKind::Hit(id) = event.kind else { continue };
            let part = table.part(id);
            let is_marked =
                [part.group, part.own_group].into_iter().flatten().any(|it| is_skill[it.0]);
            if is_marked && gain > part.score.into() {
                return true;
            }
            has_scored |= part.score > 0;
        }
        if has_scored || game.effort() > deadline {
            break;
        }
    }
    false
}
