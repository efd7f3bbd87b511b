//! What a squash player can do.

use super::Shot;

/// Something that a player does. All but `Hold` are one tap, and need no key's release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Runs towards the front wall until stopped or turned.
    Left,
    Right,
    Stop,
    /// Runs to this distance from the front wall.
    RunTo(f64),
    /// The key that is held down, if any. The runner goes that way whenever they are free to.
    Hold(Option<Way>),
    /// Stops, and arms a shot. It also serves, and cuts a call short.
    Swing(Shot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
}
