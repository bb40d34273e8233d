//! The spells that see, hide, earn and ward.

use crate::atlantis::rules::geography::Level;
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};

#[test]
fn a_mage_casts_only_the_last_spell_ordered() {
    let mut scenario = Scenario::new(&["3: 1 LEAD eart=30 wolf=30"]);
    scenario.ok("11: cast wolf, cast eart");
    assert_eq!([scenario.has(11, "WOLF"), scenario.has(11, "SILV")], [0, 30]);
    scenario.refuses("11: cast farsight", "CAST 'farsight': Skill level isn't that high.");
}

#[test]
fn earth_lore_earns_by_the_wage_and_phantasms_no_more_than_the_crowd_has() {
    let mut scenario = Scenario::new(&["3: 1 LEAD eart=90", "4: 1 LEAD phen=30"]);
    let purse = scenario.game.economy(scenario.at(HOME)).entertainment;
    scenario
        .ok("11: cast earth_lore | 12: cast phen")
        .tells(3, "Casts Earth Lore, raising 60 silver.");
    assert!((1..400).contains(&purse) && scenario.silver([12]) == [purse]);

    let flat = ["skills.EART.power=100", "skills.EART.wages=0"];
    assert_eq!(
        Scenario::with(&flat, &["3: 1 LEAD eart=90"]).ok("11: cast eart").silver([11]),
        [200]
    );
}

#[test]
fn other_factions_sense_the_spells_of_a_lore_that_they_know() {
    let mut scenario =
        Scenario::new(&["3: 1 LEAD eart=30 wolf=30", "4: 1 LEAD eart=30", "5: 1 LEAD necr=30"]);
    scenario
        .ok("11: cast wolf")
        .tells(4, "Unit (11) uses earth lore [EART] in plain (4,8) in Lea.");
    assert!([3, 5].iter().all(|&faction| !scenario.text(faction).contains(") uses ")));
}

#[test]
fn farsight_and_birds_add_a_region_to_the_report() {
    let mut scenario =
        Scenario::new(&["3: 1 LEAD fars=30 bird=30", "4: 7 ORC @4,0", "4: 8 ORC @4,10"]);
    scenario.ok("11: cast farsight region 4 0").tells(3, "7 orcs");
    scenario.ok("11: cast farsight region 4 8 2").tells(3, "plain (4,8,underworld) in Lea, 1000");
    scenario.ok("11: cast bird_lore direction south").tells(3, "8 orcs");
    assert!(!scenario.text(3).contains("7 orcs"));
    scenario
        .refuses("11: cast farsight region 9 9", "CAST: Target region out of range.")
        .refuses("11: cast farsight region 4 6 2", "CAST: Target region out of range.")
        .refuses("11: cast farsight region 4 7", "CAST: No such region.")
        .refuses("11: cast farsight region 0 0 0", "CAST: Spell does not work to the Nexus.")
        .refuses("11: cast farsight region 4 8 3", "Invalid Z coordinate specified.");
}

#[test]
fn a_small_levels_hexes_count_double_where_range_is_measured_on_the_surface() {
    for (on_surface, hexes) in [(0, 3), (1, 6)] {
        let game = Scenario::with(&[&format!("SPELL_RANGE_ON_SURFACE={on_surface}")], &[]).game;
        let surface = &game.levels[Level::SURFACE];
        let small = Level { width: 8, height: 8, ..surface.clone() };
        assert_eq!(game.rules.spell_distance(surface, (&small, (0, 0)), (&small, (5, 1))), hexes);
    }
}

#[test]
fn a_mind_is_read_whole_from_level_three() {
    let units = ["3: 1 LEAD mind=90", "3: 1 LEAD mind=180", "4: 1 VIKI 77 SILV stea=45"];
    Scenario::new(&units)
        .ok("11: cast mind 13 | 12: cast mind 13")
        .tells(3, "Unit (11): Casts Mind Reading: Unit (13), Faction (4).\n")
        .tells(3, "(4)., viking [VIKI], 77 silver [SILV]. Skills: stealth [STEA] 1 (45).");
    Scenario::with(&["skills.MIND.traits=[]"], &units).refuses("11: cast mind 13", "No such unit.");
}

#[test]
fn weather_is_foretold_from_this_month_on() {
    Scenario::new(&["3: 1 LEAD weat=180"]).ok("11: cast weather_lore").tells(
        3,
        "It will be clear February, clear March, clear April, clear May, monsoon season June, \
         monsoon season July and clear August.",
    );
}

#[test]
fn clear_skies_last_the_month() {
    let mut scenario = Scenario::new(&["3: 1 LEAD clea=450"]);
    scenario.game.turn = 5;
    scenario.ok("11: cast clear_skies").tells(3, "Casts Clear Skies.");
    let weather = [6, 7].map(|turn| scenario.game.weather(scenario.at(HOME), turn).phrase());
    assert_eq!(weather, ["clear", "monsoon season"]);
}

#[test]
fn invisibility_hides_friends_for_a_month() {
    let mut scenario = Scenario::new(&["3: 1 LEAD invi=90", "3: 3 ORC", "3: 2 VIKI", "4: 1 VIKI"]);
    scenario
        .refuses("11: cast invi units 12, cast invi units 13", "Can't render that many")
        .refuses("11: cast invi units 14", "No valid targets to turn invisible.")
        .ok("11: cast invi units 12 12 14 99")
        .tells(3, "Unit (12): Is rendered invisible by Unit (11).");
    assert!(!scenario.text(4).contains("3 orcs"));
    scenario.ok("").tells(4, "3 orcs");
}

#[test]
fn runes_need_a_level_that_fits_the_building() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 900 SILV engr=90"]);
    scenario.build(HOME, "castle");
    scenario.build(HOME, "fort");
    scenario
        .refuses("11: cast engr", "may only be engraved on a building.")
        .refuses("11: enter 1, cast engr", "Not high enough level")
        .ok("11: enter 2, cast engr")
        .refuses("11: cast engr", "Can't afford to engrave Runes of Warding.");
    let wards: Vec<_> = scenario.region(HOME).structures.iter().map(|it| it.wards).collect();
    assert_eq!((wards, scenario.silver([11])), (vec![0, 3], [300]));
}

#[test]
fn a_gate_is_built_for_silver() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 2500 SILV cgat=450"]);
    scenario
        .ok("11: cast cgat")
        .refuses("11: cast cgat", "There is already a gate in that region.");
    assert_eq!((scenario.region(HOME).gate, scenario.silver([11])), (Some(1), [1500]));
}
