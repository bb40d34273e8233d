use std::fs;
use std::path::Path;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::materials::List;
use super::*;
use crate::colour::Colour;
use crate::content::toml_edits;
use crate::content::{Content, Kind, Role, Tile};
use crate::grid::{Area, BitGrid, Cell, Size};

/// A folder with `files` in it, and the document of the first.
pub(super) fn open(files: &[(&str, &[u8])]) -> (TempDir, Document) {
    let root = TempDir::new().unwrap();
    for (name, bytes) in files {
        crate::files::atomic::write(&root.path().join(name), bytes).unwrap();
    }
    let origin = Origin::of_file(&root.path().join(files[0].0)).unwrap();
    let document = Document::open(origin, &Content::open(root.path()).unwrap()).unwrap();
    (root, document)
}

fn saved(document: &mut Document) -> Vec<u8> {
    document.save().unwrap();
    fs::read(document.origin().path().unwrap()).unwrap()
}

pub(super) fn reopened(document: &Document) -> Document {
    Document::open(document.origin().clone(), &Content::built_in()).unwrap()
}

/// A file's name and bytes, a cell, what to paint there, and the bytes after that.
type Case = (&'static str, &'static [u8], (i32, i32), char, &'static [u8]);

/// Files with the quirks of real ones.
const QUIRKY: [Case; 8] = [
    (
        "maps/a.txt",
        b"\xb2\xb2\xb2\r\n\xb2i\xb2  \r\n\xb2\xb2\xb2",
        (0, 1),
        ' ',
        b"\xb2\xb2\xb2\r\nii\xb2  \r\n\xb2\xb2\xb2",
    ),
    (
        "maps/a.txt",
        b"\xef\xbb\xbf\n# @ #\n#\n\n\n",
        (3, 2),
        'x',
        b"\xef\xbb\xbf\n# @ #\n#  x\n\n\n",
    ),
    ("maps/a.txt", b"# #\n#  #\n", (3, 1), ' ', b"# #\n#  i\n"),
    ("maps/a.txt", b"\xff\xfe#\0i\0\n\0", (1, 0), 'x', b"\xff\xfe#\0x\0\n\0"),
    ("fovs/Up.TXT", b"\r\n0_0 \r\n0@0", (0, 0), '_', b"\r\n__0 \r\n0@0"),
    (
        "animations/a.txt",
        b"2\n2\n2\n\xb0i\nii\n\nab\ncd\n\n",
        (1, 1),
        '░',
        b"2\n2\n2\n\xb0i\ni\xb0\n\nab\ncd\n\n",
    ),
    ("animations/a.txt", b"1 2 3\na b\nc def", (2, 0), ' ', b"1 2 3\na b\ni def"),
    ("animations/a.txt", b"2\n2\n3\n a\n\nb b\nccc\n", (1, 1), 'x', b"2\n2\n3\n a\n x\nb b\nccc\n"),
];

#[test]
fn saving_changes_no_byte_and_one_cell_changes_only_its_place() {
    for (name, before, cell, glyph, after) in QUIRKY {
        let (root, mut document) = open(&[(name, before)]);
        assert_eq!(document.save(), Ok(Vec::new()), "{name}");
        document.paint(0, [cell.into()], Tile::plain(glyph));
        assert_eq!(
            saved(&mut document).escape_ascii().to_string(),
            after.escape_ascii().to_string()
        );
        assert_eq!(
            crate::files::entries(root.path().join(name).parent().unwrap()).len(),
            1,
            "no other file is made"
        );
    }
}

#[test]
fn adding_a_row_or_a_frame_leaves_the_others_as_they_were_written() {
    let (_root, mut map) = open(&[("maps/a.txt", b"#i #\r\n#\r\n")]);
    map.resize(0, Edge::LeftAndTop, 0, -1).unwrap();
    map.paint(0, [Cell::new(0, 0)], Tile::plain('x'));
    assert_eq!(saved(&mut map), b"xiii\r\n#i #\r\n#\r\n");

    let (_root, mut animation) = open(&[("animations/a.txt", b"2 2 2\nab cd\nefgh")]);
    animation.insert_page(0, animation.pages()[1].clone()).unwrap();
    assert_eq!(saved(&mut animation), b"3 2 2\nefgh\nab cd\nefgh");
    animation.remove_page(0).unwrap();
    assert_eq!(saved(&mut animation), b"2 2 2\nab cd\nefgh");
}

#[test]
fn widening_a_map_that_is_typed_with_spaces_keeps_them() {
    let (_root, mut map) = open(&[("maps/a.txt", b"# #\n# #\n")]);
    map.resize(0, Edge::RightAndBottom, 1, 0).unwrap();
    assert_eq!(saved(&mut map), b"# # \n# #i\n");
}

#[test]
fn our_own_content_renders_as_it_was_read() {
    let content = Content::built_in();
    for (kind, name) in [
        (Kind::Map, "world"),
        (Kind::Mask, "up"),
        (Kind::Materials, "solid"),
        (Kind::Animation, "logo"),
        (Kind::Animation, "candle"),
    ] {
        for text in
            Document::open(Origin::named(&content, kind, name).unwrap(), &content).unwrap().render()
        {
            let path = text.path().strip_prefix("(built in)").unwrap();
            assert!(text.as_str() == fs::read_to_string(path).unwrap(), "{path:?}");
        }
    }
}

#[test]
fn typing_an_i_makes_blanks_real_spaces_and_keeps_the_authors_comments() {
    let (root, mut document) = open(&[
        ("animations/a.txt", b"1\n1\n3\nhii\n"),
        ("animations/a.toml", b"# Mine\r\ndelay = 90 # slow\r\n"),
    ]);
    document.paint(0, [Cell::new(1, 0)], Tile::plain('i'));
    assert_eq!(saved(&mut document), b"1\n1\n3\nhi \n");
    assert_eq!(
        fs::read_to_string(root.path().join("animations/a.toml")).unwrap(),
        "# Mine\r\ndelay = 90 # slow\r\nblanks = \"spaces\"\r\n"
    );
}

#[test]
fn a_character_that_the_encoding_lacks_stops_the_save() {
    let (_root, mut document) = open(&[("maps/a.txt", b"\xb2i")]);
    document.paint(0, [Cell::new(1, 0)], Tile::plain('λ'));
    assert_eq!(document.save(), Err(SaveError::Unencodable("a.txt".to_owned(), 'λ')));
    document.use_utf8("a.txt");
    assert_eq!(saved(&mut document), "▓λ".as_bytes());
}

#[test]
fn a_change_on_disk_is_not_overwritten_unasked() {
    let (root, mut document) = open(&[("maps/a.txt", b"#i")]);
    let path = root.path().join("maps/a.txt");
    document.paint(0, [Cell::new(1, 0)], Tile::plain('x'));
    fs::write(&path, "theirs").unwrap();
    assert_eq!(document.save(), Err(SaveError::ChangedOnDisk(path.clone())));
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
    document.overrule_disk(&path);
    assert_eq!(saved(&mut document), b"#x");
}

#[test]
fn a_failed_save_keeps_the_old_file_and_the_work() {
    let (root, mut document) = open(&[("maps/a.txt", b"#i")]);
    fs::create_dir(root.path().join("maps/a.toml")).unwrap();
    document.paint(0, [Cell::new(1, 0)], Tile::plain('x'));
    document.place_start(Cell::new(0, 0));
    assert!(matches!(document.save(), Err(SaveError::Failed(_))) && document.is_unsaved());
    assert_eq!(fs::read(root.path().join("maps/a.txt")).unwrap(), b"#i");
    fs::remove_dir(root.path().join("maps/a.toml")).unwrap();
    assert_eq!(saved(&mut document), b"#x");
}

#[test]
fn growing_a_map_from_the_left_moves_its_notes_and_cutting_one_off_is_refused() {
    let notes = b"[[sign]]\nat = [0, 0] # here\ntext = 'x'\n[[area]]\nname = 'all'\nfrom = [0, 0]\nto = [2, 0]\n";
    let (root, mut document) = open(&[("maps/a.txt", b"i@#"), ("maps/a.toml", notes)]);
    assert!(document.resize(0, Edge::LeftAndTop, 1, 0).is_err());
    document.resize(0, Edge::RightAndBottom, -1, 0).unwrap();
    document.resize(0, Edge::LeftAndTop, -2, -1).unwrap();
    assert_eq!(saved(&mut document), b"iiii\niii@\n");
    let expected = "[[sign]]\nat = [2, 1] # here\ntext = 'x'\n[[area]]\nname = 'all'\nfrom = [2, 1]\nto = [3, 1]\n";
    assert_eq!(fs::read_to_string(root.path().join("maps/a.toml")).unwrap(), expected);
}

#[test]
fn a_flipped_or_moved_selection_takes_its_notes_along() {
    let (_root, mut document) =
        open(&[("maps/a.txt", b"#iiii"), ("maps/a.toml", b"[[sign]]\nat = [0, 0]\ntext = 'x'\n")]);
    let area = Size::new(3, 1).area();
    document
        .relocate(0, area, &Clip::of(&document.pages()[0], area).flipped(true), Cell::new(1, 0))
        .unwrap();
    assert_eq!(
        (saved(&mut document), document.texts()[0].contains("[3, 0]")),
        (b"iii#i".to_vec(), true)
    );
}

#[test]
fn a_first_change_to_the_materials_keeps_what_the_built_in_legend_said() {
    let (root, mut document) =
        open(&[("materials/legend.toml", b"[legend]\nT = { name = 'yew' }\n")]);
    assert_eq!(document.save(), Ok(Vec::new()));
    document.set_listed(List::Solid, '%', true);
    document.save().unwrap();
    let materials = Content::open(root.path()).unwrap().materials().unwrap();
    assert_eq!(
        (materials.get('%').solid, materials.get('T').name, materials.get('+').role),
        (true, "yew", Some(Role::Door(None)))
    );
}

#[test]
fn version_1_unsaved_work_comes_back() {
    let data = TempDir::new().unwrap();
    let origin = Origin { kind: Kind::Map, file: "hut.txt".to_owned(), folder: None };
    let mut document = Document::create(origin.clone(), Size::new(1, 1), 1).unwrap();
    Recovery::claim(data.path(), &origin).keep(&document).unwrap();
    fs::copy(
        "tests/fixtures/v1/recovery.json",
        &crate::files::entries(&data.path().join("recovery"))[0],
    )
    .unwrap();
    assert_eq!(Recovery::waiting(data.path()), std::slice::from_ref(&origin));
    Recovery::claim(data.path(), &origin).read().unwrap().unwrap().restore(&mut document).unwrap();
    let map = document.to_map(&Default::default());
    assert_eq!(
        (map.size(), map.start(), map.name().as_str()),
        (Size::new(3, 2), Some(Cell::new(1, 1)), "Hut")
    );
}

#[test]
fn an_ellipse_touches_its_box_is_symmetric_and_does_not_leak() {
    for area in Area::spanning(Cell::new(1, 1), Cell::new(30, 14))
        .cells()
        .map(|last| Area::spanning(Cell::new(1, 1), last))
    {
        let cells = shapes::ellipse(area);
        let (first, last) = (area.first, area.last());
        assert!(cells.iter().all(|cell| area.contains(*cell)
            && cells.contains(&Cell::new(last.x + 1 - cell.x, last.y + 1 - cell.y))));
        assert!(cells.iter().any(|cell| cell.y == first.y), "{area:?}");
        let mut open = BitGrid::from_fn(Size::new(32, 16), |cell| !cells.contains(&cell));
        crate::walk::flood(&mut open, Cell::new(0, 0), |_, _| ());
        assert!(cells.contains(&area.centre()) || open.contains(area.centre()), "{area:?}");
    }
}

/// One of every edit, picked and placed by arbitrary numbers.
pub(super) fn edit(
    document: &mut Document,
    (what, page, a, b, c): (u8, usize, (i32, i32), (i32, i32), char),
) {
    let page = page % document.pages().len();
    let a = Cell::from(a);
    let b = Cell::from(b);
    let all = document.pages()[page].size().area();
    let colour = |n: i32| (n % 2 == 0).then(|| Colour::new(n as u8, 9, 9));
    let tile = Tile { glyph: c, ink: colour(a.x), paper: colour(b.y) };
    let area = Area::spanning(all.clamp(a), all.clamp(b));
    let clip = document.copy(page, area);
    match (what, document.kind()) {
        (0, _) => document.paint(page, a.line_to(b), tile),
        (1, _) => document.fill(page, a, tile),
        (2, _) => drop(document.stamp(page, b, &clip)),
        (3, _) => drop(document.relocate(page, area, &clip.flipped(a.x > 2), b)),
        (4, _) => drop(document.resize(
            page,
            if b.x > 2 { Edge::LeftAndTop } else { Edge::RightAndBottom },
            a.x % 3 - 1,
            a.y % 3 - 1,
        )),
        (5, _) => drop(document.undo()),
        (6, _) => drop(document.redo()),
        (11, _) => document.erase(page, area),
        (12, _) => {
            let clip = document.cut(page, area);
            drop(document.stamp(page, b, &clip));
        }
        (13, Kind::Map) => drop(document.set_note(
            "guard",
            Some(0),
            vec![
                ("at", Some(toml_edits::cell(a))),
                ("route", Some(toml_edits::cells(a.line_to(b)))),
            ],
        )),
        (7 | 8, Kind::Map) => document.place_start(area.first),
        (_, Kind::Map) => drop(document.set_note(
            "sign",
            None,
            vec![("at", Some(toml_edits::cell(a))), ("text", toml_edits::words("é'\""))],
        )),
        (7, Kind::Animation) => drop(document.insert_page(page, document.pages()[0].clone())),
        (8, Kind::Animation) => drop(document.remove_page(page)),
        (9, Kind::Animation) => document.swap_pages(0, page),
        (_, Kind::Animation) => {
            document.set_delay(page, Duration::from_millis(60 + a.x.unsigned_abs() as u64))
        }
        _ => document.place_eye(page, Some(area.first)),
    }
    document.end_step();
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_read_back_as_made_and_undo_to_the_first_document(
        file in 0..QUIRKY.len(),
        edits in prop::collection::vec((0..14_u8, 0..9_usize, (-1..6, -1..4), (-1..6, -1..4), prop::sample::select(vec![' ', 'i', '0', '#', '@'])), 1..25),
    ) {
        let (name, bytes, ..) = QUIRKY[file];
        let (_root, mut document) = open(&[(name, bytes)]);
        let first = document.draft.clone();
        edits.into_iter().for_each(|numbers| edit(&mut document, numbers));
        let last = document.draft.clone();

        let steps = std::iter::from_fn(|| document.undo()).count();
        prop_assert_eq!(&document.draft, &first);
        prop_assert_eq!(saved(&mut document), bytes);

        (0..steps).for_each(|_| assert!(document.redo().is_some()));
        prop_assert_eq!(&document.draft, &last);
        document.use_utf8(&Path::new(name).file_name().unwrap().to_string_lossy());
        document.save().unwrap();
        prop_assert_eq!(reopened(&document).draft.pages, last.pages);
    }
}
