//! Chance that no seed fixes.

use std::hash::{BuildHasher, RandomState};

/// The system keys each such hasher, so one number tells nothing of another.
pub fn random() -> u64 {
    RandomState::new().hash_one(())
}
