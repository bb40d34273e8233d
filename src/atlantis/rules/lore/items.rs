//! Items and structures in words.

use super::{amounts, plural, spells};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Attack, Blows, Class, Defence, Harm, Item, ItemId, KindId, Mode, Monster, Rules, Trait, Weapon,
};
use crate::english::listed;

/// Client programs read the first sentence, so that keeps the usual form.
pub fn item(rules: &Rules, id: ItemId) -> String {
    let item = &rules[id];
    let settings = &rules.settings;
    let mut sentences = vec![outline(rules, id)];
    if let Some(race) = &item.race {
        sentences.push(match listed(race.best.iter().map(|&skill| rules[skill].label()), "and") {
            best if best.is_empty() => {
                format!("This race may study all skills to level {}.", race.limit)
            }
            best => format!(
                "This race may study {best} to level {} and all other skills to level {}.",
                race.best_limit, race.limit
            ),
        });
    }
    sentences.extend(item.monster.as_ref().map(|it| monster(rules, item, it)));
    sentences.extend(rules.weapon(id).map(|it| weapon(rules, it)));
    for (_, armor) in rules.armor.iter().filter(|(armor, _)| *armor == id) {
        let saves = Harm::ALL
            .iter()
            .map(|harm| format!("{}% of {}", armor.saves[harm.index()], harm.word()));
        sentences.push(format!("This armor stops {} hits.", listed(saves, "and")));
        sentences.extend(armor.light.then(|| "It counts in an assassination.".into()));
    }
    for (_, mount) in rules.mounts.iter().filter(|(mount, _)| *mount == id) {
        let (least, most) = (mount.least_riding, mount.greatest_bonus);
        sentences.push(format!(
            "In battle a rider needs riding {least}, and adds up to {most} to his skill."
        ));
    }
    if let Some((effect, level)) = item.effect {
        let who = if item.monster.is_some() { "it" } else { "its bearer" };
        sentences
            .push(format!("At level {level}, {who} {}", spells::effect(rules, &rules[effect])));
    }
    if item.monster.is_none() && item.stealth > 0 {
        sentences
            .push(format!("A unit with one for each man adds {} to its stealth.", item.stealth));
    }
    if item.monster.is_none() && item.observation > 0 {
        sentences.push(format!("A unit with one adds {} to its observation.", item.observation));
    }
    let helped = rules.all_items().filter_map(|(other, made)| {
        let (_, bonus) = made.recipe.tool.filter(|&(tool, _)| tool == id)?;
        Some(format!("{} by {bonus}", plural(rules, other)))
    });
    let helped = listed(helped, "and");
    sentences.extend(
        (!helped.is_empty())
            .then(|| format!("As a tool, it raises a man's level in making {helped}.")),
    );
    if item.is(Class::Food) {
        sentences.push(format!(
            "Eaten, it pays {} silver of upkeep.",
            settings.economy.upkeep_food_value
        ));
    }
    sentences.extend(
        item.is(Class::Trade).then(|| "Some cities sell it, and others pay well for it.".into()),
    );
    sentences.extend((id == rules.known.silver).then(|| "This is money.".into()));
    sentences.extend(making(rules, id));
    sentences.join(" ")
}

fn outline(rules: &Rules, id: ItemId) -> String {
    let item = &rules[id];
    if let Some(ship) = &item.ship {
        let flies = if item.capacity[Mode::Fly.index()] > 0 {
            " It flies over land and water."
        } else {
            ""
        };
        let capacity = item.capacity.iter().max().unwrap_or(&0);
        return format!(
            "{}. This ship carries {capacity}, has a speed of {}, and needs {} levels of sailing aboard.{flies}",
            item.counted(1),
            ship.speed,
            ship.crew
        );
    }
    let mut parts = vec![item.counted(1), format!("weight {}", item.weight)];
    let modes = [
        (Mode::Walk, "walking"),
        (Mode::Ride, "riding"),
        (Mode::Swim, "swimming"),
        (Mode::Fly, "flying"),
    ];
    let modes = modes.into_iter().filter(|(mode, _)| item.capacity[mode.index()] > 0);
    parts.extend(modes.clone().map(|(mode, going)| {
        match item.capacity[mode.index()] - item.weight {
            ..=0 => format!("can {}", mode.word()),
            spare => format!("{going} capacity {spare}"),
        }
    }));
    if let Some((animal, capacity)) = item.hitched {
        parts.push(format!(
            "walking capacity {} when hitched to a {}",
            capacity - item.weight,
            rules[animal].name
        ));
    }
    let speed = modes.map(|(mode, _)| rules.speed(mode)).max();
    parts.extend(speed.map(|speed| format!("moves {speed} hexes per month")));
    parts.extend(
        rules.withdrawal_price(id).map(|price| format!("costs {price} silver to withdraw")),
    );
    parts.join(", ") + "."
}

fn making(rules: &Rules, id: ItemId) -> Option<String> {
    let recipe = &rules[id].recipe;
    let skills =
        recipe.skills.iter().map(|&(skill, level)| format!("{} {level}", rules[skill].label()));
    let spells =
        rules.all_skills().filter(|(_, skill)| skill.makes.iter().any(|made| made.item == id));
    let by = listed(skills.chain(spells.map(|(_, skill)| skill.label())), "or");
    let from = if recipe.materials.is_empty() {
        String::new()
    } else {
        format!(", out of {}", amounts(rules, &recipe.materials))
    };
    (!by.is_empty()).then(|| format!("It comes of {by}{from}."))
}

fn monster(rules: &Rules, item: &Item, monster: &Monster) -> String {
    if let Some(real) = monster.illusion_of {
        return format!(
            "Others take it for a real {}. It fights in the front rank, and is gone at one hit.",
            rules[real].name
        );
    }
    let Monster { combat, attacks, hits, tactics, silver, aggression, .. } = monster;
    let mut text = format!(
        "This monster fights at skill {combat}, makes {attacks} attacks a round, and takes {hits} hits to kill. \
         Its defence is {}. It has tactics {tactics}, stealth {} and observation {}, and attacks in {aggression}% of months. \
         It leaves {silver} silver",
        defence(&monster.defence),
        item.stealth,
        item.observation
    );
    text += &monster.spoils.map_or(".".into(), |class| format!(", and {} items.", class.word()));
    if monster.decay > 0 {
        text += &format!(" When summoned, {}% decay each month.", monster.decay);
    }
    if monster.escape > 0 {
        text += &format!(" When summoned, they break free in {}% of months.", monster.escape);
    }
    text
}

fn weapon(rules: &Rules, weapon: &Weapon) -> String {
    let skills = listed(weapon.skills.iter().map(|&skill| rules[skill].label()), "or");
    let rate = match (weapon.blows, weapon.every) {
        (Blows::Level, _) => "once a round for each level".into(),
        (Blows::HalfLevel, _) => "once a round for every two levels, rounded up".into(),
        (Blows::One, 1) => "once a round".into(),
        (Blows::One, every) => format!("once in {every} rounds"),
    };
    let traits = weapon.traits.iter().map(|it| match it {
        Trait::NeedsSkill => " It is useless without that skill.",
        Trait::Ranged => {
            " It shoots from the back rank, and combat skill is no defence against it."
        }
        Trait::Long => " It is long, and gains 1 against shorter weapons.",
        Trait::MountedOnly => " Only a rider can use it.",
        Trait::RidingBonus => " Riding adds to its attack and defence.",
        Trait::NoParry => " Skill adds nothing to its defence.",
        Trait::RidingDefence => " Riding adds to its defence.",
    });
    format!(
        "This {} weapon is used with {skills}, at {:+} in attack and {:+} in defence, and strikes {rate}.{}",
        weapon.class.word(),
        weapon.attack,
        weapon.defence,
        traits.collect::<String>()
    )
}

fn defence(defence: &Defence) -> String {
    listed(
        defence.iter().zip(Attack::words()).map(|(skill, kind)| format!("{skill} against {kind}")),
        "and",
    )
}

pub fn structure(rules: &Rules, id: KindId) -> String {
    let kind = &rules[id];
    let known = &rules.known;
    let settings = &rules.settings;
    let mut sentences = Vec::new();
    if kind.is_lair() {
        let monsters =
            listed(kind.monsters.iter().map(|&(monster, _)| plural(rules, monster)), "and");
        sentences.push(format!("This is the lair of {monsters}, and is closed to player units."));
    }
    if kind.shelters > 0 {
        sentences.push(format!(
            "It shelters {} men, adding to their defence {}. Mages study at full speed in it.",
            kind.shelters,
            defence(&kind.defence)
        ));
    }
    if let Some(item) = kind.adds_to {
        let what = if item == known.silver {
            "entertainment".into()
        } else {
            format!("yield of {}", plural(rules, item))
        };
        sentences.push(format!(
            "It adds {}% to the region's {what}, and each further one half as much.",
            settings.economy.trade_structure_percent
        ));
    }
    sentences.extend(kind.road.map(|way| {
        format!(
            "Where a road meets it from the other side, it halves the cost of moving {}.",
            way.name().to_lowercase()
        )
    }));
    sentences.extend(kind.renames.map(|size| format!("Its owner can rename a {}.", size.word())));
    sentences.extend(match id {
        _ if id == known.shaft => Some("From inside it, MOVE IN leads to another level.".into()),
        _ if id == known.fleet => Some("Ships that sail together. Their capacities and crews add up, and the slowest sets the speed.".into()),
        _ if id == known.caravanserai => Some("A quartermaster who owns it can TRANSPORT goods.".into()),
        _ if id == known.black_keep => Some("It stands in the abyss, in a world that has one. Whoever guards its region once it is empty wins the game.".into()),
        _ => None,
    });
    if let Some((skill, level)) = kind.skill {
        let materials = listed(kind.materials.iter().map(|&item| plural(rules, item)), "or");
        sentences.push(format!(
            "Building it takes {} {level} and {} {materials}.",
            rules[skill].label(),
            kind.cost
        ));
    }
    format!("{}: {}", kind.name, sentences.join(" "))
}
