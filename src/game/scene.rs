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
    Pinball(PinballScene),
    Squash(Box<SquashScene>),
    Sandbox(SandboxScene),
}
