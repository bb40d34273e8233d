//! The one document model behind all four editors: tools, undo, saving and recovery.

mod clip;
mod document;
mod draft;
mod history;
pub mod materials;
pub mod notes;
mod origin;
mod patch;
mod recovery;
pub mod shapes;
mod storage;
pub mod styling;
#[cfg(test)]
mod tests;
pub mod toml;

pub use clip::Clip;
pub use document::{Document, Edge};
pub use draft::Page;
pub use origin::Origin;
pub use recovery::{RECOVERY_NAME, Recovery};
pub use storage::{SaveError, usual_size};
