//! What mages summon and make, and lose again.

use crate::atlantis::game::{FactionId, Game, UnitId};
use crate::atlantis::turn::tests::scenario::Scenario;

/// So many of one unit, each with the same orders, after a month.
fn crowd(changes: &[&str], unit: &str, orders: &str) -> Scenario {
    let mut scenario = Scenario::with(changes, &[unit; CROWD as usize]);
    let orders: Vec<_> = (11..11 + CROWD).map(|id| format!("{id}: {orders}")).collect();
    scenario.ok(&orders.join("|"));
    scenario
}

const CROWD: u32 = 400;

fn holdings(scenario: &Scenario, item: &str) -> Vec<i64> {
    (11..11 + CROWD).map(|id| scenario.has(id, item)).collect()
}

#[test]
fn an_artifact_costs_its_silver_whether_or_not_it_comes() {
    let scenario = crowd(&[], "3: 1 LEAD 700 SILV crri=30", "cast crri");
    assert!((55..=105).contains(&holdings(&scenario, "RING").iter().sum::<i64>()), "20% of 400");
    assert!(holdings(&scenario, "SILV").iter().all(|&silver| silver == 100));
    Scenario::new(&["3: 1 LEAD 599 SILV crri=450"])
        .refuses("11: cast crri", "Doesn't have sufficient silver to create that.");
}

#[test]
fn a_cloudship_takes_level_three_and_its_mage_goes_aboard() {
    let units = ["3: 1 LEAD swin=90", "3: 1 LEAD 75 FLOA 75 IRWD swin=450"];
    let mut scenario = Scenario::new(&units);
    scenario.refuses("11: cast swin | 12: cast swin", "(11): CAST: Skill level isn't that high.");
    assert_eq!((scenario.unit(12).inside, scenario.has(12, "FLOA")), (Some(100), 0));
}

#[test]
fn enchanting_and_transmuting_go_as_far_as_the_materials() {
    let units = ["3: 1 LEAD 7 SWOR eswo=30", "3: 1 LEAD 9 WOOD trns=90"];
    Scenario::with(&["skills.TRNS.disabled=false"], &units)
        .ok("11: cast eswo | 12: cast trns irwd")
        .tells(3, "Enchants 5 mithril swords.")
        .tells(3, "Transmutes 4 wood [WOOD] into 4 ironwood [IRWD].")
        .refuses("11: cast eswo | 12: cast trns 5 irwd", "CAST: Can't create that many.")
        .tells(3, "Enchants 2 mithril swords.")
        .refuses("12: cast trns yew", "CAST 'transmutation': Skill level isn't that high.");
}

#[test]
fn summoned_creatures_vary_about_their_average() {
    let packs = holdings(&crowd(&[], "3: 1 LEAD wolf=180", "cast wolf"), "WOLF");
    assert_eq!((packs.iter().min(), packs.iter().max()), (Some(&1), Some(&6)));
    assert!((1130..1280).contains(&packs.iter().sum::<i64>()), "3 each");
}

#[test]
fn a_mage_keeps_only_so_many_and_summons_none_in_the_nexus() {
    let unit = "3: 1 LEAD 4 WOLF 2 EAGL 1 DRAG wolf=30 bird=180 drag=30 susk=30";
    let mut scenario = Scenario::new(&[unit]);
    scenario
        .ok("11: cast wolf")
        .tells(3, "Casts Wolf Lore, summoning 0 wolves [WOLF].")
        .refuses("11: cast bird eagle", "CAST: Mage can't summon more eagles.")
        .refuses("11: cast drag", "Mage may not summon more dragons.");
    scenario.game.relocate(&[(UnitId(11), Game::NEXUS)]);
    scenario.refuses("11: cast susk", "Can't summon creatures in the nexus.");
}

#[test]
fn illusions_replace_those_made_before() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 9 IWOL phbe=90"]);
    scenario
        .refuses("11: cast phbe wolves 17", "CAST: Can't create that many Phantasmal Beasts.")
        .refuses("11: cast phbe dragon", "Skill level isn't that high.")
        .refuses("11: cast phbe imp", "CAST 'create phantasmal beasts': Can't summon 'imp'.");
    assert_eq!(scenario.ok("11: cast phbe wolves 16").has(11, "iwolves"), 16);
    assert_eq!(scenario.ok("11: cast phbe wolf").has(11, "iWOLF"), 1);
}

#[test]
fn a_plain_conjuring_makes_as_many_as_are_asked_for_and_can_be_kept() {
    let spell = r#"skills.WOLF.makes=[{item="WOLF",percent=200,limit=2}]"#;
    let mut scenario = Scenario::with(&[spell], &["3: 1 LEAD wolf=90"]);
    let orders = ["11: cast wolf 1", "11: cast wolf", "11: cast wolf"];
    assert_eq!(orders.map(|it| scenario.ok(it).has(11, "WOLF")), [1, 5, 8]);
}

#[test]
fn beasts_go_wild_without_their_lore_and_demons_go_together() {
    let units =
        ["3: 1 LEAD 3 WOLF", "3: 1 LEAD 3 WOLF wolf=30", "3: 1 LEAD 1 IMP 1 DEMO 1 IIMP suim=450"];
    let mut scenario = Scenario::new(&units);
    scenario.ok("").tells(3, "Unit (11): Loses control of 3 wolves [WOLF].");
    let left = [(11, "WOLF"), (12, "WOLF"), (13, "IMP"), (13, "DEMO"), (13, "IIMP")];
    assert_eq!(left.map(|(unit, item)| scenario.has(unit, item)), [0, 3, 0, 0, 1]);
    assert_eq!(scenario.game.units_of(FactionId::MONSTERS).count(), 3);
}

#[test]
fn demons_break_free_by_their_number_and_the_mages_level() {
    let escapes = |changes: &[&str], unit| {
        holdings(&crowd(changes, unit, ""), "IMP").iter().filter(|&&imps| imps == 0).count()
    };
    assert!((72..=128).contains(&escapes(&[], "3: 1 LEAD 4 IMP suim=90")), "16 in 64");
    let flat = ["skills.SUIM.binds=[]", "items.IMP.escape=40", "skills.DEMO.power=15"];
    assert!((22..=60).contains(&escapes(&flat, "3: 1 LEAD 4 IMP demo=450")), "a quarter of 40%");
}

#[test]
fn eight_in_a_hundred_undead_decay() {
    let left = holdings(&crowd(&[], "3: 1 LEAD 10 SKEL", ""), "SKEL");
    assert!((3620..3740).contains(&left.iter().sum::<i64>()), "92% of 4000");
}

#[test]
fn creatures_are_lost_before_or_after_the_months_work() {
    for early in [false, true] {
        let setting = format!("CHECK_MONSTER_CONTROL_MID_TURN={}", u8::from(early));
        let mut scenario = Scenario::with(&[&setting], &["3: 1 LEAD 1 WOLF"]);
        let text = scenario.ok("11: work").text(3);
        assert_eq!(text.find("Loses control").unwrap() < text.find("Earns").unwrap(), early);
    }
}
