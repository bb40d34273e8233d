//! Map generators.

pub mod catan;
pub mod classic;
pub mod terrain;
