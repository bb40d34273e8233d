//! Names, put together from lists of lists.

use std::collections::HashSet;

use super::World;
use crate::crawl::data::{Data, Role};
use crate::random::{Dice, Stream};

/// How many names are drawn before one is qualified, and then before one is numbered.
const TRIES: usize = 6;

pub fn give(world: &mut World, data: &Data, random: &mut Stream) {
    let mut taken = HashSet::new();
    let mut unique = |draw: &dyn Fn(&mut Stream) -> String| {
        let fresh = (0..TRIES).map(|_| draw(random)).find(|name| !taken.contains(name));
        let mut qualified = (0..TRIES).filter_map(|_| {
            let qualifier = random.any_of(&data.names.qualifiers)?;
            Some(format!("{qualifier} {}", draw(random)))
        });
        let fresh = fresh.or_else(|| qualified.find(|name| !taken.contains(name)));
        let name = fresh.unwrap_or_else(|| format!("{} {}", draw(random), taken.len()));
        taken.insert(name.clone());
        name
    };
    for zone in world.zones.iter_mut() {
        zone.name = unique(&|random| place(data, &data.zones[zone.kind].names, random));
    }
    for site in &mut world.sites {
        let kind = &data.sites[site.kind];
        let zone = &world.zones[world.land[site.at].zone];
        site.name = unique(&|random| match kind.role {
            Role::Settlement => draw(&data.factions[zone.faction].names, random),
            _ => place(data, &kind.names, random),
        });
    }
}

/// One part from each list. Where they meet, no letter comes three times over.
pub fn draw(lists: &[Vec<String>], random: &mut Stream) -> String {
    let part = |list| random.any_index(Vec::len(list)).map(|index| String::as_str(&list[index]));
    let mut name = String::new();
    for letter in lists.iter().filter_map(part).flat_map(str::chars) {
        if !name.chars().rev().take(2).eq([letter; 2]) {
            name.push(letter);
        }
    }
    name
}

/// A place's name, ending in the word that its type gives.
pub fn place(data: &Data, ending: &[Vec<String>], random: &mut Stream) -> String {
    format!("{} {}", draw(&data.names.places, random), draw(ending, random))
}
