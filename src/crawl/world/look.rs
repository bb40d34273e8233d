//! The glyphs and colours of the land, shared by the screen, the text and the picture.

use crate::colour::Colour;
use crate::crawl::data::Terrain;

pub const RIVER: Colour = Colour::hex(0x5aa8f0);
pub const ROAD: Colour = Colour::hex(0xe0bc80);

impl Terrain {
    pub fn glyph(self) -> char {
        ['~', '.', '"', 'f', 'n', '^', ':', ',', '_'][self as usize]
    }

    pub fn colour(self) -> Colour {
        let colours = [
            0x2a5490, 0x7a9c48, 0xb4a848, 0x2c7038, 0x94784c, 0x9490a0, 0xd4ac6c, 0x487c70,
            0x504a4c,
        ];
        Colour::hex(colours[self as usize])
    }
}
