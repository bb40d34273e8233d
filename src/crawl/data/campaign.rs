//! `campaign.json`: the clock, and the numbers of every rule. The file says what each one means.

use serde::Deserialize;

use super::{MOST, NAME, Unit};
use crate::crawl::{Id, List};
use crate::files::data::limits::{As, Counted, FromInto, Percent, Within, Words};

#[derive(Debug, Deserialize)]
pub struct Campaign {
    #[serde(with = "Within::<24, 72>")]
    pub world_size: i32,
    #[serde(with = "Within::<3, 365>")]
    pub days: i32,
    #[serde(with = "Within::<4, 24>")]
    pub hours_a_day: i32,
    /// The first days of the second act and the third.
    #[serde(with = "As::<[Within<2, 365>; 2]>")]
    pub acts: [i32; 2],
    #[serde(with = "Within::<1, 100>")]
    pub union_share: i32,
    #[serde(default)]
    pub union_needs_a_victory: bool,
    #[serde(with = "Within::<1, 12>")]
    pub relics: i32,
    #[serde(with = "Counted::<1, MOST>")]
    pub difficulties: List<Difficulty>,
    pub start: Start,
    pub march: March,
    pub growth: Growth,
    pub tactics: Tactics,
    pub spoils: Spoils,
    pub towns: Towns,
    pub nature: Nature,
    pub war: War,
}

#[derive(Debug, Deserialize)]
pub struct Difficulty {
    #[serde(with = "Words::<NAME>")]
    pub name: String,
    /// Percentages of every foe's might, of all gold found, and of the goodwill that envoys win.
    #[serde(with = "Within::<10, 400>")]
    pub foes: i32,
    #[serde(with = "Within::<10, 400>")]
    pub gold: i32,
    #[serde(with = "Within::<10, 400>")]
    pub envoys: i32,
}

#[derive(Debug, Deserialize)]
pub struct Start {
    #[serde(with = "Within::<0, 99_999>")]
    pub gold: i32,
    #[serde(with = "Counted::<1, 8>")]
    pub captains: Vec<Id<Unit>>,
    #[serde(default, with = "Counted::<0, 6>")]
    pub companies: Vec<Id<Unit>>,
    pub envoy: Id<Unit>,
}

#[derive(Debug, Deserialize)]
pub struct March {
    #[serde(with = "Within::<1, 24>")]
    pub road: i32,
    #[serde(with = "Within::<0, 24>")]
    pub ford: i32,
    #[serde(with = "Within::<0, 24>")]
    pub launch: i32,
    #[serde(with = "Within::<0, 24>")]
    pub flood: i32,
    #[serde(with = "Within::<0, 24>")]
    pub fire: i32,
    #[serde(with = "Within::<1, 24>")]
    pub fight: i32,
    #[serde(with = "Within::<1, 9>")]
    pub sight: i32,
    #[serde(with = "Within::<1, 20>")]
    pub lookout: i32,
    #[serde(with = "Percent")]
    pub healing_at_dawn: i32,
    #[serde(with = "Percent")]
    pub healing_in_camp: i32,
    #[serde(with = "Percent")]
    pub healing_in_town: i32,
}

#[derive(Debug, Deserialize)]
pub struct Growth {
    #[serde(with = "Within::<1, 9>")]
    pub party: i32,
    #[serde(with = "Within::<1, 9>")]
    pub heroes: i32,
    #[serde(with = "Percent")]
    pub upkeep: i32,
    #[serde(with = "Within::<1, 9999>")]
    pub experience: i32,
    #[serde(with = "Within::<1, 100>")]
    pub per_level: i32,
    #[serde(with = "Within::<1, 20>")]
    pub hero_levels: i32,
    #[serde(with = "Within::<1, 20>")]
    pub company_levels: i32,
    #[serde(with = "Within::<0, 400>")]
    pub shrine: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Tactics {
    /// For each stance, the percentage of harm done hand to hand, and taken by the front rank.
    #[serde(with = "As::<FromInto<ByStance>>")]
    pub deals: [i32; 4],
    #[serde(with = "As::<FromInto<ByStance>>")]
    pub takes: [i32; 4],
    #[serde(with = "Within::<100, 400>")]
    pub edge: i32,
    #[serde(with = "Percent")]
    pub luck: i32,
    #[serde(with = "Within::<10, 100>")]
    pub walls: i32,
    #[serde(with = "Percent")]
    pub breaks_at: i32,
    #[serde(with = "Within::<1, 30>")]
    pub rounds: i32,
    #[serde(with = "Within::<0, 400>")]
    pub parting_blows: i32,
}

#[derive(Debug, Deserialize)]
pub struct Spoils {
    /// Of a usual site, at each danger.
    #[serde(with = "As::<[Within<1, 5000>; 5]>")]
    pub might: [i32; 5],
    #[serde(with = "As::<[Within<0, 5000>; 5]>")]
    pub gold: [i32; 5],
    #[serde(with = "As::<[Within<1, 9999>; 4]>")]
    pub item_prices: [i32; 4],
    #[serde(with = "Percent")]
    pub modified: i32,
    #[serde(with = "Within::<0, 50>")]
    pub resale: i32,
    #[serde(with = "Within::<0, 999>")]
    pub mine: i32,
    #[serde(with = "Within::<0, 400>")]
    pub bounty: i32,
    #[serde(with = "Percent")]
    pub retreat_gold: i32,
    #[serde(with = "Percent")]
    pub rout_gold: i32,
    #[serde(with = "Within::<0, 30>")]
    pub rout_days: i32,
}

#[derive(Debug, Deserialize)]
pub struct Towns {
    /// For each size of settlement.
    #[serde(with = "As::<[Within<1, 100>; 3]>")]
    pub envoy_goodwill: [i32; 3],
    #[serde(default)]
    pub hosts_stall_envoys: bool,
    #[serde(with = "Within::<0, 999>")]
    pub ally_tribute: i32,
    #[serde(with = "Within::<0, 999>")]
    pub subject_tribute: i32,
    #[serde(with = "Within::<1, 9999>")]
    pub gift_price: i32,
    #[serde(with = "Within::<1, 100>")]
    pub gift_goodwill: i32,
    #[serde(with = "Percent")]
    pub favour_goodwill: i32,
    #[serde(with = "Within::<0, 30>")]
    pub favour_reach: i32,
    #[serde(with = "Percent")]
    pub conquest_anger: i32,
    #[serde(with = "Percent")]
    pub conquest_fear: i32,
    #[serde(with = "Within::<0, 9>")]
    pub rumours: i32,
    #[serde(with = "Within::<0, 3>")]
    pub helpers: i32,
}

/// Chances are percentages for each day.
#[derive(Debug, Deserialize)]
pub struct Nature {
    #[serde(with = "Percent")]
    pub flood: i32,
    #[serde(with = "Within::<1, 30>")]
    pub flood_days: i32,
    #[serde(with = "Percent")]
    pub fire: i32,
    #[serde(with = "Percent")]
    pub fire_spread: i32,
    #[serde(with = "Within::<1, 30>")]
    pub fire_days: i32,
    #[serde(with = "Percent")]
    pub regrowth: i32,
    #[serde(with = "Within::<1, 365>")]
    pub ruin_days: i32,
    #[serde(with = "Percent")]
    pub dilemma: i32,
}

#[derive(Debug, Deserialize)]
pub struct War {
    #[serde(with = "Percent")]
    pub raid: i32,
    #[serde(with = "Within::<10, 400>")]
    pub raider_might: i32,
    #[serde(with = "Percent")]
    pub patrol: i32,
    #[serde(with = "Within::<1, 24>")]
    pub pace: i32,
    #[serde(with = "Within::<1, 24>")]
    pub host_pace: i32,
    #[serde(with = "Within::<0, 30>")]
    pub siege_days: i32,
    #[serde(with = "Within::<1, 99>")]
    pub sacks: i32,
    #[serde(default, with = "Counted::<0, 20>")]
    pub hosts: Vec<Muster>,
}

/// One host of the invasion.
#[derive(Debug, Deserialize)]
pub struct Muster {
    #[serde(with = "Within::<2, 365>")]
    pub day: i32,
    #[serde(with = "Within::<1, 5000>")]
    pub might: i32,
    #[serde(default)]
    pub seeks_home: bool,
}

#[derive(Deserialize)]
struct ByStance {
    #[serde(with = "Within::<0, 400>")]
    advance: i32,
    #[serde(with = "Within::<0, 400>")]
    charge: i32,
    #[serde(with = "Within::<0, 400>")]
    brace: i32,
    #[serde(with = "Within::<0, 400>")]
    flank: i32,
}

impl From<ByStance> for [i32; 4] {
    fn from(ByStance { advance, charge, brace, flank }: ByStance) -> Self {
        [advance, charge, brace, flank]
    }
}

impl Campaign {
    /// The middle one, which is what is played unless another is asked for.
    pub fn usual_difficulty(&self) -> Id<Difficulty> {
        Id::new(self.difficulties.len() / 2)
    }
}
