//! What things are and what state they are in, at one tick. How they look is up to the view.

use super::pinball::PinballScene;
use super::sandbox::SandboxScene;
use super::squash::SquashScene;
use super::stage::StageScene;

#[derive(Clone, Debug)]
pub struct Scene {
    pub stage: StageScene,
    pub mode: ModeScene,
}

/// What only one kind of game has.
#[derive(Clone, Debug)]
pub enum ModeScene {
    Pinball(Box<PinballScene>),
    Squash(Box<SquashScene>),
    Sandbox(SandboxScene),
}

impl Scene {
    /// Takes out what a verdict has changed since `earlier`. All that moves goes on moving.
    pub(super) fn withhold_verdict(&mut self, mut earlier: Self) {
        self.stage.balls.retain(|ball| earlier.stage.balls.iter().any(|it| it.id == ball.id));
        if let (ModeScene::Squash(then), ModeScene::Squash(now)) = (&mut earlier.mode, &self.mode) {
            then.runners = now.runners;
        }
        self.mode = earlier.mode;
    }
}
