//! The one document model behind all four editors: tools, undo, saving and recovery.

mod carry;
mod clip;
mod draft;
mod history;
pub mod materials;
mod model;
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

pub use clip::Clip;
pub use draft::Page;
pub use model::{Document, Edge};
pub use origin::Origin;
pub use recovery::{RECOVERY_NAME, Recovery};
pub use storage::{SaveError, usual_size};
