//! The game master's view of everything, and changes to the hex or the unit under the cursor.

use std::path::Path;

use super::actions::*;
use super::asking::{Entry, line_form};
use super::map::Map;
use super::{Client, Participation, pages};
use crate::atlantis::client::{Chart, TurnPlanner};
use crate::atlantis::game::{FactionId, Game};
use crate::atlantis::master::amend::COMMANDS;
use crate::atlantis::master::folder::Folder;
use crate::atlantis::master::{amend, folder};
use crate::atlantis::report::{News, Place, Reporter};
use crate::files::{Diagnostics, printable};
use crate::term::shared_actions::{REDO, UNDO};
use crate::term::{Action, Next};

/// Each step back holds a whole game.
const MOST_UNDONE: usize = 20;

pub struct WorldEditor {
    /// Locked, so that no turn is run under the changes.
    folder: Folder,
    game: Game,
    earlier: Vec<Game>,
    later: Vec<Game>,
}

pub fn overview(game: &Game) -> TurnPlanner {
    let report = Reporter::new(game, &News::default()).report(FactionId::GUARDS);
    let mut chart = Chart::default();
    chart.learn(&report);
    TurnPlanner::viewing(report, chart, game.rules.clone())
}

impl Client {
    /// Each change is saved as it is made.
    pub fn amending(path: &Path) -> Result<Self, Diagnostics> {
        let folder = Folder::open(path)?;
        let game = folder::latest(path)?;
        let planner = overview(&game);
        let world_editor = WorldEditor { folder, game, earlier: Vec::new(), later: Vec::new() };
        Ok(Self::new(planner, Participation::Master(Box::new(world_editor))))
    }

    pub(super) fn amend_by(&mut self, action: Action) {
        let Participation::Master(shop) = &mut self.role else { return };
        let (from, to) = match action {
            ORDERS => return self.offer_amendments(),
            TYPE => return self.ask_command(""),
            UNDO => (&mut shop.earlier, &mut shop.later),
            REDO => (&mut shop.later, &mut shop.earlier),
            _ => return,
        };
        let Some(game) = from.pop() else {
            return self.say(format!("Nothing to {}.", action.name()));
        };
        if let Err(faults) = shop.folder.save(&game) {
            from.push(game);
            return self.refuse(format!("Not saved, so not changed: {}", faults.brief()));
        }
        to.push(std::mem::replace(&mut shop.game, game));
        self.show_change(if action == UNDO { "Undone." } else { "Redone." });
    }

    fn offer_amendments(&mut self) {
        let known =
            self.map.spot(&self.planner.chart).and_then(|it| self.planner.chart.hexes.get(&it));
        let place = known.map(|known| match &known.place {
            Place { x, y, level, .. } if level == Place::SURFACE => format!("{x},{y}"),
            Place { x, y, level, .. } => format!("{x},{y},{}", level.replace(' ', "_")),
        });
        let unit = self.chosen.and_then(|who| self.seen(who)).map(|seen| &seen.unit);
        let faction = unit.and_then(|unit| unit.faction.as_ref());
        let subjects = [
            ("region PLACE ", place.map(|place| format!("region {place} "))),
            ("unit UNIT ", unit.map(|unit| format!("unit {} ", unit.number))),
            ("faction FACTION ", faction.map(|faction| format!("faction {} ", faction.number))),
        ];
        let entry = |&(usage, meaning): &(&'static str, &str)| {
            let (rest, start) = subjects
                .iter()
                .find_map(|(it, start)| Some((usage.strip_prefix(it)?, start.as_ref()?)))?;
            let is_literal = |word: &&str| word.chars().all(|c| c.is_ascii_lowercase());
            let typed = rest
                .split(' ')
                .take_while(is_literal)
                .fold(start.clone(), |line, word| line + word + " ");
            Some(
                Entry::new(format!("{start}{rest}"), "", move |client| client.ask_command(&typed))
                    .noted(meaning),
            )
        };
        let entries = COMMANDS.iter().filter_map(entry).collect();
        self.offer("Change", "", entries);
    }

    fn ask_command(&mut self, start: &str) {
        let usages = |_: &mut Self, values: &[String]| {
            let fits = |usage: &str| {
                usage.split(' ').zip(values[0].split_whitespace()).all(|(part, word)| {
                    part.contains(char::is_uppercase)
                        || part.split('|').any(|it| it.starts_with(word))
                })
            };
            let near = COMMANDS.iter().filter(|(usage, _)| fits(usage));
            Ok(near.map(|(usage, meaning)| format!("{usage}: {meaning}\n")).collect())
        };
        self.ask_leading(line_form("Change", "", "Command", start), usages, |client, values| {
            client.amend(&values[0])
        });
    }

    fn amend(&mut self, line: &str) -> Result<Next, String> {
        let Participation::Master(shop) = &mut self.role else { return Ok(Next::Stay) };
        let before = shop.game.clone();
        let said = amend::command(&mut shop.game, line)
            .map_err(|fault| Diagnostics::from(fault).cause())?;
        let verb = line.split(' ').next().unwrap_or_default().to_lowercase();
        if said.is_empty() {
            return Ok(Next::Stay);
        } else if verb == "show" || verb == "help" {
            return Ok(Next::push(pages::paragraph(&printable(line), &said)));
        }
        // The form stays open with its line, to be tried again.
        if let Err(faults) = shop.folder.save(&shop.game) {
            shop.game = before;
            return Err(format!("Not saved, so not changed: {}", faults.brief()));
        }
        shop.earlier.drain(..shop.earlier.len().saturating_sub(MOST_UNDONE));
        shop.earlier.push(before);
        shop.later.clear();
        self.show_change(&said);
        Ok(Next::Stay)
    }

    fn show_change(&mut self, said: &str) {
        let Participation::Master(shop) = &self.role else { return };
        let spot = self.map.spot(&self.planner.chart);
        self.planner = overview(&shop.game);
        self.map = Map::new(&self.planner.chart, spot.unwrap_or_default(), self.map.zoom());
        self.settle();
        self.say(format!("{said} (saved in game.out)"));
    }
}
