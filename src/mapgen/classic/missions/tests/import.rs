use super::*;
use crate::content::{KeyColour, Role};
use crate::grid::{BitGrid, Cell, Facing};
use crate::mapgen::classic::{Recipe, missions};
use crate::walk;

fn imported(number: usize) -> (Folder, Converted) {
    let folder = Folder::new();
    let made = folder.import(format!("{WHARF}:{number}")).unwrap();
    (folder, made)
}

#[test]
fn a_static_mission_has_its_tiles_locks_keys_and_ends() {
    let (folder, _) = imported(1);
    // Only the door's upper cell is beside a cell with access, and both take its lock.
    let picture = "###########`\n\
                   #.....#,,>#`\n\
                   #@g...G,,>#`\n\
                   #.....G,,,#`\n\
                   #~~...#,,,#`\n\
                   ###%%######`\n";
    assert_eq!(folder.read("maps/x.txt"), picture);
    let map = folder.map();
    let traits = |c| map.materials().get(c);
    assert_eq!(traits('G').role, Some(Role::Door(Some(KeyColour::Green))));
    let passage = ['%', '~', '`', ' '].map(|c| (traits(c).solid, traits(c).walkable));
    assert_eq!(passage, [(true, false), (false, false), (false, false), (false, true)]);
    assert_eq!(map.name(), "The Wharf");
    assert_eq!(map.notes().welcome.as_deref(), Some("Sink the crane, and find the manifest."));
}

#[test]
fn its_things_come_with_kinds_and_what_is_lost_is_told() {
    let (folder, made) = imported(1);
    let things = folder.things();
    let placed = [
        "x-barrel-blue [5, 1]",
        "x-blood [4, 4]",
        "x-health [3, 2]",
        "x-docker [7, 1]",
        "x-destroy-crane [4, 2]",
        "x-collect-paper [5, 2]",
        "x-rescue-pilot [8, 2]",
    ];
    assert_eq!(things[..7], placed);
    // The other two papers are asked to lie behind a lock.
    let is_locked_in =
        |it: &String| ["7", "8", "9"].contains(&&it["x-collect-paper [".len()..][..1]);
    assert!(things.len() == 9 && things[7..].iter().all(is_locked_in), "{things:?}");

    let kinds: toml::Table = folder.read("things/x-cdogs.toml").parse().unwrap();
    let number = |kind: &str, key| kinds[kind].get(key).and_then(|it| it.as_integer());
    assert_eq!([number("x-docker", "health"), number("x-docker", "speed")], [Some(3), Some(50)]);
    assert_eq!([number("x-destroy-crane", "health"), number("x-blood", "health")], [Some(2), None]);
    for words in ["free floor: 1 thing", "--seed 1 placed 2 things", "guessed from its name"] {
        assert_says(&made, words);
    }
}

#[cfg(feature = "scripts")]
#[test]
fn the_manuals_game_is_won_on_an_imported_mission() {
    use crate::engine::{Action, Loader, World};

    let (folder, _) = imported(1);
    let manual = include_str!("../../../../../docs/classic.md");
    let game = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    folder.write("game.toml", &game.replace("\"wharf\"", "\"x\""));
    let game = Loader::folder(folder.0.path()).check().unwrap();
    let has_won = |ways: &[Facing]| {
        let mut world = World::new(&game, Seed(1)).unwrap();
        for &way in ways {
            world.apply(&Action::Step(way)).unwrap();
        }
        assert_eq!(world.map().role(world.player().at()), Some(Role::Exit));
        world.ending().is_some_and(|ending| ending.won)
    };
    // Eight steps, two blows at the crane, and a bump that frees the pilot.
    assert!(has_won(&[Facing::Right; 11]));
    let round_them = [Facing::Right, Facing::RightDown].into_iter().chain([Facing::Right; 6]);
    assert!(!has_won(&Vec::from_iter(round_them.chain([Facing::Up]))));
}

#[test]
fn older_versions_are_told_by_their_shape() {
    let (folder, made) = imported(2);
    // 2051 is room floor, 3, with the red lock, 0x800.
    assert_eq!(folder.read("maps/x.txt"), "######`\n#@.R>>#\n######`\n");
    assert_eq!(folder.things(), ["x-table-wreck [2, 1]", "x-pilot [4, 1]"]);
    assert_says(&made, "no exit can be reached");

    let (folder, made) = imported(3);
    assert_eq!(folder.read("maps/x.txt"), "#####\n#.@.#\n#####\n");
    assert_eq!(folder.things(), ["x-cabinet [3, 1]"]);
    assert_says(&made, "no start");
    assert_says(&made, "old palette");
}

#[test]
fn a_generated_mission_gets_its_things_and_none_cuts_off_any_floor() {
    for seed in 0..8 {
        let folder = Folder::new();
        let to = Destination::new(folder.path("maps/x.txt"));
        missions::import(format!("{WHARF}:4").as_ref(), &to, Seed(seed)).unwrap();
        let things = folder.things();
        let count = |kind: &str| things.iter().filter(|it| it.starts_with(kind)).count();
        assert_eq!(["x-kill-docker ", "x-docker ", "x-gun-flamer "].map(count), [3, 5, 2]);
        assert!(count("x-crate ") > 30 && count("x-bones ") > 3, "{things:?}");

        let map = folder.map();
        let is_crate = |at: Cell| things.contains(&format!("x-crate [{}, {}]", at.x, at.y));
        let open = BitGrid::from_fn(map.size(), |at| map.walkable().contains(at) && !is_crate(at));
        let sides = [Facing::Up, Facing::Down, Facing::Left, Facing::Right];
        let reached = walk::outward(open.clone(), map.start(), &sides, |_, _| true);
        assert_eq!(reached.count(), open.count(), "seed {seed}");
    }
}

#[test]
fn a_dogfight_has_no_locks_keys_or_characters() {
    let folder = Folder::new();
    let file = folder.write("dogfights/a.cdogscpn/missions.json", &changed_wharf("", ""));
    assert_says(&folder.import(&file).unwrap(), "dogfight");
    assert!(folder.read("maps/x.txt").contains("#@....+,,>#"));
    assert_eq!(folder.things(), ["x-barrel-blue [5, 1]", "x-blood [4, 4]", "x-health [3, 2]"]);

    let cave = |file: &Path| missions::offered(file, Some(4)).unwrap().remove(0).settings;
    let [dogfight, campaign] = [&file, Path::new(WHARF)].map(cave);
    assert_eq!(
        [dogfight.locks, dogfight.exit, campaign.locks, campaign.exit],
        [false, false, true, true]
    );
}

#[test]
fn a_map_outside_a_maps_folder_and_a_recipe_have_no_things() {
    let folder = Folder::new();
    let to = Destination::new(folder.path("x.txt"));
    let made = missions::import(WHARF.as_ref(), &to, Seed(1)).unwrap();
    assert_says(&made, "leaves out its 9 things");
    assert_says(&made, "mission 1 of 4");
    assert!(!folder.read("x.toml").contains("[[") && !folder.path("things").exists());

    let recipe = Recipe::open(format!("{WHARF}:1").as_ref()).unwrap();
    assert_eq!(recipe.drawn.unwrap().toml(), folder.read("x.toml"));
    assert!(Recipe::open(WHARF.as_ref()).unwrap().drawn.is_none());
}

#[test]
fn nothing_is_written_over_someones_kinds() {
    let folder = Folder::new();
    folder.write("things/x-cdogs.toml", "mine = {}");
    assert!(folder.import(WHARF).unwrap_err().to_string().contains("--force"));
    assert!(!folder.path("maps/x.txt").exists());
}

#[test]
fn a_fault_is_shown_where_it_lies() {
    for (from, to, line, words) in [
        ("\"Width\": 12", "\"Width\": 13", 23, "has 72 numbers, and a map of 13x6 needs 78"),
        ("\"Width\": 12", "\"Width\": 99999", 7, "2048"),
        ("1,7,7,0", "1,7,x,0", 28, "numbers from 0 to 65535"),
        ("[[4, 4]]", "[[4]]", 41, "a list of 2 whole numbers"),
        ("\"Destroy\"", "\"Annoy\"", 10, "Annoy"),
        ("\"Static\"", "\"Maze\"", 6, "of type Maze"),
        ("\"Start\"", "\"Duskcast\": {\"Version\": 2}, \"Start\"", 51, "version 2"),
    ] {
        let folder = Folder::new();
        folder.write("m.json", &changed_wharf(from, to));
        let faults = folder.import(folder.path("m.json:1")).unwrap_err();
        let first = faults.iter().next().unwrap();
        assert!(first.message().contains(words) && first.position().unwrap().0 == line, "{faults}");
        assert!(!folder.path("maps").exists());
    }
}

#[test]
fn a_broken_static_mission_does_not_keep_a_generated_one_from_being_offered() {
    let folder = Folder::new();
    let file = folder.write("m.json", r#"{"Missions": [{"Type": "Static"}, {"Type": "Cave"}]}"#);
    assert_eq!(Recipe::open(&file).unwrap().name, "mission 2");
    assert!(missions::read(&file).unwrap_err().to_string().contains("needs its `Width`"));
}

#[test]
fn absurd_counts_end() {
    let folder = Folder::new();
    let file = folder.write("m.json", &changed_wharf("\"Count\": 3", "\"Count\": 2000000000"));
    assert_says(&folder.import(file).unwrap(), "free floor: 19999999");
}
