//! Turns the mix down before it would clip, and brings it back slowly.

use super::block::{BLOCK_SECONDS, Block, SILENCE, ramp};

/// No sample is higher than this, which is 1 dB under full scale.
const CEILING: f32 = 0.89;

/// How much the gain may rise in a block. It doubles in about a sixth of a second.
const RECOVERY: f32 = 1.0 + 4.0 * BLOCK_SECONDS;

/// It holds one block back, so as to see a peak coming.
#[derive(Debug)]
pub struct Limiter {
    held: Block,
    /// The most that the held block allows.
    held_limit: f32,
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { held: SILENCE, held_limit: 1.0, gain: 1.0 }
    }
}

impl Limiter {
    /// Takes a block, and gives the one before it. The gain at each end of a block is within what
    /// that block allows, and so is the straight line between them.
    pub fn pass(&mut self, next: Block) -> Block {
        let peak = next.iter().fold(CEILING, |peak, frame| peak.max(frame.abs().max_element()));
        let limit = CEILING / peak;
        let gain = (self.gain * RECOVERY).min(self.held_limit).min(limit);
        let mut block = std::mem::replace(&mut self.held, next);
        block.iter_mut().zip(ramp(self.gain, gain)).for_each(|(frame, gain)| *frame *= gain);
        (self.gain, self.held_limit) = (gain, limit);
        block
    }
}
