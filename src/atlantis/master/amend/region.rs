//! `region PLACE ...`: the land itself, its people and its markets.

use super::reading::{MOST, Words};
use super::{Outcome, place, require, structures, town, units};
use crate::atlantis::game::{Game, Market, settle};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::words;
use crate::files::Diagnostic;
use crate::random::{Dice, Stream};

const MOST_WAGE: i64 = 1000;

words!(Part {
    Terrain = "terrain", Name = "name", Race = "race", People = "people", Wage = "wage",
    Product = "product", Gate = "gate", Wants = "wants", Sells = "sells", Town = "town",
    Build = "build", Shaft = "shaft", Fleet = "fleet", Structure = "structure", Unit = "unit",
});

words!(Switch { On = "on", Off = "off" });

pub fn amend(game: &mut Game, words: &mut Words) -> Outcome {
    let id = words.place(game)?;
    let part = words.choice("something to change in a region")?;
    let suits_nexus = matches!(part, Part::Name | Part::Gate | Part::Structure | Part::Unit);
    require(id != Game::NEXUS || suits_nexus, "the Nexus has no land to change or to build on")?;
    let done = match part {
        Part::Terrain => terrain(game, id, words),
        Part::Name => name(game, id, words),
        Part::Race => race(game, id, words),
        Part::People => people(game, id, words),
        Part::Wage => wage(game, id, words),
        Part::Product => product(game, id, words),
        Part::Gate => gate(game, id, words),
        Part::Wants | Part::Sells => market(game, id, part, words),
        Part::Town => town::amend(game, id, words),
        Part::Build => structures::build(game, id, words),
        Part::Shaft => structures::shaft(game, id, words),
        Part::Fleet => structures::fleet(game, id, words),
        Part::Structure => structures::amend(game, id, words),
        Part::Unit => units::add(game, id, words),
    }?;
    let is_apart = matches!(part, Part::Name | Part::Gate | Part::Shaft | Part::Fleet | Part::Unit);
    if !is_apart {
        let rules = game.rules.clone();
        game[id].reappraise(&rules);
    }
    Ok(format!("{}: {done}.", game.place_name(id)))
}

/// The same edit of the same game draws the same figures.
pub fn stream(game: &Game, id: RegionId) -> Stream {
    game.stream(&format!("edit {}", place(game, id)))
}

pub fn require_people(game: &Game, id: RegionId) -> Result<(), Diagnostic> {
    require(game[id].race.is_some(), "nobody lives here")
        .map_err(|fault| fault.with_help("give the region a race first"))
}

fn terrain(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let rules = game.rules.clone();
    let random = &mut stream(game, id);
    let new = words.row(&rules.terrains, |_| true)?;
    words.finish()?;
    let region = &mut game[id];
    let terrain = &rules[new];
    let old = &rules[region.terrain];
    require(new != rules.known.nexus, "a world has only one Nexus")?;
    let is_bare = region.units.is_empty() && region.structures.is_empty() && region.gate.is_none();
    require(
        old.water == terrain.water || is_bare && region.town.is_none(),
        "land and water trade places only where there is no town, structure, unit or gate",
    )?;
    require(
        terrain.people > 0 || region.town.is_none(),
        format!("nobody lives in {}, and there is a town here", terrain.name),
    )?;
    region.terrain = new;
    region.race = region.race.or_else(|| random.pick(&terrain.races));
    settle(region, &rules, random);
    Ok(format!("no longer {}", old.name))
}

fn name(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let name = words.name()?;
    words.finish()?;
    Ok(format!("renamed from {}", std::mem::replace(&mut game[id].name, name)))
}

fn race(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let rules = game.rules.clone();
    if words.accept("none") {
        words.finish()?;
        let region = &mut game[id];
        require(region.town.is_none(), "a town needs people; remove it first")?;
        region.race = None;
        region.peasants = 0;
        region.set_own_wage(0);
        return Ok("nobody lives here now".into());
    }
    let race = words.item(&rules)?;
    require(rules[race].race.is_some(), format!("{} are not a race", rules[race].plural))?;
    words.finish()?;
    require(!game.is_water(id), "nobody can live on water")?;
    let random = &mut stream(game, id);
    let region = &mut game[id];
    let terrain = &rules[region.terrain];
    match region.race.replace(race) {
        Some(_) => {}
        None if region.development.is_some() => region.people_anew(&rules, random),
        None => {
            region.peasants = terrain.people * rules.settings.economy.population_percent / 100;
            region.wage = 10 * (rules.settings.economy.base_wage + terrain.wage);
        }
    }
    Ok(format!("its {} peasants are {}", region.peasants, rules[race].plural))
}

fn people(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let people = words.number("a number of people", 0..=MOST)?;
    words.finish()?;
    require_people(game, id)?;
    let old = std::mem::replace(&mut game[id].peasants, people);
    if let Some(development) = &mut game[id].development {
        // The room at which so many neither grow nor dwindle.
        development.room = people * 3 / 2;
        development.core = people / 2;
    }
    Ok(format!("{people} peasants, from {old}"))
}

fn wage(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let word = words.next("a wage")?;
    let (whole, tenth) = word.split_once('.').unwrap_or((&word, "0"));
    let tenths = format!("{whole}{tenth}").parse().ok().filter(|_| tenth.len() == 1);
    let wage = tenths.filter(|tenths| (0..=10 * MOST_WAGE).contains(tenths)).ok_or_else(|| {
        Diagnostic::error(format!("`{word}` is not a wage from 0 to {MOST_WAGE}"))
            .with_help("write it as 13 or 13.5")
    })?;
    words.finish()?;
    require_people(game, id)?;
    let old = game[id].own_wage();
    game[id].set_own_wage(wage);
    Ok(format!("a wage of {}, from {}", as_wage(wage), as_wage(old)))
}

pub fn as_wage(tenths: i64) -> String {
    format!("${}.{}", tenths / 10, tenths % 10)
}

fn product(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let amount = words.number("an amount", 0..=MOST)?;
    let item = words.goods(&game.rules)?;
    let goods = game.rules[item].clone();
    let is_raw = !goods.recipe.skills.is_empty() && goods.recipe.materials.is_empty();
    require(is_raw, format!("nobody can produce {} from the land", goods.plural))?;
    words.finish()?;
    game[id].products.set(item, amount);
    Ok(format!("yields {} a month", goods.counted(amount)))
}

fn gate(game: &mut Game, id: RegionId, words: &mut Words) -> Outcome {
    let switch: Switch = words.choice("on or off")?;
    words.finish()?;
    if switch == Switch::On {
        require(game[id].gate.is_none(), "there is a gate here already")?;
        require(!game.is_water(id), "a gate needs land")?;
        game.open_gate(id);
        return Ok(format!("gate {} is open", game[id].gate.unwrap_or_default()));
    }
    let index = game.gates.iter().position(|&region| region == id);
    let index = index.ok_or_else(|| Diagnostic::error("there is no gate here"))?;
    let number = game[id].gate.take().unwrap_or_default();
    let last = game.gates.len();
    // Unless they are dispersed, numbers have no gaps, and this way only one other changes.
    game.gates.swap_remove(index);
    let moved = game.gates.get(index).filter(|_| !game.rules.settings.world.disperse_gate_numbers);
    let Some(&moved) = moved else { return Ok(format!("gate {number} is closed")) };
    game[moved].gate = Some(number);
    Ok(format!("gate {number} is closed, and gate {last} takes its number"))
}

fn market(game: &mut Game, id: RegionId, side: Part, words: &mut Words) -> Outcome {
    let rules = game.rules.clone();
    let amount = words.number("an amount", 0..=MOST)?;
    let item = words.goods(&rules)?;
    let price = words.optional(|words| words.number("a price", 1..=MOST))?;
    words.finish()?;
    let (markets, verb) = match side {
        Part::Wants => (&mut game[id].wanted, "wants"),
        _ => (&mut game[id].for_sale, "sells"),
    };
    let old = markets.iter().find(|market| market.item == item).map(|market| market.price);
    require(amount > 0 || old.is_some(), format!("this region {verb} no {}", rules[item].plural))?;
    markets.retain(|market| market.item != item);
    if amount == 0 {
        return Ok(format!("no longer {verb} {}", rules[item].plural));
    }
    let usual = (rules[item].price * rules.settings.economy.wanted_percent / 100).clamp(1, MOST);
    let price = price.or(old).unwrap_or(usual);
    markets.push(Market::steady(item, amount, price));
    Ok(format!("{verb} {} at ${price}", rules[item].counted(amount)))
}
