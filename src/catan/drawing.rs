//! A board as text, for the command's output and for the scene.

use std::collections::BTreeMap;

use super::{Board, Port, Resource, Tile};
use crate::grid::Cell;
use crate::hex::sheet::{Face, Part, Zoom};
use crate::hex::{Hex, Side};

impl Tile {
    /// What players call it: what it gives, where it gives anything.
    pub fn label(self) -> &'static str {
        self.resource().map_or(self.name(), Resource::name)
    }
}

impl Port {
    /// A 2:1 port goes by its resource alone. From afar, an arrow points to its shore.
    pub fn label(&self, zoom: Zoom) -> String {
        let name = match self.resource {
            Some(resource) if self.rate == 2 => resource.name().to_owned(),
            Some(resource) => format!("{:.4}{}", resource.name(), self.rate),
            None => format!("{}:1", self.rate),
        };
        match zoom {
            Zoom::Near => format!("[{name}]"),
            Zoom::Far => format!("{}{name}", ['↓', '↙', '↖', '↑', '↗', '↘'][self.side as usize]),
        }
    }
}

impl Board {
    /// What to draw at `hex`: a tile with its chit and pips, or water with the ports that face it.
    pub fn face(&self, hex: Hex, zoom: Zoom) -> Option<Face> {
        let spot = self.spot(hex);
        let marked_sides =
            self.ports.iter().filter(|port| port.hex == hex).map(|port| port.side).collect();
        let mut face = Face { has_body: spot.is_some(), marked_sides, ..Face::default() };
        match spot.map(|spot| (spot.is_hidden, spot.tile, spot.chit)) {
            None => {}
            Some((true, ..)) => face.lines = ["fog", "?", ""].map(String::from),
            Some((_, Tile::Water, _)) => face.lines[1] = "~ ~".to_owned(),
            Some((_, Tile::Desert, _)) => {
                face.lines[usize::from(zoom == Zoom::Near)] =
                    if zoom == Zoom::Near { "desert" } else { "sand" }.to_owned()
            }
            Some((_, tile, chit)) => {
                let (number, pips) = chit
                    .map(|chit| (chit.0.to_string(), ".".repeat(chit.pips() as usize)))
                    .unwrap_or_default();
                face.lines = [tile.label().to_owned(), number, pips];
            }
        }

        let mut ports: Vec<_> =
            self.ports.iter().filter(|port| port.hex.step(port.side) == hex).collect();
        ports.sort_by_key(|port| port.hex.y());
        let mut labels: [Option<String>; 3] = Default::default();
        if let (Zoom::Far, [first, second, third]) = (zoom, &ports[..]) {
            // There are only two lines, so two ports share one.
            let brief = |port: &Port| format!("{:.3}", port.label(zoom));
            let (own, shared) =
                if first.side == Side::S { (0, [second, third]) } else { (1, [first, second]) };
            labels[own] = Some(ports[2 * own].label(zoom));
            labels[1 - own] = Some(shared.map(|port| brief(port)).concat());
            ports.clear();
        }
        for port in ports {
            let label = port.label(zoom);
            // Each label goes on the free line nearest its own shore.
            let order: &[usize] = match (zoom, port.side) {
                (Zoom::Near, Side::S) if spot.is_none() || label.len() <= 5 => &[0, 1, 2],
                (Zoom::Near, Side::S | Side::SE | Side::SW) => &[1, 2, 0],
                (Zoom::Near, _) => &[2, 1, 0],
                // The second line is level with the neighbours' names, which a long label would touch.
                (Zoom::Far, _) if label.chars().count() > 5 => &[0, 1],
                (Zoom::Far, _) if port.hex.y() < hex.y() => &[0, 1],
                (Zoom::Far, _) => &[1, 0],
            };
            if let Some(&line) = order.iter().find(|&&line| labels[line].is_none()) {
                labels[line] = Some(label);
            }
        }
        if labels.iter().any(Option::is_some) {
            face.lines = labels.map(Option::unwrap_or_default);
            return Some(face);
        }
        face.has_body.then_some(face)
    }

    /// Every character of the board, where later ones lie over earlier ones.
    pub fn characters(&self, zoom: Zoom) -> Vec<(Cell, char, Part)> {
        let waters = self.ports.iter().map(|port| port.hex.step(port.side));
        let hexes = self.spots.iter().map(|spot| spot.hex).chain(waters);
        let drawn = hexes.filter_map(|hex| Some(zoom.draw(hex, &self.face(hex, zoom)?)));
        let mut drawn: Vec<_> = drawn.flatten().collect();
        drawn.sort_by_key(|&(.., part)| part);
        drawn
    }

    /// The whole board. A port's shore is drawn with `=`, and what it trades stands in the water.
    pub fn drawing(&self) -> String {
        let drawn = self.characters(Zoom::Near);
        let left = drawn.iter().map(|(cell, ..)| cell.x).min().unwrap_or(0);
        let mut rows = BTreeMap::<i32, Vec<char>>::new();
        for (cell, glyph, _) in drawn {
            let row = rows.entry(cell.y).or_default();
            let x = (cell.x - left) as usize;
            row.resize(row.len().max(x + 1), ' ');
            row[x] = glyph;
        }
        rows.into_values().map(|row| format!("{}\n", String::from_iter(row).trim_end())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catan::Chit;
    use crate::random::Seed;

    #[test]
    fn a_tile_shows_its_chit_and_pips_and_a_port_its_shore() {
        let mut board = Board::of_water(&[1], Seed(0));
        board.spots[0].tile = Tile::Forest;
        board.spots[0].chit = Some(Chit(10));
        board.ports.push(Port {
            hex: board.spots[0].hex,
            side: Side::SE,
            resource: Some(Resource::Ore),
            rate: 2,
        });
        let expected = ["  _____", " /wood \\", "/  10   \\", "\\  ...  =", " \\_____= [ore]", ""];
        assert_eq!(board.drawing(), expected.join("\n"));
    }
}
