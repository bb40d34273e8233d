//! Items in words. Client programs read the first sentence and the short statements of what an
//! item is, so those keep the usual form.

use super::{Depth, amounts, arms, monsters, plural, structures};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Class, Grant, Item, ItemId, ItemTrait, Mode, Race, Rules, Ship, Skill,
};
use crate::english::{counted, listed};

pub fn item(rules: &Rules, id: ItemId) -> String {
    describe(rules, id, Depth::Full)
}

/// What can be told of an item by those who have never had one.
pub fn item_in_brief(rules: &Rules, id: ItemId) -> String {
    describe(rules, id, Depth::Brief)
}

fn describe(rules: &Rules, id: ItemId, depth: Depth) -> String {
    let item = &rules[id];
    let mut sentences = match &item.ship {
        Some(it) => ship(rules, item, it),
        None => vec![outline(rules, id)],
    };
    sentences.extend(item.race.as_ref().map(|it| race(rules, it)));
    sentences.extend(monsters::describe(rules, id, depth));
    sentences.extend(arms::describe(rules, id, depth));
    sentences.extend(uses(rules, id));
    if depth == Depth::Full {
        sentences.extend(powers(rules, id));
        sentences.extend(making(rules, id));
    }
    sentences.extend(item.traits.iter().filter_map(|it| quirk(rules, item, it)));
    sentences.join(" ")
}

fn outline(rules: &Rules, id: ItemId) -> String {
    let item = &rules[id];
    let mut parts = vec![label(rules, id), format!("weight {}", item.weight)];
    let going = |mode: Mode, going: &str| match item.capacity[mode.index()] {
        0 => None,
        capacity if capacity <= item.weight => Some(format!("can {}", mode.word())),
        capacity => Some(format!("{going} capacity {}", capacity - item.weight)),
    };
    parts.extend(going(Mode::Walk, "walking"));
    parts.extend(item.hitched.map(|(animal, capacity)| {
        let spare = capacity - item.weight;
        format!("walking capacity {spare} when hitched to a {}", rules[animal].name)
    }));
    parts.extend(going(Mode::Ride, "riding"));
    parts.extend(going(Mode::Swim, "swimming"));
    parts.extend(going(Mode::Fly, "flying"));

    let modes = Mode::ALL.iter().filter(|mode| item.capacity[mode.index()] > 0);
    let usual_speed = modes.map(|&mode| rules.speed(mode)).max();
    let speed = Some(item.speed).filter(|&speed| speed > 0).or(usual_speed);
    parts.extend(speed.map(|speed| format!("moves {} per month", counted(speed, "hex"))));
    let price = rules.withdrawal_price(id);
    parts.extend(price.map(|price| format!("costs {price} silver to withdraw")));
    parts.join(", ") + "."
}

/// An illusion is given as `IWOLF`, where orders can name it so.
fn label(rules: &Rules, id: ItemId) -> String {
    let tag = format!("I{}", rules[rules.seeming(id)].abbr);
    match rules.items.find(&tag) == Some(id) {
        true => format!("{} [{tag}]", rules[id].name),
        false => rules[id].counted(1),
    }
}

fn ship(rules: &Rules, item: &Item, ship: &Ship) -> Vec<String> {
    let kind = if item.capacity[Mode::Fly.index()] > 0 { "flying 'ship'" } else { "ship" };
    let capacity = item.capacity.iter().max().unwrap_or(&0);
    let speed = counted(ship.speed, "hex");
    let mut sentences = vec![
        format!("{}.", item.counted(1)),
        format!("This is a {kind} with a capacity of {capacity} and a speed of {speed} per month."),
        format!("This ship requires a total of {} levels of sailing skill to sail.", ship.crew),
    ];
    sentences.extend(structures::shelter("ship", item.gear.shelters, &item.gear.walls));
    sentences.extend(structures::study_room(rules, "ship", ship.mages));
    sentences
}

fn race(rules: &Rules, race: &Race) -> String {
    let best = race.best.iter().map(|&skill| &rules[skill]).filter(|skill| !skill.disabled);
    match listed(best.map(Skill::label), "and") {
        best if best.is_empty() => {
            format!("This race may study all skills to level {}.", race.limit)
        }
        best => format!(
            "This race may study {best} to level {} and all other skills to level {}.",
            race.best_limit, race.limit
        ),
    }
}

/// What it is good for in peace.
fn uses(rules: &Rules, id: ItemId) -> Vec<String> {
    let item = &rules[id];
    let mut sentences = Vec::new();
    let helped = rules.all_items().filter_map(|(_, made)| {
        let (_, bonus) = made.recipe.tool.filter(|&(tool, _)| tool == id)?;
        Some(format!("{} by {bonus}", made.counted(1)))
    });
    let helped = listed(helped, "and");
    if !helped.is_empty() {
        sentences.push(format!("This is a tool. This item increases the production of {helped}."));
    }
    if item.is(Class::Trade) {
        sentences.push("This is a trade good. Some towns sell it, and others pay more.".into());
    }
    if !item.recipe.skills.is_empty() && item.recipe.materials.is_empty() && !item.is(Class::Mount)
    {
        sentences.push("This item is a trade resource.".into());
    }
    if item.is(Class::Food) {
        let value = rules.settings.economy.upkeep_food_value;
        sentences.push(format!("Eaten, it pays {value} silver of upkeep."));
    }
    if id == rules.known.silver {
        sentences.push(format!("This is the currency of {}.", rules.settings.world.world_name));
    }
    sentences
}

fn quirk(rules: &Rules, item: &Item, quirk: ItemTrait) -> Option<String> {
    Some(match quirk {
        ItemTrait::NoMarket => return None,
        ItemTrait::NoTransport => {
            let is_carried = item.ship.is_none() && !item.is_soldier();
            let matters = is_carried && rules.settings.has_quartermasters();
            matters.then_some("Quartermasters cannot transport it.")?.into()
        }
        ItemTrait::NoGiving => "It cannot be given to another unit.".into(),
        ItemTrait::NoStealth => "A unit that has one cannot hide.".into(),
        ItemTrait::NoShaft => "It is too large to go through a shaft.".into(),
        ItemTrait::Upkeep => format!("Its upkeep is {} silver a month.", item.price),
        ItemTrait::SeeksAltar => "That is halved in a month when it comes nearer to an altar, and \
                                  is five times as much when it goes farther away."
            .into(),
        ItemTrait::NoSpoils => "It is never among the spoils of a battle.".into(),
        ItemTrait::MagesOnly => format!("Only {} can use it.", wielders(rules)),
    })
}

fn wielders(rules: &Rules) -> &'static str {
    if rules.has_apprentices() { "a mage or an apprentice" } else { "a mage" }
}

/// What only those who have had one know of it.
fn powers(rules: &Rules, id: ItemId) -> Vec<String> {
    let item = &rules[id];
    let mut sentences = Vec::new();
    if item.monster.is_none() && item.stealth > 0 {
        let bonus = item.stealth;
        sentences.push(format!("A unit with one for each man adds {bonus} to its stealth."));
    }
    if item.monster.is_none() && item.observation > 0 {
        sentences.push(format!("A unit with one adds {} to its observation.", item.observation));
    }
    if let Some(foiled) = item.gear.foils.filter(|&it| !rules[it].disabled) {
        let foiled = plural(rules, foiled);
        sentences.push(format!("One for each man foils thieves and assassins who have {foiled}."));
    }
    if item.gear.heals > 0 {
        let chance = item.gear.heals;
        sentences.push(format!(
            "After a battle is won, one is used up on each casualty, and saves {chance}% of them."
        ));
    }
    if id == rules.known.portal {
        sentences.push("Portal lore needs one at each end.".into());
    }
    for (_, skill) in rules.all_skills() {
        let grants = skill.granted_by.iter().filter(|grant| grant.item == id);
        sentences.extend(grants.map(|grant| lending(rules, skill, grant)));
        if let Some((_, level)) = skill.passive_with.filter(|&(item, _)| item == id) {
            let (skill, who) = (skill.label(), wielders(rules));
            sentences.push(format!("It works as {skill} of level {level} does, for {who}."));
        }
    }
    sentences
}

fn lending(rules: &Rules, skill: &Skill, grant: &Grant) -> String {
    let from = grant.from.iter().map(|&it| &rules[it]).filter(|it| !it.disabled);
    let level = match listed(from.map(|it| &it.name), "or") {
        from if from.is_empty() || grant.most == 1 => "at level 1".into(),
        from => format!("at the best of its levels in {from}, from 1 up to {}", grant.most),
    };
    format!("It lends {} to {}, {level}.", skill.label(), wielders(rules))
}

fn making(rules: &Rules, id: ItemId) -> Option<String> {
    let recipe = &rules[id].recipe;
    let skills = recipe.skills.iter().filter(|&&(skill, _)| !rules[skill].disabled);
    let skills = skills.map(|&(skill, level)| format!("{} {level}", rules[skill].label()));
    let spells = rules.all_skills().filter(|(_, it)| it.makes.iter().any(|made| made.item == id));
    let by = listed(skills.chain(spells.map(|(_, skill)| skill.label())), "or");
    let from = match &recipe.materials[..] {
        [] => String::new(),
        materials if recipe.any_material => {
            let each = materials.iter().map(|&(item, count)| rules[item].counted(count));
            format!(", out of {}", listed(each, "or"))
        }
        materials => format!(", out of {}", amounts(rules, materials)),
    };
    (!by.is_empty()).then(|| format!("It comes of {by}{from}."))
}
