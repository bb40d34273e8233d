//! The last of a camp's business: sharing out goods and silver, and joining up small units.

use super::band::{Band, Role, Task};
use super::camp::Camp;
use super::state::FactionState;
use super::{arming, quarters};
use crate::atlantis::game::Flag;
use crate::atlantis::orders::{Gait, Target};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{ItemId, Mode, Rules};

pub fn pack(state: &FactionState, camps: &mut [Camp]) {
    for camp in camps {
        let is_calm = camp.target.is_none() && !camp.is_afloat && state.is_safe(camp);
        camp.bands.iter_mut().for_each(|band| shed(band, state.rules));
        if is_calm {
            arming::load_porters(camp);
            join_up(camp);
        }
        quarters::assign(camp);
        bequeath(camp);
        share_silver(camp);
    }
}

/// A unit that is to walk leaves what it cannot carry, the cheapest for its weight first.
fn shed(band: &mut Band, rules: &Rules) {
    if !matches!(&band.task, Task::Travel(route) if route.gait != Gait::Sail) {
        return;
    }
    let burden = |item: ItemId| arming::burden(item, rules);
    let mut goods: Vec<_> = band.unit.items.iter().filter(|it| burden(it.0) > 0).collect();
    goods.sort_by_key(|&(item, _)| rules[item].price / burden(item));
    for (item, _) in goods.into_iter().filter(|it| rules[it.0].race.is_none()) {
        let excess = band.unit.weight(rules) - band.unit.capacity(rules)[Mode::Walk.index()];
        if excess > 0 {
            band.leave_behind(item, (excess + burden(item) - 1) / burden(item));
        }
    }
    if band.unit.mode(rules).is_none() {
        band.task = Task::Work;
        band.purse = 0;
    }
}

/// Soldiers of one level who are to do the same become one unit.
fn join_up(camp: &mut Camp) {
    let rules = camp.rules;
    let combat = camp.rules.known.combat;
    let is_plain = |band: &Band| {
        band.role == Role::Soldier
            && band.unit.men(rules) > 0
            && !band.is_new()
            && !band.unit.is_leader(rules)
            && band.unit.level(combat, rules) > 0
            && band.unit.soldiers(rules) == band.unit.men(rules)
            && band.lines.iter().all(|line| line == "TAX")
            && band.left_behind.is_empty()
            && band.unit.skills.iter().all(|it| it.0 == combat || it.0 == rules.known.riding)
    };
    for from in 1..camp.bands.len() {
        let band = &camp.bands[from];
        let is_alike = |other: &Band| {
            let level = band.unit.level(combat, rules);
            is_plain(other) && other.task == band.task && other.unit.level(combat, rules) == level
        };
        let to = is_plain(band).then(|| camp.bands[..from].iter().position(is_alike)).flatten();
        let Some(to) = to else { continue };
        // The guard must not dissolve.
        let is_guard =
            band.stays() && band.unit.is(Flag::Guard) && !camp.bands[to].unit.is(Flag::Guard);
        let (from, to) = if is_guard { (to, from) } else { (from, to) };
        if has_dealings(camp, &camp.bands[from]) {
            continue;
        }
        let name = camp.bands[to].name;
        let band = &mut camp.bands[from];
        let items = std::mem::take(&mut band.unit.items);
        let purse = std::mem::take(&mut band.purse);
        band.task = Task::Join(name);
        band.lines = Vec::new();
        camp.bands[to].unit.items.extend(items.iter());
        camp.bands[to].purse += purse;
    }
}

/// Whether another unit gives to a band or takes from it, so that it must not be emptied first.
fn has_dealings(camp: &Camp, band: &Band) -> bool {
    let dealings = ["GIVE", "TAKE FROM"].map(|verb| format!("{verb} {} ", band.name));
    let mut lines = camp.bands.iter().flat_map(|it| &it.lines);
    lines.any(|line| dealings.iter().any(|it| line.starts_with(it)))
}

/// What travellers leave goes to one who stays. So do the goods of a unit with no men left, which
/// would fall to any other, and might overload a traveller.
fn bequeath(camp: &mut Camp) {
    let rules = camp.rules;
    let keeper = camp.keeper().filter(|_| !camp.is_afloat);
    let heir = keeper.map_or(Target::NOBODY, |index| camp.bands[index].name);
    for index in 0..camp.bands.len() {
        let band = &camp.bands[index];
        let is_empty = band.unit.men(rules) == 0 && !matches!(band.task, Task::Join(_));
        let is_drawn_on = is_empty && has_dealings(camp, band);
        let band = &mut camp.bands[index];
        for (item, count) in band.left_behind.iter().filter(|_| band.name != heir) {
            // Creatures follow no one else.
            let heir = if rules[item].is_soldier() { Target::NOBODY } else { heir };
            band.lines.push(format!("GIVE {heir} {count} {}", rules[item].abbr));
        }
        if is_empty {
            band.lines
                .retain(|line| ["GIVE", "TAKE", "ATTACK"].iter().any(|it| line.starts_with(it)));
            band.task = if is_drawn_on { Task::Work } else { Task::Join(heir) };
        }
    }
}

/// Those who stay share their silver, so it need only be moved to and from those who leave.
fn share_silver(camp: &mut Camp) {
    let rules = camp.rules;
    camp.bands[0].silver += camp.claim;
    let fare = |band: &Band| band.purse + if band.is_hired { price_of(band, camp) } else { 0 };
    let balance = |band: &Band| band.silver - if band.stays() { 0 } else { fare(band) };
    let mut balances: Vec<_> = camp.bands.iter().map(balance).collect();
    let mut givers: Vec<_> = (0..balances.len()).collect();
    givers.sort_by_key(|&index| camp.bands[index].stays());
    let keeper = camp.keeper();
    for from in givers {
        let owed = (0..balances.len()).filter(|&to| balances[to] < 0).map(|to| (to, -balances[to]));
        let rest = keeper.filter(|_| !camp.bands[from].stays()).map(|to| (to, i64::MAX));
        for (to, wanted) in owed.chain(rest).collect::<Vec<_>>() {
            let silver = wanted.min(balances[from]);
            if silver > 0 {
                let line = format!(
                    "GIVE {} {silver} {}",
                    camp.bands[to].name, rules[rules.known.silver].abbr
                );
                camp.bands[from].lines.push(line);
                balances[from] -= silver;
                balances[to] += if balances[to] < 0 { silver } else { 0 };
            }
        }
    }
}

fn price_of(band: &Band, camp: &Camp) -> i64 {
    let count = |abbr: &str| camp.rules.item(abbr).map_or(0, |item| band.unit.items.count(item));
    camp.region.for_sale.iter().map(|offer| offer.price * count(&offer.label.abbr)).sum()
}
