//! Masks, materials, maps and animations, read from a content folder or built in.
//!
//! ```
//! use duskcast::content::Content;
//!
//! let content = Content::built_in();
//! let map = content.map("world")?;
//! assert_eq!(map.size().to_string(), "231x63");
//! # Ok::<(), duskcast::Diagnostics>(())
//! ```

pub(crate) mod animation;
pub(crate) mod folder;
pub(crate) mod glyph;
mod kind;
mod layer;
pub(crate) mod legend;
mod map;
mod mask;
pub(crate) mod materials;
pub(crate) mod notes;
#[cfg(feature = "cli")]
pub(crate) mod packed;
#[cfg(feature = "cli")]
pub(crate) mod toml_edits;

pub use animation::{Animation, Frame, Tile};
pub use folder::Content;
pub(crate) use folder::{Source, Subfolder, toml_beside};
pub(crate) use kind::Kind;
pub(crate) use layer::Layer;
pub use legend::{KeyColour, Role};
pub use map::Map;
pub use mask::{Mask, Masks};
pub use materials::{Material, Materials};
pub use notes::{District, Item, Notes, Sign};

/// The newest version of the TOML files that stand beside content.
pub(crate) const TOML_VERSION: u32 = 1;
