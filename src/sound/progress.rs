//! The rising runs that mark each step through a bank, a combo or a goal.

use glam::DVec2;

use crate::game::pinball::PinballScene;
use crate::game::stage::StageScene;
use crate::game::{Event, EventKind};
use crate::physics::TICK_RATE;
use crate::table::{GoalId, PartId, PartKind, Table, Test, Trigger};

/// A run's last note climbs from the first of these degrees to the second, as things get done.
const LOWEST: i32 = 5;
const HIGHEST: i32 = 15;

/// A combo's run has reached the top after this many shots.
pub const LONGEST_COMBO: u32 = 5;

/// For how many seconds a shot keeps a combo going, unless a rule gives it a time.
const COMBO_SECONDS: f64 = 5.0;

/// Degrees of the scale, and where they are played.
pub type Run = (Vec<i32>, DVec2);

#[derive(Debug)]
pub struct Progress {
    /// For each part: for how many ticks a hit on it keeps a combo going, if it is a shot in one.
    combo_ticks: Vec<Option<u64>>,
    /// The shots in the combo so far, and the last tick on which another would add to it.
    combo: (u32, u64),
    /// The goal that was last shown, and how many of its steps were done.
    goal: Option<(GoalId, u32)>,
}

impl Progress {
    /// Ramps and saucers make combos, and so do the parts on both sides of a rule's `after`.
    pub fn new(table: &Table) -> Self {
        let mut by_group = vec![None::<f64>; table.groups.len()];
        for rule in &table.rulebook.rules {
            let mut is_combo = false;
            for condition in rule.conditions.iter().filter(|it| !it.negated) {
                if let Test::After(group, seconds) = condition.test {
                    by_group[group.0] =
                        Some(by_group[group.0].map_or(seconds, |it| it.max(seconds)));
                    is_combo = true;
                }
            }
            for trigger in rule.when.iter().filter(|_| is_combo) {
                if let Trigger::Hit(group) = trigger {
                    by_group[group.0].get_or_insert(COMBO_SECONDS);
                }
            }
        }
        let combo_ticks = table.parts.iter().map(|part| {
            let named = [part.own_group, part.group].into_iter().find_map(|it| by_group[it?.0]);
            let seconds = match part.kind {
                PartKind::Ramp { .. } | PartKind::Saucer { .. } => named.or(Some(COMBO_SECONDS)),
                // One shot at it is many hits.
                PartKind::Spinner => None,
                _ => named,
            };
            seconds.map(|seconds| (seconds * f64::from(TICK_RATE)) as u64)
        });
        Self { combo_ticks: combo_ticks.collect(), combo: (0, 0), goal: None }
    }

    /// The run for the step that these events have made, if they have made one.
    pub fn follow(
        &mut self,
        events: &[&Event],
        stage: &StageScene,
        scene: &PinballScene,
    ) -> Option<Run> {
        let before = std::mem::replace(&mut self.goal, scene.goal.map(|it| (it.id, it.done)));
        let goal =
            scene.goal.filter(|now| before.is_some_and(|it| it.0 == now.id && it.1 < now.done));
        let goal = goal.map(|goal| (goal.done, goal.needed));
        let mut run = None;
        for event in events {
            match event.kind {
                EventKind::Hit(part) => {
                    let combo = self.count_combo(part, event.tick);
                    let step =
                        bank_step(part, stage).or(combo.filter(|it| it.0 > 1)).or(goal).or(combo);
                    run = step.map(|(done, needed)| (rising(done, needed), event.place)).or(run);
                }
                EventKind::TurnOver { .. } => self.combo = (0, 0),
                _ => {}
            }
        }
        run
    }

    fn count_combo(&mut self, part: PartId, tick: u64) -> Option<(u32, u32)> {
        let (shots, until) = self.combo;
        let shots = if tick <= until { shots + 1 } else { 1 };
        self.combo = (shots, tick + self.combo_ticks[part.0]?);
        Some((shots, LONGEST_COMBO))
    }
}

/// How many parts of a part's bank are lit, and how many there are.
fn bank_step(part: PartId, stage: &StageScene) -> Option<(u32, u32)> {
    let bank = stage.table.members(stage.table.bank_of(stage.table.part(part))?);
    Some((bank.iter().filter(|part| stage.parts[part.0].is_lit).count() as u32, bank.len() as u32))
}

/// Three notes up the scale, which end higher the more is done.
pub fn rising(done: u32, needed: u32) -> Vec<i32> {
    let share = f64::from(done.min(needed)) / f64::from(needed.max(1));
    let top = LOWEST + (share * f64::from(HIGHEST - LOWEST)).round() as i32;
    vec![top - 4, top - 2, top]
}
