//! What a picture shows that the game itself does not know.

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// What the people in a squash match are called, by seat.
    pub names: [Option<String>; 2],
    /// Whether each side's flippers are latched up.
    pub latches: [bool; 2],
    /// The score to beat.
    pub best: Option<u64>,
    /// Whether the table is only on show, behind a menu.
    pub attracts: bool,
    /// Whether a match stands still, so that there is nothing to tell its players to do.
    pub is_halted: bool,
}
