//! What exists, as the regions, units and events of a report show it.

use super::notes::{Fields, Kind, MOST, Notes, SOME_EFFECT, is_name};
use super::prose::{Mention, mention};
use crate::atlantis::game::FactionId;
use crate::atlantis::report::{
    Label, Place, RegionReport, Report, Seen, StructureReport, UnitDetails,
};

/// The events that go on with an amount of goods.
const DEALINGS: [&str; 10] = [
    "Buys ",
    "Discards ",
    "Distributes ",
    "Gives ",
    "Produces ",
    "Receives ",
    "Sells ",
    "Takes ",
    "Transports ",
    "Withdraws ",
];
/// Words that tell water, in the name of a terrain or of its province.
const WATERS: [&str; 4] = ["ocean", "lake", "water", "sea"];
/// The cost of entering most kinds of land.
const ROUGH_GOING: i64 = 2;

pub fn note(notes: &mut Notes, report: &Report) {
    for region in &report.regions {
        land(notes, region);
        region.all_units().for_each(|seen| unit(notes, seen));
    }
    for holding in &report.treasury {
        notes.goods(labelled(&holding.goods.label, holding.goods.count));
    }
    for event in &report.events {
        let dealt = DEALINGS.iter().find_map(|verb| event.text.strip_prefix(verb));
        if let Some(goods) = dealt.and_then(mention).filter(|it| it.count.is_some()) {
            notes.goods(goods);
        }
    }
}

fn labelled(label: &Label, count: i64) -> Mention<'_> {
    Mention { count: Some(count), name: &label.name, abbr: &label.abbr }
}

fn land(notes: &mut Notes, region: &RegionReport) {
    terrain(notes, &region.place);
    region.exits.iter().for_each(|exit| terrain(notes, &exit.place));
    for goods in &region.products {
        notes.goods(labelled(&goods.label, goods.count));
    }
    for offer in region.wanted.iter().chain(&region.for_sale) {
        let is_local = region.people.as_ref().is_some_and(|it| offer.label.name == it.race);
        let item = notes.goods(labelled(&offer.label, offer.amount.unwrap_or(0)));
        if let Some(item) = item.filter(|_| is_local) {
            item.kind = Kind::Race;
        }
    }
    let buildings =
        region.structures.iter().filter(|it| it.sailing.is_none() && it.ships.is_empty());
    buildings.for_each(|it| building(notes, it));
}

fn building(notes: &mut Notes, structure: &StructureReport) {
    let wanted = structure.sacrifice.as_ref();
    let wanted = wanted.filter(|it| notes.goods(labelled(&it.label, it.count)).is_some());
    let is_new = notes.base.structure(&structure.kind).is_none();
    let Some(fields) = notes.structure(&structure.kind) else { return };
    if let Some(wanted) = wanted.filter(|_| is_new) {
        let count = wanted.count.clamp(1, MOST).into();
        fields.set("sacrifice", toml::Table::from_iter([(wanted.label.abbr.to_string(), count)]));
    }
}

fn terrain(notes: &mut Notes, place: &Place) {
    let name = &place.terrain;
    let is_plain = name.len() <= 32 && name.chars().all(|c| c.is_ascii_alphabetic() || c == ' ');
    if notes.base.terrains.find(name).is_some() || !is_plain || !is_name(name) {
        return;
    }
    let province = place.province.rsplit(' ').next().unwrap_or_default().to_lowercase();
    let is_water = WATERS.iter().any(|&word| name.ends_with(word) || province == word);
    let mut fields = Fields::default();
    fields.set("symbol", if is_water { "~" } else { &name[..1] });
    fields.set("water", is_water);
    fields.set("move", if is_water { 1 } else { ROUGH_GOING });
    notes.terrains.entry(name.to_string()).or_insert(fields);
}

fn unit(notes: &mut Notes, seen: &Seen) {
    let unit = &seen.unit;
    for goods in &unit.items {
        let item = notes.goods(labelled(&goods.label, goods.count));
        if let Some(item) = item.filter(|_| goods.needs.is_some()) {
            item.kind = Kind::Ship;
        }
    }
    // A unit is alive, and its living come first.
    let owner = unit.faction.as_ref().map(|faction| FactionId(faction.number));
    let has_men = unit.items.iter().any(|goods| notes.is_race(&goods.label.abbr));
    let first = unit.items.first().filter(|_| !has_men && owner.is_some());
    let first = first.and_then(|goods| notes.goods(labelled(&goods.label, goods.count)));
    if let Some(first) = first.filter(|first| first.kind == Kind::Goods) {
        first.kind = if owner == Some(FactionId::MONSTERS) { Kind::Monster } else { Kind::Race };
    }
    unit.details.iter().for_each(|details| knowledge(notes, details));
}

fn knowledge(notes: &mut Notes, details: &UnitDetails) {
    let base = notes.base;
    let known = details.skills.iter().map(|skill| &skill.label);
    let is_spell = |label: &Label| base.skills.find(&label.abbr).is_some_and(|it| base[it].magic);
    let is_mage = known.clone().any(is_spell);
    for label in known.chain(&details.can_study) {
        let is_new = base.skills.find(&label.abbr).is_none();
        let Some(fields) = notes.skill(labelled(label, 1)).filter(|_| is_new) else { continue };
        // What a mage is newly able to study is all but always a spell.
        if is_mage && details.can_study.contains(label) {
            fields.assume("magic", true);
        }
        if is_mage {
            notes.spells.insert(label.abbr.to_string());
        }
    }
    if let Some(label) = &details.combat_spell
        && base.skills.find(&label.abbr).is_none_or(|it| base[it].battle.is_none())
        && let Some(fields) = notes.skill(labelled(label, 1))
    {
        fields.set("battle", SOME_EFFECT);
    }
    for label in &details.weapons {
        let is_known = base.item(&label.abbr).is_some_and(|it| base.weapon(it).is_some());
        if let Some(item) = notes.goods(labelled(label, 1)).filter(|_| !is_known) {
            item.weapon.assume("attack", 0);
        }
    }
    for label in &details.armor {
        let is_known = base.armor.iter().any(|&(it, _)| label.abbr == base[it].abbr);
        if let Some(item) = notes.goods(labelled(label, 1)).filter(|_| !is_known) {
            item.armor.assume("light", false);
        }
    }
}
