//! Structures in words. Client programs read what a structure is, shelters and yields, so those
//! statements keep the usual form.

use super::plural;
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Attack, Defence, ItemId, KindId, Monster, Role, Rules, StructureKind, VictoryType,
};
use crate::english::listed;

pub fn structure(rules: &Rules, id: KindId) -> String {
    let kind = &rules[id];
    let what = if id == rules.known.fleet { "group of ships" } else { "building" };
    let mut sentences = vec![format!("{}: This is a {what}.", kind.name)];
    sentences.extend(access(rules, kind));
    sentences.extend(shelter("structure", kind.shelters, &kind.defence));
    sentences.extend(match kind.mages {
        Some(mages) => study_room(rules, "structure", mages),
        None => (kind.shelters > 0).then(|| "Mages study at full speed in it.".into()),
    });
    sentences.extend(services(rules, kind));
    sentences.extend(purpose(rules, id).map(String::from));
    sentences.extend(rites(rules, id));
    sentences.extend((id != rules.known.fleet).then(|| building(rules, kind)));
    sentences.join(" ")
}

pub fn shelter(noun: &str, men: i64, defence: &Defence) -> Option<String> {
    let each = defence.iter().zip(Attack::words()).filter(|(bonus, _)| **bonus != 0);
    let each = listed(each.map(|(bonus, attack)| format!("{bonus} against {attack}")), "and");
    let bonus = if each.is_empty() { each } else { format!(" It adds {each} attacks.") };
    (men > 0)
        .then(|| format!("This {noun} provides defense to the first {men} men inside it.{bonus}"))
}

pub fn study_room(rules: &Rules, noun: &str, mages: i64) -> Option<String> {
    let level = rules.settings.magic.outdoor_magic_level;
    let who = match mages {
        0 => return None,
        1 => "one mage".into(),
        _ => format!("up to {mages} mages"),
    };
    Some(format!("This {noun} will allow {who} to study above level {level}."))
}

fn access(rules: &Rules, kind: &StructureKind) -> Vec<String> {
    let mut sentences = Vec::new();
    if kind.is_lair() {
        let monsters = kind.monsters.iter().map(|&(monster, _)| lodgers(rules, monster));
        sentences.push(format!("It is the lair of {}.", listed(monsters, "and")));
    }
    sentences.push(match kind.is_closed() {
        true => "It is closed to player units.".into(),
        false => "Units may enter this structure.".into(),
    });
    if kind.public && !kind.is_closed() {
        sentences.push("Its owner can keep no one out.".into());
    }
    sentences
}

/// Who lives in a lair whose row names this monster.
fn lodgers(rules: &Rules, id: ItemId) -> String {
    match &rules[id].monster {
        Some(monster) if monster.stands_in => "the monsters of its terrain".into(),
        Some(Monster { cousin: Some((other, _)), .. }) if !rules[*other].disabled => {
            format!("{} or {}", plural(rules, id), plural(rules, *other))
        }
        _ => plural(rules, id),
    }
}

/// What it does for its region and its owner.
fn services(rules: &Rules, kind: &StructureKind) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(item) = kind.adds_to {
        let what = if item == rules.known.silver { "entertainment" } else { &rules[item].plural };
        let percent = rules.settings.economy.trade_structure_percent;
        sentences.push(format!(
            "This trade structure increases the amount of {what} available in the region. The \
             first adds {percent}%, and each further one half as much."
        ));
    }
    if let Some(way) = kind.road {
        let way = way.name().to_lowercase();
        sentences.push(format!(
            "Where a road meets it from the other side, it halves the cost of moving {way}."
        ));
    }
    sentences.extend(kind.renames.map(|size| format!("Its owner can rename a {}.", size.word())));
    sentences
}

/// Of those that the engine itself has a use for.
fn purpose(rules: &Rules, id: KindId) -> Option<&'static str> {
    let known = &rules.known;
    let is_won_by_keep = rules.settings.victory.victory_type == VictoryType::BlackKeep;
    Some(match id {
        _ if id == known.shaft => "From inside it, MOVE IN leads to another level.",
        _ if id == known.fleet => {
            "Their capacities and crews add up, and the slowest sets the speed."
        }
        _ if id == known.caravanserai => "A quartermaster who owns it can TRANSPORT goods.",
        _ if id == known.black_keep && is_won_by_keep => {
            "It stands in the abyss, in a world that has one. Whoever guards its region once it is \
             empty wins the game."
        }
        _ if rules[id].ritual.role == Some(Role::Gateway) => {
            "From inside it, MOVE IN leads out of the Nexus, to the kind of land that it is named \
             for."
        }
        _ => return None,
    })
}

fn rites(rules: &Rules, id: KindId) -> Vec<String> {
    let ritual = &rules[id].ritual;
    let counted = |(item, count): (ItemId, i64)| {
        format!("{count} {} [{}]", rules[item].noun(count), rules[item].abbr)
    };
    let mut sentences = Vec::new();
    if let Some(sacrifice) = ritual.sacrifice {
        sentences.push(format!("This structure requires a sacrifice of {}.", counted(sacrifice)));
        sentences
            .extend(ritual.yields.map(|it| format!("Whoever completes it gets {}.", counted(it))));
    }
    let next = ritual.becomes.map(|it| &rules[it]).filter(|it| !it.disabled);
    sentences.extend(next.map(|it| format!("It can become the {}.", it.name)));
    if let Some(key) = ritual.key.filter(|&key| !rules[key].disabled) {
        sentences
            .push(format!("Only a unit with {} can come into its region.", plural(rules, key)));
    }
    for (_, skill) in rules.all_skills() {
        if let Some((_, level)) = skill.granted_in.filter(|&(kind, _)| kind == id) {
            sentences.push(format!("Its owner has {} at level {level}.", skill.label()));
        }
    }
    sentences
}

fn building(rules: &Rules, kind: &StructureKind) -> String {
    let Some((skill, level)) = kind.skill else {
        return "This structure cannot be built by players.".into();
    };
    let materials = listed(kind.materials.iter().map(|&item| plural(rules, item)), "or");
    format!("Building it takes {} {level} and {} {materials}.", rules[skill].label(), kind.cost)
}
