//! The inspector: all that the world holds about one thing, seen or not.

use std::rc::Rc;

use ratatui::style::Style;

use super::{Mode, Play};
use crate::engine::design::{CUES, Cue, Traits};
use crate::engine::value::{ThingId, Value, Vars};
use crate::engine::world::{Pose, Thing, World};
use crate::files::printable;
use crate::grid::Cell;
use crate::term::Next;
use crate::term::prompt::{Prompt, Reply};
use crate::term::widgets::{ACCENT, Menu, Page, clipped};

const MOST_LISTED: usize = 200;
const LONGEST_VALUE: usize = 600;

type Rows = Vec<(String, String)>;

/// A value as a script would write it, but for a thing, which is its kind and its place.
pub fn shown(world: &World, value: &Value) -> String {
    let text = match value {
        Value::Nothing => "()".to_owned(),
        Value::Text(text) => format!("{text:?}"),
        Value::Thing(id) if !world.thing(*id).exists() => "a thing that is gone".to_owned(),
        Value::Thing(id) => format!("{} at {}", world.thing(*id).kind(), world.place_of(*id)),
        Value::List(items) => {
            let items = items.iter().take(MOST_LISTED).map(|item| shown(world, item));
            format!("[{}]", items.collect::<Vec<_>>().join(", "))
        }
        Value::Table(table) => {
            let entries = table.entries.iter().take(MOST_LISTED);
            let entries = entries.map(|(key, value)| format!("{key}: {}", shown(world, value)));
            format!("#{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        Value::Switch(_) | Value::Whole(_) | Value::Cell(_) => value.to_string(),
    };
    clipped(&printable(&text), LONGEST_VALUE)
}

impl Play {
    /// Offers the things on the map, those nearest to the cursor or the player first.
    pub(super) fn inspect(&mut self) {
        self.list_things(self.cursor().unwrap_or(self.world.at()), 0);
        self.mode = Mode::Walking;
    }

    fn list_things(&mut self, near: Cell, chosen: usize) {
        let world = &self.world;
        let mut things: Vec<_> = [world.player()].into_iter().chain(world.things()).collect();
        things.sort_by_key(|thing| thing.at.steps_to(near));
        let entry = |(index, thing): (usize, &Thing)| {
            let id = thing.id;
            let open: Reply<Self> = Rc::new(move |play, _| {
                // The list is there again when the page is closed.
                play.list_things(near, index);
                play.open_page_on(id)
            });
            let state = thing.thoughts.as_ref().map(|it| format!(", {}", it.state));
            let label = format!("{} {}", thing.glyph(), printable(thing.kind()));
            (open, label, format!("at {}{}", thing.at, printable(&state.unwrap_or_default())))
        };
        let mut menu = Menu::new(things.into_iter().take(MOST_LISTED).enumerate().map(entry));
        menu.select(chosen);
        self.prompt = Some(Prompt::menu("Inspect", "", menu));
    }

    fn open_page_on(&mut self, id: ThingId) -> Next {
        self.workbench.iter_mut().for_each(|workbench| workbench.subject = id);
        let (world, thing) = (&self.world, self.world.thing(id));
        let mut sections = vec![
            ("The thing", body(world, thing)),
            ("Its mind", mind(world, thing)),
            ("Its variables", variables(world, &thing.vars)),
            ("Its traits, where they are not the usual", traits(world, thing)),
        ];
        if id == World::PLAYER {
            sections.insert(1, ("The game's variables", variables(world, &world.progress.vars)));
        }
        let mut page = Page::new(format!("{}, on turn {}", printable(thing.kind()), world.turn()));
        for (heading, rows) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            page.add(heading, ACCENT);
            for (name, value) in rows {
                page.add(printable(&format!("  {name:<14} {value}")), Style::new());
            }
        }
        Next::push(page)
    }
}

/// Those that have something to say.
fn rows<const COUNT: usize>(all: [(&str, Option<String>); COUNT]) -> Rows {
    let row = |(name, value): (&str, Option<String>)| Some((name.to_owned(), value?));
    all.into_iter().filter_map(row).filter(|(_, value)| !value.is_empty()).collect()
}

fn joined(parts: impl Iterator<Item = String>) -> Option<String> {
    Some(parts.take(MOST_LISTED).collect::<Vec<_>>().join(", "))
}

fn posed(pose: Pose) -> String {
    format!("{}, facing {}", pose.at, pose.facing.word())
}

fn body(world: &World, thing: &Thing) -> Rows {
    let item = |&id: &ThingId| {
        let item = world.thing(id);
        let count = if item.count > 1 { format!(" x{}", item.count) } else { String::new() };
        format!("{}{count}{}", item.kind(), if item.is_equipped { " (equipped)" } else { "" })
    };
    rows([
        ("at", Some(posed(thing.pose()))),
        ("health", thing.health.map(|it| it.to_string())),
        ("count", (thing.count > 1).then(|| thing.count.to_string())),
        ("lit", thing.traits.light.as_ref().map(|_| thing.is_lit.to_string())),
        ("fuel", thing.fuel.map(|it| it.to_string())),
        ("pack", joined(thing.pack.iter().map(item))),
        ("effects", joined(thing.effects.iter().map(|(name, left)| format!("{name} for {left}")))),
        ("hooks", joined(thing.kind.on.0.iter().map(|(name, _)| (*name).to_owned()))),
    ])
}

fn mind(world: &World, thing: &Thing) -> Rows {
    let (Some(thoughts), Some(state), Some(mind)) =
        (&thing.thoughts, thing.state(), &thing.kind.mind)
    else {
        return Rows::new();
    };
    let lead =
        |(cue, name): (Cue, &str)| Some(format!("{name} → {}", state.next(cue, &thoughts.duty)?));
    let sees = thoughts.sees.map_or("no foe".to_owned(), |id| shown(world, &Value::Thing(id)));
    rows([
        ("state", Some(format!("{} ({})", thoughts.state, state.label))),
        ("turns left", state.turns.map(|_| thoughts.patience.to_string())),
        ("leads to", joined(Cue::ALL.into_iter().zip(CUES).filter_map(lead))),
        ("rests in", Some(thoughts.duty.to_string())),
        ("sees", Some(sees)),
        ("alarm", Some(format!("{} of {}", thoughts.alarm, mind.alarm))),
        ("makes for", (!state.does.is_at_ease()).then(|| thoughts.spot.to_string())),
        ("post", Some(posed(thoughts.post))),
        ("route", joined(thoughts.route.iter().map(|cell| format!("({cell})")))),
        ("next move", thoughts.next.map(posed)),
        ("will strike", thoughts.will_strike.then(|| true.to_string())),
    ])
}

fn variables(world: &World, vars: &Vars) -> Rows {
    vars.iter().map(|(name, value)| (name.to_string(), shown(world, value))).collect()
}

fn traits(world: &World, thing: &Thing) -> Rows {
    let usual = Traits::default();
    let row = |name: &str| {
        let value =
            thing.traits.get(name).ok().filter(|it| usual.get(name).ok().as_ref() != Some(it))?;
        let is_changed = thing.kind.traits.get(name).ok().as_ref() != Some(&value);
        let remark = if is_changed { ", unlike its kind" } else { "" };
        Some((name.to_owned(), shown(world, &value) + remark))
    };
    Traits::NAMES.into_iter().filter_map(row).collect()
}
