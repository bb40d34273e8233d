//! Quick arguments that a rule cannot hold. Solvers are slow at just these.

use super::conflict;
use crate::catan::bag::every_chit;
use crate::catan::puzzle::{Demands, Puzzle};
use crate::catan::rule::IslandLimits;
use crate::catan::{Chit, Resource, Rule, Tile};
use crate::english::counted;

/// The most steps spent on finding the tightest way to share land among islands.
const MOST_SHARING_STEPS: usize = 2_000_000;

/// Why `rules` cannot hold, if counting shows it.
pub fn refute(puzzle: &Puzzle, rules: &[Rule]) -> Option<String> {
    let alone =
        rules.iter().find_map(|&rule| refute_one(puzzle, rule).map(|why| (vec![rule], why)));
    let (rules, why) = alone.or_else(|| {
        let mut several = rules.to_vec();
        several.retain(|rule| matches!(rule, Rule::IslandCount(_)));
        let limits = Demands::of(&several).islands.filter(|_| several.len() > 1)?;
        Some((several, islands(puzzle, limits)?))
    })?;
    Some(format!("{}: {why}", conflict(&rules)))
}

/// How many chits of a kind must be used, because the others run out.
pub fn least_chits(puzzle: &Puzzle, is_kind: impl Fn(Chit) -> bool) -> i32 {
    let others = puzzle.bag.count_chits(|chit| !is_kind(chit));
    (puzzle.bag.least_numbered(puzzle.hexes()) - others).max(0)
}

fn least_tiles(puzzle: &Puzzle, kind: Tile) -> i32 {
    puzzle.hexes() - puzzle.bag.count_tiles(|tile| tile != kind)
}

fn refute_one(puzzle: &Puzzle, rule: Rule) -> Option<String> {
    match rule {
        Rule::IslandCount(limits) => islands(puzzle, limits),
        Rule::NoSuperGold => gold(puzzle),
        Rule::MaxCornerPips { max } => corners(puzzle, max),
        Rule::NoSpecialChitsTouching => {
            crowd(puzzle, least_chits(puzzle, Chit::is_red), "chits must show 6 or 8")
        }
        Rule::NoSameChitsTouching => {
            let least = |chit: &Chit| least_chits(puzzle, |other| other == *chit);
            let chit = every_chit().max_by_key(least)?;
            crowd(puzzle, least(&chit), &format!("chits must show {}", chit.0))
        }
        Rule::NoSameResourceTouching => {
            let tiles = Tile::ALL.into_iter().filter(|tile| tile.resource().is_some());
            let tile = tiles.max_by_key(|&tile| least_tiles(puzzle, tile))?;
            crowd(puzzle, least_tiles(puzzle, tile), &format!("tiles must be {}", tile.name()))
        }
        Rule::NoRareChitsTouching => {
            crowd(puzzle, least_chits(puzzle, |chit| chit.pips() == 1), "chits must show 2 or 12")
        }
        Rule::NoResourceClumps => clumps(puzzle),
        Rule::PortsOnFrame => puzzle.framed.as_ref().err().map(|why| (*why).to_owned()),
        Rule::NoPonds
        | Rule::BalancedResources
        | Rule::NoSameChitsOnResource
        | Rule::NoSuperPorts => None,
    }
}

fn crowd(puzzle: &Puzzle, count: i32, what: &str) -> Option<String> {
    let hexes = puzzle.hexes();
    (3 * count > hexes && count > puzzle.layout.huddles().len() as i32).then(|| {
        format!("{count} {what}, and wherever they lie on {hexes} hexes, two of them touch")
    })
}

/// Of three hexes that all touch, at most two can be alike.
fn clumps(puzzle: &Puzzle) -> Option<String> {
    let tiles = Resource::ALL.map(|resource| (least_tiles(puzzle, resource.tile()), resource));
    let (count, resource) =
        tiles.into_iter().max().filter(|&(count, _)| 3 * count > 2 * puzzle.hexes())?;
    let room: usize = puzzle.layout.huddles().iter().map(|huddle| huddle.len().min(2)).sum();
    (count > room as i32).then(|| {
        format!(
            "{count} tiles must give {}, and wherever they lie, three of them join",
            resource.name()
        )
    })
}

fn gold(puzzle: &Puzzle) -> Option<String> {
    let gold = least_tiles(puzzle, Tile::Gold);
    let plain = puzzle.bag.count_chits(|chit| !chit.is_red());
    let reds = least_chits(puzzle, Chit::is_red);
    let others = puzzle.bag.count_tiles(|tile| tile.resource().is_some());
    if gold > plain {
        let gold = counted(gold, "gold tile");
        let plain = counted(plain, "chit");
        Some(format!("the board needs {gold}, and the bag has only {plain} other than 6 and 8"))
    } else {
        let chits = counted(reds, "chit");
        let tiles = counted(others, "resource tile");
        (reds > others).then(|| format!("{chits} must show 6 or 8, with only {tiles} to lie on"))
    }
}

fn corners(puzzle: &Puzzle, max: i32) -> Option<String> {
    if least_chits(puzzle, |chit| chit.pips() > max) > 0 {
        return Some(format!("a chit with over {} must be used", counted(max, "pip")));
    }
    // Each pip is counted at six corners.
    let pips: i32 = (1..=5).map(|pips| least_chits(puzzle, |chit| chit.pips() >= pips)).sum();
    let room: i32 = puzzle.layout.corners().map(|corner| max.min(5 * corner.count() as i32)).sum();
    (6 * pips > room).then(|| {
        format!(
            "the chits carry at least {pips} pips, and such corners leave room for {}",
            room / 6
        )
    })
}

fn islands(puzzle: &Puzzle, limits: IslandLimits) -> Option<String> {
    let (least, most) = puzzle.land_range();
    let count = limits.min.max(least.min(1));
    let size = limits.min_size.max(1);
    let sized = if size > 1 { format!(" of {size} hexes") } else { String::new() };
    let need =
        format!("{}{sized} need{}", counted(count, "island"), if count == 1 { "s" } else { "" });
    if let Some(max) = limits.max.filter(|&max| max < count) {
        Some(format!("there must be at least {}, and at most {max}", counted(count, "island")))
    } else if count * size > most {
        let are = if most == 1 { "is" } else { "are" };
        Some(format!("{need} at least {}; there {are} {most}", counted(count * size, "land tile")))
    } else if count > 1 && !may_fit(count, size, least, puzzle.layout.corners().count()) {
        let water = puzzle.hexes() - least.max(count * size);
        Some(format!(
            "{need} more water between them than the {} there can be",
            counted(water, "tile")
        ))
    } else {
        None
    }
}

/// Whether `count` islands of at least `size` hexes, and `land` in all, can touch only `room` corners.
/// No two islands share a corner, and `n` joined hexes have at least 2n + 1 + ⌈√(12n - 3)⌉.
fn may_fit(count: i32, size: i32, land: i32, room: usize) -> bool {
    let extra = (land - count * size).max(0) as usize;
    let count = count as usize;
    let corners = |hexes: usize| 2 * hexes + 2 + (12 * hexes - 4).isqrt();
    let one: Vec<_> = (0..=extra).map(|more| corners(size as usize + more)).collect();
    if (count - 1) * one[0] + one[extra] <= room {
        return true;
    }
    if count * extra * extra > MOST_SHARING_STEPS {
        return count * one[0] + 2 * extra <= room;
    }
    let with_another = |best: Vec<usize>, _| {
        let least = |all: usize| (0..=all).map(|own| one[own] + best[all - own]).min().unwrap_or(0);
        (0..=extra).map(least).collect()
    };
    (1..count).fold(one.clone(), with_another)[extra] <= room
}
