//! Battles, stealth, town guards and monsters.

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{FactionId, Flag, Town};

/// How many of unit 12's side fall in the free round with which unit 11 attacks it.
pub fn first_blood(scenario: &mut Scenario, orders: &str) -> i64 {
    scenario.ok(&format!("11: attack 12, {orders}"));
    let lines = &scenario.news.battles[0].lines;
    let free_round = lines.iter().skip_while(|line| !line.contains("(11) gets a free round"));
    let loss = free_round.filter_map(|line| line.strip_prefix("Unit (12) loses ")).next().unwrap();
    loss.trim_end_matches('.').parse().unwrap()
}

/// 1200 attackers with a tactician's free round, and the losses expected of that.
#[track_caller]
fn assert_kills(attackers: &str, defenders: &str, expected: f64) {
    let units = [format!("3: 1200 LEAD tact=30 {attackers}"), format!("4: 4000 LEAD {defenders}")];
    let mut scenario = Scenario::with(&["MAX_ROUNDS=1"], &[&units[0], &units[1]]);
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
    assert_kills("1200 HORS 1200 LANC ridi=30", "4000 MSWO comb=450", 600.0 / 5.0);
}

#[test]
fn bows_need_their_skill_ignore_combat_skill_and_shoot_from_behind() {
    assert_kills("1200 LBOW lbow=30", "comb=450", 300.0);
    assert_kills("1200 XBOW xbow=30", "comb=450", 400.0);
    assert_kills("1200 LBOW", "comb=180", 600.0 / 9.0);
}

#[test]
fn armor_saves_and_a_building_shelters_as_many_as_it_holds() {
    assert_kills("", "4000 PARM", 300.0 * 0.33);
    assert_kills("", "in1", 0.25 * 600.0 / 9.0 + 0.75 * 300.0);
}

#[test]
fn a_preferred_weapon_is_picked_up_before_a_better_one() {
    let mut scenario = Scenario::with(
        &["MAX_ROUNDS=1"],
        &["3: 1200 LEAD 1200 MSWO 1200 AXE tact=30", "4: 4000 LEAD comb=450"],
    );
    assert!(
        first_blood(&mut scenario, "weapon axe") < 70,
        "600 / 17 with axes, and 200 with the swords"
    );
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
fn the_routed_lose_their_guard_and_half_the_goods_of_their_dead() {
    let mut scenario = Scenario::new(&[
        "3: 200 VIKI 200 XXXX comb=90",
        "4: 10 VIKI 1000 SILV 10 WOOD comb=30 guard",
    ]);
    scenario
        .ok("11: attack 12, tax, spoils none")
        .tells(3, "Total Casualties:\nUnit (12) loses 10.\nDamaged units: 12.\nUnit (11) loses 0.");
    scenario.tells(4, "Spoils: 500 silver [SILV], 5 wood [WOOD].");
    assert_eq!((scenario.silver([11]), scenario.has(11, "WOOD")), ([500 + 1000], 0));
}

#[test]
fn the_routed_cannot_mount_guard_ahead_of_the_winner() {
    let mut scenario = Scenario::new(&[
        "4: 1 VIKI 1 XXXX comb=30 guard",
        "4: 9 VIKI",
        "3: 200 VIKI 200 XXXX comb=90",
    ]);
    scenario.refuses("11: guard 1 | 13: attack 11, guard 1", "has been routed");
    assert!(scenario.unit(13).is(Flag::Guard));
}

#[test]
fn winners_who_lost_a_twentieth_stop_and_healers_save_half_of_those_they_tend() {
    let mut scenario =
        Scenario::new(&["3: 3000 VIKI", "4: 1500 VIKI", "3: 20 VIKI 150 HERB heal=90 behind"]);
    scenario.ok("11: attack 12, move n");
    let heals = scenario.news.battles[0]
        .lines
        .iter()
        .find_map(|line| line.strip_prefix("Unit (13) heals "))
        .unwrap();
    assert!((54..=96).contains(&heals.trim_end_matches('.').parse().unwrap()), "{heals}");
    assert_eq!(
        (scenario.has(13, "HERB"), scenario.place(11), scenario.template(11).as_str()),
        (0, HOME, "MOVE N")
    );
}

fn fighters(scenario: &Scenario) -> String {
    let roll = scenario.news.battles[0].lines.iter().take_while(|line| !line.contains("ound"));
    let numbers =
        roll.filter_map(|line| line.split(['(', ')']).nth(1).or(line.strip_suffix("fenders:")));
    numbers.collect::<Vec<_>>().join(" ")
}

#[test]
fn who_joins_a_battle() {
    let units = [
        "3: 1 LEAD obse=30",
        "4: 1 VIKI",
        "3: 1 VIKI avoid",
        "4: 1 VIKI avoid",
        "4: 1 VIKI avoid stea=30",
        "5: 1 VIKI",
        "3: 1 VIKI @4,6",
        "3: 1 VIKI @4,6 hold",
        "4: 1 VIKI @4,10",
        "4: 1 VIKI 9 STON @4,10",
        "3: 1 VIKI @4,4",
    ];
    assert_eq!(
        fighters(Scenario::new(&units).ok("11: attack 12 | 16: declare 4 ally")),
        "11 17 De 12 14 16 19"
    );
    assert_eq!(fighters(Scenario::new(&units).ok("11: attack 12, noaid 1")), "11 De 12 14 19");
}

#[test]
fn an_attacker_must_see_and_catch_and_not_be_an_ally() {
    let mut scenario =
        Scenario::new(&["3: 1 VIKI", "4: 1 VIKI stea=30", "4: 1 VIKI 1 HORS ridi=30", "5: 1 VIKI"]);
    scenario.refuses("11: attack 12", "no unit 12 here").refuses("11: attack 13", "cannot catch");
    scenario.refuses("11: declare 5 ally, attack 14", "cannot attack an ally");
    assert!(scenario.news.battles.is_empty());
}

#[test]
fn the_hostile_are_attacked_once_identified_and_also_on_arrival() {
    let mut scenario = Scenario::new(&["3: 50 LEAD comb=90", "4: 1 VIKI", "4: 1 VIKI @4,6 avoid"]);
    assert!(scenario.ok("2: move n").ok("11: declare 4 hostile").news.battles.is_empty());
    assert!(!scenario.ok("12: reveal faction").is_alive(12));
    assert!(!scenario.ok("13: reveal faction, move s").is_alive(13));
}

#[test]
fn town_guards_defend_block_tax_and_grow_back_where_no_one_guards() {
    let mut scenario = Scenario::new(&["3: 900 LEAD 900 XXXX comb=450", "4: 1 VIKI"]);
    scenario.region(HOME).town = Some(Town::new("Ham", 6000));
    scenario.game.raise_guards(scenario.at(HOME), 100);
    scenario
        .refuses("11: tax", "City Guard (13) is on guard")
        .tells(3, "The Guardsmen (1), 80 leaders [LEAD], 80 swords [SWOR].");
    assert_eq!(fighters(scenario.ok("11: attack 12, guard 1")), "11 De 12 13");
    assert!(
        scenario.ok("").unit(11).is(Flag::Guard)
            && scenario.game.units_of(FactionId::GUARDS).count() == 0
    );
    scenario.ok("11: guard 0").ok("").tells(3, "32 leaders [LEAD], 32 swords");
}

#[test]
fn a_start_city_sells_without_limit_while_its_guards_live() {
    let mut scenario = Scenario::with(&["START_CITY_GUARD=5"], &["3: 900 LEAD 900 XXXX comb=450"]);
    scenario.region(HOME).town = Some(Town { is_haven: true, ..Town::new("Ham", 24000) });
    scenario.game.raise_guards(scenario.at(HOME), 100);
    scenario
        .ok("")
        .tells(3, "unlimited swords [SWOR] at $150")
        .tells(3, "unlimited vikings [VIKI] at $68");
    scenario
        .ok("11: attack 12")
        .tells(3, "Defenders:\nCity Guard (12), The Guardsmen (1), 5 leaders");
    assert!(!scenario.text(3).contains("unlimited"));
}

#[test]
fn an_unseen_man_steals_one_item_or_half_the_silver_up_to_200() {
    let mut scenario =
        Scenario::new(&["3: 1 VIKI stea=30", "4: 1 VIKI 500 SILV 2 IRON", "5: 1 VIKI obse=30"]);
    assert_eq!(
        scenario.ok("11: steal 12 silver").ok("11: steal 12 silver").silver([11, 12]),
        [350, 150]
    );
    assert_eq!(scenario.ok("11: steal 12 iron").has(11, "IRON"), 1);
    assert!(
        scenario.text(4).contains("Has iron [IRON] stolen.") && !scenario.text(4).contains("(11)")
    );
    scenario
        .refuses("11: steal 12 iron | 13: declare 4 ally", "was seen")
        .tells(5, "Unit (11) is caught trying to steal");
}

#[test]
fn an_assassin_fights_one_man_who_has_no_heavy_armor() {
    let mut scenario = Scenario::new(&[
        "3: 1 LEAD 1 RUNE comb=450 stea=30",
        "4: 9 VIKI 9 CLOA",
        "4: 50 LEAD comb=450",
    ]);
    scenario
        .ok("11: assassinate 12")
        .tells(3, "Unit (11) attempts to assassinate Unit (12)")
        .tells(3, "Unit (12) is destroyed!");
    assert_eq!(scenario.has(12, "VIKI"), 8);
    assert!(
        scenario.text(4).contains("Loses a man to an assassin")
            && !scenario.text(4).contains("(11)")
    );
}

#[test]
fn monsters_take_several_hits_and_leave_silver_and_items_of_their_class() {
    let changes = ["items.BALR={ attacks = 100, hits = 100, silver = 20000, spoils = 'advanced' }"];
    let mut scenario =
        Scenario::with(&changes, &["3: 900 LEAD 900 XXXX comb=450", "2: 1 BALR in1"]);
    scenario.build(HOME, "cave");
    scenario
        .ok("11: attack 12")
        .tells(3, "balrog [BALR] (Combat 6/6, Attacks 100, Hits 100, Tactics 5)");
    let rules = scenario.game.rules.clone();
    let (item, count) = scenario.unit(11).items.iter().last().unwrap();
    assert_eq!(scenario.silver([11]), [20000]);
    assert!(
        rules[item].is(crate::atlantis::rules::Class::Advanced)
            && (count * rules[item].price - 10000).abs() <= 1000
    );
}

#[test]
fn wanderers_attack_as_often_as_their_aggression_says() {
    let scenario = Scenario::new(&["3: 1 VIKI", "2: 1 ROC"]);
    let attacks = (0..200).filter(|&seed| {
        !Scenario { game: scenario.game.clone(), news: Default::default() }
            .seeded(seed)
            .ok("")
            .news
            .battles
            .is_empty()
    });
    assert!((58..=102).contains(&attacks.count()), "40% of 200, give or take 3 deviations of 7");
}

#[test]
fn monsters_appear_wander_and_refill_lairs_only_where_no_one_guards() {
    let mut scenario = Scenario::with(
        &[
            "WMON_FREQUENCY=2000",
            "LAIR_FREQUENCY=100",
            "items.LION.aggression=0",
            "items.CENT.aggression=0",
        ],
        &[],
    );
    scenario.add("3: 1 VIKI comb=30 guard");
    let guard = scenario.game.last_unit.0;
    scenario.build(HOME, "ruin");
    scenario.build((8, 8), "crypt");
    let homes = |scenario: &Scenario| {
        scenario.game.units_of(FactionId::MONSTERS).map(|(_, it)| it.region).collect::<Vec<_>>()
    };
    let first = homes(scenario.ok(""));
    for _ in 0..6 {
        assert_eq!(scenario.ok("").region(HOME).units.len(), 1);
    }
    assert!(
        homes(&scenario).len() > first.len()
            && !homes(&scenario).starts_with(&first)
            && scenario.is_alive(guard)
    );
    assert!(scenario.text(1).contains("Crypt, closed to player units. - Host of Skeletons"));
}
