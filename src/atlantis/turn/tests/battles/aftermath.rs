//! Routs, healing, spoils and the dead who rise.

use super::{figure, story};
use crate::atlantis::game::{FactionId, Flag};
use crate::atlantis::rules::Class;
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};

#[test]
fn the_routed_lose_half_the_goods_of_their_dead() {
    let mut scenario =
        Scenario::new(&["3: 200 VIKI 200 XXXX comb=90", "4: 10 VIKI 1000 SILV 10 WOOD comb=30"]);
    scenario
        .ok("11: attack 12, spoils none")
        .tells(3, "Total Casualties:\nUnit (12) loses 10.\nDamaged units: 12.\nUnit (11) loses 0.")
        .tells(4, "Spoils: 5 wood [WOOD], 500 silver [SILV].");
    assert_eq!((scenario.silver([11]), scenario.has(11, "WOOD")), ([500], 0));
}

#[test]
fn spoils_go_by_head_to_those_who_can_carry_them() {
    let mut scenario = Scenario::new(&[
        "3: 30 VIKI 30 XXXX comb=90",
        "4: 1 VIKI 800 SILV 200 IRON",
        "3: 10 VIKI 10 XXXX",
    ]);
    scenario.ok("11: attack 12, spoils walk");
    assert_eq!(scenario.silver([11, 13]), [300, 100]);
    assert_eq!([scenario.has(11, "IRON"), scenario.has(13, "IRON")], [30, 70]);
}

const ROUT: [&str; 3] = ["4: 1 VIKI 1 XXXX comb=30", "4: 9 VIKI", "3: 200 VIKI 200 XXXX comb=90"];

#[test]
fn the_routed_cannot_mount_guard_but_can_still_move() {
    let mut scenario = Scenario::new(&ROUT);
    scenario.ok("11: guard 1 | 13: attack 11").tells(4, "Unit (11) is routed!");
    assert!(!scenario.unit(11).is(Flag::Guard));
    assert_eq!(Scenario::new(&ROUT).ok("11: move n | 13: attack 11").place(11), (4, 6));
}

#[test]
fn some_rules_let_a_unit_be_routed_only_once_a_month() {
    let battles = |change| {
        let mut scenario = Scenario::with(&[change], &ROUT);
        scenario.add("3: 1 VIKI 1 XXXX");
        scenario.ok("13: attack 11 | 14: attack 11");
        let is_told = scenario.text(3).contains("Target is already routed and scattered.");
        (scenario.news.battles.len(), is_told)
    };
    assert_eq!(battles("ONLY_ROUT_ONCE=0"), (2, false));
    assert_eq!(battles("ONLY_ROUT_ONCE=1"), (1, true));
}

#[test]
fn winners_who_lost_a_twentieth_stop_and_each_healer_uses_five_herbs() {
    let mut scenario =
        Scenario::new(&["3: 3000 VIKI", "4: 1500 VIKI", "3: 20 VIKI 150 HERB heal=90 behind"]);
    let story = story(scenario.ok("11: attack 12, move n"));
    assert_eq!(story.matches(" with 45% chance.").count(), 20);
    assert_eq!((scenario.has(13, "HERB"), scenario.place(11)), (50, HOME));
}

#[test]
fn mages_heal_first_and_then_those_with_potions() {
    let mut scenario = Scenario::with(
        &["items.HPOT.disabled=false"],
        &["3: 3000 VIKI", "4: 1500 VIKI", "3: 2 VIKI 3 HPOT behind", "3: 1 LEAD mhea=450 behind"],
    );
    let story = story(scenario.ok("11: attack 12"));
    let (_, after_mage) = story.split_once(" with 90% chance.").unwrap();
    assert_eq!(after_mage.matches(" using healing potion with 70% chance.").count(), 2);
    assert!((130..=156).contains(&figure(&scenario, "Unit (14) heals ")), "90% of 160");
    assert_eq!(scenario.has(13, "HPOT"), 1);
}

#[test]
fn a_monster_takes_many_hits_and_its_wounds_are_told() {
    let changes = ["OPENING_PERCENT=100", "MAX_ROUNDS=1", "weapons.SWOR.attack=20"];
    let mut scenario =
        Scenario::with(&changes, &["3: 3 VIKI 3 XXXX 3 SWOR", "4: 1 LEAD 1 OGRE behind"]);
    scenario
        .ok("11: attack 12")
        .tells(3, "ogre [OGRE] (Combat 3/3, Attacks 15, Hits 15, Tactics 0)")
        .tells(3, "Family of Ogres controlled by Unit (12) takes 3 hits bringing it to 12/15.");
}

/// The silver, and the worth of the advanced goods, that 200 trolls leave.
fn hoard(months_to_hoard: i64) -> (i64, i64) {
    let changes = ["MONSTER_SPOILS_RECOVERY=2", "items.TROL={ hits = 1, aggression = 0 }"];
    let mut scenario =
        Scenario::with(&changes, &["3: 2000 LEAD 2000 XXXX comb=450", "2: 200 TROL"]);
    let trolls = scenario.game.last_unit;
    scenario.game[trolls].months_to_hoard = months_to_hoard;
    scenario.ok("11: attack 12");
    let rules = &scenario.game.rules;
    let goods = scenario.unit(11).items.iter().filter(|it| rules[it.0].is(Class::Advanced));
    (scenario.has(11, "SILV"), goods.map(|(item, count)| rules[item].price * count).sum())
}

#[test]
fn monsters_leave_half_their_silver_and_all_its_worth_in_goods_once_they_have_a_hoard() {
    let (silver, goods) = hoard(0);
    assert!((43_000..57_000).contains(&silver) && (84_000..116_000).contains(&goods));
    let (silver, goods) = hoard(1);
    assert!((21_000..29_000).contains(&silver) && (40_000..60_000).contains(&goods));
    assert_eq!(hoard(2), (0, 0));
}

#[test]
fn men_killed_by_the_undead_rise_for_a_necromancer_or_else_for_vengeance() {
    let fight = |attacker: &str, defender: &str| {
        let mut scenario = Scenario::with(&["UNDEATH_CONTAGION=100"], &[attacker, defender]);
        scenario.ok("11: attack 12");
        scenario
    };
    let victims = "4: 3 VIKI";
    let story_of = |attacker| story(&fight(attacker, victims));
    assert!(
        story_of("3: 1 LEAD 50 SKEL susk=30 behind")
            .ends_with("\n\n3 skeletons [SKEL] rise from the grave to join Unit (11).")
    );
    assert!(story_of("3: 1 LEAD 50 SKEL necr=30 behind").ends_with("Spoils: none."));

    let mut scenario = fight("3: 1 LEAD 2 LICH necr=30", "4: 3000 LEAD 3000 MSWO comb=450");
    scenario.tells(4, "rise from the grave to seek vengeance.");
    let (_, risen) = scenario.game.units_of(FactionId::MONSTERS).next().unwrap();
    assert_eq!(risen.name, "Undead");
}

#[test]
fn no_more_rise_than_their_master_has_room_for() {
    let units = ["3: 1 LEAD 999998 SKEL susk=30 behind", "4: 3 VIKI"];
    let mut scenario = Scenario::with(&["UNDEATH_CONTAGION=100"], &units);
    scenario
        .ok("11: attack 12")
        .tells(3, "skeleton [SKEL] rises from the grave to join Unit (11).");
}
