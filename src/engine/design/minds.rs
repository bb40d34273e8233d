//! A mind is a set of states. Each does one thing, and leads to others on what is seen or heard.

use std::rc::Rc;

use super::Noun;
use super::reading::Reading;
use crate::files::data::{self, Form, Node};
use crate::files::{Diagnostic, printable};

/// Stands for the state that a creature is in when nothing troubles it.
const REST: &str = "rest";
const NONE: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Stand,
    Watch,
    Patrol,
    Wander,
    Sleep,
    Follow,
    SeekLight,
    ShunLight,
    Search,
    Hunt,
    Flee,
    KeepDistance,
    /// One that a Rust program has added.
    Native(String),
}

const BEHAVIOURS: [(&str, Behaviour); 12] = [
    ("stand", Behaviour::Stand),
    ("watch", Behaviour::Watch),
    ("patrol", Behaviour::Patrol),
    ("wander", Behaviour::Wander),
    ("sleep", Behaviour::Sleep),
    ("follow", Behaviour::Follow),
    ("seek-light", Behaviour::SeekLight),
    ("shun-light", Behaviour::ShunLight),
    ("search", Behaviour::Search),
    ("hunt", Behaviour::Hunt),
    ("flee", Behaviour::Flee),
    ("keep-distance", Behaviour::KeepDistance),
];

/// What can lead from one state to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// A foe is in view, but has not been for long enough to raise the alarm.
    Sees,
    Alarmed,
    Hears,
    Hurt,
    Done,
}

impl Cue {
    pub const ALL: [Self; 5] = [Self::Sees, Self::Alarmed, Self::Hears, Self::Hurt, Self::Done];
}

pub const CUES: [&str; 5] = ["sees", "alarmed", "hears", "hurt", "done"];

pub struct State {
    pub name: Rc<str>,
    /// What the player is told.
    pub label: String,
    pub does: Behaviour,
    /// How long it lasts with no fresh cue.
    pub turns: Option<i32>,
    pub speed: Option<i32>,
    pub distance: i32,
    next: [Option<String>; 5],
}

pub struct Mind {
    pub states: Vec<State>,
    pub rest: Rc<str>,
    /// How many turns a foe must be in view. One within `close` columns counts twice.
    pub alarm: i32,
    pub close: i32,
    /// How many others it calls, and from how far.
    pub calls: i32,
    pub shout: i32,
    /// The most eighths of a circle that it turns at once, unless it hunts.
    pub swing: i32,
    pub sweep: i32,
    pub squeezes: bool,
    pub shuns_light: bool,
}

impl Behaviour {
    /// Whether it is a reaction to a foe.
    #[inline]
    pub fn is_roused(&self) -> bool {
        matches!(self, Self::Hunt | Self::Flee | Self::KeepDistance)
    }

    #[inline]
    pub fn is_at_ease(&self) -> bool {
        !self.is_roused() && *self != Self::Search
    }
}

impl State {
    fn new(name: &str, does: Behaviour, reaction: &str) -> Self {
        let [search, reaction] = match reaction {
            NONE => [NONE, NONE],
            _ => ["search", reaction],
        };
        let (next, turns, label) = match does {
            Behaviour::Search => ([name, reaction, name, reaction, REST], Some(6), "suspicious"),
            Behaviour::Hunt => ([name, name, name, name, "search"], Some(50), "hunting"),
            Behaviour::Flee => ([name, name, name, name, REST], Some(10), "fleeing"),
            Behaviour::KeepDistance => ([name, name, name, name, REST], Some(10), "wary"),
            _ => ([search, reaction, search, reaction, REST], None, "calm"),
        };
        Self {
            name: name.into(),
            label: label.to_owned(),
            distance: if does == Behaviour::Follow { 2 } else { 4 },
            does,
            turns,
            speed: None,
            next: next.map(|next| (next != NONE).then(|| next.to_owned())),
        }
    }

    /// Whether the sight of a foe is of any use to it.
    #[inline]
    pub fn heeds_foes(&self) -> bool {
        !self.does.is_at_ease()
            || [Cue::Sees, Cue::Alarmed].iter().any(|&it| self.next[it as usize].is_some())
    }

    /// The state that `cue` leads to, for a creature that rests in `rest`.
    pub fn next<'a>(&'a self, cue: Cue, rest: &'a str) -> Option<&'a str> {
        self.next[cue as usize].as_deref().map(|next| if next == REST { rest } else { next })
    }

    fn tune(&mut self, node: &Node<'_>, known: &[&str], reading: &Reading<'_>) {
        let label: Option<String> = reading.reader.field(node, "name");
        self.label = printable(label.as_deref().unwrap_or(&self.label));
        self.turns = reading.number(node, "turns", 1, 1_000_000).or(self.turns);
        self.speed = reading.number(node, "speed", 0, 1000);
        self.distance = reading.number(node, "distance", 1, 1000).unwrap_or(self.distance);
        let Some(table) = reading.table(node, "next") else { return };
        for (cue, next) in CUES.into_iter().zip(&mut self.next) {
            if let Some(name) = state_name(table, cue, known, reading) {
                *next = (name != NONE).then_some(name);
            }
        }
    }
}

impl Mind {
    pub fn state(&self, name: &str) -> Result<usize, Diagnostic> {
        let known = || self.states.iter().map(|state| &*state.name);
        known().position(|it| it == name).ok_or_else(|| data::unknown("state", name, known()))
    }

    pub fn read(node: &Node<'_>, is_ally: bool, reading: &Reading<'_>) -> Self {
        let natives = reading.names.all(Noun::NativeMind);
        let natives = natives.map(|name| (name, Behaviour::Native(name.to_owned())));
        let mut behaviours: Vec<_> = BEHAVIOURS.into_iter().collect();
        behaviours.extend(natives);
        let plain: Vec<_> = behaviours.iter().map(|(name, _)| *name).collect();
        let behaviour = |node: &Node<'_>, word: &str| {
            let found = behaviours.iter().find(|(name, _)| *name == word);
            let found = found.ok_or_else(|| data::unknown("mind", word, plain.iter().copied()));
            reading.checked(node, found).map_or(Behaviour::Stand, |(_, does)| does.clone())
        };
        let own = reading.named(node, "state");
        let own_names = own.iter().map(|(name, _)| *name);
        let known: Vec<_> = plain.iter().copied().chain(own_names).collect();

        let (rest, reaction) = if node.is_table() {
            let rest = state_name(node, REST, &known, reading);
            let reaction = state_name(node, "reaction", &[&known[..], &[NONE]].concat(), reading);
            (rest.unwrap_or_else(|| "stand".into()), reaction.unwrap_or_else(|| "hunt".into()))
        } else {
            node.note(|| Form::offer(&plain));
            let word = reading.reader.read(node).unwrap_or_else(|| "stand".to_owned());
            match behaviour(node, &word) {
                does if !does.is_at_ease() => ("stand".into(), word),
                Behaviour::Follow if is_ally => (word, "hunt".into()),
                Behaviour::Watch | Behaviour::Patrol | Behaviour::Wander | Behaviour::Sleep => {
                    (word, "hunt".into())
                }
                _ => (word, NONE.into()),
            }
        };

        let plain_state =
            |(name, does): &(&str, Behaviour)| State::new(name, does.clone(), &reaction);
        let mut states: Vec<_> = behaviours.iter().map(plain_state).collect();
        if node.is_text() {
            // One word for a reaction: it stands until it sees, whatever else happens.
            states[0].next[Cue::Hears as usize] = None;
            states[0].next[Cue::Hurt as usize] = None;
        }
        for (name, table) in own {
            table.ask_for("do", || Form::offer(&plain));
            let word: Option<String> = reading.reader.field(table, "do");
            let does = behaviour(table.at("do"), word.as_deref().unwrap_or(name));
            let mut state = State::new(name, does, &reaction);
            state.tune(table, &[&known[..], &[REST, NONE]].concat(), reading);
            states.retain(|old| old.name != state.name);
            states.push(state);
        }

        let number = |key, low, high, usual| reading.number(node, key, low, high).unwrap_or(usual);
        Self {
            states,
            rest: rest.into(),
            alarm: number("alarm", 1, 1000, 1),
            close: number("close", 0, 1000, 0),
            calls: number("calls", 0, 1000, 0),
            shout: number("shout", 0, 1000, 20),
            swing: number("swing", 1, 4, 4),
            sweep: number("sweep", 1, 1000, 3),
            squeezes: reading.switch(node, "squeezes"),
            shuns_light: reading.switch(node, "shuns-light"),
        }
    }
}

fn state_name(
    table: &Node<'_>,
    key: &'static str,
    known: &[&str],
    reading: &Reading<'_>,
) -> Option<String> {
    table.ask_for(key, || Form::offer(known));
    let name: String = reading.reader.field(table, key)?;
    if known.contains(&name.as_str()) {
        return Some(name);
    }
    reading.reader.fault(table.at(key), data::unknown("state", &name, known.iter().copied()));
    None
}
