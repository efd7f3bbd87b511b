//! Controls as a replay's file spells them. These words never change their meaning.

use glam::DVec2;

use crate::game::pinball::{self, Hazard, Nudge, Plunge};
use crate::game::squash::{self, Seat, Shot, Way};
use crate::game::{Control, sandbox};
use crate::table::Side;

/// No place that a control names is farther from the origin than this.
const FARTHEST: f64 = 1e9;

const fn flipper(side: Side, down: bool) -> Control {
    Control::Pinball(pinball::Control::Flipper { side, down })
}

const fn plunger(plunge: Plunge) -> Control {
    Control::Pinball(pinball::Control::Plunger(plunge))
}

const fn nudge(nudge: Nudge) -> Control {
    Control::Pinball(pinball::Control::Nudge(nudge))
}

const fn suffer(hazard: Hazard) -> Control {
    Control::Pinball(pinball::Control::Suffer(hazard))
}

const PLAIN: &[(&str, Control)] = {
    use Control::Sandbox as In;
    use sandbox::Control::*;
    &[
        ("L", flipper(Side::Left, true)),
        ("l", flipper(Side::Left, false)),
        ("R", flipper(Side::Right, true)),
        ("r", flipper(Side::Right, false)),
        ("pull", plunger(Plunge::Pull)),
        ("hold", plunger(Plunge::Hold)),
        ("release", plunger(Plunge::Release)),
        ("ease", plunger(Plunge::Ease)),
        ("nudge-left", nudge(Nudge::Left)),
        ("nudge-right", nudge(Nudge::Right)),
        ("nudge-up", nudge(Nudge::Up)),
        ("suffer-gust", suffer(Hazard::Gust)),
        ("suffer-magnet", suffer(Hazard::Magnet)),
        ("suffer-lights-out", suffer(Hazard::LightsOut)),
        ("autopilot-on", Control::Autopilot(true)),
        ("autopilot-off", Control::Autopilot(false)),
        ("throw-at-aim", In(ThrowAtAim)),
        ("throw-anywhere", In(ThrowAnywhere)),
        ("add-ball", In(AddBall)),
        ("reset", In(Reset)),
        ("spin", In(Spin)),
        ("gravity", In(Gravity)),
        ("bounce", In(Bounce)),
        ("wind", In(Wind)),
        ("magnet", In(Magnet)),
        ("freeze", In(Freeze)),
        ("step", In(Step)),
    ]
};

const SEATS: &[(&str, Seat)] = &[("first", Seat::First), ("second", Seat::Second)];

const SQUASH: &[(&str, squash::Control)] = {
    use squash::Control::*;
    &[
        ("left", Left),
        ("right", Right),
        ("stop", Stop),
        ("hold-left", Hold(Some(Way::Left))),
        ("hold-right", Hold(Some(Way::Right))),
        ("let-go", Hold(None)),
        ("drop", Swing(Shot::Drop)),
        ("drive", Swing(Shot::Drive)),
        ("lob", Swing(Shot::Lob)),
        ("kill", Swing(Shot::Kill)),
    ]
};

/// A test shows that every value has its word, apart from the workbench's, whose games are not kept.
pub fn word_for<T: PartialEq>(words: &[(&'static str, T)], value: T) -> &'static str {
    words.iter().find(|word| word.1 == value).map_or("?", |word| word.0)
}

pub fn meaning<T: Copy>(words: &[(&str, T)], wanted: &str) -> Option<T> {
    words.iter().find(|word| word.0 == wanted).map(|word| word.1)
}

pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.abs() <= FARTHEST)
}

pub fn point(x: &str, y: &str) -> Option<DVec2> {
    Some(DVec2::new(number(x)?, number(y)?))
}

pub fn spell(control: Control) -> String {
    match control {
        Control::Squash(seat, squash::Control::RunTo(depth)) => {
            format!("{} run-to {depth}", word_for(SEATS, seat))
        }
        Control::Squash(seat, it) => format!("{} {}", word_for(SEATS, seat), word_for(SQUASH, it)),
        Control::Sandbox(sandbox::Control::Throw(at)) => format!("throw {} {}", at.x, at.y),
        Control::Sandbox(sandbox::Control::Aim(by)) => format!("aim {} {}", by.x, by.y),
        plain => word_for(PLAIN, plain).into(),
    }
}

pub fn read(words: &[&str]) -> Option<Control> {
    Some(match *words {
        [word] => meaning(PLAIN, word)?,
        [seat, word] => Control::Squash(meaning(SEATS, seat)?, meaning(SQUASH, word)?),
        [seat, "run-to", depth] => {
            Control::Squash(meaning(SEATS, seat)?, squash::Control::RunTo(number(depth)?))
        }
        ["throw", x, y] => Control::Sandbox(sandbox::Control::Throw(point(x, y)?)),
        ["aim", x, y] => Control::Sandbox(sandbox::Control::Aim(point(x, y)?)),
        _ => return None,
    })
}
