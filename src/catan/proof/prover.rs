//! The rules as clauses. Those that would take too many are added only as answers break them.

use batsat::Lit;

use super::formula::{Count, Formula};
use super::kinds::Kinds;
use crate::catan::bag::{Bag, Piece, every_chit};
use crate::catan::puzzle::{Deadline, Demands, Puzzle};
use crate::catan::rule::IslandLimits;
use crate::catan::yields::Yields;
use crate::catan::{Chit, Resource, Tile};
use crate::random::{Dice, Seed, Stream};

pub enum Answer {
    Board(Vec<Piece>),
    Impossible,
    Undecided,
}

pub struct Prover<'a> {
    puzzle: &'a Puzzle<'a>,
    demands: Demands,
    formula: Formula,
    tiles: Kinds<Tile>,
    chits: Kinds<Option<Chit>>,
    /// By hex.
    land: Vec<Lit>,
    /// Each resource's tiles and pips, once they are needed.
    yields: [Option<(Count, Count)>; 5],
}

impl<'a> Prover<'a> {
    pub fn new(puzzle: &'a Puzzle, demands: Demands, deadline: Deadline, seed: Seed) -> Self {
        let layout = &puzzle.layout;
        let mut formula = Formula::new(deadline, seed.stream("solver"));
        let supply = |bag: &Bag| Tile::ALL.map(|tile| (tile, bag.tiles[tile as usize])).into();
        let tiles = Kinds::new(&mut formula, puzzle, supply, |a, b| {
            tile_kind(demands, a) == tile_kind(demands, b)
        });
        let supply = |bag: &Bag| {
            let chits = every_chit().map(|chit| (Some(chit), bag.chits[usize::from(chit.0)]));
            chits.chain([(None, bag.count_tiles(|tile| !tile.takes_chit()))]).collect()
        };
        let chits = Kinds::new(&mut formula, puzzle, supply, |a, b| {
            a.map(|chit| chit_kind(demands, chit)) == b.map(|chit| chit_kind(demands, chit))
        });
        let water = tiles.each(&mut formula, layout, |tile| tile == Tile::Water);
        let land = water.into_iter().map(|water| !water).collect();
        let mut prover =
            Self { puzzle, demands, formula, tiles, chits, land, yields: Default::default() };
        prover.add_pieces();
        prover.add_neighbour_rules();
        prover.add_clumps();
        prover.add_repeats();
        prover.add_ports();
        demands.corner_pips.into_iter().for_each(|max| prover.add_corners(max));
        demands.islands.into_iter().for_each(|limits| prover.add_least_islands(limits));
        prover
    }

    /// Goes on from where it last stopped, for about this many `conflicts`.
    pub fn advance(&mut self, conflicts: i64, random: &mut Stream) -> Answer {
        self.formula.allow(conflicts);
        while let Some(is_possible) = self.formula.solve() {
            if !is_possible {
                return Answer::Impossible;
            }
            let Some(pieces) = self.pieces(random) else { break };
            if !self.forbid_wrong_islands(&pieces) && !self.forbid_imbalance(&pieces) {
                return Answer::Board(pieces);
            }
        }
        Answer::Undecided
    }

    /// Chits lie on just the tiles that take them, and what is fixed stays.
    fn add_pieces(&mut self) {
        let Self { puzzle, formula, tiles, chits, .. } = self;
        let bare = tiles.each(formula, &puzzle.layout, |tile| !tile.takes_chit());
        let blank = chits.each(formula, &puzzle.layout, |chit| chit.is_none());
        for (hex, slot) in puzzle.slots.iter().enumerate() {
            formula.require([bare[hex], !blank[hex]]);
            formula.require([!bare[hex], blank[hex]]);
            formula.require(tiles.at(hex, |tile| slot.allows_tile(tile)));
            if slot.chit.is_some() {
                formula.require(chits.at(hex, |chit| chit == slot.chit));
            }
        }
    }

    fn add_neighbour_rules(&mut self) {
        let Self { puzzle, demands, formula, tiles, chits, land, .. } = self;
        let layout = &puzzle.layout;
        let is_red = |chit: Option<Chit>| chit.is_some_and(Chit::is_red);
        if demands.reds_apart {
            chits.keep_apart(formula, layout, is_red);
        }
        if demands.rares_apart {
            chits.keep_apart(formula, layout, |chit| chit.is_some_and(|chit| chit.pips() == 1));
        }
        for number in every_chit().filter(|_| demands.chits_apart) {
            chits.keep_apart(formula, layout, |chit| chit == Some(number));
        }
        for resource in Resource::ALL.into_iter().filter(|_| demands.resources_apart) {
            tiles.keep_apart(formula, layout, |tile| tile.resource() == Some(resource));
        }
        if demands.no_red_gold {
            let gold = tiles.each(formula, layout, |tile| tile == Tile::Gold);
            let red = chits.each(formula, layout, is_red);
            gold.into_iter().zip(red).for_each(|(gold, red)| formula.require([!gold, !red]));
        }
        for hex in (0..layout.hexes())
            .filter(|&hex| demands.no_ponds && layout.neighbours(hex).count() == 6)
        {
            formula.require(layout.neighbours(hex).map(|next| !land[next]).chain([land[hex]]));
        }
    }

    /// No hex has two neighbours of its own resource.
    fn add_clumps(&mut self) {
        let Self { puzzle, demands, formula, tiles, .. } = self;
        let layout = &puzzle.layout;
        for resource in Resource::ALL.into_iter().filter(|_| demands.no_clumps) {
            let at = tiles.each(formula, layout, |tile| tile == resource.tile());
            for hex in 0..layout.hexes() {
                for (nth, a) in layout.neighbours(hex).enumerate() {
                    layout
                        .neighbours(hex)
                        .take(nth)
                        .for_each(|b| formula.require([!at[hex], !at[a], !at[b]]));
                }
            }
        }
    }

    /// A hex is a repeat if an earlier one has its resource and its number.
    fn add_repeats(&mut self) {
        let Self { puzzle, demands, formula, tiles, chits, .. } = self;
        if !demands.no_repeats {
            return;
        }
        let layout = &puzzle.layout;
        let repeats: Vec<_> = (0..layout.hexes()).map(|_| formula.variable()).collect();
        for resource in Resource::ALL {
            let gives = tiles.each(formula, layout, |tile| tile == resource.tile());
            for number in every_chit() {
                let shows = chits.each(formula, layout, |chit| chit == Some(number));
                let mut is_seen = !formula.truth;
                for hex in 0..layout.hexes() {
                    let is_here = !formula.any(&[!gives[hex], !shows[hex]]);
                    formula.require([!is_here, !is_seen, repeats[hex]]);
                    is_seen = formula.any(&[is_seen, is_here]);
                }
            }
        }
        formula.between(&repeats, 0, puzzle.bag.forced_repeats(puzzle.hexes()));
    }

    /// For the ports whose places are known. Those that are spread later can always give way.
    fn add_ports(&mut self) {
        let Self { puzzle, demands, formula, tiles, chits, land, .. } = self;
        let layout = &puzzle.layout;
        let berths = puzzle.berths(*demands);
        if demands.on_frame {
            formula.require(puzzle.framed.is_ok().then_some(formula.truth));
            berths.iter().for_each(|berth| formula.require([land[berth.hex]]));
        }
        if !demands.no_red_ports {
            return;
        }
        let supply = |resource: Option<Resource>| {
            let kinds = puzzle.config.ports.iter().filter(|(trade, _)| trade.resource == resource);
            kinds.map(|&(_, count)| count as i32).sum::<i32>()
        };
        let red = chits.each(formula, layout, |chit| chit.is_some_and(Chit::is_red));
        let open = berths.iter().filter(|berth| berth.trade.is_none()).count();
        let mut choices = vec![Vec::new(); open];
        for resource in Resource::ALL {
            let gives = tiles.each(formula, layout, |tile| tile == resource.tile());
            let mut dealt = Vec::new();
            for berth in berths {
                let takes = match berth.trade {
                    Some(trade) if trade.resource == Some(resource) => formula.truth,
                    Some(_) => continue,
                    None => formula.variable(),
                };
                dealt.extend(berth.trade.is_none().then_some(takes));
                berth
                    .touched(layout)
                    .for_each(|hex| formula.require([!takes, !gives[hex], !red[hex]]));
            }
            formula.between(&dealt, 0, supply(Some(resource)));
            choices.iter_mut().zip(dealt).for_each(|(choice, takes)| choice.push(takes));
        }

        // The other berths get a port that takes anything, or once the bag is empty, none.
        let specials: i32 = Resource::ALL.map(|resource| supply(Some(resource))).iter().sum();
        let is_special: Vec<_> = choices.iter().map(|choice| formula.any(choice)).collect();
        formula.between(&is_special, specials.min(open as i32 - supply(None)).max(0), open as i32);
    }

    fn add_corners(&mut self, max: i32) {
        let pips = self.pips();
        for corner in self.puzzle.layout.corners() {
            let parts: Vec<_> = corner.map(|hex| pips[hex].clone()).collect();
            let sum = self.formula.sum(&parts, max as usize + 1);
            self.formula.require([!self.formula.at_least(&sum, max + 1)]);
        }
    }

    /// By hex.
    fn pips(&mut self) -> Vec<Count> {
        let Self { puzzle, formula, chits, .. } = self;
        let over = |pips| move |chit: Option<Chit>| chit.is_some_and(|chit| chit.pips() > pips);
        let levels = [0, 1, 2, 3, 4].map(|pips| chits.each(formula, &puzzle.layout, over(pips)));
        (0..puzzle.slots.len())
            .map(|hex| Count(levels.iter().map(|level| level[hex]).collect()))
            .collect()
    }

    /// There are at least `min` islands just when the land can be painted in that many colours,
    /// with touching hexes alike.
    fn add_least_islands(&mut self, limits: IslandLimits) {
        let Self { puzzle, formula, land, .. } = self;
        let layout = &puzzle.layout;
        let size = limits.min_size.max(1);
        for hex in (0..layout.hexes()).filter(|_| size > 1) {
            formula.require(layout.neighbours(hex).map(|next| land[next]).chain([!land[hex]]));
        }
        let mut painted = vec![!formula.truth; land.len()];
        let mut last_begun = vec![formula.truth; land.len()];
        for _ in 0..limits.min.min(puzzle.hexes() + 1) {
            let colour: Vec<_> = land.iter().map(|_| formula.variable()).collect();
            let mut begun = !formula.truth;
            for (hex, &here) in colour.iter().enumerate() {
                formula.require([!here, land[hex]]);
                formula.require([!here, !painted[hex]]);
                for next in layout.neighbours(hex) {
                    formula.require([!here, !land[next], colour[next]]);
                }
                // Colours start in order, so that no painting is tried twice under other names.
                formula.require([!here, last_begun[hex]]);
                last_begun[hex] = begun;
                begun = formula.any(&[begun, here]);
                painted[hex] = formula.any(&[painted[hex], here]);
            }
            formula.between(&colour, size, puzzle.hexes());
        }
        for (&land, painted) in land.iter().zip(painted).filter(|_| limits.min > 0) {
            formula.require([!land, painted]);
        }
    }

    /// Rules out islands that are too small or too many, and says whether there were any.
    fn forbid_wrong_islands(&mut self, pieces: &[Piece]) -> bool {
        let Some(limits) = self.demands.islands else { return false };
        let Self { puzzle, formula, land, .. } = self;
        let mut islands = puzzle.layout.islands(|hex| pieces[hex].is_land());
        islands.sort_by_key(Vec::len);
        // Either this hex sinks, or some of the water round its island rises.
        let changes = |island: &[usize], hex: usize| -> Vec<Lit> {
            let near = island.iter().flat_map(|&hex| puzzle.layout.neighbours(hex));
            let shore = near.filter(|&next| !pieces[next].is_land());
            shore.map(|next| land[next]).chain([!land[hex]]).collect()
        };
        let small = islands.partition_point(|island| (island.len() as i32) < limits.min_size);
        for island in &islands[..small] {
            island.iter().for_each(|&hex| formula.require(changes(island, hex)));
        }
        let too_many = limits.max.and_then(|max| islands.get(..=max as usize));
        if let Some([others @ .., last]) = too_many {
            let changes = others.iter().flat_map(|island| changes(island, island[0]));
            formula.require(changes.chain([!land[last[0]]]));
        }
        small > 0 || too_many.is_some()
    }

    /// Rules out two resources being this far apart or farther, and says whether any were.
    fn forbid_imbalance(&mut self, pieces: &[Piece]) -> bool {
        let found = Yields::in_the_open(pieces, &self.puzzle.slots);
        let pairs: Vec<_> = found.unbalanced().filter(|_| self.demands.balanced).collect();
        for &(rich, poor) in &pairs {
            let [(rich_tiles, rich_pips), (poor_tiles, poor_pips)] =
                [rich, poor].map(|r| self.yield_of(r));
            let at_least = |count, number| self.formula.at_least(count, number);
            let escapes = [
                at_least(&rich_tiles, found.tiles[rich] + 1),
                !at_least(&rich_pips, found.pips[rich]),
                !at_least(&poor_tiles, found.tiles[poor]),
                at_least(&poor_pips, found.pips[poor] + 1),
            ];
            self.formula.require(escapes);
        }
        !pairs.is_empty()
    }

    fn yield_of(&mut self, resource: usize) -> (Count, Count) {
        if let Some(counts) = &self.yields[resource] {
            return counts.clone();
        }
        let is_its = |tile: Tile| tile.resource() == Some(Resource::ALL[resource]);
        let all_pips = self.pips();
        let most = self.puzzle.bag.count_tiles(is_its) as usize;
        let formula = &mut self.formula;
        let mut tiles = Vec::new();
        let mut pips = Vec::new();
        let hexes = self.tiles.each(formula, &self.puzzle.layout, is_its).into_iter().zip(all_pips);
        for ((here, own), _) in hexes.zip(&self.puzzle.slots).filter(|(_, slot)| !slot.is_hidden) {
            tiles.push(Count(vec![here]));
            pips.push(Count(own.0.iter().map(|&pip| !formula.any(&[!pip, !here])).collect()));
        }
        self.yields[resource]
            .insert((formula.sum(&tiles, most), formula.sum(&pips, 5 * most)))
            .clone()
    }

    /// Draws from the bag a piece of the kind that the solver chose for each hex.
    fn pieces(&self, random: &mut Stream) -> Option<Vec<Piece>> {
        let puzzle = self.puzzle;
        let mut pieces: Vec<_> =
            puzzle.slots.iter().map(|slot| slot.piece().unwrap_or(Piece::WATER)).collect();
        let mut bags: Vec<_> = puzzle.pools.iter().map(|pool| pool.spare).collect();
        let mut left = puzzle.free.clone();
        while let Some(hex) = random.take_any(&mut left) {
            let slot = puzzle.slots[hex];
            let bag = &mut bags[puzzle.pool_of[hex]];
            let tiles = self.tiles.chosen(&self.formula, hex);
            let chits = self.chits.chosen(&self.formula, hex);
            let tile =
                slot.tile().or_else(|| bag.any_tile(|tile| tiles.contains(&tile), random))?;
            let chit =
                slot.chit.or_else(|| bag.any_chit(|chit| chits.contains(&Some(chit)), random));
            pieces[hex] = Piece { tile, chit };
            slot.add_to(bag, 1);
            bag.add(pieces[hex], -1);
        }
        Some(pieces)
    }
}

/// The tile itself, if the rules tell it from the other tiles that take a chit.
fn tile_kind(demands: Demands, tile: Tile) -> Option<Tile> {
    let Demands { resources_apart, balanced, no_clumps, no_repeats, no_red_ports, .. } = demands;
    let is_told = resources_apart
        || balanced
        || no_clumps
        || no_repeats
        || no_red_ports
        || !tile.takes_chit();
    (is_told || demands.no_red_gold && tile == Tile::Gold).then_some(tile)
}

/// Equal for chits that the rules treat alike.
fn chit_kind(demands: Demands, chit: Chit) -> i32 {
    if demands.chits_apart || demands.no_repeats {
        i32::from(chit.0)
    } else if demands.balanced || demands.corner_pips.is_some() || demands.rares_apart {
        chit.pips()
    } else {
        i32::from(
            chit.is_red() && (demands.reds_apart || demands.no_red_gold || demands.no_red_ports),
        )
    }
}
