//! `players.in` and `players.out`, which the game master edits by hand.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use crate::atlantis::computer;
use crate::atlantis::game::{Faction, FactionId, Game, Status, Stock, TemplateStyle};
use crate::atlantis::orders::QUOTES;
use crate::atlantis::rules::words::{NAME_LIMIT, Word, faction_name, legal};
use crate::english::listed;
use crate::files::{self, Diagnostic, Diagnostics, Faults, MIB, Text, printable, suggestion};

const MARK: &str = "AtlantisPlayerStatus";
/// 5.2.5, as the C++ engine packs it.
const VERSION: u32 = 328_197;
const MOST_FACTIONS: usize = 10_000;
const HEADER_KEYS: [&str; 4] = ["Version", "TurnNumber", "GameStatus", "Faction"];
const FACTION_KEYS: [&str; 11] = [
    "Faction",
    "Name",
    "Email",
    "Password",
    "LastOrders",
    "FirstTurn",
    "SendTimes",
    "Template",
    "Battle",
    "Reward",
    "Computer",
];

pub struct Players {
    text: Text,
    /// With where in the text it stands.
    turn: Option<(u32, usize)>,
    status: Option<Status>,
    blocks: Vec<Block>,
}

struct Block {
    /// `None` for a new one.
    id: Option<FactionId>,
    offset: usize,
    changes: Vec<Change>,
}

#[derive(Clone)]
enum Change {
    Name(String),
    Email(Option<String>),
    Password(Option<String>),
    LastOrders(u32),
    FirstTurn(u32),
    SendTimes(bool),
    Template(TemplateStyle),
    Battle(Option<String>),
    Reward(u32),
    Computer(bool),
}

/// The line on which each faction was listed, and each key of the block that is being read.
#[derive(Default)]
struct SeenKeys {
    factions: BTreeMap<u32, usize>,
    keys: BTreeMap<&'static str, usize>,
}

impl SeenKeys {
    /// The fault, if this has been said before.
    fn note(&mut self, key: &'static str, value: &str, line: usize) -> Option<Diagnostic> {
        if key == "Faction" {
            self.keys.clear();
            let id = value.parse().ok()?;
            let first = self.factions.insert(id, line)?;
            let fault = Diagnostic::error(format!("faction {id} is listed twice"));
            return Some(fault.with_help(format!("make your changes under line {first}")));
        }
        let first = self.keys.insert(key, line)?;
        let fault = Diagnostic::error(format!("`{key}` is given twice, here and at line {first}"));
        Some(fault.with_help("keep one; or if this is a sign-up, put `Faction: new` above it"))
    }
}

pub struct Newcomer {
    pub name: String,
    pub is_computer: bool,
}

impl Newcomer {
    pub(super) fn block(&self) -> String {
        let computer = if self.is_computer { "Computer: 1\n" } else { "" };
        format!("Faction: new\nName: {}\n{computer}", legal(&self.name, NAME_LIMIT))
    }
}

impl Players {
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(Text::decode(path, &bytes(path)?)?)
    }

    /// The turn that a file is from, whatever else is wrong with it.
    pub(super) fn turn_of(path: &Path) -> Option<u32> {
        let bytes = bytes(path).ok()?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut pairs = text.lines().filter_map(|line| line.split_once(':'));
        let (_, turn) = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case("TurnNumber"))?;
        turn.trim().parse().ok()
    }

    pub fn parse(text: Text) -> Result<Self, Diagnostics> {
        let mut players = Self { text: text.clone(), turn: None, status: None, blocks: Vec::new() };
        let faults = Faults::new(&text);
        let mut lines = text
            .lines()
            .map(|line| (line.number, line.text.trim()))
            .filter(|(_, it)| !it.is_empty() && !it.starts_with([';', '#']));
        if !lines.next().is_some_and(|(_, first)| first.eq_ignore_ascii_case(MARK)) {
            return Err(text
                .fault_at_offset(
                    0,
                    Diagnostic::error(format!("this file should start with `{MARK}`")),
                )
                .into());
        }
        let mut seen = SeenKeys::default();
        for (number, line) in lines.take_while(|_| !faults.is_full()) {
            let (key, value) = line
                .split_once(':')
                .map_or((line, &line[line.len()..]), |(key, value)| (key.trim(), value.trim()));
            let known: &[&'static str] =
                if players.blocks.is_empty() { &HEADER_KEYS } else { &FACTION_KEYS };
            let offset = text.span(value).start;
            match known.iter().find(|known| known.eq_ignore_ascii_case(key)) {
                Some(key) => {
                    if let Some(fault) = seen.note(key, value, number) {
                        faults.at_offset(text.span(line).start, fault);
                    }
                    if let Err(wanted) = players.take(key, value, offset) {
                        faults.at_offset(
                            offset,
                            Diagnostic::error(format!("`{key}` must be {wanted}")),
                        );
                    }
                }
                None => {
                    let fault = Diagnostic::error(format!(
                        "`{}` means nothing here",
                        key.chars().take(40).collect::<String>()
                    ));
                    faults.at_offset(
                        text.span(line).start,
                        fault.with_help(suggestion(key, known.iter().copied())),
                    );
                }
            }
        }
        if players.turn.is_none() {
            faults.at_offset(0, Diagnostic::error("`TurnNumber` is missing"));
        }
        faults.finish().map(|()| players)
    }

    pub fn path(&self) -> &Path {
        self.text.path()
    }

    pub(super) fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Names the players that have no block here, since taking a block out removes nobody.
    pub(super) fn remark_on_unlisted(&self, game: &Game) -> Option<String> {
        let known: BTreeSet<_> = self.blocks.iter().filter_map(|block| block.id).collect();
        let unlisted: Vec<_> = game.players().filter(|id| !known.contains(id)).collect();
        (!unlisted.is_empty()).then(|| {
            format!(
                "Not in the players file, but still in the game: {}. A QUIT order removes a faction.",
                listed(unlisted, "and")
            )
        })
    }

    /// Takes in one line, or says what its value should be.
    fn take(&mut self, key: &str, value: &str, offset: usize) -> Result<(), String> {
        let number = || {
            value
                .parse()
                .ok()
                .filter(|&it| it <= 1_000_000_000)
                .ok_or("a number from 0 to 1000000000")
        };
        let switch =
            || ["0", "1"].iter().position(|it| *it == value).map(|it| it == 1).ok_or("0 or 1");
        let unless = |none: &str| {
            Some(printable(value)).filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case(none))
        };
        let change = match key {
            "Version" => return Ok(()),
            "TurnNumber" => {
                self.turn = Some((number()?, offset));
                return Ok(());
            }
            "GameStatus" => {
                self.status = Some(Status::from_word(value).ok_or("New, Running or Finished")?);
                return Ok(());
            }
            "Faction" => {
                let id = (!value.eq_ignore_ascii_case("new"))
                    .then(number)
                    .transpose()
                    .map_err(|_| "a number, or `new`");
                // The lines under a bad one are still a faction's.
                self.blocks.push(Block {
                    id: id.unwrap_or_default().map(FactionId),
                    offset,
                    changes: Vec::new(),
                });
                let has_room = self.blocks.len() <= MOST_FACTIONS;
                return if has_room {
                    Ok(id.map(drop)?)
                } else {
                    Err(format!("one of at most {MOST_FACTIONS}"))
                };
            }
            "Name" => Change::Name(faction_name(&legal(without_number(value), NAME_LIMIT))),
            "Email" => Change::Email(unless("NoAddress")),
            "Password" => match unless("none").map(|it| it.trim_matches('"').trim().to_owned()) {
                Some(password) if password.contains(QUOTES) => {
                    return Err("without quotes in it".into());
                }
                password => Change::Password(password.filter(|it| !it.is_empty())),
            },
            "LastOrders" => Change::LastOrders(number()?),
            "FirstTurn" => Change::FirstTurn(number()?),
            "SendTimes" => Change::SendTimes(switch()?),
            "Template" => {
                Change::Template(TemplateStyle::from_word(value).ok_or("off, short, long or map")?)
            }
            "Battle" => Change::Battle(unless("na")),
            "Reward" => Change::Reward(number()?),
            _ => Change::Computer(switch()?),
        };
        self.blocks.last_mut().into_iter().for_each(|block| block.changes.push(change.clone()));
        Ok(())
    }

    /// Makes the game as this file says, unless the two do not belong together.
    pub fn apply(&self, game: &mut Game) -> Result<(), Diagnostics> {
        let faults = Faults::new(&self.text);
        if let Some((turn, offset)) = self.turn.filter(|&(turn, _)| turn != game.turn) {
            let own = self.path().file_name().unwrap_or_default().to_string_lossy();
            let other = if own.ends_with("out") { super::GAME_OUT } else { super::GAME_IN };
            let stale = if turn < game.turn { &own } else { other };
            let message = format!(
                "{stale} is stale: {own} is from turn {turn}, and {other} from turn {}",
                game.turn
            );
            let fault = Diagnostic::error(message)
                .with_help("after each turn, both .out files become the .in files");
            return Err(self.text.fault_at_offset(offset, fault).into());
        }
        for block in &self.blocks {
            let fault = match block.id {
                Some(id) if !game.factions.contains_key(&id) => {
                    Diagnostic::error(format!("the game has no faction {id}"))
                        .with_help("write `Faction: new` to add one")
                }
                Some(id)
                    if !id.is_player()
                        && block.changes.iter().any(|it| matches!(it, Change::Computer(true))) =>
                {
                    Diagnostic::error(format!(
                        "faction {id} is no player, so it cannot be a computer player"
                    ))
                }
                _ => continue,
            };
            faults.at_offset(block.offset, fault);
        }
        faults.finish()?;

        game.status = self.status.unwrap_or(game.status);
        for block in &self.blocks {
            let id = block.id.unwrap_or_else(|| game.add_faction());
            if block.id.is_none()
                && block.changes.iter().any(|it| matches!(it, Change::Computer(true)))
            {
                game[id].name = computer::NAMES[id.0 as usize % computer::NAMES.len()].into();
            }
            // Templates for a new faction carry these as 0, which would date it from before the game.
            let is_dated =
                |change: &&Change| matches!(change, Change::LastOrders(_) | Change::FirstTurn(_));
            let changes =
                block.changes.iter().filter(|change| block.id.is_some() || !is_dated(change));
            changes.cloned().for_each(|change| change.apply(&mut game[id]));
        }
        Ok(())
    }
}

impl Change {
    fn apply(self, faction: &mut Faction) {
        match self {
            Self::Name(name) if name.is_empty() => {}
            Self::Name(name) => faction.name = name,
            Self::Email(email) => faction.email = email,
            Self::Password(password) => faction.password = password,
            Self::LastOrders(turn) => faction.last_orders = turn,
            Self::FirstTurn(turn) => faction.first_turn = turn,
            Self::SendTimes(wants) => faction.wants_times = wants,
            Self::Template(style) => faction.template = style,
            Self::Battle(format) => faction.battle_format = format,
            Self::Reward(silver) => {
                faction.unclaimed = (faction.unclaimed + i64::from(silver)).min(Stock::MOST)
            }
            Self::Computer(is) => {
                faction.computer = is.then(|| faction.computer.take().unwrap_or_default())
            }
        }
    }
}

/// "Name (3)" is how it was written out.
fn without_number(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    numbered.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(name, _)| name)
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    files::read_bytes(path, 8 * MIB)
}

pub fn write(game: &Game) -> String {
    let mut text = format!(
        "{MARK}\nVersion: {VERSION}\nTurnNumber: {}\nGameStatus: {}\n\n",
        game.turn,
        game.status.word()
    );
    for (&id, faction) in &game.factions {
        let _ = write!(
            text,
            "Faction: {id}\nName: {}\nEmail: {}\nPassword: {}\nLastOrders: {}\nFirstTurn: {}\nSendTimes: {}\nTemplate: {}\nBattle: {}\n{}",
            game.faction_label(id),
            faction.email.as_deref().unwrap_or("NoAddress"),
            faction.password.as_deref().unwrap_or("none"),
            faction.last_orders,
            faction.first_turn,
            u8::from(faction.wants_times),
            faction.template.word(),
            faction.battle_format.as_deref().unwrap_or("na"),
            if faction.computer.is_some() { "Computer: 1\n" } else { "" },
        );
    }
    text
}
