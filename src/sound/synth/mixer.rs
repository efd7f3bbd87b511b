//! Starts each tone when it is due, and adds up those that sound.

use std::collections::BTreeMap;

use glam::Vec2;

use super::block::{BLOCK_FRAMES, BLOCK_SECONDS, Block, SILENCE, blocks, ramp};
use super::limiter::Limiter;
use super::oscillator::Oscillator;
use super::room::{ECHO_TIME, Room};
use super::tone::Tone;
use crate::game::Random;

/// The most tones of each track that sound at once, which bounds the work. The quietest give way.
const MOST_TONES: usize = 64;

/// The time for the volume to go from one end to the other. It is a little under a tick.
const FADE_SECONDS: f32 = 0.015;

/// The room's echo has sunk below the smallest sample this long after the last tone.
const TAIL_BLOCKS: u32 = blocks(1.6 * ECHO_TIME);

/// The left sample and the right.
pub type Frame = [i16; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Effect(Tone),
    /// Part of a tune.
    Music(Tone),
    StopMusic,
}

/// Tones that can be stopped together.
#[derive(Debug, Default)]
struct Track {
    /// By the block in which they begin.
    waiting: BTreeMap<u64, Vec<Tone>>,
    sounding: Vec<Oscillator>,
}

impl Track {
    fn book(&mut self, tone: Tone, now: u64) {
        self.waiting.entry(now + u64::from(blocks(tone.delay))).or_default().push(tone);
    }

    fn stop(&mut self) {
        self.waiting.clear();
        self.sounding.iter_mut().for_each(Oscillator::cut);
    }

    /// The oscillators that sound in this block.
    fn sounding_in(&mut self, block: u64) -> &mut [Oscillator] {
        self.sounding.retain(|oscillator| !oscillator.has_ended());
        if let Some(tones) = self.waiting.remove(&block) {
            self.sounding.extend(tones.iter().take(MOST_TONES).map(Oscillator::new));
            if self.sounding.len() > MOST_TONES {
                self.sounding.sort_by(|a, b| b.loudness().total_cmp(&a.loudness()));
                self.sounding[MOST_TONES..].iter_mut().for_each(Oscillator::drop_out);
            }
        }
        &mut self.sounding
    }
}

#[derive(Debug)]
pub struct Mixer {
    effects: Track,
    music: Track,
    room: Room,
    limiter: Limiter,
    random: Random,
    gain: f32,
    wanted_gain: f32,
    /// How many blocks have been made.
    now: u64,
    /// For how many more blocks there may be an echo.
    tail: u32,
    /// The latest block, and how many of its frames have been given out.
    block: Block,
    used: usize,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            effects: Track::default(),
            music: Track::default(),
            room: Room::default(),
            limiter: Limiter::default(),
            random: Random::new(0),
            gain: 1.0,
            wanted_gain: 1.0,
            now: 0,
            tail: 0,
            block: SILENCE,
            used: BLOCK_FRAMES,
        }
    }
}

impl Mixer {
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Effect(tone) => self.effects.book(tone, self.now),
            Cue::Music(tone) => self.music.book(tone, self.now),
            Cue::StopMusic => self.music.stop(),
        }
    }

    /// From 0 to 1. The gain is its square, which makes equal steps sound about equal. At 0,
    /// whatever is under way ends for good.
    pub fn set_volume(&mut self, volume: f32) {
        self.wanted_gain = volume * volume;
        if self.tail == 0 {
            self.gain = self.wanted_gain;
        }
        if volume == 0.0 {
            self.effects.stop();
            self.music.stop();
        }
    }

    /// Whether it will give only zeros until the next cue.
    pub fn is_silent(&self) -> bool {
        self.tail == 0 && self.effects.waiting.is_empty() && self.music.waiting.is_empty()
    }

    pub fn next_frame(&mut self) -> Frame {
        if self.used == BLOCK_FRAMES {
            (self.block, self.used) = (self.next_block(), 0);
        }
        self.used += 1;
        (self.block[self.used - 1] * f32::from(i16::MAX)).to_array().map(|sample| sample as i16)
    }

    fn next_block(&mut self) -> Block {
        let mut lines = [[0.0; BLOCK_FRAMES]; 3];
        for track in [&mut self.effects, &mut self.music] {
            for oscillator in track.sounding_in(self.now) {
                oscillator.add_to(&mut lines, &mut self.random);
                self.tail = TAIL_BLOCKS;
            }
        }
        self.now += 1;
        // Left to run on, the echo would sink to subnormal numbers, which processors are slow at.
        if self.tail == 0 {
            return SILENCE;
        }
        self.tail -= 1;
        let [left, right, echo] = &lines;
        let mut mix = std::array::from_fn(|frame| Vec2::new(left[frame], right[frame]));
        self.room.echo(echo, &mut mix);
        let mut block = self.limiter.pass(mix);
        let most = BLOCK_SECONDS / FADE_SECONDS;
        let gain = self.wanted_gain.clamp(self.gain - most, self.gain + most);
        block.iter_mut().zip(ramp(self.gain, gain)).for_each(|(frame, gain)| *frame *= gain);
        self.gain = gain;
        block
    }
}
