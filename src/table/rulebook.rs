//! A table's rules, as data: when this happens, if that holds, do these.

use std::sync::Arc;

use super::{Color, Cue, GroupId};

/// No ball save lasts longer than this, in seconds.
pub const LONGEST_BALL_SAVE: f64 = 10.0;

/// The most balls in play at once.
pub const MOST_BALLS: u32 = 8;

/// Actions in one tick, beyond which the rules are taken to be triggering each other without end.
pub const MOST_ACTIONS: usize = 2_000;

/// A goal's place in its rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GoalId(pub usize);

/// A counter's place in its rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CounterId(pub usize);

impl CounterId {
    /// Multiplies every score.
    pub const MULTIPLIER: Self = Self(0);
    /// Is paid at the end of the ball.
    pub const BONUS: Self = Self(1);
    /// Multiplies the bonus.
    pub const BONUS_MULTIPLIER: Self = Self(2);
}

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    pub counters: Vec<Counter>,
    pub goals: Vec<Goal>,
    pub rules: Vec<Rule>,
    /// Each rule's place under each of its triggers, sorted.
    index: Vec<(Trigger, usize)>,
}

impl Rulebook {
    pub(super) fn new(counters: Vec<Counter>, goals: Vec<Goal>, rules: Vec<Rule>) -> Self {
        let mut index = Vec::new();
        for (place, rule) in rules.iter().enumerate() {
            index.extend(rule.when.iter().map(|&trigger| (trigger, place)));
        }
        index.sort_unstable();
        Self { counters, goals, rules, index }
    }

    /// Every trigger that a rule waits for, once each.
    pub fn triggers(&self) -> impl Iterator<Item = Trigger> {
        self.index.chunk_by(|a, b| a.0 == b.0).map(|entries| entries[0].0)
    }

    /// The rules that wait for either of an event's triggers, in the order of the file.
    pub fn waiting_for(&self, triggers: [Option<Trigger>; 2]) -> impl Iterator<Item = &Rule> {
        let [mut some, mut others] = triggers.map(|trigger| {
            let first = self.index.partition_point(|entry| Some(entry.0) < trigger);
            let entries = self.index[first..].iter();
            entries.map_while(move |it| (Some(it.0) == trigger).then_some(it.1)).peekable()
        });
        let places = std::iter::from_fn(move || {
            let is_next = |place: &usize| others.peek().is_none_or(|other| place <= other);
            some.next_if(is_next).or_else(|| others.next())
        });
        places.map(|place| &self.rules[place])
    }
}

/// A number that each player has, from 0 to `max`.
#[derive(Clone, Debug)]
pub struct Counter {
    pub name: String,
    /// The backbox shows it if it has one.
    pub label: Option<String>,
    pub start: u64,
    pub max: u64,
    /// Whether each ball starts it again.
    pub per_ball: bool,
}

/// Something to shoot for. With `seconds` it is a timed mode.
#[derive(Clone, Debug)]
pub struct Goal {
    pub name: String,
    /// What the backbox says while it runs.
    pub text: String,
    pub shots: Vec<GroupId>,
    pub need: Need,
    pub seconds: Option<f64>,
    pub is_finale: bool,
    /// The colour that the table takes on while it runs.
    pub color: Option<Color>,
    pub line: usize,
}

/// What wins a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// This many hits on any of its shots.
    Hits(u32),
    /// One hit on each of its parts.
    Each,
    /// Completing this bank.
    Bank(GroupId),
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// It runs once for each of these that an event matches.
    pub when: Vec<Trigger>,
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    pub line: usize,
}

/// A moment in the life of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GoalEvent {
    Begin,
    /// One of its shots was made.
    Each,
    Won,
    Timeout,
    /// It is over, in whichever way.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trigger {
    /// A player's first ball is about to start.
    Game,
    Ball,
    Launch,
    Drain,
    /// Multiball is down to one ball.
    Single,
    Hit(GroupId),
    Complete(GroupId),
    Change(CounterId),
    Goal(GoalId, GoalEvent),
}

/// The parts that a sentence is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The part that was just hit.
    It,
    Group(GroupId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub test: Test,
    pub negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    Lit(Subject),
    Running(GoalId),
    Multiball,
    /// Nothing else has scored since the launch.
    First,
    /// One of these parts was hit within so many seconds before.
    After(GroupId, f64),
    /// The counter is within these bounds, ends included.
    Between(CounterId, u64, u64),
}

/// Points, perhaps for each unit on a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub points: u64,
    pub times: Option<CounterId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Score(Amount),
    /// Scores, with words and fanfare.
    Award(Amount, Arc<str>),
    Say(Arc<str>),
    Cue(Cue),
    Light(Subject),
    Unlight(Subject),
    Switch {
        subject: Subject,
        on: bool,
    },
    Start(GoalId),
    Stop(GoalId),
    Add(CounterId, i64),
    Set(CounterId, u64),
    /// Brings the balls in play up to this many.
    Multiball(u32),
    /// Keeps the ball that is in the saucer just hit, and serves another.
    Lock,
    Release(GroupId),
    Save(f64),
    ExtraBall,
}

impl Action {
    /// Whether play is the same without it.
    pub fn is_for_show(&self) -> bool {
        matches!(self, Self::Say(_) | Self::Cue(_))
    }
}
