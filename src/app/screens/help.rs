//! The help. It lists only what works in this terminal.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::Event;
use crate::app::menu::{Menu, Page};
use crate::app::screen::Step;
use crate::profile::{Action, KeyScope, Move, Player, Reach};
use crate::table::Mode;
use crate::view::Row;

#[derive(Debug)]
pub struct Help {
    /// The game that it is about.
    pub scope: KeyScope,
    /// The game that Tab leads to. A game that others share has none.
    pub other: Option<Mode>,
}

impl Menu for Help {
    type Choice = ();
    const NEEDS_BOX: bool = true;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<()> {
        let mut rows = match self.scope {
            KeyScope::Pinball | KeyScope::Everywhere => pinball_help(facts),
            KeyScope::Squash => squash_help(facts, false),
            KeyScope::SquashPair => squash_help(facts, true),
            KeyScope::Sandbox => sandbox_help(facts),
        };
        let switches = match facts.abilities.reach {
            Reach::Local => "velocity arrow, sound",
            Reach::Ssh | Reach::Hosted => "velocity arrow, bell",
        };
        rows.extend([Row::Gap, line(facts, &[Action::Arrow, Action::Mute], switches)]);
        match self.other {
            Some(other) => rows.extend([
                line(facts, &[Action::Predict], "path ahead; the game is then unranked"),
                line(facts, &[Action::SwitchGame], &format!("to {other}, and back")),
                line(facts, &[Action::Pause, Action::Help, Action::Quit], "pause, help, quit"),
            ]),
            // Nothing pauses a shared game, or looks ahead in it.
            None => rows.push(line(facts, &[Action::Help, Action::Quit], "help, quit")),
        }
        Page::new("Help", rows, Vec::new())
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        (event.new_action(&cx.facts.settings.keys)? == Action::Help).then_some(Step::Close)
    }
}

/// The main key of each action.
fn line(facts: &Facts, actions: &[Action], meaning: &str) -> Row {
    Row::Keys(facts.keys_for(actions), meaning.into())
}

/// Every key of one action.
fn full_line(facts: &Facts, action: Action, meaning: &str) -> Row {
    Row::Keys(
        facts.working_keys(action).map(|key| key.to_string()).collect::<Vec<_>>().join(" "),
        meaning.into(),
    )
}

fn pinball_help(facts: &Facts) -> Vec<Row> {
    let [flip, latch, plunger] = [Action::LeftFlipper, Action::LatchLeft, Action::Plunger]
        .map(|action| facts.key_for(action));
    let advice = if facts.has_releases {
        format!(
            "Hold a flipper up to catch the ball. Let go, and flip as it rolls: late shots go across the table. Hold {plunger}, and let go to launch."
        )
    } else {
        format!(
            "This terminal does not report key releases. To catch a ball, hold a mouse button or latch: {latch} holds, {flip} drops, {flip} again shoots. {plunger} pulls the plunger, {plunger} again fires."
        )
    };
    vec![
        Row::Heading("Shoot where the ▲ signs point".into()),
        full_line(facts, Action::LeftFlipper, "left flipper, or left mouse button"),
        full_line(facts, Action::RightFlipper, "right flipper, or right mouse button"),
        line(facts, &[Action::LatchLeft, Action::LatchRight], "latch a flipper up"),
        full_line(facts, Action::Plunger, "plunger"),
        line(
            facts,
            &[Action::NudgeLeft, Action::NudgeUp, Action::NudgeRight],
            "nudge; too much tilts",
        ),
        line(facts, &[Action::RuleCard], "rule card: this table's shots and goals"),
        Row::Gap,
        Row::Text(advice),
    ]
}

fn sandbox_help(facts: &Facts) -> Vec<Row> {
    vec![
        Row::Heading("Throw the ball and bend the laws".into()),
        Row::Keys("Click".into(), "throw the ball to the pointer".into()),
        line(
            facts,
            &[Action::AimLeft, Action::AimUp, Action::AimDown, Action::AimRight],
            "move the crosshair",
        ),
        full_line(facts, Action::Throw, "throw the ball to the crosshair"),
        line(facts, &[Action::AddBall], "add a ball"),
        line(facts, &[Action::Spin], "spin, with friction and swerve"),
        line(facts, &[Action::Gravity], "gravity"),
        line(facts, &[Action::Bounce], "bounce (restitution)"),
        line(facts, &[Action::Wind, Action::Magnet], "wind, magnet"),
        line(facts, &[Action::Step], "pause and step one tick"),
        line(facts, &[Action::Reset], "start again"),
    ]
}

fn squash_help(facts: &Facts, is_pair: bool) -> Vec<Row> {
    let mut rows = vec![Row::Heading("Return the ball before it bounces twice".into())];
    if is_pair {
        for (player, name) in [(Player::First, "Player 1"), (Player::Second, "Player 2")] {
            rows.extend([
                Row::Keys(
                    facts.keys_for(&player.actions(Move::RUNS)),
                    format!("{name}: left, stop, right"),
                ),
                Row::Keys(
                    facts.keys_for(&player.actions(Move::SHOTS)),
                    format!("{name}: drop, drive, lob, kill"),
                ),
            ]);
        }
    } else {
        let lines = [
            (
                Move::Left,
                if facts.has_releases {
                    "hold to run to the front"
                } else {
                    "run to the front, until stopped"
                },
            ),
            (Move::Right, "run to the back"),
            (Move::Stop, "stop"),
            (Move::Drive, "drive: hard and deep"),
            (Move::Lob, "lob: high, to the back"),
            (Move::Drop, "drop: short, just over the tin"),
            (Move::Kill, "kill a loose ball, and risk the tin"),
        ];
        rows.extend(
            lines.map(|(it, text)| full_line(facts, Action::Squash(Player::Alone, it), text)),
        );
    }
    rows.extend([
        Row::Keys("Click".into(), "left runs there, right drives".into()),
        Row::Keys("Wheel".into(), "up lobs, down drops, a press kills".into()),
        Row::Gap,
        Row::Text(
            "Swing just before the ball reaches you. Volley only behind the short line.".into(),
        ),
    ]);
    rows
}
