//! What worlds are made from: `world.json`, `zones.json`, `sites.json` and `names.json`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Faction, Horde, Item, Known, NAME, WORST_DANGER, list, name_in};
use crate::crawl::{Id, List};
use crate::files::Record;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Terrain {
    Ocean,
    #[default]
    Plains,
    /// The plains round a settlement.
    Farmland,
    Forest,
    Hill,
    Mountain,
    Desert,
    Marsh,
    /// What a fire leaves.
    Ash,
}

impl Terrain {
    pub const NAMED: [(&str, Self); 9] = [
        ("ocean", Self::Ocean),
        ("plains", Self::Plains),
        ("farmland", Self::Farmland),
        ("forest", Self::Forest),
        ("hill", Self::Hill),
        ("mountain", Self::Mountain),
        ("desert", Self::Desert),
        ("marsh", Self::Marsh),
        ("ash", Self::Ash),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMED, self)
    }
}

/// Shares are percentages of all hexes.
#[derive(Debug)]
pub struct Geography {
    pub roughness: i32,
    pub ocean: RangeInclusive<i32>,
    pub mountains: RangeInclusive<i32>,
    pub hills: i32,
    /// The share of low ground that is wooded, and what a river or a mountain beside it adds or takes.
    pub forest: i32,
    pub forest_by_river: i32,
    pub forest_by_mountain: i32,
    pub hexes_per_river: i32,
    pub zone_width: i32,
    hours: [i32; 9],
}

impl Geography {
    pub(super) fn read(file: &Record<'_>) -> Self {
        Self {
            roughness: file.number("roughness", 0..=100),
            ocean: file.band("ocean", 6..=50),
            mountains: file.band("mountains", 0..=20),
            hills: file.number("hills", 0..=20),
            forest: file.number("forest", 0..=100),
            forest_by_river: file.number("forest_by_river", -100..=100),
            forest_by_mountain: file.number("forest_by_mountain", -100..=100),
            hexes_per_river: file.number("hexes_per_river", 20..=500),
            zone_width: file.number("zone_width", 6..=18),
            hours: file
                .record("hours", |it| Terrain::NAMED.map(|(name, _)| it.number(name, 1..=24))),
        }
    }

    /// How long a hex takes to cross.
    pub fn hours(&self, terrain: Terrain) -> i32 {
        self.hours[terrain as usize]
    }
}

#[derive(Debug)]
pub struct ZoneType {
    pub name: String,
    pub danger: RangeInclusive<i32>,
    /// How much each hex of a terrain draws it to a zone.
    pub likes: Vec<(Terrain, i32)>,
    /// It turns each of `changes` into `into`.
    pub changes: Vec<Terrain>,
    pub into: Terrain,
    pub has_roads: bool,
    pub factions: Vec<Id<Faction>>,
    /// Each type of site, and how many a hundred such zones have.
    pub sites: Vec<(Id<SiteType>, i32)>,
    pub names: Vec<Vec<String>>,
}

impl ZoneType {
    pub(super) fn read_all(
        file: &Record<'_>,
        known: &Known<'_>,
        sites: &List<SiteType>,
    ) -> List<Self> {
        let on_land = &Terrain::NAMED[1..];
        list(file, "zones", |zone| {
            let changes = zone.choices("changes", 0..=8, "land terrain", on_land);
            let is_changing = zone.has("into") || !changes.is_empty();
            let held = zone.amounts("sites", "site", &known.sites, 0..=500);
            let is_free = |(id, _): &(Id<SiteType>, i32)| {
                sites
                    .get(id.index())
                    .is_none_or(|site| !matches!(site.role, Role::Vault | Role::Source))
            };
            let fault = "the source and the vaults are placed by the campaign, not by zones";
            zone.require(held.iter().all(is_free), "sites", fault);
            Self {
                name: zone.words("name", NAME),
                danger: zone.band("danger", 1..=WORST_DANGER),
                likes: zone.amounts("likes", "terrain", &Terrain::NAMED, -9..=9),
                into: if is_changing {
                    zone.choice("into", "land terrain", on_land)
                } else {
                    Terrain::Plains
                },
                changes,
                has_roads: zone.switch("roads"),
                factions: zone.choices("factions", 1..=20, "faction", &known.factions),
                sites: held,
                names: zone.word_lists("names", 12),
            }
        })
    }
}

/// What a site is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    Settlement,
    /// Sends out raiders until it is cleared.
    Lair,
    #[default]
    Hoard,
    /// Pays each day once it is cleared.
    Mine,
    /// Heals and teaches, once.
    Shrine,
    /// Shows the land far round.
    Lookout,
    /// A deep lair, which holds a relic.
    Vault,
    /// Where the invasion comes from.
    Source,
    /// What is left where patrols have fought.
    Battlefield,
}

impl Role {
    const NAMED: [(&str, Self); 9] = [
        ("settlement", Self::Settlement),
        ("lair", Self::Lair),
        ("hoard", Self::Hoard),
        ("mine", Self::Mine),
        ("shrine", Self::Shrine),
        ("lookout", Self::Lookout),
        ("vault", Self::Vault),
        ("source", Self::Source),
        ("battlefield", Self::Battlefield),
    ];
}

#[derive(Debug)]
pub struct SiteType {
    pub name: String,
    pub glyph: char,
    pub role: Role,
    /// Of a settlement: 1 to 3. It sets the radius of its farmland.
    pub size: i32,
    /// It stands by the sea. If it is a settlement, boats are to be had there.
    pub is_coastal: bool,
    /// The terrains that it is built on by choice.
    pub on: Vec<Terrain>,
    /// Its guard and its gold, as percentages of what is usual for the danger of its zone.
    pub guard: i32,
    pub gold: i32,
    pub items: i32,
    pub relic: Option<Id<Item>>,
    pub hordes: Vec<Id<Horde>>,
    pub names: Vec<Vec<String>>,
}

impl SiteType {
    pub(super) fn read_all(file: &Record<'_>, known: &Known<'_>) -> List<Self> {
        let sites = list(file, "sites", |site| Self::read(site, known));
        for role in [Role::Settlement, Role::Lair, Role::Vault, Role::Source, Role::Battlefield] {
            let fault = format!("no site has the role `{}`", name_in(&Role::NAMED, role));
            file.require(
                sites.is_empty() || sites.iter().any(|site| site.role == role),
                "sites",
                fault,
            );
        }
        let vaults = sites.such_that(|site| site.role == Role::Vault).count();
        file.require(vaults <= 12, "sites", "there may be at most 12 vaults");
        sites
    }

    fn read(site: &Record<'_>, known: &Known<'_>) -> Self {
        let role = site.choice("role", "role", &Role::NAMED);
        let guard = site.number_or("guard", 0..=400, 0);
        let is_guarded = matches!(role, Role::Settlement | Role::Lair | Role::Vault | Role::Source);
        site.require(guard > 0 || !is_guarded, "guard", "a site of this role needs a `guard`");
        let needs_horde = guard > 0 && !matches!(role, Role::Settlement | Role::Source);
        Self {
            name: site.words("name", NAME),
            glyph: site.words("glyph", 1).chars().next().unwrap_or('?'),
            role,
            size: if role == Role::Settlement { site.number("size", 1..=3) } else { 0 },
            is_coastal: site.switch("coastal"),
            on: site.choices("on", 0..=8, "land terrain", &Terrain::NAMED[1..]),
            guard,
            gold: site.number_or("gold", 0..=400, 0),
            items: site.number_or("items", 0..=5, 0),
            relic: (role == Role::Vault).then(|| site.choice("relic", "item", &known.items)),
            hordes: site.choices("hordes", usize::from(needs_horde)..=20, "horde", &known.hordes),
            names: if role == Role::Settlement { Vec::new() } else { site.word_lists("names", 12) },
        }
    }
}

/// A name is one part from each list, in order.
#[derive(Debug)]
pub struct NameLists {
    /// What goes before the names that types of zone and site give.
    pub places: Vec<Vec<String>>,
    pub heroes: Vec<Vec<String>>,
}

impl NameLists {
    pub(super) fn read(file: &Record<'_>) -> Self {
        Self { places: file.word_lists("places", 12), heroes: file.word_lists("heroes", 12) }
    }
}
