//! Town guards and monsters.

use std::collections::BTreeSet;

use super::fighters;
use crate::atlantis::game::{FactionId, Flag, Town, Unit};
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};
use crate::random::Seed;

fn with_town(changes: &[&str], units: &[&str], town: Town) -> Scenario {
    let mut scenario = Scenario::with(changes, units);
    scenario.region(HOME).town = Some(town);
    scenario.game.raise_guards(scenario.at(HOME), 100);
    scenario
}

fn of(scenario: &Scenario, faction: FactionId) -> Vec<&Unit> {
    scenario.game.units_of(faction).map(|(_, unit)| unit).collect()
}

#[test]
fn town_guards_defend_anyone_and_grow_back_by_tenths_where_no_one_guards() {
    let units = ["3: 900 LEAD 900 XXXX comb=450", "4: 1 VIKI"];
    let mut scenario = with_town(&["GUARD_RETURN_PERCENT=100"], &units, Town::new("Ham", 6000));
    scenario
        .ok("11: attack 12, guard 1")
        .tells(3, "City Guard (13), 80 leaders [LEAD], 80 swords [SWOR], combat 2.");
    assert_eq!(fighters(&scenario), "11 against 12 13");
    assert!(of(scenario.ok(""), FactionId::GUARDS).is_empty());

    scenario.ok("11: guard 0").tells(3, "8 leaders [LEAD], 8 swords");
    scenario.ok("").tells(3, "on guard, The Guardsmen (1), 16 leaders [LEAD], 16 swords");
    let silver = scenario.game.rules.known.silver;
    assert_eq!(of(&scenario, FactionId::GUARDS)[0].items.count(silver), 16 * 10);
}

#[test]
fn a_start_city_has_a_mage_and_guards_who_see_through_any_stealth() {
    let units = ["3: 1 LEAD 1 RING stea=450", "4: 1 VIKI 10 SILV"];
    let town = Town { is_haven: true, ..Town::new("Ham", 24000) };
    let mut scenario = with_town(&["START_CITY_GUARD=5"], &units, town);
    scenario.ok("11: steal 12 silver").tells(3, "is caught attempting to steal");
    assert_eq!(scenario.unit(13).observation(&scenario.game.rules), 10);
    scenario
        .ok("11: attack 12")
        .tells(3, "5 leaders [LEAD], 5 swords [SWOR], 5 plate armor [PARM], combat 3, tactics 4.")
        .tells(3, "City Mage (14), behind, leader [LEAD], tactics 4.");
}

#[test]
fn monsters_attack_more_often_where_there_are_more_men() {
    let attacks = |men: &str| {
        let scenario = Scenario::with(&["MAX_ROUNDS=1"], &[men, "2: 1 ROC"]);
        let attacks = (0..150).filter(|&seed| {
            let copy = Scenario { game: scenario.game.clone(), news: Default::default() };
            !copy.seeded(seed).ok("").news.battles.is_empty()
        });
        attacks.count()
    };
    assert!((8..=33).contains(&attacks("3: 1 VIKI")), "40 in 299, of 150");
    assert!((42..=78).contains(&attacks("3: 200 VIKI")), "40 in 100, of 150");
}

#[test]
fn monsters_stray_one_hex_from_their_haunts_at_the_most() {
    let mut scenario = Scenario::new(&["2: 1 WOLF"; 30]);
    scenario.terrain(HOME, "forest").terrain((4, 6), "ocean");
    let mut visited = BTreeSet::new();
    for _ in 0..4 {
        scenario.ok("");
        visited.extend((11..=40).map(|unit| scenario.place(unit)));
    }
    assert_eq!(visited, [HOME, (3, 7), (3, 9), (4, 10), (5, 7), (5, 9)].into());
}

#[test]
fn a_district_fills_up_to_its_room_and_not_where_anyone_guards() {
    let changes = ["WMON_REGROWTH=100", "WMON_MOVE_PERCENT=0", "WMON_CAUTION=100000"];
    let mut scenario = Scenario::with(&changes, &["3: 1 VIKI comb=30 guard"]);
    let mut rules = (*scenario.game.rules).clone();
    rules.settings.inhabitants.wmon_frequency = 1000;
    scenario.game.rules = rules.into();
    for _ in 0..2 {
        // Each plain has room for one group now.
        assert_eq!(of(scenario.ok(""), FactionId::MONSTERS).len(), 255);
        assert_eq!(scenario.region(HOME).units.len(), 1);
    }
}

#[test]
fn a_lair_holds_its_terrains_monster_or_a_whole_court() {
    let dwellers = |terrain: &str, lair: &str| {
        let mut scenario = Scenario::new(&[]);
        let kind = scenario.terrain(HOME, terrain).build(HOME, lair).kind;
        scenario.game.fill_lair(scenario.at(HOME), 1, kind, &mut Seed(1).stream("lair"));
        let named = of(&scenario, FactionId::MONSTERS).into_iter().map(|unit| {
            format!("{}{}", unit.name, if unit.is(Flag::Behind) { " behind" } else { "" })
        });
        named.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(dwellers("mountain", "lair"), "Giant Birds");
    assert_eq!(dwellers("mountain", "ruin"), "Family of Ogres");
    assert_eq!(dwellers("plain", "crypt"), "Undead");
    assert_eq!(dwellers("plain", "magicians-tower"), "Evil Mages behind, Evil Warriors");
}

#[test]
fn an_empty_lair_refills_unless_someone_guards() {
    let mut scenario = Scenario::with(&["LAIR_FREQUENCY=100"], &["3: 1 VIKI comb=30 guard"]);
    scenario.build(HOME, "cave");
    scenario.build((8, 8), "cave");
    scenario.ok("").ok("");
    let homes: Vec<_> = of(&scenario, FactionId::MONSTERS).iter().map(|it| it.region).collect();
    assert_eq!(homes, [scenario.at((8, 8))]);
}
