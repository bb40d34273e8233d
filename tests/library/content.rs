use std::fs;

use duskcast::Diagnostics;
use duskcast::colour::Colour;
use duskcast::content::{Animation, Content, KeyColour, Map, Mask, Materials, Role};
use duskcast::grid::{Cell, Facing, Size};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::seeded;

type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;

pub fn folder<B: AsRef<[u8]>>(files: &[(&str, B)]) -> (TempDir, Content) {
    let root = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let content = Content::open(root.path()).unwrap();
    (root, content)
}

pub fn places(faults: &Diagnostics) -> Vec<(usize, usize)> {
    faults.iter().filter_map(|fault| fault.position()).collect()
}

fn plain_map(text: &str) -> Result<Map, Diagnostics> {
    Map::parse(text, Materials::default())
}

#[test]
fn each_reader_takes_files_however_people_save_them() {
    let files = [
        ("FOVs/rightUp.txt", "0__\n@_0\n"),
        ("materials/solid.txt", "▓\n#\n"),
        ("materials/walkable.txt", "i\n░\n"),
        // In ASCII, since a TOML file cannot be in code page 437.
        ("materials/legend.toml", "version = 1\n[legend]\n\"\\u2593\" = { name = \"rock\" }\n"),
        ("maps/cave.txt", "▓▓▓▓\n▓@░\n#i i#\n"),
        ("maps/cave.toml", "[[sign]]\nat = [2, 1]\ntext = \"\"\"Mind\nthe gap\"\"\"\n"),
        ("animations/blink.txt", "2\n2\n3\n▓i░\niii\n\niii\n░i▓\n"),
        ("animations/blink.toml", "[palette]\na = \"red\"\n[ink]\n1 = '''\na\n.a\n'''\n"),
    ];
    let load = |save: Saving<'_>, rename: fn(&str) -> String| {
        let names = files.map(|(name, _)| rename(name));
        let (_root, content) = folder(
            &names
                .iter()
                .zip(files)
                .map(|(name, (_, text))| (name.as_str(), save(text)))
                .collect::<Vec<_>>(),
        );
        let map = content.map("cave").unwrap();
        (
            content.masks().unwrap(),
            map.cells().clone(),
            map.materials().clone(),
            map.notes().clone(),
            content.animation("blink").unwrap(),
        )
    };
    let clean = load(&|text| text.into(), str::to_owned);
    assert_eq!(
        (clean.1.size(), clean.2.get('▓').name, clean.3.signs[0].text.as_str()),
        (Size::new(5, 3), "rock", "Mind the gap")
    );

    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>();
    let cp437 = |c| match c {
        '░' => 176,
        '▓' => 178,
        c => c as u8,
    };
    let ways: [Saving<'_>; 9] = [
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.trim_end().into(),
        &|text| format!("\u{feff}{text}\n \n\n").into(),
        &|text| text.replace('\n', "   \n").replace("'''   ", "'''").into(),
        &|text| if text.starts_with("▓▓") { text.into() } else { format!("\n\n{text}").into() },
        &|text| text.chars().map(cp437).collect(),
        &|text| utf16(text).into_iter().flat_map(u16::to_le_bytes).collect(),
        &|text| utf16(text).into_iter().flat_map(u16::to_be_bytes).collect(),
    ];
    for (n, way) in ways.into_iter().enumerate() {
        assert_eq!(load(way, str::to_owned), clean, "way {n}");
    }
    assert_eq!(load(&|text| text.into(), str::to_uppercase), clean);
}

#[test]
fn a_mask_reports_all_its_faults_at_once() {
    assert_eq!(places(&Mask::parse("\n_@_\n_?_\n__\n_@_").unwrap_err()), [(3, 2), (4, 3), (5, 2)]);
    assert!(Mask::parse("___").unwrap_err().to_string().contains("no '@'"));
}

#[test]
fn a_blank_line_is_a_row_unless_it_is_at_the_end() {
    let map = plain_map("\n#  \n\n#i@\n\n  \n").unwrap();
    assert_eq!((map.size(), map.start()), (Size::new(3, 4), Some(Cell::new(2, 3))));
}

#[test]
fn what_cannot_fill_one_cell_is_refused_at_its_place() {
    for bad in ['\t', '\x1b', '\u{9b}', '漢', '\u{301}', '\u{202e}'] {
        let faults = plain_map(&format!("###\n#░{bad}#")).unwrap_err();
        assert_eq!(places(&faults), [(2, 3)], "{bad:?}");
        assert!(!faults.to_string().contains(['\x1b', '\u{9b}', '\u{202e}']));
    }
}

#[test]
fn sizes_load_up_to_their_limits_and_are_refused_past_them() {
    assert_eq!(
        plain_map(&format!("{}\n", "#".repeat(4096)).repeat(4096)).unwrap().size(),
        Size::new(4096, 4096)
    );
    assert!(plain_map(&"#".repeat(32_768)).is_ok());
    let sparse = format!("{}{}#", "#".repeat(9000), "\n".repeat(9000));
    for text in ["#".repeat(32_769), sparse] {
        assert!(plain_map(&text).unwrap_err().to_string().contains("too large"));
    }
    assert!(Mask::parse(&format!("@{}", "_".repeat(1023))).is_ok());
    assert!(
        Mask::parse(&format!("@{}", "_".repeat(1024)))
            .unwrap_err()
            .to_string()
            .contains("1024x1024")
    );
}

#[test]
fn a_missing_file_falls_back_but_a_broken_one_does_not() {
    let (_root, content) = folder(&[("FOVs/up.txt", "_\n@")]);
    let masks = content.masks().unwrap();
    let built_in = Content::built_in().masks().unwrap();
    assert_eq!(
        (masks[Facing::Up].size(), &masks[Facing::Down]),
        (Size::new(1, 2), &built_in[Facing::Down])
    );

    let (_root, content) = folder(&[("FOVs/up.txt", "_"), ("FOVs/left.txt", "")]);
    assert_eq!(content.masks().unwrap_err().iter().count(), 2);
}

#[test]
fn our_signs_stay_out_of_another_world_but_a_mod_can_annotate_ours() {
    let (_root, content) = folder(&[("maps/world.txt", "#@#")]);
    assert!(content.map("world").unwrap().notes().signs.is_empty());
    let (_root, content) = folder(&[("maps/world.toml", "name = 'Mine'")]);
    let world = content.map("world").unwrap();
    assert_eq!((world.name().as_str(), world.size()), ("Mine", Size::new(231, 63)));
}

#[test]
fn a_folder_with_both_lists_is_ruled_by_them_alone() {
    let (_root, content) = folder(&[("materials/solid.txt", "x")]);
    assert_eq!(content.materials().unwrap().get('+').role, Some(Role::Door(None)));
    let (_root, content) = folder(&[("materials/solid.txt", "x"), ("materials/walkable.txt", "i")]);
    for materials in [&content.materials().unwrap(), content.map("world").unwrap().materials()] {
        let plus = materials.get('+');
        assert_eq!((plus.role, plus.solid, plus.walkable), (None, false, false));
    }
}

#[test]
fn faults_in_a_maps_notes_are_placed() {
    let toml = "facing = 'aside'\n[[sign]]\nat = [9, 0]\ntext = 'x'\n[legend]\nk = { role = 'dor', color = 'red' }\n";
    let (_root, content) = folder(&[("maps/a.txt", "#@#"), ("maps/a.toml", toml)]);
    let faults = content.map("a").unwrap_err();
    assert_eq!(places(&faults), [(1, 10), (3, 6), (6, 14), (6, 21)]);
    assert!(
        ["`door`?", "`colour`?"].iter().all(|hint| faults.to_string().contains(hint)),
        "{faults}"
    );
}

#[test]
fn our_masks_are_mirror_images_of_each_other() {
    let masks = Content::built_in().masks().unwrap();
    for facing in Facing::ALL {
        assert_eq!(masks[facing].size(), Size::new(35, 21));
        for (sx, sy) in [(-1, 1), (1, -1)] {
            let (dx, dy) = facing.delta();
            let mirror =
                &masks[Facing::towards(Cell::new(0, 0), Cell::new(dx * sx, dy * sy)).unwrap()];
            let mut offsets = masks[facing].area_from(Cell::new(0, 0)).cells();
            assert!(
                offsets.all(
                    |Cell { x, y }| masks[facing].covers(x, y) == mirror.covers(x * sx, y * sy)
                ),
                "{facing:?}"
            );
        }
    }
}

#[test]
fn version_1_content_opens_whole() {
    let content = Content::open("tests/fixtures/v1/content").unwrap();
    let map = content.map("cellar").unwrap();
    let notes = map.notes();
    assert_eq!(
        (map.name().as_str(), map.start(), notes.facing),
        ("The Cellar", Some(Cell::new(2, 1)), Some(Facing::Left))
    );
    assert_eq!(
        (notes.welcome.as_deref(), notes.ending.as_deref()),
        (Some("It is dark."), Some("All found."))
    );
    assert_eq!(
        (notes.districts[0].area.size, notes.signs[0].at, notes.items[1].places.len()),
        (Size::new(4, 2), Cell::new(4, 2), 2)
    );
    assert_eq!((notes.items[0].glyph, notes.items[0].colour), ('$', Colour::new(255, 204, 0)));
    assert_eq!(map.role(Cell::new(5, 1)), Some(Role::Door(Some(KeyColour::Red))));
    let wall = map.materials().get('#');
    let cask = map.materials().get('o');
    assert_eq!(
        (wall.name, wall.glyph, wall.background, cask.solid),
        ("brick", '▒', Colour::new(64, 32, 16), true)
    );

    let drip = content.animation("drip").unwrap();
    let tile = |frame: usize, x| drip.frames()[frame].tile(Cell::new(x, 0)).unwrap();
    assert_eq!(
        (drip.loops(), drip.duration().as_millis(), tile(0, 0).glyph),
        (true, 100 + 2 * 250, 'i')
    );
    assert_eq!(
        [tile(0, 0).ink, tile(0, 1).ink, tile(2, 1).ink],
        [0xffffff, 0x0000ff, 0xff0000].map(|rgb| Some(Colour::hex(rgb)))
    );
    assert_eq!(
        [tile(0, 0).paper, tile(1, 0).paper],
        [0x000000, 0xff0000].map(|rgb| Some(Colour::hex(rgb)))
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_text_is_read_or_refused_with_a_place(head in "([0-3]\n){0,3}", body in "[0_@i #░漢\t\x1b\n\r]{0,30}") {
        let text = head + body.as_str();
        for faults in [Mask::parse(&text).err(), plain_map(&text).err(), Animation::parse(&text).err()].into_iter().flatten() {
            prop_assert!(!places(&faults).is_empty());
            prop_assert!(!faults.to_string().contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}
