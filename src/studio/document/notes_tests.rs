//! A map's notes follow its cells, and a TOML file keeps its comments and its layout.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::tests::{edit, open, reopened};
use super::*;
use crate::colour::Colour;
use crate::content::Tile;
use crate::content::toml_edits;
use crate::grid::{Area, Cell};

const FIELD: &[u8] = b"..........\n..........\n..........\n..........\n";

/// The TOML file, as it would be saved after `change` to `grid`, which is a map or an animation.
fn after_in(folder: &str, grid: &[u8], toml: &str, change: impl FnOnce(&mut Document)) -> String {
    let names = ["txt", "toml"].map(|extension| format!("{folder}/a.{extension}"));
    let (_root, mut document) = open(&[(&names[0], grid), (&names[1], toml.as_bytes())]);
    change(&mut document);
    document.render()[1].as_str().to_owned()
}

fn after(toml: &str, change: impl FnOnce(&mut Document)) -> String {
    after_in("maps", FIELD, toml, change)
}

fn area(first: (i32, i32), last: (i32, i32)) -> Area {
    Area::spanning(first.into(), last.into())
}

fn add_sign(document: &mut Document) {
    let fields =
        vec![("at", Some(toml_edits::cell(Cell::new(9, 3)))), ("text", toml_edits::words("new"))];
    document.set_note("sign", None, fields).unwrap();
}

/// One of everything in 0,0 to 2,1, with an item's place and a patrol point outside it.
fn hut(cells: [&str; 7], facing: [&str; 2]) -> String {
    let [start, sign, item, guard, point, from, to] = cells;
    format!(
        "start = [{start}]\nfacing = \"{}\"\n\n\
         [[area]]\nname = 'Hut'\nfrom = [{from}]\nto = [{to}]\n\n\
         # The first\n[[sign]]\nat = [{sign}] # by the door\ntext = 'x'\n\n\
         [[item]]\nname = 'coin'\nat = [[{item}], [9, 0]]\n\n\
         [[guard]]\nat = [{guard}]\nfacing = \"{}\"\nroute = [[{point}], [9, 1]]\n",
        facing[0], facing[1]
    )
}

fn first_hut() -> String {
    hut(["0, 0", "1, 0", "2, 0", "0, 1", "2, 1", "0, 0", "1, 1"], ["rightUp", "east"])
}

#[test]
fn everything_follows_a_move_and_a_cut_that_is_stamped() {
    let moved = hut(["4, 2", "5, 2", "6, 2", "4, 3", "6, 3", "4, 2", "5, 3"], ["rightUp", "east"]);
    let from = area((0, 0), (2, 1));
    let by_moving = after(&first_hut(), |map| {
        map.relocate(0, from, &map.copy(0, from), Cell::new(4, 2)).unwrap();
    });
    let by_cutting = after(&first_hut(), |map| {
        let clip = map.cut(0, from);
        assert_eq!(map.notes_in(from), None);
        map.stamp(0, Cell::new(4, 2), &clip).unwrap();
    });
    assert_eq!(by_moving, moved);
    assert_eq!(by_cutting, moved);
}

#[test]
fn a_flip_mirrors_places_areas_routes_and_facings() {
    let from = area((0, 0), (2, 1));
    let flipped = |left_to_right| {
        after(&first_hut(), |map| {
            map.relocate(0, from, &map.copy(0, from).flipped(left_to_right), from.first).unwrap();
        })
    };
    assert_eq!(
        flipped(true),
        hut(["2, 0", "1, 0", "0, 0", "2, 1", "0, 1", "1, 0", "2, 1"], ["leftUp", "west"])
    );
    assert_eq!(
        flipped(false),
        hut(["0, 1", "1, 1", "2, 1", "0, 0", "2, 0", "0, 0", "1, 1"], ["rightDown", "east"])
    );
}

#[test]
fn a_stamp_copies_the_notes_but_not_the_start_and_puts_a_room_before_its_district() {
    let district = "\n[[area]]\nname = 'All'\nfrom = [0, 0]\nto = [9, 3]\n";
    let text = after(&(first_hut() + district), |map| {
        map.stamp(0, Cell::new(4, 2), &map.copy(0, area((0, 0), (2, 1)))).unwrap();
    });
    let (notes, _) = notes::read(&text, crate::grid::Size::new(10, 4)).unwrap();
    assert_eq!(notes.start, Some(Cell::new(0, 0)));
    assert_eq!(notes.signs[1].at, Cell::new(5, 2));
    assert_eq!(notes.items[1].places, [Cell::new(6, 2)]);
    assert_eq!(notes.guards[1].route, [Cell::new(6, 3), Cell::new(9, 1)]);
    let areas: Vec<_> = notes.districts.iter().map(|district| district.area).collect();
    assert_eq!(areas, [area((0, 0), (1, 1)), area((4, 2), (5, 3)), area((0, 0), (9, 3))]);
    assert_eq!(text.matches("by the door").count(), 1);
}

#[test]
fn a_cut_takes_the_eye_along_once() {
    let (_root, mut map) = open(&[("maps/a.txt", b"@#iiii")]);
    let clip = map.cut(0, area((0, 0), (1, 0)));
    map.stamp(0, Cell::new(2, 0), &clip).unwrap();
    map.stamp(0, Cell::new(4, 0), &clip).unwrap();
    assert_eq!(map.render()[0].as_str(), "ii@#i#");
}

#[test]
fn an_edit_that_would_lose_or_hide_a_note_is_refused_whole() {
    let text = first_hut() + "\n[[sign]]\nat = [7, 0]\ntext = 'y'\n";
    let from = area((0, 0), (2, 1));
    after(&text, |map| {
        let clip = map.copy(0, from);
        assert!(map.relocate(0, from, &clip, Cell::new(8, 0)).unwrap_err().contains("off the map"));
        assert!(map.relocate(0, from, &clip, Cell::new(6, 0)).unwrap_err().contains("two signs"));
        assert!(!map.is_unsaved());
    });
    after("[[area]]\nname = 'Edge'\nfrom = [9, 0]\nto = [9, 3]\n", |map| {
        assert!(map.resize(0, Edge::RightAndBottom, -1, 0).is_err());
    });
}

#[test]
fn erasing_takes_the_notes_and_leaves_their_comments_and_an_items_other_places() {
    let text = after(&first_hut(), |map| map.erase(0, area((0, 0), (2, 1))));
    let rest = "facing = \"rightUp\"\n\n# The first\n# by the door\n\n[[item]]\nname = 'coin'\nat = [[9, 0]]\n";
    assert_eq!(text, rest);
}

#[test]
fn a_heading_stays_above_the_signs_that_are_left() {
    let signs = "version = 1\n\n# All the signs\n\n[[sign]]\nat = [0, 0]\ntext = 'a'\n\n[[sign]]\nat = [1, 0]\ntext = 'b'\n";
    assert_eq!(
        after(signs, |map| map.remove_note("sign", 0)),
        "version = 1\n\n# All the signs\n\n[[sign]]\nat = [1, 0]\ntext = 'b'\n"
    );
}

#[test]
fn the_comment_on_an_erased_table_stays_between_tables_that_end_alike() {
    let tables: [fn(i32) -> String; 3] = [
        |x| format!("[[guard]]\nat = [{x}, 0]\nroute = [\n  [{x}, 1],\n  [9, 3],\n]\n"),
        |x| format!("[[item]]\nname = 'cup'\nat = [\n  [{x}, 0],\n]\n"),
        |x| format!("[[sign]]\nat = [{x}, 0]\ntext = 'same'\n"),
    ];
    for (table, gap) in tables.into_iter().flat_map(|table| [(table, "\n"), (table, "")]) {
        for erased in [0..=0, 1..=1, 3..=3, 1..=2] {
            let file = |is_kept: &dyn Fn(i32) -> bool| {
                let entry = |x| {
                    format!("# number {x}\n{}", if is_kept(x) { table(x) } else { String::new() })
                };
                (0..4).map(entry).collect::<Vec<_>>().join(gap)
            };
            let cells = area((*erased.start(), 0), (*erased.end(), 0));
            let text = after(&file(&|_| true), |map| map.erase(0, cells));
            let expected = file(&|x| !erased.contains(&x));
            assert_eq!(text.replace("\n\n", "\n"), expected.replace("\n\n", "\n"));
        }
    }
}

#[test]
fn a_list_keeps_the_form_that_it_was_written_in() {
    let one = "{ at = [0, 0], text = 'a' }";
    let two = "{ at = [1, 0], text = 'b' }";
    let new = "{ at = [9, 3], text = \"new\" }";
    for (before, expected) in [
        (format!("sign = [ {one} ] # c\n"), format!("sign = [ {one}, {new} ] # c\n")),
        (format!("sign = {one} # c\n"), format!("sign = [{one}, {new}] # c\n")),
        (format!("sign = [\n  {one}, # c\n]\n"), format!("sign = [\n  {one}, # c\n  {new},\n]\n")),
        (format!("sign = [\n  {one} # c\n]\n"), format!("sign = [\n  {one}, # c\n  {new}\n]\n")),
    ] {
        assert_eq!(after(&before, add_sign), expected);
    }
    let both = format!("sign = [\n  {one}, # first\n  {two},\n]\n");
    let left = after(&both, |map| map.remove_note("sign", 1));
    assert_eq!(left, format!("sign = [\n  {one}, # first\n]\n"));
    let left = after(&both, |map| map.remove_note("sign", 0));
    assert_eq!(left, format!("sign = [\n  # first\n  {two},\n]\n"));
}

#[test]
fn a_route_that_loses_a_point_keeps_the_comments_on_the_others() {
    let guard = "[[guard]]\nat = [0, 0]\nroute = [\n  [1, 0],\n  [2, 0], # the well\n]\n";
    let route = vec![("route", Some(toml_edits::cells([Cell::new(2, 0)])))];
    assert_eq!(
        after(guard, |map| map.set_note("guard", Some(0), route).unwrap()),
        "[[guard]]\nat = [0, 0]\nroute = [\n  [2, 0], # the well\n]\n"
    );
}

#[test]
fn a_legend_keeps_its_columns_and_the_comments_of_a_deleted_row() {
    let legend =
        "[legend]\n# Walls\na = { name = 'x',   colour = 'red' } # old\nb = { name = 'y' }\n";
    let glyph = vec![("glyph", toml_edits::words("z"))];
    assert_eq!(
        materials::described(legend, 'a', Some(glyph)),
        legend.replace("'red'", "'red', glyph = \"z\"")
    );
    assert_eq!(
        materials::described(legend, 'a', None),
        "[legend]\n# Walls\n# old\nb = { name = 'y' }\n"
    );
}

#[test]
fn dotted_keys_stay_in_the_order_that_they_were_written_in() {
    let legend =
        "[legend]\na.name = 'x'\nb.name = 'y'\n# Roles\na.role = 'door'\nb.role = 'exit'\n";
    let role = vec![("role", toml_edits::words("torch"))];
    assert_eq!(materials::described(legend, 'a', Some(role)), legend.replace("door", "torch"));
}

const FRAMES: &[u8] = b"3\n1\n3\nabc\n\ndef\n\nghj\n";

#[test]
fn delays_follow_their_frames_with_their_comments() {
    let delays = "[delays]\n\"1-3\" = 90 # brisk\n# Pauses\n2 = 400 # one\n3 = 400 # two\n";
    let copied = after_in("animations", FRAMES, delays, |frames| {
        frames.insert_page(1, frames.pages()[0].clone()).unwrap();
    });
    assert_eq!(copied, "[delays]\n\"1-4\" = 90 # brisk\n# Pauses\n3 = 400 # one\n4 = 400 # two\n");
    let swapped = after_in("animations", FRAMES, delays, |frames| {
        frames.swap_pages(1, 2);
        frames.set_delay(2, Duration::from_millis(500));
    });
    assert_eq!(swapped, "[delays]\n\"1-3\" = 90 # brisk\n# Pauses\n3 = 500 # one\n2 = 400 # two\n");
}

#[test]
fn a_picture_of_colours_changes_in_one_cell_and_shrinks_with_its_frame() {
    let ink = "[palette]\nr = '#ff0000'\ns = '#ff0000'\n[ink]\n1 = '''\ns..\n''' # flame\n";
    let red = Tile { ink: Some(Colour::hex(0xff0000)), ..Tile::plain('x') };
    let painted =
        after_in("animations", FRAMES, ink, |frames| frames.paint(0, [Cell::new(1, 0)], red));
    assert_eq!(painted, ink.replace("s..", "sr."));
    let cut = after_in("animations", FRAMES, ink, |frames| {
        frames.resize(0, Edge::RightAndBottom, -1, 0).unwrap();
    });
    assert_eq!(cut, ink.replace("s..", "s."));
}

/// Each comment is `#`, a number and `;`.
const COMMENTED: [(&str, &[u8], &str); 3] = [
    (
        "maps",
        b"......\n......\n......\n......\n",
        "#0;\nstart = [1, 1] #1;\n\n#2;\n\n[[sign]] #3;\nat = [ #4;\n0, 0] #5;\ntext = '''\na\n# b''' #6;\n\
         [[item]]\nname = 'a'\nat = [\n  [1, 0], #7;\n  #8;\n  [2, 2] #9;\n]\n#10;\n[guard]\nat = [3, 1] #11;\n",
    ),
    (
        "maps",
        b"......\n......\n......\n......\n",
        "#0;\nsign = [ #1;\n  { at = [0, 0], text = 'a' }, #2;\n  #3;\n  { at = [1, 1], text = 'b' } #4;\n] #5;\n\
         area = { name = 'a', from = [1, 1], to = [2, 2] } #6;\n#7;\nitem.name = 'a' #8;\nitem.at = [2, 0] #9;\n\
         guard = [{ at = [3, 1], route = [[0, 1], #10;\n[2, 1]] }] #11;\n",
    ),
    (
        "animations",
        b"3\n2\n3\nabc\nabc\n\ndef\ndef\n\nghj\nghj\n",
        "#0;\n[delays] #1;\n#2;\n\"1-3\" = 61 #3;\n2 = 60 #4;\n\n#5;\n[palette]\nr = 'red' #6;\n[ink] #7;\n\
         \"1-2\" = '''\nr..\n..r\n''' #8;\n#9;\n2 = '.r' #10;\n[paper]\n3 = \"r\" #11;\n",
    ),
];

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_comment_survives_any_edits(
        file in 0..COMMENTED.len(),
        edits in prop::collection::vec((0..15_u8, 0..9_usize, (-1..6, -1..4), (-1..6, -1..4), prop::sample::select(vec![' ', 'i', '#'])), 1..15),
    ) {
        let (folder, grid, toml) = COMMENTED[file];
        let names = ["txt", "toml"].map(|extension| format!("{folder}/a.{extension}"));
        let (_root, mut document) = open(&[(&names[0], grid), (&names[1], toml.as_bytes())]);
        edits.into_iter().for_each(|numbers| edit(&mut document, numbers));
        document.save().unwrap();

        let saved = reopened(&document);
        prop_assert_eq!(saved.pages(), document.pages());
        for number in 0..12 {
            let comment = format!("#{number};");
            prop_assert_eq!(saved.texts()[0].matches(&comment).count(), 1, "{} in {}", comment, saved.texts()[0]);
        }
        while document.undo().is_some() {}
        prop_assert_eq!(document.render()[1].as_str().to_owned(), toml);
    }
}
