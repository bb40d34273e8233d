//! The order files in a folder: whose each is, and which of them a turn obeys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Transaction;
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::orders::{MOST_BYTES, OrderFile, has_orders, is_echo, mail};
use crate::atlantis::parallel::{self, locked};
use crate::atlantis::rules::Rules;
use crate::english::listed;
use crate::files::{self, Diagnostic, Text, printable};
use crate::random::stable_hash;

/// What mail programs and editors add to a name. Any other ending may mark an old copy.
const ENDINGS: [&str; 5] = [".txt", ".text", ".eml", ".mbox", ".ord"];

/// The client sets orders aside as this, then the faction's number, a dash and a count.
pub const SET_ASIDE: &str = "old-orders-";
/// How the names of a game's own files start. Some of them hold orders that nobody sent.
const OWN_FILES: [&str; 8] =
    [".", SET_ASIDE, "game.", "players.", "names.", "report.", "template.", "times."];
/// In bytes. A longer file waits until it is known to be a player's.
const MOST_PARSED_AHEAD: usize = 1 << 18;

pub struct OrderFiles {
    pub received: Vec<Received>,
    /// The files that are not the game's own, and whose names do not say whose orders they are.
    others: Vec<PathBuf>,
}

/// It is read once, so that what is filed is what was obeyed.
pub struct Received {
    pub name: String,
    pub faction: FactionId,
    bytes: Result<Vec<u8>, Diagnostic>,
    /// Its first set of orders and the hash of its text, where they have been worked out ahead.
    ahead: Mutex<Option<(OrderFile, u64)>>,
}

/// What a turn is to be run with.
#[derive(Default)]
pub struct Chosen {
    pub orders: BTreeMap<FactionId, OrderFile>,
    /// The files that those came from. A computer's own have none.
    pub names: BTreeMap<FactionId, String>,
    pub remarks: Vec<String>,
}

impl OrderFiles {
    pub fn read(folder: &Path) -> Self {
        let mut found = Self { received: Vec::new(), others: Vec::new() };
        for path in files::entries(folder).into_iter().filter(|path| !path.is_dir()) {
            let name = name_of(&path);
            if let Some(faction) = faction_of(&name) {
                found.received.push(Received::read(&path, faction));
            } else if !is_own_file(&name) {
                found.others.push(path);
            }
        }
        found
    }

    /// Does the part of [`Self::choose`] that needs only the rules, for files with the usual name.
    pub fn parse_ahead(&self, rules: &Rules) {
        // One core is reading the game, which takes longer.
        parallel::map_on(parallel::threads() - 1, &self.received, |file| {
            if file.name == format!("orders.{}", file.faction)
                && file.bytes.as_ref().is_ok_and(|bytes| bytes.len() <= MOST_PARSED_AHEAD)
                && let Ok(text) = file.text()
            {
                *locked(&file.ahead) = Some((OrderFile::parse(&text, rules), hash(&text)));
            }
        });
    }

    /// Gives each player its orders, and notes their hash in the game. Every file that is not
    /// used, or that has an unusual name, gets a remark.
    pub fn choose(&self, game: &mut Game) -> Result<Chosen, Diagnostic> {
        let mut chosen = Chosen::default();
        let mut picked = Vec::new();
        for id in game.players() {
            let mut remarks = Vec::new();
            let file = self.pick(id, &mut remarks)?.filter(|file| !file.is_blank());
            picked.push((id, file, remarks));
        }
        let read = parallel::map(&picked, |(_, file, _)| file.map(|file| file.parse(game)).unzip());
        for ((id, file, remarks), (orders, hash)) in picked.into_iter().zip(read) {
            game[id].orders_hash = hash.flatten();
            chosen.remarks.extend(remarks);
            chosen.take(game, id, file.zip(orders));
        }

        let is_player = |id: FactionId| id.is_player() && game.factions.contains_key(&id);
        for Received { name, .. } in self.received.iter().filter(|it| !is_player(it.faction)) {
            chosen.remarks.push(format!("{name} was not used: there is no such player."));
        }
        for path in self.others.iter().filter(|it| may_be_orders(&name_of(it)) || holds_orders(it))
        {
            let name = printable(&name_of(path));
            chosen.remarks.push(format!("{name} was not used: orders must be called orders.N."));
        }
        Ok(chosen)
    }

    /// `orders.N` itself, or else the one text that is under a name like it.
    pub(super) fn pick(
        &self,
        id: FactionId,
        remarks: &mut Vec<String>,
    ) -> Result<Option<&Received>, Diagnostic> {
        let usual = format!("orders.{id}");
        let theirs: Vec<_> = self.received.iter().filter(|file| file.faction == id).collect();
        let exact = theirs.iter().find(|file| file.name == usual);
        let Some(&file) = exact.or(theirs.first()) else { return Ok(None) };
        if exact.is_none() && theirs.iter().any(|other| other.bytes != file.bytes) {
            let names = listed(theirs.iter().map(|file| &file.name), "and");
            let fault = Diagnostic::error(format!("{names} could each be faction {id}'s orders"));
            return Err(fault.with_help(format!("rename the right one to {usual}")));
        }

        remarks.extend(exact.is_none().then(|| format!("{} was taken for {usual}.", file.name)));
        for other in theirs.iter().filter(|other| other.name != file.name) {
            remarks.push(format!("{} was not used, since there is {}.", other.name, file.name));
        }
        Ok(Some(file))
    }
}

impl Chosen {
    /// A computer's own orders give way only to a file with its password.
    fn take(&mut self, game: &Game, id: FactionId, mailed: Option<(&Received, OrderFile)>) {
        let faction = &game[id];
        if let Some((Received { name, .. }, orders)) = mailed {
            let is_signed = faction.password.is_some()
                && faction.accepts(orders.password.as_deref())
                && orders.faction.is_some_and(|(marked, _)| marked == id);
            if faction.computer.is_none() || is_signed {
                self.orders.insert(id, orders);
                self.names.insert(id, name.clone());
                return;
            }
            let why = match faction.password {
                Some(_) if orders.stamp.is_some_and(|it| it.turn != game.turn + 1) => {
                    "the file is for another month"
                }
                Some(_) => "the file does not have its number and password",
                None => "takes no orders until you give it a Password",
            };
            self.remarks
                .push(format!("{name} was not used: {id} is a computer faction, and {why}."));
        }
        if let Some(own) = faction.computer.as_ref().filter(|own| !own.orders.is_empty()) {
            let mut orders = OrderFile::parse(&Text::new("orders", &own.orders), &game.rules);
            // The game master may have changed it since they were written.
            orders.password = faction.password.clone();
            self.orders.insert(id, orders);
        }
    }
}

impl Received {
    fn read(path: &Path, faction: FactionId) -> Self {
        let bytes = files::read_bytes(path, MOST_BYTES);
        Self { name: name_of(path), faction, bytes, ahead: Mutex::default() }
    }

    pub(super) fn text(&self) -> Result<Text, Diagnostic> {
        mail::decode(self.name.as_ref(), self.bytes.as_ref().map_err(Clone::clone)?)
    }

    /// Its orders, and the hash of its text if it has any.
    fn parse(&self, game: &Game) -> (OrderFile, Option<u64>) {
        if let Some((orders, hash)) = locked(&self.ahead).take()
            && orders.is_acceptable(game, Some(self.faction))
        {
            return (orders, Some(hash));
        }
        match self.text() {
            Ok(text) => (OrderFile::parse_for(&text, game, Some(self.faction)), Some(hash(&text))),
            Err(fault) => (OrderFile::unreadable(&fault), None),
        }
    }

    /// Some scripts leave such a file for each player who has sent nothing.
    pub fn is_blank(&self) -> bool {
        self.bytes.as_ref().is_ok_and(|bytes| bytes.trim_ascii().is_empty())
    }

    /// Whether the turn that led to `game` was run with this.
    pub fn led_to(&self, game: &Game) -> bool {
        let used = game.factions.get(&self.faction).and_then(|faction| faction.orders_hash);
        self.text().is_ok_and(|text| used == Some(hash(&text)))
    }

    /// Whether it is what `run` left behind. `turn` takes orders away, so the same again are new.
    pub fn is_left_over(&self, folder: &Path, game: &Game) -> bool {
        self.led_to(game) && !folder.join(game.turn.to_string()).join(super::GAME_IN).exists()
    }

    /// The turn that it says it is for.
    pub fn turn(&self, rules: &Rules) -> Option<u32> {
        Some(OrderFile::parse(&self.text().ok()?, rules).stamp?.turn)
    }

    /// Moves it into `turn_folder`.
    pub fn file(&self, transaction: &Transaction, turn_folder: &Path) -> Result<(), Diagnostic> {
        let filed = turn_folder.join(&self.name);
        match &self.bytes {
            Ok(bytes) => transaction.file_orders(self.name.as_ref(), bytes, &filed)?,
            Err(_) => transaction.put_away(&self.name, filed),
        }
        Ok(())
    }
}

/// The orders that led to `game` and that the client has set aside since, one file to a faction.
pub fn set_aside_from(folder: &Path, game: &Game) -> BTreeMap<FactionId, Received> {
    let read = |path: PathBuf| {
        let name = name_of(&path);
        let (number, _) = name.strip_prefix(SET_ASIDE)?.split_once('-')?;
        let faction = FactionId(number.parse().ok()?);
        let file = Received::read(&path, faction);
        file.led_to(game).then_some((faction, file))
    };
    files::entries(folder).into_iter().filter_map(read).collect()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn hash(text: &Text) -> u64 {
    stable_hash(text.as_str().bytes())
}

/// The N of `orders.N`, however a person or a mail program has spelt it.
pub fn faction_of(name: &str) -> Option<FactionId> {
    let mut name = name.to_ascii_lowercase();
    // A second download is `orders.3 (1)` or `orders (1).3`.
    if let Some((before, rest)) = name.split_once('(')
        && let Some((copy, after)) = rest.split_once(')')
        && copy.parse::<u32>().is_ok()
    {
        name = format!("{}{after}", before.trim_end_matches(' '));
    }
    let mut name = name.trim_matches(' ');
    while let Some(shorter) = ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)) {
        name = shorter;
    }
    let rest = name.strip_prefix("orders").or(name.strip_prefix("order"))?;
    rest.trim_start_matches(['.', '_', '-', ' ']).parse().ok().map(FactionId)
}

fn may_be_orders(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_misspelt = strsim::damerau_levenshtein(stem, "orders") <= 1;
    let is_mail = name.ends_with(".eml") || name.ends_with(".ord");
    name.contains("order") || is_misspelt || is_mail
}

fn is_own_file(name: &str) -> bool {
    OWN_FILES.iter().any(|start| name.starts_with(start))
}

fn holds_orders(path: &Path) -> bool {
    let Ok(bytes) = files::read_bytes(path, MOST_BYTES) else { return false };
    !is_echo(&bytes) && mail::decode(path, &bytes).is_ok_and(|text| has_orders(&text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_was_changed_by_saving_still_says_whose_it_is() {
        let names = "orders.3|Orders.3|orders.03|orders.3 (1)|orders (2).3|orders.3.eml|\
                     ORDERS.3.TXT|orders.3 (1).txt|orders3.txt|order_3|orders.3.txt.txt";
        for name in names.split('|') {
            assert_eq!(faction_of(name), Some(FactionId(3)), "{name}");
        }
    }

    #[test]
    fn a_name_that_may_be_an_old_copys_is_only_remarked_on() {
        for name in ["orders.3.bak", "orders.3~", "orders.3.12", "orders.txt", "oders.3", "ada.eml"]
        {
            assert!(faction_of(name).is_none() && may_be_orders(name), "{name}");
        }
        assert!(["report.3", "old-orders-3-1.txt", ".orders.3.swp"].into_iter().all(is_own_file));
    }
}
