//! The crowded world on bracket-pathfinding, in the way of its tutorial: a viewshed for each creature
//! and lamp, worked out again only after a move; A* for a chase; and a Dijkstra map for a noise.

use bracket_pathfinding::prelude::*;
use duskcast::grid::{Facing, Grid};
use duskcast::random::{Dice, Seed, Stream};

use crate::{IN_DARK, LAMP, NOISE, SIGHT};

struct Map {
    size: Point,
    walls: Vec<bool>,
    blocked: Vec<bool>,
    lit: Vec<bool>,
}

impl Algorithm2D for Map {
    fn dimensions(&self) -> Point {
        self.size
    }
}

impl BaseMap for Map {
    fn is_opaque(&self, index: usize) -> bool {
        self.walls[index]
    }

    /// Creatures are left out, so that a search towards a crowd does not fail and cover the map.
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let from = self.index_to_point2d(index);
        let next =
            Facing::ALL.map(|facing| self.point2d_to_index(from + Point::from(facing.delta())));
        next.into_iter().filter(|&next| !self.walls[next]).map(|next| (next, 1.0)).collect()
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        DistanceAlg::Pythagoras.distance2d(self.index_to_point2d(from), self.index_to_point2d(to))
    }
}

struct Actor {
    glyph: char,
    at: Point,
    viewshed: Vec<Point>,
    is_dirty: bool,
    goal: Option<Point>,
}

pub struct World {
    map: Map,
    /// The player is the first.
    actors: Vec<Actor>,
    noise: DijkstraMap,
    health: i64,
    random: Stream,
}

impl World {
    pub fn new(cells: &Grid<char>) -> Self {
        let size = Point::new(cells.size().width, cells.size().height);
        let those = |glyphs: &str| cells.iter().map(|(_, c)| glyphs.contains(*c)).collect();
        let map = Map { size, walls: those("#"), blocked: those("#@cm"), lit: those("") };
        let actor = |(cell, &glyph): (duskcast::grid::Cell, &char)| {
            let at = Point::new(cell.x, cell.y);
            "@clm".contains(glyph).then_some(Actor {
                glyph,
                at,
                viewshed: Vec::new(),
                is_dirty: true,
                goal: None,
            })
        };
        let mut actors: Vec<_> = cells.iter().filter_map(actor).collect();
        actors.sort_by_key(|actor| actor.glyph != '@');
        let noise = DijkstraMap::new_empty(size.x, size.y, NOISE as f32);
        Self { map, actors, noise, health: 0, random: Seed(1).stream("peer") }
    }

    pub fn roused(&self) -> usize {
        self.actors.iter().filter(|actor| actor.goal.is_some()).count()
    }

    pub fn turn(&mut self, facing: Facing) {
        self.step(0, self.actors[0].at + Point::from(facing.delta()));
        self.look();
        let player = self.actors[0].at;
        self.noise.map.fill(f32::MAX);
        DijkstraMap::build(&mut self.noise, &[self.map.point2d_to_index(player)], &self.map);
        for index in 1..self.actors.len() {
            match self.actors[index].glyph {
                'c' => self.think(index, player),
                'm' => self.wander(index),
                _ => {}
            }
        }
    }

    fn look(&mut self) {
        for actor in self.actors.iter_mut().filter(|actor| actor.is_dirty) {
            let range = if "lm".contains(actor.glyph) { LAMP } else { SIGHT };
            actor.viewshed = field_of_view(actor.at, range, &self.map);
            actor.is_dirty = false;
        }
        self.map.lit.fill(false);
        for lamp in self.actors.iter().filter(|actor| actor.glyph != 'c') {
            for &point in &lamp.viewshed {
                let index = self.map.point2d_to_index(point);
                self.map.lit[index] = true;
            }
        }
    }

    fn think(&mut self, index: usize, player: Point) {
        let actor = &mut self.actors[index];
        let distance = DistanceAlg::Pythagoras.distance2d(actor.at, player);
        let is_shown =
            self.map.lit[self.map.point2d_to_index(player)] || distance <= IN_DARK as f32;
        let sees = is_shown && actor.viewshed.contains(&player);
        let hears = distance <= NOISE as f32
            && self.noise.map[self.map.point2d_to_index(actor.at)] <= NOISE as f32;
        actor.goal =
            (sees || hears).then_some(player).or(actor.goal.filter(|&goal| goal != actor.at));
        match actor.goal {
            Some(_) if sees && distance < 1.5 => self.health -= 1,
            Some(goal) => {
                let [from, to] = [actor.at, goal].map(|point| self.map.point2d_to_index(point));
                if let Some(&next) = a_star_search(from, to, &self.map).steps.get(1) {
                    self.step(index, self.map.index_to_point2d(next));
                }
            }
            None => self.wander(index),
        }
    }

    fn wander(&mut self, index: usize) {
        let facing = self.random.pick(&Facing::ALL).expect("there are directions");
        self.step(index, self.actors[index].at + Point::from(facing.delta()));
    }

    fn step(&mut self, index: usize, to: Point) {
        let actor = &mut self.actors[index];
        let [from, next] = [actor.at, to].map(|point| self.map.point2d_to_index(point));
        if !self.map.blocked[next] {
            self.map.blocked.swap(from, next);
            actor.at = to;
            actor.is_dirty = true;
        }
    }
}
