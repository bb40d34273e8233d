//! Holds an order file against the game that it is meant for.

use std::collections::BTreeSet;

use super::file::MOST_MISTAKES;
use super::{Mistake, Order, OrderFile, starts};
use crate::atlantis::game::{FactionId, Game, UnitId};
use crate::atlantis::rules::Rules;
use crate::files::Text;

/// Each set of orders that is tried is also a guess at a password.
const MOST_SETS: usize = 5;

impl OrderFile {
    /// Reads the first set of orders that the game's coming turn would accept, or else the first.
    pub fn parse_for(text: &Text, game: &Game, sender: Option<FactionId>) -> Self {
        let starts = starts::find(text);
        let read = |start| Self::read(text, start, &game.rules);
        let mut first = read(starts.first().copied());
        if first.is_acceptable(game, sender) {
            return first;
        }

        let mut others = starts.iter().take(MOST_SETS).skip(1).map(|&start| read(Some(start)));
        let Some(mut file) = others.find(|file| file.is_acceptable(game, sender)) else {
            first.keep_to_turn(game.turn + 1);
            return first;
        };
        let text = "The orders that start here have the wrong faction, password or month. \
                    A set further down was read instead.";
        let line = starts[0].line.number;
        file.mistakes.insert(0, Mistake::at(line, text));
        file
    }

    /// Whether it has the faction, the password and the month that the coming turn expects.
    pub fn is_acceptable(&self, game: &Game, sender: Option<FactionId>) -> bool {
        let named = self.faction.map(|(id, _)| id).filter(|&id| sender.is_none_or(|it| it == id));
        let faction = named.and_then(|id| game.factions.get(&id));
        faction.is_some_and(|faction| faction.accepts(self.password.as_deref()))
            && self.stamp.is_none_or(|stamp| stamp.turn == game.turn + 1)
    }

    /// Drops all the orders if they are stamped for any turn but this.
    pub fn keep_to_turn(&mut self, turn: u32) {
        let Some(stamp) = self.stamp else { return };
        let Some(text) = stamp.refusal(turn) else { return };
        let mistakes = vec![Mistake::at(stamp.line, text)];
        let decrees = std::mem::take(&mut self.decrees);
        *self = Self {
            stamp: Some(stamp),
            mistakes,
            decrees,
            is_dismissed: self.is_dismissed,
            ..Self::default()
        };
    }

    /// Finds the mistakes that show in the file itself. Anyone may be told of these.
    pub fn check(text: &Text, rules: &Rules) -> Self {
        let mut file = Self::parse(text, rules);
        file.foresee(None);
        file
    }

    /// Also finds those that only the game shows, and so tells of its passwords and units.
    pub fn check_against(text: &Text, game: &Game) -> Self {
        let mut file = Self::parse_for(text, game, None);
        file.authorise(game, None);
        file.foresee(Some(game));
        file
    }

    /// Drops what its sender has no right to order, and says whether the sender was recognised.
    /// With a `sender`, the file must be that faction's.
    pub fn authorise(&mut self, game: &Game, sender: Option<FactionId>) -> bool {
        let Some((id, line)) = self.faction else {
            self.units.clear();
            self.doubts.clear();
            self.mistakes.retain(|mistake| !mistake.is_stock && mistake.unit.is_none());
            return false;
        };
        let refusal = match game.factions.get(&id).filter(|_| id.is_player()) {
            _ if sender.is_some_and(|sender| sender != id) => {
                let text =
                    format!("These orders are marked for faction {id}, so they were not used.");
                Mistake::at(line, text)
            }
            None => Mistake::at(line, format!("There is no player with faction number {id}.")),
            Some(faction) if !faction.accepts(self.password.as_deref()) => Mistake {
                advice: Some("The orders will not be used. One with spaces needs quotes.".into()),
                ..Mistake::stock(line, "Incorrect password on #atlantis line.")
            },
            Some(_) => {
                self.keep_to_units_of(id, game);
                return true;
            }
        };
        self.units.clear();
        self.doubts.clear();
        self.mistakes = vec![refusal];
        false
    }

    /// The words are the same for another's unit as for none, so that nothing is learnt by asking.
    pub fn keep_to_units_of(&mut self, faction: FactionId, game: &Game) {
        let is_own = |unit: UnitId| game.units.get(unit).is_some_and(|it| it.faction == faction);
        self.mistakes.retain(|mistake| mistake.unit.is_none_or(is_own));
        self.doubts.retain(|doubt| doubt.unit.is_none_or(is_own));
        let foreign: Vec<_> = self.units.keys().copied().filter(|&unit| !is_own(unit)).collect();
        for (unit, block) in foreign.iter().filter_map(|unit| self.units.remove_entry(unit)) {
            let first = Mistake::stock(block.line, format!("{unit} is not your unit."));
            let strays = block.strays.into_iter().map(|(line, text)| Mistake::stock(line, text));
            let room = MOST_MISTAKES.saturating_sub(self.mistakes.len());
            self.mistakes.extend([first].into_iter().chain(strays).take(room));
        }
        self.mistakes.sort_by_key(|mistake| mistake.line);
    }

    /// Adds advice, doubts, and the errors that the turn is sure to find. With a `game`, the file
    /// has been authorised.
    pub fn foresee(&mut self, game: Option<&Game>) {
        for mistake in &mut self.mistakes {
            mistake.text.extend(mistake.advice.take().map(|advice| format!(" {advice}")));
        }
        self.mistakes.append(&mut self.doubts);

        let mut aliases = BTreeSet::new();
        for (&id, block) in &self.units {
            // Without the game, a unit is only known to be in the same region as itself.
            let place = game.map_or(id.0, |game| game[id].region.0);
            let mut blocks = vec![(None, block)];
            while let Some((alias, block)) = blocks.pop() {
                blocks.extend(block.forms.iter().rev().map(|(alias, it)| (Some(*alias), it)));
                let twice = alias.filter(|&alias| !aliases.insert((place, alias)));
                let twice = twice.map(|_| Mistake::stock(block.line, "Alias multiply defined."));
                let refused = block.orders.iter().filter_map(|written| {
                    faction_error(&written.order, id, game?)
                        .map(|text| Mistake::stock(written.line, text))
                });
                self.mistakes.extend(twice.into_iter().chain(refused));
            }
        }
        self.mistakes.sort_by_key(|mistake| mistake.line);
        self.mistakes.truncate(MOST_MISTAKES + 1);
    }
}

/// Why the game will refuse this order of a faction's as a whole.
pub fn faction_error(order: &Order, unit: UnitId, game: &Game) -> Option<String> {
    let faction = game[unit].faction;
    match order {
        Order::Quit { password, .. } if !game[faction].accepts(password.as_deref()) => {
            Some(format!("{}: Must give the correct password.", order.verb()))
        }
        Order::Declare(Some(other), _) if !game.factions.contains_key(other) => {
            Some(format!("DECLARE: Non-existent faction {other}."))
        }
        Order::Declare(Some(other), _) if *other == faction => {
            Some("DECLARE: Can't declare towards your own faction.".into())
        }
        _ => None,
    }
}
