//! `traits.json`: what sets one fighter, item or skill apart from another.

use serde::{Deserialize, Serialize};

use super::{Data, Known, NAME, Terrain, name_in};
use crate::crawl::Id;
use crate::files::Record;

/// How a side fights for one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Advance,
    Charge,
    Brace,
    /// Blows fall on the back rank, unless a charge heads it off.
    Flank,
}

/// What a side can do once in a fight, if one of its fighters has the knack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    Blast,
    Smite,
    Mend,
    Ward,
}

/// Something that the rules know how to do. A trait says how much of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Knack {
    #[default]
    Shoots,
    Reaches,
    Swift,
    Leaps,
    Pierces,
    Sweeps,
    Regrows,
    Poisons,
    Heals,
    Drains,
    Rages,
    Guards,
    Inspires,
    Dismays,
    Dodges,
    Pricks,
    Fearless,
    Breaches,
    Blasts,
    Smites,
    Mends,
    Wards,
    Scouts,
    Treats,
    Forages,
    Tends,
    Guides,
    Sails,
    Haggles,
    Loots,
    Teaches,
    Leads,
}

/// Each knack, its name in the data, and what it does, where `#` is its amount.
const KNACKS: [(Knack, &str, &str); Knack::COUNT] = [
    (Knack::Shoots, "shoots", "shoots first from the back rank, at half strength from the front"),
    (Knack::Reaches, "reaches", "strikes from the back rank"),
    (Knack::Swift, "swift", "strikes first"),
    (Knack::Leaps, "leaps", "goes for the back rank"),
    (Knack::Pierces, "pierces", "ignores armour"),
    (Knack::Sweeps, "sweeps", "strikes again at #%"),
    (Knack::Regrows, "regrows", "regains # health a round"),
    (Knack::Poisons, "poisons", "its victims lose # health a round"),
    (Knack::Heals, "heals", "heals the worst hurt by # a round"),
    (Knack::Drains, "drains", "regains #% of the harm it does"),
    (Knack::Rages, "rages", "+#% harm below half health"),
    (Knack::Guards, "guards", "draws twice its share of blows"),
    (Knack::Inspires, "inspires", "its side does +#% harm"),
    (Knack::Dismays, "dismays", "its foes do -#% harm"),
    (Knack::Dodges, "dodges", "dodges #% of blows"),
    (Knack::Pricks, "pricks", "whoever strikes it loses # health"),
    (Knack::Fearless, "fearless", "its side never breaks"),
    (Knack::Breaches, "breaches", "walls are no help against its side"),
    (Knack::Blasts, "blasts", "once a fight, # harm to every foe"),
    (Knack::Smites, "smites", "once a fight, # harm to the deadliest foe"),
    (Knack::Mends, "mends", "once a fight, heals everyone by #"),
    (Knack::Wards, "wards", "once a fight, turns #% of a round's harm"),
    (Knack::Scouts, "scouts", "the party sees # further"),
    (Knack::Treats, "treats", "can stay in a settlement, to win it over"),
    (Knack::Forages, "forages", "upkeep is #% less"),
    (Knack::Tends, "tends", "wounds heal #% more each dawn"),
    (Knack::Guides, "guides", "rough ground takes #h less"),
    (Knack::Sails, "sails", "boats from any shore at no cost in time"),
    (Knack::Haggles, "haggles", "prices are #% less"),
    (Knack::Loots, "loots", "+#% gold from fights"),
    (Knack::Teaches, "teaches", "+#% experience for all"),
    (Knack::Leads, "leads", "room for # more in the party"),
];

impl Knack {
    pub const COUNT: usize = 32;
}

impl Stance {
    pub const NAMED: [(&str, Self); 4] = [
        ("advance", Self::Advance),
        ("charge", Self::Charge),
        ("brace", Self::Brace),
        ("flank", Self::Flank),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }

    /// The stance that gets the better of this one.
    pub fn answer(self) -> Option<Self> {
        match self {
            Self::Advance => None,
            Self::Charge => Some(Self::Brace),
            Self::Brace => Some(Self::Flank),
            Self::Flank => Some(Self::Charge),
        }
    }
}

impl Power {
    pub const ALL: [Self; 4] = [Self::Blast, Self::Smite, Self::Mend, Self::Ward];

    pub fn knack(self) -> Knack {
        [Knack::Blasts, Knack::Smites, Knack::Mends, Knack::Wards][self as usize]
    }
}

/// Its lists give percentages of the usual harm. With nothing in it, it is a mark for others to counter.
#[derive(Debug)]
pub struct Trait {
    pub name: String,
    pub knack: Option<(Knack, i32)>,
    /// Done to fighters with another trait, and taken from them.
    pub against: Vec<(Id<Trait>, i32)>,
    pub from: Vec<(Id<Trait>, i32)>,
    pub ground: Vec<(Terrain, i32)>,
    pub stances: Vec<(Stance, i32)>,
}

impl Trait {
    pub(super) fn read(it: &Record<'_>, known: &Known<'_>) -> Self {
        let knack = it.has("knack").then(|| {
            let knack = it.choice("knack", "knack", &KNACKS.map(|(knack, name, _)| (name, knack)));
            let has_amount = KNACKS[knack as usize].2.contains('#');
            (knack, if has_amount { it.number("amount", 1..=100) } else { 1 })
        });
        Self {
            name: it.words("name", NAME),
            knack,
            against: it.amounts("against", "trait", &known.traits, 0..=400),
            from: it.amounts("from", "trait", &known.traits, 0..=400),
            ground: it.amounts("ground", "terrain", &Terrain::NAMED, 0..=400),
            stances: it.amounts("stances", "stance", &Stance::NAMED, 0..=400),
        }
    }

    /// What it does, worked out from its numbers so that it is true of any mod.
    pub fn meaning(&self, data: &Data) -> String {
        let name = |id: Id<Self>| data.traits[id].name.as_str();
        let change =
            |percent: i32, when: &str, what: &str| format!("{:+}% {when} {what}", percent - 100);
        let knack =
            self.knack.map(|(knack, n)| KNACKS[knack as usize].2.replace('#', &n.to_string()));
        let parts = (knack.into_iter())
            .chain(self.against.iter().map(|&(id, n)| change(n, "against", name(id))))
            .chain(self.from.iter().map(|&(id, n)| change(n, "harm from", name(id))))
            .chain(self.ground.iter().map(|&(terrain, n)| change(n, "on", terrain.name())))
            .chain(self.stances.iter().map(|&(stance, n)| change(n, "in a", stance.name())));
        let mut parts: Vec<_> = parts.collect();
        if parts.is_empty() {
            let is_this = |&(id, n): &(Id<Self>, i32)| name(id) == self.name && n > 100;
            let banes = data.traits.iter().filter(|other| other.against.iter().any(is_this));
            parts.extend(banes.map(|bane| format!("weak to {}", bane.name)));
        }
        parts.join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_are_in_the_order_of_their_enums() {
        assert!(KNACKS.iter().map(|&(knack, ..)| knack as usize).eq(0..Knack::COUNT));
        assert!(Terrain::NAMED.iter().map(|&(_, terrain)| terrain as usize).eq(0..9));
        assert!(Stance::NAMED.iter().map(|&(_, stance)| stance as usize).eq(0..4));
    }
}
