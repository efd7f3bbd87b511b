//! The one thing that all sounds are made of. A knock is three or four tones, and so is a note.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    /// A band of noise about an octave wide.
    Noise,
}

/// A wave that swells, holds and dies away. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub hertz: f32,
    /// The pitch that it glides to.
    pub final_hertz: f32,
    /// Its height at its loudest, as a share of full scale.
    pub level: f32,
    /// How long after its cue it begins.
    pub delay: f32,
    pub attack: f32,
    pub hold: f32,
    /// How long it then takes to fall by 60 dB.
    pub decay: f32,
    /// From -1, on the left, to 1, on the right.
    pub pan: f32,
    /// How much of it the room echoes, from 0 to 1.
    pub echo: f32,
}

/// The quickest attack. It is heard as a strike, and anything quicker as a click.
const STRIKE: f32 = 0.0016;

impl Tone {
    pub const fn sine(hertz: f32, level: f32, decay: f32) -> Self {
        Self {
            wave: Wave::Sine,
            hertz,
            final_hertz: hertz,
            level,
            delay: 0.0,
            attack: STRIKE,
            hold: 0.0,
            decay,
            pan: 0.0,
            echo: 0.0,
        }
    }

    pub const fn noise(hertz: f32, level: f32, decay: f32) -> Self {
        Self { wave: Wave::Noise, ..Self::sine(hertz, level, decay) }
    }

    pub const fn gliding_to(self, final_hertz: f32) -> Self {
        Self { final_hertz, ..self }
    }

    pub const fn after(self, seconds: f32) -> Self {
        Self { delay: self.delay + seconds, ..self }
    }

    pub const fn swelling(self, attack: f32) -> Self {
        Self { attack: attack.max(STRIKE), ..self }
    }

    pub const fn held(self, hold: f32) -> Self {
        Self { hold, ..self }
    }

    pub const fn pitched(self, ratio: f32) -> Self {
        Self { hertz: self.hertz * ratio, final_hertz: self.final_hertz * ratio, ..self }
    }

    pub const fn scaled(self, gain: f32) -> Self {
        Self { level: self.level * gain, ..self }
    }
}
