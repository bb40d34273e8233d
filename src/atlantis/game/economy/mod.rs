//! What a region is worth. A steady one's figures follow from its state at any moment. One that
//! develops is appraised at the end of each month, and those figures hold through the next.

mod development;
mod markets;
mod roads;
mod settling;
mod soundness;
mod town_markets;

use serde::{Deserialize, Serialize};

use super::{Game, Stock};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{EconomySettings, ItemId};
pub use development::Development;
pub use markets::{Drift, Market, UNLIMITED};
pub use settling::{found_start_city, found_town, settle};

/// What a level of a spell on the land adds to a crop, over that crop's usual amount.
const BLESSED_CROP: i64 = 40;

/// A region's figures for this month.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Economy {
    pub people: i64,
    /// In tenths of a silver piece.
    pub wage: i64,
    pub most_wages: i64,
    pub tax: i64,
    pub entertainment: i64,
    /// Reports give its wages and entertainment. Some regions that were taken over have them,
    /// at 0, though nobody lives there.
    pub has_wages: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appraisal {
    #[serde(skip_serializing_if = "super::is_default")]
    pub economy: Economy,
    /// What the land yields above its usual amounts.
    #[serde(skip_serializing_if = "Stock::is_empty")]
    pub extra: Stock,
}

/// What has been done in a region so far this month.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    /// The part of its tax that is gone.
    pub taxed: i64,
    /// Goods manufactured and points of work built, which raise its development.
    pub work: i64,
    /// The normal goods that were taken from the land.
    pub harvest: i64,
    /// The best levels of these spells that were cast on it.
    pub earth_lore: i64,
    pub clear_skies: i64,
}

impl Activity {
    pub fn blessing(&self) -> i64 {
        self.earth_lore + self.clear_skies
    }
}

impl Game {
    pub fn economy(&self, id: RegionId) -> Economy {
        self.appraisal(id).map_or_else(|| self.reckon(id), |it| it.economy.clone())
    }

    /// What the land yields this month.
    pub fn products(&self, id: RegionId) -> impl Iterator<Item = (ItemId, i64)> {
        self[id].products.iter().map(move |(item, usual)| {
            let extra = self.appraisal(id).map(|it| it.extra.count(item));
            (item, usual + extra.unwrap_or_else(|| self.extra_yield(id, item, usual)))
        })
    }

    /// Fixes the figures of a region that develops, until it is next appraised.
    pub fn appraise(&mut self, id: RegionId) {
        if self[id].development.is_none() {
            return;
        }
        let extra = |(item, usual)| (item, self.extra_yield(id, item, usual));
        let extra = self[id].products.iter().map(extra).collect();
        let appraisal = Appraisal { economy: self.reckon(id), extra };
        if let Some(development) = &mut self[id].development {
            development.appraisal = Some(appraisal);
        }
    }

    /// Readies every region for a new month.
    pub fn open_books(&mut self) {
        let rules = self.rules.clone();
        for id in self.region_ids() {
            self[id].rank_town(&rules);
            if self.appraisal(id).is_none() {
                self.appraise(id);
            }
        }
    }

    /// Today's wage in tenths, but for any months of recovery from pillage.
    pub fn full_wage(&self, id: RegionId) -> i64 {
        let region = &self[id];
        let settings = &self.rules.settings.economy;
        let roads = Direction::ALL.iter().filter(|&&way| self.has_road(id, way)).count();
        let paved = if roads >= 2 { 10 * settings.road_wage } else { 0 };
        let grown = match &region.development {
            Some(development) => development::wage(development.level + self.advantages(id)),
            // A city's people add one to the wage.
            None => 10 * (region.people() - region.peasants) / settings.city_people,
        };
        region.wage + grown + paved
    }

    fn appraisal(&self, id: RegionId) -> Option<&Appraisal> {
        self[id].development.as_ref()?.appraisal.as_ref()
    }

    fn reckon(&self, id: RegionId) -> Economy {
        let region = &self[id];
        let settings = &self.rules.settings.economy;
        if region.race.is_none() {
            let has_wages = self.appraisal(id).is_some_and(|it| it.economy.has_wages);
            return Economy { has_wages, ..Economy::default() };
        }
        let full_wage = self.full_wage(id);
        let full_surplus = (full_wage - 10 * settings.base_wage).max(0);
        let months = settings.pillage_months;
        let wage = full_wage - full_surplus * region.pillaged.min(months) / months.max(1);
        let tax_on = |people: i64, wage: i64| {
            people * (wage - 10 * settings.base_wage).max(0) / (10 * settings.tax_fraction)
        };

        let people = region.people();
        let wages = tax_on(employers(people, settings), wage) / settings.work_fraction;
        let rural_wages = (region.peasants * wage).checked_div(10 * settings.rural_work_fraction);
        let shows = tax_on(audience(people, settings), wage + 10 * settings.entertain_wage)
            / settings.entertain_fraction;
        Economy {
            people,
            wage,
            most_wages: wages.max(rural_wages.unwrap_or(0)),
            tax: tax_on(people, wage),
            entertainment: shows + self.built_yield(id, self.rules.known.silver, shows),
            has_wages: true,
        }
    }

    fn extra_yield(&self, id: RegionId, item: ItemId, usual: i64) -> i64 {
        let is_blessed = self.rules.known.crops.contains(&item) && self[id].development.is_some();
        let blessing = if is_blessed { self[id].activity.blessing() } else { 0 };
        self.built_yield(id, item, usual) + BLESSED_CROP * blessing / usual.max(1)
    }

    /// What trade structures add. Each adds half as much as the one before.
    fn built_yield(&self, id: RegionId, item: ItemId, usual: i64) -> i64 {
        let helpers = self[id].finished().filter(|it| self.rules[it.kind].adds_to == Some(item));
        let first = usual * self.rules.settings.economy.trade_structure_percent;
        let hundredths = (0..helpers.count().min(32)).map(|nth| first >> nth);
        match self[id].development {
            Some(_) => hundredths.map(|part| part / 100).sum(),
            None => hundredths.sum::<i64>() / 100,
        }
    }
}

/// The people by whom wages are reckoned. In the country they count double or more.
fn employers(people: i64, settings: &EconomySettings) -> i64 {
    let rural = settings.rural_people;
    if people >= rural {
        return people;
    }
    let weight = 120 / (61 - 60 * people / rural);
    people + (weight * people + rural) / (weight + 1)
}

/// The people by whom entertainment is reckoned. In the country as few as half count.
fn audience(people: i64, settings: &EconomySettings) -> i64 {
    let rural = settings.rural_people;
    if people >= rural {
        return people;
    }
    people * ((300 * people / rural + 300) / 6) / 100
}
