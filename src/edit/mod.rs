//! The one document model behind all four editors: tools, undo, saving and recovery.

mod carry;
mod clip;
mod document;
mod draft;
mod history;
pub mod materials;
pub mod notes;
#[cfg(test)]
mod notes_tests;
mod origin;
mod patch;
mod recovery;
mod selection;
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
