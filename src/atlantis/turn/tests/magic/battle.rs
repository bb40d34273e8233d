//! Spells in battle.

use crate::atlantis::game::UnitId;
use crate::atlantis::rules::Targets;
use crate::atlantis::testing::rules;
use crate::atlantis::turn::tests::battles::first_blood;
use crate::atlantis::turn::tests::scenario::{HOME, Scenario};

#[test]
fn every_striking_spell_fells_its_own_prey_and_no_other() {
    let rules = rules(&[]);
    let effects = rules.all_skills().filter_map(|(_, skill)| Some((skill, &rules[skill.battle?])));
    for (skill, effect) in effects.filter(|(_, effect)| !effect.strikes.is_empty()) {
        let (prey, immune) = match effect.targets {
            Targets::Anyone => ("", None),
            Targets::Men | Targets::Living => ("", Some("behind 40 UNDE")),
            Targets::Sheltered => ("in1", Some("")),
            Targets::Illusions => ("behind 40 IWOL", Some("behind 40 WOLF")),
            Targets::Undead => ("behind 40 SKEL", Some("behind 40 IMP")),
            Targets::Demons => ("behind 40 IMP", Some("behind 40 SKEL")),
        };
        let felled = |enemy| {
            let mage = format!("3: 1 LEAD {}=450 tact=450", skill.abbr);
            let mut scenario = Scenario::new(&[&mage, &format!("4: 40 VIKI {enemy}")]);
            scenario.build(HOME, "fort");
            scenario.ok(&format!("11: combat {}, attack 12", skill.abbr));
            let mut lines = scenario.news.battles[0].lines.iter();
            let is_miss = |line: &str| line.contains(" 0") || line.contains("deflected");
            lines.any(|line| line.contains(&effect.verb) && !is_miss(line))
        };
        assert!(felled(prey) && !immune.is_some_and(felled), "{}", skill.name);
    }
}

#[test]
fn every_shield_stops_most_attacks_of_its_kind() {
    let attackers = [
        ("FSHI", "400 LBOW lbow=30"),
        ("ESHI", "fire=30"),
        ("SSHI", "sbla=30"),
        ("CLEA", "stor=30"),
    ];
    for (shield, arms) in attackers {
        let losses = |orders: &str| -> i64 {
            let units = [
                format!("3: 400 LEAD tact=30 {arms} behind"),
                "4: 900 VIKI".into(),
                format!("4: 1 LEAD {shield}=450 behind"),
                "3: 1 LEAD".into(),
            ];
            let mut scenario =
                Scenario::with(&["MAX_ROUNDS=1"], &units.each_ref().map(String::as_str));
            let spell = arms.strip_suffix("=30").filter(|it| it.len() == 4).unwrap_or_default();
            // A spell that gets through breaks the shield, so only a lone caster shows what it stops.
            if !spell.is_empty() {
                let leader = scenario.game.rules.known.leader;
                scenario.game[UnitId(11)].items.set(leader, 1);
            }
            let game = scenario.game;
            let trial = |seed| {
                let mut scenario =
                    Scenario { game: game.clone(), news: Default::default() }.seeded(seed);
                first_blood(&mut scenario, &format!("combat {spell} | 13: {orders}"))
            };
            (0..16).map(trial).sum()
        };
        assert!(2 * losses(&format!("combat {shield}")) < losses("idle"), "{shield}");
    }
}

#[test]
fn fear_takes_two_from_melee_defence_and_men_in_the_open_are_weak_to_spells() {
    let mut scenario = Scenario::with(
        &["MAX_ROUNDS=1"],
        &["3: 1000 LEAD 1000 RUNE tact=30", "4: 3000 LEAD 3000 MSWO comb=450"],
    );
    assert!(
        first_blood(&mut scenario, "") > 60,
        "500 / 17 of the brave, and 500 / 5 of the frightened"
    );
    let mut scenario = Scenario::with(
        &["MAX_ROUNDS=1"],
        &["3: 100 LEAD 100 STAF forc=30 tact=30 behind", "4: 9000 LEAD", "3: 1 LEAD"],
    );
    assert!((1400..1750).contains(&first_blood(&mut scenario, "")), "100 x 16 attacks, at 32 to 1");
}

#[test]
fn runes_ward_a_building_against_spells() {
    let losses = |orders| {
        let mut scenario = Scenario::with(
            &["MAX_ROUNDS=1"],
            &[
                "3: 30 LEAD 30 STAF forc=30 tact=30 behind",
                "4: 990 VIKI in1",
                "4: 1 LEAD 600 SILV engr=450 in1 behind",
                "3: 1 LEAD",
            ],
        );
        scenario.build(HOME, "citadel");
        first_blood(scenario.ok(orders), "")
    };
    let [warded, plain] = ["13: cast engr", ""].map(losses);
    assert!((190..290).contains(&warded) && plain > 300, "480 attacks: {warded} and {plain}");
}
