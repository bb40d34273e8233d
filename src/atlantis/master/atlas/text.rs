//! A map as text: a row for each y, and under each level a list of what is marked.

use super::{View, terrains};
use crate::atlantis::game::Game;
use crate::atlantis::rules::geography::Level;

/// The characters from one x to the next, which keeps hexes about as wide as they are high.
const COLUMN: usize = 3;
const MARGIN: usize = 6;
const LEGEND_WIDTH: usize = 78;

pub fn text(game: &Game, view: View) -> String {
    let terrains = terrains(game, game.region_ids()).into_keys().map(|id| &game.rules[id]);
    let mut lines = vec![view.title(game), String::new()];
    lines.extend(legend("Terrain:", terrains.map(|it| (it.symbol, it.name.as_str()))));
    lines.extend(legend("After it:", view.key(game).map(|it| (it.symbol(), it.meaning()))));
    for level in &game.levels {
        let title = format!("{} ({} x {})", level.name, level.width, level.height);
        lines.extend([String::new(), title, String::new()]);
        lines.extend(wrapped(game, view, level));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn legend<'a>(heading: &str, entries: impl Iterator<Item = (char, &'a str)>) -> Vec<String> {
    let mut lines = vec![format!("{heading:9}")];
    for (symbol, meaning) in entries {
        let entry = format!("  {symbol} {meaning}");
        match lines.last_mut().filter(|line| line.len() + entry.len() <= LEGEND_WIDTH) {
            Some(line) => line.push_str(&entry),
            None => lines.push(format!("{:9}{entry}", "")),
        }
    }
    lines
}

fn wrapped(game: &Game, view: View, level: &Level) -> Vec<String> {
    let numbers = (0..level.width).step_by(2).map(|x| format!("{x:<0$}", 2 * COLUMN));
    let mut lines = vec![" ".repeat(MARGIN) + numbers.collect::<String>().as_str()];
    let mut list = Vec::new();
    for y in 0..level.height {
        let mut line = format!("{y:>0$}  ", MARGIN - 2);
        for x in 0..level.width {
            let mut hex = String::new();
            if let Some(region) = level.at(x, y) {
                let features = view.features(game, region);
                hex.push(game.rules[game[region].terrain].symbol);
                hex.extend(features.first().map(|feature| feature.mark.symbol()));
                let entry = |details| format!("  {}: {details}", game.place_name(region));
                list.extend(features.into_iter().map(|feature| entry(feature.details)));
            }
            line += &format!("{hex:COLUMN$}");
        }
        lines.push(line);
    }
    lines.extend((!list.is_empty()).then(String::new));
    lines.append(&mut list);
    lines
}
