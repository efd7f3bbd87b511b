//! What a player has achieved. It waits for them while others take their turns.

use std::collections::BTreeMap;

use crate::table::{CounterId, GoalId, Need, PartId, RuleId, Table, TimerId};

/// A goal that is under way.
#[derive(Clone, Debug)]
pub struct ActiveGoal {
    pub goal: GoalId,
    pub hits: u32,
    /// The parts that count for it.
    pub shots: Vec<PartId>,
    pub ticks_left: Option<u64>,
    /// What its `during` has added to counters.
    pub added: Vec<(CounterId, i64)>,
}

/// A rule's actions from one of them on, and the hit that led to them.
#[derive(Clone, Copy, Debug)]
pub struct Remainder {
    pub rule: RuleId,
    pub from: usize,
    pub it: Option<PartId>,
    /// Whether its turn is over, so that it waits no more.
    pub is_hurried: bool,
}

impl Remainder {
    pub fn whole(rule: RuleId, it: Option<PartId>) -> Self {
        Self { rule, from: 0, it, is_hurried: false }
    }
}

/// Something that is either so or not, and that a goal can hold one way while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Lit(PartId),
    On(PartId),
    Running(GoalId),
    Timing(TimerId),
}

#[derive(Clone, Debug)]
pub struct Player {
    pub score: u64,
    /// The ball that they are on, from 1; 0 before their first turn.
    pub ball: u32,
    /// How often each goal has been won.
    pub wins: Vec<u32>,
    /// The most that one finished ball has scored, with its bonus.
    pub best_ball: u64,
    pub(super) score_before_ball: u64,
    pub(super) extra_balls: u32,
    /// For each part: its lamp, whether it works, and the balls locked in it.
    pub(super) lit: Vec<bool>,
    pub(super) on: Vec<bool>,
    pub(super) locked: Vec<u32>,
    pub(super) counters: Vec<u64>,
    /// In the order in which they began.
    pub(super) active_goals: Vec<ActiveGoal>,
    /// For each goal: whether it has been won and not reset, and what it was worth as it ended.
    pub(super) is_won: Vec<bool>,
    pub(super) last_values: Vec<u64>,
    /// The goals that hold each setting, oldest first, each with how it found the setting.
    pub(super) holds: BTreeMap<Setting, Vec<(GoalId, bool)>>,
    /// The timers that are running and the actions that wait, each with the ticks that it has left.
    pub(super) timers: Vec<(TimerId, u64)>,
    pub(super) waits: Vec<(Remainder, u64)>,
}

impl Player {
    /// How many different goals they have won.
    pub fn goals_won(&self) -> usize {
        self.wins.iter().filter(|&&wins| wins > 0).count()
    }

    pub(super) fn new(table: &Table) -> Self {
        Self {
            score: 0,
            ball: 0,
            wins: vec![0; table.rulebook.goals.len()],
            best_ball: 0,
            score_before_ball: 0,
            extra_balls: 0,
            lit: vec![false; table.parts.len()],
            on: table.parts.iter().map(|part| part.on).collect(),
            locked: vec![0; table.parts.len()],
            counters: table.rulebook.counters.iter().map(|counter| counter.start).collect(),
            active_goals: Vec::new(),
            is_won: vec![false; table.rulebook.goals.len()],
            last_values: vec![0; table.rulebook.goals.len()],
            holds: BTreeMap::new(),
            timers: Vec::new(),
            waits: Vec::new(),
        }
    }

    pub(super) fn counter(&self, counter: CounterId) -> u64 {
        self.counters[counter.0]
    }

    pub(super) fn is_active(&self, goal: GoalId) -> bool {
        self.active_goals.iter().any(|active| active.goal == goal)
    }

    pub(super) fn is_timing(&self, timer: TimerId) -> bool {
        self.timers.iter().any(|running| running.0 == timer)
    }

    /// The goals that are under way.
    pub fn goals(&self) -> impl Iterator<Item = GoalId> {
        self.active_goals.iter().map(|active| active.goal)
    }

    /// The parts that a goal is waiting to see hit.
    pub fn wanted<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = PartId> + 'a {
        self.active_goals.iter().flat_map(|active| self.wanted_by(table, active))
    }

    pub(super) fn wanted_by<'a>(
        &'a self,
        table: &'a Table,
        active: &'a ActiveGoal,
    ) -> impl Iterator<Item = PartId> + 'a {
        let is_bank = matches!(table.rulebook.goals[active.goal.0].need, Need::Bank(_));
        // A part that is lit counts again, unless it has dropped or its bank is what is wanted.
        let counts =
            move |part: &PartId| !self.lit[part.0] || !(is_bank || table.part(*part).drops());
        active.shots.iter().copied().filter(counts)
    }

    /// Each goal that is under way, with the steps to it that have been made and how many there are.
    pub fn steps<'a>(
        &'a self,
        table: &'a Table,
    ) -> impl Iterator<Item = (GoalId, (u32, u32))> + 'a {
        self.active_goals.iter().map(|active| (active.goal, self.progress(table, active)))
    }

    /// How many of the steps to a goal have been made, and how many there are.
    pub(super) fn progress(&self, table: &Table, active: &ActiveGoal) -> (u32, u32) {
        let shots = active.shots.len() as u32;
        match table.rulebook.goals[active.goal.0].need {
            Need::Hits(needed) => (active.hits, needed),
            Need::InOrder => (active.hits, table.rulebook.goals[active.goal.0].shots.len() as u32),
            Need::Each => (active.hits, active.hits + shots),
            Need::Bank(_) => {
                (active.shots.iter().filter(|part| self.lit[part.0]).count() as u32, shots)
            }
        }
    }
}
