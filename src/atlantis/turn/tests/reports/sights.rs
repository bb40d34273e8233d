//! What a faction sees of regions, structures and units.

use super::super::scenario::{HOME, Scenario};
use crate::atlantis::game::{FactionId, Market, UnitId};
use crate::atlantis::report::Perception;

const AFAR: (i32, i32) = (10, 4);

#[test]
fn items_go_by_kind_with_silver_last() {
    let mut scenario =
        Scenario::new(&["3: 9 SILV 2 GRAI 1 WAGO 1 HORS 1 MWAG 2 SWOR 1 AMPR 3 IWOL 1 LEAD"]);
    let ship = scenario.game.rules.item("LONG").unwrap();
    scenario.game[UnitId(11)].unfinished.add(ship, 7);
    scenario.tells(
        3,
        "leader [LEAD], 3 wolves [WOLF] (illusion), 2 swords [SWOR], amulet of protection [AMPR], \
         horse [HORS], wagon [WAGO], magic wagon [MWAG], 2 grain [GRAI], unfinished Longship \
         [LONG] (needs 7), 9 silver [SILV].",
    );
}

#[test]
fn an_illusion_is_seen_through_by_true_seeing_as_high_as_its_keepers_skill() {
    let units = ["4: 1 LEAD 2 IWOL illu=90 guard", "3: 1 LEAD true=30", "5: 1 LEAD true=90"];
    let mut scenario = Scenario::new(&units);
    scenario.tells(3, "2 wolves [WOLF].").tells(5, "2 wolves [WOLF] (illusion).");
}

#[test]
fn a_mind_reader_knows_whose_each_unit_in_sight_is() {
    let units = ["4: 2 ORC", "4: 3 ORC stea=30", "3: 1 LEAD mind=90", "5: 1 LEAD mind=30"];
    let mut scenario = Scenario::new(&units);
    scenario.tells(3, "- Unit (11), Faction (4), 2 orcs").tells(5, "- Unit (11), 2 orcs");
    assert!(!scenario.text(3).contains("Unit (12)"));
}

#[test]
fn only_its_owner_knows_a_fleets_load_and_it_has_no_speed_without_its_crew() {
    let units = ["3: 4 LEAD sail=30 in100", "4: 1 LEAD in100", "3: 1 LEAD sail=30 in101"];
    let mut scenario = Scenario::new(&units);
    scenario.launch(HOME, 1, "LONG").launch(HOME, 2, "LONG");
    scenario
        .tells(3, "[100] : Longship; 0% damaged; Load: 50/150; Sailors: 4/4; MaxSpeed: 4.")
        .tells(3, "[101] : 2 Longships; 0% damaged; Load: 10/300; Sailors: 1/8; MaxSpeed: 0.")
        .tells(4, "+ Ship [100] : Longship.")
        .tells(4, "+ Ship [101] : 2 Longships.");
}

#[test]
fn a_town_shows_its_want_of_an_advanced_item_only_to_those_who_have_one() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 1 MITH", "4: 1 LEAD"]);
    let mithril = scenario.game.rules.item("MITH").unwrap();
    scenario.region(HOME).wanted.push(Market::steady(mithril, 5, 200));
    scenario.tells(3, "Wanted: 5 mithril [MITH] at $200.");
    scenario.tells(4, "Wanted: none.");
}

fn far_region(changes: &[&str]) -> Scenario {
    let units = ["4: 2 ORC comb=30 guard @10,4", "4: 3 ORC @10,4", "4: 4 ORC stea=30 @10,4"];
    let mut scenario = Scenario::with(changes, &units);
    scenario.build(AFAR, "tower");
    scenario.launch(AFAR, 1, "LONG");
    scenario
}

/// The numbers of the units and of the structures that faction 3 sees there.
fn seen_afar(scenario: &Scenario) -> Option<[Vec<u32>; 2]> {
    let report = scenario.report(3);
    let region = report.regions.iter().find(|it| (it.place.x, it.place.y) == AFAR)?;
    let units = region.all_units().map(|seen| seen.unit.number).collect();
    Some([units, region.structures.iter().map(|it| it.number).collect()])
}

#[test]
fn in_passing_a_unit_sees_buildings_and_guards_if_the_rules_let_it() {
    let passing = |change| {
        let mut scenario = far_region(&[change]);
        let region = scenario.at(AFAR);
        scenario.news.inboxes.entry(FactionId(3)).or_default().passed.insert(region);
        seen_afar(&scenario)
    };
    assert_eq!(passing("TRANSIT_REPORT=1"), Some([vec![11], vec![1]]));
    assert_eq!(passing("TRANSIT_REPORT=0"), None);
}

#[test]
fn a_mages_observation_counts_from_afar_only_with_improved_farsight() {
    let watching = |change| {
        let mut scenario = far_region(&[change]);
        let vision = (scenario.at(AFAR), Perception { observation: 1, ..Perception::default() });
        scenario.news.inboxes.entry(FactionId(3)).or_default().visions.push(vision);
        seen_afar(&scenario)
    };
    assert_eq!(watching("IMPROVED_FARSIGHT=0"), Some([vec![11, 12], vec![1, 100]]));
    assert_eq!(watching("IMPROVED_FARSIGHT=1"), Some([vec![11, 12, 13], vec![1, 100]]));
}
