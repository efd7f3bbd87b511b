//! Reads the short sentences that rules are made of, such as `hit ramp` and `add bonus 500`.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::message::{ACTIONS, CUES, LATER_ACTIONS, lost_action, lost_factor, split_number};
use super::rulebook::*;
use super::sum::readings;
use super::words::Words;
use super::{Cue, SceneId, ShowId, TuneId};
use crate::document::unknown;

const TRIGGERS: [&str; 9] =
    ["game", "ball", "launch", "drain", "single", "hit", "complete", "change", "press"];

/// No counter may be named with one of these.
pub const TESTS: [&str; 6] = ["not", "lit", "running", "multiball", "first", "after"];

/// These came later, so a counter may be named with one, and then hides it.
const LATER_TESTS: [&str; 3] = ["won", "on", "chance"];

pub const GOAL_EVENTS: [(&str, GoalEvent); 5] = [
    ("begin", GoalEvent::Begin),
    ("each", GoalEvent::Each),
    ("won", GoalEvent::Won),
    ("timeout", GoalEvent::Timeout),
    ("end", GoalEvent::End),
];

/// The longest that a saucer can be told to hold a ball, in seconds.
const LONGEST_HOLD: f64 = 30.0;

impl Words<'_> {
    /// The rest of the sentence, as a message. Unless it `is_marked` off by a colon, it must not
    /// look like more of the rule.
    fn text(&mut self, is_marked: bool, amount: Option<&Amount>) -> Result<String, String> {
        let before = self.latest;
        let sum_goes_on = amount.is_some_and(|it| it.as_plain().is_none()) && self.sum_goes_on();
        let first = self.word("the text")?;
        let rest = std::mem::take(&mut self.rest).split_whitespace();
        let text = rest.fold(first.to_owned(), |text, word| text + " " + word);
        if is_marked || self.is_trial {
            return Ok(text);
        }
        self.latest = "";
        let is_action = |words: &str| {
            let mut trial = self.trial(words);
            trial.action().is_ok_and(|action| !reads_as_words(&action)) && trial.end().is_ok()
        };
        let lost_amount = |_| {
            (split_number(before, first).or_else(|| lost_factor(&text, &self.names.counters)))
                .or_else(|| sum_goes_on.then(|| "put the whole sum in brackets".to_owned()))
        };
        match amount.and_then(lost_amount).or_else(|| lost_action(&text, is_action)) {
            Some(cause) => Err(format!("{cause}; if it is all text, put a colon after `{before}`")),
            None => Ok(text),
        }
    }

    fn clock(&mut self) -> Result<Clock, String> {
        let (goals, timers) = (&self.names.goals, &self.names.timers);
        if timers.is_empty() {
            return self.goal().map(Clock::Goal);
        }
        let word = self.word("the goal or timer")?;
        let goal = goals.get(word).map(|&goal| Clock::Goal(GoalId(goal)));
        let known = goals.keys().chain(timers.keys()).copied();
        goal.or_else(|| timers.get(word).map(|&timer| Clock::Timer(TimerId(timer))))
            .ok_or_else(|| self.unknown("goal or timer", word, known))
    }

    pub fn trigger(&mut self) -> Result<Trigger, String> {
        Ok(match self.word("an event")? {
            "game" => Trigger::Game,
            "ball" => Trigger::Ball,
            "launch" => Trigger::Launch,
            "drain" => Trigger::Drain,
            "single" => Trigger::Single,
            "hit" => Trigger::Hit(
                self.group_that(&self.names.can_be_hit, "is only for show, and cannot be hit")?,
            ),
            "change" => Trigger::Change(self.counter()?),
            "complete" => match self.group()? {
                group if self.names.groups[group.0].is_bank => Trigger::Complete(group),
                _ => {
                    return Err("only parts with letters, or drop targets, can be completed".into());
                }
            },
            "press" => {
                let name = self.word("`left`, `right` or `plunger`")?;
                Trigger::Press(
                    Button::named(name)
                        .ok_or_else(|| unknown("button", name, Button::ALL.map(Button::name)))?,
                )
            }
            "timeout" => match self.clock()? {
                Clock::Goal(goal) => Trigger::Goal(goal, GoalEvent::Timeout),
                Clock::Timer(timer) => Trigger::Timeout(timer),
            },
            word => match GOAL_EVENTS.iter().find(|event| event.0 == word) {
                Some(event) => Trigger::Goal(self.goal()?, event.1),
                None => {
                    let known = TRIGGERS.into_iter().chain(GOAL_EVENTS.map(|event| event.0));
                    return Err(unknown("event", word, known));
                }
            },
        })
    }

    pub fn condition(&mut self) -> Result<Condition, String> {
        let negated = self.skip("not");
        let (start, counters) = (self.clone(), &self.names.counters);
        let word = self.word("a condition")?;
        let is_number = counters.contains_key(word)
            || readings().any(|reading| reading == word)
            || word.starts_with(|c: char| c == '(' || c.is_ascii_digit());
        let test = match word {
            _ if is_number => {
                *self = start;
                self.comparison()?
            }
            "lit" => Test::Lit(self.subject()?),
            "on" => Test::On(self.subject()?),
            "running" => match self.clock()? {
                Clock::Goal(goal) => Test::Running(goal),
                Clock::Timer(timer) => Test::Timing(timer),
            },
            "won" => Test::Won(self.goal()?),
            "multiball" => Test::Multiball,
            "first" => Test::First,
            "after" => Test::After(self.group()?, self.seconds(600.0)?),
            "chance" => Test::Chance(self.percentage()?),
            _ => {
                let words = TESTS.into_iter().chain(LATER_TESTS).chain(readings());
                let known = counters.keys().copied().chain(words);
                return Err(unknown("condition or counter", word, known));
            }
        };
        Ok(Condition { test, negated })
    }

    fn percentage(&mut self) -> Result<f64, String> {
        self.word_before("a percentage", |c| c == '%')?;
        let percent = self.as_number("a percentage", 0.0, 100.0)?;
        if !self.skip("%") {
            return Err("a chance takes a % sign, as in `chance 25%`".into());
        }
        Ok(percent / 100.0)
    }

    fn comparison(&mut self) -> Result<Test, String> {
        let first = self.factor()?;
        let left = self.sum_from(first)?;
        let passes: &[_] = match self.word("a comparison such as `>= 3`")? {
            "=" | "==" => &[Equal],
            "!=" => &[Less, Greater],
            ">=" => &[Greater, Equal],
            ">" => &[Greater],
            "<=" => &[Less, Equal],
            "<" => &[Less],
            sign => return Err(format!("`{sign}` must be one of =, !=, <, <=, > and >=")),
        };
        match self.sum()? {
            Amount::Number(0) if passes == [Less] && matches!(left, Amount::Counter(_)) => {
                Err("no counter goes below 0".into())
            }
            right => Ok(Test::Compare(left, passes, right)),
        }
    }

    pub fn action(&mut self) -> Result<Action, String> {
        Ok(match self.word("an action")? {
            "score" => Action::Score(self.sum()?),
            "award" => {
                let (amount, is_marked) = (self.points()?, self.colon());
                let text = self.text(is_marked, Some(&amount))?;
                Action::Award(amount, text.into())
            }
            "say" | "say:" => {
                let is_marked = self.colon();
                Action::Say(self.text(is_marked, None)?.into())
            }
            "show" => Action::Cue(Cue::Show(ShowId(self.named("show", &self.names.shows)?))),
            "scene" => Action::Cue(Cue::Scene(SceneId(self.named("scene", &self.names.scenes)?))),
            "tune" => Action::Cue(Cue::Tune(TuneId(self.named("tune", &self.names.tunes)?))),
            "light" => Action::Light(self.subject()?),
            "unlight" => Action::Unlight(self.subject()?),
            "on" => Action::Switch { subject: self.subject()?, on: true },
            "off" => Action::Switch { subject: self.subject()?, on: false },
            "toggle" if self.rest.split_whitespace().count() > 1 && self.skip("lit") => {
                Action::ToggleLamp(self.subject()?)
            }
            "toggle" => match self.subject()? {
                Subject::Group(group) if !self.names.can_be_hit[group.0] => {
                    Action::ToggleLamp(Subject::Group(group))
                }
                subject => Action::Toggle(subject),
            },
            "start" => match self.clock()? {
                Clock::Goal(goal) => Action::Start(goal),
                Clock::Timer(timer) => Action::StartTimer(timer),
            },
            "stop" => match self.clock()? {
                Clock::Goal(goal) => Action::Stop(goal),
                Clock::Timer(timer) => Action::StopTimer(timer),
            },
            "extend" => match self.clock()? {
                Clock::Goal(goal) if !self.names.is_timed[goal.0] => {
                    return Err(format!("`{}` has no `seconds` to extend", self.latest));
                }
                clock => Action::Extend(clock, self.seconds(LONGEST_TIME)?),
            },
            "win" => Action::Win(self.goal()?),
            "reset" => Action::Reset(self.goal()?),
            "wait" => Action::Wait(self.seconds(LONGEST_TIME)?),
            "pick" => Action::Pick(ChoiceId(self.named("choice", &self.names.choices)?)),
            "add" if self.rest.trim() == "ball" && self.skip("ball") => Action::AddBall,
            "add" => Action::Add(self.counter()?, self.signed_sum()?),
            "set" => Action::Set(self.counter()?, self.sum()?),
            "multiball" => Action::Multiball(self.whole(2, MOST_BALLS)?),
            "lock" if self.follows_saucer => Action::Lock,
            "lock" => return Err("`lock` only works after a hit on a saucer".into()),
            "release" => Action::Release(self.saucer()?),
            "hold" => Action::Hold(self.saucer()?, self.seconds(LONGEST_HOLD)?),
            "eject" => Action::Hold(self.saucer()?, 0.0),
            "save" => Action::Save(self.seconds(LONGEST_BALL_SAVE)?),
            "extra" if self.skip("ball") => Action::ExtraBall,
            "extra" => return Err("`extra` must be followed by `ball`".into()),
            other => {
                let known = ACTIONS.into_iter().chain(LATER_ACTIONS).chain(CUES);
                return Err(unknown("action", other, known));
            }
        })
    }
}

/// Whether a message that ends in this action's words, as in `say Go on and score bonus`, was a
/// message to the first release, and so must stay one.
fn reads_as_words(action: &Action) -> bool {
    match action {
        Action::Score(amount) | Action::Award(amount, _) => amount.as_plain().is_none(),
        Action::Add(_, amount) | Action::Set(_, amount) => !matches!(amount, Amount::Number(_)),
        Action::AddBall => true,
        _ => false,
    }
}
