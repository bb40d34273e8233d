//! Map generators.

pub mod catan;
pub mod classic;
#[allow(dead_code)]
pub mod terrain;
