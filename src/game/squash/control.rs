//! What a squash player can do.

use super::Shot;

/// Something that a player does. Each is one tap, so none needs a key's release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Runs towards the front wall until stopped or turned.
    Left,
    Right,
    Stop,
    /// Runs to this distance from the front wall.
    RunTo(f64),
    /// Stops, and arms a shot. It also serves.
    Swing(Shot),
}
