//! What the newspaper says of quests, and of the lands that no one has been to.

use std::collections::BTreeSet;

use crate::atlantis::game::{Game, Goal};
use crate::atlantis::rules::geography::RegionId;
use crate::english::listed;
use crate::random::{Dice, Stream};

/// The peopled regions that players have been to, and the others.
pub struct Exploration {
    pub seen: i64,
    pub unseen: i64,
}

impl Exploration {
    pub fn of(game: &Game) -> Self {
        Self {
            seen: peopled(game, true).count() as i64,
            unseen: peopled(game, false).count() as i64,
        }
    }
}

fn peopled(game: &Game, is_visited: bool) -> impl Iterator<Item = RegionId> {
    game.region_ids()
        .filter(move |&id| game[id].race.is_some() && game[id].is_visited == is_visited)
}

/// It names a province and never a hex, so that a quest is a search too.
pub fn call(game: &Game, goal: &Goal) -> String {
    let rules = &game.rules;
    let task = match goal {
        Goal::Slay { monsters } => format!(
            "A bounty is set on the {}, last seen {} the {}",
            game.label(*monsters),
            if game[*monsters].inside.is_some() { "in a lair in" } else { "abroad in" },
            province(game, game[*monsters].region),
        ),
        Goal::Harvest { item, region } => format!(
            "A treasure lies hidden where {} can be produced in {}",
            rules[*item].plural, game[*region].name
        ),
        Goal::Build { kind, province } => {
            format!("{province} will reward whoever builds its next {}", rules[*kind].name)
        }
        Goal::Visit { kind, provinces } => format!(
            "A reward awaits the first pilgrim to end a month by the {} of each of {}",
            rules[*kind].name,
            listed(provinces, "and")
        ),
        Goal::Demolish { structure, region } => {
            let label = game[*region].structure(*structure).map(|it| it.label());
            format!("{} wants {} pulled down", game[*region].name, label.unwrap_or_default())
        }
    };
    format!("Quest: {task}.")
}

/// The less of the world is left to explore, the more exactly it may say where that is.
pub fn hint(game: &Game, random: &mut Stream) -> Option<String> {
    let Exploration { seen, unseen } = Exploration::of(game);
    let place = random.any_of(peopled(game, false))?;
    let hints = 3 + i64::from(seen > 3 * unseen) + 2 * i64::from(seen > 9 * unseen);
    match random.below(hints) {
        0 | 1 => None,
        2 => Some(format!(
            "Travellers have now been to {}% of the peopled lands.",
            100 * seen / (seen + unseen)
        )),
        3 => {
            let known: BTreeSet<_> = peopled(game, true).map(|id| &game[id].name).collect();
            let part = if known.contains(&game[place].name) { "all" } else { "any" };
            Some(format!("No one has yet mapped {part} of the {}.", province(game, place)))
        }
        _ => Some(format!("No traveller has yet come to the {}.", game.place_name(place))),
    }
}

fn province(game: &Game, region: RegionId) -> String {
    format!("{} of {}", game.rules[game[region].terrain].name, game[region].name)
}
