//! Every spell.

use super::battles::first_blood;
use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::rules::{Passive, Spell, Targets, lore};
use crate::atlantis::testing::rules;

#[test]
fn a_single_leader_becomes_a_mage_if_the_faction_has_room() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 900 SILV", "3: 2 LEAD 900 SILV"]);
    scenario
        .refuses("11: study force", "no more mages")
        .refuses("12: faction magic 3, study force", "single leader");
    scenario
        .ok("11: study force")
        .tells(3, "Mages: 2 (3)")
        .tells(3, "Can Study: fire [FIRE], force shield [FSHI], energy shield [ESHI].");
    scenario.refuses("12: give 11 1 leader", "cannot take on men");
}

#[test]
fn past_level_two_a_mage_studies_at_half_speed_outside_a_building() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 900 SILV forc=60"]);
    scenario.build(HOME, "tower");
    assert_eq!(scenario.ok("11: study force").ok("11: study force").days(11, "forc"), 105);
    assert_eq!(scenario.ok("11: enter 1, study force").days(11, "forc"), 135);
}

/// The tests below take each kind of spell in turn.
#[test]
fn every_spell_is_of_some_kind_or_leads_to_one_and_every_skill_says_what_it_does() {
    let rules = rules(&["TRANSPORT=ALLOW_TRANSPORT"]);
    for (id, skill) in rules.all_skills() {
        let leads_on = rules.all_skills().any(|(_, other)| other.needs.iter().any(|it| it.0 == id));
        let acts = skill.cast.is_some() || skill.battle.is_some() || skill.passive.is_some();
        assert!(!skill.magic || acts || leads_on, "{}", skill.name);
        let text = lore::skill(&rules, id, 1).unwrap();
        assert!(
            !text.contains("1: This skill costs") && !text.contains("1: This skill requires"),
            "{text}"
        );
    }
}

#[test]
fn every_conjuring_makes_its_item_from_its_materials() {
    let rules = rules(&[]);
    for (_, skill) in rules.all_skills() {
        for made in &skill.makes {
            let stock: String = made
                .materials
                .iter()
                .map(|&(it, each)| format!("{} {} ", 2 * each, rules[it].abbr))
                .collect();
            let mut scenario = Scenario::new(&[&format!("3: 1 LEAD {stock} {}=450", skill.abbr)]);
            let item = &rules[made.item];
            let name = &rules[rules.seeming(made.item)].abbr;
            scenario
                .ok(&format!("11: cast {} {name} 1", skill.abbr))
                .tells(3, &format!("s {}.", item.counted(1)));
            assert!(
                made.materials.iter().all(|&(it, each)| scenario.unit(11).items.count(it) == each),
                "{}",
                skill.name
            );
        }
    }
}

#[test]
fn summoning_grows_with_level_up_to_a_limit_and_once_a_month() {
    let mut scenario = Scenario::new(&["3: 1 LEAD wolf=90 bird=30", "3: 1 LEAD"]);
    let pack = [(); 4].map(|()| scenario.ok("11: cast wolf_lore").has(11, "WOLF"));
    assert_eq!(pack, [4, 8, 12, 16]);
    scenario
        .refuses("11: cast wolf_lore", "can keep no more wolves")
        .refuses("11: cast bird_lore eagle", "level 3");
    scenario.refuses("11: give 12 1 wolf", "stay with their mage");
    scenario.refuses("11: give 0 all wolves, cast wolf, cast wolf", "one spell a month");
}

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
            let line = scenario.news.battles[0]
                .lines
                .iter()
                .find(|line| line.contains(&effect.verb))
                .unwrap()
                .clone();
            !line.ends_with(" 0.")
        };
        assert!(felled(prey) && !immune.is_some_and(felled), "{}", skill.name);
    }
}

#[test]
fn every_shield_stops_most_attacks_of_its_kind() {
    let attackers = [
        ("FSHI", "400 LBOW lbow=30"),
        ("ESHI", "10 STAF"),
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
            if !spell.is_empty() || shield == "ESHI" {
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
        &["3: 100 LEAD 100 STAF tact=30 behind", "4: 9000 LEAD", "3: 1 LEAD"],
    );
    assert!((1400..1750).contains(&first_blood(&mut scenario, "")), "100 x 16 attacks, at 32 to 1");
}

#[test]
fn gates_are_seen_detected_and_jumped_through() {
    let mut scenario =
        Scenario::new(&["3: 1 LEAD gate=30", "3: 2 VIKI", "3: 1 LEAD gate=180", "4: 1 VIKI"]);
    for place in [HOME, (4, 4)] {
        scenario.game.open_gate(scenario.at(place));
    }
    scenario
        .refuses("11: cast gate_lore random units 12", "weight of only 15")
        .tells(3, "There is a Gate here (Gate 1 of 2).");
    assert!(!scenario.text(4).contains("Gate here"));
    scenario
        .refuses("11: cast gate_lore gate 2", "level 3")
        .ok("13: cast gate_lore detect")
        .tells(3, "Gate 2 in plain (4,4)");
    scenario.ok("11: cast gate_lore random level | 13: cast gate_lore gate 2 units 12");
    assert_eq!([11, 12, 13].map(|it| scenario.place(it)), [(4, 4); 3]);
}

#[test]
fn a_gate_is_built_for_silver() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 1500 SILV cgat=450"]);
    assert_eq!(
        (scenario.ok("11: cast construct_gate").region(HOME).gate, scenario.silver([11])),
        (Some(1), [500])
    );
}

#[test]
fn teleports_and_portals_work_after_moving_and_within_range() {
    let mut scenario = Scenario::new(&[
        "3: 1 LEAD tele=30",
        "3: 1 LEAD 1 PORT port=30",
        "3: 1 LEAD 1 PORT port=30 @8,8",
        "3: 10 VIKI",
    ]);
    scenario.refuses("11: cast teleportation region 4 2", "within reach");
    scenario.ok("11: move n, cast teleportation region 4 2 | 12: cast portal_lore 13 units 14");
    assert_eq!([scenario.place(11), scenario.place(14)], [(4, 2), (8, 8)]);
}

#[test]
fn farsight_and_birds_add_a_region_to_the_report() {
    let mut scenario =
        Scenario::new(&["3: 1 LEAD fars=30 bird=30", "4: 7 ORC @4,0", "4: 8 ORC @4,10"]);
    scenario.ok("11: cast farsight region 4 0").tells(3, "7 orcs");
    scenario.ok("11: cast farsight region 4 8 2").tells(3, "plain (4,8,underworld) in Lea, 1000");
    assert!(
        !scenario
            .ok("11: cast bird_lore direction south")
            .tells(3, "8 orcs")
            .text(3)
            .contains("7 orcs")
    );
    scenario.refuses("11: cast farsight region 12 0", "within reach");
}

#[test]
fn a_mind_is_read_deeper_at_each_level() {
    let read = |days| {
        Scenario::new(&[&format!("3: 1 LEAD mind={days}"), "4: 1 VIKI 77 SILV comb=30"])
            .ok("11: cast mind 12")
            .text(3)
    };
    let told = [30, 90, 180]
        .map(read)
        .map(|text| ["of Faction (4)", "It knows combat", "77 silver"].map(|it| text.contains(it)));
    assert_eq!(told, [[true, false, false], [true, true, false], [true; 3]]);
}

#[test]
fn weather_is_foretold_and_cleared_and_wind_speeds_a_fleet() {
    let mut scenario = Scenario::new(&["3: 1 LEAD weat=90 clea=90 swin=30 sail=300 in100"]);
    scenario
        .launch(HOME, 1, "BALL")
        .ok("11: cast weather_lore region 4 8")
        .tells(3, "clear in May and monsoon season in June");
    assert_eq!(scenario.ok("11: sail se se ne ne se se").place(11), (9, 9));
    scenario.game.turn = 5;
    scenario
        .ok("11: cast clear_skies")
        .tells(3, "The weather was clear last month; it will be clear");
}

#[test]
fn invisibility_lasts_a_month_and_true_seeing_sees_through_it_and_through_illusions() {
    let mut scenario =
        Scenario::new(&["3: 1 LEAD 2 IWOL invi=30", "3: 2 ORC", "4: 1 VIKI", "5: 1 LEAD true=450"]);
    scenario
        .ok("11: cast invisibility units 12, reveal unit")
        .tells(4, "2 wolves [WOLF]")
        .tells(5, "2 illusory wolves")
        .tells(5, "2 orcs");
    assert!(!scenario.text(4).contains("2 orcs") && !scenario.text(4).contains("illusory"));
    scenario.ok("").tells(4, "2 orcs");
}

#[test]
fn no_spell_passes_to_men_who_join_a_unit_later() {
    let mut scenario = Scenario::new(&[
        "3: 1 LEAD forc=30 fire=30",
        "3: 9 VIKI",
        "4: 1 LEAD invi=30",
        "4: 1 VIKI 600 SILV",
    ]);
    scenario.ok("11: combat fire, give 0 1 lead, take from 12 all men | 13: cast invi units 14 | 14: buy 9 viki");
    assert!(scenario.unit(11).combat_spell.is_none() && !scenario.unit(14).is_invisible);
}

#[test]
fn earning_spells_pay_by_level_alongside_work() {
    let mut scenario = Scenario::new(&["3: 1 LEAD eart=90", "4: 1 LEAD phen=30"]);
    assert_eq!(
        scenario.ok("11: cast earth_lore, work | 12: cast phen").silver([11, 12]),
        [215, 150]
    );
}

#[test]
fn runes_ward_a_building_against_spells() {
    let losses = |orders| {
        let mut scenario = Scenario::with(
            &["MAX_ROUNDS=1"],
            &[
                "3: 30 LEAD 30 STAF tact=30 behind",
                "4: 990 VIKI in1",
                "4: 1 LEAD engr=450 in1 behind",
                "3: 1 LEAD",
            ],
        );
        scenario.build(HOME, "citadel");
        first_blood(scenario.ok(orders), "")
    };
    assert!(
        losses("13: cast engr") < 60 && losses("") > 250,
        "480 attacks, at 1 to 16 and at 2 to 1"
    );
}

#[test]
fn a_mage_heals_without_herbs() {
    let mut scenario = Scenario::new(&["3: 900 VIKI", "4: 450 VIKI", "3: 1 LEAD mhea=450 behind"]);
    let text = scenario.ok("11: attack 12").text(3);
    assert!(
        (38..=50).any(|saved| text.contains(&format!("Unit (13) heals {saved}."))),
        "90% of 50"
    );
}

#[test]
fn undead_decay_and_demons_break_free_less_with_lore() {
    let mut scenario = Scenario::new(&["3: 1 LEAD 1000 SKEL", "4: 1 LEAD 1000 SKEL necr=450"]);
    assert_eq!([scenario.ok("").has(11, "SKEL"), scenario.has(12, "SKEL")], [900, 950]);
    let escapes = |lore| {
        let mut scenario = Scenario::new(
            &vec![format!("3: 1 LEAD 1 BALR {lore}"); 400]
                .iter()
                .map(String::as_str)
                .collect::<Vec<_>>(),
        );
        scenario.ok("").game.units_of(FactionId::MONSTERS).count()
    };
    assert!(
        (42..=86).contains(&escapes("")) && (4..=28).contains(&escapes("demo=450")),
        "16% and 4% of 400"
    );
}

#[test]
fn the_standard_rules_use_every_kind_of_spell() {
    use crate::atlantis::rules::words::Word;
    let rules = rules(&[]);
    assert!(Spell::ALL.iter().all(|&kind| rules.all_skills().any(|(_, it)| it.cast == Some(kind))));
    assert!(
        Passive::ALL.iter().all(|&kind| rules.all_skills().any(|(_, it)| it.passive == Some(kind)))
    );
}
