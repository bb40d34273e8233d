//! Whole games between computer factions, and factions in states that they did not choose.

mod figures;
mod scenario;
mod scenes;
mod tally;

use serde_json::{Value, json};

use super::force::Force;
use super::*;
use crate::atlantis::game::{Attitude, FactionId, Flag, Unit, UnitId};
use crate::atlantis::rules::TownSize;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::testing::stock;
use crate::atlantis::turn::battle;
use crate::atlantis::world;
use scenario::Scenario;

const NONE: [&str; 0] = [];

fn orders(scenario: &Scenario) -> Vec<&str> {
    let computers = scenario.game.factions.values().filter_map(|it| it.computer.as_ref());
    computers.map(|computer| computer.orders.as_str()).collect()
}

fn add_unit(
    game: &mut Game,
    id: FactionId,
    at: RegionId,
    items: &[(i64, &str)],
    skills: &[&str],
) -> UnitId {
    let skills = skills.iter().map(|skill| (game.rules.skill(skill).unwrap(), 30)).collect();
    game.add_unit(Unit { items: stock(&game.rules, items), skills, ..Unit::new(id, at) }).unwrap()
}

#[test]
fn they_grow_go_to_war_and_outdo_a_faction_that_only_works() {
    let mut scenario = Scenario::new("standard", &[], 32, 1, 8);
    let worker = scenario.add_worker();
    scenario.play_to(26);
    assert_eq!(scenario.blunders(), NONE);
    let richer =
        scenario.game.players().filter(|&id| scenario.earnings(id) > scenario.earnings(worker));
    assert!(scenario.earnings(worker) > 0 && richer.count() >= 5);
    assert!(!scenario.wars.is_empty());
}

#[test]
fn in_an_evening_they_take_towns_early_and_leave_other_players_alone_at_first() {
    let mut scenario = Scenario::new("evening", &[], 24, 1, 5);
    scenario.play_to(20);
    assert_eq!(scenario.blunders(), NONE);
    assert!(scenario.sieges[0] <= 10 && scenario.game.towns_held().len() >= 3);
    assert!(scenario.wars[0] > 10);
}

#[test]
fn they_leave_the_nexus_by_different_exits_and_show_their_orders_in_their_templates() {
    let mut scenario = Scenario::new("isles", &[], 32, 1, 6);
    scenario.turn();
    let leaders: Vec<_> =
        scenario.game.units.iter().filter(|it| it.1.faction.is_player()).collect();
    for (id, _) in leaders {
        assert!(scenario.news.templates.get(id).unwrap().iter().any(|it| it.starts_with("MOVE")));
    }
    scenario.turn();
    let is_reached = |&start| scenario.game.units_in(start).any(|(_, it)| it.faction.is_player());
    assert!(scenario.game.starts.iter().all(is_reached));
}

#[test]
fn in_new_origins_they_leave_by_gateways_and_grow_and_a_lost_memory_does_not_stop_them() {
    let mut scenario = Scenario::new("neworigins", &[], 32, 1, 3);
    scenario.play_to(2);
    let ids: Vec<_> = scenario.game.players().collect();
    let is_out = |game: &Game, id| game.units_of(id).all(|(_, unit)| unit.region != Game::NEXUS);
    assert!(ids.iter().all(|&id| is_out(&scenario.game, id)));
    scenario.play_to(12);
    let men = |scenario: &Scenario| ids.iter().map(|&id| scenario.men(id)).sum::<i64>();
    let before = men(&scenario);
    ids.iter().for_each(|&id| scenario.game[id].computer = Some(Computer::default()));
    scenario.play_to(18);
    assert_eq!(scenario.blunders(), NONE);
    assert!(before > 150 && men(&scenario) > before, "{before} and {}", men(&scenario));
    assert!(ids.iter().all(|&id| scenario.game[id].points.martial > 1));
}

#[test]
fn a_memory_from_the_first_release_still_opens() {
    let departure = |role| json!({ "from": [0, 2, 4], "unit": 7, "role": role, "men": 5, "way": "N", "goal": [0, 2, 2] });
    let stored = json!({
        "levels": [{ "name": "surface", "width": 32 }],
        "sites": [{ "spot": [0, 2, 4], "terrain": 1, "seen": 3, "tax": 640, "holder": "Rival" }],
        "departures": [departure("Voyager"), departure("Shipwright")],
        "last_unit": 90,
        "host": [0, 2, 4],
    });
    let memory = Memory::deserialize(&stored).unwrap();
    assert_eq!(memory.chart.hexes.values().map(|site| site.tax).collect::<Vec<_>>(), [640]);
    assert_eq!(memory.departures.len(), 2);
}

#[test]
fn a_game_that_is_saved_and_read_again_goes_on_the_same() {
    let [mut kept, mut saved] = [0, 1].map(|_| Scenario::new("evening", &[], 24, 2, 3));
    for _ in 0..8 {
        saved.game = serde_json::from_str(&serde_json::to_string(&saved.game).unwrap()).unwrap();
        kept.turn();
        saved.turn();
        assert_eq!(orders(&kept), orders(&saved));
    }
    assert!(orders(&kept).iter().all(|orders| orders.contains("TAX")));
}

#[test]
fn they_play_by_whatever_the_rules_have() {
    let rule_sets: [&[&str]; 4] = [
        &["skills.FIRE.disabled=true", "skills.ENTE.disabled=true", "items.SWOR.disabled=true"],
        &["MAINTENANCE_COST=0", "LEADER_COST=0", "TAX_INCOME=0", "CITY_GUARD=0"],
        &["FACTION_POINTS=3", "TAX_REGIONS=[0,2]", "MAGES=[0,1]", "FOOT_SPEED=1"],
        &[
            "START_MONEY=0",
            "START_MONEY_PER_TURN=300",
            "MAINTENANCE_COST=25",
            "SKILL_DAYS=[60,120]",
        ],
    ];
    for changes in rule_sets {
        let mut scenario = Scenario::new("standard", changes, 16, 3, 2);
        scenario.play_to(12);
        // With no silver at all, a mage is left to take its chance.
        let blunders = scenario
            .blunders()
            .into_iter()
            .filter(|it| !(it.contains("Mage") && it.contains("starve")));
        assert_eq!(blunders.collect::<Vec<_>>(), NONE, "{changes:?}");
        assert!(scenario.orders > 30, "{changes:?}");
    }
}

#[test]
fn each_setting_changes_how_they_play() {
    let play = |changes: &[&str]| {
        let rich = ["COMPUTER_MAGIC=[40]", "COMPUTER_TRADE=[20]", "START_MONEY=30000"];
        let mut scenario = Scenario::new("evening", &[&rich, changes].concat(), 16, 1, 3);
        let months = (0..16).map(|_| {
            scenario.turn();
            orders(&scenario).concat()
        });
        let script: String = months.collect();
        assert_eq!(scenario.blunders(), NONE, "{changes:?}");
        script
    };
    let usual = play(&[]);
    assert_eq!(usual, play(&[]));
    let changes = [
        "COMPUTER_MAGIC=[]",
        "COMPUTER_TRADE=[0]",
        "COMPUTER_CAMPAIGN_RANGE=0",
        "COMPUTER_SETTLING_RANGE=0",
        "COMPUTER_SCOUTING_RANGE=0",
        "COMPUTER_LEAST_ARMY=10000",
        "COMPUTER_TOWN_WORTH=0",
        "COMPUTER_TOWN_GARRISON=100",
        "COMPUTER_WORKSHOP=0",
        "COMPUTER_NEST_EGG=100",
    ];
    let idle: Vec<_> = changes.into_iter().filter(|change| play(&[change]) == usual).collect();
    assert_eq!(idle, NONE);
}

#[test]
fn a_faction_is_taken_over_in_whatever_state_it_was_left() {
    let mut scenario = Scenario::new("standard", &[], 32, 4, 0);
    let id = scenario.game.add_faction();
    scenario.turn();
    let game = &mut scenario.game;
    let rules = game.rules.clone();
    let city = game.starts[0];
    let mut around = game.exits(city).map(|(_, next)| next);
    let sea = around.find(|&next| game.is_water(next)).unwrap();
    drop(around);
    game[id].default_attitude = Attitude::Hostile;
    let tower = game[city].build(rules.structure("tower").unwrap(), "Tower").unwrap().number;
    let laden = add_unit(game, id, city, &[(30, "ORC"), (90, "STON"), (3, "WAGO")], &["COMB"]);
    game[laden].flags = [Flag::AutoTax, Flag::Avoid].into_iter().collect();
    game.put_inside(laden, tower);
    add_unit(game, id, city, &[(5, "WELF"), (5, "LBOW")], &["LBOW"]);
    add_unit(game, id, city, &[(4, "LEAD")], &["MINI", "OBSE"]);
    let sailors = add_unit(game, id, sea, &[(4, "VIKI")], &["SAIL"]);
    let ship = game.launch(sea, stock(&rules, &[(1, "LONG")]));
    game.put_inside(sailors, ship);
    game[id].computer = Some(Computer::default());

    scenario.turn();
    assert_eq!(scenario.game[id].last_orders, scenario.game.turn);
    assert_ne!(scenario.game[sailors].region, sea);
    scenario.play_to(14);
    assert_eq!(scenario.blunders(), NONE);
    assert!(scenario.game.units_of(id).any(|(_, unit)| unit.is(Flag::Guard)));
}

/// Sets each number but those of places to `number`, if a field of its kind can hold that.
fn tamper(value: &mut Value, key: &str, number: i64) {
    match value {
        Value::Object(fields) => fields.iter_mut().for_each(|(key, it)| tamper(it, key, number)),
        Value::Array(items) => items.iter_mut().for_each(|it| tamper(it, key, number)),
        Value::Number(_) => match key {
            "spot" | "from" | "goal" | "hosts" | "building_sites" | "yard" | "set_out"
            | "terrain" | "walls" => {}
            "waited" => *value = json!(number as u8),
            "width" => *value = json!(number as u16),
            "seen" | "tax" | "shunned" | "unit" | "men" | "units" | "fleet" => {
                *value = json!(number as u32)
            }
            _ => *value = json!(number),
        },
        _ => {}
    }
}

#[test]
fn a_memory_that_was_tampered_with_does_no_harm() {
    let mut scenario = Scenario::new("evening", &[], 24, 3, 2);
    scenario.play_to(13);
    for number in [i64::MAX, i64::MIN, -1, 1] {
        for faction in scenario.game.factions.values_mut() {
            let Some(Computer { memory, .. }) = &mut faction.computer else { continue };
            tamper(memory, "", number);
            let sites = memory["sites"].as_array_mut().unwrap();
            sites.push(json!({ "spot": [1, i16::MAX, i16::MAX], "terrain": 1 }));
            sites.push(json!({ "spot": [255, 0, 0], "terrain": 60_000 }));
            assert!(Memory::deserialize(&*memory).is_ok());
        }
        scenario.turn();
    }
    let id = scenario.game.players().next().unwrap();
    scenario.game[id].computer.as_mut().unwrap().memory = json!("nonsense");
    scenario.turn();
    assert!(orders(&scenario).iter().all(|orders| orders.contains("TAX")));
}

#[test]
fn a_battle_goes_as_the_estimate_says() {
    let mut start = world::small(1);
    let village =
        start.prizes().find(|&id| start.town_size(id) == Some(TownSize::Village)).unwrap();
    let id = start.add_faction();
    let rules = start.rules.clone();
    let guard = start.guards(village).next().unwrap().0;
    let expected = sighting::town_guard(TownSize::Village, &rules);
    let mut sure_wins = 0;
    let mut sure_losses = 0;
    for (men, swords, mages) in
        (1..8).flat_map(|it| [(25 * it, 0, 0), (12 * it, 12 * it, 0), (12 * it, 0, 2)])
    {
        let mut game = start.clone();
        let mut side =
            vec![add_unit(&mut game, id, village, &[(men, "VIKI"), (swords, "SWOR")], &["COMB"])];
        for _ in 0..mages {
            let mage = add_unit(&mut game, id, village, &[(1, "LEAD")], &["FORC", "FIRE", "TACT"]);
            game[mage].combat_spell = Some(rules.known.fire);
            game[mage].flags.set(Flag::Behind, true);
            side.push(mage);
        }
        let force: Force = side.iter().map(|&unit| Force::of(&game[unit], &rules)).sum();
        let sides = [side, vec![guard]];
        let wins = (0..10).filter(|&seed| battle::attackers_win(&game, &sides, seed));
        if force.beats(&expected, 135, &rules) {
            assert!(wins.count() >= 8, "{men} men, {swords} swords, {mages} mages");
            sure_wins += 1;
        } else if !force.beats(&expected, 70, &rules) {
            assert!(wins.count() <= 2, "{men} men, {swords} swords, {mages} mages");
            sure_losses += 1;
        }
    }
    assert!(sure_wins >= 5 && sure_losses >= 3);
}
