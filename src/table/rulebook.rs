//! A table's rules, as data: when this happens, if that holds, do these.

use std::sync::Arc;

use super::GroupId;

/// No ball save lasts longer than this, in seconds.
pub const LONGEST_BALL_SAVE: f64 = 10.0;

/// The most balls in play at once.
pub const MOST_BALLS: u32 = 8;

/// A goal's place in its rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalId(pub usize);

/// A counter's place in its rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub when: Trigger,
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    pub line: usize,
}

/// A moment in the life of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalEvent {
    Begin,
    /// One of its shots was made.
    Each,
    Won,
    Timeout,
    /// It is over, in whichever way.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
