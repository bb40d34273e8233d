use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::atlantis::game::{Region, Town};
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::geography::{Level, LevelKind};
use crate::atlantis::rules::words::Word;
use crate::atlantis::world;
use crate::content::Content;
use crate::files::Destination;
use crate::media::picture::Paper;
use crate::random::Seed;

/// A surface of four hexes over an underworld of two, with one of everything.
fn tiny() -> Game {
    let changes = ["WMON_FREQUENCY=0".to_owned(), "HEXES_PER_PLAYER=1".to_owned()];
    let rules = Rules::load(&Content::built_in(), Path::new(Rules::STANDARD), &changes).unwrap();
    let level = |kind: LevelKind, width, height, first| Level {
        kind,
        name: kind.word().into(),
        width,
        height,
        first: RegionId(first),
    };
    let levels = vec![
        level(LevelKind::Nexus, 1, 1, 0),
        level(LevelKind::Surface, 4, 2, 1),
        level(LevelKind::Underworld, 2, 2, 5),
    ];
    let mut regions = [
        ("nexus", "Hub"),
        ("plain", "Lea"),
        ("ocean", "Brine"),
        ("forest", "Weald"),
        ("plain", "Lea"),
        ("cavern", "Gloom"),
        ("cavern", "Gloom"),
    ]
    .map(|(terrain, name)| Region {
        terrain: rules.terrains.find(terrain).unwrap(),
        name: name.into(),
        ..Region::default()
    });
    regions[1].town = Some(Town { is_haven: true, ..Town::new("Port", 24_000) });
    regions[1].race = rules.item("VIKI");
    regions[4].town = Some(Town::new("<b>&Co", 1500));
    regions[3].build(rules.known.shaft, "Shaft").unwrap().leads_to = Some(RegionId(5));
    let ruin = rules.structure("ruin").unwrap();
    let wolf = rules.item("WOLF").unwrap();
    let starts = vec![RegionId(1)];
    let gates = vec![RegionId(6)];
    let mut game = Game::found(rules.into(), Seed(1), levels, regions.into(), starts, gates);
    game[RegionId(6)].build(ruin, "Ruin");
    game.add_monsters(RegionId(3), wolf, 7);
    game
}

#[test]
fn a_text_map_has_every_level_with_coordinates_and_a_legend() {
    let expected = "\
Eventide, turn 0: land and towns

Terrain:   ~ ocean  . plain  f forest  c cavern  * nexus
After it:  ! start city  @ city  # town  + village

nexus (1 x 1)

      0
   0  *

surface (4 x 2)

      0     2
   0  .!    ~
   1     f     .+

  plain (0,0) in Lea: Port, start city
  plain (3,1) in Lea: <b>&Co, village

underworld (2 x 2)

      0
   0  c
   1     c
";
    assert_eq!(text(&tiny(), View::Geo), expected);
}

#[test]
fn each_view_marks_and_lists_its_own_subject_and_no_other() {
    let game = tiny();
    for (view, mark, entry) in [
        (View::Wmon, " fM ", "forest (1,1) in Weald: 7 wolves [WOLF]"),
        (View::Lair, " f> ", "in Weald: Shaft [1], to cavern (0,0,underworld) in Gloom"),
        (View::Lair, " cl\n", "cavern (1,1,underworld) in Gloom: Ruin [1], empty"),
        (View::Gate, " cG\n", "cavern (1,1,underworld) in Gloom: Gate 1"),
    ] {
        for &other in View::ALL {
            let map = text(&game, other);
            assert_eq!([map.contains(mark), map.contains(entry)], [other == view; 2], "{map}");
        }
    }
}

#[test]
fn json_has_the_fields_that_scripts_read() {
    let world: Value = serde_json::from_str(&json(&tiny())).unwrap();
    let surface = &world["levels"][0];
    assert_eq!([&surface["name"], &surface["width"]], [&json!("surface"), &json!(4)]);
    let port = json!({
        "x": 0, "y": 0, "terrain": "plain", "name": "Lea", "town": "city", "start": true,
        "race": "viking",
    });
    let wood = json!({
        "x": 1, "y": 1, "terrain": "forest", "name": "Weald", "town": null, "start": false,
        "race": null,
    });
    assert_eq!([&surface["regions"][0], &surface["regions"][2]], [&port, &wood]);
    assert_eq!(world["levels"][2]["name"], "nexus");
}

#[test]
fn names_are_listed_once_and_the_summary_counts_each_level() {
    assert_eq!(names(&tiny()), "<b>&Co\nBrine\nGloom\nHub\nLea\nPort\nWeald\n");
    let expected = "\
surface, 4 x 2: 4 hexes
  ocean             1   25%
  plain             2   50%
  forest            1   25%
  1 village, 0 towns and 1 city
underworld, 2 x 2: 2 hexes
  cavern            2  100%
  0 villages, 0 towns and 0 cities
The surface has 3 land hexes: room for 3 players at 1 each.
";
    assert_eq!(summary(&tiny()), expected);
    // Two fifths of 512 hexes, at 50 each.
    assert!(summary(&world::small(1)).contains("room for 4 players"));
}

#[test]
fn a_picture_saves_in_every_format_and_names_stay_text() {
    let game = tiny();
    let folder = tempfile::tempdir().unwrap();
    let saved = |view, name| {
        let path = folder.path().join(name);
        picture(&game, view).save(&Destination::new(&path), Paper::A4).unwrap();
        String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
    };
    assert!(saved(View::Lair, "a.png").contains("PNG"));
    assert!(saved(View::Geo, "a.pdf").starts_with("%PDF"));
    for (view, label) in [
        (View::Geo, "&lt;b>&amp;Co"),
        (View::Wmon, "WOLF"),
        (View::Lair, "down"),
        (View::Gate, "1"),
    ] {
        let svg = saved(view, "a.svg");
        for label in [label, "Port", "start city", "cavern", "Underworld"] {
            assert!(svg.contains(&format!("aria-label='{label}'")), "{label}");
        }
    }
}
