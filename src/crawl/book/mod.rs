//! A game master's book of one world. Its facts are those of a campaign's first morning in that
//! world, and its colour comes from `book.json`.

mod appendices;
mod decks;
mod encounters;
mod front;
mod key;
mod landmarks;
mod maps;
mod phrases;
mod references;
mod rumours;
#[cfg(test)]
mod tests;
mod topics;
mod travel;
mod zones;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Id;
use super::data::{Boon, Data, Item, Unit};
use super::game::{Game, HOME, Opening};
use super::world::map::Map;
use super::world::{Audience, World};
use crate::grid::Area;
use crate::media::document::{self, Document};
use crate::media::picture::Paper;
use decks::Decks;
pub use phrases::{FILE, Phrases, check};

/// A book of this many hexes a side has some hundreds of pages.
pub const LONGEST_SIDE: i32 = 200;

#[derive(Clone, Copy)]
pub struct Edition {
    pub audience: Audience,
    pub paper: Paper,
    /// If not, its map is in one piece.
    pub is_paged: bool,
    pub is_low_ink: bool,
}

/// What every chapter is written from.
struct Author<'a> {
    world: &'a World,
    data: &'a Data,
    game: &'a Game,
    edition: Edition,
    map: &'a Map<'a>,
    /// The parts of the map, if it has more than one.
    sheets: Vec<Area>,
    decks: Decks<'a>,
    /// One that has been drawn, and not yet given to anyone.
    spare_name: Option<String>,
    /// Those that have been named, and so belong in the appendices.
    units: BTreeSet<Id<Unit>>,
    items: BTreeSet<(Id<Item>, Option<Id<Boon>>)>,
}

/// `world` must hold only what the edition's audience may know.
pub fn write(world: &World, data: &Arc<Data>, phrases: &Phrases, edition: Edition) -> Document {
    let is_referees = edition.audience == Audience::Referee;
    let game = first_morning(world, data);
    let landmarks = if is_referees { landmarks::place(world) } else { Vec::new() };
    let map = Map { world, data, is_low_ink: edition.is_low_ink, landmarks: &landmarks };
    let sheets = map.sheets(document::figure_room(edition.paper));
    let mut author = Author {
        world,
        data,
        game: &game,
        edition,
        map: &map,
        sheets: if edition.is_paged && sheets.len() > 1 { sheets } else { Vec::new() },
        decks: Decks::new(phrases, world.seed),
        spare_name: None,
        units: BTreeSet::new(),
        items: BTreeSet::new(),
    };

    let mut sections = vec![author.opening()];
    sections.push(if is_referees { author.powers() } else { author.travel() });
    sections.extend(author.maps());
    sections.extend([author.zones(), author.key()]);
    if is_referees {
        sections.push(author.travel());
        sections.extend(author.appendices());
    }
    sections.push(author.index());
    let whose = if is_referees { "The referee's book" } else { "The players' guide" };
    Document {
        title: format!("The Lands about {}", game.places[HOME].site.name),
        subtitle: format!("{whose}: {}", world.caption(edition.audience)),
        paper: edition.paper,
        is_low_ink: edition.is_low_ink,
        cover: author.cover(),
        sections,
    }
}

/// On the usual difficulty.
fn first_morning(world: &World, data: &Arc<Data>) -> Game {
    let opening = Opening {
        seed: world.seed,
        difficulty: data.campaign.usual_difficulty(),
        captain: data.campaign.start.captains[0],
    };
    Game::in_world(data, opening, world.clone())
}

impl Author<'_> {
    fn is_referees(&self) -> bool {
        self.edition.audience == Audience::Referee
    }
}
