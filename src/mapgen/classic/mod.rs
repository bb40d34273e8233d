//! Maps in the manner of C-Dogs' generators. A classic map is open ground with things standing in
//! it, a cave is such a map with rock grown round its rooms, and an interior is all rooms.
//!
//! Every map can be finished by construction. Each feature is one piece with no hole, has free
//! floor all round it, and meets the outer wall in one place at most, so none can cut off any
//! floor. Every room has a door onto that floor, and each key lies behind the colour before it.

mod access;
mod cave;
mod doors;
mod ends;
mod fields;
mod interior;
mod level;
mod map;
mod mend;
pub mod missions;
mod plan;
pub mod presets;
mod recipe;
mod rooms;
mod scatter;
mod settings;
#[cfg(test)]
mod tests;
mod walls;

pub use fields::{FIELDS, Field, Slot};
pub use level::{Level, Room, Stage};
pub use map::{FORMATS, MATERIALS, to_map, write};
pub use mend::Mend;
pub use recipe::Recipe;
pub use settings::{Generator, Settings};

use crate::random::Seed;
use plan::Plan;
use scatter::{Order, Spread};

/// How often a roomy map that came out short is laid again, before it is packed.
const RETRIES: i32 = 8;

/// Builds a map that can be walked from its start to its exit. Settings that make no sense are taken as the nearest that do.
pub fn generate(settings: &Settings, seed: Seed) -> Level {
    let mut settings = settings.clone();
    settings.mend(|_| false);
    let mut level = match settings.generator {
        Generator::Classic => best_of_several(&settings, seed),
        Generator::Cave => {
            cave::grow(best_of_several(&cave::features(&settings), seed), &settings, seed)
        }
        Generator::Interior => interior::build(&settings, seed),
    };
    ends::mark(&mut level, &settings, &mut seed.stream("ends"));
    level
}

fn best_of_several(settings: &Settings, seed: Seed) -> Level {
    let mut best = build(settings, seed, 0, Spread::Scattered);
    // On a small map, one thing in the middle can leave no gap wide enough for the next.
    for attempt in 1..=RETRIES + 1 {
        if best.shortfall(settings) == 0 || !settings.is_roomy() {
            break;
        }
        let spread = if attempt > RETRIES { Spread::Packed } else { Spread::Scattered };
        let smaller = settings.narrowed((2 * attempt - RETRIES).clamp(0, RETRIES), RETRIES);
        let level = build(&smaller, seed, attempt, spread);
        if level.shortfall(settings) < best.shortfall(settings) {
            best = level;
        }
    }
    best
}

/// Lays a map in the classic order: open squares first, loose walls last.
fn build(settings: &Settings, seed: Seed, attempt: i32, spread: Spread) -> Level {
    let stream = |name: &str| seed.stream(&format!("{name} {attempt}"));
    let mut plan = Plan::walled(settings.size(), settings.corridor());
    let squares = Order::squares(settings).place(&mut plan, spread, stream("squares")).concat();
    let suites = Order::rooms(settings).place(&mut plan, spread, stream("rooms"));
    rooms::hollow(&mut plan, &suites);
    doors::cut(&mut plan, &suites, settings, &mut stream("doors"));
    rooms::furnish(&mut plan, &suites, settings, &mut stream("room walls"));
    let pillars = Order::pillars(settings).place(&mut plan, spread, stream("pillars")).concat();
    let walls = walls::in_the_open(&mut plan, settings, &mut stream("walls"));
    let rooms = access::lock(&mut plan, &suites, settings, &mut stream("keys"));
    Level { cells: plan.cells, squares, rooms, pillars, walls }
}
