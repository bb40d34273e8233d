//! Gives each patch its terrain: from the table of latitudes, or from fractal fields.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::data::Weights;
use super::grid::EQUATOR;
use super::patches::Patch;
use super::{LevelContext, relief};
use crate::atlantis::rules::TerrainId;
use crate::random::{Dice, Stream};

const CLIMATE_ROUGHNESS: i64 = 75;

impl LevelContext<'_> {
    pub(super) fn is_fractal(&self) -> bool {
        self.rules.settings.world.fractal_terrain && self.is_surface()
    }
}

/// Odd hexes are added as patches of their own.
pub fn choose_terrain(plan: &LevelContext, patches: &mut Vec<Patch>) {
    let shares = if plan.is_fractal() { by_fields(plan, patches) } else { by_table(plan, patches) };
    let random = &mut plan.stream("odd terrain");
    let mut odd = Vec::new();
    for patch in patches.iter() {
        for &seed in &patch.hexes {
            if random.below(1000) < plan.rules.settings.world.odd_terrain {
                let terrain = draw(&shares, random);
                odd.extend((terrain != patch.terrain).then(|| Patch {
                    seed,
                    hexes: vec![seed],
                    terrain,
                }));
            }
        }
    }
    patches.append(&mut odd);
}

/// Returns each terrain's usual share of the level.
fn by_table(plan: &LevelContext, patches: &mut [Patch]) -> Weights {
    let bands = plan.data.latitudes(plan.kind());
    let random = &mut plan.stream("terrain");
    let count = bands.len() as i64;
    for patch in patches.iter_mut() {
        let band = plan.grid.latitude(patch.seed) * count / EQUATOR;
        patch.terrain = draw(&bands[band as usize], random);
    }

    // Each terrain's share, and the mean latitude at which it lies.
    let mut sums = BTreeMap::<_, (i64, i64)>::new();
    for (index, band) in (0..).zip(bands) {
        for &(terrain, weight) in band.iter().filter(|(_, weight)| *weight > 0) {
            let share = (weight * 10_000 / total(band)).max(1);
            let (shares, latitudes) = sums.entry(terrain).or_default();
            *shares += share;
            *latitudes += share * (2 * index + 1) * EQUATOR / (2 * count);
        }
    }
    let shares: Weights = sums.iter().map(|(&terrain, &(share, _))| (terrain, share)).collect();
    let homes: Vec<_> = sums.values().map(|(share, latitudes)| latitudes / share).collect();
    even_out(plan, patches, &shares, |nth, hex| -(plan.grid.latitude(hex) - homes[nth]).abs());
    shares
}

/// Each terrain in turn takes its share from the patches that suit it best, so no field can be
/// so flat or so wet that a terrain is left out. Returns the shares.
fn by_fields(plan: &LevelContext, patches: &mut [Patch]) -> Weights {
    let mut warmth = relief::field(plan, "temperature", CLIMATE_ROUGHNESS);
    for (hex, warmth) in warmth.iter_mut().enumerate() {
        *warmth = (*warmth + 3 * plan.grid.latitude(hex) * relief::TOP / EQUATOR) / 4;
    }
    let [humidity, vegetation] =
        ["humidity", "vegetation"].map(|name| relief::field(plan, name, CLIMATE_ROUGHNESS));
    let fields = [relief::folded_elevation(plan), humidity, warmth, vegetation];
    let biomes = &plan.data.biomes;
    let suits = |nth: usize, hex: usize| -> i64 {
        fields.iter().zip(biomes[nth].likes).map(|(field, liking)| field[hex] * liking).sum()
    };

    let is_limited = biomes.iter().any(|it| plan.rules[it.terrain].limit != Some(0));
    let limit =
        |terrain: TerrainId| if is_limited { plan.rules[terrain].limit.unwrap_or(100) } else { 1 };
    let shares: Weights =
        biomes.iter().map(|it| (it.terrain, it.share * limit(it.terrain))).collect();
    let mut left: Vec<_> = patches.iter_mut().collect();
    for (nth, &(terrain, share)) in shares.iter().enumerate().filter(|(_, it)| it.1 > 0) {
        let land: i64 = left.iter().map(|patch| size(patch)).sum();
        let mut due = land * share / total(&shares[nth..]);
        left.sort_by_cached_key(|patch| suits(nth, patch.seed));
        while let Some(patch) = left.pop_if(|patch| size(patch) <= 2 * due) {
            patch.terrain = terrain;
            due -= size(patch);
        }
    }
    even_out(plan, patches, &shares, suits);
    shares
}

/// Brings each terrain up to a fair part of its usual share, with the patches that suit it best
/// among those that others can spare. `suits` is given a place in `shares`, and a hex.
fn even_out(
    plan: &LevelContext,
    patches: &mut [Patch],
    shares: &Weights,
    suits: impl Fn(usize, usize) -> i64,
) {
    let land: i64 = patches.iter().map(size).sum();
    let percent = plan.data.figures.fair_share_percent;
    let mut spare = BTreeMap::<_, i64>::new();
    for &(terrain, share) in shares {
        spare.insert(terrain, -(land * share * percent / (100 * total(shares))).max(share.min(1)));
    }
    patches.iter().for_each(|patch| *spare.entry(patch.terrain).or_default() += size(patch));

    for (nth, &(terrain, _)) in shares.iter().enumerate() {
        if spare[&terrain] >= 0 {
            continue;
        }
        let mut offers: Vec<_> = patches.iter_mut().collect();
        offers.sort_by_cached_key(|patch| Reverse(suits(nth, patch.seed)));
        for patch in offers {
            if spare[&terrain] < 0 && spare[&patch.terrain] >= size(patch) {
                *spare.entry(patch.terrain).or_default() -= size(patch);
                *spare.entry(terrain).or_default() += size(patch);
                patch.terrain = terrain;
            }
        }
    }
}

fn size(patch: &Patch) -> i64 {
    patch.hexes.len() as i64
}

fn total(weights: &[(TerrainId, i64)]) -> i64 {
    weights.iter().map(|(_, weight)| weight).sum()
}

fn draw(weights: &Weights, random: &mut Stream) -> TerrainId {
    let mut roll = random.below(total(weights));
    let drawn = weights.iter().find(|(_, weight)| {
        roll -= weight;
        roll < 0
    });
    drawn.unwrap_or(&weights[0]).0
}
