//! What the descriptions of skills say: their cost, what they rest on, and what they make.

use toml::Table;

use super::notes::{Kind, MOST, MOST_LEVEL, Notes, SOME_EFFECT};
use super::prose::*;

const MOST_AMOUNT: i64 = 1_000_000;

/// A skill's abbreviation, and a level of it.
type Mastery<'a> = (&'a str, i64);

pub fn note(notes: &mut Notes, text: &str) {
    let Some(skill) = mention(text).filter(|&skill| notes.skill(skill).is_some()) else { return };
    let Some(level) = figure(text, &["] "]) else { return };
    let mastery = (skill.abbr, level.clamp(1, MOST_LEVEL));
    if let Some(sentence) = sentence_after(text, "may PRODUCE ") {
        products(notes, sentence, mastery);
    }
    for sentence in text.split("may BUILD ").skip(1) {
        buildings(notes, sentence.split('.').next().unwrap_or(sentence), mastery);
    }
    if text.contains("CAST ") {
        notes.spells.insert(skill.abbr.into());
    }

    let base = notes.base;
    let known = base.skills.find(skill.abbr).map(|it| &base[it]);
    let needs = sentence_after(text, "This skill requires ").map(|it| needs(notes, it));
    let Some(fields) = notes.skill(skill) else { return };
    fields.figure("cost", figure(text, &["This skill costs "]), 0..=MOST);
    needs.into_iter().for_each(|needs| fields.set("needs", needs));
    if known.is_none() && level == 1 {
        fields.set("magic", ["A mage ", "a mage ", "the mage "].iter().any(|it| text.contains(it)));
    }
    if text.contains("COMBAT order") && known.is_none_or(|it| it.battle.is_none()) {
        fields.set("battle", SOME_EFFECT);
    }
}

/// From "force \[FORC\] 1 and fire \[FIRE\] 3 to begin to study".
fn needs(notes: &mut Notes, sentence: &str) -> Table {
    let mut needs = Table::new();
    let mut rest = sentence;
    while let Some((skill, more)) = mention(rest).zip(after(rest, "] ")) {
        if let Some(level) = leading_number(more).filter(|_| notes.skill(skill).is_some()) {
            needs.insert(skill.abbr.into(), level.clamp(1, MOST_LEVEL).into());
        }
        rest = more.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    needs
}

fn amounts(notes: &mut Notes, list: &str) -> Table {
    let goods = mentions(list).filter(|&it| notes.goods(it).is_some());
    goods.map(|it| (it.abbr.into(), it.count.unwrap_or(1).clamp(1, MOST_AMOUNT).into())).collect()
}

/// The skills that make an item, with this one among them.
fn makers(notes: &Notes, item: &str, (skill, level): Mastery) -> Table {
    let base = notes.base;
    let known = base.items.find(item).into_iter().flat_map(|it| &base[it].recipe.skills);
    let known = known.map(|&(skill, level)| (base[skill].abbr.as_str(), level));
    known.chain([(skill, level)]).map(|(skill, level)| (skill.into(), level.into())).collect()
}

/// From "axes \[AXE\] from wood \[WOOD\] at a rate of 1 per man-month and ...".
fn products(notes: &mut Notes, sentence: &str, mastery: Mastery) {
    let mut rest = sentence;
    while let Some((what, rate)) = rest.split_once(" at a rate of 1 per ") {
        rest = after(rate, "man-month").unwrap_or_default().trim_start_matches('s');
        let Some(product) = mention(what) else { continue };
        let from = after(what, " from ").unwrap_or_default();
        let materials = amounts(notes, from);
        let skills = makers(notes, product.abbr, mastery);
        let Some(item) = notes.item(product, true) else { continue };
        item.fields.set("skill", skills);
        item.fields.figure("months", leading_number(rate).or(Some(1)), 1..=MOST);
        if !from.starts_with("any of ") {
            item.fields.set("materials", materials);
        }
    }
}

/// From "a Mine from 10 wood \[WOOD\] or stone \[STON\] or a Quarry from ...", or the like of ships.
fn buildings(notes: &mut Notes, sentence: &str, mastery: Mastery) {
    let mut parts = sentence.split(" from ").peekable();
    let mut name = parts.next().unwrap_or_default();
    while let Some(part) = parts.next() {
        // All but the last part end in the name of what comes next, and a ship's has brackets.
        let end = match parts.peek() {
            Some(_) => part.strip_suffix(']').unwrap_or(part).rfind(']').map_or(0, |at| at + 1),
            None => part.len(),
        };
        let (materials, next) = part.split_at(end);
        building(notes, name, materials, mastery);
        name = next;
    }
}

fn building(notes: &mut Notes, name: &str, list: &str, mastery: Mastery) {
    let materials = amounts(notes, list);
    if let Some(ship) = mention(name) {
        let skills = makers(notes, ship.abbr, mastery);
        let Some(item) = notes.item(ship, true) else { return };
        item.kind = Kind::Ship;
        item.fields.set("skill", skills);
        item.fields.set("materials", materials);
    } else if let Some(fields) = notes.structure(bare(name)) {
        let choices = mentions(list).map(|it| it.abbr).filter(|&it| materials.contains_key(it));
        fields.figure("cost", leading_number(list), 1..=MOST_AMOUNT);
        fields.set("materials", choices.collect::<Vec<_>>());
        fields.set("skill", Table::from_iter([(mastery.0.into(), mastery.1.into())]));
    }
}
