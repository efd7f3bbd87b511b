//! What a goal changes for as long as it runs, and puts back when it ends.
//!
//! Goals overlap and end in any order, so each setting has a stack of the goals that hold it. One
//! that ends under another hands on how it found the setting, and the last to end puts that back.

use std::sync::Arc;

use super::player::Setting;
use super::state::{Pinball, Signal};
use crate::physics::Sixteenth;
use crate::table::{Action, CounterId, GoalId, PartId, Subject, Table};

/// The settings that one action of a `during` changes.
fn settings<'t>(table: &'t Table, action: &Action) -> impl Iterator<Item = Setting> + use<'t> {
    let (parts, kind): (_, fn(PartId) -> Setting) = match *action {
        Action::Light(Subject::Group(group)) | Action::Unlight(Subject::Group(group)) => {
            (table.members(group), Setting::Lit)
        }
        Action::Switch { subject: Subject::Group(group), .. } => {
            (table.members(group), Setting::On)
        }
        _ => (&[][..], Setting::On),
    };
    let clock = match *action {
        Action::Start(goal) => Some(Setting::Running(goal)),
        Action::StartTimer(timer) => Some(Setting::Timing(timer)),
        _ => None,
    };
    parts.iter().copied().map(kind).chain(clock)
}

impl Pinball {
    /// Notes how things are, before `goal` does this action of its `during`.
    pub(super) fn hold(&mut self, table: &Table, goal: GoalId, action: &Action) {
        if let Action::Add(counter, ref amount) = *action {
            let now = i128::from(self.player().counter(counter));
            let most = table.rulebook.counters[counter.0].max.into();
            let change = now.saturating_add(self.work_out(amount)).clamp(0, most) - now;
            let mut goals = self.player_mut().active_goals.iter_mut();
            if let Some(active) = goals.find(|active| active.goal == goal) {
                active.added.push((counter, change as i64));
            }
        }
        let player = self.player_mut();
        for setting in settings(table, action) {
            let found = match setting {
                Setting::Lit(part) => player.lit[part.0],
                Setting::On(part) => player.on[part.0],
                Setting::Running(other) => player.is_active(other),
                Setting::Timing(timer) => player.is_timing(timer),
            };
            let holders = player.holds.entry(setting).or_default();
            if holders.iter().all(|holder| holder.0 != goal) {
                holders.push((goal, found));
            }
        }
    }

    pub(super) fn undo_during(&mut self, goal: GoalId, added: &[(CounterId, i64)]) {
        let table = Arc::clone(&self.stage.table);
        let during = &table.rulebook.goals[goal.0].during;
        for setting in during.iter().flat_map(|action| settings(&table, action)) {
            self.effort += 1;
            if let Some(found) = self.let_go_of(setting, goal) {
                self.put_back(setting, found);
            }
        }
        for &(counter, change) in added {
            let value = self.player().counter(counter).saturating_add_signed(-change);
            self.set_counter(&table, counter, value.into());
        }
        if during.iter().any(|action| action.switches().is_some()) {
            self.power_flippers(Sixteenth::FIRST);
        }
    }

    /// Gives how the setting is to be put back, if `goal` was the latest to hold it.
    fn let_go_of(&mut self, setting: Setting, goal: GoalId) -> Option<bool> {
        let holds = &mut self.player_mut().holds;
        let holders = holds.get_mut(&setting)?;
        let place = holders.iter().position(|holder| holder.0 == goal)?;
        let (_, found) = holders.remove(place);
        if let Some(later) = holders.get_mut(place) {
            later.1 = found;
            return None;
        }
        if holders.is_empty() {
            holds.remove(&setting);
        }
        Some(found)
    }

    fn put_back(&mut self, setting: Setting, found: bool) {
        match setting {
            Setting::Lit(part) => self.player_mut().lit[part.0] = found,
            Setting::On(part) => self.player_mut().on[part.0] = found,
            Setting::Running(_) | Setting::Timing(_) if found => {}
            Setting::Running(goal) => self.signals.push_back(Signal::Stop(goal)),
            Setting::Timing(timer) => self.stop_timer(timer),
        }
    }

    /// A goal may outlast a ball. What it added to a counter that has just started again is added
    /// anew, so that there is still that much to take away.
    pub(super) fn renew_additions(&mut self) {
        let (player, book) = (&mut self.players[self.turn], &self.stage.table.rulebook);
        for (id, change) in player.active_goals.iter_mut().flat_map(|active| &mut active.added) {
            let (counter, value) = (&book.counters[id.0], &mut player.counters[id.0]);
            if counter.per_ball {
                let before = *value;
                *value = before.saturating_add_signed(*change).min(counter.max);
                *change = *value as i64 - before as i64;
            }
        }
    }
}
