//! Kinds of thing, and the effects that can be on one.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::reading::Reading;
use super::{Aiming, Hooks, Mind, Modifiers, Noun, Traits};
use crate::colour::Colour;
use crate::engine::value::Vars;
use crate::files::data::{Form, Node};
use crate::files::{Diagnostic, printable, suggestion};
use crate::grid::Facing;

const PLAYER: &str = "player";
const MONSTERS: &str = "monsters";
/// The longest chain of kinds that are `like` each other.
const DEEPEST: usize = 32;

#[derive(Default)]
pub struct Kind {
    pub name: Rc<str>,
    /// Its place in the game's list.
    pub number: usize,
    pub traits: Rc<Traits>,
    pub health: Option<i64>,
    pub facing: Option<Facing>,
    pub vars: Vars,
    pub on: Hooks,
    /// Whether it has a hook that runs with each turn or step.
    pub has_routine_hook: bool,
    pub mind: Option<Mind>,
    pub side: Option<String>,
    /// The numbers of the kinds that its mind takes for foes.
    pub foes: Vec<usize>,
    pub is_item: bool,
    pub is_sign: bool,
    /// Whether the engine leaves it to the game to say what happens to it.
    pub is_quiet: bool,
    pub is_bound: bool,
    pub stacks: bool,
    pub is_weightless: bool,
    /// The tables of a map that each make one.
    pub table: Option<String>,
    pub fuel: Option<i64>,
    pub is_lit: bool,
    pub slot: Option<String>,
    pub equipped: Modifiers,
    /// Whether using it needs a cell to be chosen.
    pub is_aimed: bool,
    pub aiming: Aiming,
}

pub struct Effect {
    pub name: String,
    pub modifiers: Modifiers,
    pub on: Hooks,
}

impl Kind {
    pub const HOOKS: [&str; 20] = [
        "bump", "enter", "use", "turn", "die", "make", "step", "hurt", "attack", "take", "drop",
        "hit", "land", "burn", "out", "think", "notice", "alarm", "hear", "calm",
    ];

    pub fn is_player(&self) -> bool {
        self.number == 0
    }

    pub fn is_players_foe(&self) -> bool {
        self.foes.contains(&0)
    }

    #[inline]
    pub fn has_only_player_for_foe(&self) -> bool {
        matches!(self.foes[..], [0])
    }

    /// The player, and then the kinds in `tables`.
    pub fn read_all(
        player: &Node<'_>,
        tables: &BTreeMap<String, Node<'_>>,
        reading: &Reading<'_>,
    ) -> Vec<Rc<Self>> {
        let named = tables.iter().map(|(name, node)| (name.as_str(), node));
        let mut kinds = Vec::new();
        let mut foes = Vec::new();
        for (number, (name, node)) in [(PLAYER, player)].into_iter().chain(named).enumerate() {
            let node = with_likeness(node, tables, reading);
            kinds.push(Self::read(name, number, &node, reading));
            let sides: Option<Vec<String>> = reading.reader.field(&node, "foes");
            reading.reader.refuse_unknown_keys(&node);
            foes.push((sides, node));
        }

        let sides: Vec<_> = kinds.iter().map(|kind| kind.side.clone()).collect();
        let known = || sides.iter().flatten().map(String::as_str);
        for (kind, (named, node)) in kinds.iter_mut().zip(foes) {
            for side in named.iter().flatten().filter(|side| !known().any(|it| it == *side)) {
                let fault = Diagnostic::error(format!("no kind is on the side `{side}`"));
                reading.reader.fault(node.at("foes"), fault.with_help(suggestion(side, known())));
            }
            let usual = if kind.side.as_deref() == Some(PLAYER) { MONSTERS } else { PLAYER };
            let named = named.unwrap_or_else(|| vec![usual.to_owned()]);
            let is_foe = |&it: &usize| sides[it].as_ref().is_some_and(|side| named.contains(side));
            kind.foes = (0..sides.len()).filter(is_foe).collect();
        }
        kinds.into_iter().map(Rc::new).collect()
    }

    fn read(name: &str, number: usize, node: &Node<'_>, reading: &Reading<'_>) -> Self {
        let reader = reading.reader;
        let is_player = number == 0;
        let health = reading.number(node, "health", 1, i32::MAX).map(i64::from);
        let side: Option<String> = reader.field(node, "side");
        let is_ally = side.as_deref() == Some(PLAYER);
        let mind = node.ask("mind").map(|mind| Mind::read(mind, is_ally, reading));
        reader.require(!is_player || mind.is_none(), node.at("mind"), "the player has no `mind`");
        let is_creature = is_player || health.is_some() || mind.is_some();

        let initial = name.chars().next().filter(char::is_ascii_graphic).unwrap_or('?');
        let mut traits = Traits {
            name: if is_player { "you".into() } else { printable(name).into() },
            glyph: if is_player { '@' } else { initial },
            blocks: is_player || health.is_some(),
            opens: is_creature,
            ..Traits::default()
        };
        if is_player {
            traits.colour = Colour::hex(0xffffff);
        }
        reading.traits(node, &mut traits);
        let is_over = traits.max_health > 0 && health > Some(traits.max_health.into());
        reader.require(!is_over, node.at("health"), "`health` is above `max-health`");
        let usual_side = if is_player { PLAYER } else { MONSTERS };
        let facing = reader.field(node, "facing");
        let vars = reading.vars(node);
        let on = reading.hooks(node, &Self::HOOKS);

        Self {
            name: name.into(),
            number,
            traits: traits.into(),
            health,
            facing,
            vars,
            has_routine_hook: ["turn", "think", "step"].iter().any(|it| on.get(it).is_some()),
            on,
            mind,
            side: side.or(is_creature.then(|| usual_side.to_owned())),
            foes: Vec::new(),
            is_item: reading.switch(node, "item"),
            is_sign: reading.switch(node, "sign"),
            is_quiet: reading.switch(node, "quiet"),
            is_bound: reading.switch(node, "bound"),
            stacks: reading.switch(node, "stacks"),
            is_weightless: reading.switch(node, "weightless"),
            table: reader.field(node, "table"),
            fuel: reading.number(node, "fuel", 0, i32::MAX).map(i64::from),
            is_lit: reader.field(node, "lit").unwrap_or(true),
            slot: reader.field(node, "slot"),
            equipped: equipment(node, reading),
            is_aimed: reading.switch(node, "aimed"),
            aiming: Aiming::read(node, reading),
        }
    }
}

fn equipment(node: &Node<'_>, reading: &Reading<'_>) -> Modifiers {
    for key in ["sets", "adds"].into_iter().filter(|key| node.find(key).is_some()) {
        let message = format!("`{key}` works while an item is equipped, so it needs a `slot`");
        reading.reader.require(node.find("slot").is_some(), node.at(key), message);
    }
    reading.modifiers(node)
}

/// `node`, laid over the kinds that it is `like`.
fn with_likeness<'t>(
    node: &Node<'t>,
    tables: &BTreeMap<String, Node<'t>>,
    reading: &Reading<'_>,
) -> Node<'t> {
    let mut whole = node.clone();
    whole.ask_for("like", || Form::TEXT);
    let mut link = node;
    for _ in 0..DEEPEST {
        let like = link.find("like").and_then(|like| reading.name_at(like, Noun::Kind));
        let Some(base) = like.and_then(|like| tables.get(&like)) else { return whole };
        whole = whole.laid_over(base.clone(), usize::MAX);
        link = base;
    }
    let message = format!("`like` goes round in a circle, or through over {DEEPEST} kinds");
    reading.reader.fault(node.at("like"), Diagnostic::error(message));
    whole
}

impl Effect {
    pub const HOOKS: [&str; 2] = ["turn", "end"];

    pub fn read(name: &str, node: &Node<'_>, reading: &Reading<'_>) -> Self {
        let shown: Option<String> = reading.reader.field(node, "name");
        Self {
            name: printable(shown.as_deref().unwrap_or(name)),
            modifiers: reading.modifiers(node),
            on: reading.hooks(node, &Self::HOOKS),
        }
    }
}
