//! Map generators.

pub mod classic;
pub mod terrain;
