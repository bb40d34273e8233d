//! Makes the game as the players file says.

use std::collections::BTreeSet;

use super::grants::Grants;
use super::lines::{Entry, Heading};
use super::{Block, Players};
use crate::atlantis::computer;
use crate::atlantis::game::{Faction, FactionId, Game};
use crate::atlantis::master::folder::{GAME_IN, GAME_OUT};
use crate::atlantis::rules::words::{DESCRIPTION_LIMIT, legal};
use crate::atlantis::turn::Decree;
use crate::english::listed;
use crate::files::{Diagnostic, Diagnostics, Line};

/// What is left to do, and to say, once the game has been changed.
#[derive(Default)]
pub struct Applied {
    pub decrees: Vec<Decree>,
    pub remarks: Vec<String>,
}

impl Players {
    /// A line that the game has overtaken, such as a gift to a unit that has died, is passed over
    /// with a warning. It fails only if the two do not belong together.
    pub fn apply(&self, game: &mut Game) -> Result<Applied, Diagnostics> {
        self.check_turn(game)?;
        self.check_computers()?;

        let mut applied = Applied { remarks: self.warnings.clone(), ..Applied::default() };
        applied.remarks.extend(self.remark_on_unlisted(game));
        game.recycle_unit_numbers();
        game.status = self.status.unwrap_or(game.status);
        // A sign-up may take the number of a block that is further down, and is not its owner.
        let living: BTreeSet<_> = game.factions.keys().copied().collect();
        for block in &self.blocks {
            match block.heading {
                Heading::Old(id) if !living.contains(&id) => {
                    applied.remarks.extend(self.remark_on_dead(block, id, game));
                }
                Heading::New { .. } if !game.takes_newcomers() => {
                    let why = "The game is too near its end, so this sign-up is passed over.";
                    applied.remarks.push(self.at(block.line, why.into()));
                }
                _ => self.apply_block(block, game, &mut applied),
            }
        }
        Ok(applied)
    }

    fn apply_block(&self, block: &Block, game: &mut Game, applied: &mut Applied) {
        let mut warn = |line, why| applied.remarks.push(self.at(line, why));
        let mut grants = Grants::new(game, &mut applied.decrees);
        if let Err(why) = grants.start(block.heading) {
            warn(block.line, format!("{why} The faction starts in the usual place."));
        }

        let is_new = matches!(block.heading, Heading::New { .. });
        if is_new && makes_computer(block).is_some() {
            let number = grants.faction.0 as usize;
            grants.owner().name = computer::NAMES[number % computer::NAMES.len()].into();
        }
        for (line, entry) in &block.entries {
            match entry {
                // Templates for a new faction carry these as 0, which is before the game.
                Entry::LastOrders(_) | Entry::FirstTurn(_) if is_new => {}
                _ if set_detail(entry, grants.owner()) => {}
                _ => {
                    if let Err(why) = grants.carry_out(entry) {
                        warn(*line, format!("{why} The line is passed over."));
                    }
                }
            }
        }
    }

    fn check_turn(&self, game: &Game) -> Result<(), Diagnostic> {
        let Some((turn, offset)) = self.turn.filter(|&(turn, _)| turn != game.turn) else {
            return Ok(());
        };
        let own = self.path().file_name().unwrap_or_default().to_string_lossy();
        let other = if own.ends_with("out") { GAME_OUT } else { GAME_IN };
        let stale = if turn < game.turn { &own } else { other };
        let message = format!(
            "{stale} is stale: {own} is from turn {turn}, and {other} from turn {}",
            game.turn
        );
        let fault = Diagnostic::error(message)
            .with_help("after each turn, both .out files become the .in files");
        Err(self.text.fault_at_offset(offset, fault))
    }

    fn check_computers(&self) -> Result<(), Diagnostic> {
        for block in &self.blocks {
            if let Heading::Old(id) = block.heading
                && !id.is_player()
                && let Some(number) = makes_computer(block)
            {
                let message =
                    format!("faction {id} is no player, so it cannot be a computer player");
                let line = self.text.lines().nth(number - 1).unwrap_or(Line { number, text: "" });
                return Err(self.text.fault_at(line, 0, Diagnostic::error(message)));
            }
        }
        Ok(())
    }

    /// The block of one that left in the last turn is expected, unless something was added to it.
    fn remark_on_dead(&self, block: &Block, id: FactionId, game: &Game) -> Option<String> {
        let has_deed = block.entries.iter().any(|(_, it)| !set_detail(it, &mut Faction::default()));
        let why = format!("The game has no faction {id}, so its block is passed over.");
        (has_deed || !game.departed.contains_key(&id)).then(|| self.at(block.line, why))
    }

    /// Names the players that have no block here, since taking a block out removes nobody.
    fn remark_on_unlisted(&self, game: &Game) -> Option<String> {
        let mut unlisted: BTreeSet<_> = game.players().collect();
        for block in &self.blocks {
            if let Heading::Old(id) = block.heading {
                unlisted.remove(&id);
            }
        }
        (!unlisted.is_empty()).then(|| {
            format!(
                "Not in the players file, but still in the game: {}. `Order: quit` removes a faction.",
                listed(unlisted, "and")
            )
        })
    }
}

/// The line that does so.
fn makes_computer(block: &Block) -> Option<usize> {
    let found = block.entries.iter().find(|(_, entry)| matches!(entry, Entry::Computer(true)));
    found.map(|&(line, _)| line)
}

/// Says whether the entry is a detail.
fn set_detail(entry: &Entry, faction: &mut Faction) -> bool {
    match entry.clone() {
        // One from the C++ engine may have brackets, which a new name cannot.
        Entry::Name(name) if name.is_empty() || name == legal(&faction.name, DESCRIPTION_LIMIT) => {
        }
        Entry::Name(name) => faction.name = name,
        Entry::Email(email) => faction.email = email,
        Entry::Password(password) => faction.password = password,
        Entry::LastOrders(turn) => faction.last_orders = turn,
        Entry::FirstTurn(turn) => faction.first_turn = turn,
        Entry::SendTimes(wants) => faction.wants_times = wants,
        Entry::Template(style) => faction.template = style,
        Entry::Battle(format) => faction.battle_format = format,
        Entry::Computer(is) => {
            faction.computer = is.then(|| faction.computer.take().unwrap_or_default());
        }
        _ => return false,
    }
    true
}
