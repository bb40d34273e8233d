//! Forming units, their settings, gifts, structures, skills and templates.

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Flag, Town};

#[test]
fn a_new_unit_inherits_all_flags_but_guard_and_autotax() {
    let mut scenario = Scenario::new(&["3: 2 VIKI comb=30 guard autotax behind hold"]);
    scenario.ok("11: form 1, name unit Young_Blood, end, give new 1 1 viking");
    assert_eq!(scenario.unit(12).flags.iter().collect::<Vec<_>>(), [Flag::Behind, Flag::Hold]);
    assert_eq!((scenario.unit(12).name.as_str(), scenario.days(12, "comb")), ("Young Blood", 30));
}

#[test]
fn a_unit_with_no_men_leaves_its_goods_to_another() {
    let mut scenario = Scenario::new(&["3: 1 VIKI"]);
    scenario.ok("11: form 1, claim 70, end");
    assert_eq!((scenario.is_alive(12), scenario.silver([11])), (false, [70]));
}

#[test]
fn flags_and_settings_show_in_the_reports_order() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 1 SWOR 1 AXE 1 CARM forc=30 fire=30"]);
    scenario.ok("11: nocross 1, consume faction, share 1, noaid 1, autotax 1, hold 1, reveal unit, behind 1, \
              avoid 1, spoils walk, weapon axe sword, armor carm, combat fire, describe unit \"Tall (very)\"");
    scenario.tells(3, "* Unit (11), Faction (3), avoiding, behind, revealing unit, holding, taxing, receiving no aid, \
        sharing, consuming faction's food, won't cross water, walking battle spoils, leader [LEAD], sword [SWOR], \
        axe [AXE], chain armor [CARM], 50 silver [SILV]. Weight: 13.");
    scenario.tells(3, "Combat spell: fire [FIRE]. Ready weapons: axe [AXE], sword [SWOR]. Ready armor: chain armor [CARM].");
    scenario.tells(3, "; Tall very.");
    scenario
        .ok("11: guard 1, behind 0, reveal, consume, spoils, weapon, armor, combat, describe unit");
    scenario.tells(3, "* Unit (11), on guard, Faction (3), holding, taxing, receiving no aid, sharing, won't cross water, leader");
    assert!(!scenario.text(3).contains("Ready") && !scenario.text(3).contains("Tall"));
    assert!(!scenario.ok("11: avoid 1").unit(11).is(Flag::Guard));
}

#[test]
fn gifts_go_by_count_by_all_except_by_class_and_to_no_one() {
    let mut scenario =
        Scenario::new(&["3: 1 VIKI 100 SILV 2 SWOR 3 AXE 4 WOOD", "3: 1 VIKI 9 IRON", "4: 1 VIKI"]);
    scenario.ok("11: give 13 30 silv, give 12 all silver except 20, give 12 all weapons, give 0 3 wood, take from 12 4 iron");
    assert_eq!(scenario.silver([11, 12, 13]), [20, 50, 30]);
    assert_eq!(
        [
            scenario.has(12, "SWOR"),
            scenario.has(12, "AXE"),
            scenario.has(11, "WOOD"),
            scenario.has(11, "IRON")
        ],
        [2, 3, 1, 4]
    );
    scenario.tells(4, "Receives 30 silver [SILV] from Unit (11).");
    scenario.ok("11: give 13 all items | 13: declare 3 friendly");
    assert_eq!(scenario.has(13, "IRON"), 4);
}

#[test]
fn days_are_averaged_when_men_join_and_kept_when_they_part() {
    let mut scenario = Scenario::new(&[
        "3: 10 VIKI comb=90",
        "3: 5 VIKI comb=30",
        "3: 1 LEAD",
        "3: 1 VIKI mini=30",
    ]);
    scenario.ok("11: give 12 5 viki");
    assert_eq!([scenario.days(11, "comb"), scenario.days(12, "comb")], [90, 60]);
    scenario.refuses("11: give 13 1 viki", "cannot share a unit");
    scenario.ok("11: give 14 1 viki");
    assert_eq!([scenario.days(14, "comb"), scenario.days(14, "mini")], [45, 0]);
}

#[test]
fn another_faction_gets_men_only_as_a_whole_unit() {
    let mut scenario = Scenario::new(&["3: 2 VIKI", "4: 1 VIKI", "3: 1 LEAD forc=30"]);
    scenario.refuses("11: give 12 1 viki | 12: declare 3 friendly", "only as a whole unit");
    scenario.refuses("13: give 12 unit", "no more mages");
    scenario.ok("11: give 12 unit, move n");
    assert_eq!((scenario.unit(11).faction.0, scenario.place(11)), (4, HOME));
}

#[test]
fn an_exchange_needs_both_orders_and_both_goods() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 100 SILV", "4: 1 VIKI 2 WOOD"]);
    scenario.refuses(
        "11: exchange 12 60 silv 3 wood | 12: exchange 11 3 wood 60 silv",
        "lacks what it offered",
    );
    scenario.ok("11: exchange 12 60 silv 2 wood | 12: exchange 11 2 wood 60 silv");
    assert_eq!(
        (scenario.silver([11, 12]), scenario.has(11, "WOOD"), scenario.has(12, "WOOD")),
        ([40, 60], 2, 0)
    );
}

#[test]
fn the_first_in_a_structure_owns_it_and_admits_only_friends() {
    let mut scenario = Scenario::new(&["3: 1 VIKI", "3: 1 VIKI in1", "4: 1 VIKI"]);
    scenario.build(HOME, "tower");
    scenario.refuses("13: enter 1", "not friendly to you");
    scenario.ok("11: enter 1 | 13: join 12 | 12: declare 4 friendly, name object Keep, describe building Grey");
    scenario.tells(4, "+ Keep [1] : Tower; Grey.");
    scenario.refuses("11: destroy", "does not own");
    scenario.ok("12: promote 11");
    scenario.ok("11: evict 13 | 12: leave");
    assert_eq!([11, 12, 13].map(|it| scenario.unit(it).inside), [Some(1), None, None]);
    assert!(scenario.ok("11: destroy").region(HOME).structures.is_empty());
}

#[test]
fn a_lair_is_closed_and_a_town_is_renamed_from_a_fort() {
    let mut scenario =
        Scenario::new(&["3: 1 VIKI in1", "3: 1 VIKI in2", "3: 1 VIKI comb=30 guard"]);
    for kind in ["tower", "fort", "ruin"] {
        scenario.build(HOME, kind);
    }
    scenario.region(HOME).town = Some(Town::new("Ham", 6000));
    scenario
        .refuses("11: enter 3", "closed to player units")
        .tells(3, "+ Hall [3] : Ruin, closed to player units.");
    scenario.refuses("11: name city Low", "great enough to rename a town");
    scenario.ok("12: name city High").tells(3, "contains High [town]");
}

#[test]
fn levels_come_at_30_90_and_180_days_up_to_the_races_limit() {
    let mut scenario = Scenario::new(&["3: 2 VIKI 1000 SILV", "3: 1 VIKI 1000 SILV mini=60"]);
    scenario.ok("11: study combat 2 | 12: study mining");
    assert_eq!(
        (scenario.days(11, "comb"), scenario.silver([11]), scenario.template(11).as_str()),
        (30, [980], "STUDY COMB 2")
    );
    scenario
        .refuses("12: study mining", "can learn no more")
        .refuses("11: study mining", "Only leaders know more");
    scenario.ok("11: study combat 2").ok("11: study combat 2").tells(3, "combat [COMB] 2 (90)");
    assert_eq!(scenario.template(11), "");
    scenario.ok("11: forget combat, study mining");
    assert_eq!([scenario.days(11, "comb"), scenario.days(11, "mini")], [0, 30]);
}

#[test]
fn a_teacher_doubles_ten_students_and_is_spread_thinner_over_more() {
    let mut scenario =
        Scenario::new(&["3: 1 LEAD comb=90", "3: 10 VIKI 500 SILV", "3: 20 VIKI 500 SILV"]);
    assert_eq!(scenario.ok("11: teach 12 | 12: study comb").days(12, "comb"), 60);
    scenario.ok("11: teach 12, teach 13 12 | 12: study comb | 13: study comb");
    assert_eq!([scenario.days(12, "comb"), scenario.days(13, "comb")], [100, 40]);
    scenario.refuses("11: teach 12 | 12: study comb", "knows no more than");
}

#[test]
fn a_skill_cannot_pass_what_it_depends_on() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 900 SILV forc=30 fire=30 weap=300"]);
    scenario.refuses("11: study fire", "It first takes force [FORC] 2");
    scenario.refuses("11: study weaponcraft", "It first takes weaponsmith [WEAP] 5");
    scenario.refuses("11: forget force", "first forget fire");
}

#[test]
fn repeats_come_first_and_turn_blocks_wait_for_a_free_month() {
    let mut scenario = Scenario::new(&["3: 1 VIKI"]);
    scenario.ok("11: @; note, move n n n, @hold 1, @turn, move s, endturn, turn, form 1, work, end, endturn");
    let queue = "@TURN\n  move s\nENDTURN";
    let later = "TURN\n  form 1\n    work\n  end\nENDTURN";
    assert_eq!(scenario.template(11), format!("@; note\n@hold 1\nMOVE N\n{queue}\n{later}"));
    scenario.ok(&format!("11: {}", scenario.template(11)));
    assert_eq!(scenario.template(11), format!("@; note\n@hold 1\nmove s\n{later}\n{queue}"));
    scenario.ok(&format!("11: @work, {queue}"));
    assert_eq!(scenario.template(11), format!("@work\n{queue}"));
}
