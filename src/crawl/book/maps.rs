//! The map on the cover, and its sheets.

use super::Author;
use crate::crawl::world::map::sheet_anchor;
use crate::grid::{Area, Cell};
use crate::hex::Hex;
use crate::media::document::{Block, Heading, Section, Text, figure_room};

impl Author<'_> {
    pub(super) fn cover(&self) -> Vec<Block> {
        let room = figure_room(self.edition.paper);
        let figure = match self.sheets.len() {
            _ if !self.edition.is_paged => self.map.unbounded(),
            0 => self.map.sheet(&[self.world.size().area()], 0, room),
            _ => self.map.overview(&self.sheets, room),
        };
        vec![Block::Figure(figure)]
    }

    pub(super) fn maps(&self) -> Option<Section> {
        let room = figure_room(self.edition.paper);
        let blocks = self.sheets.iter().enumerate().flat_map(|(index, &sheet)| {
            let [first, last] =
                [sheet.first, sheet.last()].map(|cell| self.world.hex_name(Hex::in_cell(cell)));
            let title = format!("Map {}: {first} to {last}", index + 1);
            [
                Block::Heading(Heading::new(title, sheet_anchor(index))),
                Block::Note(self.neighbours(sheet)),
                Block::Figure(self.map.sheet(&self.sheets, index, room)),
            ]
        });
        let blocks: Vec<_> = blocks.collect();
        (!blocks.is_empty()).then(|| Section { heading: Heading::new("Maps", "maps"), blocks })
    }

    fn neighbours(&self, sheet: Area) -> Text {
        let (first, middle, last) = (sheet.first, sheet.centre(), sheet.last());
        let beyond = [
            ("north", Cell::new(middle.x, first.y - 1)),
            ("east", Cell::new(last.x + 1, middle.y)),
            ("south", Cell::new(middle.x, last.y + 1)),
            ("west", Cell::new(first.x - 1, middle.y)),
        ];
        let ways = beyond.into_iter().filter_map(|(way, cell)| {
            Some(Text::from(format!("to the {way} is ")) + self.sheet_link(Hex::in_cell(cell))?)
        });
        Text::joined(ways, "; ").capitalised() + "."
    }
}
