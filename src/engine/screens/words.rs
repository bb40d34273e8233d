//! What the player is told, where the game leaves it to the engine.

use ratatui::style::Style;

use crate::content::{KeyColour, Role};
use crate::engine::players::Stop;
use crate::engine::value::ThingId;
use crate::engine::world::{Event, Thing, Tone, World};
use crate::grid::Cell;
use crate::term::widgets::{ACCENT, ALARM, QUIET};

pub fn tell(world: &World, event: &Event) -> Option<(String, Style)> {
    let plain = Style::new();
    // A quiet kind speaks for itself.
    let thing = |id: &ThingId| Some(world.thing(*id)).filter(|thing| !thing.kind.is_quiet);
    let is_witnessed = |thing: &&Thing| world.in_view(thing.at);
    Some(match event {
        Event::Said { text, tone } => (text.clone(), style_of(*tone)),
        Event::Locked(door) => {
            let key = world.player().keys().lacking(world.map(), *door)?;
            (format!("Locked. It needs the {}.", key_name(world, key)), plain)
        }
        Event::TookKey(cell) => {
            let Some(Role::Key(key)) = world.map().role(*cell) else { return None };
            (
                format!("You take the {}. It opens {} doors.", key_name(world, key), key.name()),
                ACCENT,
            )
        }
        Event::Took(id) => {
            (format!("Found: {}. {}", thing(id)?.name(), thing(id)?.traits.text), ACCENT)
        }
        Event::PackFull(id) => {
            (format!("You have no room for the {}.", world.thing(*id).name()), plain)
        }
        Event::Dropped(id) => (format!("You drop the {}.", thing(id)?.name()), plain),
        Event::Equipped(id) => {
            let item = thing(id)?;
            (
                format!(
                    "You {} the {}.",
                    if item.is_equipped { "equip" } else { "take off" },
                    item.name()
                ),
                plain,
            )
        }
        Event::BurntOut(id) if world.in_view(world.place_of(*id)) => {
            (format!("The {} goes out.", lamp_name(thing(id)?)), plain)
        }
        Event::Read(id) => (format!("“{}”", world.thing(*id).traits.text), plain),
        Event::Reread(id) => (format!("“{}”", world.thing(*id).traits.text), QUIET),
        Event::Sighted(id) => {
            let thing = thing(id)
                .filter(|it| !it.kind.is_sign && (it.kind.is_item || it.thoughts.is_some()))?;
            (sighted(world, thing.at, thing.name()), plain)
        }
        // With a goal to go by, these are only clutter.
        Event::SightedTile(cell) if world.goal().is_none() => {
            let name = match world.level().role(*cell)? {
                Role::Key(key) => format!("the {}", key_name(world, key)),
                Role::Door(_) => format!("a {}", tile_name(world, *cell)?),
                _ => "the way out".to_owned(),
            };
            (sighted(world, *cell, &name), plain)
        }
        Event::Discovered(name) => (format!("~ {name} ~"), QUIET),
        Event::ReachedExit => ("You have found the way out.".to_owned(), ACCENT),
        Event::Alarmed(id) => {
            (format!("The {} has seen you.", thing(id).filter(is_witnessed)?.name()), ALARM)
        }
        Event::Attacked { by, target, damage } => {
            match (*by == World::PLAYER, *target == World::PLAYER) {
                (_, true) => (format!("The {} hits you for {damage}.", thing(by)?.name()), ALARM),
                (true, _) => {
                    (format!("You hit the {} for {damage}.", thing(target)?.name()), plain)
                }
                _ => (
                    format!(
                        "The {} hits the {}.",
                        thing(by)?.name(),
                        thing(target).filter(is_witnessed)?.name()
                    ),
                    QUIET,
                ),
            }
        }
        Event::Died(id) if *id != World::PLAYER => {
            let dead = thing(id).filter(is_witnessed)?;
            (
                format!(
                    "The {} {}.",
                    dead.name(),
                    if dead.kind.mind.is_some() { "dies" } else { "is destroyed" }
                ),
                ACCENT,
            )
        }
        _ => return None,
    })
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Quiet => QUIET,
        Tone::Good => ACCENT,
        Tone::Alarm => ALARM,
    }
}

fn lamp_name(lamp: &Thing) -> &str {
    if lamp.id == World::PLAYER { "light" } else { lamp.name() }
}

fn sighted(world: &World, cell: Cell, name: &str) -> String {
    let way = world.bearing(cell).map(|facing| format!(", {}", facing.compass()));
    format!("In view{}: {name}.", way.unwrap_or_default())
}

/// As the map's legend names it, or else by its colour.
pub fn key_name(world: &World, key: KeyColour) -> String {
    let material = world
        .map()
        .materials()
        .iter()
        .find(|it| it.role == Some(Role::Key(key)) && it.name != "key");
    material.map_or_else(|| format!("{} key", key.name()), |material| material.name.to_owned())
}

fn tile_name(world: &World, cell: Cell) -> Option<String> {
    let material = world.map().material(cell)?;
    Some(match (material.role, material.name) {
        (Some(Role::Door(Some(key)) | Role::Key(key)), "door" | "key") => {
            format!("{} {}", key.name(), material.name)
        }
        _ => material.name.to_owned(),
    })
}

/// Why exploring ended, unless that has been said already.
pub fn stopped(stop: &Stop) -> Option<String> {
    let why = match stop {
        Stop::For(Event::Sighted(_) | Event::SightedTile(_)) => ": something came into view",
        Stop::For(Event::Read(_)) => " to read the sign",
        Stop::For(Event::ReachedExit) => " at the way out",
        Stop::For(Event::Took(_) | Event::TookKey(_)) => " to pick that up",
        Stop::For(_) => return None,
        Stop::Danger => ": there is danger near",
        Stop::AllExplored { locked: Some(key) } => {
            return Some(format!(
                "Stopped: all within reach is explored. A door needs the {} key.",
                key.name()
            ));
        }
        Stop::AllExplored { locked: None } => ": all within reach is explored",
        Stop::Arrived | Stop::NoWay | Stop::Blocked | Stop::Opening => ": the way is blocked",
    };
    Some(format!("Stopped{why}."))
}

pub fn effects(world: &World, thing: &Thing) -> Vec<String> {
    thing
        .effects
        .iter()
        .filter_map(|(name, _)| world.design.effects.get(name))
        .map(|it| it.name.clone())
        .collect()
}

/// Its health, its state and its effects.
pub fn condition(world: &World, thing: &Thing) -> Vec<String> {
    let state = thing.state().filter(|_| !thing.traits.still);
    let state = state
        .map(|state| if thing.is_asleep() { "asleep".to_owned() } else { state.label.clone() });
    thing
        .health
        .map(|health| format!("♥{health}"))
        .into_iter()
        .chain(state)
        .chain(effects(world, thing))
        .collect()
}

/// The name of what is at `cell`, and a line more about it.
pub fn describe(world: &World, cell: Cell) -> (String, String) {
    if cell == world.at() {
        return (world.player().name().to_owned(), world.player().traits.text.to_string());
    }
    let contact = world.contacts().iter().find(|contact| contact.at == cell);
    let shown =
        world.things_at(cell).into_iter().map(|id| world.thing(id)).filter(|it| world.is_shown(it));
    let top = shown.max_by_key(|thing| (thing.traits.blocks, thing.kind.is_item));
    let (name, detail) = match (contact, top) {
        (Some(contact), _) if contact.is_watched => {
            return describe_thing(world, world.thing(contact.id));
        }
        (Some(_), _) => {
            return (world.design.screen.heard.clone(), "Turn to see who it is.".to_owned());
        }
        (_, Some(thing)) => describe_thing(world, thing),
        _ if world.has_seen(cell) => describe_tile(world, cell),
        _ => return ("darkness".to_owned(), "You have not seen this.".to_owned()),
    };
    let remark = match (world.in_view(cell), world.level().is_dark) {
        (false, _) => " (seen)",
        (true, true) if world.is_lit(cell) => ", lit",
        (true, true) => ", dark",
        (true, false) => "",
    };
    (name + remark, detail)
}

fn describe_thing(world: &World, thing: &Thing) -> (String, String) {
    let mut facts = condition(world, thing);
    if thing.thoughts.is_some() && thing.traits.mask.is_some() && thing.is_looking() {
        facts.push(format!("facing {}", thing.facing.compass()));
    }
    let name = if facts.is_empty() {
        thing.name().to_owned()
    } else {
        format!("{}: {}", thing.name(), facts.join(", "))
    };
    let detail = match &thing.traits.text {
        text if thing.kind.is_sign => format!("“{text}”"),
        text if thing.kind.is_item && thing.kind.on.get("use").is_some() && !text.is_empty() => {
            text.to_string()
        }
        _ if thing.kind.is_item => "Walk on it to take it.".to_owned(),
        text => text.to_string(),
    };
    (name, detail)
}

fn describe_tile(world: &World, cell: Cell) -> (String, String) {
    let level = world.level();
    let (Some(material), Some(name)) = (level.map.material(cell), tile_name(world, cell)) else {
        return Default::default();
    };
    let detail = match (material.role, material.solid, material.walkable) {
        _ if level.is_link(cell) => "It leads to another place.",
        (Some(Role::Door(Some(key))), ..) if !world.can_enter(cell) => {
            return (name, format!("It needs the {}.", key_name(world, key)));
        }
        (Some(Role::Door(Some(_))), ..) => "Your key opens it.",
        (Some(Role::Door(None)), ..) => "Opens as you come near.",
        (Some(Role::Key(_)), ..) if level.spent.contains(&cell) => {
            return ("floor".to_owned(), "A key lay here.".to_owned());
        }
        (Some(Role::Key(_)), ..) => "Walk on it to take it.",
        (Some(Role::Exit), ..) => "The way out.",
        (Some(Role::Torch), ..) if level.burning.contains(cell) => "It lights what is near.",
        (Some(Role::Torch), ..) => "It is out.",
        (None, true, true) => "Blocks light, not feet.",
        (None, true, false) => "Blocks light and feet.",
        (None, false, true) => "Open ground.",
        (None, false, false) => "Blocks feet, not light.",
    };
    (name, detail.to_owned())
}
