//! What a player can do in the sandbox, and what the computer does there.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Moves the first ball here and sends it on its way.
    Throw(DVec2),
    /// Moves the crosshair by so many steps.
    Aim(DVec2),
    ThrowAtAim,
    /// Throws it to a place that the game's own chance picks.
    ThrowAnywhere,
    AddBall,
    Reset,
    Spin,
    Gravity,
    Bounce,
    Wind,
    Magnet,
    Freeze,
    /// Freezes, and runs one tick.
    Step,
}

/// What the computer does before a tick: every few seconds, it shows off one more thing.
pub fn show_off(tick: u64) -> impl Iterator<Item = Control> {
    use Control::{AddBall, Gravity, Magnet, Reset, Spin, ThrowAnywhere, Wind};
    const SHOW: [Control; 12] = [
        AddBall, Spin, AddBall, Wind, AddBall, Magnet, Wind, AddBall, Gravity, Gravity, Magnet,
        Reset,
    ];
    const PAUSE: u64 = 180;
    let next = SHOW[(tick / PAUSE % SHOW.len() as u64) as usize];
    [ThrowAnywhere, next].into_iter().filter(move |_| tick % PAUSE == PAUSE - 1)
}
