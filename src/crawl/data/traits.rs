//! `traits.json`: what sets one fighter, item or skill apart from another.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Data, NAME, Terrain};
use crate::crawl::Id;
use crate::english::with_article;
use crate::files::data::limits::{As, Sorted, Within, Words};

/// How a side fights for one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Knack {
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
    // These are for the party alone.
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

impl Knack {
    pub const COUNT: usize = Self::Leads as usize + 1;

    /// For a foe as well as for the party.
    pub fn tells_in_a_fight(self) -> bool {
        (self as usize) < Self::Scouts as usize
    }

    pub fn described(self, amount: i32) -> String {
        self.meaning().replace('#', &amount.to_string())
    }

    /// What it does, where `#` is its amount.
    fn meaning(self) -> &'static str {
        match self {
            Self::Shoots => "shoots first from the back rank, at half strength from the front",
            Self::Reaches => "strikes from the back rank",
            Self::Swift => "strikes first",
            Self::Leaps => "goes for the back rank",
            Self::Pierces => "ignores armour",
            Self::Sweeps => "strikes again at #%",
            Self::Regrows => "regains # health a round",
            Self::Poisons => "its victims lose # health a round",
            Self::Heals => "heals the worst hurt by # a round",
            Self::Drains => "regains #% of the harm it does",
            Self::Rages => "+#% harm below half health",
            Self::Guards => "draws twice its share of blows",
            Self::Inspires => "its side does +#% harm",
            Self::Dismays => "its foes do -#% harm",
            Self::Dodges => "dodges #% of blows",
            Self::Pricks => "whoever strikes it loses # health",
            Self::Fearless => "its side never breaks",
            Self::Breaches => "walls are no help against its side",
            Self::Blasts => "once a fight, # harm to every foe",
            Self::Smites => "once a fight, # harm to the deadliest foe",
            Self::Mends => "once a fight, heals everyone by #",
            Self::Wards => "once a fight, turns #% of a round's harm",
            Self::Scouts => "the party sees # further, and may spot a foe's next order",
            Self::Treats => "can stay in a settlement, to win it over",
            Self::Forages => "upkeep is #% less",
            Self::Tends => "wounds heal #% more each dawn",
            Self::Guides => "rough ground takes #h less",
            Self::Sails => "boats from any shore at no cost in time",
            Self::Haggles => "prices are #% less",
            Self::Loots => "+#% gold from fights",
            Self::Teaches => "+#% experience for all",
            Self::Leads => "room for # more in the party",
        }
    }
}

impl Stance {
    pub const ALL: [Self; 4] = [Self::Advance, Self::Charge, Self::Brace, Self::Flank];

    pub fn name(self) -> &'static str {
        ["advance", "charge", "brace", "flank"][self as usize]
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
#[derive(Debug, Deserialize)]
pub struct Trait {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    #[serde(rename = "..", deserialize_with = "knack")]
    pub knack: Option<(Knack, i32)>,
    /// Done to fighters with another trait, and taken from them.
    #[serde(default, with = "Sorted::<Within<0, 400>>")]
    pub against: Vec<(Id<Trait>, i32)>,
    #[serde(default, with = "Sorted::<Within<0, 400>>")]
    pub from: Vec<(Id<Trait>, i32)>,
    #[serde(default, with = "Sorted::<Within<0, 400>>")]
    pub ground: Vec<(Terrain, i32)>,
    #[serde(default, with = "Sorted::<Within<0, 400>>")]
    pub stances: Vec<(Stance, i32)>,
}

#[derive(Deserialize)]
struct WrittenKnack {
    knack: Option<Knack>,
    #[serde(default, with = "As::<Option<Within<1, 100>>>")]
    amount: Option<i32>,
}

pub(super) fn knack<'de, D: Deserializer<'de>>(from: D) -> Result<Option<(Knack, i32)>, D::Error> {
    let WrittenKnack { knack, amount } = WrittenKnack::deserialize(from)?;
    match (knack.is_some_and(|knack| knack.meaning().contains('#')), amount) {
        (true, None) => Err(de::Error::custom("this knack needs an `amount`")),
        (false, Some(_)) => Err(de::Error::custom("nothing here takes an `amount`")),
        _ => Ok(knack.map(|knack| (knack, amount.unwrap_or(1)))),
    }
}

impl Trait {
    /// What it does, worked out from its numbers so that it is true of any mod.
    pub fn meaning(&self, data: &Data) -> String {
        let name = |id: Id<Self>| data.traits[id].name.as_str();
        let change =
            |percent: i32, when: &str, what: &str| format!("{:+}% {when} {what}", percent - 100);
        let a_or_an = |stance: Stance| with_article(stance.name());
        let knack = self.knack.map(|(knack, n)| knack.described(n));
        let parts = (knack.into_iter())
            .chain(self.against.iter().map(|&(id, n)| change(n, "against", name(id))))
            .chain(self.from.iter().map(|&(id, n)| change(n, "harm from", name(id))))
            .chain(self.ground.iter().map(|&(terrain, n)| change(n, "on", terrain.name())))
            .chain(self.stances.iter().map(|&(stance, n)| change(n, "in", &a_or_an(stance))));
        let mut parts: Vec<_> = parts.collect();
        if parts.is_empty() {
            let is_this = |&(id, n): &(Id<Self>, i32)| name(id) == self.name && n > 100;
            let banes = data.traits.iter().filter(|other| other.against.iter().any(is_this));
            parts.extend(banes.map(|bane| format!("weak to {}", bane.name)));
        }
        parts.join(", ")
    }
}
