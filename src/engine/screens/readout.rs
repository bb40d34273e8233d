//! The parts of the screen that a game's scripts word. They are worked out once after each action.

use std::rc::Rc;

use super::Play;
use crate::colour::Colour;
use crate::engine::design::{Piece, Row, RowKind, Widget, Words};
use crate::engine::value::Value;
use crate::engine::world::{Call, Halt, Outcome, World};
use crate::files::printable;

#[derive(Default)]
pub struct Readout {
    pub title: Option<String>,
    pub detail: Option<String>,
    pub rows: Vec<Shown>,
    /// The names of the actions in the hint line.
    pub hints: Option<Vec<String>>,
    /// The names of the game's actions that the player is not to know of for now.
    pub secrets: Vec<String>,
}

pub struct Shown {
    pub column: Option<i32>,
    pub colour: Option<Colour>,
    pub content: Content,
}

pub enum Content {
    Widget(Widget),
    /// Each part with whether a script gave it.
    Text(Vec<(String, bool)>),
    Bar(String, i64, i64),
}

impl Play {
    pub(super) fn read_out(&mut self) {
        match self.world.dry_run(Readout::of) {
            Ok(readout) => self.readout = readout,
            Err(halt) => {
                self.faults = Some(crate::files::Diagnostic::from(halt).into());
                self.readout.rows.clear();
            }
        }
    }
}

impl Readout {
    fn of(world: &mut World) -> Outcome<Self> {
        let design = Rc::clone(&world.design);
        let screen = &design.screen;
        let mut readout = Self {
            title: line(world, &screen.title)?,
            detail: line(world, &screen.detail)?,
            ..Self::default()
        };
        for row in &screen.rows {
            if world.holds(row.condition.as_ref(), &Call::default())? {
                readout.rows.push(Shown::of(world, row)?);
            }
        }
        for own in design.actions.iter().filter(|own| own.otherwise.is_empty()) {
            if !world.holds(own.condition.as_ref(), &Call::of(Some(World::PLAYER)))? {
                readout.secrets.push(own.name.clone());
            }
        }
        for name in screen.hints.iter().flatten() {
            match design.action(name).map(|own| world.require_allowed(own)) {
                Some(Err(Halt::Refused(_))) => {}
                Some(Err(fault)) => return Err(fault),
                _ => readout.hints.get_or_insert_default().push(name.clone()),
            }
        }
        Ok(readout)
    }
}

fn line(world: &mut World, words: &Option<Words>) -> Outcome<Option<String>> {
    words.as_ref().map(|words| Ok(printable(&world.fill(words, &Call::default())?))).transpose()
}

impl Shown {
    pub(super) fn of(world: &mut World, row: &Row) -> Outcome<Self> {
        let content = match &row.kind {
            RowKind::Widget(widget) => Content::Widget(*widget),
            RowKind::Bar { label, value, most } => {
                Content::Bar(label.clone(), world.number(value)?, world.number(most)?)
            }
            RowKind::Text(words) => {
                let part = |piece: &Piece| {
                    let text = world.fill(&Words(vec![piece.clone()]), &Call::default())?;
                    Ok((printable(&text), matches!(piece, Piece::Script(_))))
                };
                Content::Text(words.0.iter().map(part).collect::<Outcome<_>>()?)
            }
        };
        let colour = match &row.colour {
            Some((words, place)) => {
                let name =
                    Some(world.fill(words, &Call::default())?).filter(|name| !name.is_empty());
                name.map(|name| Value::from(name).colour())
                    .transpose()
                    .map_err(|fault| place.blame(fault))?
            }
            None => None,
        };
        Ok(Self { column: row.column, colour, content })
    }
}
