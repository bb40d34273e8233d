use std::collections::BTreeSet;

use pathfinding::prelude::{dijkstra_all, kruskal};

use super::*;
use crate::crawl::data::Role;
use crate::crawl::tests::data;
use crate::random::{effort, stable_hash};

fn worlds(data: &Data) -> impl Iterator<Item = World> {
    let (count, Seed(first)) = effort(90);
    (first..)
        .zip([36, 45, 54, 37, 41].into_iter().cycle())
        .take(count)
        .map(|(seed, size)| World::generate(data, size, Seed(seed)))
}

fn is_unbroken(way: &[Hex]) -> bool {
    way.windows(2).all(|pair| pair[0].distance(pair[1]) == 1)
}

#[test]
fn every_world_keeps_its_promises() {
    let data = data();
    for world in worlds(&data) {
        let land = &world.land;
        let seed = world.seed;
        let percent = |terrain| {
            land.iter().filter(|(_, it)| it.terrain == terrain).count() as f64 * 100.0
                / land.size().count() as f64
        };
        let ocean = &data.geography.ocean;
        assert!(
            (*ocean.start()..=*ocean.end()).contains(&(percent(Terrain::Ocean).round() as i32)),
            "{seed}"
        );
        assert!(
            (1.0..=f64::from(data.geography.mountains.end() + 1))
                .contains(&percent(Terrain::Mountain)),
            "{seed}"
        );

        assert!(!world.rivers.is_empty() && !world.roads.is_empty(), "{seed}");
        for river in &world.rivers {
            assert!(
                is_unbroken(river) && river.is_sorted_by_key(|&hex| -land[hex].height),
                "{seed}"
            );
            let mouth = river[river.len() - 1];
            let joins = world.rivers.iter().any(|other| other[..other.len() - 1].contains(&mouth));
            assert!(
                land[mouth].terrain == Terrain::Ocean || joins || land.around(mouth).count() < 6,
                "{seed}"
            );
        }
        let places: BTreeSet<_> = world.sites.iter().map(|site| site.at).collect();
        assert!(
            places.len() == world.sites.len()
                && places.iter().all(|&at| land[at].terrain != Terrain::Ocean)
        );
        for road in &world.roads {
            assert!(
                is_unbroken(road)
                    && places.contains(&road[0])
                    && places.contains(&road[road.len() - 1])
            );
            assert!(road.iter().all(|&hex| land[hex].terrain != Terrain::Ocean), "{seed}");
        }

        let sizes: BTreeSet<_> = world.territories().iter().map(Vec::len).collect();
        assert!(*sizes.last().unwrap() <= 3 * sizes.first().unwrap(), "{seed}: {sizes:?}");
        assert!(
            world.zones.iter().map(|zone| zone.kind.index()).collect::<BTreeSet<_>>().len() >= 4,
            "{seed}"
        );
        assert_eq!(
            (world.zones[land[world.start].zone].danger, world.sites[0].at),
            (1, world.start)
        );
        let names = world
            .zones
            .iter()
            .map(|zone| &zone.name)
            .chain(world.sites.iter().map(|site| &site.name));
        assert_eq!(
            names.collect::<BTreeSet<_>>().len(),
            world.zones.len() + world.sites.len(),
            "{seed}"
        );
        let count =
            |role| world.sites.iter().filter(|site| data.sites[site.kind].role == role).count();
        assert_eq!((count(Role::Source), count(Role::Vault)), (1, 4), "{seed}");
    }
}

/// Small, narrow and usual ones.
fn odd_worlds(data: &Data) -> impl Iterator<Item = World> {
    let (count, Seed(first)) = effort(160);
    let sizes = [(8, 8), (8, 60), (100, 12), (9, 8), (13, 23), (8, 24), (24, 24), (36, 36)];
    let world =
        |(seed, (width, height))| World::of_size(data, Size::new(width, height), Seed(seed));
    (first..).zip(sizes.into_iter().cycle()).take(count).map(world)
}

#[test]
fn a_zone_has_the_land_that_its_name_promises() {
    use Terrain::*;
    let promises: [(&[&str], &[Terrain]); 6] = [
        (&["Fells", "Crags", "Heights"], &[Hill, Mountain]),
        (&["Firth", "Sound", "Shoals", "Bay"], &[Ocean]),
        (&["Fen", "Mire", "Levels"], &[Marsh]),
        (&["Waste", "Sands", "Barrens"], &[Desert]),
        (&["Wood", "Weald", "Wilds"], &[Forest]),
        (&["Shire", "Vale", "Hundred", "Meads"], &[Plains, Farmland, Forest]),
    ];
    let mut met = BTreeSet::new();
    for world in odd_worlds(&data()) {
        for (zone, hexes) in world.zones.iter().zip(world.territories()) {
            let word = zone.name.rsplit(' ').next().unwrap();
            let Some((_, terrains)) = promises.iter().find(|it| it.0.contains(&word)) else {
                continue;
            };
            let typical = hexes.iter().filter(|&&hex| terrains.contains(&world.land[hex].terrain));
            let place = format!("{} of {} at {}", zone.name, world.seed, world.size());
            assert!(5 * typical.count() >= hexes.len(), "{place}");
            met.insert(terrains[0]);
        }
    }
    assert_eq!(met.len(), promises.len());
}

#[test]
fn a_world_of_any_shape_has_settlements_a_road_and_places_to_go() {
    let data = data();
    for world in odd_worlds(&data) {
        let place = format!("{} at {}", world.seed, world.size());
        let count =
            |role| world.sites.iter().filter(|site| data.sites[site.kind].role == role).count();
        assert!(count(Role::Settlement) >= 2 && !world.roads.is_empty(), "{place}");
        assert!(count(Role::Source) == 1 && count(Role::Vault) >= 1, "{place}");
        assert!(world.sites.len() >= count(Role::Settlement) + 4, "{place}");
        let places: BTreeSet<_> = world.sites.iter().map(|site| site.at).collect();
        assert!(places.len() == world.sites.len() && places.iter().all(|&at| world.is_land(at)));
    }
}

#[test]
fn a_hex_is_named_by_its_column_and_row_from_one() {
    let data = data();
    let name = |width, height, x, y| {
        let world = World::after(0, &data, Size::new(width, height), Seed(1));
        world.hex_name(Hex::in_cell(crate::grid::Cell::new(x, y)))
    };
    assert_eq!([name(8, 8, 0, 0), name(99, 99, 2, 98)], ["0101", "0399"]);
    assert_eq!([name(100, 12, 99, 11), name(8, 1000, 0, 9)], ["100012", "00010010"]);
}

#[test]
fn each_hex_is_in_the_zone_of_the_nearest_centre() {
    for world in worlds(&data()).take(10) {
        for (hex, plot) in world.land.iter() {
            // The squared distance, where neighbours are 2 apart.
            let gap = |zone: &Zone| {
                3 * (zone.centre.q - hex.q).pow(2) + (zone.centre.y() - hex.y()).pow(2)
            };
            assert_eq!(Some(gap(&world.zones[plot.zone])), world.zones.iter().map(gap).min());
        }
    }
}

/// The reference finds the cost between every two settlements, which the generator never does.
#[test]
fn the_roads_cost_no_more_than_a_minimum_spanning_tree() {
    let data = data();
    for world in worlds(&data).take(5) {
        let land = &world.land;
        let is_settled = |hex: &Hex| {
            land[*hex].terrain != Terrain::Ocean
                && data.zones[world.zones[land[*hex].zone].kind].has_roads
        };
        let toll = |a: Hex, b: Hex| {
            data.geography.hours(land[a].terrain) + data.geography.hours(land[b].terrain)
        };
        let towns = world.sites.iter().filter(|site| data.sites[site.kind].size > 0);
        let towns: Vec<_> = towns.map(|site| site.at).filter(is_settled).collect();
        let mut pairs = Vec::new();
        for &from in &towns {
            let costs = dijkstra_all(&from, |&at| {
                land.around(at).filter(is_settled).map(move |to| (to, toll(at, to)))
            });
            pairs.extend(towns.iter().filter_map(|to| Some((from, *to, costs.get(to)?.1))));
        }
        let laid =
            world.roads.iter().flat_map(|road| road.windows(2)).map(|step| toll(step[0], step[1]));
        assert_eq!(laid.sum::<i32>(), kruskal(&pairs).map(|(.., cost)| cost).sum::<i32>());
    }
}

#[test]
fn forests_like_rivers_and_shun_mountains() {
    let data = data();
    // Wooded hexes and all low hexes: by neither, by a river, by a mountain.
    let mut counts = [[0.0; 2]; 3];
    for world in (0..40).map(|seed| World::after(4, &data, Size::new(54, 54), Seed(seed))) {
        for (hex, plot) in world
            .land
            .iter()
            .filter(|(_, it)| matches!(it.terrain, Terrain::Plains | Terrain::Forest))
        {
            let beside = |test: fn(&Plot) -> bool| {
                world.land.around(hex).any(|next| test(&world.land[next]))
            };
            let kind = usize::from(beside(|it| it.has_river))
                + 2 * usize::from(beside(|it| it.terrain == Terrain::Mountain));
            if let Some([wooded, all]) = counts.get_mut(kind) {
                *wooded += f64::from(plot.terrain == Terrain::Forest);
                *all += 1.0;
            }
        }
    }
    let [usual, by_river, by_mountain] = counts.map(|[wooded, all]| wooded / all);
    assert!(by_river > usual + 0.1 && by_mountain < usual - 0.1, "{counts:?}");
}

#[test]
fn a_desolation_has_no_green_but_by_its_rivers() {
    let data = data();
    let mut seen = 0;
    for world in worlds(&data).take(10) {
        let is_desolate =
            |plot: &Plot| data.zones[world.zones[plot.zone].kind].name == "Desolation";
        for (_, plot) in world.land.iter().filter(|(_, plot)| is_desolate(plot) && !plot.has_river)
        {
            assert!(!matches!(plot.terrain, Terrain::Plains | Terrain::Forest));
            seen += i32::from(plot.terrain == Terrain::Desert);
        }
    }
    assert!(seen > 100);
}

/// Not a judgement of the world: it shows when one machine or release makes another than the last.
#[test]
fn the_land_of_a_seed_is_pinned() {
    let world = World::after(4, &data(), Size::new(36, 36), Seed(1));
    let bytes = world.land.iter().flat_map(|(_, plot)| [plot.height as u8, plot.terrain as u8]);
    assert_eq!(stable_hash(bytes), 4085370930714765576);
}
