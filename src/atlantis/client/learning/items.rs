//! What the descriptions of items and of structures say.

use toml::Value;

use super::notes::{Fields, ItemNotes, Kind, MOST, MOST_LEVEL, Notes};
use super::prose::*;
use crate::atlantis::rules::Harm;
use crate::atlantis::rules::words::Word;

const MOST_CAPACITY: i64 = 100_000;
const BONUS: std::ops::RangeInclusive<i64> = -MOST_LEVEL..=MOST_LEVEL;
const WAYS: [(&str, &str); 4] =
    [("walk", "walking"), ("ride", "riding"), ("swim", "swimming"), ("fly", "flying")];
const CLASSES: [(&str, &str); 7] = [
    ("normal", " silver to withdraw"),
    ("trade", "This is a trade good"),
    ("weapon", " wield this weapon"),
    ("armor", "This is a type of armor"),
    ("mount", "This is a mount"),
    ("tool", "This is a tool"),
    ("food", "can be eaten"),
];
const TRAITS: [(&str, &str); 5] = [
    ("needs-skill", "Knowledge of "),
    ("ranged", "This is a ranged "),
    ("long", "This is a long "),
    ("mounted-only", "Only mounted troops"),
    ("riding-bonus", "riding skill bonus on combat attack and defense"),
];

pub fn note(notes: &mut Notes, text: &str) {
    let Some(subject) = mention(text) else { return };
    let base = notes.base;
    let known = base.items.find(subject.abbr);
    let best = skills_in(notes, sentence_after(text, "This race may study "));
    let needed = skills_in(notes, sentence_after(text, "Knowledge of "));
    let Some(item) = notes.item(subject, false) else { return };

    body(&mut item.fields, text.split('.').next().unwrap_or(text));
    race(item, text, best);
    ship(item, text);
    monster(item, text);
    armor(&mut item.armor, text);
    weapon_bonus(&mut item.weapon, text);
    item.mount.figure("least_riding", figure(text, &["of at least level "]), 0..=MOST_LEVEL);
    item.mount.figure("greatest_bonus", figure(text, &["a maximum bonus of "]), 0..=MOST_LEVEL);

    let cost = figure_before(text, " silver to withdraw").map(|cost| cost.clamp(0, 1_000_000));
    if known.and_then(|it| base.withdrawal_price(it)) != cost {
        let percent = base.settings.economy.withdraw_percent;
        let price = cost.map(|cost| (cost * 100 + percent - 1) / percent);
        item.fields.figure("price", price, 0..=1_000_000);
    }
    // The rules know more of their own rows than these few phrases tell.
    if known.is_none() {
        item.fields.set("classes", words_for(&CLASSES, text));
        weapon_kind(&mut item.weapon, text, needed);
    }
}

/// The words whose phrases are in the text.
fn words_for<'a>(words: &[(&'a str, &str)], text: &str) -> Vec<&'a str> {
    words.iter().filter(|(_, phrase)| text.contains(phrase)).map(|&(word, _)| word).collect()
}

fn skills_in<'a>(notes: &mut Notes, sentence: Option<&'a str>) -> Vec<&'a str> {
    let skills = mentions(sentence.unwrap_or_default());
    skills.filter(|&skill| notes.skill(skill).is_some()).map(|skill| skill.abbr).collect()
}

/// A report gives what an item carries beside itself, and the rules count its own weight too.
fn body(fields: &mut Fields, outline: &str) {
    let Some(weight) = figure(outline, &[", weight "]).map(|it| it.clamp(0, MOST)) else { return };
    fields.set("weight", weight);
    let parts = outline.split(", ").filter(|part| !part.contains("hitched"));
    for (way, going) in WAYS {
        let spare = |part: &str| match part.strip_prefix("can ") {
            Some(able) => (able == way).then_some(0),
            None => figure(part.strip_prefix(going)?, &[" capacity "]),
        };
        let capacity = parts.clone().find_map(spare).map_or(0, |it| it.saturating_add(weight));
        fields.figure(way, Some(capacity), 0..=MOST_CAPACITY);
    }
}

fn race(item: &mut ItemNotes, text: &str, best: Vec<&str>) {
    let Some(sentence) = sentence_after(text, "This race may study ") else { return };
    let first = figure(sentence, &[" to level "]);
    item.kind = Kind::Race;
    let fields = &mut item.of_its_kind;
    fields.figure("limit", figure(sentence, &["other skills to level "]).or(first), 0..=MOST_LEVEL);
    fields.figure("best_limit", first, 0..=MOST_LEVEL);
    fields.set("best", best);
}

fn ship(item: &mut ItemNotes, text: &str) {
    let Some(capacity) = figure(text, &[" with a capacity of ", "This ship carries "]) else {
        return;
    };
    item.kind = Kind::Ship;
    let flies = text.contains("a flying ") || text.contains("It flies");
    item.fields.figure(if flies { "fly" } else { "swim" }, Some(capacity), 0..=MOST_CAPACITY);
    item.of_its_kind.figure("speed", figure(text, &["a speed of "]), 1..=32);
    item.of_its_kind.figure("crew", figure_before(text, " levels of sailing"), 1..=MOST);
}

fn monster(item: &mut ItemNotes, text: &str) {
    let Some(combat) = figure(text, &["attacks with a combat skill of ", "fights at skill "])
    else {
        return;
    };
    item.kind = Kind::Monster;
    let fields = &mut item.of_its_kind;
    fields.figure("combat", Some(combat), BONUS);
    fields.figure("attacks", figure(text, &["This monster has ", ", makes "]), 0..=MOST);
    fields.figure("hits", figure(text, &["and takes "]), 1..=MOST);
    fields.figure("tactics", figure(text, &["a tactics score of "]), 0..=MOST_LEVEL);
    let resistances = text.split("a resistance of ").skip(1).filter_map(leading_number);
    bonuses(fields, resistances.collect());
}

/// One against each kind of attack.
fn bonuses(fields: &mut Fields, figures: Vec<i64>) {
    if let Ok(figures) = <[i64; 6]>::try_from(figures) {
        fields.set("defence", figures.map(|it| it.clamp(-MOST_LEVEL, MOST_LEVEL)).to_vec());
    }
}

fn armor(fields: &mut Fields, text: &str) {
    let saves = sentence_after(text, "will protect its wearer ").map(figures).unwrap_or_default();
    if saves.len() == Harm::ALL.len() {
        fields.set(
            "saves",
            saves.iter().map(|&it| Value::from(it.clamp(0, 100))).collect::<Vec<_>>(),
        );
    }
}

/// As in "a bonus of 2 on attack and defense", or "a penalty of 1 on attack and a bonus of 2 on
/// defense".
fn weapon_bonus(fields: &mut Fields, text: &str) {
    let Some(sentence) = sentence_after(text, "This weapon grants ") else { return };
    for part in sentence.split(" and a ") {
        let sign = if part.contains("penalty") { -1 } else { 1 };
        let bonus = figure(part, &[" of "]).map(|it| it.saturating_mul(sign));
        fields.figure("attack", bonus.filter(|_| part.contains("attack")), BONUS);
        fields.figure("defence", bonus.filter(|_| part.contains("defense")), BONUS);
    }
}

fn weapon_kind(fields: &mut Fields, text: &str, needed: Vec<&str>) {
    if !text.contains(" wield this weapon") {
        return;
    }
    let is_its = |harm: &&str| text.contains(&format!(" {harm} weapon"));
    Harm::words().find(is_its).into_iter().for_each(|harm| fields.set("class", harm));
    fields.set("skills", if needed.is_empty() { vec!["COMB"] } else { needed });
    fields.set("traits", words_for(&TRAITS, text));
    fields.figure("every", figure(text, &["attack every "]), 1..=MOST);
}

pub fn note_structure(notes: &mut Notes, text: &str) {
    let Some((name, text)) = text.split_once(": ") else { return };
    let Some(fields) = notes.structure(name) else { return };
    fields.figure("shelters", figure(text, &["defense to the first "]), 0..=1_000_000);
    bonuses(fields, sentence_after(text, "a defensive bonus of ").map(figures).unwrap_or_default());
}
