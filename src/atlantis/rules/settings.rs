//! The settings: each one's name, range and meaning, written once.

use std::ops::RangeInclusive;

use toml::Value;

use crate::atlantis::rules::words::{NAME_LIMIT, Set, Word, legal, words};
use crate::files::suggestion;

words!(LakeWages {
    None = "none", All = "all", Towns = "towns", NonPlains = "non-plains", Desert = "desert",
});

words!(Transport {
    Allowed = "ALLOW_TRANSPORT", SkillAffectsCost = "QM_AFFECT_COST",
    SkillAffectsDistance = "QM_AFFECT_DIST",
});

/// The numbers from which each faction draws its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

/// One setting, as the rule book lists it.
pub struct Listing {
    pub name: String,
    pub value: String,
    pub meaning: &'static str,
}

macro_rules! settings {
    ($(#[doc = $meaning:literal] $name:ident: $kind:ty $(= $range:expr)?,)+) => {
        #[derive(Clone, Debug, Default)]
        pub struct Settings { $(#[doc = $meaning] pub $name: $kind),+ }

        impl Settings {
            /// `None` if there is no such setting.
            pub(super) fn set(&mut self, name: &str, value: &Value) -> Option<Result<(), String>> {
                match name.to_lowercase().as_str() {
                    $(stringify!($name) => {
                        let range = None $(.or(Some($range)))?;
                        Some(Setting::read(value, range.unwrap_or(0..=1)).map(|new| self.$name = new))
                    })+
                    _ => None,
                }
            }

            pub fn list(&self) -> Vec<Listing> {
                vec![$(Listing {
                    name: stringify!($name).to_uppercase(),
                    value: self.$name.show(),
                    meaning: $meaning.trim(),
                }),+]
            }
        }
    };
}

const MANY: i64 = 1_000_000;

settings! {
    /// The name of the world, its Nexus and its ocean.
    world_name: String,
    /// The share of the surface that is water.
    ocean_percent: i64 = 10..=90,
    /// Levels at half the width and height. With more than one, the top one is full size.
    underworld_levels: i64 = 0..=8,
    /// Levels at a quarter of the width and height. With more than one, the top one is half size.
    underdeep_levels: i64 = 0..=8,
    /// Whether there is an abyss, which holds the Black Keep.
    abyss_level: bool,
    /// How much land is raised at a time. Lower gives more and smaller continents.
    continent_size: i64 = 1..=1000,
    /// The percent chance that new land is a chain of islands.
    archipelago: i64 = 0..=100,
    /// Inland seas less than this many hexes across are filled.
    sea_limit: i64 = 0..=MANY,
    /// The percent chance that a strand of land one hex wide is cut.
    sever_land_bridges: i64 = 0..=100,
    /// The size of patches of terrain: 1 is every hex, 4 one in 10, 8 one in 18. 0 is one in each 4x4.
    terrain_granularity: i64 = 0..=100,
    /// The percent chance that a filled sea hex is a lake. Other land has a tenth of it, plus 1.
    lakes: i64 = 0..=100,
    /// Whether land by a lake has coastal races and can build ships.
    lakeside_is_coastal: bool,
    /// Where wages rise by one beside a lake: none, all, towns, non-plains or desert.
    lake_wage_effect: LakeWages,
    /// The chance, in tenths of a percent, that a hex draws its own terrain.
    odd_terrain: i64 = 0..=1000,
    /// Scales the number of towns, in percent.
    town_probability: i64 = 0..=10_000,
    /// At 0 towns follow the terrain's economy. At 100 they are as likely on any terrain.
    town_spread: i64 = 0..=100,
    /// The percent chance that a town next to another is dropped.
    towns_not_adjacent: i64 = 0..=100,
    /// Makes towns fewer and smaller within 9 of the top or bottom edge.
    less_arctic_towns: i64 = 0..=100,
    /// At 0 each hex draws its race. Above it races spread from anchors, further apart as it rises.
    grow_races: i64 = 0..=100,
    /// Whether terrain comes from fields of elevation, humidity, temperature and vegetation.
    fractal_terrain: bool,
    /// Whether the coast comes from the elevation too.
    fractal_coast: bool,
    /// The percent of land that has a gate.
    gate_percent: i64 = 0..=100,
    /// The land hexes that one player needs.
    hexes_per_player: i64 = 1..=MANY,
    /// Scales each terrain's population, in percent.
    population_percent: i64 = 1..=10_000,
    /// Whether report.1 shows every region and unit.
    gm_report: bool,
    /// The points that a faction splits among War, Trade and Magic.
    faction_points: i64 = 3..=100,
    /// The regions that a faction may tax, by War points from 0.
    tax_regions: Vec<i64> = 0..=MANY,
    /// The regions where a faction may produce or build, by Trade points from 0.
    trade_regions: Vec<i64> = 0..=MANY,
    /// The mages that a faction may have, by Magic points from 0.
    mages: Vec<i64> = 0..=MANY,
    /// The quartermasters that a faction may have, by Trade points from 0.
    quartermasters: Vec<i64> = 0..=MANY,
    /// A new faction's unclaimed silver.
    start_money: i64 = 0..=1000 * MANY,
    /// What is added to that for each turn of the game so far.
    start_money_per_turn: i64 = 0..=MANY,
    /// A faction ends after this many turns without orders. 0 is never.
    max_inactive_turns: i64 = 0..=MANY,
    /// A faction that came of a restart must wait this many turns to restart again.
    restart_turns: i64 = 0..=MANY,
    /// A faction wins by guarding this percent of the towns, start cities aside. 0 is never.
    victory_towns: i64 = 0..=100,
    /// After this many turns, the faction that guards most towns wins. 0 is never.
    victory_turns: i64 = 0..=MANY,
    /// Movement points on foot, and for swimmers.
    foot_speed: i64 = 1..=32,
    /// Movement points on horseback.
    horse_speed: i64 = 1..=32,
    /// Movement points in the air.
    fly_speed: i64 = 1..=32,
    /// The phases of movement in a month, and so the most points that anyone has.
    movement_phases: i64 = 1..=32,
    /// Winter and monsoon multiply the cost of moving by this.
    bad_weather_cost: i64 = 1..=100,
    /// The months of winter in the northern quarter of the surface.
    northern_winter: Vec<i64> = 1..=12,
    /// The months of winter in the southern quarter.
    southern_winter: Vec<i64> = 1..=12,
    /// The months of monsoon between them.
    monsoon: Vec<i64> = 1..=12,
    /// Whether a fleet is kept from crossing a land hex from one sea to another.
    prevent_sail_through: bool,
    /// The days of study that each level needs.
    skill_days: Vec<i64> = 1..=MANY,
    /// The days that a month's study gives.
    study_days: i64 = 1..=MANY,
    /// The students whose progress one teacher doubles.
    students_per_teacher: i64 = 1..=MANY,
    /// Beyond this level, a mage studies at half speed outside a building that gives protection.
    outdoor_magic_level: i64 = 0..=100,
    /// A man's monthly upkeep.
    maintenance_cost: i64 = 0..=10_000,
    /// A leader's monthly upkeep.
    leader_cost: i64 = 0..=10_000,
    /// The upkeep that one item of food pays.
    upkeep_food_value: i64 = 1..=10_000,
    /// The percent chance that an unpaid man starves.
    starve_percent: i64 = 0..=100,
    /// The wage at which a region has nothing to tax.
    base_wage: i64 = 0..=1000,
    /// Tax is the population times the wage above the base, over this.
    tax_fraction: i64 = 1..=MANY,
    /// The tax that one man collects.
    tax_income: i64 = 0..=10_000,
    /// A region pays wages up to its tax over this, or the rural cap if that is more.
    work_fraction: i64 = 1..=MANY,
    /// The rural cap on wages is the country's people times the wage, over this.
    rural_work_fraction: i64 = 1..=MANY,
    /// A region pays entertainers up to its tax over this.
    entertain_fraction: i64 = 1..=MANY,
    /// What an entertainer earns for each level.
    entertain_income: i64 = 0..=10_000,
    /// The recruits for sale are the population over this.
    recruit_fraction: i64 = 1..=MANY,
    /// A recruit costs this many times the wage.
    recruit_wages: i64 = 1..=10_000,
    /// The leaders for sale are the population over this.
    leader_fraction: i64 = 1..=MANY,
    /// A leader costs this many times the wage.
    leader_wages: i64 = 1..=10_000,
    /// The percent of its base price that an item costs to withdraw.
    withdraw_percent: i64 = 1..=10_000,
    /// The percent of its base price that an item costs in a start city.
    start_city_percent: i64 = 1..=10_000,
    /// The percent that a trade structure adds to a yield. Each further one adds half as much.
    trade_structure_percent: i64 = 0..=1000,
    /// What roads joined on two sides add to wages.
    road_wage: i64 = 0..=1000,
    /// The percent of a region's tax that pillage takes.
    pillage_percent: i64 = 0..=1000,
    /// The months that a region takes to recover from pillage.
    pillage_months: i64 = 1..=1000,
    /// The most silver that a thief takes.
    steal_limit: i64 = 0..=MANY,
    /// The people in a new village.
    village_people: i64 = 1..=MANY,
    /// The people that make a village a town.
    town_people: i64 = 1..=MANY,
    /// The people that make a town a city. It can grow to twice this.
    city_people: i64 = 1..=MANY,
    /// The people that a town gains in a month when all its demand is met.
    town_growth: i64 = 0..=MANY,
    /// The usual amount of each food that a village wants. Other markets are a fifth of it.
    town_demand: i64 = 5..=MANY,
    /// The usual percent of its base price that a town pays or asks for an item.
    wanted_percent: i64 = 1..=10_000,
    /// The usual percent of its base price that a city pays for trade goods, which others sell at 100.
    trade_wanted_percent: i64 = 1..=10_000,
    /// The guards of a village. A town has twice as many, and a city three times.
    city_guard: i64 = 0..=100_000,
    /// The guards of a start city.
    start_city_guard: i64 = 0..=100_000,
    /// The percent of a town's guards that grow back each month.
    guard_regen: i64 = 0..=100,
    /// The silver that each guard carries.
    guard_money: i64 = 0..=10_000,
    /// Any of ALLOW_TRANSPORT, QM_AFFECT_COST and QM_AFFECT_DIST.
    transport: Set<Transport>,
    /// The hexes that goods go free, to or from a quartermaster.
    local_transport: i64 = 0..=1000,
    /// The hexes that goods go between two quartermasters.
    nonlocal_transport: i64 = 0..=1000,
    /// The silver that this costs for each unit of weight.
    shipping_cost: i64 = 0..=10_000,
    /// The percent of blows that find an opening.
    opening_percent: i64 = 1..=100,
    /// The percent of losses that routs a side.
    rout_percent: i64 = 1..=100,
    /// A battle is a draw after this many rounds.
    max_rounds: i64 = 1..=1000,
    /// The most riding that counts in a chase on horseback.
    mounted_riding: i64 = 0..=100,
    /// The most riding that counts in a chase in the air.
    flying_riding: i64 = 0..=100,
    /// Men in the open defend against spells at minus this.
    open_spell_penalty: i64 = 0..=20,
    /// Fear and storms take this from attack and from melee defence.
    affliction_penalty: i64 = 0..=20,
    /// The casualties that a healer tries for each level.
    heals_per_level: i64 = 0..=1000,
    /// The percent of those who are saved. A mage adds 10 for each level past the first.
    heal_percent: i64 = 0..=100,
    /// The percent of the losing dead's goods that become spoils.
    spoils_percent: i64 = 0..=100,
    /// Winners who lost this percent stop for the month.
    winner_halt_percent: i64 = 0..=100,
    /// Scales the number of wandering monsters, in percent.
    wmon_frequency: i64 = 0..=10_000,
    /// The percent chance that a wandering monster moves in a month.
    wmon_move_percent: i64 = 0..=100,
    /// The percent chance each month that an empty, unguarded lair refills.
    lair_frequency: i64 = 0..=100,
    /// The most soldiers that a computer faction hires in a month.
    computer_recruits: Span = 1..=MANY,
    /// A computer faction fights only if it would beat this percent of the enemy that it expects.
    computer_caution: Span = 50..=1000,
    /// A computer faction starts no fight with another player before this turn.
    computer_patience: Span = 0..=MANY,
    /// What another player's land is worth to a computer faction, in percent of the same land unclaimed.
    computer_envy: Span = 0..=1000,
    /// The months of wages that a computer faction keeps in hand.
    computer_thrift: Span = 2..=100,
    /// The percent of a computer faction's income that may go on upkeep.
    computer_militarism: Span = 1..=100,
    /// The scouts that a computer faction keeps.
    computer_scouts: Span = 0..=20,
    /// The percent of its points that a computer faction puts in Magic. Each draws one from the list.
    computer_magic: Vec<i64> = 0..=100,
    /// The percent that it puts in Trade, from the same place in this list. War has the rest.
    computer_trade: Vec<i64> = 0..=100,
    /// The movement points that a computer faction's army will march to a fight.
    computer_campaign_range: Span = 0..=200,
    /// The movement points that its settlers will walk to free land.
    computer_settling_range: Span = 0..=200,
    /// The movement points within which its scouts look for something to see.
    computer_scouting_range: Span = 0..=200,
    /// The fewest soldiers that it sends to a fight.
    computer_least_army: Span = 1..=10_000,
    /// It hunts monsters only if it would beat this percent of them.
    computer_hunting_caution: Span = 50..=10_000,
    /// What a town that counts toward victory is worth to it, as so much tax.
    computer_town_worth: Span = 0..=MANY,
    /// The fewest soldiers that it keeps in such a town.
    computer_town_garrison: Span = 1..=10_000,
    /// The most goods that it makes in one region in a month.
    computer_workshop: Span = 0..=10_000,
    /// The percent of a man's price that it pays for a weapon, for each point that the weapon adds.
    computer_weapon_worth: Span = 0..=10_000,
    /// The percent of its start money that it keeps unclaimed, against mishaps.
    computer_nest_egg: Span = 0..=100,
    /// The men that it sends to settle oversea when its land is full, if a simple ship suits so many. 0 is none.
    computer_voyagers: Span = 0..=100,
}

trait Setting: Sized {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String>;
    fn show(&self) -> String;
}

impl Setting for i64 {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        let (low, high) = (*range.start(), *range.end());
        match value.as_integer() {
            Some(number) if range.contains(&number) => Ok(number),
            Some(number) => Err(format!(
                "it must be from {low} to {high}; the nearest is {}",
                number.clamp(low, high)
            )),
            None => Err(format!("it must be a whole number from {low} to {high}")),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Setting for bool {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        value.as_bool().map_or_else(|| i64::read(value, range).map(|number| number == 1), Ok)
    }

    fn show(&self) -> String {
        u8::from(*self).to_string()
    }
}

impl Setting for Vec<i64> {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        let list = value.as_array().filter(|list| list.len() <= 20);
        let list = list.ok_or("it must be a list of up to 20 numbers, as in [1, 2]")?;
        list.iter().map(|number| i64::read(number, range.clone())).collect()
    }

    fn show(&self) -> String {
        self.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
    }
}

impl Setting for Span {
    fn read(value: &Value, range: RangeInclusive<i64>) -> Result<Self, String> {
        let ends = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let ends = ends.iter().map(|end| i64::read(end, range.clone()));
        match ends.collect::<Result<Vec<_>, _>>()?[..] {
            [only] => Ok(Self { least: only, most: only }),
            [least, most] if least <= most => Ok(Self { least, most }),
            _ => Err("it must be one number, or the least and the most, as in [3, 5]".into()),
        }
    }

    fn show(&self) -> String {
        match self.least == self.most {
            true => self.least.to_string(),
            false => format!("{} to {}", self.least, self.most),
        }
    }
}

impl Setting for String {
    fn read(value: &Value, _: RangeInclusive<i64>) -> Result<Self, String> {
        let name = value.as_str().map(|name| legal(name, NAME_LIMIT));
        name.filter(|name| !name.is_empty()).ok_or_else(|| "it must be a name in quotes".into())
    }

    fn show(&self) -> String {
        self.clone()
    }
}

impl Setting for LakeWages {
    fn read(value: &Value, _: RangeInclusive<i64>) -> Result<Self, String> {
        choice(value.as_str().unwrap_or_default())
    }

    fn show(&self) -> String {
        self.word().into()
    }
}

/// A list of words, or the words in one string as C writes a set: `A | B`.
impl Setting for Set<Transport> {
    fn read(value: &Value, _: RangeInclusive<i64>) -> Result<Self, String> {
        let parts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let words = parts.iter().flat_map(|part| match part {
            Value::Integer(0) => "".split(['|', ',', '+', ' ']),
            _ => part.as_str().unwrap_or("?").split(['|', ',', '+', ' ']),
        });
        words.filter(|word| !word.is_empty()).map(choice::<Transport>).collect()
    }

    fn show(&self) -> String {
        let words: Vec<_> = self.iter().map(Word::word).collect();
        if words.is_empty() { "none".into() } else { words.join(", ") }
    }
}

fn choice<T: Word>(word: &str) -> Result<T, String> {
    T::from_word(word).ok_or_else(|| suggestion(word, T::words()))
}

impl Settings {
    /// What a list such as `tax_regions` allows for so many points.
    pub fn allowance(list: &[i64], points: i64) -> i64 {
        list.get(points as usize).or(list.last()).copied().unwrap_or(0)
    }

    pub fn has_quartermasters(&self) -> bool {
        self.transport.has(Transport::Allowed)
    }
}
