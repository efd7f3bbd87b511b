//! What tests in several modules share.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::table::{Library, Table};

pub static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    Arc::new(Library::built_in().unwrap_or_else(|error| panic!("{}", error.report())))
});

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn built_in(name: &str) -> Arc<Table> {
    Arc::clone(LIBRARY.get(name).unwrap())
}

/// A text file as the last release had it.
pub fn released(path: &str) -> String {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/b23a61c");
    std::fs::read_to_string(folder.join(path)).unwrap()
}

pub fn table(text: &str) -> Arc<Table> {
    Arc::new(
        Table::parse("test.toml", text.as_bytes())
            .unwrap_or_else(|error| panic!("{}", error.report())),
    )
}

/// Adds a number to a hash that a test pins.
pub fn stir(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(5) ^ number).wrapping_mul(0x100_0000_01b3)
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
