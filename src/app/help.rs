//! The help screen. It lists only what works in this terminal.

use super::App;
use crate::profile::Action as A;
use crate::table::Mode;
use crate::view::Row;

impl App {
    pub(super) fn help(&self) -> Vec<Row> {
        let mut rows = match self.session.mode() {
            Mode::Pinball => self.pinball_help(),
            Mode::Squash => self.squash_help(),
            Mode::Sandbox => self.sandbox_help(),
        };
        rows.extend([Row::Gap, self.line(&[A::Arrow], "velocity arrow")]);
        // Nothing pauses a game that runs elsewhere, or looks ahead in it.
        if self.session.link.is_some() {
            rows.push(self.line(&[A::Help, A::Quit], "help, quit"));
        } else {
            rows.extend([
                self.line(&[A::Predict], "path ahead; pinball is then unranked"),
                self.line(&[A::SwitchGame], &format!("to {}, and back", self.other_game())),
                self.line(&[A::Pause, A::Help, A::Quit], "pause, help, quit"),
            ]);
        }
        rows
    }

    /// The main key of each action.
    fn line(&self, actions: &[A], meaning: &str) -> Row {
        Row::Keys(self.keys_for(actions), meaning.into())
    }

    /// Every key of one action.
    pub(super) fn full_line(&self, action: A, meaning: &str) -> Row {
        Row::Keys(
            self.working_keys(action).map(|key| key.to_string()).collect::<Vec<_>>().join(" "),
            meaning.into(),
        )
    }

    fn pinball_help(&self) -> Vec<Row> {
        let [flip, latch, plunger] =
            [A::LeftFlipper, A::LatchLeft, A::Plunger].map(|action| self.key_for(action));
        let advice = if self.keyboard.has_releases {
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
            self.full_line(A::LeftFlipper, "left flipper, or left mouse button"),
            self.full_line(A::RightFlipper, "right flipper, or right mouse button"),
            self.line(&[A::LatchLeft, A::LatchRight], "latch a flipper up"),
            self.full_line(A::Plunger, "plunger"),
            self.line(&[A::NudgeLeft, A::NudgeUp, A::NudgeRight], "nudge; too much tilts"),
            Row::Gap,
            Row::Text(advice),
        ]
    }

    fn sandbox_help(&self) -> Vec<Row> {
        vec![
            Row::Heading("Throw the ball and bend the laws".into()),
            Row::Keys("Click".into(), "throw the ball to the pointer".into()),
            self.line(&[A::AimLeft, A::AimUp, A::AimDown, A::AimRight], "move the crosshair"),
            self.full_line(A::Throw, "throw the ball to the crosshair"),
            self.line(&[A::AddBall], "add a ball"),
            self.line(&[A::Spin], "spin, with friction and swerve"),
            self.line(&[A::Gravity], "gravity"),
            self.line(&[A::Bounce], "bounce (restitution)"),
            self.line(&[A::Wind, A::Magnet], "wind, magnet"),
            self.line(&[A::Step], "pause and step one tick"),
            self.line(&[A::Reset], "start again"),
        ]
    }
}
