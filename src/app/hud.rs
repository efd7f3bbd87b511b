//! What the screen says about the controls during a game.

use std::sync::Arc;
use std::time::Duration;

use compact_str::CompactString;

use super::daily::Challenge;
use super::facts::{Facts, Visitor};
use super::mute;
use super::time_words::milliseconds;
use crate::arcade::CHEERS;
use crate::game::squash::Seat;
use crate::profile::{
    Action as A, Correction, Day, Key, KeyScope, LONGEST_CORRECTION, Move, Player,
};
use crate::table::Mode;
use crate::view::{Hud, Standings};

/// Keys, and what they do.
type Keys = Vec<(String, &'static str)>;

/// Actions, and what they do.
type Line<'a> = (&'a [A], &'static str);

/// Who the words are for. `other` is the game that Tab leads to.
#[derive(Clone, Debug, PartialEq)]
pub enum Viewer {
    Player {
        other: Mode,
        tag: Option<&'static str>,
        level: Option<usize>,
        day: Option<Day>,
    },
    /// One of two visitors on a court, with the code of their room.
    Opponent(Seat, CompactString),
    /// One of those in a match of pinball, with that code, and with the time and the scores.
    Contender(CompactString, Standings),
    Demo {
        other: Mode,
    },
    Screensaver,
    Replay,
    /// A whole game's replay, with how far it has got and how fast it goes.
    Playback(CompactString, &'static str),
    /// With the name of the visitor who is being watched, and how many are watching.
    Spectator(Arc<str>, usize),
}

/// All that the words depend on, besides the facts.
#[derive(Clone, Debug, PartialEq)]
pub struct HudState {
    pub viewer: Viewer,
    pub scope: KeyScope,
    pub has_plunger: bool,
    pub hint: Option<Arc<str>>,
}

impl HudState {
    pub fn hud(&self, facts: &Facts) -> Hud {
        let mut hud = self.without_mute(facts);
        let is_playing = matches!(
            self.viewer,
            Viewer::Player { .. } | Viewer::Opponent(..) | Viewer::Contender(..)
        );
        hud.link.extend(company(is_playing, facts));
        let (key, last) = (facts.keys_for(&[A::Mute]), hud.keys.len().saturating_sub(1));
        match (mute::meaning(is_playing, facts), hud.keys.last_mut()) {
            // The last line is kept when there is no room for the rest.
            (Some(mute::MUTE), Some(help)) if help.1 == "help" => {
                *help = (format!("{} {key}", help.0), "help, mute");
            }
            (Some(meaning), Some(_)) => hud.keys.insert(last, (key, meaning)),
            _ => {}
        }
        hud
    }

    fn without_mute(&self, facts: &Facts) -> Hud {
        let plunger = facts.key_for(A::Plunger);
        let usual = Hud {
            keys: Keys::new(),
            launch: "Plunger".into(),
            serve: ["wait", "wait"].map(String::from),
            hint: self.hint.as_deref().map(String::from),
            tag: None,
            purpose: None,
            link: Vec::new(),
            standings: Standings::default(),
        };
        let launch = match facts.has_releases {
            true => format!("Hold {plunger}"),
            false => format!("{plunger} to launch"),
        };
        let serve =
            |player: Player| format!("press {}", facts.keys_for(&player.actions([Move::Drive])));
        let code = facts.visitor.as_ref().and_then(|visitor| visitor.return_code.as_deref());
        match self.viewer {
            Viewer::Player { other, tag, level, day } => Hud {
                keys: self.player_keys(
                    Some(if tag == Some(PRACTICE) {
                        REWIND
                    } else {
                        (&[A::SwitchGame], other.name())
                    }),
                    facts,
                ),
                launch,
                serve: match self.scope {
                    KeyScope::SquashPair => [Player::First, Player::Second].map(serve),
                    _ => [Player::Alone; 2].map(serve),
                },
                tag,
                link: match self.scope {
                    KeyScope::Sandbox => Vec::new(),
                    _ => link(facts, code.map(|code| ("To return", code))),
                },
                purpose: match (level, day) {
                    (Some(index), _) => Some((
                        format!("Level {}", index + 1),
                        facts.levels[index].objective.to_string(),
                    )),
                    (_, Some(day)) => Some((
                        "Daily".into(),
                        Challenge::of(day, &facts.library).variation.name.into(),
                    )),
                    _ => None,
                },
                ..usual
            },
            // No key pauses or sets aside a match between visitors.
            Viewer::Opponent(seat, ref room) => {
                let keys = [squash_keys(facts), listed(&[(&[A::Help], "help")], facts)].concat();
                let mut hud =
                    Hud { keys, link: link(facts, code.map(|_| ("Room", room.as_str()))), ..usual };
                hud.serve[seat as usize] = serve(Player::Alone);
                hud
            }
            Viewer::Contender(ref room, ref standings) => {
                let keys = self.player_keys(None, facts);
                let code = code.filter(|_| !room.is_empty()).map(|_| ("Room", room.as_str()));
                let (link, standings) = (link(facts, code), Arc::clone(standings));
                Hud { keys, launch, link, standings, tag: Some("match"), ..usual }
            }
            Viewer::Demo { other } => {
                let rest: [Line<'_>; 4] = [
                    (&[A::SwitchGame], other.name()),
                    (&[A::Predict], "path ahead"),
                    (&[A::Quit], "quit"),
                    (&[A::Help], "help"),
                ];
                let keys = [vec![(Key::Enter.to_string(), "take over")], listed(&rest, facts)];
                Hud { keys: keys.concat(), tag: Some("demo"), ..usual }
            }
            Viewer::Screensaver => {
                let hint = usual.hint.clone().or(Some("Any key quits".into()));
                Hud { hint, tag: Some("demo"), ..usual }
            }
            Viewer::Replay => {
                Hud { hint: Some("Replay · any key skips".into()), tag: Some("replay"), ..usual }
            }
            Viewer::Playback(ref time, pace) => {
                let keys = [
                    ("Space", "pause"),
                    ("←→", "seek"),
                    ("↑↓", "pace"),
                    ("B N", "moments"),
                    (", .", "step"),
                    ("Enter", "take over"),
                    ("Esc", "back"),
                ];
                Hud {
                    keys: keys.map(|(key, meaning)| (key.into(), meaning)).into(),
                    tag: Some("replay"),
                    link: vec![(pace, time.to_string())],
                    ..usual
                }
            }
            Viewer::Spectator(ref name, watchers) => Hud {
                keys: (CHEERS
                    .into_iter()
                    .zip(1..)
                    .map(|(cheer, key): (_, u8)| (key.to_string(), cheer)))
                .chain([(Key::Escape.to_string(), "back")])
                .collect(),
                link: vec![(WATCHING, watchers.to_string())],
                tag: Some("watching"),
                purpose: Some(("Player".into(), name.to_string())),
                ..usual
            },
        }
    }

    /// `switch` is the line for leaving this game for a while. A match has none, and no pause.
    fn player_keys(&self, switch: Option<Line<'static>>, facts: &Facts) -> Keys {
        let (flip, latch) =
            if facts.has_releases { ("flip, hold", "latch") } else { ("flip", "hold up") };
        let is_offered = |(actions, _): &Line<'_>| match actions {
            [A::Plunger] => self.has_plunger,
            [A::SwitchGame | A::Rewind | A::Pause] => switch.is_some(),
            _ => true,
        };
        let [switch, pause, help]: [Line<'_>; 3] =
            [switch.unwrap_or(REWIND), (&[A::Pause], "pause"), (&[A::Help], "help")];
        let (mut keys, rest): (Keys, &[Line<'_>]) = match self.scope {
            KeyScope::Squash => (
                squash_keys(facts),
                &[switch, (&[A::Squash(Player::Alone, Move::Stop)], "stop"), pause, help],
            ),
            KeyScope::SquashPair => (pair_keys(facts), &[switch, pause, help]),
            KeyScope::Sandbox => (
                Keys::new(),
                &[
                    (&[A::Throw], "throw"),
                    (&[A::AimLeft, A::AimUp, A::AimDown, A::AimRight], "aim, or click"),
                    (&[A::AddBall, A::Reset], "ball, reset"),
                    (&[A::Spin, A::Gravity], "spin, gravity"),
                    (&[A::Bounce], "bounce"),
                    (&[A::Wind, A::Magnet], "wind, magnet"),
                    (&[A::Pause, A::Step], "pause, step"),
                    (&[A::Predict], "path ahead"),
                    switch,
                    help,
                ],
            ),
            KeyScope::Pinball | KeyScope::Everywhere => (
                Keys::new(),
                &[
                    (&[A::LeftFlipper, A::RightFlipper], flip),
                    (&[A::Plunger], "launch"),
                    (&[A::LatchLeft, A::LatchRight], latch),
                    (&[A::NudgeLeft, A::NudgeUp, A::NudgeRight], "nudge"),
                    (&[A::RuleCard], "rules"),
                    switch,
                    pause,
                    (&[A::Quit], "quit"),
                    help,
                ],
            ),
        };
        keys.extend(listed(&Vec::from_iter(rest.iter().copied().filter(is_offered)), facts));
        keys
    }
}

/// The lag, if there is enough to feel, and what a guest would need to come back.
fn link(facts: &Facts, code: Option<(&'static str, &str)>) -> Vec<(&'static str, String)> {
    const NOTICEABLE: Duration = Duration::from_millis(15);
    let (label, lag) = match (facts.correction(), facts.link.round_trip.unwrap_or_default()) {
        (Correction::Fixed(delay), _) => ("Lag, set", delay),
        (Correction::Off, lag) => ("Lag, raw", lag),
        (Correction::Auto, lag) if lag > LONGEST_CORRECTION => ("Too slow!", lag),
        (Correction::Auto, lag) => ("Lag", lag),
    };
    let lag = (lag >= NOTICEABLE).then(|| (label, milliseconds(lag)));
    lag.into_iter().chain(code.map(|(label, code)| (label, code.into()))).collect()
}

/// How many are watching a visitor play, and the match that they are waiting for.
fn company(is_playing: bool, facts: &Facts) -> Vec<(&'static str, String)> {
    let Some(Visitor { audience, gathering, .. }) = &facts.visitor else { return Vec::new() };
    let watchers = Some(audience.watchers).filter(|&count| is_playing && count > 0);
    let wait = gathering.as_ref().map(|gathering| match gathering.seconds {
        Some(seconds) => ("Match in", format!("{seconds} s")),
        None => ("Waiting", gathering.mode.name().into()),
    });
    watchers.map(|count| (WATCHING, count.to_string())).into_iter().chain(wait).collect()
}

pub const PRACTICE: &str = "practice";
const WATCHING: &str = "Watching";
const REWIND: Line<'_> = (&[A::Rewind], "rewind");

fn listed(lines: &[Line<'_>], facts: &Facts) -> Keys {
    lines.iter().map(|&(actions, meaning)| (facts.keys_for(actions), meaning)).collect()
}

fn squash_keys(facts: &Facts) -> Keys {
    let player = Player::Alone;
    let lines: [Line<'_>; 5] = [
        (&player.actions([Move::Left, Move::Right]), "run"),
        (&player.actions([Move::Drive]), "drive"),
        (&player.actions([Move::Lob]), "lob"),
        (&player.actions([Move::Drop]), "drop"),
        (&player.actions([Move::Kill]), "kill"),
    ];
    listed(&lines, facts)
}

fn pair_keys(facts: &Facts) -> Keys {
    let lines: [Line<'_>; 4] = [
        (&Player::First.actions(Move::RUNS), "run ●"),
        (&Player::First.actions(Move::SHOTS), "hit ●"),
        (&Player::Second.actions(Move::RUNS), "run ○"),
        (&Player::Second.actions(Move::SHOTS), "hit ○"),
    ];
    listed(&lines, facts)
}
