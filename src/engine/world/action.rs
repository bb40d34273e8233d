//! What the player can do, and how a test or a replay writes it.

use std::fmt;
use std::str::FromStr;

use crate::files::{Diagnostic, data};
use crate::grid::{Cell, Facing};

/// One thing that the player does.
///
/// ```
/// use duskcast::{engine::Action, grid::Facing};
///
/// assert_eq!("left-up".parse(), Ok(Action::Step(Facing::LeftUp)));
/// assert_eq!("throw:stone@3,4".parse::<Action>()?.to_string(), "throw:stone@3,4");
/// # Ok::<(), duskcast::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `left`.
    Step(Facing),
    /// `left@up`: step the first way and swing towards the second, in a game with a `swing`.
    Stride(Facing, Facing),
    /// `face@left`: turn on the spot.
    Face(Facing),
    /// `wait`.
    Wait,
    /// `use:KIND` and the like, with the oldest item of that kind in the pack.
    Item(Verb, String, Aim),
    /// `choose:N`, counting the choices shown from 1.
    Choose(usize),
    /// `draw:ROW/ROW`: the mask that the game has asked for.
    Draw(String),
    /// One of the game's own, by its name.
    Own(String, Aim),
}

/// What can be done with an item in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verb {
    /// Run its `on.use`.
    Use,
    /// Equip it, or take it off.
    Equip,
    /// Light it, or put it out.
    Light,
    /// Throw it.
    Throw,
    /// Put it down.
    Drop,
}

/// Where an action is aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// It takes no aim.
    Nowhere,
    /// `@left`.
    Towards(Facing),
    /// `@3,4`.
    At(Cell),
}

impl Verb {
    pub(crate) const ALL: [Self; 5] =
        [Self::Use, Self::Equip, Self::Light, Self::Throw, Self::Drop];

    pub(crate) fn name(self) -> &'static str {
        ["use", "equip", "light", "throw", "drop"][self as usize]
    }
}

impl Action {
    /// The way that it steps, if it does.
    pub(crate) fn way(&self) -> Option<Facing> {
        if let Self::Step(way) | Self::Stride(way, _) = *self { Some(way) } else { None }
    }
}

impl FromStr for Action {
    type Err = Diagnostic;

    fn from_str(word: &str) -> Result<Self, Diagnostic> {
        let direction = |word: &str| Facing::ALL.into_iter().find(|facing| facing.word() == word);
        if let Some(drawing) = word.strip_prefix("draw:") {
            return Ok(Self::Draw(drawing.to_owned()));
        }
        let (head, aim) = match word.rsplit_once('@') {
            None => (word, Aim::Nowhere),
            Some((head, aim)) => {
                let aim = direction(aim).map(Aim::Towards).or(aim.parse().ok().map(Aim::At));
                let message = format!("in `{word:.40}`, expected a direction or X,Y after the @");
                (head, aim.ok_or_else(|| Diagnostic::error(message))?)
            }
        };
        Ok(match (head.split_once(':'), aim) {
            (Some(("choose", number)), Aim::Nowhere) => {
                let fault = |_| Diagnostic::error(format!("`{word:.40}` needs a choice's number"));
                Self::Choose(number.parse().map_err(fault)?)
            }
            (Some((verb, kind)), _) => {
                let known = Verb::ALL.map(Verb::name).into_iter().chain(["choose", "draw"]);
                let found = Verb::ALL.into_iter().find(|it| it.name() == verb);
                let verb = found.ok_or_else(|| data::unknown("action", verb, known))?;
                Self::Item(verb, kind.to_owned(), aim)
            }
            (None, Aim::Nowhere) if head == "wait" => Self::Wait,
            (None, Aim::Towards(facing)) if head == "face" => Self::Face(facing),
            (None, _) => match (direction(head), aim) {
                (Some(way), Aim::Nowhere) => Self::Step(way),
                (Some(way), Aim::Towards(facing)) => Self::Stride(way, facing),
                _ => Self::Own(head.to_owned(), aim),
            },
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(facing) => f.write_str(facing.word()),
            Self::Stride(way, facing) => write!(f, "{}@{}", way.word(), facing.word()),
            Self::Face(facing) => write!(f, "face@{}", facing.word()),
            Self::Wait => f.write_str("wait"),
            // Spaces part one action from the next.
            Self::Item(verb, kind, aim) => {
                write!(f, "{}:{}{aim}", verb.name(), kind.replace(' ', "+"))
            }
            Self::Choose(number) => write!(f, "choose:{number}"),
            Self::Draw(drawing) => write!(f, "draw:{drawing}"),
            Self::Own(name, aim) => write!(f, "{name}{aim}"),
        }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nowhere => Ok(()),
            Self::Towards(facing) => write!(f, "@{}", facing.word()),
            Self::At(cell) => write!(f, "@{cell}"),
        }
    }
}
