//! One tone, while it sounds.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use glam::{Vec2, Vec4};

use super::block::{BLOCK_FRAMES, BLOCK_SECONDS, SAMPLE_RATE, blocks, ramp};
use super::tone::{Tone, Wave};
use crate::game::Random;

/// A tone ends when it has fallen to this, which is three steps of a 16-bit sample.
const INAUDIBLE: f32 = 1e-4;

/// The decay of a tone that is cut short, in seconds. A sudden stop would click.
const CUT: f32 = 0.06;

/// A glide is this share of a tone's length from covering two thirds of its way.
const GLIDE_SHARE: f32 = 0.2;

/// The width of a band of noise, as a share of its pitch.
const NOISE_WIDTH: f32 = 0.6;

/// A block each for the left, the right and the room's echo. They are kept apart, so that the
/// processor can add several samples at once.
pub type Lines = [[f32; BLOCK_FRAMES]; 3];

#[derive(Debug)]
enum Source {
    /// A point that goes round the unit circle, by `step` in each frame.
    Sine { phase: Vec2, step: Vec2 },
    /// White noise through two band-pass filters. One alone would let a hiss through.
    Noise { filters: [BandPass; 2], tuning: f32, gain: f32 },
}

/// Chamberlin's state-variable filter.
#[derive(Clone, Copy, Debug, Default)]
struct BandPass {
    low: f32,
    band: f32,
}

impl BandPass {
    /// Wide enough that two in a row pass [`NOISE_WIDTH`].
    const DAMPING: f32 = NOISE_WIDTH / 0.64;

    /// It is stable up to about this pitch.
    const HIGHEST: f32 = 7_000.0;

    fn filter(&mut self, input: f32, tuning: f32) -> f32 {
        // Both come from the old values, so that the processor can work them out side by side.
        let Self { low, band } = *self;
        self.low = low + tuning * band;
        self.band = (1.0 - tuning * (tuning + Self::DAMPING)) * band + tuning * (input - low);
        self.band * Self::DAMPING
    }
}

impl Source {
    fn tune(&mut self, hertz: f32) {
        let cycles = hertz.min(BandPass::HIGHEST) / SAMPLE_RATE as f32;
        match self {
            Self::Sine { step, .. } => *step = Vec2::from_angle(TAU * cycles),
            Self::Noise { tuning, gain, .. } => {
                *tuning = 2.0 * libm::sinf(PI * cycles);
                // A low band holds less of the noise, so this makes every band equally strong.
                *gain = 0.5 / (cycles * NOISE_WIDTH).sqrt();
            }
        }
    }

    fn next_block(&mut self, random: &mut Random) -> [f32; BLOCK_FRAMES] {
        match self {
            Self::Sine { phase, step } => sine_block(phase, *step),
            Self::Noise { filters, tuning, gain } => {
                let (mut own, mut block) = (*filters, [0.0; BLOCK_FRAMES]);
                let scale = *gain / f32::from(i16::MAX);
                for four in block.as_chunks_mut::<4>().0 {
                    let bits = random.bits();
                    *four = [0, 16, 32, 48].map(|shift| {
                        let white = f32::from((bits >> shift) as i16) * scale;
                        own.iter_mut().fold(white, |input, filter| filter.filter(input, *tuning))
                    });
                }
                *filters = own;
                block
            }
        }
    }
}

/// Four frames are turned at once, each by four steps, which is several times as quick.
fn sine_block(phase: &mut Vec2, step: Vec2) -> [f32; BLOCK_FRAMES] {
    let twice = step.rotate(step);
    let stride = twice.rotate(twice);
    let points = [step, twice, twice.rotate(step), stride].map(|turn| turn.rotate(*phase));
    let [mut x, mut y] = [0, 1].map(|axis| Vec4::from(points.map(|point| point[axis])));
    let mut block = [0.0; BLOCK_FRAMES];
    for four in block.as_chunks_mut().0 {
        (*four, *phase) = (y.to_array(), Vec2::new(x.w, y.w));
        (x, y) = (x * stride.x - y * stride.y, x * stride.y + y * stride.x);
    }
    block
}

#[derive(Debug)]
pub struct Oscillator {
    source: Source,
    hertz: f32,
    final_hertz: f32,
    /// The share of the way to the final pitch that it goes in each block.
    glide: f32,
    level: f32,
    peak: f32,
    /// These three are in blocks.
    age: u32,
    attack: u32,
    decay_from: u32,
    /// The share of its level that each block of the decay keeps.
    keep: f32,
    /// How much of it goes to each of the [`Lines`].
    gains: [f32; 3],
}

/// What a block keeps of a level that falls by 60 dB in this many seconds.
fn kept_in_block(decay: f32) -> f32 {
    libm::powf(1e-3, BLOCK_SECONDS / decay)
}

impl Oscillator {
    pub fn new(tone: &Tone) -> Self {
        let mut source = match tone.wave {
            Wave::Sine => Source::Sine { phase: Vec2::X, step: Vec2::X },
            Wave::Noise => Source::Noise { filters: Default::default(), tuning: 0.0, gain: 0.0 },
        };
        source.tune(tone.hertz);
        let (attack, length) = (blocks(tone.attack).max(1), tone.attack + tone.hold + tone.decay);
        // A quarter of a circle keeps the power the same all the way across.
        let pan = Vec2::from_angle((tone.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4);
        Self {
            source,
            hertz: tone.hertz,
            final_hertz: tone.final_hertz,
            glide: (BLOCK_SECONDS / (GLIDE_SHARE * length)).min(1.0),
            level: 0.0,
            peak: tone.level,
            age: 0,
            attack,
            decay_from: attack + blocks(tone.hold),
            keep: kept_in_block(tone.decay),
            gains: [pan.x, pan.y, tone.echo],
        }
    }

    /// Has it die away at once.
    pub fn cut(&mut self) {
        (self.attack, self.decay_from) = (0, 0);
        self.keep = self.keep.min(kept_in_block(CUT));
    }

    /// Has it fall silent within its next block, which only a quiet tone can do unnoticed.
    pub fn drop_out(&mut self) {
        (self.attack, self.decay_from, self.keep) = (0, 0, 0.0);
    }

    /// The highest level that it has yet to sound at.
    pub fn loudness(&self) -> f32 {
        if self.age <= self.attack { self.peak } else { self.level }
    }

    pub fn has_ended(&self) -> bool {
        self.age > self.decay_from && self.level == 0.0
    }

    /// Adds its next block to what the others have made.
    pub fn add_to(&mut self, lines: &mut Lines, random: &mut Random) {
        let before = self.level;
        self.age += 1;
        self.level = self.envelope();
        if self.hertz != self.final_hertz {
            self.hertz += (self.final_hertz - self.hertz) * self.glide;
            self.source.tune(self.hertz);
        }
        let mut samples = self.source.next_block(random);
        samples.iter_mut().zip(ramp(before, self.level)).for_each(|(it, level)| *it *= level);
        for (line, gain) in lines.iter_mut().zip(self.gains) {
            line.iter_mut().zip(&samples).for_each(|(sum, sample)| *sum += gain * sample);
        }
    }

    fn envelope(&self) -> f32 {
        if self.age <= self.attack {
            let share = self.age as f32 / self.attack as f32;
            self.peak * share * share * (3.0 - 2.0 * share)
        } else if self.age <= self.decay_from {
            self.peak
        } else if self.level > INAUDIBLE {
            self.level * self.keep
        } else {
            0.0
        }
    }
}
