//! One hero, company or monster, in the party or against it.

use serde::{Deserialize, Serialize};

use super::data::{Boon, Data, Item, Knack, Rank, Stats, TOP_TIER, Trait, Unit};
use super::{Id, share};
use crate::random::{Dice, Stream};

/// The most in any band that the player meets.
const LARGEST_BAND: i32 = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub unit: Id<Unit>,
    /// Heroes alone have one.
    pub name: Option<String>,
    pub level: i32,
    /// Gained since the last level.
    pub experience: i32,
    pub wounds: i32,
    pub rank: Rank,
    pub skills: Vec<Id<Boon>>,
    pub gear: Vec<Gear>,
}

/// An item as it is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gear {
    pub item: Id<Item>,
    pub modifier: Option<Id<Boon>>,
}

impl Member {
    pub fn new(data: &Data, unit: Id<Unit>) -> Self {
        Self {
            unit,
            name: None,
            level: 1,
            experience: 0,
            wounds: 0,
            rank: data.units[unit].rank,
            skills: Vec::new(),
            gear: Vec::new(),
        }
    }

    pub fn is_hero(&self) -> bool {
        self.name.is_some()
    }

    pub fn title<'a>(&'a self, data: &'a Data) -> &'a str {
        self.name.as_deref().unwrap_or(&data.units[self.unit].name)
    }

    fn boons<'a>(&'a self, data: &'a Data) -> impl Iterator<Item = &'a Boon> {
        let skills = self.skills.iter().map(|&skill| &data.skills[skill]);
        skills.chain(self.gear.iter().flat_map(|gear| gear.boons(data)))
    }

    pub fn stats(&self, data: &Data) -> Stats {
        let born = data.units[self.unit].stats;
        let growth = data.campaign.growth.per_level;
        let grown = |value| share(value, 100 + growth * (self.level - 1));
        let grown = Stats { health: grown(born.health), attack: grown(born.attack), ..born };
        let sum = self.boons(data).fold(grown, |sum, boon| sum + boon.stats);
        Stats { health: sum.health.max(1), attack: sum.attack.max(1), armour: sum.armour.max(0) }
    }

    /// Each once: a trait had twice over does no more.
    pub fn traits(&self, data: &Data) -> Vec<Id<Trait>> {
        let mut traits = Vec::new();
        let gained = self.boons(data).flat_map(|boon| &boon.traits);
        for &id in data.units[self.unit].traits.iter().chain(gained) {
            if !traits.contains(&id) {
                traits.push(id);
            }
        }
        traits
    }

    pub fn knack(&self, data: &Data, wanted: Knack) -> i32 {
        let knacks = self.traits(data).into_iter().filter_map(|id| data.traits[id].knack);
        knacks.filter(|&(knack, _)| knack == wanted).map(|(_, amount)| amount).sum()
    }

    pub fn health(&self, data: &Data) -> i32 {
        (self.stats(data).health - self.wounds).max(1)
    }

    /// Heals a percentage of full health, or wounds if it is negative. It never kills.
    pub fn heal(&mut self, data: &Data, percent: i32) {
        let full = self.stats(data).health;
        self.wounds = (self.wounds - share(full, percent)).clamp(0, full - 1);
    }

    /// A rough measure of its worth in a fight when unhurt, which adds up over a band.
    pub fn might(&self, data: &Data) -> i32 {
        let Stats { health, attack, armour } = self.stats(data);
        let staying_power = i64::from(share(health, 100 + 12 * armour));
        let raw = (staying_power * i64::from(attack)).isqrt() as i32;
        share(raw, 100 + 6 * self.traits(data).len() as i32)
    }
}

pub fn might(band: &[Member], data: &Data) -> i32 {
    band.iter().map(|member| member.might(data)).sum()
}

/// A band from `roster` of about the `wanted` might, and never empty. It is mixed, with at most one
/// of each champion. What numbers cannot make up, levels do.
pub fn muster(data: &Data, roster: &[Id<Unit>], wanted: i32, random: &mut Stream) -> Vec<Member> {
    const TOP_LEVEL: i32 = 40;
    let recruits = roster.iter().map(|&unit| Member::new(data, unit));
    let recruits: Vec<_> = recruits.map(|member| (member.might(data), member)).collect();
    let mut band = Vec::<Member>::new();
    let mut left = wanted;
    for places in (1..=(2 + wanted / 36).min(LARGEST_BAND)).rev() {
        let fair = left / places;
        let has_room = |(_, recruit): &&(i32, Member)| {
            let most = if data.units[recruit.unit].tier == TOP_TIER { 1 } else { 3 };
            band.iter().filter(|it| it.unit == recruit.unit).count() < most
        };
        let open = recruits.iter().filter(has_room);
        let fitting =
            open.clone().filter(|(might, _)| (fair * 2 / 3..=left.min(fair * 2)).contains(might));
        let nearest = || open.min_by_key(|(might, _)| (might - fair).abs());
        if let Some((might, member)) = random.any_of(fitting).or_else(nearest)
            && (band.is_empty() || *might <= left + left / 3)
        {
            band.push(member.clone());
            left -= might;
        }
    }
    for turn in 0..band.len() * (TOP_LEVEL - 1) as usize {
        if might(&band, data) >= wanted - wanted / 20 {
            break;
        }
        let next = turn % band.len();
        band[next].level += 1;
    }
    band.sort_by_key(|member| (member.rank == Rank::Back, -member.might(data)));
    band
}

impl Gear {
    /// Any item of `tier`, or else of the nearest tier. Relics are only found in their vaults.
    pub fn draw(data: &Data, tier: i32, random: &mut Stream) -> Option<Self> {
        let common =
            data.items.ids().filter(|&id| data.sites.iter().all(|site| site.relic != Some(id)));
        let gap = |id| (data.items[id].tier - tier).abs();
        let least = common.clone().map(gap).min()?;
        let item = random.any_of(common.filter(|&id| gap(id) == least))?;
        let is_modified = random.percent_i32(data.campaign.spoils.modified);
        Some(Self { item, modifier: random.any_of(data.modifiers.ids()).filter(|_| is_modified) })
    }

    pub fn boons(self, data: &Data) -> impl Iterator<Item = &Boon> {
        self.modifier.map(|id| &data.modifiers[id]).into_iter().chain([&data.items[self.item].boon])
    }

    pub fn traits(self, data: &Data) -> impl Iterator<Item = Id<Trait>> {
        self.boons(data).flat_map(|boon| boon.traits.iter().copied())
    }

    pub fn name(self, data: &Data) -> String {
        self.boons(data).map(|boon| boon.name.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn worth(self, data: &Data) -> i32 {
        let plain = data.campaign.spoils.item_prices[data.items[self.item].tier as usize - 1];
        if self.modifier.is_some() { plain * 3 / 2 } else { plain }
    }
}
