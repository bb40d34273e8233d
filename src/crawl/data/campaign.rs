//! `campaign.json`: the clock, and the numbers of every rule. The file says what each one means.

use super::{Known, NAME, Role, SiteType, Stance, Unit, list};
use crate::crawl::{Id, List};
use crate::files::Record;

#[derive(Debug)]
pub struct Campaign {
    pub world_size: i32,
    pub days: i32,
    pub hours_a_day: i32,
    /// The first days of the second act and the third.
    pub acts: [i32; 2],
    pub union_share: i32,
    pub union_needs_a_victory: bool,
    pub relics: i32,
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

#[derive(Debug)]
pub struct Difficulty {
    pub name: String,
    /// Percentages of every foe's might, of all gold found, and of the goodwill that envoys win.
    pub foes: i32,
    pub gold: i32,
    pub envoys: i32,
}

#[derive(Debug)]
pub struct Start {
    pub gold: i32,
    pub captains: Vec<Id<Unit>>,
    pub companies: Vec<Id<Unit>>,
    pub envoy: Id<Unit>,
}

#[derive(Debug)]
pub struct March {
    pub road: i32,
    pub ford: i32,
    pub launch: i32,
    pub flood: i32,
    pub fire: i32,
    pub fight: i32,
    pub sight: i32,
    pub lookout: i32,
    pub healing_at_dawn: i32,
    pub healing_in_camp: i32,
    pub healing_in_town: i32,
}

#[derive(Debug)]
pub struct Growth {
    pub party: i32,
    pub heroes: i32,
    pub upkeep: i32,
    pub experience: i32,
    pub per_level: i32,
    pub hero_levels: i32,
    pub company_levels: i32,
    pub shrine: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Tactics {
    /// For each [`Stance`], the percentage of harm done hand to hand, and taken by the front rank.
    pub deals: [i32; 4],
    pub takes: [i32; 4],
    pub edge: i32,
    pub luck: i32,
    pub walls: i32,
    pub breaks_at: i32,
    pub rounds: i32,
    pub parting_blows: i32,
}

#[derive(Debug)]
pub struct Spoils {
    /// Of a usual site, at each danger.
    pub might: [i32; 5],
    pub gold: [i32; 5],
    pub item_prices: [i32; 4],
    pub modified: i32,
    pub resale: i32,
    pub mine: i32,
    pub bounty: i32,
    pub retreat_gold: i32,
    pub rout_gold: i32,
    pub rout_days: i32,
}

#[derive(Debug)]
pub struct Towns {
    /// For each size of settlement.
    pub envoy_goodwill: [i32; 3],
    pub hosts_stall_envoys: bool,
    pub ally_tribute: i32,
    pub subject_tribute: i32,
    pub gift_price: i32,
    pub gift_goodwill: i32,
    pub favour_goodwill: i32,
    pub favour_reach: i32,
    pub conquest_anger: i32,
    pub conquest_fear: i32,
    pub rumours: i32,
    pub helpers: i32,
}

/// Chances are percentages for each day.
#[derive(Debug)]
pub struct Nature {
    pub flood: i32,
    pub flood_days: i32,
    pub fire: i32,
    pub fire_spread: i32,
    pub fire_days: i32,
    pub regrowth: i32,
    pub ruin_days: i32,
    pub dilemma: i32,
}

#[derive(Debug)]
pub struct War {
    pub raid: i32,
    pub raider_might: i32,
    pub patrol: i32,
    pub pace: i32,
    pub host_pace: i32,
    pub siege_days: i32,
    pub sacks: i32,
    pub hosts: Vec<Muster>,
}

/// One host of the invasion.
#[derive(Debug)]
pub struct Muster {
    pub day: i32,
    pub might: i32,
    pub seeks_home: bool,
}

impl Campaign {
    pub(super) fn read(
        file: &Record<'_>,
        known: &Known<'_>,
        units: &List<Unit>,
        sites: &List<SiteType>,
    ) -> Self {
        let relics = file.number("relics", 1..=12);
        let vaults = sites.such_that(|site| site.role == Role::Vault).count() as i32;
        file.require(
            relics <= vaults || vaults == 0,
            "relics",
            format!("sites.json has vaults for only {vaults} relics"),
        );
        Self {
            world_size: file.number("world_size", 24..=72),
            days: file.number("days", 3..=365),
            hours_a_day: file.number("hours_a_day", 4..=24),
            acts: file.band("acts", 2..=365).into_inner().into(),
            union_share: file.number("union_share", 1..=100),
            union_needs_a_victory: file.switch("union_needs_a_victory"),
            relics,
            difficulties: list(file, "difficulties", |it| Difficulty {
                name: it.words("name", NAME),
                foes: it.number("foes", 10..=400),
                gold: it.number("gold", 10..=400),
                envoys: it.number("envoys", 10..=400),
            }),
            start: file.record("start", |it| Start::read(it, known, units)),
            march: file.record("march", March::read),
            growth: file.record("growth", Growth::read),
            tactics: file.record("tactics", Tactics::read),
            spoils: file.record("spoils", Spoils::read),
            towns: file.record("towns", Towns::read),
            nature: file.record("nature", Nature::read),
            war: file.record("war", War::read),
        }
    }

    /// The middle one, which is what is played unless another is asked for.
    pub fn usual_difficulty(&self) -> Id<Difficulty> {
        Id::new(self.difficulties.len() / 2)
    }
}

impl Start {
    fn read(it: &Record<'_>, known: &Known<'_>, units: &List<Unit>) -> Self {
        let captains = it.choices("captains", 1..=8, "unit", &known.units);
        let is_hero = |id: &Id<Unit>| units.get(id.index()).is_none_or(|unit| unit.is_hero);
        it.require(captains.iter().all(is_hero), "captains", "every captain must be a hero");
        Self {
            gold: it.number("gold", 0..=99_999),
            captains,
            companies: it.choices("companies", 0..=6, "unit", &known.units),
            envoy: it.choice("envoy", "unit", &known.units),
        }
    }
}

impl March {
    fn read(it: &Record<'_>) -> Self {
        Self {
            road: it.number("road", 1..=24),
            ford: it.number("ford", 0..=24),
            launch: it.number("launch", 0..=24),
            flood: it.number("flood", 0..=24),
            fire: it.number("fire", 0..=24),
            fight: it.number("fight", 1..=24),
            sight: it.number("sight", 1..=9),
            lookout: it.number("lookout", 1..=20),
            healing_at_dawn: it.number("healing_at_dawn", 0..=100),
            healing_in_camp: it.number("healing_in_camp", 0..=100),
            healing_in_town: it.number("healing_in_town", 0..=100),
        }
    }
}

impl Growth {
    fn read(it: &Record<'_>) -> Self {
        Self {
            party: it.number("party", 1..=9),
            heroes: it.number("heroes", 1..=9),
            upkeep: it.number("upkeep", 0..=100),
            experience: it.number("experience", 1..=9999),
            per_level: it.number("per_level", 1..=100),
            hero_levels: it.number("hero_levels", 1..=20),
            company_levels: it.number("company_levels", 1..=20),
            shrine: it.number("shrine", 0..=400),
        }
    }
}

impl Tactics {
    fn read(it: &Record<'_>) -> Self {
        let by_stance = |it: &Record<'_>| Stance::NAMED.map(|(name, _)| it.number(name, 0..=400));
        Self {
            deals: it.record("deals", by_stance),
            takes: it.record("takes", by_stance),
            edge: it.number("edge", 100..=400),
            luck: it.number("luck", 0..=100),
            walls: it.number("walls", 10..=100),
            breaks_at: it.number("breaks_at", 0..=100),
            rounds: it.number("rounds", 1..=30),
            parting_blows: it.number("parting_blows", 0..=400),
        }
    }
}

impl Spoils {
    fn read(it: &Record<'_>) -> Self {
        Self {
            might: it.numbers("might", 1..=5000),
            gold: it.numbers("gold", 0..=5000),
            item_prices: it.numbers("item_prices", 1..=9999),
            modified: it.number("modified", 0..=100),
            resale: it.number("resale", 0..=50),
            mine: it.number("mine", 0..=999),
            bounty: it.number("bounty", 0..=400),
            retreat_gold: it.number("retreat_gold", 0..=100),
            rout_gold: it.number("rout_gold", 0..=100),
            rout_days: it.number("rout_days", 0..=30),
        }
    }
}

impl Towns {
    fn read(it: &Record<'_>) -> Self {
        Self {
            envoy_goodwill: it.numbers("envoy_goodwill", 1..=100),
            hosts_stall_envoys: it.switch("hosts_stall_envoys"),
            ally_tribute: it.number("ally_tribute", 0..=999),
            subject_tribute: it.number("subject_tribute", 0..=999),
            gift_price: it.number("gift_price", 1..=9999),
            gift_goodwill: it.number("gift_goodwill", 1..=100),
            favour_goodwill: it.number("favour_goodwill", 0..=100),
            favour_reach: it.number("favour_reach", 0..=30),
            conquest_anger: it.number("conquest_anger", 0..=100),
            conquest_fear: it.number("conquest_fear", 0..=100),
            rumours: it.number("rumours", 0..=9),
            helpers: it.number("helpers", 0..=3),
        }
    }
}

impl Nature {
    fn read(it: &Record<'_>) -> Self {
        Self {
            flood: it.number("flood", 0..=100),
            flood_days: it.number("flood_days", 1..=30),
            fire: it.number("fire", 0..=100),
            fire_spread: it.number("fire_spread", 0..=100),
            fire_days: it.number("fire_days", 1..=30),
            regrowth: it.number("regrowth", 0..=100),
            ruin_days: it.number("ruin_days", 1..=365),
            dilemma: it.number("dilemma", 0..=100),
        }
    }
}

impl War {
    fn read(it: &Record<'_>) -> Self {
        Self {
            raid: it.number("raid", 0..=100),
            raider_might: it.number("raider_might", 10..=400),
            patrol: it.number("patrol", 0..=100),
            pace: it.number("pace", 1..=24),
            host_pace: it.number("host_pace", 1..=24),
            siege_days: it.number("siege_days", 0..=30),
            sacks: it.number("sacks", 1..=99),
            hosts: it.records("hosts", 0..=20, |host| Muster {
                day: host.number("day", 2..=365),
                might: host.number("might", 1..=5000),
                seeks_home: host.switch("seeks_home"),
            }),
        }
    }
}
