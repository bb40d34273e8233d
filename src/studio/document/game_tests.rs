//! A map of a game: its things, links and layers, what can be reached, and large unsaved work.

use std::fs;

use rand::RngExt;
use tempfile::TempDir;

use super::tests::{open, reopened};
use super::things::ThingKinds;
use super::*;
use crate::content::{Content, Tile};
use crate::engine::Survey;
use crate::grid::{Area, Cell};
use crate::random::Seed;
use crate::walk;

const GAME: &str = "start = 'a'\nthings = { c = 'crab', w = 'watcher' }\n";
const KINDS: &str =
    "crab.health = 1\nwatcher = { mind = 'hunt', mask = '@__' }\ntomb.table = 'tomb'\n";

fn in_game(rows: &str, notes: &str, others: &[(&str, &str)]) -> (TempDir, Document) {
    let own = [
        ("maps/a.txt", rows),
        ("maps/a.toml", notes),
        ("game.toml", GAME),
        ("things/a.toml", KINDS),
    ];
    let files: Vec<_> = own.iter().chain(others).map(|(name, it)| (*name, it.as_bytes())).collect();
    let (root, mut map) = open(&files);
    let survey = Survey::of(root.path(), &map.origin().path().unwrap()).unwrap();
    map.set_kinds(ThingKinds::of(&survey, notes, &survey.materials().unwrap()));
    (root, map)
}

fn written(map: &Document) -> [String; 2] {
    let texts = map.render();
    [0, 1].map(|file| texts[file].as_str().to_owned())
}

fn row(first: i32, last: i32) -> Area {
    Area::spanning(Cell::new(first, 0), Cell::new(last, 0))
}

fn without(layer: Layer) -> Layers {
    let mut layers = Layers::ALL;
    layers.toggle(layer);
    layers
}

fn notes(cells: [i32; 4], facing: &str) -> String {
    let [thing, point, link, tomb] = cells;
    format!(
        "link = [{{ at = [{link}, 0], to = 'b', arrive = [1, 0] }}] # down\n\n\
         # The first\n[[thing]]\nkind = 'watcher'\nat = [{thing}, 0] # by the door\n\
         facing = \"{facing}\"\nroute = [[{point}, 0], [9, 0]]\n\n[[tomb]]\nat = [{tomb}, 0]\n"
    )
}

#[test]
fn things_and_links_follow_a_move_a_cut_a_flip_and_a_resize() {
    let after = |change: fn(&mut Document)| {
        let (_root, mut map) = in_game("c...iiiiii", &notes([1, 2, 3, 2], "right-up"), &[]);
        change(&mut map);
        written(&map)
    };
    let moved = ["iiiic...ii".to_owned(), notes([5, 6, 7, 6], "right-up")];
    let by_moving =
        after(|map| map.relocate(0, row(0, 3), &map.copy(0, row(0, 3)), Cell::new(4, 0)).unwrap());
    let by_cutting = after(|map| {
        let clip = map.cut(0, row(0, 3));
        assert_eq!(map.notes_in(row(0, 9)), None);
        map.stamp(0, Cell::new(4, 0), &clip).unwrap();
    });
    assert_eq!([by_moving, by_cutting], [moved.clone(), moved]);

    let flipped = after(|map| {
        map.relocate(0, row(0, 3), &map.copy(0, row(0, 3)).flipped(true), Cell::new(0, 0)).unwrap()
    });
    assert_eq!(flipped, ["...ciiiiii".to_owned(), notes([2, 1, 0, 1], "left-up")]);
    let wider = after(|map| map.resize(0, Edge::LeftAndTop, -2, 0).unwrap());
    assert_eq!(wider[1], notes([3, 4, 5, 4], "right-up").replace("[9, 0]", "[11, 0]"));
}

#[test]
fn a_copy_of_a_thing_has_its_variables_and_not_its_comments() {
    let notes = "[[thing]]\nkind = 'crab'\nat = [0, 0] # old\nvars.age = 9\n";
    let (_root, mut map) = in_game("ici", notes, &[]);
    assert_eq!(map.notes_in(row(0, 1)).unwrap(), "2 things");
    map.stamp(0, Cell::new(2, 0), &map.copy(0, row(0, 0))).unwrap();
    let copy = "\n[[thing]]\nkind = 'crab'\nat = [2, 0]\nvars = { age = 9 }\n";
    assert_eq!(written(&map)[1], format!("{notes}{copy}"));
}

#[test]
fn a_flip_lists_a_drawn_thing_only_if_its_facing_matters() {
    let (_root, mut map) = in_game("wc...", "", &[]);
    map.relocate(0, row(0, 4), &map.copy(0, row(0, 4)).flipped(true), Cell::new(0, 0)).unwrap();
    let listed = "version = 1\n\n[[thing]]\nkind = \"watcher\"\nat = [4, 0]\nfacing = \"left\"\n";
    assert_eq!(written(&map), ["...ci", listed]);
}

#[test]
fn an_edit_that_would_lose_a_thing_or_a_link_is_refused_whole() {
    let way_in = [("maps/b.toml", "link = [{ at = [0, 0], to = 'A', arrive = [2, 0] }]")];
    let two_links = "link = [{ at = [1, 0], to = 'a' }, { at = [2, 0], to = 'a' }]";
    for (rows, notes, others) in [
        ("..c", "", &[][..]),
        ("...", "thing = [{ kind = 'crab', at = [2, 0] }]", &[]),
        ("...", "thing = [{ kind = 'watcher', at = [0, 0], route = [[2, 0]] }]", &[]),
        ("...", "link = [{ at = [0, 0], to = 'a', arrive = [2, 0] }]", &[]),
        ("...", "", &way_in),
        ("...", two_links, &[]),
    ] {
        let (_root, mut map) = in_game(rows, notes, others);
        let clip = map.copy(0, row(2, 2));
        assert!(map.resize(0, Edge::RightAndBottom, -1, 0).unwrap_err().contains("off the map"));
        assert!(map.relocate(0, row(2, 2), &clip, Cell::new(3, 0)).is_err(), "{notes}");
        if notes == two_links {
            assert!(map.relocate(0, row(2, 2), &clip, Cell::new(1, 0)).is_err());
        }
        assert!(!map.is_unsaved());
    }
}

#[test]
fn another_maps_link_follows_its_cell_and_is_undone_kept_and_saved_with_the_map() {
    let way_in = "# Up\r\nlink = [{ at = [0, 0], to = 'a', arrive = [1, 0] }]\r\n";
    let (root, mut map) = in_game("...", "", &[("maps/b.toml", way_in)]);
    let on_disk = || fs::read_to_string(root.path().join("maps/b.toml")).unwrap();
    map.resize(0, Edge::LeftAndTop, -2, -1).unwrap();
    assert_eq!(map.arrivals(), [(Cell::new(3, 1), "b".to_owned())]);

    let recovery = Recovery::claim(&root.path().join("data"), map.origin());
    recovery.keep(&map).unwrap();
    let mut recovered = reopened(&map);
    let work = recovery.read().unwrap().unwrap();
    assert!(work.is_based_on(&recovered));
    work.restore(&mut recovered).unwrap();
    assert_eq!(recovered.arrivals(), map.arrivals());

    map.save().unwrap();
    assert_eq!(on_disk(), way_in.replace("[1, 0]", "[3, 1]"));
    map.undo().unwrap();
    map.save().unwrap();
    assert_eq!(on_disk(), way_in);
}

#[test]
fn a_change_to_the_other_maps_file_is_not_saved_over() {
    let (root, mut map) = in_game("...", "", &[("maps/b.toml", "dark = true\n")]);
    map.set_link("b", Cell::new(0, 0), "a", None).unwrap();
    let other = root.path().join("maps/b.toml");
    fs::write(&other, "dark = false\n").unwrap();
    assert_eq!(map.save(), Err(SaveError::ChangedOnDisk(other)));
}

#[test]
fn no_edit_changes_a_layer_that_is_locked() {
    let rows = "#c..w~ii#i\n.@..c~ii#i\niiiiiiiiii\n";
    let sign = "\n[[sign]]\nat = [4, 1]\ntext = 'x'\n";
    let of_layer = |map: &Document, layer| {
        let page = &map.pages()[0];
        let drawn = map.drawn_things(page.size().area());
        match layer {
            Layer::Terrain => format!("{:?}", page.tiles.map(|it| map.kinds().ground(it.glyph))),
            Layer::Things => format!("{drawn:?} {:?}", map.listed_things()),
            Layer::Notes => format!("{:?} {:?} {:?}", page.eye, map.links(), map.notes().0.signs),
        }
    };
    let mut random = Seed(1).stream("layers");
    for layer in Layer::ALL.repeat(10) {
        let (_root, mut map) = in_game(rows, &(notes([1, 2, 3, 2], "up") + sign), &[]);
        let before = of_layer(&map, layer);
        map.set_open_layers(without(layer));
        for _ in 0..20 {
            let [from, corner, to] =
                [(); 3].map(|()| Cell::new(random.random_range(0..10), random.random_range(0..3)));
            let area = Area::spanning(from, corner);
            let clip = map.copy(0, area);
            match random.random_range(0..8) {
                0 => map.paint_area(0, area, Tile::plain('#')),
                1 => map.paint(0, [to], Tile::plain('c')),
                2 => _ = map.place_things("watcher", [from, to]),
                3 => _ = map.relocate(0, area, &clip, to),
                4 => _ = map.relocate(0, area, &clip.flipped(true), area.first),
                5 => _ = map.stamp(0, to, &clip),
                6 => _ = map.resize(0, Edge::LeftAndTop, -1, 0),
                _ => map.erase(0, Area::spanning(to, to)),
            }
            assert_eq!(of_layer(&map, layer), before, "{layer:?}");
        }
        assert!(map.is_unsaved());
    }
}

#[test]
fn things_move_over_locked_terrain_and_are_listed_where_they_cannot_be_drawn() {
    let (_root, mut map) = in_game("ccii~", "", &[]);
    map.set_open_layers(without(Layer::Terrain));
    map.relocate(0, row(0, 1), &map.copy(0, row(0, 1)), Cell::new(3, 0)).unwrap();
    assert_eq!(
        written(&map),
        ["iiic~", "version = 1\n\n[[thing]]\nkind = \"crab\"\nat = [4, 0]\n"]
    );
}

#[test]
fn what_is_reached_as_a_map_is_painted_is_what_a_walk_reaches() {
    let materials = Content::built_in().materials().unwrap();
    let mut random = Seed(1).stream("reach");
    for width in [1, 9, 64, 65, 130] {
        let rows = format!("{}\n", ".".repeat(width)).repeat(7);
        let (_root, mut map) = open(&[("maps/a.txt", rows.as_bytes())]);
        let mut reach = Reach::default();
        for _ in 0..150 {
            let size = map.pages()[0].size();
            let at = Cell::new(random.random_range(0..size.width), random.random_range(0..7));
            let end = at.offset(random.random_range(0..12), 0);
            let brush = ['#', '#', '.', 'R', 'r', 'B', 'b'][random.random_range(0..7)];
            match random.random_range(0..20) {
                0 => map.place_start(at),
                1 => _ = map.remove_start(size.area()),
                2 => _ = map.undo(),
                3 => _ = map.resize(0, Edge::LeftAndTop, -1, 0),
                4..9 => map.paint(0, at.line_to(at.offset(0, 6)), Tile::plain(brush)),
                _ => map.paint(0, at.line_to(end), Tile::plain(brush)),
            }
            map.end_step();
            let played = map.to_map(&materials);
            reach.follow(&map, &materials, played.start(), &[]);
            let expected = walk::start(&played).map(|start| walk::reachable(&played, start));
            let expected = expected.unwrap_or_default();
            let mut cells = played.size().cells();
            assert_eq!(cells.find(|&cell| reach.contains(cell) != expected.contains(cell)), None);
        }
    }
}

#[test]
fn work_on_a_large_map_is_kept_row_by_row_and_comes_back_whole() {
    let rows = format!("{}\n", "i".repeat(300)).repeat(300);
    let (root, mut map) = open(&[("maps/a.txt", rows.as_bytes())]);
    let recovery = Recovery::claim(&root.path().join("data"), map.origin());
    let edits: [fn(&mut Document); 4] = [
        |map| map.paint(0, [Cell::new(5, 7)], Tile::plain('░')),
        |map| map.place_start(Cell::new(6, 7)),
        |map| map.resize(0, Edge::LeftAndTop, 1, 2).unwrap(),
        |map| _ = map.undo(),
    ];
    for edit in edits {
        edit(&mut map);
        map.end_step();
        recovery.keep(&map).unwrap();
        let mut recovered = reopened(&map);
        recovery.read().unwrap().unwrap().restore(&mut recovered).unwrap();
        assert!(recovered.pages() == map.pages());
    }
    recovery.start_keeping(&map).unwrap();
    recovery.discard();
    assert!(recovery.read().unwrap().is_none());
}
