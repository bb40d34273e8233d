//! Map generators.

pub mod classic;
