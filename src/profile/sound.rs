//! What the player wants to hear.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundSettings {
    /// The mute key switches this, and leaves the volume as it is.
    pub is_on: bool,
    /// In percent.
    pub volume: u32,
    /// Whether the demo and the table behind the title are heard too.
    pub in_demos: bool,
    /// Whether big moments ring a remote terminal's bell.
    pub bell: bool,
}

impl SoundSettings {
    pub const FULL_VOLUME: u32 = 100;
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { is_on: true, volume: 80, in_demos: false, bell: false }
    }
}
