//! One test for each reader. What loads is then used, since that is where a wrong number bites.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use super::{bytes, file, text};
use crate::check::Report;
use crate::content::{Animation, Content, Kind, Map, Mask, legend, materials};
use crate::edit::{Document, Edge, Origin, Recovery};
use crate::explore::heist::{Command, Run, Setting};
use crate::explore::{self, Game, Progress, Saved, World};
use crate::files::data::Node;
use crate::files::{Destination, Diagnostics, Text, save};
use crate::grid::{Cell, Facing, Size};
use crate::mapgen::catan::{self, Config};
use crate::mapgen::classic::{self, Recipe, missions, presets};
use crate::media::{self, Reel};
use crate::random::Seed;
use crate::scenes::settings::Settings;
use crate::sight::turning;

const CELLAR: &str = "tests/fixtures/v1/content/maps/cellar.txt";
const CELLAR_NOTES: &str = "tests/fixtures/v1/content/maps/cellar.toml";
const DRIP: &str = "tests/fixtures/v1/content/animations/drip.txt";
const DRIP_STYLE: &str = "tests/fixtures/v1/content/animations/drip.toml";

fn sample(path: &str) -> Text {
    Text::read(Path::new(path), crate::files::MIB).unwrap()
}

fn cellar() -> World {
    World::load(&Content::built_in(), Path::new(CELLAR)).unwrap()
}

fn walk(world: World, progress: Progress) {
    let mut game = Game::new(world, progress);
    game.arrive(None);
    Facing::ALL.into_iter().for_each(|facing| drop(game.step(facing)));
}

fn rob(mut run: Run) {
    run.go_on();
    let steps = Facing::ALL.into_iter().flat_map(|facing| [Command::Run(facing), Command::Wait]);
    for command in steps.chain([Command::Peek, Command::Smoke, Command::Wait]) {
        run.act(command);
        run.floor().forecast();
    }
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

fn generate(recipes: Vec<Recipe>) {
    let mended = recipes.iter().map(|recipe| recipe.mended().0);
    for settings in mended.filter(|settings| settings.size().count() < 2500).take(2) {
        assert_eq!(classic::generate(&settings, Seed(1)).cells.size(), settings.size());
    }
}

fn import(path: &Path) -> Result<Reel, Diagnostics> {
    media::import(&[path.to_owned()], Some(Size::new(8, 4))).map(|(reel, _)| reel)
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
fn maps_and_their_notes() {
    let (world, setting) = (cellar(), Setting::load(&Content::built_in()).unwrap());
    let play = |text: &Text, notes: Option<&Text>| -> Result<(), Diagnostics> {
        let map = Map::read(text, notes, Ok(world.map.materials().clone()))?;
        let progress = Progress::at_start(&map, Seed(1))?;
        Run::of_map(&setting, &map, Seed(1)).into_iter().for_each(rob);
        walk(World { map, ..world.clone() }, progress);
        Ok(())
    };
    text("map.txt", &[CELLAR], |text| play(text, None));
    text("map.toml", &[CELLAR_NOTES], |notes| play(&sample(CELLAR), Some(notes)));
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
fn rules_and_settings() {
    text("explore.toml", &["rules/explore.toml"], explore::Rules::read);
    file("settings.toml", &["tests/fixtures/v1/settings.toml"], |path| {
        Settings::load(Some(path.into()))
    });
}

#[test]
fn heist_rules() {
    file("rules/heist.toml", &["tests/fixtures/v1/content/rules/heist.toml"], |path| {
        let setting = Setting::load(&Content::around(path).unwrap())?;
        // Rules that give no floors leave the built-in ones, which are slow to lay out.
        if setting.rules.floors[0].map.size().count() < 1000 {
            rob(Run::new(&setting, Seed(1)));
        }
        Ok::<_, Diagnostics>(())
    });
}

#[test]
fn missions_and_presets() {
    let fixture = ["tests/fixtures/v1/missions.json"];
    text("any.json", &fixture, |text| Node::json(text).map(drop));
    file("missions.json", &fixture, |path| missions::read(path).map(generate));
    file("preset.toml", &["tests/fixtures/v1/classic-settings.toml"], |path| {
        presets::read(path).map(generate)
    });
}

#[test]
fn catan_configurations() {
    text("catan.json", &["tests/fixtures/v1/catan.json", "rules/catan-base.json"], |text| {
        let config = Config::read(text)?;
        let deal = catan::deal(&config, Seed(1), &[], Duration::from_millis(5));
        Ok::<_, Diagnostics>(
            deal.map(|deal| (catan::judge(&config, &deal.board), deal.board.drawing())),
        )
    });
}

#[test]
fn explore_saves() {
    let (world, format) = (cellar(), save::Format { name: explore::SAVE_NAME, version: 1 });
    file("explore.json", &["tests/fixtures/v1/explore.json"], |path| {
        let saved: Saved = format.read(path)?.unwrap();
        saved.onto(&world.map).map(|progress| walk(world.clone(), progress))
    });
}

#[test]
fn heist_saves() {
    let setting = Setting::load(&Content::built_in()).unwrap();
    file("heist.json", &["tests/fixtures/v1/heist.json"], |path| {
        Run::load(&setting, path).map(|run| run.map(rob))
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
    let materials = Content::built_in().materials().unwrap();
    bytes("a.xp", vec![[header, cells].concat()], |path| {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&fs::read(path).unwrap()).unwrap();
        fs::write(path, packed.finish().unwrap()).unwrap();
        let map = path.with_extension("txt");
        media::import_map(
            path,
            &Destination::new(&map).forced(true),
            &materials,
            media::Letters::Lettering,
        )?;
        Content::built_in().map(map).unwrap();
        import(path)
    });
}

/// `check` has to guess what a lone file is.
#[test]
fn files_of_unknown_kind() {
    file("unknown.txt", &[CELLAR, DRIP, "FOVs/hound.txt"], |path| {
        let mut report = Report::default();
        report.check(path, &Content::built_in());
        if report.count(crate::files::Severity::Error) == 0 {
            return Ok(());
        }
        Err(Diagnostics::from_iter(report.findings))
    });
}

#[test]
fn atlantis_reports() {
    use crate::atlantis::client::{Archive, Desk};
    file("report.3", &["tests/fixtures/atlantis/report.3"], |path| {
        let mut desk =
            Desk::open(Archive::open(path, None)?, crate::atlantis::testing::rules(&[]))?;
        if let Some(advice) = desk.advice(&[]) {
            desk.perform(&advice.deed);
        }
        desk.plan.members.iter().for_each(|member| drop(desk.warnings(member)));
        Ok::<_, Diagnostics>(())
    });
}
