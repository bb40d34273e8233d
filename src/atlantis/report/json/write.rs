//! From a report to its JSON. What that has besides, such as plurals, comes from the game.

use std::collections::HashMap;
use std::iter::Peekable;

use super::schema::{self, Description, Document};
use super::values::{Number, Phrase, Tenths};
use crate::atlantis::game::{Attitude, Consume, Date, FactionId, Flag, Reveal, Structure, UnitId};
use crate::atlantis::report::*;
use crate::atlantis::rules::Item;
use crate::atlantis::rules::words::Word;

const JSON_VERSION: &str = "1.0.1 (beta)";

pub struct Writer<'a> {
    reporter: &'a Reporter<'a>,
    reader: FactionId,
    /// By their abbreviations.
    items: HashMap<&'a str, &'a Item>,
}

pub fn document(reporter: &Reporter, report: &Report) -> Document {
    let writer = Writer::new(reporter, FactionId(report.faction.number).max(FactionId::GUARDS));
    let heading = if report.is_addressed() { writer.heading(report) } else { Document::default() };
    Document {
        battles: report.battles.iter().map(|it| battle(it)).collect(),
        errors: report.errors.iter().map(error).collect(),
        events: report.events.iter().map(|it| writer.event(it)).collect(),
        skill_reports: report.skills.iter().map(|it| skill_description(it)).collect(),
        item_reports: report.items.iter().map(|it| item_description(it)).collect(),
        object_reports: report.objects.iter().map(|it| structure_description(it)).collect(),
        regions: report.regions.iter().map(|it| writer.region(it)).collect(),
        ..heading
    }
}

impl<'a> Writer<'a> {
    pub fn new(reporter: &'a Reporter, reader: FactionId) -> Self {
        let items = reporter.game.rules.items.iter().map(|(_, item)| (item.abbr.as_str(), item));
        Self { reporter, reader, items: items.collect() }
    }

    fn heading(&self, report: &Report) -> Document {
        let has_statistics = self.reporter.game.rules.settings.reports.faction_statistics;
        let statistics = report.treasury.iter().map(|it| self.statistic(it));
        let points = report.points.iter().map(|it| (key(&it.name), it.points.into()));
        let month = Date::MONTHS[(report.date.month as usize + 11) % 12];
        Document {
            name: Some(report.faction.name.as_str().into()),
            number: Some(report.faction.number.into()),
            r#type: Some(points.collect()),
            date: Some(schema::Date { month: month.into(), year: Number(report.date.year.into()) }),
            engine: Some(schema::Engine {
                json_report_version: JSON_VERSION.into(),
                ruleset: (&report.world).into(),
                ruleset_version: (&report.world_version).into(),
                version: (&report.engine_version).into(),
            }),
            administrative: Some(self.administrative()),
            notices: self.reporter.announcements(self.reader).into_iter().map(Phrase).collect(),
            status: Some(report.status.iter().map(allowance).collect()),
            statistics: has_statistics.then(|| statistics.collect()),
            attitudes: Some(attitudes(report)),
            unclaimed_silver: Some(report.unclaimed.into()),
            ..Document::default()
        }
    }

    fn administrative(&self) -> schema::Administrative {
        let faction = self.reporter.faction(self.reader);
        let reminders = self.reporter.reminders(self.reader);
        schema::Administrative {
            email: faction.email.as_deref().unwrap_or("NoAddress").into(),
            inactivity_deletion_turns: reminders.turns_left,
            password: faction.password.as_ref().map(Phrase::from),
            password_unset: reminders.lacks_password,
            quit: reminders.ending,
            show_unit_attitudes: faction.shows_attitudes,
            times_sent: !reminders.lacks_times,
        }
    }

    fn statistic(&self, holding: &Holding) -> schema::Statistic {
        let item = self.item(&holding.goods.label);
        schema::Statistic {
            amount: holding.goods.count.into(),
            illusion: holding.goods.is_illusion,
            max: holding.most.into(),
            name: item.name,
            plural: item.plural.unwrap_or_default(),
            rank: holding.rank.into(),
            tag: item.tag,
            total: holding.total.into(),
        }
    }

    fn event(&self, note: &Note) -> schema::Note {
        let place = |id| self.place(&self.reporter.game.place(id), &self.reporter.settlement(id));
        let category = Some(note.topic.word().into());
        schema::Note { category, region: note.region.map(place), ..error(note) }
    }

    fn place(&self, place: &Place, town: &Option<Settlement>) -> schema::Place {
        let depth = self.reporter.game.levels.iter().position(|level| place.level == level.name);
        let settlement =
            |town: &Settlement| schema::Settlement { name: (&town.name).into(), size: town.size };
        schema::Place {
            coordinates: schema::Coordinates {
                label: place.level.as_str().into(),
                x: Number(place.x.into()),
                y: Number(place.y.into()),
                z: Number(depth.unwrap_or(0) as i64),
            },
            province: place.province.as_str().into(),
            settlement: town.as_ref().map(settlement),
            terrain: place.terrain.as_str().into(),
        }
    }

    pub fn region(&self, region: &RegionReport) -> schema::Region {
        let schema::Place { coordinates, province, settlement, terrain } =
            self.place(&region.place, &region.town);
        let exit = |exit: &Exit| schema::Exit {
            direction: exit.direction.name().into(),
            region: self.place(&exit.place, &exit.town),
        };
        let offers = |offers: &[Offer]| offers.iter().map(|it| self.offer(it)).collect();
        let people = region.people.as_ref();
        schema::Region {
            coordinates,
            province,
            settlement,
            terrain,
            present: self.reader.is_player() && region.all_units().any(|seen| seen.is_own),
            description: region.description.as_ref().map(Phrase::from),
            population: people
                .map(|it| schema::Population { amount: it.count.into(), race: (&it.race).into() }),
            tax: people.map(|it| it.tax.into()),
            wages: schema::Wages {
                amount: Tenths(region.has_work().then_some(region.wage_tenths)),
                max: region.has_work().then_some(region.most_wages.into()),
            },
            entertainment: region.has_work().then_some(region.entertainment.into()),
            markets: schema::Markets {
                for_sale: offers(&region.for_sale),
                wanted: offers(&region.wanted),
            },
            products: region.products.iter().map(|it| self.goods(it)).collect(),
            weather: region.weather.map(|[last, next]| schema::Weather {
                current: last.phrase().into(),
                next: next.phrase().into(),
            }),
            exits: region.exits.iter().map(exit).collect(),
            gate: region.gate.map(|gate| schema::Gate {
                number: Some(gate.number.into()),
                open: 1,
                total: gate.of.map(Number::from),
            }),
            units: self.units(&region.units),
            structures: region.structures.iter().map(|it| self.structure(it)).collect(),
        }
    }

    fn item(&self, label: &Label) -> schema::Item {
        let item = self.items.get(label.abbr.as_str());
        schema::Item {
            name: item.map_or(label.name.as_str(), |item| &item.name).into(),
            plural: Some(item.map_or(label.name.as_str(), |item| &item.plural).into()),
            tag: label.abbr.as_str().into(),
            ..schema::Item::default()
        }
    }

    fn goods(&self, goods: &Goods) -> schema::Item {
        schema::Item {
            amount: goods.needs.is_none().then_some(goods.count.into()),
            illusion: goods.is_illusion,
            needs: goods.needs.map(Number),
            unfinished: goods.needs.is_some(),
            ..self.item(&goods.label)
        }
    }

    fn offer(&self, offer: &Offer) -> schema::Item {
        schema::Item {
            amount: offer.amount.map(Number),
            price: Some(offer.price.into()),
            unlimited: offer.amount.is_none(),
            ..self.item(&offer.label)
        }
    }

    fn structure(&self, structure: &StructureReport) -> schema::Structure {
        let rules = &self.reporter.game.rules;
        let is_fleet = structure.number >= Structure::FIRST_FLEET;
        let sailing = structure.sailing;
        let grant = |it: &Grant| schema::Skill { level: Some(it.level.into()), ..skill(&it.label) };
        schema::Structure {
            name: (&structure.name).into(),
            number: structure.number.into(),
            r#type: if is_fleet { &rules[rules.known.fleet].name } else { &structure.kind }.into(),
            description: structure.description.as_ref().map(Phrase::from),
            fleet: is_fleet,
            ships: if is_fleet { self.ships(structure) } else { Vec::new() },
            load: sailing.map(|it| it.load.into()),
            capacity: sailing.map(|it| it.capacity.into()),
            sailors: sailing.map(|it| it.sailors.into()),
            fleet_size: sailing.map(|it| it.crew.into()),
            max_speed: sailing.map(|it| it.speed.into()),
            damage_percent: sailing.map(|_| structure.needs.into()),
            incomplete: (!is_fleet && structure.needs > 0).then_some(structure.needs.into()),
            inner_location: structure.has_inner_location,
            warding_runes: structure.is_warded,
            closed: structure.is_closed,
            sacrifice: structure.sacrifice.as_ref().map(|it| self.goods(it)),
            grantskill: structure.grant.as_ref().map(grant),
            units: self.units(&structure.units),
        }
    }

    /// A lone ship is its fleet's kind.
    fn ships(&self, fleet: &StructureReport) -> Vec<schema::Ships> {
        let rules = &self.reporter.game.rules;
        let lone = [Ships { count: 1, name: fleet.kind.clone() }];
        let ships = |ships: &Ships| {
            let item = &rules[rules.items.find(&ships.name)?];
            let (name, plural) = ((&item.name).into(), (&item.plural).into());
            Some(schema::Ships { name, number: ships.count.into(), plural })
        };
        let listed = if fleet.ships.is_empty() { &lone[..] } else { &fleet.ships };
        listed.iter().filter_map(ships).collect()
    }

    fn units(&self, units: &[Seen]) -> Option<Vec<schema::Unit>> {
        (!units.is_empty()).then(|| units.iter().map(|seen| self.unit(seen)).collect())
    }

    fn unit(&self, seen: &Seen) -> schema::Unit {
        let unit = &*seen.unit;
        let attitude = || key(self.reporter.attitude(self.reader, unit).word());
        let lines = || self.reporter.news.templates.get(UnitId(unit.number));
        let details = unit.details.as_ref().map(|it| self.details(it)).unwrap_or_default();
        schema::Unit {
            name: unit.name.as_str().into(),
            number: unit.number.into(),
            own_unit: seen.is_own,
            attitude: (!seen.is_own).then(attitude),
            faction: unit.faction.as_ref().map(named),
            description: unit.description.as_ref().map(Phrase::from),
            flags: flags(unit),
            items: unit.items.iter().map(|it| self.goods(it)).collect(),
            orders: seen.is_own.then(|| {
                let lines = lines().map_or(&[][..], Vec::as_slice);
                orders(&mut blocks::depths(lines).peekable(), 0)
            }),
            ..details
        }
    }

    fn details(&self, details: &UnitDetails) -> schema::Unit {
        let [flying, riding, walking, swimming] = details.capacity.map(Number);
        let gear = |labels: &[Label]| labels.iter().map(|it| self.item(it)).collect();
        let readied = schema::Readied {
            armor: gear(&details.armor),
            item: details
                .prepared
                .as_ref()
                .map(|it| schema::Item { plural: None, ..self.item(it) }),
            weapons: gear(&details.weapons),
        };
        let is_ready =
            readied.item.is_some() || !readied.armor.is_empty() || !readied.weapons.is_empty();
        let known = |it: &SkillReport| schema::Skill {
            level: Some(it.level.into()),
            skill_days: Some(it.days.into()),
            ..skill(&it.label)
        };
        schema::Unit {
            weight: Some(details.weight.into()),
            capacity: Some(schema::Capacity { flying, riding, swimming, walking }),
            skills: Some(schema::Skills {
                can_study: details.can_study.iter().map(skill).collect(),
                known: details.skills.iter().map(known).collect(),
            }),
            combat_spell: details.combat_spell.as_ref().map(skill),
            readied: is_ready.then_some(readied),
            visited: details.visited.iter().map(Phrase::from).collect(),
            ..schema::Unit::default()
        }
    }
}

/// "Tax Regions" is `tax_regions`.
fn key(name: &str) -> Phrase {
    Phrase(name.to_lowercase().replace(' ', "_"))
}

fn named(named: &Named) -> schema::Named {
    schema::Named { name: named.name.as_str().into(), number: named.number.into() }
}

fn skill(label: &Label) -> schema::Skill {
    schema::Skill {
        name: label.name.as_str().into(),
        tag: label.abbr.as_str().into(),
        ..Default::default()
    }
}

fn allowance(allowance: &Allowance) -> (Phrase, schema::Allowance) {
    let name = (allowance.name == "Apprentices").then(|| "Apprentice".into());
    let (current, allowed) = (allowance.used.into(), allowance.limit.into());
    (key(&allowance.name), schema::Allowance { allowed, current, name })
}

fn attitudes(report: &Report) -> schema::Attitudes {
    let factions = |attitude| {
        let declared = report.attitudes.iter().filter(|it| it.attitude == attitude);
        declared.map(|it| named(&it.faction)).collect()
    };
    schema::Attitudes {
        default: key(report.default_attitude.word()),
        hostile: factions(Attitude::Hostile),
        unfriendly: factions(Attitude::Unfriendly),
        neutral: factions(Attitude::Neutral),
        friendly: factions(Attitude::Friendly),
        ally: factions(Attitude::Ally),
    }
}

fn battle(battle: &BattleReport) -> schema::Battle {
    let kind = if battle.is_murder() { "assassination" } else { "battle" };
    schema::Battle {
        report: battle.in_full().into_iter().map(Phrase).collect(),
        r#type: kind.into(),
    }
}

fn error(note: &Note) -> schema::Note {
    let unit = note.unit.as_ref().map(named);
    schema::Note { message: (&note.text).into(), unit, ..schema::Note::default() }
}

/// From "combat \[COMB\] 1: ...".
fn skill_description(text: &str) -> Description {
    let (heading, description) = text.split_once(": ").unwrap_or((text, ""));
    let level = heading.rsplit_once(' ').and_then(|(_, level)| level.parse().ok()).map(Number);
    Description { description: description.into(), level, ..item_description(heading) }
}

/// From "sword \[SWOR\], ...", all of which is the description.
fn item_description(text: &str) -> Description {
    let (name, rest) = text.split_once(" [").unwrap_or((text, ""));
    let tag = rest.split_once(']').map(|(tag, _)| tag.into());
    Description { description: text.into(), level: None, name: name.into(), tag }
}

/// From "Tower: ...".
fn structure_description(text: &str) -> Description {
    let (name, description) = text.split_once(": ").unwrap_or((text, ""));
    Description { description: description.into(), name: name.into(), ..Description::default() }
}

fn flags(unit: &UnitReport) -> schema::Flags {
    let is = |flag| unit.flags.contains(&flag);
    let details = unit.details.as_ref();
    let private = |flag| details.map(|_| is(flag));
    schema::Flags {
        guard: is(Flag::Guard),
        avoid: unit.faction.as_ref().map(|_| is(Flag::Avoid)),
        behind: is(Flag::Behind),
        holding: private(Flag::Hold),
        taxing: private(Flag::AutoTax),
        no_aid: private(Flag::NoAid),
        sharing: private(Flag::Share),
        no_cross_water: private(Flag::NoCross),
        reveal: details.map(|it| it.reveal).filter(|&it| it != Reveal::Nothing),
        consume: details.map(|it| it.consume).filter(|&it| it != Consume::Nothing),
        spoils: details.map(|it| it.spoils.adjective().into()),
    }
}

/// The orders at one depth, each with the block that it opens.
fn orders<'a>(
    lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    depth: usize,
) -> Vec<schema::Order> {
    let mut block = Vec::new();
    while let Some((_, line)) = lines.next_if(|&(at, _)| at == depth) {
        let nested = blocks::opens(line).then(|| orders(lines, depth + 1));
        block.push(schema::Order { nested, order: line.into() });
    }
    block
}
