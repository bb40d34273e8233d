//! `rules/heist.toml`, and the guards' masks that it names.

use crate::content::glyph::Glyph;
use crate::content::notes::Duty;
use crate::content::{Content, Mask, Masks, Shelf, TOML_VERSION};
use crate::files::{Diagnostic, Diagnostics, Table, Text, read_toml, suggestion};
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
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub stones: i32,
    pub coshes: i32,
    pub smoke: i32,
    pub breath: i32,
    pub hearing: i32,
    pub throw: i32,
    pub peek: i32,
    pub torch_reach: i32,
    pub running_noise: i32,
    pub door_noise: i32,
    pub stone_noise: i32,
    pub shout: i32,
    pub hunt_at: i32,
    pub calls: i32,
    pub close: i32,
    pub search: i32,
    pub chase: i32,
    pub sweep: i32,
    pub smoke_reach: i32,
    pub smoke_turns: i32,
    pub loot_gold: i32,
    pub prize_score: i32,
    pub unseen_score: i32,
    prices: [i32; 5],
    pub kinds: Vec<Kind>,
    pub floors: Vec<Plan>,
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
        match content.own(Shelf::Rules, Self::FILE) {
            Some(own) => Self::read(&own.read(Shelf::Rules)?, content),
            None => Self::built_in(content),
        }
    }

    /// `text` laid over the built-in rules.
    pub fn read(text: &Text, content: &Content) -> Result<Self, Diagnostics> {
        Self::built_in(content)?.overlaid(text, content)
    }

    /// The guards' masks may still be those of `content`.
    fn built_in(content: &Content) -> Result<Self, Diagnostics> {
        Self::default().overlaid(&Content::built_in().text(Shelf::Rules, Self::FILE)?, content)
    }

    pub fn price(&self, tool: Tool) -> i32 {
        self.prices[tool as usize]
    }

    /// The kind of this name, or else the first, so that a save outlives a change to the rules.
    pub fn kind(&self, name: &str) -> &Kind {
        self.kinds.iter().find(|kind| kind.name == name).unwrap_or(&self.kinds[0])
    }

    pub fn check_kind(&self, name: &str) -> Result<(), Diagnostic> {
        if self.kinds.iter().any(|kind| kind.name == name) {
            return Ok(());
        }
        let help = suggestion(name, self.kinds.iter().map(|kind| kind.name.as_str()));
        Err(Diagnostic::error(format!("there is no kind of guard called `{name}`")).with_help(help))
    }

    fn overlaid(mut self, text: &Text, content: &Content) -> Result<Self, Diagnostics> {
        let mut broken_masks = Vec::new();
        let read = read_toml(text, TOML_VERSION, |file| {
            self.read_numbers(file);
            let kinds = file.list("kind", |table| kind(table, content, &mut broken_masks));
            if !kinds.is_empty() {
                self.kinds = kinds;
            }
            // With a mask broken its kind is missing, and every floor that names it would be blamed.
            let known = broken_masks.is_empty().then_some(&self);
            let floors = file.list("floor", |table| plan(table, known));
            if !floors.is_empty() {
                self.floors = floors;
            } else if let Some(fault) = known.and_then(|rules| {
                rules
                    .floors
                    .iter()
                    .flat_map(|floor| &floor.guards)
                    .find_map(|(_, name)| rules.check_kind(name).err())
            }) {
                file.fault(
                    "kind",
                    fault.with_help(
                        "the built-in floors use it; give that kind, or floors of your own",
                    ),
                );
            }
        });
        let masks =
            if broken_masks.is_empty() { Ok(()) } else { Err(broken_masks.into_iter().collect()) };
        Diagnostics::both(read, masks).map(|_| self)
    }

    fn read_numbers(&mut self, file: &mut Table<'_>) {
        let mut section = |name, most, numbers: &mut [(&'static str, i32, &mut i32)]| {
            file.table(name, |table| {
                numbers.iter_mut().for_each(|(key, least, number)| {
                    **number = table.number(key, *least, most).unwrap_or(**number)
                })
            });
        };
        section(
            "thief",
            200,
            &mut [
                ("stones", 0, &mut self.stones),
                ("coshes", 0, &mut self.coshes),
                ("smoke", 0, &mut self.smoke),
                ("breath", 0, &mut self.breath),
                ("hearing", 0, &mut self.hearing),
                ("throw", 1, &mut self.throw),
                ("peek", 1, &mut self.peek),
            ],
        );
        section(
            "noise",
            1000,
            &mut [
                ("running", 0, &mut self.running_noise),
                ("door", 0, &mut self.door_noise),
                ("stone", 0, &mut self.stone_noise),
                ("shout", 0, &mut self.shout),
            ],
        );
        section(
            "alarm",
            1000,
            &mut [
                ("hunt-at", 1, &mut self.hunt_at),
                ("calls", 0, &mut self.calls),
                ("close", 0, &mut self.close),
                ("search", 1, &mut self.search),
                ("chase", 1, &mut self.chase),
                ("sweep", 1, &mut self.sweep),
            ],
        );
        section("torch", 30, &mut [("reach", 1, &mut self.torch_reach)]);
        section(
            "smoke",
            1000,
            &mut [("reach", 1, &mut self.smoke_reach), ("turns", 1, &mut self.smoke_turns)],
        );
        section(
            "score",
            10_000,
            &mut [
                ("loot", 0, &mut self.loot_gold),
                ("prize", 0, &mut self.prize_score),
                ("unseen", 0, &mut self.unseen_score),
            ],
        );
        let [stones, cosh, smoke, shoes, plans] = &mut self.prices;
        section(
            "prices",
            10_000,
            &mut [
                ("stones", 0, stones),
                ("cosh", 0, cosh),
                ("smoke", 0, smoke),
                ("shoes", 0, shoes),
                ("plans", 0, plans),
            ],
        );
    }
}

fn kind(
    table: &mut Table<'_>,
    content: &Content,
    broken_masks: &mut Vec<Diagnostic>,
) -> Option<Kind> {
    let (name, glyph) = (table.need_words("name"), table.get("glyph").map_or('W', |Glyph(c)| c));
    let in_dark = table.number("in-dark", 0, 1000).unwrap_or(6);
    let (pace, ears) =
        (table.number("pace", 1, 8).unwrap_or(3), table.number("ears", 0, 1000).unwrap_or(100));
    let file = format!("{}.txt", table.need_words("mask")?.trim_end_matches(".txt"));
    let Some(source) = content.source(Shelf::Masks, &file).filter(|_| !file.contains(['/', '\\']))
    else {
        let help = suggestion(&file, content.names(Shelf::Masks).iter().map(String::as_str));
        table.fault(
            "mask",
            Diagnostic::error(format!("there is no {file} in FOVs/")).with_help(help),
        );
        return None;
    };
    let mask =
        source.read(Shelf::Masks).map_err(Diagnostics::from).and_then(|text| Mask::read(&text));
    let mask = mask.map_err(|faults| broken_masks.extend(faults.iter().cloned())).ok()?;
    Some(Kind {
        name: name?,
        glyph,
        mask_file: file,
        masks: turning::turned(&mask, Facing::Right),
        in_dark,
        pace,
        ears,
    })
}

fn plan(table: &mut Table<'_>, known: Option<&Rules>) -> Option<Plan> {
    let mut guards = Vec::new();
    for (duty, key) in [(Duty::Watch, "watch"), (Duty::Patrol, "patrol"), (Duty::Sleep, "sleep")] {
        for name in table.get::<Vec<String>>(key).unwrap_or_default() {
            known
                .and_then(|rules| rules.check_kind(&name).err())
                .into_iter()
                .for_each(|fault| table.fault(key, fault));
            guards.push((duty, name));
        }
    }
    let map = table.table("map", |map| Settings::default().overlaid(map)).unwrap_or_default();
    if let Err(fault) = super::floor::check_size(map.size(), guards.len()) {
        table.fault("map", fault);
    }
    let (torches, loot) =
        (table.number("torches", 0, 1000).unwrap_or(0), table.number("loot", 0, 1000).unwrap_or(0));
    let prize = table.words("prize").unwrap_or_else(|| "prize".to_owned());
    Some(Plan { name: table.need_words("name")?, prize, torches, loot, guards, map })
}
