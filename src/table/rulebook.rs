//! A table's rules, as data: when this happens, if that holds, do these.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Color, Cue, GroupId, Side};

/// No ball save lasts longer than this, in seconds.
pub const LONGEST_BALL_SAVE: f64 = 10.0;

/// The most balls in play at once.
pub const MOST_BALLS: u32 = 8;

/// Actions in one tick, beyond which the rules are taken to be triggering each other without end.
pub const MOST_ACTIONS: usize = 2_000;

/// The longest that a goal, a timer or a wait can have left, in seconds.
pub const LONGEST_TIME: f64 = 3600.0;

/// A rule's place in its rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub usize);

/// A timer's place in its rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimerId(pub usize);

/// A choice's place in its rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChoiceId(pub usize);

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
    pub timers: Vec<Timer>,
    pub choices: Vec<Choice>,
    pub rules: Vec<Rule>,
    /// Each rule's place under each of its triggers, sorted.
    index: Vec<(Trigger, usize)>,
}

impl Rulebook {
    pub(super) fn add(&mut self, rule: Rule) -> RuleId {
        self.index.extend(rule.when.iter().map(|&trigger| (trigger, self.rules.len())));
        self.rules.push(rule);
        RuleId(self.rules.len() - 1)
    }

    /// Makes it ready to be searched, once every rule is in it.
    pub(super) fn finish(&mut self) {
        self.index.sort_unstable();
    }

    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.0]
    }

    /// Every action of every rule and goal.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let of_rules = self.rules.iter().flat_map(|rule| &rule.actions);
        of_rules.chain(self.goals.iter().flat_map(|goal| &goal.during))
    }

    /// Every trigger that a rule waits for, once each.
    pub fn triggers(&self) -> impl Iterator<Item = Trigger> {
        self.index.chunk_by(|a, b| a.0 == b.0).map(|entries| entries[0].0)
    }

    /// The rules that wait for either of an event's triggers, in the order of the file.
    pub fn waiting_for(&self, triggers: [Option<Trigger>; 2]) -> impl Iterator<Item = RuleId> {
        let [mut some, mut others] = triggers.map(|trigger| {
            let first = self.index.partition_point(|entry| Some(entry.0) < trigger);
            let entries = self.index[first..].iter();
            entries.map_while(move |it| (Some(it.0) == trigger).then_some(it.1)).peekable()
        });
        let places = std::iter::from_fn(move || {
            let is_next = |place: &usize| others.peek().is_none_or(|other| place <= other);
            some.next_if(is_next).or_else(|| others.next())
        });
        places.map(RuleId)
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

/// A clock that rules start and stop.
#[derive(Clone, Debug)]
pub struct Timer {
    pub name: String,
    /// The backbox shows it while it runs, if it has one.
    pub label: Option<String>,
    pub seconds: f64,
    /// Whether it starts again each time that it runs out.
    pub repeats: bool,
}

/// What a `pick` draws from: rules that wait for no event, each with its weight.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub options: Vec<(RuleId, u32)>,
}

/// Something that runs, and may run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Goal(GoalId),
    Timer(TimerId),
}

/// Something to shoot for. With `seconds` it is a timed mode.
#[derive(Clone, Debug)]
pub struct Goal {
    pub name: String,
    /// What the rule card calls it.
    pub title: String,
    /// What the rule card says of how to start it.
    pub hint: Option<String>,
    /// What the backbox says while it runs.
    pub text: String,
    pub shots: Vec<GroupId>,
    pub need: Need,
    pub seconds: Option<f64>,
    /// What a hurry-up is worth as it begins, and as its time runs out.
    pub value: Option<[u64; 2]>,
    /// Actions that are undone when it ends.
    pub during: Vec<Action>,
    /// Of the goals that are running, the one with the highest is shown.
    pub priority: u32,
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
    /// One hit on each of its shots, in their order.
    InOrder,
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
    Timeout(TimerId),
    Press(Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Button {
    Flipper(Side),
    Plunger,
}

impl Button {
    pub const ALL: [Self; 3] =
        [Self::Flipper(Side::Left), Self::Flipper(Side::Right), Self::Plunger];

    pub fn name(self) -> &'static str {
        match self {
            Self::Flipper(side) => side.name(),
            Self::Plunger => "plunger",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name() == name)
    }
}

/// The parts that a sentence is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The part that was just hit.
    It,
    Group(GroupId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub test: Test,
    pub negated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Lit(Subject),
    On(Subject),
    Running(GoalId),
    Timing(TimerId),
    /// It has been won, and not reset since.
    Won(GoalId),
    /// Holds at random, this share of the time.
    Chance(f64),
    Multiball,
    /// Nothing else has scored since the launch.
    First,
    /// One of these parts was hit within so many seconds before.
    After(GroupId, f64),
    /// The first amount stands to the second in one of these ways.
    Compare(Amount, &'static [Ordering], Amount),
}

/// A whole number, or a way to work one out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amount {
    Number(i64),
    Counter(CounterId),
    Reading(Reading),
    Sum(Sign, Box<[Amount; 2]>),
}

/// A number that the game keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Score,
    /// Which ball the player is on, from 1.
    Ball,
    /// How many are in play.
    Balls,
    /// What a hurry-up is worth, or was as it ended.
    Value(GoalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
}

impl Amount {
    pub fn join(self, sign: Sign, other: Self) -> Self {
        Self::Sum(sign, Box::new([self, other]))
    }

    /// Its number, and the counter that this is multiplied by, if it is no more than that.
    pub fn as_plain(&self) -> Option<(i64, Option<CounterId>)> {
        match self {
            Self::Number(number) => Some((*number, None)),
            Self::Sum(Sign::Times, factors) => match **factors {
                [Self::Number(number), Self::Counter(counter)] => Some((number, Some(counter))),
                _ => None,
            },
            _ => None,
        }
    }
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
    /// Switches each part the other way.
    Toggle(Subject),
    ToggleLamp(Subject),
    Start(GoalId),
    Stop(GoalId),
    Win(GoalId),
    /// Forgets that a goal has been won.
    Reset(GoalId),
    StartTimer(TimerId),
    StopTimer(TimerId),
    /// Gives something that is running so many seconds more.
    Extend(Clock, f64),
    /// Puts off the actions after it for so many seconds.
    Wait(f64),
    Pick(ChoiceId),
    Add(CounterId, Amount),
    Set(CounterId, Amount),
    AddBall,
    /// Has these saucers kick out their balls so many seconds from now.
    Hold(GroupId, f64),
    /// Brings the balls in play up to this many.
    Multiball(u32),
    /// Keeps the ball that is in the saucer just hit, and serves another.
    Lock,
    Release(GroupId),
    Save(f64),
    ExtraBall,
}

impl Action {
    /// The parts that it puts in play or takes out.
    pub fn switches(&self) -> Option<Subject> {
        match *self {
            Self::Switch { subject, .. } | Self::Toggle(subject) => Some(subject),
            _ => None,
        }
    }

    pub fn is_wait(&self) -> bool {
        matches!(self, Self::Wait(_))
    }

    /// Whether play is the same without it.
    pub fn is_for_show(&self) -> bool {
        matches!(self, Self::Say(_) | Self::Cue(_))
    }
}
