//! Putting up a building or a ship: where its material comes from, and who does the work.

use super::band::{Construction, Task};
use super::camp::Camp;
use super::crews::{self, Job, Unpaid};
use super::graph::SiteId;
use super::market;
use super::state::FactionState;
use crate::atlantis::rules::{ItemId, SkillId};

/// The months that a crew is hired to take over a project, if the material comes so fast.
const MONTHS: i64 = 3;
/// The least and the most work that it is hired to do in a month.
const LEAST_WORK: i64 = 5;
const MOST_WORK: i64 = 30;
/// Material is bought only at up to this many times its base price.
const DEAREST: i64 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Project {
    pub work: Construction,
    pub skill: (SkillId, i64),
    pub material: ItemId,
    /// The work that is left, which takes as much material.
    pub needs: i64,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// There is enough in the camp.
    Stock,
    /// So many are to be had each month.
    Land(i64),
    Market(i64),
    /// It is withdrawn, for unclaimed silver.
    Treasury,
    /// Carters bring it from another camp.
    Quarry(SiteId),
}

impl Source {
    /// The best way for a camp to come by so much of a material, without help from another.
    pub fn find(state: &FactionState, camp: &Camp, material: ItemId, needs: i64) -> Option<Self> {
        let rules = state.rules;
        let lack = needs - camp.stock(material);
        let is_fair = |it: &market::Supply| it.price <= DEAREST * rules[material].price;
        let is_covered = |price: i64| 2 * price * lack <= state.unclaimed;
        let stock = (lack <= 0).then_some(Self::Stock);
        stock
            .or_else(|| harvest(camp, material).map(Self::Land))
            .or_else(|| {
                market::supply_of(camp, material).filter(is_fair).map(|it| Self::Market(it.amount))
            })
            .or_else(|| {
                rules.withdrawal_price(material).is_some_and(is_covered).then_some(Self::Treasury)
            })
    }

    /// How long so much would take to come.
    pub fn months(self, needs: i64) -> i64 {
        match self {
            Self::Stock | Self::Treasury => 0,
            Self::Land(amount) | Self::Market(amount) => needs / amount.clamp(1, MOST_WORK),
            Self::Quarry(_) => needs / LEAST_WORK,
        }
    }
}

/// What the land yields of a material each month, if the camp can find men to take it.
pub fn harvest(camp: &Camp, material: ItemId) -> Option<i64> {
    let (_, amount) = camp.yields().find(|it| it.0 == material)?;
    Job::making(camp, material, amount).map(|_| amount)
}

/// A camp that cannot pay for its project saves for it.
pub fn work(state: &mut FactionState, camps: &mut [Camp]) {
    for camp in camps {
        let Some(project) = camp.project else { continue };
        let pace = (project.needs / MONTHS).clamp(LEAST_WORK, MOST_WORK);
        camp.kept.add(project.material, project.needs);
        let supplied = supply(state, camp, project, pace);
        let built = supplied.and_then(|()| build(state, camp, project, pace));
        camp.is_saving |= built.is_err();
    }
}

fn supply(
    state: &mut FactionState,
    camp: &mut Camp,
    Project { material, needs, source, .. }: Project,
    pace: i64,
) -> Result<(), Unpaid> {
    let rules = state.rules;
    let lack = needs - camp.stock(material);
    match (source, camp.keeper()) {
        (Source::Land(amount), _) => return gather(state, camp, material, amount.min(2 * pace)),
        (Source::Market(_), Some(buyer)) => {
            let goods = market::supply_of(camp, material).ok_or(Unpaid)?;
            let count = lack.min(goods.amount).min(state.funds(camp) / goods.price);
            if count <= 0 || !state.is_safe(camp) {
                return Err(Unpaid);
            }
            market::buy_goods(state, camp, buyer, goods, count);
        }
        (Source::Treasury, Some(buyer)) => {
            let price = lack * rules.withdrawal_price(material).ok_or(Unpaid)?;
            if price > state.unclaimed || lack <= 0 {
                return Err(Unpaid);
            }
            state.unclaimed -= price;
            state.withdrawn += price;
            camp.bands[buyer].lines.push(format!("WITHDRAW {lack} {}", rules[material].abbr));
        }
        _ => {}
    }
    Ok(())
}

/// Has so much of what the land yields taken each month, and kept.
pub fn gather(
    state: &mut FactionState,
    camp: &mut Camp,
    item: ItemId,
    amount: i64,
) -> Result<(), Unpaid> {
    camp.kept.add(item, amount);
    let is_in_hand = camp.bands.iter().any(|band| band.task == Task::Produce(item));
    let job = Job::making(camp, item, amount).filter(|_| !is_in_hand);
    job.map_or(Ok(()), |job| crews::employ(state, camp, &job))
}

fn build(
    state: &mut FactionState,
    camp: &mut Camp,
    project: Project,
    pace: i64,
) -> Result<(), Unpaid> {
    let (skill, level) = project.skill;
    let stock = camp.stock(project.material);
    let is_far_off = matches!(project.source, Source::Quarry(_)) && stock == 0;
    if is_far_off && !crews::has_crew(camp, project.skill) {
        return Ok(());
    }
    let task = Task::Build(project.work);
    crews::employ(state, camp, &Job { task, skill, level, work: pace, is_ready: stock > 0 })
}
