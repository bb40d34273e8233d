mod refusals;

use super::*;
use crate::atlantis::game::{FactionId, Flag, Region, UnitId};
use crate::atlantis::rules::TownSize;
use crate::atlantis::world;
use crate::random::Seed;

/// A bare world of orcs' plains, with sea from x = 6, a start city at 4,4 and one player.
fn game() -> Game {
    let made = world::tests::world(8, 8, 1, "UNDERWORLD_LEVELS=2 WMON_FREQUENCY=0");
    let rules = made.rules.clone();
    let start = made.levels[Level::SURFACE].at(4, 4).unwrap();
    let region = |id| match made.level_of(id).coordinates(id) {
        _ if id == Game::NEXUS => made[id].clone(),
        (6.., _) => Region { terrain: rules.known.ocean, name: "Sea".into(), ..Region::default() },
        _ => Region {
            terrain: rules.terrains.find("plain").unwrap(),
            name: "Lea".into(),
            race: rules.item("ORC"),
            peasants: 800,
            wage: 140,
            town: made[made.starts[0]].town.clone().filter(|_| id == start),
            ..Region::default()
        },
    };
    let regions = made.region_ids().map(|id| Region { units: Vec::new(), ..region(id) }).collect();
    let levels = made.levels.clone();
    let mut game = Game::found(rules.clone(), Seed(1), levels, regions, vec![start], Vec::new());
    game.last_unit = UnitId(139);
    game.add_faction();
    game
}

/// The first unit of faction 3, and the next to be added.
const LEADER: UnitId = UnitId(140);
const NEW: UnitId = UnitId(141);

fn after(lines: &str) -> Game {
    let mut game = game();
    script(&mut game, &Text::new("edits", lines)).unwrap();
    assert_eq!(game.flaw(), None);
    game
}

fn at(game: &Game, x: i32, y: i32) -> RegionId {
    game.levels[Level::SURFACE].at(x, y).unwrap()
}

fn shown(game: &Game, what: &str) -> String {
    command(&mut game.clone(), &format!("show {what}")).unwrap()
}

fn state(game: &Game) -> String {
    let Game { regions, units, factions, gates, last_unit, last_fleet, .. } = game;
    serde_json::to_string(&(regions, units, factions, gates, last_unit, last_fleet)).unwrap()
}

#[test]
fn a_region_shows_what_was_set() {
    let game = after(
        "region 1,1 name \"High; Moor\" ; a comment
         REGION (1,1) Race hill_dwarves # another
         region 1,1 people 250

         region 1,1 wage 13.5
         region 1,1 product 9 wood
         region 1,1 product 12 IRON
         region 1,1 product 0 wood
         region 1,1 gate on
         region 1,1 wants 5 swords 70
         region 1,1 wants 8 swords
         region 1,1 sells 3 horses 40
         region 1,1 sells 2 wood 40
         region 1,1 sells 0 wood
         region 1,1 build tower
         region 1,1 structure 1 name Lookout
         region 1,1 unit 3 10 orcs Scouts
         unit 140 move 1,1 1",
    );
    let expected = "\
plain (1,1) in High; Moor
  People: 250 hill dwarves, at a wage of $13.5
  Products: 12 iron [IRON]
  Wants: 8 swords [SWOR] at $70
  Sells: 3 horses [HORS] at $40
  Gate: 1
  - Scouts (141), Faction (3): 10 orcs [ORC]
  + Lookout [1]: Tower
    - Unit (140), Faction (3): leader [LEAD]";
    assert_eq!(shown(&game, "region 1,1"), expected);
}

#[test]
fn new_terrain_brings_its_own_people_and_products() {
    let game = after(
        "region 1,1 terrain mountain\nregion 2,2 terrain lake\nregion 7,1 terrain forest\nregion 3,3 race none",
    );
    let [mountain, lake, forest, waste] =
        [(1, 1), (2, 2), (7, 1), (3, 3)].map(|(x, y)| &game[at(&game, x, y)]);
    assert!((800..=1600).contains(&mountain.peasants));
    assert!(mountain.products.count(game.rules.item("IRON").unwrap()) >= 15);
    assert!(forest.race.is_some() && forest.peasants >= 300);
    assert_eq!([(lake.race, lake.peasants), (waste.race, waste.peasants)], [(None, 0); 2]);
}

#[test]
fn a_region_that_develops_takes_new_figures_at_once_and_keeps_them() {
    let mut game = after("region 1,1 terrain forest");
    let id = at(&game, 1, 1);
    game.open_books();
    for wage in ["0.3", "4.1", "999.9", "13.5"] {
        command(&mut game, &format!("region 1,1 wage {wage}")).unwrap();
        assert!(shown(&game, "region 1,1").contains(&format!("at a wage of ${wage}\n")));
    }
    command(&mut game, "region 1,1 people 1000").unwrap();
    assert_eq!(game.economy(id).tax, 1000 * 35 / 50);
    crate::atlantis::turn::run(&mut game, Default::default());
    assert_eq!((game.economy(id).tax, game.flaw()), (700, None));

    for line in ["race none", "race orcs", "town add city Ely"] {
        command(&mut game, &format!("region 1,1 {line}")).unwrap();
    }
    assert_eq!((game.town_size(id), game.flaw()), (Some(TownSize::City), None));
    assert!(game.economy(id).wage > 120 && game.wanted(id).len() > 3);
}

#[test]
fn closing_a_gate_leaves_no_gap_in_the_numbers() {
    let game =
        after("region 0,0 gate on\nregion 1,1 gate on\nregion 2,2 gate on\nregion 0,0 gate off");
    assert_eq!([0, 1, 2].map(|it| game[at(&game, it, it)].gate), [None, Some(2), Some(1)]);
    assert_eq!(game.gates, [at(&game, 2, 2), at(&game, 1, 1)]);
}

#[test]
fn a_town_comes_and_goes_with_its_guards_and_its_own_markets() {
    let founded = "region 1,1 sells 3 horses 40\nregion 1,1 town add town Ely\n";
    let game = after(founded);
    let id = at(&game, 1, 1);
    assert_eq!((game.town_size(id), game[NEW].men(&game.rules)), (Some(TownSize::Town), 80));
    assert!(!game.wanted(id).is_empty());
    let game = after(&format!("{founded}region 1,1 town name Wells\nregion 1,1 town people 16000"));
    assert!(shown(&game, "region 1,1").contains("Town: Wells, a city of 16000"));
    let game = after(&format!("{founded}region 1,1 town remove"));
    let region = &game[id];
    assert!(region.town.is_none() && region.units.is_empty() && region.wanted.is_empty());
    assert_eq!(region.for_sale.len(), 1);
}

#[test]
fn a_shaft_is_made_and_removed_at_both_ends() {
    let sunk = "region 1,1 shaft 2,2,deep_underworld\nunit 140 move 2,2,3 1\n";
    let game = after(sunk);
    let head = at(&game, 1, 1);
    let foot = game.levels[3].at(2, 2).unwrap();
    assert_eq!([head, foot].map(|end| game[end].structures[0].leads_to), [Some(foot), Some(head)]);
    assert_eq!([head, foot].map(|end| place(&game, end)), ["1,1", "2,2,deep_underworld"]);
    let game = after(&format!("{sunk}region 1,1 structure 1 remove"));
    assert!(game[head].structures.is_empty() && game[foot].structures.is_empty());
    assert_eq!((game[LEADER].region, game[LEADER].inside), (foot, None));
}

#[test]
fn a_lair_has_its_monsters_and_a_fleet_its_ships() {
    let game =
        after("region 1,1 build ruin\nregion 7,1 fleet 2 longships 1 cog\nunit 140 move 7,1 100");
    assert_eq!((game[NEW].faction, game[NEW].inside), (FactionId::MONSTERS, Some(1)));
    let sea = shown(&game, "region 7,1");
    assert!(sea.contains("[100]: Fleet, 2 Longships [LONG], Cog [COG]\n    - Unit (140)"), "{sea}");
}

#[test]
fn a_unit_shows_what_it_was_given() {
    let game = after(
        "region 1,1 unit 1 10 orcs
         unit 141 name Old_Guard
         unit 141 skill combat 2
         unit 141 give 5 orcs
         unit 141 give 100 silver
         unit 141 give 3 swords
         unit 141 take 40 SILV
         unit 141 take all swords
         unit 141 faction 3
         unit 141 move 0,0,underworld
         unit 140 remove
         faction 3 take 70
         faction 3 give 1000",
    );
    let expected = "\
Old Guard (141), Faction (3)
  Region: plain (0,0,underworld) in Lea
  Items: 15 orcs [ORC], 60 silver [SILV]
  Skills: combat [COMB] 2 (90)";
    assert_eq!(shown(&game, "unit 141"), expected);
    // It joined with 5020, and 50 for the coming turn.
    assert_eq!(shown(&game, "faction 3"), "Faction (3)\n  Unclaimed silver: 6000\n  Units: 141");
}

#[test]
fn a_unit_that_is_moved_takes_no_building_from_its_owner_and_stops_guarding() {
    let mut game = after(
        "region 1,1 build fort\nunit 140 move 1,1\nregion 1,1 unit 3 1 orc\nunit 141 move 1,1 1\nunit 140 move 1,1 1",
    );
    assert_eq!(game.owner(at(&game, 1, 1), 1), Some(NEW));
    game[NEW].flags.set(Flag::Guard, true);
    command(&mut game, "unit 141 move 2,2").unwrap();
    assert!(!game[NEW].is(Flag::Guard));
}

#[test]
fn help_lists_every_command_or_those_with_a_word() {
    let help = |line| command(&mut game(), line).unwrap();
    assert_eq!(help("help").lines().count(), 2 * COMMANDS.len());
    assert_eq!(help("help shaft"), "region PLACE shaft PLACE\n    add a shaft at both ends");
}
