//! Reads the board that the scene saved beside its configuration.

use super::map::Map;
use crate::catan::Config;
use crate::catan::bag::Piece;
use crate::catan::config::Saved;
use crate::catan::slot::Slot;
use crate::files::Diagnostic;
use crate::files::data::{Node, Reader};

pub fn saved(table: &Node<'_>, config: &Config, reader: &Reader<'_>) -> Option<Saved> {
    let is_by_hand = reader.field(table, "by_hand").unwrap_or(true);
    // As text, since a JSON number cannot hold every seed.
    let seed: Option<String> = reader.field(table, "seed");
    let seed = seed.map_or(Ok(Default::default()), |digits| digits.trim().parse());
    reader.require(seed.is_ok(), table.at("seed"), "`seed`: expected a whole number, in quotes");
    reader.require(table.find("map").is_some(), table, "`map` is missing here");
    let map = Map::read(table, reader)?;
    let is_same_shape = map.columns == config.columns;
    reader.require(
        is_same_shape,
        table.at("map"),
        "the saved board has not the shape of its configuration",
    );
    (is_same_shape && reader.is_clean()).then_some(())?;

    let mut board = config.empty_board(seed.ok()?);
    board.is_by_hand = is_by_hand;
    let mut pins = Vec::new();
    for (spot, drawn) in board.spots.iter_mut().zip(&map.hexes) {
        let word = &drawn.word;
        let piece = Slot { terrain: word.terrain, chit: word.chit, ..Slot::default() }.piece();
        let is_whole = word.ports.iter().all(|(_, trade)| trade.is_some());
        if piece.is_none() || !is_whole || word.region.is_some() || word.is_hidden {
            let help = "write it as in `~`, `desert`, `wood6` or `*ore10:NW=any`; regions and fog go in the first map";
            drawn.fault(
                reader,
                Diagnostic::error("a saved hex must say just what lies on it").with_help(help),
            );
        }
        spot.lay(piece.unwrap_or(Piece::WATER));
        pins.extend(word.is_pinned.then_some(spot.hex));
    }
    board.set_ports(&map.berths(usize::MAX, reader));
    Some(Saved { board, pins: pins.into_iter().collect() })
}
