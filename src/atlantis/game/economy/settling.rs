//! Draws the people and products of a new region, and the people of a new town.

use super::Development;
use crate::atlantis::game::{Region, Stock, Town};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Rules, TownSize};
use crate::random::{Dice, Stream};

/// The steps in which a new town is brought to its size, before it is simply given enough people.
const MOST_STEPS: usize = 200;
/// A region that develops has room for up to so many times its terrain's people, or for this many.
const ROOM_PER_PERSON: i64 = 5;
const LEAST_ROOM: i64 = 100;
/// How much of that room its first peasants fill.
const LEAST_PERCENT_FULL: i64 = 60;
/// It starts with fewer than so many points beyond those that its terrain's wage takes.
const DEVELOPMENT_SPREAD: i64 = 25;

/// Draws the people, wage and products of a region that has its terrain and its race.
pub fn settle(region: &mut Region, rules: &Rules, random: &mut Stream) {
    let terrain = &rules[region.terrain];
    let is_variable = rules.settings.economy.variable_economy;
    region.products = Stock::default();
    region.peasants = 0;
    region.wage = 0;
    region.development = is_variable.then(Box::default);
    region.race.take_if(|_| terrain.people == 0);
    let amount =
        |usual, random: &mut Stream| if is_variable { usual } else { around(usual, random) };

    if region.race.is_some() {
        region.people_anew(rules, random);
        let crops = rules.known.crops.into_iter().filter(|&crop| !rules[crop].disabled);
        if let Some(crop) = random.pick(&crops.collect::<Vec<_>>()) {
            region.products.add(crop, amount(terrain.economy, random));
        }
    }
    for &(product, [chance, usual]) in &terrain.products {
        if random.percent(chance) {
            region.products.add(product, amount(usual, random));
        }
    }
    region.rank_town(rules);
}

impl Region {
    /// Draws the peasants and the wage of a region that has its race.
    pub fn people_anew(&mut self, rules: &Rules, random: &mut Stream) {
        let settings = &rules.settings.economy;
        let terrain = &rules[self.terrain];
        let wage = settings.base_wage + terrain.wage;
        let Some(development) = &mut self.development else {
            self.peasants = around(terrain.people * settings.population_percent / 100, random);
            self.wage = (10 * wage + random.below(11) - 5).max(0);
            return;
        };

        let most = (ROOM_PER_PERSON * (terrain.people + 1)).max(LEAST_ROOM);
        let most = most * settings.population_percent / 100;
        let mut room = most * 2 / 3 + random.below(most / 3);
        let home = self.race.and_then(|race| rules[race].race.as_ref()?.home);
        if home == Some(self.terrain) {
            room += room / 8;
        }

        let level = Development::needed_for(wage) + random.below(DEVELOPMENT_SPREAD);
        **development = Development { level, peak: level, room, core: room / 3, appraisal: None };
        let percent_full = LEAST_PERCENT_FULL + random.below(6) + random.below(6);
        self.peasants = (room * percent_full / 100).max(1);
    }

    /// Changes a new town's room and its region's development, and fills two thirds of the room.
    fn resize_town(&mut self, room: i64, points: i64, rules: &Rules) {
        if let (Some(town), Some(development)) = (&mut self.town, &mut self.development) {
            town.room = (town.room + room).min(Self::MOST_PEOPLE);
            town.people = (town.room * 2 / 3).max(1);
            development.level = (development.level + points).clamp(0, Development::MOST);
            development.peak = development.level;
            development.appraisal = None;
        }
        self.rank_town(rules);
    }
}

/// Gives a settled region a town, with all the markets that it will open as it grows.
pub fn found_town(
    region: &mut Region,
    name: String,
    size: TownSize,
    rules: &Rules,
    random: &mut Stream,
) {
    let settings = &rules.settings.economy;
    region.town = Some(Town::new(name, 0));
    let is_drawn = size != TownSize::Village || settings.village_people == 0;
    if region.development.is_some() {
        develop_town(region, size, rules, random);
    }
    let is_developed = is_drawn && region.development.is_some();
    if let Some(town) = region.town.as_mut().filter(|it| !is_developed || it.size(rules) != size) {
        town.people = people_for(size, town, rules, random);
        town.room = if town.standing.is_some() { town.people * 3 / 2 } else { 0 };
    }
    region.open_town_markets(rules, random);
}

/// Makes a settled region a haven, whose markets have no limit while its first guards live.
pub fn found_start_city(region: &mut Region, name: String, rules: &Rules, random: &mut Stream) {
    let settings = &rules.settings.economy;
    found_town(region, name, TownSize::City, rules, random);
    let Some(town) = &mut region.town else { return };
    town.is_haven = true;
    if region.development.is_some() {
        town.room = settings.full_city() * 5 / 4;
        town.people = town.room + random.below(300);
    } else {
        town.people = 2 * settings.city_people;
    }
}

/// A number in the lower half of those that make a town of this size.
fn people_for(size: TownSize, town: &Town, rules: &Rules, random: &mut Stream) -> i64 {
    let settings = &rules.settings.economy;
    let steps = [0, settings.town_people, settings.city_people, 2 * settings.city_people];
    let mut steps = steps.map(|step| town.people_needed(step));
    steps[0] = settings.village_people.max(1);
    let least = steps[size.index()];
    least + random.below((steps[size.index() + 1] - least) / 2)
}

/// Starts from what the land would support, and grows or shrinks by chance toward `size`.
fn develop_town(region: &mut Region, size: TownSize, rules: &Rules, random: &mut Stream) {
    /// The most points of development that a step up adds, and that a step down takes.
    const POINTS_UP: i64 = 14;
    const POINTS_DOWN: i64 = 9;

    let full = rules.settings.economy.full_city();
    let rank = size.index() as i64;
    let drawn = random.below((rank - 1).pow(2) * full / 12) + rank.pow(2) * full / 12;
    region.resize_town(supported_room(region, rules) + drawn, 6 * rank + 2, rules);

    for _ in 0..MOST_STEPS {
        let Some(town) = region.town.as_ref().filter(|town| town.size(rules) != size) else {
            break;
        };
        let step = random.below(full / 3) + random.below(full / 3);
        let (room, points) = match town.size(rules) < size {
            true => (halved_to(step, full - town.people), random.below(POINTS_UP + 1)),
            false => (-halved_to(step, town.people), -random.below(POINTS_DOWN + 1)),
        };
        region.resize_town(room, points, rules);
    }
}

/// The room that a town has from its land alone. It rises from the least with the land's standing.
fn supported_room(region: &Region, rules: &Rules) -> i64 {
    /// What any town has at the lowest standing, and what it gains at the highest.
    const BARE_ROOM: i64 = 58;
    const PRIME_ROOM: i64 = 800;

    let land = region.development.as_ref().map_or(0, |it| it.room);
    let least = BARE_ROOM + land / 4;
    let most_gained = land + least + PRIME_ROOM + rules.settings.economy.full_city() / 2;
    least + most_gained * region.standing(rules).unwrap_or(0) / 100
}

fn halved_to(mut step: i64, most: i64) -> i64 {
    while step > most.max(0) {
        step /= 2;
    }
    step
}

/// Within a quarter of `usual`, and at least 1.
pub(super) fn around(usual: i64, random: &mut Stream) -> i64 {
    (usual - usual / 4 + random.below(usual / 4 * 2 + 1)).max(1)
}
