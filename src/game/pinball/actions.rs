//! Does what one action of a rule says.

use std::sync::Arc;

use super::conditions::parts_of;
use super::state::Pinball;
use crate::game::EventKind;
use crate::physics::{Sixteenth, ticks};
use crate::table::{Action, Amount, CounterId, GoalEvent, PartId, Table, Trigger};

impl Pinball {
    /// How many parts, goals or balls an action goes through.
    pub(super) fn reach_of_action(&self, table: &Table, action: &Action) -> usize {
        use Action::*;
        let parts = |subject| parts_of(table, subject, &None).len();
        let (player, balls) = (self.player(), self.stage.world.balls().len());
        match *action {
            Light(subject) | Unlight(subject) | ToggleLamp(subject) => parts(subject),
            Switch { subject, .. } | Toggle(subject) => parts(subject) + table.flippers.len(),
            Release(group) | Hold(group, _) => table.members(group).len() + balls,
            Start(_) | Stop(_) | Win(_) => player.active_goals.len(),
            StartTimer(_) | StopTimer(_) => player.timers.len(),
            Extend(..) => player.active_goals.len() + player.timers.len(),
            Multiball(_) | AddBall => balls,
            Score(ref sum) | Award(ref sum, _) | Add(_, ref sum) | Set(_, ref sum) => {
                self.reach_of(sum)
            }
            _ => 0,
        }
    }

    pub(super) fn act(&mut self, table: &Table, action: &Action, it: Option<PartId>) {
        match *action {
            // A tilt forfeits every reward. The other actions go on, or a goal that ended now would
            // never start the next.
            Action::Score(_)
            | Action::Award(..)
            | Action::ExtraBall
            | Action::Multiball(_)
            | Action::AddBall
                if self.tilt.tilted => {}
            Action::Score(ref amount) => _ = self.add_score(self.worth(amount), it),
            Action::Award(ref amount, ref words) => {
                let points = self.add_score(self.worth(amount), it);
                self.stage.report(EventKind::Awarded { words: Arc::clone(words), points });
            }
            Action::Say(ref words) => self.stage.report(EventKind::Said(Arc::clone(words))),
            Action::Cue(cue) => self.stage.report(EventKind::Cued(cue)),
            Action::Light(subject) => {
                for &part in parts_of(table, subject, &it) {
                    self.light(table, part);
                }
            }
            Action::Unlight(subject) => {
                for part in parts_of(table, subject, &it) {
                    self.player_mut().lit[part.0] = false;
                }
            }
            Action::Switch { subject, on } => {
                for part in parts_of(table, subject, &it) {
                    self.player_mut().on[part.0] = on;
                }
                self.power_flippers(Sixteenth::FIRST);
            }
            Action::Toggle(subject) => {
                for part in parts_of(table, subject, &it) {
                    self.player_mut().on[part.0] ^= true;
                }
                self.power_flippers(Sixteenth::FIRST);
            }
            Action::ToggleLamp(subject) => self.toggle_lamps(table, parts_of(table, subject, &it)),
            Action::Start(goal) => self.start_goal(table, goal),
            Action::Stop(goal) => self.end_goal(goal, None),
            Action::Win(goal) => self.end_goal(goal, Some(GoalEvent::Won)),
            Action::Reset(goal) => self.player_mut().is_won[goal.0] = false,
            Action::StartTimer(timer) => self.start_timer(timer),
            Action::StopTimer(timer) => self.stop_timer(timer),
            Action::Extend(clock, seconds) => self.extend(clock, seconds),
            // These decide which actions come next, so they are the list's own business.
            Action::Wait(_) | Action::Pick(_) => {}
            Action::Add(counter, ref change) => {
                let value = i128::from(self.player().counter(counter));
                self.set_counter(table, counter, value.saturating_add(self.work_out(change)));
            }
            Action::Set(counter, ref sum) => self.set_counter(table, counter, self.work_out(sum)),
            Action::Multiball(balls) => self.bring_balls_to(balls),
            Action::AddBall => self.bring_balls_to(self.balls_in_play() + 1),
            Action::Hold(group, seconds) => {
                for saucer in table.members(group).iter().filter(|&&id| table.part(id).is_saucer())
                {
                    self.parts[saucer.0].due = self.stage.tick + ticks(seconds);
                }
            }
            Action::Lock => {
                if let Some(saucer) = it {
                    self.lock_ball(saucer);
                }
            }
            Action::Release(group) => {
                let before = self.balls_in_play();
                for &saucer in table.members(group) {
                    self.release_balls(saucer);
                }
                self.report_multiball(before);
            }
            Action::Save(seconds) => self.save_ball_for(seconds),
            Action::ExtraBall => {
                self.player_mut().extra_balls = self.player().extra_balls.saturating_add(1);
                self.stage.report(EventKind::ExtraBall);
            }
        }
    }

    fn worth(&self, amount: &Amount) -> u64 {
        self.work_out(amount).clamp(0, u64::MAX.into()) as u64
    }

    fn bring_balls_to(&mut self, balls: u32) {
        let before = self.balls_in_play();
        self.add_balls(balls.saturating_sub(before));
        self.report_multiball(before);
    }

    /// The lit ones go out first, so that a bank is not complete halfway through.
    fn toggle_lamps(&mut self, table: &Table, parts: &[PartId]) {
        let lit = &mut self.player_mut().lit;
        let dark: Vec<_> = parts.iter().filter(|part| !std::mem::take(&mut lit[part.0])).collect();
        for &part in dark {
            self.light(table, part);
        }
    }

    /// Adds points, multiplied, and tells how many that came to.
    pub(super) fn add_score(&mut self, points: u64, at: Option<PartId>) -> u64 {
        let player = self.player_mut();
        let points = points.saturating_mul(player.counter(CounterId::MULTIPLIER));
        player.score = player.score.saturating_add(points);
        if points > 0 {
            let table = &self.stage.table;
            let place = at.map_or(table.size / 2.0, |part| table.part(part).center);
            self.stage.report_at(EventKind::Scored { points, part: at }, place, 0.0);
        }
        points
    }

    pub(super) fn set_counter(&mut self, table: &Table, counter: CounterId, value: i128) {
        let value = value.clamp(0, table.rulebook.counters[counter.0].max.into()) as u64;
        if std::mem::replace(&mut self.player_mut().counters[counter.0], value) != value {
            self.trace(EventKind::Counted(counter, value));
            self.raise(Trigger::Change(counter));
        }
    }

    /// Lights a part's lamp, which may complete its bank.
    pub(super) fn light(&mut self, table: &Table, part: PartId) {
        let lit = &mut self.players[self.turn].lit;
        if std::mem::replace(&mut lit[part.0], true) {
            return;
        }
        let Some(bank) = table.bank_of(table.part(part)) else {
            return;
        };
        // Looking on from this part keeps the lighting of a whole bank linear.
        let members = table.members(bank);
        let (earlier, later) = members.split_at(members.partition_point(|&member| member < part));
        let run = later.iter().chain(earlier).take_while(|member| lit[member.0]).count();
        self.effort += run as u64;
        if run < members.len() {
            return;
        }
        for member in table.members(bank) {
            lit[member.0] = false;
            self.parts[member.0].completed_at = Some(self.stage.tick);
        }
        self.stage.report_at(EventKind::BankCompleted(bank), table.part(part).center, 0.0);
        self.raise(Trigger::Complete(bank));
        self.win_bank_goals(table, bank);
    }
}
