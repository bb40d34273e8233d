//! Moving, sailing, the weather and the shipping of goods.

use super::group;
use crate::atlantis::rules::words::{Set, words};

words!(Transport {
    Allowed = "ALLOW_TRANSPORT", SkillAffectsCost = "QM_AFFECT_COST",
    SkillAffectsDistance = "QM_AFFECT_DIST", FollowsExits = "USE_CONNECTED_DISTANCES",
});

words!(WeatherZones { Quarters = "quarters", Thirds = "thirds" });

group! {
    TravelSettings:
    /// Movement points on foot, and for swimmers.
    foot_speed: i64 = 2, 1..=32;
    /// Movement points on horseback.
    horse_speed: i64 = 4, 1..=32;
    /// Movement points in the air.
    fly_speed: i64 = 4, 1..=32;
    /// The phases of movement in a month, and so the most points that anyone has.
    movement_phases: i64 = 8, 1..=32;
    /// The most points that wind adds to a flier or a fleet. With 0, a fleet gains the spell's power.
    fleet_wind_boost: i64 = 0, 0..=32;
    /// Whether there are winters and monsoons.
    weather_exists: bool = 1;
    /// Whether winter comes to the outer quarters of the surface, or to its outer thirds.
    weather_zones: WeatherZones = "quarters";
    /// Winter and monsoon multiply the cost of moving by this.
    bad_weather_cost: i64 = 2, 1..=100;
    /// The months of winter in the north.
    northern_winter: Vec<i64> = [11, 12, 1, 2], 1..=12;
    /// The months of winter in the south.
    southern_winter: Vec<i64> = [5, 6, 7, 8], 1..=12;
    /// The months of monsoon between them.
    monsoon: Vec<i64> = [6, 7, 12, 1], 1..=12;
    /// Whether ships can be built by a lake, even where its shore does not count as coast.
    lakeside_shipyards: bool = 0;
    /// Whether a fleet is kept from crossing a land hex from one sea to another.
    prevent_sail_through: bool = 0;
    /// If so, it leaves a port by at most this many sides of water from where it came in.
    sail_through_sides: i64 = 5, 0..=5;
    /// Whether a fleet that begins the month in port can leave by any side all the same.
    allow_trivial_portage: bool = 0;
    /// Any of ALLOW_TRANSPORT, QM_AFFECT_COST, QM_AFFECT_DIST and USE_CONNECTED_DISTANCES.
    transport: Set<Transport> = [];
    /// The hexes that goods go free, to or from a quartermaster.
    local_transport: i64 = 1, 0..=1000;
    /// The hexes that goods go between two quartermasters.
    nonlocal_transport: i64 = 3, 0..=1000;
    /// The silver that this costs for each unit of weight.
    shipping_cost: i64 = 5, 0..=10_000;
    /// Whether sending goods leaves a faction's count of regions alone.
    transport_no_trade: bool = 1;
}
