//! Holds an order file against the game that it is meant for.

use std::collections::BTreeSet;

use super::file::MOST_MISTAKES;
use super::{Mistake, Order, OrderFile};
use crate::atlantis::game::{FactionId, Game, UnitId};

impl OrderFile {
    /// Drops what its sender has no right to order, and says whether the sender was recognised.
    /// With a `sender`, the file must be that faction's.
    pub fn authorise(&mut self, game: &Game, sender: Option<FactionId>) -> bool {
        let Some((id, line)) = self.faction else {
            self.units.clear();
            self.mistakes.retain(|mistake| mistake.unit.is_none());
            return false;
        };
        let refusal = match game.factions.get(&id).filter(|_| id.is_player()) {
            _ if sender.is_some_and(|sender| sender != id) => {
                Some(format!("These orders are marked for faction {id}, so they were not used."))
            }
            None => Some(format!("There is no player with faction number {id}.")),
            Some(faction) if !faction.accepts(self.password.as_deref()) => Some(
                "The password on the #atlantis line is wrong, so the orders were not used. One with spaces needs quotes.".into(),
            ),
            Some(_) => None,
        };
        if let Some(text) = refusal {
            self.units.clear();
            self.mistakes = vec![Mistake { line, unit: None, text }];
            return false;
        }
        // The same words for another's unit as for none, so that nothing is learnt by asking.
        let is_own = |unit: UnitId| game.units.get(unit).is_some_and(|unit| unit.faction == id);
        self.mistakes.retain(|mistake| mistake.unit.is_none_or(is_own));
        self.units.retain(|&unit, block| {
            if !is_own(unit) && self.mistakes.len() < MOST_MISTAKES {
                let text = format!("Unit {unit} is not one of yours.");
                self.mistakes.push(Mistake { line: block.line, unit: None, text });
            }
            is_own(unit)
        });
        self.mistakes.sort_by_key(|mistake| mistake.line);
        true
    }

    /// Adds the errors that the turn is sure to find in an authorised file.
    pub(super) fn foresee(&mut self, game: &Game) {
        let mut aliases = BTreeSet::new();
        for (&id, block) in &self.units {
            let (unit, mut blocks) = (&game[id], vec![(None, block)]);
            while let Some((alias, block)) = blocks.pop() {
                blocks.extend(block.forms.iter().rev().map(|(alias, it)| (Some(*alias), it)));
                let twice = alias.filter(|&alias| !aliases.insert((unit.region, alias)));
                let twice = twice.map(|it| format!("FORM: You already have a NEW {it} here."));
                let doomed = block.orders.iter().filter_map(|order| match order {
                    Order::Quit { password, .. }
                        if !game[unit.faction].accepts(password.as_deref()) =>
                    {
                        Some(format!("{}: The password is wrong.", order.verb()))
                    }
                    Order::Declare(Some(other), _) if !game.factions.contains_key(other) => {
                        Some(format!("DECLARE: There is no faction {other}."))
                    }
                    _ => None,
                });
                let mistake = |text| Mistake { line: block.line, unit: Some(id), text };
                self.mistakes.extend(twice.into_iter().chain(doomed).map(mistake));
            }
        }
        self.mistakes.sort_by_key(|mistake| mistake.line);
        self.mistakes.truncate(MOST_MISTAKES + 1);
    }
}
