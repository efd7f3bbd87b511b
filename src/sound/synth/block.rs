//! The synthesizer's units of time.

use glam::Vec2;

/// Frames a second.
pub const SAMPLE_RATE: u32 = 48_000;

/// The frames in a block. That is under a millisecond, and a tick is a whole number of them.
pub const BLOCK_FRAMES: usize = 40;

pub const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / SAMPLE_RATE as f32;

/// Each frame has the left sample as its `x` and the right as its `y`. Full scale is 1.
pub type Block = [Vec2; BLOCK_FRAMES];

pub const SILENCE: Block = [Vec2::ZERO; BLOCK_FRAMES];

/// The nearest whole number of blocks.
pub const fn blocks(seconds: f32) -> u32 {
    (seconds / BLOCK_SECONDS + 0.5) as u32
}

/// A value for each frame of a block, in even steps from just after `from` up to `to`.
pub fn ramp(from: f32, to: f32) -> [f32; BLOCK_FRAMES] {
    let step = (to - from) / BLOCK_FRAMES as f32;
    std::array::from_fn(|frame| from + step * (frame as i32 + 1) as f32)
}
