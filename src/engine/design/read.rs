//! Reads `game.toml` and the files beside it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::actions::{read_times, read_without};
use super::reading::Reading;
use super::rules::Rules;
use super::sources::Sources;
use super::{
    Design, Effect, FREE_SWING, Kind, Names, Noun, OwnAction, Page, Plan, Screen, Script, Shapes,
    VERSION, built_in_names,
};
use crate::content::{Content, Layer, Map, Masks, Subfolder};
use crate::files::data::{Form, Node, Reader};
use crate::files::{self, Diagnostic, Diagnostics, Text, printable};
use crate::random::stable_hash;

/// The `foresight` that marks no gazes.
const BLOWS: &str = "blows";

/// Which game to read.
pub struct Wanted<'a> {
    pub name: &'a str,
    pub folder: &'a Layer,
    pub mods: &'a Content,
    /// A map to start on, in place of the game's own.
    pub start: &'a dyn Fn(&Content) -> Result<Option<Map>, Diagnostics>,
    /// In place of the folder's eight.
    pub masks: Option<Masks>,
    /// The names of what Rust has added.
    pub natives: Names,
}

impl Design {
    pub const HOOKS: [&str; 8] =
        ["start", "turn", "build", "arrive", "exit", "key", "redraw", "check"];

    pub fn read(wanted: Wanted<'_>) -> Result<Self, Diagnostics> {
        let sources = Sources::find(wanted.folder, wanted.mods)?;
        let content = &sources.content;
        let both = Diagnostics::both(
            wanted.masks.map_or_else(|| content.masks(), Ok),
            (wanted.start)(content),
        );
        let (rules, (usual_masks, own_start)) =
            Diagnostics::both(Rules::read(&sources.rules), both)?;
        let root = manifest(&sources.manifests, &rules)?;
        let kinds = tables(&sources.things, usize::MAX, &rules);
        let (kinds, pages) = Diagnostics::both(kinds, tables(&sources.talks, 0, &rules))?;

        let own_name = own_start.as_ref().map(|map| files::stem(map.path()));
        let mut names = wanted.natives;
        names.add(Noun::Kind, kinds.keys().cloned());
        names.add(Noun::Page, pages.keys().cloned());
        names.add(Noun::Map, content.names(Subfolder::Maps).into_iter().chain(own_name.clone()));
        names.add(Noun::Animation, content.names(Subfolder::Animations));
        for (noun, key) in
            [(Noun::Plan, "levels"), (Noun::Effect, "effects"), (Noun::Timer, "timers")]
        {
            let entries = root.find(key).into_iter().flat_map(Node::entries);
            names.add(noun, entries.map(|(name, _)| name.as_str().to_owned()));
        }

        let shapes = Shapes::new(content.clone(), if Screen::is_square(&root) { 1 } else { 2 });
        let texts = sources.texts();
        let reader = Reader::of(&root);
        let scripts = RefCell::default();
        let reading =
            Reading { reader: &reader, texts: &texts, names: &names, shapes: &shapes, scripts };
        root.ask("version");
        root.ask_for("id", || Form::Text(1..=64));
        root.ask_for("base", || Form::choice(built_in_names()));
        reader.field::<Vec<String>>(&root, "rules");
        reading.require_key(&root, "start");
        if let Some(node) = kinds.get("player") {
            reader.fault(node, Diagnostic::error("the player's table belongs in game.toml"));
        }

        let no_keys = root.empty_here();
        let all_kinds =
            Kind::read_all(reading.table(&root, "player").unwrap_or(&no_keys), &kinds, &reading);
        let page = |(name, node): (&String, &Node<'_>)| {
            let page = Page::read(name, node, &reading);
            reader.refuse_unknown_keys(node);
            (name.clone(), page)
        };
        let effect =
            |(name, node): (&str, _)| (name.to_owned(), Effect::read(name, node, &reading));
        let plan =
            |(name, node): (&str, _)| (name.to_owned(), Plan::read(name, node, &reading).into());
        let action = |(name, node)| OwnAction::read(name, node, &reading);
        let timer = |(name, node): (&Node<'_>, _)| {
            Some((name.as_str().to_owned(), reading.script_at(node)?))
        };
        let torch = shapes.disc(reading.number(&root, "torch-reach", 1, 30).unwrap_or(10))?;
        let title: Option<String> = reader.field(&root, "title");
        let start = reading.name(&root, "start", Noun::Map);

        let (has_foresight, shows_gaze) = read_foresight(&root, &reader);

        let mut design = Self {
            name: wanted.name.to_owned(),
            title: printable(title.as_deref().unwrap_or(wanted.name)),
            id: read_id(&root, &reader),
            content: content.clone(),
            layers: sources.layers.clone(),
            start: own_name.clone().or(start).unwrap_or_default(),
            is_dark: reading.switch(&root, "dark"),
            has_foresight,
            shows_gaze,
            swing: reading.number(&root, "swing", 1, FREE_SWING).unwrap_or(FREE_SWING),
            saves_each_map: reading.switch(&root, "save-each-map"),
            torch,
            usual_masks: usual_masks.into(),
            vars: reading.vars(&root),
            on: reading.hooks(&root, &Self::HOOKS),
            kind_numbers: all_kinds.iter().map(|it| (it.name.to_string(), it.number)).collect(),
            kinds: all_kinds,
            legend: reading.legend(&root),
            effects: reading.named(&root, "effects").into_iter().map(effect).collect(),
            timers: reader.table(&root, "timers").into_iter().filter_map(timer).collect(),
            pages: pages.iter().map(page).collect(),
            plans: reading.named(&root, "levels").into_iter().map(plan).collect(),
            actions: reading.named(&root, "actions").into_iter().map(action).collect(),
            without: read_without(&root, &reading),
            times: read_times(&root, &reading),
            redrawing: reader.field(&root, "redraw").unwrap_or_default(),
            screen: Screen::read(&root, &reading),
            score: reading.script(&root, "score"),
            computer_score: reading.script(&root, "computer-score"),
            rules: rules.value(&texts),
            scripts: reading.scripts.take(),
            library: sources.library.iter().cloned().map(Script::file).collect(),
            fingerprint: stable_hash(
                texts.iter().chain(&sources.library).flat_map(|it| it.as_str().bytes()),
            ),
            names: Names::default(),
            shapes: Shapes::new(Content::built_in(), 1),
            maps: RefCell::default(),
        };
        design.check_actions(&root, &reader);
        reader.refuse_unknown_keys(&root);
        reader.finish(Some(())).map_err(each_once)?;

        (design.names, design.shapes) = (names, shapes);
        match own_name.zip(own_start) {
            Some((name, map)) => drop(design.adopt_map(&name, map)?),
            None if design.names.level(&design.start).is_some() => {}
            None => drop(design.load_map(&design.start)?),
        }
        Ok(design)
    }

    fn check_actions(&self, root: &Node<'_>, reader: &Reader<'_>) {
        let mut owners = BTreeMap::new();
        for action in &self.actions {
            for key in &action.keys {
                if let Some(other) =
                    owners.insert(key, &action.name).filter(|&it| *it != action.name)
                {
                    let place = root.at("actions").at(&action.name).at("keys");
                    reader.fault(
                        place,
                        Diagnostic::error(format!("{key} is also given to `{other}`")),
                    );
                }
            }
        }
        let known =
            || Screen::HINTS.into_iter().chain(self.actions.iter().map(|it| it.name.as_str()));
        for node in root.at("screen").find("hints").into_iter().flat_map(Node::items) {
            if !known().any(|name| name == node.as_str()) {
                reader.fault(node, files::data::unknown("action", node.as_str(), known()));
            }
        }
    }
}

fn read_id(root: &Node<'_>, reader: &Reader<'_>) -> Option<String> {
    let id: String = reader.field(root, "id")?;
    let message = "`id`: expected text of 1 to 64 characters";
    reader.require((1..=64).contains(&id.chars().count()), root.at("id"), message);
    Some(id)
}

/// Whether blows are marked, and whether gazes are.
fn read_foresight(root: &Node<'_>, reader: &Reader<'_>) -> (bool, bool) {
    let form = || Form::Either(vec![Form::Switch, Form::choice([BLOWS])]);
    let Some(node) = root.ask_for("foresight", form) else { return (false, false) };
    if let Some(is_on) = node.as_switch() {
        return (is_on, is_on);
    }
    let message = "`foresight`: expected true, false or \"blows\"";
    reader.require(node.as_str() == BLOWS, node, message);
    (true, false)
}

/// A kind that is `like` another has that one's faults too.
pub fn each_once(faults: Diagnostics) -> Diagnostics {
    let mut all: Vec<Diagnostic> = Vec::new();
    for fault in faults.iter() {
        if !all.contains(fault) {
            all.push(fault.clone());
        }
    }
    all.sort_by(|a, b| a.file().cmp(&b.file()));
    all.into_iter().collect()
}

fn parse<'t>(text: &'t Text, rules: &Rules<'t>) -> Result<Node<'t>, Diagnostics> {
    let mut root = Node::toml(text)?;
    Reader::of_version(&root, VERSION)?.finish(Some(()))?;
    rules.fill(&mut root)?;
    Ok(root)
}

fn manifest<'t>(texts: &'t [Rc<Text>], rules: &Rules<'t>) -> Result<Node<'t>, Diagnostics> {
    let [lowest, above @ ..] = texts else {
        return Err(Diagnostic::error("this game has no game.toml").into());
    };
    let lay = |below, text: &'t Rc<Text>| Ok(parse(text, rules)?.laid_over(below, usize::MAX));
    above.iter().try_fold(parse(lowest, rules)?, lay)
}

/// The tables of a folder's files, by name. A mod's is laid over the game's, `depth` levels down.
fn tables<'t>(
    layers: &'t [Vec<Rc<Text>>],
    depth: usize,
    rules: &Rules<'t>,
) -> Result<BTreeMap<String, Node<'t>>, Diagnostics> {
    let mut all = BTreeMap::<String, Node<'t>>::new();
    let mut faults = Vec::new();
    for texts in layers {
        let mut files_by_name = BTreeMap::new();
        for text in texts {
            let root = parse(text, rules).map_err(|found| faults.extend(found.iter().cloned()));
            for (key, node) in root.iter().flat_map(Node::entries) {
                let name = key.as_str().to_owned();
                if name == "version" && !node.is_table() {
                    continue;
                }
                let fault = match files_by_name.insert(name.clone(), text.path()) {
                    _ if !node.is_table() => format!("expected a table, as in [{name}]"),
                    Some(other) => format!("`{name}` is in {} too", other.display()),
                    None => {
                        let below = all.remove(&name).unwrap_or_else(|| node.empty_here());
                        all.insert(name, node.clone().laid_over(below, depth));
                        continue;
                    }
                };
                faults.push(key.blame(Diagnostic::error(fault)));
            }
        }
    }
    if faults.is_empty() { Ok(all) } else { Err(faults.into_iter().collect()) }
}
