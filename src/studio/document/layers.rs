//! The three layers of a map, and which of them an edit may touch.

use super::Document;
use crate::content::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Terrain,
    /// A game's things, whether drawn or listed; items; and guards.
    Things,
    /// The start, signs, areas and links.
    Notes,
}

impl Layer {
    pub const ALL: [Self; 3] = [Self::Terrain, Self::Things, Self::Notes];

    pub fn name(self) -> &'static str {
        ["terrain", "things", "notes"][self as usize]
    }

    /// The layer of a list in a map's TOML file.
    pub fn of_list(list: &str) -> Self {
        if matches!(list, "sign" | "area" | "link") { Self::Notes } else { Self::Things }
    }
}

/// A set of layers; by default all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers([bool; 3]);

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

impl Layers {
    pub const ALL: Self = Self([true; 3]);

    pub fn only(layer: Layer) -> Self {
        Self(Layer::ALL.map(|own| own == layer))
    }

    pub fn has(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0[layer as usize] ^= true;
    }

    /// Those that are in both.
    pub fn and(self, other: Self) -> Self {
        Self(Layer::ALL.map(|layer| self.has(layer) && other.has(layer)))
    }
}

impl Document {
    /// The layers that edits may touch.
    pub fn open_layers(&self) -> Layers {
        self.open_layers
    }

    pub fn set_open_layers(&mut self, layers: Layers) {
        self.open_layers = layers;
    }

    /// Whether `layer` is open. If not, that is kept for [`Self::take_refusal`].
    pub fn may_change(&mut self, layer: Layer) -> bool {
        let is_open = self.open_layers.has(layer);
        if !is_open {
            self.refusal = Some(layer);
        }
        is_open
    }

    /// The layer that has last stood in the way of an edit, once.
    pub fn take_refusal(&mut self) -> Option<Layer> {
        self.refusal.take()
    }

    /// A thing that is drawn stands on a blank, so one character can be a change to two layers.
    pub(super) fn may_replace(&mut self, old: Tile, new: Tile) -> bool {
        if self.open_layers == Layers::ALL {
            return true;
        }
        let [old_ground, new_ground] = [old, new].map(|tile| self.kinds.ground(tile.glyph));
        let has_thing = old_ground != old.glyph || new_ground != new.glyph;
        (!has_thing || self.may_change(Layer::Things))
            && (old_ground == new_ground || self.may_change(Layer::Terrain))
    }
}
