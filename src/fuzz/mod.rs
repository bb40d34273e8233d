//! A seeded mutation fuzzer.
