//! What arms, mounts, walls and tactics are worth.

use std::ops::RangeInclusive;
use std::path::Path;

use super::{figure, first_blood, story};
use crate::atlantis::game::Game;
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};

/// 1200 attackers with a tactician's free round, and the losses expected of that.
#[track_caller]
fn assert_kills(attackers: &str, defenders: &str, expected: f64) {
    assert_kills_in(Scenario::with(&["MAX_ROUNDS=1"], &[]), attackers, defenders, expected);
}

#[track_caller]
fn assert_kills_in(mut scenario: Scenario, attackers: &str, defenders: &str, expected: f64) {
    scenario.add(&format!("3: 1200 LEAD tact=30 {attackers}"));
    scenario.add(&format!("4: 4000 LEAD {defenders}"));
    scenario.build(HOME, "citadel");
    let killed = first_blood(&mut scenario, "") as f64;
    assert!(
        (killed - expected).abs() < 3.5 * expected.sqrt() + 0.5,
        "{attackers} on {defenders}: {killed}"
    );
}

#[test]
fn half_of_all_blows_find_an_opening_and_then_skill_meets_skill() {
    assert_kills("", "", 1200.0 / 2.0 / 2.0);
    assert_kills("comb=90", "", 600.0 * 4.0 / 5.0);
    assert_kills("", "comb=180", 600.0 / 9.0);
}

#[test]
fn weapons_mounts_and_reach_add_to_skill() {
    assert_kills("1200 SWOR", "comb=180", 600.0 / 3.0);
    assert_kills("1200 SWOR comb=180", "4000 MSWO comb=450", 2.0 * 600.0 / 17.0);
    assert_kills("1200 HORS ridi=450", "comb=450", 600.0 / 5.0);
    assert_kills("1200 PIKE", "comb=450", 600.0 / 5.0);
}

#[test]
fn only_riding_defends_against_a_lance() {
    assert_kills("1200 HORS 1200 LANC ridi=30", "4000 MSWO comb=450", 600.0 * 128.0 / 129.0);
}

#[test]
fn a_game_of_the_last_release_keeps_its_odds() {
    let old = Game::read(Path::new("tests/fixtures/v1/atlantis/game.in")).unwrap().rules;
    let scenario = || {
        let mut scenario = Scenario::new(&[]);
        let mut rules = (*old).clone();
        rules.settings.economy.leader_cost = 0;
        scenario.game.rules = rules.into();
        scenario.game.remove_units(&scenario.game[Game::NEXUS].units.clone());
        scenario
    };
    assert_kills_in(scenario(), "1200 HORS 1200 LANC ridi=30", "4000 MSWO comb=450", 600.0 / 5.0);
    assert_kills_in(scenario(), "", "4000 LBOW lbow=30 comb=180", 600.0 / 9.0);
}

#[test]
fn bows_need_their_skill_ignore_combat_skill_and_cannot_parry() {
    assert_kills("1200 LBOW lbow=30", "comb=450", 300.0);
    assert_kills("1200 XBOW xbow=30", "comb=450", 400.0);
    assert_kills("1200 LBOW", "comb=180", 600.0 / 9.0);
    assert_kills("", "4000 LBOW lbow=30 comb=450", 300.0);
}

#[test]
fn armor_saves_and_a_building_shelters_as_many_as_it_holds() {
    assert_kills("", "4000 PARM", 300.0 * 0.33);
    assert_kills("", "in1", 0.25 * 600.0 / 9.0 + 0.75 * 300.0);
}

#[test]
fn galleys_shelter_their_crews() {
    let mut scenario = Scenario::with(&["MAX_ROUNDS=1"], &[]);
    scenario.launch(HOME, 25, "GLLY");
    assert_kills_in(scenario, "", "in100", 0.75 * 600.0 / 5.0 + 0.25 * 300.0);
}

#[test]
fn each_man_takes_the_best_shield_that_is_left_and_riding_may_count_half() {
    let changes = ["MAX_ROUNDS=1", "items.WSHD.disabled=false", "items.ISHD.disabled=false"];
    let scenario = Scenario::with(&changes, &[]);
    let shields = "2000 WSHD 2000 ISHD";
    assert_kills_in(scenario, "1200 LBOW lbow=30", shields, 300.0 / 5.0 + 300.0 / 17.0);

    let scenario = Scenario::with(&["MAX_ROUNDS=1", "HALF_RIDING_BONUS=1"], &[]);
    assert_kills_in(scenario, "1200 HORS ridi=450", "comb=450", 600.0 / 9.0);
}

#[test]
fn a_preferred_weapon_is_picked_up_before_a_better_one() {
    let mut scenario = Scenario::with(
        &["MAX_ROUNDS=1"],
        &["3: 1200 LEAD 1200 MSWO 1200 AXE tact=30", "4: 4000 LEAD comb=450"],
    );
    assert!(
        first_blood(scenario.ok(""), "weapon axe") < 70,
        "600 / 17 with axes, and 200 with the swords"
    );
}

#[test]
fn only_a_mage_can_use_a_staff_and_not_while_casting() {
    let story_of = |attacker: &str, orders: &str| {
        let mut scenario = Scenario::new(&[attacker, "4: 500 VIKI"]);
        story(scenario.ok(&format!("11: attack 12, {orders}")))
    };
    assert!(!story_of("3: 1 LEAD 1 XXXX 1 STAF", "").contains("Fireball"));
    assert!(story_of("3: 1 LEAD 1 XXXX 1 STAF forc=30", "").contains("shoots a Fireball, killing"));
    let shielding = story_of("3: 1 LEAD 1 XXXX 1 STAF forc=30 fshi=30", "combat fshi");
    assert!(shielding.contains("Unit (11) casts Force Shield.") && !shielding.contains("Fireball"));
}

#[test]
fn camels_panic_horses_and_nothing_else() {
    let changes = ["MAX_ROUNDS=1", "items.CAME.disabled=false"];
    for (mount, panics) in [("HORS", true), ("TURT", false)] {
        let foe = format!("4: 20 VIKI 20 {mount} ridi=30");
        let mut scenario = Scenario::with(&changes, &["3: 20 VIKI 20 XXXX 20 CAME ridi=30", &foe]);
        let line = "Unit (11) strikes fear into enemy mounts, causing 1 mounts to panic.";
        assert_eq!(story(scenario.ok("11: attack 12")).contains(line), panics);
    }
}

#[test]
fn those_behind_are_safe_and_idle_while_the_front_stands() {
    let mut scenario = Scenario::new(&[
        "3: 50 VIKI 50 XXXX",
        "4: 1 VIKI 1 XXXX",
        "4: 50 VIKI behind",
        "3: 50 VIKI behind",
    ]);
    scenario.ok("11: attack 12").tells(4, "Round 100:").tells(4, "The battle ends indecisively.");
    assert_eq!([scenario.has(13, "VIKI"), scenario.has(14, "VIKI")], [50, 50]);
}

#[test]
fn advanced_tactics_give_up_to_three_levels_in_the_first_round() {
    let changes = ["MAX_ROUNDS=2", "ADVANCED_TACTICS=1", "BATTLE_LOG_LEVEL='verbose'"];
    let mut scenario =
        Scenario::with(&changes, &["3: 1200 LEAD 1200 XXXX tact=450", "4: 4000 LEAD comb=180"]);
    let story = story(scenario.ok("11: attack 12"));
    assert!(story.contains("Round 1:\nUnit (11) tactics bonus 3.\n\n"));
    assert!(story.contains("Round 2:\n\n") && !story.contains("free round"));
    assert!((240..360).contains(&figure(&scenario, "Unit (12) loses ")), "half of 600");
}

#[test]
fn a_verbose_report_counts_every_blow() {
    let changes = ["OPENING_PERCENT=100", "BATTLE_LOG_LEVEL='verbose'", "weapons.SWOR.attack=20"];
    let mut scenario = Scenario::with(&changes, &["3: 1 LEAD 1 SWOR tact=30", "4: 1 VIKI"]);
    let statistics = "statistics:\n\n\
        Unit (11) army:\n\
        - Unit (11):\n  \
        - sword [SWOR] (slashing melee attack), attacked 1 of 1 time, 1 successful attack, \
        0 blocked by armor, 1 hit, 1 total damage, and killed 1 enemy.\n\n\
        Unit (12) army:\nArmy made no attacks.\n\n";
    assert_eq!(
        story(scenario.ok("11: attack 12")),
        format!(
            "Attackers:\nUnit (11), leader [LEAD], sword [SWOR], tactics 1.\n\n\
             Defenders:\nUnit (12), viking [VIKI].\n\n\
             Unit (11) gets a free round of attacks.\n\nUnit (12) loses 1.\n\n\
             Free round {statistics}Unit (12) is destroyed!\n\nBattle {statistics}\
             Total Casualties:\nUnit (12) loses 1.\nDamaged units: 12.\nUnit (11) loses 0.\n\n\
             Spoils: none."
        )
    );
}

/// Over 60 battles, the percent that the attackers win, and the mean losses of each side.
fn record(units: &[&str]) -> (f64, [f64; 2]) {
    const BATTLES: i32 = 60;
    let mut scenario = Scenario::new(&[]);
    let mut orders = String::new();
    for hex in 0..BATTLES {
        let first = scenario.game.last_unit.0 + 1;
        let place = format!("@{},{}", hex % 8 * 2, hex / 8 * 2);
        units.iter().for_each(|unit| scenario.add(&format!("{unit} hold {place}")));
        orders += &format!("{first}: attack {} |", first + 1);
    }
    let clashes = &scenario.ok(&orders).news.clashes;
    let mean = |total: i64| total as f64 / f64::from(BATTLES);
    let wins = clashes.iter().filter(|clash| clash.winner == Some(0)).count() as i64;
    (mean(100 * wins), [0, 1].map(|side| mean(clashes.iter().map(|it| it.sides[side].lost).sum())))
}

/// The expected figures are the C++ engine's.
#[track_caller]
fn assert_record(units: &[&str], wins: RangeInclusive<f64>, losses: [f64; 2]) {
    let found = record(units);
    let is_near = |side: usize| (found.1[side] - losses[side]).abs() < 2.0 + losses[side] / 8.0;
    assert!(wins.contains(&found.0) && is_near(0) && is_near(1), "{units:?}: {found:?}");
}

#[test]
fn whole_battles_end_as_they_do_in_the_cpp_engine() {
    let lancers = ["3: 20 LEAD 20 LANC 20 HORS ridi=180", "4: 50 LEAD 50 SWOR comb=30"];
    assert_record(&lancers, 0.0..=5.0, [18.8, 13.2]);
    let crossbows = [
        "3: 20 LEAD 20 PARM comb=180",
        "4: 30 LEAD 30 SWOR 15 CARM comb=90",
        "3: 20 LEAD 20 XBOW xbow=180 behind",
    ];
    assert_record(&crossbows, 90.0..=100.0, [7.8, 23.1]);
    let tactician = ["3: 25 LEAD 25 SWOR comb=90 tact=30", "4: 30 LEAD 30 SWOR comb=90"];
    assert_record(&tactician, 60.0..=98.0, [9.7, 20.5]);
    let skeletons = ["3: 128 LEAD 128 SWOR comb=180", "2: 100 SKEL"];
    assert_record(&skeletons, 95.0..=100.0, [12.9, 100.0]);
}
