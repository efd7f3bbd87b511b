//! What the screen says about the controls during a game.

use std::time::Duration;

use super::App;
use super::link::Source;
use super::session::Role;
use crate::profile::{Action, Key};
use crate::table::{Mode, Side};
use crate::view::{Hud, Picture, Remarks};

const HINT_TIME: Duration = Duration::from_secs(10);

impl App {
    /// The keys for an action that this terminal can report.
    pub(super) fn working_keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.settings
            .keys
            .keys(action)
            .iter()
            .copied()
            .filter(|key| self.keyboard.has_releases || !key.is_modifier())
    }

    /// The name of an action's main key.
    pub(super) fn key_for(&self, action: Action) -> String {
        self.working_keys(action).next().map_or_else(|| "-".into(), |key| key.to_string())
    }

    /// The main keys of several actions, side by side.
    pub(super) fn keys_for(&self, actions: &[Action]) -> String {
        let mut text = String::new();
        for key in actions.iter().filter_map(|&action| self.working_keys(action).next()) {
            let arrow = [(Key::Left, '←'), (Key::Right, '→'), (Key::Up, '↑'), (Key::Down, '↓')]
                .into_iter()
                .find(|arrow| arrow.0 == key);
            if !text.is_empty() && (arrow.is_none() || text.is_ascii()) {
                text.push(' ');
            }
            match arrow {
                Some((_, sign)) => text.push(sign),
                None => text += &key.to_string(),
            }
        }
        text
    }

    pub(super) fn show_hint(&mut self, text: String) {
        self.hint = Some((text, self.now + HINT_TIME));
        self.furniture = None;
    }

    pub(super) fn hint_latch(&mut self, side: Side) {
        let (latch, flip) = match side {
            Side::Left => (Action::LatchLeft, Action::LeftFlipper),
            Side::Right => (Action::LatchRight, Action::RightFlipper),
        };
        let (latch, flip) = (self.key_for(latch), self.key_for(flip));
        self.show_hint(format!("{latch} holds, {flip} drops, {flip} again shoots"));
    }

    pub(super) fn hud(&self) -> Hud {
        use Action as A;
        let other = self.other_game();
        let is_demo = self.session.role == Role::Demo;
        let is_spectator = self.session.role == Role::Spectator;
        let listed: &[(&[Action], &str)] = match self.session.mode() {
            _ if self.exits_on_key => &[],
            _ if is_spectator => &[(&[A::Quit], "quit")],
            _ if is_demo => &[
                (&[A::SwitchGame], other),
                (&[A::Predict], "path ahead"),
                (&[A::Quit], "quit"),
                (&[A::Help], "help"),
            ],
            Mode::Pinball => &[
                (
                    &[A::LeftFlipper, A::RightFlipper],
                    if self.keyboard.has_releases { "flip, hold" } else { "flip" },
                ),
                (&[A::Plunger], "launch"),
                (
                    &[A::LatchLeft, A::LatchRight],
                    if self.keyboard.has_releases { "latch" } else { "hold up" },
                ),
                (&[A::NudgeLeft, A::NudgeUp, A::NudgeRight], "nudge"),
                (&[A::SwitchGame], other),
                (&[A::Pause], "pause"),
                (&[A::Quit], "quit"),
                (&[A::Help], "help"),
            ],
            Mode::Squash => &[],
            Mode::Sandbox => &[
                (&[A::Throw], "throw"),
                (&[A::AimLeft, A::AimUp, A::AimDown, A::AimRight], "aim, or click"),
                (&[A::AddBall, A::Reset], "ball, reset"),
                (&[A::Spin, A::Gravity], "spin, gravity"),
                (&[A::Bounce], "bounce"),
                (&[A::Wind, A::Magnet], "wind, magnet"),
                (&[A::Pause, A::Step], "pause, step"),
                (&[A::Predict], "path ahead"),
                (&[A::SwitchGame], other),
                (&[A::Help], "help"),
            ],
        };
        let has_plunger = self.session.game.table().plunger.is_some();
        let takeover =
            (is_demo && !self.exits_on_key).then(|| (Key::Enter.to_string(), "take over"));
        let squash = (self.session.mode() == Mode::Squash && !self.only_watches())
            .then(|| self.squash_keys());
        let takeover = takeover.or(is_spectator.then(|| (Key::Escape.to_string(), "back")));
        Hud {
            keys: takeover
                .into_iter()
                .chain(squash.into_iter().flatten())
                .chain(
                    listed
                        .iter()
                        .filter(|listed| has_plunger || listed.0 != [A::Plunger])
                        .map(|&(actions, meaning)| (self.keys_for(actions), meaning)),
                )
                .collect(),
            launch: match (self.only_watches(), self.keyboard.has_releases) {
                (true, _) => "Plunger".into(),
                (_, true) => format!("Hold {}", self.key_for(A::Plunger)),
                (_, false) => format!("{} to launch", self.key_for(A::Plunger)),
            },
            serve: self.serve_keys(),
            tag: match self.session.mode() {
                _ if is_demo => Some("demo"),
                _ if is_spectator => Some("watching"),
                Mode::Pinball if self.session.is_practice() => Some("practice"),
                Mode::Pinball if !self.session.is_ranked => Some("unranked"),
                _ => None,
            },
            hint: self
                .hint
                .as_ref()
                .map(|hint| hint.0.clone())
                .or(self.exits_on_key.then(|| "Any key quits".into())),
            purpose: self.purpose(),
        }
    }

    fn purpose(&self) -> Option<(String, String)> {
        match (self.level(), self.session.link.as_ref().map(|link| &link.source)) {
            (Some((level, number)), _) => {
                Some((format!("Level {number}"), level.objective.to_string()))
            }
            (_, Some(Source::Feed(_, name))) => Some(("Player".into(), name.clone())),
            _ => None,
        }
    }

    pub(super) fn remarks(&self) -> Remarks {
        let version = self.session.game.table().version;
        let best = self.records.list(version).next().filter(|_| self.session.level.is_none());
        Remarks {
            names: self.session.live.lock().names.clone(),
            latches: Side::BOTH.map(|side| self.session.hands.is_latched(side)),
            best: best.map(|best| best.points),
        }
    }

    pub(super) fn picture(&self) -> Picture {
        self.session
            .composer
            .picture(self.session.game.scene(self.session.predicts), &self.remarks())
    }
}
