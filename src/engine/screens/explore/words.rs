//! What the player is told.

use ratatui::style::Style;

use super::ACTIONS;
use crate::content::Role;
use crate::engine::explore::{Event, Game, Stop, Thing};
use crate::engine::screens::viewport;
use crate::grid::Cell;
use crate::term::widgets::{ACCENT, Log, QUIET};
use crate::term::{Action, Context};

pub fn tell(log: &mut Log, game: &Game, event: Event, context: &Context) {
    let notes = game.map().notes();
    match event {
        Event::Blocked(_) | Event::Sighted(Thing::Sign(_), _) => {}
        Event::DoorLocked { needs } => {
            log.add(format!("Locked. It needs the {} key.", needs.name()), Style::new())
        }
        Event::Sighted(thing, cell) => {
            log.add(format!("In view{}: {}.", bearing(game, cell), name(game, thing)), Style::new())
        }
        Event::Found(index) => {
            let item = &notes.items[index];
            log.add(format!("Found: {}. {}", item.name, with_keys(&item.text, context)), ACCENT);
        }
        Event::FoundAll => {
            log.add(
                format!("You have found everything, in {} steps.", game.progress().steps),
                ACCENT,
            );
        }
        Event::TookKey(key) => {
            log.add(format!("You take the {0} key. It opens {0} doors.", key.name()), ACCENT)
        }
        Event::Read { sign, first_time } => {
            log.add(sign_text(game, sign, context), if first_time { Style::new() } else { QUIET })
        }
        Event::Discovered { district } => {
            log.add(format!("~ {} ~", notes.districts[district].name), QUIET)
        }
        Event::ReachedExit => log.add(
            format!("You have found the way out, in {} steps.", game.progress().steps),
            ACCENT,
        ),
    }
}

/// Why exploring ended.
pub fn stopped(stop: Stop) -> String {
    match stop {
        Stop::For(Event::Sighted(..)) => "Stopped: something came into view.".to_owned(),
        Stop::For(Event::Read { .. }) => "Stopped to read the sign.".to_owned(),
        Stop::For(Event::ReachedExit) => "Stopped at the way out.".to_owned(),
        Stop::For(_) => "Stopped to pick that up.".to_owned(),
        Stop::AllExplored { locked: Some(key) } => {
            format!("Stopped: all within reach is explored. A door needs the {} key.", key.name())
        }
        Stop::AllExplored { locked: None } => "Stopped: all within reach is explored.".to_owned(),
        Stop::Arrived | Stop::NoWay | Stop::Blocked | Stop::Opening => {
            "Stopped: the way is blocked.".to_owned()
        }
    }
}

/// The name of what is at `cell`, and a line more about it.
pub fn describe(game: &Game, cell: Cell, context: &Context) -> (String, String) {
    let Some(material) = game.map().material(cell).filter(|_| game.has_seen(cell)) else {
        return ("darkness".to_owned(), "You have not seen this.".to_owned());
    };
    let (name, detail) = match (game.thing(cell), material.role) {
        (Some(Thing::Sign(sign)), _) => ("sign".to_owned(), sign_text(game, sign, context)),
        (Some(Thing::LockedDoor(key)), _) => {
            let detail = if game.keys().has(key) {
                "Your key opens it.".to_owned()
            } else {
                format!("It needs the {} key.", key.name())
            };
            (format!("{} door", key.name()), detail)
        }
        (Some(Thing::Exit), _) => (material.name.to_owned(), "The way out.".to_owned()),
        (Some(thing), _) => (name(game, thing), "Walk over it to pick it up.".to_owned()),
        (None, Some(Role::Key(_))) => ("floor".to_owned(), "A key lay here.".to_owned()),
        (None, Some(Role::Door(_))) => {
            (material.name.to_owned(), "It opens as you come near.".to_owned())
        }
        (None, Some(Role::Torch)) if !game.is_burning(cell) => {
            (material.name.to_owned(), "It is out.".to_owned())
        }
        (None, Some(Role::Torch)) => {
            (material.name.to_owned(), "It lights what is round it.".to_owned())
        }
        (None, _) => {
            let nature = match (material.solid, material.walkable) {
                (true, true) => "Blocks light, but not you.",
                (true, false) => "Blocks light and the way.",
                (false, true) => "Open ground.",
                (false, false) => "Blocks the way, but not light.",
            };
            (material.name.to_owned(), nature.to_owned())
        }
    };
    (if game.sees(cell) { name } else { format!("{name} (seen)") }, detail)
}

pub fn name(game: &Game, thing: Thing) -> String {
    match thing {
        Thing::Item(index) => game.map().notes().items[index].name.clone(),
        Thing::Key(key) => format!("the {} key", key.name()),
        Thing::Sign(_) => "a sign".to_owned(),
        Thing::LockedDoor(key) => format!("a {} door", key.name()),
        Thing::Exit => "the way out".to_owned(),
    }
}

/// The actions that an author's text can name.
pub fn placeholders() -> impl Iterator<Item = Action> {
    ACTIONS.into_iter().chain(Action::EVERYWHERE)
}

/// An author's text, with `{look}` and the like replaced by the player's own keys.
pub fn with_keys(text: &str, context: &Context) -> String {
    placeholders().fold(text.to_owned(), |text, action| {
        text.replace(&format!("{{{}}}", action.name()), &context.key_name(action))
    })
}

fn sign_text(game: &Game, sign: usize, context: &Context) -> String {
    format!("“{}”", with_keys(&game.map().notes().signs[sign].text, context))
}

fn bearing(game: &Game, cell: Cell) -> String {
    viewport::bearing(game, cell)
        .map(|facing| format!(", {}", facing.compass()))
        .unwrap_or_default()
}
