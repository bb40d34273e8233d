//! Healing, the count of the dead, and the spoils.

use std::collections::BTreeMap;

use super::army::Army;
use crate::atlantis::game::{FactionId, Game, Spoils, Stock, Unit, UnitId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, ItemId, Mode, Passive, Rules};
use crate::random::{Dice, Stream, shares};

/// What each level past the first adds to a mage's chance of healing.
const MAGIC_HEALING_PERCENT: i64 = 10;

/// Says whether the winners lost so many that they must stop.
pub fn settle(
    game: &mut Game,
    armies: &mut [Army; 2],
    winner: Option<usize>,
    random: &mut Stream,
    lines: &mut Vec<String>,
) -> bool {
    lines.push("Total Casualties:".into());
    let mut spoils = Stock::default();
    for side in if winner == Some(0) { [1, 0] } else { [0, 1] } {
        let army = &mut armies[side];
        if winner == Some(side) {
            heal(game, army, random, lines);
        }
        let dead = dead_by_unit(army);
        lines.push(format!("{} loses {}.", army.name, army.lost()));
        if !dead.is_empty() {
            let damaged: Vec<_> = dead.keys().map(UnitId::to_string).collect();
            lines.push(format!("Damaged units: {}.", damaged.join(", ")));
        }
        for (id, dead) in dead {
            spoils.extend(bury(game, id, &dead, winner == Some(1 - side), random).iter());
        }
    }
    let Some(winners) = winner.map(|side| &armies[side]) else { return true };
    let listed: Vec<_> =
        spoils.iter().map(|(item, count)| game.rules[item].counted(count)).collect();
    lines.push(String::new());
    lines.push(format!(
        "Spoils: {}.",
        if listed.is_empty() { "none".into() } else { listed.join(", ") }
    ));
    share_out(game, &survivors(winners), &spoils);
    winners.lost() * 100 >= winners.size() * game.rules.settings.battle.winner_halt_percent
        && winners.lost() > 0
}

/// Each unit's men who are still standing.
fn survivors(army: &Army) -> BTreeMap<UnitId, i64> {
    let mut men = BTreeMap::new();
    for squad in
        army.alive().map(|soldier| army.squad_of(soldier)).filter(|squad| squad.nature.is_none())
    {
        *men.entry(squad.unit).or_default() += 1;
    }
    men
}

fn dead_by_unit(army: &Army) -> BTreeMap<UnitId, Stock> {
    let mut by_squad = vec![0; army.squads.len()];
    army.soldiers.iter().filter(|it| it.hits <= 0).for_each(|it| by_squad[it.squad as usize] += 1);
    let mut dead = BTreeMap::<_, Stock>::new();
    for (squad, count) in army.squads.iter().zip(by_squad).filter(|&(_, count)| count > 0) {
        dead.entry(squad.unit).or_default().add(squad.kind, count);
    }
    dead
}

/// Each fallen man is tended once at most.
fn heal(game: &mut Game, army: &mut Army, random: &mut Stream, lines: &mut Vec<String>) {
    let rules = game.rules.clone();
    let is_fallen =
        |&soldier: &u32| !army.is_alive(soldier) && army.squad_of(soldier).nature.is_none();
    let mut fallen: Vec<_> = (0..army.size() as u32).filter(is_fallen).collect();
    for (id, men) in survivors(army) {
        let unit = &mut game[id];
        let settings = &rules.settings;
        let left = fallen.len() as i64;
        let (tries, chance) = match unit.passive(Passive::Healing, &rules) {
            Some((spell, level)) => (
                spell.strength(level),
                settings.battle.heal_percent + MAGIC_HEALING_PERCENT * (level - 1),
            ),
            None => {
                let could =
                    men * unit.level(rules.known.healing, &rules) * settings.battle.heals_per_level;
                (unit.items.take(rules.known.herb, could.min(left)), settings.battle.heal_percent)
            }
        };
        let mut saved = 0;
        for _ in 0..tries.min(left) {
            if let Some(soldier) = random.take_any(&mut fallen).filter(|_| random.percent(chance)) {
                army.revive(soldier);
                saved += 1;
            }
        }
        lines.extend((tries.min(left) > 0).then(|| format!("{} heals {saved}.", game.label(id))));
    }
}

/// Takes the dead out of a unit, and gives what they leave as spoils.
fn bury(game: &mut Game, id: UnitId, dead: &Stock, has_lost: bool, random: &mut Stream) -> Stock {
    let rules = game.rules.clone();
    let unit = &mut game[id];
    let percent = rules.settings.battle.spoils_percent;
    let men = unit.men(&rules);
    dead.iter().for_each(|(kind, count)| unit.items.add(kind, -count));
    let fallen = men - unit.men(&rules);
    let mut spoils = Stock::default();
    // Winners keep the goods of their dead, as long as one man is left to carry them.
    if fallen > 0 && (has_lost || fallen == men) {
        for (item, count) in
            unit.items.iter().filter(|&(item, _)| !rules[item].is_soldier()).collect::<Vec<_>>()
        {
            let lost = unit.items.take(item, random.round(count * fallen, men));
            spoils.add(item, if has_lost { random.round(lost * percent, 100) } else { lost });
        }
    }
    if has_lost && unit.faction == FactionId::MONSTERS && !unit.is_runaway {
        dead.iter().for_each(|(kind, count)| hoard(&rules, kind, count, random, &mut spoils));
    }
    spoils
}

/// Wild monsters leave their silver, and items of their class worth a share of it.
fn hoard(rules: &Rules, kind: ItemId, count: i64, random: &mut Stream, spoils: &mut Stock) {
    let Some(monster) = &rules[kind].monster else { return };
    let silver = monster.silver * count;
    spoils.add(rules.known.silver, silver);
    let fits = rules.all_items().filter(|&(id, item)| {
        monster.spoils.is_some_and(|class| item.is(class))
            && !item.is(Class::Special)
            && id != rules.known.silver
    });
    let fits: Vec<_> =
        fits.filter(|(_, it)| !it.is_soldier() && it.ship.is_none()).map(|(id, _)| id).collect();
    if let Some(item) = random.pick(&fits) {
        spoils.add(
            item,
            random.round(
                silver * rules.settings.battle.spoils_percent,
                100 * rules[item].price.max(1),
            ),
        );
    }
}

/// By head, as far as each unit's `SPOILS` allows. What no one will carry is left.
fn share_out(game: &mut Game, survivors: &BTreeMap<UnitId, i64>, spoils: &Stock) {
    let rules = game.rules.clone();
    let takers: Vec<_> =
        survivors.iter().filter(|&(&id, _)| game[id].faction.is_player()).collect();
    for (item, mut left) in spoils.iter() {
        for is_by_head in [true, false] {
            let room: Vec<_> = takers
                .iter()
                .map(|&(&id, _)| room(game, &game[id], item, &rules).min(left))
                .collect();
            let heads = takers
                .iter()
                .zip(&room)
                .map(|(&(_, men), &room)| if room > 0 { men * left } else { 0 });
            let asked = if is_by_head { heads.collect() } else { room.clone() };
            for ((&(&id, _), share), room) in takers.iter().zip(shares(left, &asked)).zip(room) {
                game[id].items.add(item, share.min(room));
                left -= share.min(room);
            }
        }
    }
}

/// How many of an item a unit is willing to pick up.
fn room(game: &Game, unit: &Unit, item: ItemId, rules: &Rules) -> i64 {
    let spare = |mode: Mode| {
        (
            unit.capacity(rules)[mode.index()] - unit.weight(rules),
            rules[item].weight - rules[item].capacity[mode.index()],
        )
    };
    let (spare, burden) = match unit.spoils {
        Spoils::All => (0, 0),
        Spoils::None => (0, rules[item].weight),
        Spoils::Walk => spare(Mode::Walk),
        Spoils::Ride => spare(Mode::Ride),
        Spoils::Fly => spare(Mode::Fly),
        Spoils::Swim => spare(Mode::Swim),
        Spoils::Sail => match game.structure_around(unit).filter(|it| it.is_fleet()) {
            Some(fleet) => {
                // Each unit aboard takes from an equal part of the hold that is free.
                let aboard = game.occupants(unit.region, fleet.number).count() as i64;
                let free = fleet.fleet(rules).capacity - game.load(unit.region, fleet.number);
                (free / aboard.max(1), rules[item].weight)
            }
            None => spare(Mode::Walk),
        },
    };
    if burden <= 0 { i64::MAX } else { spare.max(0) / burden }
}
