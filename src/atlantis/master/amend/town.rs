//! `region PLACE town ...`.

use super::reading::{MOST, Words};
use super::region::{require_people, stream};
use super::{Outcome, require};
use crate::atlantis::game::{FactionId, Game, Town, found_town};
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::{Word, words};
use crate::files::Diagnostic;

words!(Change { Add = "add", Name = "name", People = "people", Remove = "remove" });

pub fn amend(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    match words.choice("something to do to a town")? {
        Change::Add => add(game, id, words),
        Change::Name => {
            let name = words.name()?;
            words.finish()?;
            let old = std::mem::replace(&mut town(game, id)?.name, name.clone());
            Ok(format!("{old} is now called {name}"))
        }
        Change::People => {
            let people = words.number("a number of people", 1..=MOST)?;
            words.finish()?;
            let rules = game.rules.clone();
            let town = town(game, id)?;
            town.people = people;
            town.room = town.room.min(people * 3 / 2).max(town.standing.map_or(0, |_| people));
            Ok(format!("{} is a {} of {people}", town.name, town.size(&rules).word()))
        }
        Change::Remove => words.finish().and_then(|()| remove(game, id)),
    }
}

fn town(game: &mut Game, id: RegionId) -> Result<&mut Town, Diagnostic> {
    game[id].town.as_mut().ok_or_else(|| Diagnostic::error("there is no town here"))
}

fn add(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let size: TownSize = words.choice("a size of town")?;
    let name = words.name()?;
    words.finish()?;
    require(game[id].town.is_none(), "there is a town here already")?;
    require_people(game, id)?;
    let rules = game.rules.clone();
    let random = &mut stream(game, id);
    let before = game[id].clone();
    let region = &mut game[id];
    found_town(region, name.clone(), size, &rules, random);
    // Markets that the game master made stay, and the town deals in other goods.
    let kept: Vec<_> = before.wanted.iter().chain(&before.for_sale).map(|it| it.item).collect();
    for (new, old) in [(&mut region.wanted, before.wanted), (&mut region.for_sale, before.for_sale)]
    {
        new.retain(|market| !kept.contains(&market.item));
        new.extend(old);
    }
    if game.guards(id).next().is_none() {
        game.raise_guards(id, 100);
    }
    Ok(format!("the {} of {name} is founded", size.word()))
}

fn remove(game: &mut Game, id: RegionId) -> Outcome {
    let name = town(game, id)?.name.clone();
    require(!game.starts.contains(&id), "the Nexus leads to this city, so it has to stay")?;
    let region = &mut game[id];
    region.town = None;
    for markets in [&mut region.wanted, &mut region.for_sale] {
        markets.retain(|market| market.from.is_none());
    }
    let guards = game.units_in(id).filter(|(_, unit)| unit.faction == FactionId::GUARDS);
    game.remove_units(&guards.map(|(id, _)| id).collect::<Vec<_>>());
    Ok(format!("{name} is gone"))
}
