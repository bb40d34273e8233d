//! The one document model behind all four editors: tools, undo, saving and recovery.

mod carry;
mod clip;
mod draft;
#[cfg(test)]
mod game_tests;
mod history;
mod layers;
pub mod links;
pub mod materials;
mod model;
pub mod notes;
#[cfg(test)]
mod notes_tests;
mod origin;
mod patch;
mod reach;
mod recovery;
mod selection;
pub mod shapes;
mod storage;
pub mod styling;
#[cfg(test)]
mod tests;
pub mod things;

pub use clip::Clip;
pub use draft::Page;
pub use layers::{Layer, Layers};
pub use model::{Document, Edge};
pub use origin::Origin;
pub use reach::Reach;
pub use recovery::{RECOVERY_NAME, Recovery};
pub use storage::{SaveError, usual_size};
