//! `show` and `help`. Figures are those that the commands set, before towns, roads and pillage.

use super::reading::Words;
use super::region::as_wage;
use super::{COMMANDS, Outcome, require};
use crate::atlantis::game::{FactionId, Game, Market, Stock, Structure, UNLIMITED, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::words::{Word, words};

words!(Subject { Region = "region", Unit = "unit", Faction = "faction" });

pub fn show(game: &Game, words: &mut Words) -> Outcome {
    let lines = match words.choice("something to show")? {
        Subject::Region => region(game, words.place(game)?),
        Subject::Unit => unit(game, words.unit(game)?),
        Subject::Faction => faction(game, words.faction(game)?),
    };
    words.finish()?;
    Ok(lines.into_iter().flatten().collect::<Vec<_>>().join("\n  "))
}

pub fn help(words: &mut Words) -> Outcome {
    let word = words.optional(|words| words.next("a word"))?.unwrap_or_default().to_lowercase();
    words.finish()?;
    let has_word = |text: &str| text.to_lowercase().contains(&word);
    let found = COMMANDS.iter().filter(|(usage, does)| has_word(usage) || has_word(does));
    let lines: Vec<_> = found.map(|(usage, does)| format!("{usage}\n    {does}")).collect();
    require(!lines.is_empty(), format!("no command mentions `{word}`"))?;
    Ok(lines.join("\n"))
}

fn region(game: &Game, id: RegionId) -> Vec<Option<String>> {
    let region = &game[id];
    let rules = &game.rules;
    let market = |it: &Market| market(game, id, it);
    let mut lines = vec![
        Some(game.place_name(id)),
        region.race.map(|race| {
            let people = region.peasants;
            let wage = as_wage(region.own_wage());
            format!("People: {people} {}, at a wage of {wage}", rules[race].plural)
        }),
        region.town.as_ref().map(|town| {
            let size =
                if game.starts.contains(&id) { "start city" } else { town.size(rules).word() };
            format!("Town: {}, a {size} of {}", town.name, town.people)
        }),
        list("Products", goods(game, &region.products)),
        list("Wants", region.wanted.iter().map(market)),
        list("Sells", region.for_sale.iter().map(market)),
        region.gate.map(|number| format!("Gate: {number}")),
    ];
    let within = |inside: Option<u32>| {
        let units = game.units_in(id).filter(move |(_, unit)| unit.inside == inside);
        units.map(move |(id, unit)| {
            let indent = if inside.is_some() { "  " } else { "" };
            let heading =
                format!("{indent}- {}, {}", game.label(id), game.faction_label(unit.faction));
            list(&heading, goods(game, &unit.items)).or(Some(heading))
        })
    };
    lines.extend(within(None));
    for it in &region.structures {
        lines.push(Some(structure(game, it)));
        lines.extend(within(Some(it.number)));
    }
    lines
}

fn market(game: &Game, id: RegionId, market: &Market) -> String {
    let item = &game.rules[market.item];
    let goods = match market.amount {
        UNLIMITED => format!("unlimited {} [{}]", item.plural, item.abbr),
        amount => item.counted(amount),
    };
    let until = match (market.from, market.drift) {
        (Some(size), _) if market.from > game.town_size(id) => format!(" once a {}", size.word()),
        (_, Some(drift)) if market.amount == 0 => format!(" until over {} people", drift.people[0]),
        _ => String::new(),
    };
    format!("{goods} at ${}{until}", market.price)
}

fn structure(game: &Game, structure: &Structure) -> String {
    let mut parts = vec![game.rules[structure.kind].name.clone()];
    parts.extend(goods(game, &structure.ships));
    parts.extend((structure.needs > 0).then(|| format!("needs {}", structure.needs)));
    parts.extend(structure.leads_to.map(|to| format!("to {}", game.place_name(to))));
    format!("+ {}: {}", structure.label(), parts.join(", "))
}

fn unit(game: &Game, id: UnitId) -> Vec<Option<String>> {
    let unit = &game[id];
    let rules = &game.rules;
    let skills = unit.skills.iter().map(|&(skill, days)| {
        format!("{} [{}] {} ({days})", rules[skill].name, rules[skill].abbr, rules.level(days))
    });
    vec![
        Some(format!("{}, {}", game.label(id), game.faction_label(unit.faction))),
        Some(format!("Region: {}", game.place_name(unit.region))),
        game.structure_around(unit).map(|structure| format!("Inside: {}", structure.label())),
        list("Items", goods(game, &unit.items)),
        list("Skills", skills),
        list("Flags", unit.flags.iter().map(|flag| flag.word().to_owned())),
    ]
}

fn faction(game: &Game, id: FactionId) -> Vec<Option<String>> {
    vec![
        Some(game.faction_label(id)),
        Some(format!("Unclaimed silver: {}", game[id].unclaimed)),
        list("Units", game.units_of(id).map(|(unit, _)| unit.to_string())),
    ]
}

fn goods(game: &Game, stock: &Stock) -> impl Iterator<Item = String> {
    stock.iter().map(|(item, count)| game.rules[item].counted(count))
}

/// Nothing if there are no parts.
fn list(heading: &str, parts: impl Iterator<Item = String>) -> Option<String> {
    let parts: Vec<_> = parts.collect();
    (!parts.is_empty()).then(|| format!("{heading}: {}", parts.join(", ")))
}
