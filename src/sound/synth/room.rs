//! A small room's echo: four delays that feed each other.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::block::{BLOCK_FRAMES, Block, SAMPLE_RATE};

/// How long an echo takes to fall by 60 dB, in seconds.
pub const ECHO_TIME: f32 = 0.8;

/// In frames. They are primes, so that their echoes never fall together.
const DELAYS: [usize; 4] = [1_051, 1_399, 1_747, 2_213];

/// How closely each echo follows the one before. Less is duller, as soft walls are.
const BRIGHTNESS: f32 = 0.35;

#[derive(Debug)]
pub struct Room {
    /// Each is a ring, with the place in it of its oldest sample.
    delays: [(Vec<f32>, usize); 4],
    /// What each delay keeps of a sound that goes through it.
    keep: Vec4,
    /// The last output of each delay, with its treble taken off.
    dulled: Vec4,
}

impl Default for Room {
    fn default() -> Self {
        let keep = |frames| libm::powf(1e-3, frames as f32 / (ECHO_TIME * SAMPLE_RATE as f32));
        Self {
            delays: DELAYS.map(|frames| (vec![0.0; frames], 0)),
            keep: DELAYS.map(keep).into(),
            dulled: Vec4::ZERO,
        }
    }
}

impl Room {
    /// Takes in a block of `sound`, and adds a block of echoes to the `mix`.
    pub fn echo(&mut self, sound: &[f32; BLOCK_FRAMES], mix: &mut Block) {
        for (frame, sample) in mix.iter_mut().zip(sound) {
            let oldest = Vec4::from(self.delays.each_ref().map(|(ring, place)| ring[*place]));
            self.dulled += (oldest - self.dulled) * BRIGHTNESS;
            let echoes = self.dulled * self.keep;
            let (left, right) = (echoes.xz(), echoes.yw());
            *frame += Vec2::new(left.x - left.y, right.x - right.y) * 0.5;
            // Householder's reflection gives each delay some of every other, and adds no energy.
            let fed = echoes - (left + right).element_sum() * 0.5 + *sample;
            for ((ring, place), sample) in self.delays.iter_mut().zip(fed.to_array()) {
                ring[*place] = sample;
                *place = if *place + 1 == ring.len() { 0 } else { *place + 1 };
            }
        }
    }
}
