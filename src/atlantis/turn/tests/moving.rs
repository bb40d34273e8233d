//! Walking, riding, flying and sailing, and guards in the way.

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::Weather;
use crate::atlantis::rules::geography::{Direction, RegionId};

#[test]
fn walkers_have_two_points_and_riders_and_fliers_four() {
    let mut scenario = Scenario::new(&[
        "3: 1 VIKI",
        "3: 1 VIKI 1 HORS",
        "3: 1 VIKI 1 WING",
        "3: 1 VIKI 1 HORS 1 WAGO 4 STON",
    ]);
    scenario
        .terrain((7, 7), "forest")
        .ok(&[11, 12, 13, 14].map(|it| format!("{it}: move se ne ne se se")).join("|"));
    assert_eq!([11, 12, 13, 14].map(|it| scenario.place(it)), [(6, 8), (7, 7), (8, 8), (6, 8)]);
    assert_eq!(scenario.template(11), "MOVE NE SE SE");
    scenario.tells(3, "Rides from plain (6,8) in Lea to forest (7,7) in Lea.");
}

#[test]
fn winter_doubles_the_cost_and_points_carry_over() {
    let mut scenario = Scenario::new(&["3: 1 VIKI @4,2", "3: 1 VIKI @4,2"]);
    scenario.game.turn = 12;
    scenario
        .terrain((4, 0), "forest")
        .ok("11: move n | 12: move n")
        .tells(3, "It was winter last month; it will be winter");
    assert_eq!((scenario.place(11), scenario.template(11).as_str()), ((4, 2), "MOVE N"));
    assert_eq!(scenario.ok("11: move n | 12: move pause n").place(11), (4, 0));
    assert_eq!(scenario.place(12), (4, 2));
}

#[test]
fn a_road_on_both_sides_halves_the_cost_and_two_raise_the_wage() {
    let mut scenario = Scenario::new(&["3: 1 VIKI", "3: 1 VIKI"]);
    scenario.terrain((4, 6), "mountain").build(HOME, "road n");
    assert_eq!(scenario.ok("11: move n n").place(11), (4, 6));
    scenario.build((4, 6), "road s");
    assert_eq!(scenario.ok("12: move n n").place(12), (4, 4));
    scenario.tells(3, "Walks on a road from plain (4,8) in Lea to mountain (4,6) in Lea.");
    scenario.build((4, 6), "road n");
    scenario.build((4, 4), "road s");
    scenario.ok("").tells(3, "Wages: $16.0");
}

#[test]
fn the_nexus_leads_one_way_in_any_weather_past_any_guard() {
    let mut scenario = Scenario::new(&["4: 1 VIKI comb=30 guard @2,0"]);
    scenario.terrain((2, 0), "mountain").ok("11: declare default unfriendly | 1: move ne");
    assert_eq!(scenario.place(1), (2, 0));
    scenario.refuses("1: move n", "MOVE: Can't move that direction.");
}

#[test]
fn a_shaft_leads_in_and_the_world_wraps() {
    let mut scenario = Scenario::new(&["3: 1 VIKI", "3: 1 VIKI @0,8"]);
    scenario.build(HOME, "shaft").leads_to = Some(RegionId(129));
    scenario.ok("12: move nw").tells(3, "+ Hall [1] : Shaft, contains an inner location.");
    assert_eq!(scenario.place(12), (15, 7));
    scenario.ok("11: move 1 out 1 in").tells(3, "plain (0,0,underworld) in Lea, 1000 peasants");
}

#[test]
fn water_is_for_swimmers_and_fliers_and_fliers_who_stay_drown() {
    let units = [
        "3: 1 VIKI",
        "3: 1 VIKI 1 TURT",
        "3: 1 VIKI 1 WING",
        "3: 1 VIKI 1 WING",
        "3: 1 VIKI 1 WING nocross",
    ];
    let mut scenario = Scenario::new(&units);
    scenario.terrain((4, 6), "ocean").terrain((4, 10), "lake");
    scenario.ok("11: move n | 15: move s");
    scenario.tells(3, "Unit (11): Discovers that ocean (4,6) in Lea is ocean.");
    scenario.tells(3, "Unit (15): Discovers that lake (4,10) in Lea is lake.");
    scenario
        .ok("12: move n | 13: move s s | 14: move n")
        .tells(3, "Unit (14): Drowns in the ocean.");
    assert_eq!(
        ([12, 13].map(|it| scenario.place(it)), scenario.is_alive(14)),
        ([(4, 6), (4, 12)], false)
    );
}

#[test]
fn a_guard_stops_only_the_unfriendly_whom_it_can_see_and_catch() {
    let units = [
        "4: 1 LEAD comb=30 obse=30 guard @4,6",
        "3: 1 VIKI",
        "3: 1 VIKI stea=90",
        "3: 1 VIKI 1 HORS ridi=30",
        "5: 1 VIKI",
    ];
    let mut scenario = Scenario::new(&units);
    scenario.ok("11: declare 3 unfriendly | 12: move n | 13: move n | 14: move n | 15: move n");
    scenario.tells(3, "Unit (12): Is forbidden entry to plain (4,6) in Lea by Unit (11).");
    scenario.tells(4, "Unit (11): Forbids entry to Unit (12), Faction (3).");
    assert_eq!([12, 13, 14, 15].map(|it| scenario.place(it).1), [8, 6, 6, 6]);
}

#[test]
fn advance_attacks_the_guard_and_falls_back_if_it_cannot() {
    let mut scenario = Scenario::with(
        &["WEATHER_EXISTS=0"],
        &["4: 1 VIKI comb=30 guard @4,6", "3: 90 VIKI 90 SWOR comb=90"],
    );
    scenario
        .ok("11: declare default unfriendly | 12: advance n n")
        .tells(3, "Unit (12) attacks Unit (11)");
    assert_eq!((scenario.is_alive(11), scenario.place(12)), (false, (4, 4)));
    let mut scenario = Scenario::new(&["4: 1 VIKI comb=30 guard @4,6", "3: 9 VIKI"]);
    let orders = "11: declare default unfriendly | 12: declare 4 ally, advance n";
    assert_eq!(scenario.refuses(orders, "Can't attack an ally.").place(12), HOME);
}

fn harbour(changes: &[&str], units: &[&str]) -> Scenario {
    let mut scenario = Scenario::with(changes, units);
    scenario.launch(HOME, 1, "LONG");
    for place in [(4, 6), (4, 4), (4, 10), (5, 7)] {
        scenario.terrain(place, "ocean");
    }
    scenario
}

#[test]
fn a_fleet_sails_with_its_crew_and_within_its_capacity() {
    let mut scenario = harbour(
        &["WEATHER_EXISTS=0"],
        &["3: 1 VIKI sail=90 in100", "3: 2 VIKI sail=30 in100", "3: 1 VIKI 3 STON"],
    );
    scenario.refuses("11: sail n", "SAIL: Not enough sailors.");
    scenario.refuses("12: sail n", "SAIL: Owner must issue fleet directions.");
    assert_eq!(scenario.ok("11: sail | 12: sail n").place(11), HOME);
    scenario.ok("13: join 11 nooverload").tells(3, "JOIN: Fleet would be overloaded.");
    scenario
        .refuses("11: sail n | 12: sail | 13: enter 100", "overloaded")
        .ok("13: give 0 all stone");
    scenario.refuses("11: sail sw | 12: sail", "SAIL: Can't sail inland.");
    scenario
        .ok("11: sail n n s n s | 12: sail")
        .tells(3, "Ship [100] sails from plain (4,8) in Lea to ocean (4,6)");
    assert_eq!(
        ([11, 12, 13].map(|it| scenario.place(it)), scenario.template(11).as_str()),
        ([(4, 4); 3], "SAIL S")
    );
    scenario
        .refuses("13: leave", "Can't leave a ship in the ocean.")
        .refuses("11: give 0 1 longship", "Can't abandon our last ship in the ocean.");
}

#[test]
fn prevent_sail_through_keeps_a_fleet_to_the_sea_that_it_came_from() {
    for (setting, reaches) in
        [("PREVENT_SAIL_THROUGH=0", (4, 10)), ("PREVENT_SAIL_THROUGH=1", HOME)]
    {
        let mut scenario = harbour(&[setting], &["3: 4 VIKI sail=30 in100"]);
        scenario.ok("11: sail n s ne sw");
        assert_eq!(scenario.play("11: sail s").place(11), reaches);
    }
}

#[test]
fn fleets_merge_and_part() {
    let mut scenario = harbour(&[], &["3: 1 VIKI in100", "3: 1 VIKI in101", "3: 1 VIKI"]);
    scenario.launch(HOME, 2, "RAFT").ok("12: join 11 merge");
    scenario.tells(
        3,
        "+ Ship [100] : Fleet, 1 Longship, 2 Rafts; 0% damaged; Load: 20/1050; Sailors: 0/8; MaxSpeed: 0.",
    );
    scenario
        .ok("11: give 13 all rafts")
        .tells(3, "Fleet [102] : ")
        .tells(3, "2 Rafts; 0% damaged; Load: 10/900");
}

#[test]
fn a_unit_goes_at_the_pace_of_the_slowest_bearer_that_it_needs() {
    let units = ["3: 1 VIKI 1 TURT @4,6", "3: 1 VIKI 1 BOOT @4,6", "3: 1 LEAD 1 WING swin=30"];
    let mut scenario = Scenario::new(&units);
    for y in [6, 4, 2, 0] {
        scenario.terrain((4, y), "ocean");
    }
    scenario.game.turn = 2;
    scenario.ok("11: move n n n s s | 12: move n n n | 13: move se ne se ne se ne se");
    assert_eq!([11, 12, 13].map(|it| scenario.place(it)), [(4, 2), (4, 2), (10, 8)]);
    assert_eq!([11, 12, 13].map(|it| scenario.template(it)), ["MOVE S", "MOVE N", "MOVE SE"]);

    let mut scenario = Scenario::with(&["FOOT_SPEED=3"], &["3: 1 VIKI"]);
    assert_eq!(scenario.ok("11: move se ne se ne").place(11), (7, 9));
}

#[test]
fn winter_keeps_to_the_outer_thirds_or_quarters() {
    let winter = |changes: &[&str], turn| {
        let scenario = Scenario::with(changes, &[]);
        let is_cold =
            |&y: &i32| scenario.game.weather(scenario.at((y % 2, y)), turn) == Weather::Winter;
        (0..16).filter(is_cold).collect::<Vec<_>>()
    };
    assert_eq!(winter(&[], 2), [0, 1, 2, 3, 4]);
    assert_eq!(winter(&[], 5), [10, 11, 12, 13, 14, 15]);
    assert_eq!(winter(&["WEATHER_ZONES=quarters"], 5), [12, 13, 14, 15]);
    assert_eq!(winter(&["WEATHER_EXISTS=0"], 2), [0; 0]);
}

#[test]
fn guards_stop_a_fleet_once_it_is_in_and_it_carries_off_those_who_meant_to_walk() {
    let units = ["3: 4 VIKI sail=30 in100", "3: 1 VIKI in100", "4: 1 VIKI comb=30 guard @4,2"];
    let mut scenario = harbour(&["WEATHER_EXISTS=0"], &units);
    scenario.ok("11: sail n n n s | 12: move se | 13: declare default unfriendly");
    scenario.tells(3, "Ship [100] is stopped by guards in plain (4,2) in Lea.");
    assert_eq!([11, 12].map(|it| scenario.place(it)), [(4, 2); 2]);
    assert_eq!(scenario.template(11), "");
}

#[test]
fn wind_gives_its_whole_boost_only_to_a_small_fleet() {
    for (galleons, speed) in [(1, 5), (2, 4)] {
        let mut scenario = Scenario::new(&["3: 1 LEAD swin=30 in100"]);
        let home = scenario.launch(HOME, galleons, "GALL").at(HOME);
        assert_eq!(scenario.game.fleet_speed(home, &scenario.game[home].structures[0]), speed);
    }
}

#[test]
fn goods_go_in_across_and_out_in_one_month() {
    let units = [
        "3: 1 VIKI 10 WOOD @4,12",
        "3: 1 LEAD 999 SILV quam=30 in1 @4,10",
        "3: 1 LEAD quam=30 in1 @4,4",
        "3: 1 VIKI @4,2",
    ];
    let transport = "TRANSPORT=['ALLOW_TRANSPORT', 'QM_AFFECT_COST', 'USE_CONNECTED_DISTANCES']";
    let mut scenario = Scenario::with(&[transport], &units);
    scenario.build((4, 10), "caravanserai");
    scenario.build((4, 4), "caravanserai");
    scenario.ok(
        "11: transport 12 4 wood | 12: transport 13 all wood | 13: distribute 14 all wood except 1",
    );
    scenario.tells(3, "Unit (12): Transports 4 wood [WOOD] to Unit (13) for $300.");
    assert_eq!([11, 12, 13, 14].map(|it| scenario.has(it, "WOOD")), [6, 0, 1, 3]);

    scenario.region((4, 10)).walls.set(Direction::N, true);
    scenario.refuses("12: transport 13 1 silver", "Recipient Unit (13) is too far away.");
}
