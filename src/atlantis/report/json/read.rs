//! From JSON back to a report: ours, or one of the C++ engine's.

use super::schema::{self, Document};
use super::values::{Phrase, Sum};
use crate::atlantis::game::{Attitude, Date, Flag, Slots, Spoils, TemplateStyle, UnitId, Weather};
use crate::atlantis::report::read::Read;
use crate::atlantis::report::reminders::Reminders;
use crate::atlantis::report::template::Template;
use crate::atlantis::report::*;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::{Word, titled};

/// The order of these in the text, which JSON does not keep. Others follow them.
const POINTS: [&str; 4] = ["martial", "war", "trade", "magic"];
const ALLOWANCES: [&str; 6] =
    ["regions", "tax_regions", "trade_regions", "quartermasters", "mages", "apprentices"];

/// With its template.
pub fn report(mut document: Document) -> Read<(Report, String)> {
    let administrative = document.administrative.take().ok_or_else(|| lacks("administrative"))?;
    let orders = orders(&document.regions);
    let heading = heading(&mut document, &administrative)?;
    let shows_attitudes = administrative.show_unit_attitudes;
    let regions = document.regions.into_iter().map(|it| region(it, shows_attitudes));
    let report = Report {
        errors: document.errors.into_iter().map(note).collect(),
        battles: document.battles.into_iter().map(battle).collect::<Read<_>>()?,
        events: document.events.into_iter().map(note).collect(),
        skills: document.skill_reports.into_iter().map(skill_description).collect(),
        items: document.item_reports.into_iter().map(|it| it.description.0).collect(),
        objects: document.object_reports.into_iter().map(structure_description).collect(),
        regions: regions.collect::<Read<_>>()?,
        ..heading
    };
    let password = administrative.password.map(|it| it.0);
    let number = report.faction.number;
    let mut template = Template::start(number, TemplateStyle::Long, password.as_deref(), &orders);
    report.regions.iter().for_each(|region| template.add(region));
    Ok((report, template.end()))
}

fn lacks(key: &str) -> String {
    format!("this is not a faction's report, since it has no `{key}`")
}

fn heading(document: &mut Document, administrative: &schema::Administrative) -> Read<Report> {
    let name = document.name.take().ok_or_else(|| lacks("name"))?;
    let number = document.number.ok_or_else(|| lacks("number"))?;
    let engine = document.engine.take().unwrap_or_default();
    let attitudes = document.attitudes.take().ok_or_else(|| lacks("attitudes"))?;
    let reminders = Reminders {
        lacks_times: !administrative.times_sent,
        lacks_password: administrative.password_unset,
        turns_left: administrative.inactivity_deletion_turns,
        ending: administrative.quit,
    };
    let announcements = document.notices.drain(..).map(|it| it.0);
    let points = in_order(document.r#type.take().unwrap_or_default(), &POINTS);
    let status = in_order(document.status.take().unwrap_or_default(), &ALLOWANCES);
    Ok(Report {
        treasury: document.statistics.take().into_iter().flatten().map(holding).collect(),
        faction: named(schema::Named { name, number }),
        points: points.map(|(name, points)| Score { name, points: points.0 }).collect(),
        date: date(document.date.take().ok_or_else(|| lacks("date"))?)?,
        engine_version: engine.version.0,
        world: engine.ruleset.0,
        world_version: engine.ruleset_version.0,
        notices: announcements.chain(reminders.notices()).collect(),
        status: status
            .map(|(name, it)| Allowance { name, used: it.current.0, limit: it.allowed.0 })
            .collect(),
        default_attitude: attitude(&attitudes.default)?,
        attitudes: declared(attitudes),
        unclaimed: document.unclaimed_silver.unwrap_or_default().0,
        ..Report::default()
    })
}

/// Each entry, under the name that the text has for its key.
fn in_order<T>(
    entries: impl IntoIterator<Item = (Phrase, T)>,
    order: &[&str],
) -> impl Iterator<Item = (String, T)> {
    let mut entries: Vec<_> = entries.into_iter().collect();
    entries.sort_by_key(|(key, _)| order.iter().position(|&it| it == key.0).unwrap_or(order.len()));
    entries.into_iter().map(|(key, value)| (titled(&key.0.replace('_', " ")), value))
}

fn date(date: schema::Date) -> Read<Date> {
    let month = Date::MONTHS.iter().position(|&name| name == date.month.0);
    let month = month.ok_or_else(|| unknown("month", &date.month))?;
    Ok(Date { year: date.year.0 as u32, month: month as u32 + 1 })
}

fn unknown(what: &str, word: &Phrase) -> String {
    format!("there is no {what} `{:.40}`", word.0)
}

fn attitude(word: &Phrase) -> Read<Attitude> {
    Attitude::from_word(&word.0).ok_or_else(|| unknown("attitude", word))
}

fn declared(attitudes: schema::Attitudes) -> Vec<Declared> {
    let schema::Attitudes { hostile, unfriendly, neutral, friendly, ally, .. } = attitudes;
    let lists = [hostile, unfriendly, neutral, friendly, ally].into_iter().zip(Attitude::ALL);
    let declared = |(factions, &attitude): (Vec<_>, _)| {
        factions.into_iter().map(move |it| Declared { faction: named(it), attitude })
    };
    lists.flat_map(declared).collect()
}

fn named(named: schema::Named) -> Named {
    Named { name: named.name.0.into(), number: named.number.into() }
}

fn holding(statistic: schema::Statistic) -> Holding {
    let schema::Statistic { amount, illusion, max, name, plural, rank, tag, total } = statistic;
    let amount = Some(amount.bounded().into());
    let item =
        schema::Item { amount, illusion, name, plural: Some(plural), tag, ..Default::default() };
    Holding { goods: goods(item), rank: rank.0, most: max.bounded(), total: total.bounded() }
}

fn note(note: schema::Note) -> Note {
    let topic = note.category.and_then(|it| Topic::from_word(&it.0)).unwrap_or_default();
    Note { unit: note.unit.map(named), text: note.message.0, topic, region: None }
}

fn battle(battle: schema::Battle) -> Read<Shared<BattleReport>> {
    let mut lines = battle.report.into_iter().map(|line| line.0).peekable();
    let headline = Phrase(lines.next().unwrap_or_default());
    let battle = read::headline(&headline.0).ok_or_else(|| unknown("battle like", &headline))?;
    lines.next_if(String::is_empty);
    let mut lines: Vec<_> = lines.collect();
    lines.pop_if(|line| line.is_empty());
    Ok(BattleReport { lines, ..battle }.into())
}

fn skill_description(skill: schema::Description) -> String {
    let label = Label { name: skill.name.0.into(), abbr: skill.tag.unwrap_or_default().0.into() };
    format!("{label} {}: {}", skill.level.unwrap_or_default().0, skill.description.0)
}

fn structure_description(structure: schema::Description) -> String {
    format!("{}: {}", structure.name.0, structure.description.0)
}

fn whereabouts(place: schema::Place) -> Read<(Place, Option<Settlement>)> {
    let schema::Place { coordinates, province, settlement, terrain } = place;
    let (x, y) = (coordinates.x.0 as i32, coordinates.y.0 as i32);
    if (x + y) % 2 != 0 {
        return Err(format!("there is no hex at ({x},{y}), since x + y is always even"));
    }
    let place = Place {
        terrain: terrain.0.into(),
        x,
        y,
        level: coordinates.label.0.into(),
        province: province.0.into(),
    };
    Ok((place, settlement.map(|town| Settlement { name: town.name.0, size: town.size })))
}

fn region(region: schema::Region, shows_attitudes: bool) -> Read<RegionReport> {
    let schema::Region { coordinates, province, settlement, terrain, .. } = region;
    let (place, town) = whereabouts(schema::Place { coordinates, province, settlement, terrain })?;
    let is_deserted = region.population.is_none() && region.wages.max.is_some();
    let tax = region.tax.unwrap_or_default().0;
    let structures = region.structures.into_iter().map(|it| structure(it, shows_attitudes));
    Ok(RegionReport {
        place,
        town,
        people: region.population.map(|it| People { count: it.amount.0, race: it.race.0, tax }),
        weather: region.weather.map(|it| [it.current, it.next].map(weather)),
        description: region.description.map(|it| it.0),
        wage_tenths: region.wages.amount.0.unwrap_or(0),
        is_deserted,
        most_wages: region.wages.max.unwrap_or_default().0,
        wanted: region.markets.wanted.into_iter().map(offer).collect(),
        for_sale: region.markets.for_sale.into_iter().map(offer).collect(),
        entertainment: region.entertainment.unwrap_or_default().0,
        products: region.products.into_iter().map(goods).collect(),
        exits: region.exits.into_iter().map(exit).collect::<Read<_>>()?,
        gate: region.gate.and_then(gate),
        units: units(region.units, shows_attitudes)?,
        structures: structures.collect::<Read<_>>()?,
    })
}

/// A blizzard of another rule set counts as winter.
fn weather(text: Phrase) -> Weather {
    let known = Weather::ALL.iter().copied().find(|weather| text.0.contains(weather.word()));
    known.unwrap_or(Weather::Winter)
}

fn exit(exit: schema::Exit) -> Read<Exit> {
    let direction = Direction::named(&exit.direction.0);
    let direction = direction.ok_or_else(|| unknown("direction", &exit.direction))?;
    let (place, town) = whereabouts(exit.region)?;
    Ok(Exit { direction, place, town })
}

/// One that is closed has no number.
fn gate(gate: schema::Gate) -> Option<Gate> {
    Some(Gate { number: gate.number?.into(), of: gate.total.map(u32::from) })
}

fn label(item: schema::Item, is_one: bool) -> Label {
    let name = item.plural.filter(|_| !is_one).unwrap_or(item.name);
    Label { name: name.0.into(), abbr: item.tag.0.into() }
}

fn goods(item: schema::Item) -> Goods {
    let count = item.amount.map_or(1, |it| it.0);
    let needs = item.needs.map(|it| it.0);
    Goods { count, needs, is_illusion: item.illusion, label: label(item, count == 1) }
}

fn offer(item: schema::Item) -> Offer {
    let amount = item.amount.map(|it| it.0);
    let price = item.price.unwrap_or_default().0;
    Offer { amount, price, label: label(item, amount == Some(1)) }
}

fn skill(skill: schema::Skill) -> SkillReport {
    SkillReport {
        label: Label { name: skill.name.0.into(), abbr: skill.tag.0.into() },
        level: skill.level.unwrap_or_default().0,
        days: skill.skill_days.unwrap_or_default().0,
    }
}

fn structure(structure: schema::Structure, shows_attitudes: bool) -> Read<StructureReport> {
    let figure = |sum: Option<Sum>| sum.unwrap_or_default().bounded();
    let sailing = structure.load.map(|load| Sailing {
        load: load.bounded(),
        capacity: figure(structure.capacity),
        sailors: figure(structure.sailors),
        crew: figure(structure.fleet_size),
        speed: structure.max_speed.unwrap_or_default().0,
    });
    let mut ships: Vec<_> = structure.ships.into_iter().map(ships).collect();
    let is_lone = matches!(ships[..], [Ships { count: 1, .. }]);
    let grant = structure.grantskill.map(skill);
    Ok(StructureReport {
        name: structure.name.0,
        number: structure.number.into(),
        kind: ships.pop_if(|_| is_lone).map_or(structure.r#type.0, |ship| ship.name),
        ships,
        needs: structure.incomplete.or(structure.damage_percent).unwrap_or_default().0,
        has_inner_location: structure.inner_location,
        is_warded: structure.warding_runes,
        is_closed: structure.closed,
        sacrifice: structure.sacrifice.map(goods),
        grant: grant.map(|skill| Grant { label: skill.label, level: skill.level }),
        sailing,
        description: structure.description.map(|it| it.0),
        units: units(structure.units, shows_attitudes)?,
    })
}

fn ships(ships: schema::Ships) -> Ships {
    let count = ships.number.0;
    Ships { count, name: if count == 1 { ships.name.0 } else { ships.plural.0 } }
}

fn units(units: Option<Vec<schema::Unit>>, shows_attitudes: bool) -> Read<Vec<Seen>> {
    let seen = |it: schema::Unit| {
        let attitude =
            it.attitude.as_ref().filter(|_| shows_attitudes).map(attitude).transpose()?;
        Ok(Seen { is_own: it.own_unit, attitude, unit: unit(it).into() })
    };
    units.into_iter().flatten().map(seen).collect()
}

fn unit(mut unit: schema::Unit) -> UnitReport {
    UnitReport {
        details: details(&mut unit),
        name: unit.name.0.into(),
        number: unit.number.into(),
        faction: unit.faction.map(named),
        flags: flags(&unit.flags),
        items: unit.items.into_iter().map(goods).collect(),
        description: unit.description.map(|it| it.0),
    }
}

fn flags(flags: &schema::Flags) -> Vec<Flag> {
    let states = [
        (Flag::Guard, Some(flags.guard)),
        (Flag::Avoid, flags.avoid),
        (Flag::Behind, Some(flags.behind)),
        (Flag::Hold, flags.holding),
        (Flag::AutoTax, flags.taxing),
        (Flag::NoAid, flags.no_aid),
        (Flag::Share, flags.sharing),
        (Flag::NoCross, flags.no_cross_water),
    ];
    states.into_iter().filter(|&(_, state)| state == Some(true)).map(|(flag, _)| flag).collect()
}

fn details(unit: &mut schema::Unit) -> Option<UnitDetails> {
    let skills = unit.skills.take()?;
    let schema::Capacity { flying, riding, swimming, walking } =
        unit.capacity.take().unwrap_or_default();
    let readied = unit.readied.take().unwrap_or_default();
    let gear = |items: Vec<_>| items.into_iter().map(|item| label(item, true)).collect();
    let spoils = unit.flags.spoils.take().unwrap_or_default();
    let spoils = Spoils::ALL.iter().copied().find(|it| it.adjective() == spoils.0);
    Some(UnitDetails {
        reveal: unit.flags.reveal.unwrap_or_default(),
        consume: unit.flags.consume.unwrap_or_default(),
        spoils: spoils.unwrap_or_default(),
        weight: unit.weight.unwrap_or_default().bounded(),
        capacity: [flying, riding, walking, swimming].map(Sum::bounded),
        skills: skills.known.into_iter().map(skill).collect(),
        combat_spell: unit.combat_spell.take().map(|it| skill(it).label),
        weapons: gear(readied.weapons),
        armor: gear(readied.armor),
        prepared: readied.item.map(|item| label(item, true)),
        can_study: skills.can_study.into_iter().map(|it| skill(it).label).collect(),
        visited: unit.visited.drain(..).map(|it| it.0).collect(),
    })
}

/// Each unit's lines in the template.
fn orders(regions: &[schema::Region]) -> Slots<Vec<String>> {
    let lists = regions.iter().flat_map(|region| {
        [&region.units].into_iter().chain(region.structures.iter().map(|it| &it.units))
    });
    let mut lines = Slots::default();
    for unit in lists.flatten().flatten() {
        let id = UnitId(unit.number.into());
        if let Some(orders) = unit.orders.as_ref().filter(|_| id <= UnitId::LAST) {
            unfold(orders, lines.entry(id));
        }
    }
    lines
}

fn unfold(orders: &[schema::Order], lines: &mut Vec<String>) {
    for order in orders {
        lines.push(order.order.0.clone());
        unfold(order.nested.as_deref().unwrap_or_default(), lines);
    }
}
