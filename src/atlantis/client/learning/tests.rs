use super::*;
use crate::atlantis::client::{Archive, TurnPlanner, UnitOrders, UnitRef, Warning};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Mode, lore};
use crate::atlantis::testing;
use crate::files::Text;

/// Of a game whose rules are not built in.
const FOREIGN: &str = include_str!("../../../../tests/fixtures/atlantis/report.7");
const DROVERS: u32 = 40;
const FACTOR: u32 = 41;
const SEER: u32 = 42;

fn report(text: &str) -> Report {
    Report::read(&Text::new("report.7", text)).unwrap()
}

fn learned() -> Arc<Rules> {
    learn(&testing::rules(&[]), &[&report(FOREIGN)]).rules
}

/// What the client has against an order, when the newest of these reports is opened.
fn complaint(reports: &[&str], unit: u32, order: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (number, text) in reports.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{number}.txt")), text).unwrap();
    }
    let archive = Archive::open(folder.path(), None).unwrap();
    let mut planner = TurnPlanner::open(archive, testing::rules(&[])).unwrap();
    let who = planner.perform(&UnitOrders::new(UnitRef::old(unit), [order]));
    let warnings = planner.warnings(planner.plan.member(who).unwrap());
    warnings.into_iter().filter(|it| *it != Warning::Idle).map(|it| it.text()).collect()
}

#[test]
fn descriptions_give_races_weapons_ships_and_their_recipes() {
    let rules = learned();
    let [faun, sling, reed, punt] =
        ["fauns", "sling", "REED", "Punt"].map(|it| rules.item(it).unwrap());
    let weaving = rules.skill("weaving").unwrap();

    let race = rules[faun].race.as_ref().unwrap();
    assert_eq!((race.limit_in(weaving), race.limit_in(rules.known.combat)), (4, 1));
    assert_eq!((rules[faun].weight, rules[faun].capacity[Mode::Walk.index()]), (8, 14));

    let weapon = rules.weapon(sling).unwrap();
    assert_eq!((weapon.attack, weapon.defence, weapon.every), (-1, 2, 2));
    assert_eq!(rules.withdrawal_price(sling), Some(50));
    let recipe = &rules[sling].recipe;
    assert_eq!(
        (&recipe.skills[..], &recipe.materials[..], recipe.months),
        (&[(weaving, 1)][..], &[(reed, 2)][..], 3)
    );
    assert_eq!((rules[reed].recipe.skills.len(), rules[weaving].cost), (1, 25));

    let ship = rules[punt].ship.as_ref().unwrap();
    assert_eq!((ship.crew, ship.speed, rules[punt].ship_cost()), (2, 3, 12));
}

#[test]
fn descriptions_give_buildings_and_what_a_spell_rests_on() {
    let rules = learned();
    let hut = &rules[rules.structure("Reed Hut").unwrap()];
    assert_eq!((hut.cost, hut.shelters, hut.materials.len()), (6, 4, 2));
    assert_eq!(hut.skill, Some((rules.skill("WEAV").unwrap(), 1)));
    let spell = &rules[rules.skill("mist lore").unwrap()];
    assert!(spell.magic && spell.needs == [(rules.skill("PATT").unwrap(), 2)]);
}

#[test]
fn a_units_load_gives_away_an_item_that_nothing_describes() {
    let rules = learned();
    let yak = &rules[rules.item("yaks").unwrap()];
    // Of the Drovers' 200 and 320, ten fauns have 80 and 140.
    assert_eq!((yak.weight, yak.capacity[Mode::Walk.index()]), (60, 90));
}

#[test]
fn the_heading_gives_the_areas_and_the_limits_and_exits_give_terrains() {
    let rules = learned();
    let settings = &rules.settings.factions;
    assert!(settings.martial_points && settings.faction_points == 7);
    assert_eq!((settings.martial_regions[4], settings.mages[3]), (33, 9));
    let is_water = |name| rules[rules.terrains.find(name).unwrap()].water;
    assert_eq!((is_water("shallows"), is_water("fen")), (true, false));
}

#[test]
fn what_a_report_shows_is_not_warned_of() {
    let orders = [
        (DROVERS, "transport 41 all reeds"),
        (DROVERS, "give 41 1 yak"),
        (DROVERS, "produce reed"),
        (DROVERS, "move n"),
        (DROVERS, "faction martial 5 magic 2"),
        (FACTOR, "buy 1 faun"),
        (SEER, "study mist_lore"),
        (SEER, "@cast \"mist lore\" over 4 4"),
        (SEER, "prepare orb"),
    ];
    for (unit, order) in orders {
        assert_eq!(complaint(&[FOREIGN], unit, order), "", "{order}");
    }
}

#[test]
fn real_slips_still_are() {
    let slips = [
        (DROVERS, "give 41 1 gloop", "GIVE"),
        (DROVERS, "transport 42 all reeds", "only to or from a quartermaster"),
        (DROVERS, "move ne", "into water"),
        (DROVERS, "faction martial 8", "FACTION"),
        (DROVERS, "study mist_lore", "single leader"),
        (SEER, "produce reed", "lacks the skill"),
        (SEER, "cast pattern", "CAST"),
    ];
    for (unit, order, words) in slips {
        let said = complaint(&[FOREIGN], unit, order);
        assert!(said.contains(words), "{order}: {said}");
    }
}

#[test]
fn what_an_earlier_report_showed_is_remembered() {
    let later = FOREIGN.replace("May,", "June,").replace("yaks [YAK]", "reeds [REED]");
    assert!(complaint(&[&later], DROVERS, "give 41 all yaks").starts_with("GIVE"));
    assert_eq!(complaint(&[FOREIGN, &later], DROVERS, "give 41 all yaks"), "");
}

#[test]
fn the_weight_in_a_report_counts_for_more_than_that_in_the_rules() {
    let laden = FOREIGN.replace("leader [LEAD], orb", "leader [LEAD], 9 stone [STON], orb");
    assert_eq!(complaint(&[&laden], SEER, "move n"), "");
    let heavy = FOREIGN.replace("Weight: 10.", "Weight: 16.");
    assert_eq!(
        complaint(&[&heavy.replace(", orb [ORB].", ".")], SEER, "move n"),
        "Too heavy to move: weighs 16, and can move 15."
    );
}

#[test]
fn the_rule_set_is_the_one_that_the_heading_names_or_that_fits_best() {
    let picked =
        |text: &str| title(&rules_for(&Content::built_in(), &report(text)).unwrap()).to_owned();
    let plain = include_str!("../../../../tests/fixtures/atlantis/report.3");
    let standard = testing::rules(&[]).settings.world.world_name.clone();
    assert_eq!(picked(&plain.replace("Eventide,", "NewOrigins,")), "NewOrigins");
    assert_eq!(picked(&plain.replace("Eventide,", "Elsewhere,")), standard);
    assert_eq!(picked(FOREIGN), "NewOrigins");
}

#[test]
fn our_own_descriptions_teach_the_figures_that_they_were_made_from() {
    let rules = &*testing::rules(&[]);
    let levels = rules.all_skills().flat_map(|(id, _)| (1..=5).map(move |level| (id, level)));
    let report = Report {
        items: rules.all_items().map(|(id, _)| lore::item(rules, id)).collect(),
        objects: rules.all_structures().map(|(id, _)| lore::structure(rules, id)).collect(),
        skills: levels.filter_map(|(id, level)| lore::skill(rules, id, level)).collect(),
        ..Report::default()
    };
    let other = testing::rules(&[
        "items.HORS.weight=7",
        "items.SWOR.months=9",
        "skills.FIRE.cost=1",
        "structures.fort.cost=3",
    ]);
    let learned = learn(&other, &[&report]).rules;
    for (id, item) in rules.all_items() {
        let figures = |rules: &Rules| {
            let item = &rules[id];
            (
                item.weight,
                item.capacity,
                item.recipe.months,
                item.ship_cost(),
                rules.withdrawal_price(id),
            )
        };
        assert_eq!(figures(&learned), figures(rules), "{}", item.abbr);
    }
    assert!(rules.all_skills().all(|(id, skill)| learned[id].cost == skill.cost));
    assert!(rules.all_structures().all(|(id, kind)| learned[id].cost == kind.cost));
}
