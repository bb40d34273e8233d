//! What a campaign says of its characters, objects and pickups, and what the names tell of the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::campaign::{self, CHARACTERS, Campaign, list};
use super::name;
use crate::colour::Colour;
use crate::files::Diagnostics;
use crate::files::data::{Node, Reader};

/// Early versions give these by their places in the list.
const NUMBERED_OBJECTS: &str = "barrel_blue box box2 cabinet plant bench chair column barrel_skull \
    barrel_wood box_gray box_green statue_ogre table_wood_candle table_wood tree_dead bookshelf \
    box_wood table_clothed table_steel tree_autumn tree box_metal_green safe box_red table_lab \
    terminal barrel rocket egg bloodstain wall_skull bone_blood bulletmarks skull blood0 scratch \
    wall_stuff wall_goo goo";
const NUMBERED_PICKUPS: &str =
    "folder disk1 disk2 disk3 blueprint cd sack holo bottle radio pci_card paper";

/// How the names of C-Dogs' own objects start, if they hang on a wall; if they lie flat.
const ON_WALLS: &str = "wall_ bloodstain bulletmarks scratch jail_ ship_ no_sign map wscreen \
    green_relief red_relief blue_relief";
const FLAT: &str = "blood bone gibs skull goo drain pool fan";
/// In C-Dogs' points: most of its own objects and characters have this, or half of it.
pub const USUAL_HEALTH: i64 = 40;

/// What a mission can put on its map.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Object(String),
    Pickup(String),
    /// By its place among the campaign's.
    Character(usize),
}

impl Class {
    pub fn numbered_object(number: usize) -> Self {
        Self::Object(numbered(NUMBERED_OBJECTS, number, "object"))
    }

    pub fn numbered_pickup(number: usize) -> Self {
        Self::Pickup(numbered(NUMBERED_PICKUPS, number, "pickup"))
    }
}

fn numbered(names: &str, number: usize, noun: &str) -> String {
    names.split(' ').nth(number).map_or_else(|| format!("{noun} {number}"), str::to_owned)
}

#[derive(Clone, Copy)]
pub struct Object {
    /// With none, it is walked over.
    pub health: i64,
    pub is_on_wall: bool,
}

#[derive(Clone)]
pub struct Character {
    pub name: String,
    pub colour: Option<Colour>,
    pub health: i64,
    /// 256 is the player's.
    pub speed: i64,
    pub flags: i64,
}

#[derive(Default)]
pub struct Catalogue {
    characters: Vec<Character>,
    objects: BTreeMap<String, Object>,
    /// The health that each gives.
    pickups: BTreeMap<String, i64>,
    /// The names of what C-Dogs makes of the campaign's guns and ammunition.
    arms: BTreeSet<String>,
}

impl Catalogue {
    /// `root` is the file of missions, which in the first versions held the characters too.
    pub fn read(campaign: &Campaign, root: &Node<'_>) -> Result<Self, Diagnostics> {
        let mut catalogue = Self::default();
        catalogue.add(root)?;
        for name in [CHARACTERS, "map_objects.json", "pickups.json", "guns.json", "ammo.json"] {
            if let Some(text) = campaign.beside(name)? {
                catalogue.add(&Node::json(&text)?)?;
            }
        }
        Ok(catalogue)
    }

    fn add(&mut self, root: &Node<'_>) -> Result<(), Diagnostics> {
        let reader = Reader::of(root);
        let number = |node, key| reader.field::<i32>(node, key).map(i64::from);
        for node in list(root, "Characters", &reader) {
            self.characters.push(Character {
                name: name(node.at("Class")),
                colour: campaign::colour(node, "Body"),
                health: number(node, "maxHealth").unwrap_or(USUAL_HEALTH),
                speed: number(node, "speed").unwrap_or(256),
                flags: number(node, "flags").unwrap_or(0),
            });
        }
        for node in list(root, "MapObjects", &reader) {
            let is_on_wall = list(node, "Flags", &reader).iter().any(|it| it.as_str() == "OnWall");
            let health = number(node, "Health").unwrap_or(0);
            self.objects.insert(name(node.at("Name")), Object { health, is_on_wall });
        }
        for node in list(root, "Pickups", &reader) {
            let effects = list(node, "Effects", &reader).iter().chain([node]);
            let health = effects.filter_map(|effect| number(effect, "Health")).max();
            self.pickups.insert(name(node.at("Name")), health.unwrap_or(0));
        }
        // In the first versions, `Ammo` is the campaign's switch.
        for node in ["Guns", "Ammo"].into_iter().flat_map(|key| root.at(key).all_items()) {
            let name = name(node.at("Name"));
            self.arms.extend([format!("gun_{name}"), format!("{name} spawner")]);
            self.arms.extend([format!("ammo_{name}"), format!("{name} ammo spawner")]);
        }
        reader.finish(Some(()))
    }

    /// Whether it is the campaign's own, and not one that comes with C-Dogs.
    pub fn has(&self, class: &Class) -> bool {
        match class {
            Class::Object(name) => self.objects.contains_key(name) || self.arms.contains(name),
            Class::Pickup(name) => self.pickups.contains_key(name) || self.arms.contains(name),
            Class::Character(number) => *number < self.characters.len(),
        }
    }

    pub fn object(&self, name: &str) -> Object {
        self.objects.get(name).copied().unwrap_or_else(|| {
            let is_among = |starts: &str| starts.split(' ').any(|start| name.starts_with(start));
            let is_on_wall = is_among(ON_WALLS);
            let is_flat = is_among(FLAT) || name.ends_with("wreck") || name.ends_with("spawner");
            Object { health: if is_on_wall || is_flat { 0 } else { USUAL_HEALTH }, is_on_wall }
        })
    }

    /// The health that a pickup gives.
    pub fn healing(&self, name: &str) -> i64 {
        let usual = if name == "health" { USUAL_HEALTH } else { 0 };
        self.pickups.get(name).copied().unwrap_or(usual)
    }

    pub fn character(&self, number: usize) -> Character {
        let usual = || Character {
            name: String::new(),
            colour: None,
            health: USUAL_HEALTH,
            speed: 256,
            flags: 0,
        };
        self.characters.get(number).cloned().unwrap_or_else(usual)
    }

    pub fn blocks(&self, class: &Class) -> bool {
        match class {
            Class::Object(name) => self.object(name).health > 0,
            Class::Pickup(_) => false,
            Class::Character(_) => true,
        }
    }
}
