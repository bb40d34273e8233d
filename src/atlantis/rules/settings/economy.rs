//! People, wages, taxes, markets and upkeep.

use super::{MANY, group};

group! {
    EconomySettings:
    /// Scales each terrain's population, in percent.
    population_percent: i64 = 100, 1..=10_000;
    /// A man's monthly upkeep.
    maintenance_cost: i64 = 10, 0..=10_000;
    /// A leader's monthly upkeep.
    leader_cost: i64 = 20, 0..=10_000;
    /// The upkeep that one item of food pays.
    upkeep_food_value: i64 = 10, 1..=10_000;
    /// The percent chance that an unpaid man starves.
    starve_percent: i64 = 33, 0..=100;
    /// The wage at which a region has nothing to tax.
    base_wage: i64 = 10, 0..=1000;
    /// Tax is the population times the wage above the base, over this.
    tax_fraction: i64 = 5, 1..=MANY;
    /// The tax that one man collects.
    tax_income: i64 = 50, 0..=10_000;
    /// A region pays wages up to its tax over this, or the rural cap if that is more.
    work_fraction: i64 = 3, 1..=MANY;
    /// The rural cap on wages is the country's people times the wage, over this.
    rural_work_fraction: i64 = 24, 1..=MANY;
    /// A region pays entertainers up to its tax over this.
    entertain_fraction: i64 = 17, 1..=MANY;
    /// What an entertainer earns for each level.
    entertain_income: i64 = 20, 0..=10_000;
    /// The recruits for sale are the population over this.
    recruit_fraction: i64 = 25, 1..=MANY;
    /// A recruit costs this many times the wage.
    recruit_wages: i64 = 4, 1..=10_000;
    /// The leaders for sale are the population over this.
    leader_fraction: i64 = 125, 1..=MANY;
    /// A leader costs this many times the wage.
    leader_wages: i64 = 8, 1..=10_000;
    /// The percent of its base price that an item costs to withdraw.
    withdraw_percent: i64 = 250, 1..=10_000;
    /// The percent of its base price that an item costs in a start city.
    start_city_percent: i64 = 250, 1..=10_000;
    /// The percent that a trade structure adds to a yield. Each further one adds half as much.
    trade_structure_percent: i64 = 25, 0..=1000;
    /// What roads joined on two sides add to wages.
    road_wage: i64 = 1, 0..=1000;
    /// The percent of a region's tax that pillage takes.
    pillage_percent: i64 = 200, 0..=1000;
    /// The months that a region takes to recover from pillage.
    pillage_months: i64 = 6, 1..=1000;
    /// The people in a new village.
    village_people: i64 = 1500, 1..=MANY;
    /// The people that make a village a town.
    town_people: i64 = 5000, 1..=MANY;
    /// The people that make a town a city. It can grow to twice this.
    city_people: i64 = 12000, 1..=MANY;
    /// The people that a town gains in a month when all its demand is met.
    town_growth: i64 = 300, 0..=MANY;
    /// The usual amount of each food that a village wants. Other markets are a fifth of it.
    town_demand: i64 = 100, 5..=MANY;
    /// The usual percent of its base price that a town pays or asks for an item.
    wanted_percent: i64 = 150, 1..=10_000;
    /// The usual percent of its base price that a city pays for trade goods, which others sell at 100.
    trade_wanted_percent: i64 = 300, 1..=10_000;
}
