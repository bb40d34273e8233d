//! `campaign.json`: the clock, and the numbers of every rule. The file says what each one means.
//!
//! A save holds the rules that it began with, so a key that is left out means the rule as it was
//! before there was such a key.

use serde::Deserialize;

use super::war::War;
use super::{Blueprint, Loyalty, MOST, NAME, Unit, Work};
use crate::crawl::{Id, List};
use crate::files::data::limits::{As, Counted, FromInto, Percent, Same, Sorted, Within, Words};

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
    /// With none, no settlement revolts.
    pub loyalty: Option<Loyalty>,
    #[serde(default, with = "Sorted::<Same>")]
    pub works: Vec<(Work, Blueprint)>,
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
    /// The days on which guards in the wild gain a level. With none, those on which acts begin.
    #[serde(default, with = "As::<Option<Counted<0, 30, Within<2, 365>>>>")]
    guards_grow: Option<Vec<i32>>,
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
    /// The percentage of each blow that tells, once armour is taken off. Less makes longer fights.
    #[serde(default, with = "As::<Option<Within<10, 400>>>")]
    pub harm: Option<i32>,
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
    /// With none, the foe's next two orders are shown.
    pub signs: Option<Signs>,
}

/// The foe's stance is hidden, but for signs that fit two.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Signs {
    /// The chance that a foe takes the stance that its temper is drawn to.
    #[serde(with = "Within::<34, 95>")]
    pub habit: i32,
    /// The chance, for each hex that scouts add to sight, that the signs are plain.
    #[serde(with = "Percent")]
    pub scouts: i32,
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
    /// The chance that a fallen company gets up again, on the side that wins and on any other.
    #[serde(default, with = "As::<[Percent; 2]>")]
    pub rally: [i32; 2],
    /// Percentages of the experience, for a win that was certain and for one at even odds or worse.
    #[serde(default, with = "As::<Option<[Within<0, 400>; 2]>>")]
    pub glory: Option<[i32; 2]>,
}

#[derive(Debug, Deserialize)]
pub struct Towns {
    /// For each size of settlement.
    #[serde(with = "As::<[Within<1, 100>; 3]>")]
    pub envoy_goodwill: [i32; 3],
    #[serde(default)]
    pub hosts_stall_envoys: bool,
    /// How near a host must be to do so. With none, it can be anywhere.
    #[serde(default, with = "As::<Option<Within<0, 99>>>")]
    pub stall_reach: Option<i32>,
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
    pub fn days_when_guards_grow(&self) -> &[i32] {
        self.growth.guards_grow.as_deref().unwrap_or(&self.acts)
    }

    pub fn blueprint(&self, work: Work) -> Option<Blueprint> {
        self.works.iter().find(|&&(listed, _)| listed == work).map(|&(_, blueprint)| blueprint)
    }

    /// The middle one, which is what is played unless another is asked for.
    pub fn usual_difficulty(&self) -> Id<Difficulty> {
        Id::new(self.difficulties.len() / 2)
    }
}
