//! A player's side.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Game, Unit, UnitId};
use crate::atlantis::rules::words::words;
use crate::atlantis::rules::{ItemId, KindId, Rules, Settings, SkillId};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct FactionId(pub u32);

impl FactionId {
    pub const GUARDS: Self = Self(1);
    pub const MONSTERS: Self = Self(2);

    pub fn is_player(self) -> bool {
        self > Self::MONSTERS
    }
}

impl fmt::Display for FactionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

words!(
    /// From worst to best.
    Attitude {
        Hostile = "Hostile", Unfriendly = "Unfriendly", Neutral = "Neutral", Friendly = "Friendly",
        Ally = "Ally",
    }
);

words!(TemplateStyle { Long = "long", Short = "short", Map = "map", Off = "off" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points {
    pub war: i64,
    pub trade: i64,
    pub magic: i64,
    /// War and Trade in one, where the rules merge them.
    #[serde(default)]
    pub martial: i64,
}

/// What a faction's points allow it.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// With Martial points these two are the same, and a region counts once for all that is done in it.
    pub tax_regions: i64,
    pub trade_regions: i64,
    pub mages: i64,
    pub quartermasters: i64,
}

impl Points {
    /// One in each area, as a new faction has.
    pub fn even(rules: &Rules) -> Self {
        match rules.settings.factions.martial_points {
            true => Self { martial: 1, magic: 1, ..Self::default() },
            false => Self { war: 1, trade: 1, magic: 1, martial: 0 },
        }
    }

    /// Each area that the rules have, with its points.
    pub fn areas(self, rules: &Rules) -> Vec<(&'static str, i64)> {
        match rules.settings.factions.martial_points {
            true => vec![("Martial", self.martial), ("Magic", self.magic)],
            false => vec![("War", self.war), ("Trade", self.trade), ("Magic", self.magic)],
        }
    }

    /// Points that were split before the rules merged or parted War and Trade still count.
    pub fn allowance(self, rules: &Rules) -> Allowance {
        let settings = &rules.settings.factions;
        let war = self.war.max(self.martial);
        let trade = self.trade.max(self.martial);
        let martial = Settings::allowance(&settings.martial_regions, war.max(trade));
        let regions = |list, points| match settings.martial_points {
            true => martial,
            false => Settings::allowance(list, points),
        };
        Allowance {
            tax_regions: regions(&settings.tax_regions, war),
            trade_regions: regions(&settings.trade_regions, trade),
            mages: Settings::allowance(&settings.mages, self.magic),
            quartermasters: Settings::allowance(&settings.quartermasters, trade),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Faction {
    pub name: String,
    pub email: Option<String>,
    pub password: Option<String>,
    pub first_turn: u32,
    /// It came of a `RESTART`.
    pub is_reborn: bool,
    pub last_orders: u32,
    /// Of the order file that the last turn used, to tell it from a new one.
    pub orders_hash: Option<u64>,
    /// These two are for the game master's mail scripts, which read them in `players.out`.
    pub wants_times: bool,
    pub battle_format: Option<String>,
    pub template: TemplateStyle,
    pub shows_attitudes: bool,
    pub points: Points,
    pub unclaimed: i64,
    pub default_attitude: Attitude,
    pub attitudes: BTreeMap<FactionId, Attitude>,
    /// The order in which they were first declared. Any that are not here came before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declared: Vec<FactionId>,
    /// What its reports have described, so that none does so twice.
    pub known_skills: BTreeMap<SkillId, i64>,
    pub known_items: BTreeSet<ItemId>,
    /// Those that were described only in brief, as goods in a market are.
    pub glimpsed_items: BTreeSet<ItemId>,
    pub known_structures: BTreeSet<KindId>,
    pub computer: Option<Computer>,
}

/// The units that a faction's points limit.
#[derive(Clone, Copy, Debug)]
pub struct Specialists {
    pub mages: i64,
    pub quartermasters: i64,
}

/// What a computer faction keeps from one turn to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Computer {
    /// The order file that it wrote for the coming turn.
    pub orders: String,
    /// What it has noted from its reports, in a form of its own.
    pub memory: serde_json::Value,
}

impl Faction {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            wants_times: true,
            default_attitude: Attitude::Neutral,
            ..Self::default()
        }
    }

    /// With no attitude, the default one applies again.
    pub fn declare(&mut self, toward: FactionId, attitude: Option<Attitude>) {
        let was_declared = self.attitudes.remove(&toward).is_some();
        match attitude {
            Some(attitude) => {
                self.attitudes.insert(toward, attitude);
                self.declared.extend((!was_declared).then_some(toward));
            }
            None => self.declared.retain(|&other| other != toward),
        }
    }

    /// Its attitudes, in the order in which reports list them.
    pub fn declarations(&self) -> impl Iterator<Item = (&FactionId, &Attitude)> {
        let places: BTreeMap<_, _> = self.declared.iter().zip(0..).collect();
        let mut all: Vec<_> = self.attitudes.iter().collect();
        all.sort_by_key(|(other, _)| places.get(other));
        all.into_iter()
    }

    /// Whether any report of its has described an item.
    pub fn has_met(&self, item: ItemId) -> bool {
        self.known_items.contains(&item) || self.glimpsed_items.contains(&item)
    }

    pub fn accepts(&self, password: Option<&str>) -> bool {
        self.password
            .as_ref()
            .is_none_or(|own| password.is_some_and(|it| own.eq_ignore_ascii_case(it)))
    }
}

impl Game {
    /// Adds a player with no unit.
    pub fn add_leaderless_faction(&mut self) -> FactionId {
        self.last_faction.0 += 1;
        let id = self.last_faction;
        let rules = self.rules.clone();
        let faction = Faction {
            // It joins for the turn after this one, and cannot have sent orders for that.
            first_turn: self.turn + 1,
            last_orders: self.turn + 1,
            points: Points::even(&rules),
            unclaimed: rules.settings.factions.start_money
                + rules.settings.factions.start_money_per_turn * i64::from(self.turn + 1),
            attitudes: [(FactionId::MONSTERS, Attitude::Unfriendly)].into(),
            ..Faction::named("Faction")
        };
        self.factions.insert(id, faction);
        id
    }

    pub fn players(&self) -> impl Iterator<Item = FactionId> + Clone {
        self.factions.keys().copied().filter(|id| id.is_player())
    }

    /// "Name (3)".
    pub fn faction_label(&self, id: FactionId) -> String {
        format!("{} ({id})", self[id].name)
    }

    /// What `of` has declared toward `toward`. Every faction is its own ally.
    pub fn attitude(&self, of: FactionId, toward: FactionId) -> Attitude {
        let declared = || self[of].attitudes.get(&toward).copied();
        if of == toward { Attitude::Ally } else { declared().unwrap_or(self[of].default_attitude) }
    }

    pub fn is_friendly(&self, of: FactionId, toward: FactionId) -> bool {
        self.attitude(of, toward) >= Attitude::Friendly
    }

    pub fn specialists(&self, faction: FactionId) -> Specialists {
        let mut has = Specialists { mages: 0, quartermasters: 0 };
        for (_, unit) in self.units_of(faction) {
            has.mages += i64::from(unit.is_mage(&self.rules));
            has.quartermasters += i64::from(unit.is_quartermaster(&self.rules));
        }
        has
    }

    pub fn allowed(&self, faction: FactionId) -> Allowance {
        self[faction].points.allowance(&self.rules)
    }

    /// How many more its points allow.
    pub fn room_for_specialists(&self, faction: FactionId) -> Specialists {
        let allowed = self.allowed(faction);
        let has = self.specialists(faction);
        Specialists {
            mages: allowed.mages - has.mages,
            quartermasters: allowed.quartermasters - has.quartermasters,
        }
    }

    pub fn units_of(&self, faction: FactionId) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units.iter().filter(move |(_, unit)| unit.faction == faction)
    }
}
