//! One behaviour at a time, on a small map. The faction is handed to the computer as it stands.

use super::NONE;
use super::scenario::Scenario;
use super::tally::Census;
use crate::atlantis::computer::catch_up;
use crate::atlantis::game::{
    Attitude, Computer, FactionId, Flag, Game, Market, Town, Unit, UnitId,
};
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::turn::tests::scenario::Scenario as Stage;

const US: FactionId = FactionId(3);
const THEM: FactionId = FactionId(4);
const HOME: (i32, i32) = (4, 8);
/// To the south of it.
const NEXT: (i32, i32) = (4, 10);
const GARRISON: &str = "3: 20 VIKI 4000 SILV comb=90 guard";
const USUAL: [&str; 6] = [
    "MAINTENANCE_COST=10",
    "LEADER_COST=20",
    "MAX_INACTIVE_TURNS=0",
    "COMPUTER_PATIENCE=0",
    "COMPUTER_SCOUTS=0",
    "WEATHER_EXISTS=0",
];
const NO_MAGES: &str = "MAGES=[0]";
const NO_SHIPS: &str = "COMPUTER_VOYAGERS=0";

/// All is sea but the `land`, where each hex pays 1000 in tax and has its terrain's sure products.
fn stage(changes: &[&str], land: &[((i32, i32), &str)], units: &[&str]) -> Stage {
    let mut stage = Stage::with(&[&USUAL, changes].concat(), &[]);
    let game = &mut stage.game;
    let rules = game.rules.clone();
    let leaders = game.units.iter().filter(|it| it.1.faction.is_player());
    game.remove_units(&leaders.map(|it| it.0).collect::<Vec<_>>());
    game[US].unclaimed = 0;
    game[US].computer = Some(Computer::default());
    let dry: Vec<_> = land.iter().map(|&(place, _)| stage.at(place)).collect();
    for id in stage.game.region_ids().filter(|id| *id != Game::NEXUS && !dry.contains(id)) {
        let region = &mut stage.game[id];
        region.terrain = rules.known.ocean;
        region.race = None;
        region.peasants = 0;
        region.wage = 0;
    }
    for &(place, terrain) in land {
        let region = stage.terrain(place, terrain).region(place);
        let sure = rules[region.terrain].products.iter().filter(|it| it.1[0] == 100);
        region.products = sure.map(|&(item, [_, amount])| (item, amount)).collect();
    }
    units.iter().for_each(|unit| stage.add(unit));
    stage
}

/// Plays so many months, in which no order may go wrong but by a battle.
#[track_caller]
fn play(stage: Stage, months: u32) -> Scenario {
    let mut scenario = Scenario::of(stage.game);
    scenario.play_to(scenario.game.turn + months);
    assert_eq!(scenario.blunders(), NONE);
    scenario
}

fn at(game: &Game, (x, y): (i32, i32)) -> RegionId {
    game.levels[Level::SURFACE].at(x, y).unwrap()
}

fn ours(scenario: &Scenario) -> impl Iterator<Item = &Unit> {
    scenario.game.units_of(US).map(|(_, unit)| unit)
}

fn count(scenario: &Scenario, item: &str) -> i64 {
    let item = scenario.game.rules.item(item).unwrap();
    ours(scenario).map(|unit| unit.items.count(item)).sum()
}

fn guards(scenario: &Scenario, place: (i32, i32)) -> bool {
    ours(scenario).any(|unit| unit.is(Flag::Guard) && unit.region == at(&scenario.game, place))
}

fn buildings(scenario: &Scenario, place: (i32, i32)) -> Vec<&str> {
    let game = &scenario.game;
    game[at(game, place)].finished().map(|it| game.rules[it.kind].name.as_str()).collect()
}

fn casts(scenario: &Scenario, spell: &str) -> usize {
    scenario.records[&US].casts.get(spell).copied().unwrap_or(0)
}

#[test]
fn a_rich_region_with_stone_gets_a_fort_and_the_garrison_moves_in() {
    let mut stage = stage(&[NO_MAGES, NO_SHIPS], &[(HOME, "mountain")], &[GARRISON]);
    stage.region(HOME).peasants = 2000;
    let scenario = play(stage, 10);
    assert!(buildings(&scenario, HOME).contains(&"Fort"));
    assert!(Census::of(&scenario.game, US).sheltered >= 40);
}

#[test]
fn stone_is_carted_to_a_rich_region_that_has_none() {
    let units = [GARRISON, "3: 2 VIKI 2000 SILV comb=30 guard @4,10"];
    let mut stage = stage(&[NO_MAGES, NO_SHIPS], &[(HOME, "plain"), (NEXT, "mountain")], &units);
    stage.region(HOME).peasants = 2000;
    stage.region(NEXT).peasants = 250;
    assert_eq!(buildings(&play(stage, 18), HOME).first(), Some(&"Fort"));
}

#[test]
fn miners_get_a_mine_and_their_iron_arms_the_soldiers() {
    let mut stage = stage(&[NO_MAGES, NO_SHIPS], &[(HOME, "mountain")], &[GARRISON]);
    stage.region(HOME).peasants = 2000;
    stage.region(HOME).race = stage.game.rules.item("HDWA");
    stage.build(HOME, "fort");
    let scenario = play(stage, 16);
    let census = Census::of(&scenario.game, US);
    assert!(census.armed >= 40, "{census}");
    assert!(buildings(&scenario, HOME).contains(&"Mine"));
}

#[test]
fn furs_become_armor_and_horses_are_raised_for_the_soldiers() {
    let census = |terrain| {
        Census::of(&play(stage(&[NO_MAGES, NO_SHIPS], &[(HOME, terrain)], &[GARRISON]), 6).game, US)
    };
    assert!(census("tundra").armored >= 15, "{}", census("tundra"));
    assert!(census("plain").mounted >= 15, "{}", census("plain"));
}

#[test]
fn arms_are_bought_only_at_a_fair_price() {
    let armed = |worth: &str| {
        let mut stage = stage(&[NO_MAGES, NO_SHIPS, worth], &[(HOME, "plain")], &[GARRISON]);
        let sword = stage.game.rules.known.sword;
        stage.region(HOME).town = Some(Town::new("Mart", 1));
        stage.region(HOME).for_sale = vec![Market::steady(sword, 50, 90)];
        Census::of(&play(stage, 3).game, US).armed
    };
    assert!(armed("COMPUTER_WEAPON_WORTH=130") >= 20);
    assert_eq!(armed("COMPUTER_WEAPON_WORTH=50"), 0);
}

#[test]
fn what_a_town_wants_is_made_and_sold() {
    let mut stage = stage(&[NO_MAGES, NO_SHIPS], &[(HOME, "tundra")], &[GARRISON]);
    let herb = stage.game.rules.known.herb;
    stage.region(HOME).town = Some(Town::new("Mart", 1));
    stage.region(HOME).wanted = vec![Market::steady(herb, 10, 80)];
    assert!(play(stage, 6).records[&US].sales >= 3);
}

#[test]
fn each_mage_casts_what_it_knows_every_month_that_it_helps() {
    let units = [
        GARRISON,
        "3: 1 LEAD forc=30 patt=30 eart=30",
        "3: 1 LEAD forc=30 spir=30 necr=30 susk=30",
        "3: 1 LEAD patt=30 spir=30 fars=30",
        "3: 1 LEAD forc=90 patt=90 spir=90 arti=90 eswo=30",
        "3: 20 VIKI 20 SWOR comb=90",
    ];
    let scenario = play(stage(&[NO_SHIPS], &[(HOME, "plain")], &units), 3);
    assert_eq!(["EART", "SUSK", "FARS", "ESWO"].map(|it| casts(&scenario, it)), [3; 4]);
    assert!(count(&scenario, "SKEL") > 0);
    assert!(count(&scenario, "MSWO") >= 10);
}

#[test]
fn mages_learn_several_schools_and_the_higher_levels_in_a_fort() {
    let mut stage = stage(&[NO_SHIPS, "COMPUTER_WORKSHOP=0"], &[(HOME, "plain")], &[GARRISON]);
    stage.region(HOME).peasants = 3000;
    stage.build(HOME, "fort");
    stage.add("3: 1 LEAD forc=90 fire=90 tact=180 patt=90 eart=90 wolf=90");
    let scenario = play(stage, 14);
    let rules = &scenario.game.rules;
    assert!(ours(&scenario).any(|mage| mage.level(rules.known.fire, rules) >= 3));
    assert!(scenario.records[&US].casts.len() >= 3, "{:?}", scenario.records[&US].casts);
}

#[test]
fn one_of_two_mages_raises_a_shield_against_another() {
    let spells = |stranger: &str| {
        let mages = ["3: 1 LEAD forc=30 fire=30", "3: 1 LEAD forc=30 fire=30 eshi=30"];
        let units = [mages[0], mages[1], GARRISON, stranger];
        let scenario = play(stage(&["COMPUTER_PATIENCE=99"], &[(HOME, "plain")], &units), 1);
        let spell = |id| scenario.game[UnitId(id)].combat_spell.unwrap();
        [11, 12].map(|id| scenario.game.rules[spell(id)].abbr.clone())
    };
    assert_eq!(spells("4: 1 LEAD 100 SILV"), ["FIRE", "ESHI"]);
    assert_eq!(spells("4: 1 VIKI 100 SILV"), ["FIRE", "FIRE"]);
}

#[test]
fn an_islander_builds_a_ship_and_settles_oversea_unless_told_not_to() {
    let settles = |changes: &[&str]| {
        let land = [(HOME, "forest"), ((6, 8), "plain")];
        guards(&play(stage(changes, &land, &[GARRISON]), 14), (6, 8))
    };
    assert!(settles(&[NO_MAGES]));
    assert!(!settles(&[NO_MAGES, NO_SHIPS]));
}

#[test]
fn an_army_is_shipped_to_take_a_rivals_island_and_the_fleet_sails_again() {
    let land = [(HOME, "plain"), ((8, 8), "plain"), ((4, 2), "plain")];
    let units = [
        GARRISON,
        "3: 150 VIKI 150 SWOR 40 HORS 20000 SILV comb=90",
        "3: 5 VIKI sail=180",
        "3: 1 VIKI 500 SILV avoid @8,8",
        "4: 30 VIKI 9000 SILV comb=30 guard @8,8",
    ];
    let mut stage = stage(&[NO_MAGES], &land, &units);
    // It is abandoned, and the sea between is unknown.
    stage.launch(HOME, 1, "GALL");
    let scenario = play(stage, 14);
    assert!(guards(&scenario, (8, 8)) && guards(&scenario, HOME));
    assert!(!scenario.wars.is_empty());
    let landings = &scenario.records[&US].landings;
    assert!(landings.len() >= 2 && landings.iter().any(|&men| men >= 30), "{landings:?}");
}

#[test]
fn a_fleet_at_sea_is_lightened_and_brought_to_land() {
    let mut stage = stage(&[NO_MAGES], &[(HOME, "plain")], &[]);
    stage.launch((4, 6), 1, "LONG");
    stage.add("3: 4 VIKI 300 SILV sail=30 @4,6 in100");
    stage.add("3: 8 VIKI 8 SWOR 3 STON comb=30 @4,6 in100");
    let scenario = play(stage, 2);
    assert!(guards(&scenario, HOME));
    assert_eq!([count(&scenario, "SWOR"), count(&scenario, "STON")], [8, 0]);
}

#[test]
fn two_fleets_in_one_port_become_one() {
    let mut stage = stage(&[NO_MAGES], &[(HOME, "plain")], &[GARRISON]);
    stage.launch(HOME, 1, "LONG").launch(HOME, 1, "COG");
    stage.add("3: 4 VIKI sail=30 in100");
    stage.add("3: 6 VIKI sail=30 in101");
    let game = play(stage, 1).game;
    let fleets = &game[at(&game, HOME)].structures;
    assert_eq!(fleets.iter().map(|it| it.ships.iter().count()).collect::<Vec<_>>(), [2]);
}

#[test]
fn friends_are_not_attacked_though_they_hide_their_faction() {
    let battles = |attitude| {
        let units = ["3: 200 VIKI 9000 SILV comb=90", "4: 5 VIKI 900 SILV comb=30 guard"];
        let mut stage = stage(&[NO_MAGES, NO_SHIPS], &[(HOME, "plain")], &units);
        stage.game[US].attitudes.insert(THEM, attitude);
        play(stage, 2).wars.len()
    };
    assert_eq!([Attitude::Ally, Attitude::Friendly, Attitude::Neutral].map(battles), [0, 0, 1]);
}

#[test]
fn monsters_are_hunted_only_with_the_odds_that_its_caution_asks() {
    let hunts = |caution| {
        let mut game =
            stage(&[NO_MAGES, caution], &[(HOME, "plain")], &[GARRISON, "2: 2 SKEL"]).game;
        catch_up(&mut game);
        game[US].computer.as_ref().unwrap().orders.contains("ATTACK 12")
    };
    assert!(hunts("COMPUTER_HUNTING_CAUTION=300"));
    assert!(!hunts("COMPUTER_HUNTING_CAUTION=10000"));
}

#[test]
fn what_a_player_left_is_put_to_use() {
    let mut stage = stage(&[NO_SHIPS], &[(HOME, "forest")], &[GARRISON]);
    stage.build(HOME, "tower").needs = 6;
    let units = [
        "3: 10 WELF 4 LBOW lbow=90",
        "3: 3 HDWA 6 STON 6 LBOW 20 SWOR 20 CARM buil=90 autotax",
        "3: 1 LEAD tact=90 obse=30 noaid",
    ];
    units.iter().for_each(|unit| stage.add(unit));
    let scenario = play(stage, 1);
    let game = &scenario.game;
    let has = |id, item| game[UnitId(id)].items.count(game.rules.item(item).unwrap());
    assert_eq!(buildings(&scenario, HOME), ["Tower"]);
    assert_eq!(
        [has(11, "SWOR"), has(11, "CARM"), has(12, "LBOW"), has(12, "SWOR")],
        [20, 19, 10, 0]
    );
    let is_behind = |id| game[UnitId(id)].is(Flag::Behind);
    assert_eq!([11, 12, 14].map(is_behind), [false, true, true]);
}

#[test]
fn a_penniless_faction_lives_on_its_wages_and_its_food() {
    let units = ["3: 15 VIKI farm=180", "3: 30 VIKI 100 GRAI mini=180 @4,10"];
    let land = [(HOME, "plain"), (NEXT, "plain")];
    let mut stage = stage(&[NO_MAGES, NO_SHIPS], &land, &units);
    stage.region(NEXT).peasants = 10;
    assert_eq!(play(stage, 2).men(US), 45);
}

#[test]
fn where_tax_takes_the_month_only_the_garrison_taxes_and_the_rest_drill() {
    let changes = [NO_MAGES, NO_SHIPS, "TAX_PILLAGE_MONTH_LONG=1", "MARTIAL_POINTS=1"];
    let units = ["3: 100 VIKI 9000 SILV comb=30 guard"];
    let scenario = play(stage(&changes, &[(HOME, "plain")], &units), 1);
    let rules = &scenario.game.rules;
    let drilled = ours(&scenario).filter(|unit| unit.days(rules.known.combat) == 60);
    assert_eq!(drilled.map(|unit| unit.men(rules)).sum::<i64>(), 80);
    assert_eq!(scenario.earnings(US), 1000);
    let points = scenario.game[US].points;
    assert_eq!(points.martial + points.magic, 5);
}
