//! Regions that develop. The figures are those that the C++ engine gives for the same state.

use super::super::scenario::{HOME, Scenario};
use super::yields;
use crate::atlantis::game::{Development, Drift, FactionId, Market, Region, Town, UNLIMITED};
use crate::atlantis::game::{found_start_city, found_town, settle};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Class, Rules, TownSize};
use crate::atlantis::testing;
use crate::random::Seed;

/// Undoes the scenario's round figures.
const STANDARD: [&str; 9] = [
    "RURAL_PEOPLE=3000",
    "RURAL_WORK_FRACTION=0",
    "ENTERTAIN_FRACTION=20",
    "ENTERTAIN_WAGE=1",
    "ROAD_WAGE=0",
    "PILLAGE_MONTHS=0",
    "CITY_PEOPLE=16000",
    "TOWN_GROWTH=0",
    "CITY_GUARD=0",
];
const GROWING: [&str; 3] = ["REGIONS_ECONOMY=1", "TOWN_PEOPLE=2500", "CITY_PEOPLE=8000"];

/// Home has 1000 peasants, 110 points and 30 grain.
fn scenario(changes: &[&str], units: &[&str]) -> Scenario {
    let mut scenario = Scenario::with(&[&STANDARD, changes].concat(), units);
    develop(scenario.region(HOME), 110);
    yields(&mut scenario, "GRAI", 30);
    scenario
}

fn develop(region: &mut Region, level: i64) {
    let development = Development { level, peak: level, room: 1500, core: 500, appraisal: None };
    region.development = Some(Box::new(development));
    region.wage = 0;
}

fn town(people: i64) -> Option<Town> {
    Some(Town { room: 6000, ..Town::new("Ham", people) })
}

/// A town of 3000 that wants grain and iron and sells swords: 40 of each, at 100.
fn market_town(changes: &[&str]) -> Scenario {
    let mut scenario = scenario(changes, &["3: 1 LEAD 9000 SILV 999 GRAI"]);
    let drift = Some(Drift { price: 100, people: [2000, 6000], amounts: [20, 60] });
    let [grain, iron, swords] = ["GRAI", "IRON", "SWOR"].map(|it| Market {
        drift,
        ..Market::steady(scenario.game.rules.item(it).unwrap(), 40, 100)
    });
    let home = scenario.region(HOME);
    home.town = town(3000);
    home.wanted = vec![grain, iron];
    home.for_sale = vec![swords];
    scenario
}

/// People, tax, wage, most wages and entertainment.
fn figures(scenario: &Scenario) -> [i64; 5] {
    let it = scenario.game.economy(scenario.at(HOME));
    [it.people, it.tax, it.wage, it.most_wages, it.entertainment]
}

fn level(scenario: &mut Scenario) -> i64 {
    scenario.region(HOME).development.as_ref().unwrap().level
}

#[test]
fn development_gives_the_wage_and_the_country_pays_workers_more_than_its_share() {
    let mut scenario = scenario(&[], &["3: 1 VIKI"]);
    assert_eq!(figures(scenario.ok("")), [1000, 860, 143, 764, 34]);
    scenario.tells(3, "40 vikings [VIKI] at $57, 8 leaders [LEAD] at $114.");
}

#[test]
fn a_structure_helps_from_the_month_after_it_is_finished() {
    let mut scenario = scenario(&[], &["3: 50 VIKI farm=30"]);
    scenario.ok("");
    for kind in ["farm", "farm", "inn"] {
        scenario.build(HOME, kind);
    }
    assert_eq!(scenario.ok("11: produce grain").has(11, "GRAI"), 30);
    scenario.tells(3, "Entertainment available: $42.").tells(3, "Products: 40 grain [GRAI].");
}

#[test]
fn a_road_to_richer_towns_raises_the_wage() {
    let mut scenario = scenario(&[], &[]);
    for y in [10, 12, 14] {
        develop(scenario.region((4, y)), 125);
        scenario.region((4, y)).town = town(1000);
        scenario.build((4, y - 2), "road-s");
        scenario.build((4, y), "road-n");
    }
    assert_eq!(figures(scenario.ok("")), [1000, 1060, 153, 941, 41]);
}

#[test]
fn a_spell_on_the_land_lasts_for_one_month() {
    let mut scenario = scenario(&[], &["3: 1 VIKI"]);
    scenario.ok("").region(HOME).activity.earth_lore = 2;
    assert_eq!(figures(scenario.ok("")), [1000, 1160, 158, 1030, 44]);
    scenario.tells(3, "Products: 32 grain [GRAI].");
    assert_eq!(figures(scenario.ok("")), [1000, 860, 143, 764, 34]);
}

#[test]
fn development_makes_a_town_of_fewer_people() {
    let size = |level| {
        let mut scenario = scenario(&[], &[]);
        develop(scenario.region(HOME), level);
        scenario.region(HOME).town = town(4900);
        (figures(scenario.ok("")), scenario.game.town_size(scenario.at(HOME)).unwrap())
    };
    assert_eq!(size(110), ([5900, 5192, 144, 1730, 318], TownSize::Village));
    assert_eq!(size(130), ([5900, 6726, 157, 2242, 395], TownSize::Town));
}

#[test]
fn prices_move_a_fifth_of_the_way_to_what_trade_calls_for() {
    let mut scenario = market_town(&[]);
    for [grain, iron, sword] in [[102, 110, 105], [104, 118, 109]] {
        scenario.ok("11: sell 30 grain, buy 20 swords");
        scenario.tells(3, &format!("40 grain [GRAI] at ${grain}, 40 iron [IRON] at ${iron}."));
        scenario.tells(3, &format!("For Sale: 40 swords [SWOR] at ${sword}, 160 vikings"));
    }
}

#[test]
fn people_grow_with_the_harvest_and_markets_with_the_people() {
    let mut farms = scenario(&GROWING, &["3: 30 VIKI farm=30"]);
    assert_eq!(figures(farms.ok("11: produce grain"))[0], 1057);

    let mut town = market_town(&GROWING);
    town.ok("11: sell 30 grain, buy 20 swords");
    town.tells(3, "Ham [town], 4374 peasants (vikings), $3849.").tells(3, "43 iron [IRON] at $110");
}

#[test]
fn pillage_takes_a_third_of_the_development_which_comes_back_and_no_more() {
    let mut scenario = scenario(&[], &["3: 9 VIKI comb=30", "4: 1 VIKI comb=30"]);
    assert_eq!(scenario.ok("11: pillage | 12: tax").silver([11, 12]), [1720, 0]);
    scenario.tells(4, "Unit (11) pillages plain (4,8) in Lea.");
    assert!((74..=77).contains(&level(&mut scenario)));

    let levels = [(); 60].map(|()| level(scenario.ok("")));
    assert!(levels.is_sorted() && levels[3] < 100 && levels[59] == 110, "{levels:?}");
}

#[test]
fn much_manufacture_develops_a_region() {
    let mut scenario =
        scenario(&[], &["3: 49 VIKI 49 IRON weap=30", "3: 100 VIKI 100 IRON weap=30"]);
    assert_eq!(level(scenario.ok("11: produce sword")), 110, "1 x 37 is under 110");
    assert_eq!(level(scenario.ok("12: produce sword")), 113, "4 x 71 is over twice 110");
}

#[test]
fn a_start_city_that_loses_its_guards_trades_as_other_cities_do() {
    let mut scenario = scenario(&["START_CITY_GUARD=10"], &[]);
    let home = scenario.at(HOME);
    let sword = scenario.game.rules.known.sword;
    scenario.region(HOME).town = Some(Town { is_haven: true, ..town(25_000).unwrap() });
    scenario.region(HOME).for_sale = vec![Market::steady(sword, UNLIMITED, 150)];
    scenario.game.raise_guards(home, 100);
    assert!(scenario.ok("").game.for_sale(home).iter().all(|it| it.amount == UNLIMITED));

    let guards = scenario.game.units_in(home).filter(|(_, it)| it.faction == FactionId::GUARDS);
    let guards: Vec<_> = guards.map(|(id, _)| id).collect();
    scenario.game.remove_units(&guards);
    assert!(scenario.ok("").game.for_sale(home).iter().all(|it| it.amount != UNLIMITED));
    assert!(scenario.game.wanted(home).len() >= 3);
}

fn new_plains(rules: &Rules) -> Vec<Region> {
    let random = &mut Seed(1).stream("plains");
    let terrain = rules.terrains.find("plain").unwrap();
    let mut regions = vec![Region { terrain, race: rules.item("NOMA"), ..Region::default() }; 200];
    regions.iter_mut().for_each(|region| settle(region, rules, random));
    regions
}

#[test]
fn a_new_plain_has_about_2200_people_and_a_wage_from_14() {
    let regions = new_plains(&testing::rules(&[]));
    let mean = regions.iter().map(Region::people).sum::<i64>() / 200;
    assert!((2100..2230).contains(&mean), "65% of five sixths of 4005 is 2169, not {mean}");
    assert!(regions.iter().all(|region| (140..=155).contains(&region.own_wage())));
}

#[test]
fn a_new_town_has_its_size_under_any_settings_and_never_buys_what_it_sells() {
    let odd: [&[&str]; 5] = [
        &[],
        &["VARIABLE_ECONOMY=0"],
        &["TOWN_PEOPLE=20", "CITY_PEOPLE=30", "VILLAGE_PEOPLE=7", "WANTED_PERCENT=1"],
        &["TOWN_PEOPLE=900000", "CITY_PEOPLE=1000000", "BASE_WAGE=1000", "TOWN_DEMAND=1000000"],
        &["POPULATION_PERCENT=10000", "terrains.plain.people=100000"],
    ];
    let random = &mut Seed(1).stream("towns");
    for changes in odd {
        let rules = &testing::rules(changes);
        for (mut region, &size) in new_plains(rules).into_iter().zip(TownSize::ALL.iter().cycle()) {
            found_town(&mut region, "Ham".into(), size, rules, random);
            assert_eq!(region.town.as_ref().unwrap().size(rules), size, "{changes:?}");
            assert!(region.has_sound_economy(rules), "{changes:?}");
            let food = region.wanted.iter().filter(|it| rules[it.item].is(Class::Food));
            assert_eq!(food.count(), 3);
            let is_sold = |it: &Market| region.for_sale.iter().any(|sold| sold.item == it.item);
            assert!(!region.wanted.iter().any(is_sold));

            found_start_city(&mut region, "Ham".into(), rules, random);
            assert!(region.is_start_city(rules) && region.has_sound_economy(rules));
        }
    }
}

#[test]
fn the_settings_of_a_steady_economy_tell_on_one_that_develops() {
    let mut slow = scenario(&["PILLAGE_MONTHS=2"], &["3: 9 VIKI comb=30"]);
    let taxes = ["11: pillage", "", ""].map(|orders| figures(slow.ok(orders))[1]);
    assert_eq!(taxes, [0, 440, 860]);

    assert_eq!(figures(&scenario(&["RURAL_WORK_FRACTION=10"], &[]))[3], 1430);
    let mut growing = market_town(&["TOWN_GROWTH=800"]);
    assert_eq!(figures(growing.ok("11: sell 30 grain"))[0], 4000 + 800 * 30 / 80);
}
