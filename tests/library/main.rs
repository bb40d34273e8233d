//! The public library, used as another crate would use it.

mod allocation;
mod animations;
mod content;
mod sight;
mod walk;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}
