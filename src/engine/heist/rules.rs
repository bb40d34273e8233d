//! `rules/heist.toml`, and the guards' masks that it names.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::content::glyph::Glyph;
use crate::content::notes::Duty;
use crate::content::{Content, Mask, Masks, Subfolder, TOML_VERSION};
use crate::files::data::limits::{As, OneLine, Within};
use crate::files::data::{self, Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Text, suggestion};
use crate::grid::Facing;
use crate::mapgen::classic::Settings;
use crate::sight::turning;

/// What can be bought between floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Stones,
    Cosh,
    Smoke,
    Shoes,
    Plans,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Stones, Self::Cosh, Self::Smoke, Self::Shoes, Self::Plans];
}

/// The file explains each number.
#[derive(Clone, Debug, Deserialize)]
pub struct Rules {
    pub thief: Thief,
    pub noise: Noises,
    pub alarm: Alarm,
    pub torch: Torch,
    pub smoke: Smoke,
    pub score: Score,
    prices: Prices,
    #[serde(skip)]
    pub kinds: Vec<Kind>,
    #[serde(skip)]
    pub floors: Vec<Plan>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Thief {
    #[serde(with = "Within::<0, 200>")]
    pub stones: i32,
    #[serde(with = "Within::<0, 200>")]
    pub coshes: i32,
    #[serde(with = "Within::<0, 200>")]
    pub smoke: i32,
    #[serde(with = "Within::<0, 200>")]
    pub breath: i32,
    #[serde(with = "Within::<0, 200>")]
    pub hearing: i32,
    #[serde(with = "Within::<1, 200>")]
    pub throw: i32,
    #[serde(with = "Within::<1, 200>")]
    pub peek: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Noises {
    #[serde(with = "Within::<0, 1000>")]
    pub running: i32,
    #[serde(with = "Within::<0, 1000>")]
    pub door: i32,
    #[serde(with = "Within::<0, 1000>")]
    pub stone: i32,
    #[serde(with = "Within::<0, 1000>")]
    pub shout: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Alarm {
    #[serde(with = "Within::<1, 1000>")]
    pub hunt_at: i32,
    #[serde(with = "Within::<0, 1000>")]
    pub calls: i32,
    #[serde(with = "Within::<0, 1000>")]
    pub close: i32,
    #[serde(with = "Within::<1, 1000>")]
    pub search: i32,
    #[serde(with = "Within::<1, 1000>")]
    pub chase: i32,
    #[serde(with = "Within::<1, 1000>")]
    pub sweep: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Torch {
    #[serde(with = "Within::<1, 30>")]
    pub reach: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Smoke {
    #[serde(with = "Within::<1, 1000>")]
    pub reach: i32,
    #[serde(with = "Within::<1, 1000>")]
    pub turns: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Score {
    #[serde(with = "Within::<0, 10_000>")]
    pub loot: i32,
    #[serde(with = "Within::<0, 10_000>")]
    pub prize: i32,
    #[serde(with = "Within::<0, 10_000>")]
    pub unseen: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Prices {
    #[serde(with = "Within::<0, 10_000>")]
    pub stones: i32,
    #[serde(with = "Within::<0, 10_000>")]
    pub cosh: i32,
    #[serde(with = "Within::<0, 10_000>")]
    pub smoke: i32,
    #[serde(with = "Within::<0, 10_000>")]
    pub shoes: i32,
    #[serde(with = "Within::<0, 10_000>")]
    pub plans: i32,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub glyph: char,
    /// The file in `FOVs/` that its masks are made from.
    pub mask_file: String,
    pub masks: Masks,
    pub in_dark: i32,
    pub pace: i32,
    pub ears: i32,
}

/// What one floor of a run is made from.
#[derive(Clone, Debug)]
pub struct Plan {
    pub name: String,
    pub prize: String,
    pub torches: i32,
    pub loot: i32,
    pub guards: Vec<(Duty, String)>,
    pub map: Settings,
}

impl Rules {
    pub const FILE: &str = "heist.toml";

    pub fn load(content: &Content) -> Result<Self, Diagnostics> {
        Self::read(&content.text(Subfolder::Rules, Self::FILE)?, content)
    }

    /// `text` laid over the built-in rules.
    pub fn read(text: &Text, content: &Content) -> Result<Self, Diagnostics> {
        let built_in = Content::built_in().text(Subfolder::Rules, Self::FILE)?;
        let mut own = Node::toml(text)?;
        // There is no game without them, so an empty list keeps the built-in one.
        for key in ["kind", "floor"] {
            if own.find(key).and_then(Node::list).is_some_and(<[_]>::is_empty) {
                own.remove(key);
            }
        }
        let root = own.laid_over(Node::toml(&built_in)?, usize::MAX);
        let mut broken_masks = Vec::new();
        let rules = data::read_with(&root, TOML_VERSION, |reader| {
            let numbers: Option<Self> = reader.read(&root);
            // Each is read by itself, so that a fault in one hides none in another.
            let kind = reader.field::<Vec<WrittenKind>>(&root, "kind");
            let floor = reader.field::<Vec<WrittenFloor>>(&root, "floor");
            let mut kinds = Vec::new();
            for (kind, node) in kind?.into_iter().zip(root.at("kind").items()) {
                match kind.with_masks(content, node) {
                    Ok(kind) => kinds.push(kind),
                    Err(faults) => broken_masks.extend(faults.iter().cloned()),
                }
            }
            // With a kind missing, every floor that names it would be blamed.
            if kinds.len() == root.at("kind").all_items().len() {
                check_guards(&kinds, &root, reader);
            }
            let floors = floor?.into_iter().zip(root.at("floor").items());
            let floors = floors.map(|(floor, node)| floor.plan(node, reader)).collect();
            Some(Self { kinds, floors, ..numbers? })
        });
        let masks =
            if broken_masks.is_empty() { Ok(()) } else { Err(broken_masks.into_iter().collect()) };
        Diagnostics::both(rules, masks).map(|(rules, ())| rules)
    }

    pub fn price(&self, tool: Tool) -> i32 {
        let Prices { stones, cosh, smoke, shoes, plans } = self.prices;
        [stones, cosh, smoke, shoes, plans][tool as usize]
    }

    /// The kind of this name, or else the first, so that a save outlives a change to the rules.
    pub fn kind(&self, name: &str) -> &Kind {
        self.kinds.iter().find(|kind| kind.name == name).unwrap_or(&self.kinds[0])
    }

    pub fn check_kind(&self, name: &str) -> Result<(), Diagnostic> {
        check_kind(&self.kinds, name)
    }
}

fn check_kind(kinds: &[Kind], name: &str) -> Result<(), Diagnostic> {
    if kinds.iter().any(|kind| kind.name == name) {
        return Ok(());
    }
    let help = suggestion(name, kinds.iter().map(|kind| kind.name.as_str()));
    Err(Diagnostic::error(format!("there is no kind of guard called `{name}`")).with_help(help))
}

fn check_guards(kinds: &[Kind], root: &Node<'_>, reader: &Reader<'_>) {
    let lists = root
        .at("floor")
        .items()
        .flat_map(|floor| ["watch", "patrol", "sleep"].map(|key| floor.find(key)));
    for name in lists.flatten().flat_map(Node::items) {
        match check_kind(kinds, name.as_str()) {
            Ok(()) => {}
            Err(fault) if name.is_in_same_file(root) => reader.fault(name, fault),
            Err(fault) => {
                let help = "the built-in floors use it; give that kind, or floors of your own";
                return reader.fault(root.at("kind"), fault.with_help(help));
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct WrittenKind {
    #[serde(with = "OneLine")]
    name: String,
    #[serde(with = "OneLine")]
    mask: String,
    glyph: Option<Glyph>,
    #[serde(default, with = "As::<Option<Within<0, 1000>>>")]
    in_dark: Option<i32>,
    #[serde(default, with = "As::<Option<Within<1, 8>>>")]
    pace: Option<i32>,
    #[serde(default, with = "As::<Option<Within<0, 1000>>>")]
    ears: Option<i32>,
}

impl WrittenKind {
    fn with_masks(self, content: &Content, node: &Node<'_>) -> Result<Kind, Diagnostics> {
        let file = format!("{}.txt", self.mask.trim_end_matches(".txt"));
        let source =
            content.source(Subfolder::Masks, &file).filter(|_| !file.contains(['/', '\\']));
        let source = source.ok_or_else(|| {
            let help =
                suggestion(&file, content.names(Subfolder::Masks).iter().map(String::as_str));
            node.at("mask")
                .blame(Diagnostic::error(format!("there is no {file} in FOVs/")).with_help(help))
        })?;
        Ok(Kind {
            name: self.name,
            glyph: self.glyph.map_or('W', |Glyph(c)| c),
            masks: turning::turned(&Mask::read(&source.read(Subfolder::Masks)?)?, Facing::Right),
            mask_file: file,
            in_dark: self.in_dark.unwrap_or(6),
            pace: self.pace.unwrap_or(3),
            ears: self.ears.unwrap_or(100),
        })
    }
}

#[derive(Deserialize)]
struct WrittenFloor {
    #[serde(with = "OneLine")]
    name: String,
    #[serde(default, with = "OneLine")]
    prize: Option<String>,
    #[serde(default, with = "Within::<0, 1000>")]
    torches: i32,
    #[serde(default, with = "Within::<0, 1000>")]
    loot: i32,
    #[serde(default)]
    watch: Vec<String>,
    #[serde(default)]
    patrol: Vec<String>,
    #[serde(default)]
    sleep: Vec<String>,
    map: Option<IgnoredAny>,
}

impl WrittenFloor {
    fn plan(self, node: &Node<'_>, reader: &Reader<'_>) -> Plan {
        let duties =
            [(Duty::Watch, self.watch), (Duty::Patrol, self.patrol), (Duty::Sleep, self.sleep)];
        let posted =
            |(duty, names): (Duty, Vec<String>)| names.into_iter().map(move |name| (duty, name));
        let guards: Vec<_> = duties.into_iter().flat_map(posted).collect();

        let usual = Settings::default();
        let map = self.map.map(|_| usual.overlaid(node.at("map"), reader)).unwrap_or(usual);
        if let Err(fault) = super::floor::check_size(map.size(), guards.len()) {
            reader.fault(node.at("map"), fault);
        }
        let prize = self.prize.unwrap_or_else(|| "prize".to_owned());
        Plan { name: self.name, prize, torches: self.torches, loot: self.loot, guards, map }
    }
}
