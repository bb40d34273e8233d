use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value;

use super::validator::is_valid;
use crate::app::PROGRAMS;
use crate::files::data::form::Notes;
use crate::files::data::{Form, Node};
use crate::files::{self, Diagnostics, Text};
use crate::launch::settings::Settings;
use crate::studio::schemas::descriptions::{Descriptions, INCLUDED};
use crate::studio::schemas::forms::{self, FileKind};
use crate::studio::schemas::{files, json};

/// As they are written, and read again.
static SCHEMAS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let files = files(PROGRAMS);
    let text = |kind: FileKind| &files.iter().find(|it| it.0 == kind.schema_path()).unwrap().1;
    FileKind::ALL.map(|kind| serde_json::from_str(text(kind)).unwrap()).into()
});

fn passes(kind: FileKind, toml: &str) -> bool {
    is_valid(&toml::from_str(toml).unwrap(), &SCHEMAS[kind as usize])
}

fn kind_of(path: &Path) -> Option<FileKind> {
    let fits = |kind: &FileKind| path.ends_with(kind.glob().replace('*', &files::stem(path)));
    FileKind::ALL.into_iter().find(fits)
}

fn load_settings(text: &Text) -> Result<(), Diagnostics> {
    std::fs::write(text.path(), text.as_str()).unwrap();
    Settings::load(Some(text.path().to_owned()), PROGRAMS).map(drop)
}

/// What the real reader makes of `toml`, in a game that has the kind `moth` and the map `a`.
fn read(kind: FileKind, toml: &str) -> Result<(), Diagnostics> {
    if kind == FileKind::Settings {
        let folder = tempfile::tempdir().unwrap();
        return load_settings(&Text::new(folder.path().join("settings.toml"), toml));
    }
    forms::read_files(&|asked| {
        let own = if asked == kind { toml } else { "" };
        asked.specimen().with(match asked {
            FileKind::Game => format!("start = 'a'\n{own}"),
            FileKind::Things => format!("moth = {{}}\n{own}"),
            _ => own.to_owned(),
        })
    })
}

/// Every key within `form`, by its path.
fn keys_in(form: &Form, path: &str) -> Vec<(String, Form)> {
    match form {
        Form::List(item) | Form::Tuple(_, item) => keys_in(item, path),
        Form::Named(both) => keys_in(&both[1], path),
        Form::Either(forms) => forms.iter().flat_map(|form| keys_in(form, path)).collect(),
        Form::Table(keys) => keys
            .iter()
            .flat_map(|key| keys_in(&key.form, &format!("{path}.{}", key.name)))
            .collect(),
        leaf => vec![(path.to_owned(), leaf.clone())],
    }
}

#[test]
fn the_specimens_are_sound_and_show_the_form_of_every_key() {
    forms::read_files(&FileKind::specimen).unwrap();
    let mut unknown = Vec::new();
    for file in forms::all(PROGRAMS) {
        let forms = file.named.iter().chain([&file.known]);
        let keys = forms.flat_map(|form| keys_in(form, &file.kind.name()));
        unknown.extend(keys.filter(|it| matches!(it.1, Form::Deferred | Form::Any)).map(|it| it.0));
    }
    // Any other needs a table in a specimen, or `ask_for` in its reader.
    assert_eq!(unknown, ["game.player.vars", "game.vars", "things.vars", "map.thing.vars"]);
}

#[test]
fn every_key_has_a_description_and_every_description_a_key() {
    fn bare(schema: &Value) -> Vec<&String> {
        let keys = schema["properties"].as_object().into_iter().flatten();
        let own = keys.filter(|(_, it)| it.is_object() && !it["description"].is_string());
        let lists = schema.as_array().into_iter().flatten();
        let parts = schema.as_object().into_iter().flat_map(|it| it.values()).chain(lists);
        own.map(|(key, _)| key).chain(parts.flat_map(bare)).collect()
    }
    let descriptions = Descriptions::new(PROGRAMS);
    for form in forms::all(PROGRAMS) {
        let schema = json::schema(&form, &descriptions);
        assert_eq!(bare(&schema), [""; 0], "these of {:?} are not in descriptions.toml", form.kind);
    }
    for (section, lines) in &descriptions.sections {
        for key in lines.keys().filter(|key| *key != INCLUDED) {
            let place = (section.clone(), key.clone());
            assert!(descriptions.used.borrow().contains(&place), "no reader asks for {place:?}");
        }
    }
}

#[test]
fn the_settings_have_the_keys_that_their_reader_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let text = Text::new(folder.path().join("settings.toml"), "");
    let notes = Notes::taken_during(|| load_settings(&text).unwrap());
    let asked = notes.complete(Form::Deferred, &[&Node::toml(&text).unwrap()]);
    let Form::Table(asked) = asked else { panic!("{asked:?}") };
    let written = SCHEMAS[FileKind::Settings as usize]["properties"].as_object().unwrap().keys();
    assert_eq!(
        asked.iter().map(|key| key.name).collect::<BTreeSet<_>>(),
        written.map(String::as_str).collect()
    );
}

/// A file with a `%`, and values for it that the manual allows and that it does not.
type Case = (&'static str, &'static [&'static str], &'static [&'static str]);

#[track_caller]
fn assert_both_agree(kind: FileKind, cases: &[Case]) {
    for (file, good, bad) in cases {
        for value in good.iter().chain(*bad) {
            let toml = file.replace('%', value);
            let verdict = read(kind, &toml);
            assert_eq!(verdict.is_ok(), good.contains(value), "the reader: {toml}\n{verdict:?}");
            assert_eq!(passes(kind, &toml), good.contains(value), "the schema: {toml}");
        }
    }
}

#[test]
fn the_schema_of_a_game_agrees_with_its_reader() {
    assert_both_agree(
        FileKind::Game,
        &[
            ("% = 'a'", &["title"], &["titel"]),
            ("version = %", &["1"], &["2", "'1'"]),
            ("base = %", &["'explore'"], &["'explor'"]),
            ("torch-reach = %", &["1", "30"], &["0", "31", "1.5"]),
            ("foresight = %", &["true", "'blows'"], &["'gaze'", "1"]),
            ("without = [%]", &["'travel'"], &["'look'"]),
            ("player.% = 'stand'", &["side"], &["mind"]),
            ("redraw.reach = %", &["1", "9"], &["0", "10"]),
            ("screen.hints = %", &["['look']"], &["'look'", "[1]"]),
            ("things.% = 'moth'", &["m"], &["mm"]),
            (
                "panel = %",
                &["{ show = 'log' }", "[{ text = '' }]"],
                &["[{ show = 'lag' }]", "['log']"],
            ),
            ("levels.p.map.width = %", &["512"], &["513", "-1"]),
            ("levels.p.map = { type = 'cave', r1 = % }", &["-1", "25"], &["-2", "26"]),
            ("levels.p.spawn = [%]", &["{ kind = ['moth'] }"], &["{ count = 1 }", "{ kind = 1 }"]),
            ("levels.p.vault = { map = 'a', count = % }", &["10000", "[0, 2]"], &["10001", "[1]"]),
        ],
    );
}

#[test]
fn the_schema_has_the_limits_of_an_id() {
    for (length, is_good) in [(0, false), (1, true), (64, true), (65, false)] {
        let toml = format!("id = '{}'", "é".repeat(length));
        assert_eq!(passes(FileKind::Game, &toml), is_good, "the schema: {toml}");
        assert_eq!(read(FileKind::Game, &toml).is_ok(), is_good, "the reader: {toml}");
    }
}

#[test]
fn the_schemas_of_kinds_and_pages_agree_with_their_readers() {
    assert_both_agree(
        FileKind::Things,
        &[
            ("a = %", &["{ like = 'moth' }"], &["1", "{ like = 1 }", "{ helth = 1 }"]),
            ("a.speed = %", &["0", "1000"], &["-1", "1001", "'1'"]),
            ("a.glyph = %", &["'é'"], &["''", "'ab'"]),
            ("a.colour = %", &["'brown'", "'#abc'"], &["3"]),
            ("a.facing = %", &["'left-up'", "'leftUp'", "'north'"], &["'lfet'"]),
            ("a.light = %", &["200", "'@_'"], &["201", "true"]),
            ("a = { slot = 'a', adds = { % } }", &["ears = -5"], &["solid = 1", "ears = true"]),
            ("a.mind = %", &["'hunt'", "{ swing = 4 }"], &["1", "{ swing = 5 }"]),
            ("a.mind.state.b = { do = 'flee', next.% = 'b' }", &["done"], &["dome"]),
            ("a.on.% = ''", &["bump"], &["start"]),
        ],
    );
    assert_both_agree(
        FileKind::Talks,
        &[
            ("a = { % }", &["text = ''"], &["title = ''", "text = 1"]),
            ("a = { text = '', choice.text = '', choice.% }", &["cancel = true"], &["nxet = 'a'"]),
        ],
    );
}

#[test]
fn the_schemas_of_the_other_files_agree_with_their_readers() {
    let tests: &[Case] = &[
        ("seed = %", &["0", "'18446744073709551615'"], &["-1", "true"]),
        ("expect = %", &["'true'", "['true']"], &["true", "[true]"]),
        (
            "result = { won = true, % }",
            &["text = '', turns = 0"],
            &["text = ''", "text = '', turns = -1"],
        ),
    ];
    assert_both_agree(FileKind::Test, tests);
    let maps: &[Case] = &[
        ("item = { name = 'a', at = % }", &["[0, 0]", "[[0, 0], [1, 0]]"], &["[0]", "[['a', 0]]"]),
        ("link = [{ at = [0, 0], % }]", &["to = 'a'"], &["arrive = [0, 0]"]),
        ("legend.x = { % }", &["solid = true", "role = 'red-key'"], &["role = 'key'"]),
        ("tomb = %", &["{ of = 1 }", "[{}]"], &["1"]),
        ("dark = %", &["true"], &["{ rule = 'a.b' }"]),
    ];
    assert_both_agree(FileKind::Map, maps);
    let legends: &[Case] =
        &[("legend.x.%", &["glyph = 'y'"], &["solid = true", "walkable = true"])];
    assert_both_agree(FileKind::Legend, legends);
    let animations: &[Case] = &[
        ("delays.1-1 = %", &["1", "600000"], &["0", "600001"]),
        ("palette.% = 'red'", &["r"], &["rr"]),
        ("ink.1 = %", &["'.'"], &["1"]),
    ];
    assert_both_agree(FileKind::Animation, animations);
    let settings: &[Case] = &[
        ("version = %", &["1"], &["2"]),
        ("colours = %", &["'256'"], &["256"]),
        ("keys.% = 'f9'", &["look", "'mine.dig'"], &["lok"]),
        ("keys.look = %", &["['f9']"], &["9"]),
    ];
    assert_both_agree(FileKind::Settings, settings);
}

#[test]
fn a_rule_may_stand_alone_for_any_value_of_a_game() {
    let game =
        ["swing = %", "base = %", "screen = %", "things = %", "panel = [%]", "without = [%]"];
    let files = game.map(|file| (FileKind::Game, file)).into_iter();
    let others = [(FileKind::Things, "a.mind = %"), (FileKind::Talks, "a = %")];
    for (kind, file) in files.chain(others) {
        assert!(passes(kind, &file.replace('%', "{ rule = 'a.b' }")), "{file}");
        assert!(!passes(kind, &file.replace('%', "{ rule = 'a.b', text = '' }")), "{file}");
    }
}

#[test]
fn every_file_of_ours_and_every_example_of_the_manual_passes() {
    let mut count = 0;
    let mut check = |path: &Path, text: &dyn Fn() -> String| {
        if let Some(kind) = kind_of(path) {
            assert!(passes(kind, &text()), "{}:\n{}", path.display(), text());
            count += 1;
        }
    };
    let mut waiting: Vec<_> =
        ["games", "maps", "materials", "animations", "tests/fixtures/v1"].map(Into::into).into();
    while let Some(path) = waiting.pop() {
        let path: std::path::PathBuf = path;
        waiting.extend(files::entries(&path));
        check(&path, &|| std::fs::read_to_string(&path).unwrap());
    }
    for page in ["games", "keys", "scripts"] {
        let page = std::fs::read_to_string(format!("docs/{page}.md")).unwrap();
        for pair in page.split("```").collect::<Vec<_>>().chunks_exact(2) {
            let label = pair[0].trim_end().lines().last().unwrap_or_default().trim_matches('`');
            check(Path::new(label), &|| pair[1].split_once('\n').unwrap().1.to_owned());
        }
    }
    assert!(count > 100, "{count}");
}
