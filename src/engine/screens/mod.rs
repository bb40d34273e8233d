//! The screens of Explore and the Heist, and the viewport that they share.

pub mod explore;
pub mod heist;
pub mod viewport;
