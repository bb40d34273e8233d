//! Buildings, lairs, shafts and fleets.

use super::reading::Words;
use super::region::stream;
use super::{Outcome, require};
use crate::atlantis::game::{Game, Stock, Structure};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::words;
use crate::english::listed;
use crate::files::Diagnostic;

const MOST_SHIPS: i64 = 10_000;

words!(Change { Name = "name", Remove = "remove" });

pub fn build(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let rules = game.rules.clone();
    let kind = words.row(&rules.structures, |kind| !rules[kind].disabled)?;
    let is_building = kind != rules.known.shaft && kind != rules.known.fleet;
    require(is_building, "shafts and fleets have commands of their own")?;
    let name = words.optional(Words::name)?.unwrap_or_else(|| rules[kind].name.clone());
    words.finish()?;
    require(!game.is_water(id) || rules[kind].is_lair(), "only a lair can stand on water")?;
    let built = game[id].build(kind, &name).ok_or_else(no_room)?;
    let number = built.number;
    let label = built.label();
    game.fill_lair(id, number, kind, &mut stream(game, id));
    Ok(format!("{label} is built"))
}

pub fn shaft(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let other = words.place(game)?;
    words.finish()?;
    require(other != id, "a shaft has to lead somewhere else")?;
    require(other != Game::NEXUS, "nothing leads back to the Nexus")?;
    require(!game.is_water(id) && !game.is_water(other), "a shaft needs land at both ends")?;
    let rules = game.rules.clone();
    let end = |from: RegionId, to| {
        let mut region = game[from].clone();
        let kind = rules.known.shaft;
        region.build(kind, &rules[kind].name).ok_or_else(no_room)?.leads_to = Some(to);
        Ok::<_, Diagnostic>(region)
    };
    (game[id], game[other]) = (end(id, other)?, end(other, id)?);
    Ok(format!("a shaft leads to {} and back", game.place_name(other)))
}

pub fn fleet(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let rules = game.rules.clone();
    let mut ships = Stock::default();
    while ships.is_empty() || !words.is_done() {
        let count = words.number("a number of ships", 1..=MOST_SHIPS)?;
        let ship = words.item(&rules)?;
        require(rules[ship].ship.is_some(), format!("{} are not ships", rules[ship].plural))?;
        ships.add(ship, count);
        require(ships.count(ship) <= MOST_SHIPS, format!("that is over {MOST_SHIPS} of a kind"))?;
    }
    let is_by_water = game.is_water(id) || game.exits(id).any(|(_, next)| game.is_water(next));
    require(is_by_water, "a fleet needs water or a shore")?;
    let list = listed(ships.iter().map(|(ship, count)| rules[ship].counted(count)), "and");
    Ok(format!("fleet {} is launched, with {list}", game.launch(id, ships)))
}

pub fn amend(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let number = words.structure(game, id)?;
    let index = game[id].structures.iter().take_while(|it| it.number != number).count();
    let Structure { leads_to, .. } = game[id].structures[index];
    let label = game[id].structures[index].label();
    if words.choice::<Change>("something to do to a structure")? == Change::Name {
        let name = words.name()?;
        words.finish()?;
        let done = format!("{label} is now called {name}");
        game[id].structures[index].name = name;
        return Ok(done);
    }
    words.finish()?;
    let is_crewed = game.occupants(id, number).any(|(_, unit)| unit.faction.is_player());
    require(!(is_crewed && game.is_water(id)), "those aboard would drown; move them first")?;
    remove(game, id, number);
    let way_back = leads_to.and_then(|other| {
        Some((other, game[other].structures.iter().find(|it| it.leads_to == Some(id))?.number))
    });
    let Some((other, number)) = way_back else { return Ok(format!("{label} is gone")) };
    remove(game, other, number);
    Ok(format!("{label} is gone, and so is its end in {}", game.place_name(other)))
}

fn remove(game: &mut Game, id: RegionId, number: u32) {
    let inside: Vec<_> = game.occupants(id, number).map(|(unit, _)| unit).collect();
    inside.into_iter().for_each(|unit| game[unit].inside = None);
    game[id].structures.retain(|structure| structure.number != number);
}

fn no_room() -> Diagnostic {
    Diagnostic::error(format!("a region holds at most {} buildings", Structure::FIRST_FLEET - 1))
}
