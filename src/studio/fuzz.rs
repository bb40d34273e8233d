//! The readers of an author's files. What loads is then edited or shown.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::content::{Animation, Content, Kind, Mask, legend, materials};
use crate::files::{Destination, Diagnostics, Text};
use crate::fuzz::{bytes, file, text};
use crate::grid::{Cell, Facing, Size};
use crate::media::{self, Reel};
use crate::sight::turning;
use crate::studio::check::Report;
use crate::studio::document::{Document, Edge, Origin, Recovery};

const CELLAR: &str = "tests/fixtures/v1/content/maps/cellar.txt";
const DRIP: &str = "tests/fixtures/v1/content/animations/drip.txt";
const DRIP_STYLE: &str = "tests/fixtures/v1/content/animations/drip.toml";

fn sample(path: &str) -> Text {
    Text::read(Path::new(path), crate::files::MIB).unwrap()
}

/// Opens `path` in an editor, which must give back the same text, and can change it and save.
fn edit(kind: Kind, path: &Path) -> Result<(), Diagnostics> {
    let open = || Document::open(Origin::at(kind, path), &Content::built_in());
    let mut document = open()?;
    assert_eq!(
        document.render()[0].as_str(),
        Text::decode_grid(path, &fs::read(path).unwrap())?.as_str()
    );
    document.paint(0, [Cell::new(0, 0)], crate::content::Tile::plain('x'));
    if kind == Kind::Animation {
        let _ = document.insert_page(0, document.pages()[0].clone());
    } else {
        let _ = document.resize(0, Edge::RightAndBottom, 1, 1);
    }
    if document.save().is_ok() {
        assert!(open().unwrap().pages() == document.pages());
    }
    Ok(())
}

fn import(path: &Path) -> Result<Reel, Diagnostics> {
    media::import(&[path.to_owned()], Some(Size::new(8, 4))).map(|(reel, _)| reel)
}

/// The map that is written opens, unless the import says what to mend.
fn import_map(path: &Path) -> Result<(), Diagnostics> {
    let map = path.with_extension("txt");
    let materials = Content::built_in().materials()?;
    let options = media::ImportOptions { materials, ..Default::default() };
    let made = media::import_map(path, &Destination::new(&map).forced(true), &options)?;
    assert_eq!(Content::built_in().map(map).is_ok(), made.faults.is_empty());
    Ok(())
}

#[test]
fn masks() {
    text("mask.txt", &["FOVs/hound.txt"], |text| {
        Mask::read(text).map(|mask| turning::turned(&mask, Facing::Right))
    });
    file("FOVs/hound.txt", &["FOVs/hound.txt"], |path| edit(Kind::Mask, path));
}

#[test]
fn material_lists_and_legends() {
    text("solid.txt", &["materials/solid.txt"], materials::read_list);
    text("legend.toml", &["materials/legend.toml"], legend::read_file);
}

#[test]
fn edited_maps() {
    file("maps/edited.txt", &[CELLAR], |path| edit(Kind::Map, path));
}

#[test]
fn animations_and_their_styling() {
    let show = |animation| Reel::of(&animation);
    text("animation.toml", &[DRIP_STYLE], |style| {
        Animation::read(&sample(DRIP), Some(style)).map(show)
    });
    let samples =
        ["2\n2\n3\naib\niii\n\ncii\niid\n", "2 2 3\naibiiiciiiid", "2\n2\n3\na b\n\n\nc\n  d\n"];
    bytes("animations/edited.txt", samples.map(Vec::from).into(), |path| {
        edit(Kind::Animation, path)
    });
}

#[test]
fn unsaved_work() {
    file("recovery.json", &["tests/fixtures/v1/recovery.json"], Recovery::check);
}

#[test]
fn imported_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let reel = Reel::of(&Animation::parse("1 1 1\n@").unwrap());
    for name in ["a.gif", "a.png"] {
        let path = folder.path().join(name);
        media::export(&reel, &Destination::new(&path)).unwrap();
        bytes(name, vec![fs::read(path).unwrap()], import);
    }
    file("frame.txt", &[CELLAR], import);
}

/// The bytes inside the gzip are mutated, or every case would stop at its checksum.
#[test]
fn rexpaint_pictures() {
    let header = [-1, 1, 3, 2].map(i32::to_le_bytes).concat();
    let cells = b"#@i .#".map(|code| [code, 0, 0, 0, 9, 9, 9, 0, 0, 0]).concat();
    bytes("a.xp", vec![[header, cells].concat()], |path| {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&fs::read(path).unwrap()).unwrap();
        fs::write(path, packed.finish().unwrap()).unwrap();
        import_map(path)?;
        import(path)
    });
}

#[test]
fn ansi_art() {
    let samples = ["tests/fixtures/docs/interchange/gate.ans", "tests/fixtures/v1/maps/crypt.ans"];
    file("a.ans", &samples, |path| import_map(path).and_then(|()| import(path)));
}

#[test]
fn tiled_maps() {
    file(
        "a.tmx",
        &["tests/fixtures/v1/maps/crypt.tmx", "tests/fixtures/tiled/yard.tmx"],
        import_map,
    );
    file("a.tmj", &["tests/fixtures/tiled/yard.tmj"], import_map);
}

/// `check` has to guess what a lone file is.
#[test]
fn files_of_unknown_kind() {
    file("unknown.txt", &[CELLAR, DRIP, "FOVs/hound.txt"], |path| {
        let mut report = Report::new(crate::app::PROGRAMS);
        report.check(path, &Content::built_in());
        if report.count(crate::files::Severity::Error) == 0 {
            return Ok(());
        }
        Err(Diagnostics::from_iter(report.findings))
    });
}
