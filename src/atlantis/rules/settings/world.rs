//! How a new world is made, and how a faction comes into it.

use super::{MANY, Rows, group};
use crate::atlantis::rules::words::{Set, words};

words!(LakeWages {
    None = "none", All = "all", Towns = "towns", NonPlains = "non-plains", Desert = "desert",
});

words!(
    /// The flags that a first unit can have, by the orders that set them.
    StartFlag {
        Avoid = "AVOID", Behind = "BEHIND", Hold = "HOLD", NoAid = "NOAID", Share = "SHARE",
        NoCross = "NOCROSS",
    }
);

group! {
    WorldSettings:
    /// The name of the world, its Nexus and its ocean.
    world_name: String = "Eventide";
    /// The share of the surface that is water.
    ocean_percent: i64 = 60, 10..=90;
    /// Levels at half the width and height. With more than one, the top one is full size.
    underworld_levels: i64 = 0, 0..=8;
    /// Levels at a quarter of the width and height. With more than one, the top one is half size.
    underdeep_levels: i64 = 0, 0..=8;
    /// Whether there is an abyss, which holds the Black Keep.
    abyss_level: bool = 0;
    /// How much land is raised at a time. Lower gives more and smaller continents.
    continent_size: i64 = 16, 1..=1000;
    /// The percent chance that new land is a chain of islands.
    archipelago: i64 = 16, 0..=100;
    /// Inland seas less than this many hexes across are filled.
    sea_limit: i64 = 6, 0..=MANY;
    /// The percent chance that a strand of land one hex wide is cut.
    sever_land_bridges: i64 = 30, 0..=100;
    /// The size of patches of terrain: 1 is every hex, 4 one in 10, 8 one in 18. 0 is one in each 4x4.
    terrain_granularity: i64 = 4, 0..=100;
    /// The percent chance that a filled sea hex is a lake. Other land has a tenth of it, plus 1.
    lakes: i64 = 1, 0..=100;
    /// Whether land by a lake has coastal races and can build ships.
    lakeside_is_coastal: bool = 0;
    /// Where wages rise by one beside a lake: none, all, towns, non-plains or desert.
    lake_wage_effect: LakeWages = "none";
    /// The chance, in tenths of a percent, that a hex draws its own terrain.
    odd_terrain: i64 = 0, 0..=1000;
    /// Scales the number of towns, in percent.
    town_probability: i64 = 100, 0..=10_000;
    /// Scales the share of new towns that are larger than villages, in percent.
    town_development: i64 = 100, 0..=1000;
    /// At 0 towns follow the terrain's economy. At 100 they are as likely on any terrain.
    town_spread: i64 = 0, 0..=100;
    /// The percent chance that a town next to another is dropped.
    towns_not_adjacent: i64 = 0, 0..=100;
    /// Makes towns fewer and smaller within 9 of the top or bottom edge.
    less_arctic_towns: i64 = 0, 0..=100;
    /// At 0 each hex draws its race. Above it races spread from anchors, further apart as it rises.
    grow_races: i64 = 0, 0..=100;
    /// Whether terrain comes from fields of elevation, humidity, temperature and vegetation.
    fractal_terrain: bool = 0;
    /// Whether the coast comes from the elevation too.
    fractal_coast: bool = 0;
    /// Whether the land lies in a ring round an inner sea. Its coast comes from the elevation.
    ring_world: bool = 0;
    /// Which of the climates of worlds.json gives the terrains, or "usual".
    climate: String = "usual";
    /// The percent of land that has a gate.
    gate_percent: i64 = 5, 0..=100;
    /// Whether gates have numbers scattered over a wide range, which cannot be guessed.
    disperse_gate_numbers: bool = 0;
    /// The land hexes that one player needs.
    hexes_per_player: i64 = 50, 1..=MANY;
    /// Whether the Nexus of a new world leads to six start cities. If not, it has gateways.
    start_cities_exist: bool = 1;
    /// The terrains to which the Nexus then has a gateway.
    gateway_terrains: Rows = ["plain", "forest", "mountain", "swamp", "jungle", "desert", "tundra"];
    /// A gateway leads to where the land within three hexes yields all of these.
    gateway_materials: Rows = ["WOOD", "IRON", "STON"];
    /// That land also yields one of these foods.
    gateway_food: Rows = ["GRAI", "LIVE"];
    /// That land also yields one of these mounts.
    gateway_mounts: Rows = "HORS";
    /// The men and goods of a faction's first unit, each with its amount.
    start_items: Rows = "LEAD", 1..=10_000;
    /// The skills of that unit, each with its level.
    start_skills: Rows = ["PATT", "SPIR", "GATE"], 1..=20;
    /// The flags of that unit.
    start_flags: Set<StartFlag> = "NOCROSS";
    /// From this turn on, a first unit has LATE_START_SKILLS too. 0 is never.
    late_start_turn: i64 = 0, 0..=MANY;
    /// Each with its level.
    late_start_skills: Rows = [], 1..=20;
}
