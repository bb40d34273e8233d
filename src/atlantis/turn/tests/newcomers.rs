//! A faction's first unit, and its way out of the Nexus.

use std::collections::BTreeSet;
use std::path::Path;

use super::scenario::Scenario;
use crate::atlantis::game::{Game, Town};
use crate::atlantis::rules::Rules;
use crate::atlantis::testing::stock;
use crate::content::Content;

#[test]
fn a_first_unit_is_as_the_settings_say() {
    let changes = [
        r#"START_ITEMS=["LEAD", "horse 2"]"#,
        r#"START_SKILLS=["gate lore", "COMB 3"]"#,
        "START_FLAGS=BEHIND",
    ];
    Scenario::with(&changes, &[])
        .ok("")
        .tells(3, "Faction (3), behind, revealing faction, leader [LEAD], 2 horses [HORS].")
        .tells(3, "Skills: gate lore [GATE] 1 (30), combat [COMB] 3 (180).");
}

#[test]
fn a_faction_that_joins_for_turn_25_knows_more() {
    let mut scenario = Scenario::new(&[]);
    for (turn, unit, days) in [(23, 11, [30, 30, 30, 0, 0]), (24, 12, [90, 90, 30, 90, 30])] {
        scenario.game.turn = turn;
        scenario.game.add_faction();
        assert_eq!(
            ["PATT", "SPIR", "GATE", "FORC", "COMB"].map(|it| scenario.days(unit, it)),
            days
        );
    }
}

#[test]
fn a_setting_that_names_rows_is_checked() {
    for (change, cause) in [
        ("START_SKILLS=COMBB", "there is no skill `COMBB`"),
        ("START_SKILLS=COMB 21", "from 1 to 20"),
        ("START_ITEMS=SWOR", "must have men"),
        ("GATEWAY_FOOD=GRAI 2", "there is no item `GRAI 2`"),
        ("WASTES=[3]", "names in quotes"),
    ] {
        let loaded = Rules::load(&Content::built_in(), Path::new("standard"), &[change.into()]);
        let said = loaded.unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

/// Forests at (4,8), (4,6) and (12,8), and a gateway to the last. Only (4,2) yields anything.
fn forests() -> Scenario {
    let mut scenario = Scenario::with(&["CITY_GUARD=0"], &[]);
    [(4, 8), (4, 6), (12, 8)].into_iter().for_each(|it| _ = scenario.terrain(it, "forest"));
    let goods = ["WOOD", "IRON", "STON", "LIVE", "HORS"].map(|item| (5, item));
    scenario.region((4, 2)).products = stock(&scenario.game.rules, &goods);
    let kind = scenario.game.rules.structure("gateway").unwrap();
    let to = scenario.at((12, 8));
    scenario.game[Game::NEXUS].build(kind, "Gateway").unwrap().leads_to = Some(to);
    scenario
}

#[test]
fn a_gateway_leads_to_an_empty_town_and_then_to_empty_land_within_three_hexes_of_all_goods() {
    let mut scenario = forests();
    scenario.region((4, 8)).town = Some(Town::new("Ham", 100));
    scenario.ok("1: move 1 in | 2: move 1 in");
    assert_eq!(BTreeSet::from([scenario.place(1), scenario.place(2)]), [(4, 6), (4, 8)].into());
    assert_eq!(scenario.place(1), (4, 8));
}

#[test]
fn with_no_such_land_a_gateway_leads_to_its_own_region() {
    let mut scenario = forests();
    let horse = scenario.game.rules.item("HORS").unwrap();
    scenario.region((4, 2)).products.set(horse, 0);
    assert_eq!(scenario.ok("1: move 1 in").place(1), (12, 8));
}
