//! Forming units, their settings, gifts, structures, skills and templates.

use std::sync::Arc;

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Flag, Town, UnitId};
use crate::atlantis::rules::{Class, Id, ItemId};

#[test]
fn a_new_unit_inherits_all_flags_but_guard_and_autotax() {
    let mut scenario = Scenario::new(&["3: 2 VIKI comb=30 guard autotax behind hold"]);
    scenario.ok("11: form 1, name unit \"Young Blood\", end, give new 1 1 viking");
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
    scenario.refuses("11: weapon axe", "Unknown item.");
    scenario.ok("11: nocross 1, consume faction, share 1, noaid 1, autotax 1, hold 1, reveal unit, behind 1, \
              avoid 1, spoils walk, weapon axe sword, armor carm, combat fire, describe unit \"Tall (very)\"");
    scenario.tells(3, "* Unit (11), Faction (3), avoiding, behind, revealing unit, holding, taxing, receiving no aid, \
        sharing, consuming faction's food, won't cross water, walking battle spoils, leader [LEAD], sword [SWOR], \
        axe [AXE], chain armor [CARM], 50 silver [SILV]. Weight: 13.");
    scenario.tells(3, "Combat spell: fire [FIRE]. Ready weapons: axe [AXE], sword [SWOR]. Ready armor: chain armor [CARM].");
    scenario.tells(3, "; Tall very.");
    scenario.ok(
        "11: guard 1, behind 0, reveal, consume, spoils all, weapon, armor, combat, describe unit",
    );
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
    scenario.refuses("11: give 13 all items | 13: declare 3 friendly", "Can't give men to another");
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
    scenario.refuses("11: give 13 1 viki", "Can't mix leaders and normal men.");
    scenario.ok("11: give 14 1 viki");
    assert_eq!([scenario.days(14, "comb"), scenario.days(14, "mini")], [45, 0]);
}

#[test]
fn another_faction_gets_men_only_as_a_whole_unit() {
    let mut scenario = Scenario::new(&["3: 2 VIKI", "4: 1 VIKI", "3: 1 LEAD forc=30"]);
    scenario.refuses(
        "11: give 12 1 viki | 12: declare 3 friendly",
        "Can't give men to another faction.",
    );
    scenario.refuses("13: give 12 unit", "Faction has too many mages.");
    scenario.ok("11: give 12 unit, move n");
    assert_eq!((scenario.unit(11).faction.0, scenario.place(11)), (4, (4, 6)));
    scenario.tells(3, "Gives unit to Faction (4).").tells(4, "Is given to your faction.");
}

#[test]
fn an_exchange_needs_both_orders_and_both_goods() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 100 SILV", "4: 1 VIKI 2 WOOD"]);
    scenario.refuses(
        "11: exchange 12 60 silv 3 wood | 12: exchange 11 3 wood 60 silv",
        "Not giving enough. Expecting 3 wood [WOOD].",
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
    scenario.refuses("13: enter 1", "ENTER: Is refused entry.");
    scenario.ok("11: enter 1 | 13: join 12 | 12: declare 4 friendly, name object Keep, describe building Grey");
    scenario.tells(4, "+ Keep [1] : Tower; Grey.");
    assert_eq!(scenario.ok("11: destroy").region(HOME).structures.len(), 1);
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
        .refuses("11: enter 3", "Can't enter that.")
        .tells(3, "+ Hall [3] : Ruin, closed to player units.");
    scenario.refuses("11: name city Low", "large enough structure to rename a town.");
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
        .refuses("12: study mining", "Maximum level for skill reached.")
        .refuses("11: study mining", "Can know only 1 skill.");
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
    scenario.refuses("11: teach 12 | 12: study comb", "is not studying a skill you can teach.");
}

#[test]
fn a_skill_cannot_pass_what_it_depends_on() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 900 SILV forc=30 fire=30 weap=300"]);
    scenario.refuses("11: study fire", "Doesn't have the pre-requisite skills to study that.");
    scenario.refuses("11: study weaponcraft", "Can't study that.");
}

#[test]
fn repeats_come_first_and_turn_blocks_wait_for_a_free_month() {
    let mut scenario = Scenario::with(&["WEATHER_EXISTS=0"], &["3: 1 VIKI"]);
    scenario.ok("11: @; note, move n n n, @hold 1, @turn, move s, endturn, turn, form 1, work, end, endturn");
    let queue = "@TURN\n  move s\nENDTURN";
    let later = "TURN\n  form 1\n    work\n  end\nENDTURN";
    assert_eq!(scenario.template(11), format!("MOVE N\n@; note\n@hold 1\n{queue}\n{later}"));
    scenario.ok(&format!("11: {}", scenario.template(11)));
    assert_eq!(scenario.template(11), format!("@; note\n@hold 1\nmove s\n{later}\n{queue}"));
    scenario.ok(&format!("11: @work, {queue}"));
    assert_eq!(scenario.template(11), format!("@work\n{queue}"));
}

#[test]
fn a_new_unit_takes_the_lowest_free_number() {
    let mut scenario = Scenario::with(&["REUSE_UNIT_NUMBERS=1"], &["3: 3 VIKI"]);
    scenario.ok("11: form 7, end, form 2, end, give new 2 1 viki, give new 7 1 viki");
    assert_eq!([4, 5, 12].map(|unit| scenario.has(unit, "VIKI")), [1, 1, 0]);
}

#[test]
fn creatures_outlive_any_men_but_a_mages() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 90 SKEL", "3: 1 LEAD 90 SKEL forc=30"]);
    scenario.ok("11: give 0 1 viki | 12: give 0 1 leader").tells(3, "Disbands viking [VIKI].");
    assert_eq!([11, 12].map(|unit| scenario.is_alive(unit)), [true, false]);
}

#[test]
fn a_building_rises_with_help_and_stone_goes_before_wood() {
    let units = ["3: 1 LEAD 2 STON 9 WOOD mini=180", "4: 1 LEAD 9 WOOD mini=180", "3: 1 VIKI"];
    let mut scenario = Scenario::new(&units);
    let orders = "11: declare 4 friendly, build mine complete | 12: build help 11 | 13: build fort";
    scenario.refuses(orders, "BUILD: Can't build Fort.");
    scenario.tells(4, "Unit (12): Performs construction on Building [1]\n");
    scenario.tells(3, "+ Building [1] : Mine, needs 4.");
    assert_eq!([scenario.has(11, "STON"), scenario.has(11, "WOOD")], [0, 8]);
    assert_eq!((scenario.region(HOME).structures.len(), scenario.unit(13).inside), (1, None));
    assert_eq!(scenario.template(11), "BUILD Mine COMPLETE");

    scenario
        .ok("11: build mine complete | 12: build")
        .tells(4, "Completes construction of Building [1]");
    assert_eq!(scenario.template(11), "");
}

#[test]
fn a_ship_is_launched_by_its_owner_even_if_helpers_finish_it() {
    let mut scenario = Scenario::new(&["3: 4 VIKI 9 WOOD ship=30", "3: 9 VIKI 9 WOOD ship=30"]);
    scenario.refuses("11: build longship", "Can't build ship in non-coastal or lakeside region.");
    scenario.terrain((4, 6), "lake").ok("11: build longship");
    scenario.tells(3, "Performs construction work on a Longship (40%) in plain (4,8) in Lea.");
    scenario.ok("11: build | 12: build help 11");
    scenario.tells(3, "Helps Unit (11) with construction of a Longship (60%) in plain (4,8)");
    scenario.tells(3, "Unit (11): Finishes building a Longship in plain (4,8) in Lea.");
    assert_eq!((scenario.unit(11).inside, scenario.has(11, "WOOD")), (Some(100), 5));
}

#[test]
fn a_great_building_can_take_months_to_destroy() {
    let mut scenario =
        Scenario::with(&["DESTROY_BEHAVIOR=PER_SKILL"], &["3: 150 LEAD buil=90 in1"]);
    scenario.build(HOME, "citadel");
    scenario.ok("11: destroy").tells(3, "Destroys 272 structure points from the Hall [1].");
    scenario.ok("11: give 0 147 leaders, destroy").tells(3, "Citadel, needs 278.");
}

#[test]
fn a_strict_guard_shares_its_region_only_with_allies_and_none_guards_the_sea() {
    let units = ["3: 1 VIKI comb=30 guard", "4: 1 VIKI comb=30", "4: 1 VIKI 1 TURT comb=30 @4,6"];
    assert!(Scenario::new(&units).ok("12: guard 1").unit(12).is(Flag::Guard));
    let mut scenario = Scenario::with(&["STRICT_GUARD=1", "OCEAN_GUARD=0"], &units);
    scenario.refuses(
        "11: declare 4 friendly | 12: guard 1",
        "Is prevented from guarding by another unit.",
    );
    assert!(scenario.ok("11: declare 4 ally | 12: guard 1").unit(12).is(Flag::Guard));
    scenario.terrain((4, 6), "ocean").refuses("13: guard 1", "Can not guard in oceans.");
}

#[test]
fn a_prepared_item_and_a_combat_spell_replace_each_other() {
    let units = ["3: 1 LEAD 1 STAF 1 SHST forc=30 fire=30", "3: 1 VIKI 1 STAF"];
    let mut scenario = Scenario::with(&["USE_PREPARE_COMMAND=1"], &units);
    scenario.ok("11: combat fire, prepare staf");
    scenario.tells(3, "Combat spell set to fire and prepared item set to none.");
    scenario.tells(3, "Prepared item set to staff of fire and combat spell set to none.");
    scenario.refuses("11: prepare shst", "That item cannot be prepared.");
    scenario.refuses("12: prepare staf", "Only a mage");
}

#[test]
fn a_game_is_flawed_if_a_unit_has_prepared_an_item_that_the_rules_lack() {
    let mut scenario = Scenario::new(&["3: 1 LEAD"]);
    scenario.game[UnitId(11)].prepared = Some(ItemId::new(5000));
    assert_eq!(scenario.game.flaw().as_deref(), Some("unit 11 makes no sense"));
}

#[test]
fn no_unit_is_formed_once_the_numbers_have_run_out() {
    let mut scenario = Scenario::new(&["3: 1 LEAD"]);
    scenario.game.last_unit = UnitId(u32::MAX);
    scenario.refuses("11: form 1, end", "FORM: The game has run out of unit numbers.");
}

#[test]
fn men_who_can_be_withdrawn_do_not_take_a_unit_past_a_million() {
    let mut scenario = Scenario::new(&["3: 1000000 VIKI"]);
    let rules = Arc::make_mut(&mut scenario.game.rules);
    let vikings = rules.item("VIKI").unwrap();
    rules[vikings].classes.set(Class::Normal, true);
    scenario.refuses("11: withdraw 1 VIKI", "A unit cannot have over a million members.");
}
