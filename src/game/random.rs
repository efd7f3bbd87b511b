//! The seeded generator that all chance in a game comes from.
//!
//! A seed must give the same game on every platform and in every release, so the stream is defined
//! here and nowhere else, in fixed-width integers, and a test pins it. The generator is wyrand, by
//! Wang Yi, and ranges are drawn by Lemire's multiply-and-reject method.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Sixty-four even bits.
    pub fn bits(&mut self) -> u64 {
        const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
        const MASK: u64 = 0x8bb8_4b93_962e_acc9;
        self.state = self.state.wrapping_add(STEP);
        let product = u128::from(self.state) * u128::from(self.state ^ MASK);
        (product >> 64) as u64 ^ product as u64
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        const RANGE: f64 = (1_u64 << 63) as f64;
        loop {
            // The largest draws round up to 1.
            let fraction = (self.bits() >> 1) as f64 / RANGE;
            if fraction < 1.0 {
                return fraction;
            }
        }
    }

    /// A whole number in a range, which must not be empty.
    pub fn within(&mut self, range: Range<u64>) -> u64 {
        range.start + self.below(range.end - range.start, u64::BITS)
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..choices.len() as u64) as usize]
    }

    /// Whether a chance of one in `odds` has come up.
    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds.into(), u32::BITS) == 0
    }

    /// Scales a draw of `width` bits down to `count`. The few draws that would make some results
    /// more likely than others are thrown away.
    fn below(&mut self, count: u64, width: u32) -> u64 {
        let (count, span) = (u128::from(count), 1_u128 << width);
        loop {
            let scaled = (u128::from(self.bits()) % span) * count;
            if scaled % span >= span % count {
                return (scaled >> width) as u64;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::stir;

    /// These are the draws of the first release. They must never change.
    #[test]
    fn the_stream_is_pinned() {
        let mut random = Random::new(7);
        let mut draw = || {
            let (bits, fraction) = (random.bits(), random.fraction().to_bits());
            // Nearly half of the draws for so wide a range are thrown away.
            let (small, wide) = (random.within(10..30), random.within(0..(1 << 63) + 1));
            [bits, fraction, small, wide, random.pick(&[0, 1, 2]), random.one_in(3).into()]
        };
        assert_eq!(
            draw(),
            [
                14_266_376_187_910_451_857,
                4_597_183_922_397_417_286,
                24,
                4_437_612_444_886_662_856,
                0,
                1
            ]
        );
        assert_eq!((0..10_000).flat_map(|_| draw()).fold(0, stir), 14_493_069_978_098_958_498);
    }
}
