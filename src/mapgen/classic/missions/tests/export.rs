use serde_json::json;

use super::*;
use crate::content::Notes;
use crate::mapgen::classic::missions::{export, export_settings};
use crate::mapgen::classic::{Generator, Recipe, Settings, generate};

const YARD: &str = "#######\n#@y.c>#\n#~CY#>#\n#o....+\n#######\n";
const YARD_NOTES: &str = r#"name = "The \"Yard\""
legend.">" = { name = "stairs", role = "exit" }
sign = [{ at = [3, 1], text = "Mind the crab." }]
thing = [{ kind = "urn", at = [4, 3], name = "old urn" }]
"#;

/// A small game, and the campaign that its map makes.
fn yard() -> (Folder, PathBuf, Converted) {
    let folder = Folder::new();
    folder.write("game.toml", "start = 'x'\nthings = { c = 'crab', o = 'oil', z = 'pot' }");
    let kinds = "crab = { health = 2, mind = 'hunt' }\noil.item = true\n\
                 pot.health = 1\nurn.like = 'pot'\nunused = {}";
    folder.write("things/yard.toml", kinds);
    folder.write("maps/x.txt", YARD);
    folder.write("maps/x.toml", YARD_NOTES);
    let campaign = folder.path("yard.cdogscpn");
    let made = export(&folder.map(), &folder.content(), &Destination::new(&campaign)).unwrap();
    (folder, campaign, made)
}

#[track_caller]
fn assert_comes_back(map: &Map, content: &Content) -> Folder {
    let back = Folder::new();
    let campaign = back.path("a.cdogscpn");
    export(map, content, &Destination::new(&campaign)).unwrap();
    back.import(&campaign).unwrap();
    let new = back.map();
    assert_eq!(new.cells(), map.cells());
    assert!(map.size().cells().all(|cell| new.material(cell) == map.material(cell)));
    let start = crate::walk::start(map);
    assert_eq!(*new.notes(), Notes { name: Some(map.name()), start, ..map.notes().clone() });
    back
}

#[test]
fn a_map_is_written_in_c_dogs_own_terms() {
    let (folder, campaign, made) = yard();
    let mission = first_mission(&campaign);
    assert_eq!(mission["Tiles"][1], "0,1,2,3,4,5,0");
    assert_eq!(mission["Access"][2], "0,0,0,256,0,0,0");
    let class = |number: usize| {
        let class = &mission["TileClasses"][number.to_string()];
        json!([class["Type"], class["CanWalk"], class["IsOpaque"]])
    };
    // Wall, the ground under the crab, water, a curtain and the yellow door.
    let classes = json!([
        ["Wall", false, true],
        ["Floor", true, false],
        ["Floor", false, false],
        ["Wall", true, true],
        ["Door", false, true],
    ]);
    assert_eq!(Value::from_iter([0, 4, 6, 7, 8].map(class)), classes);
    for (key, value) in [
        ("Start", json!([1, 1])),
        ("StaticKeys", json!([{ "Index": 0, "Positions": [[2, 1]] }])),
        ("Exits", json!([{ "Rect": [5, 1, 0, 1], "Mission": 1, "Hidden": false }])),
        ("StaticItems", json!([{ "MapObject": "box", "Positions": [[4, 3]] }])),
        ("StaticPickups", json!([{ "Pickup": "folder", "Positions": [[1, 3]] }])),
        ("StaticCharacters", json!([{ "Index": 0, "Places": [{ "Pos": [4, 1], "Dir": 2 }] }])),
    ] {
        assert_eq!(mission[key], value, "{key}");
    }
    assert!(folder.read("yard.cdogscpn/characters.json").contains("\"maxHealth\": 40"));
    for words in ["stands in for crab", "1 door on the edge", "`sign`"] {
        assert_says(&made, words);
    }
}

#[test]
fn out_and_back_in_gives_the_same_map() {
    let (folder, ..) = yard();
    // The materials under a drawn thing are the blank's, which is what a game makes of them.
    let back = Folder::new();
    back.import(folder.path("yard.cdogscpn")).unwrap();
    assert_eq!(back.read("maps/x.txt"), YARD);
    assert_eq!(back.map().notes().signs, folder.map().notes().signs);
    assert!(
        back.read("maps/x.toml").contains(r#"{ kind = "urn", at = [4, 3], name = "old urn" }"#)
    );
    let kinds: toml::Table = back.read("things/x-cdogs.toml").parse().unwrap();
    assert_eq!(Vec::from_iter(kinds.keys()), ["crab", "oil", "pot", "urn", "version"]);

    let built_in = Content::built_in();
    assert_comes_back(&built_in.map("world").unwrap(), &built_in);
    for corner in ["@.i\n", "y.#\n"] {
        assert_comes_back(&Map::parse(corner, built_in.materials().unwrap()).unwrap(), &built_in);
    }
    for generator in Generator::ALL {
        let settings = Settings { width: 60, height: 30, ..Settings::of(generator) };
        assert_comes_back(&generate(&settings, Seed(1)).to_map(), &built_in);
    }
}

#[test]
fn an_imported_mission_goes_out_and_comes_back_as_the_same_files() {
    let folder = Folder::new();
    folder.import(WHARF).unwrap();
    let back = assert_comes_back(&folder.map(), &folder.content());
    for file in ["maps/x.txt", "maps/x.toml"] {
        assert_eq!(back.read(file), folder.read(file));
    }
    let kinds = |of: &Folder| of.read("things/x-cdogs.toml").parse::<toml::Table>().unwrap();
    assert_eq!(kinds(&back), kinds(&folder));
    assert_eq!(
        first_mission(&back.path("a.cdogscpn"))["StaticItems"][0]["MapObject"],
        "barrel_blue"
    );
}

#[test]
fn what_is_changed_in_c_dogs_wins_over_what_was_kept() {
    let (folder, campaign, _) = yard();
    let mut mission = first_mission(&campaign);
    mission["StaticItems"][0]["Positions"] = json!([[2, 3]]);
    let import = |mission: &Value| {
        folder.write("yard.cdogscpn/missions.json", &json!({ "Missions": [mission] }).to_string());
        let back = Folder::new();
        back.import(&campaign).unwrap();
        assert_eq!(back.things(), ["x-box [2, 3]", "x-folder [1, 3]", "x-jones [4, 1]"]);
        back.map()
    };
    assert_eq!(import(&mission).notes().signs.len(), 1);

    // C-Dogs' editor saves none of our keys. The same ways are then open, and locked.
    mission.as_object_mut().unwrap().remove("Duskcast");
    let map = import(&mission);
    assert_eq!(map.walkable().count(), YARD.matches(|c| !"#~\n".contains(c)).count());
    let roles =
        |map: &Map| Vec::from_iter(map.size().cells().filter(|it| it.x < 6).map(|it| map.role(it)));
    assert_eq!(roles(&map), roles(&folder.map()));
}

#[test]
fn a_campaign_of_the_first_version_comes_back() {
    let back = Folder::new();
    back.import("tests/fixtures/v1/yard.cdogscpn").unwrap();
    assert_eq!(back.read("maps/x.txt"), YARD);
    assert_eq!(back.things(), ["urn [4, 3]"]);
}

#[test]
fn settings_of_each_type_come_back() {
    for generator in Generator::ALL {
        let folder = Folder::new();
        let campaign = folder.path("a.cdogscpn");
        let usual = Settings::of(generator);
        let settings = Settings { doors: false, exit: false, locks: false, room_max: 20, ..usual };
        export_settings(&settings, &Destination::new(&campaign)).unwrap();
        assert_eq!(Recipe::open(&campaign).unwrap().settings, settings);

        // C-Dogs' loader follows each of these without looking whether it is there.
        let mission = first_mission(&campaign);
        let common = "/Title /Description /Type /ExitStyle /KeyStyle /Objectives /Weapons /Rooms \
                      /TileClasses/Wall/Type /TileClasses/Floor /TileClasses/Room /TileClasses/Door";
        let own = if generator == Generator::Cave { "/DoorsEnabled" } else { "/Doors /Pillars" };
        for key in common.split(' ').chain(own.split(' ')) {
            assert!(mission.pointer(key).is_some(), "{generator:?} {key}");
        }
    }
}

#[test]
fn someones_campaign_is_replaced_only_by_force() {
    let folder = Folder::new();
    folder.write("a.cdogscpn/characters.json", "mine");
    let to = Destination::new(folder.path("a.cdogscpn"));
    assert!(
        export_settings(&Settings::default(), &to).unwrap_err().to_string().contains("--force")
    );
    assert!(!folder.path("a.cdogscpn/missions.json").exists());
    export_settings(&Settings::default(), &to.forced(true)).unwrap();
    assert!(folder.read("a.cdogscpn/characters.json").contains("Characters"));

    let file = Destination::new(folder.write("b.cdogscpn", "mine")).forced(true);
    assert!(export_settings(&Settings::default(), &file).is_err());
}
