//! Markets, tax, work, production, building, transport and upkeep.

mod development;

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Flag, Market, Town};
use crate::atlantis::rules::TownSize;

const UPKEEP: [&str; 2] = ["MAINTENANCE_COST=10", "LEADER_COST=20"];

fn yields(scenario: &mut Scenario, item: &str, amount: i64) {
    let item = scenario.game.rules.item(item).unwrap();
    scenario.region(HOME).products.add(item, amount);
}

#[test]
fn a_region_follows_from_its_people_and_its_wage() {
    let mut scenario = Scenario::new(&["3: 1 VIKI"]);
    scenario.ok("").tells(3, "plain (4,8) in Lea, 1000 peasants (vikings), $1000.");
    scenario.tells(3, "For Sale: 40 vikings [VIKI] at $60, 8 leaders [LEAD] at $120.");
}

#[test]
fn a_short_market_is_shared_in_proportion() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 9000 SILV comb=90", "4: 1 VIKI 9000 SILV"]);
    scenario.ok("11: buy 12 peasants | 12: buy 36 viki");
    assert_eq!([scenario.has(11, "VIKI"), scenario.has(12, "VIKI")], [11, 31]);
    assert_eq!((scenario.silver([11, 12]), scenario.days(11, "comb")), ([8400, 7200], 90 / 11));
    scenario.refuses("11: buy 1 leader", "BUY: Can't mix leaders and normal men.");
}

#[test]
fn buyers_and_students_draw_on_a_unit_that_shares() {
    let mut scenario =
        Scenario::new(&["3: 1 VIKI 10 SILV", "3: 1 VIKI 200 SILV", "4: 1 VIKI 900 SILV share"]);
    scenario.ok("11: claim 90, buy all peasants, study combat | 12: share 1, give 0 10 silv, give 11 20 silv");
    assert_eq!((scenario.has(11, "VIKI"), scenario.silver([11, 12, 13])), (5, [0, 0, 900]));
}

#[test]
fn shared_silver_is_spent_only_once() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 900 SILV share", "3: 1 VIKI", "3: 1 VIKI"]);
    scenario.refuses(
        "12: buy 10 viki | 13: buy 10 viki",
        "(13): BUY: Unit attempted to buy more than it could",
    );
    assert_eq!(
        ([12, 13].map(|it| scenario.has(it, "VIKI")), scenario.silver([11])),
        ([11, 6], [0])
    );
}

#[test]
fn a_bid_is_cut_to_what_there_is() {
    let mut scenario = Scenario::new(&["3: 1 VIKI 9000 SILV 5 IRON", "3: 1 LEAD 900 SILV forc=30"]);
    let iron = scenario.game.rules.item("IRON").unwrap();
    scenario.region(HOME).wanted.push(Market::steady(iron, 10, 30));
    scenario.play("11: sell 9 iron, sell all wood, buy 99 viki, buy 1 sword | 12: buy 1 leader");
    let expected = "\
Unit (11): SELL: Unit attempted to sell more than it had.
Unit (11): SELL: Can't sell unlimited wood [WOOD].
Unit (11): BUY: Unit attempted to buy more than were for sale.
Unit (12): BUY: Mages can't recruit more men.
Unit (11): BUY: Can't buy 1 sword [SWOR].
";
    assert_eq!(scenario.errors(), expected);
    assert_eq!(scenario.silver([11]), [9000 + 5 * 30 - 40 * 60]);
}

#[test]
fn a_lance_needs_a_mount_and_the_rules_may_let_riders_and_mages_tax() {
    let units = [
        "3: 9 VIKI 5 LANC 2 HORS ridi=30",
        "3: 9 VIKI 4 HORS 1 SWOR ridi=30",
        "3: 1 LEAD forc=30 fire=30",
    ];
    let taxers = |who| {
        let scenario = Scenario::with(&[&format!("WHO_CAN_TAX={who}")], &units);
        [11, 12, 13].map(|unit| scenario.unit(unit).taxers(&scenario.game.rules))
    };
    assert_eq!(taxers("TAX_NORMAL"), [2, 1, 0]);
    assert_eq!(taxers("TAX_NORMAL|TAX_HORSE_AND_RIDING_SKILL|TAX_MAGE_DAMAGE"), [2, 5, 1]);
    assert_eq!(taxers("TAX_COMBAT_SKILL"), [0; 3]);
    assert_eq!(taxers("TAX_ANYONE"), [9, 9, 1]);
}

#[test]
fn a_unit_that_cannot_tax_stops_trying() {
    let mut scenario = Scenario::new(&["3: 1 VIKI autotax"]);
    scenario.refuses("", "TAX: Unit cannot tax.").ok("");
}

#[test]
fn a_cook_makes_meals_of_any_food_and_they_are_eaten_first() {
    let changes = ["items.MEAL.disabled=false", "skills.COOK.disabled=false", "LEADER_COST=20"];
    let mut scenario = Scenario::with(&changes, &["3: 4 LEAD 1 GRAI 9 FISH cook=180"]);
    scenario.ok("11: produce meal").tells(3, "Produces 8 meals [MEAL]");
    assert_eq!(["MEAL", "GRAI", "FISH"].map(|it| scenario.has(11, it)), [0, 0, 6]);
}

#[test]
fn an_ally_lends_silver_before_food_and_is_told() {
    let mut scenario = Scenario::with(&UPKEEP, &["3: 3 VIKI", "4: 1 VIKI 25 SILV 9 FISH"]);
    scenario.faction(3).unclaimed = 20;
    scenario.ok("12: declare 3 ally").tells(4, "Unit (11) borrows 2 fish [FISH] for maintenance.");
    assert_eq!((scenario.silver([12]), scenario.has(12, "FISH")), ([0], 7));
}

#[test]
fn an_item_with_upkeep_costs_its_price() {
    let mut scenario =
        Scenario::with(&["items.HORS.traits=['upkeep']"], &["3: 1 VIKI 2 HORS 100 SILV"]);
    assert_eq!(scenario.ok("").silver([11]), [40]);
}

#[test]
fn met_demand_grows_a_village_and_opens_its_markets() {
    let mut scenario = Scenario::with(&["CITY_GUARD=0"], &["3: 1 VIKI 100 GRAI"]);
    let item = |name| scenario.game.rules.item(name).unwrap();
    let market = |name, from| Market { from: Some(from), ..Market::steady(item(name), 40, 20) };
    scenario.region(HOME).wanted =
        vec![market("GRAI", TownSize::Village), market("IRON", TownSize::Town)];
    scenario.region(HOME).town = Some(Town::new("Ham", 4600));
    scenario.ok("11: sell 20 grain").tells(3, "Ham [village], 5750 peasants");
    scenario
        .ok("11: sell all grain")
        .tells(3, "Ham [town], 6050 peasants")
        .tells(3, "40 iron [IRON] at $20");
    assert_eq!((scenario.silver([11]), scenario.has(11, "GRAI")), ([1200], 40));
    assert!(scenario.news.times(&scenario.game).contains("Ham has grown into a town."));
}

#[test]
fn claims_and_withdrawals_come_from_unclaimed_silver() {
    let mut scenario = Scenario::new(&["3: 1 VIKI"]);
    scenario.ok("11: claim 100, withdraw 2 swords, withdraw grain");
    assert_eq!(
        (scenario.silver([11]), scenario.has(11, "SWOR"), scenario.has(11, "GRAI")),
        ([100], 2, 1)
    );
    assert_eq!(scenario.faction(3).unclaimed, 1000 - 100 - 2 * 150 - 37);
    scenario.refuses("1: withdraw sword", "in the Nexus");
}

#[test]
fn tax_is_50_for_each_man_who_can_fight_and_leaves_the_month_free() {
    let units = [
        "3: 4 VIKI comb=30",
        "3: 5 VIKI 2 SWOR 3 XBOW autotax",
        "4: 30 VIKI comb=30 @4,4",
        "5: 10 VIKI comb=30 @4,4",
    ];
    let mut scenario = Scenario::new(&units);
    scenario.ok("11: tax, tax, work | 13: tax | 14: tax");
    assert_eq!(scenario.silver([11, 12, 13, 14]), [200 + 60, 100, 750, 250]);
    scenario.tells(3, "Tax Regions: 1 (10)");
    assert_eq!(Scenario::with(&["TAX_INCOME=30"], &units).ok("11: tax").silver([11]), [120]);
}

#[test]
fn a_guard_blocks_pillage_and_tax_too_unless_it_is_friendly() {
    let mut scenario = Scenario::new(&["3: 10 VIKI comb=30", "4: 1 VIKI comb=30"]);
    assert!(scenario.ok("12: guard 1").unit(12).is(Flag::Guard));
    scenario.refuses("11: tax", "TAX: A unit is on guard.");
    scenario.refuses("11: pillage | 12: declare 3 friendly", "PILLAGE: A unit is on guard.");
    assert_eq!(scenario.ok("11: tax, guard 1").silver([11]), [500]);
}

#[test]
fn pillage_takes_double_and_the_region_recovers_by_sixths() {
    let mut scenario = Scenario::new(&["3: 9 VIKI comb=30", "3: 1 VIKI comb=30"]);
    scenario.refuses("11: pillage", "PILLAGE: Not enough men to pillage.");
    assert_eq!(scenario.ok("11: pillage | 12: pillage").silver([11, 12]), [1800, 200]);
    let taxes = [(); 7].map(|()| {
        let tax = scenario.game.economy(scenario.at(HOME)).tax;
        scenario.ok("");
        tax
    });
    assert_eq!(taxes, [0, 180, 340, 500, 680, 840, 1000]);
}

#[test]
fn points_limit_the_regions_taxed_and_worked() {
    let mut scenario = Scenario::new(&["3: 1 VIKI comb=30", "3: 1 VIKI 1 IRON weap=30"]);
    scenario.refuses("11: faction magic 5, tax", "can't tax that many regions");
    scenario.refuses("12: produce sword", "can't produce in that many regions");
}

#[test]
fn work_and_entertainment_have_caps_that_are_shared() {
    let mut scenario = Scenario::new(&["3: 40 VIKI", "4: 10 VIKI", "3: 1 VIKI ente=90"]);
    scenario.send("#atlantis 3\nunit 13\nentertain\n#end");
    assert_eq!(scenario.silver([11, 12, 13]), [500, 125, 40], "1000 x 15 / 24 is 625");
}

#[test]
fn production_is_men_times_level_plus_tools_within_materials_and_yield() {
    let mut scenario = Scenario::new(&[
        "3: 3 VIKI 2 PICK mini=90",
        "3: 4 VIKI 20 IRON armo=180",
        "4: 24 VIKI mini=30",
    ]);
    yields(&mut scenario, "IRON", 16);
    scenario.ok("11: produce iron | 12: produce 9 plate_armor");
    assert_eq!(
        [scenario.has(11, "IRON"), scenario.has(12, "PARM"), scenario.has(12, "IRON")],
        [8, 4, 8]
    );
    assert_eq!(scenario.template(12), "PRODUCE 5 PARM");
    scenario.ok("11: produce iron | 13: produce iron | 12: produce parm");
    assert_eq!(
        [scenario.has(11, "IRON"), scenario.has(13, "IRON"), scenario.has(12, "PARM")],
        [12, 12, 6]
    );
}

#[test]
fn trade_structures_add_a_quarter_and_then_half_as_much() {
    let mut scenario = Scenario::new(&["3: 1 VIKI"]);
    yields(&mut scenario, "IRON", 40);
    yields(&mut scenario, "MITH", 5);
    scenario.build(HOME, "mine");
    scenario.build(HOME, "mine");
    scenario.build(HOME, "mine").needs = 1;
    scenario.ok("").tells(3, "Products: 55 iron [IRON].");
    scenario.add("3: 1 LEAD mini=180");
    scenario.ok("").tells(3, "Products: 55 iron [IRON], 5 mithril [MITH].");
}

#[test]
fn every_plain_skill_makes_or_builds_something_or_has_a_use_in_the_engine() {
    let scenario = Scenario::with(&["TRANSPORT=ALLOW_TRANSPORT"], &[]);
    let rules = scenario.game.rules.clone();
    let known = &scenario.game.rules.known;
    // Each of these has a test of its own.
    let used = [
        known.tactics,
        known.combat,
        known.riding,
        known.stealth,
        known.observation,
        known.healing,
        known.sailing,
        known.entertainment,
        known.quartermaster,
    ];
    for (id, skill) in rules.all_skills().filter(|(id, skill)| !skill.magic && !used.contains(id)) {
        let Some((_, item)) =
            rules.all_items().find(|(_, it)| it.recipe.skills.iter().any(|it| it.0 == id))
        else {
            // Ranching is of no use in the C++ engine either.
            let is_for_bows = rules.weapons.iter().any(|(_, weapon)| weapon.skills.contains(&id));
            assert!(
                is_for_bows || ["BUIL", "RANC"].contains(&skill.abbr.as_str()),
                "{} does nothing",
                skill.name
            );
            continue;
        };
        let mut scenario = Scenario { game: scenario.game.clone(), news: Default::default() };
        let materials =
            item.recipe.materials.iter().map(|&(it, count)| format!("{count} {} ", rules[it].abbr));
        scenario.add(&format!("3: 9 LEAD {}=450 {}", skill.abbr, materials.collect::<String>()));
        yields(scenario.terrain((4, 6), "ocean"), &item.abbr, 1);
        scenario.ok(&format!(
            "11: {} {}",
            if item.ship.is_some() { "build" } else { "produce" },
            item.abbr
        ));
        assert!(
            scenario.has(11, &item.abbr) == 1 || scenario.unit(11).inside == Some(100),
            "{}",
            skill.name
        );
    }
}

#[test]
fn building_takes_a_material_and_a_man_level_for_each_point() {
    let mut scenario = Scenario::new(&["3: 3 VIKI 50 STON buil=90", "3: 20 VIKI 1 STON buil=30"]);
    scenario
        .ok("11: build tower complete | 12: build help 11")
        .tells(3, "+ Building [1] : Tower, needs 3.");
    assert_eq!(
        (scenario.template(11).as_str(), scenario.has(11, "STON")),
        ("BUILD Tower COMPLETE", 44)
    );
    scenario.ok("11: build complete").tells(3, "+ Building [1] : Tower.");
    assert_eq!((scenario.template(11).as_str(), scenario.has(11, "STON")), ("", 41));
    scenario.refuses("11: build", "Tower is finished.");
}

#[test]
fn a_ship_is_carried_unfinished_and_lost_if_its_builder_moves() {
    let mut scenario = Scenario::new(&["3: 6 VIKI 30 WOOD 9 HORS ship=30", "3: 1 VIKI"]);
    scenario.refuses("11: build longship", "non-coastal");
    scenario
        .terrain((4, 6), "ocean")
        .ok("11: build longship")
        .tells(3, "unfinished Longship [LONG] (needs 4)");
    scenario.ok("11: build").tells(3, "Load: 610/150; Sailors: 0/4;");
    scenario.ok("11: build longship").ok("11: give 12 1 unfinished longship").ok("12: move s");
    assert!(scenario.unit(11).unfinished.is_empty() && scenario.unit(12).unfinished.is_empty());
}

#[test]
fn goods_go_free_nearby_and_at_a_price_between_quartermasters() {
    let units = [
        "3: 1 LEAD 900 SILV quam=90 in1",
        "3: 1 LEAD quam=30 @4,0 in1",
        "3: 1 VIKI 10 IRON @4,10",
        "3: 1 VIKI @5,1",
    ];
    let set_up = |changes| {
        let mut scenario = Scenario::with(&[changes], &units);
        scenario.build(HOME, "caravanserai");
        scenario.build((4, 0), "caravanserai");
        scenario
    };
    let chain = "13: transport 11 all iron except 2 | 11: transport 12 all iron | 12: distribute 14 all iron";
    set_up("TRANSPORT=ALLOW_TRANSPORT").refuses(chain, "too far away");
    let mut scenario = set_up("TRANSPORT=ALLOW_TRANSPORT|QM_AFFECT_DIST");
    assert_eq!((scenario.ok(chain).has(14, "IRON"), scenario.silver([11])), (8, [900 - 8 * 5 * 5]));
    let mut scenario = set_up("TRANSPORT=ALLOW_TRANSPORT|QM_AFFECT_DIST|QM_AFFECT_COST");
    assert_eq!(scenario.ok(chain).silver([11]), [900 - 8 * 5 * 5 * 3]);
    scenario.refuses("13: claim 100, study quam", "another quartermaster");
}

#[test]
fn upkeep_comes_from_own_silver_then_others_then_food_then_unclaimed_then_allies() {
    let mut scenario = Scenario::with(
        &UPKEEP,
        &["3: 10 VIKI 15 SILV", "3: 1 LEAD 45 SILV 2 GRAI", "4: 1 VIKI 100 SILV"],
    );
    scenario.faction(3).unclaimed = 20 + 30;
    scenario.ok("13: declare 3 ally");
    assert_eq!(
        (scenario.silver([11, 12, 13]), scenario.has(12, "GRAI")),
        ([0, 0, 100 - 10 - 10], 0)
    );
    scenario
        .tells(3, "Borrows 25 silver [SILV] from Unit (12) for maintenance.")
        .tells(3, "Claims 30 silver for maintenance.");
}

#[test]
fn consume_puts_food_before_silver() {
    let mut scenario =
        Scenario::with(&UPKEEP, &["3: 2 VIKI 50 SILV 1 FISH", "3: 1 VIKI 50 SILV 9 GRAI"]);
    assert_eq!(scenario.ok("11: consume unit").silver([11, 12]), [40, 40]);
    assert_eq!(
        (scenario.ok("11: consume faction").silver([11, 12]), scenario.has(12, "GRAI")),
        ([40, 30], 7)
    );
}

#[test]
fn a_third_of_the_unpaid_starve() {
    let mut scenario = Scenario::with(&UPKEEP, &["3: 1000 VIKI 1000 SILV"]);
    scenario.faction(3).unclaimed = 20;
    scenario.refuses("", " starve to death.");
    assert!(
        (660..=745).contains(&scenario.has(11, "VIKI")),
        "297 of 900, give or take 3 deviations of 14"
    );
}
